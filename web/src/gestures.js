// The mouse, the wheel and fingers on a board.

/**
 * @typedef {object} GestureTarget
 * @property {(factor: number, from: number[], to: number[]) => void} move
 * @property {(pixel: number[] | null) => void} hover
 * @property {(pixel: number[]) => void} tap
 * @property {() => boolean} isZoomed
 */

/** A press that travels no more pixels than this is a tap. */
const TAP_TRAVEL = 5;

/** A turn of the wheel within so many milliseconds of a scroll is part of that scroll. */
const SCROLL_PAUSE = 400;

/** @param {HTMLElement} element @param {GestureTarget} target */
export function listenForGestures(element, target) {
  /** @type {Map<number, number[]>} */
  const pressed = new Map();
  let travel = 0;
  let scrolledAt = -Infinity;
  const pixelAt = (/** @type {MouseEvent} */ event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const grip = () => {
    const [one, other = one] = pressed.values();
    const spread = Math.hypot(one[0] - other[0], one[1] - other[1]) || 1;
    return { middle: one.map((value, axis) => (value + other[axis]) / 2), spread };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelAt(event));
    travel = pressed.size > 1 ? Infinity : 0;
  });
  element.addEventListener("pointermove", (event) => {
    if (!pressed.has(event.pointerId)) return target.hover(pixelAt(event));
    const before = grip();
    pressed.set(event.pointerId, pixelAt(event));
    const { middle, spread } = grip();
    travel += Math.hypot(middle[0] - before.middle[0], middle[1] - before.middle[1]);
    target.hover(null);
    target.move(spread / before.spread, before.middle, middle);
  });
  element.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travel <= TAP_TRAVEL) target.tap(pixelAt(event));
  });
  element.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  element.addEventListener("pointerleave", () => target.hover(null));
  element.addEventListener("dblclick", (event) => target.move(2, pixelAt(event), pixelAt(event)));
  addEventListener("scroll", (event) => (scrolledAt = event.timeStamp));
  /** The wheel is the page's, unless the board was chosen or the page has nowhere to go. @param {WheelEvent} event */
  const isZoom = ({ ctrlKey, deltaY, timeStamp }) => {
    if (ctrlKey) return true;
    if (timeStamp - scrolledAt < SCROLL_PAUSE) return false;
    const isChosen = document.activeElement === element;
    return deltaY < 0 ? isChosen || scrollY === 0 : isChosen && target.isZoomed();
  };
  element.addEventListener(
    "wheel",
    (event) => {
      if (!isZoom(event)) return;
      event.preventDefault();
      element.focus({ preventScroll: true });
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
      target.move(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pixelAt(event), pixelAt(event));
    },
    { passive: false },
  );
}
