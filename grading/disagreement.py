"""Where a rule in code and the run's judge disagree, at every strictness."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from ..core.errors import EvaldeskError
from ..core.options import Options, invalid_option
from ..core.phrases import counted, names
from ..core.run import Passes, Run, row_id
from ..core.settings import Limits
from ..core.values import once_each
from ..ingest.read import read_run
from ..ingest.sources import Source
from ..scoring.agreement import agreement
from ..scoring.measure import summary
from ..scoring.metrics import decimal, percent, rate
from ..scoring.scales import Reader, Reading, reader_for
from ..scoring.statistics import kappa
from .analysis import NEARLY_ALL
from .cases import cases_of, extra_columns
from .catalog import build_graders
from .grader import Grade, Grader
from .results import Disagreement, PassOrFail, SplitRow, SweepPoint, WhoIsRight
from .validation import Labels, Shares, labels_of, validate

_WORDS: dict[bool | None, PassOrFail | None] = {True: "pass", False: "fail", None: None}
_RIGHT: dict[tuple[bool, bool], Literal["rule", "judge", "both", "neither"]] = {
    (True, True): "both",
    (True, False): "rule",
    (False, True): "judge",
    (False, False): "neither",
}
# How a row's reason opens, by the rule's verdict and the judge's.
OPENINGS = {
    "pass fail": "The rule passes what the judge fails.",
    "fail pass": "The rule fails what the judge passes.",
    "pass pass": "Both pass it.",
    "fail fail": "Both fail it.",
}


def read_for_disagreement(
    source: Source, baseline: Source | None, options: Options, limits: Limits
) -> tuple[Run, Grader]:
    (grader, *others) = build_graders(options.graders or [{"type": "contains"}])
    if others or grader.method.metered:
        raise invalid_option("graders", "must be one grader in code here, such as contains or regex.")
    if baseline is not None:
        detail = (
            "Disagreement is between two graders of one run, and has no use for a baseline. Leave it out."
        )
        raise EvaldeskError("invalid_request", detail)
    options = replace(options, run_type="judge", columns={"baseline_score": (), **options.columns})
    run = read_run(source, None, options, limits, extra_columns([grader]))
    if run.candidate.references is None and not options.graders:
        detail = (
            "The usual rule looks for the expected text, and no column is taken for that. Name one with the "
            "option columns.expected, or give another rule with the option graders."
        )
        raise EvaldeskError("no_usable_columns", detail, columns=list(run.available_columns))
    if len(run.candidate.scores) > 1:
        found = [column.name for column in run.candidate.scores]
        detail = f"The run has the scores {names(found)}. Choose the judge with the option columns.score."
        raise EvaldeskError(
            "ambiguous_column", detail, role="score", candidates=found, option="columns.score"
        )
    return replace(run, baseline=None, partners=None), grader


def disagreement(run: Run, grader: Grader, options: Options) -> Disagreement:
    (column,), strictness = run.candidate.scores, options.strictness
    reader = reader_for(column, column.cells, options)
    readings = reader.read(column.cells)
    shares = once_each(reader.goodness, readings)
    grades = once_each(lambda case: grader.grade(case) if case else Grade(None, ""), cases_of(run, grader)[0])
    rule = [grader.passes(grade) for grade in grades]
    judge = [None if share is None else share >= strictness for share in shares]
    people = labels_of(run, column, options)
    labels = None if people and people.doubt else people
    sweep = tuple(_sweep(shares, rule, labels.passed if labels else [None] * len(rule), strictness))
    here, agreed = (
        next(p for p in sweep if p.strictness == strictness),
        agreement(rule, judge, ("the rule", "the judge")),
    )
    said = once_each(lambda reading: _judge_reason(reader, reading), readings)
    rows = tuple(
        _row(run, row, grades[row], rule[row], shares[row], said[row], strictness, labels)
        for row in range(len(rule))
    )
    warnings = [here.warning] if here.warning else []
    if people and people.doubt:
        warnings.append(people.doubt)
    if reader.may_be_misread:
        warnings.append(
            "The judge's scale was guessed from very little, and decides every figure. Set scale."
        )
    if left_out := len(rows) - agreed.n:
        warnings.append(
            f"{counted(left_out, 'row lacks', 'rows lack')} a grade from one of the two, and so no "
            "part in this."
        )
    return Disagreement(
        grader=grader.name,
        judge=column.name,
        strictness=strictness,
        compared=agreed.n,
        agreement_rate=here.agreement_rate,
        agreement=rate(agreed.agree, agreed.n),
        disagreements=here.disagreements,
        grader_hacked=here.grader_hacked,
        missed=here.missed,
        kappa=agreed.kappa,
        kappa_interval=agreed,
        warnings=tuple(warnings),
        human=labels and _who_is_right(rows, rule, judge, shares, labels, sweep),
        sweep=sweep,
        rows=rows,
        run=summary(
            run,
            options,
            [reader],
            [
                *(n for n in reader.notes if "is read on the scale" not in n),
                *(labels.notes if labels else ()),
            ],
        ),
    )


def _sweep(shares: Shares, rule: Passes, human: Passes, strictness: float) -> Iterator[SweepPoint]:
    """At each hundredth, and at each score. Rows go from the judge's passes to its fails as the bar rises."""
    groups = Counter(
        (share, passed, label)
        for share, passed, label in zip(shares, rule, human, strict=True)
        if share is not None and passed is not None
    )
    waiting = sorted(groups, key=lambda group: group[0], reverse=True)
    with_rule, with_people = Counter[tuple[bool, bool]](), Counter[tuple[bool, bool]]()

    def move(group: tuple[float, bool, bool | None], verdict: bool, times: int) -> None:
        with_rule[group[1], verdict] += times
        if group[2] is not None:
            with_people[group[2], verdict] += times

    for group, times in groups.items():
        move(group, True, times)
    for mark in sorted({strictness, *(step / 100 for step in range(101)), *(group[0] for group in groups)}):
        while waiting and waiting[-1][0] < mark:
            group = waiting.pop()
            move(group, True, -groups[group])
            move(group, False, groups[group])
        yield _point(mark, with_rule, with_people)


