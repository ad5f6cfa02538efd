"""Counted facts, stated without a figure: that there are none of something, or some, or more of it."""

import re
from collections.abc import Iterator

from ..planning import SMALL_SAMPLE
from ..results import Assertion
from .figures import Figure
from .meaning import Scope
from .reading import Reading
from .sentence import Sentence
from .vocabulary import (
    A_PART,
    BASELINE,
    CANDIDATE,
    DEED,
    DEEDS,
    DETERMINER,
    NEGATION,
    OUTCOME,
    OUTCOMES,
    ROWS,
    topics_of,
)

_NONE = re.compile(
    r"\b(?:no(?! longer| other| further| more| single| strict| net| doubt| clear| real| significant)"
    r"|not (?:one(?! of)|a single|any)|none(?= of| regress| fail| were| are| is)|nothing|neither"
    r"|without(?: any| a single| \w+ing (?:any|a single))?|free (?:of|from)|(?:absence|lack) of(?: any)?"
    r"|avoids?(?: any)?"
    r"|(?:not|never)(?: been able to)? \w+ (?:any|a single))\b|n't \w+ (?:any|a single)\b"
)
# What can follow "no regressions" without making it a denial of only some kind of them.
_CLOSING = re.compile(
    rf"(?: (?:{ROWS}|at all|whatsoever|were|was|are|is|ha[sv]e?|been|found|seen|observed|detected"
    r"|occurr?(?:ed)?|appear\w*|remain\w*|exist\w*"
    r"|introduced|present|reported|recorded|identified|flagged|surfaced|emerged|here|anywhere|overall|now"
    r"|left|(?:show|turn)\w* up|nor .*|or \w+"
    r"|to (?:report|speak of|worry about|\w+)|fail\w*|pass\w*|(?:makes?|means?) .*|in the comparison"
    r"|by the \w+|of any kind"
    r"|behind|out|back))*"
)
_EVERY = (
    r"(?:all|every|each)(?: of)?(?: the| single| one of the)?(?: \d+)?(?: paired"
    rf"| scored)?(?: {ROWS})?(?:thing)?"
)
_KEPT = (
    rf"(?:that |which )?(?:(?:the )?{BASELINE} (?:passed|got right|handled|solved)|(?:passed|worked"
    r"|was right) (?:before|previously|(?:in|on|under) the baseline)|used to (?:pass|work))"
)
# Each says that there are none of its topic.
_ALL = (
    (
        "regressions",
        r"\bregression-free\b|\b(?:strict|pure|pareto) (?:improvement|superset)"
        rf"|\bstrictly (?:better|dominat\w+)|\b{_EVERY} {_KEPT}.{{0,30}}\b(?:still|also|too"
        r"|continues? to)\b.*"
        rf"|\b{_EVERY} previously[ -]\w+ {ROWS} (?:still|continues? to|remains?).*"
        rf"|\b(?:keeps|preserves|retains) {_EVERY} (?:{_KEPT}|previous\w*|baseline).*"
        rf"|\b(?:matches or (?:beats|exceeds)|at least as (?:good|well)).{{0,25}} on {_EVERY}"
        r"|\bwithout (?:breaking|losing|regressing on) anything",
    ),
    (
        "regressions",
        (
            r"(?:\bnot|n't|\bnever) (?:regress(?:ed|es)?|(?:break|broke"
            rf"|lose) anything)(?: on any(?: single)? {ROWS}| anywhere)?|\b(?:breaks|broke|loses) nothing"
        ),
    ),
    (
        "failed",
        rf"\b{_EVERY}(?: (?:now|were|was|are|is|has|have|been|answered|handled))* (?:pass(?:es|ed|ing)?"
        rf"|correct(?:ly)?|right|succeeded)\b|\b(?:passe[sd]|solves) {_EVERY}"
        rf"|\bgets? {_EVERY} right|\bnever (?:fails|gets \w+(?: \w+)? wrong)"
        r"|\b(?:a perfect (?:score|run|record)|flawless|a clean sweep)",
    ),
    (
        "unscored",
        (
            rf"\b{_EVERY}(?: (?:were|was|are|is|has|have|been|an?|got|received|could be|\w+ly))* (?:scored"
            rf"|graded|score|grade|evaluated)\b|\b(?:scored|graded) {_EVERY}"
            r"|\b(?:coverage is complete|(?:full|complete) (?:scoring )?coverage)"
        ),
    ),
    (
        "empty",
        rf"\b{_EVERY}(?: (?:were|was|are|is|has|have|an?|got|received|produced|returned|came back"
        r"|with))* (?:answered|answer|output|response|non-?empty)\b"
        rf"|\b(?:answered|responded to|(?:answer|output|response) (?:for|on|to)) {_EVERY}"
        rf"|\bnon-?empty \w+ (?:every time|(?:for|on) {_EVERY})|\bnever (?:returned|returns|gave|produced"
        r"|came back) (?:an? )?(?:empty|blank)",
    ),
    (
        "regressions",
        rf"\bnothing {_KEPT} (?:has |is )?(?:now )?(?:broke\w*|fail\w*|regress\w*)"
        r"|\bnone of the (?:\w+'s |remaining )?(?:failures|errors) (?:is|are) new"
        r"|\ball(?: of)?(?: the)?(?: remaining)? (?:failures|errors) (?:are"
        r"|were) (?:inherited(?: from the baseline)?|pre-?existing|carried over.*)",
    ),
    (
        "failed",
        (
            rf"\b(?:succeed(?:s|ed) on|approved|accepted) {_EVERY}(?: candidate's {ROWS})?"
            rf"|\b{_EVERY} match(?:es|ed)? (?:its|the|their) references?"
        ),
    ),
    (
        "regressions",
        (
            rf"(?:\bnot|n't|\bwithout) (?:break|los)\w* any(?: existing| other)?(?: {ROWS})?"
            r"|\bno slice regressed|\bfailures were already fail\w+ (?:in|under) the baseline"
        ),
    ),
    ("unpaired", rf"\b{_EVERY} (?:(?:were|was|are|is) )?paired\b"),
)
_ALL_PATTERNS = tuple((topic, re.compile(pattern)) for topic, pattern in _ALL)
_SOME = re.compile(
    r"\b(?:some|several|many|a few|multiple|there (?:are|were)|introduce[sd]"
    rf"|cause[sd]) (?:{ROWS} )?regress(?:ions|ed)\b"
)
_OUTNUMBER = (
    re.compile(
        rf"\b(?P<way>more|fewer|less) (?:{ROWS} )?(?:were |was )?(?P<one>\w+) than (?:were "
        r"|it has )?(?P<other>\w+)"
    ),
    re.compile(
        rf"\b(?P<one>\w+) (?P<way>more|fewer|less)(?: {ROWS})? than (?:it|were|was|they) (?P<other>\w+)"
    ),
    re.compile(
        r"\b(?P<one>\w+) (?:\w+ly |far )?(?P<way>(?:are )?(?:outnumber|outweigh"
        r"|exceed)\w*(?: by)?) (?:the |its )?(?P<other>\w+)"
    ),
)
_OUTCOME, _DEED = re.compile(OUTCOME), re.compile(DEED)
_COUNTED = frozenset({"regressions", "wins", "failed", "unscored", "empty", "unpaired"})

