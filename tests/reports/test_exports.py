import csv
import io
import itertools

import pytest
from markdown_it import MarkdownIt
from runs import ROUTING, labelled, reported

from evaldesk import score
from evaldesk.core.options import Options
from evaldesk.core.settings import Limits
from evaldesk.ingest.read import read_run
from evaldesk.reports.markdown import markdown
from evaldesk.reports.sheets import every_row, worklist


def sheet(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_markdown_says_whether_each_bar_is_cleared():
    text = markdown(reported(ROUTING, ship_bar=[0.6, "macro_f1 >= 0.9"]))
    assert "- accuracy >= 60% is cleared: it is 83.3%." in text
    assert "- macro_f1 >= 0.9 is missed: it is 0.831." in text


@pytest.mark.parametrize(
    "cell",
    [
        "a | b",
        "a \\| b",
        "x\n\n# y",
        "<img src=x>",
        "[a](http://b)",
        "![a](b)",
        "*a* _b_ `c` ~~d~~",
        "&amp;",
        "end\\",
        "<!-- a",
    ],
)
def test_a_cell_stays_text_in_markdown(cell):
    rows = [{"input": cell, "slice": cell, "expected": "a", "output": cell, "baseline": "a"}]
    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(markdown(reported(rows, claim=cell)))
    )
    cells = [token.children for before, token in itertools.pairwise(tokens) if before.type == "td_open"]
    assert {child.type for children in cells for child in children} == {"text"}
    assert ["".join(child.content for child in children) for children in cells].count(
        " ".join(cell.split())
    ) == 4
    kinds = {child.type for token in tokens for child in (token, *(token.children or ()))}
    assert not kinds & {"html_inline", "html_block", "link_open", "image", "em_open", "s_open"}


def test_markdown_fits_a_pull_request_comment():
    rows = [
        {**row, "input": f"{n} {'*' * 900}", "slice": f"{n} {'*' * 900}"}
        for n, row in enumerate(labelled(losses=2000))
    ]
    assert len(markdown(reported(rows))) < 65_536


def test_every_row_is_exported_and_scores_the_same_again():
    text = every_row(reported(ROUTING))
    rows = sheet(text)
    assert len(rows) == 24
    assert [
        rows[3][name] for name in ("id", "source_id", "change", "input", "expected", "output", "baseline")
    ] == [
        "R4",
        "t-104",
        "regression",
        "The payment page will not load",
        "technical",
        "billing",
        "technical",
    ]
    assert score(text.encode())["comparison"] == score(ROUTING)["comparison"]


def test_the_worklist_has_regressions_then_failures():
    assert [
        row["id"] for row in sheet(worklist(reported(labelled(1, 1, 0, 1) + labelled(losses=1, start=3))))
    ] == ["R4", "R3"]


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝1", "'＝1"),
        ("-5", "-5"),
        ("'- a", "''- a"),
    ],
)
def test_a_formula_stays_text_in_a_spreadsheet(cell, written):
    fields = ("id", "slice", "input", "expected", "output", "baseline")
    (row,) = sheet(every_row(reported([dict.fromkeys(fields, cell)])))
    assert {row[name] for name in ("source_id", *fields[1:])} == {written}
    again = every_row(reported([dict.fromkeys(fields, cell)])).encode()
    assert read_run(again, None, Options(), Limits()).candidate.outputs[0] == cell


@pytest.mark.parametrize("with_baseline", [False, True])
@pytest.mark.parametrize(
    ("row", "theirs"),
    [
        ({"expected": "a", "output": "a"}, {"baseline": "b"}),
        ({"expected": "the cat sat on the mat today", "output": "the cat sat on a mat"}, {"baseline": "no"}),
        ({"output": "a", "score": 4}, {"baseline_score": 2}),
        ({"relevant": ["a"], "retrieved": ["b", "a"]}, {"baseline_retrieved": ["c"]}),
    ],
)
def test_a_sheet_of_rows_scores_as_its_run_did(row, theirs, with_baseline):
    rows = [{"input": f"q{n}", **row, **(theirs if with_baseline else {})} for n in range(4)]
    first, again = score(rows), score(every_row(reported(rows)).encode())
    assert [again[part] for part in ("counts", "comparison")] == [first["counts"], first["comparison"]]
    assert (again["run"]["type"], again["gate"]["decision"]) == (
        first["run"]["type"],
        first["gate"]["decision"],
    )
