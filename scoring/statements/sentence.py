"""A sentence, with its clauses and with the places where it names figures, metrics, arms and parts."""

import re
from bisect import bisect_right

from .figures import plain_digits, read_figures
from .known import Known, Mention
from .vocabulary import (
    A_PART,
    ARM,
    COMPARED,
    DETERMINER,
    DIRECTION,
    LINKS,
    METRIC,
    METRICS,
    SUPPOSING,
    topics_of,
)

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)[\"')]*\s+|\n")
_CLAUSE_END = re.compile(
    r";|,(?= )(?! [-+]?[\d.]+%?\s*\w*[\])])|\u2014| - (?![\d.])|:(?= +[a-z]+ [a-z]+ [a-z])"
    r"|\b(?:but|while|whereas|where(?= the (?:baseline|candidate|old|new))|although|though|yet(?! to)"
    r"|so(?! that| far)|because|since|despite|however"
    r"|and(?! now (?:fail|pass)| a half))\b"
)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_AN_OBJECT = re.compile(rf"\b{COMPARED} {DETERMINER}?$")
_IMPERATIVE = re.compile(
    r"\W*(?:if|once|unless|until|when|should|to|make|ensure|verify|confirm|check|require|aim|keep|get|bring|re-?run"
    r"|had|add|set|raise|grow|expand|target|try|collect|use|fix)\b(?! (?:rate|is|was|compared|measured"
    r"|be (?:clear|fair|precise))\b)"
)
_A_REQUEST = re.compile(
    r"\b(?:goal|aim|confirm|verify|ensure|check|make sure|until|unless|require|requires)\b"
)
_A_SCOPE = re.compile(
    rf"\b(?:on|for|in|among|at|across|within|where|when|with) {DETERMINER}?((?:[a-z][\w-]* ?){{1,2}})"
)
_OPENING_SCOPE = re.compile(r"(?:on|for|in|among|where|with|within|across) [^,]*,")
_AN_OPENING_OF_STYLE = re.compile(
    r"\w+ (?:the face of it|balance|paper|short|summary|other words|practice|fact|the end|contrast"
    r"|brief|any case|sum|total|the whole)\b"
)
# After one of these, the sentence gives a reason or a comment, and no longer what it is about.
_A_COMMENT = re.compile(
    r"\b(?:thanks|after|due|as a result|following|making|which|with|across the board|according"
    r"|as (?=\w+ \w)|should|needs)\b|\(|:"
)
LONGEST = 600


def sentences(text: str) -> list[str]:
    """A very long one is cut up, which bounds the work of reading it."""
    found = [part.strip() for part in _SENTENCE_END.split(plain_digits(text))]
    return [
        piece.strip()
        for part in found
        for piece in re.findall(rf"(?s).{{1,{LONGEST}}}(?:\s|$)|\S{{1,{LONGEST}}}", part)
    ]


