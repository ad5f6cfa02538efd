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
    (r"hit[ -]rate(?:@\d+)?|hits?@(?:k|\d+)", ("hit_rate",)),
    (r"recall", ("recall_at_k", "recall", "sensitivity")),
    (r"precision(?:@\d+)?", ("precision",)),
    (r"sensitivity", ("sensitivity",)),
    (r"specificity", ("specificity",)),
    (
        (
            r"(?:mean|average|avg)(?: \w+)? (?:score|rating|grade)|averages|averaged"
            r"|(?:the|a) (?:mean|average)(?= (?:is|of|was))"
        ),
        ("mean_score",),
    ),
    (r"(?:inter[ -]?)?(?:rater|annotator)s?'? kappa", ("rater_kappa",)),
    (r"judge(?:'s|[ -]human)? kappa", ("judge_kappa",)),
    (r"kappa|κ", ("rater_kappa", "judge_kappa")),
    (r"agreement(?: rate)?", ("agreement", "rater_kappa", "judge_kappa")),
    (r"(?:fail(?:ure)?|error|miss)[ -]rate", ("failed",)),
    (r"accuracy|accurate|(?:pass(?:ing)?|success)[ -]rate", (PRIMARY, "passed")),
    (r"bleu|meteor|auc|bertscore|perplexity", ("another metric",)),
)
METRIC = re.compile("|".join(rf"(?<![\w-])({pattern})(?![\w@])" for pattern, _ in METRICS))

_SYSTEM = (
    r"(?:model|prompt|version|system|retriever|reranker|run|arm|one|pipeline|build|release|setup|config\w*)"
)
BASELINE = (
    rf"(?:baseline|control(?: {_SYSTEM})?|(?:old|older|previous|prior|earlier|original|existing|production"
    r"|last)"
    rf" (?:[\w-]+ )?{_SYSTEM}|incumbent|predecessor|previously|formerly|originally|used to|last time"
    r"|old(?=:| ?=| \d)|status quo|what (?:it|this) replaces|before(?: (?:the|this) (?:change|update|edit"
    r"|switch)|(?! [a-z]+ing| (?:the|a|you|we|it|any|release|launch|this)\b)))"
)
CANDIDATE = (
    rf"(?:candidate|challenger|(?:new|newer|updated|revised|latest|this) (?:[\w-]+ )?{_SYSTEM}|new(?=:| ?="
    r"| \d)|now(?! that)|currently|today"
    r"|after(?: (?:the|this) (?:change|update|edit|switch)|wards| it|(?=\W*$)))"
)
ARM = re.compile(
    rf"\b(?:(?P<baseline>{BASELINE})|(?P<candidate>{CANDIDATE})|current {_SYSTEM}|both|either)\b"
)
COMPARED = (
    r"(?:than|against|versus|vs\.?|over|above|below|under|behind|beats?|beating|(?:out|under)perform\w*|trail\w*"
    r"|(?:compared|comparison|relative|next|up) (?:to|with|on)|(?:ahead|short) of|unlike|like|from"
    r"|exceed\w*|surpass\w*"
    r"|match\w*|as|(?:improv|gain)\w* (?:on|upon)|lags?|tops)"
)
DETERMINER = r"(?:(?:the|a|an|its|our|their|this|that|these|those|all) )"
ROWS = (
    r"(?:rows?|(?:test )?cases?|examples?|items?|inputs?|outputs?|tickets?|questions?|quer(?:y|ies)|samples?"
    r"|answers?|responses?|tests?|predictions?|records?|summar(?:y|ies)|prompts|ones|pairs)"
)
WHOLE_RUN = r"(?:overall|whole|entire|total|aggregate|headline|in all|across the (?:run|board)|run-wide)"

