// The generated code, a function at a time.
import { h } from "../ui/dom.ts";
import { count, counted } from "../ui/numbers.ts";

interface Routine {
  name: string;
  lines: string[];
}

const isVector = (line: string) => /^\s*(v128|[if]\d+x\d+)\./.test(line);

// Blocks and loops are indented, as in WebAssembly's text format.
function indented(lines: string[]): string {
  let depth = 0;
  const shown = lines.map((line) => {
    const [word = ""] = line.split(" ");
    if (/^(end|else|catch|delegate)/.test(word)) depth = Math.max(0, depth - 1);
    const text = " ".repeat(Math.min(depth, 30)) + line;
    if (/^(block|loop|if|else|try|catch)/.test(word)) ++depth;
    return text;
  });
  return shown.join("\n");
}

// Those with a loop come first, and then the longest. The plug-in's own plumbing is left out.
function functionsIn(disassembly: string): Routine[] {
  const loops = ({ lines }: Routine) => Number(lines.some((line) => line.startsWith("loop")));
  return [...disassembly.matchAll(/^<(.+)>:\n([^]*?)(?=^<|$(?![^]))/gm)]
    .map(([, name = "", body = ""]) => ({
      name,
      lines: body
        .split("\n")
        .map((line) => line.replace(/#.*/, "").replace(/\s+/g, " ").trim())
        .filter((line) => line !== "" && !line.startsWith(".local")),
    }))
    .filter(({ name, lines }) => lines.length > 0 && !/plugin|Catalogue|^_|^assay_/.test(name))
    .sort((a, b) => loops(b) - loops(a) || b.lines.length - a.lines.length);
}

export function listing(title: string, disassembly: string): HTMLElement {
  const functions = functionsIn(disassembly);
  const all = functions.flatMap(({ lines }) => lines);
  const entry = ({ name, lines }: Routine, index: number) =>
    h(
      "details",
      { open: index === 0 },
      h(
        "summary",
        { title: name },
        name.replace(/assay::|std::__2::|\(anonymous namespace\)::/g, ""),
      ),
      h("pre", { tabindex: 0 }, indented(lines)),
    );
  const sizes = `${counted(all.length, "instruction")}, ${count(all.filter(isVector).length)} on vectors.`;
  return h(
    "section",
    { class: "listing", "aria-label": `Generated code of ${title}` },
    h("h2", {}, `Generated code: ${title}`),
    h("p", { class: "about" }, sizes),
    ...functions.map(entry),
  );
}
