"""What prose says that one row holds: its score, its grades, its slice, and what each arm answered."""

import re
from collections.abc import Iterator

from ..core.phrases import quoted
from .brief import ShownRow, same_text
from .context import Context

_ID = r"\b(?:r|row #?)\d+"
_SCORED = re.compile(
    rf"{_ID} (?:scored|scores|was scored|(?:got|has|received) a score of) (?:an? |only |just )*(?=\d)"
)
_EMPTY = re.compile(rf"{_ID} (?:has|had|returned|gave) an? (?:empty|blank) (?:output|answer|response)\b")
_IN_A_SLICE = re.compile(rf"{_ID} (?:is in|belongs to) the \"?")
_GRADED = re.compile(rf"{_ID} (?:pass|fail)(?:ed|es|s)(?=\W*$|[,;])")
_GRADED_BY = re.compile(rf"\bthe (judge|human) (pass|fail)ed {_ID}(?=\W*$|[,;]| and the\b| but\b)")
_ANSWERED = re.compile(
    r"\b(baseline|candidate)(?: now| correctly| wrongly| instead)? "
    r"(?:says|said|predicts|predicted|answers|answered|chooses|chose|returns|returned|picks|picked) \"?"
)
_ENDS = re.compile(r"\"?(?:\W*$|[,;]| and\b| but\b| where| while| instead\b| (?:for|on) r\d)")


def miscopied(context: Context) -> Iterator[str]:
    """The truth, where a sentence is about one row and gives it something else."""
    sentence = context.sentence
    cited = {re.sub(r"^\D+", "R", term.text) for term in sentence.terms if term("id")}
    rows = [row for row in context.rows if not cited or row.id in cited]
    if len(rows) == 1 and len(cited) <= 1:
        yield from _its_answers(rows[0], context)
        yield from _its_grades(rows[0], context)
        if cited and not sentence.terms.has("baseline", "people"):
            yield from _its_own(rows[0], context)


def _stated(pattern: re.Pattern[str], context: Context) -> list[re.Match[str]]:
    sentence = context.sentence
    return [found for found in pattern.finditer(sentence.low) if not sentence.supposes(found.end() - 1)]


def _its_own(row: ShownRow, context: Context) -> Iterator[str]:
    sentence, scoring = context.sentence, context.brief.scoring
    scores = [float(value) for value in row.values.values()]
    for found in _stated(_SCORED, context) if scoring.run.type == "judge" else ():
        said = (f for f in sentence.figures if f.start == found.end() and f.unit == "bare")
        if any(not any(map(figure.rounds_from, scores)) for figure in said):
            given = ", ".join(f"{name} {value}" for name, value in row.values.items())
            yield f"{row.id} has {given or 'no score'}."
    if _stated(_EMPTY, context) and row.cells.get("output"):
        yield f"{row.id} has an output."
    if _stated(_GRADED, context) and row.result == "unscored":
        yield f"{row.id} was not scored."
    for found in _stated(_IN_A_SLICE, context) if "slice" in row.cells else ():
        names = [p.name for p in sentence.parts if p.start == found.end() and p.sure]
        if names and row.cells["slice"] not in names and not any(map(sentence.known.is_column, names)):
            yield f"{row.id} is in the slice {quoted(row.cells['slice'])}."


def _its_grades(row: ShownRow, context: Context) -> Iterator[str]:
    is_of_ours = not context.sentence.terms.has("baseline") and not context.names_a_column
    for found in _stated(_GRADED_BY, context) if is_of_ours else ():
        if found[1] == "human" and row.human not in (None, found[2]):
            yield f"The human's grade of {row.id} is {row.human}."
        if found[1] == "judge" and row.result != f"{found[2]}ed":
            yield f"{row.described()}."


def _its_answers(row: ShownRow, context: Context) -> Iterator[str]:
    sentence, labels = context.sentence, {label.label for label in context.brief.scoring.classes}
    for found in _stated(_ANSWERED, context):
        named = (part for part in sentence.parts if part.start == found.end() and part.name in labels)
        said = {same_text(part.name) for part in named if _ENDS.match(sentence.low, part.end)}
        given = row.cells.get("output" if found[1] == "candidate" else "baseline", "")
        if said and same_text(given) in {*map(same_text, labels)} - said:
            yield f"On {row.id} the {found[1]} answered {quoted(given)}."
