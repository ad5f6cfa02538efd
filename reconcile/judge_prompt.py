"""What a designed judge's prompt says: its placeholders, and the weights that it states."""

import re
from collections.abc import Iterator, Sequence

from ..core.values import fold
from .brief import Brief

PLACEHOLDERS = ("input", "expected", "baseline", "output")
_OF_MODE = {"reference_based": {"expected"}, "pairwise": {"baseline"}}

# One of our names in single braces would reach the judge unfilled, so it counts as a placeholder too.
_PLACEHOLDER = re.compile(rf"\{{\{{\s*([\w.\- ]{{1,60}}?)\s*\}}\}}|(\{{(?:{'|'.join(PLACEHOLDERS)})\}})")
_N = r"(\d{1,3}(?:\.\d+)?)"
_UNIT = r"(?:%|percent\b|points?\b|pts\b|/ ?100\b)"
_CALLED_A_WEIGHT = re.compile(
    rf"\b(?:weight(?:ed|ing)?|weighs|worth|counts for)[\"'*]* ?(?:of|is|at|[:=])? ?{_N}|{_N} ?%? weight\b"
)
_JUST_AFTER = re.compile(
    rf"[\"'*_` ]*(?:[(\[]{_N} ?{_UNIT}?[)\],;]|[-:=,|\u2013\u2014]? ?{_N} ?{_UNIT}(?! of\b| if\b| or\b))"
)
_JUST_BEFORE = re.compile(
    rf"(?:\bweight[:=]? ?{_N} ?{_UNIT}?|(?<![\w.]){_N} ?{_UNIT}|\[{_N}\])[-:)\]*\"' ]*(?:for |on )?$"
)


def placeholders_for(mode: str, brief: Brief) -> tuple[set[str], set[str]]:
    """Those that the prompt must have, and those that it may have."""
    needed = {"output", *_OF_MODE.get(mode, ()), *brief.columns & {"input"}}
    return needed, {"input", *needed, *(brief.columns & {"expected"} if mode == "pairwise" else ())}


def placeholders_in(prompt: str) -> list[str]:
    return list(dict.fromkeys(name or single for name, single in _PLACEHOLDER.findall(prompt)))


def is_named(name: str, prompt: str) -> bool:
    return bool(re.search(_name_pattern(name), _flat(prompt)))


def stated_weights(names: Sequence[str], prompt: str) -> Iterator[tuple[int, float]]:
    """A criterion's place in `names`, and a weight that the prompt gives it."""
    longest_first = sorted(range(len(names)), key=lambda place: -len(names[place]))
    any_name = re.compile("|".join(f"({_name_pattern(names[place])})" for place in longest_first))
    for line in _flat(prompt).splitlines():
        found = list(any_name.finditer(line))
        # "40% tone, 60% facts" puts each weight before its name; most prompts put it after.
        leading = bool(found and _JUST_BEFORE.search(line[: found[0].start()][-40:]))
        for at, name in enumerate(found):
            after = line[name.end() : found[at + 1].start() if at + 1 < len(found) else None]
            if leading:
                stated = _JUST_BEFORE.search(line[: name.start()][-40:])
            else:
                stated = _JUST_AFTER.match(after) or _CALLED_A_WEIGHT.search(
                    re.split(r"\. (?!weight)", after)[0]
                )
            if stated:
                yield longest_first[(name.lastindex or 1) - 1], float(stated[stated.lastindex or 1])


def _flat(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", fold(text).replace("_", " "))


def _name_pattern(name: str) -> str:
    words = _flat(name).replace("-", " ").split() or [name]
    return rf"(?<![a-z0-9]){'[ -]'.join(map(re.escape, words))}(?![a-z0-9])"
