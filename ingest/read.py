"""Read a run, and its baseline if that comes apart from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

from ..core.errors import EvaldeskError
from ..core.options import Options, invalid_option
from ..core.phrases import names, quoted
from ..core.run import Arm, Run
from ..core.settings import Limits
from .arms import ArmReader, check_contents, with_tools_rules
from .baseline import lost_scores, read_baseline
from .choice import choose_arms, choose_baseline, split_arms
from .column_notes import column_notes
from .columns import find_column, flags_every_column, map_columns
from .doubts import baseline_scores_left, refuse_if_doubtful
from .names import guess_role, split_name
from .pairing import borrow_references, pair_rows
from .run_type import UNUSED_ROLES, run_type
from .sources import Source, read_tables
from .table import Table, pooled


def read_run(source: Source, baseline_source: Source | None, options: Options, limits: Limits) -> Run:
    tables = _tables(source, options, limits)
    own_name, their_name = choose_arms(tables, options, second_file=baseline_source is not None)
    table = tables[own_name]
    columns = map_columns(table, options)
    kind = run_type(table, columns, options)
    idle = {role: taken for role, taken in columns.roles.items() if role in UNUSED_ROLES[kind]}
    columns = replace(
        columns, roles={role: taken for role, taken in columns.roles.items() if role not in idle}
    )

    if kind == "judge":
        refuse_if_doubtful(table, columns, options)
    lost = baseline_scores_left(table, columns, options) if "baseline_score" in columns.roles else []
    reader = ArmReader(table, columns, kind)
    candidate = _with_directions(with_tools_rules(reader.candidate(), table, options), table, options)
    baseline, partners = reader.baseline(), None
    unused = [name for taken in idle.values() for name in taken]
    notes = [*table.notes, *column_notes(table, columns, options, kind, unused)]
    their_tables = tables
    if baseline_source is not None:
        with _in_the_baseline():
            their_tables = _tables(baseline_source, options, limits)
            their_name = choose_baseline(their_tables, options, own_name)
    if their_name is not None:
        if baseline is not None:
            notes.append("The baseline that was sent apart is used, and not the run's own baseline columns.")
        with _in_the_baseline():
            baseline, their_notes = read_baseline(their_tables[their_name], candidate, columns, kind, options)
        lost = lost_scores(their_tables[their_name], columns, options) if kind == "judge" else []
        partners, pairing_notes = pair_rows(candidate, baseline)
        baseline = borrow_references(baseline, candidate, partners)
        shared = table.notes if their_tables is tables else ()
        notes += [*(f"In the baseline: {note}" for note in their_notes if note not in shared), *pairing_notes]
    if baseline is not None and baseline.scores and len(baseline.scores) != len(candidate.scores):
        problem = f"must name one column for each score column, in the order {names(columns.roles['score'])}."
        raise invalid_option("columns.baseline_score", problem)
    for arm in filter(None, (candidate, baseline)):
        check_contents(arm, kind, limits)

    arms = {"candidate": own_name, "baseline": their_name or ""}
    arms = (
        {role: name for role, name in arms.items() if name} if max(len(tables), len(their_tables)) > 1 else {}
    )
    notes += [f"The {role} is the arm {quoted(name)}." for role, name in arms.items()]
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
        arms=arms or None,
        lost_scores=tuple(lost),
    )


def _tables(source: Source, options: Options, limits: Limits) -> dict[str, Table]:
    paths = [name for wanted in options.columns.values() for name in wanted]
    asked = {tuple(split_name(name)) for name in paths}

    @cache
    def is_name(cell: str) -> bool:
        words = tuple(split_name(cell))
        return words in asked or (len(words) <= 4 and guess_role(cell) is not None)

    tables = {name: table.with_paths(paths) for name, table in read_tables(source, is_name, limits).items()}
    (table, *others) = tables.values()
    if others and options.columns.get("arm") == ():
        return {"": pooled(list(tables.values()))}
    closed = table.preset and table.preset.closed and "arm" not in options.columns
    return tables if others or closed else split_arms(table, options) or tables


@contextmanager
def _in_the_baseline() -> Iterator[None]:
    try:
        yield
    except EvaldeskError as error:
        raise EvaldeskError(error.code, f"In the baseline: {error.detail}", **error.extra) from None


def _with_directions(arm: Arm, table: Table, options: Options) -> Arm:
    if not options.lower_is_better or not arm.scores:
        return arm
    scored = [column.name for column in arm.scores]
    low = scored if flags_every_column(options) else [find_column(table, n) for n in options.lower_is_better]
    if strangers := [name for name in low if name not in scored]:
        problem = f"names {names(strangers)}, which is not among the score columns, {names(scored)}."
        raise invalid_option("lower_is_better", problem)
    scores = tuple(replace(c, lower_is_better=c.lower_is_better or c.name in low) for c in arm.scores)
    return replace(arm, scores=scores)
