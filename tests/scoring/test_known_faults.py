"""Faults that other eval tools have had, each with the right value."""

import json

import pytest
from runs import codes, counts, value

from evaldesk import EvaldeskError, score


def text(expected, output, **options):
    return score([{"expected": expected, "output": output}], run_type="text", **options)


def labels(*pairs):
    return score([{"expected": a, "output": b} for a, b in pairs], run_type="classification")


@pytest.mark.parametrize(
    "answer", ["Москва столица", "東京は首都です", "नई दिल्ली", "กรุงเทพ", "القاهرة", "A", "the", "?!"]
)
def test_identical_text_scores_one_in_any_script(answer):
    found = text(answer, answer)
    assert [value(found, name) for name in ("exact_match", "token_f1", "rouge_l")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("expected", "output", "f1"),
    [
        ("東京都", "京都府", 2 / 3),
        ("दिल", "दाल", 0),
        ("-5", "5", 0),
        ("3.14", "314", 0),
        ("C++", "C#", 0),
        ("A", "an", 0),
        ("go home", "go go go go", 1 / 3),
        ("1,000", "1000.0", 1),
        ("caf\u00e9", "cafe\u0301", 1),
        ("Paris.", "paris", 1),
    ],
)
def test_token_f1(expected, output, f1):
    assert value(text(expected, output), "token_f1") == pytest.approx(f1)


def test_order_counts_in_exact_match_and_rouge():
    found = text("dog bites man", "man bites dog")
    assert [value(found, name) for name in ("token_f1", "exact_match", "rouge_l")] == [
        1,
        0,
        pytest.approx(1 / 3),
    ]


def test_the_squad_tokenizer_drops_articles():
    assert value(text("the Nile", "Nile", tokenizer="squad"), "exact_match") == 1


@pytest.mark.parametrize("references", [["NYC", "New York"], '["NYC", "New York"]', "['NYC', 'New York']"])
def test_the_best_reference_counts(references):
    found = score([{"expected": references, "output": "new york"}])
    assert (found["run"]["type"], value(found, "exact_match")) == ("text", 1)


def test_none_and_na_are_labels():
    assert counts(score(b"expected,output\nNone,None\nNA,NA\nnull,NaN\n,NA\n")) == (2, 1, 1, 0)


def test_a_value_has_one_spelling():
    assert counts(labels((4, "4.0"), (True, "True"), (0, 0.0), (False, "false"), ("É", "e\u0301"))) == (
        5,
        0,
        0,
        0,
    )


def test_labels_that_differ_stay_apart():
    pairs = ("007", "7"), ("A+", "A-"), ("-1", "1"), ("9007199254740993", "9007199254740992")
    assert counts(labels(*pairs)) == (0, 4, 0, 0)
    assert counts(score(b'{"expected": 123456789012345678901, "output": 123456789012345678902}\n')) == (
        0,
        1,
        0,
        0,
    )


def test_a_failed_judge_call_is_unscored():
    found = score(b'{"score": 0.9}\n{"score": NaN}\n{"score": null}\n{"score": 0}\n{"score": "error"}\n')
    assert counts(found) == (1, 1, 3, 0)
    assert (value(found), value(found, "mean_score"), value(found, "worst_case_rate")) == (0.5, 0.45, 0.2)
    json.dumps(found, allow_nan=False)


def test_no_answer_is_a_miss_and_error_text_is_not_graded():
    outputs = ["rate limit", "", None, "Error: rate limit"]
    assert counts(score([{"expected": "rate limit", "output": o} for o in outputs], run_type="text")) == (
        1,
        3,
        0,
        3,
    )


@pytest.mark.parametrize(
    ("scores", "options", "mark", "expected"),
    [
        ([1, 3, 4, 5], {}, 4, (2, 2, 0, 0)),
        ([1, 6, 7], {}, 7, (1, 2, 0, 0)),
        ([69, 70, -1], {}, 70, (1, 1, 1, 0)),
        ([1, 3, 4, 5], {"scale": "1-10"}, 7, (0, 4, 0, 0)),
        ([1, 3, 4, 5], {"pass_mark": 3}, 3, (3, 1, 0, 0)),
    ],
)
def test_a_column_has_one_reported_scale(scores, options, mark, expected):
    found = score([{"score": s} for s in scores], **options)
    assert (found["run"]["scale"]["pass_mark"], counts(found)) == (mark, expected)


