"""What a count, or a share of the rows, is a count of: the outcome that the words beside it name."""

from itertools import pairwise
from typing import NamedTuple

from .facts import Side
from .figures import Figure
from .outcomes import (
    COUNTS,
    EVERY,
    FLIPPED,
    OUTCOME_TAGS,
    PASSED,
    REGRESSED,
    WON,
    Cells,
    Outcome,
    outcomes,
    shared,
)
from .sentence import Sentence
from .terms import Term, Terms

# From one of these on, the words are no longer about the rows that were counted.
_ENDS_IT = (
    "comment", "metric", "figure", "bar", "interval", "modal", "wish", "if", "except", "more", "fewer",
)  # fmt: skip


class Counted(NamedTuple):
    """`side` is set if the words name an arm. `described`: they may pick only some of those rows."""

    topics: frozenset[str]
    side: Side = ""
    described: bool = False


def counted(sentence: Sentence, figure: Figure, name: Term | None = None) -> Counted | None:
    """`name` is the figure's own in a series, as in "wins and losses: 5 and 2"."""
    if figure.unit == "points" or (figure.unit == "bare" and figure.places):
        return None
    if name:
        return _as_counted(outcomes(Terms([name])), Terms([name]))
    lead, rest = _lead(sentence, figure), _rest(sentence, figure)
    if _counts_no_rows(figure, lead, rest):
        return None
    # "Passes at 80%", "errors make up 20%" and "the share that fails is 20%".
    a_share = lead.has("share") or (lead[-1:].says("at") and lead[-2:].has("pass", "fail"))
    of_rows = figure.is_whole or rest[:1].says("of") or a_share
    if not figure.is_whole and rest.ends("not") and rest.only("aux", "not") and not lead.has("metric"):
        return Counted(frozenset({"passed", "failed"}))  # "80% pass, and 20% do not."
    before, after = _said_before(sentence, figure, lead) if of_rows else [], _said_after(figure, rest)
    if (agrees := (lead + rest).first("agree", "disagree")) and of_rows:
        graders, arms = ("agreement", "ties") if agrees("agree") else ("disagreement", "flips")
        return Counted(frozenset({graders} if (lead + rest).has("people") else {graders, arms}))
    if figure.is_whole and (
        flipped := _in_one_arm_only(lead.after(lead.last("figure")), rest)
        or _arm_by_arm(sentence, figure, lead)
    ):
        return Counted(frozenset({COUNTS[flipped][0]}))
    if not after or (before and _stands_apart(after[0], lead, rest)):
        return _as_counted(before or _said_next(sentence, figure, lead, rest), lead + rest)
    # In "fixes 3 rows that the baseline failed", the verb says as much as what follows.
    both = [*before[-1:], *after]
    said = both if before and before[-1].cells < FLIPPED and shared(each.meant for each in both) else after
    found = _as_counted(said, lead + rest)
    more = sentence.clause_after(sentence.clause_at(figure.start))
    # As in "one failure, R4, is about dates".
    is_named = sentence.low.startswith("one ") and not lead and bool(more and more.terms.only("id"))
    return found and found._replace(described=is_named or _is_described(figure, after, lead, rest))


def _lead(sentence: Sentence, figure: Figure) -> Terms:
    at, low = figure.start, sentence.low
    # The words are the last clause's in "unscored rows (3)" and "How many regressed? 3."
    if (low.endswith("(", 0, at) and low.startswith(")", figure.end)) or low.endswith("? ", 0, at):
        at -= 3
    return sentence.clause_at(at).terms.where(lambda term: term.end <= figure.start)


def _rest(sentence: Sentence, figure: Figure) -> Terms:
    clause = sentence.clause_at(figure.start)
    rest, more = clause.terms.where(lambda term: term.start >= figure.end), sentence.clause_after(clause)
    # "Rows that the baseline missed and the candidate passes" goes on.
    unfinished = rest.has("relative") or (rest.has("baseline") and rest.has("rows"))
    joined = more and more.joint in ("and", "but", "yet", "while", "where") and not more.terms.has("figure")
    if more and unfinished and joined and more.terms.has("arm", "ceased"):
        rest += more.terms.where(lambda term: term.start >= more.start)
    for at, term in enumerate(rest):
        following = rest[at + 1 :]
        supposes = term("maybe") and not following.starts("not", "unscored")
        is_later = term.text == "before" and any(each.text.endswith("ing") for each in following[:1])
        if term(*_ENDS_IT) or supposes or is_later or (term("beside") and not following[:2].has("arm")):
            # In "across 90 rows it fails 20", the verb is the next figure's.
            takes_the_next = (
                term("count") and rest[:at].has("arm", "pronoun") and rest[:at].ends(*OUTCOME_TAGS)
            )
            return rest[: at - takes_the_next]
    return rest


