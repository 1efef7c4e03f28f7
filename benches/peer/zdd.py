"""The peer for counting: the closed knight's tours of a rectangle, by Graphillion's ZDDs.

It is given the moves line by line along the board, and may reorder them.
"""

import argparse
import json

from graphillion import GraphSet  # type: ignore[import-untyped]

Cell = tuple[int, int]

FORWARD_STEPS: list[Cell] = [(1, -2), (1, 2), (2, -1), (2, 1)]


def moves(breadth: int, length: int) -> list[tuple[Cell, Cell]]:
    return [
        ((x, y), (x + dx, y + dy))
        for x in range(length)
        for y in range(breadth)
        for dx, dy in FORWARD_STEPS
        if x + dx < length and 0 <= y + dy < breadth
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", help="a size such as 5x12")
    parser.add_argument("--traversal", default="as-is", help="Graphillion's order of the moves")
    arguments = parser.parse_args()
    breadth, length = sorted(int(side) for side in arguments.board.split("x"))
    GraphSet.set_universe(moves(breadth, length), traversal=arguments.traversal)
    print(json.dumps({"count": str(GraphSet.cycles(is_hamilton=True).len())}))


if __name__ == "__main__":
    main()
