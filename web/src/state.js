// The page's state, which is kept in the fragment of its address.

import { growCamera } from "./camera.js";
import { BEST, FILES, allEntries, entryOf } from "./catalogue.js";
import { FORMULA } from "./formula.js";
import { DATA, MEASURES, SMALLEST } from "./knowledge.js";
import { clamp, squareName, squareNamed } from "./words.js";

const MARKS = ["turns", "crossings", "field", "slack", "corners", "band", "numbers"];
const COLOURINGS = ["direction", "order", "plain"];
export const SPEEDS = [1, 4, 16, 64, 256];
export const RANGES = [32, 64, 128, DATA.largest];
/** @type {Camera} */
export const FITTED = { x: 0.5, y: 0.5, zoom: 1 };

/** The nearest size that has tours. @param {number} n */
export const evenSize = (n) => clamp(2 * Math.round(n / 2), SMALLEST, DATA.largest);

/** The least board of the formula whose optimum this run has verified. */
const FIRST_SIZE = Math.min(
  ...(FORMULA?.rows.filter((row) => row.verified).flatMap((row) => row.starts) ?? [48]),
);

/** The least range of the chart that has a size, from `least` up. @param {number} n @param {number} least */
const rangeFor = (n, least) => RANGES.find((range) => range >= Math.max(n, least)) ?? DATA.largest;

/** How a tour is best looked at. @param {string} id */
export function lookOf(id) {
  const { measure = "turns", hasCycles } = entryOf(id);
  return { measure, colouring: hasCycles ? "order" : "direction" };
}

/** Whatever is missing or makes no sense takes its default. @param {string} fragment @returns {State} */
function parseState(fragment) {
  const given = new URLSearchParams(fragment.slice(1));
  /** @template T @param {string} key @param {T[]} allowed */
  const oneOf = (key, allowed) => allowed.find((value) => String(value) === given.get(key));
  const number = (/** @type {string} */ key, /** @type {number} */ otherwise) => {
    const value = Number.parseFloat(given.get(key) ?? "");
    return Number.isFinite(value) ? value : otherwise;
  };
  const ids = allEntries().map(({ id }) => id);
  const a = oneOf("a", ids) ?? (FILES.at(0) ?? BEST.turns).id;
  const n = evenSize(number("n", FIRST_SIZE));
  const look = lookOf(a);
  const marks = (given.get("marks") ?? look.measure).split(",");
  return {
    a,
    b: oneOf("b", ids) ?? null,
    n,
    marks: MARKS.filter((mark) => marks.includes(mark)),
    colouring: oneOf("colour", COLOURINGS) ?? look.colouring,
    camera: {
      x: clamp(number("x", FITTED.x), 0, 1),
      y: clamp(number("y", FITTED.y), 0, 1),
      zoom: Math.max(number("zoom", FITTED.zoom), 1),
    },
    cell: squareNamed(given.get("cell") ?? ""),
    step: Math.max(Math.floor(number("step", 0)), 0),
    playing: false,
    speed: oneOf("speed", SPEEDS) ?? SPEEDS[0],
    measure: oneOf("chart", MEASURES) ?? look.measure,
    range: oneOf("range", RANGES) ?? rangeFor(n, RANGES[2]),
    history: given.get("history") === "1",
  };
}

/** @param {State} of */
function fieldsOf(of) {
  const rounded = (/** @type {number} */ value) => Number(value.toFixed(5));
  const { x, y, zoom } = of.camera;
  return {
    a: of.a,
    b: of.b,
    n: of.n,
    marks: of.marks.join(),
    colour: of.colouring,
    x: rounded(x),
    y: rounded(y),
    zoom: rounded(zoom),
    cell: of.cell && squareName(of.cell),
    step: Math.floor(of.step),
    speed: of.speed,
    chart: of.measure,
    range: of.range,
    history: Number(of.history),
  };
}

export const state = parseState(location.hash);

/** @type {(() => void)[]} */
const renderers = [];
let isFrameDue = false;
let saveTimer = 0;

/** Back and Forward step between these, and not between views or marks. */
const toursOnShow = () => [state.a, state.b, state.n].join();
let savedTours = toursOnShow();

function saveState() {
  const defaults = new Map(Object.entries(fieldsOf(parseState(`#a=${state.a}&n=${state.n}`))));
  // The tour and the size are always named, so that a link outlives a change of the defaults.
  const fields = Object.entries(fieldsOf(state)).filter(
    ([key, value]) => key === "a" || key === "n" || value !== defaults.get(key),
  );
  const address = `#${fields.map((field) => field.join("=")).join("&")}`;
  history[toursOnShow() === savedTours ? "replaceState" : "pushState"](null, "", address);
  savedTours = toursOnShow();
}

/** Draws everything once, before the next frame. */
export function redraw() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    for (const render of renderers) render();
  });
}

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  redraw();
  // Browsers limit how often the address may change, and one drag of the slider is one step back.
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveState, 350);
}

/** Changes the tours or their size, and so starts the walk afresh. @param {Partial<State>} change */
export function show(change) {
  const resized = change.n && {
    camera: growCamera(state.camera, change.n / state.n),
    range: rangeFor(change.n, state.range),
  };
  update({ step: 0, playing: false, ...resized, ...change });
}

/** @param {() => void} render */
export function onChange(render) {
  renderers.push(render);
  redraw();
}

addEventListener("hashchange", () => {
  update(parseState(location.hash));
  savedTours = toursOnShow();
});
