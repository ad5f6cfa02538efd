"""A direction as what is said of a subject: "accuracy fell", "the baseline is ahead", "fewer rows fail"."""

from .clauses import Clause
from .meaning import ANOTHER_MATTER, HEDGES, Movement, turned
from .outcomes import outcomes
from .terms import WAYS, Term, Terms

_THE_RUN = ("arm", "system", "result", "overall", "both", "adopt", "revert", "part", "set")


def as_a_predicate(clause: Clause, word: Term, has_a_topic: bool) -> Movement | None:
    """None unless what moves is the run, a metric or a slice, and not "the tone" or "three rows"."""
    earlier, later = clause.around(word)
    lead, rest = earlier.statement, later.until("comment")
    # "There is no evidence that it rose" does not say that it did not.
    if not clause.states(word) or earlier.negations > lead.negations or (lead + rest).has("count"):
        return None
    # "It loses no query" is a denial, and "the error behind the figure" a cause.
    if (rest.starts("none") and rest[1:].starts("rows")) or (word.text == "behind" and lead.ends("fail")):
        return None
    if rest.starts("rows") and rest[1:].starts("relative") and not lead.has("metric"):
        return None  # "It loses tickets that the baseline found."
    rest = _predicate(word, lead, rest)
    if _is_of_something_else(word, lead, rest) or (said := _movement(word, lead, rest)) is None:
        return None
    metric = lead.last("metric") or rest.first("metric")
    if not (
        _moves_a_metric(metric, word, lead, rest) if metric else _moves_the_run(word, lead, rest, has_a_topic)
    ):
        return None
    denied = lead.negated != word("no_worse")
    # In "that does not make it better", the other verb is denied. "Did not regress" denies any regression.
    another_verb = lead.negations and lead.after(lead.last("not", "none")).has("verb", "comment", "content")
    if denied and (another_verb or (word("regress") and not metric)):
        return None
    if (denied or said.way is None) and (lead + rest).has(*HEDGES):
        return None
    way = turned(said.way, _is_of_the_baseline(word, lead, rest))
    return said._replace(way=way, negated=denied, metric=metric, ranks=word("above", "below", "ranks"))


def _predicate(word: Term, lead: Terms, rest: Terms) -> Terms:
    """Up to a remark: "it improved with no regressions", "accuracy rose with the longer prompt"."""
    rest = rest.until("none")
    joint = rest.word("with")
    anchored = (lead + rest).has("metric", "overall", "baseline") and not word("level")
    remark = rest.after(joint)
    return rest.before(joint) if (anchored or remark.has("figure")) and not remark[:2].has("arm") else rest


def _compared(rest: Terms) -> Term | None:
    """The arm that follows. "Better now" compares with nothing."""
    return None if rest.starts("time") and not rest.starts("baseline") else rest.first("arm")


def _is_of_something_else(word: Term, lead: Terms, rest: Terms) -> bool:
    terms = lead + rest
    if (
        terms.where(lambda term: term.text not in ("at all", "whatsoever")).has(
            *ANOTHER_MATTER, "all", "any", "unreal"
        )
        or lead.narrows
        or rest.narrows
        or rest.says("others")
        or lead.has("test", "neither")
        or (lead.says("which") and lead.has("unsure"))
    ):
        return True
    some = terms.where(lambda term: term.text != "often").first("some")
    a_plural = word("tally") and (
        not lead.has("arm", "system", "metric") or lead.ends("absent", "scope", "definite")
    )
    # "The lead", "a cost": a noun that `change_nouns` does not know, where a comparative is no noun.
    a_plural = a_plural or (
        lead.ends("indefinite") and not word("ranks", "above", "below", "level") and not rest
    )
    listed = lead.has(*WAYS) and lead.ends("link")  # "Better or worse".
    as_before = rest.has("measure") or (rest.says("it") and rest.has("aux"))
    than_another = rest.says("than") and not _compared(rest) and not as_before
    return bool(some and not terms.after(some).starts("metric")) or a_plural or listed or than_another


