"""Reference values.

The Tango intervals are those published with the R packages ratesci and contingencytables.
"""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint

from evaldesk import score
from evaldesk.scoring.metrics import mean, p_value, percent
from evaldesk.scoring.statistics import kappa, kappa_interval, padded_mean, sign_test, tango, wilson


def near(expected):
    return pytest.approx(expected, abs=1e-6)


def table(rows):
    return {(i, j): count for i, row in enumerate(rows) for j, count in enumerate(row) if count}


@pytest.mark.parametrize(("count", "n", "bounds"), [(0, 20, (0, 0.161125)), (81, 263, (0.255289, 0.366210))])
def test_wilson(count, n, bounds):
    assert wilson(count, n) == near(bounds)


@pytest.mark.parametrize(
    ("wins", "losses", "n", "bounds", "p"),
    [
        (6, 16, 161, (-0.124023, -0.005433), 0.052479),
        (1, 7, 21, (-0.517232, -0.026003), 0.0703125),
        (9, 3, 32, (-0.027090, 0.389697), 0.145996),
        (3, 0, 3, (-0.122994, 1), 0.25),
        (0, 0, 50, (-0.071348, 0.071348), 1),
        (4, 0, 100, (0.001527, 0.098371), 0.125),
    ],
)
def test_the_paired_change(wins, losses, n, bounds, p):
    assert tango(wins, losses, n) == near(bounds)
    assert sign_test(wins, losses) == near(p)


def test_tango_at_ninety_percent():
    assert tango(0, 1, 44, z=1.6448536269514722) == near((-0.095662, 0.036517))


@pytest.mark.parametrize(
    ("wins", "losses", "n", "low"),
    [(15, 5, 200, 0.006785), (10, 10, 200, -0.046949), (0, 0, 188, -0.020024), (0, 0, 189, -0.019920)],
)
def test_tangos_lower_bound(wins, losses, n, low):
    assert tango(wins, losses, n)[0] == near(low)


@pytest.mark.parametrize(
    ("values", "scale", "expected"),
    [
        ([0.2, 0.4, 0.5, 0.6, 0.7, 0.7, 0.8, 0.9, 1, 1], (0, 1), (0.68, 0.473331, 0.826669)),
        ([1] * 20, (0, 1), (1, 0.867504, 1)),
        ([5, 4, 4, 3, 5, 2, 4, 5], (1, 5), (4, 2.977749, 4.622251)),
    ],
)
def test_the_padded_mean(values, scale, expected):
    found = mean(values, *scale)
    assert (found.value, found.low, found.high) == near(expected)


def test_the_padded_mean_of_flips_is_bonett_and_price():
    assert padded_mean([1] * 6 + [-1] * 16 + [0] * 139, -1, 1) == near((-0.119499, -0.003201))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([[20, 5], [10, 15]], (0.4, 0.126906, 0.613835)),
        ([[45, 0], [0, 5]], (1, 0.614365, 1)),
        ([[40, 0], [10, 0]], (0, -0.143138, 0.312629)),
        ([[10, 2, 1], [3, 12, 2], [0, 4, 16]], (0.635258, 0.430608, 0.790803)),
    ],
)
def test_kappa(rows, expected):
    estimate = float(kappa(table(rows)))
    assert (estimate, *kappa_interval(table(rows), estimate)) == near(expected)


def test_kappa_of_one_label_is_undefined():
    assert kappa(table([[50, 0], [0, 0]])) is None


@given(st.integers(0, 3000), st.integers(1, 3000))
def test_wilson_and_the_sign_test_equal_statsmodels_and_scipy(a, b):
    assert wilson(a, a + b) == near(proportion_confint(a, a + b, method="wilson"))
    assert sign_test(a, b) == pytest.approx(binomtest(a, a + b).pvalue, rel=1e-8, abs=1e-200)


@given(
    st.integers(2, 6).flatmap(
        lambda k: st.lists(st.lists(st.integers(1, 40), min_size=k, max_size=k), min_size=k, max_size=k)
    )
)
def test_kappas_interval_equals_statsmodels_on_the_smoothed_table(rows):
    estimate = float(kappa(table(rows)))
    theirs = cohens_kappa(np.array(rows) + (1 if len(rows) == 2 else 2 / len(rows) ** 2))
    assert estimate == near(cohens_kappa(np.array(rows)).kappa)
    expected = max(-1, min(theirs.kappa_low, estimate)), min(1, max(theirs.kappa_upp, estimate))
    assert kappa_interval(table(rows), estimate) == near(expected)


@pytest.mark.parametrize(("labels", "rows", "accuracy"), [(2, 40, 0.9), (4, 60, 0.7), (10, 200, 0.85)])
def test_the_macro_f1_interval_covers_the_truth(labels, rows, accuracy):
    """With even labels and even errors, the true macro F1 is the accuracy."""
    rng, covered = random.Random(labels), 0
    for _ in range(400):
        truth = [rng.randrange(labels) for _ in range(rows)]
        given = [t if rng.random() < accuracy else (t + rng.randrange(1, labels)) % labels for t in truth]
        found = score([{"expected": t, "output": g} for t, g in zip(truth, given, strict=True)])["metrics"][
            "macro_f1"
        ]
        covered += found["low"] <= accuracy <= found["high"]
    assert covered >= 0.93 * 400


def test_a_display_never_rounds_across_a_line():
    assert [percent(0.0625), percent(4999 / 5000), percent(1 / 5000)] == ["6.3%", "99.98%", "0.02%"]
    assert p_value(0.0496) == "p = 0.0496"
