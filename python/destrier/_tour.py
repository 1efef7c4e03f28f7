"""Tours, and their pictures."""

from __future__ import annotations

import json
import warnings
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _given, _native
from ._keywords import File, Limits, Measure, OfDrawing, OfReading, Shape, Square, Style, TourLike
from ._native import Board, Error

if TYPE_CHECKING:
    import networkx
    import numpy
    from numpy.typing import NDArray
    from typing_extensions import Unpack

# A notebook is slow with a longer SVG, so it gets pixels.
_LONGEST_SVG = 1_000_000
# A larger tour takes seconds and megabytes to show, so it is drawn only on request.
_LARGEST_SHOWN = 250_000
_NOTATION_OF_ENDING = {".json": "json", ".csv": "coordinates", ".tour": "tsplib"}


class Pictured:
    """Shows in a notebook as a picture, if it has one."""

    def _picture(self) -> Picture | None:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        picture = self._picture()
        return picture.svg if picture and len(picture.svg) <= _LONGEST_SVG else None

    def _repr_png_(self) -> bytes | None:
        picture = self._picture()
        return picture.render("png") if picture and len(picture.svg) > _LONGEST_SVG else None


class Picture(Pictured):
    """What `draw` returns. It shows in a notebook, and can be had in any format."""

    def __init__(self, source: _native.Input, keywords: dict[str, Any]) -> None:
        self._source, self._keywords = source, keywords

    @cached_property
    def svg(self) -> str:
        """The picture as SVG."""
        return self.render("svg").decode()

    def render(self, format: Literal["svg", "png", "gif", "pdf", "tex"]) -> bytes:
        """The bytes of its file. A GIF is an animation, and "tex" is a `tikzpicture`."""
        return self._source.render(format, dict(self._keywords))

    def save(self, file: File) -> None:
        """Writes it in the format that the name ends in: .pdf, .tex, .svg, .png or .gif."""
        self._source.draw(_given.path(file), dict(self._keywords))

    def _picture(self) -> Picture:
        return self


class Tour(Pictured):
    """A tour or a 2-factor, whose moves the checker has found sound.

    `Tour(source)` reads one from a text in any notation, a file, a certificate's folder, a grid of
    visit numbers as an array or as lists, a list of squares or of moves, or a networkx graph whose
    nodes are squares. It takes the `Hints`, and raises `Error` if the moves are broken.

    It keeps the square and the direction from which it was written, but two are equal whenever they
    have the same moves.
    """

    def __init__(self, source: TourLike, **hints: Unpack[OfReading]) -> None:
        tours = _read(source, hints)
        if len(tours) > 1:
            raise Error(f"it holds {len(tours)} tours; destrier.read gives them all")
        self._native: _native.Tour = tours[0]

    @classmethod
    def _of(cls, native: _native.Tour) -> Tour:
        tour = cls.__new__(cls)
        tour._native = native
        return tour

    @property
    def board(self) -> Board:
        """The board."""
        return self._native.board()

    @property
    def leaper(self) -> tuple[int, int]:
        """The piece. A knight is (1, 2)."""
        return self._native.leaper()

    @cached_property
    def kind(self) -> Shape:
        """One of "closed", "open" and "two-factor"."""
        return self._native.shape()

    @cached_property
    def _audit(self) -> Any:
        [(keys, _)] = _native.Input(self._native, {}).audit({})
        return json.loads(keys)

    @property
    def turns(self) -> int:
        """The number of turns, as the checker counts them."""
        return int(self._audit["turns"])

    @property
    def crossings(self) -> int:
        """The number of crossings, as the checker counts them."""
        return int(self._audit["crossings"])

    @property
    def angles(self) -> dict[int, int]:
        """How many cells have each angle, in whole degrees. 180 is straight."""
        return {int(degrees): cells for degrees, cells in self._audit["angles"].items()}

    def circuits(self) -> list[list[tuple[int, int]]]:
        """The cells of each circuit as (x, y), in visiting order. A tour has one circuit."""
        return self._native.circuits()

    def cells(self) -> list[tuple[int, int]]:
        """The cells as (x, y), in visiting order."""
        circuits = self.circuits()
        if len(circuits) > 1:
            raise Error(f"{len(circuits)} separate circuits have no one order; use circuits()")
        return circuits[0]

    def squares(self) -> list[str]:
        """The chess names of the cells, in visiting order."""
        return [_native.square(cell) for cell in self.cells()]

    def moves(self) -> list[tuple[tuple[int, int], tuple[int, int]]]:
        """Each move as its two cells, in visiting order, with any that closes a circuit."""
        closing = 0 if self.kind == "open" else 1
        pairs = (zip(it, it[1:] + it[:closing], strict=False) for it in self.circuits())
        return [move for circuit in pairs for move in circuit]

    def grid(self) -> list[list[int | None]]:
        """The visit numbers from 1, top row first. A hole has None."""
        board = self.board
        rows: list[list[int | None]] = [[None] * board.width for _ in range(board.height)]
        for number, (x, y) in enumerate(self.cells(), 1):
            rows[-1 - y][x] = number
        return rows

    def starting_at(self, square: Square) -> Tour:
        """The same moves, from this square. An open tour must have an end there."""
        return Tour._of(self._native.starting_at(square))

    def to_numpy(self) -> NDArray[numpy.int64]:
        """The grid as an array. If the board has holes, it is a masked array with 0 under them."""
        import numpy

        grid = numpy.array([[it or 0 for it in row] for row in self.grid()], dtype=numpy.int64)
        return grid if grid.all() else numpy.ma.masked_equal(grid, 0)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        # numpy would drop a mask, and the 0 under it would be read back as a visit.
        has_holes = bool(self.board.holes)
        return numpy.array(self.grid(), dtype=dtype or (float if has_holes else numpy.int64))

    def to_networkx(self) -> networkx.Graph[tuple[int, int]]:
        """The graph of its moves. A node is (x, y), with that as its `pos` too.

        The graph's own attributes are the `board` and the `leaper`, so that it reads back whole.
        """
        import networkx

        graph = networkx.Graph(board=self.board, leaper=self.leaper)
        graph.add_nodes_from((cell, {"pos": cell}) for it in self.circuits() for cell in it)
        graph.add_edges_from(self.moves())
        return graph

    def write(self, notation: str | None = None) -> str:
        """Its text: "grid", "algebraic", "coordinates", "edges", "codes", "json" or "tsplib".

        By default a tour is a grid, and a 2-factor has a line of squares for each circuit.
        """
        return self._native.write(notation or self._usual_notation())

    def save(self, file: File, notation: str | None = None) -> None:
        """Writes that text to a file.

        By default a .json file gets "json", .csv "coordinates", and .tour "tsplib".
        """
        ending = Path(file).suffix.lower()
        if ending in (".svg", ".png", ".gif", ".pdf", ".tex"):
            raise Error("save writes text; for a picture, use draw")
        usual = _NOTATION_OF_ENDING.get(ending, self._usual_notation())
        self._native.save(_given.path(file), notation or usual)

    def _usual_notation(self) -> str:
        return "algebraic" if self.kind == "two-factor" else "grid"

    def draw(self, file: File | None = None, **style: Unpack[Style]) -> Picture:
        """Its picture in a `Style`, which is also saved if a file is named."""
        return draw(self, file, **style)

    def _picture(self, **style: Unpack[Style]) -> Picture | None:
        is_small = self.board.width * self.board.height <= _LARGEST_SHOWN
        return self.draw(**style) if is_small else None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tour) and self._native == other._native

    def __hash__(self) -> int:
        return hash(self._native)

    def __getstate__(self) -> tuple[str, OfReading]:
        notation = "json" if self.kind == "two-factor" else "grid"
        hints = OfReading(board=self.board, leaper=self.leaper, expect=self.kind, notation=notation)
        return self.write(notation), hints

    def __setstate__(self, state: tuple[str, OfReading]) -> None:
        [self._native] = _read(*state)

    def __str__(self) -> str:
        return self.write().rstrip("\n")

    def __repr__(self) -> str:
        board, counts = self.board, f"{self.turns} turns, {self.crossings} crossings"
        return f"<Tour: {self.kind}, {board.width} x {board.height}, {counts}>"


