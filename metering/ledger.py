"""What a ledger does, and the records that it keeps. Money is integer micro-dollars."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Literal, NamedTuple, Protocol

from ..core.errors import EvaldeskError
from ..core.phrases import quoted

MICRO = 1_000_000
MOST_CREDIT = 10**9 * MICRO
LOCAL = "(local)"  # No key can be given this name.
ANSWERS_KEPT = 24 * 3600  # Seconds.


@dataclass(frozen=True)
class Account:
    """A key's books. `balance_micro_usd` can be spent: what is held is already out of it."""

    name: str
    balance_micro_usd: int
    held_micro_usd: int
    spent_micro_usd: int
    excess_micro_usd: int
    created_at: str
    revoked: bool
    project: str


@dataclass(frozen=True)
class Spend:
    """All that the calls under one hold have used so far. `cost` is not yet capped at the hold."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: int = 0
    estimated: bool = False


@dataclass(frozen=True)
class Charge:
    """One metered request. `expired`: its server died, and it was charged what had been recorded by then.

    `excess_micro_usd` is what the provider reported beyond the reserve, which is not charged.
    """

    id: str
    created_at: str
    lane: str
    model: str
    status: Literal["held", "settled", "expired"]
    reserved_micro_usd: int
    cost_micro_usd: int
    excess_micro_usd: int
    calls: int
    input_tokens: int
    output_tokens: int
    estimated: bool


@dataclass(frozen=True)
class Statement:
    """A key's balance, and its charges, the newest first. `next_cursor` fetches the next page."""

    name: str
    balance_micro_usd: int
    held_micro_usd: int
    spent_micro_usd: int
    data: Sequence[Charge]
    has_more: bool
    next_cursor: str | None


class StoredAnswer(NamedTuple):
    status: int
    body: str


class Ledger(Protocol):
    """Every step is atomic across processes, and those on a charge can be repeated without harm."""

    def create_key(self, name: str, key_hash: str, credit: int, project: str | None = None) -> None: ...

    def add_credit(self, name: str, amount: int) -> Account: ...

    def revoke(self, name: str) -> None: ...

    def accounts(self) -> Sequence[Account]: ...

    def account_of(self, key_hash: str) -> str | None:
        """The name of a key that is not revoked."""

    def project_of(self, name: str) -> str: ...

    def reserve(self, charge: str, account: str, lane: str, model: str, amount: int, seconds: float) -> None:
        """Hold `amount` for `seconds`, or raise `insufficient_credit`."""

    def extend(self, charge: str, account: str, amount: int) -> bool:
        """Raise the hold to `amount` in all, or raise `insufficient_credit`. False if the hold has ended."""

    def record(self, charge: str, spend: Spend, seconds: float) -> bool:
        """Note what an expiry should charge, and renew the hold. False if the hold has ended."""

    def settle(self, charge: str, spend: Spend) -> None:
        """End the hold, and give back what was not spent."""

    def statement(self, account: str, limit: int, cursor: str | None) -> Statement: ...

    def claim(self, slot: str, request: str, charge: str, seconds: float) -> StoredAnswer | None:
        """An idempotency key's stored answer; or else take it, for `seconds` and while `charge` is held.

        Raises `idempotency_mismatch` for another `request`, and `request_in_progress` if the key is taken.
        """

    def answer(self, slot: str, charge: str, answer: StoredAnswer | None) -> None:
        """Store the answer of the charge that took the key, or with None free the key."""

    def check(self) -> None:
        """Raise `ledger_unavailable` unless the ledger answers."""

    def risks(self) -> list[str]:
        """What in the store's own settings could lose money."""


def as_account(row: Any) -> Account:
    money = (int(row["balance"]), int(row["held"]), int(row["spent"]), int(row["excess"]))
    created, project = timestamp(float(row["created_at"])), row["project"] or f"key:{row['name']}"
    return Account(row["name"], *money, created, row["revoked_at"] is not None, project)


def as_charge(row: Any) -> Charge:
    return Charge(
        id=row["id"],
        created_at=timestamp(float(row["created_at"])),
        lane=row["lane"],
        model=row["model"],
        status=row["status"],
        reserved_micro_usd=int(row["reserved"]),
        cost_micro_usd=int(row["cost"]),
        excess_micro_usd=int(row["excess"]),
        calls=int(row["calls"]),
        input_tokens=int(row["input_tokens"]),
        output_tokens=int(row["output_tokens"]),
        estimated=bool(int(row["estimated"])),
    )


