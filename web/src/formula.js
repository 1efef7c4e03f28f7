// The least turns at every large even size, if the built-in tours meet the lower bounds at all of them.

import {
  DATA,
  boundsAt,
  constructionsFor,
  holdsAt,
  memberOf,
  sizesUpTo,
  slopeOf,
} from "./knowledge.js";

/** @param {number} one @param {number} other @returns {number} */
const gcd = (one, other) => (other ? gcd(other, one % other) : one);

/** @param {number[]} numbers */
const lcm = (numbers) => numbers.reduce((multiple, it) => (multiple * it) / gcd(multiple, it), 1);

/** The formula, as rows that share a constant, a modulus and a standing; or null if there is a gap. */
function exactFormula() {
  const bounds = DATA.formula
    .filter(({ shape }) => shape === "closed")
    .flatMap(({ bounds, verified, source }) => bounds.map((it) => ({ ...it, verified, source })))
    .sort((one, other) => one.constant - other.constant || one.from - other.from);
  const families = constructionsFor("turns")
    .flatMap(({ families }) => families)
    .filter((family) => slopeOf(family) === 8 && family.theorem.acceleration === 0);
  const from = Math.min(...bounds.map((bound) => bound.from));
  // Once every bound and family has started, both repeat, so one common period stands for all sizes.
  const repeatsFrom = Math.max(
    ...bounds.map((bound) => bound.from),
    ...families.map(({ theorem }) => theorem.size),
  );
  const period = lcm([
    ...bounds.map(({ step }) => step),
    ...families.map((it) => it.theorem.period),
  ]);
  const isMet = (/** @type {number} */ n) => {
    const tour = n < repeatsFrom ? boundsAt("turns", n).upper : memberOf(families, n);
    return bounds.some((bound) => holdsAt(bound, n) && 8 * n - bound.constant === tour?.cost);
  };
  const sizes = sizesUpTo(repeatsFrom + period).filter((n) => n >= from);
  if (sizes.length === 0 || !sizes.every(isMet)) return null;

  /** @type {Map<string, (typeof bounds)[number] & { starts: number[] }>} */
  const rows = new Map();
  for (const bound of bounds) {
    const key = [bound.constant, bound.step, bound.verified].join();
    rows.set(key, { ...bound, starts: [...(rows.get(key)?.starts ?? []), bound.from] });
  }
  return { from, modulus: lcm(bounds.map(({ step }) => step)), rows: [...rows.values()] };
}

export const FORMULA = exactFormula();
