"""Idempotency, spending caps, rate limits, and what a worker takes on at once."""

import csv
import gzip
import io
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from runs import ROUTING, briefed, true_verdict
from scripted import after, completion, raw

from evaldesk.api.capacity import LARGE_BYTES
from evaldesk.metering.ledger import issue_key

pytestmark = pytest.mark.both_ledgers

VERDICT = true_verdict(briefed(ROUTING))
ONCE = {"Idempotency-Key": "release-41"}


def spent(client):
    return client.get("/v1/usage").json["spent_micro_usd"]


@pytest.mark.parametrize(("reply", "status", "cost"), [(VERDICT, 200, 4000), ("not JSON", 502, 12_000)])
def test_a_resend_gets_the_stored_answer_and_no_new_charge(client, model, reply, status, cost):
    model.says(reply)
    first = client.post("/v1/verdict?max_rows=48", data=ROUTING, headers=ONCE)
    rows = list(csv.DictReader(io.StringIO(ROUTING.decode())))
    again = client.post("/v1/verdict", json={"run": rows}, headers=ONCE)
    assert (again.status_code, again.content_type, again.data) == (status, first.content_type, first.data)
    assert (again.headers["Idempotent-Replayed"], spent(client)) == ("true", cost)


def test_a_key_belongs_to_one_request_and_one_caller(client, model, ledger):
    model.says(VERDICT)
    client.post("/v1/verdict", data=ROUTING, headers=ONCE)
    others = [
        ("/v1/judge", ROUTING),
        ("/v1/verdict?feature=x", ROUTING),
        ("/v1/verdict", ROUTING.replace(b"pagar", b"x")),
    ]
    assert {client.post(path, data=body, headers=ONCE).json["code"] for path, body in others} == {
        "idempotency_mismatch"
    }
    theirs = {**ONCE, "Authorization": f"Bearer {issue_key(ledger, 'other', 10**6)}"}
    assert "Idempotent-Replayed" not in client.post("/v1/verdict", data=ROUTING, headers=theirs).headers
    assert len(model.requests) == 2


def test_a_request_that_cost_nothing_can_be_tried_again(client, model, ledger):
    model.says(raw(401, {}), VERDICT)
    headers = {**ONCE, "Authorization": f"Bearer {issue_key(ledger, 'poor', 1)}"}
    assert client.post("/v1/verdict", data=ROUTING, headers=headers).status_code == 402
    ledger.add_credit("poor", 10**6)
    assert [client.post("/v1/verdict", data=ROUTING, headers=headers).status_code for _ in range(2)] == [
        502,
        200,
    ]


def test_while_a_call_runs_its_key_and_its_place_are_taken_and_scoring_goes_on(client_with, model):
    client, release = client_with(EVALDESK_MAX_LANE_CALLS="1"), threading.Event()
    model.says(after(release, completion(VERDICT)))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(client.post, "/v1/verdict", data=ROUTING, headers=ONCE)
        model.wait_for(1)
        answers = [client.post("/v1/verdict", data=ROUTING, headers=headers) for headers in (ONCE, {})]
        scored = client.post("/v1/score", data=ROUTING)
        release.set()
    found = [(each.status_code, each.json["code"], each.headers["Retry-After"]) for each in answers]
    assert found == [(409, "request_in_progress", "5"), (503, "busy", "5")]
    assert (first.result().status_code, scored.status_code, spent(client)) == (200, 200, 4000)


def test_max_cost_allows_only_the_attempts_that_fit(client, model):
    model.says("not JSON")
    refused = client.post("/v1/verdict?max_cost=0.000001", data=ROUTING).json
    assert (refused["code"], model.requests) == ("max_cost_too_low", [])
    one = refused["required_micro_usd"]
    plan = client.post(f"/v1/estimate?lane=verdict&max_cost={one / 1e6}", data=ROUTING).json
    assert (plan["max_attempts"], plan["max_cost_micro_usd"]) == (1, one)
    assert client.post(f"/v1/verdict?max_cost={one / 1e6}", data=ROUTING).status_code == 502
    assert len(model.requests) == 1


def test_a_rate_limit_is_by_key_or_else_by_address(client_with):
    client = client_with(EVALDESK_RATE_LIMIT="2/minute", EVALDESK_PROXIES="1")

    def scored(key, address="192.0.2.1"):
        headers = {"X-Forwarded-For": address, **({"Authorization": f"Bearer {key}"} if key else {})}
        return client.post("/v1/score", data=ROUTING, headers=headers)

    assert [scored(f"made-up-{n}").status_code for n in range(3)] == [200, 200, 429]
    assert scored("made-up", "192.0.2.2").status_code == 200
    assert [scored(None).status_code for _ in range(3)] == [200, 200, 429]
    assert 0 < int(scored(None).headers["Retry-After"]) <= 60
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_large_uploads_in_flight_are_capped_even_if_they_come_small(client_with, pack):
    client = client_with(EVALDESK_MAX_LARGE_UPLOADS="1")
    body = pack(b"score,output\n1," + b"x" * LARGE_BYTES)
    with client.application.extensions["evaldesk"].large_uploads.one():
        assert client.post("/v1/score", data=body).json["code"] == "busy"
        assert client.post("/v1/score", data=ROUTING).status_code == 200
    assert [client.post("/v1/score", data=body).status_code for _ in range(2)] == [200, 200]
