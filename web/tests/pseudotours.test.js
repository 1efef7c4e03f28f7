// The illustrated catalogue of pseudotours.

import assert from "node:assert/strict";
import { test } from "node:test";

import { destrier, open } from "./support.js";

test("the catalogue filters its entries, and draws their linkings", async (t) => {
  destrier("pseudotours", 8, "-o", "catalogue.html");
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

  // The one left is case C.
  await shown.locator("summary").click();
  const tours = shown.locator("li:has(polygon)");
  await tours.first().waitFor();
  const moves = await tours
    .locator(".kept, .inserted")
    .evaluateAll((paths) => paths.map((path) => path.getAttribute("d").split("M").length - 1));
  assert.deepEqual(moves, Array(18).fill([60, 4]).flat());

  await page.click("button[type=reset]");
  await page.getByText("1036 of 1036 entries").waitFor();
  await page.fill("input", "Aladdin");
  assert.equal(await shown.count(), 1);
});
