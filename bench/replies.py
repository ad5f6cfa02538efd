"""How many whole, true replies the reconciler refuses, and how many single corruptions of them it catches.

The replies, their runs and their corruptions are model-written. Those of the `_lane` files were written in
answer to a lane's own messages, as were those of tuned_d, tuned_e and tuned_f.

Usage: python bench/replies.py [--show] [--rules] [REPLIES.jsonl ...]   (by default, the held-out files)
"""

import json
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from reconciler import LEAST_CAUGHT, MOST_REFUSED, briefed, changed

from evaldesk.reconcile import prose
from evaldesk.reconcile.check import reconcile
from evaldesk.reconcile.passages import passages

HERE = Path(__file__).with_name("replies")


@cache
def runs():
    """Each run's CSV, by name."""
    return json.loads((HERE / "runs.json").read_text(encoding="utf-8"))


def read(path):
    for each in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        yield each, briefed(runs()[each["run"]].encode(), each["lane"], **each["options"])


def corrupted(reply, corruption):
    path = re.sub(r"\[(\d+)\]", r".\1", corruption["path"])
    return changed(reply, path, lambda text: text.replace(corruption["old"], corruption["new"]))


def tally(path, show):
    counts = Counter()
    for number, (each, brief) in enumerate(read(path), 1):
        found = reconcile(each["reply"], brief)
        sentences = sum(len(passage.sentences()) for passage in passages(each["reply"], brief))
        counts.update(replies=1, refused=int(bool(found)), violations=len(found), sentences=sentences)
        for violation in found if show else ():
            print("REFUSED", number, violation.path, violation.message, sep=" | ")
        for corruption in each["corruptions"]:
            # What is said of the true reply too does not catch the corruption.
            caught = set(reconcile(corrupted(each["reply"], corruption), brief)) - set(found)
            counts.update(corruptions=1, caught=int(bool(caught)))
            if show and not caught:
                print("MISSED", number, *corruption.values(), sep=" | ")
    return counts


def main(arguments):
    if "--rules" in arguments:
        prose.opinions = lambda contexts: {}
    met = True
    files = [Path(name) for name in arguments if not name.startswith("--")]
    for path in files or sorted(HERE.glob("held_out*.jsonl")):
        n = tally(path, "--show" in arguments)
        refused, caught = n["refused"] / n["replies"], n["caught"] / n["corruptions"]
        print(
            f"{path.stem}: {refused:.1%} of {n['replies']} true replies refused, for {n['violations']} "
            f"violations in {n['sentences']} sentences. "
            f"{caught:.1%} of {n['corruptions']} corruptions caught."
        )
        met &= refused <= MOST_REFUSED and caught >= LEAST_CAUGHT
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
