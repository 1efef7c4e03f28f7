// The tours that the page can show: the constructions, the best of each size, and the user's files.

import {
  DATA,
  lowerClaims,
  measureOf,
  memberOf,
  publishedClaim,
  sizesUpTo,
  verifiedClaim,
} from "./knowledge.js";
import { growGrid, readGrid, sourceColumns, survey } from "./tour.js";
import { figure } from "./words.js";

/**
 * @typedef {object} Entry
 * @property {string} id its name in the page's address
 * @property {string} label
 * @property {string} title
 * @property {number[]} sizes empty for a file, which has a board of its own
 * @property {(n: number) => string} summary
 * @property {(n: number) => Omit<Exhibit, "id" | "title" | "notice">} build
 */

/**
 * @param {Slack} slack
 * @param {number} width
 * @param {(column: number) => number[]} copiesOf
 */
function slackByCell({ cells, scale }, width, copiesOf = (column) => [column]) {
  /** @type {Map<number, number>} */
  const byCell = new Map();
  for (const [column, row, amount] of cells) {
    for (const y of copiesOf(row))
      for (const x of copiesOf(column)) byCell.set(y * width + x, amount / scale);
  }
  return byCell;
}

/** @param {Family} family @param {number} t */
function slackOfMember({ theorem: { size, period }, slacks, slackBand }, t) {
  const known = Math.min(t, slacks.length - 1);
  const sources = sourceColumns(size + known * period, size + t * period, slackBand, period);
  /** @type {number[][]} */
  const copies = [];
  sources.forEach((source, x) => (copies[source] ??= []).push(x));
  return slackByCell(slacks[known], sources.length, (column) => copies[column]);
}

/** @param {Slack | null} slack @returns {[number, number] | null} */
const cornersOfProof = (slack) => (slack?.corner ? [slack.corner, slack.corner] : null);

/** Its usual name, unless that is a constant which only some sizes reach. @param {Construction} construction */
export function labelOf(construction) {
  const { alias, families } = construction;
  if (measureOf(construction) === "crossings") return `${alias} crossings`;
  if (!alias.startsWith("8n-")) return alias;
  const saved = families.map(({ theorem }) => 8 * theorem.size - theorem.value);
  return `8n − ${[...new Set([Math.min(...saved), Math.max(...saved)])].join("…")}`;
}

/** @param {Construction} construction @returns {Entry} */
function constructionEntry(construction) {
  const { name, title, published } = construction;
  const measure = measureOf(construction);
  return {
    id: name,
    label: labelOf(construction),
    title,
    sizes: sizesUpTo(DATA.largest).filter((n) => memberOf(construction, n)),
    summary: (n) => `${figure(memberOf(construction, n)?.cost ?? NaN)} ${measure}`,
    build(n) {
      const member = memberOf(construction, n);
      if (!member) throw new Error(`${name} has no tour of size ${n}`);
      const { family, t, cost } = member;
      const { size, band, period } = family.theorem;
      return {
        fileName: `${name}-${n}`,
        tour: survey(growGrid(readGrid(family.rows), sourceColumns(size, n, band, period))),
        slack: slackOfMember(family, t),
        corners: [band, size - band - period],
        band: { start: band, period, copies: t + 1 },
        checked: { [measure]: cost },
        claims: [verifiedClaim(family.proved), ...(published ? [publishedClaim(published)] : [])],
      };
    },
  };
}

/** @returns {Entry} */
function optimaEntry() {
  const tourOf = (/** @type {number} */ n) => DATA.boards.find((board) => board.n === n)?.tour;
  return {
    id: "optima",
    label: "Optima",
    title: "The best tour found for each board",
    sizes: sizesUpTo(DATA.largest).filter(tourOf),
    summary: (n) => `${figure(tourOf(n)?.bound.turns ?? NaN)} turns`,
    build(n) {
      const best = tourOf(n);
      if (!best) throw new Error(`there is no single tour of size ${n}`);
      return {
        fileName: `best-${n}`,
        tour: survey(readGrid(best.rows)),
        slack: slackByCell(best.slack, n),
        corners: cornersOfProof(best.slack),
        band: null,
        checked: { turns: best.bound.turns },
        claims: [verifiedClaim(best.bound), ...lowerClaims(n)],
      };
    },
  };
}

/** @param {UserTour} file @param {number} place @returns {Entry} */
function fileEntry(file, place) {
  const { audit, slack } = file;
  const faults = `${figure(audit.problem_count)} ${audit.problem_count === 1 ? "fault" : "faults"}`;
  const stem = file.name.replace(/^.*[\\/]/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  return {
    id: `file-${place + 1}`,
    label: file.name,
    title: audit.title ?? file.name,
    sizes: [],
    summary: () => (audit.valid ? `✓ ${figure(audit.turns ?? NaN)} turns` : `✗ ${faults}`),
    build: () => ({
      fileName: stem.slice(0, 60).replace(/^-|-$/g, "") || "tour",
      tour: survey(readGrid(file.rows, audit.leaper), file.walks),
      slack: slack && slackByCell(slack, audit.width),
      corners: cornersOfProof(slack),
      band: null,
      checked: audit,
      claims: [
        {
          standing: audit.valid ? "verified" : "rejected",
          label: audit.valid ? "Verified now" : faults,
          text: file.headline,
        },
      ],
      file,
    }),
  };
}

const entriesOf = (/** @type {string} */ measure) =>
  DATA.constructions.filter((it) => measureOf(it) === measure).map(constructionEntry);

export const FILES = DATA.files.map(fileEntry);
export const BUILT_IN = [...entriesOf("turns"), optimaEntry(), ...entriesOf("crossings")].filter(
  ({ sizes }) => sizes.length > 0,
);
export const ENTRIES = [...FILES, ...BUILT_IN];

/** The entry so many places on from this one, going round. @param {string} id @param {number} by */
export function neighbour(id, by) {
  const place = ENTRIES.findIndex((entry) => entry.id === id);
  return ENTRIES[(place + by + ENTRIES.length) % ENTRIES.length];
}

/** The entry's size that is nearest to `n`; 0 for a file. @param {Entry} entry @param {number} n */
export const nearestSize = ({ sizes }, n) =>
  sizes.reduce(
    (best, size) => (Math.abs(size - n) <= Math.abs(best - n) ? size : best),
    sizes[0] ?? 0,
  );

/** @param {string} id @param {number} n @returns {Exhibit} */
export function exhibitOf(id, n) {
  const entry = neighbour(id, 0);
  const size = nearestSize(entry, n);
  const notice =
    size && size !== n ? `There is none for n = ${n} here. This is the nearest, n = ${size}.` : "";
  return { id, title: entry.title, notice, ...entry.build(size) };
}
