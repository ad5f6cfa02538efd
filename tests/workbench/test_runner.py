import json
import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest
from evals import PROMPT, asked, label_for, number_in, routes, write_eval
from live import COMMAND
from scripted import after, by_prompt, raw
from standardwebhooks import Webhook

import evaldesk
from evaldesk.workbench.runner import starting

CALL = 4000


@pytest.fixture
def run(command, model):
    model.says(routes)

    def run(*flags, **more):
        done = command("run", "eval.toml", "--json", *flags, **more)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.mark.both_databases
def test_the_smallest_file_is_run_traced_metered_and_scored(run, command):
    write_eval(".", 20, note="a\x00b")
    scoring = run()
    own = scoring["execution"]
    assert (scoring["metrics"]["accuracy"]["value"], own["status"], own["cost_micro_usd"]) == (
        0.9,
        "finished",
        20 * CALL,
    )
    assert own["latency"]["p95_ms"] >= own["latency"]["p50_ms"] > 0
    assert [each["spent_micro_usd"] for each in json.loads(command("keys", "list", "--json").stdout)] == [
        20 * CALL
    ]
    trace = json.loads(command("runs", "export", "routing", "--format", "traces").stdout.splitlines()[3])
    assert (trace["row"], trace["messages"][0]["content"], trace["answer"], trace["cost_micro_usd"]) == (
        "R4",
        "Route: case 3",
        "b",
        CALL,
    )
    assert evaldesk.score(command("runs", "export", own["id"]).stdout_bytes)["metrics"] == scoring["metrics"]
    assert json.loads(command("runs", "show", own["id"], "--json").stdout) == scoring
    assert all(
        own["id"] in command("runs", *words).stdout
        for words in (["list"], ["show", "routing"], ["delete", own["id"]])
    )
    assert command("runs", "list", "--json").stdout.strip() == "[]"


@pytest.mark.both_databases
def test_after_kill_9_the_same_command_does_each_example_once(run, command, model, env):
    write_eval(".", 60, f"concurrency = 4\n{PROMPT}")
    release = threading.Event()
    model.says(*[routes] * 30, after(release, routes))
    process = subprocess.Popen([COMMAND, "run", "eval.toml"], env=os.environ | env, stderr=subprocess.DEVNULL)
    model.wait_for(34)
    assert "run_in_progress" in command("run", "eval.toml").stderr
    process.kill()
    process.wait()
    release.set()
    assert run()["counts"] == {"passed": 54, "failed": 6, "unscored": 0, "empty": 0}
    ids = [json.loads(line)["id"] for line in command("runs", "export", "routing").stdout.splitlines()]
    assert (ids, len(set(asked(model))), len(model.requests)) == ([f"c{n}" for n in range(60)], 60, 64)
    assert len(json.loads(command("runs", "list", "--json").stdout)) == 1


def test_errors_are_misses_and_are_tried_again(run, model):
    write_eval(".", 8)
    model.says(by_prompt(lambda prompt: raw(400, "no") if number_in(prompt) < 2 else label_for(prompt)))
    first = run()
    assert (first["counts"]["empty"], first["execution"]["status"]) == (2, "incomplete")
    model.says(routes)
    second = run()
    assert (second["execution"]["id"], second["counts"]["passed"], len(model.requests)) == (
        first["execution"]["id"],
        8,
        10,
    )


@pytest.mark.parametrize("change", ["prompt", "dataset", "model", "repeats"])
def test_a_change_is_a_new_run_and_never_a_mix(run, model, change):
    write_eval(".", 4)
    model.says(raw(400, "no"), routes)
    first = run()["execution"]
    text = {"prompt": PROMPT.replace("Route", "Send"), "repeats": f"repeats = 2\n{PROMPT}"}.get(
        change, PROMPT
    )
    write_eval(".", 4, text, **({"topic": "new"} if change == "dataset" else {}))
    second = run(EVALDESK_LLM_MODEL="another" if change == "model" else "scripted")["execution"]
    assert (second["id"] != first["id"], len(model.requests)) == (True, 4 + second["steps"])


