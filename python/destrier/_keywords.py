"""The keywords that the functions take, in groups. They are named as the command line's flags are."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, TypedDict

from ._native import Board
from .rules import Rule, Sum

File: TypeAlias = str | os.PathLike[str]
Square: TypeAlias = str | Sequence[int]
Measure: TypeAlias = Literal["turns", "crossings"]
Shape: TypeAlias = Literal["closed", "open", "two-factor"]
Limit: TypeAlias = Literal["time", "interrupt", "memory", "disk", "effort"]
# A size such as 8, "6x8" or (6, 8), a mask as text or as rows of booleans, or a mask's file.
BoardLike: TypeAlias = Board | int | File | Iterable[Any]
# A `Tour`, a text in any notation, a file, a certificate's folder, an array, a list or a graph.
TourLike: TypeAlias = Any


class _HasMoves(Protocol):
    def moves(self) -> Iterable[Sequence[Square]]: ...


# Some moves, or all those of a `Tour` or a graph.
Moves: TypeAlias = str | Iterable[str | Sequence[Square]] | _HasMoves


class Progress(NamedTuple):
    """What a long piece of work is doing, the best value so far, and the solver's bound."""

    stage: str
    best: int | None
    bound: int | None


class Limits(TypedDict, total=False):
    """When to stop, and whom to tell meanwhile.

    time_limit: in seconds.
    memory_limit: of the whole process, in bytes or as "4G". By default 90% of the machine's.
    disk_limit: of what is added to the disk.
    progress: called with a `Progress`, on the caller's thread. If it raises, the work stops.
    stop: an event that another thread can set, to stop the work as Ctrl-C would.
    """

    time_limit: float | None
    memory_limit: int | str | None
    disk_limit: int | str | None
    progress: Callable[[Progress], object] | None
    stop: threading.Event | None


class Search(Limits, total=False):
    """How to search, beside the `Limits`.

    threads: one per core by default. With one thread and one seed, a run repeats exactly.
    proof: with False, the solver's word is taken that nothing is better.
    from_scratch: use no built-in tour, bound or recipe.
    output: a folder for the certificate. One that is already there is built on.
    """

    solver: Literal["cadical", "varisat", "highs"]
    threads: int | None
    seed: int
    proof: bool
    from_scratch: bool
    output: File | None


class Conditions(TypedDict, total=False):
    """Which tours are meant. By default, all the closed tours of a knight.

    open, two_factor: ask for a path, or allow any number of cycles.
    leaper: the piece, such as (2, 3).
    symmetry: a rotation that leaves the moves unchanged.
    straight_depth: cells this far or further from every side are straight.
    start, end: the ends of an open tour.
    require, forbid: moves, such as ["a1-b3", ((2, 1), (3, 3))], or those of a `Tour` or a graph.
    pattern: a grid of move codes with ? for a free cell, or part of a tour in any form, such as a
        path's squares or a list of separate paths.
    max_turns, max_crossings: limits on a measure.
    rules: from `destrier.rules`, or the lines of a rules file, or that file; one, or a list.
    """

    open: bool
    two_factor: bool
    leaper: str | tuple[int, int]
    symmetry: Literal["half-turn", "quarter-turn"] | None
    straight_depth: int | None
    start: Square | None
    end: Square | None
    require: Moves
    forbid: Moves
    pattern: TourLike
    max_turns: int | None
    max_crossings: int | None
    rules: Rule | File | Iterable[Rule | bool | File]


class Hints(TypedDict, total=False):
    """What the reader of a tour is told. It infers the rest.

    notation: as `--from` takes it, such as "grid", "xy" or "row-column".
    expect: what the moves must be. "open" leaves a path open even if its ends are a move apart.
    """

    board: BoardLike | None
    leaper: str | tuple[int, int]
    notation: str | None
    expect: Shape | None


class Style(TypedDict, total=False):
    """What a picture shows, and how.

    turns, crossings: mark each.
    slack: shade the cells at which the tour loses turns against the lower bound.
    numbers: number the visits. By default they are, on a small board with no marks.
    circuits: a 2-factor, of which the tour is shown as a linking.
    tour: which tour of a file, from 1.
    line_width: a multiple of the usual width.
    plot_width: on paper, in centimetres.
    crop: a corner, a side or the centre, as in "top-left", "left:4" or "bottom:20x6".
    caption, legend, axes: False leaves one out, as does an empty title.
    bare: leave out all four, unless one is asked for.
    """

    turns: bool
    crossings: bool
    slack: bool
    numbers: bool | None
    circuits: TourLike
    tour: int
    black_and_white: bool
    line_width: float
    plot_width: float | None
    crop: str | None
    title: str | None
    caption: bool
    legend: bool
    axes: bool
    bare: bool


class OfBest(Conditions, Search, total=False):
    most: bool
    cost: Sum | str | None
    angles: Mapping[int, int] | None


class OfCount(Conditions, Limits, total=False):
    threads: int | None


class OfReading(Hints, Limits, total=False):
    pass


class OfDrawing(OfReading, Style, total=False):
    pass
