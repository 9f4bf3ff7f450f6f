// The visitor's own variants that have passed their contracts. They last as long as the tab.
import type { Variant } from "../../wasm/src/types.ts";
import { Stored } from "./storage.ts";

export interface Plugin {
  variant: Variant;
  path: string; // as --plugin takes it: FAMILY/NAME.cpp
  text: string;
  library: Uint8Array;
}

declare const ENGINE_DIGEST: string; // from vite.config.ts

// A library fits only the module that it was compiled for.
const key = `plugins/${ENGINE_DIGEST}/${String(crossOriginIsolated)}/1`;
const stored = new Stored<(Omit<Plugin, "library"> & { library: number[] })[]>(
  key,
  [],
  "sessionStorage",
);

export let plugins: Plugin[] = stored
  .get()
  .map((plugin) => ({ ...plugin, library: Uint8Array.from(plugin.library) }));

export function pluginOf({ family, name }: Pick<Variant, "family" | "name">): Plugin | undefined {
  return plugins.find(({ variant }) => variant.family === family && variant.name === name);
}

// Replaces any earlier one of the same name.
export function install(plugin: Plugin): void {
  const earlier = pluginOf(plugin.variant);
  plugins = [...plugins.filter((other) => other !== earlier), plugin];
  stored.set(plugins.map((one) => ({ ...one, library: [...one.library] })));
}

export const libraries = () => plugins.map(({ library }) => library);

// Adds --plugin for each of the visitor's variants that the command names, or sweeps.
export function withPlugins([verb = "", ...words]: string[]): string[] {
  const isNeeded = ({ variant: { family, name }, path }: Plugin) =>
    !words.includes(path) &&
    ((verb === "sweep" && words[0] === family) ||
      words.some((word) => word.split(":")[0] === `${family}=${name}`));
  return [verb, ...plugins.filter(isNeeded).map(({ path }) => `--plugin=${path}`), ...words];
}
