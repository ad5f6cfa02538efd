"""From the repository's root: python3 examples/tutorial/tutorial.py"""

import json
import os
import sys
import uuid
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = os.environ.get("EVALDESK_URL") or "http://127.0.0.1:8000"
KEY = os.environ.get("EVALDESK_KEY", "")


class ProblemError(Exception):
    def __init__(self, problem):
        super().__init__(f"{problem['code']}: {problem['detail']}")
        self.code = problem["code"]


def post(path, body, idempotency_key=None):
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
    if idempotency_key:
        headers["Idempotency-Key"] = idempotency_key
    try:
        # A lane can take three attempts of three minutes each.
        with urlopen(Request(URL + path, json.dumps(body).encode(), headers), timeout=600) as response:
            return json.load(response)
    except HTTPError as error:
        raise ProblemError(json.load(error)) from None


def main():
    run = Path("examples/routing.csv").read_text(encoding="utf-8")

    # 1. Score the run. This is free, and needs no key.
    scoring = post("/v1/score", {"run": run})
    primary = scoring["primary"]
    metric = scoring["metrics"][primary]
    print(f"Decision: {scoring['gate']['decision']}")
    print(f"{primary}: {metric['value']:.3f} (95% interval {metric['low']:.3f} to {metric['high']:.3f})")

    # 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
    verdict = post("/v1/verdict", {"run": run}, str(uuid.uuid4()))
    print(f"Verdict: {verdict['reply']['headline']}")

    # 3. Design a judge that covers the verdict's failure modes.
    judge = post("/v1/judge", {"run": run, "verdict": verdict["reply"]}, str(uuid.uuid4()))
    for criterion in judge["reply"]["criteria"]:
        print(f"Criterion: {criterion['name']} (weight {criterion['weight']:g})")

    # 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
    try:
        post("/v1/score", {"run": run, "options": {"ship_barr": 0.8}})
    except ProblemError as problem:
        if problem.code != "unknown_option":
            raise
        print(f"Refused: {problem}")


if __name__ == "__main__":
    try:
        main()
    except ProblemError as problem:
        sys.exit(str(problem))
