import type { Column } from "../../../wasm/src/types.ts";

export const isNumber = ({ type }: Column) => /INT|FLOAT|DOUBLE|DECIMAL/.test(type);
export const isFloat = ({ type }: Column) => /FLOAT|DOUBLE/.test(type);
export const isTime = ({ type }: Column) => type === "DATE" || type === "TIMESTAMP";

export function clipped(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
