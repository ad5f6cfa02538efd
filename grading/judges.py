"""Graders that ask a model about one output: a quality of ours, or the caller's own prompt."""

from collections.abc import Callable
from dataclasses import replace

from ..core import option_values as read
from ..core.run import UNIT, Scale
from ..scoring.scales import usual_mark
from .asking import REASON, Asker, a_prompt, an_object, graded_texts, one_of, prompt_file
from .fields import Fields
from .grader import Case, Grade, Method, Questions
from .replies import choice, reason_in, score_on, verdict_object
from .template import placeholders

VERDICTS = ("pass", "fail")
_ONE_TO_FIVE = Scale(1.0, 5.0)


def quality(name: str, *needs: str, lower_is_better: bool = False) -> Callable[[Fields], Method]:
    """Its rubric is the prompt file of that name."""

    def build(fields: Fields) -> Method:
        method = _judging(fields, prompt_file(name), _ONE_TO_FIVE, lower_is_better, whole_scores=True)
        return replace(method, needs=needs, takes=tuple(each for each in method.needs if each not in needs))

    return build


def own_prompt(fields: Fields) -> Method:
    """Pass or fail, unless it has a scale."""
    scale, lower = fields.take("scale", read.scale), bool(fields.take("lower_is_better", read.flag))
    prompt = fields.need("prompt", a_prompt)
    if lower and scale is None:
        raise fields.error("lower_is_better needs a scale. Without one the judge says pass or fail.")
    if "baseline" in placeholders(prompt):
        raise fields.error("{{baseline}} belongs in a grader of the type pairwise, which judges both orders.")
    return _judging(fields, prompt, scale, lower)


def _judging(
    fields: Fields, prompt: str, scale: Scale | None, lower: bool, whole_scores: bool = False
) -> Method:
    if scale is None:
        key, shape = "verdict", one_of(VERDICTS)
    else:
        kind = int if whole_scores else float
        key, shape = "score", {"type": "integer" if whole_scores else "number"}
        shape |= {"minimum": kind(scale.low), "maximum": kind(scale.high)}
    # The reason comes first, so that the grade can follow from it.
    asker = Asker.of(fields, prompt, an_object(reason=REASON, **{key: shape}))

    def apply(case: Case) -> Questions:
        def read_reply(reply: str) -> Grade:
            found = verdict_object(reply, (key,), graded_texts(case))
            score = score_on(found[key], scale) if scale else float(choice(found[key], VERDICTS) == "pass")
            return Grade(score, reason_in(found))

        return asker.questions(case, read_reply, lower)

    return Method(
        apply,
        needs=tuple(name for name in placeholders(prompt) if name != "output"),
        scale=scale or UNIT,
        pass_mark=usual_mark(scale or UNIT, lower),
        lower_is_better=lower,
        metered=True,
    )
