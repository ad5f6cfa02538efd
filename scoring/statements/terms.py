"""Tagged words, and stretches of them. The tags are the lexicon's, and `Sentence`'s for names."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

NOUNS = (
    "arm",
    "metric",
    "id",
    "part",
    "rows",
    "set",
    "system",
    "result",
    "both",
    "scorer",
    "bar",
    "interval",
)
WAYS = ("better", "worse", "up", "down")


class Term(NamedTuple):
    """A word that the lexicon lacks is a "verb" where only a verb can stand, and otherwise "content".

    Content is what the scoring knows nothing of: it makes a clause one about tone, refunds or long tickets.
    """

    start: int
    end: int
    text: str
    tags: frozenset[str]

    def __call__(self, *tags: str) -> bool:
        """Whether it has one of these tags."""
        return not self.tags.isdisjoint(tags)

    @property
    def way(self) -> str | None:
        return next((way for way in WAYS if way in self.tags), None)


class Terms:
    """Wherever a method takes tags, any one of them will do."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self.items = tuple(terms)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, part: slice) -> "Terms":
        return Terms(self.items[part])

    def __add__(self, more: Iterable[Term]) -> "Terms":
        return Terms((*self.items, *more))

    def has(self, *tags: str) -> bool:
        return not all(term.tags.isdisjoint(tags) for term in self.items)

    def only(self, *tags: str) -> bool:
        return all(term(*tags) for term in self.items)

    def count(self, *tags: str) -> int:
        return sum(term(*tags) for term in self.items)

    def says(self, *words: str) -> bool:
        return any(term.text in words for term in self.items)

    def starts(self, *tags: str) -> bool:
        return self[:1].has(*tags)

    def ends(self, *tags: str) -> bool:
        return self[-1:].has(*tags)

    def first(self, *tags: str) -> Term | None:
        return next((term for term in self.items if term(*tags)), None)

    def last(self, *tags: str) -> Term | None:
        return self[::-1].first(*tags)

    def where(self, wanted: Callable[[Term], bool]) -> "Terms":
        return Terms(filter(wanted, self.items))

    def without(self, *tags: str) -> "Terms":
        return self.where(lambda term: not term(*tags))

    def before(self, term: Term | None) -> "Terms":
        """All of them, if it is not among them."""
        return self[: self.items.index(term)] if term in self.items else self

    def after(self, term: Term | None) -> "Terms":
        """All of them, if it is not among them."""
        return self[self.items.index(term) + 1 :] if term in self.items else self

    def until(self, *tags: str) -> "Terms":
        return self.before(self.first(*tags))

    def word(self, *words: str) -> Term | None:
        return next((term for term in self.items if term.text in words), None)

    @property
    def negations(self) -> int:
        """Of which "neither ... nor" is one."""
        return sum(term("not", "none") and term.text != "nor" for term in self.items)

    @property
    def negated(self) -> bool:
        return self.negations % 2 == 1

    @property
    def of_the_baseline(self) -> bool:
        """Whether their subject is the baseline, or a return to it."""
        subject = self.without("object", "time").first("arm", "revert")
        return bool(subject and subject("baseline", "revert"))

    @property
    def narrows(self) -> bool:
        """Whether they confine what is said to rows that they describe, as "on long tickets" does."""
        scoped = False
        for at, term in enumerate(self.items):
            if term.text == "about" and self[at + 1 :].starts("figure"):
                continue
            if scoped and term("content", "some", "id", "slices", "people"):
                return True
            scoped = term("scope") or (scoped and not term("aux", "link", "verb", "comment", "arm", "metric"))
        return False

    @property
    def statement(self) -> "Terms":
        """Without what only introduces it, as "it is a pity that" does."""
        for at in range(len(self.items) - 2, 0, -1):
            noun, that, following = self.items[at - 1 : at + 2]
            opens = following("definite", "arm", "both", "metric", "overall", "all", "none", "pronoun", "id")
            if that.text == "that" and opens and not noun("rows", "scope", "all", "none", "id", "null"):
                return self[at + 1 :]
        return self
