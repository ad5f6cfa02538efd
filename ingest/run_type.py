"""Which kind of run a table is, and whether it has the columns for it."""

import regex

from ..core.errors import EvaldeskError
from ..core.options import Options
from ..core.phrases import names
from ..core.run import SCORE_ROLES, RunType
from ..core.values import UNSPACED, label_key
from .columns import Columns, ambiguous_column
from .lists import read_texts
from .names import UNCLEAR_SCORE, Fit, Guess, guess_role
from .table import Table

NEEDED: dict[RunType, tuple[str, ...]] = {
    "classification": ("expected", "output"),
    "text": ("expected", "output"),
    "judge": ("score",),
    "retrieval": ("retrieved", "relevant"),
}
# Besides those needed, the roles on which a figure depends.
_COUNTED: dict[RunType, tuple[str, ...]] = {
    "classification": ("baseline", "error", "baseline_error"),
    "text": ("baseline", "error", "baseline_error", "human"),
    "judge": ("baseline_score", "human"),
    "retrieval": ("baseline_retrieved",),
}
_ID_ROLES = ("retrieved", "relevant", "baseline_retrieved")
UNUSED_ROLES: dict[RunType, tuple[str, ...]] = {
    "classification": (*_ID_ROLES, *SCORE_ROLES),
    "text": (*_ID_ROLES, *SCORE_ROLES),
    "judge": _ID_ROLES,
    "retrieval": ("expected", "output", "baseline", *SCORE_ROLES),
}
_GRADED = ("output", "expected", "baseline")
_LABEL_WORDS, _LABEL_LENGTH = 6, 80
_UNSPACED_PHRASE = regex.compile(rf"[{UNSPACED}]{{5}}")


def run_type(table: Table, columns: Columns, options: Options, known: RunType | None = None) -> RunType:
    """`known` is the candidate's type, when this table is its baseline."""

    def has(*roles: str) -> bool:
        return all(role in columns.roles or role in columns.ties for role in roles)

    kind = known or options.run_type
    if kind is None:
        kind = "retrieval" if has(*NEEDED["retrieval"]) else "judge" if has("score") else None
    if kind is None and not has(*NEEDED["text"]):
        raise _no_usable_columns(table, columns)
    for role in (*NEEDED[kind or "text"], *_COUNTED[kind or "text"], "rater_1", "rater_2"):
        if role in columns.ties:
            raise ambiguous_column(role, columns.ties[role])
    if kind is None:
        return "classification" if _are_labels(table, columns.roles["expected"][0]) else "text"
    for role in NEEDED[kind]:
        # A baseline file can borrow the candidate's references.
        if not has(role) and not (known and role in ("expected", "relevant")):
            raise EvaldeskError(
                "no_usable_columns",
                f"A {kind} run needs a column for {role}, and none of {names(table.columns, 30)} is taken "
                f"for it. Name one with the option columns.{role}.",
                columns=list(table.columns),
            )
    return kind


def whole_objects(table: Table, options: Options) -> dict[str, tuple[str, ...]]:
    """An object that is named for a role is graded as its JSON, unless one of its fields could be meant."""
    found: dict[str, tuple[str, ...]] = {}
    for name in () if table.preset else sorted(table.objects):
        guess = guess_role(name)
        if (
            guess
            and guess.fit <= Fit.WHOLE
            and guess.role in _GRADED
            and "." not in name
            and guess.role not in options.columns
        ):
            fields = [
                each for each in table.columns if each.startswith(f"{name}.") and len(each) > len(name) + 2
            ]
            rivals = [
                each for each in fields if (own := guess_role(each)) and own == Guess(guess.role, Fit.WHOLE)
            ]
            if rivals and guess.role == "output":
                raise ambiguous_column(guess.role, [name, *rivals])
            found |= {} if rivals else {guess.role: (name,)}
    return found


def require_outputs(table: Table, columns: Columns) -> None:
    """For a run that has yet to be graded."""
    for role in ("output", "expected", "baseline", "human"):
        if role in columns.ties:
            raise ambiguous_column(role, columns.ties[role])
    if "output" not in columns.roles:
        detail = (
            f"There is nothing to grade: none of {names(shown_columns(table), 30)} is taken for the "
            "output. Name it "
            "with the option columns.output."
        )
        raise EvaldeskError("no_usable_columns", detail, columns=shown_columns(table))


def shown_columns(table: Table) -> list[str]:
    """In a file with no header, what stands there is a row's text, which no error repeats."""
    return [name if len(name.split()) <= 4 else f"column {at}" for at, name in enumerate(table.columns, 1)]


def _are_labels(table: Table, name: str) -> bool:
    cells = list(filter(None, table.cells(name)))
    distinct = set(cells)
    if any(cell[0] == "[" and read_texts(cell, numbers=True) for cell in distinct):
        return False
    long = {cell for cell in distinct if len(cell) > _LABEL_LENGTH or len(cell.split()) > _LABEL_WORDS}
    if long and 10 * sum(cell in long for cell in cells) > len(cells):
        return False
    repeat = len(cells) >= 2 * len(set(map(label_key, distinct)))
    return repeat or not any(len(cell.split()) > 1 or _UNSPACED_PHRASE.search(cell) for cell in distinct)


def _no_usable_columns(table: Table, columns: Columns) -> EvaldeskError:
    for role in ("expected", "output"):
        if role in columns.ties:
            return ambiguous_column(role, columns.ties[role])
    shown = shown_columns(table)
    unclear = [name for name, guess in columns.unused.items() if guess.role == UNCLEAR_SCORE]
    hint = (
        f" If {names(unclear[:1])} passes when low, set lower_is_better={unclear[0][:60]}." if unclear else ""
    )
    return EvaldeskError(
        "no_usable_columns",
        f"Nothing can be scored in the columns {names(shown, 30)}. A run needs expected and output, "
        "or score, or retrieved and relevant, with a header in its first row. Rename the columns, or name "
        f"them with the option columns, as in columns.expected=gold.{hint}",
        columns=shown,
    )
