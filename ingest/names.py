"""The role that a column's name suggests."""

import re
from dataclasses import dataclass
from enum import IntEnum

from ..core.run import ROLES
from ..core.values import rule_in_a_name

EITHER = "expected_or_output"
RATER = "rater"
UNCLEAR_SCORE = "unclear_score"  # A score for which high may not mean good.


class Fit(IntEnum):
    """How surely a name gives a role; the lower the surer."""

    OWN = 0  # The role's own name.
    WHOLE = 1  # Every word is a usual one for the role.
    PARTIAL = 2  # Some words are.
    WEAK = 3  # Taken only if the run could not be scored otherwise.


@dataclass(frozen=True)
class Guess:
    role: str
    fit: Fit


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A name with one of these is about a role and does not hold it: judge_reason, answer_length.
ABOUT = _words(
    "reason reasons reasoning rationale explanation justification comment comments note notes feedback "
    "critique length len tokens token chars words count num latency time ms seconds sec duration cost price "
    "usd epoch version template threshold date timestamp at hash path file url prob probs probability "
    "confidence logprob logprobs logits weight format schema temperature status stderr std system name"
)
FILLER = _words("the text value final col column y vars metadata meta data doc row item sample fields")
BASELINE = _words("baseline base previous prev old control before prior")
CANDIDATE = _words("candidate new after treatment")
MODEL = _words("model llm ai assistant bot agent")
MODEL_NAMES = _words("gpt claude gemini llama mistral qwen sonnet opus haiku deepseek grok")
DOCUMENTS = _words("id ids doc docs document documents chunk chunks passage passages urls sources items")
EXPECTED = _words(
    "expected reference references ref refs gold golden truth truths groundtruth gt true target targets ideal"
)
PREDICTED = _words("predicted prediction predictions pred preds generated generation")
OUTPUT = _words("output outputs response responses completion reply")
ANSWER = _words("answer answers actual")
LABEL = _words("label labels class")
ANSWER_KINDS = OUTPUT | ANSWER | LABEL | _words("ground category intent summary translation result sentiment")
VERDICT = _words("score scores judge judgement judgment grade grader pass passed verdict rating")
VERDICT_KINDS = _words("overall total eval result fail is output")
QUALITIES = _words(
    "groundedness faithfulness relevance relevancy correctness coherence fluency helpfulness completeness "
    "conciseness factuality consistency harmlessness safety quality precision recall"
)
QUALITY_KINDS = _words("answer context contextual response factual overall eval")
HIGH_IS_BAD = _words("toxicity toxic hallucination hallucinated bias harmfulness harmful noise")
OWN_CHECKS = _words("correct match matches success result accuracy ok em f1 exact similarity bleu rouge")
NOT_JUDGES = _words("retrieval retrieved rerank reranker bm search sentiment risk")
HUMAN = _words("human manual expert sme")
RATERS = _words("rater annotator reviewer labeler labeller")
# In order of preference: a prompt is often the template around the real input.
INPUTS = ("input", "inputs", "question", "query", "ticket", "instruction", "utterance", "prompt")
WEAK_INPUTS = _words("text message sentence review problem task request source")
SLICES = (
    "slice",
    "category",
    "segment",
    "topic",
    "language",
    "lang",
    "locale",
    "subset",
    "domain",
    "subject",
)
WEAK_SLICES = _words("group tag tags difficulty cohort")
IDS = _words("id idx uid uuid qid index")
ID_KINDS = _words("case test testcase example question query task ticket record")

_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z]{2})(?=\d)")
BASELINE_ROLES = {
    "output": "baseline",
    "score": "baseline_score",
    "retrieved": "baseline_retrieved",
    "error": "baseline_error",
}


def split_name(name: str) -> list[str]:
    """The words of a name: groundTruth, Ground Truth and ground_truth all give the same two."""
    name = rule[0] if (rule := rule_in_a_name(name)) else name
    return re.findall(r"[^\W_]+", _BOUNDARY.sub(" ", name[:200].split(" #")[0]).casefold())


def stem(name: str) -> frozenset[str]:
    """What two arms' columns have in common: `baseline_relevance` and `relevance_score` give relevance."""
    return frozenset(split_name(name)) - BASELINE - CANDIDATE - {"a", "b", "score", "scores"}


def is_plain_score(name: str) -> bool:
    """Whether the name says "the score" and not of which quality."""
    return stem(name) <= VERDICT | VERDICT_KINDS | FILLER | MODEL


def guess_role(name: str) -> Guess | None:
    ordered = split_name(name)
    if "_".join(ordered) in ROLES and ordered != ["arm"]:
        return Guess("_".join(ordered), Fit.OWN)
    if rule_in_a_name(name):
        return Guess("baseline_score" if ordered[:1] == ["baseline"] else "score", Fit.PARTIAL)
    words = set(ordered)
    if not words or words & ABOUT or (ordered[-1] in ("model", "prompt") and words & (VERDICT | BASELINE)):
        return None
    if "." in name and words & OUTPUT and ordered[-1] in ("model", "role", "id", "object", "created", "type"):
        return None
    if words == {"actual", "result"}:
        return Guess("output", Fit.WHOLE)
    if rater := _rater(ordered):
        return rater
    # Only outputs and scores come as A and B: answer_a is a multiple-choice option.
    lettered = words & {"a", "b"} if words & (OUTPUT | PREDICTED | VERDICT | {"retrieved"}) else set()
    is_baseline = bool(words & BASELINE) or "a" in lettered
    is_candidate = bool(words & CANDIDATE) or "b" in lettered
    rest = words - BASELINE - CANDIDATE - lettered
    if not (is_baseline or is_candidate):
        return _guess(rest)

    guess = _guess(rest)
    if rest <= FILLER | MODEL | LABEL | ANSWER:
        guess = Guess("output", Fit.WHOLE)
    elif guess is None and words & {"baseline", "candidate"}:
        guess = Guess("output", Fit.PARTIAL)
    if guess is None or not is_baseline:
        return guess
    return Guess(BASELINE_ROLES[guess.role], guess.fit) if guess.role in BASELINE_ROLES else None


