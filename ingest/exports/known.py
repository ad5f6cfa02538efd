"""The adapters. Each gives a table for every arm, or None if the export is not its tool's."""

from typing import Any

from ...core.settings import Limits
from ..table import Table
from . import deepeval, inspect_ai, lm_eval, promptfoo, promptfoo_csv, pydantic_evals, ragas

OF_DOCUMENTS = (promptfoo.read, inspect_ai.read, deepeval.read, pydantic_evals.read, lm_eval.read)
OF_TABLES = (promptfoo_csv.read, ragas.read)


def from_document(document: Any, limits: Limits) -> dict[str, Table] | None:
    return next(filter(None, (read(document, limits) for read in OF_DOCUMENTS)), None)


def from_table(table: Table, limits: Limits) -> dict[str, Table] | None:
    return None if table.preset else next(filter(None, (read(table, limits) for read in OF_TABLES)), None)
