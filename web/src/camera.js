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

/**
 * The nearest camera under which the board covers all that it covers when fitted. A zoom about any
 * point of the board obeys this already, so that point stays where it is.
 * @param {Camera} camera @param {Grid} grid @param {{ width: number, height: number }} canvas
 */
export function confine(camera, grid, canvas) {
  const [across, down] = roomIn(canvas);
  const fit = Math.min(across / grid.width, down / grid.height);
  const zoom = clamp(camera.zoom, 1, LARGEST_CELL / fit);
  const within = (/** @type {number} */ share) => clamp(share, 0.5 / zoom, 1 - 0.5 / zoom);
  return { x: within(camera.x), y: within(camera.y), zoom, scale: fit * zoom };
}

/**
 * The camera for a board so many times larger. Squares keep their size, and a view near a side keeps
 * its distance from that side.
 * @param {Camera} camera @param {number} factor @returns {Camera}
 */
export function growCamera({ x, y, zoom }, factor) {
  const kept = (/** @type {number} */ share) => {
    const side = Math.round(share);
    return Math.abs(share - side) < 1 / 3 ? clamp(side + (share - side) / factor, 0, 1) : share;
  };
  return { x: kept(x), y: kept(y), zoom: zoom > 1 ? Math.max(1, zoom * factor) : 1 };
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
