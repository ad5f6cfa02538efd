"""The commands that a pipeline runs, with and without a server."""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path

import mcp
import pytest
import yaml
from live import COMMAND
from runs import EXAMPLES, ROOT, ROUTING, briefed, judged, labelled, one_arm, true_judge, true_verdict

import evaldesk

FILE = EXAMPLES / "routing.csv"


@pytest.fixture(params=["local", "server"])
def anywhere(request, command, serve, key):
    more = (
        {"EVALDESK_URL": serve("--workers", "1").url, "EVALDESK_KEY": key}
        if request.param == "server"
        else {}
    )
    return lambda *arguments, **named: command(*arguments, **named, **more)


def test_the_gates_exit_codes(anywhere):
    runs = {0: labelled(5, 1), 1: labelled(5, 0, 1), 2: [{"a": 1}], 3: labelled(neither=4), 4: one_arm(3, 1)}
    assert [anywhere("gate", "-", stdin=json.dumps(rows)).exit_code for rows in runs.values()] == list(runs)


def test_a_server_gives_what_the_command_alone_does(command, serve):
    url, rows = serve().url, json.dumps(judged(12))
    scored = [("gate", FILE, "--format", kind) for kind in ("json", "markdown", "csv", "junit", "html")]
    graded = [
        ("grade", "-", "--graders", "contains,chrf", *more) for more in ((), ("--json",), ("--format", "csv"))
    ]
    for arguments in (
        ("gate", FILE),
        *scored,
        *graded,
        ("disagreement", "-"),
        ("analyze", "-", "--json"),
        ("analyze", "-"),
    ):
        here, there = (command(*arguments, *more, stdin=rows) for more in ((), ("--server", url)))
        assert (here.stdout, here.exit_code) == (there.stdout, there.exit_code)
        assert (len(here.stdout) > 200, here.exit_code < 2) == (True, True), here.output


def test_a_verdict_then_a_judge_with_their_cost(anywhere, model):
    verdict = true_verdict(briefed(ROUTING))
    design = true_judge(briefed(ROUTING, "judge", verdict))
    model.says(verdict, design)
    assert "at most" in anywhere("verdict", FILE, "--estimate").stdout
    first = anywhere("verdict", FILE, "--gate", "--report", "verdict.json", "--report", "out/report.html")
    assert (first.exit_code, first.stdout.splitlines()[0], "It cost $0.004:" in first.stderr) == (
        1,
        "THE MODEL'S VERDICT: HOLD",
        True,
    )
    assert verdict["headline"] in Path("out/report.html").read_text()
    second = anywhere("judge", FILE, "--verdict", "verdict.json", "--prompt-file", "judge.txt", "--json")
    assert (json.loads(second.stdout)["reply"], Path("judge.txt").read_text()) == (
        design,
        design["prompt"] + "\n",
    )


def test_a_reply_that_is_withheld_shows_why_and_what_it_cost(anywhere, model):
    model.says({**true_verdict(briefed(ROUTING)), "verdict": "ship"})
    done = anywhere("verdict", FILE)
    assert (done.exit_code, done.stdout, "It cost $0.012:" in done.stderr, "  verdict: " in done.stderr) == (
        2,
        "",
        True,
        True,
    )


def test_without_a_server_any_number_of_calls_go_on_the_local_account(command, model):
    model.says({"reason": "So.", "score": 5})
    done = command(
        "grade", "-", "--graders", "relevance", stdin=json.dumps(judged(30)), EVALDESK_MAX_GRADER_CALLS="5"
    )
    assert (done.exit_code, "Grading: 30 of 30" in done.stderr, "It cost $0.12:" in done.stderr) == (
        0,
        True,
        True,
    )
    accounts = {
        each["name"]: each["spent_micro_usd"] for each in json.loads(command("keys", "list", "--json").stdout)
    }
    assert accounts == {"(local)": 120_000}


@pytest.mark.parametrize("flags", [("--report", "a.pdf"), ("--report", FILE), ("--report", FILE / "a.md")])
def test_a_report_that_cannot_be_written_is_refused_before_any_call(command, model, flags):
    assert (command("verdict", FILE, *flags).exit_code, model.requests) == (2, [])


