"""What the run is made of: that it has no baseline, bar, slices or repeats, or that it is large."""

import re
from collections.abc import Iterator

from ..planning import SMALL_SAMPLE
from ..results import Assertion
from .clauses import Clause
from .meaning import Scope
from .outcomes import OUTCOME_TAGS
from .sentence import Sentence
from .terms import Term, Terms

_THINGS = ("baseline", "bar", "slices", "repeats", "interval")
# A bare denial has no other words: "no bar was set for this eval", and not "no bar was missed".
_BARE = (
    "definite", "indefinite", "pronoun", "scope", "link", "aux", "any", "set", "result", "rows", "plain",
    "provided", "arm",
)  # fmt: skip
_THE_ONLY_METRIC = re.compile(
    r"\bis the (?:only|sole) (?:metric|measure)(?: (?:that )?(?:this|the) \w+| we)?"
    r"(?: (?:report|comput|measur|availabl)\w+)?(?: here| in this \w+)?\W*$"
    r"|\b(?:reports|computes) (?:nothing|no (?:other )?metrics?) (?:besides|but|except|beyond|other than)\b"
)
_SAYS_MORE = (
    *OUTCOME_TAGS,
    "met",
    "missed",
    "above",
    "below",
    "up",
    "down",
    "level",
    "large",
    "small",
    "hedge",
    "all",
    "firm",
    "pointing",
)


def what_it_lacks(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    measures = sentence.known.measures
    present = {
        "baseline": measures.baseline and "the run has a baseline",
        "bar": sentence.known.bars and "a ship bar was set",
        "interval": "every rate has its interval",
        "slices": measures.slices and "the run has slices",
        "repeats": measures.by_input and "some inputs are repeated",
    }
    for clause in sentence.clauses:
        # Of a row, "what the baseline gave is missing" is about the answer.
        if (thing := _lacking(clause)) and not (scope.of_rows and clause.terms.says("missing")):
            actual = str(present[thing] or "there is none")
            yield Assertion(sentence.text_of(clause), "count", not present[thing], actual)


def _lacking(clause: Clause) -> str | None:
    terms = clause.terms.statement
    if (word := terms.first("one_arm")) and clause.states(word) and not terms.has("rows", "pointing", "id"):
        return "baseline"
    if (
        all(map(terms.has, ("unique", "all", "rows")))
        and not terms.negations
        and not terms.has("content", "figure")
    ):
        return None if clause.unstated else "repeats"
    word = terms.first("none", "not") or terms.word("missing")
    if word is None or terms.negations > 1 or not clause.states(word):
        return None
    lead, rest = terms.before(word), terms.after(word).until("comment")
    rest = rest.before(rest.word("to"))
    thing = rest.first(*_THINGS) or lead.first(*_THINGS)
    if thing and thing.start == thing.end and thing("baseline"):
        return None  # "The baseline gave an answer; the candidate gives none."
    if thing is None or thing("time", "object", "owner", "label") or not _is_bare(word, thing, lead, rest):
        return None
    return next(tag for tag in _THINGS if thing(tag))


def _is_bare(word: Term, thing: Term, lead: Terms, rest: Terms) -> bool:
    others = (lead + rest).where(lambda term: term is not thing).without("provided", "slices")
    if thing("interval"):
        others = others.without("metric").where(lambda term: term.text not in ("computed", "calculated"))
        if not rest.says(
            "computed", "calculated", "given", "reported", "available", "provided"
        ) or others.has("pronoun"):
            return False
    if not others.only(*_BARE, "system") or others.has(*_SAYS_MORE):
        return False
    # "The baseline is not" and "no slice is" go on to say something else.
    possessed = (
        thing in rest.items and (word("none") or rest.has("any", "indefinite")) and not rest.ends("aux")
    )
    return possessed or rest.has("provided") or word.text == "missing"


def what_it_measures(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """As in "macro F1 was not measured"."""
    for clause in sentence.clauses:
        terms = clause.terms.statement
        metric, word = (
            terms.first("metric"),
            terms.word("measured", "computed", "calculated", "reported", "available", "report", "include"),
        )
        if not metric or not word or not terms.before(word).negated or not clause.states(word):
            continue
        others = terms.before(word) + terms.after(word)
        found = (sentence.topics_at(metric) or frozenset()) & sentence.known.measures.metrics.keys()
        if found and others.only("metric", "not", "none", "aux", "definite", "scope", "set", "candidate"):
            yield Assertion(sentence.text_of(clause), "count", False, f"the run has {min(found)}")


def a_slice_it_lacks(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """As in "there is no score for es"."""
    names = {part.name for part in sentence.known.measures.slices}
    for clause in sentence.clauses if any(part.name in names for part in sentence.parts) else ():
        terms = clause.terms
        word = terms.first("none", "unscored")
        denied = word and (word("unscored") or terms.after(word).without("part").starts("result", "rows"))
        others = terms.before(word) + terms.after(word)
        bare = others.only(*_BARE, "part", "slices") and not others.has(*_SAYS_MORE, "arm", "gap", "relative")
        if (
            word
            and word.text.startswith("no")
            and denied
            and bare
            and terms.has("part")
            and not clause.unstated
        ):
            yield Assertion(sentence.text_of(clause), "count", False, "that slice has scored rows")


def the_only_metric(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    metrics = sentence.known.measures.metrics
    found = _THE_ONLY_METRIC.search(sentence.low) if len(sentence.metrics) == 1 else None
    if found and len(metrics) > 1 and not sentence.supposes(found.start()) and not sentence.terms.has("not"):
        yield Assertion(sentence.text.rstrip("."), "count", False, f"the run has {len(metrics)} metrics")


def its_size(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    size = sentence.known.measures.metrics[sentence.known.measures.primary].n
    for clause in sentence.clauses:
        word = clause.terms.first("large", "small")
        if word is None or not clause.states(word) or clause.terms.has("part", "slices", "metric", "change"):
            continue
        lead, rest = clause.around(word)
        if word("large") != lead.negated and _is_of_the_sample(word, lead, rest):
            least = 2000 if "thousand" in word.text else 200 if "hundred" in word.text else SMALL_SAMPLE
            yield Assertion(sentence.text_of(clause), "count", size >= least, f"{size} rows are scored")


def _is_of_the_sample(word: Term, lead: Terms, rest: Terms) -> bool:
    noun = rest[:2].first("rows", "set")
    if lead.has("content"):
        return False
    if "hundred" in word.text or "thousand" in word.text or word.text == "plenty":
        return noun is not None and not rest.has("content", "pass", "fail", "regress", "win")
    if lead.has("set") and lead.has("aux"):
        # Whether it is "adequate for this decision" is a judgement.
        suffices = (word.text == "adequate" or rest[:1].says("enough")) and rest.says("for", "to")
        return not rest.starts("content") and not suffices
    # "A large sample narrows the interval" is a general truth.
    return bool(noun and noun("set") and (lead[1:] or not rest.after(noun)))
