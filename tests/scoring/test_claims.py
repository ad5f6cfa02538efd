import pytest
from runs import labelled

from evaldesk import score

# 167 of 200 (83.5%) now, 158 (79.0%) before; 14 wins and 5 regressions, p = 0.064.
RUN = labelled(153, 14, 5, 28)


@pytest.mark.parametrize(
    "claim",
    [
        "Accuracy is 83.5%.",
        "Accuracy rose from 79% to 84%.",
        "GPT-4o gets 0.835 with prompt v2.1.",
        "It gains 4.5 points, which is not significant.",
        "The baseline gets 79%, and the candidate is better.",
        "Fourteen rows improved and five regressed.",
        "Accuracy is over 80%.",
        "167 of 200 rows pass, with 5 regressions.",
        "Accuracy was lower before, but chance cannot be ruled out.",
        "Wins/losses: 14/5.",
        "One row in six fails.",
    ],
)
def test_a_true_claim_is_supported(claim):
    assert score(RUN, claim=claim)["claim"]["problems"] == []


@pytest.mark.parametrize(
    "claim",
    [
        "Accuracy is 83.9%.",
        "Accuracy is 91%.",
        "It is significantly better.",
        "It gains 7 points.",
        "Only 3 rows regressed.",
        "One row in ten fails.",
        "Accuracy is over 84%.",
        "It has p < 0.06.",
        "The new model reaches 79% accuracy.",
        "Accuracy dropped by 4.5 points.",
        "Macro F1 got worse.",
        "Fourteen rows regressed.",
        "There are no regressions.",
        "Precision is 83.5%.",
        "Everything the baseline got right, the candidate also gets right.",
        "The difference is too large to be a coincidence.",
    ],
)
def test_a_false_claim_is_not(claim):
    assert score(RUN, claim=claim)["claim"]["supported"] is False


@pytest.mark.parametrize("claim", ["It knocks the socks off.", "The tone is warmer on long tickets."])
def test_a_claim_that_cannot_be_read_is_not_held_against_the_run(claim):
    assert score(RUN, claim=claim)["claim"]["supported"] is None


def test_each_statement_is_shown_with_the_true_figure():
    statements = score(RUN, claim="Accuracy fell to 79%, with 5 regressions.")["claim"]["statements"]
    assert [(said["text"], said["supported"], said["actual"]) for said in statements] == [
        ("79%", False, "accuracy is 83.5%"),
        ("5", True, "regressions is 5"),
        ("Accuracy fell to 79%", False, "the change in accuracy is +4.5 points"),
    ]


@pytest.mark.parametrize(("regressions", "supported"), [(1, True), (2, False)])
def test_the_one_regression_is_one(regressions, supported):
    claim = score(labelled(20, 5, regressions), claim="The one regression is minor.")["claim"]
    assert claim["supported"] is supported
