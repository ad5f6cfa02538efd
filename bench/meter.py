"""The meter and the server under load and faults, on real processes with a scripted model on loopback."""

import http.client
import random
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from live import LiveRedis, LiveServer, wait_until
from runs import ROUTING, briefed, labelled, true_verdict
from scripted import ScriptedModel, after, completion
from tools import as_jsonl

from evaldesk.core.settings import Settings
from evaldesk.metering.ledger import issue_key
from evaldesk.metering.stores import open_ledger

VERDICT, CREDIT = true_verdict(briefed(ROUTING)), 50_000_000


class Rig:
    def __init__(self, stack, store, timeout):
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        self.stack, self.model = stack, ScriptedModel()
        stack.callback(self.model.close)
        self.redis = LiveRedis(folder) if store == "Redis" else None
        stack.callback(lambda: self.redis and self.redis.kill())
        self.env = {
            "EVALDESK_HOME": folder,
            "EVALDESK_REDIS_URL": self.redis.url if self.redis else "",
            "EVALDESK_RATE_LIMIT": "off",
            "EVALDESK_LLM_BASE_URL": self.model.url,
            "EVALDESK_LLM_PRICES": "2,10",
            "EVALDESK_LLM_TIMEOUT": str(timeout),
        }
        self.ledger = open_ledger(Settings.from_env(self.env))

    def serve(self, workers=1):
        server = LiveServer(self.env, "--workers", str(workers))
        self.stack.callback(server.kill)
        return server

    def books(self):
        return self.ledger.statement("team", 1000, None)


@contextmanager
def rig(store, timeout=120):
    with ExitStack() as stack:
        yield Rig(stack, store, timeout)


def race(store):
    with rig(store) as parts:
        servers, rng, used = [parts.serve(), parts.serve()], random.Random(1), []

        def answer(handler):
            usage = {
                "prompt_tokens": rng.randrange(1000, 3000),
                "completion_tokens": rng.randrange(9000, 12_000),
            }
            used.append(2 * usage["prompt_tokens"] + 10 * usage["completion_tokens"])
            completion(VERDICT if rng.random() < 0.7 else "not JSON", usage)(handler)

        parts.model.says(answer)
        credit = 3_000_000
        key = issue_key(parts.ledger, "team", credit)
        with ThreadPoolExecutor(200) as pool:
            statuses = Counter(
                pool.map(lambda n: servers[n % 2].send("/v1/verdict", ROUTING, key)[0], range(200))
            )
        books = parts.books()
        assert set(statuses) <= {200, 402, 502, 503}
        assert (
            books.spent_micro_usd
            == sum(used)
            == sum(charge.cost_micro_usd for charge in books.data)
            <= credit
        )
        assert (books.balance_micro_usd, books.held_micro_usd) == (credit - sum(used), 0)
        return (
            f"statuses {dict(sorted(statuses.items()))}; charged {sum(used):,} of {credit:,}, as the model "
            "counted"
        )


def crash(store, victim):
    """Five calls settle, and five are in flight at the kill."""
    with rig(store, timeout=8) as parts, ThreadPoolExecutor(5) as pool:
        server, release, key = parts.serve(), threading.Event(), issue_key(parts.ledger, "team", CREDIT)

        def call(number):
            with suppress(OSError, http.client.HTTPException):
                return server.send("/v1/verdict", ROUTING, key, Idempotency_Key=f"call-{number}")[0]

        parts.model.says(VERDICT)
        assert [call(number) for number in range(5)] == [200] * 5
        parts.model.says(after(release, completion(VERDICT)))
        calls = pool.map(call, range(5, 10))
        parts.model.wait_for(10)
        (parts.redis if victim == "Redis" else server).kill()
        release.set()
        assert list(calls) == [200 if victim == "Redis" else None] * 5
        if victim == "Redis":
            parts.redis.start()
        else:
            server = parts.serve()
        assert [call(number) for number in range(5)] == [200] * 5
        wait_until(lambda: not parts.books().held_micro_usd, 90)
        books = parts.books()
        ends = Counter(
            (charge.status, charge.estimated, charge.cost_micro_usd == 4000) for charge in books.data
        )
        settled, expired = ("settled", False, True), ("expired", True, False)
        assert ends == ({settled: 10} if victim == "Redis" else {settled: 5, expired: 5})
        assert books.balance_micro_usd == CREDIT - sum(charge.cost_micro_usd for charge in books.data)
        assert len(parts.model.requests) == 10
        return f"{ends[settled]} settled once, {ends[expired]} expired at an estimate, nothing left held"


def scoring_beside_lanes():
    body = as_jsonl(labelled(160, 15, 10, 15))
    with rig("SQLite") as parts, ThreadPoolExecutor(40) as pool:
        server, release, key = (
            parts.serve(workers=2),
            threading.Event(),
            issue_key(parts.ledger, "team", CREDIT),
        )

        def p95():
            times = []
            for _ in range(500):
                start = time.perf_counter()
                assert server.send("/v1/score", body)[0] == 200
                times.append(time.perf_counter() - start)
            return statistics.quantiles(times[50:], n=20)[-1]

        idle = p95()
        parts.model.says(after(release, completion(VERDICT)))
        calls = [pool.submit(server.send, "/v1/verdict", ROUTING, key) for _ in range(40)]
        parts.model.wait_for(40)
        loaded = p95()
        assert not any(call.done() for call in calls)
        release.set()
        assert {call.result()[0] for call in calls} == {200}
        assert loaded <= 2 * idle, (idle, loaded)
        return f"p95 {1000 * loaded:.1f} ms against {1000 * idle:.1f} ms idle: {loaded / idle:.2f}x"


if __name__ == "__main__":
    for store in ("SQLite", "Redis"):
        print(f"200 racing requests on {store}: {race(store)}", flush=True)
    for store, victim in (("SQLite", "the server"), ("Redis", "the server"), ("Redis", "Redis")):
        print(f"kill -9 of {victim}, on {store}: {crash(store, victim)}", flush=True)
    print(f"Scoring 200 rows beside 40 waiting lane calls: {scoring_beside_lanes()}")
