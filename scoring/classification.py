"""Runs whose output is one of a set of labels."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count
from operator import add

from ..core.run import Arm
from ..core.values import label_key, one_spelling
from .graded import Graded, pass_rate
from .metrics import decimal, rate
from .results import ClassResult, Confusion, InventedLabel, Metric
from .statistics import f1_interval, macro_interval

_NO_ANSWER = 0


def grade_labels(arm: Arm, in_detail: bool = True) -> Graded:
    """Only `in_detail` are the labels and their confusions listed."""
    references, answers = arm.references or (), arm.answers()
    cases, outputs = list(dict.fromkeys(references)), list(dict.fromkeys(answers))
    # The references come first, so that a label is shown as they spell it.
    numbers, spellings = _numbered([*chain.from_iterable(cases), *outputs])
    known = set(map(numbers.__getitem__, chain.from_iterable(cases)))

    # From here on a label is a number, and a row is one too, which keeps thousands of labels quick.
    size = len(spellings)
    offsets = dict(zip(cases, count(0, size)))
    rows = list(map(add, map(offsets.__getitem__, references), map(numbers.__getitem__, answers)))
    results: dict[int, bool | None] = {}
    hits, support, predicted, wrong = [0] * size, [0] * size, [0] * size, Counter[int]()
    numbered = [tuple(map(numbers.__getitem__, case)) for case in cases]
    for row, times in Counter(rows).items():
        accepted, output = numbered[row // size], row % size
        results[row] = output in accepted if accepted else None
        if accepted:
            expected = output if results[row] else accepted[0]
            support[expected] += times
            predicted[output] += times
            if results[row]:
                hits[expected] += times
            else:
                wrong[expected * size + output] += times
    passed = list(map(results.__getitem__, rows))

    labels = _most_first(filter(support.__getitem__, range(size)), support)
    f1 = [f1_metric(hits[label], support[label] + predicted[label] - 2 * hits[label]) for label in labels]
    graded = Graded(
        passed=passed,
        empty=[row for row, text in enumerate(answers) if text is None and references[row]]
        if predicted[_NO_ANSWER]
        else [],
        metrics={
            "accuracy": pass_rate(passed),
            "macro_f1": _macro_f1(f1, sum(support)),
            "majority_baseline": rate(max(support), sum(support)),
        },
    )
    if not in_detail:
        return graded
    invented = (n for n in range(size) if predicted[n] and n not in known and n != _NO_ANSWER)
    return replace(
        graded,
        classes=tuple(
            ClassResult(spellings[n], support[n], rate(hits[n], predicted[n]), rate(hits[n], support[n]), own)
            for n, own in zip(labels, f1, strict=True)
        ),
        confusions=tuple(
            Confusion(spellings[pair // size], spellings[pair % size] or None, wrong[pair])
            for pair in _most_first(wrong, wrong)
        ),
        invented_labels=tuple(
            InventedLabel(spellings[n], predicted[n]) for n in _most_first(invented, predicted)
        ),
    )


def _numbered(labels: Iterable[str | None]) -> tuple[dict[str | None, int], list[str]]:
    """Each label's number, in alphabetical order and shared by its spellings; and each number's first one."""
    keys = {label: label_key(label) for label in dict.fromkeys(labels) if label}
    first = dict(zip(reversed(keys.values()), reversed(keys), strict=True))
    places = dict(zip(sorted(first), count(_NO_ANSWER + 1)))
    numbers: dict[str | None, int] = {label: places[key] for label, key in keys.items()}
    return {None: _NO_ANSWER, **numbers}, ["", *(one_spelling(first[key]) for key in places)]


def _most_first(numbers: Iterable[int], counts: Sequence[int] | Mapping[int, int]) -> list[int]:
    return sorted(sorted(numbers), key=counts.__getitem__, reverse=True)


@lru_cache(maxsize=4096)  # Among thousands of labels, the same counts come up often.
def f1_metric(hits: int, errors: int) -> Metric:
    value = 2 * hits / (2 * hits + errors)
    return Metric(value, decimal(value), None, hits + errors, *f1_interval(hits, errors), "wilson_f1")


def _macro_f1(classes: Sequence[Metric], rows: int) -> Metric:
    if not classes:
        return Metric(None, None, None, 0, None, None, "combined_wilson_f1")
    parts = [(f1.value or 0.0, f1.low or 0.0, f1.high or 0.0) for f1 in classes]
    value = math.fsum(part[0] for part in parts) / len(parts)
    return Metric(value, decimal(value), None, rows, *macro_interval(parts), "combined_wilson_f1")
