"""The words by which a sentence names a metric, an arm, an outcome or a direction. All are in lower case."""

import re

PRIMARY = "primary"  # Stands for the run's primary metric.

# The first that fits at a place decides, so a longer name stands above the names inside it.
METRICS: tuple[tuple[str, tuple[str, ...]], ...] = (
    (
        (
            r"(?:majority(?:[ -](?:class|label|vote))?|naive|trivial)[ -]baseline"
            r"|always (?:answer|guess|predict)ing"
        ),
        ("majority_baseline",),
    ),
    (r"worst[ -]case(?: (?:pass )?rate| accuracy)?", ("worst_case_rate",)),
    (r"(?:human[ -])?corrected(?: pass)? rate", ("corrected_pass_rate",)),
    (r"macro[ -]?(?:averaged )?f1(?:[ -]score)?", ("macro_f1",)),
    (r"token[ -](?:level )?(?:f1(?:[ -]score)?|overlap)", ("token_f1",)),
    (r"f1(?:[ -]score)?|f[ -]score", ("macro_f1", "token_f1", "f1")),
    (r"exact[ -]match(?:es| rate| accuracy| score)?|em", ("exact_match",)),
    (r"match[ -]rate", ("match_rate",)),
    (r"rouge(?:[ -]?l)?(?: score)?", ("rouge_l",)),
    (r"mrr(?:@\d+)?|(?:mean )?reciprocal rank", ("mrr",)),
    (r"ndcg(?: ?(?:@|at )(?:k|\d+))?", ("ndcg_at_k",)),
    (r"recall ?(?:@|at )(?:k|\d+(?![\d.%]))", ("recall_at_k",)),
    (r"hit[ -]rate(?:@\d+| at \d+(?= (?:is|was|of)\b))?|hits?@(?:k|\d+)", ("hit_rate",)),
    (r"recall", ("recall_at_k", "recall", "sensitivity")),
    (r"precision(?:@\d+)?", ("precision",)),
    (r"sensitivity", ("sensitivity",)),
    (r"specificity", ("specificity",)),
    (r"(?:mean|average|avg)(?: \w+)? (?:score|rating|grade)", ("mean_score",)),
    (
        (r"average[sd](?! over| across)|(?:the|a) (?:mean|average)(?= (?:is|of|was))"),
        ("mean_score", "token_f1", "rouge_l", "mrr", "ndcg_at_k", "recall_at_k"),
    ),
    (r"(?:inter[ -]?)?(?:rater|annotator)s?'? kappa", ("rater_kappa",)),
    (r"judge(?:'s|[ -]human)? kappa", ("judge_kappa",)),
    (r"kappa|κ", ("rater_kappa", "judge_kappa")),
    (r"agreement(?: rate)?", ("agreement", "rater_kappa", "judge_kappa")),
    (r"(?:fail(?:ure)?|error|miss)[ -](?:rate|proportion|share|fraction|percentage)", ("failed",)),
    (r"win[ -]rate", ("wins",)),
    (r"regression[ -]rate", ("regressions",)),
    (r"accuracy|(?<!more )(?<!less )accurate|(?:pass(?:ing)?|success)[ -]rate", (PRIMARY, "passed")),
    (
        r"(?:primary|headline|main|top-?line) (?:metric|measure|score|rate|result|outcome|endpoint|kpi)",
        (PRIMARY,),
    ),
    (r"bleu|meteor|auc|bertscore|perplexity", ("another metric",)),
)
METRIC = re.compile("|".join(rf"(?<![\w-])({pattern})(?![\w@])" for pattern, _ in METRICS))