_WAS_RIGHT = (
    r"(?:used to (?:pass|work)|(?:previously|formerly|once)[ -](?:pass\w+|correct|right|working)"
    r"|passed (?:in|on|under|before|with))"
)
_WAS_WRONG = (
    r"(?:used to fail|(?:previously|formerly|once)[ -](?:fail\w+|wrong|incorrect)|failed (?:in|on|under"
    r"|before|with))"
)
# What follows a count or a share, after any word for rows.
OUTCOMES: tuple[tuple[str, tuple[str, ...]], ...] = (
    (
        (
            rf"(?:{_WAS_RIGHT}|(?:the )?baseline (?:passed|got right|handled))[^.;,\d]{{0,50}}?(?:now"
            r"|no longer"
            r"|candidate|regress|broke)"
        ),
        ("regressions",),
    ),
    (
        (
            rf"(?:{_WAS_WRONG}|(?:the )?baseline (?:failed|missed|got wrong))[^.;,\d]{{0,50}}?(?:now"
            r"|no longer"
            r"|candidate|fixed)"
        ),
        ("wins",),
    ),
    (
        r"regress\w*|(?:got|became|become) worse|worsened|broke\w*|loss(?:es)?|lost"
        r"|new(?:ly)? (?:fail\w+|errors?|wrong)|no longer pass\w*"
        r"|(?:\w+ )?from pass\w* to fail\w*|pass-to-fail|(?:went|slid) backwards?|degraded|stopped passing",
        ("regressions",),
    ),
    (
        r"wins?|won|improve(?:d|ments?)?|(?:got|became|become) better|fixed|fixes|gains|gained"
        r"|new(?:ly)? (?:pass\w+|correct)"
        r"|(?:\w+ )?from fail\w* to pass\w*|fail-to-pass",
        ("wins",),
    ),
    (
        (
            r"only the (?:candidate|new \w+) (?:is right|passe[sd]|gets)|(?:favou?r|went to) the candidate"
            r"|recover(?:ed|ies)"
        ),
        ("wins",),
    ),
    (
        (
            r"only the baseline (?:is right|passe[sd]|gets)|(?:favou?r|went to) the baseline|breakages?"
            r"|backslid\w*"
        ),
        ("regressions",),
    ),
    (r"(?:went|go|moved) the other way", ("wins", "regressions")),
    (r"now (?:fail\w*|wrong)", ("regressions", "failed")),
    (r"now (?:pass\w*|correct|right)", ("wins", "passed")),
    (r"(?:previously|formerly)[ -]\w+", ("wins", "regressions", "passed", "failed")),
    (r"tie[sd]?|unchanged|stayed the same", ("ties",)),
    (r"flip\w*|changed|discordant", ("flips", "wins", "regressions")),
    (
        (
            r"unscored|ungraded|skipped|(?:not|n't) (?:be )?scored|(?:no|without a"
            r"|lacks? a) (?:readable )?(?:score|reference)"
        ),
        ("unscored",),
    ),
    (r"empty|blank|(?:no|without an?) (?:answer|output)", ("empty",)),
    (r"unpaired", ("unpaired",)),
    (r"flaky", ("flaky",)),
    (
        (
            r"(?:not|n't) pass|fail(?!ure modes?)\w*|wrong\w*|incorrect\w*|miss(?:es|ed)|errors?(?! bars?)"
            r"|mistakes?|mis(?:class|rout|label)\w+"
        ),
        ("failed",),
    ),
    (r"pass(?![ -](?:rate|mark))\w*|correct(?:ly)?|right|succe\w+|hits", ("passed",)),
)
OUTCOME = "|".join(rf"({pattern})\b" for pattern, _ in OUTCOMES)
# What stands right before one: "breaks 2 rows".
DEEDS: tuple[tuple[str, tuple[str, ...]], ...] = (
    (
        (
            r"baseline (?:beats|wins|is better|does better|outperforms)(?: than)?(?: the candidate)?"
            r"|loses to the baseline|(?:worse than|behind) the baseline"
        ),
        ("regressions",),
    ),
    (r"(?:beats|outperforms|better than|ahead of|improve[sd] (?:on|over)) the baseline", ("wins",)),
    (
        (r"breaks|broke|breaking|regress(?:es|ed|ing)|loses|lost|losing|(?:is|was|did|does) worse"),
        ("regressions", "net"),
    ),
    (
        (r"fixes|fixed|wins|won|gains|gained|improve[sd]|repairs|recovers|(?:is|was|did|does) better"),
        ("wins", "net"),
    ),
    (r"now fails", ("regressions", "failed")),
    (r"now passes", ("wins", "passed")),
    (r"fails|failed|failing|misses|missed|wrong|errs|mis(?:class|rout|label)\w+", ("failed",)),
    (r"passes|passed|passing|right|correct|succeeds|solves", ("passed",)),
    (r"agrees?|agreed", ("agreement",)),
    (r"disagrees?|disagreed", ("disagreement",)),
)
DEED = "|".join(rf"\b({pattern})" for pattern, _ in DEEDS)

