"""An OpenAI-compatible server on loopback that says what it is told to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 1000, "completion_tokens": 200}


def completion(content, usage=USAGE, finish="stop", **message):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": text, **message},
    }
    return raw(200, {"id": "c", "object": "chat.completion", "choices": [choice], "usage": usage})


def raw(status, body, **headers):
    def step(handler):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        handler.send_response(status)
        sent = {"Content_Type": "application/json", "Content_Length": len(data), **headers}
        for name, value in sent.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return step


def by_prompt(answer):
    """Answers with what `answer` makes of the last message: a step, or a completion's content."""

    def step(handler):
        found = answer(handler.body["messages"][-1]["content"])
        (found if callable(found) else completion(found))(handler)

    return step


def streamed(*deltas, usage=USAGE, pause=None):
    """A stream of these deltas, with the usage if it was asked for. It waits for `pause` after the first."""

    def step(handler):
        handler.send_response(200)
        handler.send_header("Content-Type", "text/event-stream")
        handler.end_headers()
        chunks = [{"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
        chunks.append({"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]})
        if usage and handler.body.get("stream_options", {}).get("include_usage"):
            chunks.append({"choices": [], "usage": usage})
        for chunk in chunks:
            handler.wfile.write(
                f"data: {json.dumps({'id': 'c', 'object': 'chat.completion.chunk', **chunk})}\n\n".encode()
            )
            if pause:
                pause.wait(60)
        handler.wfile.write(b"data: [DONE]\n\n")

    return step


def hang_up(handler):
    handler.close_connection = True


def hang(handler):
    handler.server.closing.wait(60)


def trickle(handler):
    handler.send_response(200)
    handler.send_header("Content-Length", "100000")
    handler.end_headers()
    while not handler.server.closing.wait(0.1):
        handler.wfile.write(b" ")


def after(event, step):
    def wait_then(handler):
        event.wait(60)
        step(handler)

    return wait_then


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        data = self.rfile.read(int(self.headers["Content-Length"]))
        body = json.loads(data) if "json" in self.headers["Content-Type"] else None
        with self.server.arrived:
            self.server.requests.append(
                {"path": self.path, "headers": self.headers, "body": body, "raw": data}
            )
            steps = self.server.steps
            step = steps.pop(0) if len(steps) > 1 else steps[0]
            self.server.arrived.notify_all()
        self.body = body
        with suppress(ConnectionError):
            step(self)

    def log_message(self, *_):
        pass


class ScriptedModel(ThreadingHTTPServer):
    """Takes its steps in order, and repeats the last. A dict or a text is a completion with that content."""

    request_queue_size = 512

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.steps = [], [raw(400, "no script")]
        self.arrived, self.closing = threading.Condition(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def says(self, *steps):
        self.steps = [step if callable(step) else completion(step) for step in steps]

    def wait_for(self, requests):
        with self.arrived:
            assert self.arrived.wait_for(lambda: len(self.requests) >= requests, 60)

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
