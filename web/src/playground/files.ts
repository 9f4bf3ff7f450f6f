// Where files are dropped, and the list of tables that came of them.
import type { ReadOptions } from "../../../wasm/src/types.ts";
import { button, h, notes } from "../ui/dom.ts";
import { size } from "../ui/numbers.ts";
import { readingOptions } from "./reading.ts";
import { sampleNamed } from "./samples.ts";
import type { Table } from "./tables.ts";

// A file may be dropped anywhere on the page, which would otherwise leave for it.
export function dropZone(onFiles: (files: File[]) => void, signal: AbortSignal): HTMLElement {
  const input = h("input", { type: "file", multiple: true, "aria-label": "Add files" });
  input.onchange = () => {
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };
  const zone = h(
    "label",
    { class: "drop" },
    input,
    "Drop CSV or Parquet files, or ",
    h("u", {}, "choose them"),
  );
  const onDrag = (event: DragEvent) => {
    if (event.dataTransfer?.types.includes("Files") !== true) return;
    event.preventDefault();
    zone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const)
    document.addEventListener(type, onDrag, { signal });
  return zone;
}

interface CardActions {
  preview: () => void;
  remove: () => void;
  read: (options: ReadOptions) => void;
}

export function tableCard(table: Table, actions: CardActions): HTMLElement {
  const { name, fileName, file, sample, columns, problem } = table;
  const link = (label: string, spoken: string, onClick: () => void) => {
    const element = button(label, onClick, "link");
    element.ariaLabel = `${spoken} ${name}`;
    return element;
  };
  const credit = sampleNamed(sample ?? "")?.credit;
  const isCsv = sample === undefined && !/\.parquet$/i.test(fileName);
  const items = columns.map(({ name, type }) => h("li", {}, name, h("small", {}, type)));
  return h(
    "details",
    { class: "card", open: true },
    h("summary", {}, h("code", {}, name)),
    h(
      "p",
      { class: "about" },
      `${fileName}${file ? `, ${size(file.size)}` : ""}. `,
      credit && `${credit}. `,
      link("Preview", "Preview", actions.preview),
      " ",
      link("Remove", "Remove", actions.remove),
    ),
    problem !== undefined && h("p", { class: "error" }, problem),
    h("ul", { class: "columns" }, ...items),
    notes(table.notes),
    isCsv && readingOptions(table, actions.read),
  );
}
