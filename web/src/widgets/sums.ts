// One column summed by several variants, in one order of its rows after another.
import type { Client } from "../../../wasm/src/client.ts";
import type { SumScene, SumsView } from "../../../wasm/src/types.ts";
import { type Child, fill, h, markedFrom, table } from "../ui/dom.ts";
import { count, counted, short } from "../ui/numbers.ts";
import { type Widget, widget } from "./widget.ts";

const shownOrders = 6;

// The digits from the first that differs are marked.
function sumCell({ sums }: SumsView, variant: string): Child {
  const { text = "", ulps = 0 } = sums[variant] ?? {};
  const off =
    ulps === 0 ? "correctly rounded" : `off by ${short(ulps)} ULP${ulps === 1 ? "" : "s"}`;
  return h(
    "span",
    { class: "sum" },
    h("small", { class: "variant" }, variant),
    markedFrom(text, sums.exact?.text ?? ""),
    h("small", {}, off),
  );
}

// It shows the scene's order and the few before it, the latest first.
export function sumsWidget(client: Client, variants: string[]): Widget<SumScene> {
  const summary = h("p", { role: "status", class: "summary" });
  const results = h("div", {});
  const compute = (scene: SumScene) => {
    const length = Math.min(scene.order + 1, shownOrders);
    const orders = Array.from({ length }, (_, back) => scene.order - back);
    return Promise.all(orders.map((order) => client.call("inspectSums", [{ ...scene, order }])));
  };
  return widget(h("div", { class: "stack" }, summary, results), compute, (views, { order }) => {
    const first = views[0]?.first.slice(0, 3).map(({ text }) => text) ?? [];
    summary.textContent = `${count(views[0]?.rows ?? 0)} values, now beginning ${first.join(", ")}, …`;
    const rows = views.map((view, back) => [
      order === back ? "as made" : `shuffle ${order - back}`,
      ...variants.map((variant) => sumCell(view, variant)),
    ]);
    const answers = (variant: string) => new Set(views.map(({ sums }) => sums[variant]?.bits)).size;
    const head = variants.map((name) =>
      h("span", {}, name, h("small", {}, counted(answers(name), "answer"))),
    );
    fill(
      results,
      table("Sums", ["Order", ...head], rows, (column) => column > 0),
    );
  });
}
