"""The tag that a reply brings back: whose mail it answers, for which phase, and about what."""

import re
from base64 import b32decode, b32encode
from dataclasses import dataclass
from functools import lru_cache

from gm.mail.incoming import Incoming
from gm.mail.mime.addresses import tag_of, with_tag
from gm.rules.phase import Phase
from gm.store.post import Posted

_PHASE = r"[sf][0-9]{1,4}[mr]|w[0-9]{1,4}a"
_TAG = re.compile(rf"gm\.([0-9a-f]{{20}})(?:\.({_PHASE}))?(?:\.([pc])([0-9a-f]{{20}}))?")
# The same in fewer letters, for a plus address that would be too long.
_SHORT_TAG = re.compile(rf"g([a-z2-7]{{16}})(?:\.({_PHASE}))?(?:\.([pc])([a-z2-7]{{16}}))?")
_MESSAGE_ID = re.compile(rf"<?{_TAG.pattern}(?:\.n[0-9a-f]{{20}}(?:\.[0-9a-f]{{20}})?)?@")
_NONCE = re.compile(r"[<.]n([0-9a-f]{20})(?:\.([0-9a-f]{20}))?@")
TICKET = re.compile(
    rf"#g(?P<hidden>[a-z2-7]{{24}})(?P<about>(?:\.(?:{_PHASE}))?(?:\.[pc][a-z2-7]{{16}})?)",
    re.IGNORECASE | re.ASCII,
)
"""What stands for a tag in the subject of a button's letter."""
# However often a link to it has been encoded, or if it has lost its mark.
_ANY_TICKET = re.compile(rf"(?:#|%(?:25)*23)g[a-z2-7]{{24}}|g[a-z2-7]{{24}}\.(?:{_PHASE})", re.IGNORECASE)
_HIDDEN = "gm.********"
GATHERED = "0" * 20
"""The press token of a mail that holds several messages."""
# RFC 5321, 4.5.3.1.1
_LONGEST_LOCAL_PART = 64
_REPLY_SUBJECT = re.compile(r"\w{1,5} ?(?:\[\d+\])?[:：]")


@dataclass(frozen=True, slots=True)
class Tag:
    key: str
    phase: Phase | None = None
    press: str | None = None
    """The token of the press that the mail carried."""
    confirms: str | None = None
    """The token of the question that the mail asked."""

    def __str__(self) -> str:
        about = f"p{self.press}" if self.press else self.confirms and f"c{self.confirms}"
        return ".".join(
            filter(None, ("gm", self.key, self.phase.code.lower() if self.phase else None, about))
        )


def message_id(mail: Posted, address: str, prefix: str = "") -> str:
    """Makes a Message-ID. It holds the tag too, for programs that send In-Reply-To alone."""
    local = ".".join(filter(None, (mail.tag, f"n{mail.nonce}", mail.seal)))
    return f"<{local}@{prefix}{address.rpartition('@')[2]}>"


def references(mail: Posted, address: str) -> tuple[str, ...]:
    """Makes the ids that carry a mail's tag and nonce in References. Microsoft replaces its Message-ID."""
    thread = mail.tag and f"<{mail.tag}@{address.rpartition('@')[2]}>"
    ours = thread, message_id(mail, address, "ref.")
    # The last tag is the one that a reply is taken to answer, so an earlier mail's must not follow ours.
    is_ours = mail.in_reply_to is not None and tag_of_id(mail.in_reply_to) is not None
    return tuple(filter(None, (mail.in_reply_to, *ours) if is_ours else (*ours, mail.in_reply_to)))


def plus_address(address: str, tag: str) -> str | None:
    """Makes the address that carries a tag, or None if even the short form is too long for some servers."""
    for each in (with_tag(address, tag), with_tag(address, f"g{shorten(tag[3:])}")):
        if len(each.rpartition("@")[0].encode()) <= _LONGEST_LOCAL_PART:
            return each
    return None


def shorten(text: str) -> str:
    """Writes the keys and tokens in a tag, or in part of one, in fewer letters."""
    return re.sub(
        r"[0-9a-f]{20}(?=\.|$)", lambda token: b32encode(bytes.fromhex(token[0])).decode().lower(), text
    )


def without_keys(text: str) -> str:
    """Hides any key in a text. A player may paste one of our addresses, headers or buttons into press."""
    if _ANY_TICKET.search(text):
        # The whole link goes, since its letter may be a secret too.
        text = re.sub(r"\S+", lambda word: _HIDDEN if _ANY_TICKET.search(word[0]) else word[0], text)
    return re.sub(rf"{_TAG.pattern}|(?<=\+){_SHORT_TAG.pattern}", _HIDDEN, text, flags=re.IGNORECASE)


def tag_in(incoming: Incoming, address: str) -> Tag | None:
    """Finds the tag of the nearest mail of ours in the thread, or else that of the plus address."""
    for each in incoming.references:
        if tag := tag_of_id(each):
            return tag
    for recipient in incoming.recipients:
        if tag := read_tag(tag_of(recipient, address) or ""):
            # A new letter to an address that a mail program remembered is about nothing but the seat.
            return tag if _REPLY_SUBJECT.match(incoming.subject) else Tag(tag.key)
    return None


def read_tag(text: str) -> Tag | None:
    found = _TAG.fullmatch(text) or _SHORT_TAG.fullmatch(text)
    return _tag(*found.groups()) if found else None


def tag_of_id(text: str) -> Tag | None:
    found = _MESSAGE_ID.match(text.lower())
    return _tag(*found.groups()) if found else None


def nonce_of_id(text: str) -> tuple[str, str | None] | None:
    """Returns the nonce in one of our ids, and its seal if it has one."""
    found = _NONCE.search(text.lower())
    return (found[1], found[2]) if found else None


def nonces_in(incoming: Incoming) -> list[str]:
    """Returns the nonces of the mails of ours that a letter answers, nearest first."""
    return [found[0] for each in incoming.references[:20] if (found := nonce_of_id(each))]


# A reply has its tag in several fields, and each is looked at more than once.
@lru_cache(maxsize=64)
def _tag(key: str, code: str | None, about: str | None, token: str | None) -> Tag:
    key, token = (b32decode(each.upper()).hex() if len(each) == 16 else each for each in (key, token or ""))
    phase = Phase.from_code(code.upper()) if code else None
    return Tag(key, phase, token if about == "p" else None, token if about == "c" else None)
