// Every file that the visitor has edited in the Workshop, so that opening another loses none.
import { Stored } from "../storage.ts";
import type { Source } from "./source.ts";

export interface Draft extends Source {
  id: string;
  edited: number; // in ms since 1970
}

const stored = new Stored<Draft[]>("drafts/1", []);

// The latest first.
export const drafts = () => stored.get();

// Returns whether it will outlast the page.
export function keepDraft(id: string, source: Source): boolean {
  const others = drafts().filter((draft) => draft.id !== id);
  return stored.set([{ ...source, id, edited: Date.now() }, ...others]);
}

// That of the draft with this very text, or else a new one.
export function idFor({ family, text }: Source): string {
  const same = drafts().find((draft) => draft.family === family && draft.text === text);
  return same?.id ?? Math.random().toString(36).slice(2);
}
