// The page in use: with a mouse, a keyboard and fingers.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  IS_FIREFOX,
  addressWith,
  countsOf,
  destrier,
  download,
  expectAccessible,
  open,
  screenshot,
  settle,
  textOf,
  visit,
} from "./support.js";

destrier("explore", "-o", "page.html");

const [BOARD, TIP, PLAYED] = ["#pane-a .board", "#pane-a .tip", "#pane-a output"];

/** @param {import("./support.js").Page} page */
async function pixels(page, canvas = "#pane-a .scene") {
  await settle(page);
  return page.locator(canvas).evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL());
}

/** @param {import("./support.js").Page} page */
async function middleOfBoard(page) {
  await page.locator(BOARD).evaluate((board) => board.scrollIntoView({ block: "nearest" }));
  const box = (await page.locator(BOARD).boundingBox()) ?? assert.fail("no board");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test("each mark changes the picture, and the SVG has what was counted", async (t) => {
  const page = await open(t, "page.html#a=free&n=32&marks=&zoom=2&x=0&y=1");
  const seen = new Set([await pixels(page)]);
  for (const mark of ["Turns", "Crossings", "Field", "Slack", "Corners", "Band", "Numbers"]) {
    await page.getByRole("checkbox", { name: mark }).check();
    seen.add(await pixels(page));
  }
  for (const colouring of ["order", "plain"]) {
    await page.selectOption("#colouring", colouring);
    seen.add(await pixels(page));
  }
  assert.equal(seen.size, 10);
  const { turns, crossings } = await countsOf(page);
  const picture = await download(page, "svg", "picture.svg");
  assert.equal(picture.match(/h\.001/g)?.length, turns + crossings);
  const drawn = await open(t, "picture.svg");
  assert.equal(await drawn.locator("text").count(), 32 * 32);
});

test("the address brings back the same page, and nonsense in it is ignored", async (t) => {
  const page = await open(t, "page.html");
  await page.getByRole("button", { name: "8.5n" }).click();
  await page.getByRole("checkbox", { name: "Side by side" }).check();
  await page.getByRole("checkbox", { name: "Band" }).check();
  await page.locator("#pane-b").getByLabel("Tour", { exact: true }).selectOption("two-directions");
  await page.locator("#size-number").fill("36");
  await page.locator("#size-number").press("Enter");
  await page.click("#pane-b [data-action=corner]");
  await page.getByRole("checkbox", { name: "Every construction" }).check();
  const state = await addressWith(page, /history=1/);
  assert.deepEqual(
    ["a", "b", "n"].map((key) => state.get(key)),
    ["lanes", "two-directions", "36"],
  );
  assert.equal((await countsOf(page, "b")).turns, 8 * 36 - 18);
  await screenshot(page, "side-by-side");
  const appearance = async () => [
    await pixels(page),
    await pixels(page, "#pane-b .scene"),
    await textOf(page, "main"),
  ];
  const before = await appearance();
  await page.reload();
  assert.deepEqual(await appearance(), before);

  await visit(
    page,
    "a=<b>&b=constructor&n=1e99&zoom=-3&x=NaN&cell=zzzzz9&step=1e30&range=5&marks=%",
  );
  assert.match(await textOf(page, "#pane-a h2"), /600.×.600/);
  await visit(page, "a=formation&n=6");
  assert.match(await textOf(page, "#pane-a .notice"), /none for n = 6/);
});

test("the wheel zooms about the pointer, and dragging pans", async (t) => {
  const page = await open(t, "page.html#a=optima&n=20");
  const { x, y } = await middleOfBoard(page);
  await page.mouse.move(x + 60, y + 40);
  const tip = await textOf(page, TIP);
  assert.match(tip, /^[a-z]\d+ \(\d+, \d+\): (a turn|straight)\njoined to \w+ and \w+\nvisit/);
  await page.mouse.wheel(0, -400);
  await addressWith(page, /zoom=2\.7/);
  await page.mouse.move(x + 61, y + 40);
  assert.equal(await textOf(page, TIP), tip);
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 100, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(x - 101, y + 100);
  assert.equal(await textOf(page, TIP), tip);
});

test("the keyboard alone works the board, the walk and the chart", async (t) => {
  const page = await open(t, "page.html#a=optima&n=8", { colorScheme: "dark" });
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** @param {string} selector */
  const tabTo = async (selector) => {
    for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
      assert.ok(tabs < 60, `Tab does not reach ${selector}`);
      await press("Tab");
    }
  };
  await tabTo(BOARD);
  await press(...Array(6).fill("ArrowLeft"), ...Array(6).fill("ArrowDown"));
  assert.match(await textOf(page, TIP), /^a1 \(0, 0\): a turn\njoined to b3 and c2\nvisit 1$/);
  await press(".", ".", ".", ",");
  assert.equal(await textOf(page, PLAYED), "2 / 64");
  await press("Space");
  await page.waitForFunction(
    (played) => parseInt(document.querySelector(played)?.textContent ?? "") > 9,
    PLAYED,
  );
  await press("Space");
  const paused = await textOf(page, PLAYED);
  await screenshot(page, "walk");
  await expectAccessible(page);
  assert.equal(await textOf(page, PLAYED), paused);
  await press("Escape", "+", "Shift+ArrowUp");
  assert.deepEqual([await textOf(page, PLAYED), await textOf(page, TIP)], ["0 / 64", ""]);
  assert.ok(Number((await addressWith(page, /zoom=1\.6/)).get("y")) < 0.5);
  await press("0", "]");
  assert.equal((await addressWith(page, /a=formation/)).get("zoom"), null);
  await tabTo("#chart");
  await press("ArrowRight", "ArrowRight");
  assert.match(await textOf(page, "#record h3"), /12 × 12/);
});

