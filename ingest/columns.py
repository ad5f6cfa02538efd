"""Give a table's columns their roles: the caller's choices first, then guesses from names and contents."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..core.errors import EvaldeskError
from ..core.options import Options, invalid_option
from ..core.phrases import did_you_mean, names, quoted
from ..core.run import ROLES, SCORE_ROLES
from ..core.values import NO_SCORE_WORDS, is_score, verdict_key
from . import names as vocabulary
from .lists import read_ids
from .names import EITHER, RATER, UNCLEAR_SCORE, Fit, Guess, guess_role, is_plain_score, split_name, stem
from .table import Table

# A wrong guess for one of these changes no figure of the whole run, so a tie is noted and not refused.
_BY_PREFERENCE = {"id": ("id",), "input": vocabulary.INPUTS, "slice": vocabulary.SLICES}
# In a tool's export, the roles that its user's own fields can have; and the fields that are the tool's.
_OF_THE_USER = ("expected", EITHER, "slice", "human", "rater_1", "rater_2", RATER)
_TOOLS_OWN = ("namedScores.", "assertions.", "scores.", "labels.", "output")
_MOST_SLICES = 50


@dataclass(frozen=True)
class Columns:
    """`ties` are the roles that several columns fit equally. `unused` are guesses that were not taken."""

    roles: Mapping[str, tuple[str, ...]]
    ties: Mapping[str, Sequence[str]]
    unused: Mapping[str, Guess]

    def one(self, role: str) -> str | None:
        return next(iter(self.roles.get(role, ())), None)


def map_columns(table: Table, options: Options) -> Columns:
    return _Mapper(table, options).map()


def find_column(table: Table, wanted: str) -> str | None:
    """The column of that name; or the only one that differs just in spelling, or whose path ends in it."""
    if wanted in table.columns:
        return wanted
    alike = [name for name in table.columns if split_name(name) == split_name(wanted)]
    alike = alike or [name for name in table.columns if name.endswith(f".{wanted}")]
    return alike[0] if len(alike) == 1 else None


def holds_scores(table: Table, name: str, options: Options) -> bool:
    words = [verdict_key(cell) for cell in table.sample(name)]
    words = [word for word in words if word not in NO_SCORE_WORDS]
    if set(words) & set(map(verdict_key, options.pass_values)):
        return True
    return bool(words) and 2 * sum(map(is_score, words)) >= len(words)


def slicing_metadata(table: Table) -> list[str]:
    """The fields of a tool's metadata that have a few values, each on several rows."""
    return [
        name
        for name in table.columns
        if name.startswith("metadata.")
        and name not in table.objects
        and 1 < len(set(table.cells(name))) <= min(_MOST_SLICES, table.size // 2)
    ]


def ambiguous_column(role: str, candidates: Sequence[str]) -> EvaldeskError:
    return EvaldeskError(
        "ambiguous_column",
        f"Each of the columns {names(candidates)} could be the {role}, and the figures depend on which. "
        f"Choose with the option columns.{role}, as in columns.{role}={candidates[0][:60]}.",
        role=role,
        candidates=list(candidates),
        option=f"columns.{role}",
    )


class _Mapper:
    def __init__(self, table: Table, options: Options) -> None:
        self.table, self.options = table, options
        self.roles = {
            role: self._asked(f"columns.{role}", wanted) for role, wanted in options.columns.items()
        }
        if table.preset:
            # What a tool rules out is open again once the caller chooses the type of run.
            fixed = {
                role: taken for role, taken in table.preset.roles.items() if taken or not options.run_type
            }
            self.roles = fixed | self.roles
        self.ties: dict[str, Sequence[str]] = {}
        chosen = {name for taken in self.roles.values() for name in taken}
        inside = tuple(f"{name}." for name in chosen & table.objects if not table.preset)
        self.open = {
            name: guess
            for name in table.columns
            if name not in chosen
            and not name.startswith(inside)
            and (guess := guess_role(name))
            and self._can_hold(name, guess.role)
        }

    def map(self) -> Columns:
        self._mark_lower_is_better()
        self._map_texts()
        self._map_ids()
        self._map_scores()
        self._map_people()
        for role in ("error", "baseline_error"):
            self._take(role, self._best(role, Fit.WHOLE))
        for role, preferred in _BY_PREFERENCE.items():
            self._take_preferred(role, preferred)
        if self.table.preset and self._is_open("slice"):
            self._assign("slice", slicing_metadata(self.table)[:1])
        roles = {role: self.roles[role] for role in ROLES if self.roles.get(role)}
        return Columns(roles, self.ties, self.open)

    def _asked(self, option: str, wanted: Sequence[str]) -> tuple[str, ...]:
        found: list[str] = []
        for name in wanted:
            column = find_column(self.table, name)
            if column is None and "," in name and option.removeprefix("columns.") in SCORE_ROLES:
                found += self._asked(option, [part.strip() for part in name.split(",")])
            elif column is None:
                hint = did_you_mean(name, self.table.columns)
                has = f"The file has {names(self.table.columns, 30)}."
                raise invalid_option(
                    option, f"names the column {quoted(name)}, which is not there. {has}{hint}"
                )
            else:
                found.append(column)
        return tuple(dict.fromkeys(found))

    def _can_hold(self, name: str, role: str) -> bool:
        """An object's fields are guessed instead of the object, except where a whole object makes sense."""
        if self.table.preset and self.table.preset.closed:
            wanted = ("relevant",) if self.options.run_type == "retrieval" else ()
            if role not in (*_OF_THE_USER, *wanted) or name.startswith(_TOOLS_OWN):
                return False
        return name not in self.table.objects or role in ("input", "error", "relevant", "retrieved")

    def _best(self, role: str, worst: Fit = Fit.PARTIAL, holds: Callable[[str], bool] = bool) -> list[str]:
        fitting = {n: g.fit for n, g in self.open.items() if g.role == role and g.fit <= worst and holds(n)}
        return [name for name, fit in fitting.items() if fit == min(fitting.values())]

    def _is_open(self, role: str) -> bool:
        return role not in self.roles and role not in self.ties

    def _take(self, role: str, candidates: Sequence[str]) -> None:
        if not candidates or not self._is_open(role):
            return
        filled = [name for name in candidates if any(self.table.cells(name))] or candidates
        if any(self.table.cells(name) != self.table.cells(filled[0]) for name in filled[1:]):
            self.ties[role] = filled
        else:
            self._assign(role, filled[:1])

    def _assign(self, role: str, taken: Sequence[str]) -> None:
        if taken and self._is_open(role):
            self.roles[role] = tuple(taken)
            for name in taken:
                self.open.pop(name, None)

    def _move(self, source: str, target: str) -> None:
        """Give a guessed column another role. A role that the caller chose is kept as well."""
        if self._is_open(target) and self.roles.get(source):
            self.roles[target] = (
                self.roles[source] if source in self.options.columns else self.roles.pop(source)
            )

    def _take_preferred(self, role: str, preferred: Sequence[str]) -> None:
        def rank(name: str) -> tuple[bool, int]:
            places = (place for place, word in enumerate(preferred) if word in split_name(name))
            return name in self.table.objects, next(places, len(preferred))

        def holds(name: str) -> bool:
            # A user_id or a run_id repeats, and is not the row's own.
            partial_id = role == "id" and self.open[name].fit == Fit.PARTIAL
            cells = self.table.cells(name)
            return any(cells) and (not partial_id or len(set(cells)) == self.table.size)

        plain = self._best(role, Fit.PARTIAL, lambda name: name not in self.table.objects and holds(name))
        self._assign(role, sorted(plain or self._best(role, Fit.WEAK, holds), key=rank)[:1])

    def _map_texts(self) -> None:
        for fit in (Fit.WHOLE, Fit.PARTIAL):
            for role in ("expected", "output", "baseline"):
                self._take(role, self._best(role, fit))
            still_open = [role for role in ("output", "expected") if self._is_open(role)]
            # With both open, "answer" is the one for which no other column has any claim.
            unclaimed = [role for role in still_open if not self._best(role)]
            if still_open and (len(still_open) == 1 or unclaimed):
                self._take((unclaimed or still_open)[0], self._best(EITHER, fit))
        if output := self.roles.get("output"):
            # predicted_intent is a prediction of the column intent.
            subject = set(split_name(output[0])) - vocabulary.PREDICTED
            taken = {name for taken in self.roles.values() for name in taken}
            free = [name for name in self.table.columns if name not in taken]
            if subject != set(split_name(output[0])):
                self._take("expected", [name for name in free if set(split_name(name)) == subject])

    def _map_ids(self) -> None:
        wanted = self.options.run_type == "retrieval"
        if self.options.run_type and not wanted:
            return
        for role in ("retrieved", "relevant", "baseline_retrieved"):
            self._take(role, self._best(role, holds=lambda name: wanted or self._holds_ids(name)))
        if wanted:
            self._move("output", "retrieved")
        if not self._is_open("retrieved") and (wanted or self._is_open("output")):
            self._move("expected", "relevant")
            self._move("baseline", "baseline_retrieved")

    def _holds_ids(self, name: str) -> bool:
        """Passages are not ids: they are long, and have many words."""
        is_id: list[bool] = []
        for cell in self.table.sample(name, 20):
            try:
                is_id += [item.count(" ") < 8 for item in read_ids(cell)[:20]]
            except ValueError:
                is_id.append(False)
        return 2 * sum(is_id) >= len(is_id)

    def _mark_lower_is_better(self) -> None:
        if self.options.lower_is_better and not flags_every_column(self.options):
            for name in self._asked("lower_is_better", self.options.lower_is_better):
                if name in self.open or not any(name in taken for taken in self.roles.values()):
                    self.open[name] = Guess("score", Fit.OWN)
                for other in self.table.columns:
                    if other != name and stem(other) == stem(name) and _is_baseline(other):
                        self.open[other] = Guess("baseline_score", Fit.WHOLE)

    def _map_scores(self) -> None:
        if self._is_open("score"):
            self._assign("score", self._score_columns() or self._status_column())
        has_texts = not (self._is_open("expected") or self._is_open("output"))
        has_ids = not (self._is_open("retrieved") or self._is_open("relevant"))
        if self.options.run_type == "judge" or not (has_texts or has_ids):
            self._take("score", self._best("score", Fit.WEAK, self._holds_scores))
            if flags_every_column(self.options):
                self._take("score", self._best(UNCLEAR_SCORE, Fit.WEAK, self._holds_scores))
        if scores := self.roles.get("score"):
            self._map_baseline_scores(scores)

    def _score_columns(self) -> list[str]:
        """A column that is plainly the score, with every judged quality; or else every partial name too."""
        fits = {name: guess.fit for name, guess in self.open.items() if guess.role == "score"}
        whole = [name for name, fit in fits.items() if fit <= Fit.WHOLE]
        readable = [name for name in fits if fits[name] < Fit.WEAK and self._holds_scores(name)]
        if any(is_plain_score(name) for name in whole if name in readable):
            readable = [name for name in readable if name in whole]
        if not readable:
            # A judge that failed on every row is still the judge. A column that only names it is not.
            return [name for name in whole if not self._is_constant_text(name)][:1]
        # One judged quality under several numbers or models is several systems, or several judges.
        subjects = [_without_variant(name) for name in readable]
        rivals = [
            name for name, subject in zip(readable, subjects, strict=True) if subjects.count(subject) > 1
        ]
        if rivals:
            self._take("score", rivals)
            return []
        return readable

    def _status_column(self) -> list[str]:
        """A column whose name says little, and whose cells say PASS and FAIL."""
        for name in self.table.columns if self._is_open("baseline") and not self.options.run_type else ():
            if (
                split_name(name)[-1:] in (["status"], ["outcome"], ["result"])
                and (name,) not in self.roles.values()
            ):
                words = set(map(verdict_key, self.table.sample(name))) - NO_SCORE_WORDS
                if words and words <= {"pass", "fail", "passed", "failed"}:
                    return [name]
        return []

    def _map_baseline_scores(self, scores: Sequence[str]) -> None:
        theirs = [name for name in self.table.columns if name not in scores and _is_baseline(name)]
        twins = [
            [name for name in theirs if stem(name) == stem(score) and _names_a_score(name, score)]
            for score in scores
        ]
        if all(len(twin) == 1 for twin in twins):
            self._assign("baseline_score", [twin[0] for twin in twins])
        elif len(scores) == 1:
            # Another quality's baseline column is no baseline for this one.
            def same_quality(name: str) -> bool:
                return not stem(name) & vocabulary.QUALITIES - stem(scores[0]) or is_plain_score(scores[0])

            self._take("baseline_score", twins[0] or self._best("baseline_score", holds=same_quality))
            baseline, output = self.roles.get("baseline"), self.roles.get("output")
            if (
                baseline
                and self._holds_scores(baseline[0])
                and not (output and self._holds_scores(output[0]))
            ):
                self._move("baseline", "baseline_score")

    def _holds_scores(self, name: str) -> bool:
        return holds_scores(self.table, name, self.options)

    def _is_constant_text(self, name: str) -> bool:
        words = set(map(verdict_key, self.table.sample(name))) - NO_SCORE_WORDS
        return "judge" in split_name(name) and len(words) == 1 and not self.options.pass_values

    def _map_people(self) -> None:
        for role in ("rater_1", "rater_2"):
            self._take(role, self._best(role))
        if self._is_open("rater_1") and self._is_open("rater_2") and len(named := self._best(RATER)) >= 2:
            self._assign("rater_1", named[:1])
            self._assign("rater_2", named[1:2])
        self._take("human", self._best("human"))
        # With no judge and no reference, people's labels are what the output is held to.
        human = self.roles.get("human")
        if (
            human
            and self._is_open("score")
            and ("label" in split_name(human[0]) or not self._holds_scores(human[0]))
        ):
            self._move("human", "expected")


def flags_every_column(options: Options) -> bool:
    return [word.lower() for word in options.lower_is_better] == ["true"]


def _is_baseline(name: str) -> bool:
    words = split_name(name)
    return bool(vocabulary.BASELINE.intersection(words)) or words[-1:] == ["a"]


def _names_a_score(name: str, score: str) -> bool:
    """`baseline` alone has the same empty stem as `score`, but is an output."""
    return bool(stem(score)) or bool({"score", "scores"}.intersection(split_name(name)))


def _without_variant(name: str) -> tuple[str, ...]:
    words = (word.rstrip("0123456789") for word in split_name(name))
    return tuple(word for word in words if len(word) > 1 and word not in vocabulary.MODEL_NAMES)
