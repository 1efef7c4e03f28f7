// What is known about each size: the best tours, and the lower bounds with their standing.

import { find } from "./dom.js";
import { against8n, figure, linear } from "./words.js";

/** @type {PageData} */
export const DATA = JSON.parse(find(document, "#data", HTMLScriptElement).text);

/** @type {Measure[]} */
export const MEASURES = ["turns", "crossings"];
export const SMALLEST = 6;

/** The even sizes up to `largest`. @param {number} largest */
export const sizesUpTo = (largest) =>
  Array.from({ length: (largest - SMALLEST) / 2 + 1 }, (_, place) => SMALLEST + 2 * place);

/** @param {Construction} construction */
export const measureOf = ({ families }) => families[0].theorem.objective;

/** @param {Measure} measure */
export const constructionsFor = (measure) =>
  DATA.constructions.filter((construction) => measureOf(construction) === measure);

/** What a family's cost gains as n gains 1. @param {Family} family */
export const slopeOf = ({ theorem }) => theorem.growth / theorem.period;

/** The cheapest member of size `n` of these families, if any. @param {Family[]} families @param {number} n */
export function memberOf(families, n) {
  const members = families.flatMap((family) => {
    const { size, period, value, growth, acceleration } = family.theorem;
    const t = (n - size) / period;
    const cost = value + growth * t + (acceleration * t * (t - 1)) / 2;
    return t >= 0 && Number.isInteger(t) ? [{ family, t, cost }] : [];
  });
  return members.sort((one, other) => one.cost - other.cost).at(0);
}

/** @param {Progression} progression @param {number} n */
export const holdsAt = ({ from, step }, n) => n >= from && (n - from) % step === 0;

/** The formula's lower bounds on turns at one size. Every tour is a 2-factor, so all apply. @param {number} n */
const formulaAt = (n) =>
  DATA.formula.flatMap(({ shape, bounds, verified, source }) =>
    bounds
      .filter((bound) => holdsAt(bound, n))
      .map(({ from, step, constant }) => ({
        cost: 8 * n - constant,
        text:
          `For every n = ${from} + ${step}t with t ≥ 0, no ${shape === "closed" ? "closed tour" : "2-factor"} ` +
          `has fewer than ${linear(8, -constant)} turns.`,
        source,
        verified,
      })),
  );

/** The first of the greatest. @template {{ cost: number }} T @param {(T | null | undefined)[]} bounds */
const greatest = (bounds) =>
  bounds
    .flatMap((bound) => bound ?? [])
    .sort((one, other) => other.cost - one.cost)
    .at(0);

/** The best bounds for the n x n board, by their standing. @param {Measure} measure @param {number} n */
export function boundsAt(measure, n) {
  const { boards, lowerBounds, published } = DATA[measure];
  const own = boards.find((board) => board.n === n);
  const member = memberOf(
    constructionsFor(measure).flatMap(({ families }) => families),
    n,
  );
  const isOwnBest = own?.tour && own.tour.bound.cost <= (member?.cost ?? Infinity);
  const formula = measure === "turns" ? formulaAt(n) : [];
  /** @type {Bound | undefined} */
  const lower = greatest([
    ...lowerBounds
      .filter(({ from }) => n >= from)
      .map((bound) => ({ ...bound, cost: bound.slope * n - bound.constant })),
    ...formula.filter(({ verified }) => verified),
    own?.lower,
  ]);
  const recorded = greatest([
    own?.recorded && { cost: own.recorded.cost, command: `destrier run ${own.recorded.recipe}` },
    ...formula.map(({ cost, source }) => ({ cost, command: `destrier check ${source}` })),
  ]);
  const [publishedLower, publishedUpper] = published[n] ?? [null, null];
  return {
    /** Where the best tour comes from: the board's own certificate, or else a family. */
    ownTour: isOwnBest ? own.tour : null,
    member,
    upper: isOwnBest ? own.tour?.bound : member && { ...member.family.proved, cost: member.cost },
    lower,
    recorded: recorded && recorded.cost > (lower?.cost ?? -Infinity) ? recorded : undefined,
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

/** As in "412 turns (8n − 20)". @param {Measure} measure @param {number} cost @param {number} n */
const inWords = (measure, cost, n) =>
  `${figure(cost)} ${measure}${measure === "turns" ? ` (${against8n(cost, n)})` : ""}`;

/** Our lower bounds: the verified one, and any better recorded one. @param {Measure} measure @param {number} n */
export function lowerClaims(measure, n) {
  const { lower, recorded } = boundsAt(measure, n);
  const claims = lower
    ? [verifiedClaim(lower, `Verified now: at least ${figure(lower.cost)}`)]
    : [];
  if (recorded) {
    claims.push({
      standing: "recorded",
      label: "Recorded, not verified now",
      text: `At least ${inWords(measure, recorded.cost, n)}. To verify it:`,
      command: recorded.command,
    });
  }
  return claims;
}

/** All that is known about one size. @param {Measure} measure @param {number} n */
export function claimsAt(measure, n) {
  const { upper, publishedLower: least, publishedUpper: most } = boundsAt(measure, n);
  const quoted = [];
  if (least !== null)
    quoted.push(`${least === most ? "Exactly" : "At least"} ${inWords(measure, least, n)}.`);
  if (most !== null && most !== least) quoted.push(`At most ${inWords(measure, most, n)}.`);
  return [
    ...(upper ? [verifiedClaim(upper, `Verified now: at most ${figure(upper.cost)}`)] : []),
    ...lowerClaims(measure, n),
    ...(quoted.length ? [publishedClaim(quoted.join(" "))] : []),
  ];
}

/** In one line, with the standing of its weakest part. @param {Measure} measure @param {number} n */
export function verdictAt(measure, n) {
  const { upper, lower, recorded } = boundsAt(measure, n);
  if (!upper) return "No tour of this size is built in.";
  const cost = inWords(measure, upper.cost, n);
  if (lower?.cost === upper.cost) return `${cost}: the optimum, verified now.`;
  if (recorded?.cost === upper.cost) return `${cost}: the optimum, by a recorded proof.`;
  return `${cost}: the best here, not proved optimal.`;
}
