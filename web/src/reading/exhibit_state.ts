// An `exhibit` block's JSON, over these defaults.
import type { TableScene } from "../../../wasm/src/types.ts";
import { defaults } from "../race/experiment.ts";
import { bitsOf } from "../widgets/bits.ts";

const initial = {
  ...defaults,
  show: "",
  controls: [] as string[],
  hash: "multiply-xorshift",
  slot: "fastrange",
  table: "linear",
  join: "salted",
  slots: 256,
  load: 0.7,
  seed: 1,
  step: 1,
  steps: 1,
  column: "prices",
  order: 1,
  value: bitsOf(98765.4321),
  sums: ["naive"],
  recording: "",
};
export type State = typeof initial;

export function stateOf(json: string): State {
  return { ...initial, ...(JSON.parse(json) as Partial<State>) };
}

export function tableOf(state: State): TableScene & State {
  return { ...state, use: [`hash=${state.hash}`, `slot=${state.slot}`, `table=${state.table}`] };
}

export function sumsOf({ column, order }: State) {
  return { kind: column, rows: 3000, order };
}
