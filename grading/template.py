"""Text with {{placeholders}}. Any other brace is text, and so is whatever is filled in."""

import re
from collections.abc import Mapping

_PLACEHOLDER = re.compile(r"\{\{\s*([^\W\d][\w.\- ]{0,100}?)\s*\}\}")
_CLOSING_TAG = re.compile(r"</([\w-]{1,40})>")


def placeholders(template: str) -> list[str]:
    return list(dict.fromkeys(_PLACEHOLDER.findall(template)))


def fill(template: str, values: Mapping[str, str]) -> str:
    """In one pass, so that a row which holds a placeholder is not filled in turn."""
    return _PLACEHOLDER.sub(lambda match: values[match[1]], template)


def fill_as_data(template: str, values: Mapping[str, str]) -> str:
    """No value can close a tag of the template, and so pass for its instructions."""
    if not (tags := set(_CLOSING_TAG.findall(template))):
        return fill(template, values)
    closing = re.compile(rf"</(?=\s*(?:{'|'.join(tags)})\s*>)", re.IGNORECASE)
    return fill(template, {name: closing.sub(r"<\\/", value) for name, value in values.items()})
