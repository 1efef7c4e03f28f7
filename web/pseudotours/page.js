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
 * @param {Move[]} moves Two at each square, in one cycle.
 * @returns {string[]} The squares in order, and the first again.
 */
function squaresAlong(moves) {
  const path = [...moves[0]];
  while (path.length <= moves.length) {
    const [before, here] = path.slice(-2);
    path.push(
      ...moves
        .filter((move) => move.includes(here))
        .flat()
        .filter((it) => it !== here && it !== before),
    );
  }
  return path;
}

/**
 * @param {string} label
 * @param {string} fileName
 * @param {() => string[][]} circuits Each is written on a line, as `destrier audit` reads it.
 * @returns {HTMLElement}
 */
function saveButton(label, fileName, circuits) {
  const button = document.createElement("button");
  button.textContent = label;
  button.addEventListener("click", () => {
    const text = circuits().map((squares) => `${squares.join(" ")}\n`);
    const href = `data:text/plain,${encodeURIComponent(text.join(""))}`;
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
  });
  return button;
}

const blank = /** @type {SVGSVGElement} */ (
  /** @type {HTMLTemplateElement} */ (document.getElementById("blank")).content.children[0]
);
const { width, height } = blank.viewBox.baseVal;

/**
 * Makes the one copy of the names of the columns and rows, which every diagram uses.
 * @returns {void}
 */
function defineCoordinates() {
  /** @type {(x: number) => string} */
  const letters = (x) =>
    x < 0 ? "" : letters(Math.floor(x / 26) - 1) + ((x % 26) + 10).toString(36);
  const columns = Array.from(
    { length: width },
    (_, x) => `<text x="${x}" y="1">${letters(x)}</text>`,
  );
  const rows = Array.from(
    { length: height },
    (_, y) => `<text x="-0.85" y="${0.15 - y}">${y + 1}</text>`,
  );
  const names = `<g id="coordinates">${[...columns, ...rows].join("")}</g>`;
  document.body.insertAdjacentHTML(
    "beforeend",
    `<svg class="shared" aria-hidden="true"><defs>${names}</defs></svg>`,
  );
}

/**
 * @param {Element} diagram
 * @returns {void}
 */
function addCoordinates(diagram) {
  diagram.setAttribute("viewBox", `-1.2 ${0.5 - height} ${width + 0.7} ${height + 0.7}`);
  diagram.insertAdjacentHTML("beforeend", '<use href="#coordinates"/>');
}

/**
 * @param {HTMLElement} entry
 * @returns {string[][]}
 */
function circuitsOf(entry) {
  return (entry.dataset.circuits ?? "").split(",").map(squaresIn);
}

/**
 * Draws the tour of each of an entry's linkings. Drawing them all at once would stall the page.
 * @param {HTMLElement} entry
 * @returns {void}
 */
function drawLinkings(entry) {
  const moves = circuitsOf(entry).flatMap(movesRound);
  for (const item of entry.querySelectorAll("li:not(:has(svg))")) {
    const polygon = squaresIn(textOf(item, "code"));
    const sides = movesRound(polygon);
    const deleted = sides.filter((_, place) => place % 2 === 0);
    const inserted = sides.filter((_, place) => place % 2 === 1);
    const kept = moves.filter(
      (move) => !deleted.some((gone) => gone.every((square) => move.includes(square))),
    );
    const diagram = /** @type {Element} */ (blank.cloneNode(true));
    item.prepend(diagram);
    const grey = `<polygon points="${polygon.map(point).join(" ")}"/>`;
    diagram.insertAdjacentHTML(
      "beforeend",
      grey + lines(kept, "kept") + lines(inserted, "inserted"),
    );
    addCoordinates(diagram);
    const fileName = `${entry.id}-${polygon.join("")}.txt`;
    item.append(saveButton("Save tour", fileName, () => [squaresAlong([...kept, ...inserted])]));
  }
}

