"""The ticket in a button's subject, which makes its letter count as a reply to the mail that had the button.

It holds the mail's tag, with the key hidden, so it needs no row in the database and outlives a restore.
"""

import re
from base64 import b32decode, b32encode
from dataclasses import replace
from hmac import compare_digest

from gm.judge.office import Office
from gm.judge.post.reply_tags import TICKET, Tag, nonce_of_id, read_tag, shorten, tag_of_id
from gm.mail.incoming import Incoming
from gm.store.post import Posted

_SEAL = 10
_DOMAIN = "@button"


def make_ticket(office: Office, mail: Posted) -> str:
    """Makes a mail's ticket. A mail with no tag is known by its nonce."""
    tag = mail.tag or f"gm.{mail.nonce}"
    key, about = tag[3:23], shorten(tag[23:])
    seal = office.derive("ticket", key, about, mail.tag is None)[:_SEAL]
    return f"#g{b32encode(bytes.fromhex(seal + _masked(office, key, seal))).decode().lower()}{about}"


def use_ticket(office: Office, message: Incoming) -> Incoming:
    """Takes any ticket out of a message's subject, and adds the id that it stands for to its references."""
    found = TICKET.search(message.subject)
    if found is None and not any(map(is_ticket, message.references)):
        return message
    # Such an id is believed without a seal, so only we may write one.
    ids = [each for each in message.references if not is_ticket(each)]
    if found and not any(tag_of_id(each) or nonce_of_id(each) for each in ids):
        ids += filter(None, [_id_of(office, found)])
    return replace(message, subject=" ".join(TICKET.sub("", message.subject).split()), references=tuple(ids))


def is_tapped(message: Incoming) -> bool:
    """Whether a message, whose ticket has been used, is a button's letter."""
    return any(map(is_ticket, message.references[-1:]))


def is_ticket(reference: str) -> bool:
    return reference.rstrip(">").endswith(_DOMAIN)


def _id_of(office: Office, ticket: re.Match[str]) -> str | None:
    hidden, about = b32decode(ticket["hidden"].upper()).hex(), ticket["about"].lower()
    seal, key = hidden[:_SEAL], _masked(office, hidden[_SEAL:], hidden[:_SEAL])
    tag = read_tag(f"g{shorten(key)}{about}") or Tag(key)
    for is_nonce, name in ((False, tag), (True, f"n{key}")):
        if compare_digest(seal, office.derive("ticket", key, about, is_nonce)[:_SEAL]):
            return f"<{name}{_DOMAIN}>"
    return None


def _masked(office: Office, key: str, seal: str) -> str:
    """Hides a key, or shows one that is hidden."""
    return f"{int(key, 16) ^ int(office.derive('mask', seal), 16):020x}"
