"""How the judge stands to the human labels and to its pass mark, in words without a figure."""

import re
from collections.abc import Iterator

from ...core.phrases import counted
from ..results import Assertion, JudgeAgreement
from .frames import is_confined
from .meaning import Scope
from .sentence import Sentence

_ENDS = r"(?=\W*$|[,;])"
_PEOPLE = r"(?:the )?(?:humans?|people)(?: (?:label|grade|rater|reviewer)s)?"
_NO_HUMAN_LABELS = re.compile(rf"\b(?:there are|(?:run|eval) has) no human labels{_ENDS}")
_THROUGHOUT = r"(?:on (?:every|each|all) (?:labell?ed )?rows?|perfectly|completely|every time)"
_AGREE_THROUGHOUT = re.compile(
    rf"\b(?:judge (?:and {_PEOPLE} agreed?|agree[sd] with {_PEOPLE}) {_THROUGHOUT}"
    rf"|judge (?:always agrees|never disagrees|agrees {_THROUGHOUT}) with {_PEOPLE}"
    rf"|judge and {_PEOPLE} (?:always agree|never disagree)|judge matches (?:every|all the) human \w+"
    rf"|there (?:is|are) no disagreements? between the judge and {_PEOPLE}){_ENDS}"
)
_LEANS = re.compile(
    r"\bjudge is (?:\w+ly |much |far )?(?:(?P<harsh>harsher|stricter|tougher|more (?:strict|severe))"
    rf"|softer|kinder|more (?:lenient|generous|forgiving)) than {_PEOPLE}{_ENDS}"
)
_CORRECTING = re.compile(
    r"\b(?:(?:correct|allow|adjust|account)ing for (?:[\w']+ ){1,4}|the correction )"
    r"(?:(?P<up>raises|lifts|increases)|lowers|reduces|cuts) (?:the|its) (?:candidate's )?"
    r"(?:pass rate|rate|figure|estimate)\b"
)
_ONCE_CORRECTED = re.compile(
    r"\b(?:after|once) (?:correct|allow|adjust|account)(?:ing|ed) for (?:[\w']+ ){0,3}[\w']+, "
    r"(?:the|its) (?:candidate's )?(?:pass rate|rate|figure|estimate) (?:(?P<up>rises|climbs)|falls|drops)\b"
)
_BESIDE_THE_MARK = re.compile(
    r"\b(?:mean|average)(?: score)?(?: of [\d.]+)? (?:is|sits|stays|remains|lies) "
    r"(?:just |well |still |\w+ly )?"
    rf"(?:(?P<above>above|over)|below|under) the (?:pass(?:ing)? mark|passing score)(?: of [\d.]+)?{_ENDS}"
)


def its_human_labels(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """That there are none, that the judge matches them all, or which way it leans."""
    judge = sentence.known.measures.agreement.judge_human
    if not judge:
        return
    if said := _stated(_NO_HUMAN_LABELS, sentence, scope):
        yield Assertion(said[0], "count", False, f"{judge.n} rows have one")
    if said := _stated(_AGREE_THROUGHOUT, sentence, scope):
        yield Assertion(said[0], "count", judge.agree == judge.n, f"they agree on {judge.agree} of {judge.n}")
    if said := _stated(_LEANS, sentence, scope):
        lenient, harsh, actual = leaning(judge)
        yield Assertion(said[0], "count", harsh > lenient if said["harsh"] else lenient > harsh, actual)


def leaning(judge: JudgeAgreement) -> tuple[int, int, str]:
    """The rows that the judge alone passes, those that it alone fails, and both in words."""
    lenient, harsh = (rate.n - (rate.count or 0) for rate in (judge.specificity, judge.sensitivity))
    return lenient, harsh, f"it alone passes {counted(lenient, 'row')}, and alone fails {harsh}"


def the_correction(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    metrics = sentence.known.measures.metrics
    raw, corrected = metrics.get("pass_rate"), metrics.get("corrected_pass_rate")
    said = _stated(_CORRECTING, sentence, scope) or _ONCE_CORRECTED.search(sentence.low)
    said = None if sentence.terms.has("baseline") or scope.side == "baseline" else said
    if said and raw and corrected and raw.value is not None and corrected.value is not None:
        holds = corrected.value > raw.value if said["up"] else corrected.value < raw.value
        yield Assertion(said[0], "figure", holds, f"it takes it from {raw.display} to {corrected.display}")


def the_mean_and_the_mark(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    mean, rule = measures.metrics.get("mean_score"), measures.run.scale
    said = None if sentence.terms.has("baseline") else _stated(_BESIDE_THE_MARK, sentence, scope)
    if said and mean and mean.value is not None and rule and rule.pass_mark is not None:
        holds = mean.value > rule.pass_mark if said["above"] else mean.value < rule.pass_mark
        actual = f"the mean score is {mean.display}, and the pass mark is {rule.pass_mark:g}"
        yield Assertion(said[0], "figure", holds, actual)


def _stated(pattern: re.Pattern[str], sentence: Sentence, scope: Scope) -> re.Match[str] | None:
    """Of the whole run, and neither supposed nor denied."""
    is_of_another = scope.of_rows or scope.part or scope.side == "baseline" or sentence.parts
    said = None if is_of_another else pattern.search(sentence.low)
    if not said or sentence.supposes(said.start()) or is_confined(sentence):
        return None
    lead = sentence.between(sentence.clause_at(said.start()).start, said.start())
    return None if lead.negations else said
