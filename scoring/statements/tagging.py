"""Look a sentence's words up in the lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from operator import contains

from .lexicon import PLAIN, TAGS
from .terms import NOUNS, Term, Terms

_WORD = re.compile(r"->|→|n't|'(?:s|re|ve|ll|d|m)\b|[^\W_]{1,8}?(?=n't)|[^\W_]+")
_ARROWS = {"->": "to", "→": "to"}
_CONTRACTED = {"ca": "can", "wo": "will"}
_LONGEST_PHRASE = 7
_GRAMMAR = ("definite", "indefinite", "pronoun", "scope", "link", "aux", "not", "none")
_OF_ANY_RUN = ("plain", "result", "set", "overall")


def tagged(low: str, names: Iterable[Term]) -> Terms:
    """`names` are the figures, metrics and such, found already. Of two that overlap, the first holds."""
    found: list[Term] = []
    taken: set[int] = set()
    for name in names:
        if taken.isdisjoint(range(name.start, name.end)):
            found.append(name)
            taken.update(range(name.start, name.end))
    found += _phrases(low, [word for word in _WORD.finditer(low) if word.start() not in taken])
    terms: list[Term] = []
    for term in sorted(found):
        terms.append(term if term.tags else term._replace(tags=frozenset({_guess(low, term, terms)})))
    return Terms(terms)


def is_a_link(word: str) -> bool:
    """Whether any sentence about a run can have the word, so that it is no sure sign of a name."""
    tags = _longest([word])[1]
    # "Returns" and "billing" are nouns first.
    is_a_noun = word.endswith(("s", "ing"))
    return word == "rows" or not tags.isdisjoint(_GRAMMAR if is_a_noun else _GRAMMAR + _OF_ANY_RUN)


def _phrases(low: str, words: list[re.Match[str]]) -> Iterator[Term]:
    spelled = [(_CONTRACTED if low.startswith("n't", w.end()) else _ARROWS).get(w[0], w[0]) for w in words]
    at = 0
    while at < len(words):
        reach, most = at + 1, min(len(words), at + _LONGEST_PHRASE)
        while reach < most and not low[words[reach - 1].end() : words[reach].start()].strip(' -/."'):
            reach += 1
        length, tags = _longest(spelled[at:reach])
        yield Term(words[at].start(), words[at + length - 1].end(), " ".join(spelled[at : at + length]), tags)
        at += length


def _longest(words: list[str]) -> tuple[int, frozenset[str]]:
    """The length and the tags of the longest phrase that the words start with."""
    found = [
        (len(slots), tag)
        for slots, tag in _by_first_word().get(words[0], ())
        if len(slots) <= len(words) and all(map(contains, slots, words))
    ]
    length = max(found)[0] if found else 1
    return length, frozenset(tag for size, tag in found if size == length)


def _guess(low: str, term: Term, earlier: list[Term]) -> str:
    if term.text.endswith("ly"):
        return "plain"
    last = next((each for each in reversed(earlier) if not each.text.endswith("ly")), None)
    if last is None or low.startswith((",", ";", ":", " ("), last.end, term.start):
        return "content"
    follows_a_subject = last(*NOUNS, "pronoun") and not last("definite")
    follows_a_helper = last("aux", "not", "modal", "maybe") or last.text == "always"
    return "verb" if follows_a_subject or follows_a_helper else "content"


@cache
def _by_first_word() -> dict[str, list[tuple[list[frozenset[str]], str]]]:
    """Each phrase as the words that can stand in each of its places, and its tag."""
    table = defaultdict(list)
    for tag, phrases in {**TAGS, "plain": PLAIN}.items():
        for phrase in phrases.split(","):
            places = [(slot[:-1], "") if slot.endswith("?") else (slot,) for slot in phrase.split()]
            for chosen in product(*places):
                slots = [_choices(slot) for slot in chosen if slot]
                for word in slots[0]:
                    table[word].append((slots, tag))
    return dict(table)


@cache
def _choices(slot: str) -> frozenset[str]:
    return frozenset(form for word in slot.split("/") for form in _forms(word))


def _forms(word: str) -> set[str]:
    """Some are not English, which does no harm."""
    if not word.endswith("+"):
        return {word}
    word = word[:-1]
    stems = (word.removesuffix("e"), word + word[-1])
    plural = word + ("es" if word.endswith(("s", "x", "ch", "sh", "o")) else "s")
    return {word, plural, *(stem + ending for stem in stems for ending in ("ed", "ing"))}
