// The figures beside the races of whole suites.
import { execFileSync } from "node:child_process";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";

import { assay, binary, type Result, type TimedComparison } from "../peers/ab.ts";
import { raceOutliers } from "../peers/outliers.ts";
import { csvJobs, describe, folder, memoryJobs } from "../peers/plan.ts";
import { compareMemory, raceProcesses } from "../peers/processes.ts";
import { geometricMean, lead, milliseconds } from "../peers/report.ts";
import { suiteFiles } from "../peers/suite_files.ts";
import { peerOptions, rowsOf } from "./races.ts";
import type { Figures, Measurement } from "./results.ts";

function compare(suite: string, words: string, share: number): TimedComparison[] {
  const [first = suite] = suite.split(":");
  const subject = [`--workload=${suite.replace(/.*:/, "")}`, `--rows=${rowsOf(first, share)}`];
  const json = assay("ab", ...subject, "--each", "--dictionary=off", "--json", ...words.split(" "));
  return (JSON.parse(json) as Result).queries.map((query) => {
    if (query.same_answer) return query;
    throw new Error(`the answers to ${query.name} differ: ${query.difference}`);
  });
}

const commandOf = (workload: string, words: string) =>
  `\`assay ab --workload ${workload} --each --dictionary off ${words}\`.`;

function bySuite(suites: string[], words: string, ratio: string, size = 1): Measurement {
  return (share) => {
    const rows = suites.map((suite) => {
      const sorted = compare(suite, words, size * share).sort((a, b) => a.ratio - b.ratio);
      const ends = [sorted[0], sorted.at(-1)].map(
        (end) => `${end?.ratio.toFixed(2) ?? ""} (${end?.name ?? ""})`,
      );
      return [
        `\`${suite}\``,
        rowsOf(suite, size * share).toLocaleString("en"),
        geometricMean(sorted.map((query) => query.ratio)).toFixed(2),
        ...ends,
      ];
    });
    return {
      setting: commandOf("SUITE --rows ROWS", words),
      table: [["suite", "rows", `${ratio}, geometric mean`, "least", "greatest"], ...rows],
    };
  };
}

function exactSums(share: number): Figures {
  const words = "--a sum=naive --b sum=exact --budget 3";
  const rows = compare("groupby:q3,q4,q5", words, share).map((query) => [
    query.name,
    ...[query.a, query.b].map(({ median }) => milliseconds(median.wall_ms)),
    lead(query),
  ]);
  return {
    setting: commandOf("q3,q4,q5", words),
    table: [["query", "naive, ms", "exact, ms", "exact / naive"], ...rows],
  };
}

// With the wheel of `./run pack`.
function fromPython(share: number): Figures {
  const [python, site] = [".env/python/bin/python", `${folder}/site-packages`];
  const wheels = globSync("build/packages/*.whl");
  execFileSync(python, [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--upgrade",
    "--target",
    site,
    ...wheels,
  ]);
  const suite = describe("groupby");
  const rows = rowsOf("groupby", share);
  const table = Object.entries(suiteFiles(suite, "assay", rows)).flatMap((pair) => pair.reverse());
  const queries = ["q1", "q3", "q4", "q5", "q10"].map(
    (name) => `${name}=${suite.queries[name] ?? ""}`,
  );
  const json = execFileSync(python, ["bench/figures/python.py", binary, ...table, ...queries], {
    encoding: "utf8",
    env: { ...process.env, PYTHONPATH: site },
  });
  return {
    setting: `\`./run figures python\`: \`groupby\` in a Polars frame of ${rows.toLocaleString("en")} rows.`,
    table: [
      ["query", "the command, ms", "Python, ms", "Python / command"],
      ...(JSON.parse(json) as string[][]),
    ],
  };
}

function wholeCommands(
  suites: string,
  words: string,
  race: (options: string) => Figures["table"],
): Measurement {
  return (share) => {
    const tables = suites
      .split(" ")
      .map((suite) => race(`${suite} ${words} --rows ${rowsOf(suite, share)}`));
    const table = tables.flatMap((one, index) => one.slice(Math.min(index, 1)));
    return { setting: `\`./run peers ${suites} ${words}\`.`, table };
  };
}

// A row for each of Google Benchmark's results, with the counters that are named.
function counters(filter: string, digits: Record<string, number>): Measurement {
  return () => {
    const words = [`--benchmark_filter=${filter}`, "--benchmark_format=json"];
    const json = execFileSync(join(dirname(binary), "assay-micro"), words, { encoding: "utf8" });
    const { benchmarks } = JSON.parse(json) as {
      benchmarks: ({ name: string } & Record<string, unknown>)[];
    };
    const rows = benchmarks.map((one) => [
      one.name.split("/")[1] ?? "",
      ...Object.entries(digits).map(([name, places]) => Number(one[name] ?? 0).toFixed(places)),
    ]);
    const head = ["", ...Object.keys(digits).map((name) => name.replaceAll("_", " "))];
    return { setting: `\`assay-micro ${words[0] ?? ""}\`.`, table: [head, ...rows] };
  };
}

export const studies: Record<string, Measurement> = {
  csv: wholeCommands("groupby names weblog tpch22", "--processes --threads 2 --rounds 1", (words) =>
    raceProcesses(csvJobs(peerOptions(words))),
  ),
  memory: wholeCommands("groupby join tpch22", "--memory --threads 2 --rounds 1", (words) =>
    compareMemory(memoryJobs(peerOptions(words))),
  ),
  outliers: (share) => ({
    setting: "`./run peers --outliers --rounds 3`.",
    table: raceOutliers(`${folder}/files`, 3, Math.round(1e7 * share)),
  }),
  "two-threads": bySuite(
    ["groupby", "keys", "tpch22"],
    "--a-threads 2 --b-threads 1 --repeat 7",
    "one thread / two",
  ),
  "exact-sums": exactSums,
  python: fromPython,
  "duckdb-wasm": bySuite(
    ["tpch22", "names"],
    "--threads 1 --repeat 2 --a-peer assay-wasm --b-peer duckdb-wasm",
    "DuckDB-Wasm / Assay",
    0.25,
  ),
  "native-wasm": bySuite(
    ["groupby"],
    "--threads 1 --repeat 2 --b-peer assay-wasm",
    "WebAssembly / native",
    0.25,
  ),
  stages: counters("control", { fused_ms: 1, staged_ms: 1, ratio: 2, low: 2, high: 2 }),
  calibration: counters("calibration", {
    faster: 0,
    slower: 0,
    equivalent: 0,
    inconclusive: 0,
    missed_truth: 0,
    longest_s: 1,
  }),
};
