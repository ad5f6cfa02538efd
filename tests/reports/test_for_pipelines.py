import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt
from runs import MARKUP, labelled, one_arm


def cases(client, rows, **options):
    response = client.post("/v1/score?format=junit", json={"run": rows, "options": options})
    document = JUnitXml.fromstring(response.data)
    found = [case for suite in document for case in suite]
    assert (document.tests, document.failures) == (len(found), sum(case.is_failure for case in found))
    return found


@pytest.mark.parametrize(
    ("rows", "options", "failing"),
    [
        (labelled(8, 1, 1, 2), {}, ["decision", "EV-01 regressions", "R10"]),
        (labelled(8, 1, 0, 2), {}, []),
        (labelled(300, 60, 2, 9), {"margin_points": 2}, []),
        (
            one_arm(2, 1),
            {"ship_bar": 0.9},
            ["decision", "ship bar 1: accuracy", "EV-01 ship_bar_missed", "R3"],
        ),
        (one_arm(2, 1), {}, ["decision"]),
    ],
)
def test_junit_fails_exactly_when_the_gate_does(client, rows, options, failing):
    assert [case.name for case in cases(client, rows, **options) if case.is_failure] == failing


def test_junit_keeps_any_text_as_text(client):
    rows = labelled(2, 0, 1)
    rows[2] |= {"id": MARKUP, "input": f"{MARKUP} \x00\x1b\uffff [[ATTACHMENT|/a/file]]"}
    (case,) = [case for case in cases(client, rows) if case.name.startswith("R3")]
    assert (case.name, MARKUP in case.result[0].text, "[[ATT" in case.result[0].text) == (
        f"R3 {MARKUP}",
        True,
        False,
    )


def test_markdown_fits_a_comment_however_large_the_run(client):
    wide = "&<*😀" * 200
    rows = [
        {
            "id": f"{n}{wide}",
            "input": f"{n}{wide}",
            "slice": f"{n % 300}{wide}",
            "expected": f"{n % 90}{wide}",
            "output": f"x{n % 70}{wide}",
            "baseline": f"{n % 90}{wide}",
        }
        for n in range(600)
    ]
    response = client.post("/v1/score?format=markdown&run_type=classification", json=rows)
    assert (response.text.startswith("# Evaldesk: Hold"), len(response.data) < 65_536) == (True, True)
    assert "<em>" not in MarkdownIt().render(response.text)