def test_answers_are_reused_only_on_request_and_repeats_stay_apart(run, model):
    write_eval(".", 3, f"repeats = 2\nconcurrency = 1\n{PROMPT}")
    model.says("a", "b")
    first = run()
    assert (run()["execution"]["reused"], len(model.requests), first["by_input"]["inputs"]) == (0, 12, 3)
    write_eval(".", 4, f"repeats = 3\n{PROMPT}")
    assert run("--reuse")["execution"]["reused"] == 6
    assert Counter(map(number_in, asked(model)[12:])) == {0: 1, 1: 1, 2: 1, 3: 3}


def test_regrading_costs_only_the_grader(run, model):
    write_eval(".", 5)
    first = run()["execution"]
    write_eval(".", 5, f'graders = ["correctness", "exact"]\n{PROMPT}')
    model.says({"reason": "So.", "score": 5})
    for _ in range(2):
        own = run("--regrade")["execution"]
        assert (own["id"], len(model.requests), own["grading_cost_micro_usd"]) == (first["id"], 10, 5 * CALL)


def test_a_baseline_run_is_gated_against_and_its_grades_are_not_bought_again(run, command, model):
    text = f'baseline = "previous"\ngraders = [{{prompt = "Judge {{{{input}}}}: {{{{output}}}}"}}]\n{PROMPT}'

    def answer(prompt):
        if prompt.startswith("Judge"):
            return {"reason": "So.", "verdict": "fail" if "worse" in prompt else "pass"}
        return "worse" if prompt == "Send: case 1" else "fine"

    model.says(by_prompt(answer))
    write_eval(".", 4, text)
    first = run()["execution"]["id"]
    write_eval(".", 4, text.replace("Route", "Send"))
    done = command("run", "eval.toml", "--gate")
    assert (done.exit_code, len(model.requests), f"The baseline is {first}" in done.stdout) == (
        1,
        8 + 5,
        True,
    )
    back = json.loads(command("runs", "compare", first, "routing", "--json").stdout)
    assert (back["comparison"]["wins"], back["gate"]["decision"]) == (1, "ship")
    assert evaldesk.score(command("runs", "export", "routing").stdout_bytes)["counts"]["failed"] == 1


def test_running_a_held_change_again_does_not_ship_it(run, command, model):
    write_eval(".", 10, f'baseline = "previous"\n{PROMPT}')
    good = run()["execution"]["id"]
    model.says("a")
    first, second = run(), run()
    assert [(each["gate"]["decision"], each["execution"]["baseline_run"]) for each in (first, second)] == [
        ("hold", good)
    ] * 2
    accepted = run("--baseline", second["execution"]["id"])["execution"]["id"]
    assert run()["execution"]["baseline_run"] == accepted
    write_eval(".", 10, f'baseline = "previous"\nrepeats = 2\n{PROMPT}')
    assert ("do not pair" in command("run", "eval.toml").stderr, len(model.requests)) == (True, 50)


def test_a_first_run_that_was_held_is_no_baseline(run):
    write_eval(".", 10, f'baseline = "previous"\n{PROMPT}', expected="b", baseline="b")
    assert [(each["gate"]["decision"], each["execution"]["baseline_run"]) for each in (run(), run())] == [
        ("hold", None)
    ] * 2


def test_a_run_without_answers_is_no_baseline(run, endpoint):
    endpoint.says(raw(500, ""))
    write_eval(".", 4, f'baseline = "previous"\n[actor]\nurl = "{endpoint.url}"')
    run()
    endpoint.says(raw(200, {"output": "a"}))
    assert run("--new")["execution"]["baseline_run"] is None


def test_a_changed_dataset_is_not_regraded_unseen(run, command):
    write_eval(".", 4)
    first = run()["execution"]["id"]
    write_eval(".", 5)
    assert "actor_changed" in command("run", "eval.toml", "--regrade").stderr
    assert "Its own examples" in command("run", "eval.toml", "--regrade", first).stderr


def test_an_endpoint_without_a_version_is_asked_anew_after_an_hour(run, endpoint, monkeypatch):
    endpoint.says(
        lambda call: (raw(500, "") if call.body["input"] == "case 0" else raw(200, {"output": "a"}))(call)
    )
    write_eval(".", 4, f'[actor]\nurl = "{endpoint.url}"')
    assert (run()["execution"]["id"] == run()["execution"]["id"], len(endpoint.requests)) == (True, 5)
    monkeypatch.setattr(starting, "FRESH_FOR", 0)
    assert (run()["execution"]["errors"], len(endpoint.requests)) == (1, 9)


