"""A request's body, whole or not at all, and its named parts."""

import io
import json
import re
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.phrases import did_you_mean, names, quoted
from ..core.settings import Limits
from ..ingest.archives import inflate
from ..ingest.decode import decode
from ..ingest.outline import check_outline
from .capacity import LARGE_BYTES, Upload

FIELDS = ("run", "baseline", "options", "lane", "reply", "verdict")
Pairs = list[tuple[str, str]]

_MULTIPART = "multipart/form-data"
_MOST_PARTS = 100
_OBJECT_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\x00\s]{0,4096}\{")
_ENVELOPE_KEY = re.compile(r'"(?:run|options|lane)"\s*:')


def read_fields(request: Request, upload: Upload) -> tuple[dict[str, Any], Pairs]:
    """The fields that the body has, and any other parts of a form, which are options."""
    data = read_body(request, upload)
    return (
        _from_form(request, data)
        if request.mimetype == _MULTIPART
        else (_from_bytes(data, upload.limits), [])
    )


def read_body(request: Request, upload: Upload) -> bytes:
    encoding = request.headers.get("Content-Encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip", "zstd"):
        raise _invalid(f"The Content-Encoding {quoted(encoding)} cannot be read. Use gzip, zstd or none.")
    data = _read(request, upload)
    return data if encoding in ("", "identity") else upload.read(partial(_inflated, request, data))


def _most(request: Request, limits: Limits) -> int:
    """A form has room for a run and a baseline, each of which is held to the limit when it is read."""
    return 2 * limits.bytes + (1 << 20) if request.mimetype == _MULTIPART else limits.bytes


def _inflated(request: Request, data: bytes, limits: Limits) -> bytes:
    return inflate(data, limits, _most(request, limits))


def _read(request: Request, upload: Upload) -> bytes:
    # One byte more is let in, because a chunked body is cut at the limit without a word.
    most, body = _most(request, upload.limits), io.BytesIO()
    request.max_content_length = most + 1
    try:
        while body.tell() <= most and (piece := request.stream.read(1 << 16)):
            body.write(piece)
            if body.tell() > LARGE_BYTES:
                upload.grow()
    except RequestEntityTooLarge:
        upload.limits.check_bytes(most + 1)
    except EvaldeskError:
        # A client that is still sending would get a broken pipe instead of the answer.
        with suppress(RequestEntityTooLarge):
            while request.stream.read(1 << 16):
                pass
        raise
    if body.tell() > most:
        upload.limits.check_bytes(body.tell())
    return body.getvalue()


def _from_bytes(data: bytes, limits: Limits) -> dict[str, Any]:
    """A JSON object with a `run` holds the fields. Any other body is the run itself."""
    document = None
    if _OBJECT_START.match(data) and _ENVELOPE_KEY.search(text := decode(data)[0]):
        check_outline(text, limits)
        try:
            document = jsontext.parse(text)
        except json.JSONDecodeError:
            document = None  # JSONL, or broken: the reader of runs tells which, and where.
    if not isinstance(document, dict) or not {"run", "options", "lane"} & document.keys():
        return {"run": data}
    if document.get("run") is None:
        raise _invalid('The JSON body has no "run". Put the rows, or the text of the file, under that key.')
    if strangers := [key for key in document if key not in FIELDS]:
        hint = did_you_mean(strangers[0], FIELDS) or ' An option goes inside "options".'
        raise _invalid(f"The JSON body takes {', '.join(FIELDS)}, and not {names(strangers)}.{hint}")
    return {name: value for name, value in document.items() if value is not None}


def _from_form(request: Request, data: bytes) -> tuple[dict[str, Any], Pairs]:
    # In memory, as uploaded rows are never written to disk.
    parser = FormDataParser(lambda **_: io.BytesIO(), max_form_parts=_MOST_PARTS, silent=False)  # type: ignore[arg-type]
    try:
        _, texts, files = parser.parse(io.BytesIO(data), _MULTIPART, len(data), request.mimetype_params)
    except (ValueError, RequestEntityTooLarge):
        raise _invalid(
            "The multipart body is cut short, lacks its boundary or has too many parts. Let your HTTP client "
            "write it and its Content-Type, as curl -F run=@FILE does."
        ) from None
    if strangers := [name for name in files if name not in FIELDS]:
        raise _invalid(f"There is no file field {quoted(strangers[0])}. Send the files as run and baseline.")
    parts: list[tuple[str, str | bytes]] = [*texts.items(multi=True)]
    # A browser sends a file field that was left alone as a part with no name and no content.
    parts += [
        (n, content) for n, file in files.items(multi=True) if (content := file.read()) or file.filename
    ]
    fields: dict[str, Any] = {}
    for name, value in parts:
        if name in fields:
            raise _invalid(f"The form has the field {name} twice. Send it once.")
        if name in FIELDS:
            fields[name] = value if name in ("run", "baseline") else _form_value(name, value)
    if "run" not in fields:
        raise _invalid("The form has no field run. Send the file under that name, as curl -F run=@FILE does.")
    options = [(name, value) for name, value in texts.items(multi=True) if name not in FIELDS]
    return {name: value for name, value in fields.items() if value is not None}, options


def _form_value(name: str, value: str | bytes) -> Any:
    text = (value if isinstance(value, str) else decode(value)[0]).strip()
    if name != "options" or not text:
        return text or None
    try:
        return jsontext.parse(text)
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise _invalid(f'The field options is not JSON: {where}. Write it as {{"ship_bar": 0.85}}.') from None


def _invalid(detail: str) -> EvaldeskError:
    return EvaldeskError("invalid_request", detail)
