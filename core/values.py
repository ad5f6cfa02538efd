"""What a cell's text means: a label, a number, or a verdict."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from .run import Scale

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

# Answers to a yes-or-no question, which pass or fail by the question; and words that say so outright.
YES_NO = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
VERDICT_WORDS = {
    **YES_NO,
    **dict.fromkeys(("pass", "passed", "correct", "good", "ok", "success", "✓", "✔", "✅"), True),
    **dict.fromkeys(("accept", "accepted", "acceptable"), True),
    **dict.fromkeys(("fail", "failed", "incorrect", "wrong", "bad", "failure", "✗", "✘", "❌"), False),
    **dict.fromkeys(("reject", "rejected", "unacceptable"), False),
}
# What tools write where a judge gave no score.
NO_SCORE_WORDS = frozenset({"nan", "null", "none", "n/a", "na", "#n/a", "<na>", "error", "-", "inf", "-inf"})

# Scripts written without spaces between words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\u30fc"

# No leading zero: 007 and 02134 are codes, and differ from 7 and 2134.
_PLAIN_NUMBER = re.compile(r"[+-]?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?|\.[0-9]+)(?:e[+-][0-9]{1,3})?")
_NUMBER = r"[+-]?(?:\d{1,30}(?:[.,]\d{0,60})?|\.\d{1,60})(?:e[+-]?\d{1,2})?"
_RULE = re.compile(r"(.{1,200}) \((N)-(N), passes at (N)( or less)?\)".replace("N", r"-?\d{1,15}(?:\.\d+)?"))
_ASCII_MARKS = str.maketrans("\u2212\uff0d\uff0e\uff0c\uff05\uff0f", "--.,%/")
_SCORE = re.compile(rf"({_NUMBER})\s*(?:(%)|(?:/|out of)\s*({_NUMBER}))?", re.IGNORECASE)


def once_each(function: Callable[[K], V], cells: Sequence[K]) -> list[V]:
    """Map a column, calling `function` once for each distinct cell."""
    results = {cell: function(cell) for cell in dict.fromkeys(cells)}
    return list(map(results.__getitem__, cells))


def fold(text: str) -> str:
    """Text without its case, in composed form."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())


def one_spelling(text: str) -> str:
    """2, 2.0 and +2.00 as "2", with no float on the way. Anything but a number is left as it is."""
    if not _PLAIN_NUMBER.fullmatch(text):
        return text
    digits = format(Decimal(text), "f")
    digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    return "0" if digits == "-0" else digits


def label_key(text: str) -> str:
    """The form in which two labels are compared."""
    return one_spelling(fold(text.strip()))


def verdict_key(text: str) -> str:
    """The form in which a verdict word is looked up: "Yes." is "yes"."""
    return label_key(text.rstrip(".!\ufe0f") or text)


@dataclass(frozen=True, slots=True)
class Number:
    """A score as written: 0.8, 85% (`percent`) or 4/5 (`out_of`)."""

    value: float
    percent: bool = False
    out_of: float | None = None


def read_number(text: str) -> Number | None:
    match = _SCORE.fullmatch(text if text.isascii() else text.translate(_ASCII_MARKS))
    if not match:
        return None
    value, percent, out_of = match.groups()
    whole = float(out_of.replace(",", ".")) if out_of else None
    if whole is not None and whole <= 0:
        return None
    return Number(float(value.replace(",", ".")), bool(percent), whole)


def is_score(text: str) -> bool:
    return read_number(text) is not None or verdict_key(text) in VERDICT_WORDS


def rule_in_a_name(name: str) -> tuple[str, Scale, float, bool] | None:
    """The name without its rule, the scale, the pass mark, and whether a score passes when low."""
    match = _RULE.fullmatch(name) if name.endswith(")") else None
    if match is None or not float(match[2]) <= float(match[4]) <= float(match[3]) != float(match[2]):
        return None
    return match[1], Scale(float(match[2]), float(match[3])), float(match[4]), bool(match[5])


def name_with_its_rule(name: str, scale: Scale, pass_mark: float, lower_is_better: bool) -> str:
    """A header that carries a grader's rule through a spreadsheet."""
    return f"{name} ({scale}, passes at {pass_mark:.12g}{' or less' * lower_is_better})"
