"""The HTML pages, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect
from runs import EXAMPLES, MARKUP, ROUTING, briefed, judged, labelled, true_judge, true_verdict


def opened(page, tmp_path, response):
    assert response.mimetype == "text/html", response.text
    (tmp_path / "page.html").write_bytes(response.data)
    page.goto((tmp_path / "page.html").as_uri())


def stays_text(page):
    assert MARKUP in page.locator("main").inner_text()
    assert page.locator("main img, main b:text('bold')").count() == 0


@pytest.mark.parametrize("size", [30, 1500])
def test_the_slider_gives_the_apis_figures(client, page, tmp_path, size):
    rows = [{"input": MARKUP, "expected": MARKUP, "output": MARKUP, "score": 1}, *judged(size - 1)]
    opened(page, tmp_path, client.post("/v1/disagreement?format=html", json=rows))
    stays_text(page)

    def check(strictness):
        found = client.post(f"/v1/disagreement?strictness={strictness}", json=rows).json
        expect(page.locator("#count")).to_have_text(str(found["disagreements"]))
        expect(page.locator("#rate")).to_have_text(f"{found['agreement_rate']:.1%}")
        kinds = page.locator("#grid i").evaluate_all("cells => cells.map(cell => cell.className)")
        assert kinds == [row["kind"] or "agree" for row in found["rows"]]
        reasons = {row["id"]: row["reason"] for row in found["rows"]}
        for shown in page.locator("#splits article").all()[:5]:
            assert shown.locator(".reason").text_content() == reasons[shown.locator("> strong").inner_text()]
        assert page.locator("#warning").is_visible() == bool(found["warnings"])

    for strictness in (0, 0.25, 0.26, 0.75, 1):
        page.locator("#strictness").fill(str(strictness))
        check(strictness)
    page.keyboard.press("ArrowLeft")
    check(0.99)
    for preset in ("lenient", "balanced", "strict"):
        page.get_by_role("button", name=preset.capitalize(), exact=True).click()
        check(preset)
    page.locator("#grid").press("ArrowRight")
    expect(page.locator("#detail")).to_contain_text("R1")
    assert page.asked == [page.url]


def test_the_report_filters_rows_marks_changes_and_keeps_markup_as_text(client, page, tmp_path):
    rows = [
        {
            "id": MARKUP,
            "input": MARKUP,
            "slice": MARKUP,
            "output": "ready in 30 days",
            "baseline": "ready in 14 days",
            "score": 1,
            "baseline_score": 5,
        },
        {
            "id": "b",
            "input": "needle",
            "slice": "x",
            "output": MARKUP,
            "baseline": "no",
            "score": 5,
            "baseline_score": 1,
        },
        {
            "id": "c",
            "input": "hay",
            "slice": "x",
            "output": "no",
            "baseline": "no",
            "score": 2,
            "baseline_score": 2,
        },
    ]
    verdict = true_verdict(briefed(rows))
    verdict["next_steps"] = ["Mind the <img src=x onerror=alert()> tag."]
    opened(page, tmp_path, client.post("/v1/score?format=html", json={"run": rows, "verdict": verdict}))
    expect(page.locator("h1")).to_have_text("Hold")
    expect(page.locator("#verdict")).to_contain_text(verdict["next_steps"][0])
    expect(page.locator("#rows del, #rows ins")).to_have_text(["14", "30"])
    stays_text(page)
    page.get_by_role("button", name="All (3)").press("Enter")
    page.get_by_label("Search the rows").fill("NEEDLE")
    expect(page.locator("#rows article strong")).to_have_text(["R2"])
    page.locator("[data-slice=x]").click()
    expect(page.locator("#rows article strong")).to_have_text(["R3", "R2"])
    page.set_viewport_size({"width": 360, "height": 700})
    assert (page.evaluate("document.documentElement.scrollWidth"), page.asked) == (360, [page.url])


def test_a_large_report_draws_a_page_of_rows_at_a_time(client, page, tmp_path):
    opened(page, tmp_path, client.post("/v1/score?format=html", json=labelled(4000, 400, 300, 300)))
    expect(page.locator("#shown")).to_have_text("300 rows")
    expect(page.locator(".matrix td")).to_have_text(["2200", "300", "300", "2200"])
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#rows article")).to_have_count(50)


def test_a_verdict_that_does_not_fit_is_never_shown(client):
    verdict = {**true_verdict(briefed(ROUTING)), "headline": "Accuracy is 99.0%."}
    answer = client.post("/v1/score?format=html", json={"run": ROUTING.decode(), "verdict": verdict})
    assert answer.json["code"] == "verdict_not_reconciled"


def test_the_home_page_goes_from_a_file_to_a_judge(serve, model, key, page):
    verdict = true_verdict(briefed(ROUTING))
    design = true_judge(briefed(ROUTING, "judge", verdict))
    model.says(verdict, design)
    server, report = serve(), page.frame_locator("#report")
    page.goto(server.url)
    page.locator("#run-file").set_input_files(EXAMPLES / "routing.csv")
    expect(report.locator("h1")).to_have_text("Hold")
    page.get_by_label("API key").fill("wrong")
    page.get_by_role("button", name="Explain the verdict").click()
    expect(page.get_by_role("alert")).to_contain_text("unknown or revoked")
    page.get_by_label("API key").fill(key)
    page.get_by_role("button", name="Explain the verdict").click()
    expect(report.locator("#verdict")).to_contain_text(verdict["headline"])
    page.get_by_role("button", name="Design a judge").click()
    expect(page.locator("#design")).to_contain_text(design["prompt"])
    expect(page.locator("#cost")).to_contain_text("$0.0040")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save judge.json").click()
    assert json.loads(download.value.path().read_text()) == design
    assert [url for url in page.asked if not url.startswith((server.url, "blob:", "about:"))] == []


def test_the_home_page_takes_pasted_and_dropped_files_and_corrected_columns(serve, page):
    page.goto(serve().url)
    report = page.frame_locator("#report")
    page.get_by_label("Paste the run").fill(f"id\tleft\tright\nx\ta\ta\ny\tb\t{MARKUP}\n")
    page.get_by_role("button", name="Score it").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing can be scored")
    page.locator("[data-option='columns.expected']").select_option("left")
    expect(page.locator("[data-option='columns.expected']")).to_be_focused()
    page.locator("[data-option='columns.output']").select_option("right")
    expect(report.locator("h1")).to_have_text("Undecided")
    stays_text(report)
    dropped = page.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["id,left,right\\nx,a,a\\ny,b,b\\n"], "old.csv"));
          return transfer;
        }"""
    )
    page.locator(".drop[data-name=baseline]").dispatch_event("drop", {"dataTransfer": dropped})
    expect(report.locator("h1")).to_have_text("Hold")


def test_the_home_page_shows_no_decision_that_its_form_would_not_give(serve, page):
    page.goto(serve().url)
    decision, field = page.frame_locator("#report").locator("h1"), page.get_by_label
    field("Paste the run").fill("id,score\na,2\nb,3\nc,5")
    field("Ship bar").fill("0.9")
    field("Ship bar").press("Tab")
    expect(decision).to_have_text("Hold")
    page.locator("summary").click()
    field("Pass mark").fill("2")
    expect(page.locator("#report")).to_be_hidden()
    field("Pass mark").press("Tab")
    expect(decision).to_have_text("Ship")
    field("Paste the run").fill("id,score\nx,2\ny,3\nz,5")
    page.get_by_role("button", name="Score it").click()
    expect(decision).to_have_text("Hold")
