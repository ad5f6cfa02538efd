"""That the change is more than chance. The sign test alone decides; where inputs repeat, by input too."""

import re
from collections.abc import Iterable, Iterator

from ..metrics import p_value
from ..repeats import comparisons, is_significant
from ..results import Assertion, ScoreResult, Slice
from .facts import Fact
from .meaning import Scope
from .sentence import Sentence
from .vocabulary import A_PART, BASELINE, DETERMINER, DIRECTION, NEGATION, WHOLE_RUN

_CHANCE = (
    r"(?:(?:just|mere|merely|simply|pure|purely|only|a|an|the|random|sampling|statistical|run-to-run"
    r"|ordinary|normal|expected) )*"
    r"(?:chance|noise|fluke|luck|variation|variance|art[ei]fact|coincidence|accident|fluctuation|randomness"
    r"|margin of error|sampling error)"
)
_A_CHANGE = (
    r"(?:improvement|gain|drop|change|difference|regression|result|increase|decrease|decline|effect|lift|win|loss|shift|rise|fall"
    r"|degradation|deterioration|upgrade|movement|delta|edge|advantage|lead|uplift|boost|dip|jump|reduction)s?"
)
_WORD = re.compile(
    r"\b(?P<non>in|non-?)?significant(?:ly)?\b(?=(?! [a-z\d])|(?<=ally significant)|(?<=ally insignificant)"
    r"|(?<=ly) (?!longer|shorter|more (?!acc)|less (?!acc))"
    rf"| (?:[\w.%+-]+ ){{0,2}}?{_A_CHANGE}\b(?! (?:to|in|of) (?:the )?(?:prompt|rubric|model))"
    r"| (?:at|and|but|or|by|on|in|under|with|for|given|despite|according|here|overall|even|either|so"
    r"|because|yet|once|when|after|though|enough|per|as|p)\b)"
    r"|\b(?:reach|achiev|attain|clear|pass|meet|met|show|establish|confirm|cross|has|have|with|lack"
    r"|short of|miss|no|without)\w*(?: the| any| of)?(?: statistical| usual"
    r"| conventional)?(?P<noun> significance)\b(?! test)"
    r"|\bsignificance(?= (?:is|was|has|has been)(?: not|n't| never)? (?:been )?(?:reached|established"
    r"|achieved|confirmed|shown|met|attained))"
)
_MORE_THAN_CHANCE = re.compile(
    r"\bstatistical evidence\b|\bconclusively\b|\bstatistically (?:reliable|real|meaningful|robust|solid"
    r"|sound|confirmed|proven|distinguishable"
    r"|supported|conclusive|detectable|established|credible|different|clear)"
    r"|\b(?:beyond|outside|exceeds?|more than|(?:larger|bigger|greater) than|rules? out|ruled out"
    rf"|too \w+ to be|unlikely to be)(?: of| due to| explained by)? {_CHANCE}\b"
    rf"|\b{_CHANCE} (?:can|is|has|was|cannot|can't)(?: not)?(?: be| been)? (?:ruled out|excluded)"
    r"|\breject\w* the (?:null|hypothesis)|\bnull\b[a-z ]{0,40}? (?:is|was|can be"
    r"|cannot be)(?: not)? rejected"
    r"|\b(?:holds? up|survives?|pass(?:es)?|clears?)(?: under| in)? (?:the|a) (?:paired |sign "
    r"|significance |statistical )+test"
    r"|\bdiffers? at the [\w %]*level|\btest (?:confirms|supports|backs|establishes)\b"
    rf"|\b{_A_CHANGE} is (?:not )?(?:real|genuine|conclusive)\b"
)
_CHANCE_ALONE = re.compile(
    r"\b(?:within|inside|be|is|are|was|reflects?|like|from|by|due to|down to|consistent with"
    r"|compatible with|attributable to|not)(?: \w+ly| well)?(?: the (?:range|bounds|realm) of| due to"
    rf"| down to| explained by)? {_CHANCE}\b(?![ -](?:in the|of the|label|to|that))"
    r"|\bindistinguishable\b|\binconclusive\b|\bn\.s\b|\ba wash\b"
    r"|\bstatistical(?:ly)? (?:tie|tied|dead heat|equivalent|flat|the same)\b"
    r"|(?P<own>\b(?:cannot|can't|could not) (?:\w+ly )?(?:tell|distinguish|separate|be (?:\w+ly )?(?:told"
    r"|distinguished|separated))\b(?=[a-z ]*(?:apart|from (?:noise|zero|chance|the baseline)|two arms)))"
)
_DENIED_AFTER = re.compile(r" (?:is|was|has)(?: not| never|n't)")
_ZERO = re.compile(
    r"\b(?P<verb>(?:in|ex)clud|cross|span|contain|straddl|overlap|cover)\w* (?:zero|0)\b(?!\.\d)"
    r"|\b(?:entirely|wholly) (?:above|below) (?:zero|0)\b(?!\.\d)"
)


