"""That most or all rows of a slice or a label pass, or fail."""

import re
from collections.abc import Iterator

from ..results import Assertion, ClassResult, Slice
from .frames import NAME, frames
from .meaning import Scope
from .sentence import Sentence
from .vocabulary import ROWS

_SAID = re.compile(
    r"(?:(?P<most>most|the majority|more than half|over half|(?:almost|nearly) (?:all|every))|all|every|each)"
    rf"(?: of)?(?: the)? (?:{NAME} {ROWS}|{ROWS} (?:in|from|of) (?:the )?(?:slice )?{NAME}(?: slice)?)"
    r"(?: now| still)? (?:(?P<pass>pass(?:es)?|(?:are|is) (?:right|correct|\w+ed correctly))"
    r"|fails?|(?:are|is) (?:wrong(?:ly \w+ed)?|incorrect|mis[a-z]+ed))"
)


def most_of_a_part(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    for words, (name, *_), text in frames(sentence, scope):
        said = _SAID.fullmatch(words)
        parts = [part for part in sentence.known.parts[name] if isinstance(part, Slice | ClassResult)]
        rates = [part.rate if isinstance(part, Slice) else part.recall for part in parts]
        shares = [rate.value for rate in rates if rate.value is not None]
        if said and shares:
            shares = shares if said["pass"] else [1 - share for share in shares]
            if not any(share > 0.5 if said["most"] else share == 1 for share in shares):
                actual = f"{rates[0].count} of the {rates[0].n} rows of {name[:60]} pass"
                yield Assertion(text, "count", False, actual)
