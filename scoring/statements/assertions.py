"""The readers of what a sentence says without a figure."""

from .arithmetic import a_multiple, a_share_and_its_count, all_rows_as_scored
from .balance import more_of_one, one_above_another
from .bars import ship_bars, the_margin
from .confusions import a_label_never_or_always, confusions, so_many_confused
from .denials import all_but, denials
from .directions import directions
from .every_slice import every_slice
from .intervals import interval_and_bar, interval_and_estimate, interval_and_zero
from .makeup import a_slice_it_lacks, its_size, the_only_metric, what_it_lacks, what_it_measures
from .of_a_part import change_of_a_slice, most_of_a_part
from .of_the_judge import its_human_labels, the_correction, the_mean_and_the_mark
from .ranks import one_metric_above_another
from .significance import significance
from .signs import a_lost_minus

ASSERTIONS = (
    directions,
    significance,
    interval_and_zero,
    interval_and_bar,
    interval_and_estimate,
    every_slice,
    all_but,
    denials,
    more_of_one,
    ship_bars,
    the_margin,
    what_it_lacks,
    what_it_measures,
    a_slice_it_lacks,
    the_only_metric,
    its_size,
    one_above_another,
    one_metric_above_another,
    a_lost_minus,
    a_share_and_its_count,
    all_rows_as_scored,
    a_multiple,
    so_many_confused,
    confusions,
    a_label_never_or_always,
    most_of_a_part,
    change_of_a_slice,
    its_human_labels,
    the_correction,
    the_mean_and_the_mark,
)
