"""Which stored run an eval file means: a new one, or the one that was left unfinished."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import EvaldeskError
from ...core.files import read_file
from ...core.options import parse_options
from ...core.phrases import quoted
from ...core.settings import Settings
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
) -> Iterator[Started]:
    """`regrade` names a stored run whose answers stand. It is held against other commands until this ends."""
    actor, examples = actor_of(file, settings), examples_of(file, store, settings, project)
    same = fingerprint(actor, examples, file.definition.repeats)
    with _alone(settings.home / "locks" / same):
        latest = find_runs(store, project, runs.c.fingerprint == same, runs.c.name == file.name, limit=1)
        run = latest[0] if latest and latest[0].status != "finished" and not new else None
        notes = (
            [
                (
                    f"Going on with {run.id}, which has {Steps(store, run).counts()[0]} of {run.size} "
                    "answers. --new starts afresh."
                )
            ]
            if run
            else []
        )
        if regrade is not None:
            run, notes = get_run(store, project, regrade or file.name), []
        against, given = _baseline(file, store, settings, project, run, notes)
        definition = replace(
            file.definition, baseline_run=against.id if against else None, model=settings.model.name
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
    if found := find_runs(store, project, (runs.c.id == wanted) | (runs.c.name == wanted), *ended, limit=1):
        notes.append(f"The baseline is {found[0].id}.")
        return found[0], None
    if file.baseline == "previous":
        notes.append("There is no earlier run of this name to compare with.")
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
