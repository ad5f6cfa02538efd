import pytest
from runs import EXAMPLES, counts

from evaldesk import EvaldeskError, score


@pytest.mark.parametrize(
    ("header", "roles"),
    [
        ("Ground Truth,Prediction", {"expected": "Ground Truth", "output": "Prediction"}),
        ("groundTruth,answer", {"expected": "groundTruth", "output": "answer"}),
        ("answer,response", {"expected": "answer", "output": "response"}),
        (
            "gold_label,output_a,output_b",
            {"expected": "gold_label", "baseline": "output_a", "output": "output_b"},
        ),
        ("label,output,answer_length,judge_reason", {"expected": "label", "output": "output"}),
        ("expected,expected_tone,output", {"expected": "expected", "output": "output"}),
    ],
)
def test_roles_are_guessed_from_names(header, roles):
    row = ",".join("abcd"[: header.count(",") + 1])
    assert score(f"{header}\n{row}\n".encode())["run"]["columns"] == roles


def test_a_guess_that_would_change_a_figure_is_refused_with_its_candidates():
    file = b"label,prediction,response\na,a,b\n"
    with pytest.raises(EvaldeskError) as raised:
        score(file)
    assert raised.value.code == "ambiguous_column"
    assert raised.value.extra["candidates"] == ["prediction", "response"]
    assert counts(score(file, columns={"output": "response"})) == (0, 1, 0, 0)


def test_a_dotted_path_reaches_into_a_row():
    rows = [{"case": {"want": "a"}, "got": {"first": {"pick": "a"}}}]
    assert counts(score(rows, columns={"expected": "case.want", "output": "got.first.pick"})) == (1, 0, 0, 0)


def test_an_unused_column_that_looks_like_a_score_is_noted():
    assert "toxicity" in " ".join(score(b"score,toxicity\n5,0.1\n")["run"]["notes"])


@pytest.mark.parametrize(
    ("name", "kind", "file_format", "expected"),
    [
        ("routing.csv", "classification", "csv", (20, 4, 0, 0)),
        ("answers.jsonl", "text", "jsonl", (7, 1, 0, 1)),
        ("summaries.tsv", "judge", "tsv", (7, 1, 0, 0)),
        ("search.md", "retrieval", "markdown", (5, 1, 0, 0)),
    ],
)
def test_the_examples(name, kind, file_format, expected):
    found = score(EXAMPLES / name)
    assert (found["run"]["type"], found["run"]["format"], counts(found)) == (kind, file_format, expected)
