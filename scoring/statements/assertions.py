"""What a sentence says of a run without a figure: a direction, significance, a count of none, a bar."""

import re
from collections.abc import Callable, Iterator

from ..metrics import p_value
from ..planning import SMALL_SAMPLE
from ..repeats import comparisons, is_significant
from ..results import Assertion, Slice
from .facts import Fact
from .figures import Figure
from .meaning import OPPOSITE, Reading, Scope, points_to
from .sentence import Sentence
from .vocabulary import (
    BASELINE,
    CANDIDATE,
    DETERMINER,
    DIRECTION,
    NEGATION,
    OUTCOME,
    OUTCOMES,
    ROWS,
    topics_of,
)

_GENERAL = re.compile(
    r"\b(?:performance|quality|results?|scores?|things|(?:the|this) (?:change|update|model|run|system)|we)\b"
)
_NOT_FINITE = re.compile(
    r"ing$|^(?:improve|increase|decrease|reduce|degrade|boost|lift|rise|fall|drop|gain|jump|climb|dip|slip|slide|decline|cuts?|costs?|helps|leads?|lower|loss|regression|improvements?|gains|reduction|degradation|deterioration|deficit)$"
)
_AS_NOUN = re.compile(
    r"\b(?:is|was|shows?|showed|marks|represents|delivers|brings|saw|see|with|has) (?:an? |no )(?:[a-z]+ ){0,2}$"
)
_COMPARATIVE = re.compile(
    r"higher|lower|above|below|ahead|behind|stronger|weaker|exceed\w*|surpass\w*|trail\w*|lags?|beats?|\w+perform\w*|outscor\w+|superior|inferior"
)
_REASON = re.compile(
    r"\b(?:thanks|after|due|as a result|following|making|which|with|in this (?:run|eval|release)|across the board|as (?=\w+ \w))\b|\(|:"
)
_NEGATED = re.compile(
    r"(?:\bnot|\bno|\bnever|n't|\bfail(?:s|ed) to)(?: (?:any|an?|get|got|gotten|go|been|become|really|actually))* $"
)
_LEVEL = re.compile(
    r"\b(?:unchanged|flat|identical|the same(?= as\b|\W*$)|(?:not|n't) (?:changed?|moved?|budged?)|h[eo]lds? steady)\b"
)
_LOOSELY = re.compile(
    r"\b(?:statistically|essentially|effectively|about|roughly|nearly|almost|largely|basically|practically|virtually|broadly|meaningfully|much)\b"
)

_SIGNIFICANT = re.compile(
    r"\b(?P<non>in|non-?)?significan(?:t(?:ly)?|ce)\b(?! (?:test|level|threshold|number|share|portion|part|amount|fraction|risk|gap|concern"
    r"|issue|problem|weakness|limitation|overlap|effort|work|failure|error|minority|majority|room|uncertainty|noise|caveat))"
    r"|\bstatistically (?:reliable|real|meaningful|robust|solid|sound|confirmed|proven|distinguishable|supported|conclusive)"
    r"|(?P<real>\b(?:not|n't|unlikely to be|cannot be|can't be|more than|beyond) (?:just |mere |simply )?(?:due to |down to |explained by )?(?:random )?(?:chance|noise|a fluke|luck))\b"
)
_DENIED_AFTER = re.compile(r" (?:is|was|has) (?:not|never)|n't| (?:is|remains) (?:lacking|absent|unproven)")
_ZERO = re.compile(r"\b(?P<verb>(?:in|ex)clud|cross|span|contain|straddl)\w* (?:zero|0)\b(?!\.\d)")

