"""Knight's tour research whose answers nobody has to take on trust.

    >>> import destrier
    >>> result = destrier.solve("turns", 8, require=["a1-b3"], time_limit=60)
    >>> result.status, result.value, result.certified
    ('optimal', 45, True)
    >>> destrier.audit(result.tour.grid()).valid
    True

`solve` and `improve` search, `audit` and `check` judge, `count`, `list_tours` and `sample` enumerate,
and `draw` makes figures. `destrier.rules` has the terms for conditions and costs of your own.

A square is a chess name such as "b3", or (x, y) from 0 at the bottom left. A grid has its top row
first. Keywords are named as the command line's flags are: `Conditions`, `Search`, `Limits`, `Hints`
and `Style` list them.
"""

from . import rules
from ._counting import count, list_tours, sample
from ._judging import audit, check
from ._keywords import Conditions, Hints, Limits, Progress, Search, Style
from ._native import VERSION, Board, Error, Stopped, coordinates, square
from ._results import Audit, Fault, Listing, Mistake, Report, Result, Statement
from ._solving import improve, run, save_instance, solve
from ._tour import Picture, Tour, best_tour, draw, read

__version__ = VERSION
__all__ = [
    "Audit",
    "Board",
    "Conditions",
    "Error",
    "Fault",
    "Hints",
    "Limits",
    "Listing",
    "Mistake",
    "Picture",
    "Progress",
    "Report",
    "Result",
    "Search",
    "Statement",
    "Stopped",
    "Style",
    "Tour",
    "audit",
    "best_tour",
    "check",
    "coordinates",
    "count",
    "draw",
    "improve",
    "list_tours",
    "read",
    "rules",
    "run",
    "sample",
    "save_instance",
    "solve",
    "square",
]
