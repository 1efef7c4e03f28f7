// The illustrated catalogue of pseudotours.

import assert from "node:assert/strict";
import { test } from "node:test";

import { answer, destrier, expectAccessible, open, saveBy, screenshot } from "./support.js";

destrier("pseudotours", 8, "-o", "catalogue.html");

test("the catalogue filters its entries, and draws and saves their linkings", async (t) => {
  const page = await open(t, "catalogue.html");
  page.setDefaultTimeout(60_000);
  const shown = page.locator("article:not([hidden])");
  const filters = [
    ["oblique", 290],
    ["circuits-4", 140],
    ["uncrossed", 3],
    ["star", 1],
  ];
  for (const [menu, [choice, count]] of filters.entries()) {
    await page.locator("select").nth(menu).selectOption(choice);
    assert.equal(await shown.count(), count);
  }

  assert.equal(await page.locator("option[value=unlinkable]:disabled").count(), 1);
  await page.reload();
  await page.getByText("1 of 1036 entries").waitFor();

  // The one left is case C.
  await shown.locator("summary").click();
  const tours = shown.locator("li:has(polygon)");
  await tours.first().waitFor();
  const moves = await tours
    .locator(".kept, .inserted")
    .evaluateAll((paths) => paths.map((path) => path.getAttribute("d").split("M").length - 1));
  assert.deepEqual(moves, Array(18).fill([60, 4]).flat());
  await saveBy(tours.first().getByRole("button"), "linked.txt");
  await saveBy(shown.getByRole("button").first(), "entry.txt");
  const audits = ["linked.txt", "entry.txt"].map((file) =>
    answer("audit", file, "--expect", "two-factor"),
  );
  assert.deepEqual(
    audits.map(({ valid, cycles }) => [valid, cycles]),
    [
      [true, 1],
      [true, 4],
    ],
  );
  await screenshot(page, "catalogue");
  await expectAccessible(page);

  await page.click("button[type=reset]");
  await page.getByText("1036 of 1036 entries").waitFor();
  const last = page.locator("#entry-744");
  await last.locator("summary").click();
  await last.locator("polygon").last().waitFor();
  await page.waitForFunction(
    () => Math.abs(document.querySelector("#entry-744").getBoundingClientRect().top - 150) < 150,
  );

  for (const [words, most] of [
    ["Vandermonde's pseudotour", 4],
    ["367", 20],
    ["h7-g5-e4-c3-a2-b4-d5-f6-h7", 200],
    ["f6 d5 b4 a2 c3 e4 g5 h7", 200],
  ]) {
    await page.fill("input", words);
    assert.ok(
      (await page.locator("#entry-367").isVisible()) && (await shown.count()) <= most,
      words,
    );
  }
});
