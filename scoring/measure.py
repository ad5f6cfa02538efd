"""Grade both arms of a run, and measure all that can be measured."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from ..core.options import Options
from ..core.run import Passes, Run
from ..core.version import VERSION
from .agreement import judge_agreement, rater_agreement
from .classification import grade_labels
from .comparison import aligned, compare, mean_changes, unpaired_rows
from .graded import Graded
from .judge import combined, grade_column
from .repeats import by_input
from .results import Agreement, Measures, RunSummary, ScoreResult
from .retrieval import grade_rankings
from .scales import Reader, human_reader, reader_for
from .slices import slice_results
from .text import grade_texts

_JUDGES = {"judge": "the judge", "text": "the match rule"}
_APPLIES_TO = {
    "scale": "judge",
    "pass_mark": "judge",
    "pass_values": "judge",
    "lower_is_better": "judge",
    "k": "retrieval",
    "tokenizer": "text",
}


@dataclass(frozen=True)
class Measured:
    """The figures, with the row results behind them. `before` and `human` follow the candidate's rows."""

    run: Run
    measures: Measures
    candidate: Graded
    baseline: Graded | None
    before: Passes | None
    human: Passes | None
    readers: tuple[Reader, ...]


def measure(run: Run, options: Options) -> Measured:
    readers: tuple[Reader, ...] = ()
    scores: tuple[ScoreResult, ...] = ()
    if run.type == "judge":
        candidate, baseline, readers, scores = _grade_judged(run, options)
    else:
        candidate, *others = _grade(run, options)
        baseline = others[0] if others else None
    now = candidate.passed
    before = aligned(run, baseline.passed) if baseline else None
    notes = [*candidate.notes, *(note for reader in readers for note in reader.notes)]
    if run.candidate.verdicts is not None:
        notes.append(
            f"A row passes where {run.format} says so. The options columns.score and pass_mark change that."
        )
    elif len(scores) > 1:
        notes.append(
            "A row passes when every score column passes it. The option columns.score picks columns."
        )

    metrics = candidate.all_metrics()
    human = judge_human = None
    if run.human is not None:
        judge = run.candidate.scores[0] if len(scores) == 1 else None
        reader = human_reader(
            str(run.columns.get("human") or run.columns.get("rater_1")), run.human, judge, options
        )
        human = [found for found, _ in reader.read(run.human)]
        if run.type in _JUDGES:
            judge_human, corrected = judge_agreement(now, human, _JUDGES[run.type])
            notes += reader.notes
            if corrected:
                metrics["corrected_pass_rate"] = corrected
                notes.append(judge_human.assumption)

    measures = Measures(
        signature=_signature(run, options, readers),
        run=summary(run, options, readers, [*notes, *_idle_options(run, options)]),
        counts=candidate.counts(),
        primary=next(iter(candidate.metrics)),
        metrics=metrics,
        baseline=baseline.as_baseline() if baseline else None,
        comparison=None if before is None else compare(now, before),
        mean_changes=mean_changes(run, candidate, baseline),
        by_input=by_input(run, now, baseline.passed if baseline else None),
        unpaired=tuple(unpaired_rows(run, run.baseline, now, baseline.passed))
        if run.baseline and baseline
        else (),
        agreement=Agreement(rater_agreement(*run.raters) if run.raters else None, judge_human),
        scores=scores,
        slices=slice_results(run.candidate.slices, now, before),
        classes=candidate.classes,
        confusions=candidate.confusions,
        invented_labels=candidate.invented_labels,
    )
    return Measured(run, measures, candidate, baseline, before, human, readers)


def summary(run: Run, options: Options, readers: Sequence[Reader], notes: Sequence[str]) -> RunSummary:
    return RunSummary(
        type=run.type,
        format=run.format,
        rows=run.candidate.size,
        columns=run.columns,
        available_columns=run.available_columns,
        arms=run.arms,
        scale=readers[0].rule if len(readers) == 1 else None,
        k=options.k if run.type == "retrieval" else None,
        notes=(*run.notes, *notes),
    )


def _grade(run: Run, options: Options) -> list[Graded]:
    arms = [run.candidate, *filter(None, [run.baseline])]
    if run.type == "classification":
        return [grade_labels(arm, in_detail=arm is run.candidate) for arm in arms]
    if run.type == "retrieval":
        return [grade_rankings(arm, options.k) for arm in arms]
    groups = [arms] if run.partners is None else [[arm] for arm in arms]
    return [graded for group in groups for graded in grade_texts(group, options.tokenizer)]


def _grade_judged(
    run: Run, options: Options
) -> tuple[Graded, Graded | None, tuple[Reader, ...], tuple[ScoreResult, ...]]:
    other = run.baseline if run.baseline and run.baseline.scores else None
    ours, theirs, readers, results = [], [], [], []
    for place, column in enumerate(run.candidate.scores):
        reader = reader_for(column, chain(column.cells, other.scores[place].cells if other else ()), options)
        now = grade_column(run.candidate, column, reader)
        before = grade_column(other, other.scores[place], reader) if other else None
        comparison = compare(now.passed, aligned(run, before.passed)) if before else None
        earlier, changes = before.as_baseline() if before else None, mean_changes(run, now, before)
        results.append(ScoreResult(column.name, reader.rule, now.metrics, earlier, comparison, changes))
        readers.append(reader)
        ours.append(now)
        theirs += [before] if before else []
    names = [column.name for column in run.candidate.scores]
    return (
        combined(run.candidate, ours, names),
        combined(other, theirs, names) if other else None,
        tuple(readers),
        tuple(results),
    )


def _idle_options(run: Run, options: Options) -> Iterator[str]:
    for name, kind in _APPLIES_TO.items():
        if run.type != kind and getattr(options, name) != getattr(Options(), name):
            yield f"The option {name} applies to {kind} runs, and has no effect on this {run.type} run."
    if options.margin_points is not None and run.baseline is None:
        yield "The option margin_points needs a baseline, and has no effect without one."


def _signature(run: Run, options: Options, readers: tuple[Reader, ...]) -> str:
    """Everything beside the rows that a figure depends on."""
    parts = [f"evaldesk:{VERSION}", f"type:{run.type}"]
    if run.type == "text":
        parts.append(f"tokenizer:{options.tokenizer}")
    if run.type == "retrieval":
        parts.append(f"k:{options.k}")
    for column, rule in zip(run.candidate.scores, (reader.rule for reader in readers), strict=True):
        if column.verdicts is not None or run.candidate.verdicts is not None:
            parts.append(f"pass:{run.format}")
        elif rule.pass_mark is None:
            parts.append(
                f"pass:{','.join(options.pass_values) or 'words'}{':inverted' * rule.lower_is_better}"
            )
        else:
            side = "<=" if rule.lower_is_better else ">="
            parts.append(f"scale:{rule.low:g}-{rule.high:g}|pass:{side}{rule.pass_mark:g}")
    if options.margin_points is not None:
        parts.append(f"margin:{options.margin_points:g}")
    return "|".join([*parts, "interval:95"])
