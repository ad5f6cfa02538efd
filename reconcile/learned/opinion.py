"""What the network hears in a sentence, held to the scoring."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod

from ...core.phrases import quoted
from ...scoring.statements.figures import Figure
from ...scoring.statements.reading import Reading
from ...scoring.statements.stated import among
from ..context import Context
from .claims import CLAIMS
from .network import Chances, Heard, network
from .roles import ANOTHER, ROLES, facts_of, is_so, ruled_out
from .tokens import Token, tokens
from .vouching import is_true_as

# From these chances it refuses what the rules let by, and lets by a figure that they refuse.
REFUSES_FROM, VOUCHES_FROM = 0.9, 0.7
_NEGLIGIBLE = 0.01
# It has no opinion of a sentence that is mostly new to it, or far longer than those it was taught.
_MOST_UNKNOWN, _MOST_TOKENS = 0.4, 90
_A_TOTAL_OR_EITHER_END = re.compile(r"(?:out of |/ ?|\b(?:extends|stretches) to )$")
_NAMES_ANOTHER_THING = re.compile(r" (?:labels|classes|slices|margin)\b")
_ADVICE = "Correct it, or put it more plainly."


class Opinion:
    def __init__(self, context: Context, heard: Heard) -> None:
        self.context, self.heard = context, heard

    def untruths(self) -> Iterator[tuple[str, str]]:
        """Each as a violation's code and message."""
        text = self.context.sentence.text
        for figure, chances in self.heard.roles.items():
            false = self._false_roles(figure)
            if sum(chances[key] for key in false) >= REFUSES_FROM:
                role = ROLES[max(false, key=chances.__getitem__)]
                facts = (f for f in facts_of(role, self.context) if (f.kind == "count") == figure.is_whole)
                truth = " and ".join(dict.fromkeys(fact.described() for fact in facts))
                said = f"{quoted(text[figure.start : figure.end])} reads as {role.name}"
                yield "figure_unsupported", f"{said}, but {truth or 'it is not'}. {_ADVICE}"
        if self._doubt >= REFUSES_FROM:
            key = max(self._denied, key=self.heard.claims.__getitem__)
            said = f"{quoted(text)} reads as saying that {CLAIMS[key].says}"
            yield CLAIMS[key].code, f"{said}, but {self._denied[key]}. {_ADVICE}"

    def vouches_for(self, figure: Figure) -> bool:
        return self._trust(figure) >= VOUCHES_FROM

    def _trust(self, figure: Figure) -> float:
        """The chance that the sentence says just which figure of the scoring it is, and nothing false."""
        chances = self.heard.roles.get(figure, {})
        return sum(chances[k] for k in _likely(chances) if is_true_as(k, figure, self.context)) - self._doubt

    def _false_roles(self, figure: Figure) -> list[str]:
        likely = [key for key in _likely(self.heard.roles[figure]) if key != ANOTHER]
        false = list(ruled_out(likely, figure, self.context))
        return [] if false and _has_no_role(figure, self.context) else false

    @cached_property
    def _denied(self) -> dict[str, str]:
        """The claims that it may make and that the scoring denies, each with what is so instead."""
        found = {key: CLAIMS[key].against(self.context) for key in _likely(self.heard.claims)}
        return {key: truth for key, truth in found.items() if truth}

    @property
    def _doubt(self) -> float:
        """The chance that it makes any of those."""
        return 1 - prod(1 - self.heard.claims[key] for key in self._denied)


def opinions(contexts: Sequence[Context]) -> dict[Context, Opinion]:
    """Of the sentences that are in the network's English."""
    read = {context: found for context in contexts if _is_familiar(found := tokens(context.sentence))}
    heard = network().hear(list(read.values()))
    return {context: Opinion(context, each) for context, each in zip(read, heard, strict=True)}


def _is_familiar(found: Sequence[Token]) -> bool:
    words = [token.word for token in found if token.word[-1].isalpha() or token.word.startswith("<")]
    unknown = sum(word not in network().features for word in words)
    return unknown < _MOST_UNKNOWN * len(words) and len(found) <= _MOST_TOKENS


def _has_no_role(figure: Figure, context: Context) -> bool:
    """Whether it is a true figure for which the network has no name, such as a margin or a scale's top."""
    sentence, scope = context.sentence, context.scope
    if context.sources.is_of_another_matter(Reading(sentence, figure, scope), context.passage):
        return True
    is_other = _A_TOTAL_OR_EITHER_END.search(sentence.low, 0, figure.start) or _NAMES_ANOTHER_THING.match(
        sentence.low, figure.end
    )
    facts = context.brief.known.facts([*context.parts, *scope.sent])
    return among(facts, figure) and bool(is_other or not any(is_so(key, figure, context) for key in ROLES))


def _likely(chances: Chances) -> list[str]:
    return [key for key, chance in chances.items() if chance > _NEGLIGIBLE]
