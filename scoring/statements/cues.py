"""The words around a figure that tell what it is. AFTER patterns start at it; BEFORE ones end there."""

import re
from typing import Literal

from .vocabulary import BASELINE, CANDIDATE, COMPARED, DETERMINER, ROWS

Relation = Literal["=", "~", ">", "<"]

HEDGE = (
    r"(?:(?:about|around|roughly|approximately|nearly|almost|some|only|just|exactly|a mere|a total of|fully"
    r"|an?|all|the) |[~\"'])*"
)

# How many rows there are.
SIZE_BEFORE = re.compile(
    r"(?:\b(?:has|have|only|just|across|covers?|covered|contains|holds|comprises|consists of|with|(?:based"
    r"|rests|evaluated|measured|tested|ran|run) on|evaluated|tested|size (?:is|of)"
    rf"|(?:run|eval|sample|set|total) of)|\bn ?=) ?{HEDGE}$"
)
SIZE_AFTER = re.compile(
    rf" {ROWS} (?:in (?:total|all|(?:the|this) (?:\w+ )?(?:run|eval|set|sample|dataset))"
    r"|total|altogether)\W*$"
)
ROWS_AFTER = re.compile(
    rf"(?: of the)?[ -](?:(?:paired|scored|distinct|labell?ed|eval|evaluation|total) )?{ROWS}\b"
)

# What is not a metric.
MARKS = ("bar", "scale", "level", "rule")
NAMED_AFTER = (
    (
        re.compile(
            (
                r"[ -]+(?:(?!and|against|vs|misses|clears|meets|is|the|below|above|under"
                r"|over)[a-z-]+ ){0,2}?(?:bar"
                r"|threshold|target|minimum|requirement|criterion|gate|floor|mark|cut-?off|required"
                r"|needed to ship)\b"
                r"|(?: figure| number| value)? (?:as|is|was) (?:just |only )?(?:the|our) (?:\w+ )?(?:bar"
                r"|threshold|target|minimum)\b"
                r"|(?= to ship\W*$| (?:is|was) (?:needed|required)| (?:that )?(?:we|you) (?:require|need"
                r"|asked for))"
            )
        ),
        MARKS,
    ),
    (re.compile(r"[ -]+(?:[a-z-]+ )?margin\b"), ("margin", "primary")),
    (re.compile(r" (?:significance )?level\b"), ("level",)),
    (re.compile(r"[ -]wide\b| from end to end\b"), ("width",)),
    (re.compile(r"(?: of \w+)?(?: in| on)? either (?:way|direction|side)\b(?! of)"), ("half-width",)),
)
NAMED_BEFORE = (
    (re.compile(rf"(?:give or take|plus or minus|±|\+/-) ?{HEDGE}$"), ("half-width",)),
    (
        re.compile(
            r"(?:>=|≥) ?$|\b(?:gate|bar|release|policy) (?:asks for|calls for|requires|demands) [\w ]*$"
        ),
        MARKS,
    ),
    (
        re.compile(
            rf"\b(?:(?:you|we|team) asked for|required:?|(?:judged against|held to)"
            rf"|(?:mark|standard|line|criterion)(?: (?:is|of|was|drawn|set|at))*) {HEDGE}$"
        ),
        MARKS,
    ),
    (re.compile(r"\bmargin(?: (?:of|is|was)|:)? $"), ("margin", "primary")),
    (re.compile(r"\b(?:out of|scale of(?: \S+ to)?) $|\.\d+ ?/ ?$"), ("scale", "rows")),
    (re.compile(r"\b(?:alpha(?: ?=| of| is| set (?:to|at))?|significan\w+ at(?: the)?) $"), ("level", "p")),
    (re.compile(r"\bdetect\w*\b[^,;(=<]*$"), ("planning", "primary", "rows")),
)
JOINS_A_METRIC = re.compile(
    r"\"? (?:(?:\w+ )?(?:in|on|for|of) |(?:\w+ ){0,2}(?:is|was|as) )?"
    r"(?:(?:the|our|its|overall|measured|observed|(?:baseline|candidate|run)(?:'s)?"
    r"|higher|lower|better|worse) )*"
)

DENIED = re.compile(
    r"(?:\bnot|n't|instead of|rather than|short of(?= an? | the )|far from) (?:yet )?(?:an? |the |at )?$"
)

