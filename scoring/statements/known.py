"""All that can truly be said of a run, ready to be looked up."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.phrases import quoted
from ..results import BarResult, ClassResult, Margin, Measures, Metric, ScoreResult, Slice
from .facts import Fact, of_a_part, of_the_run
from .tagging import is_a_link
from .vocabulary import ARM, LANGUAGES, PRIMARY

Part = Slice | ClassResult | ScoreResult

_WORD = re.compile(r"[^\W_]+")
_LONGEST_NAME = 32


def rate_of(part: Slice | ClassResult) -> Metric:
    """The share of its rows that pass."""
    return part.rate if isinstance(part, Slice) else part.recall


class Mention(NamedTuple):
    """`sure`: the words can only mean the slice or score column. A label is often an ordinary word."""

    start: int
    end: int
    name: str
    sure: bool


class Known:
    def __init__(self, measures: Measures, bars: Sequence[BarResult], margin: Margin | None) -> None:
        self.measures, self.bars, self.margin = measures, bars, margin
        self.whole = list(of_the_run(measures, bars, margin))
        self.parts: dict[str, list[Part]] = defaultdict(list)
        for label in measures.classes:
            self.parts[label.label].append(label)
        named: tuple[Slice | ScoreResult, ...] = (*measures.slices, *measures.scores)
        for part in named:
            if isinstance(part, ScoreResult) and part.name.lower() in (
                "score",
                "pass",
                "grade",
                "judge",
                "success",
            ):
                continue  # In "mean score", the word is not the column's name.
            self.parts[part.name].append(part)
        self._spellings: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in self.parts:
            words = tuple(_WORD.findall(name.lower()))
            self._spellings[words].append(name)
            # A finding cuts a long name short, and a reply may copy that.
            if (shown := tuple(_WORD.findall(quoted(name).lower()))) != words:
                self._spellings[shown].append(name)
            if words and words[0] in LANGUAGES and len(words) <= 2:
                self._spellings[LANGUAGES[words[0]],].append(name)
        for part in measures.slices:
            # "Standups" for the slice "standup". A short name with an s is another word.
            *lead, last = _WORD.findall(part.name.lower()) or [""]
            if len(last) > 4:
                self._spellings.setdefault((*lead, f"{last}s"), [part.name])
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for words in self._spellings:
            if 0 < len(words) <= _LONGEST_NAME:
                self._lengths[words[0]].add(len(words))
        self._facts: dict[str, list[Fact]] = {}

    def facts(self, parts: Iterable[str | None]) -> Iterator[Fact]:
        """None stands for the whole run."""
        for name in parts:
            if name is not None and name not in self._facts:
                found = self.parts.get(name, ())
                self._facts[name] = [fact for part in found for fact in of_a_part(part, self.measures)]
            yield from self.whole if name is None else self._facts[name]

    def mentions(self, text: str) -> list[Mention]:
        """The slices, labels and score columns that a text in lower case names."""
        words, found = list(_WORD.finditer(text)), list[Mention]()
        for at, word in enumerate(words):
            fitting = (length for length in self._lengths.get(word[0], ()) if at + length <= len(words))
            for length in sorted(fitting, reverse=True):
                spelled = tuple(each[0] for each in words[at : at + length])
                if spelled in self._spellings and not (found and word.start() < found[-1].end):
                    end = words[at + length - 1].end()
                    found += [
                        Mention(word.start(), end, n, self._is_sure(n, spelled))
                        for n in self._spellings[spelled]
                    ]
                    break
        # A slice called "new" is not in "the new prompt".
        arms = {arm.start() for arm in ARM.finditer(text) if " " in arm[0]} if found else set()
        return [mention for mention in found if mention.sure or mention.start not in arms]

    def topics(self, named: Iterable[str]) -> frozenset[str]:
        found = set(named)
        if PRIMARY in found:
            found.add(self.measures.primary)
        if {PRIMARY, "passed"} <= found and self.measures.run.type == "text":
            found.add("exact_match")  # "Accuracy" can mean it, and "the primary metric" cannot.
        return frozenset(found)

    def is_column(self, name: str) -> bool:
        return any(isinstance(part, ScoreResult) for part in self.parts.get(name, ()))

    def _is_sure(self, name: str, spelled: tuple[str, ...]) -> bool:
        ordinary = len(spelled) == 1 and (
            is_a_link(spelled[0]) or spelled[0] in _ORDINARY or spelled[0].isdigit()
        )
        return not ordinary and any(not isinstance(part, ClassResult) for part in self.parts[name])


_ORDINARY = frozenset(
    "other new old good bad yes pass fail judge general test default high low none success".split()  # noqa: SIM905
)
