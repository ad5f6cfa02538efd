"""The optional parts of an installation."""

from importlib.util import find_spec

from .errors import EvaldeskError


def require_extra(extra: str, *modules: str) -> None:
    """`modules` are top-level names, which can be looked for without importing them."""
    if not all(map(find_spec, modules)):
        detail = f"This needs the extra {extra}. Install Evaldesk with it: pip install 'evaldesk[{extra}]'"
        raise EvaldeskError("extra_not_installed", detail)
