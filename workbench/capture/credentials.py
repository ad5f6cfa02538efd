"""Takes credentials out of a call before it is stored."""

import re
from collections.abc import Sequence
from typing import Any

REDACTED = "[redacted]"
_NAME = re.compile(
    r"(?:authorization|api.?key|secret|secret.?key|access.?key|private.?key|password|passwd|cookie|credentials?"
    r"|(?:^|(?:access|refresh|auth|api|id|session|bearer|security|x|bot|github|hf).?)token)$",
    re.IGNORECASE,
)
_VALUE = re.compile(
    r"evd_[0-9a-f]{48}|(?<![A-Za-z\d])(?:sk-[\w-]{20,}|[sr]k_live_\w{16,}|whsec_[\w+/=]{16,}|gh[pousr]_\w{30,}"
    r"|github_pat_\w{30,}|xox[abprs]-[\w-]{10,}|hf_[A-Za-z]{30,}|AKIA[A-Z\d]{16}|AIza[\w-]{35}"
    r"|eyJ[\w-]{10,}+\.[\w-]{10,}+\.[\w-]{10,})"
    r"|(?<=[Bb]earer )(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16,}=*|(?<=[Aa]uthorization: Basic )[\w+/=]{8,}"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?"
)
_IN_A_URL = re.compile(r"(://[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)")
# A field in JSON that is itself text, as a tool's arguments are; and a parameter of a URL.
_IN_JSON = re.compile(
    r"""(?P<quote>["'])(?P<name>[\w.-]{1,60})(?P=quote)\s*:\s*(?P=quote)(?P<value>(?:(?!(?P=quote))[^\\]|\\.)++)"""
)
_IN_A_QUERY = re.compile(r"""[?&](?P<name>[\w.-]{1,60})=(?P<value>[^\s&#"']+)""")
# Searching for these is far quicker than the patterns, and most texts have none.
_IN_A_NAME = ("key", "secret", "passw", "token", "authoriz", "cookie", "credential")
_STARTS: tuple[str, ...] = ("evd_", "sk-", "k_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_")
_STARTS += ("github_pat_", "xox")
_STARTS += ("hf_", "AKIA", "AIza", "eyJ", "earer ", "Basic ", "-----")


def without_credentials(value: Any, known: Sequence[str] = ()) -> Any:
    """By the name of a field, by the look of a key, and the `known` ones of this server."""
    if isinstance(value, dict):
        return {
            _cleaned(name, known): REDACTED
            if each and _NAME.search(name[-40:])
            else without_credentials(each, known)
            for name, each in value.items()
        }
    if isinstance(value, list):
        return [without_credentials(each, known) for each in value]
    return _cleaned(value, known) if isinstance(value, str) else value


def _cleaned(text: str, known: Sequence[str]) -> str:
    if len(text) < 8:
        return text
    for secret in known:
        text = text.replace(secret, REDACTED)
    if any(map(text.__contains__, _STARTS)):
        text = _VALUE.sub(REDACTED, text)
    if any(map(text.lower().__contains__, _IN_A_NAME)):
        text = _IN_A_QUERY.sub(_by_its_name, _IN_JSON.sub(_by_its_name, text))
    return _IN_A_URL.sub(rf"\1{REDACTED}", text) if "://" in text else text


def _by_its_name(field: re.Match[str]) -> str:
    secret = _NAME.search(field["name"]) or (field.re is _IN_A_QUERY and field["name"] == "key")
    return field.string[field.start() : field.start("value")] + REDACTED if secret else field[0]
