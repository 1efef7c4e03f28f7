// A picture of a tour as layers of plain shapes, which both the screen and the SVG file draw.
// A picture measures in cells from the board's top left corner.

import { orderColour } from "./palette.js";
import { CODES_IN, isTurn, movesIn, squareAt } from "./tour.js";
import { figure } from "./words.js";

const ORDER_SHADES = 32;

/** @param {Grid} grid @param {Square} square @returns {[number, number]} */
export const centreOf = ({ height }, [x, y]) => [x + 0.5, height - y - 0.5];

/** @param {Grid} grid @param {Square} square */
const boxOf = ({ height }, [x, y]) => [x, height - y - 1, 1, 1];

/**
 * @param {Layer["shape"]} shape @param {number[]} numbers @param {string} colour
 * @param {Partial<Layer>} [more]
 * @returns {Layer}
 */
export const layer = (shape, numbers, colour, more) => ({
  shape,
  numbers,
  colour,
  size: 0.1,
  least: 0.3,
  ...more,
});

/** @param {Grid} grid @param {number} code */
const directionName = ({ steps }, code) => `±(${steps[code].map(figure).join(", ")})`;

/** The moves with one code. A straight run is one line, so a large tour has few. @param {Tour} tour @param {number} code */
function runsOf(tour, code) {
  const { width, codes, steps } = tour;
  const shift = steps[code][1] * width + steps[code][0];
  const numbers = [];
  for (let start = 0; start < codes.length; start++) {
    if (((codes[start] >> code) & 0x11) !== 1) continue;
    let end = start;
    while ((codes[end] >> code) & 1) end += shift;
    numbers.push(...centreOf(tour, squareAt(tour, start)), ...centreOf(tour, squareAt(tour, end)));
  }
  return numbers;
}

/** The lines of a walk's moves `from` up to `to`. @param {Grid} grid @param {Walk} walk @param {number} from @param {number} to */
export function linesOfWalk(grid, { cells }, from, to) {
  const numbers = [];
  const cellAt = (/** @type {number} */ place) => cells[place % cells.length];
  for (let start = from, end = from + 1; end <= to; end++) {
    const [before, here, after] = [cellAt(end - 1), cellAt(end), cellAt(end + 1)];
    const isStraight =
      before + after === 2 * here &&
      (before % grid.width) + (after % grid.width) === 2 * (here % grid.width);
    if (isStraight && end < to) continue;
    numbers.push(
      ...centreOf(grid, squareAt(grid, cellAt(start))),
      ...centreOf(grid, squareAt(grid, here)),
    );
    start = end;
  }
  return numbers;
}

/** @param {Tour} tour @param {string} colouring @param {import("./palette.js").Palette} palette @returns {Layer[]} */
function moveLayers(tour, colouring, palette) {
  const { walks } = tour;
  if (colouring !== "order" || walks.length === 0) {
    return [0, 1, 2, 3].map((code) =>
      colouring === "direction"
        ? layer("line", runsOf(tour, code), palette.series[code], {
            label: directionName(tour, code),
          })
        : layer("line", runsOf(tour, code), palette.move),
    );
  }
  if (walks.length > 1) {
    return palette.series.map((colour, place, { length }) => {
      const own = walks.filter((_, index) => index % length === place);
      const lines = own.flatMap((walk) => linesOfWalk(tour, walk, 0, movesIn(walk)));
      return layer("line", lines, colour, {
        label: `piece ${place + 1}${own.length > 1 ? ", …" : ""}`,
      });
    });
  }
  const shades = Math.min(ORDER_SHADES, movesIn(walks[0]));
  const cut = (/** @type {number} */ shade) => Math.round((shade * movesIn(walks[0])) / shades);
  return Array.from({ length: shades }, (_, shade) =>
    layer(
      "line",
      linesOfWalk(tour, walks[0], cut(shade), cut(shade + 1)),
      orderColour(palette, shade / shades),
      {
        least: 0.6,
        label: { 0: "first moves", [shades >> 1]: "halfway", [shades - 1]: "last moves" }[shade],
      },
    ),
  );
}

/** @param {Exhibit} exhibit @param {import("./palette.js").Palette} palette */
function slackLayers({ tour, slack }, palette) {
  const shades = ["under 1", "1 to under 2", "2 or more"].map((words, shade) =>
    layer("box", [], palette.slack[shade], { label: `slack ${words}` }),
  );
  for (const [cell, amount] of slack ?? []) {
    shades[Math.min(2, Math.floor(amount))].numbers.push(...boxOf(tour, squareAt(tour, cell)));
  }
  return shades;
}

/** @param {Exhibit} exhibit @param {import("./palette.js").Palette} palette */
function fieldLayers({ tour }, palette) {
  const shades = [0, 1, 2, 3].map((code) =>
    layer("box", [], `${palette.series[code]}50`, {
      label: `straight along ${directionName(tour, code)}`,
    }),
  );
  tour.codes.forEach((bits, cell) => {
    if (CODES_IN[bits].length !== 2 || isTurn(bits)) return;
    const { numbers } = shades[CODES_IN[bits][0]];
    const square = squareAt(tour, cell);
    if (square[0] > 0 && tour.codes[cell - 1] === bits) numbers[numbers.length - 2]++;
    else numbers.push(...boxOf(tour, square));
  });
  return shades;
}

