import os
import shutil
import tempfile

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from live import LivePostgres, LiveRedis, LiveServer, postgres_folder
from playwright.sync_api import sync_playwright
from scripted import ScriptedModel, raw

from evaldesk.api.app import create_app
from evaldesk.cli.main import main
from evaldesk.core.settings import Settings
from evaldesk.metering.ledger import issue_key
from evaldesk.metering.stores import open_ledger

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test sees the developer's ledger, keys or model."""
    for name in [name for name in os.environ if name.startswith(("EVALDESK_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("EVALDESK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("EVALDESK_LLM_BASE_URL", "http://127.0.0.1:9/v1")


@pytest.fixture
def model():
    server = ScriptedModel()
    yield server
    server.close()


@pytest.fixture
def redis_server():
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server on PATH")
    # Not under tmp_path, which is too long for a socket.
    with tempfile.TemporaryDirectory() as folder:
        server = LiveRedis(folder)
        yield server
        server.kill()


@pytest.fixture
def store():
    """Which ledger. The mark both_ledgers runs a test on each."""
    return "sqlite"


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_ledgers") and "store" in metafunc.fixturenames:
        metafunc.parametrize("store", ["sqlite", "redis"])
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database", ["sqlite", "postgres"])


@pytest.fixture(scope="session")
def postgres():
    if not postgres_folder():
        pytest.skip("needs PostgreSQL's initdb")
    with tempfile.TemporaryDirectory() as folder:
        server = LivePostgres(folder)
        yield server
        server.stop()


@pytest.fixture
def database():
    """Which store. The mark both_databases runs a test on each."""
    return "sqlite"


@pytest.fixture
def endpoint():
    """A second server that says what it is told to: a webhook's receiver, a collector, or an actor."""
    server = ScriptedModel()
    server.says(raw(200, {}))
    yield server
    server.close()


@pytest.fixture
def env(request, model, store, database, tmp_path):
    """At these prices, one scripted call costs 1000 * 2 + 200 * 10 = 4000 micro-dollars."""
    return {
        "EVALDESK_HOME": str(tmp_path / "home"),
        "EVALDESK_REDIS_URL": request.getfixturevalue("redis_server").url if store == "redis" else "",
        "EVALDESK_DATABASE_URL": request.getfixturevalue("postgres").new_database()
        if database == "postgres"
        else "",
        "EVALDESK_RATE_LIMIT": "off",
        "EVALDESK_LLM_BASE_URL": model.url,
        "EVALDESK_LLM_MODEL": "scripted",
        "EVALDESK_LLM_PRICES": "2,10",
    }


@pytest.fixture
def ledger(env):
    return open_ledger(Settings.from_env(env))


@pytest.fixture
def key(ledger):
    return issue_key(ledger, "team", 5_000_000)


@pytest.fixture
def client_with(env, key):
    made = []

    def make(stores=False, **changes):
        client = create_app(Settings.from_env(env | changes), stores).test_client()
        made.append(client.application.extensions.get("evaldesk.stored"))
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        return client

    yield make
    for stored in filter(None, made):
        stored.store.close()


@pytest.fixture
def client(client_with):
    return client_with()


@pytest.fixture
def serve(env):
    started = []

    def start(*flags, **changes):
        started.append(LiveServer(env | changes, *flags))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture
def command(env, tmp_path, monkeypatch):
    """Runs `evaldesk` in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None, **more):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, env | more, catch_exceptions=False)

    return run


@pytest.fixture
def page():
    """A page in real Chromium. `asked` has every address that it requested, and it may raise no error."""
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        opened, errors = browser.new_page(), []
        opened.asked = []
        opened.on("request", lambda request: opened.asked.append(request.url))
        opened.on("pageerror", lambda error: errors.append(str(error)))
        opened.on("dialog", lambda dialog: errors.append("A script in a row ran.") or dialog.dismiss())
        yield opened
        browser.close()
    assert errors == []