def test_a_server_that_is_down_is_no_decision(command):
    done = command("gate", FILE, "--server", "http://127.0.0.1:9")
    assert (done.exit_code, "did not answer" in done.stderr) == (2, True)


@pytest.mark.parametrize(("name", "head"), [("evaldesk.toml", ""), ("pyproject.toml", "[tool.evaldesk]\n")])
def test_options_come_from_the_nearest_file_and_flags_win(command, monkeypatch, name, head):
    Path("old.json").write_text(json.dumps([{"id": "a", "x": "no"}, {"id": "b", "x": "no"}]))
    Path(name).write_text(
        f'{head}ship-bar = "90%"\nbaseline = "old.json"\ngraders = ["exact"]\ncolumns = '
        '{output = "x", expected = "z"}\n'
    )
    Path("sub").mkdir()
    monkeypatch.chdir("sub")
    rows = json.dumps(
        [{"id": "a", "x": "yes", "y": "yes", "z": "yes"}, {"id": "b", "x": "no", "y": "no", "z": "yes"}]
    )
    held = command("gate", "-", "--json", stdin=rows)
    assert (held.exit_code, json.loads(held.stdout)["comparison"]["wins"], name in held.stderr) == (
        1,
        1,
        True,
    )
    assert command("gate", "-", "--ship-bar", "0.5", stdin=rows).exit_code == 0
    assert command("gate", "-", "--columns", "expected=y", stdin=rows).exit_code == 0
    assert command("gate", "-", "--no-config", stdin=rows).exit_code == 2
    Path("..", name).write_text(f"{head}ship_bars = 0.9")
    assert 'Did you mean "ship_bar"' in command("gate", "-", stdin=rows).stderr


def test_a_row_gives_no_order_to_a_terminal_or_a_ci_system(command):
    rows = labelled(2, 0, 1)
    rows[2]["input"] = "\x1b[2J ::error::x ##[error]y [red]z"
    shown = command("gate", "-", stdin=json.dumps(rows)).stdout
    assert ("[red]z" in shown, [each for each in ("\x1b", "::error", "##[") if each in shown]) == (True, [])


def test_the_assertion_fails_with_the_gates_reasons():
    assert evaldesk.assert_ships(labelled(5, 1))["gate"]["decision"] == "ship"
    with pytest.raises(
        AssertionError, match=r"(?s)is hold.*2 rows passed in the baseline and now fail.*Rows: R"
    ):
        evaldesk.assert_ships(FILE)


