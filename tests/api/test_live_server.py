"""What only shows under gunicorn."""

import http.client
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest
from runs import ROUTING, briefed, true_verdict
from scripted import after, completion

from evaldesk.metering.ledger import issue_key

VERDICT = true_verdict(briefed(ROUTING))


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
    for _ in range(600):
        if not (usage := server.send("/v1/usage", key=key)[1])["held_micro_usd"]:
            break
        time.sleep(0.05)
    assert (usage["held_micro_usd"], usage["spent_micro_usd"]) == (0, 4000)


@pytest.mark.parametrize("chunked", [True, False])
def test_a_body_over_the_limit_is_refused_and_not_cut(serve, chunked):
    server = serve(EVALDESK_MAX_BYTES=str(len(ROUTING)))
    for body, status in ((ROUTING, 200), (ROUTING + b"\n", 413), (ROUTING * 3, 413)):
        found = server.send("/v1/score", iter([body]) if chunked else body)
        assert found[0] == status
    assert "EVALDESK_MAX_BYTES" in found[1]["detail"]
