// The page's first sentence, the table of the formula, and the sentence on crossings.

import { BEST, exhibitOf } from "./catalogue.js";
import { button, find, html } from "./dom.js";
import { claimElement } from "./facts.js";
import { FORMULA } from "./formula.js";
import { thumbnail } from "./gallery.js";
import { DATA, constructionsFor, slopeOf } from "./knowledge.js";
import { showBest } from "./pane.js";
import { growGrid } from "./tour.js";
import { linear, listed } from "./words.js";

/** The picture of a field is so many squares across. */
const FIELD_SQUARES = 10;

/** @typedef {NonNullable<typeof FORMULA>["rows"][number]} FormulaRow */

/** A formula that is not broken across lines. @param {string} text */
const unbroken = (text) => html("strong", "unbroken", text);

/** @param {FormulaRow} row */
const residuesOf = ({ starts, step }) =>
  `n ≡ ${starts
    .map((n) => n % step)
    .sort((one, other) => one - other)
    .join(", ")} (mod ${step})`;

/** The moves at the middle of the best tour of one size. @param {number} n */
function fieldPicture(n) {
  const first = (n - FIELD_SQUARES) / 2;
  const middle = Array.from({ length: FIELD_SQUARES + 4 }, (_, place) => first - 2 + place);
  const picture = thumbnail(growGrid(exhibitOf(BEST.turns.id, n).tour, middle), []);
  // The two squares all round supply the moves that come in from outside.
  picture.setAttribute("viewBox", `2 2 ${FIELD_SQUARES} ${FIELD_SQUARES}`);
  const caption = html("figcaption", "faint", `The field at n = ${n}`);
  return html("figure", "field", html("span", "thumbnail", picture), caption);
}

/** @param {FormulaRow} row */
function formulaCard(row) {
  const { constant, starts, verified, source } = row;
  const sizes = starts.map((n) => button("", () => showBest("turns", n), String(n)));
  /** @type {Claim} */
  const claim = verified
    ? {
        standing: "verified",
        label: "Verified now",
        text: "The tours and the lower bound.",
        source,
      }
    : {
        standing: "recorded",
        label: "Lower bound not verified now",
        text: "The tours are verified now. The lower bound is slow to check, and this verifies it:",
        command: `destrier check ${source}`,
      };
  return html(
    "li",
    "card",
    html("h3", "", `${linear(8, -constant)} turns`),
    html("p", "residues", residuesOf(row)),
    fieldPicture(starts[0]),
    html("p", "sizes", html("span", "faint", "Show n ="), ...sizes),
    claimElement(claim),
  );
}

/** @param {NonNullable<typeof FORMULA>} formula */
function tellFormula({ from, modulus, rows }) {
  const values = [...new Set(rows.map(({ constant }) => linear(8, -constant)))].map(unbroken);
  find(document, "#headline", HTMLElement).append(
    `On an n × n board with n even and at least ${from}, the fewest turns in a closed tour are exactly `,
    ...listed(values, " or "),
    `, according to n modulo ${modulus}.`,
  );
  for (const row of rows.filter(({ verified }) => !verified)) {
    find(document, "#caveat", HTMLElement).append(
      `This run did not verify the lower bound for ${residuesOf(row)}; `,
      html("code", "", `destrier check ${row.source}`),
      " does. ",
    );
  }
  find(document, "#formula", HTMLElement).append(...rows.map(formulaCard));
}

/** The steepest lower bound, and the dearest family of the flattest construction. */
function tellCrossings() {
  const [lower] = [...DATA.crossings.lowerBounds].sort((one, other) => other.slope - one.slope);
  const [{ families, proved }] = constructionsFor("crossings").sort(
    (one, other) => slopeOf(one.families[0]) - slopeOf(other.families[0]),
  );
  if (!proved) return;
  const from = Math.max(proved.from, lower.from);
  const constantOf = (/** @type {Family} */ it) => it.theorem.value - slopeOf(it) * it.theorem.size;
  const [dearest] = [...families].sort((one, other) => constantOf(other) - constantOf(one));
  find(document, "#crossings-result", HTMLElement).append(
    `For every even n ≥ ${from}, the fewest crossings in a closed tour are at least `,
    unbroken(linear(lower.slope, -lower.constant)),
    " and at most ",
    unbroken(dearest.formula.replace("-", "−")),
    ". Both bounds are verified now. ",
    button("link", () => showBest("crossings", from), "Show a tour with few crossings ↑"),
  );
}

export function tellResults() {
  if (FORMULA) tellFormula(FORMULA);
  find(document, "#formula-section", HTMLElement).hidden = !FORMULA;
  tellCrossings();
}
