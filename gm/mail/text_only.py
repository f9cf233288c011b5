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
_RETURNED_HEADER = "text/rfc822-headers"
_PICTURE_IN_PAGE = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=][A-Za-z0-9+/=\r\n]{200,}+")
_ENCODING = "content-transfer-encoding"
# Three zero bytes. An empty file would not be noticed, and words would be read as the writer's.
_NO_CONTENTS = b"AAAA"


def text_only(raw: bytes, is_enclosed: bool = False) -> bytes:
    """Returns the header, the text, and that of text files and enclosed mail. Other files keep their names.

    The result reads as the message did. One that has nothing else is returned as it is.
    """
    headers, body = split_message(raw)
    try:
        message = read_parts(headers, body, _LIMITS)
    except PastLimitError:
        return _written(Part(headers, "", b""), "")
    kept = _without_files(message, is_enclosed)
    return raw if kept == message else _written(kept, hashlib.sha256(raw).hexdigest()[:24])


def _without_files(part: Part, is_enclosed: bool) -> Part:
    if part.children:
        kept = replace(part, children=tuple(_without_files(each, is_enclosed) for each in part.children))
        if part.content_type.startswith("multipart/"):
            return kept
        # A wrapper, such as winmail.dat, may hold more than the parts that were found in it.
        return replace(kept, content_type=f"multipart/{part.content_type.partition('/')[2]}")
    if is_body(part):
        page, pictures = _PICTURE_IN_PAGE.subn(_NO_CONTENTS, part.data)
        is_page = pictures and part.content_type == "text/html"
        return _with_body(part, quopri.encodestring(page), "quoted-printable") if is_page else part
    if part.content_type == _RETURNED_HEADER or not part.body.strip() or is_text_file(part):
        return part
    if not is_enclosed and (
        part.content_type.startswith("message/") or part.filename.lower().endswith(".eml")
    ):
        enclosed = text_only(part.data, is_enclosed=True)
        return part if enclosed == part.data else _with_body(part, enclosed, "8bit")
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
