"""Wordings that leave no doubt about what a figure is, so that no other reading of it is tried."""

import re

from .cues import HEDGE
from .setting import Setting
from .vocabulary import ROWS

_ENDS = r"(?=\W*$|[,;]| and\b| but\b)"
_EXACT = re.compile(
    rf"(?:(?: of(?: the| its)?)? {ROWS})? (?:(?:are|were) exact(?: matches\b|{_ENDS})|exactly match"
    r"|match(?:ed)? (?:(?:the|their) references? )?exactly)"
)
_EXACT_ON = re.compile(
    r"\b(?:(?:is|was) exact(?:ly right)?|(?:match|reproduc)\w+ (?:the references? )?(?:exactly|verbatim))"
    r" (?:on|in) (?:only )?$"
)
_THE_RUN_HAS = re.compile(rf"\b(?:(?:eval|run|set) (?:has|covers|contains)|there are) {HEDGE}$")
_PARTS = re.compile(rf" (slices|labels){_ENDS}")
_HAVE_A_LABEL = re.compile(rf"(?: of the)? {ROWS} (?:have|carry) (?:a )?human labels?{_ENDS}")
_PEOPLE = r"\b(?:people|humans?)"
_PEOPLE_LABELLED = re.compile(rf"{_PEOPLE} labell?ed {HEDGE}$")
_PEOPLE_PASS = re.compile(rf"{_PEOPLE} pass(?:e[sd]| rate (?:is|was|of))? {HEDGE}$")


def named_outright(at: Setting) -> frozenset[str] | None:
    measures, figure = at.sentence.known.measures, at.figure
    if at.sentence.parts or at.scope.of_rows or at.sentence.supposes(figure.start):
        return None
    is_exact = _EXACT.match(at.after) or (figure.out_of and _EXACT_ON.search(at.near))
    if "exact_match" in measures.metrics and is_exact:
        return frozenset({"exact_match"})
    parts = _PARTS.match(at.after) if _THE_RUN_HAS.search(at.near) else None
    if parts and (parts[1] == "slices" or measures.classes):
        return frozenset({parts[1]})
    if not (judge := measures.agreement.judge_human):
        return None
    if _HAVE_A_LABEL.match(at.after) or (
        _PEOPLE_LABELLED.search(at.near) and re.match(rf" {ROWS}{_ENDS}", at.after)
    ):
        return frozenset({"labelled by the human"})
    is_of_all = not figure.is_whole or (figure.out_of or 0) >= judge.n
    if is_of_all and _PEOPLE_PASS.search(at.near):
        return frozenset({"passed by the human", "corrected_pass_rate"})
    return None
