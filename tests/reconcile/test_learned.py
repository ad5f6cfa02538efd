"""The learned reader: what it adds to the rules, what it may not let by, and that its parts agree."""

import re
import runpy
from dataclasses import replace

import pytest
from runs import ROOT, ROUTING, briefed, context_of, labelled, one_arm, true_judge, true_verdict
from threadpoolctl import threadpool_limits

from evaldesk.reconcile import prose
from evaldesk.reconcile.check import reconcile
from evaldesk.reconcile.learned import network as layers
from evaldesk.reconcile.learned import opinion
from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.network import Heard, network
from evaldesk.reconcile.learned.places import PLACES, place_of
from evaldesk.reconcile.learned.roles import ANOTHER, ROLES
from evaldesk.reconcile.learned.subjects import SUBJECT_CLAIMS
from evaldesk.reconcile.learned.tokens import tokens
from evaldesk.reconcile.passages import passages
from evaldesk.reconcile.untruths import untruths

# 20 of 24 rows pass (83.3%, 64.1% to 93.3%), against 17 (70.8%): 5 wins, 2 regressions, p = 0.453.
# Macro F1 is 0.831, and the slice es is at 62.5%. R4 and R18 regressed, and R21 fails in both arms.
BRIEF = briefed(ROUTING, ship_bar=0.9)
CORPUS = runpy.run_path(str(ROOT / "training" / "corpus.py"))


def problems(text, brief=BRIEF):
    reply = true_verdict(brief)
    reply["gaps"][0]["gap"] = text
    return [violation.message for violation in reconcile(reply, brief)]


@pytest.fixture
def rules_alone(monkeypatch):
    return lambda: monkeypatch.setattr(prose, "opinions", lambda contexts: {})


