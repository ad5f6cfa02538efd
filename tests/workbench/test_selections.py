"""What a selection of stored calls becomes: a review queue, a run, an export and a replay."""

import csv
import io
import json

import pytest
from captured import POLITE, catch_up, numbered
from runs import MARKUP
from scripted import by_prompt

import evaldesk


@pytest.fixture
def client(client_with):
    return client_with(stores=True, EVALDESK_LLM_MODEL_PRICES="small=0.2,1")


def scored(client, query=""):
    """Its counts and notes, once its sheet is seen to score alike."""
    catch_up(client)
    found = client.post(f"/v1/calls/score?{query}").json
    assert (
        evaldesk.score(client.get(f"/v1/calls/export?format=csv&{query}").data)["counts"] == found["counts"]
    )
    return [found["counts"][name] for name in ("passed", "failed", "unscored")], " ".join(
        found["run"]["notes"]
    )


def replayed(client, query="", **body):
    run = client.post(f"/v1/replays?{query}", json=body).json["id"]
    catch_up(client)
    return client.get(f"/v1/runs/{run}").json["scoring"]


def test_review_samples_within_passes_and_fails_and_corrects_the_rate(client):
    """The scorer passes 90%. People fail a third of its passes, so the true rate is 60%."""
    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/calls", json=numbered(900, rude=range(0, 900, 10)))
    catch_up(client)
    queue = client.get("/v1/review?limit=100").json["data"]
    places = sorted(int(call["id"][1:]) for call in queue if call["passed"])
    assert (len(places), places[0] < 300, places[-1] > 600) == (50, True, True)
    good = [call["passed"] and call["metadata"]["third"] != 0 for call in queue]
    for call, passed in zip(queue, good, strict=True):
        client.post(
            f"/v1/calls/{call['id']}/feedback",
            json={"verdict": "pass" if passed else "fail", "sampled": True},
        )
    scored = client.post("/v1/calls/score").json
    assert scored["metrics"]["corrected_pass_rate"]["value"] == pytest.approx(0.9 * sum(good) / 50)
    assert (scored["metrics"]["pass_rate"]["value"], scored["agreement"]["judge_human"]["n"]) == (0.9, 100)
    after = client.get("/v1/review").json["data"]
    assert not {call["id"] for call in after} & {call["id"] for call in queue}
    client.post(f"/v1/calls/{after[0]['id']}/feedback", json={"verdict": "fail"})
    assert "did not come from the review queue" in client.post("/v1/calls/score").json["run"]["notes"][0]
    assert client.get("/v1/review?passed=true").status_code == 422


def test_a_selection_is_a_run_on_every_route_and_in_every_export(client, page, tmp_path):
    client.post("/v1/scorers", json=POLITE)
    client.post(
        "/v1/calls",
        json=[*numbered(8, rude=[1]), {"id": "x", "input": MARKUP, "output": "=1+1", "model": "m1"}],
    )
    catch_up(client)
    scored = client.post("/v1/calls/score?model=m1&ship_bar=0.9&columns.slice=metadata.third").json
    assert (scored["counts"]["passed"], scored["gate"]["decision"], len(scored["slices"])) == (4, "hold", 3)
    assert len(client.post("/v1/calls/estimate?lane=verdict&limit=3").json["row_ids"]) == 3
    graded = client.post(
        "/v1/calls/grade", json={"options": {"graders": [{"type": "prefix", "value": "kind"}]}}
    )
    assert graded.json["scoring"]["counts"]["passed"] == 7
    sheet = client.get("/v1/calls/export?format=csv&model=m1")
    assert (
        evaldesk.score(sheet.data)["counts"],
        next(csv.DictReader(io.StringIO(sheet.text)))["output"],
    ) == (scored["counts"], "'=1+1")
    assert [json.loads(line) for line in client.get("/v1/calls/export").text.splitlines()] == client.get(
        "/v1/calls"
    ).json["data"]
    (tmp_path / "calls.html").write_bytes(client.get("/v1/calls/export?format=html").data)
    page.goto((tmp_path / "calls.html").as_uri())
    assert MARKUP in page.locator("#calls").inner_text()


@pytest.mark.both_databases
def test_a_replay_is_held_to_the_captured_outputs(client, model):
    chat = [{"role": "system", "content": "Old."}, {"role": "user", "content": "Hi"}]
    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/calls", json=[*numbered(4, rude=[0]), {"input": chat, "output": "kind"}])
    model.says(by_prompt(lambda prompt: "rude" if prompt == "q2" else "kind"))
    run = client.post("/v1/replays", json={"actor": {"system": "New."}}).json["id"]
    assert client.get(f"/v1/runs/{run}").json["scoring"] is None
    catch_up(client)
    found = client.get(f"/v1/runs/{run}").json["scoring"]
    assert (
        found["comparison"]["wins"],
        found["comparison"]["regression_ids"],
        found["gate"]["decision"],
    ) == (1, ["R3"], "hold")
    assert [{**chat[0], "content": "New."}, chat[1]] in [
        request["body"]["messages"] for request in model.requests
    ]
    assert client.get("/v1/usage").json["spent_micro_usd"] == found["execution"]["cost_micro_usd"] == 20_000


def test_labels_from_a_part_of_the_calls_are_noted(client):
    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/calls", json=numbered(300, rude=range(0, 300, 4)))
    catch_up(client)
    for call in client.get("/v1/review?metadata.third=0&limit=40").json["data"]:
        client.post(f"/v1/calls/{call['id']}/feedback", json={"verdict": "pass", "sampled": True})
    assert "drawn from only some of these calls" in scored(client)[1]
    assert "labels" not in scored(client, "metadata.third=0")[1]
    assert "leave out the filter human" in scored(client, "human=any")[1]


