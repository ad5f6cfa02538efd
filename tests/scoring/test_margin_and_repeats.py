import pytest
from hypothesis import given
from hypothesis import strategies as st
from runs import codes, labelled, one_arm
from scipy.stats import hypergeom
from statsmodels.stats.multitest import multipletests

from evaldesk import score
from evaldesk.scoring.planning import detectable_change, rows_needed
from evaldesk.scoring.statistics import corrected_rate, fewer_by_chance, holm


@pytest.mark.parametrize(
    ("wins", "losses", "n", "low", "outcome"),
    [
        (15, 5, 200, 0.006785, "within"),
        (10, 10, 200, -0.046949, "not_enough_evidence"),
        (0, 0, 188, -0.020024, "not_enough_evidence"),
        (0, 0, 189, -0.019920, "within"),
        (6, 16, 161, -0.124023, "worse"),
    ],
)
def test_the_margin_gate(wins, losses, n, low, outcome):
    scoring = score(labelled(n - wins - losses, wins, losses), margin_points=2)
    gate = scoring["gate"]
    assert (gate["policy"], gate["margin"]["outcome"]) == ("margin", outcome)
    assert gate["margin"]["low"] == pytest.approx(low, abs=1e-6)
    assert (gate["decision"], codes(scoring, "high")) == (
        ("ship", []) if outcome == "within" else ("hold", ["outside_margin"])
    )


@pytest.mark.parametrize(("flips", "n", "needed"), [(10, 200, 1963), (0, 100, 189)])
def test_an_open_outcome_says_how_many_rows_would_settle_it(flips, n, needed):
    assert (
        score(labelled(n - 2 * flips, flips, flips), margin_points=2)["gate"]["margin"]["rows_needed"]
        == needed
    )


@pytest.mark.parametrize(("wins", "bar", "told"), [(15, 0.5, True), (5, 0.5, False), (15, 0.999, False)])
def test_the_strict_gate_says_when_a_margin_would_ship(wins, bar, told):
    reasons = score(labelled(195 - wins, wins, 5), ship_bar=bar)["gate"]["reasons"]
    assert any("margin_points=2 would ship" in reason for reason in reasons) == told


def test_what_an_eval_can_detect():
    assert [rows_needed(d, f) for f, d in ((0.1, 0.02), (0.1, 0.03), (0.1, 0.05), (0.2, 0.1))] == [
        2060,
        937,
        352,
        175,
    ]
    found = [detectable_change(n, 0.1) for n in (50, 100, 200, 5000)]
    assert found == [None, *(pytest.approx(points / 100, abs=5e-5) for points in (9.79, 6.74, 1.27))]
    comparison = score(labelled(180, 15, 5))["comparison"]
    assert (comparison["rows_needed"], comparison["detectable_change"]) == (352, found[2])
    assert score(labelled(200))["comparison"]["flip_rate_assumed"]


def slid(n=40):
    return [{"relevant": ["d"], "retrieved": [*"wxyz", "d"], "baseline_retrieved": ["d", *"wxyz"]}] * n


def test_hits_that_slid_down_the_ranking_do_not_ship():
    scoring = score(slid())
    assert (scoring["comparison"]["regressions"], codes(scoring, "high")) == (0, ["metric_regressed"])
    assert scoring["mean_changes"]["mrr"]["value"] == pytest.approx(-0.8)
    assert "metric_regressed" not in codes(score(slid(), margin_points=90))


@pytest.mark.parametrize(("now", "before", "regressed"), [(0.4, 0.1, True), (0.1, 0.4, False)])
def test_a_score_that_is_better_low_regresses_by_rising(now, before, regressed):
    rows = [{"relevance": 1, "baseline_relevance": 1, "toxicity": now, "baseline_toxicity": before}] * 60
    assert ("metric_regressed" in codes(score(rows, lower_is_better="toxicity"))) == regressed


def test_repeats_count_once_and_buy_neither_significance_nor_a_ship():
    rows = labelled(20, 7, 3) * 10
    scoring = score(rows, margin_points=2, claim="It is significantly better.")
    by_input = scoring["by_input"]["comparison"]
    assert (scoring["comparison"]["significant"], scoring["comparison"]["change"]["low"] > 0) == (True, True)
    assert (by_input["paired"], by_input["wins"], by_input["p_value"]) == (30, 7, pytest.approx(0.34375))
    assert codes(scoring, "high") == ["claim_unsupported", "outside_margin"]
    assert "small_sample" in codes(scoring)


