"""The docs' commands run as written, and their tables keep up with the code."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from live import COMMAND
from runs import ROOT, ROUTING

from evaldesk.api.problems import STATUSES
from evaldesk.core.options import DECLARED
from evaldesk.scoring.findings.rules import RULES

PAGES = {
    path.name: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", PAGES[page], re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "api.md", "methods.md", "server.md"])
def test_the_commands_run(page, serve, env):
    script = (
        "".join(blocks(page, "sh"))
        .replace("make serve", ":")
        .replace("curl ", "curl -sS --fail --noproxy '*' ")
    )
    script = script.replace("http://127.0.0.1:8000", serve().url)
    path = {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", script], cwd=ROOT, env=os.environ | env | path, capture_output=True, text=True
    )
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_the_readmes_answer_is_the_real_one(client):
    assert client.post("/v1/score?format=markdown", data=ROUTING).text.startswith(
        blocks("README.md", "text")[0]
    )


def test_every_option_finding_error_and_setting_is_documented():
    settings = re.findall(
        r"EVALDESK_[A-Z_]*[A-Z]\b", (ROOT / "core" / "settings.py").read_text(encoding="utf-8")
    )
    names = {*DECLARED, *(rule.__name__ for rule in RULES), *STATUSES, *settings} - {"internal_error"}
    assert [name for name in sorted(names) if f"`{name}`" not in "".join(PAGES.values())] == []
