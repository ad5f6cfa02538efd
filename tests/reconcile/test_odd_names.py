"""Slices whose names are long, odd, or hold another slice's name."""

import pytest
from runs import MARKUP, briefed, labelled, true_verdict

from evaldesk.core.phrases import quoted
from evaldesk.reconcile.check import reconcile

LONG = [
    "billing mail from the firms of the far north coast",
    "billing mail from wholesale customers throughout continental Europe and Scandinavia",
]
ODD = [
    MARKUP,
    "Is billing up 40%? It fell. Why",
    'billing "rose" by 12 points',
    "billing\n2. worse",
    "账单" * 40,
]


def beside_billing(name):
    """Billing rose from 60% to 100%. The other slice fell from 90% to 60%, and its inputs hold its name."""
    fallen = [row | {"input": f"{name} {row['input']}"} for row in labelled(6, 0, 3, 1, start=10, slice=name)]
    return briefed([*labelled(6, 4, slice="billing"), *fallen])


@pytest.mark.parametrize("other", ["billing", "x"])
@pytest.mark.parametrize("name", [*LONG, *ODD])
def test_a_reply_can_repeat_the_findings_whatever_they_quote(name, other):
    scores = [(name, 1, 5), (other, 5, 1), (other, 2, 2)]
    brief = briefed(
        [{"input": f"{s} {now}", "slice": s, "score": now, "baseline_score": was} for s, now, was in scores]
    )
    assert any(quoted(name) in finding.message for finding in brief.scoring.findings)
    assert reconcile(true_verdict(brief), brief) == []


@pytest.mark.parametrize("name", [*LONG, *ODD])
def test_a_false_sentence_beside_a_repeated_finding_is_refused(name):
    brief = beside_billing(name)
    reply = true_verdict(brief)
    place = [finding.code for finding in brief.scoring.findings].index("slice_regressed")
    reply["findings"][place]["answer"] += " Overall accuracy is 97.5%."
    found = [(each.code, each.path) for each in reconcile(reply, brief)]
    assert found == [("figure_unsupported", f"findings[{place}].answer")]


@pytest.mark.parametrize("written", [str, quoted])
@pytest.mark.parametrize("name", LONG)
@pytest.mark.parametrize(("figure", "holds"), [("60%", True), ("100%", False)])
def test_a_long_name_is_not_read_as_a_shorter_one_in_it(name, written, figure, holds):
    brief = beside_billing(name)
    reply = true_verdict(brief) | {"next_steps": [f"Accuracy on {written(name)} is {figure}."]}
    assert (reconcile(reply, brief) == []) is holds
