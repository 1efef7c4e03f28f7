// A list of tours, shown as a gallery.

import assert from "node:assert/strict";
import { test } from "node:test";

import { addressWith, countsOf, destrier, open, screenshot, textOf } from "./support.js";

test("a list's folder is a gallery, which sorts and opens its tours", async (t) => {
  destrier("list", 6, "--max-turns", 33, "--distinct", "--no-proof", "-o", "few");
  destrier("explore", "few", "-o", "gallery.html");
  const page = await open(t, "gallery.html");
  const cards = page.locator("#wall button");
  assert.equal(await cards.count(), 46);
  assert.equal(await textOf(page, "#gallery-size"), "46 tours");
  const moves = await cards.first().locator(".moves").getAttribute("d");
  assert.equal(moves?.match(/l/g)?.length, 36);
  const straights = await cards.first().locator(".straights").getAttribute("d");
  assert.equal(straights?.match(/h/g)?.length, 36 - 32);
  await screenshot(page, "gallery");

  await page.selectOption("#gallery-order", "crossings");
  const texts = await cards.allTextContents();
  const crossings = texts.map((text) => Number(/(\d+) crossings/.exec(text)?.[1]));
  assert.ok(crossings[0] < crossings[45]);
  assert.ok(crossings.every((count, place) => place === 0 || crossings[place - 1] <= count));

  const name = await cards.last().locator("strong").textContent();
  await cards.last().click();
  await addressWith(page, new RegExp(`a=file-${name?.replace("tour ", "")}&`));
  assert.equal((await countsOf(page)).crossings, crossings[45]);
  assert.equal(await cards.last().getAttribute("aria-pressed"), "true");
});
