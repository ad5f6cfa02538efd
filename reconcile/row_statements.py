"""What a verdict's prose says became of a row."""

import re
from collections.abc import Iterator

from ..scoring.statements.sentence import Sentence
from .brief import ShownRow

_ROWS = r"(?P<rows>(?:\br\d{1,9}\b(?:,? and |, (?=r\d))?)+)"
_ASIDE = r"(?:,[^,]{1,60},| \([^()]*\))?"
_RESULT = (
    r"(?:(?P<regressed>regress(?:ed|es)?|an? (?:\w+ )?regression|(?:the only |new |genuine "
    r"|real )?regressions?|(?:one of|among) the (?:\w+ )?regressions"
    r"|broke|newly fail\w+|used to pass)|(?P<won>an? (?:\w+ )?win|(?:one of|among) the (?:\w+ )?wins|fixed"
    r"|improved)"
    r"|(?P<failed>fail(?:s|ed|ing)?|wrong)|(?P<passed>pass(?:es|ed|ing)?|correct(?:ly)?|right))"
)
_WHERE = (
    r"(?: (?:in|on|under|for|with|by) (?:the )?(?:(?P<before>baseline|old \w+)|(?P<both>both"
    r"|either)\b[a-z ]*|candidate|new \w+)| (?P<earlier>before|previously))?"
    r"(?=\W*$|[,;:]| (?:now|here|too|as well|because|introduced|and|but|while|caused|this time)\b)"
)
_OF_A_ROW = re.compile(
    rf"{_ROWS}{_ASIDE}(?P<words>(?: (?:both|all|also|has|have|now|still|is|are|was|were|did|does|do|not"
    rf"|already|been|answered|handled|no longer)|n't)*) {_RESULT}{_WHERE}"
)
_OF_AN_ARM = re.compile(
    r"\b(?:(?P<before>baseline)|candidate|(?P<both>both arms))(?P<words>(?: (?:also|now|still|already|did"
    r"|does|not)|n't)*) "
    r"(?:(?P<regressed>regress(?:ed|es) on|broke|breaks)|(?P<won>fixe[sd])|(?P<failed>fail(?:s|ed)?)"
    rf"|(?P<passed>pass(?:es|ed)?))(?: on)? {_ROWS}(?!'s)"
)


def misdescribed(sentence: Sentence, rows: dict[str, ShownRow]) -> Iterator[str]:
    """The truth about each row of which the sentence says something else. `rows` is by lower-case id."""
    # "R4, which the candidate broke" says what "the candidate broke R4" does, and says it even in advice.
    for row, verb in re.findall(
        r"\b(r\d+), which (?:the candidate|this change|the change) (broke|fixed)\b", sentence.low
    ):
        before, now = ("passed", "failed") if verb == "broke" else ("failed", "passed")
        if row in rows and (rows[row].baseline_result, rows[row].result) != (before, now):
            yield _truth(rows[row])
    for said in (*_OF_A_ROW.finditer(sentence.low), *_OF_AN_ARM.finditer(sentence.low)):
        if sentence.supposes(said.start()) or re.search(
            r"\b(?:gets?|got|neither|nor) $", sentence.low[: said.start()]
        ):
            continue
        negated = bool(re.search(r"not|n't|no longer", said["words"]))
        for row in filter(None, map(rows.get, re.findall(r"r\d+", said["rows"]))):
            if (not negated) not in _could_mean(said, row, sentence):
                yield _truth(row)


def _truth(row: ShownRow) -> str:
    earlier = f", and {row.baseline_result} in the baseline" if row.baseline_result else ""
    return f"{row.id} {row.result} in the candidate{earlier}."


def _could_mean(said: re.Match[str], row: ShownRow, sentence: Sentence) -> set[bool]:
    """Whether it is so, for each arm that the words could be about."""
    if said["regressed"] or said["won"]:
        return {
            row.regressed if said["regressed"] else (row.result, row.baseline_result) == ("passed", "failed")
        }
    result = "failed" if said["failed"] else "passed"
    now, before = row.result == result, row.baseline_result == result
    if said["both"]:
        return {now and before}
    if said["before"] or said.groupdict().get("earlier") or "already" in said["words"]:
        return {before}
    present = re.search(r"now|still|candidate|new |no longer", said[0]) or (said[result] or "").endswith("s")
    named = any(not arm["candidate"] and arm.start() < said.start() for arm in sentence.arms)
    return {now} if present and not named else {now, before}
