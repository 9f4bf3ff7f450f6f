import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { defineConfig, type Plugin } from "vite";

import { compilerFiles } from "./tools/compiler.ts";
import { collectSources } from "./tools/sources.ts";
import { collectTexts } from "./tools/texts.ts";
import { samples } from "./src/playground/samples.ts";

const checkout = join(import.meta.dirname, "..");

// Files that the page fetches by name. Emscripten's loaders find each other so, and are not bundled.
function staticFiles(): Plugin {
  return {
    name: "assay-static-files",
    async generateBundle() {
      const emit = (fileName: string, source: string | Buffer) =>
        this.emitFile({ type: "asset", fileName, source });
      for (const path of globSync(join(checkout, "build/wasm/assay-*.{mjs,wasm}")))
        emit(`engine/${basename(path)}`, readFileSync(path));
      for (const { file } of Object.values(samples))
        emit(
          `samples/${file}`,
          readFileSync(`${checkout}/node_modules/vega-datasets/data/${file}`),
        );
      const pictures = [
        "papers/*/figures/*.svg",
        "papers/latency/results/alone.json",
        "papers/strategies/results/groups.json",
        "papers/filters/results/selectivity.json",
        "docs/*.svg",
      ];
      for (const path of globSync(pictures, { cwd: checkout }))
        emit(path, readFileSync(join(checkout, path)));
      for (const [shelf, texts] of Object.entries(collectTexts(checkout)))
        emit(`texts/${shelf}.json`, JSON.stringify(texts));
      emit("sources.json", JSON.stringify(collectSources(checkout)));
      for (const [path, bytes] of await compilerFiles(checkout)) emit(path, bytes);
      const serviceWorker = "node_modules/coi-serviceworker/coi-serviceworker.js";
      emit(basename(serviceWorker), readFileSync(join(checkout, serviceWorker)));
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [staticFiles()],
  define: {
    ENGINE_DIGEST: JSON.stringify(
      hash("sha1", readFileSync(join(checkout, "build/wasm/assay-host-single.wasm"))),
    ),
  },
  worker: { format: "es" },
  build: {
    outDir: "../build/site",
    emptyOutDir: true,
    target: "es2023",
    license: true,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  preview: {
    host: "127.0.0.1",
    // These isolate the page, which lets it share memory between threads.
    headers: {
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    },
  },
});
