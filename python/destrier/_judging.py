"""Judging what others claim: a tour, or a certificate."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _given, _native
from ._keywords import File, Limits, OfReading, Square, TourLike
from ._results import Audit, Report
from ._tour import opened

if TYPE_CHECKING:
    from typing_extensions import Unpack


def audit(
    source: TourLike,
    *,
    turns: int | None = None,
    crossings: int | None = None,
    start: Square | None = None,
    end: Square | None = None,
    output: File | None = None,
    **hints: Unpack[OfReading],
) -> Audit:
    """Says whether something is a tour, counts its turns and crossings, and locates its mistakes.

    The source is a `Tour`, or anything that `Tour` reads, with the same `Hints`. A tour with faults is
    no error: its audit is not `valid`, and lists its `problems`. `turns`, `crossings`, `start` and
    `end` are claims to test. A valid tour is saved as a certificate if `output` names a folder.
    """
    claims = {"turns": turns, "crossings": crossings, "start": start, "end": end}
    given, rest = opened(source, {**hints, **claims, **({"output": output} if output else {})})
    return Audit(given.audit(rest))


def check(path: File | Iterable[File], *more: File, **limits: Unpack[Limits]) -> Report:
    """Verifies every certificate in or below some folders, with no solver.

    A path that cannot be read is no error: it is one of the report's `faults`.
    """
    paths = [path] if isinstance(path, str | os.PathLike) else path
    return Report(
        _native.check([_given.path(it) for it in [*paths, *more]], _given.converted(limits))
    )
