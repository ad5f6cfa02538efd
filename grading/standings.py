"""Pairwise results as win rates, a win matrix and a ranking."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from ..core.errors import EvaldeskError
from ..core.phrases import counted, names
from ..core.run import Matches
from ..core.values import label_key
from ..scoring.metrics import percent
from ..scoring.results import Metric
from ..scoring.statistics import wilson
from .results import Standing, Standings

MOST_SYSTEMS = 200
_SIDE = re.compile(
    r"(?:(?:model|system|arm|variant|player|response|output|answer)[ _-]?)?([ab12])|(first|left)|second|right"
)
_TIE = re.compile(r"(?:tie|draw|equal|same|both|neither).{0,20}|0")


def standings(matches: Matches) -> Standings:
    results, unread = Counter[tuple[str, str, float]](), Counter[str]()
    zero_is_a_side = {"0", "1"} <= (words := {label_key(w) for w in matches.winner if w}) and "2" not in words
    for (first, second, winner), times in Counter(zip(*matches, strict=True)).items():
        share = (
            _first_ones_share(first, second, winner, zero_is_a_side) if first and second and winner else None
        )
        if first and second and first != second and share is not None:
            results[first, second, share] += times
            results[second, first, 1 - share] += times
        else:
            unread[winner or "(blank)"] += times
    systems = sorted({system for system, _, _ in results})
    if len(systems) > MOST_SYSTEMS:
        raise EvaldeskError("limit_exceeded", f"Over {MOST_SYSTEMS} systems meet in this file. Send fewer.")
    met, won, tally = Counter[tuple[str, str]](), dict[tuple[str, str], float](), Counter[tuple[str, float]]()
    for (one, other, share), times in results.items():
        met[one, other] += times
        won[one, other] = won.get((one, other), 0) + share * times
        tally[one, share] += times
    strengths = _strengths(systems, met, won)
    order = sorted(systems, key=lambda system: -strengths[system])
    levels = [strengths[system] for system in order]
    warnings = []
    if unread:
        warnings.append(
            f"{counted(unread.total(), 'row is', 'rows are')} left out, with the winner "
            f"{names(unread, 5)}. A "
            "match needs two different systems, and a winner that is one of them, a, b or tie."
        )
    if not _all_connected(systems, met):
        warnings.append("Some systems never meet, even through others, so their order means nothing.")
    return Standings(
        matches=results.total() // 2,
        unscored=unread.total(),
        ranking=tuple(_standing(levels.index(strengths[s]) + 1, s, tally, strengths[s]) for s in order),
        win_matrix={a: {b: won[a, b] / met[a, b] if met[a, b] else None for b in order} for a in order},
        warnings=tuple(warnings),
    )


def _first_ones_share(first: str, second: str, winner: str, zero_is_a_side: bool) -> float | None:
    """Among 0, 1 and 2 a zero is a tie. Between 0 and 1 alone, nothing tells which side is which."""
    word = label_key(winner)
    if word in (label_key(first), label_key(second)):
        return float(word == label_key(first))
    if zero_is_a_side and word in ("0", "1"):
        return None
    if side := _SIDE.fullmatch(word):
        return float(side[1] in ("a", "1") or bool(side[2]))
    return 0.5 if _TIE.fullmatch(word) else None


def _standing(rank: int, name: str, tally: Counter[tuple[str, float]], strength: float) -> Standing:
    wins, losses, ties = (tally[name, share] for share in (1, 0, 0.5))
    n, points = wins + losses + ties, wins + ties / 2
    win_rate = Metric(points / n, percent(points / n), None, n, *wilson(points, n), "wilson")
    return Standing(rank, name, wins, losses, ties, win_rate, strength)


def _strengths(
    systems: Sequence[str], met: Mapping[tuple[str, str], int], won: Mapping[tuple[str, str], float]
) -> dict[str, float]:
    """Bradley-Terry. One imaginary tie with an average system keeps an unbeaten one finite."""
    import numpy
    from scipy.special import expit

    games, points = (
        numpy.array([[t.get((a, b), 0) for b in systems] for a in systems], float) for t in (met, won)
    )
    level = numpy.zeros(len(systems))
    for _ in range(100 if systems else 0):  # Newton's method, in bounded steps.
        chance, against_average = expit(level[:, None] - level), expit(level)
        slope = (points - games * chance).sum(axis=1) + 0.5 - against_average
        weights = games * chance * (1 - chance)
        curve = numpy.diag(weights.sum(axis=1) + against_average * (1 - against_average)) - weights
        step = numpy.linalg.solve(curve, slope)
        level += step / max(1.0, abs(step).max())
        if abs(step).max() < 1e-10:
            break
    centre = math.fsum(level) / max(1, len(systems))
    return {
        system: round(float(value) - centre, 6) + 0.0 for system, value in zip(systems, level, strict=True)
    }


def _all_connected(systems: Sequence[str], met: Mapping[tuple[str, str], int]) -> bool:
    reached = list(systems[:1])
    for system in reached:
        reached += [other for other in systems if other not in reached and met.get((system, other))]
    return len(reached) == len(systems)
