"""A sentence as the network sees it: no figure's value, and no name of a metric, a slice or a row."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...scoring.statements.figures import Figure
from ...scoring.statements.sentence import Sentence
from ...scoring.statements.terms import Term
from ...scoring.statistics import ALPHA
from ..context import SECOND_METRICS

_PIECE = re.compile(r"->|n't|'(?:s|re|ve|ll|d|m)\b|[^\W_]{1,8}?(?=n't)|[^\W_]+|[^\w\s\"'-]")
_SPELLED = {"→": "->", "n't": "not", "cannot": "not", "ca": "can", "wo": "will"}
_STEM = 5


class Token(NamedTuple):
    """`tags` are the lexicon's. `figure` is set where the token stands for one that can have a role."""

    word: str
    tags: frozenset[str] = frozenset()
    figure: Figure | None = None

    @property
    def features(self) -> list[str]:
        """The stem and the tags speak for a word that training never met."""
        return [self.word, f"stem:{self.word[:_STEM]}", *(f"tag:{tag}" for tag in sorted(self.tags))]


def tokens(sentence: Sentence) -> list[Token]:
    low = sentence.low.rstrip(".! ")
    names = {
        term.start: (term.end, [Token(name)]) for term in sentence.terms if (name := _name(sentence, term))
    }
    names |= {figure.start: (figure.end, list(_of_a_figure(figure))) for figure in sentence.figures}
    tags = {at: term.tags for term in sentence.terms for at in range(term.start, term.end)}
    found: list[Token] = []
    at = 0
    while at < len(low):
        if at in names:
            at, named = names[at]
            found += named
        elif piece := _PIECE.match(low, at):
            found.append(Token(_SPELLED.get(piece[0], piece[0]), tags.get(at, frozenset())))
            at = piece.end()
        else:
            at += 1
    return found


def _name(sentence: Sentence, term: Term) -> str | None:
    if term("id", "part"):
        return "<row>" if term("id") else "<slice>"
    topics, measures = sentence.topics_at(term) or frozenset(), sentence.known.measures
    if measures.primary in topics and not re.match(r"primary|headline|main|top|accurate", term.text):
        return "<metric>"
    return "<other>" if topics & SECOND_METRICS & measures.metrics.keys() else None


def _of_a_figure(figure: Figure) -> Iterator[Token]:
    """None, one, all and the test's level mean what they are, and so keep their values."""
    if figure.value == 0:
        yield Token("zero")
    elif figure.value == 1 and figure.is_whole:
        yield Token("one")
    elif figure.value == {"percent": 100, "bare": 1}.get(figure.unit):
        yield Token("<all>")
    elif (figure.value, figure.unit, figure.places) == (ALPHA, "bare", 2):
        yield Token("<level>")
    else:
        bare = "whole" if figure.is_whole else "share" if abs(figure.value) < 1 else "number"
        form = bare if figure.unit == "bare" else figure.unit
        yield Token(f"<{form}>", frozenset({"figure", "signed"} if figure.signed else {"figure"}), figure)
    if figure.out_of is not None:
        yield from (Token("<out of>"), Token("<total>"))
