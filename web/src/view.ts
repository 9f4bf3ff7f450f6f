import type { About } from "../../wasm/src/assay.ts";
import { Client } from "../../wasm/src/client.ts";
import type { State } from "./link.ts";

// What every view and widget is given. The catalogue includes the visitor's own variants.
export interface Engine extends About {
  client: Client;
}

export interface Page {
  engine: Engine;
  fields: URLSearchParams; // of the link that opened the view
  save: (state: State) => void; // to the link
  leaving: AbortSignal;
}

export interface View {
  element: HTMLElement;
  command: () => string[]; // the `assay` command that does the same
  leftBehind?: () => string[]; // the visitor's files that it needs, which a link cannot hold
}

export function newClient(options: { memoryLimit?: number; threaded?: boolean } = {}): Client {
  return new Client({ folder: new URL("engine/", document.baseURI).href, ...options });
}
