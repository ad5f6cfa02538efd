"""Which stored run an eval file means: a new one, or the one that was left unfinished."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import EvaldeskError
from ...core.files import read_file
from ...core.options import parse_options
from ...core.phrases import quoted
from ...core.settings import Settings
from ...metering.ledger import timestamp
from ..store.database import Store, storable
from ..store.datasets import Example, saved_examples
from ..store.runs import StoredRun, create_run, find_runs, get_run, update_run
from ..store.steps import Steps
from ..store.tables import runs
from .actor import Actor
from .actors import build_actor
from .carry_out import check_ahead, fingerprint
from .dataset import read_dataset
from .eval_file import EvalFile
from .rows import as_table, stored_rows

SAVED = "saved:"
FRESH_FOR = 3600


@dataclass(frozen=True)
class Started:
    run: StoredRun
    actor: Actor
    notes: Sequence[str]


def examples_of(file: EvalFile, store: Store, settings: Settings, project: str) -> list[Example]:
    if file.dataset.startswith(SAVED):
        return saved_examples(store, project, file.dataset.removeprefix(SAVED))
    return read_dataset(
        file.path.parent / file.dataset, parse_options(file.definition.options), settings.limits
    )


def actor_of(file: EvalFile, settings: Settings) -> Actor:
    if not file.definition.actor:
        detail = (
            f'In {file.path}, there is no actor. Add [actor], and under it such as prompt = "{{{{input}}}}".'
        )
        raise EvaldeskError("invalid_eval_file", detail)
    return build_actor(file.definition.actor, settings.model, file.definition.source)


@contextmanager
def start(
    file: EvalFile,
    store: Store,
    settings: Settings,
    project: str,
    new: bool = False,
    regrade: str | None = None,
    temporal: str | None = None,
) -> Iterator[Started]:
    """`regrade` names a stored run whose answers stand. It is held against other commands until this ends."""
    actor, examples = actor_of(file, settings), examples_of(file, store, settings, project)
    same, notes = fingerprint(actor, examples, file.definition.repeats), list[str]()
    with _alone(settings.home / "locks" / same):
        latest = find_runs(store, project, runs.c.fingerprint == same, runs.c.name == file.name, limit=1)
        if regrade is not None:
            run: StoredRun | None = _to_regrade(
                get_run(store, project, regrade or file.name), same, regrade, notes
            )
        else:
            run = _to_go_on_with(store, latest[0], notes) if latest and not new else None
        if run and run.status == "running" and run.definition.temporal not in (None, temporal):
            detail = (
                f"Workers may still be at {run.id}. Go on with --temporal {run.definition.temporal}, or "
                "start afresh with --new."
            )
            raise EvaldeskError("run_in_progress", detail)
        against, given = _baseline(file, store, settings, project, run, notes)
        definition = replace(
            file.definition,
            baseline_run=against.id if against else None,
            model=settings.model.name,
            temporal=temporal,
        )
        check_ahead(
            definition,
            actor,
            examples,
            as_table(stored_rows(store, against)) if against else given,
            settings.model,
            settings.limits,
        )
        if run is None:
            run = create_run(store, project, file.name, same, examples, definition)
        elif regrade is not None:
            definition = replace(definition, actor=run.definition.actor, repeats=run.definition.repeats)
        yield Started(update_run(store, run, definition=definition, baseline_file=given), actor, notes)


def _to_go_on_with(store: Store, run: StoredRun, notes: list[str]) -> StoredRun | None:
    # An endpoint may have been deployed anew, and one lasting error would keep its old answers for ever.
    unknown = "url" in run.definition.actor and "version" not in run.definition.actor
    stale = unknown and run.status == "incomplete" and time.time() - run.created_at > FRESH_FOR
    if run.status == "finished" or stale:
        return None
    has = f"{Steps(store, run).counts()[0]} of {run.size} answers from {timestamp(run.created_at)} on"
    doubt = " The endpoint has no version, so nothing shows if it has changed since." * unknown
    notes.append(f"Going on with {run.id}, which has {has}.{doubt} --new starts afresh.")
    return run


def _to_regrade(run: StoredRun, same: str, named: str, notes: list[str]) -> StoredRun:
    differs = f"The file's dataset, actor or model is not that of {run.id}."
    if run.fingerprint != same and not named:
        detail = (
            f"{differs} Run it with --reuse, which asks only for what has changed; or, to grade that run by "
            f"its own dataset, give --regrade {run.id}."
        )
        raise EvaldeskError("actor_changed", detail)
    if run.fingerprint != same:
        notes.append(f"{differs} Its own examples and answers are graded.")
    return run


def _baseline(
    file: EvalFile, store: Store, settings: Settings, project: str, own: StoredRun | None, notes: list[str]
) -> tuple[StoredRun | None, bytes | None]:
    if file.baseline is None:
        return None, None
    if (path := file.path.parent / file.baseline).is_file():
        return None, read_file(path, settings.limits)
    wanted = storable(file.name if file.baseline == "previous" else file.baseline)
    before = (runs.c.created_at < own.created_at,) if own and file.baseline == "previous" else ()
    ended = (runs.c.status.in_(("finished", "incomplete")), runs.c.id != (own.id if own else ""), *before)
    named = (runs.c.id == wanted) | (runs.c.name == wanted)
    if file.baseline == "previous":
        named &= runs.c.account.is_(None)  # A replay of this name has other examples.
    found = last = find_runs(store, project, named, *ended, limit=1)
    if file.baseline == "previous":
        # Or running a held change again would ship it, against itself.
        found = find_runs(store, project, named, *ended, runs.c.held.is_not(True), limit=1)
    if found != last:
        notes.append(f"The last run, {last[0].id}, did not ship. To accept it, give --baseline {last[0].id}.")
    if found:
        repeats = (own.definition if own else file.definition).repeats
        if (theirs := found[0].definition.repeats) != repeats:
            detail = (
                f"The baseline {found[0].id} has repeats = {theirs}, and this run {repeats}, so their rows "
                "do not pair. Give them the same, or leave the baseline out for one run."
            )
            raise EvaldeskError("invalid_option", detail, option="baseline")
        notes.append(f"The baseline is {found[0].id}.")
        return found[0], None
    if file.baseline == "previous":
        notes.append(f"There is no {'other' if last else 'earlier'} run of this name to compare with.")
        return None, None
    detail = (
        f"The baseline {quoted(file.baseline)} is neither a file nor another run that has ended. See "
        "evaldesk runs list."
    )
    raise EvaldeskError("not_found", detail)


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """The system frees this lock when its process dies, so a killed run can be resumed at once."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with path.open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise EvaldeskError(
                "run_in_progress", "Another command is running this eval. Wait for it to end."
            ) from None
        yield