def _counts_no_rows(figure: Figure, lead: Terms, rest: Terms) -> bool:
    """It counts prompts, labels or slices; or it is a small number in words, which is as often grammar."""
    if not figure.is_whole and rest.starts("missed") and lead[-2:].has("metric"):
        return True  # "Its accuracy of 80% misses the bar."
    if rest.starts("system", "slices", "people", "scorer", "result") and not rest.starts("scored", "rows"):
        return True
    if len(lead) == 1 and lead.says("with") and rest.starts("rows") and rest[1:2].says("the", "a", "an"):
        return True  # "With 500 rows the shortfall is no accident."
    if lead.without("link", "scope").ends("repeats") and lead.has("all", "tally") and rest.starts("rows"):
        return True  # "All passes repeat two questions."
    if figure.out_of and figure.value == 1 and rest.starts("content"):
        return True  # "Every pass is one of three phrases."
    if not figure.in_words or figure.value > 10:
        return False
    if figure.value == 0 and lead.ends("include", "exclude") and lead.has("interval"):
        return True
    if figure.value == 1 and lead[-1:].says("from") and rest.starts("content", "repeats"):
        return True  # "The miss comes from one systematic error."
    if figure.value == 1 and lead[-1:].says("for") and rest[:1].says("fix"):
        return True  # "Hold for one fix."
    if figure.value == 1 and lead[-1:].says("the") and rest.starts("scope"):
        return True  # "Numbers like the one in R4."
    unknown = rest[:3].has("content", "people", "verb") and not rest.starts("rows") and not outcomes(rest[:2])
    aside = rest.starts("plain", "flip") and not rest[:2].has("rows", "regress", "win", "fail")
    return (
        unknown
        or aside
        or (
            figure.value == 1
            and lead.ends("content", "measure", "verb", "link")
            and not rest.starts("rows", "tally", "regress", "win", "text")
            and not rest[:1].says("failure", "of")
        )
    )


def _said_after(figure: Figure, rest: Terms) -> list[Outcome]:
    # "Scored rows" are only the rows.
    found = [each for each in outcomes(rest) if each.is_a_result or each.is_a_fault or each.negated]
    if not found and rest.ends("new") and rest[-2:].has("aux"):
        found = [Outcome(rest.items[-1], FLIPPED)]
    if not found or not _is_attached(figure, found[0].term, rest.before(found[0].term)):
        return []
    if rest.says("neither") and rest.says("nor") and {each.cells for each in found} == {WON, REGRESSED}:
        return [Outcome(found[0].term, EVERY - FLIPPED)]
    said = found[:1]
    for last, each in pairwise(found):
        gap = rest.after(last.term).before(each.term)
        # Only a clause adds to a noun: "failures that passed before", "of the failures are fixed".
        adds = (
            gap.has("relative")
            or each.term("new", "old")
            or (last.cells == EVERY - PASSED and each.cells == WON)
            or (rest[:1].says("of") and gap.has("aux"))
        )
        if not last.armed and len(said) == 1 and each.cells < FLIPPED and len(gap) == 1 and gap.has("rows"):
            said = [each]  # In "passing rows stopped passing", the first word is of the baseline.
            continue
        if gap.has("content") or not shared(one.meant for one in [*said, each]):
            break
        if last.term("regress", "win", "tally") and not adds:
            break
        said.append(each)
    return said


def _is_attached(figure: Figure, outcome: Term, between: Terms) -> bool:
    unknown = between.count("content", "verb")
    if not figure.is_whole and between[:1].says("of") and unknown <= 1:
        return not outcome("change")
    if (
        unknown > 2
        or (unknown and between.has("indefinite"))
        or (between.has("slices") and not between.has("part"))
    ):
        return False
    if figure.is_whole:
        return True
    # In "a 5% regression" and "83% is better", the word is a direction.
    if between[:1].says("of") or (between.has("rows") and not between.starts("scope")):
        return not outcome("change")
    return not outcome("change", "better", "worse") and all(
        t.text in ("still", "now", "are", "were", "did", "do not", "not", "n't") for t in between
    )


def _said_before(sentence: Sentence, figure: Figure, lead: Terms) -> list[Outcome]:
    found, low = outcomes(lead), sentence.low
    if not found or low.startswith("/", figure.end) or low.endswith("/", 0, figure.start):
        return []
    last = found[-1]
    earlier, between = lead.before(last.term), lead.after(last.term)
    strays = between.has("content", "comment", "bar", "more", "fewer", "than") and not last.term(
        "better", "worse"
    )
    # "Fails in 3" counts failures; "fails across 90" and "fails on these 90" give the whole.
    a_whole = between.says("across", "over", "among", "out", "with", "within") or (
        between.has("scope") and between[-1:].says("the", "these", "all")
    )
    a_whole = a_whole or (
        last.term("change") and between.says("on") and low.startswith(" paired", figure.end)
    )
    # In "5 wins on 24 rows", the word is the first figure's.
    count = earlier[-4:].last("count")
    spoken_for = count and not earlier.after(count).has("link", "scope", "arm", "pronoun")
    if strays or a_whole or between.has("metric") or (between.has("figure") and not between.says("from")):
        return []
    if spoken_for and not low[: figure.start].rstrip().endswith((":", "=")):
        return []
    if last.term.text == "hit on" and not earlier.has("indefinite"):
        return []  # A retriever that hits on 30 queries has taken no hit.
    if not (last.is_a_result or last.is_a_fault or last.negated):
        return []
    return (
        found[-2:]
        if earlier.ends("new", "old", "ceased") and found[-2:][0].term in earlier[-1:].items
        else [last]
    )


