"""Evaldesk, the release gate for LLM features. What this module exports is the whole Python API."""

from .core.errors import EvaldeskError
from .core.version import VERSION as __version__  # noqa: N811
from .library import assert_ships, score

__all__ = ["EvaldeskError", "__version__", "assert_ships", "score"]
