"""The readers of what a sentence says without a figure."""

from .denials import counts, more_of_one, ship_bars, the_margin, the_run_itself
from .directions import directions
from .significance import interval_and_zero, significance

ASSERTIONS = (
    directions,
    significance,
    interval_and_zero,
    counts,
    more_of_one,
    ship_bars,
    the_margin,
    the_run_itself,
)