def as_statement(books: Account, charges: Sequence[Charge], limit: int) -> Statement:
    """`charges` has one more than the page, if there is one."""
    page, more = charges[:limit], len(charges) > limit
    money = (books.balance_micro_usd, books.held_micro_usd, books.spent_micro_usd)
    return Statement(books.name, *money, page, more, page[-1].id if more else None)


def issue_key(ledger: Ledger, name: str, credit: int, project: str | None = None) -> str:
    """With no `project` it has one of its own, key:NAME, which no other key can be given."""
    for each in (name, *([] if project is None else [project])):
        if not re.fullmatch(r"[\w@][\w.@+ -]{0,63}", each) or each.endswith(" "):
            detail = f"A name has up to 64 letters, digits, spaces and . _ @ + -, unlike {quoted(each)}."
            raise EvaldeskError("invalid_request", detail)
    key = f"evd_{secrets.token_hex(24)}"
    ledger.create_key(name, hash_key(key), credit, project)
    return key


def local_account(ledger: Ledger) -> str:
    """What commands are charged to without a server. Nobody has its key, and their caps alone bound it."""
    try:
        ledger.create_key(LOCAL, hash_key(secrets.token_hex(24)), MOST_CREDIT)
    except EvaldeskError as error:
        if error.code != "key_exists":
            raise
    return LOCAL


def hash_key(key: str) -> str:
    """A fast hash is enough: a key is 192 random bits, not a password."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def read_dollars(text: str) -> int:
    digits = text.strip().removeprefix("$")
    if not re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{0,6})?|\.[0-9]{1,6}", digits):
        detail = f"An amount is dollars with up to six decimals, such as 5.00, unlike {quoted(text)}."
        raise EvaldeskError("invalid_request", detail)
    return int(Decimal(digits) * MICRO)


def dollars(micro: int) -> str:
    whole, part = divmod(micro, MICRO)
    return f"${whole:,}.{f'{part:06}'.rstrip('0').ljust(2, '0')}"


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def name_taken(name: str) -> EvaldeskError:
    return EvaldeskError("key_exists", f"There is already a key named {quoted(name)}. Choose another name.")


def no_such_key(name: str) -> EvaldeskError:
    return EvaldeskError("unknown_key", f"There is no key named {quoted(name)}. See evaldesk keys list.")


def too_much_credit() -> EvaldeskError:
    return EvaldeskError("invalid_request", f"A key can be given {dollars(MOST_CREDIT)} in all. Add less.")


def key_revoked(name: str) -> EvaldeskError:
    return EvaldeskError("invalid_key", f"The key {quoted(name)} is revoked. Create another.")


def insufficient_credit(name: str, balance: int, amount: int) -> EvaldeskError:
    return EvaldeskError(
        "insufficient_credit",
        f"This call reserves {dollars(amount)} for its worst case, and the key has {dollars(balance)} free. "
        "Send a max_cost, which makes fewer attempts, or have the operator run: evaldesk keys credit "
        f"{quoted(name)} AMOUNT",
        balance_micro_usd=balance,
        required_micro_usd=amount,
    )


def unknown_cursor() -> EvaldeskError:
    return EvaldeskError(
        "invalid_request", "The cursor is no charge of this key. Send an earlier page's next_cursor."
    )


def idempotency_mismatch() -> EvaldeskError:
    detail = "This Idempotency-Key was used for another request. Send a new key with each new request."
    return EvaldeskError("idempotency_mismatch", detail)


def request_in_progress() -> EvaldeskError:
    detail = "The first request with this Idempotency-Key is still running. Send it again for its answer."
    return EvaldeskError("request_in_progress", detail, retry_after=5)


def newer_format(found: int, known: int) -> EvaldeskError:
    return EvaldeskError(
        "ledger_unavailable",
        f"The ledger has format {found}, from a newer Evaldesk; this one reads up to {known}. "
        "Upgrade Evaldesk. The ledger was not changed.",
    )
