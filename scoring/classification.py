"""Runs whose output is one of a set of labels."""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache
from operator import itemgetter

from ..core.run import Arm
from ..core.values import label_key, one_spelling
from .graded import Graded, pass_rate
from .metrics import decimal, rate
from .results import ClassResult, Confusion, InventedLabel, Metric
from .statistics import f1_interval, macro_interval


def grade_labels(arm: Arm) -> Graded:
    references, answers = arm.references or (), arm.answers()
    spellings: dict[str, str] = {}

    @cache
    def key(label: str) -> str:
        found = label_key(label)
        spellings.setdefault(found, one_spelling(label))
        return found

    # Each row as the place of its kind of case, so that its labels are hashed once.
    places: dict[tuple[tuple[str, ...], str | None], int] = defaultdict(itertools.count().__next__)
    kinds = list(map(places.__getitem__, zip(references, answers, strict=True)))
    distinct = dict(zip(places, Counter(kinds).values(), strict=True))
    # The references come first, so that a label is shown as they spell it.
    accepted = {labels: [key(label) for label in labels] for labels in dict.fromkeys(r for r, _ in distinct)}
    pairs: Counter[tuple[str, str | None]] = Counter()
    results: list[bool | None] = []
    for case, rows in distinct.items():
        labels, output = accepted[case[0]], None if case[1] is None else key(case[1])
        results.append(output in labels if labels else None)
        if labels:
            pairs[output if output is not None and output in labels else labels[0], output] += rows
    passed = list(map(results.__getitem__, kinds))

    support: Counter[str] = Counter()
    predicted: Counter[str | None] = Counter()
    for (expected, output), count in pairs.items():
        support[expected] += count
        predicted[output] += count
    classes = tuple(
        _class(spellings[label], pairs[label, label], support[label], predicted[label])
        for label in sorted(sorted(support), key=support.__getitem__, reverse=True)
    )
    known = {label for labels in accepted.values() for label in labels}
    # By three stable passes, each on one plain key, which is quicker than one on a tuple.
    wrong = [(expected, output, count) for (expected, output), count in pairs.items() if expected != output]
    wrong.sort(key=lambda pair: pair[1] or "")
    wrong.sort(key=itemgetter(0))
    wrong.sort(key=itemgetter(2), reverse=True)
    invented = sorted((-count, label) for label, count in predicted.items() if label and label not in known)
    return Graded(
        passed=passed,
        empty=[]
        if all(answers)
        else [row for row, text in enumerate(answers) if text is None and references[row]],
        metrics={
            "accuracy": pass_rate(passed),
            "macro_f1": _macro_f1(classes),
            "majority_baseline": rate(max(support.values(), default=0), support.total()),
        },
        classes=classes,
        confusions=tuple(Confusion(spellings[e], o and spellings[o], count) for e, o, count in wrong),
        invented_labels=tuple(InventedLabel(spellings[label], -count) for count, label in invented),
    )


def _class(label: str, hits: int, support: int, predicted: int) -> ClassResult:
    errors = support + predicted - 2 * hits
    f1 = 2 * hits / (support + predicted)
    metric = Metric(f1, decimal(f1), None, hits + errors, *f1_interval(hits, errors), "wilson_f1")
    return ClassResult(label, support, rate(hits, predicted), rate(hits, support), metric)


def _macro_f1(classes: tuple[ClassResult, ...]) -> Metric:
    if not classes:
        return Metric(None, None, None, 0, None, None, "combined_wilson_f1")
    parts = [(c.f1.value or 0.0, c.f1.low or 0.0, c.f1.high or 0.0) for c in classes]
    value = math.fsum(part[0] for part in parts) / len(parts)
    rows = sum(c.support for c in classes)
    return Metric(value, decimal(value), None, rows, *macro_interval(parts), "combined_wilson_f1")
