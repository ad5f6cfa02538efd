"""Which label the rows of a label were given, how often, and whether a label is given at all."""

import re
from collections.abc import Callable, Iterator

from ...core.phrases import counted
from ..results import Assertion, Measures
from .frames import NAME, frames
from .meaning import Scope
from .sentence import Sentence

_SORTED = (
    r"(?:mis)?(?:predicted|labell?ed|classified|routed|sent|tagged|filed|marked|categori[sz]ed|taken)"
    r" (?:as |to |under |for )?"
)
_GIVEN = re.compile(rf"(?: [a-z]+)? (?:are|were|is|was) (?:now |wrongly |still )?{_SORTED}")
_ONLY = re.compile(r"\b(?:only|just|exactly) $")
_IT = r"(?:it|the (?:new )?(?:candidate|model|classifier|router|system|prompt))"
_GIVES = r"(?:predict|output|answer|choose|pick|return|assign|emit)s"
_SORTS = r"(?:mis)?(?:labels|classifies|routes|sends|tags|files|marks|categori[sz]es|takes)"
_IT_SORTS = re.compile(rf"{_IT} (?:now |wrongly |still )?{_SORTS} $")
_INTO = re.compile(r"(?: [a-z]+)? (?:as|to|under|for) ")
_ITS_ROWS = rf"{NAME}(?: [a-z]+)? (?:are|were|is|was|gets?)"
_OFTEN = r"(?:(?:most )?(?:\w+ly|often) |sometimes |now |still |also )?"
_HOW_MANY = r"(?: in \w+ (?:rows?|cases?))?"
_THE_COMMONEST = (
    r"the (?:most (?:common|frequent)|main|top|biggest|largest|dominant) (?:confusion|error|mistake|mix-up)"
)


def _sorted(how_often: str) -> str:
    return (
        rf"(?:{_ITS_ROWS} {how_often}{_SORTED}{NAME}"
        rf"|{_IT} {how_often}{_SORTS} {NAME}(?: [a-z]+)? (?:as|to|under|for) {NAME})"
    )


def _confused(how_often: str) -> str:
    return rf"(?:{_IT} {how_often}confuses {NAME}|{_ITS_ROWS} {how_often}confused) with {NAME}"


# Whether it holds, from the count of the pair, of the pair reversed, and of the commonest pair.
_OF_A_PAIR: dict[str, Callable[[int, int, int], bool]] = {
    rf"no {_sorted('(?:ever )?')}|{_sorted('never ')}|{_confused('never ')}": lambda n, *_: n == 0,
    rf"(?:(?:many|several|some) )?{_sorted(_OFTEN)}{_HOW_MANY}": lambda n, *_: n > 0,
    _confused(_OFTEN) + _HOW_MANY: lambda n, back, _: n + back > 0,
    rf"{_THE_COMMONEST} is {NAME}(?: [a-z]+)??(?: being)? (?:{_SORTED}|to |as |-> |→ ){NAME}": (
        lambda n, _, most: n == most > 0
    ),
}
_COUNTED_LAST = re.compile(rf"{_sorted(_OFTEN)} in \w+ (?:rows?|cases?)")
_NEVER = re.compile(rf"{_IT} never {_GIVES} (?:the label )?{NAME}|{NAME} is never (?:predicted|chosen)")
_ALWAYS = re.compile(rf"{_IT} (?:(?:always|only(?: ever)?) {_GIVES} {NAME}|{_GIVES} {NAME} for every \w+)")


def so_many_confused(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """They can be some of those that were, unless it says "only"."""
    measures, low = sentence.known.measures, sentence.low
    if not _lists_all(measures) or sentence.terms.has("baseline") or scope.side == "baseline":
        return
    labels = {label.label for label in measures.classes}
    starts = {part.start: part for part in sentence.parts if part.name in labels}
    for figure in sentence.figures if starts else ():
        expected = starts.get(figure.end + 1) if figure.is_whole else None
        link = _INTO if _IT_SORTS.search(low, 0, figure.start) else _GIVEN
        verb = link.match(low, expected.end) if expected else None
        output = starts.get(verb.end()) if verb else None
        if expected and output and expected.name != output.name and not sentence.supposes(figure.start):
            count = _count(measures, expected.name, output.name)
            is_exact = _ONLY.fullmatch(low, 0, figure.start) and not low[output.end :].strip("\"'.! ")
            if figure.value > count or (is_exact and not scope.of_rows and figure.value < count):
                actual = _described(measures, expected.name, output.name)
                yield Assertion(sentence.text[figure.start : output.end], "count", False, actual)


def confusions(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    labels = {label.label for label in measures.classes}
    for words, names, text in frames(sentence, scope) if labels and _lists_all(measures) else ():
        if len(labels.intersection(names)) == len(names) == 2:
            most = max((pair.count for pair in measures.confusions), default=0)
            counts = _count(measures, *names), _count(measures, *names[::-1]), most
            stated = sentence.figures if _COUNTED_LAST.fullmatch(words) else []
            if (len(stated) == 1 and stated[0].value > counts[0]) or any(
                re.fullmatch(said, words) and not holds(*counts) for said, holds in _OF_A_PAIR.items()
            ):
                yield Assertion(text, "count", False, _described(measures, *names))


def a_label_never_or_always(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    given = {label.label: label.precision.n for label in sentence.known.measures.classes}
    for words, (name, *_), text in frames(sentence, scope) if given and not scope.of_rows else ():
        times, total = given.get(name), sum(given.values())
        if times is not None and (
            (times and _NEVER.fullmatch(words)) or (times < total and _ALWAYS.fullmatch(words))
        ):
            yield Assertion(text, "count", False, f"{name[:60]} is given to {counted(times, 'row')}")


def _lists_all(measures: Measures) -> bool:
    return sum(pair.count for pair in measures.confusions) == measures.counts.failed


def _count(measures: Measures, expected: str, output: str) -> int:
    return sum(
        pair.count for pair in measures.confusions if (pair.expected, pair.output) == (expected, output)
    )


def _described(measures: Measures, expected: str, output: str) -> str:
    return f"the count of {expected[:60]} rows given {output[:60]} is {_count(measures, expected, output)}"
