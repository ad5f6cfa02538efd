import json
import os

from live import wait_until
from playwright.sync_api import expect
from runs import MARKUP
from scripted import by_prompt

QUESTIONS = [
    "Where is my order?",
    "Can I return a gift?",
    "Do you ship to Norway?",
    "Why was I charged twice?",
    "Is the blue one in stock?",
    MARKUP,
]


def test_from_captured_calls_through_review_and_replay_to_a_decision(serve, model, key, page):
    """With SCREENSHOTS set to a folder, it leaves a picture of each screen there."""

    def seen(name):
        assert page.locator("main img").count() == 0
        if folder := os.environ.get("SCREENSHOTS"):
            page.wait_for_timeout(300)
            page.screenshot(path=f"{folder}/{name}.png")

    server, report = serve("--store"), page.frame_locator("iframe")
    server.send(
        "/v1/scorers",
        json.dumps({"name": "helps", "grader": {"type": "prefix", "value": "Happy to help"}}),
        key,
    )
    calls = [
        {
            "input": [
                {"role": "system", "content": "You answer for a shop."},
                {"role": "user", "content": question},
            ],
            "output": "No idea." if number < 2 else f"Happy to help: {question}",
            "model": "scripted",
            "trace_id": f"t{number // 2}",
            "latency_ms": 420,
            "metadata": {"channel": "chat"},
        }
        for number, question in enumerate(QUESTIONS)
    ]
    server.send("/v1/calls", json.dumps(calls), key)
    wait_until(lambda: not server.send("/v1/scorers", None, key)[1]["data"][0]["waiting"])
    page.set_viewport_size({"width": 1100, "height": 900})
    page.goto(f"{server.url}/viewer")
    page.get_by_label("API key").fill(key)
    page.keyboard.press("Enter")
    expect(page.locator(".line")).to_have_count(6)
    seen("calls")
    page.locator(".line").first.click()
    expect(page.locator(".message.said")).to_contain_text(MARKUP)
    expect(page.locator(".line")).to_have_count(2)
    seen("call")

    page.get_by_role("link", name="Review").click()
    expect(page.get_by_text("0 labelled")).to_be_visible()
    page.keyboard.press("f")
    expect(page.get_by_text("1 labelled")).to_be_visible()
    page.keyboard.press("u")
    for done in range(6):
        expect(page.get_by_text(f"{done} labelled")).to_be_visible()
        if bad := "No idea" in page.locator(".message.said").inner_text():
            page.keyboard.press("c")
            page.keyboard.type("Offer a fix, please")
            page.keyboard.press("Escape")
        seen("review")
        page.keyboard.press("f" if bad else "p")
    page.get_by_role("button", name="Score the reviewed calls").click()
    expect(report.locator("tr", has_text="Judge-human kappa")).to_contain_text("1.000")
    failed = server.send("/v1/calls?human=fail", None, key)[1]["data"]
    assert [call["feedback"]["corrected"] for call in failed] == ["Offer a fix, please"] * 2

    def replay(name, decision):
        page.get_by_role("link", name="Calls").click()
        page.get_by_role("button", name="Replay these").click()
        page.get_by_label("A new system prompt").fill(f"Be {name}.")
        page.get_by_label("Name").fill(name)
        seen("replay")
        page.get_by_role("button", name="Replay", exact=True).click()
        expect(report.locator("h1")).to_have_text(decision, timeout=60_000)

    model.says(by_prompt(lambda question: "No." if "Norway" in question else "Happy to help!"))
    replay("brief", "Hold")
    seen("run")
    model.says("Happy to help!")
    replay("warm", "Ship")
    page.get_by_role("link", name="Runs").click()
    expect(page.locator(".line")).to_have_count(2)
    seen("runs")
    page.get_by_role("button", name="Compare").click()
    expect(report.locator(".tiles")).to_contain_text("and 1 win")
    seen("compared")
    assert [url for url in page.asked if not url.startswith(server.url)] == []
