"""That the run got better or worse, or stayed as it was."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..results import Assertion
from .meaning import OPPOSITE, Scope, points_to
from .sentence import Sentence
from .vocabulary import ARM, DETERMINER, DIRECTION, NEGATION, ROWS

_GENERAL = re.compile(
    r"\b(?:performance|quality|results?|scores?|things|we|net effect|headline (?:number|metric|figure)"
    r"|primary metric"
    r"|point estimate|trend|(?:the|this) (?:change|update|model|run|system|rewrite|edit|delta|difference))\b"
)
_NOUN = re.compile(
    r"improvements?|increase|decrease|reduction|degradation|deterioration|boost|lift|rise|fall|drop|gains?|jump|dip|slip"
    r"|slide|decline|loss|regression|deficit|upgrade|downgrade|uplift|uptick|setback|lead|step \w+|progress"
)
_NOT_FINITE = re.compile(r"\w+ing|improve|reduce|degrade|climb|cuts?|costs?|helps|leads?|lower")
_IS_A = re.compile(
    r"\b(?:is|was|'s|shows?|showed|marks|represents|delivers?|delivered|brings|brought|saw|see|with|has|yields|produce[sd]|gives"
    r"|amounts to|constitutes|records?|posts?|means|confirms?|reveals?|indicates?|reflects?|suffer\w+|took"
    r"|takes)"
    r"(?: \w+ly)? (?:an? |no |not an? )(?:[\w.%+-]+,? ){0,3}$"
)
_DENIED_NOUN = re.compile(r" ?(?:(?:there (?:is|was)|with|we see) )?no ")
_OF_A_METRIC = re.compile(rf" (?:in|of|on) {DETERMINER}?(?:(?:overall|measured|observed|headline) )?")
_COMPARATIVE = re.compile(r"higher|lower|above|below|behind|exceed\w*|surpass\w*|trail\w*|lags?|beats?")
_NEGATED = re.compile(
    r"(?:\bnot|\bno|\bnever|n't|\bfail(?:s|ed) to)(?: (?:any|an?|get|got|gotten|go|been|become|really"
    r"|actually|do|perform|score))* $"
)
_LEVEL = re.compile(
    r"\b(?:unchanged|flat|identical(?:ly)?|equal(?:ly)?(?! to \d)|tied?(?= (?:with|on)\b|\W*$)|level with"
    r"|on a? ?par|the same(?= (?:as|in|for|across)\b|\W*$| (?:accuracy|\w+ rate))"
    r"|(?:not|n't) (?:changed?|moved?|budged?)|h[eo]lds? steady"
    r"|no (?:net )?(?:change|difference|movement)(?= in\b| between\b|\W*$))"
)
_LOOSELY = re.compile(
    r"\b(?:statistically|essentially|effectively|about|roughly|nearly|almost|largely|basically|practically|virtually|broadly"
    r"|meaningful\w*|much|strict\w*|clear\w*|uniform\w*|reliabl\w+|demonstrabl\w+|real|proven"
    r"|significant\w*|consistent with|every\w*|pure|clean|free)\b"
)
_MORE_OF = re.compile(
    r"\b(?:(?P<more>more)|fewer|less)(?: [a-z]+){0,4}? (?:(?P<good>right|correct\w*|pass\w*|hits)|wrong"
    r"|mistakes|errors|fail\w+|misses)\b"
    r"[a-z ]{0,20}? than\b|\b(?:(?P<passes>pass\w*|solves)|fail\w*|misses|errs) (?:on )?(?:(?P<often>more)"
    r"|fewer|less)(?: [a-z]+){0,2}? than\b"
)


@dataclass(frozen=True)
class _Subject:
    topics: frozenset[str]
    part: str | None
    is_baseline: bool


def directions(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    low = sentence.low
    for word in (*DIRECTION.finditer(low), *_LEVEL.finditer(low), *_MORE_OF.finditer(low)):
        start, end = sentence.clause(word.start())[0], sentence.predicate_end(word.end())
        lead, direction = low[start : word.start()], _direction(word)
        negated = bool(_NEGATED.search(lead))
        hedged = (negated or direction is None) and _LOOSELY.search(low, start, end)
        presupposed = _is_presupposed(sentence, word, lead)
        if (
            hedged
            or (NEGATION.search(lead) and not negated)
            or (sentence.supposes(word.start()) and not presupposed)
        ):
            continue
        if not presupposed and not _is_stated(sentence, word, (start, end), negated):
            continue
        if subject := _subject(sentence, word, (start, end), scope):
            yield from _held_to_the_change(sentence, word.start(), subject, direction, negated)


def _direction(word: re.Match[str]) -> str | None:
    if word.re is not _MORE_OF:
        return word.lastgroup
    return (
        "better" if bool(word["more"] or word["often"]) == bool(word["good"] or word["passes"]) else "worse"
    )


def _is_presupposed(sentence: Sentence, word: re.Match[str], lead: str) -> bool:
    """As in "the drop in accuracy" and "the accuracy gain"."""
    if not _NOUN.fullmatch(word[0]):
        return False
    joined = _OF_A_METRIC.match(sentence.low, word.end())
    named = any(
        (joined and m.start() == joined.end()) or m.end() + 1 == word.start() for m in sentence.metrics
    )
    article = re.search(r"\b(?:(the|this|that|its)|an?) (?:[\w.%+-]+ ){0,3}$", lead)
    if re.search(r"\b(?:feared|expected|hoped|supposed|claimed|alleged|possible|potential|any)\b", lead):
        return False
    stated = article and (article[1] or not sentence.supposes(word.start()))
    return bool(named and stated) and not sentence.narrows(word.end(), sentence.predicate_end(word.end()))


def _is_stated(sentence: Sentence, word: re.Match[str], clause: tuple[int, int], negated: bool) -> bool:
    """Whether the word says something of the whole change, and not of some rows or against something else."""
    (start, end), low = clause, sentence.low
    lead, compared = low[start : word.start()], _is_compared(sentence, word, end)
    if _NOUN.fullmatch(word[0]) and not _IS_A.search(lead) and not _DENIED_NOUN.fullmatch(lead):
        if (
            not (negated and not lead.endswith("no "))
            and not re.search(r"(?:\bwe|results|scores) $", lead)
            and word[0] != "gains"
        ):
            return False
    elif _NOT_FINITE.fullmatch(word[0]) and not (
        negated or compared or re.search(r"\b(?:is|are|was|\w+s) (?:\w+ly )?$", lead)
    ):
        return False
    if word[0].startswith("regress") and negated:
        return False  # A denial that any row regressed, which `counts` reads.
    if not compared and re.search(r"\bthan\b", low[word.start() : end]):
        return False
    alone = (
        not sentence.parts
        and not low[word.end() : end].strip(" .")
        and not any(f.start > start for f in sentence.figures)
    )
    if (
        not compared
        and _COMPARATIVE.fullmatch(word[0])
        and not (alone and word[0] in ("higher", "lower", "behind"))
    ):
        return False
    counts_rows = any(
        f.is_whole and start <= f.start < end and low[f.start - 4 : f.end] != "the two"
        for f in sentence.figures
    )
    return not (counts_rows or sentence.narrows(word.end(), end) or sentence.is_narrowed(start))


def _is_compared(sentence: Sentence, word: re.Match[str], end: int) -> bool:
    return any(word.end() <= arm.start() < end and arm.lastgroup and arm[0] != "now" for arm in sentence.arms)


def _subject(
    sentence: Sentence, word: re.Match[str], clause: tuple[int, int], scope: Scope
) -> _Subject | None:
    """None if what is spoken of is not the run, or one of its slices or score columns."""
    (start, end), at, low = clause, word.start(), sentence.low
    metrics = [metric for metric in sentence.metrics if start <= metric.start() < end]
    arms = [arm for arm in sentence.arms if start <= arm.start() < at and not sentence.is_object(arm.start())]
    parts = [
        p
        for p in sentence.parts
        if p.start < end and (p.start >= start or not metrics or sentence.opens_with_a_scope)
    ]
    sure = {part.name for part in parts if part.sure}
    if len(sure) > 1 or any(not part.sure and len(part.name) > 2 for part in parts):
        return None
    named = [found.end() for found in (*metrics, *arms, *_GENERAL.finditer(low, start, at))]
    named += [part.end for part in parts if part.sure and part.start >= start]
    compared, is_a = _is_compared(sentence, word, end), _IS_A.search(low[start:at])
    reach = start + is_a.start() if is_a else at
    linked = any(
        place <= reach
        and sentence.only_links(
            place, reach, spare=word[0] in ("up", "down") or word.re is _MORE_OF or compared
        )
        for place in named
    )
    continues = word[0] in ("up", "down") and low.startswith(" from ", word.end()) and sentence.metrics
    bare = sentence.only_links(start, reach) and bool(
        compared or is_a or continues or _DENIED_NOUN.fullmatch(low, start, at) or scope.topics
    )
    of_a_metric = any(metric.start() > at or metric.end() + 1 == at for metric in metrics)
    in_a_claim = compared and not scope.side and not re.search(rf"\b{ROWS}\b|'s ", low[start:at])
    takes_an_object = (
        word.re is DIRECTION
        and not is_a
        and not sentence.only_links(word.end(), sentence.object_end(word.end(), end))
    )
    if not (linked or bare or of_a_metric or in_a_claim) or (
        takes_an_object and not metrics and not compared
    ):
        return None
    carried = [metric for metric in sentence.metrics if metric.end() <= start] if bare and not linked else []
    nearest = min(metrics or carried[-1:], key=lambda metric: abs(metric.start() - at), default=None)
    topics = (
        sentence.topics(nearest)
        if nearest
        else (bare and scope.topics) or frozenset({sentence.known.measures.primary})
    )
    part = next(iter(sure), None)
    if part and sentence.known.is_column(part) and not nearest:
        topics |= {"mean_score"}
    of_baseline = bool(arms and arms[-1]["baseline"] and arms[-1][0] not in ("previously", "before"))
    by = re.match(rf" by {DETERMINER}?", low[word.end() :])
    passive = bool(by and ARM.match(low, word.end() + by.end()))
    return _Subject(topics, part, of_baseline != passive)


def _held_to_the_change(
    sentence: Sentence, at: int, subject: _Subject, direction: str | None, negated: bool
) -> Iterator[Assertion]:
    facts, text = sentence.known.facts([subject.part]), sentence.clause_text(at)
    changes = [f for f in facts if f.side == "change" and f.bound == "value" and f.topic in subject.topics]
    if changes and direction is None:
        yield Assertion(
            text, "direction", any((fact.value == 0) != negated for fact in changes), changes[0].described()
        )
    elif changes and direction:
        said = OPPOSITE[direction] if subject.is_baseline else direction
        yield Assertion(
            text,
            "direction",
            any(points_to(said, fact) != negated for fact in changes),
            changes[0].described(),
        )
    elif sentence.known.measures.comparison is None and direction and not negated:
        yield Assertion(text, "direction", False, "there is no baseline to compare with")
