"""One small eval in the shapes that other tools export. Of 8 cases, 5 pass before and 6 after."""

import csv
import io
import json
import struct
import zlib

from evaldesk.ingest.archives import zstd

PASSES = {"baseline": "11100110", "candidate": "11111100"}


def cases(arm):
    for n, mark in enumerate(PASSES[arm]):
        yield {
            "n": n,
            "id": f"k{n * 7}",
            "question": f"Question {n}?",
            "right": "yes" if n % 2 else "no",
            "said": ("yes" if n % 2 else "no") if mark == "1" else "maybe",
            "ok": mark == "1",
            "metadata": {"tier": "free" if n < 4 else "paid"},
        }


def as_json(value):
    return json.dumps(value).encode()


def as_jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def as_csv(lines, **style):
    out = io.StringIO()
    csv.writer(out, **style).writerows(lines)
    return out.getvalue().encode()


def as_zip(members, method=93, declared=None):
    """Written out here, because `zipfile` has neither Zstandard nor a way to declare a false size."""
    body = directory = b""
    for name, content in members:
        packed = zstd.compress(content) if method == 93 else zlib.compress(content, wbits=-15)
        sizes = (zlib.crc32(content), len(packed), declared or len(content), len(name))
        about = struct.pack("<5H3I2H", 20, 0, method, 0, 33, *sizes, 0)
        directory += b"PK\1\2\x14\0" + about + struct.pack("<3H2I", 0, 0, 0, 0, len(body)) + name.encode()
        body += b"PK\3\4" + about + name.encode() + packed
    count = len(members)
    return (
        body + directory + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, count, count, len(directory), len(body), 0)
    )


def promptfoo_results(names=("baseline", "candidate"), old=False):
    results = []
    for place, (arm, name) in enumerate(zip(PASSES, names, strict=True)):
        for c in cases(arm):
            variables = {"question": c["question"], "expected": c["right"]}
            result = {
                "provider": {"id": "echo", "label": name},
                "prompt": {"raw": c["question"], "label": "Give a new answer: {{question}}"},
                "vars": variables,
                "response": {"output": c["said"]},
                "success": c["ok"],
                "score": 1 if c["ok"] else 0.75,
                "gradingResult": {"reason": "checked"},
                **({} if c["ok"] else {"error": "Expected another answer"}),
            }
            newer = {"testIdx": c["n"], "promptIdx": place, "failureReason": int(not c["ok"])}
            results.append(result if old else {**result, **newer, "testCase": {"metadata": c["metadata"]}})
    return results[::-1]


def promptfoo_csv(old=False):
    own = [] if old else ["Status", "Score", "Named Scores", "Grader Reason", "Comment"]
    lines = [["question", "expected", "[candidate] {{question}}", *own, "[baseline] {{question}}", *own]]
    for pair in zip(cases("candidate"), cases("baseline"), strict=True):
        lines.append([pair[0]["question"], pair[0]["right"]])
        for c in pair:
            if not old:
                lines[-1] += [c["said"], "PASS" if c["ok"] else "FAIL", "0.75", "", "checked", ""]
            elif c["ok"]:
                lines[-1].append(f"[PASS] (1.50)\n\n{c['said']}\n\nPass Reason: All assertions passed")
            else:
                lines[-1].append(f"[FAIL] (1.20)\n\nWrong\n---\n{c['said']}\n\nFail Reason: Wrong")
    return as_csv(lines)


def inspect_log(arm, old=False):
    samples = []
    for c in cases(arm):
        grade = {"value": "C" if c["ok"] else "P" if c["n"] % 2 else "I"}
        sample = {"id": c["id"], "epoch": 1, "target": c["right"], "metadata": c["metadata"]}
        if old:
            message = {"content": [{"type": "text", "text": c["said"]}]}
            asked = [{"role": "system", "content": arm}, {"role": "user", "content": c["question"]}]
            samples.append(
                {**sample, "input": asked, "output": {"choices": [{"message": message}]}, "score": grade}
            )
        else:
            said = {"output": {"completion": "attachment://a"}, "attachments": {"a": c["said"]}}
            samples.append({**sample, "input": c["question"], **said, "scores": {"match": grade}})
    about = {"task": "t", "model": "m", "dataset": {"sample_ids": [c["id"] for c in cases(arm)]}}
    return {"status": "success", "eval": about, "samples": samples}


def inspect_archive(arm, method):
    log = inspect_log(arm)
    members = [(f"samples/{s['id']}_epoch_1.json", as_json(s)) for s in log.pop("samples")[::-1]]
    return as_zip([*members, ("header.json", as_json(log))], method)


def deepeval_run(arm, old=False):
    metrics, name, more = (
        ("metricsMetadata", "metric", "additionalMetadata") if old else ("metricsData", "name", "metadata")
    )
    return {
        "testCases": [
            {
                "name": f"test_case_{c['n']}",
                "input": c["question"],
                "actualOutput": c["said"],
                "success": c["ok"],
                more: c["metadata"],
                metrics: [
                    {
                        name: "Faithfulness",
                        "threshold": 0.8,
                        "score": 0.9 if c["ok"] else 0.6,
                        "success": c["ok"],
                    },
                    {name: "Toxicity", "threshold": 0.5, "score": 0.1, "success": True},
                ],
            }
            for c in cases(arm)
        ]
    }


def pydantic_report(arm):
    return {
        "cases": [
            {
                "name": c["id"],
                "inputs": {"question": c["question"]},
                "output": c["said"],
                "metadata": c["metadata"],
                "scores": {"words": {"value": 412}},
                "assertions": {"Right": {"value": c["ok"]}, "Short": {"value": True}},
            }
            for c in cases(arm)
        ],
        "failures": [],
    }


def lm_eval_samples(arm, old=False):
    return [
        {
            "doc_id": c["n"],
            "doc": {"question": c["question"], "score": 3, "category": c["metadata"]["tier"]},
            "target": c["right"],
            "arguments": [[f"The {arm} prompt: {c['question']}", {}]],
            "filtered_resps": [c["said"]],
            "exact_match": float(c["ok"]),
            "perplexity": -3.5,
            **({} if old else {"metrics": ["exact_match", "perplexity"], "filter": "none"}),
        }
        for c in cases(arm)
    ]


def ragas_csv(arm, old=False):
    header = ["question", "contexts", "answer"] if old else ["user_input", "retrieved_contexts", "response"]
    rows = [[c["n"], c["question"], "['a', 'b']", c["said"], 1.0, int(c["ok"]), 0.1, 0.3] for c in cases(arm)]
    return as_csv(
        [["", *header, "faithfulness", "on_brand", "noise_sensitivity(mode=relevant)", "latency"], *rows]
    )
