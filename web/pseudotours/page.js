// @ts-check
"use strict";

/** @typedef {[string, string]} Move Two squares, such as a1 and b3. */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {string}
 */
function textOf(parent, selector) {
  return parent.querySelector(selector)?.textContent ?? "";
}

/**
 * @param {string} text
 * @returns {string[]}
 */
function squaresIn(text) {
  return text.match(/[a-z]+\d+/g) ?? [];
}

/**
 * @param {string} square
 * @returns {string} Its centre in a diagram, where y points down.
 */
function point(square) {
  const letters = square.replace(/\d/g, "");
  const file = [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0);
  return `${file - 1},${1 - Number(square.slice(letters.length))}`;
}

/**
 * @param {string[]} ring
 * @returns {Move[]}
 */
function movesRound(ring) {
  return ring.map((square, place) => [square, ring[(place + 1) % ring.length]]);
}

/**
 * @param {Move[]} moves
 * @param {string} style
 * @returns {string}
 */
function lines(moves, style) {
  const outline = moves.map(([from, to]) => `M${point(from)} ${point(to)}`).join("");
  return `<path class="${style}" d="${outline}"/>`;
}

/**
 * Draws the tour of each of an entry's linkings. Drawing them all at once would stall the page.
 * @param {HTMLElement} entry
 * @returns {void}
 */
function drawLinkings(entry) {
  const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("blank"));
  const circuits = (entry.dataset.circuits ?? "").split(",").map(squaresIn).flatMap(movesRound);
  for (const item of entry.querySelectorAll("li:not(:has(svg))")) {
    const polygon = squaresIn(textOf(item, "code"));
    const sides = movesRound(polygon);
    const deleted = sides.filter((_, place) => place % 2 === 0);
    const inserted = sides.filter((_, place) => place % 2 === 1);
    const kept = circuits.filter(
      (move) => !deleted.some((gone) => gone.every((square) => move.includes(square))),
    );
    const diagram = /** @type {Element} */ (blank.content.children[0].cloneNode(true));
    const grey = `<polygon points="${polygon.map(point).join(" ")}"/>`;
    diagram.insertAdjacentHTML(
      "beforeend",
      grey + lines(kept, "kept") + lines(inserted, "inserted"),
    );
    item.prepend(diagram);
  }
}

/**
 * @param {string} text
 * @returns {string} The same without what people write differently: case, spaces and punctuation.
 */
function plain(text) {
  return text.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/**
 * @param {HTMLElement} entry
 * @returns {string} What a search looks in. A formula may be read either way.
 */
function searchText(entry) {
  const formula = textOf(entry, ".formula");
  const backwards = formula
    .split(formula.includes(".") ? "." : "")
    .reverse()
    .join("");
  const polygons = [...entry.querySelectorAll("li code")].map((code) => code.textContent ?? "");
  return [formula, backwards, textOf(entry, ".name"), textOf(entry, ".path"), ...polygons]
    .map(plain)
    .join(" ");
}

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const entries = [...document.querySelectorAll("article")];
const searchTexts = entries.map(searchText);

/** @returns {void} */
function applyFilters() {
  const wanted = [...form.querySelectorAll("select")].map((menu) => menu.value).filter(Boolean);
  const sought = plain(form.querySelector("input")?.value ?? "");
  entries.forEach((entry, place) => {
    const tags = (entry.dataset.tags ?? "").split(" ");
    entry.hidden =
      !wanted.every((tag) => tags.includes(tag)) || !searchTexts[place].includes(sought);
  });
  const shown = entries.filter((entry) => !entry.hidden).length;
  form.querySelector("output")?.replaceChildren(`${shown} of ${entries.length} entries`);
}

for (const entry of entries) {
  entry.querySelector("details")?.addEventListener("toggle", () => drawLinkings(entry));
}
form.addEventListener("input", applyFilters);
form.addEventListener("submit", (event) => event.preventDefault());
// The controls are cleared only after this event.
form.addEventListener("reset", () => setTimeout(applyFilters));
// A browser may put back the choices of an earlier visit.
window.addEventListener("pageshow", applyFilters);
form.hidden = false;
applyFilters();
