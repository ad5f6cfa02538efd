"""Which arm of an export is the candidate, and which the baseline: by name or by option, never by order."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from ..core.errors import EvaldeskError
from ..core.options import Options, invalid_option
from ..core.phrases import cut, names, quoted
from ..core.values import fold
from .columns import find_column, map_columns
from .names import BASELINE_ROLES, guess_role, split_name
from .table import Table

MOST_ARMS = 100
_BASELINE = frozenset({"baseline", "control", "old", "previous", "prev", "before"})
_CANDIDATE = frozenset({"candidate", "new", "treatment", "after"})
_ARM_WORDS = frozenset(
    {
        "arm",
        "variant",
        "model",
        "system",
        "provider",
        "version",
        "experiment",
        "run",
        "config",
        "llm",
        "engine",
        "checkpoint",
        "condition",
        "branch",
    }
)
_ARM_KINDS = frozenset({"name", "id", "label", "prompt", "llm", "metadata"})
_PARTS = re.compile(r"^\[([^\]]*)\]\s*(.*)", re.DOTALL)


def choose_arms(arms: Collection[str], options: Options, second_file: bool) -> tuple[str, str | None]:
    """The candidate, and the baseline where it is in the same export."""
    candidate = _asked("candidate_arm", options.candidate_arm, arms)
    baseline = None if second_file else _asked("baseline_arm", options.baseline_arm, arms)
    if baseline is not None and (baseline == candidate or len(arms) == 1):
        raise invalid_option("baseline_arm", f"names {quoted(baseline)}, which is the candidate.")
    if candidate is None:
        rest = [arm for arm in arms if arm != baseline]
        not_old = [arm for arm in rest if arm != _named(arms, _BASELINE)] if len(rest) > 1 else rest
        candidate = not_old[0] if len(not_old) == 1 else _named(rest, _CANDIDATE)
    if candidate is None:
        raise _ambiguous(arms, "candidate_arm" if second_file else "candidate_arm and baseline_arm")
    if baseline is None and not second_file and options.baseline_arm != "":
        rest = [arm for arm in arms if arm != candidate]
        baseline = rest[0] if len(rest) == 1 else _named(rest, _BASELINE)
        if baseline is None and rest and not options.candidate_arm:
            raise _ambiguous(arms, "baseline_arm")
    return candidate, baseline


def choose_baseline(arms: Collection[str], options: Options, candidate: str) -> str:
    """The arm of a second file: the one asked for, the one named baseline, or the candidate's namesake."""
    found = _asked("baseline_arm", options.baseline_arm, arms)
    if found is None:
        found = next(iter(arms)) if len(arms) == 1 else _named(arms, _BASELINE)
    if found is None and candidate not in arms:
        raise _ambiguous(arms, "baseline_arm")
    return candidate if found is None else found


def split_arms(table: Table, options: Options) -> dict[str, Table] | None:
    """A table that has a row for each case and system, as a table for each system."""
    asked = options.columns.get("arm")
    if asked is not None:
        possible = [found for name in asked if (found := find_column(table, name))]
    else:
        possible = [name for name in table.columns if _names_an_arm(name) or _holds_both_arms(table, name)]
    for name in possible:
        groups: dict[str, list[int]] = defaultdict(list)
        for row, cell in enumerate(table.cells(name)):
            groups[cell or "(blank)"].append(row)
        if asked and len(groups) > MOST_ARMS:
            raise invalid_option("columns.arm", f"names a column with more than {MOST_ARMS} values.")
        if asked or (1 < len(groups) <= MOST_ARMS and _are_arms(table, groups, options)):
            note = f"The column {quoted(name)} tells the arms apart. An empty columns.arm pools them."
            noted = replace(table, notes=(*table.notes, note))
            return {arm: noted.select(rows) for arm, rows in groups.items()}
    return None


def _holds_both_arms(table: Table, name: str) -> bool:
    """By its values alone. A column with a role, or one that names a winner, may hold these words too."""
    words = {"baseline", "candidate"}
    if (
        str(table.columns[name][0]).strip().lower() not in words
        or guess_role(name)
        or re.search("win|prefer|better|best", name.lower())
    ):
        return False
    return {cell and cell.lower() for cell in table.cells(name)} == words


def _names_an_arm(name: str) -> bool:
    words = set(split_name(name))
    return bool(words & _ARM_WORDS) and words <= _ARM_WORDS | _ARM_KINDS


def _are_arms(table: Table, groups: dict[str, list[int]], options: Options) -> bool:
    """Arms are named so, or have much the same cases."""
    there = {
        role: taken for role, taken in options.columns.items() if all(find_column(table, n) for n in taken)
    }
    columns = map_columns(table, Options(columns=there))
    if any(role in columns.roles for role in BASELINE_ROLES.values()):
        return False
    if (_named(groups, _BASELINE) and _named(groups, _CANDIDATE)) or options.candidate_arm in groups:
        return True
    # Several systems' answers with people's labels are one sample to check a judge on. Runs 1, 2 are repeats.
    if "human" in columns.roles or "rater_1" in columns.roles or all(map(str.isdigit, groups)):
        return False
    for key in filter(None, map(columns.one, ("id", "input"))):
        cells = table.cells(key)
        cases = sorted(({cells[row] for row in rows} for rows in groups.values()), key=len)
        if 2 * len(cases[-1] & cases[-2]) > len(cases[-1]) > 1:
            return True
    return False


def _parts(arm: str) -> list[str]:
    """promptfoo's "[provider] file: text" as its three parts; any other name as it is."""
    match = _PARTS.match(arm)
    return [match[1], *match[2].split(": ", 1)] if match else [arm]


def _named(arms: Collection[str], words: frozenset[str]) -> str | None:
    """The one arm so named. A prompt's own text is no name: "Write a new poem" names no candidate."""
    found = []
    for arm in arms:
        labels = [part for part in _parts(arm)[:2] if "{{" not in part and len(part.split()) <= 3]
        if words.intersection(split_name(" ".join(labels))):
            found.append(arm)
    return found[0] if len(found) == 1 else None


def _asked(option: str, wanted: str | None, arms: Collection[str]) -> str | None:
    """By its whole name, or else by a part of it that only one arm has."""
    if not wanted:
        return None
    text = fold(" ".join(wanted.split()))
    folded = {arm: fold(" ".join(arm.split())) for arm in arms}
    found = (
        [arm for arm in arms if arm == wanted]
        or [arm for arm in arms if folded[arm] == text]
        or [arm for arm in arms if text in _parts(folded[arm])]
        or [arm for arm in arms if text in folded[arm]]
    )
    if len(found) > 1:
        raise _ambiguous(found, f"a longer {option}")
    if not found:
        has = (
            f"The arms are {names(arms, 20)}." if any(arms) else "The file has one arm; leave the option out."
        )
        raise invalid_option(option, f"names {quoted(wanted)}, which is not there. {has}")
    return found[0]


def _ambiguous(arms: Collection[str], options: str) -> EvaldeskError:
    listing = "; ".join(cut(" ".join(arm.split()), 120) for arm in list(arms)[:12])
    return EvaldeskError(
        "ambiguous_arms",
        f"The file holds {len(arms)} arms, and their names do not say which to take: {listing}. "
        f"Choose with {options}; a part of a name is enough. If they are parts of one run, send an empty "
        "columns.arm.",
        arms=list(arms),
        candidates=list(arms),
    )
