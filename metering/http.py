"""Plain HTTP to an address that the operator set: no redirect is followed, and loopback takes no proxy."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    import httpx2


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def direct_client(url: str) -> "httpx2.Client":
    return _client(is_loopback(url), os.getpid())


@lru_cache(maxsize=4)
def _client(loopback: bool, pid: int) -> "httpx2.Client":
    from http.cookiejar import CookieJar, DefaultCookiePolicy

    import httpx2

    return httpx2.Client(
        trust_env=not loopback,
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),  # One caller's must not reach the next.
        # A connection that the server has closed looks like a call that was lost.
        limits=httpx2.Limits(max_connections=None, keepalive_expiry=1),
    )
