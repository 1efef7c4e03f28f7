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
  expectAccessible,
  folder,
  open,
  screenshot,
  textOf,
  visit,
} from "./support.js";

destrier("explore", "-o", "page.html");
const records = answer("records");

/** The checker's counts of a tour file, and the slack that `draw` finds in it. @param {string} file @param {boolean} hasSlack */
function expectedCounts(file, hasSlack) {
  const { valid, turns, crossings } = answer("audit", file, "--expect", "closed");
  assert.ok(valid);
  if (!hasSlack) return { turns, crossings };
  destrier("draw", file, "--slack", "-o", "slack.svg");
  const slack = /\+ slack ([\d.]+)/.exec(readFileSync(join(folder, "slack.svg"), "utf8"))?.[1];
  return { turns, crossings, slack: Number(slack) };
}

test("the page opens on the formula and an optimal tour, and says what it has not verified", async (t) => {
  const page = await open(t, "page.html");
  assert.match(
    await textOf(page, "#headline"),
    /at least 54, .* exactly 8n − 18, 8n − 20, 8n − 21 or 8n − 22, according to n modulo 60/,
  );
  assert.match(
    await textOf(page, "#caveat"),
    /did not verify .* n ≡ 0 \(mod 4\); destrier check proofs\/formula/,
  );
  assert.match(
    await textOf(page, "#pane-a .facts"),
    /412 turns \(8n − 20\): the optimum, verified now/,
  );
  assert.deepEqual(await page.locator("#formula .residues").allInnerTexts(), [
    "n ≡ 0 (mod 4)",
    "n ≡ 10, 14, 26, 30, 38, 46, 54, 58 (mod 60)",
    "n ≡ 2, 6, 18, 22, 34, 50 (mod 60)",
    "n ≡ 42 (mod 60)",
  ]);
  assert.equal(await page.locator("#formula li:first-child .verified").count(), 0);
  assert.equal(await page.locator("#formula .verified").count(), 3);
  const folds = records.constructions.find((/** @type {Construction} */ it) => it.name === "folds");
  const most = /at most (.*) crossings/.exec(folds.text)?.[1];
  assert.ok((await textOf(page, "#crossings-result")).includes(`5n + 1 and at most ${most}.`));
  await screenshot(page, "desktop");
  await page.locator("details").evaluateAll((all) => all.forEach((it) => (it.open = true)));
  await expectAccessible(page);

  await page.getByRole("button", { name: "102", exact: true }).click();
  assert.equal((await countsOf(page)).turns, 8 * 102 - 22);
  await visit(page, "n=200");
  assert.match(await textOf(page, ".verdict"), /by a recorded proof/);
  assert.match(await textOf(page, "#pane-a .recorded"), /destrier check proofs\/formula/);
  await page.getByRole("button", { name: "Show a tour with few crossings" }).click();
  assert.match(await textOf(page, "#pane-a .legend"), /crossing/);
  await screenshot(page, "crossings");
});

test("there is no formula if the tours miss the bound in one residue", async (t) => {
  const text = readFileSync(join(folder, "page.html"), "utf8");
  writeFileSync(join(folder, "gap.html"), text.replace('"value":1211,', '"value":1212,'));
  const page = await open(t, "gap.html");
  assert.equal(await textOf(page, "#headline"), "");
  assert.ok(await page.isHidden("#formula-section"));
});

test("every family has the checker's counts when it is grown", async (t) => {
  const page = await open(t, "page.html");
  const zones = records.families.filter((/** @type {Proved} */ { source }) =>
    source.includes("zones"),
  );
  assert.ok(records.constructions.length >= 9 && zones.length >= 15);
  for (const { name, families } of [...records.constructions, { name: "zones", families: zones }]) {
    assert.ok(families.length > 0, name);
    for (const [place, { size, period, text }] of families.entries()) {
      // The first of each construction is taken as its base, and the second past the slack that is sent.
      const n = size + period * (place === 0 ? 0 : place === 1 ? 3 : 1);
      await visit(page, `a=${name}&n=${n}&marks=slack`);
      destrier("tour", n, ...(name === "zones" ? [] : ["--construction", name]), "-o", "tour.txt");
      const isFolded = ["folds", "pinwheel"].includes(name);
      assert.deepEqual(
        await countsOf(page),
        expectedCounts("tour.txt", !isFolded),
        `${name} at ${n}`,
      );
      assert.deepEqual(
        await page.locator("#pane-a .verified p, #pane-a .rejected p").allInnerTexts(),
        [text],
      );
    }
  }
});

for (const [id, objective] of [
  ["optima", "turns"],
  ["fewest-crossings", "crossings"],
]) {
  test(`the largest tour with fewest ${objective} downloads as the program's own`, async (t) => {
    const page = await open(t, `page.html#a=${id}&n=598`);
    const { turns, crossings } = await countsOf(page);
    await download(page, "tour", "downloaded.txt");
    const audit = answer("audit", "downloaded.txt");
    assert.deepEqual([turns, crossings], [audit.turns, audit.crossings]);
    destrier("tour", 598, "--objective", objective, "-o", "tour.txt");
    assert.equal(audit.hash, answer("audit", "tour.txt").hash);
    await screenshot(page, `largest-${objective}`);
  });

  test(`each single board has the records' ${objective}, and keeps recorded apart from verified`, async (t) => {
    const page = await open(t, "page.html");
    const { boards } = answer("records", "--objective", objective);
    assert.ok(boards.length >= 9);
    for (const board of boards) {
      const { n, upper, upper_source, lower, lower_source } = board;
      const { lower_recorded, lower_recorded_source } = board;
      await visit(page, `a=${id}&n=${n}&marks=slack`);
      const claims = async (/** @type {string} */ kind) =>
        (await page.locator(`#record .${kind}`).allInnerTexts()).join();
      const [verified, recorded] = [await claims("verified"), await claims("recorded")];
      assert.deepEqual(
        verified.match(/(?<=now: at (most|least) )\d+/g),
        [upper, lower].filter(Boolean).map(String),
      );
      assert.equal(recorded.includes(` ${lower_recorded_source}`), lower_recorded > lower);
      const verdict = await textOf(page, ".verdict");
      assert.equal(verdict.includes("verified now"), lower === upper);
      assert.equal(verdict.includes("not proved"), lower_recorded < upper);
      assert.equal((await countsOf(page))[objective], upper);
      if (upper_source !== `proofs/${objective}/${n}` || n % 8 !== 0) continue;
      const certificate = join(ROOT, upper_source);
      assert.deepEqual(await countsOf(page), expectedCounts(certificate, objective === "turns"));
      // Where one certificate has both bounds, `check` joins their two sentences into one.
      if (lower_source === upper_source) continue;
      assert.ok(verified.includes(answer("check", certificate).statements[0].text));
    }
  });
}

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
  const onTurns = await textOf(page, "#theorems");
  await page.selectOption("#measure", "crossings");
  assert.match(await textOf(page, ".verdict"), /crossings/);
  const theorems = onTurns + (await textOf(page, "#theorems"));
  for (const { text } of [
    ...records.constructions,
    ...records.lower_bounds,
    ...records.crossing_bounds,
  ])
    assert.ok(theorems.includes(text), text);
});

test("the page says so if its count is not the checker's", async (t) => {
  const text = readFileSync(join(folder, "page.html"), "utf8");
  writeFileSync(
    join(folder, "forged.html"),
    text.replace('"bound":{"cost":45,', '"bound":{"cost":44,'),
  );
  const page = await open(t, "forged.html#a=optima&n=8");
  assert.match(await textOf(page, "#pane-a .rejected"), /The checker counts 44 turns/);
});
