"""A clause that states something of the candidate, with the names of its slices and labels taken out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .meaning import Scope
from .sentence import Sentence

NAME = "¤"

_QUOTED_NAME = re.compile(rf"[\"']?{NAME}[\"']?")
_OPENING = re.compile(r"^(?:(?:and|but|yet|so|also|because|since|as|while|however|confirmed)\b\W*)*")
_CONFINES = re.compile(
    r"\b(?:when(?:ever)?|if|unless|where|once|until|given|at least)\b"
    r"|(?:^|[,;:(] ?)(?:(?:but|and|only) )*(?:on|for|in|among|with|within|faced)\b"
)


class Frame(NamedTuple):
    """In `words`, each of the `names` is a NAME. `text` is the clause as it was written."""

    words: str
    names: tuple[str, ...]
    text: str


def frames(sentence: Sentence, scope: Scope) -> Iterator[Frame]:
    """Of the clauses that name a part. A sentence that names the baseline or a row gives none."""
    if scope.side == "baseline" or sentence.terms.has("baseline", "id", "except"):
        return
    for clause in () if is_confined(sentence) else sentence.clauses:
        parts = {part.start: part for part in sentence.parts if clause.start <= part.start < clause.end}
        if not parts or sentence.supposes(min(parts)):
            continue
        words = sentence.low[: clause.end]
        for part in reversed(parts.values()):
            words = words[: part.start] + NAME + words[part.end :]
        words = _OPENING.sub("", _QUOTED_NAME.sub(NAME, words[clause.start :]).strip(" .!,;:"))
        yield Frame(words, tuple(part.name for part in parts.values()), sentence.text_of(clause))


def is_confined(sentence: Sentence) -> bool:
    """Whether it can be about some rows only, as with "when it is unsure" or "on short answers"."""
    return bool(_CONFINES.search(sentence.low))
