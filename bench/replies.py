"""How many whole, true replies the reconciler refuses. The replies and their runs are model-written.

Usage: python bench/replies.py [--show] [--dev]   (--dev: the replies that the readers were fitted to)
"""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from runs import ROOT, briefed

from evaldesk.reconcile.check import reconcile
from evaldesk.reconcile.passages import passages

MOST_REFUSED = 0.02


def main(arguments):
    name = "dev.jsonl" if "--dev" in arguments else "held_out.jsonl"
    lines = (ROOT / "bench" / "replies" / name).read_text(encoding="utf-8").splitlines()
    refused = sentences = violations = 0
    for number, each in enumerate(map(json.loads, lines), 1):
        brief = briefed(ROOT / each["run"], each["lane"], **each["options"])
        found = reconcile(each["reply"], brief)
        refused += bool(found)
        violations += len(found)
        sentences += sum(len(passage.sentences()) for passage in passages(each["reply"], brief))
        for violation in found if "--show" in arguments else ():
            print(number, violation.path, violation.message, sep=" | ")
    print(f"{refused} of {len(lines)} replies refused, for {violations} violations in {sentences} sentences.")
    return 0 if refused / len(lines) <= MOST_REFUSED else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