def _movement(word: Term, lead: Terms, rest: Terms) -> Movement | None:
    terms, compared = lead + rest, _compared(rest)
    way = "worse" if word("no_worse") else word.way
    results = [each.term for each in outcomes(terms) if each.term("pass", "fail")]
    if word("more", "fewer") and not way and not word("above"):
        stated = compared or terms.has("overall") or word("fewer") or rest.starts("some")
        if (
            not stated
            or lead[-1:].says("one")
            or not results
            or len({each.term("pass") for each in outcomes(terms)}) > 1
            or len(outcomes(terms)) > len(results)
        ):
            return None
        return Movement("better" if word("more") == results[0]("pass") else "worse")
    if word("above", "below") and not way:
        placed = word.text in ("over", "under", "past", "beyond") or rest.before(compared).has(
            "content", "rows"
        )
        return Movement("up" if word("above") else "down") if compared and not placed else None
    if results and not terms.has("metric"):
        # "Failures are up" counts rows; anything else with a result in it is about some of them.
        as_subject = results[0] in lead.items and (
            results[0].text.endswith(("s", "ing")) or lead.has("plain")
        )
        counts = as_subject or (
            results[0]("tally") and rest.without("definite", "plain", "result", "scope").only("tally")
        )
        return Movement(way, of_failures=results[0]("fail")) if counts and word("up", "down") else None
    of_the_set = terms.has("metric", "overall") or (
        compared and terms.has("definite") and not lead.has("rows")
    )
    if terms.has("rows", "none") and not of_the_set and not lead.ends("none"):
        return None
    return Movement(way) if way or (word("level") and _is_level(word, lead, rest)) else None


def _is_level(word: Term, lead: Terms, rest: Terms) -> bool:
    """Not "on the same rows"."""
    terms = lead + rest
    if (
        rest.starts("rows", "set", "content", "system", "measure")
        or rest[:1].says("way", "direction")
        or lead[-2:].has("scope")
        or terms.has("win", "regress")
    ):
        return False
    of_the_arms = lead.has("both", "arm") and not lead.has("rows")
    return terms.has("metric", "result", "overall") or of_the_arms or word.text.startswith("no ")


def _has_another_subject(word: Term, lead: Terms, rest: Terms) -> bool:
    counts = (lead + rest).has("pass", "fail")
    # In "higher accuracy is not the goal" and "improving it takes work", the word opens the subject.
    if not lead and (word.text.endswith("ing") or (rest.has("aux", "verb", "modal") and not counts)):
        return True
    return lead.has("content", "empty", "unscored", "repeats") or (
        lead.has("regress", "win", "rows") and not counts
    )


def _moves_a_metric(metric: Term, word: Term, lead: Terms, rest: Terms) -> bool:
    if metric in lead.items:
        takes_an_object = rest.starts("content") and not lead.ends("aux")
        return not lead.after(metric).has("content", "rows") and not takes_an_object
    between = rest.before(metric)
    return not _has_another_subject(word, lead, rest) and (
        not between.has("content") or between.has("measure", "scope")
    )


def _moves_the_run(word: Term, lead: Terms, rest: Terms, has_a_topic: bool) -> bool:
    compared = _compared(rest)
    # "It drops it", "it costs less", "it slips into Spanish", "it makes things up".
    takes_an_object = (
        rest.until("than").has("content")
        or rest.starts("verb", "more", "fewer")
        or (rest[:1].says("it", "them") and not word("above", "below", "ranks"))
        or (rest.starts("link") and rest[1:].starts("part"))
        or (rest[:2].has("indefinite") and not compared and not rest.has("measure"))
        or (word("up", "down") and (lead.ends("verb") or lead[1:][-1:].says("it", "them")) and not compared)
    )
    any_score = len(lead) == 1 and lead.has("indefinite") and not compared  # "A higher score".
    if takes_an_object or any_score or _has_another_subject(word, lead, rest):
        return False
    named = lead.has(*_THE_RUN) or rest.has("overall") or (lead + rest).has("pass", "fail")
    continues = has_a_topic and not lead.has("verb") and (rest.has("measure") or len(lead) > 0)
    return named or compared is not None or continues or word.text.startswith("no ")


def _is_of_the_baseline(word: Term, lead: Terms, rest: Terms) -> bool:
    """Also in "it was lower before", "it is higher with the baseline" and "it favours the baseline"."""
    if lead.without("object", "time").has("arm", "revert"):
        return lead.of_the_baseline
    arm = _compared(rest)
    between = rest.before(arm)
    if arm is None or not arm("baseline") or between.has("than") or word("level", "no_worse"):
        return lead.says("used to")
    return (
        (arm("time") and not between.has("scope"))
        or word("favours")
        or (between.without("definite")[-1:].says("is", "was", "remains", "to") and lead.ends("definite"))
        # In "up from 70% for the baseline", only the figure is the baseline's.
        or (between[-2:].says("for", "in", "under", "with") and not between.says("from"))
    )