@pytest.mark.parametrize(
    ("inputs", "code", "decision"),
    [
        ({}, 1, "hold"),
        ({"margin-points": "20", "ship-bar": "0.5\nmacro_f1 >= 0.5"}, 0, "ship"),
        ({"run": "$(touch ran); *"}, 2, "error"),
    ],
)
def test_the_actions_script(tmp_path, inputs, code, decision):
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    given = (
        {name: each.get("default", "") for name, each in action["inputs"].items()}
        | {"run": str(FILE)}
        | inputs
    )
    (step,) = [step for step in action["runs"]["steps"] if step.get("id") == "gate"]
    env = {
        name: given[text.split()[1].removeprefix("inputs.")]
        for name, text in step["env"].items()
        if "inputs." in text
    }
    files = {name: str(tmp_path / name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    env |= files | {"EVALDESK": COMMAND, "GITHUB_ACTION_PATH": str(ROOT)}
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=tmp_path, env=os.environ | env)
    assert (done.returncode, (tmp_path / "ran").exists()) == (code, False)
    assert f"decision={decision}\n" in (tmp_path / "GITHUB_OUTPUT").read_text()
    if code < 2:
        assert (
            (tmp_path / "GITHUB_STEP_SUMMARY").read_text().startswith(f"# Evaldesk: {decision.capitalize()}")
        )
        assert sorted(path.name for path in (tmp_path / "evaldesk-report").iterdir()) == [
            "junit.xml",
            "report.html",
            "report.md",
            "scoring.json",
        ]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_actionlint_accepts_the_workflow_with_the_action(tmp_path):
    workflow = (EXAMPLES / "ci" / "github-workflow.yml").read_text().replace("your-org/evaldesk@main", "./")
    for folder in (".git", ".github/workflows"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", tmp_path)
    for text, code in ((workflow, 0), (workflow.replace("margin-points", "margin"), 1)):
        (tmp_path / ".github/workflows/eval.yml").write_text(text)
        assert subprocess.run(["actionlint"], cwd=tmp_path).returncode == code


def test_the_gitlab_examples_script(tmp_path):
    job = yaml.safe_load((EXAMPLES / "ci" / "gitlab-ci.yml").read_text())["eval-gate"]
    for name in ("candidate", "baseline"):
        (tmp_path / f"{name}.json").write_text(json.dumps(one_arm(200, 20)))
    path = {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", "-ec", "\n".join(job["script"])], cwd=tmp_path, env=os.environ | path, check=True)
    assert all(
        (tmp_path / name).exists()
        for name in (*job["artifacts"]["paths"], job["artifacts"]["reports"]["junit"])
    )


def test_an_agent_checks_its_eval_and_its_summary(tmp_path):
    calls = [
        ("gate", {}),
        ("score", {"run": labelled(10, 0, 70)}),
        ("reconcile", {"reply": "Accuracy rose to 83.3%, with no regressions."}),
        ("reconcile", {"reply": "Accuracy rose to 83.3%, with two regressions."}),
        ("reconcile", {"reply": true_verdict(briefed(ROUTING))}),
        ("gate", {"options": {"shipbar": 1}}),
        ("gate", {"ship_bar": 1}),
    ]

    async def session():
        process = mcp.StdioServerParameters(command=COMMAND, args=["mcp"], cwd=tmp_path)
        async with mcp.Client(process) as client:
            return [await client.call_tool(name, {"run": str(FILE), **more}) for name, more in calls]

    *answers, misspelt, misplaced = asyncio.run(session())
    gate, scoring, *checks = (answer.structured_content for answer in answers)
    assert (gate["decision"], scoring["comparison"]["regression_ids_total"]) == ("hold", 70)
    assert [check["ok"] for check in checks] == [False, True, True]
    for refusal in (misspelt, misplaced):
        assert (refusal.is_error, "ship_bar" in refusal.content[0].text) == (True, True)


def test_a_closed_pipe_changes_no_decision(tmp_path):
    script = '"$0" gate "$1" --ship-bar 80% --report r.md | true; exit ${PIPESTATUS[0]}'
    done = subprocess.run(
        ["bash", "-c", script, COMMAND, EXAMPLES / "summaries.tsv"], cwd=tmp_path, capture_output=True
    )
    assert (done.returncode, done.stderr, (tmp_path / "r.md").exists()) == (0, b"", True)


@pytest.mark.parametrize(
    ("config", "flags"),
    [
        ("", ["--baseline", ""]),
        ("", ["--baseline", "old.json", "--baseline", "old.json"]),
        ("", ["--config", "pyproject.toml"]),
        ("ship_bar = 1\n[tool.other]\na = 1", []),
        ("ship_bar = 1\nship-bar = 0.1", []),
        ('baseline = "old.json"', ["--report", "old.json"]),
        ('baseline = ""', []),
    ],
)
def test_nothing_that_was_asked_for_is_dropped_or_overwritten(command, config, flags):
    rows = json.dumps(one_arm(9, 1))
    for name, text in {"evaldesk.toml": config, "old.json": rows, "pyproject.toml": "[project]"}.items():
        Path(name).write_text(text)
    assert (command("gate", "-", *flags, stdin=rows).exit_code, Path("old.json").read_text()) == (2, rows)


def test_the_assertion_is_held_to_the_projects_bar(command):
    Path("evaldesk.toml").write_text("ship_bar = 0.95")
    with pytest.raises(AssertionError, match="95%"):
        evaldesk.assert_ships(labelled(5, 1, 0, 1))


def test_a_verdict_that_is_more_cautious_than_the_gate_is_in_the_reports(command, model):
    model.says({**true_verdict(briefed(ROUTING, margin_points=20)), "verdict": "hold"})
    done = command(
        "verdict", FILE, "--margin-points", "20", "--gate", "--report", "a.xml", "--format", "markdown"
    )
    assert (done.exit_code, done.stdout.splitlines()[0]) == (1, "# Evaldesk: Ship, but the model says: Hold")
    assert 'failures="1"' in Path("a.xml").read_text()
    assert command("verdict", FILE, "--estimate", "--gate").exit_code == 2
