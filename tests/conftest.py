import os

import pytest
from hypothesis import HealthCheck, settings
from live import LiveServer
from scripted import ScriptedModel

from evaldesk.api.app import create_app
from evaldesk.core.settings import Settings
from evaldesk.metering.ledger import issue_key
from evaldesk.metering.sqlite_ledger import SqliteLedger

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
def env(model, tmp_path):
    """At these prices, one scripted call costs 1000 * 2 + 200 * 10 = 4000 micro-dollars."""
    return {
        "EVALDESK_HOME": str(tmp_path / "home"),
        "EVALDESK_LLM_BASE_URL": model.url,
        "EVALDESK_LLM_MODEL": "scripted",
        "EVALDESK_LLM_PRICES": "2,10",
    }


@pytest.fixture
def ledger(tmp_path):
    return SqliteLedger(tmp_path / "home")


@pytest.fixture
def key(ledger):
    return issue_key(ledger, "team", 5_000_000)


@pytest.fixture
def client_with(env, key):
    def make(**changes):
        client = create_app(Settings.from_env(env | changes)).test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        return client

    return make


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
