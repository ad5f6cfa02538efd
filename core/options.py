"""The options, declared once for HTTP, the command line and Python."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

from . import option_values as read
from .errors import EvaldeskError
from .option_values import ShipBar
from .phrases import did_you_mean, quoted
from .run import ROLES, SCORE_ROLES, RunType, Scale

Use = Literal["score", "lanes", "grade", "disagreement", "analyze"]

LANE_ROWS, MOST_CONCURRENCY = 48, 256
MOST_OVER_HTTP = 32  # Of calls in flight for one request. Each takes a thread.
AGGREGATES = ("weighted_sum", "min", "max")
TOKENIZERS = ("unicode", "squad", "rouge")

_OF_A_FILE: tuple[Use, ...] = ("score", "lanes")
_OF_SCORES: tuple[Use, ...] = ("score", "lanes", "disagreement", "analyze")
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
    """How an option is read, and how the command line and the API's spec describe it.

    `uses` are what it has an effect on. Elsewhere it is refused, unless `harmless`.
    """

    read: Callable[[Any], Any]
    schema: Mapping[str, Any]
    help: str
    repeats: bool = False
    uses: tuple[Use, ...] = ("score", "lanes", "grade")
    harmless: bool = True


def _option(reader: Callable[[Any], Any], schema: Mapping[str, Any], text: str, **kinds: Any) -> Any:
    return {"declared": Declared(reader, schema, text, **kinds)}


@dataclass(frozen=True)
class Options:
    columns: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict,
        metadata=_option(
            read.columns,
            _COLUMNS,
            "The column for a role, where the guess is wrong. An empty name means none.",
            uses=get_args(Use),
        ),
    )
    run_type: RunType | None = field(
        default=None,
        metadata=_option(
            read.one_of(*get_args(RunType)),
            {**_TEXT, "enum": list(get_args(RunType))},
            "How rows are scored; told from the columns unless set.",
            uses=_OF_A_FILE,
        ),
    )
    scale: Scale | None = field(
        default=None,
        metadata=_option(
            read.scale, _TEXT, "The judge's scale as low-high, such as 1-5.", uses=_OF_SCORES, harmless=False
        ),
    )
    pass_mark: float | None = field(
        default=None,
        metadata=_option(
            read.number,
            {"type": "number"},
            "The lowest passing score.",
            uses=("score", "lanes", "grade", "analyze"),
            harmless=False,
        ),
    )
    pass_values: tuple[str, ...] = field(
        default=(),
        metadata=_option(
            read.words,
            _WORDS,
            "The verdict words that pass; all others fail.",
            repeats=True,
            uses=_OF_SCORES,
            harmless=False,
        ),
    )
    human_pass_values: tuple[str, ...] = field(
        default=(),
        metadata=_option(
            read.words,
            _WORDS,
            "The human labels that pass, as words or numbers; all others fail.",
            repeats=True,
            uses=get_args(Use),
        ),
    )
    lower_is_better: tuple[str, ...] = field(
        default=(),
        metadata=_option(
            read.words,
            _WORDS,
            "Score columns, such as toxicity, that pass when low.",
            repeats=True,
            uses=_OF_SCORES,
            harmless=False,
        ),
    )
    k: int = field(
        default=5,
        metadata=_option(
            read.whole_number(1, 10_000),
            {"type": "integer", "minimum": 1, "maximum": 10_000},
            "Retrieval depth; 5 unless set.",
            uses=_OF_A_FILE,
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
            read.sentence(2000),
            {**_TEXT, "maxLength": 2000},
            "A sentence to check against the rows.",
            harmless=False,
        ),
    )
    ship_bar: tuple[ShipBar, ...] = field(
        default=(),
        metadata=_option(
            read.ship_bars,
            {"anyOf": [*_BARS, {"type": "array", "items": {"anyOf": _BARS}}]},
            'What a metric must reach: 0.85 or 85% for the primary one, or "macro_f1 >= 0.8".',
            repeats=True,
            harmless=False,
        ),
    )
    margin_points: float | None = field(
        default=None,
        metadata=_option(
            read.points,
            {"type": "number", "minimum": 0, "exclusiveMaximum": 100},
            "Ship if the change is shown to be above minus this many points, even if some rows regress.",
            harmless=False,
        ),
    )
    candidate_arm: str | None = field(
        default=None,
        metadata=_option(
            read.arm_name, _TEXT, "The candidate, in an export that holds several arms.", uses=get_args(Use)
        ),
    )
    baseline_arm: str | None = field(
        default=None,
        metadata=_option(
            read.arm_name,
            _TEXT,
            "The baseline, in such an export. An empty name means none.",
            uses=get_args(Use),
        ),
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
            uses=("lanes",),
        ),
    )
    max_rows: int = field(
        default=LANE_ROWS,
        metadata=_option(
            read.whole_number(1, LANE_ROWS),
            {"type": "integer", "minimum": 1, "maximum": LANE_ROWS},
            f"For the lanes: show the model fewer than {LANE_ROWS} rows.",
            uses=("lanes",),
        ),
    )
    max_cost: int | None = field(  # In micro-dollars, once it is read.
        default=None,
        metadata=_option(
            read.micro_dollars,
            {"type": "number", "minimum": 0, "maximum": 10**9},
            "The most that the model's calls may cost, in dollars. Only those that fit are made.",
            uses=("lanes", "grade"),
        ),
    )
    graders: tuple[Mapping[str, Any], ...] = field(
        default=(),
        metadata=_option(
            read.graders,
            {"type": "array", "items": {"anyOf": [_TEXT, {"$ref": "#/components/schemas/Grader"}]}},
            "What grades each output: a type such as exact, or a grader as JSON.",
            repeats=True,
            uses=("grade", "disagreement"),
            harmless=False,
        ),
    )
    aggregate: str | None = field(
        default=None,
        metadata=_option(
            read.one_of(*AGGREGATES),
            {**_TEXT, "enum": list(AGGREGATES)},
            "Pass a row on this blend of its scores. Without it or weights, every grader must pass it.",
            uses=("grade",),
            harmless=False,
        ),
    )
    concurrency: int = field(
        default=8,
        metadata=_option(
            read.whole_number(1, MOST_CONCURRENCY),
            {"type": "integer", "minimum": 1, "maximum": MOST_CONCURRENCY},
            "How many model calls are in flight at once; 8 unless set.",
            uses=("grade",),
        ),
    )
    strictness: float = field(
        default=read.STRICTNESS["balanced"],
        metadata=_option(
            read.strictness,
            {
                "anyOf": [
                    {"type": "number", "minimum": 0, "maximum": 1},
                    {**_TEXT, "enum": [*read.STRICTNESS]},
                ]
            },
            "The judge passes a row from this score, on 0-1: lenient is 0.3, balanced 0.5 and strict 0.8.",
            uses=("disagreement",),
            harmless=False,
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


def check_use(options: Options, use: Use) -> None:
    """Refuse an option that the caller expects to change a figure, and that would not."""
    for name, option in DECLARED.items():
        if (
            use not in option.uses
            and not option.harmless
            and getattr(options, name) != getattr(Options(), name)
        ):
            raise invalid_option(
                name, f"has no effect on {use}, only on {', '.join(option.uses)}. Leave it out."
            )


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
