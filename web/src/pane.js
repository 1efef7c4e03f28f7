// A board with its chooser, its buttons and its facts. The page has two.

import { Board } from "./board.js";
import { BEST, BUILT_IN, FILES, PASTED, entryOf, exhibitOf, neighbour } from "./catalogue.js";
import { find, html, watcher } from "./dom.js";
import { savePicture, saveTour } from "./downloads.js";
import { factElements, legendElements } from "./facts.js";
import { MEASURES } from "./knowledge.js";
import { NUMBERED_SCALE } from "./paint.js";
import { screenPalette } from "./palette.js";
import { buildScene, isOrderInDoubt } from "./scene.js";
import { FITTED, lookOf, show, state, update } from "./state.js";
import { countMoves } from "./tour.js";

/** @type {Record<string, Square | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Shows a tour on one side. The view is kept among constructions, to compare one place. @param {"a" | "b"} side @param {string} id */
export function choose(side, id) {
  const [old, { measure, colouring }] = [lookOf(state.a), lookOf(id)];
  // The marks and colours follow the tour, unless the user has changed them.
  const look = side === "a" && {
    measure,
    ...(state.marks.join() === old.measure && { marks: [measure] }),
    ...(state.colouring === old.colouring && { colouring }),
  };
  const isUsers = [id, state[side] ?? id].some((it) => !entryOf(it).measure);
  show({ [side]: id, ...look, ...(isUsers && { camera: FITTED, cell: null }) });
}

/** Brings the first board onto the screen, and gives it the keys. */
export function revealBoard() {
  const board = find(document, "#pane-a .board", HTMLElement);
  board.focus({ preventScroll: true });
  board.scrollIntoView({ block: "nearest" });
}

/** @param {Measure} measure @param {number} n */
export function showBest(measure, n) {
  choose("a", BEST[measure].id);
  show({ n });
  revealBoard();
}

/** @param {string} label @param {import("./catalogue.js").Entry[]} entries */
function optionGroup(label, entries) {
  const options = entries.map(
    (it) =>
      new Option(
        it.measure && it.label !== it.title ? `${it.label}: ${it.title}` : it.label,
        it.id,
      ),
  );
  return entries.length ? [Object.assign(html("optgroup", "", ...options), { label })] : [];
}

const chooserOptions = () => [
  ...optionGroup("Your tours", [...FILES, ...PASTED]),
  ...MEASURES.flatMap((measure) =>
    optionGroup(
      `Few ${measure}`,
      BUILT_IN.filter((it) => it.measure === measure),
    ),
  ),
];