UP = (
    r"(?:rose|rises?|risen|rising|increas\w+|climb\w*|jump\w*|grew|grow[sn]"
    r"|(?<!end )(?<!ends )(?<!ded )(?<!ive )(?<!ves )(?<!ick )(?<!cks )(?<!old )(?<!lds )(?<!how )(?<!ows )"
    r"(?<!set )(?<!-)up|higher|raise[sd]|lift\w*|boost\w*"
    r"|above|exceed\w*|surpass\w*|soar\w*|more accurate)"
)
DOWN = (
    r"(?:fell|falls?|fallen|falling|decreas\w+|drop\w*|dip\w*|slip\w*|slid\w*|declin\w+|down|lower\w*|reduc\w+"
    r"|sank|sunk|shr[iau]nk\w*|plung\w+|below|less accurate|cuts?)"
)
BETTER = (
    r"(?:improv\w+|better|gain\w*|outperform\w*|outscor\w+|beats?|beating|ahead|stronger|superior"
    r"|leads?(?! to)|helps|helped|upgrade|uplift|uptick|step (?:forward|up)|right direction"
    r"|upward|edges? (?:out|past)|progress|advantage|wins(?= (?:overall|on (?:accuracy|\w+ rate))))"
)
WORSE = (
    r"(?:worse\w*|regress(?:ed|es|ion)|degrad\w+|deteriorat\w+|underperform\w*|behind|trail\w*|lags?|weaker"
    r"|inferior|loss|lost|loses|hurts?|costs?|suffered|deficit|backwards?|downgrade|setback"
    r"|step (?:back\w*|down)|wrong direction|g[ia]ves? (?:up|back)|downward|poorer|erode[sd])"
)
DIRECTION = re.compile(
    rf"\b(?:(?P<better>{BETTER}|higher-scoring)|(?P<worse>{WORSE}|lower-scoring)|(?P<up>{UP})|(?P<down>{DOWN}))\b"
    r"(?! (?:\w+ )?(?:bound|end|limit|edge)\b| to (?!the (?:base|old|cand))(?!about|around|roughly|just"
    r"|only|\w+ty\b)[a-z])"
)
NEGATION = re.compile(
    r"\b(?:not(?! only)|no|never|nothing|absence|without|neither|nor|cannot|hardly|lacks?|fail(?:s|ed)? to"
    r"|short of"
    r"|yet to|unable to|far from)\b|n't\b"
)
# After one of these, a sentence wishes, asks or supposes, and states nothing.
SUPPOSING = re.compile(
    r"\b(?:may|might|could(?! not|n't)|would|should|will|must|if|whether|unless|until|once|when(?! compared"
    r"| measured)|assum\w+|expect(?:s|ing)?|ensure"
    r"|make sure|verify|confirm|check|requir\w+|needs?|needed|wants?|aim\w*|hope\w*|goal|so that"
    r"|should be to|avoid"
    r"|even one|claim\w*"
    r"|(?:cannot|can.t|not) (?:report|say|promise|pretend)"
    r"|to (?:reach|get|see|show|tell|be|keep|bring|raise|lift|achieve|establish|make|test))\b"
)
# Words that can stand between a subject and what is said of it without changing the subject.
LINKS = frozenset(
    """
    a about above achieved achieves actually after again against ahead all almost already also an and
    appear appears approximately are arms around as at average back balance be been before being below
    between both bound by came can ci clearly come comes compared comparison confidence could currently
    data did didn do does doesn down each edged ended ends equal equals estimate estimated eval
    evaluation even ever far fared fares fell figure for from further get gets gone got ground had has
    hasn have having headline here hit hits however in indeed interval is isn it its just landed lands
    least lies little looks lower managed manages marginally measured metric model models most moved
    moves much nearly net no not now number observed of on one only option or our out over overall
    paired per performance performed performs point points posts primary ran range ranges rate reached
    reaches reaching relative remains replaces report result results rose roughly rows run runs s same
    sample sat score scored scores scoring seem seems set shows sit sits slice so somewhat spans stands
    stayed stays still stood system systems t test than that the their then this time to today too two
    under up upper us value version versions versus vs was wasn we well went were what when which while
    whole with
    """.split()  # noqa: SIM905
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
