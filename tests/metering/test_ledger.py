import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import redis

from evaldesk import EvaldeskError
from evaldesk.metering.ledger import Spend, StoredAnswer, dollars, hash_key, issue_key, read_dollars
from evaldesk.metering.redis_ledger import RedisLedger
from evaldesk.metering.sqlite_ledger import SqliteLedger

pytestmark = pytest.mark.both_ledgers


def books(ledger, name="team"):
    found = ledger.statement(name, 1, None)
    return found.balance_micro_usd, found.held_micro_usd, found.spent_micro_usd


def hold(ledger, charge="c1", amount=1000, seconds=60, name="team"):
    ledger.reserve(charge, name, "verdict", "m", amount, seconds)


def refusal(call, *arguments, **named):
    with pytest.raises(EvaldeskError) as raised:
        call(*arguments, **named)
    return raised.value.code


def test_a_hold_is_settled_once_however_often_each_step_is_repeated(ledger, key):
    hold(ledger), hold(ledger)
    assert books(ledger) == (4_999_000, 1000, 0)
    ledger.settle("c1", Spend(cost=300)), ledger.settle("c1", Spend(cost=900))
    assert books(ledger) == (4_999_700, 0, 300)


def test_never_more_than_the_reserve_is_charged_and_the_excess_is_recorded(ledger, key):
    hold(ledger)
    ledger.settle("c1", Spend(cost=1700))
    assert (books(ledger), ledger.accounts()[0].excess_micro_usd) == ((4_999_000, 0, 1000), 700)


def test_a_hold_left_by_a_crash_is_charged_what_was_recorded_and_the_rest_comes_back(ledger, key):
    hold(ledger)
    assert ledger.record("c1", Spend(calls=1, cost=250, estimated=True), seconds=-1)
    (charge,) = ledger.statement("team", 5, None).data
    assert (charge.status, charge.cost_micro_usd, charge.estimated) == ("expired", 250, True)
    assert not ledger.record("c1", Spend(cost=900), 60)
    ledger.settle("c1", Spend(cost=900))
    assert books(ledger) == (4_999_750, 0, 250)


def test_an_expired_hold_locks_no_one_out(ledger, key):
    hold(ledger, amount=5_000_000, seconds=-1)
    hold(ledger, "c2", amount=5_000_000)
    assert refusal(hold, ledger, "c3", amount=1) == "insufficient_credit"


def test_racing_reserves_never_overspend(ledger):
    issue_key(ledger, "team", 1000)

    def attempt(number):
        try:
            return hold(ledger, f"c{number}", amount=10)
        except EvaldeskError as error:
            return error.code

    with ThreadPoolExecutor(20) as pool:
        results = list(pool.map(attempt, range(200)))
    assert (results.count(None), results.count("insufficient_credit"), books(ledger)) == (
        100,
        100,
        (0, 1000, 0),
    )


def test_charges_are_paged_and_private(ledger, key):
    issue_key(ledger, "other", 5000)
    hold(ledger, "theirs", name="other")
    for number in range(5):
        hold(ledger, f"c{number}")
    first = ledger.statement("team", 3, None)
    second = ledger.statement("team", 3, first.next_cursor)
    assert [charge.id for charge in (*first.data, *second.data)] == ["c4", "c3", "c2", "c1", "c0"]
    assert (first.has_more, second.has_more, second.next_cursor) == (True, False, None)
    assert refusal(ledger.statement, "team", 3, "theirs") == "invalid_request"


def test_a_keys_life(ledger, key):
    assert ledger.account_of(hash_key(key)) == "team"
    assert refusal(issue_key, ledger, "team", 0) == "key_exists"
    assert refusal(ledger.add_credit, "nobody", 1) == "unknown_key"
    assert refusal(ledger.add_credit, "team", 10**15) == "invalid_request"
    assert ledger.add_credit("team", 7).balance_micro_usd == 5_000_007
    ledger.revoke("team")
    assert ledger.account_of(hash_key(key)) is None
    assert refusal(hold, ledger) == refusal(ledger.add_credit, "team", 1) == "invalid_key"


