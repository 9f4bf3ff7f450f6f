// A visitor's browser, on the built site.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, describe, test } from "node:test";

import { chromium, type Page } from "playwright-core";

import { origin } from "./server.ts";

const browser = await chromium.launch({ executablePath: process.env.ASSAY_CHROMIUM });
after(() => browser.close());

// The visit fails on any error in the page, and on any request that is not for one of the site's files.
// At /plain/ the browser has no service workers, as in a private window, and so no threads.
export async function visit(kind, link, act: (page: Page) => Promise<void>, setting = {}) {
  const { prepare, tolerates, ...options } = setting as Record<string, never>;
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  if (kind === "plain") await context.addInitScript("delete Navigator.prototype.serviceWorker");
  await prepare?.(context);
  const faults: string[] = [];
  context.on("request", (request) => {
    const isOurs =
      request.url().startsWith(`${origin}/${kind}/`) || request.url().startsWith("blob:");
    if (!isOurs || request.method() !== "GET") faults.push(request.url());
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  try {
    await page.goto(`${origin}/${kind}/${link}`);
    await act(page);
  } finally {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !tolerates?.test(fault)),
      [],
    );
  }
}

export function inBoth(name, link, act: (page: Page, isIsolated: boolean) => Promise<void>) {
  describe(name, () => {
    for (const kind of ["isolated", "plain"])
      test(kind, () => visit(kind, link, (page) => act(page, kind === "isolated")));
  });
}

export const press = (page: Page, name) => page.getByRole("button", { name, exact: true }).click();
export const pick = (page: Page, label, value) =>
  page.getByLabel(label, { exact: true }).selectOption(value);
export const see = (page: Page, text) => page.getByText(text).first().waitFor();

export async function copied(page: Page, button) {
  await press(page, button);
  await see(page, "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function downloaded(page: Page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path(), "utf8");
}

export const editor = (page: Page, label) =>
  page.getByRole("textbox", { name: label, exact: true });

// An editor draws only the lines that are in sight, so these go through the clipboard and keyboard.
export async function textIn(page: Page, label) {
  await editor(page, label).press("Control+a");
  await editor(page, label).press("Control+c");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function type(page: Page, label, text) {
  await editor(page, label).press("Control+a");
  await page.keyboard.insertText(text);
}
