// The race's state, as an experiment for the lab and as a command for the shell.
import type { About } from "../../../wasm/src/assay.ts";
import type { Ab, Subject, Sweep } from "../../../wasm/src/types.ts";

export const defaults = {
  family: "slot",
  a: "modulo",
  b: "fastrange",
  workload: "synthetic", // or "micro", "rule", or a named query
  over: "", // a setting to sweep, in place of racing A and B
  rows: 1_000_000,
  groups: 1000,
  skew: 0,
  pattern: "random",
  threads: 1,
};

export type RaceState = typeof defaults;

// A visitor waits less long than a developer, and a tab has less memory than a process.
const budget = { ab: 3, sweep: 12 };
const maxPairs = 400;
const minPairs = 30;
const memoryLimit = "2GB";
const sweptGroups = [10, 100, 1000, 10_000, 100_000, 500_000];

const thousand = `WITH d(x) AS (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)),
t AS (SELECT a.x * 100 + b.x * 10 + c.x AS k FROM d a, d b, d c)`;

// The workload "rule", for the planner's rules that no named query needs.
export const ruleQueries: Partial<Record<string, string>> = {
  "null-safe-keys": `${thousand} SELECT count(*) FROM t a JOIN t b ON a.k IS NOT DISTINCT FROM b.k`,
  "deep-pushdown": `${thousand} SELECT * FROM (SELECT a.k, sum(b.k) FROM t a, t b GROUP BY a.k) s WHERE k < 10`,
};

export function hasGeneratedKeys({ workload }: RaceState): boolean {
  return workload === "synthetic" || workload === "micro";
}

// The choices under which rows are always partitioned, and by keys that both sides take.
function partitioning({ a, b }: RaceState): string[] {
  const needsDirectKeys = [a, b].some((chosen) => /^(paged|ranged)\b/.test(chosen));
  return ["strategy=radix", ...(needsDirectKeys ? ["key=direct"] : [])];
}

function subjectOf(state: RaceState): Subject {
  const { family, workload, rows, groups, skew, pattern, threads } = state;
  if (workload === "rule") return { sql: ruleQueries[family], threads };
  const needsCodes = family === "key" && [state.a, state.b].includes("dictionary");
  return {
    ...(workload === "micro" ? { micro: family } : { workload, threads }),
    ...(hasGeneratedKeys(state) && { groups, skew, pattern }),
    rows,
    dictionary: needsCodes ? "auto" : "off",
    ...(["parts", "scatter"].includes(family) && { use: partitioning(state) }),
    // Zones are made only where memory is not limited.
    ...(!["narrow", "zone-maps"].includes(family) && { memory_limit: memoryLimit }),
  };
}

export function abOf(state: RaceState): Ab {
  const { family, a, b, rows } = state;
  return {
    a: { use: [`${family}=${a}`] },
    b: { use: [`${family}=${b}`] },
    subject: subjectOf(state),
    // A quick race goes on for some pairs after it is settled, so that there is something to watch.
    method: { budget: budget.ab, max_pairs: maxPairs, min_pairs: rows <= 1e6 ? minPairs : 8 },
  };
}

export function sweepOf(state: RaceState, engine: About): Sweep {
  const { family, over } = state;
  const threads = Array.from({ length: engine.threads }, (_, index) => index + 1);
  const values = over === "groups" ? sweptGroups : over === "threads" ? threads : undefined;
  // A library's table has no load to set.
  const settable = engine.catalogue
    .filter((variant) => variant.family === family && variant.parameters.length > 0)
    .map(({ name }) => name);
  const variants = family === "table" && over === "load" ? settable : undefined;
  const method = { budget: budget.sweep };
  return { family, over, values, variants, subject: subjectOf(state), method };
}

export function commandOf(state: RaceState, engine: About): string[] {
  const { family, over, a, b } = state;
  const { sql, ...options } = subjectOf(state);
  const subject = Object.entries(options)
    .filter(([name]) => name !== "memory_limit")
    .flatMap(([name, values]) => [values].flat().flatMap((value) => [`--${name}`, String(value)]))
    .concat(sql ?? []);
  if (over === "") return ["ab", ...subject, "--a", `${family}=${a}`, "--b", `${family}=${b}`];
  const { values, variants = [] } = sweepOf(state, engine);
  const axis = values === undefined ? over : `${over}=${values.join()}`;
  const chosen = variants.flatMap((variant) => ["--variant", variant]);
  return ["sweep", family, "--over", axis, ...chosen, ...subject];
}
