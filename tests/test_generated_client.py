"""A client generated from openapi.yaml has usable names and real types, and works against a live server."""

import importlib
import io
import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from runs import ROOT, ROUTING, briefed, true_judge, true_verdict

PACKAGE = "evaldesk_client"
MODULES = ("models", "types", "api.free.score", "api.metered.verdict", "api.metered.judge")


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    # The hooks only format the code.
    (folder / "config.json").write_text(json.dumps({"post_hooks": []}))
    flags = ["--path", ROOT / "openapi.yaml", "--meta", "none", "--output-path", PACKAGE]
    command = [sys.executable, "-m", "openapi_python_client", "generate", *flags, "--config", "config.json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        modules = {name.split(".")[-1]: importlib.import_module(f"{PACKAGE}.{name}") for name in MODULES}
        yield SimpleNamespace(root=sys.modules[PACKAGE], said=done.stdout + done.stderr, **modules)
    for name in [name for name in sys.modules if name.split(".")[0] == PACKAGE]:
        del sys.modules[name]


@pytest.fixture
def connection(generated, serve, key):
    with generated.root.AuthenticatedClient(
        serve().url, token=key, raise_on_unexpected_status=True, httpx_args={"trust_env": False}
    ) as connection:
        yield connection


def test_the_generator_leaves_out_nothing_but_the_csv_body(generated):
    """It has no text bodies. The same file goes as application/octet-stream."""
    warnings = re.findall(r"^(?:WARNING|Unable to|Invalid).*\s+(.*)", generated.said, re.MULTILINE)
    assert set(warnings) <= {"Unsupported content type text/csv"}


def test_a_scoring_is_typed_by_each_way_in(generated, connection):
    models, file = generated.models, generated.types.File
    ways = [
        {"body": models.ScoreRequest(run=ROUTING.decode(), options=models.Options(ship_bar=0.8))},
        {
            "body": models.ScoreFilesBody(
                run=file(io.BytesIO(ROUTING), "routing.csv"), options='{"ship_bar": 0.8}'
            )
        },
        {"body": file(io.BytesIO(ROUTING)), "ship_bar": ["0.8"]},
    ]
    scoring, *others = (generated.score.sync(client=connection, **way) for way in ways)

    assert isinstance(scoring, models.Scoring)
    assert others == [scoring, scoring]
    assert isinstance(scoring.gate, models.Gate)
    assert scoring.gate.decision.name == "HOLD"
    assert {each.value for each in type(scoring.gate.decision)} == {"ship", "hold", "fix_eval", "undecided"}
    metric = scoring.metrics[scoring.primary]
    assert isinstance(metric, models.Metric)
    assert metric.low < metric.value == 20 / 24 < metric.high
    assert isinstance(scoring.comparison, models.Comparison)
    assert isinstance(scoring.findings[0], models.Finding)
    assert [type(bar) for bar in scoring.ship_bars] == [models.BarResult]


def test_an_error_is_a_problem(generated, connection):
    problem = generated.score.sync(client=connection, body=generated.models.ScoreRequest(run=[]))
    assert isinstance(problem, generated.models.Problem)
    assert (problem.status, problem.code) == (422, "empty_run")


def test_a_verdict_goes_on_to_the_judge(generated, connection, model):
    models, run, reply = generated.models, ROUTING.decode(), true_verdict(briefed(ROUTING))
    model.says(reply, true_judge(briefed(ROUTING, "judge", reply)))

    verdict = generated.verdict.sync(
        client=connection, body=models.VerdictRequest(run), idempotency_key="once"
    )
    judge = generated.judge.sync(client=connection, body=models.JudgeRequest(run, verdict=verdict.reply))

    assert (verdict.reply.verdict.name, verdict.reply.headline) == ("HOLD", reply["headline"])
    assert judge.reply.criteria[0].failure_modes == [verdict.reply.failure_modes[0].name]


def test_the_tutorials_example_runs(generated, serve, monkeypatch, capsys):
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    exec(code.replace("http://127.0.0.1:8000", serve().url), {})
    assert capsys.readouterr().out == "hold\n"
