// What is drawn over a board and changes often: the knight's walk, and the chosen square.

import { isInView, pixelOf } from "./camera.js";
import { html } from "./dom.js";
import { paintLayer } from "./paint.js";
import { centreOf, layer, linesOfWalk, movesAt, visitNumber } from "./scene.js";
import { codeBetween, isTurn, squareAfter, walksPlayed } from "./tour.js";
import { state } from "./state.js";
import { clamp, figure, listed, squareName, squareNamed } from "./words.js";

/** The point that so many moves of a walk reach, which may be in the air. @param {Tour} tour @param {Walk} walk @param {number} played */
function pointAfter(tour, walk, played) {
  const whole = Math.floor(played);
  const [from, to] = [whole, whole + 1].map((moves) =>
    centreOf(tour, squareAfter(tour, walk, moves)),
  );
  return from.map((value, axis) => value + (to[axis] - value) * (played - whole));
}

/** Where the knight is after `step` moves, once it has started. @param {Tour} tour @param {number} step */
export function knightAt(tour, step) {
  const last = walksPlayed(tour, step).at(-1);
  return last && pointAfter(tour, last.walk, last.played);
}

/**
 * Draws the first `step` moves, and the knight where they end. A step that is no move is a fault's colour.
 * @param {CanvasRenderingContext2D} context @param {View} view @param {Exhibit} exhibit @param {number} step
 * @param {import("./palette.js").Palette} palette
 */
export function paintWalk(context, view, { tour, file }, step, palette) {
  let colour = palette.ink;
  for (const { walk, played } of walksPlayed(tour, step)) {
    const stretch = (/** @type {number} */ from) =>
      [from, Math.min(from + 1, played)].flatMap((moves) => pointAfter(tour, walk, moves));
    const whole = Math.floor(played);
    const lines = [...linesOfWalk(tour, walk, 0, whole), ...stretch(whole)];
    paintLayer(context, view, layer("line", lines, palette.series[0], { size: 0.16, least: 0.8 }));
    for (let move = 0; move < played && file?.faultyMoves.length; move++) {
      const [from, to] = [move, move + 1].map((moves) => squareAfter(tour, walk, moves));
      colour = codeBetween(tour.steps, from, to) < 0 ? palette.fault : palette.ink;
      if (colour === palette.fault)
        paintLayer(context, view, layer("line", stretch(move), colour, { size: 0.24, least: 3 }));
    }
  }
  const knight = knightAt(tour, step);
  if (!knight) return;
  const size = clamp(0.85 * view.scale, 22, 48);
  paintLayer(context, view, layer("dot", knight, colour, { size: 0, least: size }));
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
  const ends = movesAt(tour, square).map((to) => centreOf(tour, to));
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

/** The lines of the note about a square, and the squares that they name. @param {Exhibit} exhibit @param {Square} square */
function describeSquare(exhibit, square) {
  const { tour, slack, file } = exhibit;
  const [x, y] = square;
  const cell = y * tour.width + x;
  const ends = movesAt(tour, square);
  const isHere = (/** @type {Square | null} */ other) => other?.[0] === x && other[1] === y;
  const shapes = [
    file?.holes.some(isHere) ? "a hole" : "no moves",
    "an end",
    isTurn(tour.codes[cell]) ? "a turn" : "straight",
  ];
  const visit = visitNumber(exhibit, cell);
  const faults = (file?.audit.problems ?? [])
    .filter(({ squares }) => squares.map(squareNamed).some(isHere))
    .slice(0, 2);
  const hasSlack = slack && ends.length === 2 && state.marks.includes("slack");
  const lines = [
    `${squareName(square)} (${x}, ${y}): ${shapes[ends.length] ?? "a branch"}`,
    ends.length > 0 && `joined to ${listed(ends.map(squareName), " and ").join("")}`,
    visit && `visit ${visit}`,
    hasSlack && `slack ${figure(slack.get(cell) ?? 0)}`,
    ...faults.map(({ text }) => `✗ ${text}`),
  ].flatMap((line) => line || []);
  const faulty = faults.flatMap(({ squares }) => squares.map(squareNamed));
  return { lines, named: [square, ...ends, ...faulty.filter((it) => it !== null)] };
}

/**
 * Fills the note about a square, and sets it clear of the squares that it names.
 * @param {HTMLElement} tip @param {View} view @param {Exhibit} exhibit @param {Square | null} square
 */
export function placeTip(tip, view, exhibit, square) {
  const pixelAt = (/** @type {Square} */ it) => pixelOf(view, centreOf(exhibit.tour, it));
  if (!square || !isInView(view, pixelAt(square))) return tip.replaceChildren();
  const { lines, named } = describeSquare(exhibit, square);
  const [name, ...rest] = lines;
  // Rewriting the same words would have a screen reader say them again.
  if (tip.textContent !== lines.join("")) {
    tip.replaceChildren(html("strong", "", name), ...rest.map((line) => html("div", "", line)));
  }
  const sizes = [tip.offsetWidth, tip.offsetHeight];
  const [lefts, tops] = [view.width, view.height].map((room, axis) => {
    const [at, size, gap] = [pixelAt(square)[axis], sizes[axis], 2 * view.scale + 10];
    const beside = at < room / 2 ? [at + gap, at - gap - size] : [at - gap - size, at + gap];
    return [...beside, 0, room].map((start) => clamp(start, 0, room - size));
  });
  const hiddenBy = (/** @type {number[]} */ place) =>
    named
      .map(pixelAt)
      .filter((pixel) =>
        pixel.every(
          (at, axis) =>
            Math.abs(at - place[axis] - sizes[axis] / 2) < (sizes[axis] + view.scale) / 2,
        ),
      ).length;
  const places = lefts.flatMap((left) => tops.map((top) => [left, top]));
  const [best] = places.sort((one, other) => hiddenBy(one) - hiddenBy(other));
  [tip.style.left, tip.style.top] = best.map((start) => `${start}px`);
}
