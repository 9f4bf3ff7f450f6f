// What one outlier costs: the same queries on two pairs of tables that differ in one row each.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";

import { assay, type Result } from "./ab.ts";
import { median } from "./processes.ts";
import { sqlText } from "./protocol.ts";
import type { Table } from "./report.ts";

const queries = {
  "a group by of 100 integers": "SELECT few, count(*) FROM facts GROUP BY few",
  "a group by of 100,000 integers": "SELECT many, count(*) FROM facts GROUP BY many",
  "a group by of 100 short texts": "SELECT tag, count(*) FROM facts GROUP BY tag",
  "a group by of 100,000 codes": "SELECT code, count(*) FROM facts GROUP BY code",
  "a count of distinct codes": "SELECT count(DISTINCT code) FROM facts",
  "a sum": "SELECT sum(amount) FROM facts",
  "a join on integers": "SELECT sum(weight) FROM facts JOIN items USING (many)",
  "a join on codes": "SELECT sum(weight) FROM facts JOIN items USING (code)",
};

function writeTables(folder: string, rows: number): void {
  const code = (number: string) => `'id' || lpad((${number})::VARCHAR, 10, '0')`;
  const stray = "many = 4000000000000000000, code = repeat('long text ', 20)";
  const save = (kind: string) =>
    ["facts", "items"].map(
      (name) => `COPY ${name} TO ${sqlText(`${folder}/${name}-${kind}.parquet`)}`,
    );
  const statements = [
    `CREATE TABLE facts AS SELECT i, (hash(i) % 100)::BIGINT AS few,
       (hash(2 * i) % 100000)::BIGINT AS many, (hash(3 * i) % 1000)::BIGINT AS amount,
       'id' || lpad((hash(5 * i) % 100)::VARCHAR, 3, '0') AS tag, ${code("hash(7 * i) % 100000")} AS code
     FROM range(${rows}) r(i)`,
    `CREATE TABLE items AS SELECT i AS many, ${code("i")} AS code, i % 7 AS weight FROM range(100000) r(i)`,
    ...save("plain"),
    `UPDATE facts SET ${stray} WHERE i = ${Math.floor(rows * 0.65)}`,
    "UPDATE facts SET few = many, amount = many, tag = code WHERE many > 100000",
    `UPDATE items SET ${stray} WHERE many = 54321`,
    ...save("stray"),
  ];
  execFileSync("duckdb", ["-c", statements.join(";")]);
}

// Assay's time for each query. Racing it against DuckDB checks its answers.
function timesOn(folder: string, kind: string): number[] {
  const tables = ["facts", "items"].map(
    (name) => `--table=${name}=${folder}/${name}-${kind}.parquet`,
  );
  const method = ["--b-peer=duckdb", "--threads=1", "--dictionary=off", "--repeat=4", "--json"];
  const result = JSON.parse(
    assay("ab", `--queries=${folder}/outliers.sql`, ...tables, ...method),
  ) as Result;
  return result.queries.map((query) => {
    if (!query.same_answer) throw new Error(`the answers to ${query.name} differ.`);
    return query.a.median.wall_ms;
  });
}

export function raceOutliers(folder: string, rounds: number, rows = 10_000_000): Table {
  mkdirSync(folder, { recursive: true });
  writeTables(folder, rows);
  writeFileSync(`${folder}/outliers.sql`, Object.values(queries).join(";\n"));
  const pairs = Array.from(
    { length: rounds },
    () => [timesOn(folder, "plain"), timesOn(folder, "stray")] as const,
  );
  const lines = Object.keys(queries).map((name, i) => {
    const times = pairs.map(([plain, stray]) => [plain[i] ?? NaN, stray[i] ?? NaN] as const);
    return [
      name,
      median(times.map(([plain]) => plain)).toFixed(1),
      median(times.map(([, stray]) => stray)).toFixed(1),
      median(times.map(([plain, stray]) => stray / plain)).toFixed(2),
    ];
  });
  return [["query", "ms", "with an outlier", "ratio"], ...lines];
}
