// What the Workshop downloads: Clang, and the headers that a variant may include.
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Manifest } from "../src/workshop/download.ts";

interface Folder {
  [name: string]: Folder | string;
}

function folderOf(root: string, patterns: string[]): Folder {
  const top: Folder = {};
  for (const entry of globSync(patterns, { cwd: root, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const steps = entry.parentPath.slice(root.length).split("/").filter(Boolean);
    const folder = steps.reduce((outer, step) => (outer[step] ??= {}) as Folder, top);
    folder[entry.name] = readFileSync(join(entry.parentPath, entry.name), "utf8");
  }
  return top;
}

export function headersOf(checkout: string): Folder {
  const emscripten = execFileSync("em-config", ["CACHE"], { encoding: "utf8" }).trim();
  const libraries = join(checkout, "build/wasm/libraries");
  return {
    system: folderOf(join(emscripten, "sysroot/include"), ["*.h", "{bits,c++,compat,sys,wasi}/**"]),
    libraries: {
      fmt: folderOf(join(libraries, "fmt/"), ["*.h"]),
      hwy: folderOf(join(libraries, "hwy/"), [
        "*.h",
        "ops/{generic_ops,set_macros,shared,wasm_128,inside}-inl.h",
      ]),
      "xxhash.h": readFileSync(join(libraries, "xxhash.h"), "utf8"),
    },
    project: { assay: folderOf(checkout, ["{kernels,engine}/**/*.hpp"]) },
  };
}

// By their paths in the site. Packing the compiler takes seconds, so build/compiler keeps the result.
export function compilerFiles(checkout: string): Map<string, string | Buffer> {
  const llvm = join(checkout, "node_modules/@yowasp/clang");
  const plain = new Map([["headers.json", Buffer.from(JSON.stringify(headersOf(checkout)))]]);
  for (const name of globSync("*.{wasm,tar}", { cwd: join(llvm, "gen") }))
    plain.set(name, readFileSync(join(llvm, "gen", name)));

  const files = new Map<string, string | Buffer>();
  const manifest: Manifest = { files: {} };
  for (const [name, bytes] of plain) {
    // Not .gz, which some hosts would serve as an encoding and others as a type.
    const path = `${name}.${hash("sha1", bytes).slice(0, 12)}.gzip`;
    const kept = join(checkout, "build/compiler", path);
    mkdirSync(dirname(kept), { recursive: true });
    if (!existsSync(kept)) writeFileSync(kept, gzipSync(bytes));
    const packed = readFileSync(kept);
    files.set(`compiler/${path}`, packed);
    manifest.files[name] = { path, bytes: packed.length };
  }
  return files
    .set("compiler/manifest.json", JSON.stringify(manifest))
    .set("compiler/bundle.js", readFileSync(join(llvm, "gen/bundle.js")))
    .set("compiler/README.md", readFileSync(join(llvm, "README.md")))
    .set("compiler/NOTICES.md", readFileSync(join(import.meta.dirname, "NOTICES.md")));
}