/** The edges of the triangles that a folded family is pulled apart along. @param {Exhibit} exhibit @param {import("./palette.js").Palette} palette */
function foldLayers({ tour: { width: n }, folds }, palette) {
  if (!folds) return [];
  const { layout, period } = folds;
  const lines = layout.seams
    .flatMap(({ ends }) => ends.map((end) => layout.points[end]))
    .flatMap(([x, y]) => [(x * n) / period, n - (y * n) / period]);
  return [
    layer("line", lines, palette.seam, {
      size: 0.6,
      least: 4,
      label: "seam: a pattern repeats along it",
    }),
  ];
}

/** @param {Exhibit} exhibit @param {import("./palette.js").Palette} palette */
function bandLayers({ tour: { width: n }, bands }, palette) {
  if (!bands) return [];
  const { starts, width, copies } = bands;
  const length = width * copies;
  const edges = starts.flatMap((start) =>
    Array.from({ length: copies + 1 }, (_, copy) => start + copy * width),
  );
  const boxes = starts.flatMap((start) => [start, 0, length, n, 0, n - start - length, n, length]);
  return [
    layer("box", boxes, palette.band, { label: `band: ${copies} × ${width} columns and rows` }),
    layer(
      "line",
      edges.flatMap((at) => [at, 0, at, n, 0, n - at, n, n - at]),
      palette.seam,
      { size: 0.06 },
    ),
  ];
}

/** @param {Exhibit} exhibit @param {import("./palette.js").Palette} palette */
function cornerLayers({ tour: { width, height }, corners, bands }, palette) {
  if (!corners) return [];
  const [low, high] = corners;
  // prettier-ignore
  const boxes = [
    0, height - low, low, low, width - high, height - low, high, low,
    0, 0, low, high, width - high, 0, high, high,
  ];
  const label = bands ? "corners: never repeated" : "corners of the lower bound's proof";
  return [layer("frame", boxes, palette.corner, { size: 0.12, least: 2, label })];
}

/** @param {Exhibit} exhibit @param {import("./palette.js").Palette} palette */
function faultLayers({ tour, file }, { fault }) {
  if (!file) return [];
  const cells = file.faultyCells.flatMap((square) => boxOf(tour, square));
  const moves = file.faultyMoves.flat().flatMap((square) => centreOf(tour, square));
  return [
    layer("line", moves, fault, { size: 0.14, least: 2, label: "faulty step" }),
    layer("frame", cells, fault, { least: 3, label: "faulty square" }),
  ];
}

/**
 * From back to front.
 * @param {Exhibit} exhibit @param {State} options @param {import("./palette.js").Palette} palette
 */
export function buildScene(exhibit, { marks, colouring }, palette) {
  const { tour, file } = exhibit;
  const marked = (/** @type {string} */ mark, /** @type {() => Layer[]} */ layers) =>
    marks.includes(mark) ? layers() : [];
  const crossings = () =>
    (tour.crossings ?? []).map((value, at) => (at % 2 ? tour.height - value - 0.5 : value + 0.5));
  const turns = () => tour.turns.flatMap((cell) => centreOf(tour, squareAt(tour, cell)));
  return [
    layer("box", file?.holes.flatMap((hole) => boxOf(tour, hole)) ?? [], palette.hole, {
      label: "hole",
    }),
    ...marked("field", () => fieldLayers(exhibit, palette)),
    ...marked("band", () => [...bandLayers(exhibit, palette), ...foldLayers(exhibit, palette)]),
    ...marked("slack", () => slackLayers(exhibit, palette)),
    layer("frame", [0, 0, tour.width, tour.height], palette.edge, { size: 0.02, least: 1 }),
    ...moveLayers(tour, colouring, palette),
    ...marked("crossings", () => [
      layer("dot", crossings(), palette.crossing, { size: 0.19, least: 0.7, label: "crossing" }),
    ]),
    ...marked("turns", () => [
      layer("dot", turns(), palette.ink, { size: 0.34, least: 1.3, label: "turn" }),
    ]),
    ...marked("corners", () => cornerLayers(exhibit, palette)),
    ...faultLayers(exhibit, palette),
  ].filter(({ numbers }) => numbers.length > 0);
}

/** After any other fault, such as a missing number, the page's count could differ from the file's. */
const KEEPS_ORDER = ["jump", "not-closed", "revisit", "unvisited", "false-claim"];

/** @param {Exhibit} exhibit */
export function isOrderInDoubt({ tour, file }) {
  if (file?.audit.kind !== "broken") return false;
  return (
    tour.walks.length > 1 || file.audit.problems.some(({ kind }) => !KEEPS_ORDER.includes(kind))
  );
}

/** The number on a cell, if the walks give it a true one. @param {Exhibit} exhibit @param {number} cell */
export function visitNumber(exhibit, cell) {
  const visit = exhibit.tour.visits[cell];
  return visit && !isOrderInDoubt(exhibit)
    ? String(visit - 1 + (exhibit.file?.firstNumber ?? 1))
    : "";
}

/** The squares that a cell's moves lead to. @param {Tour} tour @param {Square} square @returns {Square[]} */
export const movesAt = ({ codes, width, steps }, [x, y]) =>
  CODES_IN[codes[y * width + x]].map((code) => [x + steps[code][0], y + steps[code][1]]);