def test_flaky_inputs_are_listed_apart_from_those_that_regressed():
    results = {"steady": ("11", "11"), "flaky": ("10", "11"), "broken": ("00", "11")}
    rows = [
        {"input": name, "pass": a, "baseline_pass": b}
        for name, arms in results.items()
        for a, b in zip(*arms, strict=True)
    ]
    found = score(rows)["by_input"]
    assert [[entry["input"] for entry in found[kind]] for kind in ("flaky", "regressed")] == [
        ["flaky"],
        ["broken"],
    ]
    assert (found["rate"]["value"], score(labelled(5))["by_input"]) == (0.5, None)


def test_the_corrected_rate():
    assert corrected_rate(0.8, 1000, (36, 40), (2, 10)) == pytest.approx((0.76, 0.650341, 0.840483), abs=1e-6)
    assert corrected_rate(0.9, 200, (20, 20), (0, 0)) == pytest.approx((0.95, 0.795207, 1), abs=1e-6)


def judged():
    groups = [(1, "pass", 36), (1, "fail", 4), (0, "pass", 2), (0, "fail", 8), (1, None, 760), (0, None, 190)]
    return [
        {"score": s, "baseline_score": s, "human": human} for s, human, count in groups for _ in range(count)
    ]


def test_a_judge_is_held_to_the_humans():
    scoring = score(judged(), margin_points=2)
    judge = scoring["agreement"]["judge_human"]
    assert [(judge[name]["count"], judge[name]["n"]) for name in ("sensitivity", "specificity")] == [
        (36, 38),
        (8, 12),
    ]
    assert (judge["leaning"], judge["harsh_ids"]) == ("lenient", ["R41", "R42"])
    assert scoring["metrics"]["corrected_pass_rate"]["display"] == "76.0%"
    assert "shrinks a true change to about 0.61" in scoring["gate"]["reasons"][-1]


def test_in_a_text_run_the_match_rule_is_the_judge():
    answers = [("it is not safe to eat", "fail"), ("yes, edible", "pass")] * 10
    scoring = score(
        [{"expected": "it is safe to eat", "output": text, "human": human} for text, human in answers],
        run_type="text",
    )
    assert (scoring["agreement"]["judge_human"]["agree"], scoring["gate"]["decision"]) == (0, "fix_eval")


def test_slices_are_tested_with_holm_and_not_confirmed_is_not_fine():
    sizes = {"a": (10, 10), "b": (22, 8), "c": (45, 5), "d": (88, 12)}
    scoring = score(
        [
            row
            for n, (name, size) in enumerate(sizes.items())
            for row in one_arm(*size, start=1000 * n, slice=name)
        ]
    )
    tests = [part["weakness_test"] for part in scoring["slices"]]
    assert [test["p_value"] for test in tests] == pytest.approx(
        [0.000413, 0.122426, 0.971486, 0.987719], abs=1e-6
    )
    assert [test["adjusted_p_value"] for test in tests] == pytest.approx([0.001653, 0.367279, 1, 1], abs=1e-6)
    (weak,) = score([*one_arm(2, 2, slice="a"), *one_arm(90, 10, start=9, slice="b")])["findings"]
    assert ("not confirmed" in weak["message"], "does not mean fine" in weak["fix"]) == (True, True)


@given(st.lists(st.integers(0, 3000), min_size=4, max_size=4).filter(lambda cells: sum(cells[:2])))
def test_fishers_tail_is_scipys(cells):
    passed, failed, other_passed, _ = cells
    wanted = hypergeom.cdf(passed, sum(cells), passed + other_passed, passed + failed)
    assert fewer_by_chance(passed, passed + failed, passed + other_passed, sum(cells)) == pytest.approx(
        wanted, rel=1e-7, abs=1e-200
    )


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20))
def test_holm_is_statsmodels(p_values):
    assert holm(p_values) == pytest.approx(list(multipletests(p_values, method="holm")[1]))
