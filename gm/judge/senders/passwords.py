"""Seats' passwords, which are kept only as salted hashes."""

import hashlib
import hmac
import re
from email.message import EmailMessage

from gm.judge.post.opened_letter import OpenedLetter
from gm.letters.lines import Line
from gm.mail.mime.headers import split_message
from gm.rules.board import load_board

_SUSPECT = re.compile(rb"\b(?:signon|set password)\b[^\r\n<]{1,200}", re.IGNORECASE)


def hash_password(password: str, salt: str) -> str:
    # Case never matters in a letter, and phones change it unasked.
    digest = hashlib.scrypt(
        password.casefold().encode(errors="replace"), salt=salt.encode(), n=2**14, r=8, p=1
    )
    return f"scrypt${salt}${digest.hex()}"


def is_password(password: str, hashed: str | None) -> bool:
    if not password or not hashed:
        return False
    return hmac.compare_digest(hash_password(password, hashed.split("$")[1]), hashed)


def raw_without_passwords(letter: OpenedLetter) -> bytes | None:
    """Returns the bytes to keep of a letter with a password in its text, a quotation or a signature."""
    raw = letter.raw
    if not letter.content.has_password:
        kept = (
            _SUSPECT.sub(_hide_password, raw)
            if any(word in raw.lower() for word in (b"signon", b"password"))
            else raw
        )
        return None if kept == raw else kept
    # The text may be encoded, and repeated as HTML, so only the header and the new text are kept.
    fields = split_message(raw)[0].fields
    header = "".join(
        f"{name}: {value}\n" for name, value in fields if not name.startswith(("content-", "mime-"))
    )
    body = EmailMessage()
    body.set_content(letter.content.shown)
    return header.encode(errors="replace") + body.as_bytes()


def _hide_password(found: re.Match[bytes]) -> bytes:
    secret = Line(found[0].decode("latin-1"), load_board()).secret
    return secret.line.encode("latin-1") if secret and secret.password else found[0]
