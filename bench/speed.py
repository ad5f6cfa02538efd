"""Bytes to JSON, beside the usual stack: CPU time, interleaved, once both are seen to give the same figures.

Usage: python bench/speed.py [ROWS ...]
"""

import csv
import gc
import io
import json
import math
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import pytrec_eval
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats
from sklearn import metrics

from evaldesk.core import jsontext
from evaldesk.core.memory import settle_the_collector
from evaldesk.core.options import Options
from evaldesk.core.settings import Limits
from evaldesk.ingest.read import read_run
from evaldesk.scoring.evaluate import evaluate

MOST_GROWTH, MOST_MEMORY = 12, 10
PEAK = """
import re, sys, pathlib, scipy.special
from evaldesk.core import jsontext, options, settings
from evaldesk.ingest.read import read_run
from evaldesk.scoring.evaluate import evaluate
def score(name):
    run = read_run(pathlib.Path(name), None, options.Options(), settings.Limits())
    jsontext.dump(evaluate(run, options.Options()).scoring)
def kb(name): return int(re.search(name + r":\\s+(\\d+)", open("/proc/self/status").read())[1])
score(sys.argv[2])
idle = kb("VmRSS")
score(sys.argv[1])
print(1024 * (kb("VmHWM") - idle))
"""


def words(rng):
    """Some are common, so that texts repeat words, and some are numbers."""
    made = ["".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(2, 9))) for _ in range(5000)]
    return [*made, *made[:20] * 150, *map(str, range(100))]


def as_csv(header, rows):
    out = io.StringIO()
    csv.writer(out).writerows([header, *rows])
    return out.getvalue().encode()


def text_run(size, rng):
    vocabulary = words(rng)

    def sentence(tokens):
        return f"{' '.join(tokens[:18]).capitalize()}, {' '.join(tokens[18:])}."

    def row(number):
        reference = rng.choices(vocabulary, k=40)
        arms = (
            [w if rng.random() < keep else rng.choice(vocabulary) for w in reference] for keep in (0.6, 0.55)
        )
        return [number, f"Question {number}", *map(sentence, (reference, *arms))]

    return as_csv(["id", "input", "expected", "output", "baseline"], map(row, range(size)))


def label_run(size, rng, labels=12, slices=0):
    vocabulary = words(rng)

    def row(number):
        right = f"label_{rng.randrange(labels)}"
        arms = (right if rng.random() < rate else f"label_{rng.randrange(labels)}" for rate in (0.85, 0.82))
        part = [f"part {rng.randrange(slices)}"] if slices else []
        return [number, " ".join(rng.choices(vocabulary, k=12)), right, *arms, *part]

    header = ["id", "input", "expected", "output", "baseline", *(["slice"] if slices else [])]
    return as_csv(header, map(row, range(size)))


def retrieval_run(size, rng):
    def row(number):
        pool = [f"doc_{rng.randrange(10**6)}" for _ in range(16)]
        return [number, f"Query {number}", json.dumps(rng.sample(pool, 10)), json.dumps(rng.sample(pool, 2))]

    return as_csv(["id", "query", "retrieved", "relevant"], map(row, range(size)))


def rate(passed):
    interval = stats.binomtest(int(passed.sum()), len(passed)).proportion_ci(method="wilson")
    return {"rate": float(passed.mean()), "low": float(interval.low)}


def paired(now, before):
    wins, losses = int((now & ~before).sum()), int((before & ~now).sum())
    return {"wins": wins, "p": float(stats.binomtest(wins, wins + losses).pvalue)}


def usual_text(data):
    frame, scorer, found, passed = pd.read_csv(io.BytesIO(data)), RougeScorer(["rouge1", "rougeL"]), {}, {}
    for arm, prefix in (("output", ""), ("baseline", "baseline.")):
        scores = [scorer.score(*pair) for pair in zip(frame["expected"], frame[arm], strict=True)]
        f1, rouge = (pd.Series([score[name].fmeasure for score in scores]) for name in ("rouge1", "rougeL"))
        found |= {f"{prefix}token_f1": float(f1.mean()), f"{prefix}rouge_l": float(rouge.mean())}
        passed[arm] = f1 >= 0.5 - 1e-9
    return json.dumps(found | rate(passed["output"]) | paired(*passed.values()))


