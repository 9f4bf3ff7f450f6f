// Each measurement's stored result, in results/NAME.json.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";

import type { Table } from "../peers/report.ts";
import type { Leads } from "./leads.ts";

export const checkout = join(import.meta.dirname, "../..");

export interface Figures {
  setting: string; // a sentence on what was run
  table: Table;
  leads?: Record<string, Leads>; // by threads
}

// `share` scales the rows, and is 1 but in a trial run.
export type Measurement = (share: number) => Figures;

interface Origin {
  commit: string;
  sources: string; // a digest of the code that is timed
  cpu: string;
  cores: number;
}

export interface Result extends Figures, Origin {
  format: "assay-figures";
  version: 1;
  seconds: number;
}

const timedFolders = ["kernels", "engine", "bench/workloads"];

export function presentOrigin(): Origin {
  const git = (...words: string[]) =>
    execFileSync("git", words, { cwd: checkout, encoding: "utf8" });
  const changes = git("diff", "HEAD", "--", ...timedFolders);
  const [first] = cpus();
  const model = /^cpu family\s*: (\d+)\nmodel\s*: (\d+)/m.exec(
    existsSync("/proc/cpuinfo") ? readFileSync("/proc/cpuinfo", "utf8") : "",
  );
  return {
    commit: git("rev-parse", "--short", "HEAD").trim() + (changes === "" ? "" : " with changes"),
    sources: hash(
      "sha1",
      git("rev-parse", ...timedFolders.map((path) => `HEAD:${path}`)) + changes,
    ),
    // A virtual machine may name only the maker.
    cpu:
      (first?.model.trim() ?? "") +
      (model ? ` (family ${model[1] ?? ""}, model ${model[2] ?? ""})` : ""),
    cores: availableParallelism(),
  };
}

export class Store {
  private readonly folder: string;

  constructor(folder = join(import.meta.dirname, "results")) {
    this.folder = folder;
  }

  get(name: string): Result | undefined {
    const path = join(this.folder, `${name}.json`);
    return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as Result) : undefined;
  }

  // Whether it was measured with this code on this kind of machine.
  isCurrent(name: string, { sources, cpu, cores }: Origin): boolean {
    const result = this.get(name);
    return result?.sources === sources && result.cpu === cpu && result.cores === cores;
  }

  // By a rename, so that an interrupted run leaves no half of a file.
  put(name: string, result: Result): void {
    const path = join(this.folder, `${name}.json`);
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(`${path}.partial`, `${JSON.stringify(result)}\n`);
    renameSync(`${path}.partial`, path);
  }
}
