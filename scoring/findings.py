"""What is wrong with the candidate or with the eval. Each rule is one function in `RULES`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..core.phrases import counted, listed, quoted
from ..core.run import row_id
from .bars import worst_case_misses
from .measure import Measured
from .metrics import decimal, p_value, percent, points_interval
from .results import BarResult, Claim, Finding, Kappa, Measures, Metric, Severity

# Exact: in floats, 0.9 - 0.8 falls short of 0.1.
SLICE_GAP = Fraction(10, 100)
MAJORITY_SHARE = Fraction(60, 100)
MOST_UNSCORED = Fraction(20, 100)
MOST_UNSCORED_AT_A_BAR = Fraction(5, 100)
HIGH_RAW_AGREEMENT = Fraction(80, 100)
JUDGE_KAPPA, RATER_KAPPA = 0.4, 0.6
SMALL_SAMPLE = 100
LONG_REFERENCE_WORDS = 12

COUNTED = frozenset(
    {
        "ship_bar_missed",
        "regressions",
        "unpaired_rows",
        "too_little_evidence",
        "empty_outputs",
        "unscored_rows",
        "duplicate_inputs",
        "small_sample",
        "numbers_differ",
    }
)


@dataclass(frozen=True)
class Evidence:
    measured: Measured
    claim: Claim | None
    bars: Sequence[BarResult]

    @property
    def measures(self) -> Measures:
        return self.measured.measures


@dataclass(frozen=True)
class Found:
    """A message names no row, because a lane is sent the message but only some of the rows."""

    severity: Severity
    message: str
    fix: str
    row_ids: Iterable[str] = ()


def claim_unsupported(evidence: Evidence) -> Iterator[Found]:
    if evidence.claim and not evidence.claim.supported:
        measures = evidence.measures
        yield Found(
            "high",
            f"The rows do not support the claim: {'; '.join(evidence.claim.problems[:5])}.",
            f"Quote what was measured: {measures.primary} is "
            f"{measures.metrics[measures.primary].display or 'unknown'}.",
        )


def ship_bar_missed(evidence: Evidence) -> Iterator[Found]:
    if missed := [bar.message for bar in evidence.bars if not bar.cleared]:
        fix = "Work through the failing rows, starting with the most common kind, and run the eval again."
        yield Found("high", " ".join(f"The bar {message}" for message in missed), fix)


def regressions(evidence: Evidence) -> Iterator[Found]:
    comparison = evidence.measures.comparison
    if comparison and comparison.regressions:
        yield Found(
            "high",
            f"{counted(comparison.regressions, 'row')} passed in the baseline and now "
            f"{'fails' if comparison.regressions == 1 else 'fail'}; {comparison.wins} went the other way.",
            "Read each beside its baseline output. Fix the candidate, or the reference where that is wrong.",
            comparison.regression_ids,
        )


def unpaired_rows(evidence: Evidence) -> Iterator[Found]:
    if unpaired := evidence.measures.unpaired:
        hidden = sum(row.baseline_result == "passed" for row in unpaired)
        risk = (
            f" The baseline passed {hidden} of them, so a regression could be hidden there." if hidden else ""
        )
        yield Found(
            "high" if hidden else "medium",
            f"{counted(len(unpaired), 'row has', 'rows have')} a result in one arm only, and could not be "
            f"compared.{risk}",
            "Run and score the same cases in both arms. The rows are listed under unpaired.",
            [row.id for row in unpaired if row.id],
        )


def judge_disagrees(evidence: Evidence) -> Iterator[Found]:
    agreed, human = evidence.measures.agreement.judge_human, evidence.measured.human
    if agreed is None or human is None or agreed.kappa is None or agreed.kappa >= JUDGE_KAPPA:
        return
    both = [
        (row, judge, person)
        for row, (judge, person) in enumerate(zip(evidence.measured.candidate.passed, human, strict=True))
        if judge is not None and person is not None
    ]
    one_label = len({person for _, _, person in both}) == 1
    untested = one_label and Fraction(agreed.agree, agreed.n) >= HIGH_RAW_AGREEMENT
    yield Found(
        "medium" if untested else "high",
        f"The judge and the human {_kappa_words(agreed, JUDGE_KAPPA)}",
        "Have people label rows of both kinds, passing and failing."
        if untested
        else "Read the rows where they differ, rewrite the judge's rubric, and score the run again.",
        [row_id(row) for row, judge, person in both if judge != person],
    )


def too_little_evidence(evidence: Evidence) -> Iterator[Found]:
    measures = evidence.measures
    rows, unscored = measures.run.rows, measures.counts.unscored
    gaps = []
    share = f"{unscored} of {counted(rows, 'row')} ({percent(unscored / rows)}) could not be scored"
    if Fraction(unscored, rows) > MOST_UNSCORED:
        gaps.append((f"{share}.", "Score those rows, or give them references."))
    elif Fraction(unscored, rows) > MOST_UNSCORED_AT_A_BAR and any(map(worst_case_misses, evidence.bars)):
        gaps.append(
            (f"{share}, and a ship bar is missed if they fail.", "Score those rows, or give them references.")
        )
    if measures.baseline and measures.comparison:
        theirs, paired = measures.baseline.counts, measures.comparison.paired
        if 2 * paired < rows:
            gaps.append(
                (
                    f"The baseline pairs with {paired} of {counted(rows, 'row')}.",
                    "Score both arms on the same cases.",
                )
            )
        if 2 * theirs.empty > theirs.passed + theirs.failed:
            gaps.append(
                (f"The baseline has no answer in {counted(theirs.empty, 'row')}.", "Run the baseline again.")
            )
        if measures.counts.passed == theirs.passed == 0 < paired:
            fix = (
                "Check that outputs and references are written alike, and that the columns and the scale are "
                "right."
            )
            gaps.append(("No row passes in either arm.", fix))
    if gaps:
        yield Found("high", " ".join(gap for gap, _ in gaps), " ".join(fix for _, fix in gaps))


def scale_unclear(evidence: Evidence) -> Iterator[Found]:
    readers = evidence.measured.readers
    if readers and all(reader.unclear for reader in readers):
        yield Found(
            "high",
            "Every score is 1, which is a pass on 0-1 and the worst grade on 1-5.",
            "Say which with the option scale.",
        )


def empty_outputs(evidence: Evidence) -> Iterator[Found]:
    measured = evidence.measured
    ours, theirs = len(measured.candidate.empty), len(measured.baseline.empty) if measured.baseline else 0
    parts = [
        f"{counted(n, 'row')} of the {arm}" for arm, n in (("candidate", ours), ("baseline", theirs)) if n
    ]
    if parts:
        judged = ", unless the judge scored it" if measured.run.type == "judge" else ""
        yield Found(
            "medium",
            f"There is no answer, or only an error, in {' and '.join(parts)}. Each is a miss{judged}.",
            "Find out why the calls failed. If the cause lies outside the feature, run those rows again.",
            map(row_id, measured.candidate.empty),
        )


def unscored_rows(evidence: Evidence) -> Iterator[Found]:
    measures = evidence.measures
    if count := measures.counts.unscored:
        lack = "readable score" if measures.run.type == "judge" else "reference"
        yield Found(
            "medium",
            f"{counted(count, 'row has', 'rows have')} no {lack}. Counted as failed, they would make "
            f"{measures.primary} {measures.metrics['worst_case_rate'].display}.",
            f"Give each a {lack}, or remove it from the eval.",
            [row_id(row) for row, passed in enumerate(evidence.measured.candidate.passed) if passed is None],
        )


def duplicate_inputs(evidence: Evidence) -> Iterator[Found]:
    inputs = evidence.measured.run.candidate.inputs or ()
    seen = Counter(filter(None, inputs))
    if repeats := seen.total() - len(seen):
        yield Found(
            "medium",
            f"{counted(repeats, 'row repeats', 'rows repeat')} an earlier input, which leaves "
            f"{counted(len(seen), 'distinct input')}. Repeats are not independent, so the intervals are too "
            "narrow.",
            "Remove accidental repeats. If they are samples, read the intervals as optimistic.",
            [row_id(row) for row, text in enumerate(inputs) if text and seen[text] > 1],
        )


def small_sample(evidence: Evidence) -> Iterator[Found]:
    metric = evidence.measures.metrics[evidence.measures.primary]
    if metric.n < SMALL_SAMPLE:
        spread = ""
        if metric.low is not None and metric.high is not None:
            spread = (
                f", so {evidence.measures.primary} could be anywhere from {percent(metric.low)} to "
                f"{percent(metric.high)}"
            )
        yield Found(
            "medium",
            f"Only {counted(metric.n, 'row is', 'rows are')} scored{spread}.",
            f"Grow the eval to {SMALL_SAMPLE} rows or more, drawn from real traffic.",
        )


def inconclusive_change(evidence: Evidence) -> Iterator[Found]:
    comparison = evidence.measures.comparison
    if comparison and (change := comparison.change) and change.low <= 0 <= change.high:
        yield Found(
            "medium",
            f"The change of {change.display} could be noise: its 95% interval, "
            f"{points_interval(change.low, change.high)}, includes zero "
            f"({p_value(comparison.p_value or 1)}).",
            "Do not report it as a gain or a loss. More paired rows would narrow the interval.",
        )


def ship_bar_fragile(evidence: Evidence) -> Iterator[Found]:
    if fragile := [bar.message for bar in evidence.bars if bar.fragile]:
        fix = "Score more rows before relying on it: another sample could miss the bar."
        yield Found("medium", " ".join(f"The bar {message}" for message in fragile), fix)


def majority_label(evidence: Evidence) -> Iterator[Found]:
    share = evidence.measures.metrics.get("majority_baseline")
    if share and share.n and _exact(share) >= MAJORITY_SHARE:
        yield Found(
            "medium",
            f"Always answering {quoted(evidence.measures.classes[0].label)} would score {share.display}.",
            "Go by macro_f1 and each label's recall, and add rows of the rarer labels.",
        )


def weak_slice(evidence: Evidence) -> Iterator[Found]:
    measures = evidence.measures
    whole = measures.metrics[measures.primary]
    weak = [
        part for part in measures.slices if part.rate.n and _exact(whole) - _exact(part.rate) >= SLICE_GAP
    ]
    weak.sort(key=lambda part: (part.rate.high, part.name))
    if weak:
        parts = [
            f"{quoted(part.name)} at {part.rate.display} ({part.rate.count} of {part.rate.n})"
            for part in weak
        ]
        names, measured = {part.name for part in weak}, evidence.measured
        rows = zip(measured.run.candidate.slices or (), measured.candidate.passed, strict=True)
        yield Found(
            "medium",
            f"{counted(len(weak), 'slice is', 'slices are')} 10 points or more below the whole run's "
            f"{whole.display}: {listed(parts, 5)}.",
            "Read the failing rows there. A small slice can be this low by chance, so add rows to it.",
            [row_id(row) for row, (name, passed) in enumerate(rows) if name in names and passed is False],
        )


def slice_regressed(evidence: Evidence) -> Iterator[Found]:
    fallen = [
        (part.name, paired, paired.change)
        for part in evidence.measures.slices
        if (paired := part.comparison)
        and paired.change
        and Fraction(paired.regressions - paired.wins, paired.paired) >= SLICE_GAP
    ]
    fallen.sort(key=lambda item: (item[2].high, item[0]))
    if fallen:
        parts = [
            f"{quoted(name)} {change.display} on {counted(paired.paired, 'row')}"
            for name, paired, change in fallen
        ]
        yield Found(
            "medium",
            f"{counted(len(fallen), 'slice is', 'slices are')} 10 points or more below the baseline: "
            f"{listed(parts, 5)}.",
            "Look for what the change does differently on these inputs.",
            [row for _, paired, _ in fallen for row in paired.regression_ids],
        )


def long_references(evidence: Evidence) -> Iterator[Found]:
    words = evidence.measured.candidate.reference_words
    if words is not None and words > LONG_REFERENCE_WORDS:
        yield Found(
            "medium",
            f"References average {decimal(words, 1)} words. At that length, overlap measures wording more "
            "than truth.",
            "Score these rows with a judge, and check the judge against human labels.",
        )


def numbers_differ(evidence: Evidence) -> Iterator[Found]:
    if rows := evidence.measured.candidate.numbers_differ:
        yield Found(
            "medium",
            f"{counted(len(rows), 'row matches', 'rows match')} by overlap, with other numbers than the "
            "reference has.",
            "Read them: they count as passed, and may be wrong. Go by exact_match where the number is the "
            "answer.",
            map(row_id, rows),
        )


def raters_disagree(evidence: Evidence) -> Iterator[Found]:
    agreed = evidence.measures.agreement.raters
    if agreed and agreed.kappa is not None and agreed.kappa < RATER_KAPPA:
        yield Found(
            "medium",
            f"The two raters {_kappa_words(agreed, RATER_KAPPA)}",
            "Have them settle their differences, write the rule into the labelling guide, and label again.",
        )


RULES: tuple[Callable[[Evidence], Iterator[Found]], ...] = (
    claim_unsupported,
    ship_bar_missed,
    regressions,
    unpaired_rows,
    judge_disagrees,
    too_little_evidence,
    scale_unclear,
    empty_outputs,
    unscored_rows,
    duplicate_inputs,
    small_sample,
    inconclusive_change,
    ship_bar_fragile,
    majority_label,
    weak_slice,
    slice_regressed,
    long_references,
    numbers_differ,
    raters_disagree,
)


def find(evidence: Evidence) -> tuple[Finding, ...]:
    """A rule's name is its finding's code."""
    found = [(rule.__name__, item) for rule in RULES for item in rule(evidence)]
    return tuple(
        Finding(
            f"EV-{number:02}",
            code,
            item.severity,
            code in COUNTED,
            item.message,
            item.fix,
            tuple(item.row_ids),
        )
        for number, (code, item) in enumerate(found, 1)
    )


def _exact(metric: Metric) -> Fraction:
    return Fraction(metric.count or 0, metric.n)


def _kappa_words(agreed: Kappa, enough: float) -> str:
    words = (
        f"agree on {agreed.agree} of {counted(agreed.n, 'row')}: kappa is {agreed.display}, under {enough}."
    )
    if agreed.reason:
        return f"{words} {agreed.reason}"
    if agreed.low is not None and agreed.high is not None and agreed.high >= enough:
        spread = f"{decimal(agreed.low)} to {decimal(agreed.high)}"
        return f"{words} Its 95% interval, {spread}, spans that mark, so more labels could change this."
    return words
