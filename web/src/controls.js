// The rows of tours, the size and the marks, which both boards share.

import { BEST, BUILT_IN, FILES, PASTED, entryOf, nearestSize, neighbour } from "./catalogue.js";
import { button, find, html, watcher } from "./dom.js";
import { HAS_GALLERY, connectGallery } from "./gallery.js";
import { DATA, SMALLEST } from "./knowledge.js";
import { choose } from "./pane.js";
import { evenSize, onChange, show, state, update } from "./state.js";

/** @typedef {import("./catalogue.js").Entry} Entry */

/** A row of buttons, one for each of the entries that it has at the time. @param {string} selector @param {() => Entry[]} entriesNow */
function connectSteps(selector, entriesNow) {
  const row = find(document, selector, HTMLElement);
  /** @type {{ entry: Entry, element: HTMLElement, summary: HTMLElement }[]} */
  let steps = [];
  const stepOf = (/** @type {Entry} */ entry) => {
    const summary = html("span", "faint");
    const element = button(
      "",
      () => choose("a", entry.id),
      html("strong", "", entry.label),
      summary,
    );
    element.title = entry.title;
    return { entry, element, summary };
  };
  const [hasChanged, hasOthers, hasMoved] = [watcher(), watcher(), watcher()];
  onChange(() => {
    if (!hasChanged(state.a, state.b, state.n)) return;
    const entries = entriesNow();
    if (hasOthers(entries.map(({ id }) => id).join())) {
      steps = entries.map(stepOf);
      row.replaceChildren(...steps.map(({ element }) => element));
      row.hidden = steps.length === 0;
    }
    for (const { entry, element, summary } of steps) {
      const size = nearestSize(entry, state.n);
      summary.textContent = size && size !== state.n ? `at n = ${size}` : entry.summary(size);
      element.ariaPressed = String(entry.id === state.a);
      element.classList.toggle("beside", entry.id === state.b && entry.id !== state.a);
    }
    const chosen = steps.find(({ entry }) => entry.id === state.a)?.element;
    if (hasMoved(state.a) && chosen)
      row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
  });
}

/** Why a size that was typed is not the one shown, or nothing if it is. @param {number} typed */
function sizeRemark(typed) {
  const instead = `This is n = ${state.n}.`;
  if (typed === state.n) return "";
  if (!Number.isInteger(typed)) return `The size is a whole number. ${instead}`;
  if (typed < SMALLEST)
    return `No board below ${SMALLEST} × ${SMALLEST} has a closed tour. ${instead}`;
  if (typed % 2 === 1) return `An odd board has no closed tour. ${instead}`;
  return `This page stops at n = ${state.n}. The command “destrier tour” writes larger tours.`;
}

/** Wires the box for n and the remark that are inside an element. @param {ParentNode} parent */
export function connectSizeBox(parent) {
  const number = find(parent, "[type=number]", HTMLInputElement);
  const remark = find(parent, ".size-remark", HTMLElement);
  const hasChanged = watcher();
  number.max = String(DATA.largest);
  number.addEventListener("change", () => {
    const typed = number.valueAsNumber;
    show({ n: evenSize(Number.isNaN(typed) ? state.n : typed) });
    hasChanged(state.n);
    [number.value, remark.textContent] = [String(state.n), sizeRemark(typed)];
  });
  onChange(() => {
    if (hasChanged(state.n)) [number.value, remark.textContent] = [String(state.n), ""];
  });
}

function connectSize() {
  const size = find(document, "#size", HTMLElement);
  const slider = find(size, "[type=range]", HTMLInputElement);
  connectSizeBox(find(document, "#options", HTMLElement));
  slider.max = String(DATA.largest);
  slider.addEventListener("input", () => show({ n: slider.valueAsNumber }));
  onChange(() => {
    slider.value = String(state.n);
    size.hidden = !BUILT_IN.some(({ id }) => id === state.a || id === state.b);
  });
}

function connectOptions() {
  const boxes = [...find(document, "#marks", HTMLElement).querySelectorAll("input")];
  const colouring = find(document, "#colouring", HTMLSelectElement);
  const compare = find(document, "#compare", HTMLInputElement);
  for (const box of boxes) {
    box.addEventListener("change", () =>
      update({ marks: boxes.filter((it) => it.checked).map((it) => it.value) }),
    );
  }
  colouring.addEventListener("change", () => update({ colouring: colouring.value }));
  compare.addEventListener("change", () => {
    const { measure } = entryOf(state.a);
    const isFirst = !measure || state.a === BEST[measure].id;
    update({ b: compare.checked ? neighbour(state.a, isFirst ? 1 : -1).id : null });
  });
  const hasChanged = watcher();
  onChange(() => {
    if (!hasChanged(state.marks, state.colouring, state.b)) return;
    for (const box of boxes) box.checked = state.marks.includes(box.value);
    colouring.value = state.colouring;
    compare.checked = state.b !== null;
  });
}

export function connectControls() {
  connectSteps("#files", () => [...(HAS_GALLERY ? [] : FILES), ...PASTED]);
  connectGallery();
  connectSteps("#best", () => Object.values(BEST));
  connectSteps("#steps", () => {
    const { measure = "turns" } = entryOf(state.a);
    return BUILT_IN.filter((entry) => entry.measure === measure && entry !== BEST[measure]);
  });
  connectSize();
  connectOptions();
}
