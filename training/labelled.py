"""The labelled sentences, filled in, as examples."""

import random
import re
from collections.abc import Iterable, Sequence, Set
from pathlib import Path

import corpus
from example import ALL_ROLES, Example

from evaldesk.reconcile.brief import Brief
from evaldesk.reconcile.context import Context
from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.roles import ANOTHER
from evaldesk.reconcile.learned.subjects import SUBJECT_CLAIMS
from evaldesk.reconcile.learned.tokens import Token, tokens
from evaldesk.reconcile.passages import Passage
from evaldesk.reconcile.sources import Sources
from evaldesk.scoring.statements.figures import plain_digits
from evaldesk.scoring.statements.sentence import Sentence

DRAWS = 4

# The guide's first part has the labels of the lines without a place.
_FIRST = set(
    re.findall(r"`\{?(\w+)\}?`", Path(__file__).with_name("LABELS.md").read_text().split("## Lines with")[0])
)
_ANY_PLACE = (
    "headline", "headline", "gap", "gap", "step", "metric", "metric", "regressions", "regressions", "finding",
    "small_sample", "ship_bar_missed", "ship_bar_fragile", "inconclusive_change", "empty_outputs",
)  # fmt: skip
# Now and then a change looks like a rate, so that the words must tell them apart.
_ODD = "{:.0%}"
_SHARES = re.compile(
    r"cand|base|either|both|(base_)?(low|high)|.*_rate|bar|slice_base|majority|worst_case|corrected|precision"
)
_OWN_VALUES = ("zero", "one", "<all>", "<level>")


def of_lines(path: Path, runs: Sequence[tuple[Brief, dict[str, str]]]) -> list[list[Example]]:
    """For each sentence of a file, some ways of filling it in."""
    rng, with_labels = random.Random(path.name), [run for run in runs if run[0].scoring.classes]
    return [
        [
            _filled(each, *rng.choice(with_labels if "{label" in each.line else runs), rng)
            for _ in range(DRAWS if each.spare_choices or "{" in each.line else 2)
        ]
        for each in corpus.read(path)
        # A line with many synonyms counts as several.
        for _ in range(1 + min(each.spare_choices // 5, 3))
    ]


def _filled(line: corpus.Labelled, brief: Brief, fields: dict[str, str], rng: random.Random) -> Example:
    slices = [part.name for part in brief.scoring.slices]
    names = {"metric": fields["metric"], "other": fields["other"], "row": "R4", "row2": "R17"}
    names |= {"label": "refund", "label2": "refund"}
    names |= dict(zip(("slice", "slice2"), rng.sample(slices, 2), strict=True))
    template = " ".join(re.sub(r"[*`]", "", plain_digits(line.drawn(rng))).split())
    form = rng.choices(("{:.1%}", "{:.3f}", _ODD), (9, 2, 1))[0]
    text, slot_at, end = "", {}, 0
    for found in corpus.SLOT.finditer(template):
        slot, words = found[1], found[2] or ""
        text += template[end : found.start()]
        filled, end = names.get(slot) or words or _figure(slot, form, rng), found.end()
        slot_at |= dict.fromkeys(range(len(text), len(text) + len(filled)), (slot, words))
        text += filled
    sources, passage = Sources(brief), Passage("headline", text + template[end:])
    context = Context(Sentence(passage.text, brief.known), passage, sources.scope(passage), sources)
    found_tokens = tokens(context, line.place or rng.choice(_ANY_PLACE))
    return Example(
        [token.features for token in found_tokens],
        _marked(CLAIMS, line.claims, line),
        dict(_subjects(found_tokens, slot_at, line)),
        dict(_roles(found_tokens, slot_at, line)),
    )


def _marked(keys: Iterable[str], made: Set[str], line: corpus.Labelled) -> dict[str, int]:
    return {key: int(key in made) for key in keys if line.place or key in _FIRST}


def _subjects(
    found: Sequence[Token], slot_at: dict[int, tuple[str, str]], line: corpus.Labelled
) -> Iterable[tuple[int, dict[str, int]]]:
    for at, subject in ((at, token.subject) for at, token in enumerate(found) if token.subject):
        keys = [key for key in SUBJECT_CLAIMS if key.startswith(subject.kind)]
        own = corpus.claims_in(*slot_at.get(subject.start, ("", "")))
        # What stands before the "::" is said of the place's subject, if there is one.
        is_taken = at and found[0].subject and found[0].subject.kind == subject.kind
        made = own if is_taken or own else line.claims.intersection(keys)
        if line.place or made or f"{{{subject.kind}2}}" not in line.line:
            yield at, _marked(keys, made, line)


def _roles(
    found: Sequence[Token], slot_at: dict[int, tuple[str, str]], line: corpus.Labelled
) -> Iterable[tuple[int, dict[str, float]]]:
    unnamed = [ANOTHER] if line.place else [key for key in ALL_ROLES if key not in _FIRST]
    for at, token in enumerate(found):
        slot, words = slot_at.get(token.figure.start, ("", "")) if token.figure else ("", "")
        if token.word == "<total>" and words and not words[0].isdigit() and slot.endswith(("rate", "cand")):
            slot = ""  # The "four" of "one in four".
        if slot in ALL_ROLES or slot == "signed":
            yield at, {"change" if slot == "signed" else slot: 1.0}
        elif token.figure and token.word not in _OWN_VALUES:
            yield at, dict.fromkeys(unnamed, 1.0)


def _figure(slot: str, form: str, rng: random.Random) -> str:
    """The network sees only a figure's form, so its value does not matter."""
    if _SHARES.fullmatch(slot):
        return form.format(0.833)
    if slot in ("change_low", "change_high") and form == _ODD:
        return "12.5%"
    forms = {
        ("other_cand", "other_base"): ("0.831", "0.831", "0.831", "3.62", "83.1%"),
        ("other_low", "other_high"): ("0.831", "0.831", "3.62", "83.1%", "83.1%", "-0.131"),
        ("other_change",): ("0.131", "-0.131", "+0.131", "1.31"),
        ("signed", "change_low", "change_high"): (
            "+12.5",
            "-12.5",
            "-12.5",
            "12.5" if "_" in slot else "+12.5",
        ),
        ("slice_change",): ("12.5", "12.5", "-12.5"),
        ("change",): ("12.5",) * 5 + ("+12.5",),
        ("p", "slice_p"): ("p = 0.453",),
        ("kappa",): ("0.362",),
        ("margin",): ("5",),
        ("quoted",): ("37.7%",),
        ("row_value",): ("4", "0.75"),
        ("n", "needed"): ("64",) * 4 + ("thirty",),
    }
    return rng.choice(next((each for slots, each in forms.items() if slot in slots), ("17", "17", "seven")))
