// Drawing layers on a canvas.

import { GUTTER, pixelOf, squareUnder } from "./camera.js";
import { centreOf, visitNumber } from "./scene.js";
import { clamp, columnName, roundStride } from "./words.js";

/** Cells need this many pixels to show their numbers. */
export const NUMBERED_SCALE = 22;

/** Clears a canvas, at the screen's resolution. @param {HTMLCanvasElement} canvas @param {View} view */
export function freshContext(canvas, { width, height }) {
  [canvas.width, canvas.height] = [
    Math.round(width * devicePixelRatio),
    Math.round(height * devicePixelRatio),
  ];
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineCap = context.lineJoin = "round";
  return context;
}

/** Keeps what follows out of the gutters, but for the width of a frame. @param {CanvasRenderingContext2D} context @param {View} view */
export function clipToBoard(context, { width, height }) {
  context.beginPath();
  context.rect(GUTTER.left - 2, 0, width, height - GUTTER.bottom + 2);
  context.clip();
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Layer} layer */
export function paintLayer(
  context,
  { left, top, scale, width, height },
  { shape, numbers, colour, size, least },
) {
  // Lines thicken more slowly than cells, so that a close view stays light.
  const thickness = Math.max(least, size * Math.min(scale, 20 + scale / 2));
  context.fillStyle = context.strokeStyle = colour;
  context.lineWidth = thickness;
  for (let at = 0; at < numbers.length; at += shape === "dot" ? 2 : 4) {
    const [x, y] = [left + numbers[at] * scale, top + numbers[at + 1] * scale];
    if (shape === "dot") {
      if (x < 0 || y < -thickness || x > width + thickness || y > height) continue;
      if (thickness < 2.5) {
        context.fillRect(x - thickness / 2, y - thickness / 2, thickness, thickness);
        continue;
      }
      context.beginPath();
      context.arc(x, y, thickness / 2, 0, 2 * Math.PI);
      context.fill();
    } else if (shape === "line") {
      // One stroke each: a single path of thousands of crossing lines is far slower.
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(left + numbers[at + 2] * scale, top + numbers[at + 3] * scale);
      context.stroke();
    } else {
      context[shape === "box" ? "fillRect" : "strokeRect"](
        x,
        y,
        numbers[at + 2] * scale,
        numbers[at + 3] * scale,
      );
    }
  }
}

/** The columns and the rows in view. @param {View} view @param {Grid} grid */
function visibleLines(view, grid) {
  const [firstX, lastY] = squareUnder(view, grid, [GUTTER.left, 0]);
  const [lastX, firstY] = squareUnder(view, grid, [view.width, view.height - GUTTER.bottom]);
  const between = (
    /** @type {number} */ first,
    /** @type {number} */ last,
    /** @type {number} */ count,
  ) => {
    const [from, to] = [clamp(first, 0, count - 1), clamp(last, 0, count - 1)];
    return Array.from({ length: to - from + 1 }, (_, place) => from + place);
  };
  return { columns: between(firstX, lastX, grid.width), rows: between(firstY, lastY, grid.height) };
}

/** @param {CanvasRenderingContext2D} context @param {View} view @param {Grid} grid */
function paintAxes(context, view, grid) {
  const { columns, rows } = visibleLines(view, grid);
  const stride = roundStride(26 / view.scale);
  const isNamed = (/** @type {number} */ line) =>
    (line + 1) % stride === 0 || (line === 0 && stride > 2);
  const [left, bottom] = pixelOf(view, [0, grid.height]);
  const floor = view.height - GUTTER.bottom;
  context.font = "10px system-ui, sans-serif";
  for (const x of columns.filter(isNamed)) {
    const [across] = pixelOf(view, centreOf(grid, [x, 0]));
    if (across >= GUTTER.left && across <= view.width - GUTTER.right)
      context.fillText(
        columnName(x),
        Math.min(across, view.width - 8),
        Math.min(bottom, floor) + 11,
      );
  }
  context.textAlign = "right";
  for (const y of rows.filter(isNamed)) {
    const [, down] = pixelOf(view, centreOf(grid, [0, y]));
    if (down >= GUTTER.top && down <= floor)
      context.fillText(String(y + 1), Math.max(left, GUTTER.left) - 5, Math.max(down, 6));
  }
  context.textAlign = "center";
}

/**
 * @param {HTMLCanvasElement} canvas @param {View} view @param {Exhibit} exhibit @param {Layer[]} scene
 * @param {import("./palette.js").Palette} palette @param {boolean} isNumbered
 */
export function paintScene(canvas, view, exhibit, scene, palette, isNumbered) {
  const { tour } = exhibit;
  const { scale } = view;
  const context = freshContext(canvas, view);
  context.fillStyle = palette.faint;
  paintAxes(context, view, tour);
  clipToBoard(context, view);
  const { columns, rows } = visibleLines(view, tour);
  /** @type {Square[]} */
  const squares =
    scale < 16 ? [] : rows.flatMap((y) => columns.map((x) => /** @type {Square} */ ([x, y])));
  context.fillStyle = palette.square;
  for (const [x, y] of squares.filter(([x, y]) => (x + y) % 2 === 0)) {
    context.fillRect(view.left + x * scale, view.top + (tour.height - 1 - y) * scale, scale, scale);
  }
  for (const each of scene) paintLayer(context, view, each);
  if (!isNumbered || scale < NUMBERED_SCALE) return;
  const digits = Math.max(3, String(tour.codes.length).length);
  const size = Math.min(15, (1.35 * scale) / digits);
  context.font = `${size}px system-ui, sans-serif`;
  [context.fillStyle, context.strokeStyle, context.lineWidth] = [palette.ink, palette.paper, 3];
  for (const square of squares) {
    const number = visitNumber(exhibit, square[1] * tour.width + square[0]);
    const [x, y] = pixelOf(view, centreOf(tour, square));
    context.strokeText(number, x, y - 0.31 * scale);
    context.fillText(number, x, y - 0.31 * scale);
  }
}
