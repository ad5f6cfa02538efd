"""Which ledger and which request counter the settings ask for."""

from ..core.settings import Settings
from .ledger import Ledger
from .rate_limit import Counter, RedisCounter, SqliteCounter
from .sqlite_ledger import SqliteLedger


def open_ledger(settings: Settings) -> Ledger:
    if settings.redis_url is None:
        return SqliteLedger(settings.home)
    from .redis_ledger import RedisLedger

    return RedisLedger(settings.redis_url)


def open_counter(settings: Settings) -> Counter:
    return RedisCounter(settings.redis_url) if settings.redis_url else SqliteCounter(settings.home)
