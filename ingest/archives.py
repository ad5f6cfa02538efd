"""Compressed files. Nothing is inflated past the limit, whatever size a header declares."""

import gzip
import io
import struct
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ..core.errors import EvaldeskError
from ..core.settings import Limits

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

GZIP, ZSTD, ZIP = b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"PK\x03\x04"
_ZIP_ZSTD = 93  # The method of Inspect's logs.
_DIRECTORY_ENTRY = b"PK\x01\x02"
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, OverflowError, struct.error, zlib.error)


def inflate(data: bytes, limits: Limits, most: int | None = None) -> bytes:
    """A gzip or Zstandard stream's content."""
    most = most or limits.bytes
    stream = io.BytesIO(data)
    with _whole("compressed file"):
        file = zstd.ZstdFile(stream) if data.startswith(ZSTD) else gzip.GzipFile(fileobj=stream)
        content: bytes = file.read(most + 1)
    if len(content) > most:
        _check_size(len(content), limits)
    return content


def unzip(data: bytes, limits: Limits) -> dict[str, bytes]:
    """The members by name. Where a name repeats the last one stands, as when a log is appended to."""
    # A log has a member for each row, and may have a journal entry for each as well.
    limits.check_rows((data.count(_DIRECTORY_ENTRY) - 100) // 2)
    members, room = {}, limits.bytes
    with _whole("zip archive"):
        entries = {entry.filename: entry for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()}
        _check_size(sum(entry.file_size for entry in entries.values()), limits)
        for name, entry in entries.items():
            if not name.endswith("/"):
                members[name] = _member(data, entry)
                # Entries can overlap, so what is read counts as well as what it gives.
                room -= max(entry.file_size, entry.compress_size)
                _check_size(limits.bytes - room, limits)
    return members


def _member(data: bytes, entry: zipfile.ZipInfo) -> bytes:
    """`zipfile` bounds what it inflates for one method only, and knows Zstandard only from Python 3.14."""
    start = entry.header_offset + 30 + sum(struct.unpack_from("<HH", data, entry.header_offset + 26))
    packed = data[start : start + entry.compress_size]
    if entry.flag_bits & 1 or entry.compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
        _ZIP_ZSTD,
    ):
        detail = "The zip archive is encrypted, or compressed in an unusual way. Unpack it and send the file."
        raise EvaldeskError("malformed_file", detail)
    content = packed
    if entry.compress_type == zipfile.ZIP_DEFLATED:
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, entry.file_size + 1)
    elif entry.compress_type == _ZIP_ZSTD and packed:
        content = zstd.ZstdFile(io.BytesIO(packed)).read(entry.file_size + 1)
    if len(content) != entry.file_size or zlib.crc32(content) != entry.CRC:
        raise zipfile.BadZipFile
    return content


def _check_size(size: int, limits: Limits) -> None:
    limits.check("bytes", size, "bytes after inflating", "Leave out what is not scored")


@contextmanager
def _whole(kind: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, zstd.ZstdError, zipfile.BadZipFile):
        detail = f"The {kind} is damaged or cut short. Export it again, and send it with --data-binary or -F."
        raise EvaldeskError("malformed_file", detail) from None
