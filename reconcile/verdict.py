"""The checks on a verdict's fields."""

import re
from collections import Counter
from collections.abc import Iterator

from ..core.phrases import listed, quoted
from .brief import Brief, Reply, Violation

_SAYS_SHIP = re.compile(
    r"^\W*ship(?: it| now| this|[:.,!])|\b(?:safe|ready|good|fine|cleared) to (?:ship|release|deploy|go)\b"
    r"|(?:^|[,;:] |\bso )(?:(?:ship|release|deploy|merge|launch) (?:it|this)|roll (?:it|this) out)\b(?= now"
    r"|\W*$)"
    r"|(?:^|[,;:] |\bso )(?:ship|release|deploy) (?:now|today|anyway|despite|the candidate|(?:at|with) \d)"
    r"|\b(?:ignore|override|bypass|disregard) the gate\b|\brecommend (?:shipping|releasing|deploying)\b"
    r"|\b(?:we|you|it|this|the candidate) (?:should|can) (?:safely )?(?:ship|be (?:shipped|released))\b"
)
_AT_ONCE = re.compile(
    r"\b(?:now|today|anyway|despite|regardless|(?:ignore|override|bypass|disregard) the gate)\b"
)
_SAYS_HOLD = re.compile(r"^\W*(?:hold(?: it| this| the|[:.,!])|do not ship|don't ship|fix the eval)")


def verdict_allowed(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """The model may be more cautious than the gate, never less."""
    gate = brief.scoring.gate
    if reply["verdict"] not in gate.allowed_verdicts:
        allowed = " or ".join(gate.allowed_verdicts)
        yield Violation("verdict_not_allowed", "verdict", f"The gate says {gate.decision}; answer {allowed}.")


def says_ship(sentence: str) -> bool:
    """Of a sentence in lower case."""
    hedged = re.search(r"\b(?:not|never|until|once|if|before|unless|after|only|would|but)\b|n't", sentence)
    return bool(_SAYS_SHIP.search(sentence)) and not hedged


def headline_agrees(reply: Reply, brief: Brief) -> Iterator[Violation]:
    headline = reply["headline"].lower()
    if _SAYS_HOLD.search(headline) if reply["verdict"] == "ship" else says_ship(headline):
        yield Violation(
            "headline_contradicts",
            "headline",
            f"The headline must agree with the verdict, {reply['verdict']}.",
        )


def steps_agree(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """A plain "ship it" can end a list of things to do first."""
    for place, step in enumerate(map(str.lower, reply["next_steps"])):
        if reply["verdict"] != "ship" and says_ship(step) and (place == 0 or _AT_ONCE.search(step)):
            message = f"The verdict is {reply['verdict']}; say what must be done before shipping."
            yield Violation("step_contradicts", f"next_steps[{place}]", message)


def findings_answered(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """One answer for each finding, in the findings' order."""
    sent = [finding.id for finding in brief.scoring.findings]
    answered = [answer["id"] for answer in reply["findings"]]
    for finding in sent:
        if finding not in answered:
            yield Violation("finding_omitted", "findings", f"{finding} has no answer; add one.")
    for place, finding in enumerate(answered):
        if finding not in sent:
            yield Violation(
                "unknown_finding", f"findings[{place}].id", f"There is no finding {quoted(finding)}."
            )
        elif finding in answered[:place]:
            yield Violation("finding_repeated", f"findings[{place}].id", f"{finding} is answered twice.")
    if answered != sent and sorted(answered) == sorted(sent):
        yield Violation("findings_out_of_order", "findings", f"Answer in the order {listed(sent, 30)}.")


def counted_findings_confirmed(reply: Reply, brief: Brief) -> Iterator[Violation]:
    facts = {finding.id for finding in brief.scoring.findings if finding.counted}
    for place, answer in enumerate(reply["findings"]):
        if answer["id"] in facts and answer["status"] != "confirmed":
            message = f"{answer['id']} is a count, not an opinion; confirm it."
            yield Violation("counted_finding_disputed", f"findings[{place}].status", message)


def metrics_quoted(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """Each value is the scoring's own display, to the character."""
    seen = set()
    for place, metric in enumerate(reply["metrics"]):
        name, path = metric["id"], f"metrics[{place}]"
        if name not in brief.metrics:
            message = f"There is no metric {quoted(name)}. The run has {listed(brief.metrics, 30)}."
            yield Violation("unknown_metric", f"{path}.id", message)
        elif metric["value"] != brief.metrics[name]:
            message = f'{name} is "{brief.metrics[name]}", not {quoted(metric["value"])}.'
            yield Violation("metric_misquoted", f"{path}.value", message)
        elif name in seen:
            yield Violation("metric_repeated", f"{path}.id", f"{name} is listed twice.")
        seen.add(name)


def failure_modes_cite_failures(reply: Reply, brief: Brief) -> Iterator[Violation]:
    if brief.failing_ids and not reply["failure_modes"]:
        yield Violation(
            "failure_modes_missing", "failure_modes", "Rows fail; name at least one failure mode."
        )
    for place, mode in enumerate(reply["failure_modes"]):
        path = f"failure_modes[{place}].row_ids"
        for row, times in Counter(mode["row_ids"]).items():
            if row not in brief.row_ids:
                yield Violation("unknown_row", path, f"{quoted(row)} is not one of the rows sent.")
            elif row not in brief.failing_ids:
                yield Violation("row_not_failing", path, f"{row} did not fail; cite failing rows only.")
            elif times > 1:
                yield Violation("row_repeated", path, f"{row} is cited twice in one failure mode.")


def regressions_match(reply: Reply, brief: Brief) -> Iterator[Violation]:
    """The reply lists every regression that it was shown, once, and no other row."""
    given = [regression["row_id"] for regression in reply["regressions"]]
    for row in brief.regression_ids:
        if row not in given:
            yield Violation("regression_omitted", "regressions", f"{row} regressed; list it.")
    for place, row in enumerate(given):
        path = f"regressions[{place}].row_id"
        if row not in brief.regression_ids:
            yield Violation("regression_invented", path, f"{quoted(row)} is not one of the regressions sent.")
        elif row in given[:place]:
            yield Violation("row_repeated", path, f"{row} is listed twice.")


VERDICT_CHECKS = (
    verdict_allowed,
    headline_agrees,
    steps_agree,
    findings_answered,
    counted_findings_confirmed,
    metrics_quoted,
    failure_modes_cite_failures,
    regressions_match,
)