def _point(
    mark: float, with_rule: Counter[tuple[bool, bool]], people: Counter[tuple[bool, bool]]
) -> SweepPoint:
    n, hacked, missed = with_rule.total(), with_rule[True, False], with_rule[False, True]
    passing = (with_rule[True, True] + missed) / n if n else None
    warning = None
    if passing is not None and max(passing, 1 - passing) >= NEARLY_ALL:
        verb, share = ("passes", passing) if passing > 0.5 else ("fails", 1 - passing)
        warning = (
            f"At this strictness the judge {verb} {percent(share)} of the rows, so the agreement only tells "
            f"how often the rule {verb} them too. Go by kappa."
        )
    ours, theirs = (
        None if (k := kappa(dict(table.items()))) is None else float(k) for table in (with_rule, people)
    )
    right = people[True, True] + people[False, False]
    return SweepPoint(
        strictness=mark,
        agreement_rate=float(decimal((n - hacked - missed) / n)) if n else None,
        disagreements=hacked + missed,
        grader_hacked=hacked,
        missed=missed,
        kappa=ours,
        judge_pass_rate=passing,
        warning=warning,
        human_accuracy=right / people.total() if people.total() else None,
        human_kappa=theirs,
    )


def _judge_reason(reader: Reader, reading: Reading) -> str:
    """A sentence that the strictness completes."""
    share, value, rule = reader.goodness(reading), reading[1], reader.rule
    if share is None:
        return "The judge gave no readable score"
    if value is None:
        return f"The judge's verdict is {_WORDS[reading[0]]}, or {share:g}"
    if share == value:
        return f"The judge scored it {value:.12g}"
    low = " where low is good" if rule.lower_is_better else ""
    return f"The judge scored it {value:.12g} on {reader.floor:g}-{rule.high:g}{low}, or {share:.3g}"


def _row(
    run: Run,
    row: int,
    grade: Grade,
    rule: bool | None,
    share: float | None,
    judge_reason: str,
    strictness: float,
    labels: Labels | None,
) -> SplitRow:
    arm, human = run.candidate, labels.passed[row] if labels else None
    judge = None if share is None else share >= strictness
    agree = None if rule is None or judge is None else rule == judge
    opening = OPENINGS.get(f"{_WORDS[rule]} {_WORDS[judge]}", "It is not compared.")
    against = (
        ""
        if judge is None
        else f", {'at or above' if judge else 'below'} the strictness of {strictness:.12g}"
    )
    references = arm.references[row] if arm.references else ()
    return SplitRow(
        id=row_id(row),
        source_id=arm.source_ids[row] if arm.source_ids else None,
        input=arm.inputs[row] if arm.inputs else None,
        expected=references[0] if len(references) == 1 else references or None,
        output=arm.outputs[row] if arm.outputs else None,
        rule=_WORDS[rule],
        judge=_WORDS[judge],
        judge_score=share,
        agree=agree,
        kind=None if agree is not False else "grader_hacked" if rule else "missed",
        reason=f"{opening} {grade.reason} {judge_reason}{against}.",
        rule_reason=grade.reason,
        judge_reason=judge_reason,
        human=_WORDS[human],
        right=None if human is None or agree is None else _RIGHT[rule == human, judge == human],
    )


def _who_is_right(
    rows: Sequence[SplitRow],
    rule: Passes,
    judge: Passes,
    shares: Shares,
    labels: Labels,
    sweep: Sequence[SweepPoint],
) -> WhoIsRight:
    """On the rows that all three graded, so that the two graders are held to the same ones."""
    labels = labels._replace(
        passed=[label if row.right else None for row, label in zip(rows, labels.passed, strict=True)],
        shares=[share if row.right else None for row, share in zip(rows, labels.shares, strict=True)],
    )
    of_the_rule = validate(rule, [None if passed is None else float(passed) for passed in rule], labels)
    sides, top = Counter(row.right for row in rows), max(point.human_kappa or 0 for point in sweep)
    best = [point for point in sweep if top > 0 and point.human_kappa == top]
    # Of the marks that do equally well, the roundest, and then the one nearest to their middle.
    middle = best[len(best) // 2].strictness if best else 0
    chosen = min(best, key=lambda p: (len(repr(p.strictness)), abs(p.strictness - middle)), default=None)
    message = (
        f"On the {counted(sides['rule'] + sides['judge'], 'labelled row')} that they split on, people side "
        "with "
        f"the rule on {sides['rule']} and with the judge on {sides['judge']}. "
    ) + (
        (
            f"The judge tracks people best at a strictness of {chosen.strictness:.12g}, with a kappa of "
            f"{decimal(top)}."
        )
        if chosen
        else "At no strictness is the judge shown to track people better than chance."
    )
    return WhoIsRight(
        of_the_rule.n,
        of_the_rule,
        validate(judge, shares, labels),
        sides["rule"],
        sides["judge"],
        chosen.strictness if chosen else None,
        message,
    )
