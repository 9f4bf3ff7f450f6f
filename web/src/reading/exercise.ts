// An exercise that is done in the lesson: an editor, a check, hints and a worked solution.
import { formatLink } from "../link.ts";
import { button, code, fill, h } from "../ui/dom.ts";
import type { Page } from "../view.ts";
import { CodePanel } from "../workshop/code_panel.ts";
import { noteProgress, progressIn } from "./progress.ts";
import type { Exercise } from "./texts.ts";

export function exercise(given: Exercise, lesson: string, page: Page, onDone: () => void) {
  const { family, starter, check, solution, hints, answer } = given;
  const hintList = h("ol", { "aria-label": "Hints" });
  const ending = h("div", { class: "stack" });
  const showDone = (text: string) => {
    const href = formatLink("workshop", { family, code: text });
    fill(
      ending,
      h("p", {}, h("strong", {}, "Done. "), answer),
      h("p", {}, h("a", { href }, "Race it in the Workshop")),
    );
  };
  const panel = new CodePanel(page, {
    family,
    check,
    text: progressIn(lesson).text ?? starter,
    action: "Check",
    onEdit: () => noteProgress(lesson, { text: panel.editor.text }),
    onStart: () => fill(ending),
    onPassed: ({ plugin }) => {
      noteProgress(lesson, { isDone: true });
      showDone(plugin.text);
      onDone();
    },
  });
  const put = (text: string) => {
    panel.open({ family, text });
    noteProgress(lesson, { text });
  };
  const showHints = (count: number) => {
    fill(hintList, ...hints.slice(0, count).map((hint) => h("li", {}, hint)));
    hint.disabled = count >= hints.length;
  };
  const hint = button("Hint", () => {
    const count = hintList.children.length + 1;
    noteProgress(lesson, { hints: count });
    showHints(count);
  });
  panel.actions.append(
    hint,
    button("Start over", () => put(starter)),
  );
  showHints(progressIn(lesson).hints ?? 0);
  if (progressIn(lesson).isDone === true) showDone(panel.editor.text);

  const worked = h(
    "details",
    { class: "log" },
    h("summary", {}, "Show the worked solution"),
    code(solution),
    h("p", {}, answer),
    button("Put it in the editor", () => put(solution)),
    h("small", {}, " Undo in the editor brings your own back."),
  );
  return h("section", { class: "exercise stack" }, panel.element, hintList, ending, worked);
}
