"""Calls in the store: the JSON way in, reading, feedback and scorers."""

import asyncio
import csv
import http.client
import io
import json
import threading
import time
from pathlib import Path

import mcp
import pytest
from captured import POLITE, catch_up, ids, numbered
from live import COMMAND, wait_until
from scripted import raw
from standardwebhooks import Webhook

from evaldesk.metering.ledger import issue_key
from evaldesk.workbench.capture import scoring

JUDGE = {"name": "judge", "grader": {"prompt": "Judge: {{output}}", "max_output_tokens": 300}, "budget": 1}
PASS = {"reason": "So.", "verdict": "pass"}


@pytest.fixture
def client(client_with):
    return client_with(stores=True)


def test_without_the_flag_there_is_no_such_route_and_no_store(client_with, env):
    client = client_with()
    assert {
        client.post(path, json={}).status_code
        for path in ("/v1/calls", "/v1/traces", "/proxy/v1/chat/completions", "/viewer")
    } == {404}
    assert not list(Path(env["EVALDESK_HOME"]).glob("store*"))


def test_every_route_needs_a_key(client, client_with):
    free = {rule.rule for rule in client_with().application.url_map.iter_rules()} | {"/viewer"}
    del client.environ_base["HTTP_AUTHORIZATION"]
    routes = [
        (rule.rule, method)
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    answers = [client.open(path, method=method).status_code for path, method in routes if path not in free]
    assert (set(answers), len(answers) > 30) == ({401}, True)


@pytest.mark.both_databases
def test_calls_are_filtered_paged_and_deleted(client):
    client.post("/v1/scorers", json=POLITE)
    assert client.post("/v1/calls", json=numbered(9, rude=[2, 7])).json["stored"] == 9
    assert client.post("/v1/calls", json=numbered(2)).json == {
        "ids": ["c0", "c1"],
        "stored": 0,
        "duplicates": 2,
    }
    catch_up(client)
    expected = {
        "model=m1&since=1003&until=1970-01-01T00:16:47Z": ["c5", "c3"],
        "metadata.third=0&metadata.flag=true": ["c3", "c0"],
        "passed=false": ["c7", "c2"],
        "scorer=polite&max_score=0.5&model=m0": ["c2"],
    }
    assert {query: ids(client, query) for query in expected} == expected
    for query, wanted in (("", range(9)), ("metadata.flag=false", range(4, 9))):
        seen, cursor = [], ""
        while cursor is not None:
            page = client.get(f"/v1/calls?limit=2&{query}&cursor={cursor}").json
            seen, cursor = seen + [call["id"] for call in page["data"]], page["next_cursor"]
            assert page["has_more"] == (cursor is not None)
        assert seen == [f"c{n}" for n in reversed(wanted)]
    assert (client.delete("/v1/calls").status_code, client.delete("/v1/calls?modle=m0").status_code) == (
        422,
        422,
    )
    assert (client.delete("/v1/calls?model=m0").json, client.delete("/v1/calls/c1").json) == (
        {"deleted": 5},
        {"deleted": 1},
    )
    assert (ids(client), client.get("/v1/calls/c1").status_code) == (["c7", "c5", "c3"], 404)


@pytest.mark.both_databases
def test_any_json_is_kept_as_it_came(client):
    call = {
        "input": [{"role": "user", "content": "a\x00b 😀"}],
        "output": {"n": [1, None]},
        "metadata": {"k\x00": "v\x00"},
    }
    (name,) = client.post(
        "/v1/calls", json={**call, "usage": {"prompt_tokens": 3, "completion_tokens": 4}}
    ).json["ids"]
    found = client.get(f"/v1/calls/{name}").json
    assert ({key: found[key] for key in call}, found["input_tokens"], found["output_tokens"]) == (call, 3, 4)
    assert ids(client, "metadata.k%00=v%00") == [name]


@pytest.mark.parametrize(
    "bad",
    [
        {"input": "a"},
        {"input": "a", "output": "b", "latency": 1},
        {"input": "a", "output": "b", "time": "noon"},
        7,
    ],
)
def test_a_batch_is_taken_whole_or_not_at_all(client, bad):
    answer = client.post("/v1/calls", json=[*numbered(2), bad])
    assert (answer.status_code, "In call 3" in answer.json["detail"], ids(client)) == (422, True, [])


def test_credentials_are_never_stored(client_with, key, env):
    secrets = [
        key,
        "sk-proj-abcdefghijklmnopqrstuvwx",
        "hunter2hunter2",
        "abc123def456ghi789",
        "the-providers-own",
        "s3cretpw",
        "in-a-tools-arguments",
        "in-a-query",
    ]
    client = client_with(stores=True, EVALDESK_LLM_API_KEY=secrets[4])
    call = {
        "input": f"My key is {secrets[0]}, or {secrets[4]}. Ask-me-anything-about-the-weather.",
        "output": f"Use {secrets[1]} with postgresql://me:{secrets[5]}@db/x",
        "error": f"401 for Bearer {secrets[3]} at /v1?a=1&api_key={secrets[7]}",
        "expected": {
            "arguments": json.dumps({"user": "me", "password": f'"{secrets[6]}', "max_tokens": "5"})
        },
        "metadata": {"request": {"headers": {"X-Api-Key": secrets[2]}}, "max_tokens": 5},
    }
    (name,) = client.post("/v1/calls", json=call).json["ids"]
    found = client.post(f"/v1/calls/{name}/feedback", json={"note": secrets[1]}).json
    stored = b"".join(path.read_bytes() for path in Path(env["EVALDESK_HOME"]).iterdir())
    assert [secret for secret in secrets if secret.encode() in stored] == []
    assert json.loads(found["expected"]["arguments"]) == {
        "user": "me",
        "password": "[redacted]",
        "max_tokens": "5",
    }
    assert (found["input"], found["metadata"]["max_tokens"]) == (
        "My key is [redacted], or [redacted]. Ask-me-anything-about-the-weather.",
        5,
    )


def test_a_deleted_call_leaves_no_text_on_the_disk(client, env):
    client.post("/v1/calls", json={"id": "z", "input": "A private matter", "output": "y"})
    client.delete("/v1/calls/z")
    assert not any(b"A private matter" in path.read_bytes() for path in Path(env["EVALDESK_HOME"]).iterdir())


@pytest.mark.both_databases
def test_feedback_changes_only_the_fields_that_it_names(client):
    def sent(**fields):
        found = client.post("/v1/calls/c0/feedback", json=fields).json["feedback"]
        return found and [found[name] for name in ("verdict", "corrected", "note", "sampled")]

    client.post("/v1/calls", json=numbered(1))
    sent(verdict="fail", corrected="b", sampled=True)
    assert (sent(note="Later."), ids(client, "human=fail")) == (["fail", "b", "Later.", True], ["c0"])
    assert (sent(verdict=None, corrected=""), ids(client, "human=any")) == ([None, None, "Later.", True], [])
    assert sent(note=None) is None


@pytest.mark.parametrize("query", ["scorer=nope", "min_score=4", "error=boom"])
def test_a_filter_that_can_fit_nothing_is_refused(client, query):
    assert client.get(f"/v1/calls?{query}").status_code in (404, 422)


def test_calls_expire(client_with, monkeypatch):
    client, now = client_with(stores=True, EVALDESK_RETENTION_DAYS="2"), time.time()
    for days, call in enumerate(numbered(3)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 1.1 * 86_400)
        client.post("/v1/calls", json=call)
    catch_up(client)
    assert ids(client) == ["c2", "c1"]


@pytest.mark.both_ledgers
@pytest.mark.both_databases
def test_a_key_reads_and_changes_nothing_of_another_project(client, ledger, model):
    def as_key(name, project=None):
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_key(ledger, name, 10**6, project)}"

    def everything():
        paths = (
            "calls",
            "review",
            "scorers",
            "datasets",
            "runs",
            "calls/export",
            "calls/export?format=csv",
            "calls/export?format=html",
            "calls?metadata.third=0",
        )
        return "".join(client.get(f"/v1/{path}").text for path in paths)

    model.says("rude")
    as_key("owner", "shop")
    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/calls", json=numbered(3))
    client.post("/v1/datasets", json={"name": "saved"})
    run = client.post("/v1/replays", json={}).json["id"]
    catch_up(client)
    before = everything()
    as_key("shop")  # A key named as the project is, and not in it.
    assert [word for word in ("kind 0", "polite", "saved", run) if word in everything()] == []
    tries = {
        "GET": [
            "calls/c0",
            "calls?scorer=polite",
            "datasets/saved",
            f"runs/{run}",
            "runs/replay",
            f"runs?cursor={run}",
        ],
        "POST": [
            "calls/c0/feedback",
            "scorers/polite/backfill",
            "replays?dataset=saved",
            f"runs/{run}/resume",
        ],
        "DELETE": ["calls/c0", "calls/c0/feedback", "scorers/polite", "datasets/saved", f"runs/{run}"],
    }
    answers = {
        client.open(f"/v1/{path}", method=method, json={"verdict": "fail"}).status_code
        for method in tries
        for path in tries[method]
    }
    assert (answers, client.post("/v1/calls/score").json["code"]) == ({404}, "empty_run")
    assert (
        client.post("/v1/calls", json=numbered(1)).json["stored"],
        client.delete("/v1/calls?all=true").json,
    ) == (1, {"deleted": 1})
    as_key("colleague", "shop")
    assert sorted(everything()) == sorted(before)


