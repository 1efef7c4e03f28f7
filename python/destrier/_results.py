"""What the functions return. Attributes are named as the keys of the command line's `--json` are."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from ._keywords import File, Limit, Shape, Style
from ._native import Error
from ._tour import Picture, Pictured, Tour

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Part = TypeVar("_Part", "Statement", "Mistake", "Fault")


@dataclass(frozen=True)
class Statement:
    """Something that the checker has verified. Its text names the board and every restriction.

    `lower` and `upper` bound the optimum of `problem`, and `certificate` is the file that says so.
    """

    text: str
    lower: int | None
    upper: int | None
    feasible: bool
    infeasible: bool
    restricted: bool
    problem: Any
    certificate: str | None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Mistake:
    """A fault in a tour's moves, or a false claim. `kind` is a fixed name, such as "jump"."""

    kind: str
    text: str
    step: int | None
    squares: list[str]
    line: int | None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Fault:
    """Why a certificate was not accepted. Its place runs from the file inwards."""

    kind: Literal["rejected", "unreadable", "interrupted"]
    place: list[str]
    cause: str

    def __str__(self) -> str:
        return ": ".join([*self.place, self.cause])


def _parts(kind: type[_Part], objects: list[dict[str, Any]]) -> list[_Part]:
    values: list[list[Any]] = [[it.get(key.name) for key in fields(kind)] for it in objects]
    return [kind(*each) for each in values]


class _Shown:
    """Has each key of the command's JSON as an attribute, and prints as the command does."""

    json: dict[str, Any]

    def __init__(self, shown: tuple[str, str]) -> None:
        self.json, self._lines = json.loads(shown[0]), shown[1]
        vars(self).update(self.json)

    def __repr__(self) -> str:
        return self._lines


def _warn_of_interrupt(stopped: Limit | None) -> None:
    # The KeyboardInterrupt is not raised, so a loop around the call goes on.
    if stopped == "interrupt":
        warnings.warn("stopped by an interrupt; this is the best result so far", stacklevel=4)


class Result(_Shown, Pictured):
    """What came of a search. It prints as the command does, and shows its tour in a notebook.

    status: how far it got.
    value: of the best solution, which the checker always recounts.
    bound: no solution is better. It is only the solver's word unless `certified`.
    certified: whether the checker accepted all of these.
    restricted: whether only some tours were allowed, so that the free problem may have better.
    statements: what the checker proved, in its own words.
    stopped: the limit that came before the answer, if one did.
    reason: why there is no solution, or why the search ended short of an answer and of any limit.
    tour: the best tour, if the problem is about tours and one was found.
    started_at: after `improve`, the value of the tour that was given.
    json: all that `--json` prints, with the keys of this kind of problem.
    """

    status: Literal["optimal", "feasible", "infeasible", "proved", "computed", "unknown"]
    value: int | None
    bound: int | None
    certified: bool
    restricted: bool
    stopped: Limit | None = None
    reason: str | None = None
    started_at: int | None = None

    def __init__(self, shown: tuple[str, str], tour: Tour | None, circuits: Tour | None) -> None:
        super().__init__(shown)
        self.statements = _parts(Statement, self.json["statements"])
        self.tour, self._circuits = tour, circuits
        if self.status == "computed" and not self.statements:
            # Its numbers are all that it has to say.
            own = (key for key in self.json if key not in {*Result.__annotations__, "statements"})
            self._lines += "".join(f"\n{key}: {self.json[key]}" for key in own)
        _warn_of_interrupt(self.stopped)

    def draw(self, file: File | None = None, **style: Unpack[Style]) -> Picture:
        """As `Tour.draw`. A linking shows its deleted and inserted moves.

        For a heel, give its `output` folder to `destrier.draw`. The commands `destrier trapped` and
        `destrier reach` draw their own pictures.
        """
        if self.tour is None:
            raise Error(f"this result has no tour to draw: {self._headline()}")
        style.setdefault("circuits", self._circuits)
        return self.tour.draw(file, **style)

    def _headline(self) -> str:
        return self._lines.partition("\n")[0]

    def _picture(self) -> Picture | None:
        if self.tour is None:
            return None
        return self.tour._picture(title=self._headline(), circuits=self._circuits)


