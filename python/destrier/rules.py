"""Linear rules and costs of your own, for `rules=` and `cost=`.

    >>> from destrier.rules import angle, move, straight, turn
    >>> move("a1", "b3") <= straight("b3")
    move(a1, b3) <= straight(b3)
    >>> sum(turn((i, i)) for i in range(3)) + 2 * angle(90, "a1:c3") >= 1
    turn(a1) + turn(b2) + turn(c3) + 2*angle(90, a1:c3) >= 1

A term counts how often something happens in a tour. Terms add up with whole weights, and comparing
two sums gives a rule. Each prints as a line of a rules file, and the checker verifies it as such.

A place is a square, or a rectangle: "a1:c3", or `(0, 0), to=(2, 2)`. With none it is the whole board.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import NoReturn, SupportsIndex, TypeAlias

from ._native import square

__all__ = ["Rule", "Sum", "angle", "crossings", "end", "move", "path", "straight", "turn"]

_Square: TypeAlias = str | Sequence[int]


class Rule:
    """A comparison of two sums, which every tour must meet."""

    def __init__(self, line: str) -> None:
        self._line = line

    def __repr__(self) -> str:
        return self._line

    def __bool__(self) -> NoReturn:
        # Python reads `a <= b <= c` as `a <= b and b <= c`, which would lose the first rule.
        raise TypeError("a rule is neither true nor false; write a <= b <= c as two rules")


class Sum:
    """Terms with whole weights, and a constant. Make one from this module's functions."""

    # So that numpy's numbers leave their arithmetic to ours.
    __array_ufunc__ = None

    def __init__(self, *parts: tuple[int, Sum | str]) -> None:
        # Sums are nested and not copied, so that `sum` of n terms takes n steps. "" stands for 1.
        self._parts = parts

    def __add__(self, other: Sum | SupportsIndex) -> Sum:
        return Sum((1, self), (1, _sum(other)))

    def __radd__(self, other: SupportsIndex) -> Sum:
        return self + other

    def __sub__(self, other: Sum | SupportsIndex) -> Sum:
        return self + -_sum(other)

    def __rsub__(self, other: SupportsIndex) -> Sum:
        return -self + other

    def __neg__(self) -> Sum:
        return self * -1

    def __mul__(self, weight: SupportsIndex) -> Sum:
        return Sum((_whole(weight), self))

    __rmul__ = __mul__

    def __le__(self, other: Sum | SupportsIndex) -> Rule:
        return Rule(f"{self} <= {_sum(other)}")

    def __ge__(self, other: Sum | SupportsIndex) -> Rule:
        return Rule(f"{self} >= {_sum(other)}")

    def __lt__(self, other: Sum | SupportsIndex) -> Rule:
        return Rule(f"{self} < {_sum(other)}")

    def __gt__(self, other: Sum | SupportsIndex) -> Rule:
        return Rule(f"{self} > {_sum(other)}")

    def __eq__(self, other: Sum | SupportsIndex) -> Rule:  # type: ignore[override]
        return Rule(f"{self} = {_sum(other)}")

    def __ne__(self, other: object) -> NoReturn:
        raise TypeError("!= is not a linear rule; ask once with < and once with >")

    def __bool__(self) -> NoReturn:
        raise TypeError("a term is neither true nor false; compare it, as in turn('c3') == 1")

    def __repr__(self) -> str:
        weights: dict[str, int] = {}
        waiting: list[tuple[int, Sum | str]] = [(1, self)]
        while waiting:
            weight, part = waiting.pop()
            if isinstance(part, Sum):
                waiting.extend((weight * inner, it) for inner, it in reversed(part._parts))
            else:
                weights[part] = weights.get(part, 0) + weight
        constant = weights.pop("", 0)
        signs = {1: "", -1: "-"}
        words = [signs.get(weight, f"{weight}*") + term for term, weight in weights.items()]
        if constant or not words:
            words.append(str(constant))
        return " + ".join(words).replace("+ -", "- ")


def _whole(number: SupportsIndex) -> int:
    if not isinstance(number, SupportsIndex):
        raise TypeError(f"rules are linear, with whole numbers, and {number!r} is not one")
    return operator.index(number)


def _sum(value: Sum | SupportsIndex) -> Sum:
    return value if isinstance(value, Sum) else Sum((_whole(value), ""))


def _term(name: str, *arguments: str) -> Sum:
    return Sum((1, f"{name}({', '.join(arguments)})" if arguments else name))


def _place(place: _Square | None, to: _Square | None) -> list[str]:
    if place is None and to is not None:
        raise TypeError("a rectangle has two corners")
    corners = place.split(":") if isinstance(place, str) else [place]
    names = [square(corner) for corner in [*corners, to] if corner is not None]
    return [":".join(names)] if names else []


def move(one: _Square, other: _Square) -> Sum:
    """1 if the move between these squares is used, in either direction."""
    return _term("move", square(one), square(other))


def path(first: _Square, middle: _Square, last: _Square) -> Sum:
    """1 if both moves along these squares are used."""
    return _term("path", square(first), square(middle), square(last))


def turn(place: _Square | None = None, *, to: _Square | None = None) -> Sum:
    """The cells of a place at which the piece changes direction."""
    return _term("turn", *_place(place, to))


def straight(place: _Square | None = None, *, to: _Square | None = None) -> Sum:
    """The cells of a place through which the piece goes straight."""
    return _term("straight", *_place(place, to))


def end(place: _Square | None = None, *, to: _Square | None = None) -> Sum:
    """The ends of an open tour that lie in a place."""
    return _term("end", *_place(place, to))


def angle(degrees: int, place: _Square | None = None, *, to: _Square | None = None) -> Sum:
    """The cells of a place whose moves make this angle: for a knight 37, 53, 90, 127, 143 or 180."""
    return _term("angle", str(_whole(degrees)), *_place(place, to))


def crossings() -> Sum:
    """The pairs of moves that cross, on the whole board."""
    return _term("crossings")
