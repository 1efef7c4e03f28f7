// The user's own files.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  ROOT,
  addressWith,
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

/** @param {Record<string, string>} files */
function save(files) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return Object.keys(files);
}

test("every kind of tour has the checker's counts, and downloads as itself", async (t) => {
  const files = [
    ...save({
      "ring.txt": "1 4 7\n6 . 2\n3 8 5\n",
      "open.txt": "1 4 7 10\n12 9 2 5\n3 6 11 8\n",
      "wazir.txt": "leaper 0,1\n1 2 3\n6 5 4\n",
      "stretched.txt": "leaper 2,4\n1 . 4 . 7\n. . . . .\n6 . . . 2\n. . . . .\n3 . 8 . 5\n",
    }),
    join(ROOT, "proofs/two-factor/8"),
  ];
  destrier("explore", ...files, "-o", "kinds.html");
  const page = await open(t, "kinds.html");
  for (const [place, file] of files.entries()) {
    await visit(
      page,
      `a=file-${place + 1}&colour=order&marks=turns,crossings,field,slack,corners,band,numbers`,
    );
    const [audit, { turns, crossings, cycles }] = [answer("audit", file), await countsOf(page)];
    assert.deepEqual(
      [turns, crossings, cycles ?? 1],
      [audit.turns, audit.crossings, audit.cycles || 1],
      file,
    );
    await download(page, "tour", "downloaded.txt");
    assert.equal(answer("audit", "downloaded.txt").hash, audit.hash, file);
  }
  assert.ok(await page.isHidden("#size"));
  await visit(page, "a=file-1");
  await page.locator("#wall button").last().click();
  assert.match(await textOf(page, "#pane-a .legend"), /piece 1.*piece 2/s);
  await expectAccessible(page);
});

test("an open tour is saved with its start and direction, though its ends are a move apart", async (t) => {
  const squares = destrier("tour", 6, "--to", "algebraic").trim().split(" ").reverse();
  const list = [...squares.slice(5), ...squares.slice(0, 5)].join(" ");
  const [name] = save({ [`${"folder-".repeat(9)}.txt`]: list });
  destrier("explore", join(folder, name), "--expect", "open", "-o", "open.html");
  const page = await open(t, "open.html");
  assert.equal(await textOf(page, "#files strong"), `…/${name}`);
  assert.match(await download(page, "tour", "downloaded.txt"), /^An open tour: .* --expect open/);
  const [saved, given] = [
    answer("audit", "downloaded.txt", "--expect", "open"),
    answer("audit", name, "--expect", "open"),
  ];
  assert.deepEqual([saved.valid, saved.kind, saved.hash], [true, given.kind, given.hash]);
  assert.equal(destrier("convert", "downloaded.txt", "--to", "algebraic").trim(), list);
});

test("faults are listed, marked and a click away", async (t) => {
  const swapped = destrier("tour", 10).replace(/\b(17|62)\b/g, (number) =>
    number === "17" ? "62" : "17",
  );
  const files = save({
    "swapped.txt": swapped,
    "partial.txt": "a1 b3 c1 c2",
    "repeated.txt": destrier("tour", 8).replace(/\b30\b/, "12"),
    "one-way.txt": destrier("tour", 8, "--to", "codes").replace("23", "24"),
  });
  destrier("explore", ...files, "-o", "faults.html");
  const page = await open(t, "faults.html");
  for (const [place, file] of [...files.entries()].reverse()) {
    await visit(page, `a=file-${place + 1}&marks=numbers,slack`);
    const [{ problems }, listed] = [
      answer("audit", file),
      await page.locator("#pane-a .faults li").allInnerTexts(),
    ];
    assert.ok(problems.length > 0);
    assert.deepEqual(
      listed.map((text) => text.replace(/^line \d+: /, "")),
      problems.map((/** @type {Problem} */ { text }) => text),
    );
    assert.match(await textOf(page, "#pane-a .legend"), /faulty square/);
    assert.equal(await page.locator("#pane-a .verified, #pane-a [data-count]").count(), 0);
    const hasNumbers = !/no numbers/.test(await textOf(page, "#pane-a .legend"));
    assert.equal(hasNumbers, ["swapped.txt", "partial.txt"].includes(file), file);
    assert.ok(await page.isDisabled("#pane-a [data-action=tour]"));
  }
  await page.locator("#pane-a .faults button").first().click();
  await addressWith(
    page,
    new RegExp(`cell=${answer("audit", files[0]).problems[0].squares[0]}\\b`),
  );
  assert.match(await textOf(page, "#pane-a .tip"), /✗ step 16 to 17/);
  await screenshot(page, "faults");
  await expectAccessible(page);

  /** Whether the walk has anything in the colour of faults. @param {number} step */
  const isRedAt = async (step) => {
    await visit(page, `a=file-1&step=${step}`);
    return page
      .locator("#pane-a .overlay")
      .evaluate((/** @type {HTMLCanvasElement} */ it) =>
        new Uint32Array(
          it.getContext("2d").getImageData(0, 0, it.width, it.height).data.buffer,
        ).includes(0xff0000e0),
      );
  };
  assert.deepEqual([await isRedAt(15), await isRedAt(16)], [false, true]);
});

test("names and titles stay text", async (t) => {
  const title = '</script><!-- script --><b>Zoë\'s & "best"</b> $&';
  const name = `<i>${"long".repeat(40)}&amp;.json`;
  save({
    [name]: JSON.stringify({
      title,
      tour: destrier("tour", 6, "--to", "algebraic").trim().split(" "),
    }),
  });
  destrier("explore", name, "-o", "names.html");
  const page = await open(t, "names.html", { viewport: { width: 360, height: 740 } });
  assert.equal(await textOf(page, "#pane-a h2 bdi"), title);
  assert.equal(await textOf(page, "#files strong"), name);
  assert.equal(await page.locator("b, #files i").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  await download(page, "svg", "named.svg");
  const picture = await open(t, "named.svg");
  assert.equal(await picture.title(), `${title}, 6 × 6`);
});
