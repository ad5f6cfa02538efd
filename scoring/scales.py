"""How a column of scores is read: its scale, its pass mark, and its verdict words."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from ..core.options import Options, invalid_option
from ..core.phrases import names, quoted
from ..core.run import UNIT, Cells, Scale, ScoreColumn
from ..core.values import NO_SCORE_WORDS, VERDICT_WORDS, YES_NO, Number, read_number, verdict_key
from .results import ScoreRule

USUAL_MARKS = {UNIT: 0.5, Scale(1.0, 5.0): 4.0, Scale(1.0, 10.0): 7.0, Scale(0.0, 100.0): 70.0}
_OTHER_MARK = Decimal("0.7")  # Of the range, as on 1-10 and 0-100.
_ROUNDING = 1e-6  # A cosine of 1.0000001 is on 0-1, and does not make the column 1-5.
_BINARY_NAME = re.compile(r"pass|correct(?!ness)|success|match", re.IGNORECASE)

Reading = tuple[bool | None, float | None]  # Whether the cell passes, and its number.


@dataclass(frozen=True)
class Reader:
    """`floor` is the lowest valid score: 0 where a guessed 1-5 scale has one, else the scale's low end."""

    rule: ScoreRule
    floor: float | None
    readings: Mapping[str | None, Reading]
    unclear: bool
    notes: tuple[str, ...]
    strays: tuple[str, ...] = ()  # The few cells that alone made a guessed scale a larger one.
    guessed: bool = False

    @property
    def may_be_misread(self) -> bool:
        """Scores of 0 to 2, or 1 to 3, fit the scale 1-5, on which none would pass."""
        top = max((value for _, value in self.readings.values() if value is not None), default=0)
        return self.unclear or bool(self.strays) or (self.guessed and self.rule.high == 5 and top <= 3)

    def goodness(self, reading: Reading) -> float | None:
        """A reading on 0-1, where 1 is the best. Exact, so that 30 of 100 is 0.3."""
        (passed, value), low, high = reading, self.floor, self.rule.high
        if value is None or low is None or high is None:
            return None if passed is None else float(passed)
        low, high = (high, low) if self.rule.lower_is_better else (low, high)
        given, worst, best = (Fraction(repr(number)) for number in (value, low, high))
        return float((given - worst) / (best - worst))

    def read(self, cells: Cells) -> list[Reading]:
        return list(map(self.readings.__getitem__, cells))


def reader_for(column: ScoreColumn, cells: Iterable[str | None], options: Options) -> Reader:
    """One reader for all `cells`, so that both arms are on one scale."""
    times = Counter(cells)
    distinct = [cell for cell in times if cell is not None]
    passing = set(map(verdict_key, options.pass_values))
    numbers = {} if any(map(read_number, passing)) else {c: n for c in distinct if (n := read_number(c))}
    lower, name = column.lower_is_better, quoted(column.name)
    words = {cell: _word(cell, passing, lower) for cell in distinct if cell not in numbers}
    notes = []
    if unknown := [cell for cell, found in words.items() if found is None and not _is_blank(cell)]:
        notes.append(
            f"In {name}, {names(unknown, 5)} is neither a number nor a known verdict, and is unscored. "
            "The option pass_values names the words that pass."
        )
    if passing and not any(words.values()):
        notes.append(f"No cell of {name} is one of pass_values.")
    readings: dict[str | None, Reading] = {None: (None, None)}
    if not numbers and (column.scale is None or words):
        readings |= {cell: (found, None) for cell, found in words.items()}
        return Reader(ScoreRule(None, None, None, lower), None, readings, False, tuple(notes))

    values, stated = _values(numbers, options)
    given = options.scale or _in_the_name(column.name) or stated or column.scale
    scale = given or _smallest_scale([*values.values(), *filter(None, [options.pass_mark])])
    floor = scale.low if options.scale or 0 not in values.values() else min(scale.low, 0.0)
    mark = _pass_mark(scale, lower, options.pass_mark) if column.pass_mark is None else column.pass_mark
    stated_mark = mark if column.verdicts is None else column.pass_mark
    for cell, value in values.items():
        inside = floor - _ROUNDING <= value <= scale.high + _ROUNDING
        value = min(max(value, floor), scale.high)
        readings[cell] = (value <= mark if lower else value >= mark, value) if inside else (None, None)
    for cell, found in words.items():
        readings[cell] = (found, float(found != lower) if found is not None and scale == UNIT else None)

    source = "" if given else ", the smallest usual one that fits"
    zero = " with 0 allowed" if floor < scale.low else ""
    side = "or less" if lower else "or more"
    passes = "" if stated_mark is None else f", and passes at {mark:g} {side}"
    notes.append(f"{name} is read on the scale {scale}{zero}{source}{passes}.")
    if outside := [cell for cell in values if readings[cell][0] is None]:
        notes.append(f"In {name}, {names(outside, 5)} lies outside the scale, and is unscored.")
    all_ones = {value for cell, value in values.items() if readings[cell][0] is not None} == {1}
    told = given or options.pass_mark is not None or _BINARY_NAME.search(column.name)
    unclear = all_ones and not told and all(found is None for found in words.values())
    return Reader(
        ScoreRule(scale.low, scale.high, stated_mark, lower),
        floor,
        readings,
        unclear,
        tuple(notes),
        () if given or options.pass_mark is not None else _strays(values, times, scale),
        guessed=not given and options.pass_mark is None,
    )