def test_spans_without_content_are_neither_scored_nor_replayed(client, model):
    chat = [{"key": "gen_ai.operation.name", "value": {"stringValue": "chat"}}]
    spans = [{"traceId": "cd" * 16, "spanId": f"{n + 1:016x}", "attributes": chat} for n in range(5)]
    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/traces", json={"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]})
    assert {
        "without their content" in client.post(f"/v1/{to}").json["detail"]
        for to in ("calls/score", "replays")
    } == {True}
    client.post("/v1/calls", json=numbered(4))
    counts, notes = scored(client)
    assert (counts, "Left out: 5 calls without content" in notes) == ([4, 0, 0], True)
    model.says(by_prompt(lambda _: "kind"))
    found = replayed(client)
    assert (len(model.requests), found["comparison"]["wins"], found["run"]["notes"][0] in notes) == (
        4,
        0,
        True,
    )


@pytest.mark.both_databases
def test_each_call_is_held_to_the_scorers_that_are_for_it(client, model):
    client.post("/v1/scorers", json={**POLITE, "filter": {"metadata.third": 0}})
    never = {"name": "never", "grader": {"type": "prefix", "value": "x"}, "filter": {"metadata.third": 1}}
    client.post("/v1/scorers", json=never)
    client.post("/v1/calls", json=numbered(30, rude=[0]))
    counts, notes = scored(client)
    assert (counts, "Left out: 10 calls" in notes) == ([9, 11, 0], True)
    assert "is for only 10 of these 30 calls" in client.post("/v1/replays").json["detail"]
    model.says(by_prompt(lambda _: "kind"))
    assert replayed(client, "metadata.third=0")["counts"]["passed"] == 10


def test_calls_weigh_alike_where_scorers_sample_at_different_rates(client):
    """Half of the calls are rude, and they are the ones that are sampled."""
    client.post("/v1/scorers", json={**POLITE, "filter": {"model": "m1"}})
    client.post("/v1/scorers", json={**POLITE, "name": "few", "filter": {"model": "m0"}, "sample_rate": 0.2})
    client.post("/v1/calls", json=numbered(1000, rude=range(0, 1000, 2)))
    (passed, failed, _), notes = scored(client)
    assert (passed / (passed + failed), "rate of 0.2" in notes) == (pytest.approx(0.5, abs=0.07), True)
    sheet = evaldesk.score(client.get("/v1/calls/export?format=csv").data)["counts"]
    assert (sheet["passed"], sheet["failed"]) == (passed, failed)
    assert client.post("/v1/calls/score?model=m1").json["counts"]["passed"] == 500
    client.post("/v1/scorers/few/backfill?sample_rate=1")
    assert scored(client)[0] == [500, 500, 0]


def test_a_call_that_only_some_scorers_graded_counts_neither_way(client):
    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/calls", json=numbered(10, rude=range(5)))
    short = {"name": "short", "grader": {"type": "length", "max": 99}, "sample_rate": 0.5}
    client.post("/v1/scorers", json=short)
    assert 'grade from "short"' in scored(client)[1]
    client.post("/v1/calls", json=numbered(210, rude=range(0, 210, 2)))
    (passed, failed, unscored), notes = scored(client)
    both = client.post("/v1/calls/score?scorer=short").json["counts"]["passed"]
    rude = client.post("/v1/calls/score?scorer=short&model=m0").json["counts"]["passed"]
    assert (passed + failed, failed, unscored > 0, "has yet to grade" in notes) == (both, rude, True, True)


@pytest.mark.parametrize(
    "output",
    [
        {"choices": [{"message": {"role": "assistant", "content": "- yo"}}]},
        {
            "object": "response",
            "output": [{"type": "reasoning"}, {"type": "message", "content": [{"text": "- yo"}]}],
        },
        {"role": "assistant", "content": [{"type": "text", "text": "- yo"}]},
        {"candidates": [{"content": {"parts": [{"text": "- yo"}]}}]},
    ],
)
def test_a_whole_response_is_read_for_its_text_also_in_a_sheet(client, output):
    client.post("/v1/calls", json={"input": "q", "output": output})
    options = {"graders": [{"type": "regex", "pattern": "^- yo$"}]}
    sheet = client.get("/v1/calls/export?format=csv").text
    for path, body in (("calls/grade", {}), ("grade", {"run": sheet})):
        assert (
            client.post(f"/v1/{path}", json={"options": options, **body}).json["scoring"]["counts"]["passed"]
            == 1
        )


def test_a_replay_keeps_the_model_and_says_what_else_changes(client, model):
    def chat(n):
        return [{"role": "system", "content": f"Context {n}"}, {"role": "user", "content": "Hi"}]

    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/calls", json=[{"input": chat(n), "output": "kind", "model": "small"} for n in range(2)])
    model.says(by_prompt(lambda _: "kind"))
    assert replayed(client, actor={"system": "{{system}} New."})["run"]["notes"][:-1] == []
    assert {request["body"]["model"] for request in model.requests} == {"small"}
    client.post("/v1/calls", json={"input": chat(2), "output": "kind", "model": "unpriced"})
    changes, dropped, _ = replayed(client, actor={"system": "New."})["run"]["notes"]
    assert ("The model changes too" in changes, "3 different system prompts" in dropped) == (True, True)
