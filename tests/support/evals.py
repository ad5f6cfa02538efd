"""Eval files, and a scripted model that routes their cases."""

import json
import re
from pathlib import Path

from scripted import by_prompt

PROMPT = '[actor]\nprompt = "Route: {{input}}"\n'


def write_eval(folder, size, text=PROMPT, **more):
    cases = [{"id": f"c{n}", "input": f"case {n}", "expected": "ab"[n % 2], **more} for n in range(size)]
    Path(folder, "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
    Path(folder, "eval.toml").write_text(f'name = "routing"\ndataset = "cases.jsonl"\n{text}')
    return Path(folder, "eval.toml")


def number_in(prompt):
    return int(re.search(r"case (\d+)", prompt)[1])


def label_for(prompt):
    """Right, but for every tenth case."""
    number = number_in(prompt)
    return "ab"[(number + (number % 10 == 9)) % 2]


routes = by_prompt(label_for)


def asked(model):
    return [request["body"]["messages"][-1]["content"] for request in model.requests]


def quality(scoring):
    return {name: value for name, value in scoring.items() if name != "execution"}
