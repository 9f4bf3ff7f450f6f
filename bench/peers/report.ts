import { type Peer, peers, type Result, type Side, type TimedComparison } from "./ab.ts";
import { fastestPeer, type BenchmarkCase, isConfirmed, latest } from "./benchmark_case.ts";

export interface Race {
  command: string;
  rows: Record<string, number>; // by suite
  heats: BenchmarkCase[]; // the benchmark cases, under the name that saved JSON uses
  results: Result[]; // as `assay ab` gave them, with every sample
}

const columns = Object.entries(peers) as [Peer, string][];

function times(side?: Side): string {
  const ms = (value: number) => value.toFixed(value < 10 ? 1 : 0);
  return side === undefined ? "" : `${ms(side.median.wall_ms)} (${ms(side.first_ms)})`;
}

function lead({ ratio, low, high }: TimedComparison): string {
  const interval = low === null || high === null ? "" : ` (${low.toFixed(2)}-${high.toFixed(2)})`;
  return ratio.toFixed(2) + interval;
}

function row(bench: BenchmarkCase): string[] {
  const final = latest(bench, fastestPeer(bench));
  return [
    bench.query,
    times(final?.a),
    ...columns.map(([peer]) => (peer in bench.faults ? "differs" : times(latest(bench, peer)?.b))),
    final === undefined ? "" : lead(final) + (isConfirmed(bench) ? "" : " ?"),
  ];
}

function table(cases: BenchmarkCase[]): string {
  const logs = cases.map((bench) => Math.log(latest(bench, fastestPeer(bench))?.ratio ?? NaN));
  const mean = Math.exp(logs.reduce((a, b) => a + b) / logs.length);
  const engines = ["Assay", ...Object.values(peers)];
  return [
    ["query", ...engines, "fastest peer / Assay"],
    ["---", ...engines.map(() => "---:"), "---:"],
    ...cases.map(row),
    ["geometric mean", ...engines.map(() => ""), mean.toFixed(2)],
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function title({ course: { base, threads, files } }: BenchmarkCase): string {
  const what = { plain: "Plain texts", coded: "Coded texts", file: "Parquet file to answer" }[base];
  const origin = files === undefined ? "" : `, written by ${files.writer}`;
  return `### ${what}${origin}, ${threads} ${threads === 1 ? "thread" : "threads"}`;
}

export function disagreements({ heats: cases }: Race): string[] {
  return cases.flatMap(({ query, course, faults }) =>
    columns
      .filter(([peer]) => peer in faults)
      .map(([peer, name]) => `${query} ${course.base}, ${name}: ${faults[peer] ?? ""}`),
  );
}

function setting({ command, rows, heats: cases, results: [first] }: Race): string {
  const versions = columns.flatMap(([peer, name]) => {
    const version = cases.map((bench) => latest(bench, peer)?.b.version).find(Boolean);
    return version === undefined ? [] : [`${name} ${version}`];
  });
  const sizes = Object.entries(rows).map(([suite, n]) => `${suite} ${n.toLocaleString("en")}`);
  return (
    `\`${command}\` on ${first?.cores ?? 0} cores of ${first?.cpu ?? ""}. ` +
    `Assay ${first?.assay ?? ""}, ${versions.join(", ")}. Rows: ${sizes.join("; ")}.`
  );
}

export function markdown(race: Race): string {
  const faults = disagreements(race);
  return [
    setting(race),
    "Times are in ms: the median, and in brackets the first run. A ratio has its 95% interval " +
      "where there were pairs enough, and a ? where no second run agreed with it within 10%.",
    ...[...Map.groupBy(race.heats, title)].flatMap(([heading, cases]) => [heading, table(cases)]),
    faults.length > 0
      ? `**Answers differ:** ${faults.join("; ")}.`
      : "Every peer's answers agree with Assay's in full.",
  ].join("\n\n");
}
