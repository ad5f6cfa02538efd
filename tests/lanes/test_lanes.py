"""Both lanes, through the real SDK, against a scripted server on loopback."""

import json
import re

import pytest
from runs import ROUTING, briefed, true_judge, true_verdict
from scripted import completion

VERDICT = true_verdict(briefed(ROUTING))
JUDGE = true_judge(briefed(ROUTING, "judge"))
RUN = {"run": ROUTING.decode()}


def test_a_true_verdict_is_returned_with_its_scoring_and_its_cost(client, model):
    model.says(VERDICT)
    answer = client.post("/v1/verdict", data=ROUTING).json
    assert (answer["lane"], answer["reply"]) == ("verdict", VERDICT)
    assert answer["scoring"] == client.post("/v1/score", data=ROUTING).json
    assert answer["reconciliation"] == {"ok": True, "attempts": 1, "mended": [], "caught": []}
    usage = answer["usage"]
    assert (usage["model"], usage["input_tokens"], usage["output_tokens"], usage["cost_micro_usd"]) == (
        "scripted",
        1000,
        200,
        4000,
    )


@pytest.mark.parametrize(("lane", "reply"), [("verdict", VERDICT), ("judge", JUDGE)])
def test_the_estimate_is_what_is_sent_and_reserved(client, model, lane, reply):
    model.says(reply)
    plan = client.post(f"/v1/estimate?lane={lane}", data=ROUTING).json
    assert model.requests == []
    answer = client.post(f"/v1/{lane}", json={**RUN, "lane": lane}).json
    sent = model.requests[0]["body"]
    assert (sent["messages"], sent["response_format"]["json_schema"]["schema"]) == (
        plan["messages"],
        plan["schema"],
    )
    assert set(sent) == {"model", "messages", "response_format", "max_completion_tokens"}
    assert answer["row_ids"] == plan["row_ids"]
    assert client.get("/v1/usage").json["data"][0]["reserved_micro_usd"] == plan["max_cost_micro_usd"]


def test_the_model_gets_its_violations_back(client, model):
    model.says({**VERDICT, "verdict": "ship"}, VERDICT)
    answer = client.post("/v1/verdict", data=ROUTING).json
    assert (answer["reconciliation"]["attempts"], answer["reconciliation"]["caught"]) == (
        2,
        ["verdict_not_allowed"],
    )
    assert answer["usage"]["cost_micro_usd"] == 8000
    assert "answer hold or fix_eval" in model.requests[1]["body"]["messages"][-1]["content"]


def test_after_three_attempts_the_reply_is_withheld_and_all_are_charged(client, model):
    model.says({**VERDICT, "headline": "A marvellous accuracy of 99.1%."})
    response = client.post("/v1/verdict", data=ROUTING)
    problem = response.json
    assert (response.status_code, problem["code"], len(model.requests)) == (502, "reply_not_reconciled", 3)
    assert [violation["path"] for violation in problem["violations"]] == ["headline"]
    assert (problem["scoring"]["gate"]["decision"], problem["usage"]["cost_micro_usd"]) == ("hold", 12000)
    assert "marvellous" not in response.text
    assert client.get("/v1/usage").json["balance_micro_usd"] == 5_000_000 - 12000


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (completion(VERDICT, finish="length"), "reply_cut"),
        (completion(None, refusal="No."), "reply_refused"),
        (completion(VERDICT, finish="content_filter"), "reply_refused"),
        (completion("I would hold."), "invalid_shape"),
        (completion(None), "invalid_shape"),
    ],
)
def test_a_cut_or_refused_reply_is_a_failed_attempt_that_is_charged(client, model, step, code):
    model.says(step, VERDICT)
    answer = client.post("/v1/verdict", data=ROUTING).json
    assert (answer["reconciliation"]["caught"], answer["usage"]["cost_micro_usd"]) == ([code], 8000)


def test_a_fence_and_a_reasoning_block_are_unwrapped(client, model):
    model.says(f'<think>{{"verdict": "ship"}}</think>\nHere:\n```json\n{json.dumps(VERDICT)}\n```')
    assert client.post("/v1/verdict", data=ROUTING).json["reply"] == VERDICT


def test_order_is_mended_in_a_lane_and_not_by_reconcile(client, model):
    shuffled = {**VERDICT, "findings": VERDICT["findings"][::-1]}
    model.says(shuffled)
    answer = client.post("/v1/verdict", data=ROUTING).json
    assert (answer["reply"], len(answer["reconciliation"]["mended"])) == (VERDICT, 1)
    checked = client.post("/v1/reconcile", json={**RUN, "lane": "verdict", "reply": shuffled}).json
    assert (checked["ok"], checked["violations"][0]["code"]) == (False, "findings_out_of_order")


