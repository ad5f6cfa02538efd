import csv
import io
import json

import pytest
from runs import ROUTING, briefed, true_verdict

from evaldesk import score
from evaldesk.metering.ledger import issue_key

ROWS = list(csv.DictReader(io.StringIO(ROUTING.decode())))
OPTIONS = {"ship_bar": 0.8, "columns": {"input": "ticket"}}
QUERY = "?ship_bar=0.8&columns.input=ticket"


def upload(data=ROUTING):
    return io.BytesIO(data), "upload"


def form(**fields):
    return {"data": fields, "content_type": "multipart/form-data"}


@pytest.mark.parametrize(
    ("query", "request_"),
    [
        (QUERY, lambda: {"data": ROUTING, "content_type": "application/x-www-form-urlencoded"}),
        (QUERY, lambda: {"data": ROUTING, "content_type": "application/json"}),
        ("", lambda: form(run=upload(), options=json.dumps(OPTIONS))),
        ("?ship_bar=80%25", lambda: form(run=ROUTING.decode(), **{"columns.input": "ticket"})),
        ("", lambda: {"json": {"run": ROUTING.decode(), "options": OPTIONS, "baseline": None}}),
        (
            "?ship_bar=0.8",
            lambda: {"data": json.dumps({"run": ROUTING.decode(), "options": OPTIONS}).encode("utf-16")},
        ),
    ],
)
def test_every_way_in_gives_the_same_scoring(client, query, request_):
    assert client.post(f"/v1/score{query}", **request_()).json == score(ROUTING, **OPTIONS)


@pytest.mark.parametrize("body", [{"run": ROWS}, ROWS, {"results": ROWS}])
def test_rows_as_json(client, body):
    assert client.post("/v1/score", json=body).json["comparison"] == score(ROUTING)["comparison"]


def test_the_same_input_gives_the_same_bytes(client_with):
    assert len({client_with().post("/v1/score?include_rows=true", data=ROUTING).data for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("name", "kind"), [("markdown", "text/markdown"), ("csv", "text/csv"), ("worklist", "text/csv")]
)
def test_an_export(client, name, kind):
    response = client.post(f"/v1/score?format={name}", data=ROUTING)
    assert response.content_type == f"{kind}; charset=utf-8"
    assert "El botón de pagar" in response.text


def test_a_reply_is_reconciled_from_a_form(client):
    reply = json.dumps(true_verdict(briefed(ROUTING)))
    found = client.post("/v1/reconcile", **form(run=upload(), lane="verdict", reply=reply)).json
    assert found == {"ok": True, "violations": []}


@pytest.mark.parametrize(
    ("path", "request_", "code", "words"),
    [
        ("/v1/score", {"data": b""}, "empty_run", "empty"),
        ("/v1/score", {"data": b"expected,output\n"}, "empty_run", "no rows"),
        ("/v1/score", {"data": b"\x89PNG\r\n\x1a\n\x00"}, "binary_file", "an image"),
        ("/v1/score", {"data": b'{"score": 1}\n{"score": }\n'}, "malformed_file", "line 2"),
        ("/v1/score", {"data": b'{"run": [{"score": 1}], "options": {'}, "malformed_file", "line 1"),
        ("/v1/score", {"data": b'expected,output\na,a\n"b,b\nc,c\n'}, "malformed_file", "line 3"),
        ("/v1/score", {"data": b"colour,size\nred,1\n"}, "no_usable_columns", "columns.expected"),
        ("/v1/score?shipbar=1", {"data": ROUTING}, "unknown_option", "ship_bar"),
        ("/v1/score?k=1&k=2", {"data": ROUTING}, "invalid_option", "once"),
        ("/v1/score?format=pdf", {"data": ROUTING}, "invalid_option", "markdown"),
        ("/v1/score?columns.expected=gold", {"data": ROUTING}, "invalid_option", '"gold"'),
        ("/v1/score?k=3", {"json": {"run": ROWS, "options": {"k": 4}}}, "invalid_option", "in the query"),
        ("/v1/score", {"json": {"rows": ROWS, "options": {}}}, "invalid_request", '"run"'),
        ("/v1/score", {"json": {"run": ROWS, "ship_bar": 1}}, "invalid_request", '"options"'),
        ("/v1/score", {"json": {"run": ROWS, "options": []}}, "invalid_request", "JSON object"),
        ("/v1/score", {"json": {"run": 7}}, "invalid_request", "list of rows"),
        ("/v1/score", {"json": {"run": "/etc/hostname"}}, "empty_run", "no rows"),
        ("/v1/score", {"json": {"run": ROWS, "reply": {}}}, "invalid_request", "/v1/reconcile"),
        ("/v1/score", form(file=upload()), "invalid_request", '"file"'),
        ("/v1/score", form(run=upload(), options="{"), "invalid_request", "not JSON"),
        (
            "/v1/score",
            {"data": b"--x\r\nno", "content_type": "multipart/form-data; boundary=x"},
            "invalid_request",
            "cut",
        ),
        ("/v1/estimate", {"data": ROUTING}, "invalid_option", "?lane=verdict"),
        ("/v1/reconcile?lane=judge", {"data": ROUTING}, "invalid_request", "no reply"),
    ],
)
def test_bad_input_names_its_cause(client, path, request_, code, words):
    response = client.post(path, **request_)
    problem = response.json
    assert (response.status_code, problem["status"], problem["code"]) == (422, 422, code)
    assert response.content_type == "application/problem+json"
    assert words in problem["detail"]
    assert problem["request_id"] == response.headers["X-Request-Id"]


def test_a_wrong_route_or_method_is_a_problem_too(client):
    assert client.get("/nowhere").json["code"] == "not_found"
    response = client.get("/v1/score")
    assert (response.json["code"], response.headers["Allow"]) == ("method_not_allowed", "OPTIONS, POST")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer evd_wrong", "Basic abc"])
@pytest.mark.parametrize(
    ("method", "path"), [("POST", "/v1/verdict"), ("POST", "/v1/judge"), ("GET", "/v1/usage")]
)
def test_a_metered_route_needs_a_key(client, model, header, method, path):
    response = client.open(path, method=method, data=ROUTING, headers={"Authorization": header})
    assert (response.status_code, response.json["code"], model.requests) == (401, "invalid_key", [])


def test_a_key_that_cannot_cover_the_worst_case_is_refused_before_any_call(client, ledger, model):
    most = client.post("/v1/estimate?lane=verdict", data=ROUTING).json["max_cost_micro_usd"]
    headers = {"Authorization": f"Bearer {issue_key(ledger, 'poor', most - 1)}"}
    response = client.post("/v1/verdict", data=ROUTING, headers=headers)
    assert (response.status_code, response.json["required_micro_usd"], model.requests) == (402, most, [])


def test_scoring_needs_no_ledger(client_with, tmp_path):
    (tmp_path / "a file").touch()
    client = client_with(EVALDESK_HOME=str(tmp_path / "a file"))
    assert [client.post(path, data=ROUTING).status_code for path in ("/v1/score", "/v1/verdict")] == [
        200,
        503,
    ]
    assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
