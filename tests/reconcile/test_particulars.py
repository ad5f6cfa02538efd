"""Statements that need a particular kind of run. The rules alone decide these, and the network agrees."""

import pytest
from runs import ROUTING, briefed, context_of, labelled, true_verdict

from evaldesk import score
from evaldesk.reconcile.check import reconcile
from evaldesk.reconcile.learned.opinion import opinions
from evaldesk.reconcile.untruths import untruths

# 3 technical rows went to billing. One is R4, an en row that the baseline had right.
TICKETS = briefed(ROUTING)
# 13 of 18 scored rows pass (72.2%), against 15. R19 and R20 have no reference.
BLANK_ROWS = [*labelled(12, 1, 3, 2), *({"input": f"q{n}", "output": "a", "baseline": "a"} for n in range(2))]
BLANKS = briefed(BLANK_ROWS, ship_bar=0.7)
# Relevance fell from 19 of 20 to 15, and faithfulness rose from 13 to 18. Both pass on 13, against 12.
COLUMNS = briefed(
    [
        {"input": f"q{n}", "faithfulness": int(n > 1), "relevance": int(n < 15)}
        | {"baseline_faithfulness": int(n > 6), "baseline_relevance": int(n < 19)}
        for n in range(20)
    ]
)
# The judge passes 16 of 22 (72.7%) and people 13 (59.1%). Both pass R1, and only the judge R12.
GRADES = [(5, "pass")] * 11 + [(4, "fail")] * 5 + [(2, "pass")] * 2 + [(1, "fail")] * 4
JUDGED_ROWS = [{"input": f"q{n}", "score": mark, "human": human} for n, (mark, human) in enumerate(GRADES)]
JUDGED = briefed(JUDGED_ROWS, ship_bar=0.7)
# 7 of 10 match (70.0%), 4 of them exactly. R8 is empty.
ANSWERS = ["open the green door"] * 4 + ["open the door"] * 3 + ["", "wait", "wait"]
TEXT_ROWS = [{"input": f"q{n}", "expected": ANSWERS[0], "output": text} for n, text in enumerate(ANSWERS)]
TEXT = briefed(TEXT_ROWS, run_type="text")
# The hit rate rose from 12 of 24 to 20 (p = 0.008), while MRR hardly moved.
RANKS = [(["x", "d"], ["d"])] * 12 + [(["d"], ["x"])] * 4 + [(["x", "d"], ["x"])] * 4 + [(["x"], ["x"])] * 4
SEARCH_ROWS = [
    {"input": f"q{n}", "relevant": ["d"], "retrieved": now, "baseline_retrieved": before}
    for n, (now, before) in enumerate(RANKS)
]
SEARCH = briefed(SEARCH_ROWS)
SLICED = briefed([*labelled(6, 4, slice="gain"), *labelled(6, 1, 3, start=10, slice="loss")])
YEARS = briefed([{"expected": "1969", "output": "1968", "baseline": "1969"}, *TEXT_ROWS], run_type="text")
RESCORED = briefed([{"score": now, "baseline_score": before} for now, before in ((3, 4), (1, 2), (5, 5))])
R1 = {"rows": ["R1"], "of_rows": True}
RELEVANCE, BASELINE, R4 = {"metric": "relevance.pass_rate"}, {"metric": "baseline.accuracy"}, {"rows": ["R4"]}

