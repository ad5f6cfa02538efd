"""Read a run, and its baseline if that comes apart from it."""

from collections.abc import Iterator
from dataclasses import replace

from ..core.errors import EvaldeskError
from ..core.options import Options, invalid_option
from ..core.phrases import listed, names, quoted
from ..core.run import Arm, Run, RunType
from ..core.settings import Limits
from .arms import ArmReader
from .columns import Columns, find_column, flags_every_column, map_columns
from .names import BASELINE_ROLES, EITHER, RATER, UNCLEAR_SCORE, guess_role, is_plain_score, split_name
from .pairing import borrow_references, pair_rows
from .run_type import run_type
from .sources import Source, read_table
from .table import Table

_ID_ROLES = ("retrieved", "relevant", "baseline_retrieved")
_SCORE_ROLES = ("score", "baseline_score")
_UNUSED_ROLES: dict[RunType, tuple[str, ...]] = {
    "classification": (*_ID_ROLES, *_SCORE_ROLES),
    "text": (*_ID_ROLES, *_SCORE_ROLES),
    "judge": _ID_ROLES,
    "retrieval": ("expected", "output", "baseline", *_SCORE_ROLES),
}


def read_run(source: Source, baseline_source: Source | None, options: Options, limits: Limits) -> Run:
    table = _table(source, options, limits)
    columns = map_columns(table, options)
    kind = run_type(table, columns, options)
    idle = {role: taken for role, taken in columns.roles.items() if role in _UNUSED_ROLES[kind]}
    columns = replace(
        columns, roles={role: taken for role, taken in columns.roles.items() if role not in idle}
    )

    reader = ArmReader(table, columns, kind)
    candidate = _with_directions(reader.candidate(), table, options)
    baseline, partners = reader.baseline(), None
    notes = [
        *table.notes,
        *_column_notes(columns, options, kind, [n for taken in idle.values() for n in taken]),
    ]
    if baseline_source is not None:
        if baseline is not None:
            notes.append("The baseline that was sent apart is used, and not the run's own baseline columns.")
        baseline, baseline_notes = _read_baseline(baseline_source, columns, kind, options, limits)
        partners, pairing_notes = pair_rows(candidate, baseline)
        baseline = borrow_references(baseline, candidate, partners)
        notes += [*baseline_notes, *pairing_notes]
    if baseline is not None and baseline.scores and len(baseline.scores) != len(candidate.scores):
        problem = f"must name one column for each score column, in the order {names(columns.roles['score'])}."
        raise invalid_option("columns.baseline_score", problem)

    first, second = reader.cells("rater_1"), reader.cells("rater_2")
    return Run(
        type=kind,
        format=table.format,
        columns={role: taken[0] if len(taken) == 1 else taken for role, taken in columns.roles.items()},
        candidate=candidate,
        baseline=baseline,
        partners=partners,
        human=reader.cells("human") or (first if kind == "judge" else None),
        raters=(first, second) if first and second else None,
        notes=(*notes, *reader.notes),
    )


def _table(source: Source, options: Options, limits: Limits) -> Table:
    asked = {tuple(split_name(name)) for wanted in options.columns.values() for name in wanted}

    def is_name(cell: str) -> bool:
        words = tuple(split_name(cell))
        return words in asked or (len(words) <= 4 and guess_role(cell) is not None)

    return read_table(source, is_name, limits)


def _with_directions(arm: Arm, table: Table, options: Options) -> Arm:
    if not options.lower_is_better or not arm.scores:
        return arm
    scored = [column.name for column in arm.scores]
    low = scored if flags_every_column(options) else [find_column(table, n) for n in options.lower_is_better]
    if strangers := [name for name in low if name not in scored]:
        problem = f"names {names(strangers)}, which is not among the score columns, {names(scored)}."
        raise invalid_option("lower_is_better", problem)
    return replace(arm, scores=tuple(replace(c, lower_is_better=c.name in low) for c in arm.scores))


def _read_baseline(
    source: Source, ours: Columns, kind: RunType, options: Options, limits: Limits
) -> tuple[Arm, list[str]]:
    """Each role takes the column that the candidate has for it, where the baseline file has that too."""
    try:
        table = _table(source, options, limits)
        same = {
            role: tuple(found)
            for role, taken in ours.roles.items()
            if role not in BASELINE_ROLES.values()
            and len(found := [name for wanted in taken if (name := find_column(table, wanted))]) == len(taken)
        }
        columns = map_columns(table, replace(options, columns=same, run_type=kind, lower_is_better=()))
        # In a file of its own, a column called "baseline" is simply the output.
        renamed = {role: columns.roles[own] for role, own in BASELINE_ROLES.items() if own in columns.roles}
        columns = replace(columns, roles={**renamed, **columns.roles})
        run_type(table, columns, options, known=kind)
        if kind == "judge" and "score" not in same:
            _check_same_scores(ours.roles["score"], columns.roles["score"])
        reader = ArmReader(table, columns, kind)
        arm = reader.candidate()
    except EvaldeskError as error:
        raise EvaldeskError(error.code, f"In the baseline: {error.detail}", **error.extra) from None
    own = [
        f"{role} = {names(taken)}" for role, taken in columns.roles.items() if taken != ours.roles.get(role)
    ]
    guessed = [f"Its own columns are {listed(own, 20)}."] if own else []
    return arm, [f"In the baseline: {note}" for note in (*table.notes, *guessed, *reader.notes)]


def _check_same_scores(ours: tuple[str, ...], theirs: tuple[str, ...]) -> None:
    """Two plain names for the score can stand for each other; faithfulness cannot stand for relevance."""
    if len(ours) > 1 or len(theirs) > 1 or not all(map(is_plain_score, (*ours, *theirs))):
        raise EvaldeskError(
            "no_usable_columns",
            f"The run is scored on {names(ours)}, but the baseline has {names(theirs)}. "
            "Choose a column that both have with the option columns.score.",
        )


def _column_notes(columns: Columns, options: Options, kind: RunType, idle: list[str]) -> Iterator[str]:
    guessed = [
        f"{role} = {names(taken)}" for role, taken in columns.roles.items() if role not in options.columns
    ]
    if guessed:
        yield (
            f"Columns were guessed from their names: {listed(guessed, 20)}. The option columns overrides a "
            "guess."
        )
    if idle:
        yield f"A {kind} run does not use {names(idle)}. The option run_type chooses another kind."
    unused: dict[str, list[str]] = {}
    for name, guess in columns.unused.items():
        role = {EITHER: "output", RATER: "rater_2", UNCLEAR_SCORE: "score"}.get(guess.role, guess.role)
        unused.setdefault(role, []).append(name)
    for role, found in unused.items():
        low = any(columns.unused[name].role == UNCLEAR_SCORE for name in found)
        more = ", and lower_is_better if it passes when low" if low else ""
        yield (
            f"Not used, though it could be the {role}: {names(found)}. To use one, set columns.{role}{more}."
        )
    if kind == "judge" and "rater_1" in columns.roles and "human" not in columns.roles:
        yield f"With no human column, the judge is held to {quoted(columns.one('rater_1'))}."
    if kind == "judge" and "baseline" in columns.roles and "baseline_score" not in columns.roles:
        yield (
            "The baseline has outputs but no scores, so it is not compared. Name them with "
            "columns.baseline_score."
        )
