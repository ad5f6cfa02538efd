"""The figures that a sentence states, in digits or in words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from .number_words import written_numbers

Unit = Literal["percent", "points", "fraction", "bare"]

_NAMED = (
    "gpt|chatgpt|claude|sonnet|opus|haiku|gemini|gemma|llama|mistral|mixtral|qwen|phi|grok|deepseek|version|"
    "python|node|utf|iso|http|rouge|bleu|top|rater|annotator|step|criterion|option|prompt|variant|phase|tier"
)
# Each of these has digits and states nothing about the run.
_NO_FIGURE = re.compile(
    rf"\b(?:{_NAMED})[ -]\d++(?:\.\d+)*+(?!\s*(?:%|percent|points?\b|pp\b|of\b|rows?\b|/))"
    r"|\b(?:95|ninety[ -]five)\s*(?:%|per ?cent)(?=[ -]*(?:(?:wilson|tango|score)\s+)?(?:confiden|ci\b"
    r"|interval|lower|upper"
    r"|bound|level|range|error bar|sure|certain|credible))"
    r"|(?<=interval \()95%|(?<=ci \()95%|\b\d{4}-\d\d-\d\d\b|\b20\d\d-[01]\d\b"
    r"|https?://\S+|#\d+|\btemperature (?:of "
    r"|= ?)?[\d.]+|\brow #?\d+\b(?![.,]\d|\s*%)"
    r"|(?<=[\d] out of )1(?:\.0+)?\b(?![.,%]?\d|\s*%)|(?<=of a possible )1(?:\.0+)?\b(?![.,]\d)"
    r"|(?<!\w)_+(?=[-+.]?\d)"
    r"|\bnon-?zero\b|^\s*\d{1,2}[.)]\s|(?<!\w)(?<![a-z]s )\(\d\)(?=\s+[a-z])",
    re.IGNORECASE | re.MULTILINE,
)
# A word that starts with a letter owns its digits: GPT-4o, F1, recall@5, R12, EV-01, v2.1.
_NAME_OR_FIGURE = re.compile(
    r"(?P<name>[A-Za-z_]\w*+(?:[-@]\d[A-Za-z\d]*+(?!\.?\d*\s*%)|(?<=\d)\.\d++|-[A-Za-z]\w*+)*+)"
    r"|(?P<sign>(?<![\w%.)])[-+])?"
    r"(?P<digits>(?!0,)\d{1,3}(?:,\d{3})++(?!\d)(?:\.\d+)?|0,\d+|\d+,\d\d?(?=\s*(?:%|p))|\d*\.\d+|\d+)"
    r"(?P<exponent>e-\d{1,3}|e\+?\d(?=\s*%))?(?P<version>(?:\.\d+)+)?",
    re.ASCII,
)
_UNITS: tuple[tuple[Unit, re.Pattern[str]], ...] = (
    (
        "points",
        re.compile(
            r"[\s-]*(?:(?:percentage|percent|%)[\s-]*)?(?:(?:points?|pts?|pp)\b(?! (?:\w+ )?scale)|p\.p\b)",
            re.IGNORECASE,
        ),
    ),
    ("percent", re.compile(r"\s*(?:%|per\s?cent\b|pct\b)", re.IGNORECASE)),
)
_RANGE = re.compile(r"\s*(?:-|to|and|,(?=\s*[-+]?[\d.]+\s*\w*[\])])|vs\.?|versus|→|->)\s*[-+]?[\d.]+", re.I)
_NAME_ENDING = re.compile(r"(?!x\b|k\b|pp\b|pts?\b|pct\b|percent\b|points?\b)[A-Za-z]", re.IGNORECASE)
_OUT_OF = re.compile(
    (
        r"\s*/\s*|(?: (?!run|eval|set|sample|batch|pass\b)[a-z]+){0,2}? (?:out of|of)(?: the| its| all"
        r"| every| the candidate's)? |(?: (?:error|failure|miss))?[ -]in[ -](?:every )?"
    ),
    re.I,
)
_IN = re.compile(r"[ -]in[ -](?:every )?", re.I)
# As in "one ticket in four" and "nine queries in ten", but not "two errors in three slices".
_IN_EVERY = re.compile(
    r"(?:one [a-z]+ in (?:every )?[a-z]+\b(?! (?:slices|labels|classes|languages|groups|arms|runs))"
    r"|[a-z]+(?: [a-z]+){1,2} in (?:every )?[a-z]+(?= ?[.,;:]|$| (?:on|in|under|are|were|still|now)\b))",
    re.I,
)
# After "wins/losses", 5/2 is two counts.
_TWO_NAMES = re.compile(
    r"\b(?:(?:wins?|w|fix\w*)/(?:loss|l\b|regress|br[eo])|pass\w*/fail\w*(?=:| is| split| count| tally))\D*$",
    re.I,
)
_ONE_FORM = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013", "-")
    | {
        "\u2044": "/",
        "\u066a": "%",
        "\u066b": ".",
        "\u2019": "'",
        "\u2018": "'",
        "\u201c": '"',
        "\u201d": '"',
    }
    | {"↑": "up", "↓": "down", "▲": "up", "▼": "down"}
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", "")
)


@dataclass(frozen=True)
class Figure:
    """`places` is the precision written. `out_of` is the 24 of "20 of 24", and "one in six" `is_a_ratio`."""

    start: int
    end: int
    value: float
    places: int
    unit: Unit
    signed: bool = False
    in_words: bool = False
    out_of: float | None = None
    is_a_ratio: bool = False

    @property
    def is_whole(self) -> bool:
        return self.unit == "bare" and not self.places

    def rounds_from(self, true: float, roughly: bool = False) -> bool:
        """A figure without a sign states a size. Said `roughly`, 80 is a rounding of 83."""
        reach = 0.5 * 10.0**-self.places
        if self.unit == "fraction":
            reach = 0.06 if roughly else 0.025
        elif roughly and not self.places:
            reach = min(
                5 if self.value % 10 == 0 else 2.5 if self.value % 5 == 0 else 1, abs(self.value) / 6 + 0.5
            )
        return abs(self.value - (true if self.signed else abs(true))) <= reach * (1 + 1e-9)


def plain_digits(text: str) -> str:
    """Full-width and other scripts' digits, and the kinds of minus and quote, as their ASCII forms."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)).translate(_ONE_FORM)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def read_figures(text: str) -> list[Figure]:
    """In their order. Their places are those in `plain_digits(text)`."""
    text = _NO_FIGURE.sub(lambda match: " " * len(match[0]), plain_digits(text))
    figures: list[Figure] = []
    for figure in sorted([*_in_digits(text), *_in_words(text)], key=lambda figure: figure.start):
        last = figures[-1] if figures else None
        counts = last and last.is_whole and last.out_of is None and figure.is_whole
        in_a_series = last and (
            "/" in text[figure.end : figure.end + 1]
            or "/" in text[last.start - 1 : last.start]
            or _TWO_NAMES.search(text, max(0, last.start - 60), last.start)
        )
        if (
            last
            and counts
            and not in_a_series
            and figure.value
            and (_OUT_OF.fullmatch(text, last.end, figure.start) or _is_one_in(text, last, figure))
        ):
            is_in = _IN.fullmatch(text, last.end, figure.start) or _is_one_in(text, last, figure)
            is_a_ratio = bool(is_in) and figure.value <= 10
            figures[-1] = replace(
                last, end=figure.end, out_of=figure.value, in_words=False, is_a_ratio=is_a_ratio
            )
        else:
            figures.append(figure)
    return figures


