"""Sentences as a lane's model writes them, whose meaning depends on where in the reply they stand."""

import pytest
from runs import ROUTING, briefed, labelled, one_arm, true_judge, true_verdict

from evaldesk import score
from evaldesk.reconcile import prose
from evaldesk.reconcile.check import reconcile

# Accuracy is 83.3% against 70.8% (50.8% to 85.1%), a change of -10.4 to +34.8 points. R4 and R18 regressed.
TICKETS = briefed(ROUTING, ship_bar=0.9)
# 90.0% against 100.0% (96.3% to 100.0%).
WORSE = briefed(labelled(90, 0, 10), ship_bar=0.95)
BETTER = briefed(labelled(10, 12, 0, 2))
ALONE = briefed(one_arm(20, 4))
# 13 of 18 scored rows pass (72.2%), which is 65.0% of all 20.
BLANKS = briefed(
    [*labelled(12, 1, 3, 2), *({"input": f"q{n}", "output": "a", "baseline": "a"} for n in range(2))],
    ship_bar=0.7,
)
# The match rate is 75.0%, and exact match 50.0%.
SUMS = briefed(
    [
        {"input": "Due on March 13 at 18:00: $1967 by policy-2022", "expected": "36", "output": "18"},
        {"input": "Which door?", "expected": "open the green door", "output": "open the door"},
        *({"input": f"Add {word}", "expected": "4", "output": "4"} for word in ("these", "those")),
    ],
    run_type="text",
)
# Kappa is -0.200.
GRADES = [(5, "pass")] * 4 + [(5, "fail")] * 6 + [(1, "pass")] * 6 + [(1, "fail")] * 4
JUDGED = briefed(
    [{"input": f"q{n}", "score": mark, "human": human} for n, (mark, human) in enumerate(GRADES)]
)
# The judge passes 75.0%, and people 50.0%.
LENIENT = briefed([{"score": 5 if n < 15 else 1, "human": "pass" if n < 10 else "fail"} for n in range(20)])


def refused(text, brief, place, **fields):
    """`place` is a field, or the id of a metric."""
    reply = true_verdict(brief) | fields
    if place == "step":
        reply["next_steps"] = [text]
    elif place == "gap":
        reply["gaps"][0]["gap"] = text
    elif place == "mode":
        reply["failure_modes"][0]["description"] = text
    elif place == "regression":
        reply["regressions"][0]["what_changed"] = text
    else:
        other = next(each for each in reply["metrics"] if each["id"] != place)
        reply["metrics"] = [other, {"id": place, "value": brief.metrics[place], "reading": text}]
    return [violation.message for violation in reconcile(reply, brief)]


TWINS = [
    ("Its interval is -10.4 to 34.8 points.", "Its interval is 10.4 to 34.8 points.", TICKETS, "change"),
    ("It could be 10.4 points worse.", "The lower bound of the change is 10.4 points.", TICKETS, "change"),
    ("The judge's kappa is -0.200.", "The judge's kappa is 0.200.", JUDGED, "judge_kappa"),
    *(
        (shape.format(true), shape.format(false), brief, place)
        for shape, true, false, brief, place in (
            ("It errs when money is named, and its accuracy {} to 83.3%.", "rises", "falls", TICKETS, "gap"),
            ("It errs when money is named, and its accuracy is {}.", "83.3%", "70.8%", TICKETS, "gap"),
            (
                "The candidate loses tickets that the baseline found, and its accuracy is {}.",
                *("83.3%", "70.8%", TICKETS, "gap"),
            ),
            ("The candidate's accuracy of {} misses the 90% bar.", "83.3%", "16.7%", TICKETS, "gap"),
            (
                "The baseline's accuracy, with an interval of 50.8% to 85.1%, is {}.",
                *("lower", "higher", TICKETS, "baseline.accuracy"),
            ),
            ("It is {} overall.", "weaker", "stronger", TICKETS, "baseline.accuracy"),
            ("Its whole interval is {} the bar.", "above", "below", WORSE, "baseline.accuracy"),
            ("{} misses the bar.", "It", "The candidate's accuracy", BLANKS, "worst_case_rate"),
            ("The candidate's exact_match is {} its match_rate.", "well below", "above", SUMS, "gap"),
            ("The candidate's match_rate {} its exact_match.", "exceeds", "equals", SUMS, "gap"),
            ("The candidate beats {}.", "that", "the baseline", ALONE, "majority_baseline"),
            ("The regressions {} the wins.", "matter more than", "outnumber", TICKETS, "gap"),
            ("{} that R4 and R18 pass.", "Rerun the eval, confirming", "Note", TICKETS, "step"),
            ("The candidate matches exactly on {} of 4 rows.", "2", "3", SUMS, "exact_match"),
            ("The es slice is weak, with accuracy there at {}.", "62.5%", "83.3%", TICKETS, "gap"),
            ("Each of the {} regressions gives a late date.", "10", "6", WORSE, "gap"),
            ("R2 gets a token F1 of {}.", "0.857", "0.000", SUMS, "gap"),
            ("The candidate beats the baseline, whose macro F1 is {}.", "0.704", "0.831", TICKETS, "gap"),
            ("The data {} a real gain.", "leave room for", "show", TICKETS, "change"),
            ("The candidate gets 5 of {} es rows right.", "8", "16", TICKETS, "gap"),
            ("The candidate falls {} points short of the 95% bar.", "5.0", "10.0", WORSE, "gap"),
            ("The candidate misses the bar by {} points.", "5.0", "10.0", WORSE, "gap"),
            ("The candidate sends {} technical tickets to billing.", "3", "7", TICKETS, "mode"),
            ("The corrected rate is {} than the raw pass rate.", "lower", "higher", LENIENT, "gap"),
            (
                "After correcting for judge error, the pass rate {} to 50.0%.",
                "falls",
                "rises",
                LENIENT,
                "gap",
            ),
            ("The ticket for March {} gets a wrong result.", "13", "14", SUMS, "mode"),
            ("The bill (${}) loses its total.", "1967", "1968", SUMS, "mode"),
            ("It cites the {} version.", "2022", "2023", SUMS, "mode"),
            ("The candidate's answer of {} is half of the reference.", "18", "19", SUMS, "mode"),
        )
    ),
    ("Every failing row shown fails on money.", "Every row fails.", TICKETS, "gap"),
    ("The baseline gave a queue; the candidate gives none.", "There is no baseline.", TICKETS, "regression"),
    ("It cites a 2022 version.", "There are 2022 critical failures.", SUMS, "gap"),
    ("Hold for one fix.", "The candidate has one win.", TICKETS, "gap"),
]


