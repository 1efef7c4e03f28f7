"""Turns what a user gives into what the library reads.

Arrays, lists and graphs become text, so that the command line's reader judges them and words their
faults. Neither numpy nor networkx is imported: their objects are known by their methods.
"""

import io
import json
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, SupportsIndex

from ._keywords import BoardLike, File, Moves, Progress, Square
from ._native import Board, Error, coordinates, square
from .rules import Rule, Sum

# A name with an ending, or one word with a slash.
_LIKE_A_FILE = re.compile(r".*\.[A-Za-z]\w{0,4}|\S*/\S*")
# Commas and spaces part moves, except inside the brackets of a square.
_ONE_MOVE = re.compile(r"(?:\([^)]*\)|[^,\s])+")
_CHESS_NAME = re.compile(r"[A-Za-z]+\d+")


def path(file: File) -> str:
    """With ~ for the home folder, as in a shell. Otherwise an output would make a folder named ~."""
    return os.path.expanduser(file)


def text_or_path(source: File) -> str | Path:
    """A string is a path if it is one line that names a file, or looks as if it were meant to."""
    if not isinstance(source, str):
        return Path(path(source))
    is_path = "\n" not in source and (os.path.exists(source) or _LIKE_A_FILE.fullmatch(source))
    return Path(path(source)) if is_path else source


def plain(value: Any) -> Any:
    """An array or a data frame as nested lists, and anything else as it is."""
    if hasattr(value, "__array__") and not hasattr(value, "tolist"):
        value = value.__array__()
    return value.tolist() if hasattr(value, "tolist") else value


def is_graph(value: object) -> bool:
    return hasattr(value, "nodes") and hasattr(value, "edges")


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _name(cell: Square) -> str:
    if min(coordinates(cell)) < 0:
        raise Error(f"{cell!r} is off the board, whose squares are (x, y) from 0")
    return square(cell)


def _word(item: Any) -> str:
    if type(item) is int or isinstance(item, str):
        return str(item)
    item = plain(item)
    if item is None or (isinstance(item, float) and math.isnan(item)):
        return "."
    if _is_list(item):
        if len(item) != 2:
            raise TypeError(f"{item!r} is not a square; give one tour at a time")
        return _name(item)
    if type(item) is int or (isinstance(item, float) and item.is_integer()):
        return str(int(item))
    raise Error(f"{item!r} is neither a whole number nor a square")


def _line(row: Any) -> str:
    if not _is_list(row):
        return _word(row)
    words = [_word(item) for item in row]
    is_move = len(words) == 2 and all(word[:1].isalpha() for word in words)
    return ("-" if is_move else " ").join(words)


def _edges(graph: Any) -> str:
    # Sorted, since the reader closes a path that is listed in order if its ends are a move apart.
    edges = sorted(sorted(map(coordinates, edge)) for edge in graph.edges())
    for one, other in edges:
        # The reader would pass over it, since in a file it marks the end of an open tour.
        if one == other:
            raise Error(f"the graph has a loop at {_name(one)}, which is no move")
    return "\n".join(f"{_name(one)}-{_name(other)}" for one, other in edges)


def written(source: Any) -> str | Path:
    """The text of a tour, or of part of one, or the file that holds it."""
    if isinstance(source, str | os.PathLike):
        return text_or_path(source)
    if is_graph(source):
        return _edges(source)
    if isinstance(source, io.TextIOBase):
        return source.read()
    if isinstance(source, Mapping):
        # The reader would take the squares in the dict's order, whatever their numbers.
        if not all(isinstance(key, str) and not _CHESS_NAME.fullmatch(key) for key in source):
            raise TypeError(
                "a dict of visits is not a tour; give its squares in order,"
                " as in sorted(numbers, key=numbers.get)"
            )
        return json.dumps(source, default=as_json)
    source = plain(source)
    if not _is_list(source):
        advice = "its .tour" if hasattr(source, "tour") else "a text, path, list, array or graph"
        raise TypeError(f"a {type(source).__name__} is not a tour; give {advice}")
    rows = [plain(row) for row in source]
    lines = [_line(row) for row in rows]
    is_flat = not any(map(_is_list, rows)) and all(line.isalnum() for line in lines)
    return (" " if is_flat else "\n").join(lines)


def _is_pair(value: Any) -> bool:
    value = plain(value)
    is_two = isinstance(value, Sequence) and len(value) == 2
    return is_two and all(isinstance(plain(it), int | float) for it in value)


def _is_square(value: Any) -> bool:
    return bool(_CHESS_NAME.fullmatch(value)) if isinstance(value, str) else _is_pair(value)


def _moves_of(source: Any) -> Any:
    """The moves of a graph or a `Tour`, and anything else as it is."""
    if is_graph(source):
        return list(source.edges())
    return source.moves() if hasattr(source, "moves") else source


