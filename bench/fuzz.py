"""Fuzz the readers and the scorer with atheris: any error but an `EvaldeskError` is a crash.

Usage: pip install atheris; python bench/fuzz.py -max_total_time=600
"""

import gzip
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests" / "support"))

with atheris.instrument_imports(include=["evaldesk"]):
    import tools

    from evaldesk import EvaldeskError
    from evaldesk.core import jsontext
    from evaldesk.core.options import Options
    from evaldesk.core.settings import Limits
    from evaldesk.ingest.read import read_run
    from evaldesk.scoring.evaluate import evaluate

OPTIONS, LIMITS = Options(include_rows=True), Limits(bytes=1 << 20)


def seeds():
    yield from (path.read_bytes() for path in (ROOT / "examples").glob("*.*"))
    documents = [tools.promptfoo_results()[6:10], {"a": {"rows": [{"score": "4/5", "human": "yes"}]}}]
    for write in (tools.inspect_log, tools.deepeval_run, tools.pydantic_report, tools.lm_eval_samples):
        documents.append(write("candidate"))
    yield from map(tools.as_json, [*documents, {"expected": ["a", "b"], "output": ["a", "c"]}])
    yield from (tools.promptfoo_csv(), tools.promptfoo_csv(old=True), tools.ragas_csv("candidate"))
    yield from (tools.inspect_archive("candidate", 93), gzip.compress(b"score\n1\n"))
    yield b"id;model;score\n1;old;0,5\n2;old;85%\n1;new;1\n2;new;0\nTotal;;2\n"


def one_input(data):
    with suppress(EvaldeskError):
        jsontext.dump(
            evaluate(read_run(data, data if len(data) % 4 == 0 else None, OPTIONS, LIMITS), OPTIONS).scoring
        )


if __name__ == "__main__":
    corpus = Path(tempfile.mkdtemp(prefix="corpus"))
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([*sys.argv, f"-artifact_prefix={corpus}-", str(corpus)], one_input)
    atheris.Fuzz()