_NONE = re.compile(
    r"\b(?:no|not (?:one|a single|any)|none(?= of| regress| fail)|nothing|without(?: any| a single)?|free (?:of|from)|(?:not|n't|never) \w+ any)\b"
)
_CLOSES = re.compile(
    rf"(?: (?:{ROWS}|at all|whatsoever|were|was|are|is|ha[sv]e?|been|found|seen|observed|detected|occurr?(?:ed)?|appear\w*|remain\w*|exist\w*|introduced"
    r"|present|reported|recorded|here|anywhere|overall|now|left|show\w* up|to (?:report|speak of|worry about)|fail\w*|pass\w*|(?:in|on|for|across) (?:this|the|any|either)(?: \w+)? (?:run|eval|set|change|release|slice|rows?)))*"
)
_ALL = re.compile(
    rf"\b(?:all|every|each)(?: of)?(?: the| single)?(?: \d+)?(?: paired)?(?: {ROWS})?(?:thing)?(?: (?:now|still|were|was|are|is|has|have|been|an?|got|received))* "
    r"(?:(?P<failed>pass(?:es|ed)?|correct|right|succeeded)|(?P<unscored>scored|score)|(?P<empty>answered|answer|output)|(?P<unpaired>paired))\b"
    rf"|\b(?P<passes>passe[sd]) (?:all|every)(?: of)?(?: the)?(?: \d+)? {ROWS}"
    rf"|\b(?P<regressions>regression-free|(?:not|n't|never) (?:regress(?:ed)?|break anything)(?: on any {ROWS})?"
    rf"|(?:all|every)\w* (?:{ROWS} )?(?:that )?(?:passed (?:before|in the baseline)|the baseline passed|previously passing {ROWS}) still pass\w*)"
)
_SOME = re.compile(
    rf"\b(?:some|several|many|a few|multiple|there (?:are|were)|introduce[sd]|cause[sd]) (?:{ROWS} )?(?P<regressions>regress(?:ions|ed))\b"
)
_OUTNUMBER = re.compile(
    rf"\b(?:(?:more|(?P<fewer>fewer|less)) (?:{ROWS} )?(?P<a>\w+) than (?P<b>\w+)|(?P<c>\w+) (?:outnumber|outweigh|exceed)\w* (?:the )?(?P<d>\w+))"
)
_OUTCOME = re.compile(OUTCOME)
_COUNTED = frozenset({"regressions", "wins", "failed", "unscored", "empty", "unpaired"})

_BAR = r"(?:[\w%.@-]+ ){0,3}?(?:bar|threshold|target)s?\b"
_BAR_RESULT = re.compile(
    rf"\b(?:(?:(?P<met>clear(?:s|ed)?|meets?|met|pass(?:es|ed)?|exceed(?:s|ed)?|reach(?:es|ed)?|beats?|satisfie[sd]|above|over)"
    rf"|miss(?:es|ed)?|fail(?:s|ed)?|below|under|short of) {DETERMINER}{_BAR}"
    r"|(?:bar|threshold|target)s?(?: of \S+)? (?:is|was|are|were|ha[sv]e? been|has not been)(?: not|n't| \w+ly)? (?:(?P<was_met>cleared|met|reached|satisfied|passed|exceeded)|missed))"
)
_DUPLICATES = re.compile(
    r"\bno (?:duplicate|repeat)\w*(?: inputs| rows)?\W*$|\b(?:all|every)(?: the)? inputs? (?:is|are) (?:unique|distinct)"
)
_ENOUGH = re.compile(
    r"\b(?:sample|eval|set|run)(?: size)? is (?:not (?:too )?small|(?:large|big) enough|sufficient|adequate|ample|large\W*$)"
)


