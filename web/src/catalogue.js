// The tours that the page can show: the best of each size, the constructions, and the user's own.

import { unfold } from "./folds.js";
import {
  DATA,
  MEASURES,
  boundsAt,
  constructionsFor,
  lowerClaims,
  measureOf,
  memberOf,
  publishedClaim,
  sizesUpTo,
  slopeOf,
  verdictAt,
  verifiedClaim,
} from "./knowledge.js";
import { growGrid, readGrid, sourceColumns, survey } from "./tour.js";
import { figure, shortPath } from "./words.js";

/**
 * @typedef {object} Entry
 * @property {string} id its name in the page's address
 * @property {string} label
 * @property {string} title
 * @property {Measure} [measure] what it keeps low; a user's tour has none
 * @property {boolean} [hasCycles] whether it is a 2-factor of several
 * @property {number[]} sizes empty for a user's tour, which has a board of its own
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

/** @param {Family["theorem"]} theorem @param {Bands} bands @param {number} t */
function slackOfMember({ size, period }, { width, slacks, slackStarts }, t) {
  const known = Math.min(t, slacks.length - 1);
  const sources = sourceColumns(size + known * period, slackStarts, width, t - known);
  /** @type {number[][]} */
  const copies = [];
  sources.forEach((source, x) => (copies[source] ??= []).push(x));
  return slackByCell(slacks[known], sources.length, (column) => copies[column]);
}

/** @param {Slack | null} slack @param {number} width */
const underProof = (slack, width) => ({
  slack: slack && slackByCell(slack, width),
  /** @type {Exhibit["corners"]} */
  corners: slack?.corner ? [slack.corner, slack.corner] : null,
});

/** Member t of a family, with the marks of how it is grown. @param {Family} family @param {number} t */
function growMember({ theorem, rows, growth }, t) {
  const { size, period } = theorem;
  if ("layout" in growth) {
    const { layout } = growth;
    const tour = survey(unfold(readGrid(rows), layout, period, t));
    return { tour, slack: null, corners: null, folds: { layout, period } };
  }
  const { starts, width } = growth;
  return {
    tour: survey(growGrid(readGrid(rows), sourceColumns(size, starts, width, t))),
    slack: slackOfMember(theorem, growth, t),
    /** @type {Exhibit["corners"]} */
    corners: [starts[0], size - starts[starts.length - 1] - width],
    bands: {
      starts: starts.map((start, place) => start + place * width * t),
      width,
      copies: t + 1,
    },
  };
}

/** Its usual name, or for 8n turns the constants that its families reach. @param {Construction} construction */
export function labelOf({ alias, families }) {
  if (families.some((family) => family.theorem.objective !== "turns" || slopeOf(family) !== 8))
    return alias;
  const saved = families.map(({ theorem }) => 8 * theorem.size - theorem.value);
  return `8n − ${[...new Set([Math.min(...saved), Math.max(...saved)])].join("…")}`;
}

/** @param {Construction} construction @returns {Entry} */
function constructionEntry(construction) {
  const { name, title, published, families } = construction;
  const measure = measureOf(construction);
  return {
    id: name,
    label: labelOf(construction),
    title,
    measure,
    sizes: sizesUpTo(DATA.largest).filter((n) => memberOf(families, n)),
    summary: (n) => `${figure(memberOf(families, n)?.cost ?? NaN)} ${measure}`,
    build(n) {
      const member = memberOf(families, n);
      if (!member) throw new Error(`${name} has no tour of size ${n}`);
      const { family, t, cost } = member;
      return {
        ...growMember(family, t),
        fileName: `${name}-${n}`,
        checked: { [measure]: cost },
        claims: [verifiedClaim(family.proved), ...(published ? [publishedClaim(published)] : [])],
      };
    },
  };
}

