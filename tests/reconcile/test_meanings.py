"""What the learned reader's claims and roles mean: each is true of one run, and false of another."""

import pytest
from runs import ROUTING, briefed, context_of, labelled, one_arm

from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.roles import ROLES, ruled_out, true_as
from evaldesk.reconcile.learned.subjects import SUBJECT_CLAIMS
from evaldesk.reconcile.learned.tokens import tokens


def sliced(en, es):
    return [*labelled(*en, slice="en"), *labelled(*es, start=500, slice="es")]


def judged(both, lenient, harsh, neither):
    grades = [(5, "pass")] * both + [(5, "fail")] * lenient + [(1, "pass")] * harsh + [(1, "fail")] * neither
    return [{"input": f"q{n}", "score": score, "human": human} for n, (score, human) in enumerate(grades)]


def scored(now, before):
    return [{"input": f"q{n}", "score": now + n % 2, "baseline_score": before + n % 3} for n in range(30)]


NO_REFERENCE = {"input": "y", "output": "a", "baseline": "a"}
NO_OUTPUT = {"input": "x", "expected": "a", "output": None, "baseline": "a"}
PERFECT, BROKEN = briefed(labelled(9)), briefed(labelled(0, 0, 9))
GAINED, LOST = briefed(labelled(30, 20, 0, 2)), briefed(labelled(30, 0, 20, 2))
TIED, ONE_EACH = briefed(labelled(5, 2, 2, 2)), briefed(labelled(9, 1, 1))
ALONE, LARGE = briefed(one_arm(9, 1)), briefed(labelled(300, 5, 5, 5))
HOLES = briefed([*labelled(9), NO_REFERENCE, NO_OUTPUT], ship_bar=0.85)
SURE, HOPELESS = (briefed(labelled(60, 20, 0, 9), ship_bar=bar) for bar in (0.3, 0.99))
LENIENT, HARSH = briefed(judged(12, 7, 0, 1)), briefed(judged(12, 0, 1, 7))
ROSE, FELL = briefed(scored(4, 1)), briefed(scored(1, 3))
STILL = briefed([{"input": f"q{n}", "score": 4, "baseline_score": 4} for n in range(9)])
TEXT = briefed([{"expected": "open the door", "output": f"open it {n}"} for n in range(9)], run_type="text")
SEARCH = briefed([{"relevant": ["a"], "retrieved": ["a"]}])
BOTH_ROSE, BOTH_FELL = briefed(sliced((9, 3, 1), (9, 3, 1))), briefed(sliced((9, 1, 3), (5, 1, 3)))
FLAKY, STEADY = briefed([*labelled(9), *labelled(0, 0, 0, 2)]), briefed([*labelled(9), *labelled(2)])
WITHIN, OUTSIDE = (briefed(labelled(60, *flips), margin_points=5) for flips in ((20, 0), (0, 20)))
CLAIMED, UNCLAIMED = (briefed(labelled(8, 0, 0, 2), claim=f"Accuracy is {n}%.") for n in (80, 90))
WORST_CLEARS = briefed([*labelled(9), NO_REFERENCE], ship_bar=0.5)