def opened(source: TourLike, keywords: Mapping[str, Any]) -> tuple[_native.Input, dict[str, Any]]:
    """The input with its hints, and the other keywords."""
    if _given.is_graph(source):
        stated = {key: value for key, value in keywords.items() if value is not None}
        keywords = _given.hints_of_graph(source) | stated
    rest = _given.converted(keywords)
    written = source._native if isinstance(source, Tour) else _given.written(source)
    return _native.Input(written, rest), rest


def _read(source: TourLike, hints: Mapping[str, Any]) -> list[_native.Tour]:
    given, rest = opened(source, hints)
    tours = given.tours(rest)
    for tour in tours:
        for warning in tour.warnings():
            warnings.warn(warning, stacklevel=3)
    return tours


def oriented(native: _native.Tour, conditions: Mapping[str, Any]) -> Tour:
    """The tour, written from the start or to the end that the conditions name."""
    tour, start, end = Tour._of(native), conditions.get("start"), conditions.get("end")
    if start is None and end is not None:
        cells = tour.cells()
        start = cells[-1] if cells[0] == _native.coordinates(end) else None
    return tour if start is None else tour.starting_at(start)


def read(source: TourLike, **hints: Unpack[OfReading]) -> list[Tour]:
    """Every tour of a text or a file, each as `Tour` would read it.

    A false claim, or a part that could not be read, gives a warning. Broken moves raise `Error`.
    """
    return [Tour._of(native) for native in _read(source, hints)]


def best_tour(
    size: int,
    objective: Measure = "turns",
    *,
    construction: str | None = None,
    **limits: Unpack[Limits],
) -> Tour:
    """The closed knight's tour of a square board with the fewest known turns or crossings.

    It comes from a built-in certificate, with no search. `construction` takes the tour of an earlier
    step instead, such as "formation" or "lanes".
    """
    keywords = _given.converted({"objective": objective, "construction": construction, **limits})
    return Tour._of(_native.best_tour(size, keywords))


def draw(source: TourLike, file: File | None = None, **keywords: Unpack[OfDrawing]) -> Picture:
    """A picture of anything that `audit` takes, with its faults marked, or of a heel's certificate.

    It takes a `Style` and the `Hints`. If a file is named, the picture is saved there: as .pdf, .tex,
    .svg, .png or .gif.
    """
    given, rest = opened(source, keywords)
    if rest.get("circuits") is not None:
        known = {key: keywords.get(key) for key in ("board", "leaper")}
        rest["circuits"] = circuits_of(rest["circuits"], known)._native
    picture = Picture(given, rest)
    if file is None:
        # Made now, so that a mistake is raised here and not in the notebook's display.
        _ = picture.svg
    else:
        picture.save(file)
    return picture


def circuits_of(source: TourLike, hints: Mapping[str, Any]) -> Tour:
    """The 2-factor of a source."""
    return Tour(source, **{**hints, "expect": "two-factor"})
