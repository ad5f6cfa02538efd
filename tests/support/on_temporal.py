"""A run on two workers, of which one is killed."""

import json
import os
import subprocess
import time

from evals import PROMPT, label_for, write_eval
from live import COMMAND
from scripted import by_prompt

CONCURRENCY = 8


def start_worker(temporal, env):
    worker = subprocess.Popen(
        [COMMAND, "worker", "--temporal", temporal.address], env=os.environ | env, stdout=subprocess.PIPE
    )
    assert b"Working" in worker.stdout.readline()
    return worker


def with_a_worker_killed(folder, size, temporal, env, model):
    """The scoring on Temporal, how many calls that took, and the scoring of a local run."""
    model.says(by_prompt(lambda prompt: time.sleep(0.02) or label_for(prompt)))
    command = [
        COMMAND,
        "run",
        write_eval(folder, size, f"concurrency = {CONCURRENCY}\nmax_cost = 100\n{PROMPT}"),
        "--json",
    ]
    workers = [start_worker(temporal, env) for _ in range(2)]
    run = subprocess.Popen(
        [*command, "--temporal", temporal.address], env=os.environ | env, stdout=subprocess.PIPE
    )
    try:
        model.wait_for(size // 3)
        workers[0].kill()
        there = json.loads(run.communicate(timeout=600)[0])
    finally:
        for process in (*workers, run):
            process.kill()
            process.communicate()
    calls = len(model.requests)
    return (
        there,
        calls,
        json.loads(subprocess.run(command, env=os.environ | env, capture_output=True, check=True).stdout),
    )
