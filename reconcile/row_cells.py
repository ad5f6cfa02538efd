"""What prose says that one row holds: its score, its grades, its slice, and what each arm answered."""

import re
from collections.abc import Iterator

from ..core.phrases import quoted
from ..scoring.statements.figures import read_figures
from .brief import ShownRow, same_text
from .context import Context
from .sources import row_named_by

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
_WHAT_MOVED = rf"(?:(?:^|\b(?:its|the|'s) )(?:judge's )?(?:score|rank|token f1)|{_ID})"
_MOVED = re.compile(
    rf"(?:{_WHAT_MOVED} (?:fell|dropped|rose|went|moved|slipped|climbed|falls|drops) from |\bfrom rank )"
    r"(?P<baseline>\d+(?:\.\d+)?) to (?:rank )?(?P<candidate>\d+(?:\.\d+)?)"
    r"(?=\W*$|[,;]| (?:and|but|because|as|for)\b)"
)
_ARM_SCORED = re.compile(
    r"\b(baseline|candidate) (?:scores|scored) (?:an? |only |just )*(\d+(?:\.\d+)?)"
    r"(?=\W*$|[,;]| on r\d| (?:here|because|and|but)\b| for \w+ing\b)"
)
_RANKED_FIRST = re.compile(
    r"\b(baseline|candidate) (?:ranked|ranks|put|puts|had) the (?:relevant|right|correct) \w+ first\b"
)
_BOTH_FAIL = re.compile(
    r"\bboth (?:arms|versions|the baseline and the candidate) (?:fail(?:ed)?|miss(?:ed)?)"
    rf"(?: it| this (?:one|row)| {_ID})?(?=\W*$|[,;])"
)
_EMPTY_ON = re.compile(
    r"\bcandidate (?:returns|returned|gives|gave) (?:an? )?(?:empty|blank) (?:output|answer|response)s? "
    r"(?:on|for) r\d+(?:(?:, | and )r\d+)*"
)
_ENDS = re.compile(r"\"?(?:\W*$|[,;]| and\b| but\b| where| while| instead\b| (?:for|on) r\d)")


def miscopied(context: Context) -> Iterator[str]:
    """The truth, where a sentence is about one row and gives it something else."""
    sentence = context.sentence
    cited = {row_named_by(term) for term in sentence.terms if term("id")}
    rows = [row for row in context.rows if not cited or row.id in cited]
    for found in _stated(_EMPTY_ON, context):
        named = (row for row in rows if row.id.lower() in re.findall(_ID, found[0]))
        yield from (f"{row.id} has an output." for row in named if row.cells.get("output"))
    if len(rows) == 1 and len(cited) <= 1:
        if not context.sources.names_the_run(sentence):
            yield from _its_values(rows[0], context)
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


def _its_values(row: ShownRow, context: Context) -> Iterator[str]:
    """A score or a rank that is given to one arm is among that arm's."""
    moves = (m for m in _MOVED.finditer(context.sentence.low) if not context.sentence.supposes(m.start(1)))
    said = [pair for found in moves for pair in found.groupdict().items()]
    said += [(found[1], "1") for found in _stated(_RANKED_FIRST, context) if _has_ranks(context)]
    if context.brief.scoring.run.type == "judge":
        said += [(found[1], found[2]) for found in _stated(_ARM_SCORED, context)]
    for arm, written in said:
        own = {n: v for n, v in row.values.items() if n.startswith("baseline_") == (arm == "baseline")}
        own = {name: value for name, value in own.items() if "rank" in name or not _has_ranks(context)}
        (figure,) = read_figures(written)
        if own and not any(figure.rounds_from(float(value)) for value in own.values()):
            yield f"{row.id} has {', '.join(f'{name} {value}' for name, value in own.items())}."
            return


def _has_ranks(context: Context) -> bool:
    return context.brief.scoring.run.type == "retrieval" and "score" not in context.sentence.low


def _its_grades(row: ShownRow, context: Context) -> Iterator[str]:
    has_passed = "passed" in (row.result, row.baseline_result) and not row.is_misgraded
    if has_passed and not context.names_a_column and _stated(_BOTH_FAIL, context):
        yield f"{row.described()}."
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
        other = row.cells.get("baseline" if found[1] == "candidate" else "output", "").lower().strip(". ")
        says_other = sentence.low.startswith(other, found.end()) and other not in given.lower()
        is_swapped = says_other and given and _ENDS.match(sentence.low, found.end() + len(other))
        if (said and same_text(given) in {*map(same_text, labels)} - said) or (is_swapped and not labels):
            yield f"On {row.id} the {found[1]} answered {quoted(given)}."
