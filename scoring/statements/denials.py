"""That there are no rows of some kind, however it is put: "none regressed", "every pass was kept"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..results import Assertion
from .clauses import Clause
from .facts import Side
from .meaning import Scope
from .outcomes import (
    EVERY,
    FLIPPED,
    OUTCOME_TAGS,
    PASSES,
    REGRESSED,
    Cells,
    Outcome,
    count_of,
    outcomes,
    shared,
)
from .sentence import Sentence
from .terms import Term, Terms

# With one of these, a clause is about something other than the results of all the rows.
_ANOTHER_MATTER = (
    "id", "some", "bar", "gate", "interval", "significant", "statistical", "test", "people", "slices",
    "metric", "unreal", "chance",
)  # fmt: skip
_THE_OTHER_WAY = re.compile(r"\b(?:back|(?:other|opposite|reverse) (?:way|direction))\b")
_UNCHECKED = re.compile(r"\b(?:can(?:not|'t)?|could|checked|measured|counted|ruled)\b")
_UNSCORED, _EMPTY = frozenset({"unscored"}), frozenset({"empty"})


class _Denial(NamedTuple):
    """`word` says that no row is in `cells`; or, if `turned`, as in "not all", that some are."""

    word: Term
    cells: Cells
    turned: bool = False


def denials(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    if sentence.terms.has("except") or any(not part.sure and len(part.name) > 2 for part in sentence.parts):
        return
    for clause, terms in _statements(sentence):
        # "No individual row" is every row.
        terms = (
            terms.where(lambda term: term.text not in ("individual", "row level"))
            if terms.has("none")
            else terms
        )
        if terms.has(*_ANOTHER_MATTER) or terms.starts("count") or sentence.is_narrowed(clause):
            continue
        # "Seven wins, each on a row that ...", and "no row can be both ...".
        if (terms[:1].says("each") and terms[1:2].says("on", "in")) or (
            terms.says("both") and terms.has("maybe")
        ):
            continue
        said = _as_the_baseline_did(clause.terms) or _none(terms) or _all(terms) or _idiom(terms)
        if not said or not clause.states(said.word):
            continue
        if (
            said.cells == FLIPPED
            and clause.terms.starts("none")
            and _THE_OTHER_WAY.search(sentence.low, clause.start)
        ):
            continue  # "Five were fixed, and none went the other way."
        # Of its own rows, a passage can say "they all fail" or "it gives no answer".
        local = scope.of_rows or (sentence.terms.has("id") and not terms.has("rows", "tally"))
        if not local or (said.cells == REGRESSED and said.word("none")) or terms.has("overall", "set"):
            yield from _held_to_the_count(sentence, clause, terms, said)


def all_but(sentence: Sentence, scope: Scope) -> Iterator[Assertion]:
    """In "apart from R4, nothing regressed", at most the rows that are named can have."""
    terms = sentence.terms
    if not (word := terms.first("except")):
        return
    named = terms.after(word).where(lambda term: term.text != "and")
    ids = named.before(next((term for term in named if not term("id")), None))
    rest = terms.where(lambda term: term is not word and term not in ids.items and term.text != "and")
    if not ids or len(sentence.clauses) > len(ids) + 1 or rest.has(*_ANOTHER_MATTER, "part"):
        return
    said = _none(rest) or _all(rest)
    stated = said and not said.turned and not sentence.supposes(said.word.start)
    if said and stated and (found := count_of(said.cells, sentence.known.whole, "candidate")):
        yield Assertion(sentence.text.rstrip("."), "count", found.value <= len(ids), found.described())


def _statements(sentence: Sentence) -> Iterator[tuple[Clause, Terms]]:
    """ "Without" starts a statement, and "all that the baseline passed, the candidate passes" is one."""
    held = Terms()
    for clause in sentence.clauses:
        terms = held + (term for term in clause.terms.statement if term not in held.items)
        held = terms if _is_unfinished(terms, sentence.clause_after(clause)) else Terms()
        cut = next((at for at in range(1, len(terms)) if _opens_a_denial(terms[at:])), 0)
        lead = terms[:cut]
        if (
            lead
            and not lead.negations
            and not lead.narrows
            and not lead.has("id")
            and not lead.starts("count")
        ):
            yield from ((clause, lead), (clause, terms[cut:]))
        elif not held:
            yield clause, terms


def _opens_a_denial(terms: Terms) -> bool:
    return terms[:1].says("with", "without") and terms[:2].has("none")


def _is_unfinished(terms: Terms, more: Clause | None) -> bool:
    word = terms.first("all", "none")
    if not (word and more and more.joint in ("", "and", "but") and more.terms.has("candidate")):
        return False
    described = terms.after(word)[:3].has("relative") or (terms.starts("all") and terms[:4].has("definite"))
    return described and terms.has("baseline") and len(outcomes(terms)) == 1 and not terms.has("regress")


def _as_the_baseline_did(terms: Terms) -> _Denial | None:
    """As in "it makes no error that the baseline did not"."""
    word, relative = terms.first("none"), terms.first("relative")
    lead, rest = terms.before(relative), terms.after(relative)
    alike = rest[:2].has("baseline") and rest.negations == 1 and not rest.has("pass", "candidate", "content")
    if word and alike and lead.after(word).has("fail") and not lead.has("content", "baseline"):
        return _Denial(word, REGRESSED)
    return None


def _none(terms: Terms) -> _Denial | None:
    word = terms.first("none", "not")
    if (
        word is None
        or terms.negations != 1
        or terms.has("neither", "all", "perfect", "only_wins", "no_worse")
    ):
        return None
    lead, rest = terms.before(word), terms.after(word).until("comment")
    if word("absent") or (word("none") and lead.has("aux", "verb", "plain")):
        rest = _object(rest)
    found = outcomes(Terms([*lead, word, *rest]))
    if rest.has(*OUTCOME_TAGS):
        # In "it wins with no losses", only what follows is denied; in "the failures were not fixed", both.
        found = [e for e in found if e.term in rest.items or e.term("new", "tally") or not e.is_a_result]
    if (
        not found
        or _is_of_some(lead, rest)
        or rest.has("figure")
        or not _denies_rows(word, found, lead, rest)
    ):
        return None
    if not all(each.is_a_result for each in found):
        return _Denial(word, found[0].cells) if all(each.is_a_fault for each in found) else None
    listed = rest.before(found[-1].term).says("or", "nor")
    return _Denial(word, shared(each.cells for each in (found[:1] if listed else found)))


def _object(rest: Terms) -> Terms:
    """In "the absence of regressions is welcome", what follows the noun says nothing of the rows."""
    if rest.starts("system", "change", "set"):
        return Terms()  # "A regression-free upgrade".
    end = len(rest.until("rows", *OUTCOME_TAGS))
    while rest[end:].starts("rows", *OUTCOME_TAGS):
        end += 1
    comments = rest[end : end + 1].says("to", "or", "nor", "is") or rest[end:].starts("system", "modal")
    return rest[:end] if comments else rest


def _denies_rows(word: Term, found: list[Outcome], lead: Terms, rest: Terms) -> bool:
    """Not "no improvement", "it does not pass" or "nothing about the unscored rows"."""
    first = found[0].term
    taken_as_given = first in rest.items and rest.before(first)[-3:].says("the")
    if taken_as_given and not rest[:1].says("of") and not rest.has("any", "relative"):
        return False
    if first("change") and rest.before(first).has("overall"):
        return False  # "No net gain" is a direction.
    if word("not") and not word("none"):
        plural = rest.has("tally") and rest.has("regress") and not rest.has("definite")
        return rest.has("any", "exists") or first.text == "regress" or plural
    if rest.has("any", "rows") or word.text in ("none", "nothing", "never", "nowhere", "not one"):
        return True
    singular = first("regress", "fail", "unscored", "empty") and not (lead + rest).has("overall", "both")
    return singular or any(each.term("tally") for each in found)


def _all(terms: Terms) -> _Denial | None:
    """ "All X are Y" denies that any X is not Y."""
    whole = terms.has("scored", "scorer") or (
        terms.has("pass") and terms.has("set") and not terms.has("scope")
    )
    if terms.has("below") and not terms.has("arm"):
        return None  # "Short of complete".
    word = terms.first("all") or (terms.first("entire") if whole else None)
    if word is None:
        return None
    lead, rest = terms.before(word), terms.after(word).until("comment")
    # The rows that were shown are not all, and "the passes all come from ..." says what they are like.
    if rest[:3].says("shown", "sent") or lead.ends("tally"):
        return None
    if lead.has("none", "figure") or rest.negations or rest.has("measure") or _is_of_some(lead, rest):
        return None
    cells = _left_out(word, outcomes(Terms([*lead, word, *rest])), lead, rest)
    return _Denial(word, cells, turned=lead.negations > 0) if cells else None


def _left_out(word: Term, found: list[Outcome], lead: Terms, rest: Terms) -> Cells | None:
    terms = lead + rest
    if terms.has("scorer") and all(each.term.text.startswith("handle") for each in found):
        return _UNSCORED if terms.has("rows", "set") or word("entire") else None
    if not found:
        answers = word.text in ("always", "every time") or terms.count("rows") > 1
        return _EMPTY if terms.has("text") and answers else None
    if any(each.is_a_fault for each in found):
        return None
    # In "answered everything correctly" and "all scored rows pass", the result is what is said.
    results = [each for each in found if each.is_a_result]
    if not results:
        as_an_adjective = rest[:1].items == (found[0].term,) and rest[1:].starts("rows")
        return None if as_an_adjective else found[0].opposite
    kind = _kind_of_rows(word, results, rest)
    said = [each.cells for each in results if each not in kind]
    return shared(each.cells for each in kind) - shared(said) if said else None


def _kind_of_rows(word: Term, found: list[Outcome], rest: Terms) -> list[Outcome]:
    """The outcomes that say which rows "all" ranges over, as "failures" does in "all failures are old"."""
    inside = [each for each in found if each.term in rest.items]
    if not inside or word.text in ("always", "every time"):
        return []
    head = next((each for each in inside if not each.term("new", "old")), inside[0])
    between = rest.before(head.term)
    if not between.has("relative"):
        has_its_noun = between.has("rows") or word.text == "everything"
        ends_the_subject = len(found) == 1 or not between.has("baseline", "definite")
        stands_alone = (
            word.text == "all"
            and not rest.after(head.term).starts("rows")
            and len(found) == 1
            and not between
            and not head.term("tally")
        )
        if between.has("aux") or (has_its_noun and ends_the_subject) or stands_alone:
            return []
    return inside[: inside.index(head) + 1]


def _idiom(terms: Terms) -> _Denial | None:
    if terms.negations or (terms.has("content") and not terms.has("both", "only_wins")):
        return None
    if terms.says("list") and terms.ends("empty") and (word := terms.first("regress")):
        return _Denial(word, REGRESSED)
    if word := terms.first("only_wins"):
        return None if terms.narrows else _Denial(word, REGRESSED)
    if (word := terms.first("perfect")) and terms.has("arm", "result", "set"):
        return None if terms.has("scorer", "both", "gap", "link") else _Denial(word, EVERY - PASSES)
    # "Both pass and fail the same rows", and "both fail exactly the same rows".
    word, exactly = terms.first("level"), terms.says("exactly", "identical", "precisely")
    every = (terms.has("pass") and terms.has("fail")) or (exactly and terms.has("pass", "fail"))
    counts = terms.says("number", "count")
    every = every or (terms.says("identically", "identical") and terms.has("all"))
    return (
        _Denial(word, FLIPPED)
        if word and every and terms.has("both") and terms.has("rows") and not counts
        else None
    )


def _is_of_some(lead: Terms, rest: Terms) -> bool:
    """As in "no failure involves a refund" and "all of these rows fail"."""
    points = (lead + rest).has("pointing") and not rest.has("set")
    judges = any(term.text.startswith("too ") for term in rest)
    return lead.has("content") or rest.has("content", "verb") or points or judges


def _held_to_the_count(
    sentence: Sentence, clause: Clause, terms: Terms, said: _Denial
) -> Iterator[Assertion]:
    named = [part.name for part in sentence.parts if part.sure and part.start < clause.end]
    side: Side = "baseline" if terms.of_the_baseline else "candidate"
    text = sentence.text_of(clause)
    if found := count_of(said.cells, sentence.known.facts(named[-1:] or [None]), side):
        yield Assertion(text, "count", (found.value == 0) != said.turned, found.described())
    elif (
        said.cells == REGRESSED and sentence.known.measures.comparison is None and not _UNCHECKED.search(text)
    ):
        yield Assertion(text, "count", False, "there is no baseline, so regressions were not checked")
