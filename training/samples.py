"""What the network learns from: the labelled sentences, and the benchmark's tuned wordings."""

import random
import re
import sys
from collections.abc import Iterator, Mapping, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "bench"))

import corpus
import reconciler as bench

from evaldesk.reconcile.brief import Brief
from evaldesk.reconcile.context import Context
from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.roles import ANOTHER, ROLES, is_so, ruled_out
from evaldesk.reconcile.learned.tokens import tokens
from evaldesk.reconcile.passages import Passage
from evaldesk.reconcile.sources import Sources
from evaldesk.scoring.statements.figures import Figure, plain_digits
from evaldesk.scoring.statements.sentence import Sentence

WORDINGS = sorted(Path(bench.__file__).parent.glob("wordings/tuned_*.toml"))
ALL_ROLES = (*ROLES, ANOTHER)
DRAWS = 4

# Now and then a change looks like a rate, so that the words must tell them apart.
_ODD = "{:.0%}"
_SHARES = "cand base either both low high fail_rate base_fail_rate bar slice_rate slice_base"


class Example(NamedTuple):
    """A labelled sentence has its `claims`, and by their tokens' places its figures' `roles`.

    Of a wording it is only known whether it is `true` of a run. Its `claims` are then those that the run
    denies, and its `roles` those that the run's figures allow.
    """

    features: list[list[str]]
    claims: Set[str]
    roles: Mapping[int, Set[str]]
    true: bool | None = None


def examples(path: Path) -> list[list[Example]]:
    """For each sentence of a file, some ways of filling it in."""
    rng = random.Random(path.name)
    if path.suffix == ".toml":
        return list(filter(None, _of_wordings(path, rng)))
    return [
        [_labelled(each, rng) for _ in range(DRAWS if each.spare_choices else 2 if "{" in each.line else 1)]
        for each in corpus.read(path)
        # A line with many synonyms counts as several.
        for _ in range(1 + min(each.spare_choices // 5, 3))
    ]


@cache
def _runs() -> list:
    return list(bench.cases())


def _labelled(labelled: corpus.Labelled, rng: random.Random) -> Example:
    brief, _, fields, _ = rng.choice(_runs())
    slices = [part.name for part in brief.scoring.slices]
    names = {"metric": fields["metric"], "other": fields["other"], "row": "R4", "row2": "R17"}
    names |= dict(zip(("slice", "slice2"), rng.sample(slices, 2), strict=True))
    template = " ".join(re.sub(r"[*`]", "", plain_digits(labelled.drawn(rng))).split())
    text, role_at, form = "", {}, rng.choices(("{:.1%}", "{:.3f}", _ODD), (9, 2, 1))[0]
    for place, piece in enumerate(corpus.SLOT.split(template)):
        filled = names.get(piece) or _figure(piece, form, rng) if place % 2 else piece
        if place % 2 and piece not in names:
            role = "change" if piece == "signed" else piece
            role_at |= dict.fromkeys(range(len(text), len(text) + len(filled)), role)
        text += filled
    found = tokens(Sentence(text, brief.known))
    roles = {at: role_at.get(token.figure.start, ANOTHER) for at, token in enumerate(found) if token.figure}
    return Example(
        [token.features for token in found], labelled.claims, {at: {role} for at, role in roles.items()}
    )


def _figure(slot: str, form: str, rng: random.Random) -> str:
    """The network sees only a figure's form, so its value does not matter."""
    if slot in _SHARES.split():
        return form.format(0.833)
    if slot in ("other_cand", "other_base"):
        return rng.choices(("0.831", "3.62", "83.1%"), (6, 2, 1))[0]
    if slot in ("change_low", "change_high") and form == _ODD:
        return "12.5%"
    if slot in ("signed", "change_low", "change_high"):
        return rng.choice(("+12.5", "-12.5"))
    return {"change": "12.5", "p": "p = 0.453", "quoted": "37.7%", "n": "64"}.get(slot, "17")


def _of_wordings(path: Path, rng: random.Random) -> Iterator[list[Example]]:
    for _, true, filled in bench.wordings(path, _runs()):
        yield [_of_a_run(text, brief, true) for _, text, brief in rng.sample(filled, min(DRAWS, len(filled)))]


def _of_a_run(text: str, brief: Brief, true: bool) -> Example:
    sentence = Sentence(plain_digits(text), brief.known)
    sources, passage = Sources(brief), Passage("headline", text)
    context = Context(sentence, passage, sources.scope(passage), sources)
    found = tokens(sentence)
    allowed = {at: _allowed(token.figure, context, true) for at, token in enumerate(found) if token.figure}
    return Example(
        [token.features for token in found],
        {key for key, claim in CLAIMS.items() if claim.against(context)},
        allowed,
        true,
    )


def _allowed(figure: Figure, context: Context, true: bool) -> set[str]:
    """A true sentence that plainly states one of the run's figures is taken to say which it is."""
    sentence, meant = context.sentence, {key for key in ROLES if is_so(key, figure, context)}
    plain = not (
        sentence.supposes(figure.start) or sentence.terms.negations or (figure.is_whole and figure.value < 4)
    )
    return meant if true and plain and meant else set(ALL_ROLES) - set(ruled_out(ROLES, figure, context))
