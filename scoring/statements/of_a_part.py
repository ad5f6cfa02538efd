"""What a plain clause says of one slice or label: that most of its rows fail, or that none regressed."""

import re
from collections.abc import Callable, Iterator

from ...core.phrases import counted
from ..results import Assertion, ClassResult, Comparison, Slice
from .frames import NAME, frames
from .known import rate_of
from .meaning import Scope
from .sentence import Sentence
from .vocabulary import ROWS

_THE_PART = rf"(?:the )?(?:slice )?{NAME}(?: slice)?"
_MOST = re.compile(
    r"(?:(?P<most>most|the majority|more than half|over half|(?:almost|nearly) (?:all|every))|all|every|each)"
    rf"(?: of)?(?: the)? (?:{NAME} {ROWS}|{ROWS} (?:in|from|of) {_THE_PART})"
    r"(?: now| still)? (?:(?P<pass>pass(?:es)?|(?:are|is) (?:right|correct|\w+ed correctly))"
    r"|fails?|(?:are|is) (?:wrong(?:ly \w+ed)?|incorrect|mis[a-z]+ed))"
)
_HAS_NO = rf"{_THE_PART} (?:has|had|shows|saw|contains) no"
_DID_NOT = rf"{_THE_PART} (?:is the only (?:slice|one) that )?(?:did|does|has)(?: not|n't)"
_EVERY = r"(?:all|both|every)(?: of)?(?: the)?(?: (?:\d+|two|three|four|five|six|seven|eight|nine|ten))?"
_LIES_IN = r"(?:(?:comes?|came|are|is) from|(?:are|is|sits?|falls?|lies?|occurs?) in|belongs? to)"

# Whether it holds, from the slice's comparison and the run's.
_OF_ITS_CHANGE: dict[str, Callable[[Comparison, Comparison], bool]] = {
    rf"{_HAS_NO} regressions?": lambda own, _: not own.regressions,
    rf"{_HAS_NO} wins?": lambda own, _: not own.wins,
    rf"{_DID_NOT} (?:improved?|ge?o?t better|gain(?:ed)?)": lambda own, _: own.wins <= own.regressions,
    rf"{_DID_NOT} (?:ge?o?t worse|declined?|drop(?:ped)?|fall(?:en)?)": (
        lambda own, _: own.wins >= own.regressions
    ),
    rf"{_EVERY} regressions? {_LIES_IN} {_THE_PART}": lambda own, run: own.regressions == run.regressions,
}


def most_of_a_part(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    for words, (name, *_), text in () if scope.of_rows else frames(sentence, scope):
        said = _MOST.fullmatch(words)
        parts = [part for part in sentence.known.parts[name] if isinstance(part, Slice | ClassResult)]
        rates = [rate_of(part) for part in parts]
        shares = [rate.value for rate in rates if rate.value is not None]
        if said and shares:
            shares = shares if said["pass"] else [1 - share for share in shares]
            if not any(share > 0.5 if said["most"] else share == 1 for share in shares):
                actual = f"{rates[0].count} of the {rates[0].n} rows of {name[:60]} pass"
                yield Assertion(text, "count", False, actual)


def change_of_a_slice(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """Where a passage is about a second metric, a slice can have moved in that one."""
    measures = sentence.known.measures
    if not measures.comparison or (scope.metrics | (scope.topics or set())) & measures.mean_changes.keys():
        return
    for words, (name, *_), text in frames(sentence, scope):
        (part, *others) = sentence.known.parts[name]
        if isinstance(part, Slice) and not others and (own := part.comparison):
            said = (holds for frame, holds in _OF_ITS_CHANGE.items() if re.fullmatch(frame, words))
            if not all(holds(own, measures.comparison) for holds in said):
                flips = f"{counted(own.wins, 'win')} and {counted(own.regressions, 'regression')}"
                yield Assertion(text, "count", False, f"{name[:60]} has {flips}")
