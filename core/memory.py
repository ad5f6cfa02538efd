"""Python's garbage collector, set for a process that has started and will score large runs."""

import gc

YOUNG_OBJECTS = 20_000


def settle_the_collector() -> None:
    """Or it walks all that was imported, and each of a run's columns, many times over for one run."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
