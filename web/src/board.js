// One board on the screen, and the ways of moving about on it.

import { confine, isInView, moveCamera, pixelOf, squareUnder, viewOf } from "./camera.js";
import { find, watcher } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { knightAt, paintChoice, paintWalk, placeTip } from "./overlay.js";
import { clipToBoard, freshContext, paintScene } from "./paint.js";
import { screenPalette } from "./palette.js";
import { centreOf } from "./scene.js";
import { FITTED, redraw, state, update } from "./state.js";
import { encloses } from "./tour.js";
import { clamp } from "./words.js";

/** A close view shows about this many cells across. */
const CLOSE_CELLS = 18;

export class Board {
  /** @type {Square | null} */
  #hovered = null;
  #corner = -1;
  #hasSceneChanged = watcher();

  /** @param {HTMLElement} element @param {() => Exhibit} exhibit */
  constructor(element, exhibit) {
    this.element = element;
    this.exhibit = exhibit;
    listenForGestures(element, {
      move: (factor, from, to) => this.#move(factor, from, to),
      hover: (pixel) => {
        this.#hovered = pixel && this.#squareUnder(pixel);
        redraw();
      },
      tap: (pixel) => {
        const cell = this.#squareUnder(pixel);
        update({ cell: String(cell) === String(state.cell) ? null : cell });
      },
      isZoomed: () => this.#isZoomed(),
    });
    new ResizeObserver(redraw).observe(element);
  }

  get view() {
    const { clientWidth: width, clientHeight: height } = this.element;
    return viewOf(state.camera, this.exhibit().tour, { width, height });
  }

  #isZoomed() {
    return confine(state.camera, this.exhibit().tour, this.view).zoom > 1;
  }

  /** @param {number[]} pixel */
  #squareUnder(pixel) {
    const { tour } = this.exhibit();
    const square = squareUnder(this.view, tour, pixel);
    return isInView(this.view, pixel) && encloses(tour, square) ? square : null;
  }

  /** @param {number} factor @param {number[]} from @param {number[]} to */
  #move(factor, from, to) {
    this.#hovered = null;
    update({ camera: moveCamera(state.camera, this.exhibit().tour, this.view, factor, from, to) });
  }

  /** About the chosen square if it is in view, or else the middle. @param {number} factor */
  zoom(factor) {
    const { view } = this;
    const chosen = state.cell && pixelOf(view, centreOf(this.exhibit().tour, state.cell));
    const pivot = chosen && isInView(view, chosen) ? chosen : [view.width / 2, view.height / 2];
    this.#move(factor, pivot, pivot);
  }

  /** @param {Square} direction */
  pan([dx, dy]) {
    this.#move(1, [0, 0], [-80 * dx, 80 * dy]);
  }

  fit() {
    this.#corner = -1;
    update({ camera: FITTED });
  }

  #closeZoom() {
    const { width, height } = this.exhibit().tour;
    return Math.max(1, Math.max(width, height) / CLOSE_CELLS);
  }

  /** Goes round the corners, anticlockwise from a1. */
  nextCorner() {
    this.#corner = (this.#corner + 1) % 4;
    const [x, y] = [[0, 1, 1, 0][this.#corner], [1, 1, 0, 0][this.#corner]];
    update({ camera: { x, y, zoom: Math.max(1.5, this.#closeZoom()) } });
  }

  /** Chooses a square and looks at it. @param {Square} cell */
  goTo(cell, zoom = this.#closeZoom()) {
    const { tour } = this.exhibit();
    const [x, y] = centreOf(tour, cell);
    update({ cell, camera: { x: x / tour.width, y: y / tour.height, zoom } });
  }

  /** Brings the knight back to the middle of a close view when it nears the edge. */
  followKnight() {
    const { tour } = this.exhibit();
    const knight = knightAt(tour, state.step);
    if (!knight || !this.#isZoomed()) return;
    const { view } = this;
    const [x, y] = pixelOf(view, knight);
    if (Math.max(Math.abs(x / view.width - 0.5), Math.abs(y / view.height - 0.5)) < 0.4) return;
    const { zoom } = state.camera;
    update({ camera: { x: knight[0] / tour.width, y: knight[1] / tour.height, zoom } });
  }

  /** Chooses the next square in a direction; the first is in the middle of the view. @param {Square} direction */
  nudge([dx, dy]) {
    const [{ tour }, view] = [this.exhibit(), this.view];
    const [x, y] = state.cell
      ? [state.cell[0] + dx, state.cell[1] + dy]
      : squareUnder(view, tour, [view.width / 2, view.height / 2]);
    /** @type {Square} */
    const cell = [clamp(x, 0, tour.width - 1), clamp(y, 0, tour.height - 1)];
    this.#hovered = null;
    if (isInView(view, pixelOf(view, centreOf(tour, cell)))) update({ cell });
    else this.goTo(cell, state.camera.zoom);
  }

  /** @param {Layer[]} scene @param {boolean} isWalking */
  render(scene, isWalking) {
    const [exhibit, view, palette] = [this.exhibit(), this.view, screenPalette()];
    const canvas = find(this.element, ".scene", HTMLCanvasElement);
    if (this.#hasSceneChanged(scene, devicePixelRatio, ...Object.values(view))) {
      paintScene(canvas, view, exhibit, scene, palette, state.marks.includes("numbers"));
    }
    canvas.style.opacity = isWalking ? "0.3" : "1";
    this.element.classList.toggle("zoomed", this.#isZoomed());

    const context = freshContext(find(this.element, ".overlay", HTMLCanvasElement), view);
    clipToBoard(context, view);
    if (isWalking) paintWalk(context, view, exhibit, state.step, palette);
    const chosen =
      [this.#hovered, state.cell].find((square) => square && encloses(exhibit.tour, square)) ??
      null;
    if (chosen) paintChoice(context, view, exhibit.tour, chosen, palette);
    placeTip(find(this.element, ".tip", HTMLElement), view, exhibit, chosen);
  }
}
