"""The words around a figure that tell what it is. AFTER patterns start at it; BEFORE ones end there."""

import re
from typing import Literal

from .vocabulary import BASELINE, CANDIDATE, COMPARED, DEED, DETERMINER, DIRECTION, OUTCOME, ROWS

Relation = Literal["=", "~", ">", "<"]

HEDGE = (
    r"(?:(?:about|around|roughly|approximately|nearly|almost|some|only|just|exactly|a mere|a total of|fully"
    r"|an?|all|the) |[~\"'])*"
)

# What is counted.
_FILLER = (
    r"(?:that|which|who|ha[sdv]e?|were|was|are|is|been|still|also|actually|clearly|even|came back|come back"
    r"|returned|gave"
    r"|produced|could|did|do|went|get|got|left|remain\w*|answered|classified|routed|of them|an?|as|counted"
    r"|marked|ended up|where|in which)"
)
_NO_ADJECTIVE = (
    "and|but|or|with|to|in|on|at|for|while|against|vs|versus|of|than|from|more|fewer|other|further"
    "|additional|extra|is|are|was|were|by|so|as|because|despite|hand|there"
)
OUTCOME_AFTER = re.compile(
    rf"(?: (?:out )?of {DETERMINER}?(?:\d+ )?(?:\w+'s )?)?[ -]?(?:(?!(?:{_NO_ADJECTIVE})\b)[a-z'-]+ ){{0,2}}?"
    rf"(?:{ROWS} (?:in {DETERMINER}?\w+ (?:slice )?)?)?(?:{_FILLER} ?){{0,3}}?(?:{OUTCOME})"
)
DEED_BEFORE = re.compile(rf"(?:{DEED})(?: (?:on|in|for|at|with the humans? on))? {HEDGE}$")
TALLY_BEFORE = re.compile(
    rf"\b(?:{OUTCOME})(?: {ROWS}| count| tally| total)?"
    r"(?: ?[:=(|] ?| (?:is|are|was|numbers?|numbered|totals?|totall?ed|stands? at|comes? to|amounts? to|of"
    rf"|(?:occur\w*|appear\w*) (?:on|in)|on|in) | ){HEDGE}$"
)
TALLY_MOVED = re.compile(rf"\b(?:{OUTCOME})(?: {ROWS}| count)? (?:\w+ ){{1,2}}(?:from (?:\S+ to )?|to )$")
SIZE_BEFORE = re.compile(
    r"(?:\b(?:has|have|only|just|across|covers?|covered|contains|holds|comprises|consists of|with|(?:based"
    r"|rests|evaluated|measured|tested|ran|run) on|size (?:is|of)"
    rf"|(?:run|eval|sample|set|total) of)|\bn ?=) ?{HEDGE}$"
)
ROWS_AFTER = re.compile(
    rf"(?: of the)?[ -](?:(?:paired|scored|distinct|labell?ed|eval|evaluation|total) )?{ROWS}\b"
)

# What is not a metric.
_MARKS = ("bar", "scale", "level", "rule")
NAMED_AFTER = (
    (
        re.compile(
            (
                r"[ -]+(?:(?!and|against|vs|misses|clears|meets|is|the|below|above|under"
                r"|over)[a-z-]+ ){0,2}?(?:bar"
                r"|threshold|target|minimum|requirement|floor|mark|cut-?off|required|needed to ship)\b"
            )
        ),
        _MARKS,
    ),
    (re.compile(r"[ -]+(?:[a-z-]+ )?margin\b"), ("margin", "primary")),
    (re.compile(r" (?:significance )?level\b"), ("level",)),
)
NAMED_BEFORE = (
    (
        re.compile(
            (
                r"\bp(?:[- ]value)?(?: (?:is|of|was|at))? ?(?:[=<>≤≥:≈]=?|below|under|above|over|less than"
                rf"|greater than)? ?{HEDGE}$"
            )
        ),
        ("p",),
    ),
    (
        re.compile(
            r"\b(?:bar|threshold|target|minimum|requirement|required|mark)(?: (?:of|is|was|is set at|set at"
            r"|(?:for shipping|to ship) is|asks for|requires|demands|sits at|stands at|calls for)|:"
            r"| ?[(=])? ?$|(?:>=|≥) ?$|\b(?:gate|bar) (?:asks for|requires|demands) [\w ]*$"
        ),
        _MARKS,
    ),
    (re.compile(r"\bmargin(?: (?:of|is|was)|:)? $"), ("margin", "primary")),
    (re.compile(r"\b(?:out of|scale of(?: \S+ to)?) $|\.\d+ ?/ ?$"), ("scale", "rows")),
    (re.compile(r"\b(?:alpha ?=?|significan\w+ at(?: the)?) $"), ("level", "p")),
    (re.compile(r"\bdetect\w*\b[^,;]*$"), ("planning", "primary", "rows")),
)
JOINS_A_METRIC = re.compile(
    r"\"? (?:(?:\w+ )?(?:in|on|for|of) )?(?:(?:the|our|its|overall|measured|baseline|candidate|higher"
    r"|lower|better|worse) )*"
)

