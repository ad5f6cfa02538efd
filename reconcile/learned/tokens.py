"""A sentence as the network sees it: no figure's value, and no name of a metric, a slice or a row."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from ...scoring.statements.figures import Figure
from ...scoring.statements.sentence import Sentence
from ...scoring.statements.terms import Term
from ...scoring.statistics import ALPHA
from ..context import SECOND_METRICS, Context
from ..sources import row_named_by
from .places import OF_A_SLICE, OF_ROWS, place_of

_PIECE = re.compile(r"->|n't|'(?:s|re|ve|ll|d|m)\b|[^\W_]{1,8}?(?=n't)|[^\W_]+|[^\w\s\"'-]")
# The "regressions" of "5 regressions out of 24".
_BETWEEN = re.compile(r"\S+((?: [a-z]+){0,2}?) (?:out of|of|in) ")
_SPELLED = {"→": "->", "n't": "not", "cannot": "not", "ca": "can", "wo": "will"}
_STEM = 5
_PART = frozenset({"part"})


class Subject(NamedTuple):
    """Rows, or slices and labels, of which something can be said. It starts at -1 if it is the passage's."""

    kind: Literal["row", "slice"]
    names: tuple[str, ...]
    start: int


class Token(NamedTuple):
    """`tags` are the lexicon's. `figure` or `subject` is set where the token stands for one."""

    word: str
    tags: frozenset[str] = frozenset()
    figure: Figure | None = None
    subject: Subject | None = None

    @property
    def features(self) -> list[str]:
        """The stem and the tags speak for a word that training never met."""
        return [self.word, f"stem:{self.word[:_STEM]}", *(f"tag:{tag}" for tag in sorted(self.tags))]


def tokens(context: Context, place: str | None = None) -> list[Token]:
    """The first is the sentence's place."""
    sentence = context.sentence
    low = sentence.low.rstrip(".! ")
    names = {term.start: (term.end, [name]) for term in sentence.terms if (name := _name(sentence, term))}
    for part in context.names:
        subject = Subject("slice", (part.name,), part.start)
        names[part.start] = part.end, [Token("<slice>" if part.sure else "<label>", _PART, subject=subject)]
    names |= {figure.start: (figure.end, list(_of_a_figure(figure, low))) for figure in sentence.figures}
    tags = {at: term.tags for term in sentence.terms for at in range(term.start, term.end)}
    found = [_place(context, place or place_of(context.passage, context.brief.scoring.primary))]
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


def _place(context: Context, place: str) -> Token:
    rows = Subject("row", tuple(context.passage.rows), -1) if place in OF_ROWS else None
    slices = Subject("slice", context.scope.named, -1) if place in OF_A_SLICE else None
    return Token(f"@{place}", subject=rows or slices)


def _name(sentence: Sentence, term: Term) -> Token | None:
    if term("id"):
        return Token("<row>", subject=Subject("row", (row_named_by(term),), term.start))
    if term("part"):
        return Token("<other>")  # A score column, unless a slice takes its place.
    topics, measures = sentence.topics_at(term) or frozenset(), sentence.known.measures
    if measures.primary in topics and not re.match(r"primary|headline|main|top|accurate", term.text):
        return Token("<metric>")
    is_named = topics & SECOND_METRICS & measures.metrics.keys() and not topics > {"mean_score"}
    return Token("<other>") if is_named else None


def _of_a_figure(figure: Figure, low: str) -> Iterator[Token]:
    """The 24 of "20 of 24" is a figure of its own."""
    marks = {"figure": True, "signed": figure.signed, "in_words": figure.in_words}
    yield Token(_form(figure), frozenset(tag for tag, has_it in marks.items() if has_it), figure)
    if figure.out_of is not None:
        total = replace(figure, start=figure.end - 1, value=figure.out_of, out_of=None)
        between = _BETWEEN.match(low, figure.start, figure.end)
        yield from map(Token, between[1].split() if between else ())
        yield from (Token("<out of>"), Token("<total>", figure=total))


def _form(figure: Figure) -> str:
    """None, one, all and the test's level mean what they are, and so keep their values."""
    if figure.value == 0:
        return "zero"
    if figure.value == 1 and figure.is_whole:
        return "one"
    if figure.value == {"percent": 100, "bare": 1}.get(figure.unit):
        return "<all>"
    if (figure.value, figure.unit, figure.places) == (ALPHA, "bare", 2):
        return "<level>"
    bare = "whole" if figure.is_whole else "share" if abs(figure.value) < 1 else "number"
    return f"<{bare if figure.unit == 'bare' else figure.unit}>"
