"""Check a claim about the run against its scoring."""

from collections.abc import Sequence

from ..core.phrases import quoted
from .results import Assertion, BarResult, Claim, Margin, Measures
from .statements.assertions import ASSERTIONS
from .statements.known import Known
from .statements.meaning import Scope
from .statements.reading import Reading
from .statements.sentence import Sentence, sentences
from .statements.stated import check_figure
from .statements.vocabulary import metrics_in


def check_claim(text: str, measures: Measures, bars: Sequence[BarResult], margin: Margin | None) -> Claim:
    known = Known(measures, bars, margin)
    named = tuple(part.name for part in known.mentions(text.lower()))
    scope, said = Scope(named, side="", metrics=metrics_in(text.lower().replace("_", " "))), list[Assertion]()
    for sentence in (Sentence(each, known) for each in sentences(text)):
        said += filter(None, (check_figure(Reading(sentence, figure, scope)) for figure in sentence.figures))
        said += (found for read in ASSERTIONS for found in read(sentence, scope))
    statements = tuple(dict.fromkeys(said))
    problems = tuple(problem(found) for found in statements if not found.supported)
    return Claim(text, not problems if statements else None, statements, problems)


def problem(found: Assertion) -> str:
    if found.actual is None:
        return f"{quoted(found.text)} is not a figure of this run"
    return f"{quoted(found.text)} does not hold, as {found.actual}"
