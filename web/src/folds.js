// The members of a folded family, as section 1 of models/folds.md defines them.

/** Ties between weights are broken as the checker breaks them. */
const FINE = 1024;

/** @param {string} word */
const bitsOf = (word) => [...word].reduce((bits, code) => bits | (1 << Number(code)), 0);

/** For a seam, the codes that it gives a cell, if any. @param {Layout} layout @param {Layout["seams"][number]} seam */
function seamReader({ points }, { ends, steps, cells }) {
  const [from, to] = ends.map((end) => points[end]);
  const [dx, dy] = [(to[0] - from[0]) / steps, (to[1] - from[1]) / steps];
  const keyOf = (/** @type {number} */ x, /** @type {number} */ y) => {
    const along = Math.floor((x * dx + y * dy) / (dx * dx + dy * dy));
    return `${x - along * dx},${y - along * dy}`;
  };
  const words = new Map(cells.map(([x, y, word]) => [keyOf(x, y), bitsOf(word)]));
  return (/** @type {number} */ x, /** @type {number} */ y) => words.get(keyOf(x, y));
}

/** Member t. @param {Grid} base @param {Layout} layout @param {number} period @param {number} t @returns {Grid} */
export function unfold(base, layout, period, t) {
  const { points, triangles } = layout;
  const n = base.width + period * t;
  const codes = new Uint8Array(n * n);
  const seams = layout.seams.map((seam) => ({ ...seam, wordAt: seamReader(layout, seam) }));
  for (const { corners, field } of triangles) {
    const straight = bitsOf(field);
    /** Each corner's weight at a cell, which grows with the distance from the opposite edge. */
    const weighers = corners.map((_, place) => {
      const [from, to] = [1, 2].map((on) => points[corners[(place + on) % 3]]);
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      const edge = 2 * n * (dx * from[1] - dy * from[0]);
      return (/** @type {number} */ x, /** @type {number} */ y) =>
        ((period * (dx * (2 * y + 1) - dy * (2 * x + 1)) - edge) * FINE - dy) * FINE + dx;
    });
    // The weights add up to this on the base, and to more on a larger board.
    const whole = (weighers.reduce((sum, weigh) => sum + weigh(0, 0), 0) / n) * base.width;
    for (let y = 0; y < n; y++) {
      for (let x = 0; x < n; x++) {
        if (codes[y * n + x] || weighers.some((weigh) => weigh(x, y) < 0)) continue;
        const [heavy, middle, light] = weighers
          .map((weigh, place) => ({ weight: weigh(x, y), corner: corners[place] }))
          .sort((one, other) => other.weight - one.weight);
        const [baseX, baseY] = [x - t * points[heavy.corner][0], y - t * points[heavy.corner][1]];
        const isOnEdge = (/** @type {{ ends: number[] }} */ { ends }) =>
          ends.includes(heavy.corner) && ends.includes(middle.corner);
        if (3 * light.weight > whole) codes[y * n + x] = straight;
        else if (2 * middle.weight + light.weight > whole)
          codes[y * n + x] = seams.find(isOnEdge)?.wordAt(baseX, baseY) ?? straight;
        else codes[y * n + x] = base.codes[baseY * base.width + baseX];
      }
    }
  }
  return { ...base, width: n, height: n, codes };
}
