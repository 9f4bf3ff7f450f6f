// Which queries run on which bases, files and thread counts, and in what order.
import { spawnSync } from "node:child_process";

import { assay, binary, type Course, type Peer } from "./ab.ts";
import { type BenchmarkCase, runCases, withinReach } from "./benchmark_case.ts";
import type { Options } from "./options.ts";
import type { Job } from "./processes.ts";
import type { Base } from "./protocol.ts";
import type { Race } from "./report.ts";
import { type Manifest, readManifest, suiteFiles, type Writer } from "./suite_files.ts";

export const folder = "build/peers";

// In each suite, a query with few groups or rows, one with many, and one between.
const csvQueries = "q1 q3 q10 n1 n3 n5 w2 w14 w29 h1 h3 h6".split(" ");
const isMemoryQuery = (name: string) => /^(q10|j1|j5|h\d+)$/.test(name);

export function describe(suite: string): Manifest {
  assay("gen", suite, "--rows=0", "--format=csv", "-o", `${folder}/suites`);
  return readManifest(`${folder}/suites/${suite}.json`);
}

// The flights are read from a file that a checkout may lack, which must not end a race of the other
// suites. The command's own error says how to get it.
function hasData({ workload }: Manifest): boolean {
  if (workload !== "flights") return true;
  const probe = ["gen", workload, "--rows=1", "--format=csv", "-o", `${folder}/suites`];
  const { status, stderr } = spawnSync(binary, probe, { encoding: "utf8" });
  if (status !== 0) console.error(`Leaving out ${workload}.\n${stderr}`);
  return status === 0;
}

// Without texts, the coded base would only repeat the plain one.
function queriesOn(base: Base, suite: Manifest, options: Options): string[] {
  const types = Object.values(suite.tables).flatMap((columns) => Object.values(columns));
  if (base === "coded" && !types.includes("TEXT")) return [];
  return Object.keys(suite.queries).filter((name) => options.queries?.includes(name) ?? true);
}

// The first course goes first on the most threads, which is the cheapest way to learn which peers
// are competitive.
function raceOn(
  race: Race,
  courses: Omit<Course, "threads">[],
  queries: string[],
  options: Options,
): void {
  let scouts: BenchmarkCase[] | undefined;
  const admits = (query: string, peer: Peer) =>
    options.peers.includes(peer) &&
    (scouts?.some((bench) => bench.query === query && withinReach(bench, peer)) ?? true);
  const threadCounts = options.threads.toSorted((a, b) => b - a);
  for (const course of courses.flatMap((one) =>
    threadCounts.map((threads) => ({ ...one, threads })),
  )) {
    const cases = runCases(course, queries, {
      pairs: options.rounds,
      quick: options.quick,
      admits,
      keep: (result) => race.results.push(result),
    });
    scouts ??= cases;
    race.heats.push(...cases);
  }
}

// Throws a RangeError if the options ask for queries that there are not.
export function runRace(options: Options, command: string): Race {
  const race: Race = { command, rows: {}, heats: [], results: [] };
  const suites = options.suites.map(describe);
  const unknown = options.queries?.find((name) => !suites.some(({ queries }) => name in queries));
  if (unknown !== undefined)
    throw new RangeError(`no query in ${options.suites.join(" or ")} is "${unknown}".`);

  for (const base of options.bases) {
    for (const suite of suites) {
      const queries = queriesOn(base, suite, options);
      if (queries.length === 0 || !hasData(suite)) continue;
      race.rows[suite.workload] = options.rows ?? suite.default_rows;
      const course = { base, rows: options.rows, uses: options.uses };
      const onFiles = (writer: Writer) => ({
        ...course,
        files: { writer, tables: suiteFiles(suite, writer, options.rows), queries: suite.queries },
      });
      raceOn(race, base === "file" ? options.writers.map(onFiles) : [course], queries, options);
    }
  }
  if (race.heats.length === 0) throw new RangeError("these options leave no query to run.");
  return race;
}

function jobsOf(
  options: Options,
  forms: (Writer | "csv")[],
  isUsual: (name: string) => boolean,
): Job[] {
  return options.suites.map(describe).flatMap((suite) =>
    Object.entries(suite.queries)
      .filter(([name]) => options.queries?.includes(name) ?? isUsual(name))
      .flatMap(([name, sql]) =>
        forms.flatMap((form) => {
          const tables = suiteFiles(suite, form, options.rows);
          return options.threads.map((threads) => ({
            name,
            sql,
            form,
            tables,
            threads,
            pairs: options.rounds,
          }));
        }),
      ),
  );
}

export function csvJobs(options: Options): Job[] {
  return jobsOf(options, ["csv"], (name) => csvQueries.includes(name));
}

export function memoryJobs(options: Options): Job[] {
  return jobsOf(options, options.writers, isMemoryQuery);
}
