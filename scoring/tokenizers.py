"""Three ways to split text into the tokens that are compared."""

import re
import string
from collections.abc import Callable, Iterable
from itertools import chain, filterfalse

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
_MOST_WORDS = 50_000
# ASCII needs the rules only where it has a symbol ("!" here), or a digit ("0") after a sign or a point (".").
_KINDS = bytes.maketrans(b"'$+<=>#-,123456789!", b"!!!!!!!..000000000 ")
_MARKS_TO_SPACES = "".join(chr(code) if chr(code).isalnum() else " " for code in range(128))

_SQUAD_PUNCTUATION = str.maketrans("", "", string.punctuation)
_SQUAD_ARTICLES = re.compile(r"\b(a|an|the)\b")
_ROUGE_TOKEN = re.compile(r"[a-z0-9]+")


class _ByWord(dict[str, list[str]]):
    """No token spans a space and words repeat, so the slow rules are applied once to each word."""

    def __init__(self, split: Tokenizer) -> None:
        self._split = split

    def __missing__(self, word: str) -> list[str]:
        if len(self) > _MOST_WORDS:
            self.clear()
        found = self[word] = self._split(word)
        return found

    def of(self, words: Iterable[str]) -> list[str]:
        return list(chain.from_iterable(map(self.__getitem__, words)))


def unicode_tokenizer() -> Tokenizer:
    """One for each run, so that no word outlives its request."""
    by_word = _ByWord(_word_tokens)

    def tokens(text: str) -> list[str]:
        text = fold(text)
        marks = text.encode().translate(_KINDS) if text.isascii() else b"!"
        plain = b"!" not in marks and b".0" not in marks
        # An answer that is all punctuation is still an answer.
        return (
            text.translate(_MARKS_TO_SPACES).split() if plain else by_word.of(text.split())
        ) or text.split()

    return tokens


def _word_tokens(word: str) -> list[str]:
    found = _TOKEN.findall(_UNSEEN.sub("", word).replace("\u2212", "-"))
    return [token if token.isalpha() else _spelled(token) for token in found]


def squad_tokens(text: str) -> list[str]:
    return _SQUAD_ARTICLES.sub(" ", text.lower().translate(_SQUAD_PUNCTUATION)).split()


def rouge_tokens(text: str) -> list[str]:
    return _ROUGE_TOKEN.findall(text.lower())


def number_finder() -> Tokenizer:
    by_word = _ByWord(lambda word: list(map(_spelled, _NUMBERS.findall(word.replace("\u2212", "-")))))
    return lambda text: by_word.of(filterfalse(str.isalpha, text.split()))


def _spelled(token: str) -> str:
    return one_spelling(token.replace(",", "") if _THOUSANDS.fullmatch(token) else token)


TOKENIZERS: dict[str, Callable[[], Tokenizer]] = {
    "unicode": unicode_tokenizer,
    "squad": lambda: squad_tokens,
    "rouge": lambda: rouge_tokens,
}
