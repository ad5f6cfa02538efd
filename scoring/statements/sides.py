"""Which arm a figure belongs to. Unless the words say otherwise, it is the candidate's."""

import re

from . import cues
from .facts import Side
from .setting import Setting
from .terms import Term

Sides = frozenset[Side]
_NEW, _OLD = Sides({"candidate"}), Sides({"baseline"})
_EITHER = _NEW | _OLD
_WHOSE = re.compile(r", whose (?:[\w@]+ ){1,3}(?:is|was) (?:only |just )?")
_JOINTS = (" and ", " or ", " nor ")
# With one of these between them, two figures are not of the same thing.
_ANOTHER_THING = ("metric", "part", "bar", "interval", "slices")


def sides(setting: Setting, counted: Side = "") -> Sides:
    """The nearest cue decides: a name beside the figure, then its place in a pair, then the subject.

    `counted` is the arm that the words of a count name, as in "5 rows passed before".
    """
    if listed := setting.name_in_a_series("arm"):
        return _side(listed)
    if cues.REPLACED.search(setting.near):
        return _OLD
    if beside := arm_beside(setting):
        return beside
    if counted and not setting.pair:
        return Sides({counted})
    return _by_place(setting) or _by_contrast(setting) or _by_subject(setting)


def arm_beside(setting: Setting) -> Sides | None:
    if label := cues.ARM_IN_BRACKETS.search(setting.sentence.low, setting.near_start, setting.figure.start):
        return _OLD if label["baseline"] else _NEW
    tail, arm = cues.ARM_AFTER.match(setting.after), setting.since(0).last("arm")
    named = setting.since(0).without("time").where(lambda term: term("arm"))
    if len(named) == 2 and (place := re.search(r"\bthe (former|latter)\b", setting.near)):
        return _side(named.items[place[1] == "latter"])
    between = setting.before[arm.end :] if arm and not arm("either") else ""
    if arm and (between == "'s " or _WHOSE.fullmatch(between)):
        return _side(arm)
    # "The old system scored 70% in this run" names the eval, and no second arm.
    if arm and arm("baseline") and tail and tail[0].endswith("this run"):
        tail = None
    if tail and not cues.TURNS_AWAY.search(tail[0].rpartition(" ")[0].replace(" under", "")):
        return _OLD if tail.lastgroup in cues.OF_THE_BASELINE else _NEW
    if arm and between and cues.OWNS.fullmatch(between) and not re.search(r" (?:to|from) ", between):
        return _side(arm)
    return None


def _side(arm: Term) -> Sides:
    return _OLD if arm("baseline") else _NEW if arm("candidate") else _EITHER


def _by_place(setting: Setting) -> Sides | None:
    low, pair = setting.sentence.low, setting.pair
    if pair and (setting.moves or "→" in low or "->" in low):
        return _OLD if pair == "first" else _NEW
    if re.search(r"\b(?:gap|difference|distance) between (?:\S+ and )?$", setting.lead):
        return _EITHER
    if cues.INTERVAL.search(setting.lead):
        return None
    if pair and ("from" in setting.lead or pair == "second"):
        return _OLD if pair == "first" and setting.sentence.metrics and "range" not in low else _EITHER
    if cues.FROM.search(setting.near) or (cues.WAS.search(setting.near) and re.search(r"\bnow\b", low)):
        return _OLD
    several = len(set(cues.SYSTEM_NAMES.findall(low))) > 1
    listed = "respectively" in low and setting.since(0).has("arm")
    return (
        _EITHER if several or listed or (setting.previous and cues.SET_AGAINST.search(setting.near)) else None
    )


def _by_contrast(setting: Setting) -> Sides | None:
    """Where no arm has been named, the next figure can tell: "it had been 70% and is 80%"."""
    low, figure, previous, following = setting.sentence.low, setting.figure, setting.previous, setting.next
    if setting.since(0).has("arm") or cues.INTERVAL.search(setting.lead):
        return None
    if previous and low[previous.end : figure.start] in _JOINTS:
        return _EITHER
    if following is None or following.is_whole:
        return None
    if low[figure.end : following.start] in _JOINTS:
        return _EITHER
    later = setting.sentence.between(figure.end, following.start)
    if setting.since(0).starts("than") and later.has("candidate") and not later.has("part", "slices"):
        return _OLD  # "Against 70%, the candidate's accuracy is 80%."
    is_now = later.says("is", "are", "has", "'s") and not later.has(*_ANOTHER_THING, "baseline", "content")
    return _OLD if is_now and cues.WAS.search(setting.near) else None


def _by_subject(setting: Setting) -> Sides:
    arms = setting.since(0).where(lambda term: term("arm", "both"))
    carried = setting.sentence.clause_at(setting.figure.start).terms.without("object").first("arm")
    if carried and carried.start < setting.start and not setting.since(setting.start).has("arm"):
        return _side(carried)
    own = setting.since(setting.near_start)
    if own.says("today", "currently") and own.without("time", "object").has("baseline"):
        return _OLD  # "What the baseline gives today".
    for arm in arms[::-1]:
        if not arm("object") and not (arm.start < setting.start and _is_an_aside(setting, arm)):
            return _EITHER if arm("baseline") and _is_left_behind(setting, arm) else _side(arm)
        if arm.start >= setting.start and cues.STANDS_AT.fullmatch(setting.before, arm.end):
            return _EITHER
    if not arms and _opens_the_baselines_clause(setting):
        return _OLD
    if setting.scope.side != "baseline":
        return _NEW
    return _EITHER if arms else _OLD


def _opens_the_baselines_clause(setting: Setting) -> bool:
    """As in "with 48 passes, the baseline is at 55%"."""
    own = setting.sentence.clause_at(setting.figure.start)
    main = setting.sentence.clause_after(own)
    opens = own.start == 0 and own.terms[:1].says("with", "at", "scoring", "passing")
    bare = not own.terms.has("arm", "aux", "bar") and not own.terms.after(own.terms.first("metric")).says(
        "at"
    )
    return bool(opens and bare and main and main.terms[:2].of_the_baseline)


def _is_an_aside(setting: Setting, arm: Term) -> bool:
    """In "83% now and 71% before, and macro F1 is 0.8", the earlier clause's arm is not carried on.

    Nor is the second of "the candidate loses rows that the baseline found, and its accuracy is 80%".
    """
    lead = setting.sentence.clause_at(arm.start).terms.before(arm)
    if lead[-2:].has("relative") and lead.without("object", "time").has("candidate"):
        return True
    gaps = (setting.sentence.low[f.end : arm.start] for f in setting.sentence.figures if f.end <= arm.start)
    return any(len(gap) <= 12 and ";" not in gap for gap in gaps)


def _is_left_behind(setting: Setting, arm: Term) -> bool:
    """Whether a new subject has come since an earlier clause named the baseline."""
    previous, sentence = setting.previous, setting.sentence
    if arm.start >= setting.start or setting.figure.is_whole:
        return False
    if previous is None or previous.start < arm.start:
        # "The baseline ran first, and the result is 80%", but not "under the baseline, the result is 70%".
        frames = arm("time") or sentence.clause_at(arm.start).terms.before(arm).has("scope", "link")
        return not frames and setting.since(setting.start).until("aux").has("metric", "result", "overall")
    # "The baseline got 70%, and the one that we tried 80%."
    later = sentence.between(previous.end, setting.stop)
    new_subject = setting.since(previous.end).has("pronoun", "system", "content")
    return previous.start < setting.start and new_subject and not later.has(*_ANOTHER_THING)
