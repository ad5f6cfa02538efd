"""A judge's reply, read strictly: one JSON object, and named fields matched whole. Nothing is fished out."""

import json
import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from ..core.jsontext import whole_characters
from ..core.phrases import cut, names, quoted
from ..core.run import Scale
from ..reconcile.brief import same_text
from .grader import Ungradable

LONGEST_REASON, _MOST_STARTS = 1000, 200
_THINKING = re.compile(r"\s*<(think|thinking|reasoning)>(?:.*?</\1>|(?P<unclosed>))", re.DOTALL)
_START = re.compile(r'\{\s*"')
_PLAIN_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")


def verdict_object(reply: str, fields: Collection[str], graded: Sequence[str]) -> Mapping[str, Any]:
    """The one object that has any of `fields`. One that also stands in the `graded` texts is a quotation."""
    if thinking := _THINKING.match(reply):
        reply = "" if thinking["unclosed"] is not None else reply[thinking.end() :]
    found = [each for each in _objects(reply) if any(name in each for name in fields)]
    if not found:
        raise unreadable(f"it has no JSON object with {quoted(next(iter(fields)))}")
    if any(_said(each, fields) != _said(found[0], fields) for each in found):
        raise unreadable("it has verdicts that conflict")
    quotations = [each for text in graded for each in _objects(text, strictly=False)]
    if all(each in quotations for each in found):
        raise unreadable("its only verdict is quoted from the text that was graded")
    return found[-1]


def choice(value: Any, allowed: Collection[str]) -> str:
    if not isinstance(value, str) or (word := value.strip().lower()) not in allowed:
        raise unreadable(f"its verdict {quoted(value)} is none of {', '.join(allowed)}")
    return word


def score_on(value: Any, scale: Scale) -> float:
    if isinstance(value, str) and _PLAIN_NUMBER.fullmatch(value.strip()):
        value = float(value)
    if type(value) not in (int, float) or not scale.low <= value <= scale.high or math.isnan(value):
        raise unreadable(f"its score {quoted(value)} is not a number on the scale {scale}")
    return float(value)


def one_for_each(found: Mapping[str, Any], criteria: Sequence[str]) -> dict[str, Mapping[str, Any]]:
    """Each criterion's own object, from an object by name or from a list, under `criteria` or not."""
    given = found.get("criteria", {key: found[key] for key in found if key in criteria})
    if isinstance(given, Mapping):
        pairs = [(key, v if isinstance(v, Mapping) else {"verdict": v}) for key, v in given.items()]
    elif isinstance(given, list) and all(isinstance(each, Mapping) for each in given):
        pairs = [(str(each.get("name", each.get("criterion"))), each) for each in given]
    else:
        raise unreadable("its criteria are neither an object nor a list of objects")
    if sorted(same_text(key) for key, _ in pairs) != sorted(map(same_text, criteria)):
        raise unreadable(f"it does not have exactly one verdict for each of {names(criteria)}")
    by_name = {same_text(key): value for key, value in pairs}
    return {name: by_name[same_text(name)] for name in criteria}


def reason_in(found: Mapping[str, Any]) -> str:
    reason = found.get("reason")
    given = whole_characters(reason).strip() if isinstance(reason, str) else ""
    return cut(given, LONGEST_REASON) or "The judge gave no reason."


def unreadable(why: str) -> Ungradable:
    return Ungradable("reply_unreadable", f"The judge's reply cannot be used: {why}.")


def _said(found: Mapping[str, Any], fields: Collection[str]) -> list[Any]:
    return [found.get(name) for name in fields]


def _objects(text: str, strictly: bool = True) -> Iterator[dict[str, Any]]:
    """The outermost ones, wherever they stand: alone, in a code fence, or in prose."""
    decoder, end = json.JSONDecoder(strict=False, object_pairs_hook=_once_each if strictly else dict), 0
    for start in islice((m.start() for m in _START.finditer(text) if m.start() >= end), _MOST_STARTS):
        try:
            found, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            if strictly:
                raise unreadable("it has JSON that is broken") from None
        else:
            yield found


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if any(found[key] != value for key, value in pairs if value == value):
        raise unreadable("it gives one field twice")
    return found
