import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";

import { build, native } from "../wasm/native.ts";
import { copied, downloaded, inBoth, pick, press, see, visit } from "./site.ts";

const samples = async (page) => JSON.parse(await downloaded(page, "Download the samples"));

inBoth(
  "a race ends in a verdict with no click, and follows its controls",
  "",
  async (page, isIsolated) => {
    await see(page, /B takes [\d.]+ (of|times) A's time \([\d.]+ to [\d.]+\)/);
    await see(page, isIsolated ? /on up to \d+ threads/ : "not cross-origin isolated");
    const first = await samples(page);
    assert.equal(
      await page.locator("figure svg [aria-label=dot]").first().locator("*").count(),
      first.pairs,
    );

    await pick(page, "Kernel", "sum");
    await page.getByLabel("Rows").press("Home");
    await see(page, /The answers differ by up to \d+ ULPs/);
    const { experiment } = await samples(page);
    assert.deepEqual([experiment.a.use, experiment.subject.rows], [["sum=naive"], 50_000]);

    await press(page, "Source of naive");
    await see(page, "kernels/sum/naive.cpp");
    await see(page, "struct Naive");
  },
);

test("two threads run", () =>
  visit("isolated", "#v=1&view=race&workload=q4&rows=5000000&threads=2", async (page) => {
    assert.equal(Math.max(...(await samples(page)).samples.a.threads_used), 2);
  }));

inBoth(
  "a long race is cancelled, and the next one runs",
  "#v=1&view=race&workload=q10&rows=5000000",
  async (page) => {
    await see(page, /preparing the data|comparing answers/);
    await press(page, "Cancel");
    await see(page, "Cancelled.");
    assert.equal(await page.locator(".verdict").count(), 0);
    await page.getByLabel("Rows").press("Home");
    await pick(page, "Workload", "micro");
    await see(page, "B takes");
  },
);

test("a sweep draws a curve a variant", () =>
  visit(
    "isolated",
    "#v=1&view=race&family=fold&workload=micro&over=skew&rows=250000",
    async (page) => {
      const { variants } = await samples(page);
      assert.equal(await page.locator("figure [aria-label=line] path").count(), variants.length);
      await see(page, /fold=\S+ leads at \d of/);
      assert.ok((await page.getByLabel("Times").locator("mark").count()) > 1);
      await press(page, "Run again");
      assert.equal(await page.evaluate(() => document.activeElement?.textContent), "Run again");
    },
  ));

test("the controls list the whole catalogue", () =>
  visit("plain", "#v=1&view=race&family=probe&a=scalar&b=touch", async (page) => {
    await see(page, "Variant A");
    const options = page.getByLabel("Variant A").locator("option");
    const listed = await options.evaluateAll((all) =>
      all.map((option) => option.getAttribute("value")),
    );
    assert.deepEqual(
      listed,
      JSON.parse(native("kernels", "probe", "--json")).map(({ name }) => name),
    );
    assert.ok(
      (await options.allTextContents()).includes("prefetch (needs a prefetch instruction)"),
    );
  }));

test("a link of version 1 opens whole, and its command runs the same experiment", () => {
  const link =
    "#v=1&view=race&family=probe&a=scalar&b=touch%3Adistance%3D4&workload=synthetic&over=&rows=250000&groups=100&skew=0.5&pattern=text&threads=1";
  return visit("isolated", link, async (page) => {
    const { experiment } = await samples(page);
    assert.ok((await copied(page, "Copy link")).endsWith(link));
    await page.getByRole("button", { name: "Copy link" }).waitFor();
    const command = `${build}/release/${await copied(page, "Copy command")} --json --repeat 2`;
    const rerun = JSON.parse(execSync(command, { encoding: "utf8" })).experiment;
    assert.deepEqual(rerun.b.use, ["probe=touch:distance=4"]);
    assert.deepEqual({ ...rerun.subject, memory_limit: "2GB" }, experiment.subject);
  });
});

test("a link from the future, or with a wrong variant, says so", async () => {
  await visit("plain", "#v=2&view=race", (page) => see(page, "format version 2"));
  await visit("plain", "#v=1&view=race&b=fastrnage", (page) =>
    see(page, 'Did you mean "fastrange"?'),
  );
});

test("a family of joins is raced on a join", () =>
  visit("isolated", "#v=1&view=race&rows=250000", async (page) => {
    await pick(page, "Kernel", "join");
    await see(page, "FROM x JOIN medium");
    await see(page, /auto is (faster|slower|as fast)|Too close to call/);
  }));
