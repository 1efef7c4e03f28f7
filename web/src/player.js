// The knight's walk, which runs on both boards at once.

import { find } from "./dom.js";
import { SPEEDS, state, update } from "./state.js";
import { clamp, figure } from "./words.js";

/** At the first speed. */
const MOVES_PER_SECOND = 8;

export class Player {
  /** The number of moves in the longest walk on show. */
  moves = 0;
  #frame = 0;

  /** @param {() => void} onMove is told whenever the knight has moved */
  constructor(onMove) {
    this.onMove = onMove;
  }

  /** @param {number} step */
  seek(step) {
    update({ step: clamp(step, 0, this.moves), playing: false });
    this.onMove();
  }

  toggle() {
    if (state.playing) return this.seek(Math.round(state.step));
    update({ playing: true, step: state.step < this.moves ? state.step : 0 });
    let before = performance.now();
    const advance = () => {
      if (!state.playing) return;
      const now = performance.now();
      // A hidden tab gets no frames, and the knight should not leap ahead on its return.
      const seconds = Math.min(now - before, 250) / 1000;
      const step = Math.min(this.moves, state.step + seconds * MOVES_PER_SECOND * state.speed);
      before = now;
      update({ step, playing: step < this.moves });
      this.onMove();
      this.#frame = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(advance);
  }

  /** Wires one board's controls, and returns what brings them up to date. @param {HTMLElement} root */
  connect(root) {
    const play = find(root, "[data-action=play]", HTMLElement);
    const speed = find(root, "[data-action=speed]", HTMLElement);
    const slider = find(root, ".player input", HTMLInputElement);
    const output = find(root, ".player output", HTMLElement);
    play.addEventListener("click", () => this.toggle());
    speed.addEventListener("click", () =>
      update({ speed: SPEEDS[SPEEDS.indexOf(state.speed) + 1] ?? SPEEDS[0] }),
    );
    slider.addEventListener("input", () => this.seek(slider.valueAsNumber));
    return (/** @type {number} */ moves) => {
      const step = Math.min(Math.floor(state.step), moves);
      // The same text node must stay under a pointer, or a click during play could be lost.
      const label = (/** @type {HTMLElement} */ element, /** @type {string} */ text) => {
        if (element.textContent !== text) element.textContent = text;
      };
      label(play, state.playing ? "Pause" : "Play");
      label(speed, `${state.speed}×`);
      speed.ariaLabel = `Speed ${state.speed}×`;
      [slider.max, slider.value] = [String(moves), String(step)];
      output.textContent = `${figure(step)} / ${figure(moves)}`;
      output.style.minWidth = `${2 * figure(moves).length + 2}ch`;
    };
  }
}
