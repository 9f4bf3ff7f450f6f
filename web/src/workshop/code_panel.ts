// An editor whose code is compiled and held to its contract, for the Workshop and the exercises.
import { cpp } from "@codemirror/lang-cpp";

import type { ContractOutcome, Variant } from "../../../wasm/src/types.ts";
import { install, type Plugin, pluginOf } from "../plugins.ts";
import { download } from "../ui/dialog.ts";
import { button, type Child, fill, h } from "../ui/dom.ts";
import { Editor } from "../ui/editor.ts";
import { Job, type Watching } from "../ui/job.ts";
import { counted } from "../ui/numbers.ts";
import { type Engine, newClient, type Page } from "../view.ts";
import { compileHere, downloadNotice } from "./compiler.ts";
import { constantIn, pathOf, type Source } from "./source.ts";
import type { Compiled } from "./toolchain.ts";

// The longest step of a contract takes a few seconds.
const silenceMs = 15_000;

export interface Passed {
  plugin: Plugin;
  disassembly: string;
}

interface Findings {
  variant: Variant;
  outcome: ContractOutcome;
  faults: string[]; // that an exercise's check found
}

// In a module of its own, whose memory a wrong variant is free to wreck.
async function examine(
  library: Uint8Array,
  { catalogue, threaded }: Engine,
  watch: Watching,
): Promise<Findings> {
  const client = newClient({ threaded });
  client.usePlugins([library]);
  const isBuiltIn = ({ family, name }: Variant) =>
    catalogue.some((old) => old.family === family && old.name === name && !pluginOf(old));
  const onProgress: Watching["onProgress"] = ({ step }) =>
    watch.onProgress({ step: `checking that ${step}` });
  try {
    watch.onProgress({ step: "linking" });
    const careful = { ...watch, onProgress, silenceMs };
    const variant = (await client.call("about", [], careful)).catalogue.find((v) => !isBuiltIn(v));
    if (variant === undefined) throw new Error("the file defines no variant.");
    const faults = await client.call("checkExercises", [], careful);
    const outcome = await client.call("check", [variant.family, variant.name], careful);
    return { variant, outcome, faults };
  } finally {
    client.end();
  }
}

function outcomeBox(passed: boolean, headline: string, ...details: Child[]): HTMLElement {
  const attributes = { class: "outcome", role: "status", "data-passed": String(passed) };
  return h("div", attributes, h("strong", {}, `${passed ? "✓" : "✗"} ${headline}`), ...details);
}

function findingsBox({ variant: { family, name }, outcome, faults }: Findings): HTMLElement {
  const { failures, properties, skipped } = outcome;
  const broken = failures.flatMap(({ property, use, message }) => [
    h("p", {}, `${use} breaks “${property}”:`),
    h("code", {}, message),
  ]);
  const wrong = faults.map((fault) => h("p", {}, fault));
  if (failures.length > 0) return outcomeBox(false, "The contract is broken", ...wrong, ...broken);
  if (faults.length > 0)
    return outcomeBox(false, "The contract holds, but not yet the task", ...wrong);
  if (skipped !== undefined) return outcomeBox(true, `${family}=${name} is unchecked: ${skipped}`);
  const list = h("ul", { class: "notes" }, ...properties.map((one) => h("li", {}, one)));
  const summary = h("summary", {}, `${counted(properties.length, "check")} passed`);
  return outcomeBox(true, `${family}=${name} keeps its contract`, h("details", {}, summary, list));
}

interface Setup extends Source {
  action: string; // the button's label
  check?: string;
  onEdit: () => void;
  onStart?: () => void; // called again if the run does not end
  onPassed: (passed: Passed, watch: Watching) => void | Promise<void>;
}

export class CodePanel {
  family: string;
  readonly editor: Editor;
  readonly job: Job;
  readonly actions: HTMLElement;
  readonly element: HTMLElement;
  private readonly report = h("div", { class: "stack" });
  private readonly notice = h("small", {});
  private readonly engine: Engine;
  private readonly setup: Setup;

  constructor({ engine, leaving }: Page, setup: Setup) {
    const { family, text, action, onEdit } = setup;
    const onRun = () => this.run();
    this.family = family;
    this.engine = engine;
    this.setup = setup;
    this.job = new Job(leaving);
    this.editor = new Editor({ label: "C++", language: cpp(), text, onEdit, onRun });
    const keep = () =>
      download(`${constantIn(this.editor.text)}.cpp`, new Blob([this.editor.text]));
    const buttons = [button(action, onRun, "primary"), button("Download the file", keep)];
    this.actions = h("div", { class: "actions" }, ...buttons);
    const parts = [this.editor.element, this.actions, this.notice, this.report, this.job.element];
    this.element = h("div", { class: "stack" }, ...parts);
    this.updateNotice();
  }

  get source(): Source {
    return { family: this.family, text: this.editor.text };
  }

  open({ family, text }: Source): void {
    this.job.stop();
    this.family = family;
    this.editor.text = text;
    fill(this.report);
  }

  run(): void {
    const { engine, setup, source } = this;
    fill(this.report);
    setup.onStart?.();
    this.job.start(async (watch) => {
      const request = { ...source, threaded: engine.threaded, check: setup.check };
      const compiled = await compileHere(request, watch);
      const { library, disassembly } = compiled;
      this.updateNotice();
      this.showDiagnostics(compiled);
      if (library === undefined) return;
      const findings = await examine(library, engine, watch);
      this.report.append(findingsBox(findings));
      if (findings.outcome.failures.length + findings.faults.length > 0) return;
      const plugin = {
        variant: findings.variant,
        path: pathOf(source),
        text: source.text,
        library,
      };
      install(plugin);
      await setup.onPassed({ plugin, disassembly }, watch);
    }, setup.onStart);
  }

  private showDiagnostics({ library, diagnostics, log }: Compiled): void {
    this.editor.mark(diagnostics);
    const items = diagnostics.map((diagnostic) => {
      const place = button(`line ${diagnostic.line}`, () => this.editor.goTo(diagnostic), "link");
      return h("li", {}, place, `: ${diagnostic.severity}: ${diagnostic.message}`);
    });
    const list = items.length > 0 && h("ul", { class: "diagnostics" }, ...items);
    const whole = h(
      "details",
      { class: "log", open: items.length === 0 },
      h("summary", {}, "The compiler's output"),
      h("pre", { tabindex: 0 }, log),
    );
    fill(this.report, library ? list : outcomeBox(false, "It does not compile", list, whole));
  }

  private updateNotice(): void {
    void downloadNotice().then((text) => (this.notice.textContent = text));
  }
}