@pytest.mark.parametrize(
    "more", [{}, {"baseline": "a"}, {"relevant": ["a"]}, {"relevant": ["a"], "baseline": ["b"]}]
)
def test_an_export_scores_as_its_run_does(run, command, more):
    write_eval(".", 10, **more)
    scoring = run()
    for kind in ("jsonl", "csv"):
        again = evaldesk.score(command("runs", "export", "routing", "--format", kind).stdout_bytes)
        assert [again[part] for part in ("metrics", "comparison")] == [
            scoring["metrics"],
            scoring["comparison"],
        ]
        assert again["gate"]["decision"] == scoring["gate"]["decision"]
    for kind in ("markdown", "html"):
        assert "for 10 model calls" in command("runs", "export", "routing", "--format", kind).stdout


def test_a_signal_saves_the_steps_in_flight_and_a_second_leaves_them(command, model, env):
    def stopped(*signals):
        asked = len(model.requests)
        with subprocess.Popen(
            [COMMAND, "run", "eval.toml"], env=os.environ | env, stderr=subprocess.PIPE
        ) as run:
            model.wait_for(asked + 4)
            for each in signals:
                run.send_signal(each)
                if each == signal.SIGTERM:
                    assert any(b"Stopping" in line for line in run.stderr)
            if len(signals) == 1:
                go_on.set()
            return run.wait(30)

    write_eval(".", 20)
    model.says(after(go_on := threading.Event(), routes))
    assert stopped(signal.SIGTERM) == 130
    (entry,) = json.loads(command("runs", "list", "--json").stdout)
    assert (entry["status"], entry["answered"]) == ("stopped", 4)
    go_on.clear()
    assert stopped(signal.SIGTERM, signal.SIGINT) == 130
    go_on.set()


def test_a_baseline_can_be_an_export(run):
    write_eval(".", 10, f'baseline = "old.csv"\n{PROMPT}')
    Path("old.csv").write_text(
        "id,prediction\n" + "".join(f"c{n},{'ab'[n % 2]}\n" for n in reversed(range(10)))
    )
    assert run()["comparison"]["regression_ids"] == ["R10"]


def test_the_cap_stops_a_run_which_then_gives_no_decision(run, command, model):
    write_eval(".", 30, f"max_cost = 0.05\nship_bar = 0.1\n{PROMPT}max_output_tokens = 500")
    for _ in range(2):
        done = command("run", "eval.toml", "--gate")
        assert (done.exit_code, done.stdout, "max_cost_reached" in done.stderr, len(model.requests)) == (
            2,
            "",
            True,
            12,
        )
    assert command("runs", "show", "routing", "--gate").exit_code == 3
    assert (run("--max-cost", "1")["counts"]["passed"], len(model.requests)) == (27, 30)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[actor]\nprompt = "{{inptu}}"', 'Did you mean "input"'),
        ('[actor]\npromt = "{{input}}"', 'Did you mean "prompt"'),
        (f"concurency = 2\n{PROMPT}", 'Did you mean "concurrency"'),
        (f'ship_bar = "mrr >= 0.5"\n{PROMPT}', "mrr"),
        (f'baseline = "gone.csv"\n{PROMPT}', "neither a file nor"),
        (f'graders = ["faithfulness"]\n{PROMPT}', "context"),
        (f'columns = {{expected = ""}}\n{PROMPT}', "no expected column"),
        (f'webhook = "http://127.0.0.1:9"\n{PROMPT}', "EVALDESK_WEBHOOK_SECRET"),
        ('[actor]\npython = "nowhere.py:answer"', "ModuleNotFoundError"),
        ('[actor]\nurl = "http://127.0.0.1:9"\nheaders = {a = "${UNSET_HERE}"}', "UNSET_HERE"),
        ("", "no actor"),
        ('[actor]\nprompt = "{input}"', "the same for every example"),
    ],
)
def test_a_file_that_cannot_work_is_refused_before_any_call(command, model, text, words):
    done = command("run", write_eval(".", 4, text))
    assert (done.exit_code, words in done.stderr, model.requests) == (2, True, []), done.stderr


