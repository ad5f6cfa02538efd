import base64
import json
import os
import re
import shutil
import subprocess

import pytest
from evals import PROMPT, label_for, quality, write_eval
from live import COMMAND, LiveTemporal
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


def test_a_worker_runs_the_code_as_it_is_now(temporal, env, tmp_path):
    def passed(module):
        file = write_eval(tmp_path, 4, f'[actor]\npython = "{module}.py:answer"')
        flags = [COMMAND, "run", file, "--temporal", temporal.address, "--json"]
        return json.loads(subprocess.check_output(flags, env=os.environ | env))["counts"]["passed"]

    (tmp_path / "app.py").write_text(
        "from rules import RIGHT\nanswer = lambda e: e['expected'] if RIGHT else 'x'"
    )
    (tmp_path / "other.py").write_text("answer = lambda e: 'a'")
    (tmp_path / "rules.py").write_text("RIGHT = True")
    with start_worker(temporal, env) as worker:
        try:
            assert (passed("app"), passed("other")) == (4, 2)
            (tmp_path / "rules.py").write_text("RIGHT = False")
            assert passed("app") == 0
        finally:
            worker.terminate()


@pytest.mark.parametrize("function", ["../src/shop/main.py:answer", "shop.main:answer"])
def test_a_worker_follows_watched_files_and_a_package_elsewhere(temporal, env, tmp_path, function):
    def passed(changes):
        for name, text in changes.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        file = write_eval(tmp_path / "evals", 4, f'[actor]\npython = "{function}"\nwatch = ["*.txt"]')
        flags = [COMMAND, "run", file, "--temporal", temporal.address, "--json", "--reuse"]
        return json.loads(subprocess.check_output(flags, env=os.environ | env))["counts"]["passed"]

    env = env | {"PYTHONPATH": os.pathsep.join(str(tmp_path / each) for each in ("src", "lib"))}
    files = {
        "evals/prompt.txt": "a",
        "lib/cleaning/__init__.py": "clean = str.strip",
        "src/shop/__init__.py": "",
        "src/shop/prompts.py": f"TEXT = open({str(tmp_path / 'evals/prompt.txt')!r}).read()",
        "src/shop/main.py": (
            "import cleaning\nfrom .prompts import TEXT\nanswer = lambda e: cleaning.clean(TEXT)"
        ),
    }
    with start_worker(temporal, env) as worker:
        try:
            assert passed(files) == 2
            assert passed({"evals/prompt.txt": "neither"}) == 0
            assert passed({"lib/cleaning/__init__.py": "clean = lambda text: 'b'"}) == 2
        finally:
            worker.terminate()


def test_a_run_that_workers_may_be_at_is_not_resumed_beside_them(temporal, env, command, model):
    write_eval(".", 4)
    flags = [COMMAND, "run", "eval.toml", "--temporal", temporal.address, "--task-queue", "unattended"]
    with subprocess.Popen(flags, env=os.environ | env, stderr=subprocess.PIPE) as run:
        assert any(b"waits for" in line for line in run.stderr)
        run.kill()
    assert ("run_in_progress" in command("run", "eval.toml").stderr, model.requests) == (True, [])
