"""The figures that a sentence states. The claim check and the reconciler read prose through this."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Unit = Literal["percent", "points", "count", "bare"]

_NAMED = (
    "gpt|chatgpt|claude|sonnet|opus|haiku|gemini|gemma|llama|mistral|mixtral|qwen|phi|grok|deepseek|"
    "version|python|node|utf|iso|http|rouge|bleu|top|rater|annotator|step|criterion|option|prompt|variant|phase"
)
# Each of these has digits and states nothing about the run.
_NO_FIGURE = re.compile(
    rf"\b(?:{_NAMED})[ -]\d+(?:\.\d+)*+(?!\s*(?:%|percent|points?\b|pp\b|of\b|rows?\b|/))"
    r"|\b95\s*%[ -]*(?:(?:wilson|tango|score)\s+)?(?:confidence|ci\b|intervals?|lower|upper|bounds?|level"
    r"|range)"
    r"|(?<=interval \()95%|\b\d{4}-\d\d-\d\d\b|https?://\S+"
    r"|^\s*\d{1,2}[.)]\s|(?<!\w)\(\d\)(?=\s+[a-z])",
    re.IGNORECASE | re.MULTILINE,
)
# A word that starts with a letter owns its digits: GPT-4o, F1, recall@5, R12, EV-01, v2.1.
_NAME_OR_FIGURE = re.compile(
    r"(?P<name>[A-Za-z_]\w*+(?:[-@]\d[A-Za-z\d]*+(?!\.?\d*\s*%)|(?<=\d)\.\d++|-[A-Za-z]\w*+)*+)"
    r"|(?P<sign>(?<![\w%.)])[-+])?(?P<digits>\d{1,3}(?:,\d{3})++(?!\d)(?:\.\d+)?|\d+,\d\d?(?=\s*%)|\d*\.\d+|\d+)"
    r"(?P<exponent>e-\d{1,3})?(?P<version>(?:\.\d+)+)?",
    re.ASCII,
)
_UNITS: tuple[tuple[Unit, re.Pattern[str]], ...] = (
    ("points", re.compile(r"[\s-]*(?:(?:percentage|percent|%)[\s-]*)?(?:points?|pts?|pp)\b", re.IGNORECASE)),
    ("percent", re.compile(r"\s*(?:%|per\s?cent\b|pct\b)", re.IGNORECASE)),
    (
        "count",
        re.compile(
            r"[\s-]+(?:[a-z-]+\s+){0,2}?(?:rows?|cases?|examples?|regressions?|wins?|ties?|fail\w+|pass\w+|"
            r"errors?|items?|inputs?|outputs?|tickets?|questions?|queries|samples?|miss\w+|regress\w+)\b",
            re.IGNORECASE,
        ),
    ),
)
_RANGE = re.compile(r"\s*(?:-|to|and|,|vs\.?|versus|→|->)\s*[-+]?[\d.]+", re.IGNORECASE)
_NAME_ENDING = re.compile(r"(?!x\b|k\b|pp\b|pts?\b|pct\b|percent\b|points?\b)[A-Za-z]", re.IGNORECASE)
_P_BOUND = re.compile(
    r"\bp(?:[- ]value)?\s*(?:is\s+|of\s+)?(?:(<=?|≤|below|under)|>=?|≥|above|over)\s*$", re.I
)
_DASHES = str.maketrans(dict.fromkeys("\u2212\u2010\u2011\u2013", "-"))


@dataclass(frozen=True)
class Figure:
    """`places` is the precision written. `p_bound` is set for "p < 0.01", which bounds a value."""

    text: str
    start: int
    value: float
    places: int
    unit: Unit
    signed: bool
    p_bound: Literal["<", ">"] | None = None

    def rounds_from(self, true: float) -> bool:
        """Whether this could be `true`, rounded. A figure without a sign states a size."""
        difference = self.value - (true if self.signed else abs(true))
        return abs(difference) <= 0.5 * 10.0**-self.places * (1 + 1e-9)


def plain_digits(text: str) -> str:
    """Full-width and other scripts' digits, and the kinds of minus, as their ASCII forms."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def read_figures(text: str) -> Iterator[Figure]:
    text = _NO_FIGURE.sub(lambda match: " " * len(match[0]), plain_digits(text))
    for match in _NAME_OR_FIGURE.finditer(text):
        if match["name"] or match["version"] or _NAME_ENDING.match(text, match.end()):
            continue
        digits = match["digits"]
        digits = digits.replace(",", "." if re.fullmatch(r"\d+,\d\d?", digits) else "")
        exponent = int((match["exponent"] or "e0")[1:])
        places = min(len(digits.partition(".")[2]) - exponent, 300)
        unit, end = _unit(text, match.end(), places)
        bound = _P_BOUND.search(text[max(0, match.start() - 24) : match.start()])
        yield Figure(
            text=text[match.start() : end],
            start=match.start(),
            value=float(f"{match['sign'] or ''}{digits}e{exponent}"),
            places=places,
            unit=unit,
            signed=bool(match["sign"]),
            p_bound=None if bound is None else "<" if bound[1] else ">",
        )


def _unit(text: str, at: int, places: int) -> tuple[Unit, int]:
    """The unit, and where the figure's own text ends. In "64 to 70%" the first takes the second's unit."""
    for unit, pattern in _UNITS[:2]:
        if match := pattern.match(text, at):
            return unit, match.end()
    if (second := _RANGE.match(text, at)) and "," not in second[0]:
        for unit, pattern in _UNITS[:2]:
            if pattern.match(text, second.end()):
                return unit, at
    return "count" if not places and _UNITS[2][1].match(text, at) else "bare", at