def test_a_scorer_takes_a_sample_of_what_fits_and_can_go_back(client):
    client.post("/v1/calls", json=numbered(10))
    client.post("/v1/scorers", json={**POLITE, "filter": {"model": "m1"}, "sample_rate": 0.25})
    client.post("/v1/calls", json=numbered(810))
    assert 75 < client.get("/v1/scorers").json["data"][0]["waiting"] < 125
    catch_up(client)
    assert (ids(client, "scorer=polite&model=m0"), ids(client, "scorer=polite&until=1010")) == ([], [])
    assert client.post("/v1/scorers/polite/backfill").json["waiting"] < 5
    client.post("/v1/scorers/polite/backfill?until=1010&sample_rate=1")
    catch_up(client)
    assert ids(client, "scorer=polite&until=1010") == ["c9", "c7", "c5", "c3", "c1"]
    assert client.post("/v1/scorers", json={**POLITE, "grader": "json"}).status_code == 409
    client.delete("/v1/scorers/polite")
    assert ids(client, "passed=true") == []


def test_a_scorer_keeps_to_its_budget_and_goes_on_with_more(client, model, monkeypatch):
    monkeypatch.setattr(scoring, "REST", 0.2)
    model.says(PASS)
    assert "needs a budget" in client.post("/v1/scorers", json={**JUDGE, "budget": None}).json["detail"]
    client.post("/v1/scorers", json={**JUDGE, "budget": 0.03})
    client.post("/v1/calls", json=numbered(20))
    assert model.requests == []
    catch_up(client)
    (found,) = client.get("/v1/scorers").json["data"]
    assert (found["spent_micro_usd"], found["waiting"], "budget" in found["problem"]) == (28_000, 13, True)
    client.post("/v1/scorers", json=JUDGE)
    wait_until(lambda: catch_up(client) or len(ids(client, "passed=true")) == 20)
    assert (
        client.get("/v1/usage").json["spent_micro_usd"],
        client.get("/v1/scorers").json["data"][0]["problem"],
    ) == (80_000, None)