_SYSTEM = (
    r"(?:model|prompt|version|system|retriever|reranker|run|arm|one|pipeline|build|release|setup|config\w*"
    r"|variant|checkpoint|iteration|revision|implementation|classifier|approach|branch"
    r"|router|extractor|tagger|parser|summari[sz]er|assistant|bot)"
)
_OF_A_FIGURE = r"(?=:| ?=| \d| (?:macro|token|mean|\w+ rate|accuracy|f1|mrr|score|number|figure)\b)"
_THE_CHANGE = r"(?:the|this) (?:change|update|edit|switch|patch|rewrite|swap)"
_BASELINES = (
    rf"baseline|control(?: {_SYSTEM})?|incumbent|predecessor|comparator|champion|prod",
    rf"status quo|(?:starting|comparison|reference) point|(?:old|previous|prior){_OF_A_FIGURE}",
    rf"(?:old|older|previous|prior|earlier|original|existing|production|last) (?:[\w-]+ )?{_SYSTEM}",
    rf"(?:former|outgoing|deployed|live|legacy|unmodified|unchanged|reference|comparison|today's) {_SYSTEM}",
    rf"{_SYSTEM} in use|(?:in|from) production (?:today|now)|(?:now|currently) in production"
    r"|(?:score|number|figure|benchmark) to beat",
    rf"(?:what|{_SYSTEM}(?: that)?) (?:it|this|we)(?: would| is| are|'re)? replac\w+",
    rf"(?:prior to|without) {_THE_CHANGE}|without it|pre-(?:change|update)|(?<=on )main|base(?=[ =:]+\d)",
    r"where (?:it|we|things) (?:started|began)|historically|until now|going in"
    r"|what we (?:have|had|run) (?:now|today)"
    r"|previously|formerly|originally|used to|last time",
    rf"before(?: {_THE_CHANGE}|(?! [a-z]+ing| (?:the|a|you|we|it|any|release|launch|this)\b))",
)
_CANDIDATES = (
    r"cand(?:idate)?|challenger|treatment(?= (?:on|in|by|at|is|scor\w+)\b)|post-(?:change|update)",
    rf"(?:treatment|experimental) (?:{_SYSTEM}|condition|group)",
    rf"(?:new|newer|updated|revised|latest|proposed|this) (?:[\w-]+ )?{_SYSTEM}|new{_OF_A_FIGURE}",
    r"(?:the|this|its) (?:update|rewrite|replacement|successor|newcomer)|this (?:change|pr|patch)",
    r"now(?! that)|currently|today|(?:(?<=before/)|(?<=before and )|(?<=before vs ))after",
    rf"after(?: {_THE_CHANGE}|wards| it\b|(?=\W*$))",
)
BASELINE, CANDIDATE = (f"(?:{'|'.join(names)})" for names in (_BASELINES, _CANDIDATES))
ARM = re.compile(
    rf"\b(?:(?P<baseline>{BASELINE})|(?P<candidate>{CANDIDATE})|(?P<current>current {_SYSTEM}))\b"
)
COMPARED = (
    r"(?:than|against|versus|vs\.?|over|above|below|under|behind|beats?|beating|(?:out|under)perform\w*|trail\w*"
    r"|(?:compared|comparison|relative|next|up) (?:to|with|on)|(?:ahead|short) of|unlike|like|from"
    r"|exceed\w*|surpass\w*|match\w*|as|(?:improv|gain)\w* (?:on|upon)|lags?|tops)"
)
DETERMINER = r"(?:(?:the|a|an|its|our|their|this|that|these|those|all) )"
ROWS = (
    r"(?:rows?|(?:test )?cases?|examples?|items?|inputs?|outputs?|tickets?|questions?|quer(?:y|ies)|samples?"
    r"|answers?|responses?|tests?|predictions?|records?|summar(?:y|ies)|prompts|ones|pairs|observations)"
)
WHOLE_RUN = (
    r"(?:overall|whole|entire|total|aggregated?|headline|in all|across the (?:run|board)|run-wide"
    r"|full (?:\w+ )?(?:set|run|dataset|sample|eval)|(?:all|every) (?:the )?(?:slices?|segments?|rows)"
    r"|without filtering|unfiltered|blended|ignoring (?:the )?slices?|pooled|combined)"
)

A_PART = re.compile(
    r"\b(?:slices?|segments?|subsets?|categor\w+|class(?:es)?|labels?|groups?|languages?|weakest)\b"
)
LANGUAGES = {
    "en": "english", "es": "spanish", "fr": "french", "de": "german", "it": "italian", "pt": "portuguese",
    "nl": "dutch", "pl": "polish", "ru": "russian", "tr": "turkish", "ar": "arabic", "hi": "hindi",
    "zh": "chinese", "ja": "japanese", "ko": "korean", "sv": "swedish", "vi": "vietnamese", "th": "thai",
}  # fmt: skip


def topics_of(match: re.Match[str], table: tuple[tuple[str, tuple[str, ...]], ...]) -> tuple[str, ...]:
    """For a pattern whose only groups are the table's entries."""
    return table[(match.lastindex or 1) - 1][1]


def metrics_in(low: str) -> frozenset[str]:
    return frozenset(topic for metric in METRIC.finditer(low) for topic in topics_of(metric, METRICS))
