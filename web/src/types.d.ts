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

type Measure = "turns" | "crossings";

/** The `width` columns from each of `starts`, and the same rows. */
interface Bands {
  starts: number[];
  width: number;
  /** The slack of the first members. That of the last repeats from the columns `slackStarts`. */
  slacks: Slack[];
  slackStarts: number[];
}

/** As in docs/formats/folds.md. */
interface Layout {
  points: Square[];
  triangles: { corners: number[]; field: string }[];
  seams: { ends: number[]; steps: number; cells: [number, number, string][] }[];
}

interface Family {
  theorem: {
    size: number;
    period: number;
    objective: Measure;
    value: number;
    growth: number;
    acceleration: number;
  };
  /** The cost in terms of n. */
  formula: string;
  proved: Proved;
  rows: string[];
  growth: Bands | { layout: Layout };
}

interface Construction {
  name: string;
  alias: string;
  title: string;
  published: string | null;
  /** What its families prove together, and from which size, if they reach every even residue. */
  proved: (Proved & { from: number }) | null;
  families: Family[];
}

interface Bound extends Proved {
  cost: number;
}

/** A square board that has certificates of its own. */
interface SingleBoard {
  n: number;
  tour: { bound: Bound; rows: string[]; slack: Slack | null } | null;
  lower: Bound | null;
  recorded: { cost: number; recipe: string } | null;
}

/** What is known of one measure. */
interface Records {
  /** At least `slope` × n − `constant`, for every n from `from`. */
  lowerBounds: (Proved & { slope: number; constant: number; from: number })[];
  boards: SingleBoard[];
  /** The published lower and upper bound, by size. */
  published: Record<number, [number | null, number | null]>;
}

/** At least 8n − `constant` turns, for n = `from`, `from` + `step`, and so on. */
interface Progression {
  from: number;
  step: number;
  constant: number;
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
  turns: Records;
  crossings: Records;
  formula: { shape: string; bounds: Progression[]; verified: boolean; source: string }[];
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

type Standing = "verified" | "recorded" | "published" | "unchecked" | "rejected";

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
  bands?: { starts: number[]; width: number; copies: number };
  folds?: { layout: Layout; period: number };
  /** The counts that the checker vouches for. */
  checked: { turns?: number | null; crossings?: number | null };
  claims: Claim[];
  notice: string;
  /** Whether the tour is optimal. */
  verdict?: string;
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
  /** What the chart shows. */
  measure: Measure;
  range: number;
  history: boolean;
}
