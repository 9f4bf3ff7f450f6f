import assert from "node:assert/strict";
import { test } from "node:test";

import { press, see, visit } from "./site.ts";

test("a host that sets no headers gets threads from the service worker", () =>
  visit("static", "#v=1&view=playground", async (page) => {
    await see(page, /on up to \d+ threads/);
    await see(page, "48 rows in");
    assert.ok(await page.evaluate(() => crossOriginIsolated));
  }));

test("a browser that refuses the shared memory gets one thread", () => {
  const refusal = `WebAssembly.Memory = function () { throw new RangeError("Out of memory") };`;
  const prepare = (context) =>
    context.route("**/assay-threads.mjs", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: refusal + (await response.text()) });
    });
  const act = async (page) => {
    await see(page, "this browser refused the memory");
    await see(page, "48 rows in");
  };
  return visit("isolated", "#v=1&view=playground", act, { prepare });
});

for (const [file, view, ready] of [
  ["assay-single.wasm", "inspector", "716 keys"],
  ["alone.json", "lessons&name=memory", "A native recording"],
]) {
  test(`a failed download of ${file} is named, and can be tried again`, () => {
    const prepare = (context) =>
      context.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    const act = async (page) => {
      await page.getByRole("alert").getByText(file).waitFor();
      await press(page, "Try again");
      await see(page, ready);
    };
    return visit("plain", `#v=1&view=${view}`, act, { prepare, tolerates: /ERR_FAILED/ });
  });
}
