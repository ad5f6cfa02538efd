"""Read a provider's answer. The SDK validates none, and the provider's own words may hold a secret."""

import re
from typing import Any

from ..core import jsontext
from .model import CallFailed, Completion, Tokens

_NO_CREDIT = re.compile(r"insufficient_quota|credit_balance|(?:spend|usage)_limit_exceeded")
_TOO_LONG = re.compile(r"context.(?:length|size|window)|prompt is too long|too many tokens|reduce the length")
_NO_SCHEMAS = re.compile(r"response.?format|json.?schema|json_object|structured.output|\bstrict\b|grammar")
_OUTPUT_CAP = re.compile(r"max_(?:completion_)?tokens")


def read_completion(body: str) -> Completion:
    try:
        answer = jsontext.parse(body)
    except ValueError:
        answer = None
    tokens = tokens_in(at(answer, "usage"))
    message = at(answer, "choices", 0, "message")
    if not isinstance(message, dict):
        if at(answer, "error"):
            raise CallFailed("model_error", "The model's server answered with an error. See its log.", tokens)
        raise CallFailed(
            "model_error",
            "The model's server answered with something other than a chat completion. Check that "
            "EVALDESK_LLM_BASE_URL is its API's address, which usually ends in /v1.",
            tokens or "unknown",
        )
    content, reason = message.get("content"), at(answer, "choices", 0, "finish_reason")
    if isinstance(content, list):
        content = "".join(text for part in content if isinstance(text := at(part, "text"), str))
    text = jsontext.whole_characters(content) if isinstance(content, str) else ""
    if message.get("refusal") or reason == "content_filter":
        return Completion(text, "refused", tokens)
    return Completion(
        text, "cut" if reason in ("length", "max_tokens", "abort", "error") else "complete", tokens
    )


def is_passing(status: int, body: str) -> bool:
    """Whether the same request could be accepted a moment later."""
    return (
        (status in (408, 409, 429) or status >= 500)
        and not _NO_CREDIT.search(body)
        and not _is_too_long(body)
    )


def refuses_schemas(status: int, body: str) -> bool:
    return status in (400, 422, 501) and bool(_NO_SCHEMAS.search(body.lower())) and not _is_too_long(body)


def rejection(status: int, body: str) -> CallFailed:
    if _NO_CREDIT.search(body) or status == 402:
        cause = "the operator's account with the provider is out of quota. Add credit there"
    elif _is_too_long(body) or status == 413:
        cause = (
            "the prompt is too long for the model. Send a lower max_rows, or lower "
            "EVALDESK_LLM_MAX_OUTPUT_TOKENS"
        )
    elif status in (401, 403):
        cause = "it did not accept the key. Check EVALDESK_LLM_API_KEY"
    elif status == 404 or status < 400:
        cause = "there is no such model or address. Check EVALDESK_LLM_MODEL and EVALDESK_LLM_BASE_URL"
    elif is_passing(status, body):
        cause = "it is busy or failing, and a retry did not help. Try again later"
    elif _OUTPUT_CAP.search(body):
        cause = (
            "it refused the output cap. Check EVALDESK_LLM_MAX_OUTPUT_TOKENS and "
            "EVALDESK_LLM_OUTPUT_CAP_FIELD"
        )
    else:
        cause = "it refused the request. See its log, and check EVALDESK_LLM_MODEL"
    return CallFailed("model_error", f"The model's server answered {status}: {cause}.")


def _is_too_long(body: str) -> bool:
    return bool(_TOO_LONG.search(body.lower()))


def tokens_in(usage: Any) -> Tokens | None:
    given, made = _count(usage, "prompt_tokens"), _count(usage, "completion_tokens")
    if given is None or made is None:
        return None
    read = min(given, _count(usage, "prompt_tokens_details", "cached_tokens") or 0)
    written = min(given - read, _count(usage, "prompt_tokens_details", "cache_write_tokens") or 0)
    return Tokens(given, made, read, written)


def _count(usage: Any, *path: str) -> int | None:
    value = at(usage, *path)
    return int(value) if type(value) in (int, float) and 0 <= value < 10**12 else None


def at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (KeyError, IndexError, TypeError):
        return None
    return value