def test_a_failing_call_fires_the_webhook_until_it_is_taken(client_with, endpoint):
    endpoint.says(raw(500, ""), raw(200, ""))
    client = client_with(
        stores=True, EVALDESK_WEBHOOK_URL=endpoint.url, EVALDESK_WEBHOOK_SECRET="whsec_c2VjcmV0"
    )
    client.post("/v1/scorers", json=POLITE)
    client.post("/v1/calls", json=[*numbered(3, rude=[1]), {"id": "e", "input": "q", "error": "Timeout"}])
    wait_until(lambda: catch_up(client) or len(endpoint.requests) == 3)
    events = {
        each["headers"]["webhook-id"]: Webhook("whsec_c2VjcmV0").verify(each["raw"], dict(each["headers"]))
        for each in endpoint.requests
    }
    assert sorted((each["data"]["id"], each["data"]["scorer"]) for each in events.values()) == [
        ("c1", "polite"),
        ("e", None),
    ]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "actor",
    [
        {"python": "os:getcwd"},
        {"url": "http://127.0.0.1:9"},
        {"prompt_file": "eval.toml"},
        {"version": "${HOME}"},
    ],
)
def test_a_request_names_no_code_address_or_file(client, actor):
    client.post("/v1/calls", json={"input": "a", "output": "b", "expected": "b"})
    assert (
        client.post("/v1/replays", json={"actor": actor}).status_code,
        client.get("/v1/runs").json["data"],
    ) == (422, [])


