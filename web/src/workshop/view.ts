import { fetchJson } from "../fetch.ts";
import { stateFrom } from "../link.ts";
import { pluginOf, plugins } from "../plugins.ts";
import { contestFor, offeredFamilies } from "../race/contests.ts";
import { commandOf, defaults as raceDefaults } from "../race/experiment.ts";
import { type Change, workloadSettings } from "../race/settings.ts";
import { choice, keepingFocus } from "../ui/controls.ts";
import { type Child, fill, h, layout } from "../ui/dom.ts";
import { markedAs, variantPicker, variantsOf } from "../ui/variants.ts";
import type { Page, View } from "../view.ts";
import { CodePanel, type Passed } from "./code_panel.ts";
import { Contest, recompiled } from "./contest.ts";
import { drafts, idFor, keepDraft } from "./drafts.ts";
import { copyOf, filledIn, nameIn, pathOf, type Source, type Sources } from "./source.ts";

// Some browsers limit how often a page may change its address.
const savingDelayMs = 200;

// Where a family's code may start from: each choice with its text.
function startingPoints(family: string, sources: Sources, { engine }: Page) {
  const starter = { label: "the starter", text: filledIn(sources.starters[family] ?? "") };
  const own = drafts()
    .filter((draft) => draft.family === family)
    .map(({ text, edited }) => ({
      label: `${nameIn(text) ?? "unnamed"}, ${new Date(edited).toLocaleString()}`,
      group: "Your drafts",
      text,
    }));
  const builtIn = variantsOf(engine.catalogue, family).flatMap(({ name, available }) => {
    const original = sources.variants[`${family}=${name}`];
    if (original === undefined || !available) return [];
    return { label: name, group: "A copy of", text: copyOf(family, original) };
  });
  return [starter, ...own, ...builtIn];
}

export async function workshopView(page: Page): Promise<View> {
  const { engine, fields, save, leaving } = page;
  const sources = (await fetchJson("sources.json")) as Sources;
  const families = offeredFamilies(engine.catalogue).filter((name) => name in sources.starters);
  const latestOf = (family: string) =>
    drafts().find((draft) => draft.family === family)?.text ??
    filledIn(sources.starters[family] ?? "");
  const raceFor = (family: string) => ({
    ...contestFor(family, { ...raceDefaults, threads: engine.threads }, engine),
    a: markedAs(engine.catalogue, family, "default"),
  });

  const family = fields.get("family") ?? drafts()[0]?.family ?? "hash";
  if (!families.includes(family)) throw new Error(`the Workshop has no family "${family}".`);
  const state = stateFrom(fields, { ...raceFor(family), code: latestOf(family), recompile: 1 });
  const here = () => ({ ...state, over: "", threads: Math.min(state.threads, engine.threads) });
  const contest = new Contest(page);
  const settings = h("div", { class: "stack" });
  const notice = h("p", { class: "about" });
  let draft = idFor({ family, text: state.code });
  let passed: Passed | undefined;
  let saving: ReturnType<typeof setTimeout> | undefined;

  const remember = () => {
    const code = panel.editor.text;
    save(Object.assign(state, { code, b: nameIn(code) ?? "" }));
  };
  const race: ConstructorParameters<typeof CodePanel>[1]["onPassed"] = async (own, watch) => {
    passed = own;
    drawSettings();
    const now = { ...here(), b: own.plugin.variant.name };
    const rival = state.recompile === 1 ? await recompiled(now, sources, page, watch) : undefined;
    await contest.run(now, own, rival, watch);
  };
  const clear = () => fill(contest.element);
  const panel = new CodePanel(page, {
    family,
    text: state.code,
    action: "Check and race",
    onEdit: () => {
      const isKept = keepDraft(draft, panel.source);
      notice.textContent = isKept ? "" : "This browser keeps no drafts. The link has your code.";
      clearTimeout(saving);
      saving = setTimeout(remember, savingDelayMs);
    },
    onStart: () => {
      remember();
      clear();
    },
    onPassed: race,
  });
  panel.element.addEventListener("focusout", remember, { signal: leaving });

  const open = (source: Source) => {
    if (source.family !== state.family) Object.assign(state, raceFor(source.family));
    draft = idFor(source);
    passed = undefined;
    panel.open(source);
    clear();
    remember();
    drawSettings();
  };
  // Nothing runs until the visitor has asked for this very code to.
  const change: Change = (changes, reshapes = false) => {
    Object.assign(state, changes);
    remember();
    if (reshapes) drawSettings();
    clear();
    const own = passed;
    if (own?.plugin.text !== panel.editor.text) panel.job.stop();
    else panel.job.start(async (watch) => race(own, watch), clear);
  };
  const controls = (): Child[] => {
    const points = startingPoints(state.family, sources, page);
    const options = points.map((point, index) => ({ ...point, value: String(index) }));
    const rivals = [
      ...variantsOf(engine.catalogue, state.family).filter((variant) => !pluginOf(variant)),
      ...plugins.map(({ variant }) => variant).filter(({ family }) => family === state.family),
    ];
    const fairness = h("input", { type: "checkbox", checked: state.recompile === 1 });
    fairness.onchange = () => {
      state.recompile = Number(fairness.checked);
      change({});
    };
    return [
      choice(
        "Kernel",
        families.map((value) => ({ value })),
        state.family,
        (family) => open({ family, text: latestOf(family) }),
      ),
      choice("Start from", [{ value: "", label: "Pick one" }, ...options], "", (index) => {
        const point = points[Number(index || NaN)];
        if (point !== undefined) open({ family: state.family, text: point.text });
      }),
      variantPicker({
        label: "Rival",
        variants: rivals,
        chosen: state.a,
        onChange: (a) => change({ a }),
      }),
      h("label", { class: "about" }, fairness, " Compile the rival with the same compiler"),
      ...workloadSettings(engine, state, change),
    ];
  };
  const drawSettings = () => keepingFocus(settings, () => fill(settings, ...controls()));

  drawSettings();
  remember();
  const lead =
    "Write a kernel in C++. It is compiled in this page, held to its family's contract, and raced inside the engine. Once it passes, the other views have it too.";
  return {
    element: layout("Workshop", lead, [settings], [panel.element, notice, contest.element]),
    command: () => {
      remember();
      const [verb = "", ...words] = commandOf(here(), engine);
      return [verb, "--plugin", pathOf(panel.source), ...words];
    },
  };
}
