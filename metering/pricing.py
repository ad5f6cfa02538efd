"""What calls cost: at worst, by estimate, and by the provider's count."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ..core.errors import EvaldeskError
from ..core.settings import ModelSettings, Prices
from .ledger import MOST_CREDIT, Spend
from .model import Request, Tokens

BYTES_PER_TOKEN = 4  # For estimates only. A reserve takes a token for each byte.


class Call:
    """One call's account. Its `tokens` are an estimate until it is told how the call ended."""

    def __init__(self, model: ModelSettings, size: int) -> None:
        self.prices, self._cap = _prices(model), model.max_output_tokens
        self.worst = math.ceil(_worst(model, size))
        self.tokens = Tokens(math.ceil(size / BYTES_PER_TOKEN), self._cap // 4)
        self.estimated, self.made, self.cost = True, True, 0

    def answered(self, tokens: Tokens | None, text: str) -> None:
        written = min(math.ceil(len(text.encode()) / BYTES_PER_TOKEN), self._cap)
        self.tokens, self.estimated = tokens or Tokens(self.tokens.input, written), tokens is None

    def failed(self, tokens: Tokens | Literal["unknown"] | None) -> None:
        """None: the provider rejected the call, or never had it."""
        if tokens != "unknown":
            self.tokens, self.estimated, self.made = tokens or Tokens(), False, tokens is not None


@dataclass(frozen=True)
class Sum:
    """Only the whole is rounded up to a micro-dollar."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: Decimal = Decimal()
    estimated: bool = False

    def __add__(self, call: Call) -> "Sum":
        tokens = call.tokens
        return Sum(
            self.calls + call.made,
            self.input_tokens + tokens.input,
            self.output_tokens + tokens.output,
            self.cost + _cost(tokens, call.prices),
            self.estimated or call.estimated,
        )

    def as_spend(self) -> Spend:
        cost = min(math.ceil(self.cost), MOST_CREDIT)
        return Spend(self.calls, self.input_tokens, self.output_tokens, cost, self.estimated)


def worst_cost(requests: Iterable[Request], model: ModelSettings) -> int:
    return math.ceil(sum(_worst(request.settings(model), request.size()) for request in requests))


def require_model(model: ModelSettings) -> None:
    if missing := model.what_to_set():
        raise EvaldeskError("model_not_configured", f"{missing} Scoring needs no model.")


def _cost(tokens: Tokens, prices: Prices) -> Decimal:
    """Each token is priced once."""
    fresh = tokens.input - tokens.cache_read - tokens.cache_write
    cached = tokens.cache_read * prices.cache_read + tokens.cache_write * prices.cache_write
    return fresh * prices.input + cached + tokens.output * prices.output


def _worst(model: ModelSettings, size: int) -> Decimal:
    prices = _prices(model)
    dearest = max(prices.input, prices.cache_read, prices.cache_write)
    return size * dearest + model.max_output_tokens * prices.output


def _prices(model: ModelSettings) -> Prices:
    if model.prices is None:
        raise EvaldeskError("model_not_configured", model.what_to_set() or "")
    return model.prices
