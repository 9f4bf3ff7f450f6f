// The visitor's variant against a rival, with the code that each was compiled to.
import { libraries, pluginOf } from "../plugins.ts";
import { Duel } from "../race/duel.ts";
import { abOf, type RaceState } from "../race/experiment.ts";
import { fill, h } from "../ui/dom.ts";
import type { Watching } from "../ui/job.ts";
import { newClient, type Page } from "../view.ts";
import type { Passed } from "./code_panel.ts";
import { compileHere } from "./compiler.ts";
import { listing } from "./listing.ts";
import type { Sources } from "./source.ts";

// The page's Clang is newer than the one that built the engine. So that a race compares two ideas,
// and not two compilers, the rival is compiled here too.
export async function recompiled(state: RaceState, sources: Sources, page: Page, watch: Watching) {
  const { family } = state;
  const [original = "", ...parameters] = state.a.split(":");
  const text = sources.variants[`${family}=${original}`]?.text;
  if (text === undefined || pluginOf({ family, name: original })) return undefined;
  const name = `${original}-recompiled`;
  const request = { family, text, name, threaded: page.engine.threaded };
  const { library, disassembly } = await compileHere(request, watch);
  return library && { use: [name, ...parameters].join(":"), library, disassembly };
}

export class Contest {
  readonly element = h("div", { class: "stack" });
  private readonly duel = new Duel();
  private readonly client;

  constructor({ engine, leaving }: Page) {
    this.client = newClient({ threaded: engine.threaded });
    this.duel.showsStages = false;
    leaving.addEventListener("abort", () => this.client.end());
  }

  async run(
    state: RaceState,
    own: Passed,
    rival: Awaited<ReturnType<typeof recompiled>>,
    watch: Watching,
  ): Promise<void> {
    const listings = h(
      "div",
      { class: "pair" },
      rival && listing(state.a, rival.disassembly),
      listing(state.b, own.disassembly),
    );
    fill(this.element, this.duel.element, listings);
    this.client.usePlugins([...libraries(), ...(rival ? [rival.library] : [])]);
    const experiment = abOf({ ...state, a: rival?.use ?? state.a });
    await this.duel.run(this.client, experiment, [state.a, state.b], watch);
  }
}
