// What is known about each size. Every sentence shown as verified is the checker's own.

import { find } from "./dom.js";
import { against8n, figure } from "./words.js";

/** @type {PageData} */
export const DATA = JSON.parse(find(document, "#data", HTMLScriptElement).text);

export const SMALLEST = 6;

/** The even sizes up to `largest`. @param {number} largest */
export const sizesUpTo = (largest) =>
  Array.from({ length: (largest - SMALLEST) / 2 + 1 }, (_, place) => SMALLEST + 2 * place);

/** @param {Construction} construction */
export const measureOf = ({ families }) =>
  families[0].theorem.objective === "crossings" ? "crossings" : "turns";

/** The construction's cheapest member of size `n`, if any. @param {Construction} construction @param {number} n */
export function memberOf({ families }, n) {
  const members = families.flatMap((family) => {
    const { size, period, value, growth, acceleration } = family.theorem;
    const t = (n - size) / period;
    const cost = value + growth * t + (acceleration * t * (t - 1)) / 2;
    return t >= 0 && Number.isInteger(t) ? [{ family, t, cost }] : [];
  });
  return members.sort((one, other) => one.cost - other.cost).at(0);
}

/** The best bounds on turns for the n x n board, by their standing. @param {number} n */
export function boundsAt(n) {
  const own = DATA.boards.find((board) => board.n === n);
  /** @type {(Bound & { id: string })[]} */
  const uppers = own?.tour ? [{ ...own.tour.bound, id: "optima" }] : [];
  for (const construction of DATA.constructions.filter((it) => measureOf(it) === "turns")) {
    const member = memberOf(construction, n);
    if (member) uppers.push({ ...member.family.proved, turns: member.cost, id: construction.name });
  }
  /** @type {Bound[]} */
  const lowers = DATA.lowerBounds
    .filter(({ from }) => n >= from)
    .map((bound) => ({ ...bound, turns: 8 * n - bound.constant }));
  if (own?.lower) lowers.push(own.lower);
  const [publishedLower, publishedUpper] = DATA.published[n] ?? [null, null];
  return {
    upper: uppers.sort((one, other) => one.turns - other.turns).at(0),
    lower: lowers.sort((one, other) => other.turns - one.turns).at(0),
    recorded: own?.recorded,
    publishedLower,
    publishedUpper,
  };
}

/** @param {Proved} proved @returns {Claim} */
export const verifiedClaim = ({ text, source }, label = "Verified now") => ({
  standing: "verified",
  label,
  text,
  source,
});

/** @param {string} text @returns {Claim} */
export const publishedClaim = (text) => ({ standing: "published", label: "Published", text });

/** @param {number} turns @param {number} n */
const inTurns = (turns, n) => `${figure(turns)} turns (${against8n(turns, n)})`;

/** Our lower bounds for one size: the verified one, and any better recorded one. @param {number} n */
export function lowerClaims(n) {
  const { lower, recorded } = boundsAt(n);
  const claims = lower
    ? [verifiedClaim(lower, `Verified now: at least ${figure(lower.turns)}`)]
    : [];
  if (recorded) {
    claims.push({
      standing: "recorded",
      label: "Recorded, not verified now",
      text: `At least ${inTurns(recorded.turns, n)}. To rebuild the proof and check it:`,
      command: `destrier run ${recorded.recipe}`,
    });
  }
  return claims;
}

/** All that is known about one size. @param {number} n */
export function claimsAt(n) {
  const { upper, publishedLower: least, publishedUpper: most } = boundsAt(n);
  const claims = upper
    ? [verifiedClaim(upper, `Verified now: at most ${figure(upper.turns)}`)]
    : [];
  const quoted = [];
  if (least !== null)
    quoted.push(`${least === most ? "Exactly" : "At least"} ${inTurns(least, n)}.`);
  if (most !== null && most !== least) quoted.push(`At most ${inTurns(most, n)}.`);
  return [
    ...claims,
    ...lowerClaims(n),
    ...(quoted.length ? [publishedClaim(quoted.join(" "))] : []),
  ];
}
