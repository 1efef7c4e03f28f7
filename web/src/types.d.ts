// What src/run/explore writes into the page, and then the shapes that the scripts share.

/** A sentence of the checker's, and the certificate that it comes from. */
interface Proved {
  text: string;
  source: string;
}

/** In units of 1 / `scale` of a turn. `cells` has [x, y, slack] wherever there is any. */
interface Slack {
  scale: number;
  corner: number;
  cells: [number, number, number][];
}

interface Family {
  theorem: {
    size: number;
    band: number;
    period: number;
    objective: string;
    value: number;
    growth: number;
    acceleration: number;
  };
  proved: Proved;
  rows: string[];
  /** The slack of the first members. That of the last repeats from column `slackBand`. */
  slacks: Slack[];
  slackBand: number;
}

interface Construction {
  name: string;
  alias: string;
  title: string;
  published: string | null;
  proved: Proved;
  families: Family[];
}

interface Bound extends Proved {
  turns: number;
}

/** A square board that has certificates of its own. */
interface SingleBoard {
  n: number;
  tour: { bound: Bound; rows: string[]; slack: Slack } | null;
  lower: Bound | null;
  recorded: { turns: number; recipe: string } | null;
}

interface Problem {
  kind: string;
  text: string;
  line: number | null;
  squares: string[];
}

interface UserTour {
  name: string;
  /** As `destrier audit --json` prints it. */
  audit: {
    valid: boolean;
    kind: string;
    width: number;
    height: number;
    leaper: [number, number];
    cycles: number | null;
    turns: number | null;
    crossings: number | null;
    problems: Problem[];
    problem_count: number;
    title: string | null;
    understood: string;
    notes: string[];
  };
  headline: string;
  rows: string[];
  holes: Square[];
  walks: Walk[];
  firstNumber: number;
  faultyCells: Square[];
  faultyMoves: [Square, Square][];
  slack: Slack | null;
}

interface PageData {
  program: string;
  largest: number;
  constructions: Construction[];
  lowerBounds: (Proved & { constant: number; from: number })[];
  boards: SingleBoard[];
  /** The published lower and upper bound, by size. */
  published: Record<number, [number | null, number | null]>;
  files: UserTour[];
}

/** [x, y] from 0, with y up. */
type Square = [number, number];

/** Cells by index, y * width + x, in visiting order. */
interface Walk {
  cells: number[];
  closed: boolean;
}

/** One bit per move code in each cell, row by row from the bottom. */
interface Grid {
  width: number;
  height: number;
  steps: Square[];
  codes: Uint8Array;
}

interface Tour extends Grid {
  walks: Walk[];
  /** Each cell's place in the walks, from 1; 0 if it has none. */
  visits: Uint32Array;
  turns: number[];
  /** x and y of each crossing in turn, or null if there are too many to find. */
  crossings: number[] | null;
}

type Standing = "verified" | "recorded" | "published" | "rejected";

interface Claim {
  standing: Standing;
  label: string;
  text: string;
  source?: string;
  command?: string;
}

/** A tour, with all that the page says about it. */
interface Exhibit {
  id: string;
  title: string;
  fileName: string;
  tour: Tour;
  /** In turns, by cell index. */
  slack: Map<number, number> | null;
  /** How far the corner blocks reach from the low sides and from the high sides. */
  corners: [number, number] | null;
  band: { start: number; period: number; copies: number } | null;
  /** The counts that the checker vouches for. */
  checked: { turns?: number | null; crossings?: number | null };
  claims: Claim[];
  notice: string;
  file?: UserTour;
}

/** The middle of the view, as shares of the board from its top left; zoom 1 fits the board. */
interface Camera {
  x: number;
  y: number;
  zoom: number;
}

/** A picture's point (x, y), with y down, is at the pixel (left + x * scale, top + y * scale). */
interface View {
  width: number;
  height: number;
  left: number;
  top: number;
  scale: number;
}

/** `numbers` has x, y for a dot; x, y, x, y for a line; and x, y, width, height for a box. */
interface Layer {
  shape: "dot" | "line" | "box" | "frame";
  numbers: number[];
  colour: string;
  /** A dot's diameter or a line's width, in cells, and the least that it may be in pixels. */
  size: number;
  least: number;
  label?: string;
}

interface State {
  a: string;
  b: string | null;
  n: number;
  marks: string[];
  colouring: string;
  camera: Camera;
  cell: Square | null;
  /** The moves played; a fraction while the knight is in the air. */
  step: number;
  playing: boolean;
  speed: number;
  range: number;
  history: boolean;
}