def _pattern(source: Any) -> str | Path:
    """Paths are written with hyphens and names.

    The reader would join each path to the next, and count from 1 if no coordinate were 0.
    """
    source = plain(_moves_of(source))
    if not _is_list(source) or isinstance(source, Mapping | io.TextIOBase):
        return written(source)
    rows = [list(row) if _is_list(row) else row for row in map(plain, source)]
    paths = [rows] if all(map(_is_square, rows)) else rows
    if not all(_is_list(it) and all(map(_is_square, it)) for it in paths):
        return written(rows)
    if any(len(it) < 2 for it in paths):
        raise Error("a path of a pattern needs two squares or more")
    return "\n".join("-".join(map(_name, it)) for it in paths)


def hints_of_graph(graph: Any) -> dict[str, Any]:
    """A square that is no node is a fault and not a hole, unless the graph has its board."""
    cells = [coordinates(_name(node)) for node in graph.nodes] or [(0, 0)]
    spanned = Board(max(x for x, _ in cells) + 1, max(y for _, y in cells) + 1)
    own = graph.graph
    return {"board": own.get("board", spanned), "leaper": own.get("leaper"), "notation": "edges"}


def as_json(value: Any) -> Any:
    """For `json.dumps`, which knows no paths, ranges, sets or arrays."""
    if isinstance(value, os.PathLike):
        return path(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if _is_list(value):
        return list(value)
    raise TypeError(f"{value!r} cannot be a setting")


def _board(given: BoardLike) -> Board:
    board = plain(given)
    if isinstance(board, Board):
        return board
    if isinstance(board, int | str | os.PathLike):
        return Board.read(str(board) if isinstance(board, int) else path(board))
    if not _is_list(board):
        raise TypeError(f"give a board as a size, a mask or a path, and not {board!r}")
    rows = [plain(row) for row in board]
    if all(isinstance(row, SupportsIndex) for row in rows):
        return Board.read("x".join(map(str, rows)))
    return Board.read("".join("".join(map(_mark, row)) + "\n" for row in rows))


def _mark(item: Any) -> str:
    if isinstance(item, str):
        return item
    if item not in (0, 1):
        raise Error(f"a mask has True for a cell and False for a hole, and not {item!r}")
    return "#" if item else "."


def _moves(moves: Moves) -> list[str]:
    names = []
    given = plain(_moves_of(moves))
    for move in given if _is_list(given) else [given]:
        if isinstance(move, str):
            names.extend(_ONE_MOVE.findall(move))
        elif _is_list(move) and len(move) == 2 and not isinstance(plain(next(iter(move))), int):
            names.append("-".join(map(square, move)))
        else:
            raise Error(f'{move!r} is not a move; give a list such as ["a1-b3", ((2, 1), (3, 3))]')
    return names


def _rules(rules: Any) -> list[str | Path]:
    """The files, and one text of the other rules, in which a line's number is its rule's."""
    sources: list[str | Path] = []
    for rule in rules if _is_list(rules) else [rules]:
        if isinstance(rule, str | os.PathLike):
            sources.append(text_or_path(rule))
        elif isinstance(rule, Rule):
            sources.append(str(rule))
        # A sum of no terms is a plain 0, and Python compares that by itself.
        elif plain(rule) is True:
            sources.append("0 <= 0")
        elif plain(rule) is False:
            raise Error("a rule has no terms, and is false")
        else:
            raise TypeError(f"{rule!r} is not a rule; compare two sums, as in turn('c3') <= 0")
    lines = [source for source in sources if isinstance(source, str)]
    files: list[str | Path] = [source for source in sources if isinstance(source, Path)]
    return [*files, "\n".join(lines)] if lines else files


def cost_lines(cost: Sum | str | None, angles: Mapping[int, int] | None) -> list[str]:
    """A cost, as lines of a rules file."""
    if not isinstance(cost, Sum | str | int | None):
        raise TypeError(f"a cost is a sum, such as 2 * turn('c3') + angle(90), and not {cost!r}")
    if not isinstance(angles, Mapping | None):
        raise TypeError(f"give angles with their costs, as in {{37: 1, 53: 1}}, and not {angles!r}")
    of_angles = [f"{weight}*angle({degrees})" for degrees, weight in (angles or {}).items()]
    return [f"cost {terms}" for terms in [cost, *of_angles] if terms is not None]


def _progress(report: Callable[[Progress], object]) -> Callable[..., object]:
    if not callable(report):
        raise TypeError(f"progress takes a function, such as print, and not {report!r}")
    return lambda *fields: report(Progress(*fields))


_CONVERSIONS: dict[str, Any] = {
    "board": _board,
    "require": _moves,
    "forbid": _moves,
    "rules": _rules,
    "pattern": _pattern,
    "output": path,
    "time_limit": lambda seconds: None if seconds == math.inf else seconds,
    "progress": _progress,
}


def converted(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords as `_native` takes them."""
    return {
        key: _CONVERSIONS[key](value) if key in _CONVERSIONS and value is not None else value
        for key, value in keywords.items()
    }