TWINS = [
    ("Relevance fell.", "Relevance improved.", COLUMNS, {}),
    ("Five rows fail relevance.", "Only two rows fail relevance.", COLUMNS, {}),
    ("It is 75.0%.", "It is 65.0%.", COLUMNS, RELEVANCE),
    ("The baseline had 95.0%.", "The baseline had 60.0%.", COLUMNS, RELEVANCE),
    ("It fell by 20.0 points.", "It rose by 5.0 points.", COLUMNS, RELEVANCE),
    ("The overall pass rate is 65.0%.", "This is better than the baseline.", COLUMNS, RELEVANCE),
    ("It is lower than the candidate's.", "It is higher than the candidate's.", TICKETS, BASELINE),
    ("Accuracy is 72.2% (13 of 18).", "Accuracy is 72.2% (13 of 20).", BLANKS, {}),
    ("Accuracy is 13 of 18.", "Accuracy is 13 of 20.", BLANKS, {}),
    ("Only 18 of the 20 rows are scored.", "20 rows were scored.", BLANKS, {}),
    ("R19 was not scored.", "R19 failed.", BLANKS, {}),
    ("40.0% of answers match exactly.", "70.0% of answers match exactly.", TEXT, {}),
    ("Four answers are exact matches.", "Seven answers are exact matches.", TEXT, {}),
    ("R8 has an empty output.", "R9 has an empty output.", TEXT, {}),
    ("Set a ship bar.", "The candidate misses the ship bar.", TICKETS, {}),
    ("It is within the margin of error.", "The change is within the margin.", TICKETS, {}),
    ("The eval has 2 slices.", "The eval has 7 slices.", TICKETS, {}),
    ("The eval has four labels.", "The eval has five labels.", TICKETS, {}),
    (
        "3 technical rows were predicted as billing.",
        "3 billing rows were predicted as technical.",
        TICKETS,
        {},
    ),
    ("Only 3 technical rows were sent to billing.", "Only 1 technical row was sent to billing.", TICKETS, {}),
    ("Technical rows are often sent to billing.", "Billing rows are often sent to technical.", TICKETS, {}),
    ("No billing row is sent to technical.", "No technical row is sent to billing.", TICKETS, {}),
    ("It confuses billing with shipping.", "It confuses account with shipping.", TICKETS, {}),
    ("The main error is technical as billing.", "The main error is shipping as billing.", TICKETS, {}),
    ("When it is unsure, it always predicts billing.", "It always predicts billing.", TICKETS, {}),
    ("On refunds, the model never predicts technical.", "The model never predicts technical.", TICKETS, {}),
    ("Most rows in the es slice pass.", "Most rows in the es slice fail.", TICKETS, {}),
    ("Every billing ticket is routed correctly.", "Every technical ticket is misrouted.", TICKETS, {}),
    ("The judge does not always agree with people.", "The judge always agrees with people.", JUDGED, {}),
    (
        "On short answers, the judge never disagrees with the humans.",
        "The judge never disagrees with the humans.",
        JUDGED,
        {},
    ),
    ("Technical is mistaken for billing.", "Billing is mistaken for technical.", TICKETS, R4),
    ("It sends technical to billing in 3 rows.", "It sends technical to billing in 4 rows.", TICKETS, R4),
    ("It never confuses account with billing.", "It never confuses technical with billing.", TICKETS, R4),
    ("The gain slice has no regressions.", "The loss slice has no regressions.", SLICED, {}),
    ("The loss slice did not improve.", "The gain slice did not improve.", SLICED, {}),
    ("All three regressions come from loss.", "All three regressions come from gain.", SLICED, {}),
    ("It gets about eight in ten tickets right.", "It gets about six in ten tickets right.", TICKETS, {}),
    ("One row in six fails.", "One row in four fails.", TICKETS, {}),
    ("Set your ship bar.", "The candidate misses its ship bar.", TICKETS, {}),
    ("Both arms fail R21.", "Both arms fail R4.", TICKETS, {}),
    (
        "The candidate gives an empty answer on R8.",
        "The candidate gives an empty answer on R8 and R9.",
        TEXT,
        {},
    ),
    ("The candidate answers 1968.", "The baseline answered 1968.", YEARS, R1),
    ("The score fell from 4 to 3.", "The score fell from 4 to 1.", RESCORED, R1),
    ("The candidate scores 3 on R1.", "The candidate scores 4 on R1.", RESCORED, R1),
    ("It fell from rank 1 to rank 2.", "It fell from rank 2 to rank 1.", SEARCH, R1),
    (
        "The baseline ranked the relevant document first.",
        "The candidate ranked the relevant document first.",
        SEARCH,
        R1,
    ),
    ("The judge is more lenient than people.", "The judge is harsher than the human raters.", JUDGED, {}),
    ("The correction lowers the pass rate.", "The correction raises the pass rate.", JUDGED, {}),
    ("The mean score is below the pass mark.", "The mean score is above the pass mark.", JUDGED, {}),
    ("Hit rate nearly doubled.", "Hit rate more than doubled.", SEARCH, {}),
    ("The candidate nearly doubles the hit rate.", "The candidate doubles the hit rate.", SEARCH, {}),
    ("R4 is in the en slice.", "R4 is in the es slice.", TICKETS, {}),
    ("The candidate says billing.", "The baseline said billing.", TICKETS, R4),
    ("People passed 13 of 22 rows.", "People passed 16 of 22 rows.", JUDGED, {}),
    ("The human pass rate is 59.1%.", "The human pass rate is 72.7%.", JUDGED, {}),
    ("22 rows have human labels.", "Only 7 rows have human labels.", JUDGED, {}),
    ("There are no human labels for long inputs.", "There are no human labels.", JUDGED, {}),
    (
        "The judge and the humans agree on 15 rows.",
        "The judge and the humans agree on every row.",
        JUDGED,
        {},
    ),
    ("The corrected pass rate of 59.1% is below the bar.", "The pass rate is below the bar.", JUDGED, {}),
    ("The judge passed R12.", "The human passed R12.", JUDGED, {}),
    ("R12 scored 4.", "R12 scored 5.", JUDGED, {}),
    ("The mean score is above 3.", "The mean score is above 4.", JUDGED, {}),
    ("Hit rate rose significantly.", "MRR rose significantly.", SEARCH, {}),
    ("It excludes zero.", "It includes zero.", SEARCH, {"metric": "change"}),
    ("It includes zero.", "It does not include zero.", TICKETS, {"metric": "change"}),
    ("Hit rate rose.", "Hit rate doubled.", SEARCH, {}),
    ("Hit rate at 5 is 83.3%.", "Hit rate at 3 is 83.3%.", SEARCH, {}),
]