# Which arm.
ARM_AFTER = re.compile(
    r"[^,;.()\d]{0,30}?(?:\b(?:for|in|on|with|under|by|of|at|belongs to|(?:achieved"
    rf"|scored) by) {DETERMINER}?(?:(?P<baseline>{BASELINE})|(?P<candidate>{CANDIDATE}))\b(?!'s| \d| of \d"
    r"| \(| at \d)"
    rf"|\b(?:that|which) {DETERMINER}(?:(?P<whose>{BASELINE})|{CANDIDATE})"
    r" (?!should|must|has to|had to|needs)(?=\w)"
    r"|\b(?:is|was) the (?P<beat>\w+ to beat)"
    r"|\bis (?:what|the \w+(?: that)?) the (?:(?P<its_own>baseline)|candidate)\b"
    r"|\b(?:is|was) (?:the (?P<its>baseline)"
    r"|the candidate)'s(?= accuracy| \w+ rate|\W*$|[,;]| (?:figure|score|number|result))"
    r"|(?<!than)(?<!from) (?:(?P<then>before(?! [a-z]+ing| (?:a|you|we|it|any|release)\b)|previously"
    r"|earlier|last time|going in)|(?P<now>now|today|after(?:wards)?))"
    r"(?=\W*$|[,;)]| (?:and|to|but|vs|versus|against|the change)\b))"
    r"|(?: \(| )(?:(?P<old>baseline|old)|(?P<new>candidate|new))(?= (?:is|was)\b|\)|\W*$|,| (?:and|to|vs"
    r"|versus|accuracy"
    r"|\w+ rate|→|->))"
)
# "Arm A (baseline) came to 70%", and not "70% (baseline) or 80%".
ARM_IN_BRACKETS = re.compile(r"[a-z] \((?:(?P<baseline>baseline)|candidate)\)(?: [a-z]+){0,3}:? $")
OF_THE_BASELINE = ("baseline", "whose", "beat", "its", "its_own", "then", "old")
TURNS_AWAY = re.compile(rf"\b(?:{COMPARED}|and|but|(?:that|which)(?! the))\b")
OWNS = re.compile(rf"(?:'s(?: [\w@-]+){{0,3}}| of|:| ?=|, which(?: \w+){{1,2}}| (?:\w+ ){{0,2}}of)? {HEDGE}")
FROM = re.compile(rf"(?:\b(?:from|off)(?: an? [\w ]+ of)?|\(was|\bstart\w* (?:at|from)) {HEDGE}$")
WAS = re.compile(rf"\b(?:was|were|had been)(?: at)? {HEDGE}$")
REPLACED = re.compile(
    r"\b(?:replac|swap|trad)\w* (?:out )?an? (?:(?:\w+ ){1,2}(?:that|with|at|of|scoring)\b(?!.* with )|$)"
)
SET_AGAINST = re.compile(rf"\b(?:{COMPARED}(?<! as)|not|instead of|it was) {HEDGE}$")
STANDS_AT = re.compile(rf"(?: \w+){{0,3}}? ?(?:at |\(){HEDGE}")
PAIRED = re.compile(
    rf"(?: \([^()]*\))?(?: [a-z0-9' ]{{0,30}}?)?? ?(?:\b(?:on)?to|→|->) (?:the \w+'s |now )?{HEDGE}"
    r"| ?(?:→|->) ?"
)
SYSTEM_NAMES = re.compile(
    r"\b(?:gpt|claude|sonnet|opus|haiku|gemini|llama|mistral|qwen|prompt [a-z\d]\b|v(?=\d))[\w.-]*"
)

# Between two names, or two figures, of a series.
IN_A_SERIES = re.compile(
    r"(?:'s)?(?: ?(?:/|→|->) ?|,? and |, | vs\.? | versus | (?:outnumber|outweigh|exceed)\w* | to |-"
    r"| ?: ?)(?:the )?"
)