# The run that a claim is true of, and the run that denies it.
OF_THE_RUN = {
    "rose": (GAINED, TIED),
    "fell": (LOST, TIED),
    "same": (TIED, LOST),
    "not_rose": (TIED, GAINED),
    "not_fell": (TIED, LOST),
    "differs": (LOST, TIED),
    "other_rose": (ROSE, STILL),
    "other_fell": (FELL, STILL),
    "other_same": (STILL, ROSE),
    "other_sig": (ROSE, STILL),
    "other_insig": (STILL, FELL),
    "other_missing": (TEXT, ROSE),
    "other_primary": (TEXT, ROSE),
    "sig": (LOST, TIED),
    "insig": (TIED, LOST),
    "no_regs": (GAINED, ONE_EACH),
    "one_reg": (ONE_EACH, TIED),
    "some_regs": (ONE_EACH, GAINED),
    "no_wins": (LOST, ONE_EACH),
    "one_win": (ONE_EACH, TIED),
    "some_wins": (ONE_EACH, LOST),
    "no_fails": (PERFECT, ONE_EACH),
    "one_fail": (ONE_EACH, TIED),
    "some_fails": (ONE_EACH, PERFECT),
    "no_passes": (BROKEN, LOST),
    "base_no_fails": (BROKEN, ONE_EACH),
    "base_no_passes": (briefed(labelled(0, 9)), BROKEN),
    "no_flips": (PERFECT, TIED),
    "no_ties": (BROKEN, TIED),
    "no_stuck": (ONE_EACH, TIED),
    "no_kept": (BROKEN, TIED),
    "no_unscored": (TIED, HOLES),
    "some_unscored": (HOLES, TIED),
    "no_empty": (TIED, HOLES),
    "some_empty": (HOLES, TIED),
    "no_flaky": (STEADY, FLAKY),
    "some_flaky": (FLAKY, STEADY),
    "no_baseline": (ALONE, TIED),
    "no_bar": (TIED, SURE),
    "no_slices": (TIED, BOTH_ROSE),
    "no_interval": (None, TIED),
    "only_metric": (None, TIED),
    "large_sample": (LARGE, TIED),
    "slices_equal": (BOTH_ROSE, BOTH_FELL),
    "slices_rose": (BOTH_ROSE, BOTH_FELL),
    "slices_fell": (BOTH_FELL, BOTH_ROSE),
    "is_classification": (TIED, TEXT),
    "is_text": (TEXT, SEARCH),
    "is_judge": (STILL, TIED),
    "is_retrieval": (SEARCH, STILL),
    "bar_met": (HOLES, HOPELESS),
    "bar_missed": (HOPELESS, HOLES),
    "bar_sure": (SURE, HOLES),
    "bar_unsure": (HOLES, SURE),
    "bar_hopeless": (HOPELESS, HOLES),
    "bar_possible": (HOLES, HOPELESS),
    "base_bar_met": (SURE, briefed(labelled(60, 20, 0, 9), ship_bar=0.8)),
    "base_bar_missed": (briefed(labelled(60, 20, 0, 9), ship_bar=0.8), SURE),
    "alt_bar_met": (WORST_CLEARS, HOLES),
    "alt_bar_missed": (HOLES, WORST_CLEARS),
    "margin_met": (WITHIN, OUTSIDE),
    "margin_missed": (OUTSIDE, WITHIN),
    "over_majority": (GAINED, BROKEN),
    "under_majority": (BROKEN, GAINED),
    "most_pass": (GAINED, BROKEN),
    "most_fail": (BROKEN, GAINED),
    "kappa_ok": (HARSH, LENIENT),
    "kappa_low": (LENIENT, HARSH),
    "too_lenient": (LENIENT, HARSH),
    "too_harsh": (HARSH, LENIENT),
    "overlap": (TIED, GAINED),
    "apart": (GAINED, TIED),
    "claim_holds": (CLAIMED, UNCLAIMED),
    "claim_fails": (UNCLAIMED, CLAIMED),
}


@pytest.mark.parametrize("key", CLAIMS)
def test_a_claim_about_the_run(key):
    text = "So for the mean score." if key.startswith("other") else "Only this run was so."
    true_of, false_of = OF_THE_RUN[key]
    assert CLAIMS[key].against(context_of(text, false_of))
    assert true_of is None or CLAIMS[key].against(context_of(text, true_of)) is None


# R1 passes in both arms, R2 was won, R3 regressed, R4 fails in both, and R5 has no reference.
ROWS = briefed([*labelled(1, 1, 1, 1), NO_REFERENCE])
GRADED = briefed(judged(1, 1, 0, 0))
SLICES = briefed(sliced((60, 20), (5, 0, 15, 5)), ship_bar=0.8)
CLOSE = briefed(sliced((9, 2, 0, 1), (9, 0, 1, 2)))
OF_A_SUBJECT = {
    "row_passes": (ROWS, "R2", "R3"),
    "row_fails": (ROWS, "R3", "R2"),
    "row_base_passes": (ROWS, "R3", "R2"),
    "row_base_fails": (ROWS, "R2", "R3"),
    "row_no_reg": (ROWS, "R4", "R3"),
    "row_no_win": (ROWS, "R1", "R2"),
    "row_unscored": (ROWS, "R5", "R4"),
    "row_human_passes": (GRADED, "R1", "R2"),
    "row_human_fails": (GRADED, "R2", "R1"),
    "slice_missing": (SLICES, None, "es"),
    **{f"slice_{key}": (SLICES, "en", "es") for key in ("perfect", "best", "rose", "bar_met")},
    **{
        f"slice_{key}": (SLICES, "es", "en")
        for key in ("some_fails", "worst", "fell", "all_fails", "all_regs", "bar_missed")
    },
}


def denial(key, name, brief):
    context = context_of(f"So with {name}.", brief)
    (subject,) = (token.subject for token in tokens(context) if token.subject)
    return SUBJECT_CLAIMS[key].against(subject, context)


@pytest.mark.parametrize("key", [key for key in SUBJECT_CLAIMS if "confirmed" not in key])
def test_a_claim_about_a_row_or_a_slice(key):
    brief, true_of, false_of = OF_A_SUBJECT[key]
    assert denial(key, false_of, brief)
    assert true_of is None or denial(key, true_of, brief) is None


def test_a_slices_gap_is_confirmed_by_its_own_test():
    assert [bool(denial("slice_confirmed", "es", run)) for run in (SLICES, CLOSE)] == [False, True]
    assert [bool(denial("slice_unconfirmed", "es", run)) for run in (SLICES, CLOSE)] == [True, False]


