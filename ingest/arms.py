"""One arm of a run, from a table whose columns have their roles."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, repeat

import regex

from ..core.errors import EvaldeskError
from ..core.options import Options
from ..core.phrases import counted, listed, quoted
from ..core.run import UNIT, Arm, Cells, Lists, Passes, RunType, ScoreColumn, row_id
from ..core.settings import Limits
from ..core.values import UNSPACED, fold, label_key, once_each, rule_in_a_name
from .columns import Columns
from .lists import read_ids, read_plain_ids, read_texts
from .names import BASELINE_ROLES
from .table import Table

_ERROR_TEXT = re.compile(
    r"\[error\]|<error>|(?:api |request |provider )?error(?: code)?\s*:|traceback \(most recent call last\)"
    r"|[\w.]{1,80}(?:error|exception)(?::\s|\(['\"])|\{\s*['\"]error['\"]\s*:\s*(?!null|none|false|['\"]{2}|\s)",
    re.IGNORECASE,
)
_TOKEN = regex.compile(rf"(?:(?![{UNSPACED}])[^\W_])+|\S")
_NO_ERROR = frozenset({"false", "0", "0.0", "no", "none", "null", "nan", "n/a", "-", "ok", "{}", "[]"})


class ArmReader:
    """Reads the candidate and the baseline of one table, and gathers notes on what it had to decide."""

    def __init__(self, table: Table, columns: Columns, kind: RunType) -> None:
        self.table, self.columns, self.kind = table, columns, kind
        self.notes: list[str] = []
        self._references = self._ids("relevant") if kind == "retrieval" else self._texts_expected()

    def cells(self, role: str) -> Cells | None:
        name = self.columns.one(role)
        return None if name is None else self.table.cells(name)

    def candidate(self) -> Arm:
        return self._arm({role: role for role in BASELINE_ROLES})

    def baseline(self) -> Arm | None:
        telling = {"retrieval": ("baseline_retrieved",), "judge": ("baseline", "baseline_score")}
        has_baseline = any(map(self.columns.one, telling.get(self.kind, ("baseline",))))
        return self._arm(BASELINE_ROLES) if has_baseline else None

    def _arm(self, role: dict[str, str]) -> Arm:
        retrieval = self.kind == "retrieval"
        outputs = None if retrieval else self._outputs(role["output"])
        scores = self.columns.roles.get(role["score"], ()) if self.kind == "judge" else ()
        errored = self._errored(role["error"], role["retrieved"] if retrieval else role["output"])
        return Arm(
            size=self.table.size,
            source_ids=self.cells("id"),
            inputs=self.cells("input"),
            slices=_spelled_alike(self.cells("slice")),
            references=self._references,
            outputs=outputs,
            retrieved=self._ids(role["retrieved"], errored) if retrieval else None,
            scores=tuple(ScoreColumn(name, self.table.cells(name)) for name in scores),
            errored=errored,
        )

    def _texts_expected(self) -> Lists | None:
        cells = self.cells("expected")
        if cells is None:
            return None
        # Where the outputs are lists too, [1, 2, 3] is one answer and not three that would do.
        outputs = self.cells("output") or ()
        numbers = any(cell and cell[0] == "[" for cell in set(cells)) and not any(
            o and o[0] == "[" for o in outputs
        )

        def references(cell: str | None) -> tuple[str, ...]:
            if cell is None:
                return ()
            items = read_texts(cell, numbers=numbers)
            return (cell,) if items is None or not (items or numbers) else items

        return once_each(references, cells)

    def _outputs(self, role: str) -> Cells | None:
        cells = self.cells(role)
        if cells is None or self.kind == "judge":
            return cells
        cells = _as_the_references_spell(cells, self.cells("expected") or ())
        lists = {
            cell: items for cell in set(cells) if cell and cell[0] == "[" and (items := read_texts(cell))
        }
        if not lists:
            return cells
        several = sum(len(lists.get(cell or "", ())) > 1 for cell in cells)
        if several:
            self.notes.append(
                f"In {quoted(self.columns.one(role))}, {counted(several, 'cell lists', 'cells list')} "
                "several outputs, of which the first is scored. "
                "If the lists are sets of labels, set run_type=retrieval."
            )
        return [lists[cell][0] if cell in lists else cell for cell in cells]

    def _ids(self, role: str, skip: frozenset[int] = frozenset()) -> Lists | None:
        cells = self.cells(role)
        if cells is None:
            return None
        cells = [None if row in skip else cell for row, cell in enumerate(cells)] if skip else cells
        return read_plain_ids(cells) or [self._row_ids(role, row, cell) for row, cell in enumerate(cells)]

    def _row_ids(self, role: str, row: int, cell: str | None) -> tuple[str, ...]:
        try:
            return read_ids(cell)
        except ValueError as error:
            raise EvaldeskError(
                "malformed_file",
                f"In row {row + 1}, {quoted(self.columns.one(role))} is not a list of ids: {error}. "
                'Write it as ["a", "b"], or as ids separated by commas.',
            ) from None

    def _errored(self, error_role: str, output_role: str) -> frozenset[int]:
        rows: set[int] = set()
        outputs = self.cells(output_role) or ()
        if suspects := set(filter(_ERROR_TEXT.match, _could_be_errors(outputs))):
            references = self._references or [()] * len(outputs)
            rows.update(
                row
                for row, cell in enumerate(outputs)
                if cell in suspects and not _error_is_the_answer(cell, references[row])
            )
        errors = self.cells(error_role) or ()
        failures = {cell for cell in set(errors) if cell and cell.lower() not in _NO_ERROR}
        # Filled on every row and beside an output, the column is the task's data, such as a log line.
        if failures and not (outputs and all(outputs) and all(cell in failures for cell in errors)):
            rows.update(row for row, cell in enumerate(errors) if cell in failures)
        elif failures:
            name = quoted(self.columns.one(error_role))
            self.notes.append(f"{name} is filled on every row, so it was not read as the system's failures.")
        if rows:
            arm = "the baseline" if error_role == "baseline_error" else "the system"
            self.notes.append(
                f"In {counted(len(rows), 'row')} ({listed([row_id(row) for row in sorted(rows)])}), {arm} "
                "gave an error instead of an answer. Error text is not graded: these rows count as empty."
            )
        return frozenset(rows)


def with_tools_rules(arm: Arm, table: Table, options: Options) -> Arm:
    """The exporting tool's scales, marks and verdicts stand, unless the caller says what passes."""
    overruled = bool(options.pass_mark is not None or options.pass_values or options.scale)
    if table.preset is None or not arm.scores:
        return replace(arm, scores=tuple(_with_its_names_rule(column, overruled) for column in arm.scores))

    def verdicts(name: str | None) -> Passes | None:
        if overruled or name is None or name not in table.columns:
            return None
        return [cell if isinstance(cell, bool) else None for cell in table.columns[name]]

    scores = [
        column
        if (hint := table.preset.scores.get(column.name)) is None
        else replace(
            column,
            lower_is_better=hint.lower_is_better,
            scale=UNIT if hint.unit else None,
            pass_mark=None if overruled or hint.pass_mark is None else float(hint.pass_mark),
            verdicts=verdicts(hint.verdicts),
        )
        for column in arm.scores
    ]
    chosen = "score" in options.columns
    return replace(arm, scores=tuple(scores), verdicts=None if chosen else verdicts(table.preset.verdict))


