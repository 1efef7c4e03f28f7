// Running destrier, and opening its pages in Chromium, as a user does. scripts/browser names both.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const { CHROMIUM, DESTRIER } = process.env;
assert.ok(CHROMIUM && DESTRIER, "run these tests with scripts/browser");
const program = DESTRIER;

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "destrier-browser-"));
const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** What the program prints. Exit 1, a false claim, is an answer too. @param {...(string | number)} words */
export function destrier(...words) {
  const run = spawnSync(program, words.map(String), { cwd: folder, encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  return run.stdout;
}

/** @param {...(string | number)} words */
export const answer = (...words) => JSON.parse(destrier(...words, "--json"));

/** Waits until the page has drawn its state. @param {Page} page */
export const settle = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/**
 * Opens a page for one test, which fails if the page has an error or asks for anything but itself.
 * @param {import("node:test").TestContext} test
 * @param {string} address a file in the folder, and maybe a fragment
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(test, address, options) {
  const [file, fragment = ""] = address.split("#");
  const url = pathToFileURL(join(folder, file)).href;
  const context = await browser.newContext({
    viewport: { width: 1360, height: 900 },
    offline: true,
    ...options,
  });
  const page = await context.newPage();
  /** @type {string[]} */
  const trouble = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => trouble.push(String(error.stack)));
  // A request that the page's own policy blocks shows up here.
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  context.on(
    "request",
    (request) => request.url().split("#")[0] !== url && trouble.push(`asked for ${request.url()}`),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(`${url}#${fragment}`);
  await settle(page);
  assert.deepEqual(trouble, []);
  return page;
}

/** Changes the address, as following a link to the same page would. @param {Page} page @param {string} fragment */
export async function visit(page, fragment) {
  await page.evaluate(
    (hash) =>
      new Promise((done) => {
        addEventListener("hashchange", done, { once: true });
        // A key that the page ignores makes sure that the address does change.
        location.hash = `${hash}&visit`;
      }),
    fragment,
  );
  await settle(page);
}

/** The state in the address, once it matches. @param {Page} page @param {RegExp} pattern */
export async function addressWith(page, pattern) {
  await page.waitForFunction((wanted) => wanted.test(location.hash), pattern);
  return new URLSearchParams(new URL(page.url()).hash.slice(1));
}

/** @param {Page} page @param {string} selector */
export async function textOf(page, selector) {
  await settle(page);
  return page.locator(selector).innerText();
}

/** The counts beside a board, by name. @param {Page} page @returns {Promise<Record<string, number>>} */
export async function countsOf(page, side = "a") {
  await settle(page);
  return page
    .locator(`#pane-${side} [data-count]`)
    .evaluateAll((counts) =>
      Object.fromEntries(
        counts.map((count) => [
          count.dataset.count,
          Number(count.textContent?.replaceAll(",", "")),
        ]),
      ),
    );
}

/** Clicks a download button, and saves the file as `name`. @param {Page} page @param {string} action @param {string} name */
export async function download(page, action, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.click(`#pane-a [data-action=${action}]`),
  ]);
  await file.saveAs(join(folder, name));
  return readFileSync(join(folder, name), "utf8");
}

/** Leaves a picture for a person to look at. @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  await settle(page);
  await page.screenshot({ path: join(ROOT, "out/screenshots", `${name}.png`), fullPage: true });
}
