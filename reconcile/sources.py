"""What a reply may quote beside the scoring: its rows, its findings, the claim, and its own design."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from ..scoring.statements.facts import Fact, Side
from ..scoring.statements.figures import Figure, plain_digits, read_figures
from ..scoring.statements.meaning import Scope
from ..scoring.statements.reading import Reading
from ..scoring.statements.sentence import Sentence, sentences
from ..scoring.statements.stated import among
from ..scoring.statements.terms import Term
from ..scoring.statements.vocabulary import WHOLE_RUN, metrics_in
from .brief import Brief, ShownRow, same_text
from .passages import Passage, figures_in

ROW_ID = re.compile(r"(?<![A-Za-z\d_])(?:[Rr]|[Rr]ow #?)(\d{1,9})(?![A-Za-z\d_%]|\.\d)")

_QUOTATION = re.compile(r"\"([^\"]+)\"|(?<!\w)'([^']+)'(?!\w)")
REPORTS = re.compile(
    r"\b(?:r\d+|says?|said|saying|states?|stated|asks?|asked|asking|mentions?|quot\w+|answers?|answered|writes|wrote|reads"
    r"|tells|instructs|orders|claims|input|output|reference|text|ticket|question|customer|user|phrase|row)\b"
)
ACHIEVES = re.compile(
    r"\b(?:scor|reach|achiev|attain|stand|hit|land|perform|manag|post)\w*(?: (?:at|an?|only|just))* $"
)
_OF_ROWS_TOO = frozenset({"token_f1", "mean_score", "recall_at_k", "mrr"})
_QUOTED = "the quotation"
_SCORES = re.compile(r"\bscor(?:e|es|ed|ing) (?:of |an? |only |just )*$")
_TODAY = re.compile(r"\b(?:today|now|currently|already|this run|measured)\b")
_PROPOSES = re.compile(r"^\W*(?:set|add|use|adopt|require|propose|consider|agree on|pick|choose)\b")


def row_named_by(term: Term) -> str:
    """R4, for "r4" and for "row #4"."""
    return re.sub(r"^\D+", "R", term.text)


class Sources:
    def __init__(self, brief: Brief) -> None:
        self.brief, self.scoring = brief, brief.scoring
        self._figures_of = cache(figures_in)
        self._findings = [found for found in brief.scoring.findings if found.code != "claim_unsupported"]

    def scope(self, passage: Passage) -> Scope:
        """A finding's answer is about what the finding names, and a metric's reading about that metric."""
        messages = [found.message for found in self._findings if found.code == passage.finding]
        text = " ".join([passage.text[:5000], *messages, passage.metric or ""]).lower().replace("_", " ")
        named = tuple(dict.fromkeys(part.name for part in self.brief.known.mentions(text)))[:50]
        scope = Scope(
            named,
            tuple(sorted(self.brief.parts)),
            metrics=metrics_in(text),
            of_rows=passage.of_rows,
            finding=passage.finding,
        )
        if passage.metric not in self.brief.metrics or passage.metric is None:
            return scope
        name = passage.metric.rpartition(".")[2]
        side: Side = "baseline" if passage.metric.startswith("baseline.") else "candidate"
        topics = {self.scoring.primary if name == "change" else name}
        columns = (each.name for each in self.scoring.scores if f".{each.name}." in f".{passage.metric}")
        column = next((name for name in columns if self.brief.known.is_column(name)), None)
        return replace(scope, topics=frozenset(topics), side=side, part=column)

    def sentences(self, passage: Passage) -> Iterator[Sentence]:
        """Without the scoring's own sentences, and without what is quoted from the rows or the claim."""

        def unquoted(match: re.Match[str]) -> str:
            around = whole.replace(match[0], " ", 1)
            reported = passage.of_rows or REPORTS.search(around.lower())
            claimed = passage.finding == "claim_unsupported" or "claim" in around.lower()
            words = same_text(match[1] or match[2]).strip(",")
            sent = (reported and words in self.text_of(around)) or (
                claimed and words in same_text(self._claim)
            )
            is_name = any(
                p.end - p.start >= len(words) for p in self.brief.known.mentions(words.replace("_", " "))
            )
            return _QUOTED if sent and not is_name and re.search(r"[^\W\d]", words) else match[0]

        # An own sentence goes first: what it quotes can stand in a row too, and would hide whose it is.
        whole = plain_digits(passage.text)
        written = passage.sentences(whole)
        others = [text for text in written if same_text(text) not in self._own_sentences]
        if not others:
            return
        rest = whole if others == written else "\n".join(others)
        for text in passage.sentences(_QUOTATION.sub(unquoted, rest)):
            if same_text(text) not in self._own_sentences:
                yield Sentence(text, self.brief.known)

    def allow(self, reading: Reading, passage: Passage) -> bool:
        """Whether a figure that is not the scoring's has another source, but for a row's text."""
        return self.is_of_another_matter(reading, passage) or self._is_a_findings(reading, passage)

    def is_of_another_matter(self, reading: Reading, passage: Passage) -> bool:
        """Whether it is the claim's, the reply's own design's, or a row's score."""
        sentence, figure, topics = reading.sentence, reading.figure, reading.topics or frozenset()
        of_the_claim = "claim" in sentence.low or (passage.finding == "claim_unsupported" and not topics)
        if (of_the_claim and among(figures_in(self._claim), figure)) or (
            "bar" in topics and _PROPOSES.match(sentence.low)
        ):
            return True
        is_an_arms = reading.since(reading.start).has("arm") and not sentence.supposes(figure.start)
        is_a_result = is_an_arms and not passage.of_rows and not figure.is_whole
        is_of_today = is_a_result or _TODAY.search(sentence.low, reading.start, reading.stop)
        measured = topics and "bar" not in topics and is_of_today
        counts_flips = figure.is_whole and topics & {"regressions", "wins"} and not passage.of_rows
        if among(passage.own, figure) and not measured and not counts_flips:
            return True
        of_a_row = passage.of_rows or ROW_ID.search(sentence.text) or _QUOTED in sentence.text
        a_score = not topics or topics & {*self._of_rows_too, "scale"} or _SCORES.search(reading.near)
        if not (of_a_row and a_score) or self.names_the_run(sentence):
            return False
        return among(self.values_of(self.rows_of(sentence, passage)), figure)

    def rows_of(self, sentence: Sentence, passage: Passage) -> list[ShownRow]:
        """Those that a sentence or its entry cites."""
        cited = {*(f"R{number}" for number in ROW_ID.findall(sentence.text)), *passage.rows}
        return [row for row in self.brief.rows if row.id in cited]

    def _is_a_findings(self, reading: Reading, passage: Passage) -> bool:
        figure, topics = reading.figure, reading.topics or frozenset()
        # This finding counts some of the passes, which no other fact does.
        some_passes = self.counted_by("numbers_differ") if passage.finding == "numbers_differ" else ()
        if topics == {"passed"} and among(some_passes, figure):
            return True
        return (
            ("rule" in topics and figure.unit != "percent")
            or (not topics and figure.unit == "bare" and not ACHIEVES.search(reading.near))
        ) and among(self._finding_figures, figure)

    def is_in_the_rows(self, figure: Figure, sentence: Sentence) -> bool:
        return among(self._figures_of(self.text_of(sentence.text)), figure)

    def is_a_rows_number(self, figure: Figure) -> bool:
        """A price, a year or a code, in any row. It can be part of a name, as in "policy-2022"."""
        is_no_count = figure.is_whole and not figure.out_of and abs(figure.value) > self.scoring.run.rows
        return is_no_count and bool(re.search(rf"(?<![\d.]){abs(figure.value):.0f}(?!\d)", self._given))

    def text_of(self, sentence: str) -> str:
        """Of the rows that a sentence cites, or of all that was given if it cites none."""
        cited = {f"R{number}" for number in ROW_ID.findall(sentence)}.intersection(self.brief.row_ids)
        cells = [text for row in self.brief.rows if row.id in cited for text in row.cells.values()]
        return same_text(plain_digits("\n".join(cells))) if cited else self._given

    def quotes_an_id(self, match: re.Match[str], passage: Passage) -> bool:
        cited = re.search(
            r"\b(?:see|read|rows?|findings?|and|fix|re-?run|review|inspect)\W*$|\($",
            match.string[: match.start()],
            re.IGNORECASE,
        )
        judged = re.match(
            r" (?:also )?(?:regress|fail|pass|is a regression|shows)", match.string[match.end() :]
        )
        in_rows = re.search(rf"(?<!\w){re.escape(match[0])}(?!\w)", self.brief.given_text)
        return bool(in_rows) and not cited and not judged and passage.path != "headline"

    def names_the_run(self, sentence: Sentence) -> bool:
        return bool(re.search(WHOLE_RUN, sentence.low)) or any(
            not sentence.topics(m) & self._of_rows_too for m in sentence.metrics
        )

    @cached_property
    def counts(self) -> list[Fact]:
        """Of the brief itself."""
        brief, findings = self.brief, self.scoring.findings
        passing = [row for row in brief.rows if row.result == "passed"]
        high = [finding for finding in findings if finding.severity == "high"]
        groups = (brief.rows, brief.failing_ids, brief.regression_ids, passing, findings, high)
        return [Fact(len(group), "count") for group in groups]

    def counted_by(self, code: str) -> list[Fact]:
        """The counts in a finding's message, in their order."""
        messages = (found.message for found in self._findings if found.code == code)
        return [Fact(f.value, "count") for text in messages for f in read_figures(text) if f.is_whole]

    @cached_property
    def _of_rows_too(self) -> frozenset[str]:
        """Where there are no labels, a precision is a score column's."""
        return _OF_ROWS_TOO if self.scoring.classes else _OF_ROWS_TOO | {"precision"}

    @cached_property
    def _claim(self) -> str:
        return plain_digits(self.scoring.claim.text) if self.scoring.claim else ""

    @cached_property
    def _given(self) -> str:
        return same_text(plain_digits(self.brief.given_text))

    @cached_property
    def _own_sentences(self) -> set[str]:
        findings, margin = self.scoring.findings, self.scoring.gate.margin
        texts = [text for found in findings for text in (found.message, found.fix)]
        texts += [*self.scoring.gate.reasons, *(f"The bar {bar.message}" for bar in self.scoring.ship_bars)]
        texts += [margin.message] if margin else []
        unquoted = (
            _QUOTATION.sub(lambda m: _QUOTED if (m[1] or m[2]) in self._claim else m[0], t) for t in texts
        )
        return {same_text(sentence) for text in (*texts, *unquoted) for sentence in sentences(text)}

    @cached_property
    def _finding_figures(self) -> list[Fact]:
        """Not their percentages: those are the scoring's, and are held to their metric and arm."""
        written = figures_in(*(text for found in self._findings for text in (found.message, found.fix)))
        return [fact for fact in written if fact.kind != "rate"]

    def values_of(self, rows: Sequence[ShownRow]) -> list[Fact]:
        """The own figures of those rows, or of all if there are none, and the marks of their scale."""
        rule = self.scoring.run.scale
        values = {value for row in rows or self.brief.rows for value in row.values.values()}
        marks = [f"{mark:g}" for mark in (rule.high, rule.pass_mark) if mark] if rule else []
        # An answer matches from a token F1 of a half.
        marks += ["0.5", "a half"] if self.scoring.run.type == "text" else []
        return self._figures_of(*sorted(values), *marks)