export class Pane {
  /** @type {Exhibit | undefined} */
  #exhibit;
  /** @type {Layer[]} */
  #scene = [];
  #changed = {
    entries: watcher(),
    exhibit: watcher(),
    facts: watcher(),
    scene: watcher(),
    legend: watcher(),
  };

  /** @param {"a" | "b"} side @param {import("./player.js").Player} player */
  constructor(side, player) {
    this.side = side;
    this.player = player;
    const template = find(document, "#pane", HTMLTemplateElement);
    this.root = find(document.importNode(template.content, true), ".pane", HTMLElement);
    this.root.id = `pane-${side}`;
    this.root.ariaLabel = side === "a" ? "First tour" : "Second tour";
    this.board = new Board(find(this.root, ".board", HTMLElement), () => this.exhibit);
    this.renderPlayer = player.connect(this.root);
    this.chooser = find(this.root, ".chooser select", HTMLSelectElement);
    this.chooser.addEventListener("change", () => choose(side, this.chooser.value));
    this.#listen();
    find(document, "#panes", HTMLElement).append(this.root);
  }

  get exhibit() {
    const id = state[this.side] ?? state.a;
    if (this.#changed.exhibit(id, state.n) || !this.#exhibit)
      this.#exhibit = exhibitOf(id, state.n);
    return this.#exhibit;
  }

  #listen() {
    const { board, player } = this;
    /** Each action, with the name of its button and its keys. @type {[string, string[], () => void][]} */
    const actions = [
      ["previous", ["["], () => choose(this.side, neighbour(this.exhibit.id, -1).id)],
      ["next", ["]"], () => choose(this.side, neighbour(this.exhibit.id, 1).id)],
      ["in", ["+", "="], () => board.zoom(1.6)],
      ["out", ["-"], () => board.zoom(1 / 1.6)],
      ["fit", ["0"], () => board.fit()],
      ["corner", ["c", "C"], () => board.nextCorner()],
      ["svg", [], () => savePicture(this.exhibit, state)],
      ["tour", [], () => saveTour(this.exhibit)],
      ["", [" "], () => player.toggle()],
      ["back", [","], () => player.seek(Math.ceil(state.step) - 1)],
      ["on", ["."], () => player.seek(Math.floor(state.step) + 1)],
      ["", ["Escape"], () => update({ cell: null, step: 0, playing: false })],
    ];
    for (const [name, , action] of actions.filter(([name]) => name)) {
      find(this.root, `[data-action=${name}]`, HTMLElement).addEventListener("click", action);
    }
    this.root.addEventListener("keydown", (event) => {
      const direction = ARROWS[event.key];
      // The controls about the board have their own uses for these keys.
      const isTaken = direction || event.key === " " || event.target === this.chooser;
      if (isTaken && event.target !== board.element) return;
      const action = direction
        ? () => (event.shiftKey ? board.pan(direction) : board.nudge(direction))
        : actions.find(([, keys]) => keys.includes(event.key))?.[2];
      // The browser keeps its shortcuts, but some keyboards need Alt or AltGr for a bracket.
      const isShortcut =
        event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
      if (!action || isShortcut) return;
      event.preventDefault();
      action();
    });
  }

  #renderFacts() {
    const { exhibit, board } = this;
    const { tour, title, file } = exhibit;
    this.chooser.value = exhibit.id;
    board.element.ariaLabel = `${title}, ${tour.width} by ${tour.height}`;
    const goTo = (/** @type {Square} */ square) => {
      board.goTo(square);
      board.element.scrollIntoView({ block: "nearest" });
    };
    find(this.root, ".facts", HTMLElement).replaceChildren(
      ...factElements(exhibit, state.marks.includes("slack"), goTo),
    );
    find(this.root, "[data-action=tour]", HTMLButtonElement).disabled =
      file?.audit.kind === "broken";
  }

  /** Why something cannot be seen. */
  #remarks() {
    const { bands, folds, corners, slack } = this.exhibit;
    const { scale } = this.board.view;
    /** @type {Record<string, string | false | undefined>} */
    const remarks = {
      band: !bands && !folds && "This tour has no repeated band.",
      corners: !corners && "No corners are defined here.",
      slack: !slack && "No slack is given for this tour.",
      numbers: isOrderInDoubt(this.exhibit)
        ? "The faults leave the order in doubt, so there are no numbers."
        : scale < NUMBERED_SCALE && "Zoom in to see the numbers.",
    };
    const hint = scale < 3 ? ["Zoom in, or press Corner, to see single moves."] : [];
    return [...state.marks.flatMap((mark) => remarks[mark] || []), ...hint];
  }

  render() {
    const [exhibit, palette] = [this.exhibit, screenPalette()];
    if (this.#changed.entries(PASTED.length)) this.chooser.replaceChildren(...chooserOptions());
    if (this.#changed.facts(exhibit, PASTED.length, state.marks.includes("slack")))
      this.#renderFacts();
    if (this.#changed.scene(exhibit, palette, state.marks, state.colouring))
      this.#scene = buildScene(exhibit, state, palette);
    const remarks = this.#remarks();
    if (this.#changed.legend(this.#scene, remarks.join())) {
      find(this.root, ".legend", HTMLElement).replaceChildren(
        ...legendElements(this.#scene, remarks),
      );
    }
    const moves = countMoves(exhibit.tour);
    this.renderPlayer(moves);
    this.board.render(this.#scene, state.step > 0 && state.step < moves);
  }
}
