"""That the ship bar, or the margin, is met or missed."""

import re
from collections.abc import Iterator

from ..results import Assertion
from ..statistics import ALPHA
from .clauses import Clause
from .meaning import Scope
from .sentence import Sentence
from .stated import among
from .terms import Term, Terms

_RESULTS = ("met", "above", "missed", "below")
# These can miss a bar that the run clears.
_NOT_THE_METRIC = (
    "interval", "p", "significance", "significant", "id", "part", "slices", "people", "scorer", "unreal",
)  # fmt: skip
_ADJUSTED = frozenset({"corrected_pass_rate", "worst_case_rate", "majority_baseline"})
_NOT_QUITE = re.compile(r"\b(?:almost|nearly|close to|an?) $")
_EITHER_SIDE = re.compile(r"\b(?:above or below|below or above|over or under|(?:top|bottom) of it)\b")
# A bar that is cleared can still be "not shown to be met".
_SHOWN = re.compile(r"\b(?:shown|proven|proved|known|certain) to\b")
_STILL_TO_DO = re.compile(
    r"\b(?:(?:needs?|must|ha(?:s|ve) to)(?: to)? (?:\w+ )?(?:more|further|rise|climb|improve)"
    r"|more \w+ is needed)"
    r"\b[\w ]*\b(?:to|before(?: \w+){1,3}) $"
)
_THE_BAR, _THE_MARGIN = (
    re.compile(rf"\b{name}(?=\W*$|[,;]| is\b| and\b| but\b)")
    for name in ("(?:the|its|our|your) (?:ship |release )?bar", "(?:within|inside|outside) the margin")
)
_WITHIN = re.compile(r"\bnon-?inferior\b|\b(?:within|inside|clears) the (?:\S+ )?margin(?! of error)")


