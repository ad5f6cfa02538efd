"""Ordinary files that a literal reading would score wrongly, most of them towards a ship."""

import pytest
from runs import codes, counts, labelled

from evaldesk import EvaldeskError, score


def file(text):
    return text.replace("|", "\n").encode()


CHAT = {"id": "c", "model": "m", "choices": [{"message": {"role": "assistant", "content": "a"}}]}
PARTS = {"role": "assistant", "model": "m", "content": [{"type": "text", "text": "a"}]}


@pytest.mark.parametrize(
    ("run", "passed", "failed"),
    [
        (file("id,baseline_score,score|a,5,2|b,5,5|c,2,4|d,2,4|Pass rate,50%,75%"), 3, 1),
        (file("id,input,score|a,q,1|b,r,1|c,s,0|,,2"), 2, 1),
        (file("id,input,score|a,q,1|b,r,1|c,s,0|,,0.67"), 2, 1),
        (file("id,input,score|a,q,1|b,r,0|c,s,0|,,1"), 2, 2),
        (file("id,question,score|,,-|1,q,0.9|2,r,0.1"), 1, 1),
        (
            file("id,expected,output,status|1,it is sent,it is sent,PASS|2,it is paid,it is not paid,FAIL"),
            1,
            1,
        ),
        (
            file("id,config,expected,output|a,baseline,x,x|a,candidate,x,y|b,baseline,y,y|b,candidate,y,y"),
            1,
            1,
        ),
        (file("id,who,expected,output|a,baseline,x,x|a,candidate,x,y|b,baseline,y,y|b,candidate,y,y"), 1, 1),
        (file("id,Score (1-10)|a,5|b,4"), 0, 2),
        (file("id,Score (0-2)|a,2|b,2|c,0"), 2, 1),
        (file("query,retrieved_ids,relevant_ids|q,d1 d2 d3,d2|r,Chapter 2,Chapter 3"), 1, 1),
        (file("expected,output|1,True|0,False|1,False"), 2, 1),
        (file("Question,Expected Result,Actual Result|q,a,a|r,b,c"), 1, 1),
        (file("user_input,response,faithfulness,domain_specific_rubrics|q,a,1.0,1|r,b,1.0,5"), 1, 1),
        *(
            ([{"expected": label, "response": said} for label in "ab"], 1, 1)
            for said in (CHAT, PARTS, [PARTS])
        ),
    ],
)
def test_it_is_read_as_it_was_meant(run, passed, failed):
    assert counts(score(run)) == (passed, failed, 0, 0)


@pytest.mark.parametrize(
    ("run", "fix", "options"),
    [
        (
            "label,prediction,score|pos,pos,0.99|neg,pos,0.95|neg,pos,0.9",
            "run_type",
            {"run_type": "classification"},
        ),
        (
            "faithfulness,baseline_faithfulness,coherence|1,5,5|5,5,5|1,5,5",
            "columns.score=",
            {"columns": {"score": "faithfulness"}},
        ),
        (
            "id,metric,score|a,toxicity,0.9|a,relevance,0|b,toxicity,0|b,relevance,0",
            "columns.slice",
            {"columns": {"slice": "metric"}},
        ),
    ],
)
def test_it_is_refused_with_the_option_that_decides(run, fix, options):
    with pytest.raises(EvaldeskError, match=fix):
        score(file(run))
    assert counts(score(file(run), **options))[0] == 1


@pytest.mark.parametrize(
    ("run", "baseline", "code"),
    [
        ("input,score|q1,1|q2,1|q1,0|q2,0", "input,score|q1,1|q2,1", "unpaired_rows"),
        ("id,baseline_score,score|a,5,2|b,5,1|c,4,5|d,99,99", None, "scale_unclear"),
        ("id,relevance|a,5|b,5", "id,faithfulness,relevance|a,5,5|b,5,5", "too_little_evidence"),
        (
            "relevance,faithfulness,baseline_relevance,baseline_faithfulness|5,,5,5|5,,5,5",
            None,
            "too_little_evidence",
        ),
    ],
)
def test_it_does_not_ship(run, baseline, code):
    assert codes(score(file(run), baseline and file(baseline)), "high") == [code]


def test_an_input_sampled_more_often_in_one_arm_counts_with_all_its_samples():
    scoring = score(file("input,score|q1,1|q2,1|q1,0|q2,0"), file("input,score|q1,1|q2,1"))
    assert scoring["by_input"]["comparison"]["change"]["value"] == -0.5


def test_copies_of_rows_do_not_turn_a_hold_into_a_ship():
    assert {
        score(labelled(130, neither=10) * copies, margin_points=2)["gate"]["decision"] for copies in (1, 2, 9)
    } == {"hold"}


def test_parts_of_one_run_can_be_pooled():
    parts = {"billing": [{"id": "a", "score": 1}], "shipping": [{"id": "b", "score": 0}]}
    assert counts(score(parts, columns={"arm": ""})) == (1, 1, 0, 0)


def test_labels_sampled_within_the_judges_verdicts_are_weighted():
    groups = [
        (1, "pass", 45),
        (1, "fail", 5),
        (0, "pass", 10),
        (0, "fail", 40),
        (1, None, 850),
        (0, None, 50),
    ]
    scoring = score(
        [{"score": s, "human": human} for s, human, count in groups for _ in range(count)], ship_bar=0.85
    )
    judge = scoring["agreement"]["judge_human"]
    assert (judge["weighted"]["sensitivity"], judge["weighted"]["specificity"]) == pytest.approx(
        (810 / 830, 80 / 170)
    )
    assert (judge["leaning"], "ship_bar_fragile" in codes(scoring)) == ("lenient", True)


@pytest.mark.parametrize(
    "claim", ["Mean score improved.", "No drop in mean score.", "No significant change in mean score."]
)
def test_a_claim_about_a_mean_is_held_to_the_mean(claim):
    rows = [{"score": 4 + n % 2, "baseline_score": 5} for n in range(300)]
    assert score(rows, claim=claim)["claim"]["supported"] is False