@pytest.mark.parametrize("network", [False, True])
@pytest.mark.parametrize(("true", "false", "brief", "place"), TWINS, ids=[twin[1] for twin in TWINS])
def test_the_true_one_of_two_sentences_is_let_by(true, false, brief, place, network, monkeypatch):
    if not network:
        monkeypatch.setattr(prose, "opinions", lambda contexts: {})
    assert refused(true, brief, place) == []
    assert refused(false, brief, place)


@pytest.mark.parametrize("text", ["The run does not establish a gain.", "There is no demonstrated gain."])
def test_a_gain_is_unproven_unless_it_is_significant(text):
    assert refused(text, TICKETS, "gap") == []
    assert refused(text, BETTER, "gap")


def test_a_reply_that_doubts_the_eval_can_call_a_failed_row_right_but_not_passed():
    assert refused("R4 is correct.", TICKETS, "gap", verdict="hold")
    assert refused("R4 is correct.", TICKETS, "gap", verdict="fix_eval") == []
    assert refused("R4 passed in the candidate.", TICKETS, "gap", verdict="fix_eval")


@pytest.mark.parametrize(
    ("why", "holds"),
    [
        ("The candidate's accuracy clears this bar.", True),
        ("The candidate's accuracy misses this bar.", False),
        ("The baseline's accuracy of 70.8% falls short of this bar.", True),
        ("The baseline already clears this, so a replacement should.", False),
        ("Hold if the candidate misses this bar.", True),
    ],
)
def test_an_arm_is_held_to_a_proposed_bar(why, holds):
    brief = briefed(ROUTING, "judge")
    reply = true_judge(brief) | {"ship_bars": [{"metric": "accuracy", "threshold": 0.8, "why": why}]}
    assert [found.code for found in reconcile(reply, brief)] == ([] if holds else ["fact_denied"])


def test_a_wrong_total_is_told_its_true_one():
    (message,) = refused("The candidate gets 5 of 16 es rows right.", TICKETS, "gap")
    assert "passed for es is 5, and rows for es is 8" in message


@pytest.mark.parametrize("but", ["except", "but"])
def test_a_slice_can_have_every_failure_but_one(but):
    brief = briefed([*labelled(5, 0, 1, slice="email"), *labelled(5, 0, 5, start=6, slice="chat")])
    assert refused(f"Every regression {but} R6 is in chat.", brief, "gap") == []
    assert refused("Every regression is in chat.", brief, "gap")


def test_a_weight_is_not_an_arms_result():
    brief = briefed(ROUTING, "judge")
    for figure, codes in (("83.3%", []), ("50.0%", ["figure_unsupported"])):
        reply = true_judge(brief) | {
            "headline": f"It catches what the candidate's accuracy of {figure} hides."
        }
        assert [found.code for found in reconcile(reply, brief)] == codes


@pytest.mark.parametrize(
    ("claim", "supported"),
    [
        ("The change's interval is -10.4 to 34.8 points.", True),
        ("The change's interval is 10.4 to 34.8 points.", False),
        ("It errs when money is named, and its accuracy is 70.8%.", False),
        ("Its accuracy of 83.3% misses the 90% bar.", True),
        ("The new router has no regressions.", False),
        ("The new router beats the old one.", True),
    ],
)
def test_a_claim_is_read_alike(claim, supported):
    assert score(ROUTING, claim=claim, ship_bar=0.9)["claim"]["supported"] is supported