ACTOR = """
import asyncio
from own_rules import RIGHT

def plain(example):
    print("noise")
    if example["id"] == "c3":
        raise KeyError("boom")
    return {"output": example["expected"] if RIGHT else "x", "metrics": {"steps": 2}, "context": "c"}

async def asking(example, ask):
    await asyncio.sleep(0)
    return await ask(example["input"])

def lazy(example):
    from later import ANSWER
    return iter([ANSWER]) if example["id"] == "c0" else ANSWER

def total(results):
    return {"steps": sum(each["metrics"].get("steps", 0) for each in results)}
"""


def test_python_actors(tmp_path, env, model):
    def run(text):
        done = subprocess.run(
            [COMMAND, "run", write_eval(tmp_path, 4, text), "--json"],
            env=os.environ | env,
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    (tmp_path / "app.py").write_text(ACTOR)
    (tmp_path / "own_rules.py").write_text("RIGHT = True")
    text = '[actor]\npython = "app.py:plain"\naggregate = "app:total"'
    first = run(text)
    own = first["execution"]
    assert (first["counts"]["passed"], own["metrics"], own["aggregate"]) == (3, {"steps": 2}, {"steps": 6})
    assert own["common_errors"] == {"KeyError: 'boom' (app.py:8)": 1}
    (tmp_path / "own_rules.py").write_text("RIGHT = False  # A module that the actor imports is part of it.")
    assert run(text)["counts"]["passed"] == 0
    for answer, passed in (("b", 2), ("no", 0)):
        (tmp_path / "later.py").write_text(f"ANSWER = {answer!r}")
        found = run('[actor]\npython = "app.py:lazy"')
        assert (found["counts"]["passed"], found["execution"]["errors"]) == (passed, 1)
    model.says(routes)
    assert run('[actor]\npython = "app.py:asking"')["execution"]["cost_micro_usd"] == 4 * CALL


def test_an_http_actor(run, command, endpoint, env):
    def answer(handler):
        step = (
            raw(500, "down")
            if handler.body["q"] == "case 0"
            else raw(200, {"data": [{"ids": handler.body["docs"]}]})
        )
        step(handler)

    endpoint.says(raw(429, "", Retry_After=0), answer)
    actor = (
        f'url = "{endpoint.url}"\noutput = "data.0.ids"\nheaders = {{Authorization = "${{TOKEN}}"}}\nbody '
        '= {q = "{{input}}", docs = "{{docs}}"}'
    )
    write_eval(".", 4, f"[actor]\n{actor}", docs=["x", "d"], relevant=["d"])
    scoring = run(TOKEN="a-secret-token")
    assert (scoring["metrics"]["mrr"]["value"], scoring["execution"]["common_errors"]) == (
        0.375,
        {"The endpoint answered 500.": 1},
    )
    assert endpoint.requests[0]["headers"]["Authorization"] == "a-secret-token"
    assert not any(
        b"a-secret-token" in path.read_bytes() for path in Path(env["EVALDESK_HOME"]).glob("*.sqlite3*")
    )


def test_the_webhook_is_signed_and_sent_again(run, endpoint):
    secret = "whsec_c2VjcmV0IG9mIHRoZSB0ZXN0"
    endpoint.says(raw(503, ""), raw(200, ""))
    write_eval(".", 2, f'webhook = "{endpoint.url}"\nship_bar = 0.1\n{PROMPT}')
    run(EVALDESK_WEBHOOK_SECRET=secret)
    first, second = endpoint.requests
    event = Webhook(secret).verify(second["raw"], dict(second["headers"]))
    assert (event["type"], event["data"]["gate"]["decision"]) == ("run.finished", "ship")
    assert first["headers"]["webhook-id"] == second["headers"]["webhook-id"]


def test_the_stateless_service_does_not_load_the_workbench():
    script = (
        "import sys; from evaldesk.api.app import create_app; create_app(); print([m for m in sys.modules "
        "if 'workbench' in m or 'sqlalchemy' in m])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
