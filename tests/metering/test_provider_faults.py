"""Each ends in a clear error or a bounded retry, with the books right."""

import pytest
from runs import ROUTING, briefed, true_verdict
from scripted import USAGE, completion, hang, hang_up, raw, trickle

pytestmark = pytest.mark.both_ledgers

VERDICT = true_verdict(briefed(ROUTING))
SECRET = "sk-provider-secret"


def error(status, message="", code=None, **headers):
    return raw(status, {"error": {"message": f"{message} {SECRET}", "code": code}}, **headers)


def charge(client):
    usage = client.get("/v1/usage").json
    (found,) = usage["data"]
    assert (found["status"], usage["held_micro_usd"]) == ("settled", 0)
    assert usage["balance_micro_usd"] == 5_000_000 - found["cost_micro_usd"]
    return found


@pytest.mark.parametrize(
    ("step", "calls", "cause"),
    [
        (error(401), 1, "EVALDESK_LLM_API_KEY"),
        (error(404), 1, "EVALDESK_LLM_MODEL"),
        (error(429, code="insufficient_quota"), 1, "out of quota"),
        (error(429, code="project_spend_limit_exceeded"), 1, "out of quota"),
        (error(429, Retry_After=600), 1, "Try again later"),
        (error(503, Retry_After=0), 3, "Try again later"),
        (error(400, code="exceed_context_size_error"), 1, "max_rows"),
        (error(400, "Unsupported: max_completion_tokens"), 1, "EVALDESK_LLM_OUTPUT_CAP_FIELD"),
        (error(200), 1, "answered with an error"),
        (raw(307, "", Location="/elsewhere"), 1, "EVALDESK_LLM_BASE_URL"),
    ],
)
def test_a_rejected_call_costs_nothing(client, model, step, calls, cause):
    model.says(step)
    response = client.post("/v1/verdict", data=ROUTING)
    assert (response.status_code, response.json["code"], len(model.requests)) == (502, "model_error", calls)
    assert cause in response.json["detail"]
    assert SECRET not in response.text
    assert charge(client)["cost_micro_usd"] == 0


def test_a_call_that_never_arrived_costs_nothing(client, model):
    model.close()
    assert "cannot be reached" in client.post("/v1/verdict", data=ROUTING).json["detail"]
    assert charge(client)["cost_micro_usd"] == 0


@pytest.mark.parametrize(
    ("step", "status"),
    [
        (hang, 504),
        (trickle, 504),
        (hang_up, 502),
        (raw(200, "<html>", Content_Type="text/html"), 502),
        (raw(200, "{"), 502),
    ],
)
def test_a_call_that_was_sent_and_gave_no_usage_is_charged_an_estimate(client_with, model, step, status):
    client = client_with(EVALDESK_LLM_TIMEOUT="2")
    model.says(step)
    response = client.post("/v1/verdict", data=ROUTING)
    found = charge(client)
    assert (response.status_code, len(model.requests), found["estimated"]) == (status, 1, True)
    assert (
        0
        < response.json["usage"]["cost_micro_usd"]
        == found["cost_micro_usd"]
        < found["reserved_micro_usd"] / 3
    )


def test_a_busy_provider_is_tried_again_and_only_the_answer_is_charged(client, model):
    model.says(error(429, Retry_After="0.05"), error(500), VERDICT)
    assert client.post("/v1/verdict", data=ROUTING).json["reconciliation"]["attempts"] == 1
    assert charge(client)["cost_micro_usd"] == 4000


def test_a_server_without_strict_schemas_is_asked_more_simply(client, model):
    model.says(
        error(400, "json_schema is not supported"), error(400, "unknown field response_format"), VERDICT
    )
    assert client.post("/v1/verdict", data=ROUTING).status_code == 200
    kinds = [request["body"].get("response_format", {}).get("type") for request in model.requests]
    assert (kinds, charge(client)["cost_micro_usd"]) == (["json_schema", "json_object", None], 4000)


def test_an_earlier_attempt_is_charged_when_a_later_one_fails(client, model):
    model.says("not JSON", error(401))
    assert client.post("/v1/verdict", data=ROUTING).json["usage"]["cost_micro_usd"] == 4000
    assert charge(client)["cost_micro_usd"] == 4000


@pytest.mark.parametrize(
    ("usage", "estimated"), [(None, True), ({"prompt_tokens": -5}, True), (dict.fromkeys(USAGE, 0), False)]
)
def test_absent_usage_is_told_from_zero(client, model, usage, estimated):
    model.says(completion(VERDICT, usage))
    assert client.post("/v1/verdict", data=ROUTING).json["usage"]["estimated"] == estimated
    assert (charge(client)["cost_micro_usd"] > 0) == estimated


def test_each_token_is_priced_once(client_with, model):
    client = client_with(EVALDESK_LLM_PRICES="2,10,0.2,2.5")
    details = {
        "prompt_tokens_details": {"cached_tokens": 600, "cache_write_tokens": 100},
        "completion_tokens_details": {"reasoning_tokens": 150},
    }
    model.says(completion(VERDICT, USAGE | details))
    client.post("/v1/verdict", data=ROUTING)
    assert charge(client)["cost_micro_usd"] == 300 * 2 + 600 * 0.2 + 100 * 2.5 + 200 * 10


def test_the_reserve_covers_the_longest_attempts(client, model):
    """Even at a token for each byte sent, and the whole output cap each time."""

    def greedy(handler):
        sent = sum(len(message["content"].encode()) for message in model.requests[-1]["body"]["messages"])
        reply = {**VERDICT, "next_steps": [" ".join(f"é R{n}" for n in range(100, 9000))]}
        completion(reply, {"prompt_tokens": sent, "completion_tokens": 12_000})(handler)

    model.says(greedy)
    client.post("/v1/verdict", data=ROUTING)
    found = charge(client)
    assert (found["calls"], found["excess_micro_usd"]) == (3, 0)


def test_a_provider_that_reports_too_much_cannot_overdraw_a_key(client, model):
    model.says(completion(VERDICT, {"prompt_tokens": 10**9, "completion_tokens": 0}))
    charged = client.post("/v1/verdict", data=ROUTING).json["usage"]["cost_micro_usd"]
    found = charge(client)
    assert charged == found["reserved_micro_usd"] == 2 * 10**9 - found["excess_micro_usd"]


def test_openais_secrets_in_the_environment_go_to_no_other_server(client, model, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, SECRET)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {SECRET}\nauthorization: Bearer {SECRET}")
    model.says(VERDICT)
    assert client.post("/v1/verdict", data=ROUTING).status_code == 200
    assert SECRET not in str(model.requests[0]["headers"])
