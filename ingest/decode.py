"""A file's bytes as text."""

import codecs
import re

from ..core.errors import EvaldeskError

FORMATS = "CSV, TSV, JSON, JSONL, xlsx or a Markdown table"

# UTF-32 comes first, because its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"PAR1": "a Parquet file",
    b"SQLite format": "a SQLite database",
    b"PK\x03\x04": "an archive",
    b"\x1f\x8b": "an archive",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_OPENING_FENCE = re.compile(r"\s*```[\w-]*[ \t]*(?=[\r\n])")
_COMMENTS_ABOVE_JSON = re.compile(r"(?:[ \t]*(?://|#)[^\r\n]*[\r\n]+){1,50}(?=\s*(?:\{\s*\"|\[\s*\{))")
_SAMPLE = 8192


def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The text, and a note if its encoding had to be guessed."""
    for start, kind in _BINARY_KINDS.items():
        if data.startswith(start):
            raise _binary(kind)
    text, notes = _decoded(data)
    head = text[:_SAMPLE]
    if len(_CONTROL.findall(head)) * 20 > len(head):
        raise _binary("binary data")
    return text.lstrip("\ufeff").rstrip("\x1a\x00"), notes


def unwrapped(text: str) -> str:
    """Without a code fence around it, or comment lines above JSON. Every line keeps its number."""
    if (fence := _OPENING_FENCE.match(text)) and text.rstrip().endswith("```"):
        text = text[fence.end() :].rstrip().removesuffix("```")
    comments = _COMMENTS_ABOVE_JSON.match(text)
    return re.sub(r"[^\r\n]", "", comments[0]) + text[comments.end() :] if comments else text


def _decoded(data: bytes) -> tuple[str, tuple[str, ...]]:
    if encoding := _wide_encoding(data):
        return data.decode(encoding, "replace"), ()
    try:
        return data.decode(), ()
    except UnicodeDecodeError:
        text = data.decode(errors="replace")
    broken = text.count("\ufffd")
    readable = len(text) - len(text.encode("ascii", "ignore")) - broken
    if readable > broken or data.startswith(codecs.BOM_UTF8):
        return text, (f"The file is UTF-8 with {broken} broken characters, which were replaced.",)
    encoding = _legacy_encoding(data)
    note = f"The file is not UTF-8; it was read as {encoding}. If its text looks wrong, save it as UTF-8."
    return data.decode(encoding, "replace"), (note,)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every second byte of the header.
    even, odd = data[0:16:2], data[1:16:2]
    if len(odd) >= 4 and all(even) and not any(odd):
        return "utf-16-le"
    if len(odd) >= 4 and all(odd) and not any(even):
        return "utf-16-be"
    return None


def _legacy_encoding(data: bytes) -> str:
    """Windows-1252 where accents stand alone among ASCII letters: a detector errs on so little."""
    runs = re.findall(rb"[\x80-\xff]+", data[: 1 << 20])
    if sum(map(len, runs)) <= 1.5 * len(runs):
        return "windows-1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data[: 1 << 20]).best()
    return best.encoding if best else "windows-1252"


def _binary(kind: str) -> EvaldeskError:
    return EvaldeskError("binary_file", f"The file is {kind}, not text. Export the run as {FORMATS}.")
