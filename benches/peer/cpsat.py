"""The peer to beat: a best tour by OR-Tools CP-SAT, asked with the arguments of `destrier solve`.

It has a circuit constraint, and a variable for each cell and pair of moves or for each crossing. For
the closed knight's tours of a square it also has the residual objective of the four-column argument,
and that argument's bound on each corner.
"""

import argparse
import itertools
import json
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Move = tuple[Cell, Cell]

CORNER_SIZE = 4
LEAST_CORNER_RESIDUAL = -7


def read_board(text: str) -> list[Cell]:
    """The cells of a size such as 12 or 6x8, or of a mask file."""
    if Path(text).is_file():
        rows = reversed(Path(text).read_text().split())
        return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    width, _, height = text.partition("x")
    return [(x, y) for y in range(int(height or width)) for x in range(int(width))]


def read_square(name: str) -> Cell:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def cross(one: Move, other: Move) -> bool:
    """For a leaper whose moves pass over no cell's centre."""

    def side(move: Move, cell: Cell) -> int:
        (ax, ay), (bx, by) = move
        return (bx - ax) * (cell[1] - ay) - (by - ay) * (cell[0] - ax)

    return all(side(a, b[0]) * side(a, b[1]) < 0 for a, b in [(one, other), (other, one)])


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


class Tours:
    """The tours of a board, as a model with no objective yet."""

    def __init__(self, cells: list[Cell], leap: tuple[int, int], is_open: bool) -> None:
        self.model = model = cp_model.CpModel()
        index = {cell: number for number, cell in enumerate(cells)}
        steps = {(p * a, q * b) for a, b in [leap, leap[::-1]] for p in (1, -1) for q in (1, -1)}
        self.neighbours = {
            (x, y): [(x + dx, y + dy) for dx, dy in sorted(steps) if (x + dx, y + dy) in index]
            for x, y in cells
        }
        arcs = {(a, b): model.new_bool_var("") for a in cells for b in self.neighbours[a]}
        circuit = [(index[a], index[b], arc) for (a, b), arc in arcs.items()]
        self.used: dict[Move, cp_model.IntVar] = {}
        for (a, b), arc in arcs.items():
            if a < b:
                self.used[a, b] = self.used[b, a] = model.new_bool_var("")
                model.add(self.used[a, b] == arc + arcs[b, a])
        self.is_open = is_open
        if is_open:
            # One more node joins the two ends.
            circuit += [(len(cells), at, model.new_bool_var("")) for at in index.values()]
            circuit += [(at, len(cells), model.new_bool_var("")) for at in index.values()]
        elif len(self.neighbours[cells[0]]) == 2:
            # A tour can be walked either way round.
            model.add(arcs[cells[0], self.neighbours[cells[0]][0]] == 1)
        model.add_circuit(circuit)

    def minimise_turns(self, straight_depth: int | None, square: int | None) -> None:
        """`square` is the size of a square board to which the four-column argument applies."""
        width, height = (max(along) + 1 for along in zip(*self.neighbours, strict=True))
        cost: dict[Cell, cp_model.LinearExpr] = {}
        for cell, neighbours in self.neighbours.items():
            depth = min(*cell, width - 1 - cell[0], height - 1 - cell[1])
            states: dict[tuple[Cell, ...], cp_model.IntVar] = {}
            weights: list[int] = []
            for a, b in itertools.combinations(neighbours, 2):
                is_turn = (a[0] + b[0], a[1] + b[1]) != (2 * cell[0], 2 * cell[1])
                if is_turn and straight_depth is not None and depth >= straight_depth:
                    continue
                states[a, b] = self.model.new_bool_var("")
                weights.append(int(is_turn))
                if square:
                    sides = zip(*(distances(at, square) for at in (cell, a, b)), strict=True)
                    weights[-1] -= sum(side_charge(d, others) for d, *others in sides)
            for only in neighbours if self.is_open else []:
                states[only,] = self.model.new_bool_var("")
                weights.append(0)
            self.model.add_exactly_one(states.values())
            for other in neighbours:
                holding = [chosen for state, chosen in states.items() if other in state]
                self.model.add(sum(holding) == self.used[cell, other])
            cost[cell] = cp_model.LinearExpr.weighted_sum(list(states.values()), weights)
        if square:
            ends = [range(CORNER_SIZE), range(square - CORNER_SIZE, square)]
            for xs, ys in itertools.product(ends, repeat=2):
                self.model.add(sum(cost[x, y] for x in xs for y in ys) >= LEAST_CORNER_RESIDUAL)
        self.model.minimize(8 * (square or 0) + sum(cost.values()))

    def minimise_crossings(self) -> None:
        crossings = []
        for one, other in itertools.combinations([(a, b) for a, b in self.used if a < b], 2):
            if cross(one, other):
                crossings.append(self.model.new_bool_var(""))
                self.model.add_bool_or([~self.used[one], ~self.used[other], crossings[-1]])
        self.model.minimize(sum(crossings))


def build(arguments: argparse.Namespace) -> cp_model.CpModel:
    a, b = map(int, arguments.leaper.split(","))
    tours = Tours(read_board(arguments.board), (a, b), arguments.open)
    for moves, value in [(arguments.require, 1), (arguments.forbid, 0)]:
        for move in filter(None, moves.split(",")):
            one, other = map(read_square, move.split("-"))
            tours.model.add(tours.used[one, other] == value)
    if arguments.objective == "crossings":
        tours.minimise_crossings()
    else:
        is_plain = arguments.board.isdigit() and (a, b) == (1, 2) and not arguments.open
        tours.minimise_turns(arguments.straight_depth, int(arguments.board) if is_plain else None)
    return tours.model


def solve(arguments: argparse.Namespace) -> dict[str, object]:
    """The limit is on CPU time, so that a busy machine does not count against the solver."""
    model, solver = build(arguments), cp_model.CpSolver()
    solver.parameters.num_workers = arguments.threads
    # With few workers it would leave out the search that suits each objective, and prove little.
    solver.parameters.subsolvers.append("max_lp" if arguments.objective == "turns" else "core")
    started, is_done = time.process_time(), threading.Event()

    def watch() -> None:
        while not is_done.wait(0.05):
            if time.process_time() - started > arguments.cpu_limit:
                solver.stop_search()

    watcher = threading.Thread(target=watch)
    watcher.start()
    status = solver.solve(model)
    is_done.set()
    watcher.join()
    has_tour = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return {
        "status": solver.status_name(status).lower(),
        "value": round(solver.objective_value) if has_tour else None,
        "bound": round(solver.best_objective_bound),
        "seconds": round(solver.wall_time, 2),
        "cpu_seconds": round(time.process_time() - started, 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("objective", choices=["turns", "crossings"])
    parser.add_argument("board")
    parser.add_argument("--open", action="store_true")
    parser.add_argument("--leaper", default="1,2")
    parser.add_argument("--require", default="")
    parser.add_argument("--forbid", default="")
    parser.add_argument("--straight-depth", type=int)
    parser.add_argument("--threads", type=int, required=True)
    parser.add_argument("--cpu-limit", type=float, required=True)
    arguments = parser.parse_args()
    print(json.dumps(solve(arguments)))


if __name__ == "__main__":
    main()
