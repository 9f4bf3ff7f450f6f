// The links of release 22ba4af open whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";

import { corpus, readJson } from "../released/corpus.ts";
import { downloaded, pick, see, textIn, visit } from "./site.ts";

const links = readJson(corpus, "links.json") as Record<string, string>;

const fieldsOf = (link: string) => new URLSearchParams(link.slice(link.indexOf("#") + 1));
const control = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const result = async (page: Page) => JSON.parse(await downloaded(page, "Download the samples"));

// A slider is known by what it reads out, and any other control by its value.
async function assertControls(page: Page, expected: Record<string, string>) {
  for (const [label, value] of Object.entries(expected)) {
    const shown = await control(page, label)
      .and(page.locator("input, select"))
      .evaluate((input: HTMLInputElement) => input.ariaValueText ?? input.value);
    assert.equal(shown, value, label);
  }
}

// A view writes its state back to the address, so a field that it dropped is missed there.
function assertAddress(page: Page, link: string) {
  const now = fieldsOf(page.url());
  for (const [name, value] of fieldsOf(link))
    if (name !== "v") assert.equal(now.get(name), value, name);
}

const checks: Record<string, (page: Page, link: string) => Promise<void>> = {
  async race(page, link) {
    const { a, b, subject } = (await result(page)).experiment;
    assert.deepEqual([a.use, b.use], [["probe=scalar"], ["probe=touch:distance=4"]]);
    const { workload, rows, groups, skew, pattern, threads } = subject;
    assert.deepEqual(
      [workload, rows, groups, skew, pattern, threads],
      ["synthetic", 250_000, 100, 0.5, "text", 2],
    );
    await assertControls(page, { Kernel: "probe", "Variant A": "scalar", "Variant B": "touch" });
    assertAddress(page, link);
  },
  async sweep(page, link) {
    const { family, over, subject } = (await result(page)).experiment;
    const { micro, rows, groups, skew, pattern } = subject;
    assert.deepEqual(
      [family, over, micro, rows, groups, skew, pattern],
      ["fold", "distance", "fold", 250_000, 100, 0.5, "dense"],
    );
    assertAddress(page, link);
    // A sweep of a kernel alone has no controls for the other fields, but keeps them.
    await pick(page, "Contest", "");
    await pick(page, "Workload", "synthetic");
    await assertControls(page, { "Variant A": "by-word", "Variant B": "by-record", Threads: "2" });
  },
  async playground(page, link) {
    await see(page, /^4 rows in .* on 1 thread/);
    await page.getByLabel("Plan").getByText("kahan").first().waitFor();
    await assertControls(page, {
      "Sample data": "birdstrikes",
      sum: "kahan",
      probe: "touch",
      Threads: "1",
      "Memory limit": "256 MB",
    });
    assert.equal(await textIn(page, "SQL"), fieldsOf(link).get("sql"));
    assertAddress(page, link);
  },
  async inspector(page, link) {
    for (const text of ["128 keys in 256 slots", "The bits of 1.5.", "shuffle 7"])
      await see(page, text);
    await assertControls(page, {
      hash: "xxh3",
      slot: "mask",
      table: "chained",
      Keys: "text",
      Slots: "256",
      "Load factor": "50%",
      "Largest in the column": "1e+3",
      Column: "cancelling",
    });
    assertAddress(page, link);
    // The seed is shown nowhere, but the next one follows from it.
    await page.getByRole("button", { name: "Another hash seed" }).click();
    assert.equal(fieldsOf(page.url()).get("seed"), "3");
  },
};

// A lesson or a paper. Its title may change.
async function reading(page: Page, link: string) {
  const current = page.getByLabel("Contents").locator("[aria-current=page]");
  const href = (await current.getAttribute("href")) ?? "";
  assert.equal(fieldsOf(href).get("name"), fieldsOf(link).get("name"));
  const name = await current.locator("span").innerText();
  await page.locator("article").getByRole("heading", { name, level: 1 }).waitFor();
  assertAddress(page, link);
}

for (const [name, link] of Object.entries(links)) {
  test(`the released link "${name}" opens whole`, () =>
    visit("isolated", link, (page) => (checks[name] ?? reading)(page, link)));
}
