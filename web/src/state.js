// The page's state, which is kept in the fragment of its address.

import { BUILT_IN, ENTRIES, FILES } from "./catalogue.js";
import { DATA, SMALLEST, boundsAt } from "./knowledge.js";
import { clamp, squareName, squareNamed } from "./words.js";

const MARKS = ["turns", "crossings", "slack", "corners", "band", "numbers"];
const COLOURINGS = ["direction", "order", "plain"];
export const SPEEDS = [1, 4, 16, 64, 256];
export const RANGES = [32, 64, 128, DATA.largest];
/** @type {Camera} */
export const FITTED = { x: 0.5, y: 0.5, zoom: 1 };

/** The nearest size that has tours. @param {number} n */
export const evenSize = (n) => clamp(2 * Math.round(n / 2), SMALLEST, DATA.largest);

/** Whatever is missing or makes no sense takes its default. @param {string} fragment @returns {State} */
function parseState(fragment) {
  const given = new URLSearchParams(fragment.slice(1));
  /** @template T @param {string} key @param {T[]} allowed */
  const oneOf = (key, allowed) => allowed.find((value) => String(value) === given.get(key));
  const number = (/** @type {string} */ key, /** @type {number} */ otherwise) => {
    const value = Number.parseFloat(given.get(key) ?? "");
    return Number.isFinite(value) ? value : otherwise;
  };
  const ids = ENTRIES.map(({ id }) => id);
  const marks = (given.get("marks") ?? "turns").split(",");
  return {
    a: oneOf("a", ids) ?? FILES.at(0)?.id ?? boundsAt(DATA.largest).upper?.id ?? BUILT_IN[0].id,
    b: oneOf("b", ids) ?? null,
    n: evenSize(number("n", 48)),
    marks: MARKS.filter((mark) => marks.includes(mark)),
    colouring: oneOf("colour", COLOURINGS) ?? COLOURINGS[0],
    camera: {
      x: clamp(number("x", FITTED.x), 0, 1),
      y: clamp(number("y", FITTED.y), 0, 1),
      zoom: Math.max(number("zoom", FITTED.zoom), 1),
    },
    cell: squareNamed(given.get("cell") ?? ""),
    step: Math.max(Math.floor(number("step", 0)), 0),
    playing: false,
    speed: oneOf("speed", SPEEDS) ?? SPEEDS[0],
    range: oneOf("range", RANGES) ?? RANGES[1],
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
    range: of.range,
    history: Number(of.history),
  };
}

export const state = parseState(location.hash);

/** @type {(() => void)[]} */
const renderers = [];
let isFrameDue = false;
let isSaveDue = false;

function saveState() {
  isSaveDue = false;
  const defaults = new Map(Object.entries(fieldsOf(parseState(""))));
  // The tour and the size are always named, so that a link outlives a change of the defaults.
  const fields = Object.entries(fieldsOf(state)).filter(
    ([key, value]) => key === "a" || key === "n" || value !== defaults.get(key),
  );
  history.replaceState(null, "", `#${fields.map((field) => field.join("=")).join("&")}`);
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
  // Browsers limit how often the address may change.
  if (!isSaveDue) setTimeout(saveState, 350);
  isSaveDue = true;
}

/** Changes the tours or their size, and so starts the walk afresh. @param {Partial<State>} change */
export function show(change) {
  const { camera, n } = state;
  // Whoever has zoomed in keeps squares of the same size as the board grows.
  const zoom = camera.zoom > 1 ? Math.max(1, (camera.zoom * (change.n ?? n)) / n) : 1;
  update({ step: 0, playing: false, camera: { ...camera, zoom }, ...change });
}

/** @param {() => void} render */
export function onChange(render) {
  renderers.push(render);
  redraw();
}

addEventListener("hashchange", () => update(parseState(location.hash)));
