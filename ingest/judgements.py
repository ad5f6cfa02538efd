"""A file of graders' results, read for analysis: every column of scores, people's labels, and matches."""

from dataclasses import replace

from ..core.errors import EvaldeskError
from ..core.options import Options
from ..core.phrases import names, quoted
from ..core.run import Arm, Cells, Matches, Run
from ..core.settings import Limits
from ..core.values import is_score, label_key, read_number
from .columns import Columns, ambiguous_column, find_column, holds_scores, map_columns
from .names import ABOUT, BASELINE, LABEL, MODEL_NAMES, UNCLEAR_SCORE, guess_role, split_name
from .read import assemble, read_sides
from .run_type import shown_columns
from .sources import Source
from .table import Table

MOST_COLUMNS = 30
_WINNERS = ("winner", "preferred", "preference", "better")
_SYSTEMS = ("model", "system", "arm", "variant", "prompt_name", "player")


def read_judgements(source: Source, baseline: Source | None, options: Options, limits: Limits) -> Run:
    options = replace(options, run_type="judge")
    sides = read_sides(source, baseline, options, limits)
    table, matches = sides.ours, _matches(sides.ours)
    columns = map_columns(table, options)
    if "human" in columns.ties:
        raise ambiguous_column("human", columns.ties["human"])
    roles, notes = dict(columns.roles), []
    if label := _label_column(table, columns, options):
        roles["human"] = (label,)
        notes.append(
            f"The graders are held to {quoted(label)}. The option columns.human names another column."
        )
    if "score" not in options.columns and not (table.preset and "score" in roles):
        roles["score"] = _score_columns(table, replace(columns, roles=roles), options, bool(matches))
        if len(roles["score"]) != len(columns.roles.get("score", ())):
            roles.pop("baseline_score", None)
    if not roles.get("score"):
        if matches is None:
            raise _nothing_to_analyze(table)
        return Run("judge", table.format, {}, Arm(table.size), notes=table.notes, matches=matches)
    if len(roles["score"]) > MOST_COLUMNS:
        detail = (
            f"There are over {MOST_COLUMNS} columns of scores. Choose some with the option columns.score."
        )
        raise EvaldeskError("limit_exceeded", detail)
    unclear = {n: g for n, g in columns.unused.items() if g.role == UNCLEAR_SCORE and n not in roles["score"]}
    chosen = replace(options, columns={**options.columns, "baseline_score": ()})
    run = assemble(sides, Columns(roles, {}, unclear), "judge", chosen, limits, ())
    return replace(run, notes=(*run.notes, *notes), matches=matches)


def _label_column(table: Table, columns: Columns, options: Options) -> str | None:
    """With no human column, a column of passes and fails that would else be the reference."""
    name = columns.one("expected")
    if name is None or {"human", "rater_1"} & columns.roles.keys() or "human" in options.columns:
        return None
    is_a_label = "output" not in columns.roles or LABEL.intersection(split_name(name))
    if not is_a_label or not holds_scores(table, name, options):
        return None
    # Where the outputs are such labels too, it is the right answer, and no verdict on the output.
    output = columns.one("output")
    return None if output and all(map(is_score, table.sample(output))) else name


def _score_columns(table: Table, columns: Columns, options: Options, pairwise: bool) -> tuple[str, ...]:
    """Those named like a grader or a model; failing any, every other column of scores."""
    taken = {name for role, found in columns.roles.items() if "score" not in role for name in found}
    named, others = list[str](), list[str]()
    for name in table.columns:
        words, guess = set(split_name(name)), guess_role(name)
        if name in taken or name in table.objects or words & BASELINE or (pairwise and words & {*_WINNERS}):
            continue
        if name in columns.roles.get("score", ()):
            named.append(name)
        elif not holds_scores(table, name, options) or _exceeds_every_scale(table, name):
            continue
        elif guess and guess.role in ("score", "baseline_score"):
            named.append(name)
        elif guess is None and not words & ABOUT:
            (named if words & MODEL_NAMES else others).append(name)
    return tuple(named or ([] if pairwise else others))


def _exceeds_every_scale(table: Table, name: str) -> bool:
    sample = table.sample(name)
    return 2 * sum(bool((number := read_number(cell)) and number.value > 100) for cell in sample) > len(
        sample
    )


def _matches(table: Table) -> Matches | None:
    """model_a, model_b and winner; or a winner alone, between two unnamed sides."""
    if (winners := _winners(table)) is None:
        return None
    for system in _SYSTEMS:
        for marks in ("ab", "12"):
            first, second = (find_column(table, f"{system}_{mark}") for mark in marks)
            if first and second:
                return Matches(table.cells(first), table.cells(second), winners)
    words = {cell.lower() for cell in set(winners) if cell}
    sides = ("baseline", "candidate") if words & {"baseline", "candidate"} else ("A", "B")
    return Matches([sides[0]] * table.size, [sides[1]] * table.size, winners)


def _winners(table: Table) -> Cells | None:
    """From one column, or from one for each outcome, which has a 1 where it came about."""
    if name := next(filter(None, (find_column(table, name) for name in _WINNERS)), None):
        return table.cells(name)
    outcomes = {word: find_column(table, f"winner_{word}") for word in ("model_a", "model_b", "tie")}
    columns = {word: table.cells(name) for word, name in outcomes.items() if name}
    if not {"model_a", "model_b"} <= columns.keys():
        return None
    marked = (
        [word for word in columns if label_key(columns[word][row] or "") in ("1", "true")]
        for row in range(table.size)
    )
    return [words[0] if len(words) == 1 else None for words in marked]


def _nothing_to_analyze(table: Table) -> EvaldeskError:
    detail = (
        f"None of {names(shown_columns(table), 30)} holds a grader's scores, or is called winner. Name the "
        "scores with the option columns.score, and with lower_is_better those that pass when low."
    )
    return EvaldeskError("no_usable_columns", detail, columns=shown_columns(table))
