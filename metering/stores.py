"""Which ledger and which request counter the settings ask for."""

from ..core.settings import Settings
from .ledger import MICRO, Ledger, local_account
from .meter import Payer, new_charge_id
from .pricing import require_model
from .rate_limit import Counter, RedisCounter, SqliteCounter
from .sqlite_ledger import SqliteLedger

LOCAL_CAP = 10 * MICRO  # For a job of many calls without a server, unless it has a cap of its own.


def open_ledger(settings: Settings) -> Ledger:
    if settings.redis_url is None:
        return SqliteLedger(settings.home)
    from .redis_ledger import RedisLedger

    return RedisLedger(settings.redis_url)


def local_cap(max_cost: int | None) -> int:
    return LOCAL_CAP if max_cost is None else max_cost


def local_payer(settings: Settings) -> Payer:
    require_model(settings.model)
    ledger = open_ledger(settings)
    return Payer(ledger, local_account(ledger), settings.model, new_charge_id())


def open_counter(settings: Settings) -> Counter:
    return RedisCounter(settings.redis_url) if settings.redis_url else SqliteCounter(settings.home)