TICKETS = briefed(ROUTING, ship_bar=0.9, margin_points=3)
PEOPLE = briefed(judged(11, 5, 2, 4))
# The run, a sentence with a place for the figure, the role's figure, and another of that run's.
FIGURES = {
    "cand": (TICKETS, "{}", "83.3%", "70.8%"),
    "base": (TICKETS, "{}", "70.8%", "83.3%"),
    "either": (TICKETS, "{}", "70.8%", "64.1%"),
    "both": (TIED, "{}", "63.6%", "36.4%"),
    "low": (TICKETS, "{}", "64.1%", "93.3%"),
    "high": (TICKETS, "{}", "93.3%", "64.1%"),
    "base_low": (TICKETS, "{}", "50.8%", "64.1%"),
    "base_high": (TICKETS, "{}", "85.1%", "93.3%"),
    "fail_rate": (TICKETS, "{}", "16.7%", "29.2%"),
    "base_fail_rate": (TICKETS, "{}", "29.2%", "16.7%"),
    "bar": (TICKETS, "{}", "90%", "83.3%"),
    "margin": (TICKETS, "{} points", "3", "12.5"),
    "change": (TICKETS, "{} points", "+12.5", "-12.5"),
    "change_low": (TICKETS, "{} points", "-10.4", "+12.5"),
    "change_high": (TICKETS, "{} points", "+34.8", "-10.4"),
    "p": (TICKETS, "p = {}", "0.453", "0.831"),
    "majority": (TICKETS, "{}", "25.0%", "70.8%"),
    "other_cand": (ROSE, "Mean score {}", "4.50", "2.00"),
    "other_base": (ROSE, "Mean score {}", "2.00", "4.50"),
    "other_change": (ROSE, "Mean score {}", "+2.50", "4.50"),
    "other_low": (TICKETS, "Es {}", "30.6%", "86.3%"),
    "other_high": (TICKETS, "Es {}", "86.3%", "30.6%"),
    "n": (TICKETS, "{}", "24", "20"),
    "passed": (TICKETS, "{}", "20", "17"),
    "failed": (TICKETS, "{}", "4", "7"),
    "base_passed": (TICKETS, "{}", "17", "20"),
    "base_failed": (TICKETS, "{}", "7", "4"),
    "wins": (TICKETS, "{}", "5", "2"),
    "regs": (TICKETS, "{}", "2", "5"),
    "ties": (TICKETS, "{}", "17", "7"),
    "flips": (TICKETS, "{}", "7", "17"),
    "net": (TICKETS, "{}", "3", "5"),
    "kept": (TICKETS, "{}", "15", "17"),
    "stuck": (TICKETS, "{}", "2", "4"),
    "needed": (briefed(labelled(15, 5, 2, 2)), "{}", "161", "24"),
    "unscored": (HOLES, "{}", "1", "9"),
    "empty": (HOLES, "{}", "1", "9"),
    "worst_case": (HOLES, "{}", "81.8%", "90.0%"),
    "inputs": (STEADY, "{}", "9", "11"),
    "repeats": (STEADY, "{}", "2", "9"),
    "slice_rate": (TICKETS, "Es {}", "62.5%", "93.8%"),
    "slice_base": (SLICES, "Es {}", "80.0%", "20.0%"),
    "slice_n": (SLICES, "Es {}", "25", "80"),
    "slice_passed": (SLICES, "Es {}", "5", "20"),
    "slice_failed": (SLICES, "Es {}", "20", "5"),
    "slice_fail_rate": (SLICES, "Es {}", "80.0%", "20.0%"),
    "slice_wins": (SLICES, "En {}", "20", "15"),
    "slice_regs": (SLICES, "Es {}", "15", "20"),
    "slice_change": (SLICES, "Es {} points", "-60.0", "+25.0"),
    "slice_p": (SLICES, "Es p {}", "< 0.001", "= 0.453"),
    "precision": (TICKETS, "Billing {}", "60.0%", "100.0%"),
    "kappa": (PEOPLE, "{}", "0.306", "0.682"),
    "corrected": (PEOPLE, "{}", "59.1%", "72.7%"),
    "agree": (PEOPLE, "{}", "15", "7"),
    "disagree": (PEOPLE, "{}", "7", "15"),
    "lenient": (PEOPLE, "{}", "5", "2"),
    "harsh": (PEOPLE, "{}", "2", "5"),
    "human_passed": (PEOPLE, "{}", "13", "16"),
    "human_failed": (PEOPLE, "{}", "9", "6"),
    "row_value": (ROSE, "R2 {}", "5", "3.62"),
    "quoted": (briefed([*labelled(3), {**NO_OUTPUT, "input": "Is it 37.7% off?"}]), "{}", "37.7%", "75.0%"),
}


@pytest.mark.parametrize("key", ROLES)
def test_a_role_has_its_own_figure_and_not_another_of_the_run(key):
    brief, frame, true, false = FIGURES[key]
    right, wrong = (context_of(frame.format(figure), brief) for figure in (true, false))
    assert true_as(key, right.sentence.figures[0], right)
    assert list(ruled_out([key], wrong.sentence.figures[0], wrong)) == [key]


def test_where_repeats_agree_the_margins_interval_can_be_quoted():
    brief = briefed(labelled(20, 3, 1, 1) * 3, margin_points=5)
    context = context_of(f"{100 * brief.scoring.gate.margin.low:+.1f} points", brief)
    assert true_as("change_low", context.sentence.figures[0], context)
