"""A dataset's examples, from a file in any format that a run can have."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from ...core import jsontext
from ...core.errors import EvaldeskError
from ...core.options import Options
from ...core.settings import Limits
from ...ingest.columns import ambiguous_column, map_columns
from ...ingest.read import read_sides
from ...ingest.sources import Source
from ...ingest.table import as_text
from ..store.datasets import Example, digest

DATASET_ROLES = ("id", "input", "expected", "relevant", "slice", "baseline")
_NOT_YET = ("output", "score", "baseline_score", "human", "error", "baseline_error", "arm")


def read_dataset(source: Source, options: Options, limits: Limits) -> list[Example]:
    """Outputs, scores and labels in the file are about other answers, and take no role."""
    asked = {role: taken for role, taken in options.columns.items() if role in DATASET_ROLES}
    pinned = Options(columns=dict.fromkeys(_NOT_YET, ()) | asked, run_type=options.run_type)
    try:
        table = read_sides(
            source, None, Options(asked | {"arm": ()}, candidate_arm=options.candidate_arm), limits
        ).ours
    except EvaldeskError as error:
        raise EvaldeskError(error.code, f"In the dataset: {error.detail}", **error.extra) from None
    columns = map_columns(table, pinned)
    for role in ("expected", "relevant", "baseline"):
        if role in columns.ties:
            raise ambiguous_column(role, columns.ties[role])
    roles = {role: table.cells(name) for role in DATASET_ROLES if (name := columns.one(role))}
    # Only a column of that very name is a baseline: "previous" may as well be a turn of a conversation.
    if "baseline" not in asked and columns.one("baseline") != "baseline":
        roles.pop("baseline", None)
    others = [
        name
        for name in table.columns
        if name not in table.objects and name not in map(columns.one, DATASET_ROLES)
    ]
    found = []
    for row in range(table.size):
        fields = {name: plain(cells[row]) for name, cells in table.columns.items()}
        parts = {role: cells[row] for role, cells in roles.items()}
        if "input" not in roles and others:
            parts["input"] = as_text(
                fields[others[0]] if len(others) == 1 else {n: fields[n] for n in others}
            )
        found.append((parts, fields))
    return as_examples(found)


def as_examples(rows: Iterable[tuple[Mapping[str, str | None], Mapping[str, Any]]]) -> list[Example]:
    """From each one's cells by role, and its fields."""
    seen, found = Counter[str](), []
    for parts, fields in rows:
        roles = {role: parts.get(role) for role in DATASET_ROLES}
        seen[content := digest(roles, fields)] += 1
        found.append(Example(key=f"{content}.{seen[content]}", fields=fields, **roles))
    return found


def values_of(example: Example) -> dict[str, Any]:
    """Every column by its own name, and those with a role by that too."""
    roles = {role: getattr(example, role) for role in DATASET_ROLES if getattr(example, role) is not None}
    return {"input": None, **roles, **example.fields}


def plain(value: Any) -> Any:
    """As JSON can hold it. What it cannot becomes text."""
    if value is None or isinstance(value, bool):
        return value
    try:
        return jsontext.plain(value)
    except TypeError:
        if isinstance(value, Mapping):
            return {jsontext.whole_characters(str(key)): plain(each) for key, each in value.items()}
        if hasattr(value, "model_dump"):
            return plain(value.model_dump(mode="json"))
        if hasattr(value, "tolist"):
            return plain(value.tolist())
        return list(map(plain, value)) if isinstance(value, list | tuple) else as_text(value)