def test_one_scale_covers_both_arms():
    found = score([{"score": 5, "baseline_score": 9}, {"score": 4, "baseline_score": 8}])
    assert found["comparison"]["regressions"] == 2


def test_verdict_words_come_from_a_closed_list():
    rows = [{"verdict": word} for word in ("PASS", "Yes.", "false", "incorrect", "not correct", "partly")]
    assert counts(score(rows)) == (2, 2, 2, 0)
    assert counts(score(rows, pass_values="partly")) == (1, 5, 0, 0)


def test_kappa_on_one_label_is_null_with_a_reason():
    found = score([{"score": "pass", "rater_1": "pass", "rater_2": "pass"}] * 5)
    raters = found["agreement"]["raters"]
    assert (raters["kappa"], raters["agree"], raters["n"]) == (None, 5, 5)
    assert "same label" in raters["reason"]
    assert not {"raters_disagree", "judge_disagrees"} & set(codes(found))


def test_blank_ratings_are_left_out():
    found = score(b"score,rater_1,rater_2\n1,1,1\n0,0,0\n1,,\n1,1,\n")["agreement"]["raters"]
    assert (found["kappa"], found["n"]) == (1, 2)


def test_an_id_earns_credit_once():
    found = score([{"relevant": ["a", "a", "b"], "retrieved": ["a", "a", "a"]}])
    assert value(found, "recall_at_k") == 0.5
    assert any("repeat" in note for note in found["run"]["notes"])


def test_the_ideal_ranking_is_not_cut_to_what_was_retrieved():
    found = score([{"relevant": "a;b;c", "retrieved": "a"}])
    assert value(found, "ndcg_at_k") == pytest.approx(1 / (1 + 0.6309297536 + 0.5))


def test_only_paired_rows_are_compared():
    found = score(b"score,baseline_score\n5,4\n4,4\n,5\n5,\n2,2\n")
    assert (found["comparison"]["paired"], found["comparison"]["change"]["value"]) == (3, 0)
    assert "unpaired_rows" in codes(found, "high")


@pytest.mark.parametrize(
    "file",
    [
        "\ufeffexpected,output\na b,a b\n",
        '\ufeff{"expected": "a b", "output": "a b"}\n',
        '\ufeff[{"expected": "a b", "output": "a b"}]',
        "\ufeff| expected | output |\n|-|-|\n| a b | a b |\n",
        'expected,output\n"a\nb",a b\n',
        f"expected,output\n{'a' * 200_000},{'a' * 200_000}\n",
        '{"expected": "a\u2028b", "output": "a b"}\n\n',
        "expected,output\na\u2028b,a b\n",
        "| expected | output |\n|-|-|\n| a \\| b | a \\| b |\n",
        '{"expected": "a \\ud83d", "output": "a \\ud83d"}',
    ],
    ids=lambda file: ascii(file[:30]),
)
def test_an_awkward_file_is_one_row_that_matches(file):
    found = score(file.encode(), run_type="text", include_rows=True)
    assert (counts(found), value(found, "exact_match")) == ((1, 0, 0, 0), 1)


def test_a_markdown_row_with_too_many_cells_is_named():
    with pytest.raises(EvaldeskError, match="Line 4 has 3 cells"):
        score(b"| expected | output |\n|-|-|\n| a | a |\n| a | b | c |\n")


@pytest.mark.parametrize("cell", ['["a", "b"]', "['a', 'b']", "['a' 'b']", "a, b", "a;b", "a|b"])
def test_a_list_in_a_cell_is_a_list(cell):
    assert value(score([{"relevant": "b", "retrieved": cell}]), "mrr") == 0.5
