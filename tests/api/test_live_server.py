"""What only shows under gunicorn."""

import http.client
import json
import socket
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest
from live import COMMAND, wait_until
from runs import ROOT, ROUTING, briefed, true_verdict
from scripted import after, completion, raw

from evaldesk.metering.ledger import issue_key

VERDICT = true_verdict(briefed(ROUTING))


@pytest.mark.both_ledgers
def test_racing_requests_on_two_workers_cannot_overspend(serve, model, ledger):
    server, release = serve("--workers", "2"), threading.Event()
    model.says(after(release, completion(VERDICT)))
    most = server.send("/v1/estimate?lane=verdict", ROUTING)[1]["max_cost_micro_usd"]
    key = issue_key(ledger, "small", 3 * most + 5)
    with ThreadPoolExecutor(16) as pool:
        calls = [pool.submit(server.send, "/v1/verdict", ROUTING, key) for _ in range(16)]
        list(islice(as_completed(calls), 13))
        assert server.send("/v1/usage", key=key)[1]["held_micro_usd"] == 3 * most
        release.set()
    assert Counter(call.result()[0] for call in calls) == {200: 3, 402: 13}
    usage = server.send("/v1/usage", key=key)[1]
    assert (usage["balance_micro_usd"], usage["held_micro_usd"]) == (3 * most + 5 - 3 * 4000, 0)


def test_a_caller_who_hangs_up_is_still_settled(serve, model, key):
    server, release = serve(), threading.Event()
    model.says(after(release, completion(VERDICT)))
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", "/v1/verdict", ROUTING, {"Authorization": f"Bearer {key}"})
    model.wait_for(1)
    connection.close()
    release.set()
    wait_until(lambda: not server.send("/v1/usage", key=key)[1]["held_micro_usd"])
    assert server.send("/v1/usage", key=key)[1]["spent_micro_usd"] == 4000


@pytest.mark.parametrize("chunked", [True, False])
def test_a_body_over_the_limit_is_refused_and_not_cut(serve, chunked):
    server = serve(EVALDESK_MAX_BYTES=str(len(ROUTING)))
    for body, status in ((ROUTING, 200), (ROUTING + b"\n", 413), (ROUTING * 3, 413)):
        found = server.send("/v1/score", iter([body]) if chunked else body)
        assert found[0] == status
    assert "EVALDESK_MAX_BYTES" in found[1]["detail"]


def test_sigterm_lets_a_call_finish(serve, model, key, ledger):
    server, release = serve(), threading.Event()
    model.says(after(release, completion(VERDICT)))
    with ThreadPoolExecutor() as pool:
        call = pool.submit(server.send, "/v1/verdict", ROUTING, key)
        model.wait_for(1)
        server.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(2)
        release.set()
    assert (call.result()[0], server.process.wait(30), ledger.accounts()[0].spent_micro_usd) == (200, 0, 4000)


@pytest.mark.parametrize("store", ["redis"])
def test_redis_killed_in_mid_call_loses_neither_the_reply_nor_the_charge(
    serve, model, key, ledger, redis_server
):
    server, release = serve(EVALDESK_RATE_LIMIT="100/minute"), threading.Event()
    model.says(after(release, completion(VERDICT)))
    with ThreadPoolExecutor() as pool:
        call = pool.submit(server.send, "/v1/verdict", ROUTING, key, Idempotency_Key="once")
        model.wait_for(1)
        redis_server.kill()
        release.set()
    assert call.result()[0] == 200
    assert server.send("/v1/verdict", ROUTING, key)[1]["code"] == "ledger_unavailable"
    assert (server.send("/v1/score", ROUTING, key)[0], len(model.requests)) == (200, 1)
    redis_server.start()
    wait_until(lambda: not ledger.accounts()[0].held_micro_usd)
    wait_until(lambda: server.send("/v1/verdict", ROUTING, key, Idempotency_Key="once") == call.result())
    assert (ledger.accounts()[0].spent_micro_usd, len(model.requests)) == (4000, 1)


@pytest.mark.both_ledgers
def test_replicas_share_a_rate_limit(serve):
    servers = [serve(EVALDESK_RATE_LIMIT="5/hour") for _ in range(2)]
    statuses = [servers[turn % 2].send("/v1/score", ROUTING)[0] for turn in range(8)]
    assert statuses == [200] * 5 + [429] * 3


def test_metrics_are_summed_over_the_workers(serve, model, key, ledger):
    ledger.add_credit("team", 20_000_000)
    server = serve("--workers", "3")
    model.says(VERDICT)
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda _: server.send("/v1/verdict", ROUTING, key), range(24)))
    for _ in range(6):
        text = server.send("/metrics")[1]
        assert 'evaldesk_requests_total{code="",route="/v1/verdict",status="200"} 24.0' in text
        assert 'evaldesk_charged_micro_usd_total{lane="verdict"} 96000.0' in text


def test_the_log_is_json_and_holds_no_row_key_or_secret(serve, model, key):
    server = serve(EVALDESK_LLM_API_KEY="CANARY-provider")
    model.says(raw(401, {"error": {"message": "bad key CANARY-provider"}}))
    run = b"input,expected,output\nCANARY-row,a,b\n"
    problem = server.send("/v1/verdict?feature=CANARY-query", run, key)[1]
    server.send("/CANARY-path")
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nBearer {key} CANARY\r\n\r\n".encode())
        connection.recv(100)
    wait_until(lambda: len(server.log) >= 3)
    lines = [json.loads(line) for line in server.log]
    assert (lines[0]["request_id"], lines[0]["code"]) == (problem["request_id"], "model_error")
    assert [secret for secret in ("CANARY", key) if secret in f"{lines} {problem}"] == []


def test_schemathesis_finds_no_500_and_no_answer_off_the_spec(serve, model, endpoint, key, tmp_path):
    model.says(VERDICT)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    # A 502 is the lanes' documented answer to a reply that does not fit the generated run.
    (tmp_path / "schemathesis.toml").write_text(
        '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "4xx", "502"]\n'
    )
    command = [
        COMMAND.replace("bin/evaldesk", "bin/schemathesis"),
        "run",
        ROOT / "openapi.yaml",
        "--url",
        serve("--store", EVALDESK_OTLP_ENDPOINT=endpoint.url.removesuffix("/v1")).url,
    ]
    command += ["--checks", checks, "--phases", "examples,fuzzing", "--max-examples", "15", "--seed", "5"]
    done = subprocess.run(
        [*command, "-H", f"Authorization: Bearer {key}"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:]
