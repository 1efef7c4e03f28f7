// Running destrier, and opening its pages in a browser, as a user does. scripts/browser names both.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const { BROWSER, BROWSER_PATH, DESTRIER } = process.env;
assert.ok(BROWSER && BROWSER_PATH && DESTRIER, "run these tests with scripts/browser");
const program = DESTRIER;

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "destrier-browser-"));
const downloadsPath = join(folder, "downloads");
mkdirSync(downloadsPath);

/** Playwright drives a stock Firefox too, but can send it no touches and no colour scheme. */
export const IS_FIREFOX = BROWSER === "firefox";
const launch = { executablePath: BROWSER_PATH, downloadsPath };
const browser = await (IS_FIREFOX
  ? firefox.launch({ ...launch, channel: "moz-firefox" })
  : chromium.launch({ ...launch, args: ["--disable-gpu", "--disable-quic"] }));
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
    (request) =>
      ![url, "data:,"].includes(request.url().split(/[?#]/)[0]) &&
      trouble.push(`asked for ${request.url()}`),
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

/** Clicks a button that saves a file, and keeps the file as `name`. @param {import("playwright-core").Locator} button @param {string} name */
export async function saveBy(button, name) {
  await button.click();
  // Firefox does not tell Playwright of such a download, so the folder is watched.
  for (let waits = 0; waits < 400; waits++) {
    await pause(50);
    const [file, ...others] = readdirSync(downloadsPath).map((it) => join(downloadsPath, it));
    if (!file || others.length > 0 || /\.(part|crdownload)$/.test(file)) continue;
    if (!statSync(file, { throwIfNoEntry: false })?.size) continue;
    renameSync(file, join(folder, name));
    return readFileSync(join(folder, name), "utf8");
  }
  assert.fail("nothing was saved");
}

/** @param {Page} page @param {string} action @param {string} name */
export const download = (page, action, name) =>
  saveBy(page.locator(`#pane-a [data-action=${action}]`), name);

/** Fails on whatever axe finds against the page as it stands. @param {Page} page */
export async function expectAccessible(page) {
  await settle(page);
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate("axe.run()");
  assert.ok(passes.length > 10);
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 150)}`),
    ),
    [],
  );
}

/** Leaves a picture for a person to look at. @param {Page} page @param {string} name */
export async function screenshot(page, name) {
  await settle(page);
  await page.screenshot({
    path: join(ROOT, "out/screenshots", `${name}-${BROWSER}.png`),
    fullPage: true,
  });
}
