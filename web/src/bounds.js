// The section on bounds: the chart, what is known at the chosen size, and the theorems.

import { chartLegend, drawChart } from "./chart.js";
import { connectSizeBox } from "./controls.js";
import { button, find, html, watcher } from "./dom.js";
import { claimElement } from "./facts.js";
import {
  DATA,
  MEASURES,
  SMALLEST,
  boundsAt,
  claimsAt,
  constructionsFor,
  publishedClaim,
  verdictAt,
  verifiedClaim,
} from "./knowledge.js";
import { ARROWS, showBest } from "./pane.js";
import { RANGES, evenSize, onChange, redraw, show, state, update } from "./state.js";
import { linear } from "./words.js";

/** @param {Measure} measure @param {number} n */
function recordElements(measure, n) {
  return [
    html("h3", "", `The ${n} × ${n} board`),
    html("p", "verdict", verdictAt(measure, n)),
    ...claimsAt(measure, n).map(claimElement),
    ...(boundsAt(measure, n).upper
      ? [button("", () => showBest(measure, n), "Show this tour ↑")]
      : []),
  ];
}

/** @param {Measure} measure */
function theoremElements(measure) {
  /** @param {string} title @param {Claim[]} claims */
  const card = (title, claims) =>
    html("li", "card", html("strong", "", title), ...claims.map(claimElement));
  const uppers = constructionsFor(measure).map(({ title, proved, families, published }) => {
    const made = card(title, [
      ...(proved ? [verifiedClaim(proved)] : []),
      ...(published ? [publishedClaim(published)] : []),
    ]);
    if (!proved) made.append(html("p", "faint", "Its families reach only some of the even sizes."));
    const each = families.map((family) => claimElement(verifiedClaim(family.proved)));
    made.append(html("details", "", html("summary", "faint", "Family by family"), ...each));
    return made;
  });
  return [
    ...uppers,
    ...DATA[measure].lowerBounds.map((bound) =>
      card(`No tour below ${linear(bound.slope, -bound.constant)} ${measure}`, [
        verifiedClaim(bound),
      ]),
    ),
  ];
}

export function connectBounds() {
  const frame = find(document, "#chart", HTMLElement);
  const measure = find(document, "#measure", HTMLSelectElement);
  const range = find(document, "#range", HTMLSelectElement);
  const earlier = find(document, "#history", HTMLInputElement);
  /** @type {ReturnType<typeof drawChart> | undefined} */
  let chart;
  /** @type {number | null} */
  let pointedAt = null;

  connectSizeBox(find(document, "#bounds", HTMLElement));
  measure.append(...MEASURES.map((it) => new Option(`Fewest ${it}`, it)));
  measure.addEventListener("change", () => update({ measure: MEASURES[measure.selectedIndex] }));
  frame.ariaValueMax = String(DATA.largest);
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
      ? state.n + 2 * (arrow[0] + arrow[1])
      : { Home: SMALLEST, End: state.range }[event.key];
    if (n === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    pointedAt = null;
    show({ n: evenSize(n) });
  });
  new ResizeObserver(redraw).observe(frame);

  const [hasMeasureChanged, hasChartChanged, hasSizeChanged] = [watcher(), watcher(), watcher()];
  onChange(() => {
    if (hasMeasureChanged(state.measure)) {
      measure.value = state.measure;
      find(document, "#theorems", HTMLElement).replaceChildren(...theoremElements(state.measure));
    }
    const { clientWidth: width, clientHeight: height } = frame;
    if (hasChartChanged(width, height, state.measure, state.range, state.history)) {
      chart = drawChart(width, height, state);
      frame.replaceChildren(chart.picture);
      find(document, "#chart-legend", HTMLElement).replaceChildren(...chartLegend(state.history));
      [range.value, earlier.checked] = [String(state.range), state.history];
    }
    const n = pointedAt ?? state.n;
    chart?.mark(n);
    if (!hasSizeChanged(state.measure, n)) return;
    [frame.ariaValueNow, frame.ariaValueText] = [
      String(n),
      `n = ${n}. ${verdictAt(state.measure, n)}`,
    ];
    find(document, "#record", HTMLElement).replaceChildren(...recordElements(state.measure, n));
  });
}
