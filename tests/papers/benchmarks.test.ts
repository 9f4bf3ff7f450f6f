import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { pagesFrom } from "../../bench/figures/pages.ts";
import { checkout, Store } from "../../bench/figures/results.ts";

test("the published figures are what the stored results give", () => {
  for (const [path, text] of pagesFrom(new Store()))
    assert.ok(readFileSync(join(checkout, path), "utf8") === text, path);
});
