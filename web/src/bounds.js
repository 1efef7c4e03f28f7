// The section on bounds: the chart, what is known at the chosen size, and the theorems.

import { chartLegend, drawChart } from "./chart.js";
import { button, find, html, watcher } from "./dom.js";
import { claimElement } from "./facts.js";
import { DATA, SMALLEST, boundsAt, claimsAt, publishedClaim, verifiedClaim } from "./knowledge.js";
import { ARROWS, choose } from "./pane.js";
import { RANGES, evenSize, onChange, redraw, show, state, update } from "./state.js";
import { against8n, figure } from "./words.js";

/** In one line, with the standing of its weakest part. @param {number} n */
function verdictAt(n) {
  const { upper, lower, recorded } = boundsAt(n);
  if (!upper) return "No tour of this size is built in.";
  const turns = `${figure(upper.turns)} turns, ${against8n(upper.turns, n)}`;
  if (lower?.turns === upper.turns) return `${turns}: the optimum, verified now.`;
  if (recorded?.turns === upper.turns) return `${turns}: the optimum, by a recorded proof.`;
  return `${turns}: the best here, not proved optimal.`;
}

/** @param {number} n */
function recordElements(n) {
  const { upper } = boundsAt(n);
  const elements = [
    html("h3", "", `The ${n} × ${n} board`),
    html("p", "verdict", verdictAt(n)),
    ...claimsAt(n).map(claimElement),
  ];
  if (!upper) return elements;
  const showTour = () => {
    choose("a", upper.id);
    show({ n });
    find(document, "#pane-a .board", HTMLElement).focus({ preventScroll: true });
    find(document, "#pane-a", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  return [...elements, button("", showTour, "Show this tour ↑")];
}

function theoremElements() {
  /** @param {string} title @param {Claim[]} claims */
  const card = (title, claims) =>
    html("li", "card", html("strong", "", title), ...claims.map(claimElement));
  const uppers = DATA.constructions.map(({ title, proved, families, published }) => {
    const made = card(title, [
      verifiedClaim(proved),
      ...(published ? [publishedClaim(published)] : []),
    ]);
    const each = families.map((family) => claimElement(verifiedClaim(family.proved)));
    made.append(html("details", "", html("summary", "faint", "Family by family"), ...each));
    return made;
  });
  return [
    ...uppers,
    ...DATA.lowerBounds.map((bound) =>
      card(`No tour below 8n − ${bound.constant}`, [verifiedClaim(bound)]),
    ),
  ];
}

export function connectBounds() {
  const frame = find(document, "#chart", HTMLElement);
  const range = find(document, "#range", HTMLSelectElement);
  const earlier = find(document, "#history", HTMLInputElement);
  /** @type {ReturnType<typeof drawChart> | undefined} */
  let chart;
  /** @type {number | null} */
  let pointedAt = null;

  find(document, "#theorems", HTMLElement).append(...theoremElements());
  find(document, "#to-bounds", HTMLElement).addEventListener("click", () => {
    frame.focus({ preventScroll: true });
    find(document, "#bounds", HTMLElement).scrollIntoView();
  });
  range.append(...RANGES.map((n) => new Option(`Up to n = ${n}`, String(n))));
  range.addEventListener("change", () => update({ range: Number(range.value) }));
  earlier.addEventListener("change", () => update({ history: earlier.checked }));
  const sizeUnder = (/** @type {MouseEvent} */ event) =>
    evenSize(chart?.sizeAt(event.clientX - frame.getBoundingClientRect().left) ?? state.n);
  const point = (/** @type {number | null} */ n) => {
    pointedAt = n;
    redraw();
  };
  frame.addEventListener("pointermove", (event) => point(sizeUnder(event)));
  frame.addEventListener("pointerleave", () => point(null));
  frame.addEventListener("click", (event) => show({ n: sizeUnder(event) }));
  frame.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const n = arrow
      ? Math.min(state.n, state.range + 2) + 2 * (arrow[0] + arrow[1])
      : { Home: SMALLEST, End: state.range }[event.key];
    if (n === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    pointedAt = null;
    show({ n: evenSize(Math.min(n, state.range)) });
  });
  new ResizeObserver(redraw).observe(frame);

  const [hasChartChanged, hasSizeChanged] = [watcher(), watcher()];
  onChange(() => {
    if (hasChartChanged(frame.clientWidth, frame.clientHeight, state.range, state.history)) {
      chart = drawChart(frame.clientWidth, frame.clientHeight, state.range, state.history);
      frame.replaceChildren(chart.picture);
      find(document, "#chart-legend", HTMLElement).replaceChildren(...chartLegend(state.history));
      frame.ariaValueMax = range.value = String(state.range);
      earlier.checked = state.history;
    }
    const n = pointedAt ?? state.n;
    chart?.mark(n);
    if (!hasSizeChanged(n)) return;
    [frame.ariaValueNow, frame.ariaValueText] = [String(n), `n = ${n}. ${verdictAt(n)}`];
    find(document, "#record", HTMLElement).replaceChildren(...recordElements(n));
  });
}
