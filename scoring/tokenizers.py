"""Three ways to split text into the tokens that are compared."""

import re
import string
from collections.abc import Callable

import regex

from ..core.values import UNSPACED, fold, one_spelling

Tokenizer = Callable[[str], list[str]]

_WORD = rf"(?:(?![{UNSPACED}])[\p{{L}}\p{{N}}]\p{{M}}*)"
# A hyphen is a sign only where nothing runs up to it: 3-5 and covid-19 hold no negative number.
_SIGN = r"(?:(?<![\p{Latin}\p{Cyrillic}\p{Greek}\p{N}%)\-])-\p{Sc}?)"
_NUMBER = rf"{_SIGN}?(?:\d+(?:[.,]\d+)*|(?<![\p{{L}}\p{{N}}.])\.\d+)"
_TOKEN = regex.compile(
    rf"{_NUMBER}{_WORD}*"
    rf"|{_WORD}+(?:(?<=\d)(?:\.\d+)+|\+\+|#(?!\w))?"  # Versions, C++ and C# stay whole.
    rf"|[{UNSPACED}](?<!\p{{P}})\p{{M}}*"
    r"|[\p{Sc}\p{So}\p{Sm}](?<![|~])"
)
_NUMBERS = regex.compile(rf"(?<![\p{{Latin}}\d]){_NUMBER}")
_THOUSANDS = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_UNSEEN = regex.compile(r"(?<=\p{L})['\u2019\u02bc](?=\p{L})|[\u00ad\u200c\u200d\ufe0f]")
_NEEDS_RULES = re.compile(r"[0-9'$+<=>#]")
_MARKS_TO_SPACES = str.maketrans({chr(code): " " for code in range(128) if not chr(code).isalpha()})

_SQUAD_PUNCTUATION = str.maketrans("", "", string.punctuation)
_SQUAD_ARTICLES = re.compile(r"\b(a|an|the)\b")
_ROUGE_TOKEN = re.compile(r"[a-z0-9]+")


def unicode_tokens(text: str) -> list[str]:
    text = fold(text)
    if text.isascii() and not _NEEDS_RULES.search(text):
        tokens = text.translate(_MARKS_TO_SPACES).split()
    else:
        found = _TOKEN.findall(_UNSEEN.sub("", text).replace("\u2212", "-"))
        tokens = [token if token.isalpha() else _spelled(token) for token in found]
    # An answer that is all punctuation is still an answer.
    return tokens or text.split()


def squad_tokens(text: str) -> list[str]:
    return _SQUAD_ARTICLES.sub(" ", text.lower().translate(_SQUAD_PUNCTUATION)).split()


def rouge_tokens(text: str) -> list[str]:
    return _ROUGE_TOKEN.findall(text.lower())


def numbers_in(text: str) -> set[str]:
    return set(map(_spelled, _NUMBERS.findall(text.replace("\u2212", "-"))))


def _spelled(token: str) -> str:
    return one_spelling(token.replace(",", "") if _THOUSANDS.fullmatch(token) else token)


TOKENIZERS: dict[str, Tokenizer] = {"unicode": unicode_tokens, "squad": squad_tokens, "rouge": rouge_tokens}
