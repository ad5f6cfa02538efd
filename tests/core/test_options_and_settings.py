import pytest

from evaldesk import EvaldeskError
from evaldesk.core.options import parse_options
from evaldesk.core.settings import Settings


@pytest.mark.parametrize(
    "options",
    [
        {"k": 1.9},
        {"k": True},
        {"k": 0},
        {"scale": "5-1"},
        {"pass_mark": float("nan")},
        {"max_rows": 49},
        {"run_type": "chat"},
        {"ship_bar": "high"},
        {"ship_bar": {"metric": "accuracy"}},
        {"columns": {"gold": "x"}},
        {"include_rows": "maybe"},
    ],
)
def test_a_bad_value_names_its_option(options):
    with pytest.raises(EvaldeskError, match=f"Option {next(iter(options))} must be"):
        parse_options(options)


def test_an_unknown_option_gets_a_suggestion():
    with pytest.raises(EvaldeskError, match='Did you mean "ship_bar"'):
        parse_options({"shipbar": 0.8})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("EVALDESK_LLM_PRICES", "2"),
        ("EVALDESK_LLM_PRICES", "-1,2"),
        ("EVALDESK_MAX_ROWS", "lots"),
        ("EVALDESK_LLM_BASE_URL", "localhost"),
    ],
)
def test_a_bad_setting_is_named(name, text):
    with pytest.raises(EvaldeskError, match=name):
        Settings.from_env({name: text})


def test_openais_key_is_for_openai_alone():
    assert Settings.from_env({"OPENAI_API_KEY": "sk"}).model.api_key == "sk"
    assert (
        Settings.from_env(
            {"OPENAI_API_KEY": "sk", "EVALDESK_LLM_BASE_URL": "http://127.0.0.1:9"}
        ).model.api_key
        is None
    )
