"""Sentences of which it is only known whether they are true of a run, as examples.

A true one makes no claim that its run denies, and its figures' values show which roles they can have.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import reconciler
import replies
from example import Example
from labelled import DRAWS

from evaldesk.reconcile.brief import Brief
from evaldesk.reconcile.context import Context
from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.roles import ANOTHER, ROLES, facts_of, ruled_out, true_as
from evaldesk.reconcile.learned.subjects import SUBJECT_CLAIMS
from evaldesk.reconcile.learned.tokens import tokens
from evaldesk.reconcile.passages import Passage, passages
from evaldesk.reconcile.prose import contexts_of
from evaldesk.scoring.statements.figures import Figure

# How well a figure is explained by a role that it loosely fits, and by none. A small count often has none,
# and so has a figure that is supposed or denied.
_LOOSELY, _OFTEN, _SELDOM = 0.2, 0.3, 0.03


def of_wordings(path: Path, made: Sequence) -> Iterator[list[Example]]:
    rng = random.Random(path.name)
    for _, true, filled in reconciler.wordings(path, made):
        found = []
        for place, text, brief in rng.sample(filled, min(DRAWS - 1, len(filled))):
            every = passages(reconciler.true_verdict(brief), brief)
            passage = next(each for each in every if each.path == place.replace(".0.", "[0]."))
            contexts = contexts_of([replace(passage, text=text)], brief)
            found += [_example(context, true) for context in contexts if true or len(contexts) == 1]
        if found:
            yield found


def of_replies(path: Path) -> Iterator[list[Example]]:
    seen = set()
    for each, brief in replies.read(path):
        true = [passage for passage in passages(each["reply"], brief) if not passage.is_rubric]
        for context in contexts_of(true, brief):
            if context.sentence.text not in seen:
                seen.add(context.sentence.text)
                yield [_example(context, True)]
        for corruption in each["corruptions"]:
            yield from _of_a_corruption(corruption, true, brief)


def _of_a_corruption(
    corruption: dict[str, str], true: Sequence[Passage], brief: Brief
) -> Iterator[list[Example]]:
    """Unless only a figure's value is changed, which the network does not see."""
    for passage in (each for each in true if each.path == corruption["path"]):
        before = [_features(context) for context in contexts_of([passage], brief)]
        changed = replace(passage, text=passage.text.replace(corruption["old"], corruption["new"]))
        new = [context for context in contexts_of([changed], brief) if _features(context) not in before]
        if len(new) == 1:
            yield [_example(new[0], False)]


def _features(context: Context) -> list[list[str]]:
    return [token.features for token in tokens(context)]


def _example(context: Context, true: bool) -> Example:
    found = tokens(context)
    subjects = {
        at: {
            key: 0
            for key, claim in SUBJECT_CLAIMS.items()
            if key.startswith(token.subject.kind) and claim.against(token.subject, context)
        }
        for at, token in enumerate(found)
        if token.subject
    }
    return Example(
        [token.features for token in found],
        {key: 0 for key, claim in CLAIMS.items() if claim.against(context)},
        subjects,
        {at: _weights(token.figure, context, true) for at, token in enumerate(found) if token.figure},
        not true,
    )


def _weights(figure: Figure, context: Context, true: bool) -> dict[str, float]:
    allowed = ROLES.keys() - set(ruled_out(ROLES, figure, context))
    if not true:
        return dict.fromkeys([*allowed, ANOTHER], 1.0)
    weights = {key: _LOOSELY for key in allowed if facts_of(key, figure, context)}
    weights |= {key: 1.0 for key in allowed if true_as(key, figure, context)}
    sentence = context.sentence
    is_free = sentence.supposes(figure.start) or sentence.clause_at(figure.start).terms.negations
    return weights | {ANOTHER: _OFTEN if is_free or (figure.is_whole and figure.value <= 12) else _SELDOM}