test("a corner stays under the wheel, and in view as the board grows", async (t) => {
  const page = await open(t, "page.html#a=two-directions&n=200");
  const box = (await page.locator(BOARD).boundingBox()) ?? assert.fail("no board");
  const side = box.height - 24;
  const [x, y] = [box.x + 28 + (box.width - 32 - side) / 2, box.y + 4 + side];
  await page.mouse.move(x + 2, y - 2);
  for (let turn = 0; turn < 3; turn++) await page.mouse.wheel(0, -300);
  await addressWith(page, /zoom=([4-9]|\d\d)/);
  await page.mouse.click(x + 40, y - 40);
  const cell = (await addressWith(page, /cell=/)).get("cell") ?? "";
  assert.match(cell, /^[a-f][1-6]$/);
  await page.locator("#size-slider").press("End");
  await addressWith(page, /n=600/);
  // A note is shown only for a square that is in view.
  assert.equal((await textOf(page, TIP)).slice(0, 2), cell);
});

test("the wheel scrolls the page past a board that was not chosen", async (t) => {
  const page = await open(t, "page.html#a=optima&n=20&zoom=2");
  const { x, y } = await middleOfBoard(page);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 120);
  await page.waitForFunction(() => scrollY >= 100);
  await page.mouse.wheel(0, -120);
  await page.waitForFunction(() => scrollY < 20);
  assert.equal((await addressWith(page, /a=optima/)).get("zoom"), "2");
});

test("the walk has step buttons, keeps its keys after Play, and is followed", async (t) => {
  const page = await open(t, "page.html#a=two-directions&n=200&zoom=12&x=1&y=0");
  for (const name of ["One move on", "One move on", "One move back"])
    await page.locator("#pane-a").getByRole("button", { name }).click();
  assert.equal(await textOf(page, PLAYED), "1 / 40,000");
  assert.ok(Number((await addressWith(page, /step=1/)).get("x")) < 0.1);
  await page.click("#pane-a [data-action=play]");
  await page.keyboard.press(",");
  const played = parseInt(await textOf(page, PLAYED));
  await page.keyboard.press(".");
  assert.equal(parseInt(await textOf(page, PLAYED)), played + 1);
});

test("a size that is changed is explained, the chart follows, and Back returns", async (t) => {
  const page = await open(t, "page.html#n=20&range=64");
  for (const [box, typed, remark] of [
    ["#size-number", "1000", /stops at n = 600/],
    ["#chart-size", "97", /odd board has no closed tour. This is n = 98/],
  ]) {
    await page.fill(box, typed);
    await page.press(box, "Enter");
    assert.match((await page.locator(".size-remark").allTextContents()).join(), remark);
    await addressWith(page, typed === "97" ? /n=98/ : /n=600/);
  }
  await page.selectOption("#range", "64");
  await page.locator("#chart").press("ArrowLeft");
  await addressWith(page, /n=96/);
  assert.equal(await page.inputValue("#range"), "128");
  for (const n of [98, 600, 20]) {
    await page.evaluate(() => history.back());
    await page.locator("#record h3", { hasText: `${n} × ${n}` }).waitFor();
  }
});

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

test("a phone shows two boards on one screen, and does not scroll sideways", async (t) => {
  const page = await open(t, "page.html#n=24&b=free", PHONE);
  assert.ok(
    await page.evaluate(
      () => document.documentElement.scrollWidth <= innerWidth && innerWidth === 390,
    ),
  );
  const [first, second] = await page
    .locator(".board")
    .evaluateAll((boards) => boards.map((it) => it.getBoundingClientRect().toJSON()));
  assert.ok(first.height > 250 && second.bottom - first.top < 720);
  await screenshot(page, "phone");
  await expectAccessible(page);
});

test("a board takes taps and pinches", { skip: IS_FIREFOX }, async (t) => {
  const page = await open(t, "page.html#n=24", PHONE);
  const { x, y } = await middleOfBoard(page);
  await page.touchscreen.tap(x, y);
  assert.match(await textOf(page, TIP), /joined to/);
  const input = await page.context().newCDPSession(page);
  const fingers = (/** @type {number} */ gap) => [-1, 1].map((side) => ({ x: x + side * gap, y }));
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
  for (const gap of [50, 70, 90])
    await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(gap) });
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await addressWith(page, /zoom=(3|2\.9)/);
  await screenshot(page, "pinched");
});
