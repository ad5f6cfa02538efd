"""The checks on free prose about a run, such as an agent's summary: it has no fields to hold it to."""

import re
from collections.abc import Iterator

from ..core.phrases import listed, quoted
from ..scoring.claims import check_claim
from ..scoring.results import Claim
from ..scoring.statements.sentence import Sentence, sentences
from .brief import Brief, Violation
from .row_statements import misdescribed
from .sources import ROW_ID
from .verdict import says_ship

_THE_GATE_SAYS = re.compile(
    r"\b(?:gate|decision|verdict|evaldesk)(?: \w+)? ?(?:says|said|is|was|:|returned"
    r"|gives) ?\W*(?:to )?(ship|hold|fix)\b"
)
_LISTS_REGRESSIONS = re.compile(r"\bregress(?:ions|ed rows)(?: are| were|:) ((?:r\d+(?:,? and |, )?)+)")


def check_summary(text: str, brief: Brief) -> tuple[Claim, list[Violation]]:
    scoring = brief.scoring
    claim = check_claim(text, scoring, scoring.ship_bars, scoring.gate.margin)
    found = [Violation("claim_unsupported", "", f"{problem}.") for problem in claim.problems]
    if not claim.statements:
        found.append(Violation("nothing_to_check", "", "It states no figure or result that can be checked."))
    for sentence in sentences(text):
        found += (*_about_the_decision(sentence.lower(), brief), *_about_rows(sentence, brief))
    return claim, list(dict.fromkeys(found))


def _about_the_decision(sentence: str, brief: Brief) -> Iterator[Violation]:
    gate, said = brief.scoring.gate, _THE_GATE_SAYS.search(sentence)
    if (said and not gate.decision.startswith(said[1])) or (
        says_ship(sentence) and "ship" not in gate.allowed_verdicts
    ):
        yield Violation("verdict_not_allowed", "", f"The gate says {gate.decision}.")


def _about_rows(sentence: str, brief: Brief) -> Iterator[Violation]:
    scoring = brief.scoring
    for match in ROW_ID.finditer(sentence):
        if not 1 <= int(match[1]) <= scoring.run.rows:
            yield Violation("unknown_row", "", f"The run has no row {quoted(match[0])}.")
    regressed = scoring.comparison.regression_ids if scoring.comparison else ()
    named = _LISTS_REGRESSIONS.search(sentence.lower())
    if named and set(re.findall(r"R\d+", named[1].upper())) - set(regressed):
        yield Violation("row_misdescribed", "", f"The rows that regressed are {listed(regressed) or 'none'}.")
    for truth in misdescribed(Sentence(sentence, brief.known), {row.id.lower(): row for row in brief.rows}):
        yield Violation("row_misdescribed", "", truth)
