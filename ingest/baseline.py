"""A baseline that has a table of its own: a second file, or another arm."""

from dataclasses import replace

from ..core.errors import EvaldeskError
from ..core.options import Options
from ..core.phrases import listed, names
from ..core.run import Arm, RunType
from .arms import ArmReader, with_tools_rules
from .columns import Columns, find_column, map_columns
from .names import BASELINE_ROLES, is_plain_score
from .run_type import UNUSED_ROLES, require_outputs, run_type
from .table import Table


def read_baseline(
    table: Table, candidate: Arm, ours: Columns, kind: RunType, options: Options
) -> tuple[Arm, list[str]]:
    """Each role takes the column that the candidate has for it, where the baseline has that too."""
    notes = list(table.notes)
    if candidate.verdicts is not None and (preset := table.preset) and preset.verdict:
        # The tools' own verdicts can be compared even where the checks behind them differ.
        lacking = [name for name in ours.roles["score"] if name not in table.columns]
        table = replace(table, columns={**table.columns, **{name: [None] * table.size for name in lacking}})
        if differing := [
            *lacking,
            *(name for name in preset.scores if name not in ours.roles["score"]),
        ]:
            notes.append(
                f"Only one arm has {names(differing)}, so the arms were not held to the same checks."
            )
    same = {
        role: tuple(found)
        for role, taken in ours.roles.items()
        if role not in BASELINE_ROLES.values()
        and len(found := [name for wanted in taken if (name := find_column(table, wanted))]) == len(taken)
    }
    ungraded = kind == "judge" and not candidate.scores
    same |= {"score": (), "baseline_score": ()} if ungraded else {}
    columns = map_columns(table, replace(options, columns=same, run_type=kind, lower_is_better=()))
    # In a file of its own, a column called "baseline" is simply the output.
    renamed = {role: columns.roles[own] for role, own in BASELINE_ROLES.items() if own in columns.roles}
    columns = replace(columns, roles={**renamed, **columns.roles})
    if ungraded:
        require_outputs(table, columns)
    else:
        run_type(table, columns, options, known=kind)
    if kind == "judge" and "score" not in same:
        _check_same_scores(ours.roles["score"], columns.roles["score"])
    reader = ArmReader(table, columns, kind)
    arm = with_tools_rules(reader.candidate(), table, options)
    own = [
        f"{role} = {names(taken)}"
        for role, taken in columns.roles.items()
        if taken != ours.roles.get(role) and role not in UNUSED_ROLES[kind] and role != "error"
    ]
    guessed = [f"Its own columns are {listed(own, 20)}."] if own else []
    return arm, [*notes, *guessed, *reader.notes]


def lost_scores(table: Table, ours: Columns, options: Options) -> list[str]:
    """The scores that the baseline has beside the candidate's, unless the caller chose which to use."""
    if "score" in options.columns:
        return []
    theirs = map_columns(table, Options(run_type="judge")).roles.get("score", ())
    kept = [find_column(table, name) for name in ours.roles["score"]]
    return [
        name for name in theirs if name not in kept and not is_plain_score(name) and any(table.cells(name))
    ]


def _check_same_scores(ours: tuple[str, ...], theirs: tuple[str, ...]) -> None:
    """Two plain names for the score can stand for each other; faithfulness cannot stand for relevance."""
    if len(ours) > 1 or len(theirs) > 1 or not all(map(is_plain_score, (*ours, *theirs))):
        raise EvaldeskError(
            "no_usable_columns",
            f"The run is scored on {names(ours)}, but the baseline has {names(theirs)}. "
            "Choose a column that both have with the option columns.score.",
        )
