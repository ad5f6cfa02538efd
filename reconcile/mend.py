"""Mechanical slips that can be put right without deciding anything.

No verdict, figure, id or grade is one.
"""

import math
from fractions import Fraction

from .brief import Brief, Reply
from .judge import prompt_agrees_with_weights
from .judge_prompt import PLACEHOLDERS, placeholders_for, placeholders_in


def mend(reply: Reply, brief: Brief) -> tuple[Reply, list[str]]:
    """For a reply of the right shape: the mended reply, and what was done to it."""
    done = []
    for slip in (_repeats, _order) if brief.lane == "verdict" else (_repeats, _weights, _placeholders):
        if mended := slip(reply, brief):
            reply = mended[0]
            done.append(mended[1])
    return reply, done


def _repeats(reply: Reply, brief: Brief) -> tuple[Reply, str] | None:
    """An entry that says again what an earlier one said. Two that disagree are left to be refused."""
    field, *keys = (
        ("metrics", "id", "value") if brief.lane == "verdict" else ("calibration", "row_id", "grade")
    )
    first: dict[tuple[str, ...], Reply] = {}
    for entry in reply[field]:
        first.setdefault(tuple(entry[key] for key in keys), entry)
    if len(first) == len(reply[field]):
        return None
    return {**reply, field: list(first.values())}, f"{field}: repeated entries were dropped"


def _order(reply: Reply, brief: Brief) -> tuple[Reply, str] | None:
    sent = [finding.id for finding in brief.scoring.findings]
    answered = [answer["id"] for answer in reply["findings"]]
    if answered == sent or sorted(answered) != sorted(sent):
        return None
    ordered = sorted(reply["findings"], key=lambda answer: sent.index(answer["id"]))
    return {**reply, "findings": ordered}, "findings: put in the scoring's order"


def _weights(reply: Reply, brief: Brief) -> tuple[Reply, str] | None:
    given = [criterion["weight"] for criterion in reply["criteria"]]
    if min(given) <= 0 or math.isclose(sum(given), 100):
        return None
    exact = [Fraction(str(weight)) for weight in given]
    shares = [100 * weight / sum(exact) for weight in exact]
    whole = [math.floor(share) for share in shares]
    for place in sorted(range(len(whole)), key=lambda place: whole[place] - shares[place])[
        : 100 - sum(whole)
    ]:
        whole[place] += 1
    mended = {
        **reply,
        "criteria": [{**c, "weight": w} for c, w in zip(reply["criteria"], whole, strict=True)],
    }
    # Where the prompt states the old weights, only its author can change both.
    if min(whole) == 0 or any(prompt_agrees_with_weights(mended, brief)):
        return None
    return mended, f"criteria: weights scaled from a sum of {sum(given):g} to 100"


def _placeholders(reply: Reply, brief: Brief) -> tuple[Reply, str] | None:
    needed, _ = placeholders_for(reply["mode"], brief)
    missing = [name for name in PLACEHOLDERS if name in needed.difference(placeholders_in(reply["prompt"]))]
    if not missing:
        return None
    block = "\n".join(f"<{name}>\n{{{{{name}}}}}\n</{name}>" for name in missing)
    note = f"prompt: a block was added for {', '.join(missing)}"
    return {**reply, "prompt": f"{reply['prompt'].rstrip()}\n\n{block}"}, note
