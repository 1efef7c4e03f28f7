// Where moves cross. Each move is taken from the end at which its code is below 4.

/** Past these, as with a very long leaper, the page would hang; it shows the checker's count. */
const MOST_COMPARISONS = 2e8;
const MOST_CROSSINGS = 3e6;

/**
 * Where the move `first` from (0, 0) meets the move `second` from `offset`, as a share of `first`,
 * if they meet inside both.
 * @param {Square} first @param {Square} offset @param {Square} second
 */
function meetingShare(first, offset, second) {
  const cross = (/** @type {Square} */ u, /** @type {Square} */ v) => u[0] * v[1] - u[1] * v[0];
  const area = cross(first, second);
  if (area !== 0) {
    const [mine, theirs] = [cross(offset, second) / area, cross(offset, first) / area];
    return mine > 0 && mine < 1 && theirs > 0 && theirs < 1 ? mine : null;
  }
  // Parallel moves are equal. On one line they may overlap, as those of the (0,2)-leaper do.
  const along = (offset[0] * first[0] + offset[1] * first[1]) / (first[0] ** 2 + first[1] ** 2);
  return cross(first, offset) === 0 && Math.abs(along) < 1 ? (1 + along) / 2 : null;
}

/**
 * Adds the crossings between each cell and the one at `offset` from it.
 * @param {Grid} grid @param {Square} offset @param {number[]} points
 */
function addCrossings({ width, height, steps, codes }, offset, points) {
  const [dx, dy] = offset;
  for (let first = 0; first < 4; first++) {
    for (let second = 0; second < 4; second++) {
      const share = meetingShare(steps[first], offset, steps[second]);
      if (share === null) continue;
      const [alongX, alongY] = [share * steps[first][0], share * steps[first][1]];
      const [end, shift] = [width - Math.max(0, dx), dy * width + dx];
      for (let y = 0; y < height - dy; y++) {
        for (let x = Math.max(0, -dx), at = y * width + x; x < end; x++, at++) {
          if ((codes[at] >> first) & (codes[at + shift] >> second) & 1)
            points.push(x + alongX, y + alongY);
        }
      }
    }
  }
}

/** One point for each pair of moves that cross. @param {Grid} grid */
export function findCrossings(grid) {
  const reach = grid.steps[0][1];
  const [wide, high] = [Math.min(reach, grid.width - 1), Math.min(2 * reach, grid.height - 1)];
  if (4 * wide * high * grid.codes.length > MOST_COMPARISONS) return null;
  /** @type {number[]} */
  const points = [];
  for (let dy = 0; dy <= high; dy++) {
    for (let dx = dy === 0 ? 1 : -wide; dx <= wide; dx++) {
      addCrossings(grid, [dx, dy], points);
      if (points.length > 2 * MOST_CROSSINGS) return null;
    }
  }
  return points;
}
