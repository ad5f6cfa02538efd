"""What the operator sets, read from the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import platformdirs

from .errors import EvaldeskError
from .phrases import names, quoted

OPENAI_URL = "https://api.openai.com/v1"
DEFAULT_MODEL = "gpt-5.6-terra"
OUTPUT_CAP_FIELDS = ("max_completion_tokens", "max_tokens")


@dataclass(frozen=True)
class Limits:
    """The most that one file may hold. `rows` is set by EVALDESK_MAX_ROWS, and so on."""

    bytes: int = 100 * 1024 * 1024
    rows: int = 100_000
    columns: int = 2_000
    cells: int = 10_000_000
    depth: int = 64
    labels: int = 50_000
    tokens: int = 200_000

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> Self:
        return cls(**{f.name: _whole(env, _limit_name(f.name), getattr(cls, f.name)) for f in fields(cls)})

    def check(self, limit: str, amount: int, what: str, fix: str) -> None:
        """Refuse an `amount` of `what` that is past the named limit."""
        most = getattr(self, limit)
        if amount > most:
            raise EvaldeskError(
                "too_large" if limit == "bytes" else "limit_exceeded",
                f"The limit is {most:,} {what}, and this is over it. {fix}, or raise {_limit_name(limit)}.",
                limit=_limit_name(limit),
                maximum=most,
            )

    def check_bytes(self, size: int) -> None:
        self.check("bytes", size, "bytes", "Leave out the columns that are not scored")

    def check_rows(self, count: int) -> None:
        self.check("rows", count, "rows", "Send a sample of the run")

    def check_columns(self, count: int) -> None:
        self.check("columns", count, "columns", "Leave out the columns that are not scored")

    def check_cells(self, count: int) -> None:
        self.check("cells", count, "cells or JSON values", "Leave out the columns that are not scored")

    def check_depth(self, levels: int) -> None:
        self.check("depth", levels, "levels of nesting", "Flatten the rows")


@dataclass(frozen=True)
class Prices:
    """Dollars per million tokens, which is micro-dollars per token."""

    input: Decimal
    output: Decimal
    cache_read: Decimal
    cache_write: Decimal


@dataclass(frozen=True)
class ModelSettings:
    base_url: str
    api_key: str | None = field(repr=False)
    name: str
    prices: Prices | None
    timeout: int
    max_output_tokens: int
    output_cap_field: str
    others: tuple[tuple[str, Prices], ...] = ()

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> Self:
        base_url = (_text(env, "EVALDESK_LLM_BASE_URL") or OPENAI_URL).rstrip("/")
        if not is_http_url(base_url):
            raise _invalid("EVALDESK_LLM_BASE_URL", "a URL such as http://127.0.0.1:8080/v1")
        cap_field = _text(env, "EVALDESK_LLM_OUTPUT_CAP_FIELD") or OUTPUT_CAP_FIELDS[0]
        if cap_field not in OUTPUT_CAP_FIELDS:
            raise _invalid("EVALDESK_LLM_OUTPUT_CAP_FIELD", " or ".join(OUTPUT_CAP_FIELDS), cap_field)
        # OpenAI's key goes to OpenAI alone.
        openai_key = _text(env, "OPENAI_API_KEY") if base_url == OPENAI_URL else None
        name, prices = _text(env, "EVALDESK_LLM_MODEL") or DEFAULT_MODEL, _text(env, "EVALDESK_LLM_PRICES")
        others = _prices_by_model(_text(env, "EVALDESK_LLM_MODEL_PRICES") or "")
        return cls(
            base_url=base_url,
            api_key=_text(env, "EVALDESK_LLM_API_KEY") or openai_key,
            name=name,
            prices=_prices(prices, "EVALDESK_LLM_PRICES") if prices else dict(others).get(name),
            timeout=_whole(env, "EVALDESK_LLM_TIMEOUT", 180),
            max_output_tokens=_whole(env, "EVALDESK_LLM_MAX_OUTPUT_TOKENS", 12_000),
            output_cap_field=cap_field,
            others=others,
        )

    def called(self, name: str | None) -> Self:
        """Another model of the same server. One with no price cannot be metered, and is refused."""
        if name is None or name == self.name:
            return self
        if name not in dict(self.others):
            priced = names(dict.fromkeys([self.name, *dict(self.others)]))
            detail = (
                f"The model {quoted(name)} has no price, so its calls cannot be metered. Use {priced}, or "
                "add it to EVALDESK_LLM_MODEL_PRICES."
            )
            raise EvaldeskError("model_not_priced", detail)
        return replace(self, name=name, prices=dict(self.others)[name])

    def what_to_set(self) -> str | None:
        """What the lanes still need, as a sentence; None when they can run."""
        needs = []
        if self.base_url == OPENAI_URL and not self.api_key:
            needs.append(
                "EVALDESK_LLM_API_KEY for OpenAI, or EVALDESK_LLM_BASE_URL and EVALDESK_LLM_MODEL "
                "for another OpenAI-compatible server"
            )
        if self.prices is None:
            needs.append(
                "EVALDESK_LLM_PRICES to dollars per million tokens as input,output (0,0 for a local model)"
            )
        return (
            f"No model is configured. Where Evaldesk runs, set {'; and set '.join(needs)}." if needs else None
        )


@dataclass(frozen=True)
class Rate:
    requests: int
    seconds: int


@dataclass(frozen=True)
class Settings:
    """What is in flight is counted for each worker. `proxies` is how many stand in front of the server."""

    home: Path
    limits: Limits
    model: ModelSettings
    redis_url: str | None = field(repr=False)
    rate: Rate | None
    lanes_in_flight: int
    uploads_in_flight: int
    grader_calls: int
    proxies: int
    database_url: str | None = field(repr=False)
    retention_days: float | None
    webhook_url: str | None = field(repr=False)
    webhook_secret: str | None = field(repr=False)
    otlp_endpoint: str | None = field(repr=False)
    otlp_headers: str | None = field(repr=False)

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> Self:
        home = _text(env, "EVALDESK_HOME") or platformdirs.user_data_dir("evaldesk")
        return cls(
            home=Path(home).expanduser().absolute(),
            limits=Limits.from_env(env),
            model=ModelSettings.from_env(env),
            redis_url=_text(env, "EVALDESK_REDIS_URL"),
            rate=_rate(_text(env, "EVALDESK_RATE_LIMIT") or "600/minute"),
            lanes_in_flight=_whole(env, "EVALDESK_MAX_LANE_CALLS", 48),
            uploads_in_flight=_whole(env, "EVALDESK_MAX_LARGE_UPLOADS", 2),
            grader_calls=_whole(env, "EVALDESK_MAX_GRADER_CALLS", 500),
            proxies=0 if _text(env, "EVALDESK_PROXIES") == "0" else _whole(env, "EVALDESK_PROXIES", 0),
            database_url=_text(env, "EVALDESK_DATABASE_URL"),
            retention_days=_days(_text(env, "EVALDESK_RETENTION_DAYS")),
            webhook_url=_text(env, "EVALDESK_WEBHOOK_URL"),
            webhook_secret=_text(env, "EVALDESK_WEBHOOK_SECRET"),
            otlp_endpoint=_text(env, "EVALDESK_OTLP_ENDPOINT"),
            otlp_headers=_text(env, "EVALDESK_OTLP_HEADERS"),
        )


def _rate(text: str) -> Rate | None:
    periods = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400}
    match = re.fullmatch(rf"([1-9][0-9]{{0,8}}) ?(?:/|per) ?({'|'.join(periods)})", text.lower())
    if match is None and text.lower() != "off":
        raise _invalid(
            "EVALDESK_RATE_LIMIT", "off, or requests a second, minute, hour or day, as in 600/minute", text
        )
    return Rate(int(match[1]), periods[match[2]]) if match else None


def _days(text: str | None) -> float | None:
    if text is not None and not (re.fullmatch(r"[0-9]{1,6}(?:\.[0-9]+)?", text) and float(text)):
        raise _invalid("EVALDESK_RETENTION_DAYS", "a number above 0", text)
    return None if text is None else float(text)


def _limit_name(limit: str) -> str:
    return f"EVALDESK_MAX_{limit.upper()}"


def _text(env: Mapping[str, str], name: str) -> str | None:
    return env.get(name, "").strip() or None


def _whole(env: Mapping[str, str], name: str, default: int) -> int:
    text = _text(env, name)
    if text is None:
        return default
    if not re.fullmatch(r"[1-9][0-9]{0,14}", text):
        raise _invalid(name, "a whole number above 0", text)
    return int(text)


def is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _prices_by_model(text: str) -> tuple[tuple[str, Prices], ...]:
    entries = [entry.rpartition("=") for entry in text.split(";") if entry.strip()]
    if not all(name.strip() for name, _, _ in entries):
        raise _invalid("EVALDESK_LLM_MODEL_PRICES", "written as small=0.2,1;large=2,10", text)
    return tuple((name.strip(), _prices(prices, "EVALDESK_LLM_MODEL_PRICES")) for name, _, prices in entries)


def _prices(text: str, setting: str) -> Prices:
    parts = [part.strip() for part in text.split(",")]
    if not 2 <= len(parts) <= 4 or not all(re.fullmatch(r"[0-9]{1,6}\.?[0-9]*|\.[0-9]+", p) for p in parts):
        wanted = "dollars per million tokens, as input,output[,cache_read,cache_write]"
        raise _invalid(setting, wanted, text)
    given = [Decimal(part) for part in parts]
    # A cached token with no price of its own costs what any input token does.
    return Prices(*given, *[given[0]] * (4 - len(given)))


def _invalid(name: str, wanted: str, given: str | None = None) -> EvaldeskError:
    instead = "" if given is None else f", not {quoted(given)}"
    return EvaldeskError("invalid_setting", f"{name} must be {wanted}{instead}.")
