// Moves on a board: reading them, repeating a band of them, and counting.

import { findCrossings } from "./crossings.js";

/** The set bits of each byte, rising. */
export const CODES_IN = Array.from({ length: 256 }, (_, bits) =>
  [0, 1, 2, 3, 4, 5, 6, 7].filter((code) => (bits >> code) & 1),
);

/** @type {[number, number]} */
export const KNIGHT = [1, 2];

/** A leaper's steps, by move code. @param {[number, number]} leaper @returns {Square[]} */
// prettier-ignore
export const stepsOf = ([a, b]) => [[a, b], [b, a], [b, -a], [a, -b], [-a, -b], [-b, -a], [-b, a], [-a, b]];

/** The code of the move between two squares, or -1. @param {Square[]} steps @param {Square} from @param {Square} to */
export const codeBetween = (steps, from, to) =>
  steps.findIndex(([dx, dy]) => from[0] + dx === to[0] && from[1] + dy === to[1]);

/** @param {number} bits */
export const isTurn = (bits) => CODES_IN[bits].length === 2 && bits >> 4 !== (bits & 15);

/** @param {Grid} grid @param {number} index @returns {Square} */
export const squareAt = ({ width }, index) => [index % width, Math.floor(index / width)];

/** @param {Grid} grid @param {Square} square */
export const encloses = ({ width, height }, [x, y]) => x >= 0 && y >= 0 && x < width && y < height;

/**
 * @param {string[]} rows each cell's codes as a word, top row first
 * @param {[number, number]} leaper
 * @returns {Grid}
 */
export function readGrid(rows, leaper = KNIGHT) {
  const [width, height] = [rows[0].split(" ").length, rows.length];
  const codes = new Uint8Array(width * height);
  rows.forEach((row, fromTop) => {
    let at = (height - 1 - fromTop) * width;
    for (const letter of row) {
      if (letter === " ") at++;
      else if (letter !== ".") codes[at] |= 1 << Number(letter);
    }
  });
  return { width, height, codes, steps: stepsOf(leaper) };
}

/**
 * For each column of a board whose bands are repeated `t` more times, the column that it copies.
 * @param {number} size @param {number[]} starts @param {number} width @param {number} t
 */
export function sourceColumns(size, starts, width, t) {
  return Array.from({ length: size }, (_, x) => x).flatMap((x) => {
    const length = starts.includes(x) ? width * t : 0;
    return [...Array.from({ length }, (_, added) => x + (added % width)), x];
  });
}

/** @param {Grid} base @param {number[]} sources @returns {Grid} */
export function growGrid(base, sources) {
  const n = sources.length;
  const codes = new Uint8Array(n * n);
  for (let y = 0; y < n; y++) {
    for (let x = 0; x < n; x++) codes[y * n + x] = base.codes[sources[y] * base.width + sources[x]];
  }
  return { ...base, width: n, height: n, codes };
}

/** The cycles of a 2-factor, each from its lowest cell. @param {Grid} grid @returns {Walk[]} */
function traceCycles({ width, steps, codes }) {
  const shifts = steps.map(([dx, dy]) => dy * width + dx);
  const seen = new Uint8Array(codes.length);
  const cycles = [];
  for (let start = 0; start < codes.length; start++) {
    if (seen[start]) continue;
    const cells = [];
    for (let at = start, back = 0; !seen[at];) {
      seen[at] = 1;
      cells.push(at);
      const code = CODES_IN[codes[at] & ~back][0];
      back = 1 << (code ^ 4);
      at += shifts[code];
    }
    cycles.push({ cells, closed: true });
  }
  return cycles;
}

/** @param {Grid} grid @param {Walk[]} walks @returns {Tour} */
export function survey(grid, walks = traceCycles(grid)) {
  const visits = new Uint32Array(grid.codes.length);
  let visit = 0;
  for (const { cells } of walks) {
    for (const cell of cells) {
      visit++;
      visits[cell] ||= visit;
    }
  }
  const turns = [];
  for (let at = 0; at < grid.codes.length; at++) if (isTurn(grid.codes[at])) turns.push(at);
  return { ...grid, walks, visits, turns, crossings: findCrossings(grid) };
}

/** @param {Walk} walk */
export const movesIn = ({ cells, closed }) => cells.length - (closed ? 0 : 1);

/** @param {Tour} tour */
export const countMoves = ({ walks }) => walks.reduce((sum, walk) => sum + movesIn(walk), 0);

/** Each walk that the first `step` moves reach, with how many of them are its own. @param {Tour} tour @param {number} step */
export function walksPlayed({ walks }, step) {
  let left = step;
  return walks.flatMap((walk) => {
    if (left <= 0) return [];
    const played = Math.min(left, movesIn(walk));
    left -= played;
    return [{ walk, played }];
  });
}

/** The square that so many moves of a walk reach. @param {Grid} grid @param {Walk} walk @param {number} moves */
export const squareAfter = (grid, { cells }, moves) => squareAt(grid, cells[moves % cells.length]);
