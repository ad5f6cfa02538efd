"""A sentence, with its clauses and with the places where it names figures, metrics, arms and parts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from ..results import BarResult
from .clauses import ASIDE, Clause, clause_ends, split
from .figures import Figure, plain_digits, read_figures
from .known import Known, Mention
from .tables import spelled_out
from .tagging import tagged
from .terms import Term, Terms
from .vocabulary import A_PART, ARM, COMPARED, DETERMINER, METRIC, METRICS, ROWS, topics_of

# A question and its short answer are read as one sentence.
_SHORT_ANSWER = r"(?i:(?:a: )?(?:(?:yes|yep|yeah|no|nope|none|not (?:yet|quite|really))\b(?! [a-z])|[-+]?\d))"
_SENTENCE_END = re.compile(
    rf"(?<=[.!?])(?!(?<=\?) {_SHORT_ANSWER})(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)[\"')]*\s+|\n"
)
_LIST_MARK = re.compile(r"^ {0,8}\d{1,2}\. (?=.*\n {0,8}\d{1,2}\. )|(?<=\n) {0,8}\d{1,2}\. ", re.MULTILINE)
_AN_OBJECT = re.compile(rf"\b(?!(?:(?<=, )|^)under)(?:{COMPARED}|not|whatever|replaces) {DETERMINER}?$")
_OPENING_SCOPE = re.compile(
    r"(?:on|for|in|among|where|with|within|across|(?:restricted|limited) to"
    r"|looking (?:only |just )?at) [^,]*,"
)
_ROW_ID = re.compile(r"\b(?:r|row #?)\d{1,9}\b(?!%|\.\d)")
_TIME = re.compile(
    r"(?:now|currently)(?! in)|today\b(?!')|after|before|previously|formerly|originally|used to|last time"
    r"|historically|until now|going in|prior to|without|pre-|post-"
)
# Slices called "returns", "shipping" and "easy" are not in "it returns", "before shipping" or "an easy fix".
_BEFORE_A_VERB = re.compile(
    r"\b(?:candidate|baseline|model|it|be|are|'re|before|blocks?|justif\w+|recommend|(?:cost|risk"
    r"|price) of) $"
)
_BEFORE_A_WORD = re.compile(
    r"\b(?:an?|always|never|(?:bar|threshold|minimum|set|needed|case|argument|ready) for) $"
)
_AN_OBJECT_FOLLOWS = re.compile(
    r"(?<=ing) (?:this|it|the|an?|that|(?:now|today|anyway) (?:would|is|means))\b|(?<=hard|easy) to\b"
)
_A_NAME_PRECEDES = re.compile(rf" (?:{A_PART.pattern}|{ROWS})")
_SLICE_FOLLOWS = re.compile(r"[\"']? slice\b")
_PIECE = re.compile(r"(?s).{1,600}(?:\s|$)|\S{1,600}")
_WORDS = re.compile(r"(?:\S++\s*+){1,100}")


def sentences(text: str) -> list[str]:
    """A very long one is cut up, which bounds the work of reading it."""
    parts = _SENTENCE_END.split(_LIST_MARK.sub("", spelled_out(plain_digits(text))))
    pieces = (piece for part in parts for piece in _PIECE.findall(part.strip()))
    return [words.strip() for piece in pieces for words in _WORDS.findall(piece)]


class Sentence:
    """`low` is the text in lower case, and of the same length, with underscores and emphasis as spaces."""

    def __init__(self, text: str, known: Known) -> None:
        self.text, self.known = re.sub(r"\s+", " ", re.sub(r"[*`]", "", text)), known
        lowered = "".join(low if len(low := letter.lower()) == 1 else letter for letter in self.text)
        self.low = re.sub(r"_|(?<=baseline)\.(?=[a-z])|(?<=change)\.(?=[a-z])", " ", lowered)
        self.metrics = list(METRIC.finditer(self.low))
        self.figures = [figure for figure in read_figures(self.text) if not self._in_a_metric(figure.start)]
        self.parts = [
            part._replace(sure=part.sure or self._is_called_a_slice(part))
            for part in known.mentions(self.low)
            if self._is_a_name(part)
        ]
        self.opens_with_a_scope = bool(_OPENING_SCOPE.match(self.low))
        self._ends = clause_ends(self.low, self.figures)
        self.terms = tagged(self.low, self._names())
        self.clauses = split(self.low, self.terms, self._ends)
        # The "two" of "the two arms" counts nothing.
        arms = {at for term in self.terms if term("both") for at in range(term.start, term.end)}
        self.figures = [figure for figure in self.figures if figure.start not in arms]

    def clause(self, at: int) -> tuple[int, int]:
        """From the last end of a clause to the next, in an aside or not."""
        place = bisect_right(self._ends, (at, 0))
        start = self._ends[place - 1][1] if place else 0
        return min(start, at), self._ends[place][0] if place < len(self._ends) else len(self.low)

    def clause_at(self, at: int) -> Clause:
        """The innermost, since an aside lies within another."""
        around = [clause for clause in self.clauses if clause.start <= at < clause.end]
        return around[-1] if around else Clause(at, at, Terms())

    def clause_after(self, clause: Clause) -> Clause | None:
        return next((each for each in self.clauses if each.start >= clause.end and each is not clause), None)

    def text_of(self, clause: Clause) -> str:
        return self.text[clause.start : clause.end].strip(" .")

    def between(self, start: int, end: int) -> Terms:
        return self.terms[bisect_left(self.terms.items, (start,)) : bisect_left(self.terms.items, (end,))]

    def before(self, at: int) -> str:
        """Up to a place, with the asides that have ended by then as spaces."""
        return ASIDE.sub(lambda aside: " " * len(aside[0]), self.low[:at])

    def topics(self, metric: re.Match[str]) -> frozenset[str]:
        depth = re.search(r"(?:@|at )(\d+)", metric[0])
        if depth and int(depth[1]) != self.known.measures.run.k:
            return frozenset({"another depth"})
        return self.known.topics(topics_of(metric, METRICS))

    def topics_at(self, term: Term | None) -> frozenset[str] | None:
        return next((self.topics(m) for m in self.metrics if term and m.start() == term.start), None)

    @cached_property
    def named_metrics(self) -> frozenset[str]:
        return frozenset[str]().union(*map(self.topics, self.metrics))

    @property
    def bars(self) -> list[BarResult]:
        """The ship bars on the metrics that it names, unless it speaks of others too."""
        own = [bar for bar in self.known.bars if bar.metric.rpartition(".")[2] in self.named_metrics]
        return own if own and self.terms.count("bar") < 2 else list(self.known.bars)

    def is_object(self, at: int) -> bool:
        """Whether the words at a place are what something is compared with."""
        found = _AN_OBJECT.search(self.low, max(0, at - 30), at)
        # "Accuracy under the baseline" is the baseline's, and "accuracy is under the baseline" is not.
        frames = (
            found
            and found[0].startswith("under ")
            and any(m.end() + 1 == found.start() for m in self.metrics)
        )
        return bool(found) and not frames

    def supposes(self, at: int) -> bool:
        return at in self.clause_at(at).unstated

    def is_narrowed(self, clause: Clause) -> bool:
        """Whether an opening like "On long tickets," confines the clause to some rows."""
        opening = self.clauses[0]
        confines = self.opens_with_a_scope and not self.low.startswith("with ") and opening.terms.narrows
        return confines and opening is not clause and not clause.terms.has("overall")

    def only_links(self, start: int, end: int) -> bool:
        """Whether a stretch, its asides apart, brings in no subject of its own."""
        shown = self.before(end)
        terms = self.between(start, end).where(lambda term: shown[term.start] != " ")
        return not terms.has("content", "id", "people", "bar", "fail", "regress", "slices", "scorer")

    def _names(self) -> Iterator[Term]:
        yield from (self._term(found.span(), "id") for found in _ROW_ID.finditer(self.low))
        yield from (self._term(metric.span(), "metric") for metric in self.metrics)
        for figure in filter(self._is_a_figure, self.figures):
            yield self._term((figure.start, figure.end), "figure", "count" if figure.is_whole else "measure")
        yield from (self._term((part.start, part.end), "part") for part in self.parts if part.sure)
        yield from self._arms()

    def _arms(self) -> Iterator[Term]:
        arms = list(ARM.finditer(self.low))
        others = {"baseline", "candidate"} - {arm.lastgroup for arm in arms if not _TIME.match(arm[0])}
        for arm in arms:
            # "The current version" is whichever arm the sentence does not name.
            side = (
                arm.lastgroup if arm.lastgroup != "current" else min(others) if len(others) == 1 else "either"
            )
            role = "time" if _TIME.match(arm[0]) else "object" if self.is_object(arm.start()) else "arm"
            owner = "owner" if self.low.startswith("'s", arm.end()) else "arm"
            yield self._term(arm.span(), "arm", side or "either", role, owner)

    def _term(self, span: tuple[int, int], *tags: str) -> Term:
        return Term(*span, self.low[slice(*span)], frozenset(tags))

    def _is_a_figure(self, figure: Figure) -> bool:
        """The lexicon reads some number words better, as in "not a single" and "the two arms"."""
        if not (figure.is_whole and figure.in_words) or figure.value > 2:
            return True
        of_arms = self.low.startswith((" arms", " models", " versions"), figure.end)
        return figure.value == 2 and not of_arms and not self.low.endswith("the ", 0, figure.start)

    def _in_a_metric(self, at: int) -> bool:
        return any(metric.start() <= at < metric.end() for metric in self.metrics)

    def _is_called_a_slice(self, part: Mention) -> bool:
        """ "The new slice" names one, where "a new slice" and "the other slice" do not."""
        quoted = self.low.endswith(('"', "'"), 0, part.start)
        is_any = part.name.lower() == "other" or self.low.endswith(("a ", "an "), 0, part.start)
        follows = _SLICE_FOLLOWS.match(self.low, part.end) and (quoted or not is_any)
        return bool(follows) and any(part.name == each.name for each in self.known.measures.slices)

    def _is_a_name(self, part: Mention) -> bool:
        if any(f.start <= part.start < f.end and not f.is_whole for f in self.figures):
            return False
        if any(m.start() <= part.start and part.end <= m.end() for m in self.metrics):
            return self.known.is_column(part.name)
        if _A_NAME_PRECEDES.match(self.low, part.end):
            return True
        if part.name == "shipping" and self.low.startswith((" threshold", " bar", " requirement"), part.end):
            return False
        lead = self.low[max(0, part.start - 20) : part.start]
        as_a_verb = part.name.endswith(("s", "ing")) and _BEFORE_A_VERB.search(lead)
        return not (as_a_verb or _BEFORE_A_WORD.search(lead) or _AN_OBJECT_FOLLOWS.match(self.low, part.end))
