// What traces say of 16 and 64 threads, on a machine that may have only two cores.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { binary } from "../peers/ab.ts";
import { describe, folder } from "../peers/plan.ts";
import { geometricMean } from "../peers/report.ts";
import { suiteFiles } from "../peers/suite_files.ts";
import { rowsOf } from "./races.ts";
import type { Figures } from "./results.ts";

const suites = ["groupby", "keys", "names", "tpch22", "weblog"];

// A shorter query is mostly its planning.
const leastMs = 20;

interface Timings {
  query_ms: number[];
  peak_bytes: number;
  work_ms: number;
  serial_share: number;
  predicted_speedup: Record<16 | 64, number>;
}

type Traces = Record<2 | 16 | 64, Timings> & { name: string };

// The third run is traced, when the pool has all that the lanes need.
function traced(sql: string, tables: Record<string, string>, threads: number) {
  const [trace, timings] = [`${folder}/trace.json`, `${folder}/timings.json`];
  const named = Object.entries(tables).map(([name, path]) => `--table=${name}=${path}`);
  const options = [`--threads=${threads}`, "--dictionary=off", "--repeat=3", "--format=none"];
  const files = [`--trace=${trace}`, `--timings=${timings}`];
  execFileSync(binary, ["query", ...named, ...options, ...files, sql], { stdio: "pipe" });
  return JSON.parse(readFileSync(timings, "utf8")) as Timings;
}

// The lab holds 16 threads' answers to those of 64.
function checkAnswers(suite: string, rows: number): void {
  const sides = ["--a-threads=16", "--b-threads=64", "--repeat=2", "--dictionary=off"];
  execFileSync(binary, ["ab", `--workload=${suite}`, `--rows=${rows}`, "--each", ...sides], {
    stdio: "pipe",
  });
}

function rowOf(suite: string, share: number): string[] {
  const manifest = describe(suite);
  const tables = suiteFiles(manifest, "assay", rowsOf(suite, share));
  checkAnswers(suite, rowsOf(suite, share / 10));
  const queries = Object.entries(manifest.queries).flatMap(([name, sql]): Traces[] => {
    const two = traced(sql, tables, 2);
    if ((two.query_ms.at(-1) ?? 0) < leastMs * share) return [];
    return [{ name, 2: two, 16: traced(sql, tables, 16), 64: traced(sql, tables, 64) }];
  });
  const mean = (of: (query: Traces) => number) => geometricMean(queries.map(of)).toFixed(1);
  const spread = (of: (query: Traces) => number) => {
    const [worst] = queries.toSorted((a, b) => of(b) - of(a));
    return worst ? `${mean(of)}; ${of(worst).toFixed(1)} on ${worst.name}` : "";
  };
  return [
    `\`${suite}\``,
    String(queries.length),
    spread((query) => 100 * query[16].serial_share),
    mean((query) => query[16].predicted_speedup[16]),
    mean((query) => query[64].predicted_speedup[64]),
    spread((query) => query[64].work_ms / query[2].work_ms),
    spread((query) => query[64].peak_bytes / query[2].peak_bytes),
  ];
}

export function manyCores(share: number): Figures {
  const head = ["suite", "queries", "serial share at 16, %", "predicted speed-up at 16", "at 64"];
  return {
    setting: `\`assay query --trace\` on each query that takes over ${leastMs} ms on two threads.`,
    table: [
      [...head, "work at 64 / at 2", "memory at 64 / at 2"],
      ...suites.map((suite) => rowOf(suite, share)),
    ],
  };
}
