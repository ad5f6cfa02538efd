"""Graders in code that pass or fail a text. Each reason says what was looked for, and what was found."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from ..core import option_values as read
from ..core.phrases import counted, names, quoted
from ..core.values import fold
from ..ingest.lists import read_texts
from .fields import Fields, text, texts
from .grader import Case, Grade, Method, Ungradable

_NUMBER = re.compile(
    r"(?<![A-Za-z\d.])(?P<sign>(?<![%)])[-+])?[$€£¥]?"
    r"(?P<digits>(?:\d{1,3}(?:,\d{3})++(?!\d)|\d{1,40}+)(?:\.\d{1,40}+)?|\.\d{1,40}+)"
    r"(?P<exponent>e[-+]?\d{1,3})?(?!\d|\.\d)(?: ?(?P<size>thousand|million|billion|trillion)\b)?",
    re.IGNORECASE,
)
_SIZES = {"": 0, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}


def contains(fields: Fields) -> Method:
    """Keywords that are given, or in a column; or else any of the references."""
    given = fields.take("keywords", texts)
    from_column = "keywords" in (fields.given.get("columns") or ())
    if given and from_column:
        raise fields.error("keywords are both given and mapped to a column. Keep one.")
    match = fields.take("match", read.one_of("any", "all")) or ("all" if given or from_column else "any")
    same, how = _comparable(fields, ignore_case=True)
    negate = bool(fields.take("negate", read.flag))

    def apply(case: Case) -> Grade:
        wanted = given or (_keywords(case.get("keywords") or "") if from_column else case.expected)
        output = same(case.output or "")
        found = [word for word in wanted if same(word) in output]
        missing = [word for word in wanted if word not in found]
        holds = bool(found) if match == "any" or negate else not missing
        said = f"contains {names(found, 4)}" if holds else f"does not contain {names(missing, 4)}"
        return Grade(float(holds != negate), f"The output {said}{how}.")

    if negate and fields.given.get("match") == "all":
        raise fields.error("negate fails an output with any keyword, so match cannot be all. Leave it out.")
    return Method(apply, needs=() if given else ("keywords",) if from_column else ("expected",))


def exact(fields: Fields) -> Method:
    return _against_a_text(fields, str.__eq__, ("is", "is not"), ignore_case=False)


def prefix(fields: Fields) -> Method:
    return _against_a_text(fields, str.startswith, ("starts with", "does not start with"), ignore_case=True)


def regex(fields: Fields) -> Method:
    ignore_case, whole, negate = (fields.take(k, read.flag) for k in ("ignore_case", "full_match", "negate"))
    pattern = fields.need("pattern", lambda value: compile_re2(text(value), bool(ignore_case)))

    def apply(case: Case) -> Grade:
        holds = (pattern.fullmatch if whole else pattern.search)(case.output) is not None
        said = f"{'matches' if holds else 'does not match'} the pattern {quoted(pattern.pattern)}"
        return Grade(float(holds != bool(negate)), f"The output {said}.")

    return Method(apply)


def number(fields: Fields) -> Method:
    """In decimals, so that 0.3 is within 0.1 of 0.2."""
    value = fields.take("value", lambda value: Decimal(repr(read.number(value))))
    absolute, relative = (fields.take(key, _tolerance) or 0 for key in ("tolerance", "relative_tolerance"))
    pick = fields.take("pick", read.one_of("only", "first", "last")) or "only"

    def apply(case: Case) -> Grade:
        wanted = [value] if value is not None else [_reference_number(each) for each in case.expected]
        found = _numbers(case.output or "")
        if not found:
            return Grade(0.0, "The output has no number.")
        if pick == "only" and len(set(found)) > 1:
            return Grade(
                0.0, "The output has several numbers. To grade one of them, set pick to first or last."
            )
        given = found[-1 if pick == "last" else 0]
        nearest = min(wanted, key=lambda each: abs(given - each) - relative * abs(each))
        allowed = max(absolute, relative * abs(nearest))
        holds = abs(given - nearest) <= allowed
        within = f" within {_written(Decimal(allowed))} of" if allowed else ""
        said = f"{_written(given)} is{'' if holds else ' not'}{within} {_written(nearest)}"
        return Grade(float(holds), f"The output's number {said}.")

    return Method(apply, needs=() if value is not None else ("expected",))


def length(fields: Fields) -> Method:
    least, most = (fields.take(key, read.whole_number(0, 10**9)) for key in ("min", "max"))
    unit = fields.take("unit", read.one_of("characters", "words")) or "characters"
    if (least is None and most is None) or (most is not None and (least or 0) > most):
        fields.refuse_the_rest()
        raise fields.error("give min, max or both, with min no more than max.")

    def apply(case: Case) -> Grade:
        output = unicodedata.normalize("NFC", case.output or "")
        size = len(output.split() if unit == "words" else output)
        short, long = size < (least or 0), most is not None and size > most
        said = f"under {least}" if short else f"over {most}" if long else "within the limits"
        return Grade(float(not short and not long), f"The output has {counted(size, unit[:-1])}, {said}.")

    return Method(apply)


def compile_re2(pattern: str, ignore_case: bool = False) -> Any:
    """RE2 takes linear time, whatever the pattern. Raises `ValueError`, as an option's reader does."""
    import re2

    options = re2.Options()
    options.log_errors, options.case_sensitive = False, not ignore_case
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise ValueError(f"for RE2, which has no lookaround or backreferences: {cause[:100]}.") from None


