// How far the visitor has come with each lesson's exercise.
import { Stored } from "../storage.ts";

interface Progress {
  text?: string;
  hints?: number; // how many are shown
  isDone?: boolean;
}

const stored = new Stored<Partial<Record<string, Progress>>>("exercises/1", {});

export function progressIn(lesson: string): Progress {
  return stored.get()[lesson] ?? {};
}

export function noteProgress(lesson: string, changes: Progress): void {
  stored.set({ ...stored.get(), [lesson]: { ...progressIn(lesson), ...changes } });
}
