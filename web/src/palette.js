// The colours of a board. The series are Okabe and Ito's, and red is kept for faults.

export const LIGHT = {
  paper: "#ffffff",
  square: "#f1efe9",
  edge: "#b9b4a7",
  ink: "#1f2630",
  faint: "#5c6673",
  hole: "#6f7680",
  move: "#3c556e",
  crossing: "#b0239b",
  fault: "#e00000",
  band: "#56b4e924",
  seam: "#0072b280",
  corner: "#7b52c9",
  focus: "#ffd23f",
  slack: ["#ffe27a", "#fbb540", "#ec7f2b"],
  series: ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#332288", "#999933"],
  lightness: 42,
};

/** @typedef {typeof LIGHT} Palette */

/** @type {Palette} */
const DARK = {
  ...LIGHT,
  paper: "#1b212a",
  square: "#222a35",
  edge: "#566273",
  ink: "#f2f4f7",
  faint: "#9ba6b4",
  move: "#9db7d1",
  crossing: "#ff7de9",
  fault: "#ff5252",
  seam: "#56b4e980",
  corner: "#b79af5",
  focus: "#8a6d00",
  slack: ["#4d4420", "#7a5c1c", "#a8621c"],
  series: ["#4aa3e0", "#e6ab2e", "#2dbf94", "#d98fb8", "#a5d8f5", "#9085e8", "#bdbd5c"],
  lightness: 62,
};

export const DARK_SCHEME = matchMedia("(prefers-color-scheme: dark)");

export const screenPalette = () => (DARK_SCHEME.matches ? DARK : LIGHT);

/** From violet at 0 to amber at 1. @param {Palette} palette @param {number} share */
export const orderColour = ({ lightness }, share) =>
  `hsl(${Math.round(275 - 235 * share)}, 70%, ${lightness}%)`;
