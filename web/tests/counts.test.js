// What the page counts and claims, against what the program says.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  ROOT,
  answer,
  countsOf,
  destrier,
  download,
  folder,
  open,
  screenshot,
  textOf,
  visit,
} from "./support.js";

destrier("explore", "-o", "page.html");
const records = answer("records");

/** The checker's counts of a tour file, and the slack that `draw` finds in it. @param {string} file */
function expectedCounts(file) {
  const { valid, turns, crossings } = answer("audit", file, "--expect", "closed");
  assert.ok(valid);
  destrier("draw", file, "--slack", "-o", "slack.svg");
  const slack = /\+ slack ([\d.]+)/.exec(readFileSync(join(folder, "slack.svg"), "utf8"))?.[1];
  return { turns, crossings, slack: Number(slack) };
}

test("every family has the checker's counts, at its base and grown", async (t) => {
  const page = await open(t, "page.html");
  assert.ok(records.constructions.length >= 7);
  for (const { name, families } of records.constructions) {
    assert.ok(families.length > 0, name);
    for (const [place, { size, period, text }] of families.entries()) {
      for (const n of [size, size + (place + 2) * period]) {
        await visit(page, `a=${name}&n=${n}`);
        destrier("tour", n, "--construction", name, "-o", "tour.txt");
        assert.deepEqual(await countsOf(page), expectedCounts("tour.txt"), `${name} at ${n}`);
        assert.deepEqual(
          await page.locator("#pane-a .verified p, #pane-a .rejected p").allInnerTexts(),
          [text],
        );
      }
    }
  }
});

test("the tour of the largest board downloads as the program's own", async (t) => {
  const page = await open(t, "page.html");
  await page.locator("#size-slider").press("End");
  const { turns, crossings } = await countsOf(page);
  await download(page, "tour", "downloaded.txt");
  const audit = answer("audit", "downloaded.txt");
  assert.ok(audit.valid && audit.width >= 500);
  assert.deepEqual([turns, crossings], [audit.turns, audit.crossings]);
  destrier("tour", audit.width, "-o", "tour.txt");
  assert.equal(audit.hash, answer("audit", "tour.txt").hash);
  await screenshot(page, "largest");
});

test("each single board shows its witness, and keeps recorded apart from verified", async (t) => {
  const page = await open(t, "page.html");
  assert.ok(records.boards.length >= 20);
  for (const {
    n,
    upper,
    upper_source,
    lower,
    lower_recorded,
    lower_recorded_source,
  } of records.boards) {
    await visit(page, `a=optima&n=${n}`);
    const claims = (/** @type {string} */ kind) => page.locator(`#record .${kind}`).allInnerTexts();
    const [verified, recorded] = [
      (await claims("verified")).join(),
      (await claims("recorded")).join(),
    ];
    assert.deepEqual(
      verified.match(/(?<=now: at (most|least) )\d+/g),
      [upper, lower].filter(Boolean).map(String),
    );
    assert.equal(
      recorded.includes(`destrier run ${lower_recorded_source}`),
      lower_recorded > lower,
    );
    const verdict = await textOf(page, ".verdict");
    assert.equal(verdict.includes("verified now"), lower === upper);
    assert.equal(verdict.includes("not proved"), lower_recorded < upper);
    if (upper_source !== `proofs/turns/${n}`) continue;
    const certificate = join(ROOT, upper_source);
    assert.deepEqual(await countsOf(page), expectedCounts(certificate));
    assert.ok(verified.includes(answer("check", certificate).statements[0].text));
  }
});

test("the chart has a point for each figure of the records", async (t) => {
  const page = await open(t, "page.html#range=32");
  /** @type {Record<string, number | null>[]} */
  const boards = records.boards.filter((/** @type {{ n: number }} */ { n }) => n <= 32);
  const pointsOf = async (/** @type {string} */ kind) => {
    const path = await page.locator(`#chart .${kind} .point`).getAttribute("d");
    return [...(path ?? "").matchAll(/M([\d.]+),([\d.]+)/g)].map(([, x, y]) => [
      Number(x),
      Number(y),
    ]);
  };
  // The labels of the axes say what a place means.
  const labels = await page.locator("#chart text").evaluateAll((texts) =>
    texts.map((text) => ({
      text: text.textContent,
      x: Number(text.getAttribute("x")),
      y: Number(text.getAttribute("y")) - 4,
    })),
  );
  const [n10, n20, at20, at24] = ["10", "20", "−20", "−24"].map(
    (wanted) => labels.find(({ text }) => text === wanted) ?? assert.fail(wanted),
  );
  const read = (/** @type {number[]} */ [x, y]) => {
    const n = Math.round(10 + (10 * (x - n10.x)) / (n20.x - n10.x));
    return [n, 8 * n - 20 - Math.round((4 * (y - at20.y)) / (at24.y - at20.y))];
  };
  const keys = {
    upper: "upper",
    lower: "lower",
    recorded: "lower_recorded",
    above: "published_upper",
    below: "published_lower",
  };
  for (const [kind, key] of Object.entries(keys)) {
    const shown = boards.filter(
      (board) => board[key] !== null && (kind !== "recorded" || board[key] !== board.lower),
    );
    assert.ok(shown.length > 0);
    assert.deepEqual(
      (await pointsOf(kind)).map(read),
      shown.map((board) => [board.n, board[key]]),
      kind,
    );
  }
  const theorems = await textOf(page, "#theorems");
  for (const { text } of [...records.constructions, ...records.lower_bounds])
    assert.ok(theorems.includes(text), text);
});

test("the page says so if its count is not the checker's", async (t) => {
  const text = readFileSync(join(folder, "page.html"), "utf8");
  writeFileSync(
    join(folder, "forged.html"),
    text.replace('"bound":{"turns":45,', '"bound":{"turns":44,'),
  );
  const page = await open(t, "forged.html#a=optima&n=8");
  assert.match(await textOf(page, "#pane-a .rejected"), /The checker counts 44 turns/);
});
