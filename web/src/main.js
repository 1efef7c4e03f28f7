// Starts the page.

import { connectBounds } from "./bounds.js";
import { connectControls } from "./controls.js";
import { find } from "./dom.js";
import { DATA } from "./knowledge.js";
import { DARK_SCHEME } from "./palette.js";
import { Pane } from "./pane.js";
import { connectPaste } from "./paste.js";
import { Player } from "./player.js";
import { tellResults } from "./results.js";
import { onChange, redraw, state } from "./state.js";
import { countMoves } from "./tour.js";

function connectPanes() {
  const player = new Player(() => panes[0].board.followKnight());
  /** @type {Pane[]} */
  const panes = [new Pane("a", player), new Pane("b", player)];
  onChange(() => {
    const shown = panes.filter(({ side }) => state[side] !== null);
    find(document, "#panes", HTMLElement).classList.toggle("two", shown.length === 2);
    for (const pane of panes) pane.root.hidden = !shown.includes(pane);
    player.moves = Math.max(...shown.map(({ exhibit }) => countMoves(exhibit.tour)));
    for (const pane of shown) pane.render();
  });
}

find(document, "#program", HTMLElement).textContent = DATA.program;
DARK_SCHEME.addEventListener("change", redraw);
tellResults();
connectControls();
connectPaste();
connectPanes();
connectBounds();