def significance(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    said: dict[tuple[int, int], tuple[re.Match[str], bool]] = {}
    for pattern in (_WORD, _MORE_THAN_CHANCE, _CHANCE_ALONE):
        for word in pattern.finditer(sentence.low):
            if (asserted := _is_asserted(sentence, word)) is not None:
                said.setdefault(sentence.clause(word.start()), (word, asserted))
    for (start, stop), (word, asserted) in said.items():
        text = sentence.clause_text(word.start())
        if not asserted and (moved := _a_mean_that_moved(sentence)):
            yield Assertion(
                text, "significance", False, f"{moved.described()}, with an interval that excludes zero"
            )
            continue
        own = _own_tests(sentence, (part.name for part in sentence.parts if part.sure and part.start < stop))
        if own:
            actual = f"it is {'' if any(own) else 'not '}confirmed by its own test"
            yield Assertion(text, "significance", asserted in own, actual)
            continue
        of_the_run = sentence.metrics or re.search(rf"{WHOLE_RUN}|\bchange\b", sentence.low)
        of_a_part = not of_the_run and (
            asserted in _own_tests(sentence, scope.named) or A_PART.search(sentence.low)
        )
        primary = sentence.known.measures.primary
        of_another = (
            word.re is not _WORD
            and sentence.metrics
            and all(primary not in sentence.topics(m) for m in sentence.metrics)
        )
        if not of_a_part and not of_another:
            yield from _of_the_change(sentence, (start, stop), asserted, text)


def _is_asserted(sentence: Sentence, word: re.Match[str]) -> bool | None:
    """Whether the words say that the change is significant, or that it is not; None if they say neither."""
    start = sentence.clause(word.start())[0]
    lead = re.sub(r"\bno (?:doubt|question)\b", "", sentence.low[start : word.start()])
    negated = bool(
        NEGATION.search(lead + word[0].replace("of no ", "")) or _DENIED_AFTER.match(sentence.low, word.end())
    )
    if word.re is _CHANCE_ALONE:
        # "It could be noise" is how a denial is worded, and no supposition.
        if re.search(r"\b(?:if|whether|unless)\b|\?", sentence.low) or re.search(
            r"\br\d+\b|\blabels?\b|\bjudge\b", lead
        ):
            return None
        return negated and not word["own"]
    if (
        re.search(
            r"\b(?:mistake|wrong|premature|misleading|unsafe|too (?:early|small|few|weak)(?: \w+)?) to\b",
            lead,
        )
        and "chance" not in word[0]
    ):
        return False
    if sentence.supposes(word.start()) or (re.search(r"\b(?:any|to) $", lead) and not negated):
        return None
    return not (negated or word.groupdict().get("non") or word[0].startswith("miss"))


def _a_mean_that_moved(sentence: Sentence) -> Fact | None:
    """The sign test is blind to a mean, so it cannot show that a named mean has not changed."""
    columns = [part.name for part in sentence.parts if sentence.known.is_column(part.name)]
    topics = frozenset[str]().union(*map(sentence.topics, sentence.metrics)) or (
        {"mean_score"} if columns else set()
    )
    if sentence.known.measures.primary in topics:
        return None
    ends = {
        f.bound: f
        for f in sentence.known.facts(columns[:1] or [None])
        if f.side == "change" and f.topic in topics
    }
    return ends["value"] if len(ends) == 3 and ends["low"].value * ends["high"].value > 0 else None


def _own_tests(sentence: Sentence, names: Iterable[str]) -> list[bool]:
    parts = [part for name in names for part in sentence.known.parts.get(name, ())]
    slices = [
        test.confirmed
        for p in parts
        if isinstance(p, Slice)
        for test in (p.weakness_test, p.change_test)
        if test
    ]
    return slices + [p.comparison.significant for p in parts if isinstance(p, ScoreResult) and p.comparison]


def _of_the_change(
    sentence: Sentence, clause: tuple[int, int], asserted: bool, text: str
) -> Iterator[Assertion]:
    measures = sentence.known.measures
    both = comparisons(measures)
    if not both:
        if asserted:
            yield Assertion(
                text, "significance", False, "there is no baseline with paired rows to test against"
            )
        return
    weakest = max(found.p_value or 0 for found in both)
    by_input = "" if weakest == both[0].p_value else " with each input counted once"
    actual = f"the sign test gives {p_value(weakest)}{by_input}"
    ways = {found.lastgroup in ("up", "better") for found in DIRECTION.finditer(sentence.low, *clause)}
    of_baseline = bool(re.match(rf"\W*{DETERMINER}?{BASELINE}", sentence.low[clause[0] :]))
    of_failures = any("failed" in sentence.topics(metric) for metric in sentence.metrics)
    rose = (both[0].wins > both[0].regressions) != (of_baseline != of_failures)
    holds = is_significant(measures) and (not ways or rose in ways)
    other_way = ", in the other direction" if is_significant(measures) and not holds else ""
    yield Assertion(text, "significance", holds == asserted, actual + other_way)


def interval_and_zero(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    inside = {found.change.low <= 0 <= found.change.high for found in comparisons(measures) if found.change}
    named = [*map(sentence.topics, sentence.metrics), *([scope.topics] if scope.topics else [])]
    if not inside or sentence.parts or any(measures.primary not in topics for topics in named):
        return
    for word in _ZERO.finditer(sentence.low):
        if not sentence.supposes(word.start()):
            negated = bool(NEGATION.search(sentence.low, sentence.clause(word.start())[0], word.start()))
            actual = f"the change's interval {'includes' if True in inside else 'excludes'} zero"
            says_inside = (word["verb"] not in ("exclud", None)) != negated
            yield Assertion(sentence.clause_text(word.start()), "significance", says_inside in inside, actual)
