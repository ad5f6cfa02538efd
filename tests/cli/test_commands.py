import json
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner
from runs import EXAMPLES, ROUTING

from evaldesk import score
from evaldesk.cli.flags import FORMATS as EXPORTS
from evaldesk.cli.main import main
from evaldesk.reports.formats import FORMATS

FILE = str(EXAMPLES / "routing.csv")


def run(*arguments, **more):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **more)


def test_the_summary_starts_with_the_decision():
    result = run("score", FILE)
    assert (result.exit_code, result.stdout.split()[0]) == (0, "HOLD")
    for words in ("83.3%", "64.1% to 93.3%", "EV-01 regressions", "The payment page will not load"):
        assert words in result.stdout


def test_json_from_standard_input_equals_the_library():
    flags = ["--ship-bar", "0.8", "--ship-bar", "macro_f1>=0.9", "--columns", "slice=", "--include-rows"]
    expected = score(FILE, ship_bar=[0.8, "macro_f1>=0.9"], columns={"slice": None}, include_rows=True)
    assert json.loads(run("score", "-", "--json", *flags, input=ROUTING).stdout) == expected


def test_every_format_is_offered():
    assert tuple(FORMATS) == EXPORTS
    assert run("score", FILE, "--format", "worklist").stdout.count("\n") == 5


def test_a_rows_text_cannot_command_the_terminal():
    rows = json.dumps([{"input": "\x1b[2J[bold]x[/]", "expected": "a", "output": "b", "baseline": "a"}])
    printed = run("score", "-", input=rows, color=True).stdout
    assert ("\x1b" in printed, "[bold]x[/]" in printed) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("score", "missing.csv"), "No such file"),
        (("score", FILE, "--k", "many"), "Option k must be"),
        (("score", FILE, "--columns", "gold"), "ROLE=NAME"),
        (("keys", "create", "a", "--credit", "five"), "such as 5.00"),
        (("keys", "revoke", "nobody"), "no key named"),
    ],
)
def test_bad_input_exits_two(arguments, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in run("serve", "--port", str(taken.getsockname()[1])).stderr


def test_a_key_from_the_command_line_pays_until_it_is_revoked(client):
    (key,) = run("keys", "create", "ci", "--credit", "5.00").stdout.splitlines()
    assert "$7.50" in run("keys", "credit", "ci", "2.5").stdout
    headers = {"Authorization": f"Bearer {key}"}
    assert client.get("/v1/usage", headers=headers).json["balance_micro_usd"] == 7_500_000
    run("keys", "revoke", "ci")
    assert client.get("/v1/usage", headers=headers).status_code == 401
    assert run("keys", "list").stdout.splitlines()[1].split()[:2] == ["ci", "$7.50"]
    assert json.loads(run("keys", "list", "--json").stdout)[0]["revoked"] is True


def test_help_loads_no_heavy_library():
    code = (
        "import sys; from evaldesk.cli.main import main; main(['--help'], standalone_mode=False); "
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {
        "scipy",
        "numpy",
        "openai",
        "flask",
        "rich",
        "pydantic",
        "jsonschema",
        "regex",
        "redis",
    } & set(loaded)