def _in_one_arm_only(lead: Terms, rest: Terms) -> Cells | None:
    """As in "the baseline passes 5 rows where the candidate fails", or "that the candidate does not"."""
    one, other = (
        lead.without("object", "time").first("arm"),
        rest.without("object", "time", "owner").first("arm"),
    )
    if not one or not other or one("baseline") == other("baseline") or (lead + rest).has("content"):
        return None
    said = [each.meant for each in outcomes(lead + rest)]
    cells = shared([*said, FLIPPED] if rest.ends("not") else said)
    return cells if cells in (WON, REGRESSED) else None


def _arm_by_arm(sentence: Sentence, figure: Figure, lead: Terms) -> Cells | None:
    """As in "the baseline was right and the candidate wrong in 5 cases"."""
    own = sentence.clause_at(figure.start)
    last = next((each for each in sentence.clauses if sentence.clause_after(each) is own), None)
    if not last or last.terms.has("figure", "rows", "content") or not lead.has("arm") or lead.has("figure"):
        return None
    said = [*outcomes(last.terms), *outcomes(lead)]
    cells = shared(each.meant for each in said)
    return (
        cells if len(said) == 2 and all(each.armed for each in said) and cells in (WON, REGRESSED) else None
    )


def _said_next(sentence: Sentence, figure: Figure, lead: Terms, rest: Terms) -> list[Outcome]:
    """As in "for 20 rows, the outcome is the same"."""
    more = sentence.clause_after(sentence.clause_at(figure.start))
    opens = len(lead) == 1 and lead.says("for", "on", "in") and rest.only("rows", "definite", "scope")
    if opens and figure.is_whole and more and not more.terms.has("figure", "metric", "content"):
        return outcomes(more.terms)
    return []


def _stands_apart(outcome: Outcome, lead: Terms, rest: Terms) -> bool:
    """In "fixes 5 rows at the cost of breaking 2", only the verb beside the figure is its own."""
    parted = rest.before(outcome.term).has("link", "scope") and not rest[:1].says("of")
    return lead.ends(*OUTCOME_TAGS) and parted and not rest.has("relative")


def _is_described(figure: Figure, said: list[Outcome], lead: Terms, rest: Terms) -> bool:
    """As in "3 refund tickets fail", "3 rows fail on dates", "3 of the failures" and "one failure is R4"."""
    between, following = rest.before(said[0].term), rest.after(said[-1].term)
    as_an_adjective = between.ends("definite", "indefinite") and following.starts("rows", "content")
    by_a_clause = following.starts("relative") and following.has("content", "verb")
    by_content = between.has("content", "people") or following.until("if", "aux").narrows
    partitive = (
        rest[:1].says("of") and not lead.ends("win", "regress") and len(said) == 1 and said[0].term("tally")
    )
    just_one = figure.in_words and figure.end - figure.start == len("one") and figure.value == 1 and not lead
    goes_on = following.starts("aux", "verb", "plain") and not said[-1].term.text.endswith("ed")
    an_example = just_one and (goes_on or following.has("content", "id") or between.has("relative"))
    return as_an_adjective or by_a_clause or by_content or partitive or an_example


def _as_counted(said: list[Outcome], terms: Terms) -> Counted | None:
    if not said:
        return None
    cells = shared(each.meant for each in said) if said[0].is_a_result else said[0].meant
    if cells not in COUNTS:
        return None
    topic, side = COUNTS[cells]
    topics, side = {topic}, side if any(each.armed for each in said) else ""
    if cells == FLIPPED:
        topics |= {"wins", "regressions"}  # "Five improved, and two went the other way."
    elif cells < FLIPPED and len(said) == 1:
        # "It gains 3 rows" can be net of those that it loses.
        nets = terms.has("overall") or (
            said[0].term("better", "worse") and not said[0].term("regress", "tally")
        )
        topics |= {"net"} if nets else set()
    elif topic in ("passed", "failed"):
        # "Five now fail" and "five that the baseline passed" can be those that flipped. "Five still fail"
        # can be those that did not.
        if terms.says("now") or (side == "baseline" and terms.has("time", "candidate", "relative")):
            topics.add(COUNTS[cells & FLIPPED][0])
        if terms.says("still", "too", "also"):
            topics.add(COUNTS[cells & (EVERY - FLIPPED)][0])
    return Counted(frozenset(topics), side)
