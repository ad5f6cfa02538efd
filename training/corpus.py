"""Read the labelled sentences, whose format is in LABELS.md.

Usage: python training/corpus.py FILE...   (checks the files)
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.places import PLACES
from evaldesk.reconcile.learned.roles import ROLES
from evaldesk.reconcile.learned.subjects import SUBJECT_CLAIMS

FILES = sorted(Path(__file__).with_name("sentences").glob("*.txt"))
SUBJECTS = {
    "row": "row",
    "row2": "row",
    "slice": "slice",
    "slice2": "slice",
    "label": "slice",
    "label2": "slice",
}
SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")

_SLOTS = {*SUBJECTS, *ROLES, "metric", "other", "signed"}
_LINKED, _FREE = re.compile(r"<<(.*?)>>(?!>)"), re.compile(r"\[\[(?!\[)(.*?)\]\](?!\])")


class Labelled(NamedTuple):
    """One of a line's linked choices. Its free choices are still open."""

    line: str
    choice: int
    claims: frozenset[str]
    place: str | None

    @property
    def spare_choices(self) -> int:
        return sum(found.count("|") for found in _FREE.findall(self.line))

    def drawn(self, rng: random.Random) -> str:
        return self.chosen(_FREE.sub(lambda found: rng.choice(found[1].split("|")), self.line))

    def chosen(self, text: str) -> str:
        return _LINKED.sub(lambda found: found[1].split("|")[self.choice], text)


def read(path: Path) -> Iterator[Labelled]:
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                yield from _choices(line)
            except ValueError as error:
                raise ValueError(f"{path}:{number}: {error} See LABELS.md.") from None


def claims_in(slot: str, words: str) -> set[str]:
    """Those that stand in a row's or a slice's slot."""
    return (
        {f"{SUBJECTS[slot]}_{word}" for word in words.split() if word != "-"} if slot in SUBJECTS else set()
    )


def _choices(line: str) -> list[Labelled]:
    labels, _, text = line.partition(" :: ")
    place, _, text = text[1:].partition(" ") if text.startswith("@") else (None, "", text)
    sets = [frozenset(each.split()) - {"-"} for each in labels.split("/")]
    plain = _FREE.sub("", text)
    sizes = {len(choices.split("|")) for choices in _LINKED.findall(plain)} or {1}
    if not text:
        raise ValueError("Put ' :: ' between the claims and the sentence.")
    if len(sizes) > 1 or len(sets) not in (1, *sizes):
        raise ValueError("Give each << >> as many choices as there are sets of claims.")
    if re.search(r"<<|>>|\[\[|\]\]", _LINKED.sub("", plain)):
        raise ValueError("A bracket is not closed.")
    found = [Labelled(text, choice, sets[choice % len(sets)], place) for choice in range(min(sizes))]
    slots = [slot for each in found for slot in SLOT.findall(each.chosen(text))]
    claims = set().union(*sets, *(claims_in(*slot) for slot in slots))
    unknown = (claims - {*CLAIMS, *SUBJECT_CLAIMS}) | ({slot for slot, _ in slots} - _SLOTS)
    if unknown := unknown | ({place} - {None, *PLACES}):
        raise ValueError(f"There is no claim, slot or place called {min(unknown)}.")
    return found


if __name__ == "__main__":
    try:
        print(sum(len(list(read(Path(name)))) for name in sys.argv[1:]), "sentences")
    except ValueError as error:
        sys.exit(str(error))