def _with_its_names_rule(column: ScoreColumn, overruled: bool) -> ScoreColumn:
    if (rule := rule_in_a_name(column.name)) is None:
        return column
    name, scale, mark, lower = rule
    return ScoreColumn(name, column.cells, lower, scale, None if overruled else mark)


def check_contents(arm: Arm, kind: RunType, limits: Limits) -> None:
    limits.check("labels", len(set(arm.slices or ())), "distinct slices", "Choose another columns.slice")
    if kind == "classification" and arm.size > limits.labels:
        limits.check("labels", len(set(arm.references or ())), "distinct labels", "Set run_type=text")
    if kind == "text":
        # ROUGE-L takes time that grows with the square of a cell's length.
        for text in chain(arm.outputs or (), chain.from_iterable(arm.references or ())):
            if text and len(text) > limits.tokens:
                count = sum(1 for _ in islice(_TOKEN.finditer(text), limits.tokens + 1))
                limits.check("tokens", count, "tokens in a cell", "Score texts of this length with a judge")


def _as_the_references_spell(outputs: Cells, references: Cells) -> Cells:
    """True and False are the answers to references of 1 and 0, and the other way round."""
    truths = {"true": "1", "false": "0"}
    for spelling in (truths, {digit: word for word, digit in truths.items()}):
        ours = (cell is None or label_key(cell) in spelling for cell in outputs)
        if all(ours) and all(cell is None or label_key(cell) in spelling.values() for cell in references):
            return [cell and spelling[label_key(cell)] for cell in outputs]
    return outputs


def _spelled_alike(names: Cells | None) -> Cells | None:
    """Billing, billing and "billing." are one slice, under the spelling that most rows have."""
    usual: dict[str, str] = {}
    spellings: dict[str | None, str | None] = {None: None}
    for name, _ in Counter(filter(None, names or ())).most_common():
        spellings[name] = usual.setdefault(fold(unicodedata.normalize("NFKC", name).removesuffix(".")), name)
    return list(map(spellings.__getitem__, names)) if names and len(usual) < len(spellings) - 1 else names


def _could_be_errors(outputs: Cells) -> set[str]:
    """None in a column of JSON lists, as a retrieval run has."""
    lists = all(map(str.startswith, filter(None, outputs), repeat('["')))
    return set() if lists else set(filter(None, outputs))


def _error_is_the_answer(output: str, references: Sequence[str]) -> bool:
    """A question about what some code raises is rightly answered with an error."""
    first_word = fold(re.split(r"[:(]", output, maxsplit=1)[0])
    return any(_ERROR_TEXT.match(text) or fold(text) in (first_word, fold(output)) for text in references)
