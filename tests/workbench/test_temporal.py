import base64
import json
import re
import shutil

import pytest
from evals import PROMPT, label_for, quality, write_eval
from live import LiveTemporal
from on_temporal import CONCURRENCY, start_worker, with_a_worker_killed
from scripted import by_prompt


@pytest.fixture(scope="module")
def temporal():
    if not shutil.which("temporal"):
        pytest.skip("needs temporal on PATH")
    server = LiveTemporal()
    yield server
    server.stop()


@pytest.mark.parametrize("database", ["postgres"])
def test_a_killed_worker_changes_no_figure(temporal, env, model, tmp_path):
    there, calls, here = with_a_worker_killed(tmp_path, 240, temporal, env, model)
    assert (quality(there), there["counts"]["passed"]) == (quality(here), 216)
    assert 240 <= calls <= 240 + CONCURRENCY
    history = temporal.ask(
        "workflow", "show", "-w", f"{there['execution']['id']}-answer-0", "-o", "json"
    ).stdout
    payloads = b"".join(map(base64.b64decode, re.findall(r'"data": ?"([^"]+)"', history))).decode()
    assert (there["execution"]["id"] in payloads, "case " in payloads) == (True, False)


def test_workers_grade_too_and_keep_to_the_cap(temporal, env, model, command):
    model.says(
        by_prompt(
            lambda prompt: label_for(prompt) if prompt.startswith("Route") else {"reason": "So.", "score": 5}
        )
    )
    write_eval(".", 110, f'graders = ["relevance"]\nmax_cost = 0.3\n{PROMPT}max_output_tokens = 300')
    worker, flags = (
        start_worker(temporal, env),
        ("run", "eval.toml", "--temporal", temporal.address, "--json"),
    )
    try:
        assert "max_cost_reached" in command(*flags).stderr
        assert 70 <= len(model.requests) <= 75  # At 4,000 each.
        own = json.loads(command(*flags, "--max-cost", "5").stdout)["execution"]
        assert (own["status"], own["model_calls"], len(model.requests)) == ("finished", 220, 220)
        assert "actor_changed" in command(*flags, EVALDESK_LLM_MODEL="another").stderr
    finally:
        worker.terminate()
        worker.communicate()
    assert worker.returncode == 0
