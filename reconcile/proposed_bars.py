"""What the reason for a proposed ship bar says of it: that an arm clears it, or misses it."""

import re
from collections.abc import Iterator

from ..core.phrases import quoted
from ..scoring.bars import holds
from ..scoring.catalog import displayed
from ..scoring.statements.sentence import Sentence, sentences
from .brief import Brief, Reply, Violation

_SAID = re.compile(
    r"\bthe (?P<arm>candidate|baseline)(?:'s(?: [\w@.%]+){1,4}?)? (?:already |still |just |\w+ly )?"
    r"(?:(?P<met>clears|meets|reaches|exceeds|is above)"
    r"|misses|falls short of|is below|does not (?:clear|meet))"
    r" (?:this bar|the bar|this|it)(?=\W*$|[,;]| and\b| but\b| while\b)"
)


def proposed_bars_are_told_truly(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """A bar has no direction, so none is checked where a score can be better for being lower."""
    scoring, figures = brief.scoring, displayed(brief.scoring)
    scales = (scoring.run.scale, *(column.scale for column in scoring.scores))
    if any(scale and scale.lower_is_better for scale in scales):
        return
    for place, bar in enumerate(reply["ship_bars"]):
        for sentence in (Sentence(text, brief.known) for text in sentences(bar["why"])):
            for said in _SAID.finditer(sentence.low) if _is_of_it(sentence, bar["metric"]) else ():
                name = bar["metric"] if said["arm"] == "candidate" else f"baseline.{bar['metric']}"
                value = figures[name].value if name in figures else None
                if value is None or sentence.supposes(said.end() - 1):
                    continue
                if holds(value, ">=", bar["threshold"]) != bool(said["met"]):
                    truth = f"{name} is {figures[name].display}, and the bar is {bar['threshold']:g}"
                    message = f"{quoted(sentence.text[said.start() : said.end()])} does not hold, as {truth}."
                    yield Violation("fact_denied", f"ship_bars[{place}].why", message)


def _is_of_it(sentence: Sentence, metric: str) -> bool:
    """And not of another metric, a slice, or the run's own bar."""
    of_another = any(metric.rpartition(".")[2] not in sentence.topics(named) for named in sentence.metrics)
    is_ambiguous = sentence.known.bars and "this" not in sentence.low
    return not (of_another or is_ambiguous or sentence.terms.has("part", "id"))