# Intervals.
SPAN = re.compile(r" ?(?:-|to|and|[,;]|\.\.|(?:≤|<=?) ?[\w ]{1,20}(?:≤|<=?)) ?")
INTERVAL = re.compile(
    r"interval|\bci\b|confiden|\bbounds?\b|\bband\b|bounded|bracketed|end ?points|between(?! the)|\brang\w+"
    r"|anywhere|\bspan|error bar|plausibl"
    r"|uncertain|could|\bmay\b|might"
    r"|\bas (?:low|high|little|much|bad|good|large|small)\b|at (?:worst|best)"
    r"|\b(?:lower|upper|low|high) (?:end|limit|edge)|consistent with|rule out"
    r"|optimistic|pessimistic|conservativ|cautious|sampling error"
    r"|give or take|\bpins\b|at the (?:top|bottom)"
)
SURELY_BOUNDS = re.compile(
    r"(?:interval|\bci\b|confidence limits|anywhere)[^\d()]*[(\[]?(?:[-+]?[\d.]+\s*\w*%? ?(?:-|to|and|,) ?)?$"
)
ONE_END = re.compile(
    r"\b(?:(?P<low>(?:lower|low|bottom|pessimistic|conservative|cautious)[ -](?:\w+ )?(?:bound|end|limit"
    r"|edge)"
    r"|as low as|at worst|worst case|bottom of|bottoms out|(?:pessimistic|gloomiest) (?:reading|estimate"
    r"|view|value))"
    r"|(?:upper|high|top|optimistic|generous)[ -](?:\w+ )?(?:bound|end|limit|edge)|as high as|at best"
    r"|best case|top of"
    r"|tops out|ceiling|(?:optimistic|rosiest) (?:reading|estimate|view|value))\b"
)
END_AFTER = re.compile(r" at (?:(?P<low>worst)|best)\b")
CONFIDENTLY = re.compile(r"95% (?:confiden\w+|sure|certain)(?! (?:interval|level|band|bound|limit))")
# What an interval does, up to one of its ends.
RUNS_TO = re.compile(
    r"\b(?:(?P<low>lower:?|(?:start|begin|open)\w* (?:at|from)|(?:reach|go|extend|stretch|dip"
    r"|run)\w* down(?: \w+){0,4})"
    r"|upper:?|(?:end|peak|stop|close|finish)\w* at|(?:reach|go|extend|stretch|run)\w* up(?: \w+){0,4}) $"
)

# Changes.
OF_THE_CHANGE = re.compile(
    r"\b(?:(?:interval|ci) (?:on|for|of|around) the (?:change|difference|delta)\b[a-z ]*"
    r"|the (?:change|difference|delta)(?: in [a-z\d ]+?)? has an? (?:\S+ ){0,2}interval of )"
    r"(?:[\d.]+% (?:to|and) )?$"
)
MOVED = re.compile(
    r"\b(?:went|moved?|moves|moving|changed|shifted|goes|going|gone|gets?|got|taking|takes|took|brings|brought|pushe[sd])\b"
)
CHANGE_BEFORE = re.compile(
    r"(?:(?<!described )(?<!represented )(?<!summari[sz]ed )(?<!shown )(?<!measured )(?<!captured )"
    r"(?<!bounded )(?<!bracketed )\bby"
    r"|(?<!make )(?<!makes )\b(?:up|down)"
    r"|(?:\b(?:(?<!this )change|difference|delta|gap|swing|net)|δ)(?: (?:in"
    rf"|on) (?:[\w@]+ ){{0,2}}[\w@]+)?(?: is| was| of| comes to|:| ?=)?) ?{HEDGE}$"
)
AFTER_A_DIRECTION = re.compile(rf"(?: of| us)? {HEDGE}")
JOINS_A_DIRECTION = re.compile(
    r"(?: or more)?(?: (?!(?:and|but|to|is|was|has|been|which|or|an?|the)\b)[a-z1-]+){0,2}? "
)
A_GAP = re.compile(
    r"\b(?:overall|whole|bar|threshold|target|rest|average|below|above|behind|short|gap|run's|majority|trail\w*|lags?)\b"
)
RELATIONS: tuple[tuple[Relation, re.Pattern[str]], ...] = (
    (
        "<",
        re.compile(
            r"(?:\b(?:under|below|(?<!no )(?:less|fewer|lower) than"
            r"|(?:no|not) (?:more than|above|over|exceed|reach)"
            r"|at most|within|short of|(?:be|of|by) up to)|<=?|≤) ?$"
        ),
    ),
    (
        ">",
        re.compile(
            r"(?:\b(?:over|above|(?:more|greater|higher|better) than|at least"
            r"|no (?:less|fewer|lower) than|exceed(?:s|ed|ing)?|upwards of)"
            r"|(?<!-)>=?|≥) ?$"
        ),
    ),
    (
        "~",
        re.compile(r"(?:\b(?:about|around|roughly|approximately|nearly|almost|close to|near|some)|~|≈) ?$"),
    ),
)