/**
 * @param {string} text
 * @returns {string} The same without what people write differently: case, spaces, punctuation, and
 * what they add to a name.
 */
function plain(text) {
  return text.toLowerCase().replace(/['’]s\b|\b(the|entry|pseudo-?tours?|tours?)\b|[^a-z0-9]/g, "");
}

/**
 * @param {HTMLElement} entry
 * @returns {string} What a search looks in. A formula or a path may be read either way, and a polygon
 * from any of its squares.
 */
function searchText(entry) {
  const formula = textOf(entry, ".formula");
  const polygons = [...entry.querySelectorAll("li code")].map((code) => code.textContent ?? "");
  const sequences = [
    formula.split(formula.includes(".") ? "." : ""),
    squaresIn(textOf(entry, ".path")),
    ...polygons.map((polygon) => squaresIn(polygon + polygon)),
  ];
  const bothWays = sequences.flatMap((it) => [it.join(""), [...it].reverse().join("")]);
  return [plain(textOf(entry, ".name")), ...bothWays].join(" ");
}

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const menus = [...form.querySelectorAll("select")];
const finder = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const entries = [...document.querySelectorAll("article")].map((element) => ({
  element,
  tags: ["", ...(element.dataset.tags ?? "").split(" ")],
  text: searchText(element),
}));

/** @returns {void} */
function applyFilters() {
  const sought = plain(finder.value);
  const isNumbered = (/** @type {HTMLElement} */ element) => element.id === `entry-${sought}`;
  const found = entries.filter(({ element, text }) => isNumbered(element) || text.includes(sought));
  const having = (/** @type {string[]} */ wanted) =>
    found.filter(({ tags }) => wanted.every((tag) => tags.includes(tag)));
  const shown = new Set(having(menus.map(({ value }) => value)));
  for (const entry of entries) {
    entry.element.hidden = !shown.has(entry);
    entry.element.classList.toggle("numbered", isNumbered(entry.element));
  }
  // Each choice says how many entries it would leave, so that none leads to an empty page.
  for (const menu of menus) {
    const others = menus.filter((other) => other !== menu).map(({ value }) => value);
    for (const option of menu.options) {
      const count = having([...others, option.value]).length;
      option.label = `${option.text} (${count})`;
      option.disabled = count === 0 && option.value !== "" && !option.selected;
    }
  }
  const advice = shown.size === 0 ? ". Try other words, or press Clear." : "";
  form
    .querySelector("output")
    ?.replaceChildren(`${shown.size} of ${entries.length} entries${advice}`);
}

/** @returns {void} */
function saveFilters() {
  const address = new URL(location.href);
  const set = [...menus, finder].filter(({ value }) => value);
  address.search = String(new URLSearchParams(set.map(({ name, value }) => [name, value])));
  history.replaceState(null, "", address);
  applyFilters();
}

/** @returns {void} */
function loadFilters() {
  const given = new URLSearchParams(location.search);
  for (const control of [...menus, finder]) control.value = given.get(control.name) ?? "";
  for (const menu of menus) menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  applyFilters();
}

defineCoordinates();
document.querySelectorAll("figure svg").forEach(addCoordinates);
for (const { element } of entries) {
  const closed = () => circuitsOf(element).map((squares) => [...squares, squares[0]]);
  element.querySelector(".summary")?.append(saveButton("Save", `${element.id}.txt`, closed));
  element.querySelector("details")?.addEventListener("toggle", () => {
    drawLinkings(element);
    // An open entry takes a row of its own, which may be off the screen.
    element.scrollIntoView();
  });
}
form.addEventListener("input", saveFilters);
form.addEventListener("submit", (event) => event.preventDefault());
// The controls are cleared only after this event.
form.addEventListener("reset", () => setTimeout(saveFilters));
// A browser may put back the choices of an earlier visit.
window.addEventListener("pageshow", loadFilters);
form.hidden = false;
loadFilters();
