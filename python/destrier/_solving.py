"""Asking a question, and improving a tour."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args, overload

from . import _given, _native
from ._keywords import BoardLike, File, OfBest, Search, TourLike
from ._results import Result
from ._tour import Tour, circuits_of, oriented

if TYPE_CHECKING:
    from typing_extensions import Unpack

_OfBoard = Literal["turns", "crossings", "cost", "tour"]
_Other = Literal[
    "link",
    "bound",
    "formula",
    "crossing-bound",
    "heel",
    "corners",
    "family",
    "folds",
    "folded-tour",
    "rings",
    "trapped",
    "reach",
]


class _Question(NamedTuple):
    instance: _native.Instance
    # The keywords that say how to search.
    search: dict[str, Any]
    # For a question about a board's tours.
    conditions: Mapping[str, Any]
    # For a linking.
    circuits: Tour | None = None


def _of_board(kind: str, board: BoardLike | None, conditions: Mapping[str, Any]) -> _Question:
    keywords = _given.converted({**conditions, "board": board})
    costs = _given.cost_lines(keywords.pop("cost", None), keywords.pop("angles", None))
    if costs and kind != "cost":
        raise _native.Error(f'only the problem "cost" takes a cost or angles, and not {kind!r}')
    keywords["rules"] = [*(keywords.get("rules") or []), *costs]
    return _Question(_native.Instance.of_tours(kind, keywords), keywords, conditions)


def _of_settings(kind: str, source: TourLike, keywords: Mapping[str, Any]) -> _Question:
    """Turns keywords that are named as flags into the settings of an instance file."""
    settings = {key: value for key, value in keywords.items() if value is not None}
    search = {key: settings.pop(key) for key in Search.__optional_keys__ if key in settings}
    circuits = None
    if kind == "link":
        hints = {key: settings.pop(key, None) for key in ("board", "leaper", "notation")}
        circuits = circuits_of(source, hints)
        saved = json.loads(circuits.write("json"))
        settings |= {"board": saved["board"], "leaper": saved["leaper"], "circuits": saved["codes"]}
    elif source is not None:
        raise TypeError(
            f"the problem {kind!r} takes no board: only turns, crossings, cost and tour"
        )
    for flag in ("open", "two_factor"):
        if kind in ("link", "family") and settings.pop(flag, False):
            settings["shape"] = flag.replace("_", "-")
    if isinstance(settings.get("band"), list | tuple):
        settings["bands"] = settings.pop("band")
    if isinstance(settings.get("leaper"), str):
        settings["leaper"] = _native.leaper(settings["leaper"])
    if settings.get("traps") == "all":
        settings["traps"] = None
    for key in ("sides", "heel", "layout"):
        if isinstance(settings.get(key), str):
            settings[key] = _given.path(settings[key])
    instance = _native.Instance.of_settings(kind, json.dumps(settings, default=_given.as_json))
    return _Question(instance, _given.converted(search), {}, circuits)


def _question(kind: str, board: Any, keywords: Mapping[str, Any]) -> _Question:
    if kind in get_args(_OfBoard):
        return _of_board(kind, board, keywords)
    if kind in get_args(_Other):
        return _of_settings(kind, board, keywords)
    kinds = ", ".join(get_args(_OfBoard) + get_args(_Other))
    raise _native.Error(f"a problem is one of {kinds}, and not {kind!r}")


@overload
def solve(kind: _OfBoard, board: BoardLike, **keywords: Unpack[OfBest]) -> Result: ...
@overload
def solve(kind: _Other, board: TourLike = None, **keywords: Any) -> Result: ...
def solve(kind: str, board: Any = None, **keywords: Any) -> Result:
    """Solves a problem, and has the checker verify the answer.

        solve("turns", 12, require=["a1-b3"])     the fewest turns; most=True for the most
        solve("crossings", "5x6")                 the fewest crossings
        solve("cost", 6, cost=2 * turn("c3"))     the least cost; or angles={37: 1, 53: 1}
        solve("tour", 9, open=True, start="e5")   any tour, or a proof that there is none

    These take the `Conditions`. A board is a `Board`, a size such as 8, "6x8" or (6, 8), a mask as
    text or as rows of booleans, or a mask's file. The others take those flags of their commands
    that state the problem:

        solve("link", circuits, objective="turns")
        solve("bound", constant=24)
        solve("formula", two_factor=True)
        solve("crossing-bound", slope=5)
        solve("heel", rule="lanes", output="heel")
        solve("corners", size=48, heel="heel")
        solve("family", size=20, period=8)
        solve("folds", size=72, layout="wall", rounds=100)
        solve("folded-tour", size=24, rounds=20)
        solve("rings", start=6, moves=4, rings=[7, 12, 24, 199])
        solve("trapped", leaper=(1, 3), numbering="quadrant", start=1, traps=1, steps=10**6)
        solve("reach", size=199, moves=6)

    All take the keywords of `Search` and `Limits`. Other threads run meanwhile. At a limit or at
    Ctrl-C the best result so far is returned, and its `stopped` says why.
    """
    question = _question(kind, board, keywords)
    shown, tour = question.instance.solve(question.search)
    return Result(shown, oriented(tour, question.conditions) if tour else None, question.circuits)


def save_instance(file: File, kind: _OfBoard | _Other, board: Any = None, **keywords: Any) -> None:
    """Writes the problem that `solve` would solve as a file, for `run`, `export` or `split`."""
    question = _question(kind, board, keywords)
    question.instance.save(_given.path(file), question.search)


def run(file: File, **search: Unpack[Search]) -> Result:
    """Solves an instance file. Its expected answer, if it has one, is not compared."""
    shown, tour = _native.Instance.read(_given.path(file)).solve(_given.converted(search))
    return Result(shown, Tour._of(tour) if tour else None, None)


def improve(
    source: TourLike,
    objective: Literal["turns", "crossings", "cost"] | None = None,
    **keywords: Unpack[OfBest],
) -> Result:
    """Makes a tour better by solving windows of it again. It is never made worse.

    The objective is a cost if `cost` or `angles` is given, and otherwise turns. The board, the piece
    and the shape are the tour's own. Any other `Conditions` are those given here, even for a tour from
    a certificate, and the tour must meet them. With no `time_limit`, it ends when the windows stop
    gaining. Otherwise it is as `solve`.
    """
    conditions: dict[str, Any] = dict(keywords)
    hints = {key: conditions.pop(key, None) for key in ("board", "leaper", "notation", "expect")}
    is_given = {key: conditions.get(key) for key in ("open", "two_factor")}
    if is_given["open"]:
        hints["expect"] = "open"
    start = Tour(source, **hints)
    if not any(is_given.values()):
        conditions |= {"open": start.kind == "open", "two_factor": start.kind == "two-factor"}
    has_cost = any(conditions.get(key) is not None for key in ("cost", "angles"))
    kind = objective or ("cost" if has_cost else "turns")
    question = _of_board(kind, start.board, {**conditions, "leaper": start.leaper})
    shown, tour = question.instance.improve(start._native, question.search)
    return Result(shown, oriented(tour, conditions) if tour else None, None)
