"""Graders that ask which of two outputs is better, in both orders. A win is 1, a tie 0.5 and a loss 0."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mean

from .asking import REASON, Asker, a_prompt, an_object, graded_texts, one_of, prompt_file
from .fields import Fields, text
from .grader import Case, Grade, Method, Questions
from .replies import choice, reason_in, verdict_object
from .template import fill, placeholders

PREFERENCES = {"response_1": 1.0, "response_2": 0.0, "tie": 0.5}
_OUTCOMES = {1.0: "The candidate wins", 0.5: "A tie", 0.0: "The baseline wins"}
_USUAL_QUESTION = (
    "Which response serves the user better? Weigh truth first, then whether it does what was asked."
)


def pairwise(fields: Fields) -> Method:
    own, question = fields.take("prompt", a_prompt), fields.take("question", text)
    if own and question:
        raise fields.error("give a question or a whole prompt, not both.")
    template = own or prompt_file("pairwise").replace("QUESTION", question or _USUAL_QUESTION)
    schema = an_object(reason=REASON, verdict=one_of(list(PREFERENCES)))

    def read_reply(reply: str, case: Case) -> Grade:
        found = verdict_object(reply, ("verdict",), graded_texts(case))
        return Grade(PREFERENCES[choice(found["verdict"], PREFERENCES)], reason_in(found))

    method = comparing(fields, template, schema, read_reply)
    usual = () if own else ("input", "expected")
    needs = tuple(name for name in method.needs if name not in usual)
    return replace(method, needs=needs, takes=(*method.takes, *usual))


def comparing(
    fields: Fields, template: str, schema: dict[str, object], read_reply: Callable[[str, Case], Grade]
) -> Method:
    """`read_reply` scores the response that stands in the place of {{output}}."""
    wanted = placeholders(template)
    if "baseline" not in wanted:
        raise fields.error("a pairwise prompt needs {{baseline}} as well as {{output}}.")
    places = {"output": "response_1", "baseline": "response_2"}
    slots = {name: f"{{{{{name}}}}}" for name in wanted}
    slots |= {name: f"<{tag}>\n{slots[name]}\n</{tag}>" for name, tag in places.items()}
    asker = Asker.of(fields, fill(template, slots), schema)

    def apply(case: Case) -> Grade | Questions:
        ours, theirs = case.output, case.get("baseline")
        if ours is None or theirs is None:
            who = "The candidate has" if ours is None else "The baseline has"
            return Grade(float(ours is not None), f"{who} no answer.")
        if ours == theirs:
            return Grade(0.5, "A tie: the two outputs are the same.")
        orders = [asker.request(case), asker.request(case, output=theirs, baseline=ours)]
        return Questions(
            orders * asker.repeats,
            lambda reply: read_reply(reply, case),
            lambda grades: _concluded(grades, asker.by_vote),
        )

    needs = tuple(name for name in wanted if name not in places)
    return Method(apply, needs=needs, takes=("baseline",), metered=True, pairwise=True)


def _concluded(grades: Sequence[Grade], by_vote: bool) -> Grade:
    """The grades alternate between the two orders. A flip is a tie."""
    pairs = [
        (first.score or 0, 1 - (second.score or 0))
        for first, second in zip(grades[::2], grades[1::2], strict=True)
    ]
    results = [one if one == other else 0.5 for one, other in pairs]
    flipped = 2 * sum(one != other for one, other in pairs) >= len(pairs)
    outcome = 0.5 if mean(results) == 0.5 else float(mean(results) > 0.5)
    if flipped and outcome == 0.5:
        return Grade(0.5, "A tie: the judge's verdict changed with the order.", flipped=True)
    telling = grades[2 * results.index(outcome)] if outcome in results else grades[0]
    reason = f"{_OUTCOMES[outcome]}. With the candidate as response 1: {telling.reason}"
    return Grade(outcome if by_vote else mean(results), reason, flipped=flipped)
