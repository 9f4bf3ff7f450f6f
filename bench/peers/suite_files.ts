// A suite's tables as files, written by Assay or by another program with its default settings.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";

import { assay } from "./ab.ts";
import { sqlText } from "./protocol.ts";

export const writers = ["assay", "duckdb", "pyarrow"] as const;
export type Writer = (typeof writers)[number];

// As `assay gen` writes it.
export interface Manifest {
  workload: string;
  rows: number;
  default_rows: number;
  tables: Record<string, Record<string, string>>;
  queries: Record<string, string>;
}

export function readManifest(path: string): Manifest {
  return JSON.parse(readFileSync(path, "utf8")) as Manifest;
}

// A table that is made in Python has nullable columns, whatever they hold.
const withPyarrow = `
import sys, pyarrow, pyarrow.parquet
table = pyarrow.parquet.read_table(sys.argv[1])
schema = pyarrow.schema([field.with_nullable(True) for field in table.schema])
pyarrow.parquet.write_table(table.cast(schema), sys.argv[2])`;

function rewrite(writer: Writer, from: string, to: string): void {
  const partial = `${to}.partial`;
  const copy = `COPY (FROM ${sqlText(from)}) TO ${sqlText(partial)} (FORMAT parquet)`;
  if (writer === "duckdb") execFileSync("duckdb", ["-c", copy]);
  else execFileSync("python", ["-c", withPyarrow, from, partial]);
  renameSync(partial, to);
}

// By table. Files of an earlier race with as many rows are used again.
export function suiteFiles(
  suite: Manifest,
  form: Writer | "csv",
  rows = suite.default_rows,
): Record<string, string> {
  const root = `build/peers/files/${suite.workload}`;
  const manifest = `${root}/assay/${suite.workload}.json`;
  if (!existsSync(manifest) || readManifest(manifest).rows !== rows) {
    rmSync(root, { recursive: true, force: true });
    assay("gen", suite.workload, `--rows=${rows}`, "-o", `${root}/assay`);
  }
  const pathOf = (table: string) => {
    if (form === "csv") return `${root}/assay/${table}.csv`;
    const path = `${root}/${form}/${table}.parquet`;
    mkdirSync(`${root}/${form}`, { recursive: true });
    if (!existsSync(path)) rewrite(form, `${root}/assay/${table}.parquet`, path);
    return path;
  };
  return Object.fromEntries(Object.keys(suite.tables).map((table) => [table, pathOf(table)]));
}
