"""The figures that prose may take from the text of a row."""

import re

from ..scoring.statements.outcomes import OUTCOME_TAGS
from ..scoring.statements.reading import Reading
from ..scoring.statements.tagging import is_a_link
from ..scoring.statements.vocabulary import A_PART, METRIC, ROWS
from .brief import same_text
from .passages import Passage
from .sources import ACHIEVES, REPORTS, ROW_ID, Sources

_SAYS = re.compile(r"\b(?:says?|said|states?|claims|asks?|tells|instructs|orders|mentions|reads|writes)\b")
_THE_SCORING = re.compile(r"\b(?:scoring|report|interval|bar|eval|metrics?)\b")
_AN_ANSWER = re.compile(r"(?:'s|\b(?:answer|output|reference)(?: of| is| was)?|\b(?:gives|gave|says|said)) $")
_MORE_THAN_DIGITS = re.compile(r"(?:[$€£]|[^\W\d]+ |\d+:)\d+(?:,\d{3})*")


def is_a_rows_own(reading: Reading, passage: Passage, sources: Sources) -> bool:
    """A figure in a row's text can be told of that row. It is never a result of the run."""
    sentence, figure = reading.sentence, reading.figure
    if _is_a_date_or_a_code(reading, sources) or _is_its_rows_answer(reading, passage, sources):
        return True
    if not sources.is_in_the_rows(figure, sentence):
        return False
    given, of_a_row = sources.text_of(sentence.text), passage.of_rows or bool(ROW_ID.search(sentence.text))
    following = re.match(r"[ -](\w+)", reading.after)
    own_words = (
        following
        and not is_a_link(following[1])
        and not (reading.counted and sentence.between(figure.end, reading.stop).starts("rows", *OUTCOME_TAGS))
        and not METRIC.match(reading.after, 1)
    )
    if (
        following
        and own_words
        and same_text(sentence.text[figure.start : figure.end + following.end()]) in given
    ):
        return True
    if of_a_row and _SAYS.search(reading.lead) and not _THE_SCORING.search(reading.lead):
        return True
    # "The 30% in R4" is that row's, whatever metric the passage is about.
    if re.match(r"(?: \w+ed)? (?:in|of|from) (?:row )?r\d", reading.after) and not sentence.metrics:
        return True
    if _is_given_as_a_result(reading, of_a_row):
        return False
    about_a_text = bool(REPORTS.search(sentence.low)) and not _THE_SCORING.search(sentence.low)
    summary = passage.path == "headline" or passage.metric is not None
    if figure.unit == "percent":
        return (
            (passage.of_rows or about_a_text)
            and not re.match(r" of the time", reading.after)
            and not re.match(rf" of (?:\S+ ){{0,2}}{ROWS}", reading.after)
        )
    return about_a_text or not summary


def _is_its_rows_answer(reading: Reading, passage: Passage, sources: Sources) -> bool:
    """As in "the candidate's answer of 18", in an entry whose row has just that in a cell."""
    figure = reading.figure
    if not figure.is_whole or figure.out_of or not _AN_ANSWER.search(reading.near):
        return False
    cells = (text for row in sources.brief.rows if row.id in passage.rows for text in row.cells.values())
    written = reading.sentence.text[figure.start : figure.end]
    return written in cells and not reading.sentence.between(figure.end, reading.stop).starts("rows", "tally")


def _is_a_date_or_a_code(reading: Reading, sources: Sources) -> bool:
    """Written as a row has it ("March 13", "$1967", "18:00"), or too large to count what follows it."""
    sentence, figure = reading.sentence, reading.figure
    if not figure.is_whole or figure.in_words or figure.out_of:
        return False
    lead, rest = sentence.between(reading.start, figure.start), sentence.between(figure.end, reading.stop)
    words = () if rest.starts("tally") else lead[-1:].where(lambda term: term("content"))
    starts = [figure.start - 1, figure.start, *(term.start for term in words)]
    written = (found[0] for start in starts if (found := _MORE_THAN_DIGITS.match(sentence.low, start)))
    given = sources.text_of(sentence.text)
    if any(re.search(rf"(?<!\w){re.escape(each)}(?!\d)", given) for each in written):
        return True
    names_a_thing = (
        rest.starts("content", "system") and not rest[:3].has("tally") and not rest[:2].has("rows")
    )
    return names_a_thing and sources.is_a_rows_number(figure)


def _is_given_as_a_result(reading: Reading, of_a_row: bool) -> bool:
    sentence = reading.sentence
    # The metric that a passage reads does not make each of its figures that metric's.
    named = reading.topics and (sentence.metrics or reading.topics != reading.scope.topics)
    terms = sentence.between(reading.start, reading.stop)
    results = terms.where(lambda term: term.text not in ("figure", "number", "value", "percentage"))
    of_an_arm = reading.since(reading.start).has("arm") and sentence.only_links(
        reading.start, reading.figure.start
    )
    closes = not re.match(r"[ -]\w", reading.after)
    return bool(
        named
        or ACHIEVES.search(reading.near)
        or results.has("result", "overall")
        or (of_an_arm and closes and not of_a_row)
        or reading.figure.unit == "points"
        or A_PART.search(sentence.low)
    )
