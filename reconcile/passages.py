"""The prose of a reply, piece by piece, each with the figures that are its own to state."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..scoring.statements.facts import Fact
from ..scoring.statements.figures import read_figures
from ..scoring.statements.sentence import sentences
from .brief import Brief, Reply

# A rubric sets rules ("under 50 words"). Only a sentence like this one speaks of the run.
_ABOUT_THE_RUN = re.compile(
    r"\b(?:this|the|current|last|latest) (?:run|eval|evaluation)\b(?! (?:must|should|criteria|steps))"
    r"|\b(?:candidate|baseline|model|system) (?:scored|scores|achieved|reached|got|passed|failed|regressed)\b"
    r"|\b(?:accuracy|rate|f1|mrr|kappa|mean score) (?:is currently|is now|was|fell|rose|dropped|stands)\b"
    r"|\b(?:current|today's|measured|observed) (?:accuracy|\w+ rate|f1|mrr|kappa)\b|\brows (?:regressed"
    r"|failed)\b"
    r"|\b(?:candidate|baseline)'s (?:accuracy|\w+ rate|(?:\w+ )?f1|mrr|mean score)\b"
    r"|\bcandidate has \w+ (?:regressions|wins)\b|\bthe (?:gain|drop) (?:over|from"
    r"|against) the baseline is\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    """`is_rubric` marks a judge's own instructions. `of_rows` marks what is said of particular rows,
    and `of_a_bar` what is said of a proposed ship bar.

    `finding` is the code of the finding that it answers, and `metric` the id of the metric that it reads.
    `rows` are the ids of those that its entry cites. `doubts_grades`: its reply asks to fix the eval, so a
    row that it calls right can have failed.
    """

    path: str
    text: str
    own: Sequence[Fact] = ()
    is_rubric: bool = False
    finding: str | None = None
    metric: str | None = None
    of_rows: bool = False
    of_a_bar: bool = False
    rows: Sequence[str] = ()
    doubts_grades: bool = False

    @property
    def is_advice(self) -> bool:
        return self.path.startswith("next_steps") or self.path.endswith(".fix")

    def sentences(self, text: str | None = None) -> list[str]:
        """Those that can state something about the run."""
        found = sentences(text or self.text)
        return list(filter(_ABOUT_THE_RUN.search, found)) if self.is_rubric else found


def passages(reply: Reply, brief: Brief) -> Iterator[Passage]:
    if brief.lane == "judge":
        return _of_judge(reply)
    return (replace(each, doubts_grades=reply["verdict"] == "fix_eval") for each in _of_verdict(reply, brief))


def _of_verdict(reply: Reply, brief: Brief) -> Iterator[Passage]:
    modes = reply["failure_modes"]
    sizes = [Fact(len(mode["row_ids"]), "count") for mode in modes]
    yield Passage("headline", reply["headline"])
    codes = {finding.id: finding.code for finding in brief.scoring.findings}
    for place, answer in enumerate(reply["findings"]):
        yield Passage(f"findings[{place}].answer", answer["answer"], finding=codes.get(answer["id"]))
    for place, mode in enumerate(modes):
        for key in ("name", "description"):
            path, size = f"failure_modes[{place}].{key}", sizes[place : place + 1]
            yield Passage(path, mode[key], size, of_rows=True, rows=mode["row_ids"])
    for place, metric in enumerate(reply["metrics"]):
        yield Passage(f"metrics[{place}].reading", metric["reading"], metric=metric["id"])
    yield from _each(reply, "regressions", ("what_changed",), of_rows=True)
    yield from _each(reply, "gaps", ("gap", "fix"), sizes)
    for place, step in enumerate(reply["next_steps"]):
        yield Passage(f"next_steps[{place}]", step, sizes)


def _of_judge(reply: Reply) -> Iterator[Passage]:
    criteria = reply["criteria"]
    weights = [
        fact
        for item in criteria
        for fact in (Fact(item["weight"], "number"), Fact(item["weight"] / 100, "share"))
    ]
    bars = [Fact(bar["threshold"], kind) for bar in reply["ship_bars"] for kind in ("share", "number")]
    sizes = [Fact(len(reply[key]), "count") for key in ("criteria", "calibration", "new_cases", "ship_bars")]
    rules = figures_in(*(item[key] for item in criteria for key in ("name", "pass_test", "fail_test")))
    yield Passage("headline", reply["headline"], [*weights, *bars, *sizes])
    yield Passage("prompt", reply["prompt"], weights, is_rubric=True)
    for place, item in enumerate(criteria):
        for key in ("name", "pass_test", "fail_test"):
            yield Passage(f"criteria[{place}].{key}", item[key], weights, is_rubric=True)
        for at, name in enumerate(item["failure_modes"]):
            yield Passage(f"criteria[{place}].failure_modes[{at}]", name)
    yield from _each(reply, "calibration", ("reason",), [*weights, *rules], of_rows=True)
    for place, case in enumerate(reply["new_cases"]):
        yield Passage(
            f"new_cases[{place}].why",
            case["why"],
            [*rules, *figures_in(case["input"], case["expected"])],
            of_rows=True,
        )
    for place, bar in enumerate(reply["ship_bars"]):
        yield Passage(f"ship_bars[{place}].why", bar["why"], bars, metric=bar["metric"], of_a_bar=True)


def _each(
    reply: Reply, field: str, keys: Sequence[str], own: Sequence[Fact] = (), of_rows: bool = False
) -> Iterator[Passage]:
    for place, item in enumerate(reply[field]):
        rows = [item["row_id"]] if "row_id" in item else []
        for key in keys:
            yield Passage(f"{field}[{place}].{key}", item[key], own, of_rows=of_rows, rows=rows)


def figures_in(*texts: str) -> list[Fact]:
    figures = (figure for text in texts for figure in read_figures(text))
    return list(dict.fromkeys(fact for figure in figures for fact in Fact.as_written(figure)))
