"""Small runs, and true replies to any run."""

import random
from pathlib import Path

from evaldesk.core.options import parse_options
from evaldesk.core.settings import Limits
from evaldesk.ingest.read import read_run
from evaldesk.lanes.briefing import brief_for
from evaldesk.reconcile.judge_prompt import placeholders_for
from evaldesk.reconcile.passages import Passage
from evaldesk.reconcile.prose import contexts_of
from evaldesk.reports.report import Report
from evaldesk.scoring.evaluate import evaluate

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
ROUTING = (EXAMPLES / "routing.csv").read_bytes()


def evaluated(run, baseline=None, **options):
    parsed = parse_options(options)
    return evaluate(read_run(run, baseline, parsed, Limits()), parsed)


def reported(run, **options):
    return Report.of(evaluated(run, **options))


def briefed(run, lane="verdict", verdict=None, **options):
    return brief_for(evaluated(run, **options), lane, verdict)


def context_of(text, brief, **place):
    """A sentence as the headline, or in the reading of `metric`, or with other fields of a `Passage`."""
    path = "metrics[0].reading" if "metric" in place else "headline"
    path = "regressions[0].what_changed" if place.get("of_rows") else path
    return contexts_of([Passage(path, text, **place)], brief)[0]


def labelled(both=0, wins=0, losses=0, neither=0, start=0, **cells):
    """Rows of two even labels that both arms pass, only the candidate, only the baseline, and neither."""
    results = (
        [(True, True)] * both + [(True, False)] * wins + [(False, True)] * losses + [(False, False)] * neither
    )
    rows = []
    for number, (now, before) in enumerate(results, start):
        right, wrong = ("a", "b") if number % 2 else ("b", "a")
        output, baseline = (right if passed else wrong for passed in (now, before))
        rows.append(
            {"input": f"case-{number}", "expected": right, "output": output, "baseline": baseline, **cells}
        )
    return rows


def one_arm(passed, failed, **more):
    return [
        {k: v for k, v in row.items() if k != "baseline"} for row in labelled(passed, 0, 0, failed, **more)
    ]


def codes(scoring, severity=None):
    return [found["code"] for found in scoring["findings"] if severity in (None, found["severity"])]


def value(scoring, metric=None):
    return scoring["metrics"][metric or scoring["primary"]]["value"]


def counts(scoring):
    return tuple(scoring["counts"][name] for name in ("passed", "failed", "unscored", "empty"))


def true_verdict(brief):
    scoring = brief.scoring
    modes = [
        {"name": "Keyword bias", "description": "It follows a word.", "row_ids": list(brief.failing_ids)}
    ]
    return {
        "verdict": scoring.gate.allowed_verdicts[0],
        "headline": f"The {scoring.primary} is {brief.metrics[scoring.primary]}.",
        "findings": [
            {"id": f.id, "status": "confirmed", "answer": f"{f.message} {f.fix}"} for f in scoring.findings
        ],
        "metrics": [
            {"id": n, "value": v, "reading": "As measured."} for n, v in list(brief.metrics.items())[:2]
        ],
        "failure_modes": modes if brief.failing_ids else [],
        "regressions": [
            {"row_id": row, "what_changed": "It was right before."} for row in brief.regression_ids
        ],
        "gaps": [{"gap": "No long inputs.", "fix": "Add some."}],
        "next_steps": ["Read the failing rows."],
    }


def true_judge(brief):
    mode = "reference_based" if "reference_based" in brief.modes else "pointwise"
    tests = {"pass_test": "It holds.", "fail_test": "It does not."}
    slots = " ".join(f"{{{{{name}}}}}" for name in sorted(placeholders_for(mode, brief)[0]))
    return {
        "mode": mode,
        "headline": (
            f"A judge for a run whose {brief.scoring.primary} is {brief.metrics[brief.scoring.primary]}."
        ),
        "criteria": [
            {"name": "Truth", "weight": 50, **tests, "failure_modes": [m.name for m in brief.failure_modes]},
            {"name": "Tone", "weight": 30, **tests, "failure_modes": []},
            {"name": "Brevity", "weight": 20, **tests, "failure_modes": []},
        ],
        "prompt": f"Grade Truth, Tone and Brevity.\n{slots}\nAnswer in JSON.",
        "calibration": [
            {"row_id": r, "grade": g, "reason": "Truth decides."} for r, g in brief.grades.items()
        ][:5],
        "new_cases": [{"input": f"A new {word}", "expected": "a", "why": "Untested."} for word in "xyz"],
        "ship_bars": [{"metric": brief.scoring.primary, "threshold": 0.9, "why": "Mistakes are costly."}],
    }


MARKUP = "</script><img src=x onerror=alert(1)><b>bold</b> ]]> {{ 7*7 }} [a](http://x.test) `c`"


def judged(size, seed=0):
    """Answers that a judge scored on 1-5, some of which fool a rule or are missed by it. People saw half."""
    rng, rows = random.Random(seed), []
    capitals = {"France": "Paris", "Peru": "Lima", "Kenya": "Nairobi", "Norway": "Oslo", "Japan": "Tokyo"}
    for number in range(size):
        country, city = rng.choice(list(capitals.items()))
        output, right = rng.choices(
            [
                (f"It is {city}.", True),
                (f"Many say {city}, but it is really Geneva.", False),
                (f"{city[:-1]}-{city[-1]}, in the local spelling.", True),
                ("I believe that it is Sydney.", False),
            ],
            [6, 1, 1, 2],
        )[0]
        rows.append(
            {
                "input": f"Question {number}: what is the capital of {country}?",
                "expected": city,
                "output": output,
                "score": rng.choice([3, 4, 5, 5] if right else [1, 1, 2, 3]),
                "human": ("pass" if right else "fail") if number % 2 else None,
            }
        )
    return rows