def _against_a_text(
    fields: Fields, holds: Callable[[str, str], bool], verbs: tuple[str, str], ignore_case: bool
) -> Method:
    given, (same, how) = fields.take("value", texts), _comparable(fields, ignore_case)

    def apply(case: Case) -> Grade:
        wanted = given or case.expected
        listed = None if given else read_texts(case.output or " ", numbers=True)
        if listed and list(map(same, listed)) == list(map(same, wanted)):
            return Grade(1.0, f"The output is the same list{how}.")
        found = [each for each in wanted if holds(same(case.output or ""), same(each))]
        return Grade(
            float(bool(found)), f"The output {verbs[not found]} {names(found[:1] or wanted, 4)}{how}."
        )

    return Method(apply, needs=() if given else ("expected",))


def _comparable(fields: Fields, ignore_case: bool) -> tuple[Callable[[str], str], str]:
    asked = fields.take("ignore_case", read.flag)
    if ignore_case if asked is None else asked:
        return fold, ", ignoring case"
    return lambda words: unicodedata.normalize("NFC", words), ""


def _keywords(cell: str) -> Sequence[str]:
    found = read_texts(cell, numbers=True)
    if found is None:
        separator = next((mark for mark in "\n|;" if mark in cell), None)
        # The comma of 1,000 separates nothing.
        parts = cell.split(separator) if separator else re.split(r"(?<!\d),|,(?!\d{3}\b)", cell)
        found = tuple(filter(None, map(str.strip, parts)))
    if not found:
        raise Ungradable("missing_input", "The row has no keywords.")
    return found


def _numbers(words: str) -> list[Decimal]:
    return [
        Decimal(sign + digits.replace(",", "") + exponent).scaleb(_SIZES[size.lower()])
        for sign, digits, exponent, size in _NUMBER.findall(re.sub("[\u2212\u2013]", "-", words))
    ]


def _reference_number(reference: str) -> Decimal:
    if len(found := set(_numbers(reference))) != 1:
        raise Ungradable("missing_input", f"The reference {quoted(reference)} is not one number.")
    return found.pop()


def _tolerance(value: Any) -> Decimal:
    if read.number(value) < 0:
        raise ValueError("0 or more")
    return Decimal(repr(read.number(value)))


def _written(value: Decimal) -> str:
    return f"{value.normalize():f}" if abs(value.adjusted()) < 20 else f"{value:.3e}"