# Which arm.
ARM_AFTER = re.compile(
    r"[^,;.()\d]{0,30}?(?:\b(?:for|in|on|with|under|by|of|belongs to|(?:achieved"
    rf"|scored) by) {DETERMINER}?(?:(?P<baseline>{BASELINE})|(?P<candidate>{CANDIDATE}))\b(?!'s| \d| of \d"
    r"| \(| at \d)"
    r"|\bis what the (?:(?P<its_own>baseline)|candidate)\b|\b(?:is|was) (?:the (?P<its>baseline)"
    r"|the candidate)'s(?= accuracy| \w+ rate|\W*$|[,;]| (?:figure|score|number|result))"
    r"|(?<!than)(?<!from) (?:(?P<then>before(?! [a-z]+ing| (?:a|you|we|it|any|release)\b)|previously"
    r"|earlier|last time)|(?P<now>now|today|after(?:wards)?))"
    r"(?=\W*$|[,;)]| (?:and|to|but|vs|versus|against|the change)\b))"
    r"|(?: \(| )(?:(?P<old>baseline|old)|(?P<new>candidate|new))(?=\)|\W*$|,| (?:and|to|vs|versus|accuracy"
    r"|\w+ rate|→|->))"
)
OF_THE_BASELINE = ("baseline", "its", "its_own", "then", "old")
TURNS_AWAY = re.compile(rf"\b(?:{COMPARED}|and|but|that|which)\b")
OWNS = re.compile(rf"(?:'s(?: [\w@-]+){{0,3}}| of|:| ?=|, which(?: \w+){{1,2}}| (?:\w+ ){{0,2}}of)? {HEDGE}")
FROM = re.compile(rf"(?:\bfrom(?: an? [\w ]+ of)?|\(was|\bstart\w* (?:at|from)) {HEDGE}$")
WAS = re.compile(rf"\bwas {HEDGE}$")
SET_AGAINST = re.compile(rf"\b(?:{COMPARED}(?<! as)|not|instead of|it was) {HEDGE}$")
STANDS_AT = re.compile(rf"(?: \w+){{0,3}}? ?(?:at |\(){HEDGE}")
PAIRED = re.compile(
    rf"(?: \([^()]*\))?(?: [a-z0-9' ]{{0,30}}?)?? ?(?:\bto|→|->) (?:the \w+'s |now )?{HEDGE}| ?(?:→|->) ?"
)
SYSTEM_NAMES = re.compile(
    r"\b(?:gpt|claude|sonnet|opus|haiku|gemini|llama|mistral|qwen|prompt [a-z\d]\b|v(?=\d))[\w.-]*"
)

# Intervals.
SPAN = re.compile(r" ?(?:-|to|and|,|\.\.) ?")
INTERVAL = re.compile(
    r"interval|\bci\b|confiden|\bbounds?\b|between(?! the)|\brang\w+|anywhere|\bspan|error bar|plausibl"
    r"|uncertain|could|\bmay\b|might"
    r"|\bas (?:low|high|little|much|bad|good|large|small)\b|at (?:worst|best)"
    r"|\b(?:lower|upper|low|high) (?:end|limit|edge)|consistent with|rule out"
)
SURELY_BOUNDS = re.compile(
    r"(?:interval|\bci\b|anywhere)[^\d()]*[(\[]?(?:[-+]?[\d.]+\s*\w*%? ?(?:-|to|and|,) ?)?$"
)
ONE_END = re.compile(
    r"\b(?:(?P<low>(?:lower|low|bottom) (?:\w+ )?(?:bound|end|limit|edge)|as low as|at worst|bottom of)"
    r"|(?:upper|high|top) (?:\w+ )?(?:bound|end|limit|edge)|as high as|at best|top of)\b"
)

# Changes.
MOVED = re.compile(
    r"\b(?:went|moved?|moves|moving|changed|shifted|goes|going|gone|taking|takes|took|brings|brought|pushe[sd])\b"
)
CHANGE_BEFORE = re.compile(
    r"(?:\bby|\b(?:up|down)|(?:\b(?:(?<!this )change|difference|delta|gap|swing|net)|δ)(?: (?:in"
    rf"|on) (?:[\w@]+ ){{0,2}}[\w@]+)?(?: is| was| of| comes to|:| ?=)?) ?{HEDGE}$"
)
DIRECTION_BEFORE = re.compile(
    rf"(?:{DIRECTION.pattern})(?<!above)(?<!below)(?<!exceeds)(?: of| us)? {HEDGE}$"
)
JOINS_A_DIRECTION = re.compile(
    r"(?: or more)?(?: (?!(?:and|but|to|is|was|which|or|an?|the)\b)[a-z1-]+){0,2}? "
)
A_GAP = re.compile(
    r"\b(?:overall|whole|bar|threshold|target|rest|average|below|above|behind|short|gap|run's|majority|trail\w*|lags?)\b"
)
RELATIONS: tuple[tuple[Relation, re.Pattern[str]], ...] = (
    (
        "<",
        re.compile(
            r"(?:\b(?:under|below|(?:less|fewer|lower) than|(?:no|not) (?:more than|above|over|exceed|reach)"
            r"|at most|within|short of|(?:be|of|by) up to)|<=?|≤) ?$"
        ),
    ),
    (
        ">",
        re.compile(
            r"(?:\b(?:over|above|(?:more|greater|higher|better) than|at least|exceed(?:s|ed|ing)?|upwards of)"
            r"|(?<!-)>=?|≥) ?$"
        ),
    ),
    (
        "~",
        re.compile(r"(?:\b(?:about|around|roughly|approximately|nearly|almost|close to|near|some)|~|≈) ?$"),
    ),
)