def test_only_a_keys_hash_is_stored(tmp_path):
    key = issue_key(SqliteLedger(tmp_path), "team", 0)
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("ledger*"))
    assert (key.encode() in stored, hash_key(key).encode() in stored) == (False, True)


def test_nothing_is_written_to_a_file_that_was_moved_away(tmp_path):
    ledger = SqliteLedger(tmp_path / "home")
    issue_key(ledger, "old", 1)
    (tmp_path / "home").rename(tmp_path / "moved")
    issue_key(ledger, "new", 1)
    names = [[a.name for a in SqliteLedger(tmp_path / each).accounts()] for each in ("home", "moved")]
    assert names == [["new"], ["old"]]


def test_no_connection_crosses_a_fork(tmp_path):
    ledger, log = SqliteLedger(tmp_path), tmp_path / "ledger.sqlite3-wal"  # It goes with the last connection.
    issue_key(ledger, "team", 1)
    assert log.exists()
    subprocess.run(["true"], preexec_fn=int, check=True)
    assert not log.exists()
    assert ledger.add_credit("team", 1).balance_micro_usd == 2


def test_a_newer_sqlite_format_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(EvaldeskError, match="format 99, from a newer Evaldesk"):
        SqliteLedger(tmp_path).accounts()


def test_a_newer_redis_format_is_refused(redis_server):
    redis.Redis.from_url(redis_server.url).set("evaldesk:format", 99)
    with pytest.raises(EvaldeskError, match="format 99, from a newer Evaldesk"):
        RedisLedger(redis_server.url).accounts()


def test_a_step_whose_reply_was_lost_is_done_once(redis_server, monkeypatch):
    ledger, script = RedisLedger(redis_server.url), redis.commands.core.Script.__call__
    monkeypatch.setattr(
        redis.commands.core.Script, "__call__", lambda *a, **k: script(*a, **k) and script(*a, **k)
    )
    issue_key(ledger, "team", 1000)
    ledger.add_credit("team", 500)
    assert ledger.claim("slot", "request", "c1", 60) is None
    hold(ledger)
    ledger.settle("c1", Spend(cost=300))
    assert (books(ledger), ledger.risks()) == ((1200, 0, 300), [])


def test_the_largest_balance_keeps_its_last_digit(ledger):
    issue_key(ledger, "team", 10**15 - 1)
    hold(ledger, amount=10**15 - 2)
    ledger.settle("c1", Spend(cost=123_456_789_012_345))
    assert books(ledger) == (10**15 - 1 - 123_456_789_012_345, 0, 123_456_789_012_345)


def test_an_idempotency_key_is_taken_while_its_charge_is_held_and_free_after_a_crash(ledger, key):
    assert ledger.claim("slot", "request", "c1", seconds=-1) is None
    hold(ledger)
    assert refusal(ledger.claim, "slot", "request", "c2", 60) == "request_in_progress"
    ledger.record("c1", Spend(), seconds=-1)
    assert ledger.claim("slot", "request", "c2", 60) is None
    ledger.answer("slot", "c1", StoredAnswer(200, "late"))
    ledger.answer("slot", "c2", StoredAnswer(200, "é"))
    assert ledger.claim("slot", "request", "c3", 60) == (200, "é")


def test_a_stored_answer_expires(ledger, monkeypatch):
    ledger.claim("slot", "request", "c1", 60)
    monkeypatch.setattr("evaldesk.metering.ledger.ANSWERS_KEPT", -1)
    ledger.answer("slot", "c1", StoredAnswer(200, "old"))
    assert ledger.claim("slot", "another", "c2", 60) is None


def test_money_never_passes_through_a_float():
    assert [read_dollars(text) for text in ("5", "$0.07", "4.000001")] == [5_000_000, 70_000, 4_000_001]
    assert [dollars(micro) for micro in (5_000_000, 70_000, 4_000_001)] == ["$5.00", "$0.07", "$4.000001"]
    assert {refusal(read_dollars, text) for text in ("-1", "1e3", "nan", "0.0000001", "5,00")} == {
        "invalid_request"
    }
