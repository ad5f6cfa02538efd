"""Findings on whether the eval can be relied on."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from ...core.phrases import counted, names, quoted
from ...core.run import row_id, row_index
from ..bars import worst_case_misses
from ..metrics import decimal, percent
from ..planning import SMALL_SAMPLE
from ..results import (
    Kappa,
)
from .evidence import Evidence, Found, exact

MAJORITY_SHARE = Fraction(60, 100)
MOST_UNSCORED = Fraction(20, 100)
MOST_UNSCORED_AT_A_BAR = Fraction(5, 100)
HIGH_RAW_AGREEMENT = Fraction(80, 100)
JUDGE_KAPPA, RATER_KAPPA = 0.4, 0.6
LONG_REFERENCE_WORDS = 12


def unpaired_rows(evidence: Evidence) -> Iterator[Found]:
    if unpaired := evidence.measures.unpaired:
        hidden = sum(row.baseline_result == "passed" for row in unpaired)
        risk = (
            f" The baseline passed {hidden} of them, so a regression could be hidden there." if hidden else ""
        )
        repeats = evidence.measures.by_input
        passed_before = {
            row for each in (repeats.flaky if repeats else ()) if each.baseline_passed for row in each.row_ids
        }
        if extra := sum(row.result == "failed" and row.id in passed_before for row in unpaired):
            risk += f" {extra} of them failed on an input that the baseline passed."
        on_a_score = {
            row
            for each in evidence.measures.scores
            if each.comparison
            for row in each.comparison.regression_ids
        }
        if partly := sum(row.result == "failed" and row.id in on_a_score for row in unpaired):
            risk += f" {partly} of them failed on a score that the baseline passed."
        yield Found(
            "high" if hidden or extra or partly else "medium",
            f"{counted(len(unpaired), 'row has', 'rows have')} a result in one arm only, and could not be "
            f"compared.{risk}",
            "Run and score the same cases in both arms. The rows are listed under unpaired.",
            [row.id for row in unpaired if row.id],
        )


def judge_disagrees(evidence: Evidence) -> Iterator[Found]:
    agreed = evidence.measures.agreement.judge_human
    if agreed and agreed.weighted and agreed.weighted.kappa < JUDGE_KAPPA <= (agreed.kappa or 0):
        yield Found(
            "medium",
            f"Kappa is {agreed.display} on the labelled rows, but {decimal(agreed.weighted.kappa)} once "
            "they are "
            "weighted to the judge's share of passes in the whole run.",
            "Label more of the rows that the judge passes, at random, and go by corrected_pass_rate.",
        )
    if agreed is None or agreed.kappa is None or agreed.kappa >= JUDGE_KAPPA:
        return
    one_label = not (agreed.sensitivity.n and agreed.specificity.n)
    untested = one_label and Fraction(agreed.agree, agreed.n) >= HIGH_RAW_AGREEMENT
    by_overlap = evidence.measures.run.type == "text"
    fix = (
        "score these rows with a judge instead"
        if by_overlap
        else "rewrite the judge's rubric, and score again"
    )
    yield Found(
        "medium" if untested else "high",
        f"The {'match rule' if by_overlap else 'judge'} and the human {_kappa_words(agreed, JUDGE_KAPPA)}",
        "Have people label rows of both kinds, passing and failing."
        if untested
        else f"Read the rows where they differ, and {fix}.",
        sorted([*agreed.lenient_ids, *agreed.harsh_ids], key=row_index),
    )


def too_little_evidence(evidence: Evidence) -> Iterator[Found]:
    measures = evidence.measures
    rows, unscored = measures.run.rows, measures.counts.unscored
    gaps = list(evidence.measured.run.gaps)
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
    if lost := evidence.measured.run.lost_scores:
        fix = "Run the same checks on both arms, or choose those to compare with columns.score."
        gaps.append((f"The baseline is scored on {names(lost, 5)}, and the candidate is not.", fix))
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
    elif strays := [stray for reader in readers for stray in reader.strays]:
        yield Found(
            "high",
            f"A few scores ({names(strays, 5)}) are far above the rest, and alone set the scale of them all.",
            "Correct or remove them, or give the option scale.",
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
    if len(set(inputs)) == len(inputs):
        return
    seen = Counter(filter(None, inputs))
    if repeats := seen.total() - len(seen):
        yield Found(
            "medium",
            f"{counted(repeats, 'row repeats', 'rows repeat')} an earlier input, which leaves "
            f"{counted(len(seen), 'distinct input')}. Repeats are not independent, so the intervals are too "
            "narrow.",
            "Remove accidental repeats. If they are samples, go by the figures under by_input.",
            [row_id(row) for row, text in enumerate(inputs) if text and seen[text] > 1],
        )


def small_sample(evidence: Evidence) -> Iterator[Found]:
    repeats = evidence.measures.by_input
    metric = repeats.rate if repeats else evidence.measures.metrics[evidence.measures.primary]
    unit = "distinct input" if repeats else "row"
    if metric.n < SMALL_SAMPLE:
        spread = ""
        if metric.low is not None and metric.high is not None:
            spread = (
                f", so {evidence.measures.primary} could be anywhere from {percent(metric.low)} to "
                f"{percent(metric.high)}"
            )
        yield Found(
            "medium",
            f"Only {counted(metric.n, f'{unit} is', f'{unit}s are')} scored{spread}.",
            f"Grow the eval to {SMALL_SAMPLE} {unit}s or more, drawn from real traffic.",
        )


def majority_label(evidence: Evidence) -> Iterator[Found]:
    share = evidence.measures.metrics.get("majority_baseline")
    if share and share.n and exact(share) >= MAJORITY_SHARE:
        yield Found(
            "medium",
            f"Always answering {quoted(evidence.measures.classes[0].label)} would score {share.display}.",
            "Go by macro_f1 and each label's recall, and add rows of the rarer labels.",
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
