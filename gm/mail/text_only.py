"""Writes a message again without the contents of its files, so that it takes little room to keep."""

import hashlib
import quopri
import re
from collections.abc import Iterable
from dataclasses import replace

from gm.mail.mime.headers import Headers, split_message
from gm.mail.mime.limits import Limits, PastLimitError
from gm.mail.mime.parts import Part, read_parts
from gm.mail.newtext.choose_parts import is_body, is_text_file

# Wider than a judge's own, so that a letter which those refused keeps its text.
_LIMITS = Limits(depth=100, parts=2000)
_REPORTS = ("message/delivery-status", "message/global-delivery-status", "text/rfc822-headers")
_PICTURE_IN_PAGE = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=][A-Za-z0-9+/=\r\n]{200,}+")
_ENCODING = "content-transfer-encoding"
# Three zero bytes. An empty file would not be noticed, and words would be read as the writer's.
_NO_CONTENTS = b"AAAA"


def text_only(raw: bytes) -> bytes:
    """Returns the header, the text and any text files. Other files keep only their own headers.

    The result reads as the message did. One that has nothing else is returned as it is.
    """
    headers, body = split_message(raw)
    try:
        message = read_parts(headers, body, _LIMITS)
    except PastLimitError:
        return _written(Part(headers, "", b""), "")
    kept = _without_files(message)
    return raw if kept == message else _written(kept, hashlib.sha256(raw).hexdigest()[:24])


def _without_files(part: Part) -> Part:
    if part.children:
        kept = replace(part, children=tuple(map(_without_files, part.children)))
        if part.content_type.startswith("multipart/"):
            return kept
        # A wrapper, such as winmail.dat, may hold more than the parts that were found in it.
        return replace(kept, content_type=f"multipart/{part.content_type.partition('/')[2]}")
    if is_body(part):
        page, pictures = _PICTURE_IN_PAGE.subn(_NO_CONTENTS, part.data)
        is_page = pictures and part.content_type == "text/html"
        return _with_body(part, quopri.encodestring(page), "quoted-printable") if is_page else part
    if part.content_type in _REPORTS or not part.body.strip() or is_text_file(part):
        return part
    if part.content_type == "message/rfc822":
        return _with_body(part, _header(split_message(part.data)[0].fields) + _NO_CONTENTS, "8bit")
    return _with_body(part, _NO_CONTENTS, "base64")


def _with_body(part: Part, body: bytes, encoding: str) -> Part:
    return replace(part, headers=_with_fields(part.headers, {_ENCODING: encoding}), body=body)


def _with_fields(headers: Headers, new: dict[str, str]) -> Headers:
    return Headers((*(each for each in headers.fields if each[0] not in new), *new.items()))


def _written(part: Part, boundary: str) -> bytes:
    if not part.children:
        return _header(part.headers.fields) + part.body
    report = part.parameter("report-type")
    kind = f'{part.content_type}; boundary="{boundary}"' + (f"; report-type={report}" if report else "")
    inner = hashlib.sha256(boundary.encode()).hexdigest()[:24]
    line = f"\r\n--{boundary}".encode()
    children = b"".join(line + b"\r\n" + _written(each, inner) for each in part.children)
    headers = _with_fields(part.headers, {"content-type": kind, _ENCODING: "8bit"})
    return _header(headers.fields) + children + line + b"--\r\n"


def _header(fields: Iterable[tuple[str, str]]) -> bytes:
    return (
        "".join(f"{name.title()}: {value}\r\n" for name, value in fields).encode(errors="replace") + b"\r\n"
    )
