"""The one error that Evaldesk raises on purpose."""

from typing import Any


class EvaldeskError(Exception):
    """A refusal with a stable `code`, and a `detail` that names the cause and the fix.

    `extra` holds what a program needs in order to react, such as the candidate columns.
    """

    def __init__(self, code: str, detail: str, **extra: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.extra = extra

    def __str__(self) -> str:
        return self.detail
