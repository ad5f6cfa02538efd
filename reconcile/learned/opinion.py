"""What the network hears in a sentence, held to the scoring."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import NamedTuple

from ...core.phrases import quoted
from ...scoring.statements.figures import Figure
from ...scoring.statements.stated import among
from ..context import Context
from .claims import CLAIMS
from .network import Chances, Heard, network
from .roles import ANOTHER, ROLES, facts_of, ruled_out, true_as
from .subjects import SUBJECT_CLAIMS
from .tokens import Token, tokens
from .vouching import is_true_as

# From these chances it refuses what the rules let by, and lets by a figure that they refuse.
REFUSES_FROM, VOUCHES_FROM = 0.85, 0.6
# Under this chance of a false claim, it lets by a statement that the rules refuse.
CLEARS_UNDER = 0.05
_NEGLIGIBLE = 0.002
# It has no opinion of a sentence that is mostly new to it, or far longer than those it was taught.
_MOST_UNKNOWN, _MOST_TOKENS = 0.4, 90
_ADVICE = "Correct it, or put it more plainly."


class _Denied(NamedTuple):
    chance: float
    code: str
    says: str
    truth: str


class Opinion:
    def __init__(self, context: Context, heard: Heard) -> None:
        self.context, self.heard = context, heard

    def untruths(self) -> Iterator[tuple[str, str]]:
        """Each as a violation's code and message."""
        text = self.context.sentence.text
        for figure, chances in self.heard.roles.items():
            false = self._false_roles(figure)
            if sum(chances[key] for key in false) >= REFUSES_FROM:
                key = max(false, key=chances.__getitem__)
                facts = facts_of(key, figure, self.context)
                facts = [f for f in facts if f.topic and (f.kind == "count") == figure.is_whole]
                truth = " and ".join(list(dict.fromkeys(fact.described() for fact in facts))[:3])
                written = text[figure.start : figure.end]
                written = written if figure in self.context.sentence.figures else f"{figure.value:.0f}"
                said = f"{quoted(written)} reads as {ROLES[key].name}"
                yield "figure_unsupported", f"{said}, but {truth or 'it is not'}. {_ADVICE}"
        if _any_of(self._denied) >= REFUSES_FROM:
            _, code, says, truth = max(self._denied)
            yield code, f"{quoted(text)} reads as saying that {says}, but {truth}. {_ADVICE}"

    def vouches_for(self, figure: Figure) -> bool:
        return self._trust(figure) >= VOUCHES_FROM

    @cached_property
    def hears_nothing_false(self) -> bool:
        """A slice that only the passage names does not make a claim about the run true here."""
        sentence = self.context.sentence
        if self.context.names_a_column or (len(sentence.known.bars) > 1 and sentence.terms.has("bar")):
            return False  # It has no claims about a score column, or about one bar of several.
        if not self.context.scope.named:
            return _any_of(self._denied) < CLEARS_UNDER
        alone = replace(self.context, scope=replace(self.context.scope, named=()))
        return _any_of(self._denied_in(alone)) < CLEARS_UNDER

    def _trust(self, figure: Figure) -> float:
        """The chance that the sentence says just which figure of the scoring it is, and nothing false."""
        chances = self.heard.roles.get(figure, {})
        true = sum(chances[key] for key in _likely(chances) if is_true_as(key, figure, self.context))
        return true - _any_of(self._denied)

    def _false_roles(self, figure: Figure) -> list[str]:
        likely = [key for key in _likely(self.heard.roles[figure]) if key != ANOTHER]
        false = list(ruled_out(likely, figure, self.context))
        return [] if false and _has_no_role(figure, self.context) else false

    @cached_property
    def _denied(self) -> list[_Denied]:
        return self._denied_in(self.context)

    def _denied_in(self, context: Context) -> list[_Denied]:
        """The claims that it may make and that the scoring denies."""
        found = []
        for key in _likely(self.heard.claims):
            says, code, against = CLAIMS[key]
            found.append(_Denied(self.heard.claims[key], code, says, against(context) or ""))
        for subject, chances in self.heard.subjects.items():
            for key in (key for key in _likely(chances) if key.startswith(subject.kind)):
                says, code, of_it = SUBJECT_CLAIMS[key]
                found.append(_Denied(chances[key], code, says, of_it(subject, self.context) or ""))
        return [each for each in found if each.truth]


def opinions(contexts: Sequence[Context]) -> dict[Context, Opinion]:
    """Of the sentences that are in the network's English."""
    read = {context: found for context in contexts if _is_familiar(found := tokens(context))}
    heard = network().hear(list(read.values()))
    return {context: Opinion(context, each) for context, each in zip(read, heard, strict=True)}


def _is_familiar(found: Sequence[Token]) -> bool:
    words = [token.word for token in found[1:] if token.word[-1].isalpha() or token.word.startswith("<")]
    unknown = sum(word not in network().features for word in words)
    return unknown < _MOST_UNKNOWN * len(words) and len(found) <= _MOST_TOKENS


def _has_no_role(figure: Figure, context: Context) -> bool:
    """Whether it is a true figure that the network has no name for, such as a weight."""
    reading = context.reading(figure)
    # "One" and "zero" are often no counts. Where they are, the claims cover them.
    is_a_word = figure.in_words and figure.is_whole and figure.value <= 1
    if is_a_word or reading.outright or context.sources.is_of_another_matter(reading, context.passage):
        return True
    facts = context.brief.known.facts([*context.parts, *context.scope.sent])
    facts = (fact for fact in facts if fact.kind != "rate" or not figure.is_whole)
    return among(facts, figure) and not any(true_as(key, figure, context) for key in ROLES)


def _any_of(claims: Sequence[_Denied]) -> float:
    """The chance that it makes any of them."""
    return 1 - prod(1 - each.chance for each in claims)


def _likely(chances: Chances) -> list[str]:
    return [key for key, chance in chances.items() if chance > _NEGLIGIBLE]
