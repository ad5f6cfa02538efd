"""How often the margin gate ships, by seeded simulation through `evaldesk.score`."""

import random
import sys
from functools import cache

import evaldesk

DRAWS, MARGIN = 20_000, 2
# Rows, the share that flips, the true change in points, and the least and most that may ship.
SCENARIOS = (
    (200, 0.10, 5, 0.85, 1),
    (200, 0.10, 0, 0, 1),
    *((rows, flips, -MARGIN, 0, 0.035) for rows in (50, 200, 1000) for flips in (0.04, 0.10, 0.30)),
)


@cache
def ships(rows, wins, losses):
    """The decision depends on the counts alone, so each set of counts is scored once."""
    arms = ["1,0"] * wins + ["0,1"] * losses + ["1,1"] * (rows - wins - losses)
    run = "\n".join(["id,pass,baseline_pass", *(f"{row},{cells}" for row, cells in enumerate(arms))])
    return evaldesk.score(run.encode(), margin_points=MARGIN)["gate"]["decision"] == "ship"


def main():
    rng, met = random.Random(4), True
    print("| Rows | Rows that flip | True change | Ships |\n|---|---|---|---|")
    for rows, flips, points, least, most in SCENARIOS:
        win = (flips + points / 100) / 2
        draws = (rng.choices("wlt", (win, flips - win, 1 - flips), k=rows) for _ in range(DRAWS))
        share = sum(ships(rows, draw.count("w"), draw.count("l")) for draw in draws) / DRAWS
        print(f"| {rows:,} | {flips:.0%} | {points:+} | {share:.1%} |", flush=True)
        met &= least <= share <= most
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
