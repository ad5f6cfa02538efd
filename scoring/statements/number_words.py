"""Numbers written out: "eighty-three point three", "a dozen", "two thirds"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}

_DIGIT = "|".join(_SMALL.split()[:10])
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_DIGIT}))?|{_SMALL.replace(' ', '|')})\b"
_UNDER_1000 = rf"(?:(?:a|{_UNDER_100}) hundred\b(?:(?: and)? {_UNDER_100})?|{_UNDER_100})"
_WRITTEN = re.compile(
    rf"\b(?:(?P<dozens>half a|a|{_DIGIT}) dozen\b"
    rf"|(?:(?P<top>an?|{_DIGIT})[ -](?P<part>{'|'.join(_PARTS)})s?|(?<!second )(?<!first )(?<!other )half)\b"
    r"(?= (?:of|the|its|all)\b|[.,;]|$)"
    rf"|(?P<whole>(?:a|{_UNDER_1000}) thousand\b(?:,?(?: and)? {_UNDER_1000})?|{_UNDER_1000}|(?:a"
    r"|the) (?:single|lone|sole)\b"
    r"|the (?:only|one)(?= (?:\w+ )?(?:regression|win|failure(?! mode)|row|case|example)\b)"
    r"|(?<=: )none\b(?= at all|\W*$|[,;.]))"
    rf"(?: point(?P<decimals>(?: (?:{_DIGIT})\b)+)|(?P<half> and a half))?)",
    re.IGNORECASE,
)
_IDIOM = re.compile(
    r"(?<!ty-)\b(?:one (?:by one|at a time|another|or (?:more|two))"
    r"|one(?= (?:that|which|who|with|where|we|you)\b| \((?!\d))"
    r"|(?:on the|no|each|every|any|this|that|which|new|old|(?:the|an?|its) (?!only )[a-z]+) one)\b"
    r"(?! (?:row|case|reg|hundred|thousand))",
    re.IGNORECASE,
)


class Written(NamedTuple):
    start: int
    end: int
    value: float
    places: int
    is_fraction: bool = False


def written_numbers(text: str) -> Iterator[Written]:
    for match in _WRITTEN.finditer(_IDIOM.sub(lambda idiom: " " * len(idiom[0]), text)):
        words = {name: found.lower() for name, found in match.groupdict().items() if found}
        if "dozens" in words:
            yield Written(*match.span(), 6 if "half" in words["dozens"] else 12 * _whole(words["dozens"]), 0)
        elif "whole" not in words:
            yield Written(
                *match.span(), _whole(words.get("top", "a")) / _PARTS[words.get("part", "half")], 0, True
            )
        else:
            decimals = "".join(str(_VALUES[word]) for word in words.get("decimals", "").split())
            decimals = "5" if "half" in words else decimals
            yield Written(*match.span(), float(f"{_whole(words['whole'])}.{decimals}"), len(decimals))


def _whole(words: str) -> int:
    total = group = 0
    for word in re.findall(r"[a-z]+", words.replace("the one", "one")):
        if word == "thousand":
            total, group = 1000 * group, 0
        elif word == "hundred":
            group *= 100
        else:
            group += 1 if word in ("a", "an", "the") else _VALUES.get(word, 0)
    return total + group
