"""The store's connections and transactions, on SQLite or PostgreSQL, and its format's version."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite

from ...core.errors import EvaldeskError
from ...core.extras import require_extra
from ...core.settings import Settings

T = TypeVar("T")

VERSIONS = ("0001",)
LOCK_WAIT = 30
_MIGRATING = 7_000_001  # PostgreSQL's advisory locks are named by number.
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class Store:
    def __init__(self, settings: Settings) -> None:
        self._url = _url(settings)
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        self._engines: dict[int, sql.Engine] = {}  # By process, as a connection does not survive a fork.
        self._opening, self._one_writer, self._leading = threading.Lock(), threading.Lock(), threading.Lock()
        self._waiting: list[tuple[Callable[[sql.Connection], Any], Future[Any]]] = []

    @contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        with _explained(), self._engine().connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        """It is on the disk when this ends."""
        with _explained(), self._transaction(self._engine()) as connection:
            yield connection

    def write(self, work: Callable[[sql.Connection], T]) -> T:
        """As `writing`, for a small step of many threads. Those that wait together share one commit."""
        outcome: Future[T] = Future()
        self._waiting.append((work, outcome))
        with self._leading:
            if not outcome.done():
                self._commit([self._waiting.pop(0) for _ in range(len(self._waiting))])
        return outcome.result()

    def insert(self, table: sql.Table) -> sqlite.Insert | postgresql.Insert:
        """One that can be told what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def empty_the_log(self) -> None:
        """Of SQLite, where deleted rows would linger. It does not wait long for a reader."""
        if self.is_sqlite:
            with self._one_writer, self.reading() as connection:
                for pragma in (
                    "busy_timeout = 200",
                    "wal_checkpoint(TRUNCATE)",
                    f"busy_timeout = {1000 * LOCK_WAIT}",
                ):
                    connection.exec_driver_sql(f"PRAGMA {pragma}").all()

    def check(self) -> None:
        with self.reading() as connection:
            connection.execute(sql.select(1))

    def close(self) -> None:
        if engine := self._engines.pop(os.getpid(), None):
            engine.dispose()

    def _commit(self, steps: list[tuple[Callable[[sql.Connection], Any], Future[Any]]]) -> None:
        try:
            with self.writing() as connection:
                values = [work(connection) for work, _ in steps]
        except BaseException as error:
            for _, outcome in steps:
                outcome.set_exception(error)
        else:
            for (_, outcome), value in zip(steps, values, strict=True):
                outcome.set_result(value)

    @contextmanager
    def _transaction(self, engine: sql.Engine) -> Iterator[sql.Connection]:
        # SQLite has one writer at a time, and its own wait for the lock is a slow poll.
        with self._one_writer if self.is_sqlite else nullcontext(), engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _engine(self) -> sql.Engine:
        with self._opening:
            if os.getpid() not in self._engines:
                engine = _sqlite(self._url) if self.is_sqlite else _postgresql(self._url)
                self._migrate(engine)
                self._engines[os.getpid()] = engine
            return self._engines[os.getpid()]

    def _migrate(self, engine: sql.Engine) -> None:
        with engine.connect() as connection:
            found = None
            if sql.inspect(connection).has_table("alembic_version"):
                found = connection.scalar(sql.text("SELECT version_num FROM alembic_version"))
        if found == VERSIONS[-1]:
            return
        if found is not None and found not in VERSIONS:
            detail = (
                f"The store has the format {found}, from a newer Evaldesk or another program; this one "
                "reads up "
                f"to {VERSIONS[-1]}. Upgrade Evaldesk, or give it a database of its own. Nothing was changed."
            )
            raise EvaldeskError("store_unavailable", detail)
        from alembic import command, config

        with self._transaction(engine) as connection:
            if not self.is_sqlite:
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_MIGRATING)))
            settings = config.Config(attributes={"connection": connection})
            folder = str(Path(__file__).with_name("migrations")).replace("%", "%%")
            settings.set_main_option("script_location", folder)
            command.upgrade(settings, "head")


def storable(text: str) -> str:
    """For a column that is searched, and so is no JSON."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def _url(settings: Settings) -> sql.URL:
    if settings.database_url is None:
        return sql.URL.create("sqlite", database=str(settings.home / "store.sqlite3"))
    try:
        url = sql.make_url(settings.database_url)
    except (sql.exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgres", "postgresql"):
        require_extra("postgres", "psycopg")
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    detail = "EVALDESK_DATABASE_URL must be a URL such as postgresql://user@127.0.0.1/evaldesk."
    raise EvaldeskError("invalid_setting", detail)


def _sqlite(url: sql.URL) -> sql.Engine:
    Path(url.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    arguments = {"timeout": LOCK_WAIT, "isolation_level": None}
    engine = sql.create_engine(url, connect_args=arguments, max_overflow=-1, hide_parameters=True)

    @sql.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        deadline = time.monotonic() + LOCK_WAIT
        while True:
            try:
                connection.executescript("".join(f"PRAGMA {each};" for each in _PRAGMAS))
                return
            except connection.OperationalError as error:
                # The first does not wait for another process that is creating the same file.
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    return engine


def _postgresql(url: sql.URL) -> sql.Engine:
    arguments = {"connect_timeout": 10}
    return sql.create_engine(url, connect_args=arguments, pool_pre_ping=True, hide_parameters=True)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (sql.exc.DBAPIError, sql.exc.TimeoutError, OSError) as error:
        # The driver's own words can hold an address or a row.
        cause = getattr(getattr(error, "orig", None), "sqlite_errorname", None) or type(error).__name__
        detail = (
            f"The store cannot be used ({cause}). Check EVALDESK_DATABASE_URL and that its server runs, or "
            "without it that EVALDESK_HOME can be written."
        )
        raise EvaldeskError("store_unavailable", detail, retry_after=5) from None
