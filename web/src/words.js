// Numbers and squares as people write them.

/** @param {number} number */
export const figure = (number) =>
  number.toLocaleString("en", { maximumFractionDigits: 3 }).replace("-", "−");

/** As in "5n + 1". @param {number} slope @param {number} constant */
export const linear = (slope, constant) =>
  `${slope}n ${constant < 0 ? "−" : "+"} ${Math.abs(constant)}`;

/** As in "8n − 18". @param {number} turns @param {number} n */
export const against8n = (turns, n) => linear(8, turns - 8 * n);

/** With commas between, and `last` before the last. @template T @param {T[]} items @param {string} last */
export const listed = (items, last) =>
  items.flatMap((item, place) =>
    place === 0 ? [item] : [place === items.length - 1 ? last : ", ", item],
  );

/** A path without its first folders, if it is long. @param {string} path */
export function shortPath(path) {
  const parts = path.split(/(?<=[\\/])(?=.)/);
  const start = parts.findIndex((_, place) => parts.slice(place).join("").length <= 24);
  return start === 0 || parts.length === 1 ? path : `…/${parts.slice(start).join("")}`;
}

/** The letters of a column: a to z, then aa, ab, ... @param {number} x @returns {string} */
export const columnName = (x) =>
  x < 0 ? "" : columnName(Math.floor(x / 26) - 1) + String.fromCharCode(97 + (x % 26));

/** @param {Square} square */
export const squareName = ([x, y]) => `${columnName(x)}${y + 1}`;

/** @param {string} name @returns {Square | null} */
export function squareNamed(name) {
  const parts = /^([a-z]{1,5})([1-9]\d{0,6})$/.exec(name);
  if (!parts) return null;
  const column = [...parts[1]].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 96, 0);
  return [column - 1, Number(parts[2]) - 1];
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** The least of 1, 2, 5, 10, 20, ... that is at least `gap`. @param {number} gap */
export function roundStride(gap) {
  const power = 10 ** Math.floor(Math.log10(Math.max(gap, 1)));
  return power * ([1, 2, 5].find((digit) => digit * power >= gap) ?? 10);
}
