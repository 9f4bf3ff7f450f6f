// A question that the page checks. Its first line asks. Each further one is an answer, with + before
// the right one and - before the others, and after :: what the reader then learns.
import { button, h } from "../ui/dom.ts";

export function question(body: string): HTMLElement {
  const [asked = "", ...answers] = body.split("\n");
  const reply = h("p", { role: "status" });
  const buttons = answers.map((line) => {
    const [answer = "", reason = ""] = line.slice(2).split(" :: ");
    const isRight = line.startsWith("+");
    const element = button(answer, () => {
      for (const other of buttons) other.ariaPressed = String(other === element);
      reply.dataset.passed = element.dataset.passed = String(isRight);
      reply.className = "outcome";
      reply.textContent = `${isRight ? "✓ Right." : "✗ Not quite."} ${reason}`;
    });
    return element;
  });
  return h(
    "fieldset",
    { class: "question stack" },
    h("legend", {}, asked),
    h("div", { class: "actions" }, ...buttons),
    reply,
  );
}
