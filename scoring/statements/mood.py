"""Which words of a clause state nothing, because they wish, order, suppose or only mention it."""

import re

from .terms import WAYS, Term, Terms

_NO_CONDITION = re.compile(
    r"when (?:compared|measured|it comes|set against|you compare|rounded)"
    r"|(?<=not )once|once (?:again|more|pass|fail|work)|(?:when|once) (?:\w+ ){1,5}(?:was|were) "
    r"|(?:when|once) (?:we (?:use|run|swap in) the \w+|the (?:\w+ ){1,2}is (?:swapped in|in place|used))"
)
# A modal verb that states what follows: "you will see that", "it can be called", "we could not find".
_SHOWS = re.compile(
    r"(?:will|'ll|can|should|may|must) (?:also )?(?:know|note|notice|(?:mention|state|say|disclose) that"
    r"|be (?:aware|noted|called|credited|seen|found|counted|described|said))\b"
    r"|(?:(?<=you )will|(?<=you)'ll) (?:not )?(?:find|see)\b"
    r"|(?:can?|could)(?:n't| (?:also |now |\w+ly )?(?:not|rule|reject|confirm|see|report|say|conclude|find"
    r"|be (?:ruled|excluded|rejected|dismissed))\b)"
)
_STATES_BY_AN_INFINITIVE = re.compile(
    r"\b(?:pleased|happy|glad|sorry|have|appear\w*|seem\w*|manage[sd]|continue[sd]?|enough|found|shown|out"
    r"|proved|(?:shows?|finds?|found) the \w+) $"
)


def is_conditional(low: str, terms: Terms) -> bool:
    inverted = low.startswith(("had ", "were ", "should ")) and terms.items[0].start == 0 and "?" not in low
    # "Where it is worse, ..." is about those rows, and "where the baseline got 70%, ..." about the run.
    where = low.startswith("where ") and terms.items[0].start <= len("where ") and not terms.has("figure")
    return (
        inverted
        or where
        or any(
            term("if")
            and not _NO_CONDITION.match(low, term.start)
            and not low.endswith("even ", 0, term.start)
            for term in terms
        )
    )


def is_an_order(low: str, terms: Terms) -> bool:
    """Or a purpose: "to improve accuracy". Not "Hold: accuracy fell", nor "Run results are in"."""
    terms = terms[1:] if terms[:1].says("then", "first", "also", "just") and terms[1:] else terms
    verb, rest = terms.items[0], terms[1:]
    if verb.text in ("to", "before") and rest:
        return not rest.starts("definite", "indefinite", "figure", "arm", "metric", "aux")
    is_a_noun = verb("set", "system", "result") and rest.starts("aux", "result", "metric")
    # A word that the lexicon lacks is a verb if an object follows it.
    unknown = (
        verb("content") and not verb.text.endswith(("s", "ed", "ing")) and rest[:1].says("the", "a", "an")
    )
    return (verb("order") or unknown) and not is_a_noun and ":" not in low[verb.end : terms.items[-1].start]


def unstated(low: str, terms: Terms, end: int) -> range:
    """The places in a clause, up to its `end`, where it states nothing."""
    quoted = terms.where(lambda term: low.count('"', 0, term.start) % 2 == 1)
    around = terms.where(lambda term: term not in quoted.items)
    if len(quoted) > 1 and around.has("not", "modal", "maybe", "fail", "unsound"):
        return range(terms.items[0].start, end)  # 'It would be wrong to write "no regressions".'
    found = _gerund(terms)
    for at, term in enumerate(terms):
        lead, rest = terms[:at], terms[at + 1 :]
        if term("modal", "maybe") and not _modal_states(low, term, lead, rest):
            start = found.start if found else term.start
            return range(terms.items[0].start if _is_general(lead) else start, end)
        if _is_an_infinitive(low, term, rest) and term.start not in found:
            # In "the number to remember is 83%", the main verb ends it.
            verb = None if lead.has("aux", "verb") else rest[1:].word("is", "was", "are")
            if verb is None:
                return range(term.start, end)
            found = range(found.start if found else term.start, verb.start)
        elif _supposes(term, lead, rest):
            return range(found.start if found else term.start, end)
    return found


def _gerund(terms: Terms) -> range:
    """As in "getting R4 right is the priority", and not "failing rows"."""
    head, verb = terms.items[0], terms[2:].word("is", "takes", "means", "comes", "remains", "matters")
    is_one = (
        head.text.endswith("ing")
        and not head("all", "none", "any", "aux", "part", "scorer")
        and not terms[1:].starts("rows", "metric", "set")
    )
    return range(head.start, verb.start) if is_one and verb else range(0)


def _modal_states(low: str, modal: Term, lead: Terms, rest: Terms) -> bool:
    """What shipping or reverting would do is what the run measured, and "I would say" says it."""
    swaps = modal("modal") and lead.has("adopt", "revert")
    opines = lead[-1:].says("i") and rest.starts("say")
    return swaps or opines or bool(_SHOWS.match(low, modal.start))


def _is_general(subject: Terms) -> bool:
    """As in "calling it significant would ..." and "hundreds of rows would ..."."""
    gerund = any(term.text.endswith("ing") for term in subject[:1])
    return (gerund or subject.starts("large", "indefinite", "any")) and not subject.has(
        "aux", "figure", "verb"
    )


def _is_an_infinitive(low: str, to: Term, rest: Terms) -> bool:
    if to.text != "to" or not rest or _STATES_BY_AN_INFINITIVE.search(low, max(0, to.start - 24), to.start):
        return False
    verb = rest.items[0]
    bare = verb.text.endswith("ss") or not verb.text.endswith(("s", "ing", "ed"))
    return bare and (verb("order", "met", "aux", "content", "say", *WAYS) or verb.text in ("show", "tell"))


def _supposes(term: Term, lead: Terms, rest: Terms) -> bool:
    if term("say"):
        return (lead.negations > 0 and not rest.starts("metric")) or term.text.startswith("claim")
    if term.text in ("before", "by", "for"):
        return any(each.text.endswith("ing") for each in rest[:1])
    return term("wish", "unsound")
