"""Graders in code that measure an output's overlap with its references, from 0 to 1."""

from collections.abc import Callable
from typing import Any

from ..core import option_values as read
from ..scoring.metrics import decimal
from ..scoring.text import overlap
from ..scoring.tokenizers import TOKENIZERS
from .fields import Fields
from .grader import Case, Grade, Method

_BLEU_TOKENIZERS = ("13a", "intl", "zh", "char", "none")  # The others download a model.


def token_f1(fields: Fields) -> Method:
    return _by_tokens(fields, "token F1", "token_f1")


def rouge_l(fields: Fields) -> Method:
    return _by_tokens(fields, "ROUGE-L", "rouge_l")


def chrf(fields: Fields) -> Method:
    from sacrebleu.metrics.chrf import CHRF

    return _by_sacrebleu("chrF", CHRF(word_order=fields.take("word_order", read.whole_number(0, 2)) or 0))


def bleu(fields: Fields) -> Method:
    from sacrebleu.metrics.bleu import BLEU

    tokenizer = fields.take("tokenizer", read.one_of(*_BLEU_TOKENIZERS)) or "13a"
    return _by_sacrebleu("BLEU", BLEU(tokenize=tokenizer, effective_order=True))


def _by_tokens(fields: Fields, title: str, name: str) -> Method:
    tokenizer = fields.take("tokenizer", read.one_of(*TOKENIZERS)) or "unicode"
    tokens = TOKENIZERS[tokenizer]()

    def measure(case: Case) -> float:
        output, references = tokens(case.output or ""), map(tokens, case.expected)
        return float(max(getattr(overlap(each, sorted(each), output), name) for each in references))

    return _measuring(title, measure, f"tok:{tokenizer}")


def _by_sacrebleu(title: str, metric: Any) -> Method:
    def measure(case: Case) -> float:
        score: float = metric.sentence_score(case.output, list(case.expected)).score
        _forget(getattr(metric, "tokenizer", None))
        return min(1.0, round(score / 100, 12))

    metric.sentence_score("a", ["a"])  # The signature is known only after a first use.
    return _measuring(title, measure, str(metric.get_signature()).partition("|")[2])


def _forget(tokenizer: Any) -> None:
    """sacreBLEU's tokenizers would keep the last 65,536 texts for the life of the process."""
    for each in (tokenizer, getattr(tokenizer, "_post_tokenizer", None)):
        for method in vars(type(each)).values():
            if hasattr(method, "cache_clear"):
                method.cache_clear()


def _measuring(title: str, measure: Callable[[Case], float], signature: str) -> Method:
    def apply(case: Case) -> Grade:
        score = measure(case)
        return Grade(score, f"The output's {title} against the reference is {decimal(score)}.")

    return Method(apply, needs=("expected",), signature=signature)
