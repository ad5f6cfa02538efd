"""The openai SDK, through a live server's proxy, to a scripted model."""

import threading

import openai
import pytest
from live import wait_until
from scripted import USAGE, completion, hang, hang_up, raw, streamed

from evaldesk.metering.ledger import issue_key

HI = [{"role": "user", "content": "Hi"}]
TOOLS = [{"type": "function", "function": {"name": "find", "parameters": {"type": "object"}}}]
CALLED = [{"id": "t1", "type": "function", "function": {"name": "find", "arguments": '{"q": 1}'}}]


def test_the_sdk_works_plain_streamed_and_with_tools(serve, model, key):
    server, go_on = serve("--store", EVALDESK_LLM_API_KEY="the-providers-key"), threading.Event()
    create = openai.OpenAI(
        base_url=f"{server.url}/proxy/v1", api_key=key, max_retries=0
    ).chat.completions.create

    def newest():
        return server.send("/v1/calls", None, key)[1]["data"][0]

    model.says("Hello")
    assert (
        create(model="scripted", messages=HI, metadata={"user": "u1"}).choices[0].message.content == "Hello"
    )
    call = newest()
    assert (call["input"], call["output"], call["metadata"]["user"], call["cost_micro_usd"]) == (
        HI,
        "Hello",
        "u1",
        4000,
    )
    assert model.requests[0]["headers"]["Authorization"] == "Bearer the-providers-key"

    model.says(streamed({"content": "Hel"}, {"content": "lo"}, pause=go_on))
    stream = create(model="scripted", messages=HI, stream=True, timeout=10)
    assert next(stream).choices[0].delta.content == "Hel"  # While the model has yet to say the rest.
    go_on.set()
    assert ([chunk.choices[0].delta.content for chunk in stream], newest()["output"]) == (
        ["lo", None],
        "Hello",
    )

    model.says(completion(None, tool_calls=CALLED))
    assert (
        create(model="scripted", messages=HI, tools=TOOLS).choices[0].message.tool_calls[0].function.name
        == "find"
    )
    assert newest()["output"]["tool_calls"] == CALLED
    parts = [
        {"id": "t1", "function": {"name": "find", "arguments": '{"q"'}},
        {"function": {"arguments": ": 1}"}},
    ]
    model.says(streamed(*({"tool_calls": [{"index": 0, **part}]} for part in parts)))
    *_, last = create(
        model="scripted", messages=HI, tools=TOOLS, stream=True, stream_options={"include_usage": True}
    )
    assert (last.usage.completion_tokens, newest()["output"]["tool_calls"]) == (200, CALLED)

    model.says(raw(429, {"error": {"message": "Slow down, the-providers-key"}}, Retry_After=7))
    with pytest.raises(openai.RateLimitError, match=r"Slow down, \[redacted\]") as refusal:
        create(model="scripted", messages=HI)
    assert (refusal.value.response.headers["Retry-After"], "429" in newest()["error"]) == ("7", True)

    # A client that leaves in mid-stream is still charged what the model reports.
    go_on.clear()
    model.says(streamed(*[{"content": "x"}] * 50, pause=go_on))
    with create(model="scripted", messages=HI, stream=True) as stream:
        next(stream)
    go_on.set()
    wait_until(lambda: newest()["output"] == "x" * 50)
    books = server.send("/v1/usage", None, key)[1]
    assert (
        books["spent_micro_usd"],
        books["held_micro_usd"],
        any(each["estimated"] for each in books["data"]),
    ) == (20_000, 0, False)


def send(client, **body):
    return client.post("/proxy/v1/chat/completions", json={"model": "scripted", "messages": HI, **body})


@pytest.mark.parametrize(
    "body",
    [
        {"model": "unpriced"},
        {"n": 1000},
        {"max_tokens": -1},
        {"n_predict": 10**6},
        {"service_tier": "priority"},
        {"web_search_options": {}},
        {"tools": [{"type": "web_search"}]},
        {"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "data:,"}}]}]},
        {"messages": [{"role": "user", "content": "Hi", "images": ["abc"]}]},
    ],
    ids=str,
)
def test_what_could_cost_more_than_the_hold_is_refused(client_with, model, body):
    answer = send(client_with(stores=True), **body)
    assert (answer.status_code, bool(answer.json["error"]["message"]), model.requests) == (400, True, [])


def test_the_hold_covers_every_choice_at_the_models_own_price(client_with, model, ledger):
    model.says("Hello")
    client = client_with(
        stores=True, EVALDESK_LLM_MODEL_PRICES="dear=20,100", EVALDESK_LLM_MAX_OUTPUT_TOKENS="1000"
    )
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_key(ledger, 'small', 250_000)}"
    assert [send(client, model="dear", n=n, max_tokens=10**6).status_code for n in (3, 2)] == [402, 200]
    assert send(client, max_tokens=50).status_code == 200
    assert [(r["body"]["max_completion_tokens"], "max_tokens" in r["body"]) for r in model.requests] == [
        (1000, False),
        (50, False),
    ]
    assert client.get("/v1/usage").json["data"][1]["cost_micro_usd"] == 40_000


@pytest.mark.parametrize(
    ("step", "status", "estimated"),
    [
        (hang, 504, True),
        (hang_up, 502, True),
        (completion("Hi", usage=None), 200, True),
        (raw(401, "sk-ab***yz is wrong"), 502, None),
        (completion("Hi", USAGE), 200, False),
    ],
)
def test_a_fault_of_the_provider_leaves_the_books_right(client_with, model, step, status, estimated):
    model.says(step)
    client = client_with(stores=True, EVALDESK_LLM_TIMEOUT="1")
    answer, books = send(client), client.get("/v1/usage").json
    assert (answer.status_code, "sk-ab" in answer.text, books["held_micro_usd"]) == (status, False, 0)
    assert (books["spent_micro_usd"] > 0, books["data"][0]["estimated"]) == (
        estimated is not None,
        bool(estimated),
    )
    assert (client.get("/v1/calls").json["data"][0]["error"] is None) == (status == 200)


def test_the_sdk_is_told_that_only_chat_is_proxied(serve, key):
    with pytest.raises(openai.NotFoundError, match="chat/completions alone"):
        openai.OpenAI(base_url=f"{serve('--store').url}/proxy/v1", api_key=key).models.list()
