"""The options, declared once for HTTP, the command line and Python."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, get_args

from . import option_values as read
from .errors import EvaldeskError
from .option_values import Scale, ShipBar
from .phrases import did_you_mean, quoted
from .run import ROLES, SCORE_ROLES, RunType

LANE_ROWS = 48
TOKENIZERS = ("unicode", "squad", "rouge")

_TEXT = {"type": "string"}
_WORDS = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
_BAR_OBJECT = {
    "type": "object",
    "properties": {"metric": _TEXT, "threshold": {"type": "number"}, "why": _TEXT},
    "required": ["threshold"],
    "additionalProperties": False,
}
_BARS = [{"type": "number"}, _TEXT, _BAR_OBJECT]
_COLUMNS = {
    "type": "object",
    "properties": {role: _WORDS if role in SCORE_ROLES else _TEXT for role in ROLES},
    "additionalProperties": False,
}


@dataclass(frozen=True)
class Declared:
    """How an option is read, and how the command line and the API's spec describe it."""

    read: Callable[[Any], Any]
    schema: Mapping[str, Any]
    help: str
    repeats: bool = False
    lanes_only: bool = False


def _option(reader: Callable[[Any], Any], schema: Mapping[str, Any], text: str, **kinds: bool) -> Any:
    return {"declared": Declared(reader, schema, text, **kinds)}


@dataclass(frozen=True)
class Options:
    columns: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict,
        metadata=_option(
            read.columns,
            _COLUMNS,
            "The column for a role, where the guess is wrong. An empty name means none.",
        ),
    )
    run_type: RunType | None = field(
        default=None,
        metadata=_option(
            read.one_of(*get_args(RunType)),
            {**_TEXT, "enum": list(get_args(RunType))},
            "How rows are scored; told from the columns unless set.",
        ),
    )
    scale: Scale | None = field(
        default=None, metadata=_option(read.scale, _TEXT, "The judge's scale as low-high, such as 1-5.")
    )
    pass_mark: float | None = field(
        default=None, metadata=_option(read.number, {"type": "number"}, "The lowest passing score.")
    )
    pass_values: tuple[str, ...] = field(
        default=(),
        metadata=_option(read.words, _WORDS, "The verdict words that pass; all others fail.", repeats=True),
    )
    lower_is_better: tuple[str, ...] = field(
        default=(),
        metadata=_option(
            read.words, _WORDS, "Score columns, such as toxicity, that pass when low.", repeats=True
        ),
    )
    k: int = field(
        default=5,
        metadata=_option(
            read.whole_number(1, 10_000),
            {"type": "integer", "minimum": 1, "maximum": 10_000},
            "Retrieval depth; 5 unless set.",
        ),
    )
    tokenizer: str = field(
        default="unicode",
        metadata=_option(
            read.one_of(*TOKENIZERS),
            {**_TEXT, "enum": list(TOKENIZERS)},
            "How text is split; squad and rouge reproduce published figures.",
        ),
    )
    claim: str | None = field(
        default=None,
        metadata=_option(
            read.sentence(2000), {**_TEXT, "maxLength": 2000}, "A sentence to check against the rows."
        ),
    )
    ship_bar: tuple[ShipBar, ...] = field(
        default=(),
        metadata=_option(
            read.ship_bars,
            {"anyOf": [*_BARS, {"type": "array", "items": {"anyOf": _BARS}}]},
            'What a metric must reach: 0.85 or 85% for the primary one, or "macro_f1 >= 0.8".',
            repeats=True,
        ),
    )
    margin_points: float | None = field(
        default=None,
        metadata=_option(
            read.points,
            {"type": "number", "minimum": 0, "exclusiveMaximum": 100},
            "Ship if the change is shown to be above minus this many points, even if some rows regress.",
        ),
    )
    candidate_arm: str | None = field(
        default=None,
        metadata=_option(read.arm_name, _TEXT, "The candidate, in an export that holds several arms."),
    )
    baseline_arm: str | None = field(
        default=None,
        metadata=_option(read.arm_name, _TEXT, "The baseline, in such an export. An empty name means none."),
    )
    include_rows: bool = field(
        default=False, metadata=_option(read.flag, {"type": "boolean"}, "Add every row's result as rows.")
    )
    feature: str | None = field(
        default=None,
        metadata=_option(
            read.sentence(2000),
            {**_TEXT, "maxLength": 2000},
            "For the lanes: what the evaluated feature does.",
            lanes_only=True,
        ),
    )
    max_rows: int = field(
        default=LANE_ROWS,
        metadata=_option(
            read.whole_number(1, LANE_ROWS),
            {"type": "integer", "minimum": 1, "maximum": LANE_ROWS},
            f"For the lanes: show the model fewer than {LANE_ROWS} rows.",
            lanes_only=True,
        ),
    )
    max_cost: int | None = field(  # In micro-dollars, once it is read.
        default=None,
        metadata=_option(
            read.micro_dollars,
            {"type": "number", "minimum": 0, "maximum": 10**9},
            (
                "For the lanes: the most that the call may cost, in dollars. It makes only the attempts "
                "that fit."
            ),
            lanes_only=True,
        ),
    )


DECLARED: Mapping[str, Declared] = {option.name: option.metadata["declared"] for option in fields(Options)}


def parse_options(given: Mapping[str, Any]) -> Options:
    """Check options as JSON or Python gives them. Null means unset."""
    values = {}
    for name, value in given.items():
        if name not in DECLARED:
            hint = did_you_mean(name, DECLARED) or f" The options are {', '.join(DECLARED)}."
            raise EvaldeskError("unknown_option", f"There is no option {quoted(name)}.{hint}")
        if value is None:
            continue
        try:
            values[name] = DECLARED[name].read(value)
        except ValueError as error:
            wanted = str(error)
            ending = "" if wanted.endswith((".", "?")) else f", not {quoted(value)}."
            raise invalid_option(name, f"must be {wanted}{ending}") from None
    return Options(**values)


def gather_options(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Options in the shape that `parse_options` takes, from a query's or a command's name-value pairs."""
    grouped: dict[str, list[str]] = {}
    for name, value in pairs:
        grouped.setdefault(name, []).append(value)
    found: dict[str, Any] = {}
    for name, values in grouped.items():
        one_or_many = values[0] if len(values) == 1 else values
        if name.startswith("columns."):
            found.setdefault("columns", {})[name.removeprefix("columns.")] = one_or_many
        elif name == "columns":
            raise invalid_option(name, "is written role by role here, as in columns.expected=gold.")
        elif len(values) > 1 and name in DECLARED and not DECLARED[name].repeats:
            raise invalid_option(name, f"is given {len(values)} times. Give it once.")
        else:
            found[name] = one_or_many
    return found


def invalid_option(name: str, problem: str) -> EvaldeskError:
    return EvaldeskError("invalid_option", f"Option {name} {problem}", option=name)
