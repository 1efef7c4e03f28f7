// The page's own audit of a pasted tour, in the form in which the program sends a file's.

import { Unreadable, readText } from "./reading.js";
import { CODES_IN, KNIGHT, codeBetween, stepsOf } from "./tour.js";
import { squareName } from "./words.js";

const MOST_LISTED_FAULTS = 100;
const MOST_LISTED_LINES = 5;

/** @param {string} kind @param {string} text @param {Square[]} squares */
const fault = (kind, text, ...squares) => ({ kind, text, squares });

/** @param {string} name @param {string} text @returns {UserTour} */
export function auditText(name, text) {
  const { squares, width, height, holes, firstNumber, understood, skipped } = readText(text);
  const steps = stepsOf(KNIGHT);
  const indexOf = (/** @type {Square} */ [x, y]) => y * width + x;
  const repeatsStart = squares.length > 2 && String(squares[0]) === String(squares.at(-1));
  if (repeatsStart) squares.pop();
  const closed =
    repeatsStart ||
    (squares.length > 2 && codeBetween(steps, squares[0], squares[squares.length - 1]) >= 0);

  const codes = new Uint8Array(width * height);
  const isCovered = new Uint8Array(width * height);
  for (const hole of holes) isCovered[indexOf(hole)] = 1;
  /** @type {ReturnType<typeof fault>[]} */
  const faults = [];
  squares.forEach((from, place) => {
    if (isCovered[indexOf(from)])
      faults.push(fault("revisit", `${squareName(from)} is visited again`, from));
    isCovered[indexOf(from)] = 1;
    const next = (place + 1) % squares.length;
    if (next === 0 && !closed) return;
    const to = squares[next];
    const code = codeBetween(steps, from, to);
    if (code >= 0) {
      codes[indexOf(from)] |= 1 << code;
      codes[indexOf(to)] |= 1 << (code ^ 4);
      return;
    }
    const step = `step ${place + firstNumber} to ${next + firstNumber}`;
    const text = `${step}, from ${squareName(from)} to ${squareName(to)}, is no knight's move`;
    faults.push(fault("jump", text, from, to));
  });
  const jumps = faults.filter(({ kind }) => kind === "jump").map((jump) => jump.squares);
  if (2 * jumps.length >= squares.length - 1)
    throw new Unreadable(`As ${understood}, this has too few knight's moves to be a tour.`);
  isCovered.forEach((covered, index) => {
    /** @type {Square} */
    const square = [index % width, Math.floor(index / width)];
    if (!covered) faults.push(fault("unvisited", `${squareName(square)} is not visited`, square));
  });

  const wordAt = (/** @type {number} */ bits) => CODES_IN[bits].join("") || ".";
  const rowAt = (/** @type {number} */ y) => codes.subarray(y * width, (y + 1) * width);
  const kind = faults.length > 0 ? "broken" : closed ? "closed" : "open";
  const shown = faults.slice(0, MOST_LISTED_FAULTS);
  return {
    name,
    audit: {
      valid: faults.length === 0,
      kind,
      width,
      height,
      leaper: KNIGHT,
      cycles: null,
      turns: null,
      crossings: null,
      problems: shown.map((it) => ({ ...it, line: null, squares: it.squares.map(squareName) })),
      problem_count: faults.length,
      title: null,
      understood,
      notes: skipped
        .slice(0, MOST_LISTED_LINES)
        .map(({ line, words }) => `Line ${line} was not read: ${words.join(" ").slice(0, 60)}`)
        .concat(skipped.length > MOST_LISTED_LINES ? ["Further lines were not read."] : []),
    },
    headline: { broken: "no tour", closed: "a closed tour", open: "an open tour" }[kind],
    rows: Array.from({ length: height }, (_, y) =>
      Array.from(rowAt(y), wordAt).join(" "),
    ).reverse(),
    holes,
    walks: [{ cells: squares.map(indexOf), closed }],
    firstNumber,
    faultyCells: shown.flatMap((it) => it.squares),
    faultyMoves: jumps.map(([from, to]) => [from, to]),
    slack: null,
  };
}
