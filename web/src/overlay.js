// What is drawn over a board and changes often: the knight's walk, and the chosen square.

import { isInView, pixelOf } from "./camera.js";
import { html } from "./dom.js";
import { paintLayer } from "./paint.js";
import { centreOf, layer, linesOfWalk, movesAt, visitNumber } from "./scene.js";
import { isTurn, movesIn, squareAt } from "./tour.js";
import { clamp, figure, squareName, squareNamed } from "./words.js";

/**
 * Draws the first `step` moves, and the knight where they end.
 * @param {CanvasRenderingContext2D} context @param {View} view @param {Tour} tour @param {number} step
 * @param {import("./palette.js").Palette} palette
 */
export function paintWalk(context, view, tour, step, palette) {
  let [left, knight] = [step, /** @type {number[] | null} */ (null)];
  for (const walk of tour.walks) {
    if (left <= 0) break;
    const played = Math.min(left, movesIn(walk));
    const whole = Math.floor(played);
    const [from, to] = [whole, whole + 1].map((place) =>
      centreOf(tour, squareAt(tour, walk.cells[place % walk.cells.length])),
    );
    knight = from.map((value, axis) => value + (to[axis] - value) * (played - whole));
    const lines = [...linesOfWalk(tour, walk, 0, whole), ...from, ...knight];
    paintLayer(context, view, layer("line", lines, palette.series[0], { size: 0.16, least: 0.8 }));
    left -= played;
  }
  if (!knight) return;
  const size = clamp(0.85 * view.scale, 22, 48);
  paintLayer(context, view, layer("dot", knight, palette.ink, { size: 0, least: size }));
  const [x, y] = pixelOf(view, knight);
  context.fillStyle = palette.paper;
  context.font = `${0.8 * size}px serif`;
  context.fillText("♞", x, y + 0.04 * size);
}

/**
 * @param {CanvasRenderingContext2D} context @param {View} view @param {Tour} tour @param {Square} square
 * @param {import("./palette.js").Palette} palette
 */
export function paintChoice(context, view, tour, square, palette) {
  const centre = centreOf(tour, square);
  const ends = movesAt(tour, square).map(({ to }) => centreOf(tour, to));
  const lines = ends.flatMap((end) => [...centre, ...end]);
  for (const each of [
    layer("line", lines, palette.focus, { size: 0.42, least: 8 }),
    layer("line", lines, palette.ink, { size: 0.14, least: 2 }),
    layer("dot", ends.flat(), palette.ink, { size: 0.3, least: 5 }),
    layer("frame", [centre[0] - 0.5, centre[1] - 0.5, 1, 1], palette.ink, { size: 0.05, least: 2 }),
  ]) {
    paintLayer(context, view, each);
  }
}

/** @param {Exhibit} exhibit @param {Square} square */
function describeSquare(exhibit, square) {
  const { tour, slack, file } = exhibit;
  const [x, y] = square;
  const cell = y * tour.width + x;
  const moves = movesAt(tour, square);
  const isHere = (/** @type {Square | null} */ other) => other?.[0] === x && other[1] === y;
  const shapes = [
    file?.holes.some(isHere) ? "a hole" : "no moves",
    "an end",
    isTurn(tour.codes[cell]) ? "a turn" : "straight",
  ];
  const visit = visitNumber(exhibit, cell);
  const faults =
    file?.audit.problems.filter(({ squares }) => squares.map(squareNamed).some(isHere)) ?? [];
  return [
    `${squareName(square)} (${x}, ${y}): ${shapes[moves.length] ?? "a branch"}`,
    ...moves.map(({ code, to }) => `move ${code} to ${squareName(to)}`),
    [
      visit && `visit ${visit}`,
      slack && moves.length === 2 && `slack ${figure(slack.get(cell) ?? 0)}`,
    ]
      .filter(Boolean)
      .join(", "),
    ...faults.slice(0, 2).map(({ text }) => `✗ ${text}`),
  ];
}

/**
 * Fills the note about a square, and sets it clear of the square's moves.
 * @param {HTMLElement} tip @param {View} view @param {Exhibit} exhibit @param {Square | null} square
 */
export function placeTip(tip, view, exhibit, square) {
  const pixel = square && pixelOf(view, centreOf(exhibit.tour, square));
  if (!square || !pixel || !isInView(view, pixel)) return tip.replaceChildren();
  const [name, ...rest] = describeSquare(exhibit, square);
  // Rewriting the same words would have a screen reader say them again.
  if (tip.textContent !== name + rest.join("")) {
    tip.replaceChildren(html("strong", "", name), ...rest.map((line) => html("div", "", line)));
  }
  const gap = 2 * view.scale + 10;
  const beside = (
    /** @type {number} */ at,
    /** @type {number} */ size,
    /** @type {number} */ room,
  ) => `${clamp(at < room / 2 ? at + gap : at - gap - size, 0, room - size)}px`;
  tip.style.left = beside(pixel[0], tip.offsetWidth, view.width);
  tip.style.top = beside(pixel[1], tip.offsetHeight, view.height);
}
