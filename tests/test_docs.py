"""The docs' commands run as written, and their tables keep up with the code."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from live import COMMAND
from runs import EXAMPLES, ROOT, ROUTING, briefed, true_judge, true_verdict
from scripted import by_prompt

from evaldesk.api.problems import STATUSES
from evaldesk.core.config import read_config
from evaldesk.core.options import DECLARED
from evaldesk.grading.catalog import TYPES
from evaldesk.scoring.findings.rules import RULES

PAGES = {
    path.name: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGES[page], re.DOTALL)


@pytest.fixture
def run_page(serve, env, tmp_path):
    def run(page):
        script = "".join(blocks(page, "sh")).replace("make serve", ":")
        script = script.replace("curl ", "curl -sS --fail --noproxy '*' ")
        script = script.replace("http://127.0.0.1:8000", serve("--store").url)
        shutil.copytree(EXAMPLES, tmp_path / "examples")
        path = {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run(
            ["bash", "-ec", script], cwd=tmp_path, env=os.environ | env | path, capture_output=True, text=True
        )
        assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("name", ["README.md", "api.md", "methods.md", "server.md", "pipelines.md"])
def test_the_commands_run(name, run_page):
    assert run_page(name)


@pytest.mark.parametrize(("name", "words"), [("runner.md", "NO GAIN SHOWN"), ("capture.md", "# Evaldesk")])
def test_the_commands_that_call_a_model_run(name, words, run_page, model):
    model.says("billing")
    assert words in run_page(name)


def test_an_export_becomes_a_validated_judge(run_page, model, tmp_path):
    """The scripted judge grades as the labels do, but for s-10, which it wrongly passes."""
    run = EXAMPLES / "support.csv"
    verdict = true_verdict(briefed(run))

    def judge(prompt):
        grade = "fail" if re.search("not 14|Every plan|is none|a week", prompt) else "pass"
        return {
            "criteria": {name: {"reason": "So.", "verdict": grade} for name in ("Truth", "Tone", "Brevity")}
        }

    model.says(verdict, true_judge(briefed(run, "judge", verdict)), by_prompt(judge))
    shown = run_page("graders.md")
    assert re.search(r"accuracy +91\.7% .* 11 of 12", shown)
    assert "The rule and the judge disagree on 4 of 12 rows" in shown
    assert "not 14 days" in (tmp_path / "disagreement.html").read_text()


def test_the_python_and_the_options_file_work(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    names = {}
    exec("".join(blocks("api.md", "python") + blocks("pipelines.md", "python")), names)
    names["test_the_summaries_can_ship"]()
    (tmp_path / "evaldesk.toml").write_text(blocks("pipelines.md", "toml")[0])
    assert list(read_config(tmp_path / "evaldesk.toml", "grade", "grade")) == [
        "ship_bar",
        "margin_points",
        "baseline",
        "columns",
        "graders",
    ]


def test_the_readmes_answer_is_the_real_one(client):
    assert client.post("/v1/score?format=markdown", data=ROUTING).text.startswith(
        blocks("README.md", "text")[0]
    )


def test_every_option_finding_error_and_setting_is_documented():
    settings = re.findall(
        r"EVALDESK_[A-Z_]*[A-Z]\b", (ROOT / "core" / "settings.py").read_text(encoding="utf-8")
    )
    names = {*DECLARED, *TYPES, *(rule.__name__ for rule in RULES), *STATUSES, *settings} - {"internal_error"}
    assert [name for name in sorted(names) if f"`{name}`" not in "".join(PAGES.values())] == []