/** @param {string} id @param {Measure} measure @returns {Entry} */
function bestEntry(id, measure) {
  return {
    id,
    label: `Fewest ${measure}`,
    title: `Fewest ${measure}`,
    measure,
    sizes: sizesUpTo(DATA.largest).filter((n) => boundsAt(measure, n).upper),
    summary(n) {
      const { upper, lower, recorded } = boundsAt(measure, n);
      const isOptimal = upper?.cost === (recorded ?? lower)?.cost;
      return `${figure(upper?.cost ?? NaN)} ${isOptimal ? measure : "so far"}`;
    },
    build(n) {
      const { ownTour, member, upper } = boundsAt(measure, n);
      const drawn = ownTour
        ? { tour: survey(readGrid(ownTour.rows)), ...underProof(ownTour.slack, n) }
        : member && growMember(member.family, member.t);
      if (!drawn || !upper) throw new Error(`there is no tour of size ${n}`);
      return {
        ...drawn,
        fileName: `fewest-${measure}-${n}`,
        checked: { [measure]: upper.cost },
        verdict: verdictAt(measure, n),
        claims: [verifiedClaim(upper), ...lowerClaims(measure, n)],
      };
    },
  };
}

/** @param {UserTour} file */
const faultsIn = ({ audit: { problem_count: count } }) =>
  `${figure(count)} ${count === 1 ? "fault" : "faults"}`;

/** @param {string} id @param {UserTour} file @param {string} summary @param {Claim} claim @returns {Entry} */
function userEntry(id, file, summary, claim) {
  const { audit, name } = file;
  const stem = name.replace(/^.*[\\/]/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  return {
    id,
    label: shortPath(name),
    title: audit.title ?? name,
    hasCycles: audit.kind === "two-factor",
    sizes: [],
    summary: () => summary,
    build: () => ({
      fileName: stem.slice(0, 60).replace(/^-|-$/g, "") || "tour",
      tour: survey(readGrid(file.rows, audit.leaper), file.walks),
      ...underProof(file.slack, audit.width),
      checked: audit,
      claims: [claim],
      file,
    }),
  };
}

/** @param {UserTour} file @param {number} place */
function fileEntry(file, place) {
  const { valid, turns } = file.audit;
  const summary = valid ? `✓ ${figure(turns ?? NaN)} turns` : `✗ ${faultsIn(file)}`;
  return userEntry(`file-${place + 1}`, file, summary, {
    standing: valid ? "verified" : "rejected",
    label: valid ? "Verified now" : faultsIn(file),
    text: file.headline,
  });
}

export const FILES = DATA.files.map(fileEntry);
/** @type {Entry[]} */
export const PASTED = [];
export const BEST = {
  turns: bestEntry("optima", "turns"),
  crossings: bestEntry("fewest-crossings", "crossings"),
};
export const BUILT_IN = MEASURES.flatMap((measure) => [
  BEST[measure],
  ...constructionsFor(measure).map(constructionEntry),
]);
export const allEntries = () => [...FILES, ...PASTED, ...BUILT_IN];

/** Adds a tour that the checker has not seen. @param {(name: string) => UserTour} audit @param {string | null} fileName */
export function addPasted(audit, fileName) {
  const number = PASTED.length + 1;
  const file = audit(fileName ?? `Pasted tour ${number}`);
  const path = fileName?.replace(/^-/, "./-") ?? "tour.txt";
  const quoted = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  const summary = file.audit.valid ? "not verified" : `✗ ${faultsIn(file)}`;
  const entry = userEntry(`pasted-${number}`, file, summary, {
    standing: "unchecked",
    label: "Not verified",
    text:
      `This page finds ${file.headline}. The reading and the counts are its own, and not the checker's. ` +
      `For a verdict, ${fileName ? "" : "save the text as tour.txt and "}run:`,
    command: `destrier audit ${quoted}`,
  });
  PASTED.push(entry);
  return entry;
}

/** The entry so many places on from this one, going round. @param {string} id @param {number} by */
export function neighbour(id, by) {
  const entries = allEntries();
  const place = entries.findIndex((entry) => entry.id === id);
  return entries[(place + by + entries.length) % entries.length];
}

/** @param {string} id */
export const entryOf = (id) => neighbour(id, 0);

/** The entry's size that is nearest to `n`; 0 for a user's tour. @param {Entry} entry @param {number} n */
export const nearestSize = ({ sizes }, n) =>
  sizes.reduce(
    (best, size) => (Math.abs(size - n) <= Math.abs(best - n) ? size : best),
    sizes[0] ?? 0,
  );

/** @param {string} id @param {number} n @returns {Exhibit} */
export function exhibitOf(id, n) {
  const entry = entryOf(id);
  const size = nearestSize(entry, n);
  const notice =
    size && size !== n ? `There is none for n = ${n} here. This is the nearest, n = ${size}.` : "";
  return { id, title: entry.title, notice, ...entry.build(size) };
}
