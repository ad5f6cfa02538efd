"""Check a sentence about the run against its scoring."""

import re
from collections.abc import Iterator, Sequence

from .facts import LEVEL, facts_for, gives
from .figures import read_figures
from .metrics import p_value
from .results import BarResult, Claim, Comparison, Measures

_SIGNIFICANT = re.compile(r"\b(in|non-?)?significan(?:t(?:ly)?|ce)\b", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.;:!?](?:\s|$)|,\s|\b(?:but|and|yet|while|although|though)\b", re.IGNORECASE)
_NEGATION = re.compile(
    r"\b(?:not(?! only)|no|never|without|neither|nor|lacks?|short of|fails? to)\b|n['\u2019]t\b", re.I
)
_BETTER = re.compile(r"\b(?:better|improv\w*|gain\w*|outperform\w*|beats?|boost\w*|more accurate)\b", re.I)
_WORSE = re.compile(r"\b(?:worse|regress\w*|degrad\w*|underperform\w*|less accurate)\b", re.IGNORECASE)
_OLD_ARM_FIRST = re.compile(r"^\W*(?:the\s+)?(?:baseline|old|previous|control)\b", re.IGNORECASE)


def check_claim(text: str, measures: Measures, bars: Sequence[BarResult]) -> Claim:
    facts = facts_for(text, measures, bars)
    problems = [
        f"{figure.text} is not a figure of this run"
        for figure in read_figures(text)
        if not gives([*facts, LEVEL] if not figure.p_bound and _SIGNIFICANT.search(text) else facts, figure)
    ]
    problems += significance_problems(text, measures.comparison)
    return Claim(text, not problems, tuple(dict.fromkeys(problems)))


def significance_problems(text: str, comparison: Comparison | None) -> Iterator[str]:
    """The sign test alone owns the word "significant"."""
    for clause in _CLAUSE_END.split(text):
        word = _SIGNIFICANT.search(clause)
        if word is None:
            continue
        denied = bool(word[1] or _NEGATION.search(clause[: word.start()]))
        if comparison is None or comparison.p_value is None:
            if not denied:
                yield '"significant" needs a baseline with paired rows, and there is none'
            continue
        test = f"the sign test gives {p_value(comparison.p_value)}"
        rose = (comparison.wins > comparison.regressions) != bool(_OLD_ARM_FIRST.match(clause))
        other_way = bool((_WORSE if rose else _BETTER).search(clause))
        other_way = other_way and not (_BETTER if rose else _WORSE).search(clause)
        if denied and comparison.significant and not other_way:
            yield f"the change is significant: {test}"
        elif not denied and not comparison.significant:
            yield f"the change is not significant: {test}"
        elif not denied and other_way:
            yield f"the change is significant in the other direction: {test}"
