"""The tutorial's programs, run by the commands in its table against a live server.

`make test` runs cURL, Python and JavaScript. `make tutorial` sets TUTORIAL=all, which adds the rest.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from runs import EXAMPLES, ROOT, ROUTING, briefed, true_judge, true_verdict

ALL = os.environ.get("TUTORIAL") == "all"
PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
COMMANDS = {
    name: line.split() for name, line in re.findall(r"^\| \[(.+?)\]\S+ \| `(.+?)`", PAGE, re.MULTILINE)
}
each_language = pytest.mark.parametrize("language", COMMANDS if ALL else ["cURL", "Python", "JavaScript"])

# Text that a careless JSON reader, shell or format string would mangle.
AWKWARD = 'It reads "café", {braces}, [brackets], *, %s and C:\\new\tas they are.'
VERDICT = true_verdict(briefed(ROUTING))
VERDICT["headline"] += f" {AWKWARD}"
JUDGE = true_judge(briefed(ROUTING, "judge", VERDICT))
SCORED = ["Decision: hold", "accuracy: 0.833 (95% interval 0.641 to 0.933)"]

# The toolchains report to no one, and leave no build server behind.
QUIET = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK": "1",
    "NuGetAudit": "false",
    "MSBUILDDISABLENODEREUSE": "1",
    "UseSharedCompilation": "false",
    "GOTOOLCHAIN": "local",
    "NO_COLOR": "1",
    "npm_config_update_notifier": "false",
}


def needs(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        (pytest.fail if ALL else pytest.skip)(f"needs {' and '.join(missing)} on PATH")


def run(command, cwd=ROOT, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | QUIET | {"PATH": path, "LC_ALL": "C.UTF-8", "no_proxy": "127.0.0.1"} | variables
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300)


@pytest.fixture
def command(language):
    if language != "Python":
        needs(*(("bash", "curl", "jq") if language == "cURL" else COMMANDS[language][:1]))
    return COMMANDS[language]


def test_the_table_has_every_file():
    files = {path for path in (EXAMPLES / "tutorial").iterdir() if path.is_file()}
    assert ({ROOT / command[-1] for command in COMMANDS.values()}, len(COMMANDS)) == (files, 8)


@each_language
def test_each_program_prints_the_same_lines(command, serve, model, key, env):
    server = serve()
    model.says(VERDICT, JUDGE)
    _, problem = server.send("/v1/score?ship_barr=0.8", ROUTING)

    done = run(command, EVALDESK_URL=server.url, EVALDESK_KEY=key)

    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines() == [
        *SCORED,
        f"Verdict: The accuracy is 83.3%. {AWKWARD}",
        "Criterion: Truth (weight 50)",
        "Criterion: Tone (weight 30)",
        "Criterion: Brevity (weight 20)",
        f"Refused: unknown_option: {problem['detail']}",
    ]
    # The judge was shown the verdict, and each answer was stored under an Idempotency-Key of its own.
    mode = VERDICT["failure_modes"][0]["name"]
    assert [mode in json.dumps(sent["body"]["messages"]) for sent in model.requests] == [False, True]
    with closing(sqlite3.connect(Path(env["EVALDESK_HOME"], "ledger.sqlite3"))) as ledger:
        assert ledger.execute("SELECT status FROM answers").fetchall() == [(200,), (200,)]


@each_language
def test_with_no_key_each_program_scores_and_then_fails_with_the_detail(command, serve):
    server = serve()
    _, problem = server.send("/v1/verdict", ROUTING)

    done = run(command, EVALDESK_URL=server.url)

    assert (done.returncode, done.stdout.splitlines()) == (1, SCORED), done.stderr
    assert f"invalid_key: {problem['detail']}" in done.stderr.splitlines()


def test_the_pages_steps_print_what_it_shows(serve, model, key):
    needs("bash", "curl", "jq")
    model.says(VERDICT, JUDGE)
    script = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL))
    scored, refused = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)

    done = run(["bash", "-ec", script.replace("http://127.0.0.1:8000", serve().url)], EVALDESK_KEY=key)

    criteria = "Truth (weight 50)\nTone (weight 30)\nBrevity (weight 20)\n"
    assert done.stdout == f"{scored}{VERDICT['headline']}\n{criteria}{refused}", done.stderr


@pytest.fixture(scope="module")
def vitest_folder(tmp_path_factory):
    """A copy of the example, so that node_modules stays out of the checkout."""
    needs("node", "npm")
    folder = tmp_path_factory.mktemp("examples") / "vitest"
    shutil.copytree(EXAMPLES / "vitest", folder, ignore=shutil.ignore_patterns("node_modules"))
    done = run(["npm", "install", "--no-package-lock", "--no-audit", "--no-fund"], cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder


class TestVitest:
    __test__ = ALL

    @pytest.mark.parametrize(
        ("rows", "status", "says"),
        [
            ((EXAMPLES / "answers.jsonl").read_bytes(), 0, "1 passed"),
            (ROUTING, 1, "Evaldesk: hold\n- EV-01: 2 rows passed in the baseline and now fail"),
            (b"\n", 1, "empty_run: "),
        ],
        ids=["ships", "held", "refused"],
    )
    def test_the_example_passes_only_on_ship(self, vitest_folder, serve, rows, status, says):
        (vitest_folder.parent / "answers.jsonl").write_bytes(rows)
        done = run(["npm", "test"], cwd=vitest_folder, EVALDESK_URL=serve().url)
        assert says in done.stdout + done.stderr
        assert done.returncode == status