def _rater(ordered: list[str]) -> Guess | None:
    words = set(ordered)
    if not words & (RATERS | HUMAN) or words & IDS:
        return None
    for role, marks in (("rater_1", {"1", "a", "one", "first"}), ("rater_2", {"2", "b", "two", "second"})):
        if words & marks:
            return Guess(role, Fit.WHOLE)
    if any(word.isdigit() for word in words):
        return Guess(RATER, Fit.WEAK)
    if words & RATERS and words - RATERS:
        return Guess("human" if words - RATERS <= VERDICT | LABEL else RATER, Fit.PARTIAL)
    return None


def _guess(words: set[str]) -> Guess | None:
    """The first rule that holds decides, so that `expected_output` is not an output."""

    def fits(role: str, *usual: frozenset[str] | set[str]) -> Guess:
        return Guess(role, Fit.WHOLE if words <= FILLER.union(*usual) else Fit.PARTIAL)

    if words & {"error", "exception"}:
        return fits("error", {"error", "exception", "message", "msg"}) if len(words) < 3 else None
    if words & HUMAN:
        if words & (OUTPUT | EXPECTED | {"answer", "summary", "translation"}) and not words & VERDICT:
            return Guess("expected", Fit.PARTIAL)
        return fits("human", HUMAN, VERDICT, LABEL, {"eval", "review", "correct"})
    if words & HIGH_IS_BAD or (words & VERDICT and words & NOT_JUDGES):
        return None if words & (EXPECTED | PREDICTED) else Guess(UNCLEAR_SCORE, Fit.WEAK)
    if words & QUALITIES and not words & (EXPECTED | PREDICTED):
        return fits("score", QUALITIES, QUALITY_KINDS, VERDICT, MODEL)
    if words & {"context", "contexts"} and not words & {"id", "ids"}:
        return None
    listing = bool(words & DOCUMENTS - {"doc"})
    if words & {"retrieved", "ranked", "ranking", "topk"} or (listing and words & (PREDICTED | {"top"})):
        return fits("retrieved", DOCUMENTS, PREDICTED, {"retrieved", "ranked", "ranking", "context"})
    if words & {"relevant", "qrels"} or (listing and words & (EXPECTED | {"correct", "positive"})):
        return fits("relevant", DOCUMENTS, EXPECTED, {"relevant", "qrels", "ground", "context"})
    if words & IDS:
        return fits("id", IDS, ID_KINDS)
    if words & EXPECTED or ("correct" in words and words & (ANSWER | LABEL | OUTPUT) and "is" not in words):
        if words & {"language", "lang"} and "target" in words:
            return Guess("slice", Fit.PARTIAL)
        return fits("expected", EXPECTED, ANSWER_KINDS, {"correct"})
    if words & PREDICTED:
        return fits("output", PREDICTED, ANSWER_KINDS, MODEL)
    if words & VERDICT:
        own_check = words & OWN_CHECKS - {"result", "correct"}
        return Guess("score", Fit.WEAK) if own_check else fits("score", VERDICT, MODEL, LABEL, VERDICT_KINDS)
    if words & OWN_CHECKS:
        return Guess("score", Fit.WEAK)
    return _plain_guess(words)


def _plain_guess(words: set[str]) -> Guess | None:
    rest = words - FILLER - MODEL
    if words & {"type", "kind"} or words & set(SLICES):
        if not words & set(SLICES) and not words & {"question", "query", "task", "ticket"}:
            return None
        return Guess("slice", Fit.WHOLE if rest <= set(SLICES) else Fit.PARTIAL)
    if words & OUTPUT or (words & (MODEL | MODEL_NAMES) and words & (ANSWER | LABEL)):
        return Guess("output", Fit.WHOLE if rest <= OUTPUT | ANSWER | LABEL else Fit.PARTIAL)
    if words & ANSWER:
        return Guess(EITHER, Fit.WHOLE if rest <= ANSWER_KINDS else Fit.PARTIAL)
    if words & LABEL:
        return Guess("expected", Fit.WHOLE if rest <= LABEL else Fit.PARTIAL)
    if words & set(INPUTS):
        return Guess("input", Fit.WHOLE if rest <= {*INPUTS, "user", "customer"} else Fit.PARTIAL)
    if words & WEAK_INPUTS and rest <= WEAK_INPUTS | {"user", "customer"}:
        return Guess("input", Fit.WEAK)
    return Guess("slice", Fit.WEAK) if rest and rest <= WEAK_SLICES else None