_BAR = r"(?:bar|threshold|target|requirement|required (?:level|rate|\w+))s?\b"
_BAR_RESULT = re.compile(
    r"\b(?:(?P<met>clear(?:s|ed|ing)?|meet(?:s|ing)?|met|pass(?:es|ed)?|exceed(?:s|ed|ing)?|reach(?:es|ed)?|beats?|satisf\w+|above|over|hits?|surpass\w+|makes|tops)"
    r"|miss(?:es|ed|ing)?|fail(?:s|ed)?|below|under|beneath|(?:short"
    rf"|shy) of) {DETERMINER}(?:[\w%.@-]+ ){{0,3}}?{_BAR}"
    rf"|\b{_BAR}(?: of \S+| \([^)]*\))?(?::| is| was| are| were| has| have| remains)?(?: not|n't| \w+ly"
    r"| been)* "
    r"(?:(?P<was_met>cleared|met|reached|satisfied|passed|exceeded|achieved)|missed|unmet"
    r"|failed)\b(?! (?:only )?(?:if|when|once))"
)
_NOT_THE_METRIC = re.compile(rf"interval|bound|\bend\b|worst|\bci\b|kappa|\bp\b|significan|\br\d+|\b{ROWS}\b")
_SAMPLE = r"(?:sample|eval|set|run|dataset)(?: size)?"
_OF_THE_RUN = (
    (
        "repeats",
        (
            r"\bno (?:duplicate|repeat)\w*(?: inputs| rows)?\W*$|\b(?:all|every)(?: the)? inputs? (?:is"
            r"|are) (?:unique|distinct)"
        ),
    ),
    (
        "size",
        (
            rf"\b{_SAMPLE} is (?:not (?:too )?small|not an? (?:worry|concern|problem|issue)|(?:\w+ )?(?:large"
            rf"|big) enough|sufficient|adequate|ample|large\W*$)|\b(?:thousands|hundreds) of {ROWS}"
        ),
    ),
    (
        "baseline",
        (
            r"\b(?:there (?:is|was)|has|have|with) no baseline(?: in this run| to compare\w*(?: \w+)?| run"
            r"| here)?(?=\W*$|,)|\bno baseline (?:was|is) (?:provided|run|given|available|sent|supplied)"
        ),
    ),
    (
        "bar",
        (
            r"\bno (?:ship |release )?(?:bar|threshold) (?:was|is|has been) (?:set|defined|given|specified"
            r"|configured)(?! (?:for|on))|\bthere is no ship bar\b(?! (?:for|on))"
        ),
    ),
)