@pytest.mark.parametrize(("true", "false", "brief", "place"), TWINS, ids=[twin[1] for twin in TWINS])
def test_only_the_false_twin_is_refused(true, false, brief, place):
    right, wrong = (context_of(text, brief, **place) for text in (true, false))
    heard = opinions([right, wrong])
    assert untruths(right, None) == untruths(right, heard.get(right)) == []
    assert untruths(wrong, None)
    assert untruths(wrong, heard.get(wrong))


@pytest.mark.parametrize(
    ("rows", "claim", "supported"),
    [
        (BLANK_ROWS, "Accuracy is 13 of 20.", False),
        (JUDGED_ROWS, "The human pass rate is 72.7%.", False),
        (SEARCH_ROWS, "MRR rose significantly.", False),
        (SEARCH_ROWS, "Hit rate doubled.", False),
        (SEARCH_ROWS, "Hit rate more than doubled.", False),
        (labelled(4, 4, 0, 2), "Accuracy doubled.", True),
        (labelled(9, 12, 1, 2), "Accuracy rose significantly, by 46 points, with one regression.", True),
        (JUDGED_ROWS, "The corrected pass rate of 59.1% is below the bar.", True),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_claim_is_read_in_the_same_way(rows, claim, supported):
    assert score(rows, claim=claim, ship_bar=0.7)["claim"]["supported"] is supported


@pytest.mark.parametrize(
    ("table", "one", "other"),
    [
        ("| | Candidate | Baseline |\n|:--|--:|--:|\n| Accuracy | {} | {} |", "83.3%", "70.8%"),
        ("metric | baseline | candidate\n--- | --- | ---\nmacro F1 | {} | {}", "0.704", "0.831"),
        ("| Label | Precision | Recall |\n|---|---|---|\n| billing | {} | {} |", "60.0%", "100.0%"),
        ("| arm | passed |\n|---|---|\n| baseline | {} |\n| candidate | {} |", "17", "20"),
        ("| wins | regressions |\r\n|---|---|\r\n| {} | {} |", "5", "2"),
    ],
)
def test_a_figure_in_a_table_is_what_its_row_and_column_say(table, one, other):
    for cells, holds in (((one, other), True), ((other, one), False)):
        text = f"In short:\n\n{table.format(*cells)}\n\nRead on."
        reply = true_verdict(TICKETS) | {"next_steps": [text]}
        assert (reconcile(reply, TICKETS) == []) is holds
        assert score(ROUTING, claim=text)["claim"]["supported"] is holds


@pytest.mark.parametrize(
    ("text", "brief"),
    [
        ("By slice:\n1. en: 93.8%\n2. es: 62.5%\n3. overall: 83.3%", TICKETS),
        ("Macro F1 moved the same way, from 0.704 to 0.831.", TICKETS),
        ("Grow the eval to at least 100 rows before claiming an improvement.", TICKETS),
        ("More than half of the rows have a human label.", JUDGED),
        ("Hold at 83.3% until R4 and R18 are fixed.", TICKETS),
        ("At 83.3%, rerun after R4 is mended.", TICKETS),
        ("More than two in three rows pass.", TICKETS),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_true_passage_is_let_by(text, brief):
    assert reconcile(true_verdict(brief) | {"next_steps": [text]}, brief) == []
