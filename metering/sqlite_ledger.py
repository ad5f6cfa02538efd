"""The ledger in one SQLite file, shared by the processes of one host."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from ..core.errors import EvaldeskError
from . import ledger
from .ledger import Account, Spend, Statement, StoredAnswer
from .sqlite_pool import LOCK_WAIT, Pool

# The format's version is the number of these steps that a file has had. A released step never changes.
MIGRATIONS = (
    (
        """CREATE TABLE keys (
            name TEXT PRIMARY KEY,
            hash TEXT NOT NULL UNIQUE,
            balance INTEGER NOT NULL CHECK (balance >= 0),
            held INTEGER NOT NULL DEFAULT 0 CHECK (held >= 0),
            spent INTEGER NOT NULL DEFAULT 0,
            excess INTEGER NOT NULL DEFAULT 0,
            created_at REAL NOT NULL,
            revoked_at REAL)""",
        """CREATE TABLE credits (
            account TEXT NOT NULL REFERENCES keys, amount INTEGER NOT NULL, created_at REAL NOT NULL)""",
        """CREATE TABLE charges (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            account TEXT NOT NULL REFERENCES keys,
            lane TEXT NOT NULL,
            model TEXT NOT NULL,
            status TEXT NOT NULL DEFAULT 'held',
            reserved INTEGER NOT NULL,
            cost INTEGER NOT NULL DEFAULT 0,
            excess INTEGER NOT NULL DEFAULT 0,
            calls INTEGER NOT NULL DEFAULT 0,
            input_tokens INTEGER NOT NULL DEFAULT 0,
            output_tokens INTEGER NOT NULL DEFAULT 0,
            estimated INTEGER NOT NULL DEFAULT 0,
            created_at REAL NOT NULL,
            expires_at REAL NOT NULL)""",
        "CREATE INDEX charges_by_account ON charges (account, number)",
        "CREATE INDEX open_holds ON charges (expires_at) WHERE status = 'held'",
        """CREATE TABLE answers (
            slot TEXT PRIMARY KEY,
            request TEXT NOT NULL,
            charge TEXT NOT NULL,
            until REAL NOT NULL,
            expires_at REAL NOT NULL,
            status INTEGER,
            body TEXT)""",
        "CREATE INDEX answers_by_age ON answers (expires_at)",
    ),
    ("ALTER TABLE keys ADD COLUMN project TEXT",),
)


class SqliteLedger:
    def __init__(self, home: Path) -> None:
        self.path = home / "ledger.sqlite3"
        self._pool = Pool(self.path)

    def create_key(self, name: str, key_hash: str, credit: int, project: str | None = None) -> None:
        with self._writing() as db:
            if db.execute("SELECT 1 FROM keys WHERE name = ?", (name,)).fetchone():
                raise ledger.name_taken(name)
            db.execute(
                "INSERT INTO keys (name, hash, balance, created_at, project) VALUES (?, ?, 0, ?, ?)",
                (name, key_hash, time.time(), project),
            )
            _credit(db, name, credit)

    def add_credit(self, name: str, amount: int) -> Account:
        with self._writing() as db:
            account = _account(db, name)
            if account.revoked:
                raise ledger.key_revoked(name)
            if (
                account.balance_micro_usd + account.held_micro_usd + account.spent_micro_usd + amount
                > ledger.MOST_CREDIT
            ):
                raise ledger.too_much_credit()
            _credit(db, name, amount)
            return _account(db, name)

    def revoke(self, name: str) -> None:
        with self._writing() as db:
            if not _account(db, name).revoked:
                db.execute("UPDATE keys SET revoked_at = ? WHERE name = ?", (time.time(), name))

    def accounts(self) -> Sequence[Account]:
        with self._writing() as db:
            return [ledger.as_account(row) for row in db.execute("SELECT * FROM keys ORDER BY name")]

    def account_of(self, key_hash: str) -> str | None:
        with self._connected() as db:
            row = db.execute(
                "SELECT name FROM keys WHERE hash = ? AND revoked_at IS NULL", (key_hash,)
            ).fetchone()
        return str(row["name"]) if row else None

    def project_of(self, name: str) -> str:
        with self._connected() as db:
            return _account(db, name).project

    def reserve(self, charge: str, account: str, lane: str, model: str, amount: int, seconds: float) -> None:
        with self._writing() as db:
            if db.execute("SELECT 1 FROM charges WHERE id = ?", (charge,)).fetchone():
                return
            _hold(db, account, amount)
            db.execute(
                "INSERT INTO charges (id, account, lane, model, reserved, created_at, expires_at) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (charge, account, lane, model, amount, time.time(), time.time() + seconds),
            )

    def extend(self, charge: str, account: str, amount: int) -> bool:
        with self._writing() as db:
            row = db.execute(
                "SELECT reserved FROM charges WHERE id = ? AND status = 'held'", (charge,)
            ).fetchone()
            if row and amount > row["reserved"]:
                _hold(db, account, amount - row["reserved"])
                db.execute("UPDATE charges SET reserved = ? WHERE id = ?", (amount, charge))
            return row is not None

    def record(self, charge: str, spend: Spend, seconds: float) -> bool:
        with self._writing() as db:
            return _record(db, charge, spend, seconds)

    def settle(self, charge: str, spend: Spend) -> None:
        with self._writing() as db:
            if _record(db, charge, spend, 0):
                _end(db, charge, "settled")

    def statement(self, account: str, limit: int, cursor: str | None) -> Statement:
        with self._writing() as db:
            books, before = _account(db, account), 2**62
            if cursor is not None:
                row = db.execute(
                    "SELECT number FROM charges WHERE id = ? AND account = ?", (cursor, account)
                ).fetchone()
                if row is None:
                    raise ledger.unknown_cursor()
                before = row["number"]
            rows = db.execute(
                "SELECT * FROM charges WHERE account = ? AND number < ? ORDER BY number DESC LIMIT ?",
                (account, before, limit + 1),
            ).fetchall()
        return ledger.as_statement(books, list(map(ledger.as_charge, rows)), limit)

    def claim(self, slot: str, request: str, charge: str, seconds: float) -> StoredAnswer | None:
        with self._writing() as db:
            earlier = db.execute(
                "SELECT * FROM answers WHERE slot = ? AND (status IS NOT NULL OR charge != ? AND (until > ? "
                "OR EXISTS (SELECT 1 FROM charges WHERE id = charge AND charges.status = 'held')))",
                (slot, charge, time.time()),
            ).fetchone()
            if earlier is None:
                db.execute(
                    "REPLACE INTO answers (slot, request, charge, until, expires_at) VALUES (?, ?, ?, ?, ?)",
                    (slot, request, charge, time.time() + seconds, time.time() + ledger.ANSWERS_KEPT),
                )
                return None
        if earlier["request"] != request:
            raise ledger.idempotency_mismatch()
        if earlier["status"] is None:
            raise ledger.request_in_progress()
        return StoredAnswer(earlier["status"], earlier["body"])

    def answer(self, slot: str, charge: str, answer: StoredAnswer | None) -> None:
        with self._writing() as db:
            if answer is None:
                db.execute("DELETE FROM answers WHERE slot = ? AND charge = ?", (slot, charge))
            else:
                db.execute(
                    "UPDATE answers SET status = ?, body = ?, expires_at = ? WHERE slot = ? AND charge = ?",
                    (*answer, time.time() + ledger.ANSWERS_KEPT, slot, charge),
                )

    def check(self) -> None:
        with self._writing():
            pass

    def risks(self) -> list[str]:
        return []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """IMMEDIATE takes the lock first. A plain BEGIN that reads and then writes fails under contention."""
        with self._connected() as db, db:
            db.execute("BEGIN IMMEDIATE")
            stale = db.execute(
                "SELECT id FROM charges WHERE status = 'held' AND expires_at < ?", (time.time(),)
            )
            for row in stale.fetchall():
                _end(db, row["id"], "expired")
            db.execute("DELETE FROM answers WHERE expires_at < ?", (time.time(),))
            yield db

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._pool.lent() as db:
                if _version(db) < len(MIGRATIONS):
                    _migrate(db)
                yield db
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            detail = (
                f"The ledger cannot be used: {cause}. Check that EVALDESK_HOME is a folder that can be "
                "written."
            )
            raise EvaldeskError("ledger_unavailable", detail) from None


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise ledger.newer_format(version, len(MIGRATIONS))
    return version


def _migrate(db: sqlite3.Connection) -> None:
    deadline = time.monotonic() + LOCK_WAIT
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # This pragma does not wait for another process that is creating the same file.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[_version(db) :]:
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _credit(db: sqlite3.Connection, name: str, amount: int) -> None:
    db.execute("UPDATE keys SET balance = balance + ? WHERE name = ?", (amount, name))
    db.execute("INSERT INTO credits VALUES (?, ?, ?)", (name, amount, time.time()))


def _hold(db: sqlite3.Connection, account: str, amount: int) -> None:
    books = _account(db, account)
    if books.revoked:
        raise ledger.key_revoked(account)
    if books.balance_micro_usd < amount:
        raise ledger.insufficient_credit(account, books.balance_micro_usd, amount)
    db.execute("UPDATE keys SET balance = balance - ?1, held = held + ?1 WHERE name = ?2", (amount, account))


def _record(db: sqlite3.Connection, charge: str, spend: Spend, seconds: float) -> bool:
    changed = db.execute(
        "UPDATE charges SET cost = min(:cost, reserved), excess = max(0, :cost - reserved), calls = :calls, "
        "input_tokens = :input_tokens, output_tokens = :output_tokens, estimated = :estimated, "
        "expires_at = :expires_at WHERE id = :id AND status = 'held'",
        {**asdict(spend), "id": charge, "expires_at": time.time() + seconds},
    )
    return changed.rowcount == 1


def _end(db: sqlite3.Connection, charge: str, status: str) -> None:
    db.execute("UPDATE charges SET status = ? WHERE id = ?", (status, charge))
    db.execute(
        "UPDATE keys SET held = held - :reserved, balance = balance + :reserved - :cost, "
        "spent = spent + :cost, excess = excess + :excess WHERE name = :account",
        dict(db.execute("SELECT * FROM charges WHERE id = ?", (charge,)).fetchone()),
    )


def _account(db: sqlite3.Connection, name: str) -> Account:
    row = db.execute(
        "SELECT * FROM keys WHERE name = ?", (name.encode(errors="replace").decode(),)
    ).fetchone()
    if row is None:
        raise ledger.no_such_key(name)
    return ledger.as_account(row)
