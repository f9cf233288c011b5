"""Reads header fields, leniently and in linear time."""

import re
from dataclasses import dataclass
from email.errors import HeaderParseError
from email.header import decode_header

from gm.mail.mime.charsets import decode, one_line
from gm.textfile import decode_text

_LONGEST_VALUE = 64_000
_FIELD = re.compile(rb"([!-9;-~]++)[ \t]*+:([^\n]*+(?:\n[ \t][^\n]*+)*+)\n?")
_STRAY_LINE = re.compile(rb"[^\n]*+\n")
_BLANK_LINE = re.compile(rb"\r?\n")
_ENCODED_WORD = re.compile(r"=\?[!->@-~]{1,60}\?[bBqQ]\?[^?]{0,1000}\?=")
_ENCODED_RUN = re.compile(rf"{_ENCODED_WORD.pattern}(?:\s*+{_ENCODED_WORD.pattern})*+")
_PARAMETER = re.compile(r'[;\s]([\w*-]++)\s*+=\s*+(?:"((?:[^"\\]|\\.)*+)"?|([^;\s]*+))')
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}+>")
_ID_OR_WORD = re.compile(r"<[^<>]*+>|[^\s<>,]++")


@dataclass(frozen=True, slots=True)
class Headers:
    fields: tuple[tuple[str, str], ...]
    """Lower-cased names and unfolded values, from the top down."""

    def get(self, name: str) -> str:
        """Returns the topmost value of the field with this lower-case name, or ""."""
        for field, value in self.fields:
            if field == name:
                return value
        return ""

    def all(self, *names: str) -> list[str]:
        """Returns the values of all fields with any of these lower-case names, from the top down."""
        return [value for field, value in self.fields if field in names]

    def keyword(self, name: str) -> str:
        """Returns a field's first word in lower case, such as "text/plain"."""
        return re.split(r"[;\s(]", self.get(name), maxsplit=1)[0].lower()

    def parameter(self, name: str, parameter: str) -> str:
        """Returns a parameter of a field, such as the charset of content-type, or ""."""
        for key, quoted, bare in _PARAMETER.findall(self.get(name)):
            if key.lower() == parameter:
                return str(quoted or bare)
        return ""


def split_message(raw: bytes) -> tuple[Headers, bytes]:
    """Returns the header fields and the body."""
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    fields = []
    at = 3 if raw.startswith(b"\xef\xbb\xbf") else 0
    while True:
        if field := _FIELD.match(raw, at):
            value = field[2][:_LONGEST_VALUE].translate(None, b"\r\n\0").strip()
            fields.append((field[1].decode().lower(), decode_text(value)))
            at = field.end()
        elif blank := _BLANK_LINE.match(raw, at):
            return Headers(tuple(fields)), raw[blank.end() :]
        elif (stray := _STRAY_LINE.match(raw, at)) and _is_among_fields(raw, stray, bool(fields)):
            at = stray.end()
        else:
            return Headers(tuple(fields)), raw[at:]


def _is_among_fields(raw: bytes, stray: re.Match[bytes], after_a_field: bool) -> bool:
    """Whether a line that is not a field still lies within the header.

    A mailbox file's "From " line, or a badly folded one, does not end the header.
    """
    return (after_a_field or stray[0].startswith(b"From ")) and bool(_FIELD.match(raw, stray.end()))


def decode_words(value: str) -> str:
    """Decodes RFC 2047's encoded words, and returns the value as one clean line."""
    return one_line(_ENCODED_RUN.sub(_decode_run, value[:4000]))


def _decode_run(run: re.Match[str]) -> str:
    try:
        pieces = decode_header(run[0])
    except (HeaderParseError, ValueError):
        return run[0]
    return "".join(
        decode(data, charset or "") if isinstance(data, bytes) else data for data, charset in pieces
    )


def message_ids(value: str) -> list[str]:
    """Returns the ids in a value, in brackets. Clients fold them, encode them or drop the brackets."""
    if "=?" in value:
        value = _ENCODED_RUN.sub(_decode_run, value)
    words = ("".join(word.split()) for word in _ID_OR_WORD.findall(value))
    ids = (word if word[0] == "<" else f"<{word}>" for word in words if word[0] == "<" or "@" in word)
    return [each for each in ids if _MESSAGE_ID.fullmatch(each)]


def message_id(value: str) -> str | None:
    """Returns an id in brackets, safe to write in a header, or None. `value` may lack the brackets."""
    value = value.strip()
    if found := _MESSAGE_ID.search(value):
        return found[0]
    return f"<{value}>" if _MESSAGE_ID.fullmatch(f"<{value}>") else None
