"""The lanes' replies, for the terminal."""

from ..core.phrases import listed
from ..reconcile.brief import Reply
from ..reports.report import Report
from ..reports.wording import DECISIONS
from .page import COLOURS, Page
from .summary import print_summary


def print_verdict(report: Report, reply: Reply) -> None:
    page = Page()
    page.title(f"THE MODEL'S VERDICT: {DECISIONS[reply['verdict']].upper()}", COLOURS[reply["verdict"]])
    page.lines([reply["headline"]])
    _sections(
        page,
        {
            "How it fails": [
                f"{m['name']} ({listed(m['row_ids'])}): {m['description']}" for m in reply["failure_modes"]
            ],
            "What changed": [f"{each['row_id']}: {each['what_changed']}" for each in reply["regressions"]],
            "On the findings": [
                f"{each['id']}, {each['status']}: {each['answer']}" for each in reply["findings"]
            ],
            "What the eval lacks": [f"{each['gap']} {each['fix']}" for each in reply["gaps"]],
            "Next steps": reply["next_steps"],
        },
    )
    page.section("The gate")
    print_summary(report)


def print_design(reply: Reply) -> None:
    page = Page()
    page.title(f"A {reply['mode'].replace('_', '-')} judge")
    page.lines([reply["headline"]])
    page.section("Criteria")
    criteria = [(c["name"], f"{c['weight']:g}", c["pass_test"], c["fail_test"]) for c in reply["criteria"]]
    page.table(("Name", "Weight", "Passes", "Fails"), criteria, cell_length=400)
    _sections(
        page,
        {
            "Prompt": reply["prompt"].splitlines(),
            "Calibration": [
                f"{row['row_id']}, {row['grade']}: {row['reason']}" for row in reply["calibration"]
            ],
            "New cases": [
                f"{case['input']} -> {case['expected']} ({case['why']})" for case in reply["new_cases"]
            ],
            "Ship bars": [
                f"{bar['metric']} {bar['threshold']:g}: {bar['why']}" for bar in reply["ship_bars"]
            ],
        },
    )


def _sections(page: Page, sections: dict[str, list[str]]) -> None:
    for title, lines in sections.items():
        if lines:
            page.section(title)
            page.lines(lines)