def ship_bars(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    named = sentence.named_metrics
    # A kappa has a threshold of its own, which is no ship bar.
    of_a_kappa = any("kappa" in topic for topic in named)
    bars = [bar for bar in sentence.bars if not of_a_kappa or bar.metric.rpartition(".")[2] in named]
    for clause in sentence.clauses if bars else ():
        if (met := _is_met(sentence, clause)) is not None and not _is_of_its_reading(clause.terms, scope):
            others = [bar for bar in bars if bar.cleared != met]
            true = not others if _is_of_every_bar(clause, met) else len(others) < len(bars)
            actual = f"the bar {(bars if true else others)[0].message.rstrip('.')}"
            yield Assertion(sentence.text_of(clause), "ship_bar", true, actual)


def _is_of_its_reading(terms: Terms, scope: Scope) -> bool:
    """In the reading of the baseline's figure or an adjusted one, "it misses the bar" is said of that."""
    is_another = scope.side == "baseline" or bool(_ADJUSTED & (scope.topics or set()))
    return is_another and not terms.has("candidate", "metric")


def _is_of_every_bar(clause: Clause, met: bool) -> bool:
    """As in "both bars are missed" and "neither is met", but not "not all are met"."""
    terms = clause.terms
    if terms.has("all") or terms.says("both"):
        return met or not terms.negations
    return terms.before(terms.first("bar"))[-3:].has("none", "neither", "any")


def _is_met(sentence: Sentence, clause: Clause) -> bool | None:
    """None if the clause says neither."""
    bar = _bar(sentence, clause)
    word = _result(clause, bar) if bar else None
    if bar and word and word("met") and _STILL_TO_DO.search(sentence.low, clause.start, word.start):
        is_of_the_run = not clause.terms.has("not", "none", "hedge", "baseline", *_NOT_THE_METRIC)
        return False if is_of_the_run and not clause.conditional and not bar("gate") else None
    if bar and word and _is_taken_as_given(clause, bar, word):
        return word("met")
    if not bar or not word or not clause.states(word) or not _is_of_the_run(sentence, clause, bar, word):
        return None
    lead = clause.terms.before(word)
    denied = (lead.negated or lead.has("neither")) != (
        lead[-2:].has("too_little") and lead[-1:].says("of", "to")
    )
    hedged = clause.terms.where(lambda term: term.text != "enough").has("hedge", "firm")
    if denied and (hedged or clause.terms.says("margin")):
        return None  # "It does not clear it comfortably."
    if word("met") and _NOT_QUITE.search(sentence.low, max(0, word.start - 10), word.start):
        return None
    if _EITHER_SIDE.search(sentence.low, clause.start, clause.end) or (
        denied and _SHOWN.search(sentence.low, clause.start, word.start)
    ):
        return None
    # "The bar is above the score" is the other way round.
    met = (not word("missed", "below") or word("met")) != denied
    met = met != (word.start > bar.start and word.text in ("above", "below", "higher", "lower"))
    # The gate holds a run for other reasons too.
    return None if bar("gate") and not met and not clause.terms.has("figure", "metric") else met


def _is_taken_as_given(clause: Clause, bar: Term, word: Term) -> bool:
    """As in "ask about the missed bar"."""
    lead = clause.terms.before(bar)
    return (
        lead[-1:].items == (word,) and word.text in ("missed", "unmet", "cleared") and lead[-2:].says("the")
    )


def _bar(sentence: Sentence, clause: Clause) -> Term | None:
    """Or its "it", as in "the bar is 80%, and the candidate clears it"."""
    it = clause.terms[1:].word("it")
    refers = (
        it and sentence.between(0, clause.start).has("bar") and clause.terms.before(it)[-2:].has(*_RESULTS)
    )
    return clause.terms.first("bar", "gate") or (it if refers else _as_a_figure(sentence, clause))


def _as_a_figure(sentence: Sentence, clause: Clause) -> Term | None:
    """The bar by its value alone, as in "it has yet to hit 90%", where no result has that value."""
    known = sentence.known
    for figure in sentence.figures:
        if figure.unit == "percent" and any(figure.value == round(100 * b.threshold, 6) for b in known.bars):
            term = sentence.between(figure.start, figure.end).first("measure")
            results = (fact for fact in known.whole if fact.side and fact.bound == "value")
            if term in clause.terms.items and not among(results, figure):
                return term
    return None


def _result(clause: Clause, bar: Term) -> Term | None:
    """The nearest word of passing or failing that has the bar as its object, or else as its subject."""
    lead, rest = clause.around(bar)
    word = lead.last(*_RESULTS)
    between = lead.after(word)
    if word and not between.has("aux", "rows") and not between[1:].says("with", "against", "for", "at"):
        return word
    # "It is at the bar" and "it makes the bar".
    if (
        (at := lead.without("definite", "figure")[-1:].word("at", "makes", "made", "make"))
        and lead.has("aux", "arm", "metric")
        and not rest.has("figure", "content")
    ):
        return at
    compared = rest.has("candidate", "metric", "result") and not rest.has(
        "baseline", "figure", "part", "interval"
    )
    rest = rest.until("indefinite", "comment", "figure" if rest.has("relative") else "than", "more")
    ranked = (
        rest.word("above", "below", "higher", "lower") if compared and not lead.has("indefinite") else None
    )
    return rest.first("met", "missed") or rest.word("exceeded", "surpassed", "topped") or ranked


def _is_of_the_run(sentence: Sentence, clause: Clause, bar: Term, word: Term) -> bool:
    terms = clause.terms.statement
    lead = terms.where(lambda term: term.start < min(word.start, bar.start))
    another = (
        lead.has("rows") or lead[:2].has("content") or (lead.starts("indefinite") and not lead.has("figure"))
    )
    doubted = sentence.between(0, clause.start).has("interval") and not lead.has("candidate", "metric")
    # "Clearing the bar takes work" does not say that it was cleared.
    has_a_verb = terms.after(bar).has("aux", "verb", "modal", "wish", "comment", "say", "plain")
    gerund = word.text.endswith("ing") and not lead and has_a_verb
    frames = (
        word.text == "under" and word.start == 0 and len(sentence.clauses) > 1
    )  # "Under the bar of 80%, ..."
    level = any(f.value == ALPHA and clause.start <= f.start < clause.end for f in sentence.figures)
    elsewhere = (
        level or frames or terms.has(*_NOT_THE_METRIC) or lead.of_the_baseline or sentence.is_narrowed(clause)
    )
    adjusted = any(_ADJUSTED & (sentence.topics_at(term) or set()) for term in terms if term("metric"))
    elsewhere = elsewhere or (adjusted and not any(bar.metric in _ADJUSTED for bar in sentence.known.bars))
    elsewhere = elsewhere or (terms.after(bar).before(word).of_the_baseline and bar.start < word.start)
    return not (another or doubted or gerund or elsewhere)


def the_margin(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    margin, word = sentence.known.margin, _WITHIN.search(sentence.low)
    if margin and word and not sentence.supposes(word.start()):
        clause = sentence.clause_at(word.start())
        denied = sentence.between(clause.start, word.start()).negations > 0
        actual = f"the margin's outcome is {margin.outcome}"
        yield Assertion(sentence.text_of(clause), "ship_bar", (margin.outcome == "within") != denied, actual)


def a_mark_never_set(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """Only of a verdict. A claim can have a bar of its own in mind, and a judge's design proposes some."""
    for clause in sentence.clauses if not sentence.known.bars else ():
        if _THE_BAR.search(sentence.low, clause.start, clause.end) and _is_met(sentence, clause) is not None:
            yield Assertion(sentence.text_of(clause), "ship_bar", False, "no ship bar was set")
    word = None if sentence.known.margin else _THE_MARGIN.search(sentence.low)
    if word and not sentence.supposes(word.start()):
        yield Assertion(word[0], "ship_bar", False, "no margin was set")