class Sentence:
    """`low` is the text in lower case, and of the same length, with underscores and emphasis as spaces."""

    def __init__(self, text: str, known: Known) -> None:
        self.text, self.known = re.sub(r"\s+", " ", re.sub(r"[*`]", "", text)), known
        lowered = "".join(low if len(low := letter.lower()) == 1 else letter for letter in self.text)
        self.low = re.sub(r"_|(?<=baseline)\.(?=[a-z])|(?<=change)\.(?=[a-z])", " ", lowered)
        self.metrics = list(METRIC.finditer(self.low))
        self.figures = [figure for figure in read_figures(self.text) if not self._in_a_metric(figure.start)]
        self.arms = [arm for arm in ARM.finditer(self.low) if not self._in_a_metric(arm.start())]
        self.parts = [part for part in known.mentions(self.low) if self._is_a_name(part)]
        self.opens_with_a_scope = bool(_OPENING_SCOPE.match(self.low))
        self._ends = [
            match.span() for match in _CLAUSE_END.finditer(self.low) if not self._inside(match.start())
        ]

    def clause(self, at: int) -> tuple[int, int]:
        place = bisect_right(self._ends, (at, 0))
        start = self._ends[place - 1][1] if place else 0
        return min(start, at), self._ends[place][0] if place < len(self._ends) else len(self.low)

    def clause_text(self, at: int) -> str:
        return self.text[slice(*self.clause(at))].strip(" .")

    def before(self, at: int) -> str:
        """Up to a place, with the asides that have ended by then as spaces."""
        return _ASIDE.sub(lambda aside: " " * len(aside[0]), self.low[:at])

    def topics(self, metric: re.Match[str]) -> frozenset[str]:
        depth = re.search(r"(?:@|at )(\d+)", metric[0])
        if depth and int(depth[1]) != self.known.measures.run.k:
            return frozenset({"another depth"})
        return self.known.topics(topics_of(metric, METRICS))

    def is_object(self, at: int) -> bool:
        """Whether the words at a place are what something is compared with."""
        return bool(_AN_OBJECT.search(self.low, max(0, at - 30), at))

    def supposes(self, at: int) -> bool:
        if _IMPERATIVE.match(self.low) or self.low.endswith("?") or _A_REQUEST.search(self.low, 0, at):
            return True
        mentioned = self.low.count('"', 0, at) % 2 and re.search(r"\b(?:phrase|words?|say|call)\b", self.low)
        return bool(mentioned or SUPPOSING.search(self.low, self.clause(at)[0], at))

    def predicate_end(self, at: int) -> int:
        stop = self.clause(max(at - 1, 0))[1]
        comment = _A_COMMENT.search(self.low, at, max(at, stop))
        return comment.start() if comment else max(at, stop)

    def object_end(self, at: int, stop: int) -> int:
        """Where the two words after a verb end."""
        words = re.compile(r"(?: [\w'-]+){0,2}").match(self.low, at, stop)
        return words.end() if words else at

    def narrows(self, start: int, end: int) -> bool:
        """Whether a stretch confines what is said to rows that it describes, as in "on long tickets"."""
        scopes = _A_SCOPE.finditer(self.low, start, end)
        return any(
            not self.only_links(*scope.span(1)) and not _AN_OPENING_OF_STYLE.match(scope[0])
            for scope in scopes
        )

    def is_narrowed(self, start: int) -> bool:
        """Whether an earlier clause does so."""
        opening = _OPENING_SCOPE.match(self.low)
        return bool(
            opening
            and opening.end() <= start + 1
            and not _AN_OPENING_OF_STYLE.match(self.low)
            and self.narrows(0, opening.end())
        )

    def only_links(self, start: int, end: int, spare: bool = False) -> bool:
        """Whether a stretch brings in no subject of its own. With `spare`, one word may be unknown."""
        spans = [found.span() for found in (*self.metrics, *self.arms, *DIRECTION.finditer(self.low))]
        spans += [(part.start, part.end) for part in self.parts] + [(f.start, f.end) for f in self.figures]
        unknown = [
            word
            for word in re.finditer(r"[^\W\d]+", self.before(end)[start:])
            if word[0] not in LINKS
            and not word[0].endswith("ly")
            and not any(a <= start + word.start() < b for a, b in spans)
        ]
        return len(unknown) <= spare

    def _in_a_metric(self, at: int) -> bool:
        return any(metric.start() <= at < metric.end() for metric in self.metrics)

    def _is_a_name(self, part: Mention) -> bool:
        in_figure = any(
            figure.start <= part.start < figure.end and not figure.is_whole for figure in self.figures
        )
        whole_metric = any(m.start() <= part.start and part.end <= m.end() for m in self.metrics)
        # A slice called "returns" or "shipping" is not in "it returns 58%" or "shipping this".
        as_a_verb = (
            re.match(r" (?:this|it|the|an?|that)\b", self.low[part.end :])
            and self.low[part.end - 3 : part.end] == "ing"
        )
        as_a_verb = as_a_verb or (
            re.search(
                r"\b(?:candidate|baseline|model|it|before|blocks?|justif\w+|recommend) $",
                self.low[: part.start],
            )
            and part.name.endswith(("s", "ing"))
            and not A_PART.match(self.low, part.end + 1)
        )
        return not in_figure and not as_a_verb and not (whole_metric and not self.known.is_column(part.name))

    def _inside(self, at: int) -> bool:
        """The "and" of "between 60% and 90%", or of a number in words, ends no clause."""
        between = re.search(r"\bbetween [-+]?[\d.]+\s*\S* ?$", self.low[:at])
        return bool(between) or any(figure.start < at < figure.end for figure in self.figures)
