// Moves on a board: reading them, repeating a band of them, and counting.

import { findCrossings } from "./crossings.js";

/** The set bits of each byte, rising. */
export const CODES_IN = Array.from({ length: 256 }, (_, bits) =>
  [0, 1, 2, 3, 4, 5, 6, 7].filter((code) => (bits >> code) & 1),
);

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
export function readGrid(rows, [a, b] = [1, 2]) {
  const [width, height] = [rows[0].split(" ").length, rows.length];
  const codes = new Uint8Array(width * height);
  rows.forEach((row, fromTop) => {
    let at = (height - 1 - fromTop) * width;
    for (const letter of row) {
      if (letter === " ") at++;
      else if (letter !== ".") codes[at] |= 1 << Number(letter);
    }
  });
  // prettier-ignore
  return { width, height, codes, steps: [[a, b], [b, a], [b, -a], [a, -b], [-a, -b], [-b, -a], [-b, a], [-a, b]] };
}

/**
 * For each column of a board grown to size `n`, the column that it copies.
 * @param {number} size @param {number} n @param {number} start @param {number} period
 */
export function sourceColumns(size, n, start, period) {
  return Array.from({ length: n }, (_, x) => {
    if (x < start) return x;
    return x < start + n - size ? start + ((x - start) % period) : x - (n - size);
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
