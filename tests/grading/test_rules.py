import pytest
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

from evaldesk import EvaldeskError, score
from evaldesk.core.options import parse_options
from evaldesk.core.settings import Limits
from evaldesk.grading.plan import Plan
from evaldesk.reports.sheets import graded_rows


def graded(run, *graders, baseline=None, **options):
    return Plan.read(run, baseline, parse_options({"graders": list(graders), **options}), Limits()).grading()


def grade_of(grader, output, expected=None, **cells):
    (grade,) = graded([{"output": output, "expected": expected, **cells}], grader).rows[0].grades.values()
    return grade


ITEM = {"type": "object", "properties": {"id": {"pattern": "^a+$"}}, "additionalProperties": False}


@pytest.mark.parametrize(
    ("grader", "output", "expected", "passed"),
    [
        ("contains", "It is PARIS.", "Paris", True),
        ("contains", "STRASSE", "straße", True),
        ("contains", "the capital", ["Paris", "capital"], True),
        ("contains", "Paris", None, None),
        ("contains", "", "Paris", False),
        ({"type": "contains", "ignore_case": False}, "PARIS", "Paris", False),
        ({"type": "contains", "keywords": ["a", "zebra"]}, "a horse", None, False),
        ({"type": "contains", "keywords": ["a", "zebra"], "match": "any"}, "a horse", None, True),
        ({"type": "contains", "keywords": ["sorry", "as an AI"], "negate": True}, "Sorry!", None, False),
        ({"type": "contains", "keywords": ["sorry"], "negate": True}, "Here.", None, True),
        ("exact", " cafe\u0301 ", "café", True),
        ("exact", "Café", "café", False),
        ({"type": "prefix", "value": "Dear"}, "dear Sam", None, True),
        ("prefix", "So, yes", "yes", False),
        ({"type": "regex", "pattern": r"\d{3}"}, "code 1234", None, True),
        ({"type": "regex", "pattern": r"\d{3}", "full_match": True}, "1234", None, False),
        ({"type": "regex", "pattern": "(a+)+$"}, "a" * 5000 + "b", None, False),
        ("json", '{"a": [1]}', None, True),
        ("json", '{"a": NaN}', None, False),
        ("json", '```json\n{"a": 1}\n```', None, False),
        ({"type": "json", "allow_fence": True}, '```json\n{"a": 1}\n```', None, True),
        ({"type": "json_schema", "schema": ITEM}, '{"id": "aa"}', None, True),
        ({"type": "json_schema", "schema": ITEM}, '{"id": "ab"}', None, False),
        ({"type": "json_schema", "schema": ITEM}, '{"id": "a", "more": 1}', None, False),
        ({"type": "json", "schema": {"pattern": "^(a+)+$"}}, f'"{"a" * 500}b"', None, False),
        ({"type": "json", "schema": {"$ref": "#"}}, "1", None, None),
        ({"type": "json", "schema": {"properties": {"$ref": {"const": 1}}}}, '{"$ref": 1}', None, True),
        ("number", "It costs $1,200.50.", "1200.5", True),
        ("number", "-3", "3", False),
        ("number", "1e3", "1000", True),
        ("number", "no idea", "3", False),
        ("number", "3 or 4", "4", False),
        ("number", "答案是7", "7", True),
        ("number", "–7", "7", False),
        ("number", "5 million", "5,000,000", True),
        ("exact", '["x", "y"]', ["x", "y"], True),
        ("ROUGE-L", "a b", "a b", True),
        ("valid JSON", "1", None, True),
        ({"type": "number", "pick": "last"}, "2 + 2 = 4", "4", True),
        ({"type": "number", "tolerance": 0.1}, "0.4", "0.3", True),  # In floats, 0.4 - 0.3 is over 0.1.
        ({"type": "number", "tolerance": 0.1}, "0.41", "0.3", False),
        ({"type": "number", "value": 200, "relative_tolerance": 0.05}, "GPT4 says 210", None, True),
        ({"type": "length", "max": 2, "unit": "words"}, "one two three", None, False),
        ({"type": "length", "min": 4, "max": 4}, "cafe\u0301", None, True),
        ("token_f1", "red car", "red bus", True),
        ({"type": "token_f1", "pass_mark": 0.6}, "red car", "red bus", False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_rule(grader, output, expected, passed):
    grade = grade_of(grader, output, expected)
    assert (grade.passed, grade.error is None) == (passed, passed is not None), grade.reason


def test_overlaps_equal_their_libraries():
    output, references = "The cat sat on a mat, today.", ["The cat is on the mat.", "A cat sat there."]
    assert grade_of("bleu", output, references).score == pytest.approx(
        sacrebleu.sentence_bleu(output, references).score / 100
    )
    assert grade_of("chrf", output, references).score == pytest.approx(
        sacrebleu.sentence_chrf(output, references).score / 100
    )
    rouge = RougeScorer(["rougeL"]).score_multi(references, output)["rougeL"].fmeasure
    assert grade_of({"type": "rouge_l", "tokenizer": "rouge"}, output, references).score == pytest.approx(
        rouge
    )


@pytest.mark.parametrize("cell", ['["1,000", "fee"]', "1,000, fee", "1,000; fee", "fee|1,000"])
def test_keywords_come_from_a_column(cell):
    grader = {"type": "contains", "columns": {"keywords": "must"}}
    assert [grade_of(grader, text, must=cell).passed for text in ("a fee of 1,000", "a fee of 1 or 000")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("grader", "words"),
    [
        ("exactly", 'Did you mean "exact"'),
        ({"type": "regex", "patern": "a"}, 'Did you mean "pattern"'),
        ({"type": "regex", "pattern": "(?=a)"}, "lookaround"),
        ({"type": "json", "schema": {"items": {"$ref": "http://127.0.0.1:9/s"}}}, "$defs"),
        ({"type": "json", "schema": {"type": "nothing"}}, "valid JSON Schema"),
        ({"type": "length"}, "min, max"),
        ({"type": "exact", "weight": 0}, "above 0"),
        ({"type": "exact", "columns": {"expected": "gold"}}, "not there"),
        ({"type": "exact", "columns": {"context": "expected"}}, "its inputs are output, expected"),
        ({"type": "chrf", "pass_mark": 50}, "scale 0-1"),
        ("faithfulness", "no column is taken for context"),
        ("pairwise", "no baseline"),
        ({"prompt": "Is {output} good? {{output}}"}, "double braces"),
        ({"prompt": "Is {{output}} like {{tone}}?"}, "no column is taken for tone"),
    ],
    ids=str,
)
def test_a_grader_that_cannot_work_is_refused(grader, words):
    with pytest.raises(EvaldeskError) as refusal:
        grade_of(grader, "a", "a")
    assert (refusal.value.code, words in refusal.value.detail) == ("invalid_option", True), (
        refusal.value.detail
    )


TWO = ({"type": "exact"}, {"type": "length", "max": 3})
ROWS = [
    {"id": "a", "expected": "yes", "output": "yes", "baseline": "nope"},
    {"id": "b", "expected": "maybe", "output": "maybe", "baseline": "no"},
    {"id": "c", "expected": "yes", "output": "no", "baseline": "yes"},
    {"id": "d", "expected": None, "output": "no", "baseline": "no"},
]


@pytest.mark.parametrize(
    ("weights", "options", "scores", "results"),
    [
        ((None, None), {}, [1, 0.5, 0.5, None], "pffu"),
        ((3, 1), {}, [1, 0.75, 0.25, None], "ppfu"),
        ((3, 1), {"pass_mark": 0.8}, [1, 0.75, 0.25, None], "pffu"),
        ((None, None), {"aggregate": "min"}, [1, 0, 0, None], "pffu"),
        ((None, None), {"aggregate": "max"}, [1, 1, 1, None], "pppu"),
    ],
)
def test_aggregates_and_their_sheet(weights, options, scores, results):
    found = graded(ROWS, *({**g, "weight": w} for g, w in zip(TWO, weights, strict=True)), **options)
    assert ([row.score for row in found.rows], "".join(row.result[0] for row in found.rows)) == (
        scores,
        results,
    )
    again = score(graded_rows(found).encode(), include_rows=True)
    assert [(r["result"], r["baseline_result"]) for r in again["rows"]] == [
        (r.result, r.baseline_result) for r in found.rows
    ]


def test_a_baseline_in_its_own_file_is_graded_by_its_partners_inputs():
    ours = [{"id": "x", "output": "red", "must": "red"}, {"id": "y", "output": "red", "must": "blue"}]
    theirs = [{"id": "y", "output": "blue", "score": 0}, {"id": "x", "output": "green", "score": 1}]
    found = graded(ours, {"type": "contains", "columns": {"keywords": "must"}}, baseline=theirs)
    assert [row.change for row in found.rows] == ["win", "regression"]


def test_the_baseline_is_never_graded_on_the_candidates_text():
    rows = [{"output": "a", "baseline": "b", "title": "long title"}]
    (row,) = graded(rows, {"type": "length", "max": 3, "columns": {"output": "title"}}, "json").rows
    assert (row.grades["length"].passed, row.baseline_grades["length"].error) == (False, "missing_input")


def test_an_object_is_graded_whole_and_its_fields_take_no_role():
    rows = [{"expected": {"a": n}, "output": {"a": n, "age": 3} if n else {"a": n}} for n in range(2)]
    for options in ({}, {"columns": {"output": "output", "expected": "expected"}}):
        found = graded(rows, "exact", "json", **options)
        assert ([row.result for row in found.rows], found.scoring.baseline) == (["passed", "failed"], None)
    with pytest.raises(EvaldeskError, match=r"output\.text"):
        graded([{"output": {"text": "a", "tokens": 3}}], "json")


@pytest.mark.parametrize("options", [{}, {"aggregate": "min"}])
def test_a_regression_on_one_grader_blocks_though_another_could_not_score_the_row(options):
    rows = [{"id": n, "expected": "a", "output": "a", "baseline": "a"} for n in range(99)]
    rows.append({"id": 99, "expected": None, "output": "sorry", "baseline": "a"})
    polite = {"type": "regex", "pattern": "sorry", "negate": True}
    assert graded(rows[:99], polite, "exact", **options).scoring.gate.decision == "ship"
    found = graded(rows, polite, "exact", **options)
    assert found.scoring.gate.decision != "ship"
    assert options or score(graded_rows(found).encode())["gate"]["decision"] == "hold"
