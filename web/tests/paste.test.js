// Tours that are pasted or dropped into the page, which reads and counts them itself.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { auditText } from "../src/pasted.js";
import {
  answer,
  countsOf,
  destrier,
  download,
  expectAccessible,
  folder,
  open,
  screenshot,
  textOf,
} from "./support.js";

destrier("explore", "-o", "page.html");
const GRID = destrier("tour", 8);
const ROWS = GRID.trim()
  .split("\n")
  .map((row) => row.trim().split(/ +/).map(Number));
const NAMES = destrier("tour", 8, "--to", "algebraic").trim().split(" ");
const PAIRS = NAMES.map((name) => [name.charCodeAt(0) - 97, Number(name[1]) - 1]);

test("the usual spellings give one walk", () => {
  const cells = PAIRS.map(([x, y]) => 8 * y + x);
  for (const text of [
    GRID,
    `\uFEFFMy best 8x8 tour\r\n\r\n${ROWS.map((row) => row.join(";")).join("\r\n")}`,
    JSON.stringify(ROWS.map((row) => row.map((number) => number - 1))),
    ROWS.map((row) => `| ${row.join(" | ")} |`).join("\n|---|---|\n"),
    ROWS.map((row) => row.join(" & ")).join(" \\\\\n"),
    [...NAMES, NAMES[0]].join("-"),
    NAMES.join("").toUpperCase(),
    NAMES.map((name, place) => `${place + 1}. N${name}`).join(" "),
    PAIRS.map(([x, y]) => `(${x + 1}, ${y + 1})`).join(" -> "),
    destrier("tour", 8, "--to", "coordinates"),
    `y,x\n${PAIRS.map(([x, y]) => `${y}.0,${x}.0`).join("\n")}`,
    `row\tcol\n${PAIRS.map(([x, y]) => `${8 - y}\t${x + 1}`).join("\n")}`,
  ]) {
    const { audit, walks } = auditText("", text);
    assert.deepEqual([audit.kind, walks], ["closed", [{ cells, closed: true }]], text);
  }
  assert.deepEqual(auditText("", "1 4 7\n6 . 2\n3 8 5").holes, [[1, 1]]);
  assert.equal(auditText("", "1 4 7 10\n12 9 2 5\n3 6 11 8").audit.kind, "open");
  const faults = auditText("", "a1 b3 c1 a2 c3 b3 a1 c2 a3").audit.problems.map(({ kind }) => kind);
  assert.deepEqual(faults, ["jump", "revisit", "revisit", "unvisited", "unvisited"]);
});

test("what is in doubt is refused with its cause", () => {
  for (const [text, cause] of [
    ["", /no grid or list/],
    [GRID.replace(/\b30\b/, "12"), /number 12 at both/],
    [GRID.replace(/\b30\b/, "99"), /No square has the number 30/],
    [GRID.replace(/\b64\b/, ""), /squares, and the first row has/],
    [
      ROWS.map((row, place) => (place === 2 ? [...row.slice(1), "l7"] : row).join(" ")).join("\n"),
      /Line 3 is unlike/,
    ],
    ["1 2 3\n6 5 4", /too few knight's moves/],
    ["a1 b3 c0", /c0 is not a square/],
    ["a1 b3 zzz99999", /side above 1,000/],
  ])
    assert.throws(() => auditText("", text), cause);
});

test("a pasted or dropped tour has the checker's counts, and is never called verified", async (t) => {
  const page = await open(t, "page.html");
  await page.click("#add summary");
  await page.fill("#pasted-text", "<b>no tour</b>");
  await page.click("#add button");
  assert.match(await textOf(page, "#add [role=alert]"), /There is no grid/);
  await expectAccessible(page);

  await page.fill("#pasted-text", GRID);
  await page.press("#pasted-text", "Control+a");
  await page.press("#pasted-text", "Control+x");
  await page.locator("#pane-a .board").press("Control+v");
  writeFileSync(join(folder, "tour.txt"), GRID);
  const { turns, crossings, hash } = answer("audit", "tour.txt");
  assert.deepEqual(await countsOf(page), { turns, crossings });
  assert.match(
    await textOf(page, "#pane-a .unchecked"),
    /counts are its own.*destrier audit tour.txt/s,
  );
  assert.equal(await page.locator("#pane-a .verified").count(), 0);
  await download(page, "tour", "downloaded.txt");
  assert.equal(answer("audit", "downloaded.txt").hash, hash);

  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "Zoë's <i>tour.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    GRID.replace(/\b(17|62)\b/g, (number) => (number === "17" ? "62" : "17")),
  );
  await page.locator("#pane-a .faults button").first().click();
  assert.equal(
    await textOf(page, "#pane-a .unchecked code"),
    `destrier audit 'Zoë'\\''s <i>tour.txt'`,
  );
  assert.match(await textOf(page, "#pane-a .tip"), /✗ step 16 to 17/);
  assert.equal(await page.locator("#files button").count(), 2);
  await screenshot(page, "pasted");
});
