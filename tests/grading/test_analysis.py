import math

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from runs import judged
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from evaldesk import EvaldeskError
from evaldesk.core import jsontext
from evaldesk.core.options import parse_options
from evaldesk.core.settings import Limits
from evaldesk.grading.analysis import analyze
from evaldesk.grading.disagreement import disagreement, read_for_disagreement
from evaldesk.ingest.judgements import read_judgements


def table(**columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def analyzed(run, baseline=None, **options):
    parsed = parse_options(options)
    return jsontext.plain(analyze(read_judgements(run, baseline, parsed, Limits()), parsed))


def split(run, **options):
    parsed = parse_options(options)
    return disagreement(*read_for_disagreement(run, None, parsed, Limits()), parsed)


def defined(value):
    return None if math.isnan(value) else pytest.approx(float(value), abs=1e-9)


@pytest.mark.filterwarnings("ignore")
@given(
    st.lists(st.tuples(st.integers(10, 50).map(lambda n: n / 10), st.integers(0, 1)), min_size=2, max_size=40)
)
def test_the_analysis_equals_scikit_learn_and_scipy(rows):
    scores, labels = zip(*rows, strict=True)
    (found,) = analyzed(table(judge=scores, human=labels), scale="1-5")["graders"]
    said, ours, spread = [int(score >= 4) for score in scores], found["validation"], found["distribution"]
    tn, fp, fn, tp = metrics.confusion_matrix(labels, said, labels=[0, 1]).ravel()
    theirs = {
        "accuracy": metrics.accuracy_score(labels, said),
        "precision": metrics.precision_score(labels, said, zero_division=numpy.nan),
        "recall": metrics.recall_score(labels, said, zero_division=numpy.nan),
        "f1": metrics.f1_score(labels, said, zero_division=numpy.nan),
        "false_positive_rate": fp / (fp + tn),
        "false_negative_rate": fn / (fn + tp),
        "pearson": stats.pearsonr(scores, labels).statistic,
        "spearman": stats.spearmanr(scores, labels).statistic,
        "kappa": metrics.cohen_kappa_score(labels, said),
    }
    assert {name: ours[name]["value"] for name in theirs} == {name: defined(v) for name, v in theirs.items()}
    if ours["pearson"]["low"] is not None:
        assert (ours["pearson"]["low"], ours["pearson"]["high"]) == pytest.approx(
            stats.pearsonr(scores, labels).confidence_interval()
        )
    figures = (numpy.mean(scores), numpy.median(scores), numpy.std(scores, ddof=1), numpy.ptp(scores))
    assert [spread[name] for name in ("mean", "median", "standard_deviation", "range")] == list(
        map(defined, figures)
    )
    assert sum(each["count"] for each in spread["histogram"]) == len(rows)


@pytest.mark.parametrize("name", ["human", "label", "gold_label"])
def test_a_perfect_judge_on_another_scale_scores_one(name):
    rows = table(output=list("abcd"), judge=[5, 4, 2, 1], **{name: [1, 1, 0, 0]})
    found = analyzed(rows)["graders"][0]["validation"]
    assert [found[each]["value"] for each in ("accuracy", "f1", "kappa", "false_positive_rate")] == [
        1,
        1,
        1,
        0,
    ]


def test_graders_are_ranked_and_a_flat_one_is_flagged():
    people = [1, 0] * 20
    rows = table(
        judge_a=[5] * 40, judge_b=people, gpt4=[0.9, 0.2] * 19 + [0.9, 0.9], latency_ms=[3] * 40, human=people
    )
    found = analyzed(rows)
    assert [(g["name"], g["tied_with_best"]) for g in found["ranking"]] == [
        ("judge_b", True),
        ("gpt4", True),
        ("judge_a", False),
    ]
    assert [bool(g["distribution"]["warning"]) for g in found["graders"]] == [True, False, False]


def test_a_shifted_run_correlates_perfectly_and_agrees_on_nothing():
    first, second = table(id=list("abcd"), score=[1, 2, 3, 4]), table(id=list("dcba"), score=[5, 4, 3, 2])
    for found in (analyzed(table(run_1=[1, 2, 3, 4], run_2=[2, 3, 4, 5])), analyzed(first, second)):
        (pair,) = found["consistency"]
        assert (pair["pearson"]["value"], pair["exact_agreement"]["value"], pair["mean_difference"]) == (
            1,
            0,
            0.25,
        )


def test_the_scores_of_other_outputs_are_no_second_run_and_no_grader():
    found = analyzed(
        table(output=["a", "b"], baseline=["c", "d"], score=[1, 0], baseline_score=[0, 0], human=[1, 0])
    )
    assert ([grader["name"] for grader in found["graders"]], found["consistency"]) == (["score"], [])


def test_pairwise_results_are_ranked_by_whom_each_met():
    games = (
        [("x", "y", "model_a")] * 600
        + [("y", "x", "A")] * 400
        + [("y", "z", "y")] * 900
        + [("y", "z", "b")] * 100
    )
    rows = [dict(zip(("model_a", "model_b", "winner"), game, strict=True)) for game in games]
    found = analyzed([*rows, {**rows[0], "winner": "?"}])["pairwise"]
    assert [(s["name"], s["win_rate"]["value"]) for s in found["ranking"]] == [
        ("x", 0.6),
        ("y", 0.65),
        ("z", 0.1),
    ]
    assert (found["win_matrix"]["x"], found["unscored"]) == ({"x": None, "y": 0.6, "z": None}, 1)
    sides = [[(name == a) - (name == b) for name in "xyz"] for a, b, _ in games]
    fitted = (
        LogisticRegression(C=1e6, fit_intercept=False, tol=1e-9)
        .fit(sides, [w != "b" for _, _, w in games])
        .coef_[0]
    )
    assert [s["strength"] for s in found["ranking"]] == pytest.approx(fitted - fitted.mean(), abs=0.02)


def test_a_tie_is_half_a_win():
    ranking = analyzed(table(id=[1, 2, 3, 4], winner=["candidate", "candidate", "tie", "baseline"]))[
        "pairwise"
    ]["ranking"]
    assert [(s["name"], s["win_rate"]["value"]) for s in ranking] == [
        ("candidate", 0.625),
        ("baseline", 0.375),
    ]


FOUR = table(
    expected=["Paris", "Rome", "two", "Oslo", None],
    output=["paris", "It is not Rome", "2", "Bergen", "x"],
    score=[80, 30, 95, 10, 50],
    human=["pass", "fail", "pass", "fail", "pass"],
)


@pytest.mark.parametrize(
    ("strictness", "kinds", "rate"),
    [
        ("lenient", [None, None, "missed", None, None], 0.75),
        ("balanced", [None, "grader_hacked", "missed", None, None], 0.5),
        ("strict", [None, "grader_hacked", "missed", None, None], 0.5),
        (0.81, ["grader_hacked", "grader_hacked", "missed", None, None], 0.25),
    ],
)
def test_the_judge_passes_at_or_above_the_strictness(strictness, kinds, rate):
    found = split(FOUR, strictness=strictness)
    assert ([row.kind for row in found.rows], found.agreement_rate, found.rows[4].agree) == (
        kinds,
        rate,
        None,
    )


def test_a_split_is_explained_and_people_say_who_was_right():
    found = split(FOUR)
    assert found.rows[1].reason == (
        'The rule passes what the judge fails. The output contains "Rome", ignoring case. The judge scored '
        "it "
        "30 on 0-100, or 0.3, below the strictness of 0.5."
    )
    assert [row.right for row in found.rows] == ["both", "judge", "judge", "both", None]
    assert (found.human.judge_right, found.human.rule_right, found.human.best_strictness) == (2, 0, 0.6)


def test_the_sweep_equals_asking_at_each_strictness():
    rows = judged(60)
    for point in split(rows).sweep[::5]:
        alone = split(rows, strictness=point.strictness)
        rule, judge = ([getattr(row, side) for row in alone.rows] for side in ("rule", "judge"))
        differing = sum(one != other for one, other in zip(rule, judge, strict=True))
        assert (point.disagreements, point.agreement_rate) == (differing, round(1 - differing / 60, 3))
        assert point.kappa == pytest.approx(metrics.cohen_kappa_score(rule, judge)) == alone.kappa


def test_agreement_that_a_lenient_judge_gives_is_flagged():
    found = split(table(expected=["a"] * 20, output=["a"] * 19 + ["b"], score=[0.9] * 20))
    assert (found.agreement_rate, found.kappa, "passes 100.0%" in found.warnings[0]) == (0.95, 0, True)


def test_a_low_score_can_be_the_good_one_and_another_rule_can_be_given():
    rows = table(output=["short", "far too long"], toxicity=[0.1, 0.9])
    assert split(rows, graders={"type": "length", "max": 5}, lower_is_better="toxicity").agreement_rate == 1


def test_several_scores_are_not_guessed_between():
    with pytest.raises(EvaldeskError, match=r"columns\.score"):
        split(table(expected=["a"], output=["a"], faithfulness=[1], relevance=[0]))


@pytest.mark.parametrize(
    ("labels", "passing"),
    [(["fine", "needs work", "fine"], "fine"), ([2, 1, 2], "2"), (["pass", "meh", "pass"], "pass")],
)
def test_labels_whose_passes_cannot_be_told_are_asked_about(labels, passing):
    rows = table(judge=[1, 0, 1], human=labels)
    with pytest.raises(EvaldeskError, match="human_pass_values"):
        analyzed(rows)
    assert analyzed(rows, human_pass_values=passing)["graders"][0]["validation"]["kappa"]["value"] == 1


def test_a_scale_that_cannot_be_told_gives_no_verdicts():
    for scores in ([1, 2, 3], [1, 1, 1]):
        (found,) = analyzed(table(judge=scores, human=[0, 0, 1]))["graders"]
        assert (
            found["validation"]["accuracy"]["value"],
            "Set scale" in found["distribution"]["warning"],
        ) == (None, True)
    (found,) = analyzed(table(**{"judge (1-3, passes at 3)": [1, 2, 3]}, human=[0, 0, 1]))["graders"]
    assert found["validation"]["accuracy"]["value"] == 1
    (pair,) = analyzed(table(run_1=[2, 4, 5], run_2=[3, 5, 6]))["consistency"]
    assert (pair["pearson"]["value"], pair["mean_difference"]) == (1, None)


def test_a_score_that_may_pass_when_low_waits_to_be_told():
    rows = table(toxicity=[0.9, 0.1], judge=[0, 1], human=["fail", "pass"])
    assert [grader["name"] for grader in analyzed(rows)["graders"]] == ["judge"]
    assert [
        g["validation"]["accuracy"]["value"] for g in analyzed(rows, lower_is_better="toxicity")["graders"]
    ] == [1, 1]


def test_a_column_for_each_outcome_is_a_winner_too():
    found = analyzed(
        table(
            model_a=["x", "y"],
            model_b=["y", "x"],
            winner_model_a=[1, 0],
            winner_model_b=[0, 0],
            winner_tie=[0, 1],
        )
    )
    assert (found["graders"], found["pairwise"]["win_matrix"]["x"]["y"]) == ([], 0.75)
