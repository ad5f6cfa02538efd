"""What a file's graders give: each one's scores, how well it tracks people, and how far they agree."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ..core.errors import EvaldeskError
from ..core.options import Options
from ..core.phrases import quoted
from ..core.run import Passes, Run, ScoreColumn
from ..core.values import once_each
from ..scoring.agreement import agreement
from ..scoring.catalog import as_metric
from ..scoring.comparison import aligned
from ..scoring.graded import pass_rate
from ..scoring.measure import summary
from ..scoring.metrics import percent, rate
from ..scoring.scales import Reader, reader_for
from ..scoring.statistics import ALPHA, sign_test
from .results import Analysis, Bin, Consistency, Distribution, GraderAnalysis, RankedGrader
from .standings import standings
from .validation import Labels, Shares, correlations, labels_of, validate

BINS, MOST_PAIRED = 10, 10
NEARLY_ALL, NARROW = 0.95, 0.05  # Of the rows, and of the scale.


class _Read(NamedTuple):
    name: str
    passed: Passes
    values: Sequence[float | None]
    shares: Shares
    reader: Reader


def analyze(run: Run, options: Options) -> Analysis:
    columns, second = run.candidate.scores, run.baseline.scores if run.baseline else ()
    others: Sequence[ScoreColumn | None] = second or [None] * len(columns)
    readers = [
        reader_for(column, [*column.cells, *(other.cells if other else ())], options)
        for column, other in zip(columns, others, strict=True)
    ]
    read = list(map(_read, columns, readers))
    labels = [labels_of(run, column, options) for column in columns]
    if doubt := next((people.doubt for people in labels if people and people.doubt), None):
        raise EvaldeskError("invalid_option", doubt, option="human_pass_values")
    graders = tuple(
        GraderAnalysis(
            each.name,
            reader.rule,
            pass_rate(each.passed),
            _distribution(each),
            people and validate(each.passed, each.shares, people),
        )
        for each, reader, people in zip(read, readers, labels, strict=True)
    )
    pairs = list(combinations(read[:MOST_PAIRED], 2))
    pairs += [
        (one, _run_again(run, _read(other, by)))
        for one, other, by in zip(read, second, readers, strict=False)
    ]
    notes = list(dict.fromkeys(note for each in (*readers, *labels) if each for note in each.notes))
    if len(read) > MOST_PAIRED:
        notes.append(f"Only the first {MOST_PAIRED} columns are compared with each other.")
    if run.human is None and columns:
        notes.append("No grader is validated, as there are no human labels. Name them with columns.human.")
    return Analysis(
        graders=graders,
        ranking=tuple(_ranking(graders, read, labels)),
        consistency=tuple(
            _consistency(*pair) for pair in pairs if any(s is not None for s in pair[1].shares)
        ),
        pairwise=run.matches and standings(run.matches),
        run=summary(run, options, readers, notes),
    )


def _read(column: ScoreColumn, reader: Reader) -> _Read:
    readings = reader.read(column.cells)
    passed = [verdict for verdict, _ in readings] if column.verdicts is None else column.verdicts
    if reader.may_be_misread and column.verdicts is None:
        passed = [None] * len(readings)
    values = [value if reader.floor is not None else None if v is None else float(v) for v, value in readings]
    return _Read(column.name, passed, values, once_each(reader.goodness, readings), reader)


def _run_again(run: Run, other: _Read) -> _Read:
    """The baseline's column is a second run of the grader only where it graded the same output."""
    ours, theirs = run.candidate.outputs, run.baseline and run.baseline.outputs
    same = list(map(lambda a, b: a == b, ours, aligned(run, theirs))) if ours and theirs else None

    def kept(column: Sequence) -> list:  # type: ignore[type-arg]
        return [cell if same is None or same[row] else None for row, cell in enumerate(aligned(run, column))]

    name = other.name if run.partners is None else f"baseline.{other.name}"
    return _Read(name, kept(other.passed), kept(other.values), kept(other.shares), other.reader)


