// The words beside a board: its counts, what is proved, its faults and its legend.

import { button, html, legendKey } from "./dom.js";
import { layerElement } from "./downloads.js";
import { encloses } from "./tour.js";
import { against8n, figure, squareNamed } from "./words.js";

/** @param {Claim} claim */
export function claimElement({ standing, label, text, source, command }) {
  const made = html(
    "div",
    `claim ${standing}`,
    html("div", "standing", label),
    html("p", "", text),
  );
  if (source) made.append(html("code", "faint", source));
  if (command) made.append(html("code", "", command));
  return made;
}

/** @param {string} name @param {number} count @param {string} remark */
function countElement(name, count, remark) {
  const number = html("dd", "count", figure(count));
  number.dataset.count = name.toLowerCase();
  return html("div", "", html("dt", "", name), number, html("dd", "faint", remark));
}

/** Crossings keep to the sides, unless the lines of the interior cross. @param {number} count @param {number} n */
const rateOf = (count, n) =>
  count > 20 * n ? `≈ ${(count / n ** 2).toFixed(2)}n²` : `≈ ${(count / n).toFixed(1)}n`;

/** The page counts what it draws, and says so if the checker's figure differs. @param {Exhibit} exhibit */
function countElements({ tour, checked, file }) {
  if (file?.audit.kind === "broken") return [];
  const { width, height } = tour;
  const counts = {
    turns: tour.turns.length,
    crossings: tour.crossings && tour.crossings.length / 2,
  };
  const isPlain = width === height && tour.steps[0].join() === "1,2" && !file?.holes.length;
  const crossings = counts.crossings ?? checked.crossings ?? NaN;
  const list = html(
    "dl",
    "counts",
    countElement("Turns", counts.turns, isPlain ? against8n(counts.turns, width) : ""),
    countElement(
      "Crossings",
      crossings,
      counts.crossings === null ? "too many to mark" : isPlain ? rateOf(crossings, width) : "",
    ),
  );
  if (tour.walks.length > 1) list.append(countElement("Cycles", tour.walks.length, ""));
  const disagreements = /** @type {const} */ (["turns", "crossings"]).flatMap((measure) => {
    const [mine, theirs] = [counts[measure], checked[measure]];
    if (mine === null || (theirs ?? mine) === mine) return [];
    const text = `The checker counts ${theirs} ${measure}, so this picture is wrong. Please report it.`;
    return [claimElement({ standing: "rejected", label: "A bug in this page", text })];
  });
  return [list, ...disagreements];
}

/** @param {Tour} tour @param {UserTour} file @param {(square: Square) => void} goTo */
function faultElements(tour, { audit }, goTo) {
  const items = audit.problems.map(({ text, line, squares }) => {
    const words = line === null ? text : `line ${line}: ${text}`;
    const square = squares.map(squareNamed).find((named) => named && encloses(tour, named));
    return html("li", "", square ? button("link", () => goTo(square), words) : words);
  });
  const unlisted = audit.problem_count - items.length;
  const remarks = [
    ...(unlisted > 0 ? [`And ${figure(unlisted)} more.`] : []),
    `Read as ${audit.understood}.`,
    ...audit.notes,
  ];
  return [
    ...(items.length ? [html("ol", "faults", ...items)] : []),
    ...remarks.map((remark) => html("p", "faint", remark)),
  ];
}

/** @param {Exhibit} exhibit */
function slackElements({ tour, slack }) {
  if (!slack) return [];
  const total = [...slack.values()].reduce((sum, amount) => sum + amount, 0);
  const number = html("strong", "", figure(total));
  number.dataset.count = "slack";
  const floors = figure(tour.turns.length - total);
  return [
    html(
      "p",
      "",
      "Slack: ",
      number,
      ` turns above the ${floors} that the weights of a lower bound guarantee.`,
    ),
  ];
}

/** What the page's list of terms says of those in a construction's title. @param {string} title */
function termElements(title) {
  return [...document.querySelectorAll("#terms dt")]
    .filter((term) => title.includes(String(term.textContent).toLowerCase()))
    .map((term) =>
      html(
        "p",
        "faint",
        html("strong", "", `${term.textContent}. `),
        String(term.nextElementSibling?.textContent),
      ),
    );
}

/** @param {Exhibit} exhibit @param {boolean} hasSlack @param {(square: Square) => void} goTo */
export function factElements(exhibit, hasSlack, goTo) {
  const { tour, title, notice, verdict, claims, file } = exhibit;
  return [
    html("h2", "", html("bdi", "", title), `, ${tour.width}\u00a0×\u00a0${tour.height}`),
    ...(notice ? [html("p", "notice", notice)] : []),
    ...(verdict ? [html("p", "", verdict)] : []),
    ...countElements(exhibit),
    ...(hasSlack ? slackElements(exhibit) : []),
    ...claims.map(claimElement),
    ...(file ? faultElements(tour, file, goTo) : termElements(title)),
  ];
}

const SAMPLES = {
  dot: { numbers: [11, 7], size: 7 },
  line: { numbers: [2, 7, 20, 7], size: 3 },
  box: { numbers: [4, 0, 14, 14] },
  frame: { numbers: [5, 1, 12, 12], size: 2 },
};

/** @param {Layer[]} scene @param {string[]} remarks */
export function legendElements(scene, remarks) {
  const keys = scene.flatMap((each) =>
    each.label ? [legendKey(layerElement({ ...each, ...SAMPLES[each.shape] }), each.label)] : [],
  );
  return [...keys, ...remarks.map((remark) => html("li", "", html("i", "", remark)))];
}
