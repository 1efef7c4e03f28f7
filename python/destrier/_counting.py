"""Counting, listing and sampling the tours of a board."""

from __future__ import annotations

import json
from decimal import Decimal
from typing import TYPE_CHECKING, overload

from . import _given, _native
from ._keywords import BoardLike, File, Measure, OfCount
from ._results import Listing
from ._tour import Tour, oriented

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _number(digits: str) -> int:
    # `int` refuses a text of over 4,300 digits, and a long strip has more tours than that.
    return int(Decimal(digits))


@overload
def count(
    board: BoardLike,
    *,
    by: None = None,
    distinct: bool = False,
    cross_check: bool = False,
    **keywords: Unpack[OfCount],
) -> int: ...
@overload
def count(
    board: BoardLike,
    *,
    by: Measure,
    distinct: bool = False,
    cross_check: bool = False,
    **keywords: Unpack[OfCount],
) -> dict[int, int]: ...
def count(
    board: BoardLike,
    *,
    by: Measure | None = None,
    distinct: bool = False,
    cross_check: bool = False,
    **keywords: Unpack[OfCount],
) -> int | dict[int, int]:
    """The number of tours that meet the `Conditions`. Direction and starting square do not count.

    With `by`, it is a dict from each number of turns or crossings to its tours. `distinct` counts up
    to the rotations and reflections that keep the board and the conditions. `cross_check` counts
    again in other ways. A count is computed, not certified.

    It takes `threads` and the `Limits`, and raises `Stopped` if a limit comes first.
    """
    asked = {"board": board, "by": by, "distinct": distinct, "cross_check": cross_check}
    counted = json.loads(_native.count(_given.converted({**asked, **keywords}))[0])
    if by is None:
        return _number(counted["distinct" if distinct else "count"])
    spread = counted["distinct_by" if distinct else "by"]
    return {int(value): _number(digits) for value, digits in spread.items()}


def list_tours(
    board: BoardLike,
    *,
    optimal: Measure | None = None,
    most: bool = False,
    distinct: bool = False,
    limit: int | None = None,
    output: File | None = None,
    proof: bool = True,
    **keywords: Unpack[OfCount],
) -> Listing:
    """The tours that meet the `Conditions`, or with `distinct` one of each class under symmetry.

    `optimal` takes only those with the fewest turns or crossings, or with `most` the most. `output`
    is a folder for the tours, and for a certificate that none is missing if they are few.

    It takes `threads` and the `Limits`. At a limit or Ctrl-C it returns the tours so far.
    """
    selected = {"board": board, "optimal": optimal, "most": most, "distinct": distinct}
    saved = {"limit": limit, "output": output, "proof": proof}
    shown, tours = _native.list_tours(_given.converted({**selected, **saved, **keywords}))
    total = json.loads(shown[0])["count"]
    return Listing(shown, [oriented(it, keywords) for it in tours], total and _number(total))


def sample(
    board: BoardLike,
    count: int = 1,
    *,
    seed: int = 0,
    optimal: Measure | None = None,
    most: bool = False,
    **keywords: Unpack[OfCount],
) -> list[Tour]:
    """Tours drawn at random from those that meet the `Conditions`, each as likely as any other.

    One can come twice, and one seed always gives the same tours. The list is empty if there is no
    such tour. `optimal` and `most` are as in `list_tours`, and the limits as in `count`.
    """
    asked = {"board": board, "seed": seed, "optimal": optimal, "most": most}
    tours = _native.sample(count, _given.converted({**asked, **keywords}))
    return [oriented(tour, keywords) for tour in tours]