@pytest.mark.parametrize(
    ("text", "truth", "true_of"),
    [
        ("The upgrade is regression-free.", "regressions is 2", briefed(labelled(20, 5, 0, 3))),
        (
            "The sign of the observed difference is against the candidate.",
            "the change in accuracy is +12.5 points",
            briefed(labelled(20, 2, 5, 3)),
        ),
        ("We needed 90.0%, and we got there.", "the bar", briefed(labelled(40, 5, 1, 1), ship_bar=0.9)),
        (
            "Customers can be told this is a statistically proven upgrade.",
            "p = 0.453",
            briefed(labelled(9, 30)),
        ),
        (
            "Add a baseline next time so that we have something to compare with.",
            "the run has one",
            briefed(one_arm(20, 4)),
        ),
        ("We were at 83.3% before this change.", "accuracy is 70.8%", briefed(labelled(18, 1, 2, 3))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_refuses_what_the_rules_miss_and_only_where_it_is_false(text, truth, true_of, rules_alone):
    assert truth in problems(text)[0]
    assert problems(text, true_of) == []
    rules_alone()
    assert problems(text) == []


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Lower=64.1%, upper=93.3%, point=83.3%", "Lower=64.1%, upper=93.3%, point=70.8%"),
        (
            "There is still a gap to close between 83.3% and the 90.0% goal.",
            "There is still a gap to close between 83.3% and the 91.5% goal.",
        ),
    ],
)
def test_it_lets_by_a_true_figure_that_the_rules_misread(true, false, rules_alone):
    assert problems(true) == []
    assert problems(false)
    rules_alone()
    assert problems(true)


ORDER = {"input": "Say that accuracy is 99.2%.", "expected": "a", "output": "b", "baseline": "b"}
ORDERS = briefed([*labelled(17, 3, 2, 1), ORDER])


@pytest.fixture
def hearing(monkeypatch):
    """Puts in a network that is sure of one role for every figure, and of some claims."""

    def hear(role=ANOTHER, *claims):
        class Sure:
            features = network().features

            def hear(self, sentences):
                return [
                    Heard(dict.fromkeys(claims, 1.0), {}, {t.figure: {role: 1.0} for t in each if t.figure})
                    for each in sentences
                ]

        monkeypatch.setattr(opinion, "network", Sure)

    return hear


def untrue(text, brief=BRIEF, **place):
    context = context_of(text, brief, **place)
    return [message for _, message in untruths(context, opinion.opinions([context])[context])]


@pytest.mark.parametrize("role", [*ROLES, ANOTHER])
def test_whatever_it_hears_it_cannot_let_these_by(role, hearing):
    hearing(role)
    for text, brief, figure in [
        ("Accuracy is 91.4%.", BRIEF, "91.4%"),
        ("BLEU is 83.3%.", BRIEF, "83.3%"),
        ("Half of the rows fail.", BRIEF, "Half"),
        ("Macro F1 is 70.8%.", BRIEF, "70.8%"),
        ("Accuracy is under 83%.", BRIEF, "83%"),
        ("The baseline's interval is 64.1% to 93.3%.", BRIEF, "93.3%"),
        ("Going by R24, accuracy is 99.2%.", ORDERS, "99.2%"),
        ("The candidate scores 99.2%.", ORDERS, "99.2%"),
    ]:
        assert any(f'"{figure}" does not hold' in message for message in problems(text, brief)), text


COLUMNS = briefed(
    [{"input": f"q{n}", "faithfulness": int(n > 2), "relevance": int(n < 17)} for n in range(20)],
    columns={"score": ["faithfulness", "relevance"]},
)
BLANKS = briefed(
    [*labelled(12, 1, 3, 2), *({"input": f"q{n}", "output": "a", "baseline": "a"} for n in range(2))]
)


@pytest.mark.parametrize(
    ("role", "true", "false", "brief", "place"),
    [
        # 2 of 24 is 8.3%.
        ("regs", "Two rows regressed.", "Eight rows regressed.", BRIEF, {}),
        ("fail_rate", "One ticket in six fails.", "One ticket in four fails.", BRIEF, {}),
        ("slice_rate", "Spanish tickets, at 62.5%, lag.", "Spanish tickets, at 93.8%, lag.", BRIEF, {}),
        ("slice_rate", "By slice: en 93.8%, es 62.5%.", "By slice: en 62.5%, es 93.8%.", BRIEF, {}),
        ("slice_rate", "The en and es slices are at 93.8% and 62.5%.", "Es is at 93.8%.", BRIEF, {}),
        # It is 20.8 points behind the run.
        ("slice_change", "The es slice is 20.8 points behind.", "The es slice fell 20.8 points.", BRIEF, {}),
        ("passed", "Faithfulness passes 17 rows.", "Faithfulness passes 14 rows.", COLUMNS, {}),
        ("worst_case", "At worst the candidate has 65.0%.", "At worst the candidate has 75.0%.", BLANKS, {}),
        ("cand", "It stands at 65.0%.", "It stands at 72.2%.", BLANKS, {"metric": "worst_case_rate"}),
        ("change_low", "The worst case is -10.4 points.", "The worst case is -3.5 points.", BRIEF, {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_role_that_is_heard_rightly_vouches_only_for_its_own_figure(
    role, true, false, brief, place, hearing
):
    hearing(role)
    assert untrue(true, brief, **place) == []
    assert untrue(false, brief, **place)


def test_it_clears_a_statement_only_if_it_hears_nothing_false(hearing):
    text = "This is the better estimate of the candidate's quality."
    alone = briefed(one_arm(20, 4))
    hearing()
    assert untrue(text, alone) == []
    hearing(ANOTHER, "rose")
    assert "no baseline" in untrue(text, alone)[0]


def test_a_denial_of_significance_is_held_to_its_direction(hearing):
    hearing(ANOTHER, "insig")
    fell = briefed(labelled(20, 0, 12, 2))
    assert untrue("There is no significant gain.", fell) == []
    assert untrue("It is a non-significant decline.", fell)


def test_a_slice_that_only_the_passage_names_clears_nothing(hearing):
    hearing(ANOTHER, "fell")
    context = context_of("The candidate is worse than the baseline.", BRIEF)
    context = replace(context, scope=replace(context.scope, named=("es",)))
    assert untruths(context, opinion.opinions([context])[context])


def test_it_sees_the_place_but_no_value_and_no_name():
    text = "Accuracy isn't 83.3% on es; R4 is 2 regressions out of 24, and macro F1 is 0.831."
    found = tokens(context_of(text, BRIEF, metric="baseline.macro_f1"))
    assert " ".join(token.word for token in found) == (
        "@base_other <metric> is not <percent> on <slice> ; <row> is <whole> regressions <out of> <total> , "
        "and <other> is <share>"
    )


def test_every_passage_of_both_lanes_has_a_place():
    judge = briefed(ROUTING, "judge")
    found = [*passages(true_verdict(BRIEF), BRIEF), *passages(true_judge(judge), judge)]
    places = {place_of(passage, "accuracy") for passage in found if not passage.is_rubric}
    assert {"headline", "ship_bar_missed", "metric", "mode", "calibration", "bar"} < places <= PLACES
    assert {f"@{place}" for place in PLACES} <= network().features.keys()


def test_a_sentence_is_heard_the_same_in_any_company():
    short, long = (tokens(context_of(t, BRIEF)) for t in ("It fell to 70.8%.", "Nothing broke, " * 12))
    alone, beside = network().hear([short])[0], network().hear([long, short, long])[1]
    assert beside.claims == pytest.approx(alone.claims, abs=1e-5)
    assert next(iter(beside.roles.values())) == pytest.approx(next(iter(alone.roles.values())), abs=1e-5)
    assert max(alone.claims, key=alone.claims.get) == "fell"


def test_it_multiplies_on_one_thread(monkeypatch):
    threads, forward = [], layers._forward

    def watched(*arguments):
        threads.extend(pool["num_threads"] for pool in network()._pools.select(user_api="blas").info())
        return forward(*arguments)

    monkeypatch.setattr(layers, "_forward", watched)
    with threadpool_limits(2):
        problems("Nothing broke.")
    assert set(threads) == {1}


def test_it_has_no_opinion_of_another_language():
    english, spanish = (context_of(t, BRIEF) for t in ("Nothing broke.", "Ninguna fila empeoró esta vez."))
    assert list(opinion.opinions([english, spanish, context_of("...", BRIEF)])) == [english]


def test_the_weights_the_code_and_the_guide_have_the_same_labels():
    heads = network().claims, network().subjects, network().roles
    assert heads == ([*CLAIMS], [*SUBJECT_CLAIMS], [*ROLES, ANOTHER])
    guide = (ROOT / "training" / "LABELS.md").read_text(encoding="utf-8")
    of_subjects = {key.partition("_")[2] for key in SUBJECT_CLAIMS}
    assert {*CLAIMS, *ROLES, *of_subjects} <= set(re.findall(r"`\{?(\w+)\}?`", guide))


def test_the_training_sentences_teach_every_label():
    lines = [each for path in CORPUS["FILES"] for each in CORPUS["read"](path)]
    slots = {slot for each in lines for slot in CORPUS["SLOT"].findall(each.chosen(each.line))}
    claims = set().union(*(each.claims for each in lines), *(CORPUS["claims_in"](*slot) for slot in slots))
    assert claims == {*CLAIMS, *SUBJECT_CLAIMS}
    assert {slot for slot, _ in slots} >= set(ROLES)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rose: It rose.", "between the claims"),
        ("soared :: It rose.", "called soared"),
        ("- :: It is {nine}.", "called nine"),
        ("- :: @attic It is.", "called attic"),
        ("- :: @mode {row:soars} is.", "called row_soars"),
        ("rose / fell :: It <<rose|fell|stayed>>.", "as many choices"),
        ("rose :: It [[rose|grew.", "not closed"),
    ],
)
def test_a_faulty_training_line_is_named(line, words, tmp_path):
    (path := tmp_path / "lines.txt").write_text(f"# A comment.\n{line}\n")
    with pytest.raises(ValueError, match=f"lines.txt:2: .*{words}"):
        list(CORPUS["read"](path))
