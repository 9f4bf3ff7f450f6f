// A query's result: its rows, and its plan.
import type { QueryResult, Stage } from "../../../wasm/src/types.ts";
import { type Child, h, markedFrom, notes, table } from "../ui/dom.ts";
import { count, counted, figure, size } from "../ui/numbers.ts";
import { resultChart } from "./chart.ts";
import { clipped, isFloat, isNumber } from "./columns.ts";

const longestCell = 500;

type Row = QueryResult["cells"][number];

// A row is known by all but its floats, since the order of rows may change between runs.
function twinsIn(before: QueryResult | undefined): (row: Row) => Row | undefined {
  const floats = before?.columns.map(isFloat) ?? [];
  const keyOf = (row: Row) => JSON.stringify(row.filter((_, i) => floats[i] !== true));
  const byKey = Map.groupBy(before?.cells ?? [], keyOf);
  return (row) => {
    const twins = byKey.get(keyOf(row));
    return twins?.length === 1 ? twins[0] : undefined;
  };
}

function rowsTable({ columns, cells }: QueryResult, before?: QueryResult): HTMLElement {
  const head = columns.map(({ name, type }) => h("span", {}, name, h("small", {}, type)));
  const twinOf = twinsIn(before);
  const cellsOf = (row: Row) => {
    const twin = twinOf(row);
    return row.map((text, i) => {
      if (text === null) return h("i", {}, "NULL");
      const earlier = twin?.[i] ?? text;
      return earlier === text ? clipped(text, longestCell) : markedFrom(text, earlier);
    });
  };
  const numbers = columns.map(isNumber);
  const element = table("Result", head, cells.map(cellsOf), (i) => numbers[i] === true);
  element.classList.add("rows");
  return element;
}

function planTable(stages: Stage[]): HTMLElement {
  const longest = Math.max(...stages.map(({ ms }) => ms)) || 1;
  const rows = stages.map(({ depth, name, variant, detail, rows, ms, bytes }) => [
    h(
      "span",
      { class: "stage", style: `padding-left: ${depth * 0.8}em` },
      name,
      h("small", {}, variant),
    ),
    rows > 0 ? count(rows) : "",
    ms > 0 ? ms.toFixed(2) : "",
    h("span", { class: "share", style: `width: ${(6 * ms) / longest}em` }),
    bytes > 0 ? size(bytes) : "",
    detail,
  ]);
  const head = ["Stage", "Rows", "ms", "", "Memory", "Detail"];
  return table("Plan", head, rows, (column) => [1, 2, 4].includes(column));
}

export function summary(result: QueryResult): string {
  const { rows, cells, query_ms, load_ms, threads_used } = result;
  const loading = load_ms >= 0.5 ? `, after ${figure(load_ms)} ms of loading` : "";
  const cut = cells.length < rows ? ` The first ${count(cells.length)} are shown.` : "";
  const threads = counted(Math.max(threads_used, 1), "thread");
  return `${counted(rows, "row")} in ${figure(query_ms)} ms on ${threads}${loading}.${cut}`;
}

// `before` is the last run's result of the same query.
export function answer(result: QueryResult, before?: QueryResult): Child[] {
  if (result.is_explain) return [];
  const rows = rowsTable(result, before);
  const legend = h("p", { class: "about" }, "The marked digits differ from the last run's.");
  return [notes(result.notes), rows, rows.querySelector("mark") !== null && legend];
}

export function details(result: QueryResult): Child[] {
  const plan = [h("h2", {}, "The plan, with time a stage"), planTable(result.stages)];
  return [!result.is_explain && resultChart(result), ...plan];
}
