"""The peer to beat: fewest turns of a closed n x n knight's tour, by OR-Tools CP-SAT.

It has a variable for each cell and pair of moves, a circuit constraint, the residual objective of
the four-column argument, and that argument's bound on each corner.
"""

import argparse
import itertools
import json
from collections.abc import Sequence

from ortools.sat.python import cp_model

Cell = tuple[int, int]

STEPS: list[Cell] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
CORNER_SIZE = 4
LEAST_CORNER_RESIDUAL = -7


def side_charge(distance: int, neighbour_distances: Sequence[int]) -> int:
    """A cell's charge for one side. Along a side, the charges of any 2-factor add up to 2n."""
    if distance == 0:
        return 1
    if distance in (1, 2):
        return sum(d in (0, 3) for d in neighbour_distances) - 1
    if distance == 3:
        return 1 - sum(d in (1, 2) for d in neighbour_distances)
    return 0


def distances(cell: Cell, n: int) -> list[int]:
    """The distances to the left, right, bottom and top."""
    return [cell[0], n - 1 - cell[0], cell[1], n - 1 - cell[1]]


def build(n: int, straight_depth: int) -> cp_model.CpModel:
    model = cp_model.CpModel()
    cells = [(x, y) for x in range(n) for y in range(n)]
    index = {cell: number for number, cell in enumerate(cells)}
    neighbours = {
        (x, y): [(x + dx, y + dy) for dx, dy in STEPS if (x + dx, y + dy) in index]
        for x, y in cells
    }
    arcs = {(a, b): model.new_bool_var("") for a in cells for b in neighbours[a]}
    model.add_circuit([(index[a], index[b], arc) for (a, b), arc in arcs.items()])
    # A tour can be walked either way round.
    model.add(arcs[(0, 0), (1, 2)] == 1)

    residual: dict[Cell, cp_model.LinearExpr] = {}
    for cell in cells:
        own = distances(cell, n)
        pairs: dict[tuple[Cell, Cell], cp_model.IntVar] = {}
        weights: list[int] = []
        for a, b in itertools.combinations(neighbours[cell], 2):
            is_turn = (a[0] + b[0], a[1] + b[1]) != (2 * cell[0], 2 * cell[1])
            if is_turn and min(own) >= straight_depth:
                continue
            pairs[a, b] = model.new_bool_var("")
            sides = zip(own, distances(a, n), distances(b, n), strict=True)
            weights.append(is_turn - sum(side_charge(d, others) for d, *others in sides))
        model.add_exactly_one(pairs.values())
        for other in neighbours[cell]:
            holding = [chosen for pair, chosen in pairs.items() if other in pair]
            model.add(sum(holding) == arcs[cell, other] + arcs[other, cell])
        residual[cell] = cp_model.LinearExpr.weighted_sum(list(pairs.values()), weights)

    for xs, ys in itertools.product([range(CORNER_SIZE), range(n - CORNER_SIZE, n)], repeat=2):
        model.add(sum(residual[x, y] for x in xs for y in ys) >= LEAST_CORNER_RESIDUAL)
    model.minimize(8 * n + sum(residual.values()))
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("n", type=int)
    parser.add_argument("--straight-depth", type=int)
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--time-limit", type=float, required=True)
    arguments = parser.parse_args()

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = arguments.threads
    solver.parameters.max_time_in_seconds = arguments.time_limit
    status = solver.solve(build(arguments.n, arguments.straight_depth or arguments.n))
    has_tour = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    result = {
        "status": solver.status_name(status).lower(),
        "value": round(solver.objective_value) if has_tour else None,
        "bound": round(solver.best_objective_bound),
        "seconds": solver.wall_time,
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
