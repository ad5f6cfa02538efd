"""Read a run, and its baseline if that comes apart from it."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..core.errors import EvaldeskError
from ..core.options import Options, invalid_option
from ..core.phrases import names, quoted
from ..core.run import Arm, Run, RunType
from ..core.settings import Limits
from .arms import ArmReader, check_contents, with_tools_rules
from .baseline import lost_scores, read_baseline
from .choice import choose_arms, choose_baseline, split_arms
from .column_notes import column_notes
from .columns import Columns, find_column, flags_every_column, map_columns
from .doubts import baseline_scores_left, refuse_if_doubtful
from .extras import extra_columns
from .names import guess_role, split_name
from .pairing import borrow_references, pair_rows
from .run_type import UNUSED_ROLES, require_outputs, run_type, whole_objects
from .sources import Source, read_tables
from .table import Table, pooled


class Sides(NamedTuple):
    """The candidate's table, the baseline's if it has its own, and their names where arms were chosen."""

    ours: Table
    theirs: Table | None
    arms: Mapping[str, str]


def read_run(
    source: Source,
    baseline_source: Source | None,
    options: Options,
    limits: Limits,
    extras: Collection[str] = (),
) -> Run:
    """`extras` name the columns that a grader reads, beside those with a role."""
    sides = read_sides(source, baseline_source, options, limits, extras)
    columns = map_columns(sides.ours, options)
    kind = run_type(sides.ours, columns, options)
    if kind == "judge":
        refuse_if_doubtful(sides.ours, columns, options)
    return assemble(sides, columns, kind, options, limits, extras)


def read_outputs(
    source: Source, baseline_source: Source | None, options: Options, limits: Limits, extras: Collection[str]
) -> Run:
    """A run that has yet to be graded: a judge run without scores, whatever scores the file has."""
    options = Options(
        columns={**options.columns, "score": (), "baseline_score": ()},
        run_type="judge",
        candidate_arm=options.candidate_arm,
        baseline_arm=options.baseline_arm,
    )
    sides = read_sides(source, baseline_source, options, limits, extras)
    options = replace(options, columns={**whole_objects(sides.ours, options), **options.columns})
    columns = map_columns(sides.ours, options)
    require_outputs(sides.ours, columns)
    run = assemble(sides, replace(columns, unused={}), "judge", options, limits, extras)
    for arm in filter(None, (run.candidate, run.baseline)):
        check_contents(arm, "text", limits)
    return run


def read_sides(
    source: Source, baseline: Source | None, options: Options, limits: Limits, extras: Collection[str] = ()
) -> Sides:
    tables = their_tables = _tables(source, options, limits, extras)
    own_name, their_name = choose_arms(tables, options, second_file=baseline is not None)
    if baseline is not None:
        with _in_the_baseline():
            their_tables = _tables(baseline, options, limits, extras)
            their_name = choose_baseline(their_tables, options, own_name)
    ours, theirs = tables[own_name], None if their_name is None else their_tables[their_name]
    if theirs and baseline is None:
        theirs = replace(theirs, notes=tuple(note for note in theirs.notes if note not in ours.notes))
    named = {"candidate": own_name, "baseline": their_name} if max(len(tables), len(their_tables)) > 1 else {}
    return Sides(ours, theirs, {role: name for role, name in named.items() if name})


def assemble(
    sides: Sides, columns: Columns, kind: RunType, options: Options, limits: Limits, extras: Collection[str]
) -> Run:
    table = sides.ours
    idle = [name for role in UNUSED_ROLES[kind] for name in columns.roles.get(role, ())]
    columns = replace(columns, roles={r: c for r, c in columns.roles.items() if r not in UNUSED_ROLES[kind]})
    reader = ArmReader(table, columns, kind)
    candidate = _with_directions(with_tools_rules(reader.candidate(), table, options), table, options)
    baseline, partners = reader.baseline(), None
    lost = baseline_scores_left(table, columns, options) if "baseline_score" in columns.roles else []
    notes = [*table.notes, *column_notes(table, columns, options, kind, idle)]
    if sides.theirs is not None:
        if baseline is not None:
            notes.append("The baseline that was sent apart is used, and not the run's own baseline columns.")
        with _in_the_baseline():
            baseline, their_notes = read_baseline(sides.theirs, candidate, columns, kind, options)
        lost = lost_scores(sides.theirs, columns, options) if candidate.scores else []
        partners, pairing_notes = pair_rows(candidate, baseline)
        baseline = borrow_references(baseline, candidate, partners)
        notes += [*(f"In the baseline: {note}" for note in their_notes), *pairing_notes]
    if baseline is not None and baseline.scores and len(baseline.scores) != len(candidate.scores):
        problem = f"must name one column for each score column, in the order {names(columns.roles['score'])}."
        raise invalid_option("columns.baseline_score", problem)
    for arm in filter(None, (candidate, baseline)):
        check_contents(arm, kind, limits)

    ours, theirs = extra_columns(extras, table, sides.theirs)
    notes += [f"The {role} is the arm {quoted(name)}." for role, name in sides.arms.items()]
    first, second = reader.cells("rater_1"), reader.cells("rater_2")
    return Run(
        type=kind,
        format=table.format,
        columns={role: taken[0] if len(taken) == 1 else taken for role, taken in columns.roles.items()},
        candidate=replace(candidate, extras=ours),
        baseline=baseline and replace(baseline, extras=theirs),
        partners=partners,
        human=reader.cells("human")
        or (first if kind == "judge" and "human" not in options.columns else None),
        raters=(first, second) if first and second else None,
        notes=(*notes, *reader.notes),
        arms=sides.arms or None,
        lost_scores=tuple(lost),
        available_columns=tuple(name for name in table.columns if name not in table.objects),
    )


def _tables(source: Source, options: Options, limits: Limits, extras: Collection[str]) -> dict[str, Table]:
    paths = [*(name for wanted in options.columns.values() for name in wanted), *extras]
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
    scored = [find_column(table, column.name) or column.name for column in arm.scores]
    low = scored if flags_every_column(options) else [find_column(table, n) for n in options.lower_is_better]
    if strangers := [name for name in low if name not in scored]:
        problem = f"names {names(strangers)}, which is not among the score columns, {names(scored)}."
        raise invalid_option("lower_is_better", problem)
    scores = tuple(
        replace(column, lower_is_better=column.lower_is_better or name in low)
        for column, name in zip(arm.scores, scored, strict=True)
    )
    return replace(arm, scores=scores)