def _distribution(read: _Read) -> Distribution:
    reader = read.reader
    values = [value for value in read.values if value is not None]
    unscored = len(read.values) - len(values)
    if not values:
        return Distribution(
            0, unscored, None, None, None, None, None, None, (), "No row has a readable score."
        )
    low, high = (
        (0.0, 1.0) if reader.floor is None or reader.rule.high is None else (reader.floor, reader.rule.high)
    )
    spread = statistics.stdev(values) if len(values) > 1 else None
    (usual, times), warning = Counter(values).most_common(1)[0], None
    if spread is not None and times >= NEARLY_ALL * len(values):
        warning = f"{percent(times / len(values))} of the scores are {usual:g}"
    elif spread is not None and spread < NARROW * (high - low):
        warning = f"Their standard deviation is {spread:.2g} on a scale of {low:g}-{high:g}"
    warnings = [f"The scores barely vary, so they tell few rows apart. {warning}."] if warning else []
    if reader.may_be_misread:
        named = quoted(f"{read.name} (0-2, passes at 2)")
        warnings.append(
            "Their scale cannot be told, so none is taken for a pass or a fail. Set scale, or head "
            f"the column as in {named}."
        )
    return Distribution(
        n=len(values),
        unscored=unscored,
        mean=statistics.fmean(values),
        median=statistics.median(values),
        standard_deviation=spread,
        min=min(values),
        max=max(values),
        range=round(max(values) - min(values), 12),
        histogram=histogram(values, low, high),
        warning=" ".join(warnings) or None,
    )


def histogram(
    values: Sequence[float], low: float, high: float, beside: Sequence[float] = ()
) -> tuple[Bin, ...]:
    """The bins also suit the values that it is shown `beside`."""
    if high - low <= BINS and all(float(value).is_integer() for value in {low, high, *values, *beside}):
        times = Counter(values)
        return tuple(
            Bin(float(score), float(score), times[score]) for score in range(int(low), int(high) + 1)
        )
    # Rounded, or 0.3 would fall short of its own bin.
    places = Counter(min(BINS - 1, int(round(BINS * (value - low) / (high - low), 9))) for value in values)
    edges = [round(low + (high - low) * step / BINS, 12) for step in range(BINS + 1)]
    return tuple(Bin(edges[step], edges[step + 1], places[step]) for step in range(BINS))


def _ranking(
    graders: Sequence[GraderAnalysis], read: Sequence[_Read], labels: Sequence[Labels | None]
) -> Iterator[RankedGrader]:
    entries = [
        (
            grader.name,
            found,
            [
                None if None in pair else pair[0] == pair[1]
                for pair in zip(each.passed, people.passed, strict=True)
            ],
        )
        for grader, each, people in zip(graders, read, labels, strict=True)
        if (found := grader.validation) and found.n and people
    ]
    entries.sort(
        key=lambda entry: (
            entry[1].kappa.value is None,
            -(entry[1].kappa.value or 0),
            -(entry[1].accuracy.value or 0),
        )
    )
    kappas = [found.kappa.value for _, found, _ in entries]
    for name, found, right in entries:
        split = Counter(zip(entries[0][2], right, strict=True))
        ahead, behind = split[True, False], split[False, True]
        tied = ahead <= behind or sign_test(ahead, behind) >= ALPHA
        yield RankedGrader(kappas.index(found.kappa.value) + 1, name, found.kappa, found.accuracy, tied)


def _consistency(first: _Read, second: _Read) -> Consistency:
    pairs = [
        (x, y) for x, y in zip(first.shares, second.shares, strict=True) if x is not None and y is not None
    ]
    verdicts = agreement(first.passed, second.passed, (first.name, second.name))
    # A run that is shifted by 1 can take a guessed 1-5 for 1-10, and would then seem lower.
    tops = {each.reader.rule.high for each in (first, second) if each.reader.guessed}
    pairs = [] if len(tops - {1, None}) > 1 else pairs
    return Consistency(
        first.name,
        second.name,
        *correlations(first.shares, second.shares),
        exact_agreement=rate(sum(x == y for x, y in pairs), len(pairs)),
        verdict_agreement=rate(verdicts.agree, verdicts.n),
        kappa=as_metric(verdicts),
        mean_difference=round(statistics.fmean(y - x for x, y in pairs), 12) if pairs else None,
    )
