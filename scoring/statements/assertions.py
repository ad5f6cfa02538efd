"""The readers of what a sentence says without a figure."""

from .balance import more_of_one, one_above_another
from .bars import ship_bars, the_margin
from .denials import denials
from .directions import directions
from .makeup import its_size, what_it_lacks, what_it_measures
from .significance import interval_and_zero, significance

ASSERTIONS = (
    directions,
    significance,
    interval_and_zero,
    denials,
    more_of_one,
    ship_bars,
    the_margin,
    what_it_lacks,
    what_it_measures,
    its_size,
    one_above_another,
)
