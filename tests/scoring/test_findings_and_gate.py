import pytest
from runs import codes, labelled, one_arm

from evaldesk import EvaldeskError, score


def judged(*groups):
    return [{"score": judge, "human": human} for judge, human, count in groups for _ in range(count)]


@pytest.mark.parametrize(
    ("rows", "options", "decision", "high"),
    [
        (one_arm(90, 10), {}, "undecided", []),
        (one_arm(90, 10), {"ship_bar": 0.9}, "ship", []),
        (one_arm(90, 10), {"ship_bar": "90.1%"}, "hold", ["ship_bar_missed"]),
        (one_arm(90, 10), {"claim": "Accuracy is 93%."}, "hold", ["claim_unsupported"]),
        (labelled(90, 10), {}, "ship", []),
        (labelled(80, 19, 1), {}, "hold", ["regressions"]),
        (labelled(neither=10), {}, "fix_eval", ["too_little_evidence"]),
        ([{"score": 1}] * 9, {"ship_bar": 0.9}, "fix_eval", ["scale_unclear"]),
        ([{"score": 1}] * 9, {"ship_bar": 0.9, "scale": "0-1"}, "ship", []),
        (judged((5, "pass", 10), (5, "fail", 9), (1, "fail", 1)), {}, "fix_eval", ["judge_disagrees"]),
        (judged((5, "pass", 16), (1, "pass", 4)), {}, "undecided", []),
        (judged((5, "pass", 15), (1, "pass", 5)), {}, "fix_eval", ["judge_disagrees"]),
        ([{"score": 5}] * 80 + [{"score": None}] * 20, {}, "undecided", []),
        ([{"score": 5}] * 79 + [{"score": None}] * 21, {}, "fix_eval", ["too_little_evidence"]),
        ([{"score": 5}] * 95 + [{"score": None}] * 5, {"ship_bar": 0.99}, "ship", []),
        (
            [{"score": 5}] * 94 + [{"score": None}] * 6,
            {"ship_bar": 0.99},
            "fix_eval",
            ["too_little_evidence"],
        ),
        ([{**row, "baseline": ""} for row in labelled(10)], {}, "fix_eval", ["too_little_evidence"]),
    ],
)
def test_the_gate(rows, options, decision, high):
    found = score(rows, **options)
    assert (found["gate"]["decision"], codes(found, "high")) == (decision, high)


def test_a_ship_says_what_it_rests_on():
    reasons = " ".join(score(labelled(10, 1))["gate"]["reasons"])
    assert "No worse than the baseline" in reasons
    assert "No bar was set" in reasons


@pytest.mark.parametrize(("passed", "weak"), [(81, False), (80, True)])
def test_a_slice_is_weak_from_ten_points_below(passed, weak):
    rows = one_arm(passed, 100 - passed, slice="billing") + one_arm(
        900 - passed, passed, start=100, slice="rest"
    )
    assert ("weak_slice" in codes(score(rows))) == weak


@pytest.mark.parametrize(
    ("code", "with_it", "without"),
    [
        ("small_sample", one_arm(99, 0), one_arm(100, 0)),
        ("duplicate_inputs", one_arm(2, 0) * 2, one_arm(4, 0)),
        ("inconclusive_change", labelled(50, 3), labelled(50, 9)),
        ("slice_regressed", labelled(9, 0, 1, slice="x"), labelled(10, 0, 1, slice="x")),
        ("majority_label", [{"expected": x, "output": x} for x in "aaabb"], one_arm(4, 0)),
        (
            "long_references",
            [{"expected": "w " * 13, "output": "w"}],
            [{"expected": "w " * 12, "output": "w"}],
        ),
        (
            "numbers_differ",
            [{"expected": "about 40 minutes", "output": "about 55 minutes"}],
            [{"expected": "about 40 minutes", "output": "some 40 minutes"}],
        ),
        ("empty_outputs", [{"expected": "a", "output": ""}], one_arm(1, 1)),
        ("unscored_rows", [{"expected": "", "output": "a"}], one_arm(1, 1)),
        (
            "raters_disagree",
            [{"score": 5, "rater_1": a, "rater_2": b} for a, b in ("11", "00", "10", "01")],
            [{"score": 5, "rater_1": a, "rater_2": a} for a in "1100"],
        ),
    ],
)
def test_a_medium_finding(code, with_it, without):
    assert code in codes(score(with_it), "medium")
    assert code not in codes(score(without))


def test_a_bar_is_fragile_until_the_lower_bound_clears_it():
    assert "ship_bar_fragile" in codes(score(one_arm(90, 10), ship_bar=0.85))
    assert "ship_bar_fragile" not in codes(score(one_arm(90, 10), ship_bar=0.8))


@pytest.mark.parametrize("bar", ["macro_f1 >= 0.8", {"metric": "macro_f1", "threshold": 0.8, "why": "x"}])
def test_a_bar_on_another_metric(bar):
    (found,) = score(one_arm(90, 10), ship_bar=[bar])["ship_bars"]
    assert (found["metric"], found["threshold"], found["cleared"]) == ("macro_f1", 0.8, True)


@pytest.mark.parametrize(
    ("bar", "cause"), [(85, "85%"), ("mrr >= 0.5", "accuracy"), ("accuracy < 0.5", "higher")]
)
def test_a_bar_that_makes_no_sense_is_refused(bar, cause):
    with pytest.raises(EvaldeskError, match=cause):
        score(one_arm(9, 1), ship_bar=bar)


def test_findings_are_numbered_in_order():
    found = score(labelled(5, 1, 1), ship_bar=0.99, claim="It scores 12%.")["findings"]
    assert [(f["id"], f["code"], f["counted"]) for f in found[:3]] == [
        ("EV-01", "claim_unsupported", False),
        ("EV-02", "ship_bar_missed", True),
        ("EV-03", "regressions", True),
    ]


def test_the_sign_test_alone_owns_significant():
    found = score(labelled(96, 4))["comparison"]
    assert found["change"]["low"] > 0
    assert (found["significant"], found["borderline"]) == (False, True)
