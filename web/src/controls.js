// The row of constructions, the size and the marks, which both boards share.

import { BUILT_IN, FILES, nearestSize, neighbour } from "./catalogue.js";
import { button, find, html, watcher } from "./dom.js";
import { HAS_GALLERY, connectGallery } from "./gallery.js";
import { DATA } from "./knowledge.js";
import { choose } from "./pane.js";
import { evenSize, onChange, show, state, update } from "./state.js";

/** @param {string} selector @param {import("./catalogue.js").Entry[]} entries */
function connectSteps(selector, entries) {
  const row = find(document, selector, HTMLElement);
  const steps = entries.map((entry) => {
    const summary = html("span", "faint");
    const element = button(
      "",
      () => choose("a", entry.id),
      html("strong", "", entry.label),
      summary,
    );
    element.title = entry.title;
    row.append(element);
    return { entry, element, summary };
  });
  row.hidden = steps.length === 0;
  const [hasChanged, hasMoved] = [watcher(), watcher()];
  onChange(() => {
    if (!hasChanged(state.a, state.b, state.n)) return;
    for (const { entry, element, summary } of steps) {
      const size = nearestSize(entry, state.n);
      summary.textContent =
        size && size !== state.n
          ? `${size > state.n ? "from" : "up to"} n = ${size}`
          : entry.summary(size);
      element.ariaPressed = String(entry.id === state.a);
      element.classList.toggle("beside", entry.id === state.b && entry.id !== state.a);
    }
    const chosen = steps.find(({ entry }) => entry.id === state.a)?.element;
    if (hasMoved(state.a) && chosen)
      row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
  });
}

function connectSize() {
  const [slider, number] = ["#size-slider", "#size-number"].map((id) =>
    find(document, id, HTMLInputElement),
  );
  slider.max = number.max = String(DATA.largest);
  slider.addEventListener("input", () => show({ n: slider.valueAsNumber }));
  number.addEventListener("change", () => {
    show({ n: evenSize(Number.isNaN(number.valueAsNumber) ? state.n : number.valueAsNumber) });
    number.value = String(state.n);
  });
  const hasChanged = watcher();
  onChange(() => {
    if (hasChanged(state.n)) slider.value = number.value = String(state.n);
    slider.disabled = number.disabled = !BUILT_IN.some(
      ({ id }) => id === state.a || id === state.b,
    );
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
    const isFirst = state.a === BUILT_IN[0].id || FILES.some(({ id }) => id === state.a);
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
  connectSteps("#files", HAS_GALLERY ? [] : FILES);
  connectGallery();
  connectSteps("#steps", BUILT_IN);
  connectSize();
  connectOptions();
}
