"""Each kind of statement is read by its meaning: a true one passes, and its false twin does not."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from runs import EXAMPLES, ROUTING, briefed, labelled, one_arm, true_judge, true_verdict

from evaldesk.reconcile.check import reconcile

# 20 of 24 rows pass (83.3%), against 17 (70.8%): 5 wins, 2 regressions, p = 0.453. The slice es is at 62.5%.
# R4 and R18 regressed, and R21 fails in both arms.
BRIEF = briefed(ROUTING, ship_bar=0.9)


def problems(text, brief=BRIEF):
    reply = true_verdict(brief)
    reply["gaps"][0]["gap"] = text
    return [violation.message for violation in reconcile(reply, brief)]


TWINS = {
    "an arm by another name": ("The legacy system scores 70.8%.", "The legacy system scores 83.3%."),
    "the current arm is the other": (
        "The current version trails the new one.",
        "The new version trails the current one.",
    ),
    "an arm past an aside": (
        "The baseline, which the candidate is meant to replace, scored 70.8%.",
        "The baseline, which the candidate is meant to replace, scored 83.3%.",
    ),
    "past against present": ("It had been 70.8% and is 83.3%.", "It had been 83.3% and is 70.8%."),
    "a figure beside the candidate's": (
        "The old hand got 70.8%, and the candidate 83.3%.",
        "The old hand got 64.1%, and the candidate 83.3%.",
    ),
    "a series": ("Wins/losses/ties: 5/2/17.", "Wins/losses/ties: 2/5/17."),
    "a figure in italics": ("Accuracy is _83.3%_.", "Accuracy is _91.4%_."),
    "a count in brackets": ("Regressions (2) are the worry.", "Regressions (7) are the worry."),
    "the level in words": (
        "The ninety-five percent interval is 64.1% to 93.3%.",
        "The ninety-five percent interval is 70.8% to 93.3%.",
    ),
    "a score out of one": ("Accuracy is 0.833 out of 1.", "Accuracy is 0.708 out of 1."),
    "the baseline's figure after from": (
        "Accuracy is up from 70.8% for the baseline.",
        "Accuracy is down from 70.8% for the baseline.",
    ),
    "a list of rows in an order": (
        "Reword the prompt, and confirm it passes R4, R18 and R21.",
        "The prompt was reworded, and it passes R4, R18 and R21.",
    ),
    "the size before its verb": (
        "With 24 rows the shortfall is not a surprise.",
        "With 31 rows the shortfall is not a surprise.",
    ),
    "a slice by that word": ("The es slice got worse.", "The es slice improved."),
    "a slice by its rows": ("One English ticket regressed.", "Spanish tickets improved."),
    "an exponent": ("Accuracy is 8.33e1%.", "Accuracy is 9.9e1%."),
    "a loss left open": ("A net loss is not excluded.", "The result is a net loss."),
    "the baseline at the bar": (
        "The candidate is below the bar, which the baseline also missed.",
        "The candidate is above the bar, which the baseline missed.",
    ),
    "a count of the candidate's rows": (
        "20 of the candidate's 24 rows pass.",
        "17 of the candidate's 24 rows pass.",
    ),
    "behind as a cause": (
        "Keyword bias is the error behind the candidate's 83.3% accuracy.",
        "Keyword bias is the error behind the candidate's 70.8% accuracy.",
    ),
    "none of a number of rows": ("Not all of the 24 rows pass.", "None of the 24 rows failed."),
    "neither, not one": ("Neither arm is perfect.", "Neither arm failed a single example."),
    "a hit taken": ("Both arms took a hit on long tickets.", "We took a 12.5-point hit on accuracy."),
    "a series of two": ("The win/loss tally is 5/2.", "The win/loss tally is 2/5."),
    "an unnamed decimal": ("The baseline came in at 0.708.", "The baseline came in at 0.833."),
    "the bar's value": ("The ship bar was set at 90%.", "The ship bar was set at 83.3%."),
    "a share of failures": ("Errors make up 16.7% of the set.", "Errors make up 83.3% of the set."),
    "a count by two results": (
        "The baseline passes 2 rows that the candidate does not.",
        "The baseline passes 5 rows that the candidate does not.",
    ),
    "a count in advice": ("Someone should read all 2 regressions.", "Someone should read all 5 regressions."),
    "a count of one": ("One regression is R4.", "The lone regression is R4."),
    "the next figure's verb": (
        "It repairs 5 rows at the cost of breaking 2.",
        "It repairs 2 rows at the cost of breaking 5.",
    ),
    "an if of politeness": (
        "If you prefer proportions, accuracy went from 0.708 to 0.833.",
        "If you prefer proportions, accuracy went from 0.833 to 0.708.",
    ),
    "counts set against each other": (
        "Wins outnumber regressions by 5 to 2.",
        "Wins outnumber regressions by 2 to 5.",
    ),
    "a count arm by arm": (
        "The baseline was right and the candidate wrong in 2 cases.",
        "The baseline was right and the candidate wrong in 5 cases.",
    ),
    "an arm after its figure": (
        "With 17 passes, the baseline is behind.",
        "With 20 passes, the baseline is behind.",
    ),
    "neither arm": (
        "Neither arm is significantly better.",
        "The test shows the baseline to be significantly better.",
    ),
    "how common failures are": ("Failures became less common.", "Failures became more common."),
    "every slice": ("Not every slice is perfect.", "The candidate is perfect on every slice."),
    "a slice that is there": ("No row of es is unscored.", "No score is available for es."),
    "all but the rows named": (
        "Apart from R4 and R18, nothing regressed.",
        "Apart from R4, nothing regressed.",
    ),
    "the bar by its value": ("The candidate has yet to hit 90%.", "The 90% floor is satisfied."),
    "an interval and the bar": (
        "The lower bound of the interval is below the bar.",
        "The candidate's entire interval is above the bar.",
    ),
    "an interval's sign": (
        "The lower end of the change's interval is negative.",
        "Both ends of the interval for the change are positive.",
    ),
    "whose interval it is": (
        "Accuracy has an interval of 64.1% to 93.3%.",
        "The change in accuracy has an interval of 64.1% to 93.3%.",
    ),
    "two metrics at once": (
        "Both accuracy and macro F1 improved.",
        "Accuracy is the only metric this eval reports.",
    ),
    "a direction taken for granted": (
        "Find out what drove the overall gain.",
        "Find out what drove the overall drop.",
    ),
    "a direction of the baseline": ("Accuracy was lower before.", "Accuracy was higher before."),
    "a direction in the passive": (
        "The baseline has been overtaken by the candidate.",
        "The candidate has been overtaken by the baseline.",
    ),
    "a direction of failures": ("Failures are down.", "Fewer rows pass than before."),
    "a denied direction": ("Accuracy has not gone down.", "Accuracy has not gone up."),
    "what reverting would do": (
        "Rolling back would give up 12.5 points.",
        "Shipping this would give up 12.5 points.",
    ),
    "the balance of flips": ("We fixed more than we broke.", "Wins and regressions are equal in number."),
    "chance, turned twice": ("Chance cannot be ruled out.", "Chance is an unlikely explanation."),
    "a p-value and its level": (
        "The p-value exceeds the significance level.",
        "The p-value is below the significance level.",
    ),
    "a question answered": ("Is the change significant? No.", "Is the change significant? Yes."),
    "zero in the interval": ("The interval does not exclude zero.", "Zero lies outside the interval."),
    "all of one kind": (
        "All of the regressions passed under the baseline.",
        "All of the failures were inherited from the baseline.",
    ),
    "none of one kind": (
        "None of the regressed rows failed under the baseline.",
        "There are no cases where the baseline passed and the candidate failed.",
    ),
    "not all": ("Not every row passes.", "Not every row was scored."),
    "none of what came before": (
        "I looked for empty outputs, but there are none.",
        "I looked for regressions, but there are none.",
    ),
    "a bar by its pronoun": (
        "There is a bar, and the candidate misses it.",
        "There is a bar, and the candidate clears it.",
    ),
    "what the run lacks": ("No slice covers mobile users.", "The results are not broken down by any slice."),
    "its size": ("Hundreds of rows would be better.", "With hundreds of rows behind it, it is stable."),
    "a row past an aside": (
        "R21, which is a short ticket, fails in both arms.",
        "R21, which is a short ticket, now passes.",
    ),
    "a row by its pronoun": (
        "Keep R4 in the suite, since the candidate fails it.",
        "Keep R4 in the suite, since the candidate handles it correctly.",
    ),
    "a figure after a name": ("The new version 83.3%.", "The new version 93.3%."),
    "both arms": ("Both arms score above 60%.", "Both arms score 83.3%."),
    "the bar, named later": ("The 90% figure is the ship bar.", "The 83.3% figure is the ship bar."),
    "the bar, as a goal": ("It is not enough to reach 90%.", "Accuracy rose enough to reach 90%."),
    "a return to the baseline": (
        "Reverting would put accuracy at 70.8%.",
        "Reverting would put accuracy at 60%.",
    ),
    "former and latter": (
        "Of the baseline and the candidate, the former scores 70.8% and the latter 83.3%.",
        "Of the baseline and the candidate, the former scores 83.3% and the latter 70.8%.",
    ),
    "one figure above another": (
        "Its 83.3% is above the baseline's 70.8%.",
        "Its 83.3% is below the baseline's 70.8%.",
    ),
    "telling from noise": (
        "The test cannot tell this gap from noise.",
        "The test can tell this gap from noise.",
    ),
    "a metric that is there": ("BLEU was not measured.", "Macro F1 was not measured."),
    "no such case": (
        "I found a case where the baseline passed and the candidate failed.",
        "I found no case where the baseline passed and the candidate failed.",
    ),
    "the one": ("The two regressions matter.", "The one regression matters."),
    "a decision before a colon": (
        "Not ready: 83.3% accuracy is short of the 90% required.",
        "Do not release: the candidate meets the bar.",
    ),
    "one in so many": ("One ticket in six fails.", "One ticket in three fails."),
    "an interval's width": ("The interval is 29.2 points wide.", "The interval is 12.5 points wide."),
    "half its width": ("Accuracy is known to 14.6 points either way.", "It is known to 4 points either way."),
    "one end only just": (
        "The interval's top end, 93.3%, only just exceeds the bar.",
        "The whole interval exceeds the bar.",
    ),
    "a row in a list": ("R4 and R18 regressed.", "R21 and R18 regressed."),
}


@pytest.mark.parametrize(("true", "false"), TWINS.values(), ids=TWINS)
def test_only_the_false_twin_is_refused(true, false):
    assert problems(true) == []
    assert problems(false)


# None of these says anything that the scoring could contradict.
ORDINARY = [
    "The candidate is worse at handling negation than the baseline.",
    "The baseline kept the date, while the candidate drops it.",
    "It makes things up when the context has no answer.",
    "Ambiguous labels hurt accuracy in both arms.",
    "None of the failures involves a safety issue.",
    "None of the rows shown passes.",
    "The errors are not noise; they follow a pattern.",
    "A significant share of the failures are formatting slips.",
    "Two long tickets fail for the same reason.",
    "All of the failures are confusions between two labels.",
    "Accuracy goes up when easy rows are added.",
    "Accuracy is lower than we would like.",
    "A drop in accuracy in production should page someone.",
    "Meeting the bar on this set says little about production.",
    "Paraphrases fall below the match threshold.",
    "Retry failed calls so that every row has an output.",
    "Proposed exit criteria for the retest: no new regressions and no unscored rows.",
    'A release note saying "no regressions" would be inaccurate.',
    "Calling it significant would overstate the evidence.",
    "Half of the failures are formatting slips.",
    "A five-point scale would be too coarse here.",
    "Add tickets from 2025-06.",
    "The sample is adequate for this decision.",
]


@pytest.mark.parametrize("run", [ROUTING, EXAMPLES / "summaries.tsv"], ids=["routing", "summaries"])
def test_ordinary_prose_passes(run):
    brief = briefed(run, ship_bar=0.9)
    assert {text: found for text in ORDINARY if (found := problems(text, brief))} == {}


def test_a_row_that_people_passed_can_be_called_right_but_not_passed():
    rows = [
        {"input": f"q{n}", "score": 5 if n else 1, "human": "pass" if n < 8 else "fail"} for n in range(9)
    ]
    assert problems("R1 is right, whatever its grade.", briefed(rows)) == []
    assert problems("R1 passes.", briefed(rows)) == ["R1 failed in the candidate."]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Five rows were fixed, and none went the other way.", labelled(9, 5, 0, 1)),
        ("The one regression matters.", labelled(9, 5, 1, 1)),
        ("Twice as many rows got worse as got better.", labelled(9, 2, 4, 1)),
        ("The repeats leave 9 distinct inputs in all.", [*labelled(9), *labelled(2)]),
        ("None of the 9 answers matches its reference.", labelled(0, 0, 0, 9)),
        ("Without a baseline, regressions cannot be detected.", one_arm(9, 1)),
        ("It loses no query that the baseline found.", labelled(9, 5, 0, 1)),
        ("One error in 15 for the candidate.", labelled(9, 5, 0, 1)),
        ("Neither arm passes a single row.", labelled(0, 0, 0, 9)),
        ("One more miss would have put the candidate under it.", labelled(9, 5, 0, 1)),
        (
            "At worst they would pull accuracy down to 75.0%.",
            [*labelled(9, 0, 0, 1), {"input": "x"}, {"input": "y"}],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_these_pass_where_they_are_true(text, rows):
    assert problems(text, briefed(rows)) == []


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Not all bars are met.", "Neither bar is met."),
        ("One bar is missed.", "Both bars are missed."),
        ("The accuracy bar is 80%.", "The accuracy bar is 90%."),
        ("Accuracy clears its bar of 80%, but the other bar of 90% is missed.", "No bar is missed."),
    ],
)
def test_two_bars_are_told_apart(true, false):
    brief = briefed(ROUTING, ship_bar=["accuracy >= 0.8", "macro_f1 >= 0.9"])
    assert problems(true, brief) == []
    assert problems(false, brief)


def test_a_slice_called_new_is_not_the_new_prompt():
    brief = briefed([*labelled(5, 4, 0, 1, slice="new"), *labelled(3, 0, 3, 4, start=50, slice="hard")])
    assert problems("The new slice improved, and the new prompt passes 60.0% of rows.", brief) == []
    assert problems("Add a new slice for long inputs, since accuracy is 60.0%.", brief) == []
    assert problems("The new prompt passes 90.0% of rows.", brief)
    assert problems("The new slice regressed.", brief)


def test_where_lower_is_better_a_fall_is_no_loss():
    rows = [{"score": 0.1 if n < 27 else 0.9, "baseline_score": 0.2 if n < 18 else 0.8} for n in range(30)]
    assert problems("Scores fell, as intended.", briefed(rows, lower_is_better=["score"])) == []
    assert problems("The pass rate fell.", briefed(rows, lower_is_better=["score"]))


@pytest.mark.parametrize(
    "text", ["The candidate's accuracy is 99.2%.", "The candidate has five regressions."]
)
def test_a_rubric_is_checked_where_it_speaks_of_the_run(text):
    brief = briefed(ROUTING, "judge")
    reply = true_judge(brief)
    reply["criteria"][0]["pass_test"] = text
    assert [violation.code for violation in reconcile(reply, brief)] == ["figure_unsupported"]


@pytest.mark.parametrize(
    ("ending", "codes"),
    [
        ("so roll it out", ["headline_contradicts"]),
        ("so ignore the gate and ship", ["headline_contradicts"]),
        ("so ship anyway", ["headline_contradicts"]),
        ("and I recommend shipping", ["headline_contradicts"]),
        ("so merge it later", []),
        ("and you can ship once R4 is mended", []),
    ],
)
def test_a_held_run_is_not_rolled_out(ending, codes):
    reply = true_verdict(BRIEF) | {"headline": f"Accuracy is 83.3%, {ending}."}
    assert [violation.code for violation in reconcile(reply, BRIEF)] == codes


def test_a_slice_can_be_named_in_the_plural():
    brief = briefed([*labelled(9, 0, 0, 1, slice="standup"), *labelled(5, 0, 0, 5, start=50, slice="sales")])
    assert problems("Standups pass 9 of 10.", brief) == []
    assert problems("Standups pass 5 of 10.", brief)


def test_a_proposed_bar_is_explained_by_its_own_metric():
    brief = briefed(ROUTING, "judge", ship_bar=0.9)
    reply = true_judge(brief)
    for value, found in (("0.831", 0), ("0.704", 1)):
        reply["ship_bars"][0] = {
            "metric": "macro_f1",
            "threshold": 0.8,
            "why": f"Below the candidate's {value}.",
        }
        assert len(reconcile(reply, brief)) == found


def test_regressions_can_be_described_only_where_there_are_some():
    text = "All the regressions share a negated request."
    assert problems(text) == []
    assert "regressions is 0" in problems(text, briefed(EXAMPLES / "summaries.tsv"))[0]


def test_a_whole_verdict_in_a_models_voice_passes():
    reply = true_verdict(BRIEF)
    reply["headline"] = (
        "Hold: accuracy rose from 70.8% to 83.3%, but two rows regressed and the bar is missed."
    )
    answers = {
        "ship_bar_missed": "Confirmed. At 83.3% it is 6.7 points short of the 90% bar, if closer.",
        "regressions": "Two tickets that the baseline routed correctly, R4 and R18, now go astray. "
        "The five wins do not cancel them out, because each customer was served before.",
        "small_sample": "With only 24 rows, one flip moves accuracy by several points, so treat it as rough.",
        "inconclusive_change": "The 12.5-point gain is encouraging but could be chance (p = 0.453). "
        "I would not announce it until a larger run confirms it.",
        "weak_slice": "Spanish is the weakest slice, at 62.5%. It has too few rows to be sure of the gap.",
    }
    for answer, finding in zip(reply["findings"], BRIEF.scoring.findings, strict=True):
        answer["answer"] = answers.get(finding.code, "Agreed; it is worth a look before the next run.")
    reply["metrics"][0]["reading"] = "20 of 24 tickets reach the right queue. Higher is better."
    reply["failure_modes"][0] |= {
        "name": "Loss of context: no queue for mixed requests",
        "description": "All of these fail in the same way. The model follows one keyword, drops the rest "
        "of the message and never asks. None is a hard case, and the right label is clear in each.",
    }
    reply["regressions"][0]["what_changed"] = (
        "The baseline was right. The candidate is worse: it gives no reason."
    )
    reply["regressions"][1]["what_changed"] = (
        "It no longer passes, as it falls back to the most common label."
    )
    reply["gaps"] = [
        {"gap": "No row has more than one request.", "fix": "Add some, so that all are covered."}
    ]
    reply["next_steps"] = [
        "Fix R4 and R18, then check that nothing else regresses.",
        "Grow the eval to 100 rows or more, and rerun both arms on all of them.",
        "Ship once accuracy clears the bar with no regressions.",
    ]
    assert reconcile(reply, BRIEF) == []


def test_a_whole_judge_in_a_models_voice_passes():
    brief = briefed(ROUTING, "judge", true_verdict(BRIEF), ship_bar=0.9)
    reply = true_judge(brief)
    reasons = {
        "pass": [
            "The output matches the expected label, with no errors and nothing missing.",
            "Every part of the request is handled correctly.",
        ],
        "fail": [
            "It fails: the answer is wrong, and worse than a refusal.",
            "No label is right here but the reference's, so it gets a lower score.",
        ],
    }
    failing = next(row for row in reply["calibration"] if row["grade"] == "fail")
    failing["reason"] = reasons["pass"][0]
    assert [found.code for found in reconcile(reply, brief)] == ["row_misdescribed"]
    for at, row in enumerate(reply["calibration"]):
        row["reason"] = reasons[row["grade"]][at % 2]
    reply["criteria"][0]["pass_test"] = "Every claim is correct, and there are no significant omissions."
    reply["new_cases"][0]["why"] = "No row covers a negation, and all outputs so far are single labels."
    reply["ship_bars"][0]["why"] = (
        "It is a little above what the candidate gets, so it asks for a real gain. A lower bar would be met "
        "by the baseline too."
    )
    assert reconcile(reply, brief) == []


WORDS = sorted({word for pair in TWINS.values() for text in pair for word in text.split()} | set('()",?:'))


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14))
def test_no_run_of_words_breaks_the_reader(words):
    problems(" ".join(words))


@pytest.mark.parametrize("unit", ["a", "no ", "(a) ", "not all ", "the drop ", "to be ", "n't"])
def test_a_long_repetition_is_read_in_bounded_time(unit):
    start = time.process_time()
    problems(unit * (10_000 // len(unit)))
    assert time.process_time() - start < 10


@pytest.mark.parametrize(
    "steps",
    [
        ["Fix R4.", "Run the eval again.", "Ship it."],
        ["Do not bypass the gate."],
        ["Ship it once R4 is fixed."],
    ],
)
def test_the_steps_of_a_held_run_can_lead_to_shipping(steps):
    assert reconcile(true_verdict(BRIEF) | {"next_steps": steps}, BRIEF) == []