def test_a_saved_dataset_is_run_by_the_command_and_read_by_an_agent(client, command, model, env):
    client.post("/v1/calls", json=numbered(3))
    client.post("/v1/calls/c0/feedback", json={"verdict": "fail", "corrected": "better"})
    client.post("/v1/calls/c1/feedback", json={"verdict": "pass"})
    assert client.post("/v1/datasets?human=any", json={"name": "seen"}).json["examples"] == 2
    lines, plain = (
        client.get("/v1/datasets/seen", headers={"Accept": kind}) for kind in ("*/*", "text/plain")
    )
    assert (lines.mimetype, plain.mimetype, plain.data) == ("application/x-ndjson", "text/plain", lines.data)
    Path("seen.jsonl").write_bytes(lines.data)
    model.says("better")
    for dataset in ("saved:seen", "seen.jsonl"):
        Path("eval.toml").write_text(f'dataset = "{dataset}"\n[actor]\nsystem = "New."')
        found = json.loads(command("run", "eval.toml", "--json", "--project", "key:team").stdout)[
            "comparison"
        ]
        assert (found["wins"], found["regressions"]) == (1, 1)

    async def session():
        async with mcp.Client(
            mcp.StdioServerParameters(command=COMMAND, args=["mcp", "--project", "key:team"], env=env)
        ) as agent:
            asks = [
                ("list_calls", {"filter": {"human": "fail"}}),
                ("get_call", {"id": "c2"}),
                ("list_runs", {}),
                ("get_run", {"id": "eval"}),
            ]
            return [(await agent.call_tool(*ask)).structured_content for ask in asks]

    listed, one, runs, run = asyncio.run(session())
    assert (listed["data"][0]["id"], one["output"], len(runs["data"]), run["gate"]["decision"]) == (
        "c0",
        "kind 2",
        2,
        "hold",
    )


@pytest.mark.both_databases
def test_after_kill_9_under_load_every_acknowledged_call_is_there_and_gets_its_grade(serve, key):
    server, acknowledged = serve("--store"), []
    server.send("/v1/scorers", json.dumps(POLITE), key)

    def send(size):
        try:
            while True:
                acknowledged.extend(
                    server.send("/v1/calls", json.dumps([{"input": "q", "output": "a"}] * size), key)[1][
                        "ids"
                    ]
                )
        except (OSError, ValueError, http.client.HTTPException):
            return

    senders = [threading.Thread(target=send, args=(size,)) for size in (1, 1, 1, 20, 20, 50)]
    for each in senders:
        each.start()
    wait_until(lambda: len(acknowledged) > 1500)
    server.kill()
    for each in senders:
        each.join()
    again = serve("--store")
    wait_until(lambda: again.send("/v1/scorers", None, key)[1]["data"][0]["waiting"] == 0)
    sheet = again.send("/v1/calls/export?format=csv&passed=true", None, key)[1]
    assert set(acknowledged) <= {row["id"] for row in csv.DictReader(io.StringIO(sheet))}
