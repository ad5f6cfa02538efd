"""The runner's throughput and memory, and a large run on Temporal with a worker killed.

Usage: python bench/runner.py [local] [temporal]
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from evals import PROMPT, quality, write_eval
from live import COMMAND, LivePostgres, LiveTemporal
from on_temporal import with_a_worker_killed
from scripted import ScriptedModel
from slow_model import slow_model

SECONDS, CONCURRENCY, EXAMPLES = 0.1, 32, 10_000
LEAST_SHARE, MOST_GROWTH = 0.85, 1.05


def settings(folder, url, **more):
    return {
        "EVALDESK_HOME": folder,
        "EVALDESK_LLM_BASE_URL": url,
        "EVALDESK_LLM_PRICES": "2,10",
        "EVALDESK_REDIS_URL": "",
        "EVALDESK_DATABASE_URL": "",
        **more,
    }


def local():
    """The command says when each tenth is saved, and its memory is read then."""
    with tempfile.TemporaryDirectory() as folder, slow_model(SECONDS) as url:
        command = [COMMAND, "run", write_eval(folder, EXAMPLES, f"concurrency = {CONCURRENCY}\n{PROMPT}")]
        started, marks = time.perf_counter(), []
        with subprocess.Popen(
            command, env=os.environ | settings(folder, url), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as run:
            for _ in run.stderr:
                memory = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{run.pid}/status").read_text())
                marks.append((time.perf_counter(), int(memory[1]) / 1024))
        whole = time.perf_counter() - started
    assert (run.returncode, len(marks)) == (0, 10)
    ideal = EXAMPLES * SECONDS / CONCURRENCY
    share, (first, last) = 0.9 * ideal / (marks[-1][0] - marks[0][0]), (marks[0][1], marks[-2][1])
    print(f"{EXAMPLES:,} examples: {share:.1%} of the ideal throughput after the first tenth,")
    print(f"and {ideal / whole:.1%} for the whole command, with its start and its scoring.")
    print(f"Memory: {first:.0f} MB with a tenth of the results saved, and {last:.0f} MB with nine tenths.")
    return share >= LEAST_SHARE and last <= MOST_GROWTH * first


def temporal(size=2000):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as data:
        postgres, server, model = LivePostgres(data), LiveTemporal(), ScriptedModel()
        try:
            env = settings(folder, model.url, EVALDESK_DATABASE_URL=postgres.new_database())
            there, calls, here = with_a_worker_killed(folder, size, server, env, model)
        finally:
            server.stop()
            postgres.stop()
    same = quality(there) == quality(here)
    print(f"{size:,} examples on Temporal, with one of two workers killed: {calls - size} calls repeated.")
    print(f"Its scoring {'equals' if same else 'differs from'} a local run's.")
    return same


if __name__ == "__main__":
    met = [trial() for trial in (local, temporal) if trial.__name__ in sys.argv[1:] or not sys.argv[1:]]
    sys.exit(not all(met))