class Audit(_Shown):
    """What the checker found of somebody's tour. It prints as `destrier audit` does.

    valid: whether it is a tour, and every claim about it is true.
    turns, crossings, cycles, angles: the counts, unless the moves are broken.
    hash: the same for two tours exactly if one is the other turned, reflected or started elsewhere.
    problems: the first faults of the moves, and every false claim.
    understood, warnings: how it was read, and what may have been misread.
    tours: the audit of each tour. Of a source with several, only this and `valid` are given.
    json: all that `--json` prints.
    """

    valid: bool
    kind: Shape | Literal["broken"]
    width: int
    height: int
    leaper: tuple[int, int]
    turns: int | None
    crossings: int | None
    cycles: int | None
    angles: dict[int, int] | None
    start: str | None
    end: str | None
    symmetries: list[str] | None
    magic: dict[str, Any] | None
    best_known_turns: int | None
    best_known_crossings: int | None
    hash: str | None
    problems: list[Mistake]
    understood: str
    warnings: list[str]

    def __init__(self, each: Sequence[tuple[str, str]]) -> None:
        self._several = [Audit([shown]) for shown in each] if len(each) > 1 else []
        if self._several:
            self.valid = all(audit.valid for audit in self._several)
            self.json = {"valid": self.valid, "tours": [audit.json for audit in self._several]}
            self._lines = "\n\n".join(f"tour {n}\n{it}" for n, it in enumerate(self._several, 1))
            return
        super().__init__(each[0])
        self.leaper = (self.leaper[0], self.leaper[1])
        self.angles = self.angles and {int(angle): cells for angle, cells in self.angles.items()}
        self.problems = _parts(Mistake, self.json["problems"])

    @property
    def tours(self) -> list[Audit]:
        """The audit of each tour of the source."""
        return self._several or [self]

    def __bool__(self) -> bool:
        return self.valid

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> None:
            count = len(vars(self).get("_several", []))
            advice = f"; it is of {count} tours, so ask each of its .tours" if count else ""
            raise AttributeError(f"this audit has no {name!r}{advice}")


class Report(_Shown):
    """The checker's verdict on some certificates. It prints as `destrier check` does.

    verified: something was verified, and there are no faults.
    statements: what the accepted certificates prove.
    recipes: the paths of recipes, which prove nothing by themselves.
    faults: one for each certificate that was not accepted, and each path that was not readable.
    """

    verified: bool
    recipes: list[str]

    def __init__(self, shown: tuple[str, str]) -> None:
        super().__init__(shown)
        self.statements = _parts(Statement, self.json["statements"])
        self.faults = _parts(Fault, self.json["faults"])

    def __bool__(self) -> bool:
        return self.verified


class Listing(_Shown):
    """The tours that were listed. It can be indexed and iterated as a list can.

    complete: whether every tour, or every class, is there.
    certified: whether the checker verified that.
    count: how many tours there are, listed or not, if that is known.
    stopped: the limit that came first, if one did.
    """

    complete: bool
    certified: bool
    restricted: bool
    stopped: Limit | None = None

    def __init__(self, shown: tuple[str, str], tours: list[Tour], count: int | None) -> None:
        super().__init__(shown)
        self.statements = _parts(Statement, self.json["statements"])
        self.tours, self.count = tours, count
        _warn_of_interrupt(self.stopped)

    def __len__(self) -> int:
        return len(self.tours)

    def __iter__(self) -> Iterator[Tour]:
        return iter(self.tours)

    @overload
    def __getitem__(self, index: int) -> Tour: ...
    @overload
    def __getitem__(self, index: slice) -> list[Tour]: ...
    def __getitem__(self, index: int | slice) -> Tour | list[Tour]:
        return self.tours[index]
