import { inPageTerms } from "./advice.ts";
import { button, h } from "./dom.ts";

export function alert(text: string): HTMLElement {
  return h("pre", { class: "error", role: "alert" }, text);
}

export function messageOf(error: unknown, forMemory?: string): string {
  const text = inPageTerms(error instanceof Error ? error.message : String(error), forMemory);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function failure(error: unknown, retry: () => void): HTMLElement {
  const again = h("div", {}, button("Try again", retry));
  return h("div", { class: "stack failure" }, alert(messageOf(error)), again);
}