def test_a_metric_said_twice_is_mended_but_not_one_said_two_ways(client, model):
    first = VERDICT["metrics"][0]
    model.says(
        *({**VERDICT, "metrics": [*VERDICT["metrics"], again]} for again in ({**first, "value": "9%"}, first))
    )
    answer = client.post("/v1/verdict", data=ROUTING).json
    assert (answer["reply"], answer["reconciliation"]["caught"]) == (VERDICT, ["metric_misquoted"])


def test_after_two_wrong_figures_the_schema_allows_none_but_the_headlines(client, model):
    wrong = {**VERDICT, "headline": "Accuracy is 91.4%."}
    model.says(wrong, wrong, VERDICT)
    client.post("/v1/verdict", data=ROUTING)
    fields = model.requests[2]["body"]["response_format"]["json_schema"]["schema"]["properties"]
    headline, step = fields["headline"]["pattern"], fields["next_steps"]["items"]["pattern"]
    assert [bool(re.match(headline, text)) for text in ("Accuracy is 83.3%.", "Accuracy is 91.4%.")] == [
        True,
        False,
    ]
    assert [bool(re.match(step, text)) for text in ("Read R18.", "Add 50 rows.")] == [True, False]


def with_weights(*weights, prompt=JUDGE["prompt"]):
    criteria = [{**c, "weight": w} for c, w in zip(JUDGE["criteria"], weights, strict=True)]
    return {**JUDGE, "criteria": criteria, "prompt": prompt}


@pytest.mark.parametrize(
    ("given", "mended"),
    [((5, 3, 2), [50, 30, 20]), ((0.5, 0.3, 0.2), [50, 30, 20]), ((1, 1, 1), [34, 33, 33])],
)
def test_weights_and_a_missing_placeholder_are_mended(client, model, given, mended):
    model.says(with_weights(*given, prompt=JUDGE["prompt"].replace("{{output}}", "")))
    answer = client.post("/v1/judge", data=ROUTING).json
    assert [criterion["weight"] for criterion in answer["reply"]["criteria"]] == mended
    assert answer["reply"]["prompt"].endswith("<output>\n{{output}}\n</output>")
    assert (answer["reconciliation"]["attempts"], len(answer["reconciliation"]["mended"])) == (1, 2)


def test_weights_that_the_prompt_states_are_not_mended(client, model):
    model.says(with_weights(5, 3, 2, prompt=JUDGE["prompt"] + " Truth (weight 5)"))
    assert [found["code"] for found in client.post("/v1/judge", data=ROUTING).json["violations"]] == [
        "weights_not_100"
    ]


@pytest.mark.parametrize("whole_answer", [False, True])
def test_a_judge_after_a_verdict_covers_its_failure_modes(client, model, whole_answer):
    covering = true_judge(briefed(ROUTING, "judge", VERDICT))
    model.says(VERDICT, JUDGE, covering)
    first = client.post("/v1/verdict", data=ROUTING).json
    answer = client.post("/v1/judge", json={**RUN, "verdict": first if whole_answer else first["reply"]}).json
    assert (answer["reply"], answer["reconciliation"]["caught"]) == (covering, ["failure_mode_uncovered"])
    assert "Keyword bias" in model.requests[1]["body"]["messages"][1]["content"]
    bars = client.post("/v1/score", json={**RUN, "options": {"ship_bar": answer["reply"]["ship_bars"]}}).json[
        "ship_bars"
    ]
    assert [bar["cleared"] for bar in bars] == [False]


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("/v1/judge", {**RUN, "verdict": {**VERDICT, "verdict": "ship"}}, "verdict_not_reconciled"),
        ("/v1/verdict", {"run": [{"expected": "", "output": "a"}]}, "no_scored_rows"),
        ("/v1/verdict", {"run": "a,b\n1,2\n"}, "no_usable_columns"),
        ("/v1/verdict", {**RUN, "lane": "judge"}, "invalid_option"),
    ],
)
def test_bad_input_is_never_charged(client, model, path, body, code):
    response = client.post(path, json=body)
    assert (response.status_code, response.json["code"]) == (422, code)
    assert (model.requests, client.get("/v1/usage").json["data"]) == ([], [])


def test_without_prices_the_lanes_say_what_to_set_and_the_rest_works(client_with, model):
    client = client_with(EVALDESK_LLM_PRICES="")
    response = client.post("/v1/verdict", data=ROUTING)
    assert (response.status_code, response.json["code"], model.requests) == (503, "model_not_configured", [])
    assert "EVALDESK_LLM_PRICES" in response.json["detail"]
    assert client.post("/v1/estimate?lane=verdict", data=ROUTING).json["max_cost_micro_usd"] is None
