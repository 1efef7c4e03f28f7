// Between a board's cells and a canvas's pixels.

import { clamp } from "./words.js";

/** The room around the board, in pixels. The names of the rows and columns are left and below. */
export const GUTTER = { left: 28, top: 4, right: 4, bottom: 20 };
const LARGEST_CELL = 140;

/** @param {{ width: number, height: number }} canvas */
const roomIn = ({ width, height }) =>
  [width - GUTTER.left - GUTTER.right, height - GUTTER.top - GUTTER.bottom].map((length) =>
    Math.max(length, 1),
  );

/** The nearest camera that keeps the board in view. @param {Camera} camera @param {Grid} grid @param {{ width: number, height: number }} canvas */
export function confine(camera, grid, canvas) {
  const [across, down] = roomIn(canvas);
  const fit = Math.min(across / grid.width, down / grid.height);
  const zoom = clamp(camera.zoom, 1, LARGEST_CELL / fit);
  const within = (/** @type {number} */ share, /** @type {number} */ seen) =>
    seen >= 1 ? 0.5 : clamp(share, seen / 2, 1 - seen / 2);
  const scale = fit * zoom;
  return {
    x: within(camera.x, across / scale / grid.width),
    y: within(camera.y, down / scale / grid.height),
    zoom,
    scale,
  };
}

/** @param {Camera} camera @param {Grid} grid @param {{ width: number, height: number }} canvas @returns {View} */
export function viewOf(camera, grid, canvas) {
  const { x, y, scale } = confine(camera, grid, canvas);
  const [across, down] = roomIn(canvas);
  const [left, top] = [
    GUTTER.left + across / 2 - x * grid.width * scale,
    GUTTER.top + down / 2 - y * grid.height * scale,
  ];
  return { width: canvas.width, height: canvas.height, left, top, scale };
}

/**
 * The camera after zooming by `factor`, with what was under the pixel `from` now under `to`.
 * @param {Camera} camera @param {Grid} grid @param {View} view @param {number} factor
 * @param {number[]} from @param {number[]} to
 * @returns {Camera}
 */
export function moveCamera(camera, grid, view, factor, from, to) {
  const { zoom, scale } = confine(
    { ...camera, zoom: confine(camera, grid, view).zoom * factor },
    grid,
    view,
  );
  const [across, down] = roomIn(view);
  const x =
    ((from[0] - view.left) / view.scale + (GUTTER.left + across / 2 - to[0]) / scale) / grid.width;
  const y =
    ((from[1] - view.top) / view.scale + (GUTTER.top + down / 2 - to[1]) / scale) / grid.height;
  return confine({ x, y, zoom }, grid, view);
}

/** @param {View} view @param {number[]} point */
export const pixelOf = ({ left, top, scale }, [x, y]) => [left + x * scale, top + y * scale];

/** @param {View} view @param {Grid} grid @param {number[]} pixel @returns {Square} */
export const squareUnder = ({ left, top, scale }, { height }, [x, y]) => [
  Math.floor((x - left) / scale),
  height - 1 - Math.floor((y - top) / scale),
];

/** @param {View} view @param {number[]} pixel */
export const isInView = ({ width, height }, [x, y]) =>
  x >= GUTTER.left && x <= width - GUTTER.right && y >= GUTTER.top && y <= height - GUTTER.bottom;
