"""That so many rows of one label were given another. They can be some of those, but not more."""

import re
from collections.abc import Iterator

from ..results import Assertion
from .meaning import Scope
from .sentence import Sentence

_GIVEN = re.compile(
    r"(?: [a-z]+)? (?:are|were|is|was) (?:now |wrongly |still )?(?:mis)?"
    r"(?:predicted|labell?ed|classified|routed|sent|tagged|filed|marked) (?:as |to |under )?"
)


def confusions(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures, low = sentence.known.measures, sentence.low
    is_whole_list = sum(pair.count for pair in measures.confusions) == measures.counts.failed
    if not is_whole_list or sentence.terms.has("baseline") or scope.side == "baseline":
        return
    labels = {label.label for label in measures.classes}
    starts = {part.start: part for part in sentence.parts if part.name in labels}
    for figure in sentence.figures if starts else ():
        expected = starts.get(figure.end + 1) if figure.is_whole else None
        verb = _GIVEN.match(low, expected.end) if expected else None
        output = starts.get(verb.end()) if verb else None
        if expected and output and expected.name != output.name and not sentence.supposes(figure.start):
            pairs = (p for p in measures.confusions if (p.expected, p.output) == (expected.name, output.name))
            count = sum(pair.count for pair in pairs)
            if figure.value > count:
                actual = f"the count of {expected.name[:60]} rows given {output.name[:60]} is {count}"
                yield Assertion(sentence.text[figure.start : output.end], "count", False, actual)