def usual_labels(data):
    frame, found = pd.read_csv(io.BytesIO(data)), {}
    for arm, prefix in (("output", ""), ("baseline", "baseline.")):
        found[f"{prefix}accuracy"] = metrics.accuracy_score(frame["expected"], frame[arm])
        f1 = metrics.precision_recall_fscore_support(frame["expected"], frame[arm])[2]
        found[f"{prefix}macro_f1"] = float(f1.mean())
    metrics.confusion_matrix(frame["expected"], frame["output"])
    now, before = (frame[arm] == frame["expected"] for arm in ("output", "baseline"))
    return json.dumps(found | rate(now) | paired(now, before))


def usual_retrieval(data):
    frame = pd.read_csv(io.BytesIO(data))
    relevant = {str(n): dict.fromkeys(json.loads(cell), 1) for n, cell in enumerate(frame["relevant"])}
    ranked = {
        str(n): {name: -float(place) for place, name in enumerate(json.loads(cell))}
        for n, cell in enumerate(frame["retrieved"])
    }
    evaluator = pytrec_eval.RelevanceEvaluator(
        relevant, {"recip_rank", "recall.5", "ndcg_cut.5", "success.5"}
    )
    results = pd.DataFrame(list(evaluator.evaluate(ranked).values()))
    names = {"mrr": "recip_rank", "recall_at_k": "recall_5", "ndcg_at_k": "ndcg_cut_5"}
    return json.dumps(
        {ours: float(results[theirs].mean()) for ours, theirs in names.items()}
        | rate(results["success_5"] > 0)
    )


def ours(data):
    return jsontext.dump(evaluate(read_run(data, None, Options(), Limits()), Options()).scoring)


def check_same(scoring, theirs):
    primary, comparison = scoring["metrics"][scoring["primary"]], scoring["comparison"] or {}
    found = {name: metric["value"] for name, metric in scoring["metrics"].items()}
    found |= {
        f"baseline.{n}": m["value"] for n, m in (scoring["baseline"] or {"metrics": {}})["metrics"].items()
    }
    found |= {
        "rate": primary["value"],
        "low": primary["low"],
        "wins": comparison.get("wins"),
        "p": comparison.get("p_value"),
    }
    for name, value in theirs.items():
        assert math.isclose(found[name], value, rel_tol=1e-4, abs_tol=1e-12), (name, found[name], value)


def seconds(work, data):
    gc.collect()
    start = time.process_time()
    work(data)
    return time.process_time() - start


def peak_memory(data, small):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("large", "small")]
        for path, content in zip(paths, (data, small), strict=True):
            path.write_bytes(content)
        return int(
            subprocess.run([sys.executable, "-c", PEAK, *paths], capture_output=True, check=True).stdout
        )


RUNS = {
    "text": (text_run, usual_text, 12),
    "classification": (label_run, usual_labels, 5),
    "retrieval": (retrieval_run, usual_retrieval, 2),
    "a slice for 10 rows": (lambda size, rng: label_run(size, rng, slices=size // 10), None, 0),
    "a label for 10 rows": (lambda size, rng: label_run(size, rng, labels=size // 10), None, 0),
}


def main(sizes):
    met = True
    settle_the_collector()  # As the server does once it has started. It helps both sides.
    print("| Run | Rows | Ours, ms | Usual, ms | Faster by | Growth | Peak memory / file |")
    print("|---" * 7 + "|")
    for name, (make, usual, must) in RUNS.items():
        files = {size: make(size, random.Random(size)) for size in sizes}
        if usual:
            for data in files.values():
                check_same(json.loads(ours(data)), json.loads(usual(data)))
        times = {(work, size): math.inf for size in sizes for work in filter(None, (ours, usual))}
        for turn in range(15):
            for (work, size), best in times.items():
                # The slowest of the usual stack takes a minute.
                if turn < (2 if best > 30 else 5 if best > 0.5 else 15):
                    times[work, size] = min(best, seconds(work, files[size]))
        for size in sizes:
            own, theirs = times[ours, size], times.get((usual, size))
            growth = own / times[ours, size // 10] if size // 10 in sizes else None
            memory = peak_memory(files[size], make(50, random.Random(0))) / len(files[size])
            against = f"{1000 * theirs:,.0f} | {theirs / own:.1f}x" if theirs else " | "
            cells = [name, f"{size:,}", f"{1000 * own:,.0f}", against, f"{growth:.1f}x" if growth else ""]
            print(f"| {' | '.join(cells)} | {memory:.1f} |", flush=True)
            met &= (
                (not theirs or theirs / own >= must)
                and (growth or 0) <= MOST_GROWTH
                and memory <= MOST_MEMORY
            )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main([int(size) for size in sys.argv[1:]] or [5000, 50_000]))
