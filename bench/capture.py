"""Taking in calls, the proxy's delay, and a page of calls as the store grows. All on SQLite.

Usage: python bench/capture.py [intake] [proxy] [pages]
"""

import http.client
import json
import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from live import LiveServer
from slow_model import slow_model

from evaldesk.api.app import create_app
from evaldesk.core.settings import Settings
from evaldesk.metering.ledger import issue_key
from evaldesk.metering.stores import open_ledger
from evaldesk.workbench.capture.record import Record
from evaldesk.workbench.capture.selection import tag
from evaldesk.workbench.store import tables

LEAST_A_SECOND, MOST_DELAY, MOST_GROWTH = 1000, 1.1, 2
WORDS = "order refund parcel invoice late broken please thanks account login when where how much".split()  # noqa: SIM905


@contextmanager
def a_key(url="http://127.0.0.1:9/v1"):
    with tempfile.TemporaryDirectory() as folder:
        env = {
            "EVALDESK_HOME": folder,
            "EVALDESK_LLM_BASE_URL": url,
            "EVALDESK_LLM_PRICES": "2,10",
            "EVALDESK_RATE_LIMIT": "100000/minute",
        }
        env |= {"EVALDESK_REDIS_URL": "", "EVALDESK_DATABASE_URL": ""}
        yield env, issue_key(open_ledger(Settings.from_env(env)), "team", 10**9)


def intake(batches=200, size=100):
    rng = random.Random(0)

    def call():
        given, said = (" ".join(rng.choices(WORDS, k=words)) for words in (60, 120))
        return {
            "input": [{"role": "user", "content": given}],
            "output": said,
            "model": "m",
            "latency_ms": 400,
            "metadata": {"user": rng.randrange(1000), "feature": "support"},
        }

    bodies = [json.dumps([call() for _ in range(size)]) for _ in range(batches)]
    with a_key() as (env, key):
        server = LiveServer(env, "--store")
        try:
            server.send("/v1/scorers", json.dumps({"grader": {"type": "length", "max": 800}}), key)
            started = time.perf_counter()
            stored = sum(server.send("/v1/calls", body, key)[1]["stored"] for body in bodies)
            rate = stored / (time.perf_counter() - started)
        finally:
            server.kill()
    print(
        f"{rate:,.0f} calls a second of {len(bodies[0]) // size:,} bytes, from one client in batches "
        f"of {size}, with a scorer at work."
    )
    return stored == batches * size and rate >= LEAST_A_SECOND


def proxy(turns=60):
    body = json.dumps({"messages": [{"role": "user", "content": " ".join(WORDS * 20)}]})
    with slow_model(0.2) as url, a_key(url) as (env, key):
        server = LiveServer(env, "--store")
        ways = {"/v1/chat/completions": urlsplit(url).port, "/proxy/v1/chat/completions": server.port}
        lines, times = (
            {path: http.client.HTTPConnection("127.0.0.1", port) for path, port in ways.items()},
            {path: [] for path in ways},
        )
        try:
            for path in [*ways] * turns:
                started = time.perf_counter()
                lines[path].request("POST", path, body, {"Authorization": f"Bearer {key}"})
                assert b"choices" in lines[path].getresponse().read()
                times[path].append(time.perf_counter() - started)
        finally:
            server.kill()
    direct, through = (statistics.median(each) for each in times.values())
    print(
        f"The proxy: {1000 * through:.0f} ms against {1000 * direct:.0f} ms, which adds "
        f"{through / direct - 1:.1%}."
    )
    return through / direct <= MOST_DELAY


def fill(store, numbers):
    """Straight into the tables, as a million calls would take minutes by the front door."""
    for at in range(0, len(numbers), 20_000):
        part = numbers[at : at + 20_000]
        rows = [
            {
                "number": n + 1,
                "project": "key:team",
                "id": f"c{n}",
                "time": n,
                "received_at": n,
                "model": f"m{n % 50}",
                "failed": False,
                "lot": random.random(),
                "passed": n % 20 > 0,
                "score": float(n % 20 > 0),
                "record": Record(f"Question {n}", "An answer.", "api", f"c{n}", n),
            }
            for n in part
        ]
        with store.writing() as db:
            db.execute(tables.calls.insert(), rows)
            db.execute(
                tables.call_tags.insert(),
                [{"call": n + 1, "tag": tag("key:team", "user", str(n % 1000)), "time": n} for n in part],
            )


def pages(sizes=(100_000, 1_000_000)):
    queries = [
        "calls?",
        "calls?cursor=50000_50001",
        "calls?until=50000",
        "calls?model=m7",
        "calls?metadata.user=7",
        "calls?passed=false",
        "calls?max_score=0.5",
        "review?",
    ]
    found = {query: [] for query in queries}
    with a_key() as (env, key):
        app = create_app(Settings.from_env(env), store=True)
        client = app.test_client()
        for before, size in zip((0, *sizes), sizes, strict=False):
            fill(app.extensions["evaldesk.stored"].store, range(before, size))
            for query in queries:
                times = []
                for _ in range(41):
                    started = time.perf_counter()
                    assert (
                        len(
                            client.get(
                                f"/v1/{query}&limit=50", headers={"Authorization": f"Bearer {key}"}
                            ).json["data"]
                        )
                        == 50
                    )
                    times.append(time.perf_counter() - started)
                found[query].append(statistics.median(times))
    for query, (small, large) in found.items():
        print(
            f"/v1/{query:26} {1000 * small:5.1f} ms at {sizes[0]:,}, and {large / small:.2f} times "
            f"that at {sizes[1]:,}."
        )
    return all(large <= MOST_GROWTH * small for small, large in found.values())


if __name__ == "__main__":
    met = [trial() for trial in (intake, proxy, pages) if trial.__name__ in sys.argv[1:] or not sys.argv[1:]]
    sys.exit(not all(met))