def counts(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    low = sentence.low
    for word in _NONE.finditer(low):
        reading = Reading(sentence, Figure(*word.span(), 0, 0, "bare"), scope)
        if (outcome := reading.outcome_after()) and not NEGATION.search(reading.lead):
            said = low[word.end() : outcome[1]]
            if not re.search(r"(?:improvement|gain|loss)$", said):  # A direction, and no count.
                yield from _count_is(reading, outcome[0][0], outcome[1], none=True)
    for topic, pattern in (*_ALL_PATTERNS, ("regressions", _SOME)):
        for word in pattern.finditer(low):
            reading = Reading(sentence, Figure(*word.span(), 0, 0, "bare"), scope)
            hedged = re.search(r"\b(?:nearly|almost|virtually) $|\br\d+\b", reading.lead)
            of_others = re.search(
                rf"\b(?:other|remaining|these|those|{ROWS}|that|which) (?:\w+ )?$", reading.lead
            )
            if not hedged and not of_others and not NEGATION.search(reading.lead):
                yield from _count_is(reading, topic, word.end(), none=pattern is not _SOME)


def _count_is(reading: Reading, topic: str, end: int, none: bool) -> Iterator[Assertion]:
    sentence, at = reading.sentence, reading.figure.start
    closing = _CLOSING.match(sentence.low, end)
    rest = closing.end() if closing else end
    if (
        re.match(r"(?: \w+)? (?:fail|pass)\w* (?:in|under|on|before)", sentence.low[end:])
        and topic == "regressions"
        and "none of" in sentence.low
    ):
        return
    if re.match(r" (?:should|must|may|can|would|will)\b", sentence.low[end:]):
        return
    # "The absence of regressions is ..." takes it for granted, whatever follows.
    stop = (
        rest
        if sentence.low.startswith(("absence", "lack"), at)
        and not sentence.low.startswith((" in ", " on "), end)
        else sentence.predicate_end(rest)
    )
    goes_on = not sentence.only_links(
        rest,
        stop,
        spare=sentence.low.startswith((" in ", " upgrade", " release", " change", " improvement"), rest)
        and not sentence.narrows(rest, stop),
    )
    named = [part.name for part in sentence.parts if part.sure and part.start < stop]
    vague = any(not part.sure and len(part.name) > 2 for part in sentence.parts) or (
        not named and A_PART.search(sentence.low, reading.start, stop)
    )
    if (
        topic not in _COUNTED
        or goes_on
        or vague
        or sentence.supposes(at)
        or sentence.is_narrowed(reading.start)
    ):
        return
    sides = ("", *(reading.arms() if topic in ("failed", "empty", "unscored") else ()))
    facts = sentence.known.facts(named[-1:] or [None])
    found = next((f for f in facts if f.kind == "count" and f.topic == topic and f.side in sides), None)
    if found:
        yield Assertion(sentence.clause_text(at), "count", (found.value == 0) == none, found.described())
    elif topic == "regressions" and sentence.known.measures.comparison is None:
        yield Assertion(
            sentence.clause_text(at), "count", False, "there is no baseline, so regressions were not checked"
        )


def more_of_one(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """More wins than regressions, or the reverse."""
    comparison = sentence.known.measures.comparison
    if comparison is None or sentence.parts:
        return
    for word in (word for pattern in _OUTNUMBER for word in pattern.finditer(sentence.low)):
        pair = [_flip(word["one"]), _flip(word["other"])]
        lead = sentence.low[sentence.clause(word.start())[0] : word.start()]
        if (
            set(pair) == {"wins", "regressions"}
            and not sentence.supposes(word.start())
            and not NEGATION.search(lead)
        ):
            reverse = word["way"] in ("fewer", "less") or word["way"].endswith(" by")
            true = (comparison.wins > comparison.regressions) == ((pair[0] == "wins") != reverse)
            actual = f"wins are {comparison.wins}, and regressions {comparison.regressions}"
            yield Assertion(
                sentence.clause_text(word.start()),
                "count",
                true and comparison.wins != comparison.regressions,
                actual,
            )


def _flip(word: str) -> str | None:
    if match := _OUTCOME.fullmatch(word):
        return topics_of(match, OUTCOMES)[0]
    return topics_of(match, DEEDS)[0] if (match := _DEED.fullmatch(word)) else None


def ship_bars(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    named = frozenset[str]().union(*map(sentence.topics, sentence.metrics))
    bars = [
        bar for bar in sentence.known.bars if bar.metric.rpartition(".")[2] in named
    ] or sentence.known.bars
    if not bars or any(part.sure for part in sentence.parts):
        return
    for word in _BAR_RESULT.finditer(sentence.low):
        start = sentence.clause(word.start())[0]
        clause, lead = sentence.low[start : word.end()], sentence.low[start : word.start()]
        subjects = [
            arm for arm in sentence.arms if arm.start() < word.start() and not sentence.is_object(arm.start())
        ]
        doubted = re.search(r"interval|bound|worst", sentence.low[:start]) and not re.search(CANDIDATE, lead)
        of_another = _NOT_THE_METRIC.search(clause) or (subjects and not subjects[-1]["candidate"]) or doubted
        wished = re.search(
            r"(?<!yet)(?<!fails)(?<!failed)(?<!enough)(?<!manages) to $|\b(?:before|for|by|of) $|\bcan\b",
            lead,
        )
        if (
            of_another
            or wished
            or sentence.supposes(word.start())
            or (re.search(r"\bnot \w+ly\b|margin|comfort|confiden", clause) and NEGATION.search(clause))
        ):
            continue
        met = bool(word["met"] or word["was_met"]) != bool(NEGATION.search(clause.replace("short of", "")))
        every = met and re.search(r"\b(?:all|every|both)\b", clause)
        true = all(bar.cleared for bar in bars) if every else any(bar.cleared == met for bar in bars)
        yield Assertion(
            sentence.clause_text(word.start()), "ship_bar", true, f"the bar {bars[0].message.rstrip('.')}"
        )


def the_margin(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    margin = sentence.known.margin
    word = re.search(
        r"\bnon-?inferior\b|\b(?:within|inside|clears) the (?:\S+ )?margin(?! of error)", sentence.low
    )
    if margin and word and not sentence.supposes(word.start()):
        denied = bool(NEGATION.search(sentence.low, sentence.clause(word.start())[0], word.start()))
        actual = f"the margin's outcome is {margin.outcome}"
        yield Assertion(
            sentence.clause_text(word.start()), "ship_bar", (margin.outcome == "within") != denied, actual
        )


def the_run_itself(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    repeats, size = measures.by_input, measures.metrics[measures.primary].n
    truths = {
        "repeats": (repeats is None, f"there are {repeats.inputs if repeats else size} distinct inputs"),
        "size": (size >= SMALL_SAMPLE, f"{size} rows are scored"),
        "baseline": (measures.baseline is None, f"the run has {'a' if measures.baseline else 'no'} baseline"),
        "bar": (not sentence.known.bars, f"{'a' if sentence.known.bars else 'no'} ship bar was set"),
    }
    for name, pattern in _OF_THE_RUN:
        word = re.search(pattern, sentence.low)
        if (
            word
            and not sentence.supposes(word.start())
            and not NEGATION.search(sentence.low, 0, word.start())
        ):
            yield Assertion(sentence.clause_text(word.start()), "count", *truths[name])
