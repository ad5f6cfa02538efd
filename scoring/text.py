"""Runs whose output is free text, held to references by token overlap."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from ..core.phrases import counted
from ..core.run import Arm
from .graded import Graded, pass_rate
from .metrics import mean
from .tokenizers import TOKENIZERS, Tokenizer, number_finder

_DIGIT = re.compile(r"\d")


class Overlap(NamedTuple):
    exact: bool
    matches: bool
    token_f1: float
    rouge_l: float


_NOTHING = Overlap(False, False, 0.0, 0.0)


def overlap(reference: list[str], in_order: list[str], output: list[str]) -> Overlap:
    """`in_order` is the reference, sorted."""
    if not reference or not output:
        return _NOTHING
    if reference == output:
        return Overlap(True, True, 1.0, 1.0)
    # What two sorted lists have in common, in order, is what they share with repeats counted.
    shared, length = LCSseq.similarity(in_order, sorted(output)), len(reference) + len(output)
    # F1 >= 0.5 on integers: in floats, a row at exactly a half falls on either side.
    return Overlap(
        False, 4 * shared >= length, 2 * shared / length, 2 * LCSseq.similarity(reference, output) / length
    )


def grade_texts(arms: Sequence[Arm], tokenizer: str) -> list[Graded]:
    """For arms that share their references, which are split once. The findings are the first arm's."""
    tokens, numbers = TOKENIZERS[tokenizer](), number_finder()
    results: list[list[Overlap | None]] = [[] for _ in arms]
    numbers_differ, words, lengths, emptied = [], 0, 0, 0
    for row, (references, *outputs) in enumerate(
        zip(arms[0].references or (), *map(Arm.answers, arms), strict=True)
    ):
        wanted = [(split, sorted(split)) for split in map(tokens, references)]
        sizes = [len(split) for split, _ in wanted]
        words, lengths, emptied = words + sum(sizes), lengths + len(sizes), emptied + (0 in sizes)
        for found, output in zip(results, outputs, strict=True):
            if not references or output is None:
                found.append(_NOTHING if references else None)
                continue
            given = tokens(output)
            each = [overlap(split, in_order, given) for split, in_order in wanted]
            if tokenizer == "squad" and not given and 0 in sizes:
                each.append(
                    Overlap(True, True, 1.0, 0.0)
                )  # The SQuAD script takes two emptied texts as equal.
            found.append(
                best := each[0] if len(each) == 1 else Overlap._make(map(max, zip(*each, strict=True)))
            )
            if found is results[0] and best.matches:
                matched = [text for text, result in zip(references, each, strict=False) if result.matches]
                if matched and all(_numbers_differ(text, output, numbers) for text in matched):
                    numbers_differ.append(row)

    note = (
        f"The {tokenizer} tokenizer leaves nothing of the reference in {counted(emptied, 'row')}, so its "
        "figures there mean nothing. The unicode tokenizer reads every script."
    )
    first, *others = map(_graded, arms, results)
    average = words / lengths if lengths else None
    return [
        replace(
            first, notes=(note,) if emptied else (), numbers_differ=numbers_differ, reference_words=average
        ),
        *others,
    ]


def _graded(arm: Arm, results: Sequence[Overlap | None]) -> Graded:
    passed = [result and result.matches for result in results]
    values = {
        "token_f1": [result and result.token_f1 for result in results],
        "rouge_l": [result and result.rouge_l for result in results],
    }
    rates = {
        "match_rate": pass_rate(passed),
        "exact_match": pass_rate([result and result.exact for result in results]),
    }
    return Graded(
        passed=passed,
        empty=[row for row, answer in enumerate(arm.answers()) if answer is None and results[row]],
        metrics=rates | {name: mean(column) for name, column in values.items()},
        values=values,
        means={name: (name, 1.0) for name in values},
    )


def _numbers_differ(reference: str, output: str, numbers: Tokenizer) -> bool:
    if reference == output or not _DIGIT.search(reference):
        return False
    wanted = set(numbers(reference))
    return bool(wanted) and wanted != set(numbers(output))