def human_reader(name: str, cells: Cells, judge: ScoreColumn | None, options: Options) -> Reader:
    """People's labels have their own scale. They share the judge's options only where they look alike."""
    own = Options(pass_values=options.human_pass_values)
    if judge is not None and not own.pass_values:
        if set(map(verdict_key, options.pass_values)) & {verdict_key(cell) for cell in set(cells) if cell}:
            own = replace(own, pass_values=options.pass_values)
        if _guessed_scale(cells) == _guessed_scale(judge.cells) and _is_graded(cells):
            own = replace(own, scale=options.scale, pass_mark=options.pass_mark)
    # Beside a toxicity judge, a person's "yes" or 1 answers the same question.
    reader = reader_for(ScoreColumn(name, cells, judge is not None and judge.lower_is_better), cells, own)
    return replace(
        reader, notes=tuple(note.replace(" pass_values", " human_pass_values") for note in reader.notes)
    )


def _is_blank(cell: str) -> bool:
    return verdict_key(cell) in NO_SCORE_WORDS


def _word(cell: str, passing: set[str], lower: bool) -> bool | None:
    word = verdict_key(cell)
    if passing:
        return None if word not in passing and _is_blank(cell) else word in passing
    return not YES_NO[word] if lower and word in YES_NO else VERDICT_WORDS.get(word)


def _values(numbers: Mapping[str, Number], options: Options) -> tuple[dict[str, float], Scale | None]:
    """The cells' values, and the scale if the cells themselves state it, as 85% and 4/5 do."""
    wholes = {100.0 if n.percent else n.out_of for n in numbers.values()} - {None}
    if not wholes:
        return {cell: number.value for cell, number in numbers.items()}, None
    whole = next(iter(wholes)) if len(wholes) == 1 else None
    plain = [n.value for n in numbers.values() if not n.percent and n.out_of is None]
    if options.scale:
        top = options.scale.high
    elif whole is None or (
        any(n.percent for n in numbers.values()) and max([0, *plain, options.pass_mark or 0]) <= 1
    ):
        top = 1.0  # A spreadsheet shows 0.85 as 85%.
    else:
        top = whole

    def value(number: Number) -> float:
        out_of = 100.0 if number.percent else number.out_of
        if out_of is None or out_of == top:
            return number.value
        return float(Decimal(repr(number.value)) * Decimal(repr(top)) / Decimal(repr(out_of)))

    scale = next((usual for usual in USUAL_MARKS if usual.high == top), Scale(0.0, top))
    return {cell: value(number) for cell, number in numbers.items()}, scale


def _in_the_name(name: str) -> Scale | None:
    """As in "Score (1-10)"."""
    match = re.search(r"[(\[ ]([01]) ?(?:-|\u2013|to) ?(\d{1,3})[)\]]?$", name)
    return Scale(float(match[1]), float(match[2])) if match and int(match[1]) < int(match[2]) else None


def _strays(values: Mapping[str, float], times: Counter[str | None], scale: Scale) -> tuple[str, ...]:
    """A 99 among scores of 1 to 5, or a 2 among zeros and ones."""
    top = 10 if scale.high == 100 else 1
    high = [cell for cell, value in values.items() if top + _ROUNDING < value <= scale.high]
    count, all_cells = sum(times[cell] for cell in high), sum(times[cell] for cell in values)
    looks_binary = top == 10 or any(0 <= value < 1 for value in values.values())
    return tuple(high) if looks_binary and len(high) <= 2 and 4 * count <= all_cells else ()


def _smallest_scale(values: Sequence[float]) -> Scale:
    highest = max((value for value in values if value <= 100), default=100)
    return next(scale for scale in USUAL_MARKS if highest <= scale.high + _ROUNDING)


def _numbers(cells: Cells) -> list[float]:
    return [number.value for cell in set(cells) if cell and (number := read_number(cell))]


def _guessed_scale(cells: Cells) -> Scale:
    return _smallest_scale(_numbers(cells))


def _is_graded(cells: Cells) -> bool:
    """Labels of just 0 and 1 are fail and pass, whatever mark the judge is given."""
    return not set(_numbers(cells)) <= {0, 1}


def _pass_mark(scale: Scale, lower: bool, given: float | None) -> float:
    if given is not None:
        if not scale.low <= given <= scale.high:
            problem = (
                f"is {given:g}, but the scores are on the scale {scale}. Give a mark on it, or set scale."
            )
            raise invalid_option("pass_mark", problem)
        return given
    return usual_mark(scale, lower)


def usual_mark(scale: Scale, lower: bool) -> float:
    low, high = Decimal(repr(scale.low)), Decimal(repr(scale.high))
    mark = Decimal(repr(USUAL_MARKS[scale])) if scale in USUAL_MARKS else low + _OTHER_MARK * (high - low)
    return float(low + high - mark if lower else mark)
