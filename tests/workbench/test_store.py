import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sql
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from evaldesk import EvaldeskError
from evaldesk.core.settings import Settings
from evaldesk.metering.sqlite_ledger import MIGRATIONS, SqliteLedger
from evaldesk.workbench.store.database import Store
from evaldesk.workbench.store.tables import metadata


@pytest.mark.both_databases
def test_the_migrations_give_todays_tables_even_when_several_begin_at_once(env):
    stores = [Store(Settings.from_env(env)) for _ in range(3)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Store.check, stores))
    with stores[0].reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
    for each in stores:
        each.close()


@pytest.mark.both_databases
def test_a_newer_format_is_refused(env):
    store = Store(Settings.from_env(env))
    with store.writing() as db:
        db.execute(sql.text("UPDATE alembic_version SET version_num = '0099'"))
    store.close()
    with pytest.raises(EvaldeskError, match="format 0099, from a newer Evaldesk"):
        store.check()


def test_a_database_that_is_down_is_named_without_its_password(command):
    done = command("runs", "list", EVALDESK_DATABASE_URL="postgresql://u:hunter2@127.0.0.1:9/x")
    assert (done.exit_code, "store_unavailable" in done.stderr, "hunter2" in done.stderr) == (2, True, False)


def test_a_ledger_from_before_projects_opens_with_its_keys(tmp_path):
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite3")) as db:
        db.executescript(";".join([*MIGRATIONS[0], "PRAGMA user_version = 1"]))
        db.executescript("INSERT INTO keys (name, hash, balance, created_at) VALUES ('old', 'h', 7, 0)")
    (account,) = SqliteLedger(tmp_path).accounts()
    assert (account.balance_micro_usd, account.project) == (7, "key:old")