def _is_one_in(text: str, some: Figure, every: Figure) -> bool:
    found = _IN_EVERY.match(text, some.start)
    return bool(found and found.end() == every.end and some.value < every.value <= 20)


def _in_digits(text: str) -> Iterator[Figure]:
    for match in _NAME_OR_FIGURE.finditer(text):
        if match["name"] or match["version"] or _NAME_ENDING.match(text, match.end()):
            continue
        digits = match["digits"]
        digits = digits.replace(",", "." if re.fullmatch(r"\d+,\d\d?|0,\d+", digits) else "")
        exponent = int((match["exponent"] or "e0")[1:])
        places = min(max(len(digits.partition(".")[2]) - exponent, 0), 300)
        unit, end = _unit(text, match.end())
        value = float(f"{match['sign'] or ''}{digits}e{exponent}")
        yield Figure(match.start(), end, value, places, unit, signed=bool(match["sign"]))


def _in_words(text: str) -> Iterator[Figure]:
    for found in written_numbers(text):
        unit, end = _unit(text, found.end)
        unit = "fraction" if found.is_fraction and unit == "bare" else unit
        yield Figure(found.start, end, found.value, found.places, unit, in_words=True)


def _unit(text: str, at: int) -> tuple[Unit, int]:
    """The unit, and where the figure's own text ends. In "64 to 70%" the first takes the second's unit."""
    for unit, pattern in _UNITS:
        if match := pattern.match(text, at):
            return unit, match.end()
    if second := _RANGE.match(text, at):
        for unit, pattern in _UNITS:
            if pattern.match(text, second.end()):
                return unit, at
    return "bare", at
