// A list of tours as a wall of small pictures. A click shows one of them on the board below.

import { FILES } from "./catalogue.js";
import { button, find, html, svg, watcher } from "./dom.js";
import { DATA } from "./knowledge.js";
import { choose } from "./pane.js";
import { onChange, state } from "./state.js";
import { CODES_IN, isTurn, readGrid, squareAt } from "./tour.js";
import { figure } from "./words.js";

/** A larger board would be a grey square. */
const THUMBNAIL_SQUARES = 10_000;

export const HAS_GALLERY = FILES.length > 1;

/** @param {Grid} grid @param {Square[]} holes */
export function thumbnail(grid, holes) {
  const { width, height, steps } = grid;
  const point = (/** @type {Square} */ [x, y]) => `M${x + 0.5} ${height - 0.5 - y}`;
  let [moves, straights] = ["", ""];
  grid.codes.forEach((bits, index) => {
    const from = point(squareAt(grid, index));
    for (const code of CODES_IN[bits & 15]) moves += `${from}l${steps[code][0]} ${-steps[code][1]}`;
    if (CODES_IN[bits].length === 2 && !isTurn(bits)) straights += `${from}h0`;
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    svg("rect", { width, height }),
    svg("path", { class: "holes", d: holes.map((hole) => `${point(hole)}h0`).join("") }),
    svg("path", { class: "moves", d: moves }),
    svg("path", { class: "straights", d: straights }),
  );
}

/** @param {UserTour} file @param {number} place */
function galleryCard(file, place) {
  const { id, title, summary } = FILES[place];
  const { crossings, width, height } = file.audit;
  const frame = html("span", "thumbnail");
  const pick = () => {
    choose("a", id);
    find(document, "#panes", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  const element = button(
    "",
    pick,
    frame,
    html("strong", "", file.name.replace(/^.*(?=tour \d+$)|^.*[\\/]/, "")),
    html("span", "faint", summary(0)),
    html("span", "faint", crossings === null ? "" : `${figure(crossings)} crossings`),
  );
  element.title = title;
  const draw = () => {
    if (width * height > THUMBNAIL_SQUARES) return;
    frame.append(thumbnail(readGrid(file.rows, file.audit.leaper), file.holes));
  };
  return { id, file, element, draw };
}

export function connectGallery() {
  find(document, "#gallery", HTMLElement).hidden = !HAS_GALLERY;
  if (!HAS_GALLERY) return;
  const wall = find(document, "#wall", HTMLElement);
  const order = find(document, "#gallery-order", HTMLSelectElement);
  const cards = DATA.files.map(galleryCard);
  find(document, "#gallery-size", HTMLElement).textContent = `${figure(cards.length)} tours`;

  // A picture is drawn only once it scrolls into view, since a list may have thousands.
  const cardOf = new Map(cards.map((card) => [/** @type {Element} */ (card.element), card]));
  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      cardOf.get(target)?.draw();
    }
  });
  for (const { element } of cards) observer.observe(element);

  const arrange = () => {
    const measure = order.value === "turns" || order.value === "crossings" ? order.value : null;
    const valueOf = (/** @type {UserTour} */ file) =>
      measure ? (file.audit[measure] ?? Number.MAX_SAFE_INTEGER) : 0;
    const sorted = [...cards].sort((one, other) => valueOf(one.file) - valueOf(other.file));
    wall.replaceChildren(...sorted.map(({ element }) => element));
  };
  order.addEventListener("change", arrange);
  arrange();

  const hasChanged = watcher();
  onChange(() => {
    if (!hasChanged(state.a)) return;
    for (const { id, element } of cards) element.ariaPressed = String(id === state.a);
  });
}
