// Reads a pasted grid or list of squares. The program reads far more, so whatever is in doubt here is
// refused with its cause, and not guessed at.

import { figure, squareName, squareNamed } from "./words.js";

const LONGEST_SIDE = 1000;
const HOLE = /^([.x-]|none|null)$/;

/**
 * @typedef {object} Reading
 * @property {Square[]} squares in the order of their visits
 * @property {number} width
 * @property {number} height
 * @property {Square[]} holes
 * @property {number} firstNumber
 * @property {string} understood
 *
 * @typedef {{ line: number, words: string[] }} Row
 */

/** Says to the user why a text is not read. */
export class Unreadable extends Error {}

/** A closing bracket ends a row, as a line's end does. The rules of a table are dropped. @param {string} text @returns {Row[]} */
function rowsOf(text) {
  return text.split(/\r\n?|\n/).flatMap((whole, place) => {
    if (/^[\s|+:=\-─-╿]*$/.test(whole)) return [];
    const parts = whole
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(?<=\d)\.0+\b/g, "")
      .replace(/->|→/g, " ")
      .split(/[\])}]|\\\\/);
    const rows = parts.map((part) => part.match(/[^\s,;|&"'[({│]+/g) ?? []);
    return rows.filter((words) => words.length > 0).map((words) => ({ line: place + 1, words }));
  });
}

/** The squares in a row of chess names, or null if it has anything else. @param {Row} row */
function squaresInRow({ words }) {
  // A move may have its number before it, and a name is never so long as a word of a title.
  const names = words.join(" ").replace(/(?<![a-z\d])\d+[.:]|[-–]|\.$/g, " ");
  if (!/^\s*([a-z]{1,3}\d+\s*)+$/.test(names)) return null;
  return names.match(/[a-z]+\d+/g);
}

/** @param {Row} row */
const isNumberRow = ({ words }) => words.every((word) => /^\d+$/.test(word) || HOLE.test(word));

/** The rows from the first of a kind to the last, which may have no other between them. @param {Row[]} rows @param {(row: Row) => unknown} isOfKind */
function blockOf(rows, isOfKind) {
  const lines = rows.filter(isOfKind).map(({ line }) => line);
  const block = rows.filter(({ line }) => line >= lines[0] && line <= lines[lines.length - 1]);
  const stray = block.find((row) => !isOfKind(row));
  if (stray)
    throw new Unreadable(
      `Line ${stray.line} is unlike the rest: ${stray.words.join(" ").slice(0, 60)}`,
    );
  return block;
}

/** On the least board from a1 that holds them. @param {Square[]} squares @param {string} understood @returns {Reading} */
function listReading(squares, understood) {
  const [width, height] = [0, 1].map(
    (axis) => 1 + squares.reduce((most, square) => Math.max(most, square[axis]), 0),
  );
  return { squares, width, height, holes: [], firstNumber: 1, understood };
}

/** @param {Row[]} rows */
function readNames(rows) {
  const names = rows.flatMap((row) => squaresInRow(row) ?? []);
  // Column n exists too, so N is the knight's letter only if the later moves all have it.
  const hasLetter = names.slice(1).every((name) => /^n[a-z]/.test(name));
  const squares = names.map((name) => {
    const square = squareNamed(hasLetter ? name.replace(/^n(?=[a-z])/, "") : name);
    if (!square) throw new Unreadable(`${name} is not a square: rows are numbered from 1.`);
    return square;
  });
  return listReading(squares, "a list of squares");
}

/** @param {Row[]} rows @param {string} firstName what a heading calls the first column, if anything */
function readPairs(rows, firstName) {
  const pairs = rows.map(({ words }) => words.map(Number));
  const origin = pairs.some((pair) => pair.includes(0)) ? 0 : 1;
  const lastRow = pairs.reduce((most, [row]) => Math.max(most, row), 0);
  const order = /^(y|rank)$/.test(firstName)
    ? "y, x"
    : /^(r|row)$/.test(firstName)
      ? "row, column"
      : "x, y";
  /** @type {Square[]} */
  const squares = pairs.map(([first, second]) =>
    order === "x, y"
      ? [first - origin, second - origin]
      : [second - origin, order === "y, x" ? first - origin : lastRow - first],
  );
  return listReading(squares, `a list of (${order}) from ${origin}`);
}

/** @param {Row[]} rows @returns {Reading} */
function readNumbers(rows) {
  const [width, height] = [rows[0].words.length, rows.length];
  /** @type {Map<number, Square>} */
  const numbered = new Map();
  /** @type {Square[]} */
  const holes = [];
  rows.forEach(({ line, words }, fromTop) => {
    if (words.length !== width)
      throw new Unreadable(
        `Line ${line} has ${words.length} squares, and the first row has ${width}.`,
      );
    words.forEach((word, x) => {
      /** @type {Square} */
      const square = [x, height - 1 - fromTop];
      const earlier = numbered.get(Number(word));
      if (earlier)
        throw new Unreadable(
          `As a grid, this has the number ${word} at both ${squareName(earlier)} and ${squareName(square)} (line ${line}).`,
        );
      if (HOLE.test(word)) holes.push(square);
      else numbered.set(Number(word), square);
    });
  });
  const firstNumber = numbered.has(0) ? 0 : 1;
  const squares = Array.from({ length: numbered.size }, (_, place) => {
    const square = numbered.get(firstNumber + place);
    if (!square) throw new Unreadable(`No square has the number ${firstNumber + place}.`);
    return square;
  });
  const understood = `a grid numbered from ${firstNumber}`;
  return { squares, width, height, holes, firstNumber, understood };
}

/** The tour in a text, and the rows before and after it that were passed over. @param {string} text */
export function readText(text) {
  const rows = rowsOf(text);
  const wordsIn = (/** @type {(row: Row) => unknown} */ isOfKind) =>
    rows.filter(isOfKind).reduce((sum, { words }) => sum + words.length, 0);
  const isNamed = wordsIn(squaresInRow) > wordsIn(isNumberRow);
  const block = blockOf(rows, isNamed ? squaresInRow : isNumberRow);
  if (block.length === 0) throw new Unreadable("There is no grid or list of squares here.");
  // No knight tours a board two squares wide, so such rows are coordinates.
  const arePairs = block.every(({ words }) => /^\d+ \d+$/.test(words.join(" ")));
  const firstName = rows[rows.indexOf(block[0]) - 1]?.words[0] ?? "";
  const reading = isNamed
    ? readNames(block)
    : arePairs
      ? readPairs(block, firstName)
      : readNumbers(block);
  const { width, height } = reading;
  if (Math.max(width, height) > LONGEST_SIDE)
    throw new Unreadable(
      `This is a ${figure(width)} × ${figure(height)} board, and the page reads none with a side above ${figure(LONGEST_SIDE)}.`,
    );
  const used = new Set(block);
  return { ...reading, skipped: rows.filter((row) => !used.has(row)) };
}
