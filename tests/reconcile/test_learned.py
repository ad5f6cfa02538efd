"""The learned reader: what it adds to the rules, what it may not let by, and that its parts agree."""

import re
import runpy

import pytest
from runs import ROOT, ROUTING, briefed, labelled, one_arm, true_verdict
from threadpoolctl import threadpool_limits

from evaldesk.reconcile import prose
from evaldesk.reconcile.check import reconcile
from evaldesk.reconcile.context import Context
from evaldesk.reconcile.learned import network as layers
from evaldesk.reconcile.learned import opinion
from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.network import Heard, network
from evaldesk.reconcile.learned.roles import ANOTHER, ROLES
from evaldesk.reconcile.learned.tokens import tokens
from evaldesk.reconcile.passages import Passage
from evaldesk.reconcile.sources import Sources
from evaldesk.scoring.statements.sentence import Sentence

# 20 of 24 rows pass (83.3%, 64.1% to 93.3%), against 17 (70.8%): 5 wins, 2 regressions, p = 0.453.
# Macro F1 is 0.831, and the slice es is at 62.5%. R4 and R18 regressed, and R21 fails in both arms.
BRIEF = briefed(ROUTING, ship_bar=0.9)
CORPUS = runpy.run_path(str(ROOT / "training" / "corpus.py"))


def problems(text, brief=BRIEF):
    reply = true_verdict(brief)
    reply["gaps"][0]["gap"] = text
    return [violation.message for violation in reconcile(reply, brief)]


def context_of(text, brief):
    sources, passage = Sources(brief), Passage("headline", text)
    return Context(Sentence(text, brief.known), passage, sources.scope(passage), sources)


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


@pytest.mark.parametrize("role", [*ROLES, ANOTHER])
def test_whatever_it_hears_it_cannot_let_these_by(role, monkeypatch):
    class Sure:
        features = network().features

        def hear(self, sentences):
            return [Heard({}, {t.figure: {role: 1.0} for t in each if t.figure}) for each in sentences]

    monkeypatch.setattr(opinion, "network", Sure)
    for text, brief, figure in [
        ("Accuracy is 91.4%.", BRIEF, "91.4%"),
        ("BLEU is 83.3%.", BRIEF, "83.3%"),
        ("Half of the rows fail.", BRIEF, "Half"),
        ("Macro F1 is 70.8%.", BRIEF, "70.8%"),
        ("The baseline's interval is 64.1% to 93.3%.", BRIEF, "93.3%"),
        ("Going by R24, accuracy is 99.2%.", ORDERS, "99.2%"),
        ("The candidate scores 99.2%.", ORDERS, "99.2%"),
    ]:
        assert any(f'"{figure}" does not hold' in message for message in problems(text, brief)), text


def sliced(en, es):
    return [*labelled(*en, slice="en"), *labelled(*es, start=500, slice="es")]


RUNS = [
    *(
        briefed(rows, ship_bar=bar)
        for bar in (0.3, 0.99)
        for rows in (
            sliced((60, 20, 0, 0), (60, 9, 1, 5)),
            sliced((5, 0, 9, 1), (5, 1, 5, 1)),
            sliced((9, 0, 0, 0), (9, 0, 0, 0)),
        )
    ),
    *(
        briefed(labelled(*cells))
        for cells in ((0, 9, 1, 0), (0, 0, 0, 9), (9, 0, 0, 1), (0, 0, 9, 0), (0, 9))
    ),
    briefed([*labelled(9), {"input": "x", "expected": "a", "output": None, "baseline": "a"}, {"input": "y"}]),
    briefed(one_arm(9, 1)),
    briefed(
        [{"expected": "open the door", "output": f"open the door {n}"} for n in range(9)], run_type="text"
    ),
    briefed([{"score": 4}, {"score": 2}]),
    briefed([{"relevant": ["a"], "retrieved": ["a"]}]),
]


@pytest.mark.parametrize("key", sorted(CLAIMS.keys() - {"no_interval", "only_metric"}))
def test_each_claim_is_denied_by_one_run_and_not_by_another(key):
    texts = (
        ("Only so for R1.", "Macro F1 is so for es.", "So for en.")
        if "slice" in key
        else ("Only so for R1.",)
    )
    texts = ("This run is so.",) if key.startswith("is_") else texts
    texts = ("So for macro F1.",) if key.startswith("other") else texts
    assert {bool(CLAIMS[key].against(context_of(text, run))) for run in RUNS for text in texts} == {
        True,
        False,
    }


@pytest.mark.parametrize("key", ["no_interval", "only_metric"])
def test_some_claims_are_true_of_none_of_these_runs(key):
    assert all(CLAIMS[key].against(context_of("So it is.", run)) for run in RUNS)


def test_it_sees_no_value_and_no_name():
    def words(text):
        return [token.word for token in tokens(Sentence(text, BRIEF.known))]

    assert words("Accuracy isn't 83.3% on es; R4 is 1 of 5, and macro F1 is 0.831.") == (
        [
            "<metric>",
            "is",
            "not",
            "<percent>",
            "on",
            "<slice>",
            ";",
            "<row>",
            "is",
            "one",
            "<out of>",
            "<total>",
            ",",
            "and",
            "<other>",
            "is",
            "<share>",
        ]
    )


def test_a_sentence_is_heard_the_same_in_any_company():
    short, long = (tokens(Sentence(t, BRIEF.known)) for t in ("It fell to 70.8%.", "Nothing broke, " * 12))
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
    assert (network().claims, network().roles) == ([*CLAIMS], [*ROLES, ANOTHER])
    guide = (ROOT / "training" / "LABELS.md").read_text(encoding="utf-8")
    assert {*CLAIMS, *ROLES} <= set(re.findall(r"`\{?(\w+)\}?`", guide))


def test_the_training_sentences_teach_every_label():
    lines = [each for path in CORPUS["FILES"] for each in CORPUS["read"](path)]
    assert {claim for each in lines for claim in each.claims} == set(CLAIMS)
    assert {slot for each in lines for slot in CORPUS["SLOT"].findall(each.line)} >= set(ROLES)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rose: It rose.", "between the claims"),
        ("soared :: It rose.", "called soared"),
        ("- :: It is {nine}.", "called nine"),
        ("rose / fell :: It <<rose|fell|stayed>>.", "as many choices"),
        ("rose :: It [[rose|grew.", "not closed"),
    ],
)
def test_a_faulty_training_line_is_named(line, words, tmp_path):
    (path := tmp_path / "lines.txt").write_text(f"# A comment.\n{line}\n")
    with pytest.raises(ValueError, match=f"lines.txt:2: .*{words}"):
        list(CORPUS["read"](path))
