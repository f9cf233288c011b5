"""Chooses which parts of a message are the letter, which are read with it, and which cannot be read."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gm.mail.mime.charsets import decode, one_line
from gm.mail.mime.headers import split_message
from gm.mail.mime.limits import Limits, PastLimitError, Refusal
from gm.mail.mime.parts import Part, read_parts
from gm.mail.newtext.answered import Answered
from gm.mail.newtext.clues import HeaderClues
from gm.mail.newtext.plain_text import unflow
from gm.mail.newtext.quotes import new_text
from gm.mail.newtext.sorted_lines import NewText, Quotation, cleaned
from gm.textfile import not_text

# Signatures, keys and cards, and our own calendar entry coming back.
_IGNORED_TYPES = re.compile(
    r"/(?:x-)?(?:pgp-signature|pgp-keys|pgp-encrypted|pkcs7-signature|vcard|calendar|ics)$"
)
_IGNORED_NAMES = (".p7s", "signature.asc", ".vcf", ".ics")
# Exchange turns the text that follows a picture into such a file.
_BODY_FRAGMENT = re.compile(r"ATT\d{5}\.(?:txt|html?)")
_META_CHARSET = re.compile(rb"""charset=["']?([\w-]+)""", re.IGNORECASE)
_HTML_START = re.compile(rb"\s*+<(?:!doctype )?html\b", re.IGNORECASE)
_LARGEST_LOGO = 30_000


def read_content(message: Part, limits: Limits, clues: HeaderClues) -> NewText:
    """Returns the new text of the body and of attached text files. Raises PastLimitError."""
    body, files = _body(message, limits, clues), list(_files(message))
    new = new_text(body, clues, limits)
    texts, quotations = [new.text], new.quotations
    forwarded, unread, passed_over = new.forwarded, [], [new.passed_over]
    for file in files:
        if file.content_type.startswith("message/") or file.filename.lower().endswith((".eml", ".msg")):
            forwarded = True
            quotations += _attached_mail(file, limits, clues, new) if len(quotations) < 3 else ()
        elif is_text_file(file) and not new.forwarded:
            # A forward brings its files along, so only a letter of the sender's own has them read.
            attached = new_text(file.text, replace(clues, forwarding=False, answered=Answered()), limits)
            texts.append(attached.text)
            passed_over.append(attached.passed_over)
            forwarded |= attached.forwarded
            _join_within_limits(texts, limits)
        elif not _is_ignorable(file, message, new.pictures, has_text=bool(texts[0])):
            unread.append(file.filename or one_line(file.content_type)[:80])
    return NewText(
        _join_within_limits(texts, limits),
        forwarded,
        _cut_to_limits("\n".join(passed_over), limits),
        quotations,
        unread=tuple(dict.fromkeys(unread)),
        in_quote=new.in_quote,
    )


def _attached_mail(file: Part, limits: Limits, clues: HeaderClues, new: NewText) -> tuple[Quotation, ...]:
    """Returns the text of a mail that is forwarded as a file, as a quotation below the letter."""
    try:
        text = _body(read_parts(*split_message(file.data), limits), limits, clues)
    except PastLimitError:
        return ()
    return (Quotation(len(new.text.splitlines()), cleaned(text[:20_000]).strip(), is_forward=True),)


def _cut_to_limits(text: str, limits: Limits) -> str:
    """Returns the first lines that fit, without empty ones. Unread text is no reason to refuse a letter."""
    lines = text.split("\n") if len(text) <= limits.text_bytes else text[: limits.text_bytes].split("\n")[:-1]
    return "\n".join([line.strip() for line in lines if line.strip()][: limits.lines])


def _join_within_limits(texts: list[str], limits: Limits) -> str:
    text = "\n\n".join(filter(None, texts))
    if len(text.encode()) > limits.text_bytes:
        raise PastLimitError(Refusal.TEXT_BYTES)
    if text.count("\n") >= limits.lines:
        raise PastLimitError(Refusal.LINES)
    return text


def _body(part: Part, limits: Limits, clues: HeaderClues) -> str:
    if part.content_type == "multipart/alternative":
        return _best_alternative(part, limits, clues)
    if part.children:
        texts = dict.fromkeys(_body(child, limits, clues) for child in _own_children(part))
        return "\n".join(texts)
    if not is_body(part):
        return ""
    data = part.data
    if part.content_type == "text/html" or _HTML_START.match(data):
        from gm.mail.newtext.html import html_text

        meta = _META_CHARSET.search(data, 0, 2000)
        charset = part.parameter("charset") or (meta[1].decode() if meta else "")
        return html_text(decode(data, charset), limits, clues)
    text = decode(data, part.parameter("charset"))
    if part.parameter("format").lower() == "flowed":
        return unflow(text, delete_space=part.parameter("delsp").lower() == "yes")
    return text


def _own_children(part: Part) -> Iterator[Part]:
    """Returns a part's children, without a winmail.dat that repeats the body beside it."""
    has_body = any(is_body(child) and child.body.strip() for child in part.children)
    return (child for child in part.children if not (has_body and child.content_type.endswith("ms-tnef")))


def _best_alternative(part: Part, limits: Limits, clues: HeaderClues) -> str:
    """Returns the text of the first alternative that has any, trying plain text last.

    HTML shows what is quoted, and some clients run the lines of their text part together.
    """
    refused = None
    for child in sorted(part.children, key=lambda child: child.content_type == "text/plain"):
        try:
            if (text := _body(child, limits, clues)).strip():
                return text
        except PastLimitError as error:
            refused = error
    if refused:
        raise refused
    return ""


def is_body(part: Part) -> bool:
    return part.content_type in ("text/plain", "text/html") and (
        not part.is_attached or bool(_BODY_FRAGMENT.fullmatch(part.filename))
    )


def _files(message: Part) -> Iterator[Part]:
    return (part for part in message.walk() if not part.children and not is_body(part) and part.body.strip())


def is_text_file(part: Part) -> bool:
    name = part.filename.lower()
    named_so = name.endswith((".txt", ".text")) or (part.content_type == "text/plain" and "." not in name)
    return named_so and not not_text(part.data)


def _is_ignorable(part: Part, message: Part, shown: frozenset[str], has_text: bool) -> bool:
    """Whether a file can be left unread without saying so: a signature, a logo, a quoted picture."""
    if _IGNORED_TYPES.search(part.content_type) or part.filename.lower().endswith(_IGNORED_NAMES):
        return True
    if part.content_type.endswith("ms-tnef") or (
        part.content_type.startswith("text/") and not part.is_attached
    ):
        return has_text
    cid = part.headers.get("content-id").strip("<> ")
    if cid in shown:
        return has_text and len(part.body) < _LARGEST_LOGO
    related = (each for each in message.walk() if each.content_type == "multipart/related")
    in_page = any(child is part for each in related for child in each.children)
    return bool(cid) and (in_page or (has_text and part.headers.keyword("content-disposition") == "inline"))
