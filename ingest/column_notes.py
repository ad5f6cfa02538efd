"""What the caller is told about the columns: each guess, and what else could have been taken."""

from collections.abc import Iterator

from ..core.options import Options
from ..core.phrases import listed, names, quoted
from ..core.run import RunType
from .columns import Columns, slicing_metadata
from .names import EITHER, RATER, UNCLEAR_SCORE
from .table import Table


def column_notes(
    table: Table, columns: Columns, options: Options, kind: RunType, idle: list[str]
) -> Iterator[str]:
    fixed = {*options.columns, *(table.preset.roles if table.preset else ())}
    guessed = [f"{role} = {names(taken)}" for role, taken in columns.roles.items() if role not in fixed]
    if table.preset:
        used = {name for taken in columns.roles.values() for name in taken} | columns.unused.keys()
        if slices := [name for name in slicing_metadata(table) if name not in used]:
            yield f"To slice by {names(slices)} instead, set columns.slice."
        if named := [name for name in table.columns if name.startswith("namedScores.") and name not in used]:
            yield f"To score on {names(named)} instead, set columns.score."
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
        if role == "score" or role not in options.columns:
            unused.setdefault(role, []).append(name)
    for role, found in unused.items():
        low = any(columns.unused[name].role == UNCLEAR_SCORE for name in found)
        more = ", and lower_is_better if it passes when low" if low else ""
        yield (
            f"Not used, though it could be the {role}: {names(found)}. To use one, set columns.{role}{more}."
        )
    if kind == "judge" and "rater_1" in columns.roles and "human" not in (*columns.roles, *options.columns):
        yield f"With no human column, the judge is held to {quoted(columns.one('rater_1'))}."
    if (
        kind == "judge"
        and {"score", "baseline"} <= columns.roles.keys()
        and "baseline_score" not in (*columns.roles, *options.columns)
    ):
        yield (
            "The baseline has outputs but no scores, so it is not compared. Name them with "
            "columns.baseline_score."
        )
