"""Writes an outgoing message as bytes."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from email import policy
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage, MIMEPart

from gm.mail.mime.addresses import read_address
from gm.mail.mime.charsets import one_line
from gm.mail.mime.headers import message_id

# At the usual 78, a long id is encoded in References, which breaks threads. Bodies keep their short lines.
_ON_THE_WIRE = policy.SMTP.clone(max_line_length=998, cte_type="7bit")
# A reader's client must quote each of our lines, so nothing else may pass for a line break.
_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")


@dataclass(frozen=True, slots=True)
class Attachment:
    filename: str
    content_type: str
    data: bytes
    cid: str | None = None
    """Set for a picture that the HTML shows as `cid:...`."""
    parameters: dict[str, str] = field(default_factory=dict)
    """Of the content type, such as its charset."""


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A message to send, to one recipient."""

    sender: str
    sender_name: str
    to: str
    subject: str
    message_id: str
    date: datetime
    text: str
    html: str | None = None
    reply_to: str | None = None
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()
    """Oldest first, as in the header."""
    is_reply: bool = False
    attachments: tuple[Attachment, ...] = ()


def compose(outgoing: Outgoing) -> bytes:
    """Returns the message in 7 bits with CRLF line ends. The same input gives the same bytes.

    Raises ValueError for an address that cannot be written in a header.
    """
    message = EmailMessage()
    for name, value in _header_fields(outgoing).items():
        if isinstance(value, Header):
            message.set_raw(name, value.encode())
        elif value:
            message[name] = value
    message.set_content(_clean_text(outgoing.text), cte=_transfer_encoding(outgoing.text))
    if outgoing.html:
        message.add_alternative(_clean_text(outgoing.html), "html", cte=_transfer_encoding(outgoing.html))
    page = message.get_body(["html"])
    for attachment in outgoing.attachments:
        _attach(attachment, message, page)
    if page and page.is_multipart():
        page.set_param("type", "text/html")  # RFC 2387
    # The library's own boundaries are random. "=_" occurs in neither base64 nor quoted-printable.
    for part in message.walk():
        if part.is_multipart():
            part.set_boundary(f"=_{part.get_content_subtype()}_=")
    return message.as_bytes(policy=_ON_THE_WIRE)


def _header_fields(outgoing: Outgoing) -> dict[str, object]:
    name = _header_text(outgoing.sender_name)[:200]
    references = dict.fromkeys(map(_writable_id, outgoing.references or [outgoing.in_reply_to or ""]))
    return {
        "From": _mailbox(name, outgoing.sender),
        "To": _mailbox("", outgoing.to),
        "Reply-To": outgoing.reply_to and _mailbox(name, outgoing.reply_to),
        "Subject": _subject(_header_text(outgoing.subject)[:900]),
        "Date": outgoing.date,
        "Message-ID": outgoing.message_id,
        "In-Reply-To": _writable_id(outgoing.in_reply_to or ""),
        "References": " ".join(filter(None, references)),
        # RFC 3834; Exchange heeds only its own header.
        "Auto-Submitted": "auto-replied" if outgoing.is_reply else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
    }


def _subject(text: str) -> str | Header:
    """Folds a subject that needs encoding. On our long lines, a word would pass RFC 2047's 75 characters."""
    return text if text.isascii() else Header(text, "utf-8", maxlinelen=76, header_name="Subject")


def _mailbox(name: str, address: str) -> Address:
    user, _, domain = read_address(address).rpartition("@")
    return Address(name, user, domain)


def _header_text(text: str) -> str:
    """Returns the text as one line, in which the library will find no encoded word to decode."""
    return one_line(text).replace("=?", "= ?")


def _writable_id(text: str) -> str | None:
    """Returns an id in brackets, or None. The library would decode one that looks like an encoded word."""
    return None if "=?" in text else message_id(text)


def _clean_text(text: str) -> str:
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", text)).encode(errors="replace").decode()


def _transfer_encoding(text: str) -> str:
    """Chooses how to send a text. Left alone, the library may choose base64, which spam filters dislike."""
    is_plain = text.isascii() and "=_" not in text and max(map(len, text.split("\n"))) <= 900
    return "7bit" if is_plain else "quoted-printable"


def _attach(attachment: Attachment, message: EmailMessage, page: MIMEPart | None) -> None:
    """Adds a file to the message, or beside the page if that shows it."""
    add = page.add_related if page and attachment.cid else message.add_attachment
    add(
        attachment.data,
        *attachment.content_type.split("/"),
        params=attachment.parameters,
        filename=_header_text(attachment.filename)[-70:],
        disposition="inline" if attachment.cid else "attachment",
        cid=f"<{attachment.cid}>" if attachment.cid else None,
    )
