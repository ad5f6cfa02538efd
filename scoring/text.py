"""Runs whose output is free text, held to references by token overlap."""

import re
from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from ..core.phrases import counted
from ..core.run import Arm
from .graded import Graded, pass_rate
from .metrics import mean
from .tokenizers import TOKENIZERS, numbers_in

_DIGIT = re.compile(r"\d")


class Overlap(NamedTuple):
    exact: bool
    matches: bool
    token_f1: float
    rouge_l: float


_NOTHING = Overlap(False, False, 0.0, 0.0)


def overlap(reference: list[str], output: list[str]) -> Overlap:
    if not reference or not output:
        return _NOTHING
    if reference == output:
        return Overlap(True, True, 1.0, 1.0)
    shared = (Counter(reference) & Counter(output)).total()
    length = len(reference) + len(output)
    # F1 >= 0.5 on integers: in floats, a row at exactly a half falls on either side.
    return Overlap(
        False, 4 * shared >= length, 2 * shared / length, 2 * LCSseq.similarity(reference, output) / length
    )


def grade_texts(arm: Arm, tokenizer: str) -> Graded:
    tokens = TOKENIZERS[tokenizer]
    results: list[Overlap | None] = []
    empty, numbers_differ = [], []
    words = lengths = emptied = 0
    for row, (references, output) in enumerate(zip(arm.references or (), arm.answers(), strict=True)):
        if not references:
            results.append(None)
            continue
        wanted = [tokens(reference) for reference in references]
        words, lengths = words + sum(map(len, wanted)), lengths + len(wanted)
        emptied += not all(wanted)
        if output is None:
            results.append(_NOTHING)
            empty.append(row)
            continue
        given = tokens(output)
        each = [overlap(reference, given) for reference in wanted]
        if tokenizer == "squad" and not given and not all(wanted):
            each.append(Overlap(True, True, 1.0, 0.0))  # The SQuAD script takes two emptied texts as equal.
        results.append(each[0] if len(each) == 1 else Overlap._make(map(max, zip(*each, strict=True))))
        matched = [text for text, found in zip(references, each, strict=False) if found.matches]
        if matched and all(_numbers_differ(text, output) for text in matched):
            numbers_differ.append(row)

    passed = [result and result.matches for result in results]
    token_f1 = [result and result.token_f1 for result in results]
    rouge_l = [result and result.rouge_l for result in results]
    note = (
        f"The {tokenizer} tokenizer leaves nothing of the reference in {counted(emptied, 'row')}, so its "
        "figures there mean nothing. The unicode tokenizer reads every script."
    )
    return Graded(
        passed=passed,
        empty=empty,
        metrics={
            "match_rate": pass_rate(passed),
            "exact_match": pass_rate([result and result.exact for result in results]),
            "token_f1": mean(token_f1),
            "rouge_l": mean(rouge_l),
        },
        values={"token_f1": token_f1, "rouge_l": rouge_l},
        means={name: (name, 1.0) for name in ("token_f1", "rouge_l")},
        notes=(note,) if emptied else (),
        numbers_differ=numbers_differ,
        reference_words=words / lengths if lengths else None,
    )


def _numbers_differ(reference: str, output: str) -> bool:
    if reference == output or not _DIGIT.search(reference):
        return False
    wanted = numbers_in(reference)
    return bool(wanted) and wanted != numbers_in(output)
