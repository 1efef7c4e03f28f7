// The picture and the tour as files.

import { svg } from "./dom.js";
import { LIGHT } from "./palette.js";
import { buildScene, centreOf, visitNumber } from "./scene.js";
import { CODES_IN, squareAt } from "./tour.js";

const MOST_NUMBERED_CELLS = 10_000;

/** @param {Layer} layer */
export function layerElement({ shape, numbers, colour, size }) {
  const parts = [];
  for (let at = 0; at < numbers.length; at += shape === "dot" ? 2 : 4) {
    const [x, y, u, v] = numbers.slice(at, at + 4).map((value) => Math.round(1000 * value) / 1000);
    if (shape === "dot") parts.push(`M${x} ${y}h.001`);
    else parts.push(shape === "line" ? `M${x} ${y}L${u} ${v}` : `M${x} ${y}h${u}v${v}h${-u}z`);
  }
  // Not every editor reads a colour with its opacity attached.
  const opacity = /^#.{8}$/.test(colour)
    ? (Number.parseInt(colour.slice(7), 16) / 255).toFixed(2)
    : 1;
  const solid = opacity === 1 ? colour : colour.slice(0, 7);
  /** @type {Record<string, string | number>} */
  const paint =
    shape === "box"
      ? { fill: solid }
      : { fill: "none", stroke: solid, "stroke-width": size, "stroke-linecap": "round" };
  return svg("path", { d: parts.join(""), opacity, ...paint });
}

/** @param {string} name @param {string} type @param {string} text */
function saveFile(name, type, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The whole board with its present marks, on white. @param {Exhibit} exhibit @param {State} options */
export function savePicture(exhibit, options) {
  const { tour } = exhibit;
  const [width, height] = [tour.width + 1, tour.height + 1];
  const scale = Math.min(40, Math.max(4, Math.round(1000 / Math.max(width, height))));
  // XML cannot hold control characters, even escaped.
  const title = exhibit.title.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ");
  const picture = svg(
    "svg",
    { viewBox: `-0.5 -0.5 ${width} ${height}`, width: width * scale, height: height * scale },
    svg("title", {}, `${title}, ${tour.width} × ${tour.height}`),
    svg("rect", { x: -0.5, y: -0.5, width, height, fill: LIGHT.paper }),
    ...buildScene(exhibit, options, LIGHT).map(layerElement),
  );
  if (options.marks.includes("numbers") && tour.codes.length <= MOST_NUMBERED_CELLS) {
    const numbers = Array.from(tour.codes, (_, cell) => {
      const [x, y] = centreOf(tour, squareAt(tour, cell));
      return svg("text", { x, y: y - 0.22 }, visitNumber(exhibit, cell));
    });
    picture.append(
      svg(
        "g",
        { "font-size": 0.28, "font-family": "sans-serif", "text-anchor": "middle" },
        ...numbers,
      ),
    );
  }
  saveFile(
    `${exhibit.fileName}.svg`,
    "image/svg+xml",
    new XMLSerializer().serializeToString(picture),
  );
}

/** A tour as a numbered grid, which keeps its start and direction, and several cycles as move codes. @param {Exhibit} exhibit */
export function saveTour({ tour, fileName }) {
  const { width, height, codes, visits, walks, steps } = tour;
  const isNumbered = walks.length === 1;
  const digits = isNumbered ? String(codes.length).length : 2;
  const word = (/** @type {number} */ cell) =>
    String((isNumbered ? visits[cell] : CODES_IN[codes[cell]].join("")) || ".").padStart(digits);
  const rows = Array.from({ length: height }, (_, fromTop) =>
    Array.from({ length: width }, (_, x) => word((height - 1 - fromTop) * width + x)).join(" "),
  );
  const leaper = steps[0].join();
  const heading = [
    ...(leaper === "1,2" ? [] : [`leaper ${leaper}`]),
    // If its ends are a move apart, the numbers alone would close it.
    ...(isNumbered && !walks[0].closed ? ["An open tour: read it with --expect open"] : []),
  ];
  saveFile(`${fileName}.txt`, "text/plain", `${[...heading, ...rows].join("\n")}\n`);
}