def directions(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    low = sentence.low
    for word in (*DIRECTION.finditer(low), *_LEVEL.finditer(low)):
        start, stop = sentence.clause(word.start())
        lead, tail = low[start : word.start()], _REASON.split(low[word.end() : stop])[0]
        end, direction = word.end() + len(tail), word.lastgroup
        negated = bool(_NEGATED.search(lead))
        unsure = _LOOSELY.search(lead + tail) if negated or direction is None else None
        if sentence.supposes(word.start()) or unsure or (NEGATION.search(lead) and not negated):
            continue
        noun = bool(_AS_NOUN.search(lead))
        compared = any(a["baseline"] and word.end() <= a.start() < end for a in sentence.arms) or re.search(
            r"\bthan (?:the )?candidate", tail
        )
        if (
            _NOT_FINITE.search(word[0])
            and not (negated and not lead.endswith("no "))
            and not noun
            and not (compared and word[0] == "lower")
        ):
            continue
        if word[0].startswith("regress") and negated:
            continue  # A denial that any row regressed, which `counts` reads.
        if (_COMPARATIVE.fullmatch(word[0]) or re.search(r"\bthan\b", tail)) and not compared:
            continue
        if not sentence.only_links(word.end(), end) or _narrowed(sentence, start):
            continue
        if any(f.is_whole and f.unit == "bare" and start <= f.start < end for f in sentence.figures):
            continue  # Rows are counted here, and the count is checked.
        if subject := _subject(sentence, word, (start, end), scope, bool(compared) or noun):
            yield from _moved(sentence, word.start(), subject, direction, negated)


def _narrowed(sentence: Sentence, start: int) -> bool:
    """Whether an earlier clause sets a scope of its own: "On long tickets, ..."."""
    opening = re.match(r"(?:on|for|in|among|where|with) [^,]*,", sentence.low)
    return bool(opening and opening.end() <= start + 1 and not sentence.only_links(0, opening.end()))


def _subject(
    sentence: Sentence, word: re.Match[str], clause: tuple[int, int], scope: Scope, clear: bool
) -> tuple[frozenset[str], str | None, bool] | None:
    """The metric, the part, and whether it is said of the baseline. None if the subject is not the run."""
    (start, end), at, known = clause, word.start(), sentence.known
    metrics = [m for m in sentence.metrics if start <= m.start() < end]
    arms = [a for a in sentence.arms if start <= a.start() < at and not sentence.is_object(a.start())]
    parts = [
        p
        for p in sentence.parts
        if p.start < end
        and (p.start >= start or not metrics or sentence.low.startswith(("on ", "for ", "in ")))
    ]
    named = [
        *(m.end() for m in metrics),
        *(a.end() for a in arms),
        *(p.end for p in parts if p.sure and p.start >= start),
    ]
    named += [m.end() for m in _GENERAL.finditer(sentence.low, start, at)]
    linked = any(place <= at and sentence.only_links(place, at) for place in named)
    bare = sentence.only_links(start, at) and (clear or scope.topics is not None)
    object_ = any(m.start() > at for m in metrics)
    if not (
        linked
        or bare
        or object_
        or (clear and not re.search(rf"\b(?:r\d+|{ROWS})\b|'s ", sentence.low[start:at]) and scope.side == "")
    ):
        return None
    if (
        any(not part.sure and part.name.lower() not in ("a", "it", "no", "in", "on") for part in parts)
        or len({p.name for p in parts if p.sure}) > 1
    ):
        return None
    carried = [m for m in sentence.metrics if m.end() <= start] if bare and not linked else []
    nearest = min(metrics or carried[-1:], key=lambda m: abs(m.start() - at), default=None)
    topics = (
        sentence.topics(nearest)
        if nearest
        else (bare and scope.topics) or frozenset({known.measures.primary})
    )
    part = next((part.name for part in parts if part.sure), None)
    if part and known.is_column(part) and not nearest:
        topics |= {"mean_score"}
    return topics, part, bool(arms and arms[0]["baseline"] and arms[0][0] not in ("previously", "before"))


def _moved(
    sentence: Sentence,
    at: int,
    subject: tuple[frozenset[str], str | None, bool],
    direction: str | None,
    negated: bool,
) -> Iterator[Assertion]:
    topics, part, of_baseline = subject
    facts = sentence.known.facts([part])
    changes = [
        fact for fact in facts if fact.side == "change" and fact.bound == "value" and fact.topic in topics
    ]
    text = sentence.clause_text(at)
    if not changes:
        if sentence.known.measures.comparison is None and not negated and direction:
            yield Assertion(text, "direction", False, "there is no baseline to compare with")
        return
    if direction is None:
        true = any(fact.value == 0 for fact in changes)
    else:
        direction = OPPOSITE[direction] if of_baseline else direction
        true = any(points_to(direction, fact) != negated for fact in changes)
    yield Assertion(text, "direction", true, changes[0].described())


def significance(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """The sign test alone owns the word. Where inputs repeat, it must hold by input too."""
    measures = sentence.known.measures
    both = comparisons(measures)
    for word in _SIGNIFICANT.finditer(sentence.low):
        start, stop = sentence.clause(word.start())
        lead, text = sentence.low[start : word.start()], sentence.clause_text(word.start())
        if sentence.supposes(word.start()) or re.search(
            r"\b(?:for|too \w+ (?:\w+ )?to \w+) (?:statistical )?$", lead
        ):
            continue
        denied = bool(word["non"] or NEGATION.search(lead) or _DENIED_AFTER.match(sentence.low, word.end()))
        slices = [
            part
            for named in sentence.parts
            if named.sure and start <= named.start < stop
            for part in sentence.known.parts[named.name]
        ]
        tested = [t for p in slices if isinstance(p, Slice) for t in (p.weakness_test, p.change_test) if t]
        columns = [
            p.comparison
            for p in slices
            if not isinstance(p, Slice) and hasattr(p, "comparison") and p.comparison
        ]
        if tested or columns:
            results = [*(test.confirmed for test in tested), *(column.significant for column in columns)]
            actual = f"it is {'' if any(results) else 'not '}confirmed by its own test"
            yield Assertion(text, "significance", not all(results) if denied else any(results), actual)
        elif not both:
            if not denied:
                yield Assertion(
                    text, "significance", False, "there is no baseline with paired rows to test against"
                )
        else:
            weakest = max(found.p_value or 0 for found in both)
            by_input = " with each input counted once" if weakest != both[0].p_value else ""
            actual = f"the sign test gives {p_value(weakest)}{by_input}"
            said = {
                found.lastgroup in ("up", "better") for found in DIRECTION.finditer(sentence.low, start, stop)
            }
            rose = (both[0].wins > both[0].regressions) != bool(
                re.match(rf"\W*{DETERMINER}?{BASELINE}", lead)
            )
            inverted = any("failed" in sentence.topics(metric) for metric in sentence.metrics)
            holds = is_significant(measures) and (not said or (rose != inverted) in said)
            actual += ", in the other direction" if is_significant(measures) and not holds else ""
            yield Assertion(text, "significance", holds != denied, actual)
    for word in _ZERO.finditer(sentence.low):
        start = sentence.clause(word.start())[0]
        about_others = sentence.parts or any(
            measures.primary not in sentence.topics(m) for m in sentence.metrics
        )
        if (
            both
            and not about_others
            and not sentence.supposes(word.start())
            and scope.topics in (None, frozenset({measures.primary}))
        ):
            says_inside = (word["verb"] != "exclud") != bool(
                NEGATION.search(sentence.low, start, word.start())
            )
            inside = {found.change.low <= 0 <= found.change.high for found in both if found.change}
            actual = f"the change's interval {'includes' if True in inside else 'excludes'} zero"
            yield Assertion(sentence.clause_text(word.start()), "significance", says_inside in inside, actual)


def counts(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """That there are none of something, or some, or more of one thing than of another."""
    low = sentence.low
    for word in _NONE.finditer(low):
        reading = Reading(sentence, Figure(*word.span(), 0, 0, "bare"), scope)
        outcome = reading.outcome()
        said = outcome and _OUTCOME.search(low, word.end())
        if (
            outcome
            and said
            and not NEGATION.search(reading.lead)
            and not re.match(r" (?:longer|other|further|more|single)\b", reading.after)
        ):
            yield from _count_is(sentence, reading, outcome[0], said.end(), lambda count: count == 0)
    for pattern, test in ((_ALL, lambda count: count == 0), (_SOME, lambda count: count > 0)):
        for word in pattern.finditer(low):
            reading = Reading(sentence, Figure(*word.span(), 0, 0, "bare"), scope)
            hedged = re.search(r"\b(?:nearly|almost|virtually) $|\br\d+\b", reading.lead) or NEGATION.search(
                reading.lead
            )
            if not hedged and (
                word.lastgroup != "regressions"
                or pattern is _SOME
                or sentence.only_links(reading.start, word.start())
                or _GENERAL.search(reading.lead)
            ):
                topic = "failed" if word.lastgroup == "passes" else word.lastgroup or ""
                yield from _count_is(sentence, reading, topic, word.end(), test)
    comparison = sentence.known.measures.comparison
    for word in _OUTNUMBER.finditer(low) if comparison and not sentence.parts else ():
        found = [_OUTCOME.fullmatch(word[one] or word[other]) for one, other in ("ac", "bd")]
        pair = [topics_of(match, OUTCOMES)[0] for match in found if match]
        if (
            comparison
            and sorted(pair) == ["regressions", "wins"]
            and not sentence.supposes(word.start())
            and not NEGATION.search(low, 0, word.start())
        ):
            more, less = (getattr(comparison, topic) for topic in (pair[::-1] if word["fewer"] else pair))
            actual = f"wins are {comparison.wins}, and regressions {comparison.regressions}"
            yield Assertion(sentence.clause_text(word.start()), "count", more > less, actual)


def _count_is(
    sentence: Sentence, reading: Reading, topic: str, end: int, test: Callable[[float], bool]
) -> Iterator[Assertion]:
    closing = _CLOSES.match(sentence.low, end)
    rest = closing.end() if closing else end
    stop = sentence.clause(max(rest - 1, 0))[1]
    stop = rest + len(_REASON.split(sentence.low[rest:stop])[0])
    if (
        topic not in _COUNTED
        or sentence.supposes(reading.figure.start)
        or not sentence.only_links(rest, stop)
    ):
        return
    vague = [part for part in sentence.parts if not part.sure and len(part.name) > 2]
    if (
        vague
        or _narrowed(sentence, reading.start)
        or (re.search(rf"\b(?:slice|other|{ROWS}) (?:\w+ )?$", reading.lead) and not sentence.parts)
    ):
        return
    meaning = reading.meaning()
    named = [part.name for part in sentence.parts if part.sure and part.start < stop]
    facts = sentence.known.facts(named[-1:] or [None])
    found: list[Fact] = [
        f for f in facts if f.kind == "count" and f.topic == topic and f.side in ("", *meaning.sides)
    ]
    text = sentence.clause_text(reading.figure.start)
    if found:
        yield Assertion(text, "count", test(found[0].value), found[0].described())
    elif topic == "regressions" and sentence.known.measures.comparison is None:
        yield Assertion(text, "count", False, "there is no baseline, so regressions were not checked")


def ship_bars(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    named = frozenset().union(*map(sentence.topics, sentence.metrics))
    bars = [
        bar for bar in sentence.known.bars if bar.metric.rpartition(".")[2] in named
    ] or sentence.known.bars
    for word in _BAR_RESULT.finditer(sentence.low) if bars else ():
        start = sentence.clause(word.start())[0]
        clause = sentence.low[start : word.end()]
        of_another = re.search(
            rf"interval|bound|\bend\b|worst|\bci\b|kappa|\bp\b|significan|\br\d+|{ROWS}|{BASELINE}", clause
        )
        if (
            sentence.supposes(word.start())
            or (sentence.parts and any(p.sure for p in sentence.parts))
            or (of_another and not re.search(CANDIDATE, clause))
            or re.search(r"interval|bound|worst", sentence.low[:start])
        ):
            continue
        met = bool(word["met"] or word["was_met"]) != bool(NEGATION.search(clause))
        true = (
            all(bar.cleared for bar in bars)
            if met and re.search(r"\b(?:all|every|both)\b", clause)
            else any(bar.cleared == met for bar in bars)
        )
        yield Assertion(
            sentence.clause_text(word.start()), "ship_bar", true, f"the bar {bars[0].message.rstrip('.')}"
        )


def the_sample(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    repeats, size = measures.by_input, measures.metrics[measures.primary].n
    for pattern, true, actual in (
        (_DUPLICATES, repeats is None, f"there are {repeats.inputs if repeats else size} distinct inputs"),
        (_ENOUGH, size >= SMALL_SAMPLE, f"{size} rows are scored"),
    ):
        if (
            (word := pattern.search(sentence.low))
            and not sentence.supposes(word.start())
            and not NEGATION.search(sentence.low, 0, word.start())
        ):
            yield Assertion(sentence.clause_text(word.start()), "count", true, actual)


ASSERTIONS = (directions, significance, counts, ship_bars, the_sample)
