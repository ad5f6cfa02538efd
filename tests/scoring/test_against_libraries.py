"""Seeded properties: our metrics equal those of the libraries that people check against."""

import numpy as np
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from runs import value
from sklearn import metrics as sk
from statsmodels.stats.contingency_tables import mcnemar

from evaldesk import score

LABELS = st.sampled_from(["a", "b", "c", "None", "NA"])
SENTENCES = st.lists(
    st.sampled_from(["the", "cat", "Sat", "on", "a", "mat,", "dog", "ran."]), min_size=1, max_size=14
).map(" ".join)
IDS = st.lists(st.sampled_from([f"d{n}" for n in range(14)]), min_size=1, max_size=10, unique=True)


@given(st.lists(st.tuples(LABELS, LABELS | st.just("invented")), min_size=1, max_size=80))
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_classification_equals_scikit_learn(pairs):
    truth, given = zip(*pairs, strict=True)
    found = score([{"expected": t, "output": g} for t, g in pairs])
    labels = [entry["label"] for entry in found["classes"]]
    assert sorted(labels) == sorted(set(truth))
    assert value(found, "accuracy") == pytest.approx(sk.accuracy_score(truth, given))
    assert value(found, "macro_f1") == pytest.approx(
        sk.f1_score(truth, given, labels=labels, average="macro")
    )
    theirs = sk.precision_recall_fscore_support(truth, given, labels=labels, zero_division=np.nan)
    for name, expected in zip(("precision", "recall", "f1"), theirs, strict=False):
        ours = [entry[name]["value"] for entry in found["classes"]]
        assert ours == [None if np.isnan(x) else pytest.approx(x) for x in expected]
    assert sum(pair["count"] for pair in found["confusions"]) == found["counts"]["failed"]


@given(st.lists(st.tuples(LABELS, LABELS, LABELS), min_size=1, max_size=80))
def test_the_comparison_equals_mcnemars_exact_test(rows):
    found = score([dict(zip(("expected", "output", "baseline"), row, strict=True)) for row in rows])[
        "comparison"
    ]
    wins, losses = sum(t == o != b for t, o, b in rows), sum(t == b != o for t, o, b in rows)
    assert (found["wins"], found["regressions"]) == (wins, losses)
    assert found["p_value"] == pytest.approx(mcnemar([[0, wins], [losses, 0]], exact=True).pvalue)
    assert found["change"]["low"] <= found["change"]["value"] <= found["change"]["high"]


@given(st.lists(st.tuples(LABELS, LABELS), min_size=2, max_size=80).filter(lambda p: len({*sum(p, ())}) > 1))
def test_rater_kappa_equals_scikit_learn(pairs):
    found = score([{"score": 1, "rater_1": a, "rater_2": b} for a, b in pairs])["agreement"]["raters"]
    assert found["kappa"] == pytest.approx(sk.cohen_kappa_score(*zip(*pairs, strict=True)))


@pytest.mark.parametrize("tokenizer", ["rouge", "unicode"])
@given(st.lists(st.tuples(SENTENCES, SENTENCES), min_size=1, max_size=12))
def test_overlap_equals_rouge_score(tokenizer, pairs):
    found = score([{"expected": a, "output": b} for a, b in pairs], run_type="text", tokenizer=tokenizer)
    theirs = [RougeScorer(["rouge1", "rougeL"]).score(a, b) for a, b in pairs]
    assert value(found, "token_f1") == pytest.approx(np.mean([s["rouge1"].fmeasure for s in theirs]))
    assert value(found, "rouge_l") == pytest.approx(np.mean([s["rougeL"].fmeasure for s in theirs]))
    assert found["counts"]["passed"] == sum(s["rouge1"].fmeasure >= 0.5 - 1e-9 for s in theirs)


@given(st.lists(st.tuples(IDS, IDS), min_size=1, max_size=12), st.integers(1, 12))
def test_retrieval_equals_trec_eval(queries, k):
    found = score([{"relevant": a, "retrieved": b} for a, b in queries], k=k)
    judged = {str(n): dict.fromkeys(relevant, 1) for n, (relevant, _) in enumerate(queries)}
    ranked = {str(n): {d: 100.0 - rank for rank, d in enumerate(ids)} for n, (_, ids) in enumerate(queries)}
    names = {
        "hit_rate": f"success.{k}",
        "mrr": "recip_rank",
        "recall_at_k": f"recall.{k}",
        "ndcg_at_k": f"ndcg_cut.{k}",
    }
    theirs = pytrec_eval.RelevanceEvaluator(judged, set(names.values())).evaluate(ranked).values()
    for ours, name in names.items():
        assert value(found, ours) == pytest.approx(
            np.mean([query[name.replace(".", "_")] for query in theirs])
        )
