"""The ledger in Redis, shared by any number of hosts. Its steps are in ledger.lua."""

import secrets
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from ..core.errors import EvaldeskError
from . import ledger
from .ledger import Account, Charge, Spend, Statement, StoredAnswer

FORMAT = 1
_WAIT = 3.0


def connect(url: str, seconds: float, retries: int) -> redis.Redis:
    try:
        return redis.Redis.from_url(
            url,
            decode_responses=True,
            encoding_errors="replace",
            socket_timeout=seconds,
            socket_connect_timeout=seconds,
            retry=Retry(NoBackoff(), retries),
            max_connections=1000,
        )
    except ValueError:
        detail = "EVALDESK_REDIS_URL must be a URL such as redis://127.0.0.1:6379/0."
        raise EvaldeskError("invalid_setting", detail) from None


class RedisLedger:
    def __init__(self, url: str) -> None:
        # One retry gets past a connection that a restart has closed. Every step can be repeated.
        self._redis = connect(url, _WAIT, retries=1)
        self._script = self._redis.register_script(
            files(__package__).joinpath("ledger.lua").read_text("utf-8")
        )

    def create_key(self, name: str, key_hash: str, credit: int, project: str | None = None) -> None:
        self._run("create_key", name, key_hash, credit, project or "")

    def add_credit(self, name: str, amount: int) -> Account:
        (books,) = self._run("add_credit", name, amount, secrets.token_hex(12), ledger.MOST_CREDIT)
        return ledger.as_account(_record(books))

    def revoke(self, name: str) -> None:
        self._run("revoke", name)

    def accounts(self) -> Sequence[Account]:
        found = (ledger.as_account(_record(books)) for books in self._run("accounts"))
        return sorted(found, key=lambda account: account.name)

    def account_of(self, key_hash: str) -> str | None:
        return next(iter(self._run("account_of", key_hash)), None)

    def project_of(self, name: str) -> str:
        return ledger.as_account(_record(self._run("statement", name, 1)[0])).project

    def reserve(self, charge: str, account: str, lane: str, model: str, amount: int, seconds: float) -> None:
        self._run("reserve", account, charge, lane, model, amount, seconds)

    def extend(self, charge: str, account: str, amount: int) -> bool:
        return bool(self._run("extend", account, charge, amount)[0])

    def record(self, charge: str, spend: Spend, seconds: float) -> bool:
        return bool(self._run("record", charge, seconds, *_numbers(spend))[0])

    def settle(self, charge: str, spend: Spend) -> None:
        self._run("settle", charge, *_numbers(spend))

    def statement(self, account: str, limit: int, cursor: str | None) -> Statement:
        books, *rows = self._run("statement", account, limit + 1, *([] if cursor is None else [cursor]))
        charges: list[Charge] = [ledger.as_charge(_record(row)) for row in rows]
        return ledger.as_statement(ledger.as_account(_record(books)), charges, limit)

    def claim(self, slot: str, request: str, charge: str, seconds: float) -> StoredAnswer | None:
        found = self._run("claim", slot, request, charge, seconds, ledger.ANSWERS_KEPT)
        return StoredAnswer(int(found[0]), found[1]) if found else None

    def answer(self, slot: str, charge: str, answer: StoredAnswer | None) -> None:
        self._run("answer", slot, charge, ledger.ANSWERS_KEPT, *(answer or ()))

    def check(self) -> None:
        self._run("check")

    def risks(self) -> list[str]:
        """How this Redis could lose money. Nothing is said of one that does not answer."""
        try:
            about: Any = self._redis.info()
        except redis.RedisError:
            return []
        found = (
            [] if about.get("aof_enabled") else ["Redis would lose charges in a crash. Set appendonly yes."]
        )
        if about.get("maxmemory_policy", "noeviction") != "noeviction":
            found.append("Redis may evict keys and balances. Set maxmemory-policy noeviction.")
        return found

    def _run(self, step: str, *arguments: Any) -> list[Any]:
        try:
            outcome, *values = self._script(args=[FORMAT, step, *arguments])
        except redis.RedisError as error:
            # The library's own words can hold the address.
            detail = (
                f"Redis did not answer ({type(error).__name__}). Check that it runs, and EVALDESK_REDIS_URL."
            )
            raise EvaldeskError("ledger_unavailable", detail) from None
        if outcome == "ok":
            return list(values)
        if outcome == "newer_format":
            raise ledger.newer_format(values[0], FORMAT)
        if outcome == "insufficient_credit":
            raise ledger.insufficient_credit(arguments[0], *map(int, values))
        if outcome in _OF_A_KEY:
            raise _OF_A_KEY[outcome](arguments[0])
        raise _OTHERS[outcome]()


_OF_A_KEY = {error.__name__: error for error in (ledger.name_taken, ledger.no_such_key, ledger.key_revoked)}
_OTHERS = {
    error.__name__: error
    for error in (
        ledger.too_much_credit,
        ledger.unknown_cursor,
        ledger.idempotency_mismatch,
        ledger.request_in_progress,
    )
}


def _numbers(spend: Spend) -> tuple[int, ...]:
    return spend.calls, spend.input_tokens, spend.output_tokens, spend.cost, int(spend.estimated)


def _record(flat: Sequence[str]) -> dict[str, Any]:
    return {"revoked_at": None, "project": None, **dict(zip(flat[::2], flat[1::2], strict=True))}
