// The chart of the bounds. It takes out the growth with n, since on a plain scale they would be one line.

import { labelOf } from "./catalogue.js";
import { legendKey, svg } from "./dom.js";
import { SMALLEST, boundsAt, constructionsFor, memberOf, sizesUpTo } from "./knowledge.js";
import { figure, roundStride } from "./words.js";

const CHART_MARGIN = { left: 42, top: 26, right: 14, bottom: 38 };

/** @type {Record<Measure, { name: string, plotted: (cost: number, n: number) => number }>} */
const AXES = {
  turns: { name: "turns − 8n", plotted: (turns, n) => turns - 8 * n },
  crossings: { name: "crossings ÷ n", plotted: (crossings, n) => crossings / n },
};

/**
 * @typedef {object} Series
 * @property {string} kind its classes
 * @property {string} label
 * @property {(bounds: ReturnType<typeof boundsAt>, n: number) => number | null | undefined} cost
 * @property {keyof typeof MARKERS} marker
 * @property {boolean} isJoined
 */

/** The outline of each marker of radius r, from its centre. @satisfies {Record<string, (r: number) => string>} */
const MARKERS = {
  none: () => "",
  dot: (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  diamond: (r) => `m${-2 * r} 0l${2 * r} ${-2 * r}l${2 * r} ${2 * r}l${-2 * r} ${2 * r}z`,
  down: (r) => `l${-1.3 * r} ${-3 * r}h${2.6 * r}z`,
  up: (r) => `l${-1.3 * r} ${3 * r}h${2.6 * r}z`,
};

/** From back to front. @type {Series[]} */
const SERIES = [
  {
    kind: "published above",
    label: "published: at most",
    cost: (bounds) => bounds.publishedUpper,
    marker: "down",
    isJoined: false,
  },
  {
    kind: "published below",
    label: "published: at least",
    cost: (bounds) => bounds.publishedLower,
    marker: "up",
    isJoined: false,
  },
  {
    kind: "lower",
    label: "verified now: at least",
    cost: (bounds) => bounds.lower?.cost,
    marker: "none",
    isJoined: true,
  },
  {
    kind: "recorded",
    label: "recorded, not verified now: at least",
    cost: (bounds) => bounds.recorded?.cost,
    marker: "diamond",
    isJoined: false,
  },
  {
    kind: "upper",
    label: "verified now: a tour",
    cost: (bounds) => bounds.upper?.cost,
    marker: "dot",
    isJoined: true,
  },
];

/** @param {string} label @param {Family[]} families @returns {Series} */
const earlierSeries = (label, families) => ({
  kind: "earlier",
  label,
  cost: (_, n) => memberOf(families, n)?.cost,
  marker: "none",
  isJoined: true,
});

/** @param {Series} series @param {number[][]} pixels @param {number} radius */
function seriesElement({ kind, marker, isJoined }, pixels, radius, marked = pixels) {
  return svg(
    "g",
    { class: `series ${kind}` },
    svg("path", { class: "line", d: isJoined && pixels.length ? `M${pixels.join("L")}` : "" }),
    svg("path", {
      class: "point",
      d: marked.map((pixel) => `M${pixel}${MARKERS[marker](radius)}`).join(""),
    }),
  );
}

/** @param {boolean} hasHistory */
export function chartLegend(hasHistory) {
  const shown = [...SERIES]
    .reverse()
    .concat(hasHistory ? [earlierSeries("verified now: each construction", [])] : []);
  return shown.map((series) => {
    const middle = 7 + (series.marker === "down" ? 4 : 0) - (series.marker === "up" ? 4 : 0);
    // prettier-ignore
    return legendKey(seriesElement(series, [[0, 7], [22, 7]], 3, [[11, middle]]), series.label);
  });
}

/**
 * The chart for the sizes up to `range`, and the means to find and to mark a size on it.
 * @param {number} width @param {number} height @param {State} options
 */
export function drawChart(width, height, { measure, range, history }) {
  const { left, top } = CHART_MARGIN;
  const [right, bottom] = [width - CHART_MARGIN.right, height - CHART_MARGIN.bottom];
  const earlier = history ? constructionsFor(measure) : [];
  const known = sizesUpTo(range).map((n) => ({ n, bounds: boundsAt(measure, n) }));
  const plots = [...earlier.map((it) => earlierSeries(labelOf(it), it.families)), ...SERIES].map(
    (series) => ({
      series,
      points: known.flatMap(({ n, bounds }) => {
        const cost = series.cost(bounds, n);
        return typeof cost === "number" ? [[n, AXES[measure].plotted(cost, n)]] : [];
      }),
    }),
  );
  const values = plots.flatMap(({ points }) => points.map(([, value]) => value));
  const [low, high] = [Math.min(...values) - 1, Math.max(...values) + 1];
  const perSize = (right - left) / (range - SMALLEST + 2);
  const across = (/** @type {number} */ n) => left + (n - SMALLEST + 1) * perSize;
  const down = (/** @type {number} */ value) =>
    bottom - ((value - low) / (high - low)) * (bottom - top);
  const pixelsOf = (/** @type {number[][]} */ points) =>
    points.map(([n, value]) => [across(n), down(value)]);

  const picture = svg("svg", { "aria-hidden": "true" });
  /** @param {string} text @param {number} x @param {number} y @param {string} anchor */
  const write = (text, x, y, anchor) =>
    picture.append(svg("text", { x, y, "text-anchor": anchor }, text));
  const rise = roundStride(((high - low) * 28) / (bottom - top));
  for (let value = Math.ceil(low / rise) * rise; value <= high; value += rise) {
    picture.append(svg("path", { class: "grid", d: `M${left} ${down(value)}H${right}` }));
    write(figure(value + 0), left - 6, down(value) + 4, "end");
  }
  const run = roundStride(Math.max(2, 44 / perSize));
  const stride = run === 5 ? 4 : run;
  for (let n = Math.ceil(SMALLEST / stride) * stride; n <= range; n += stride)
    write(String(n), across(n), bottom + 16, "middle");
  write(AXES[measure].name, 0, 12, "start");
  write("board size n", (left + right) / 2, height - 4, "middle");

  const [lower, upper] = ["lower", "upper"].map(
    (kind) => plots.find(({ series }) => series.kind === kind)?.points ?? [],
  );
  const shared = (/** @type {number[][]} */ points, /** @type {number[][]} */ others) =>
    points.filter(([n]) => others.some(([m]) => m === n));
  const gap = pixelsOf([...shared(lower, upper), ...shared(upper, lower).reverse()]);
  const cursor = svg("rect", {
    class: "chosen",
    y: top,
    height: bottom - top,
    width: Math.max(3, 2 * perSize),
  });
  picture.append(svg("polygon", { class: "gap", points: gap.join(" ") }), cursor);
  for (const { series, points } of plots) {
    picture.append(
      seriesElement(series, pixelsOf(points), Math.max(1, Math.min(3.2, 0.55 * perSize))),
    );
  }
  let labelledAt = -Infinity;
  for (const { series, points } of plots) {
    const last = pixelsOf(points).at(-1);
    if (series.kind !== "earlier" || !last || Math.abs(last[1] - labelledAt) < 13) continue;
    write(series.label, last[0] - 4, last[1] - 6, "end");
    labelledAt = last[1];
  }
  return {
    picture,
    sizeAt: (/** @type {number} */ x) => Math.min(range, (x - left) / perSize + SMALLEST - 1),
    mark(/** @type {number} */ n) {
      cursor.setAttribute("x", String(across(n) - Math.max(1.5, perSize)));
      cursor.setAttribute("visibility", n <= range ? "visible" : "hidden");
    },
  };
}
