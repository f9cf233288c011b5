"""A letter from the inbox, read once into a value that every later step uses."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from gm.judge.match import Match, options_of
from gm.judge.office import Office
from gm.judge.post.press_threads import answering_as, press_of
from gm.judge.post.reply_tags import Tag, nonces_in, tag_in
from gm.letters.joining import with_joining
from gm.letters.letter import Answering, Letter, Setting
from gm.letters.reader import read_letter
from gm.letters.verbs import Command
from gm.mail.incoming import Incoming, SentMail, read_message
from gm.reports.layout import as_html, as_text
from gm.rules.board import load_board
from gm.store.games import GM, Game
from gm.store.post import Posted, Received
from gm.store.seats import Seat

_KEYED = (
    select(Seat.power, Seat.address, Game.masters, Game.settings)
    .join_from(Seat, Game)
    .where(Seat.key == bindparam("key"))
)
_SENT = select(Posted.subject, Posted.body)
_BY_NONCE = _SENT.where(Posted.nonce == bindparam("nonce"))
_BY_TAG = (
    _SENT.where(Posted.tag == bindparam("tag"), Posted.created <= bindparam("arrived"))
    .order_by(Posted.id.desc())
    .limit(5)
)


@dataclass(frozen=True, slots=True)
class OpenedLetter:
    number: int
    digest: str
    arrived: datetime
    oversize: bool
    delayed: bool
    """It was held or set aside before."""
    raw: bytes
    message: Incoming
    looks_automatic: str
    """Why it may be a machine's, though `message` reads it as a person's. Most often empty."""
    sender: str
    """Its From address, or the address of the seat for which that stands. Empty if there is none."""
    tag: Tag | None
    content: Letter
    joining: tuple[Command, ...] = ()
    """The commands that its wish to join a game stands for."""

    @property
    def fingerprint(self) -> str:
        """A hash that is the same for a letter that is delivered twice."""
        if self.message.message_id is None:
            return hashlib.sha256(self.raw).hexdigest()
        # With a password in it, the hash would be a cheap way to try guesses.
        words = (self.message.sender or "", self.message.message_id, self.content.shown)
        return hashlib.sha256("\n".join(words).encode(errors="replace")).hexdigest()

    def joins(self, *commands: Command) -> "OpenedLetter":
        return replace(self, content=with_joining(self.content, commands), joining=commands)

    def written_by(self, match: Match, seat: Seat | None) -> "OpenedLetter":
        """Returns the letter as it reads from this seat. With the seat's key, it has been read so already."""
        answering, is_master = self.content.setting.answering, match.is_master(seat.address if seat else None)
        original = press_of(match, self.tag.press) if is_master and self.tag and self.tag.press else None
        if seat and original and GM in original.to and answering_as(match, seat, original) == GM:
            answering = Answering.QUESTION_FOR_GM
        setting = Setting(match.board, seat.power if seat else None, is_master, answering)
        if setting == self.content.setting:
            return self
        letter = replace(self, content=_read(self.message, setting))
        return letter.joins(*self.joining) if self.joining else letter


def open_letter(office: Office, received: Received, session: Session) -> OpenedLetter:
    """Reads a stored letter as written by the seat whose key it has. It changes nothing, and needs no lock.

    One without a key gets a first look on the standard board, which is enough to find its seat.
    """
    judge = office.config.judge
    answered = partial(_answered_mails, office, session, received.arrived)
    as_it_came = read_message(received.raw, office.config.limits.mime, judge.trusted_results, answered)
    message = as_it_came.if_personal or as_it_came
    tag = tag_in(message, judge.address)
    return OpenedLetter(
        number=received.id,
        digest=received.digest,
        arrived=received.arrived,
        oversize=received.oversize,
        delayed=received.handled is not None,
        raw=received.raw,
        message=message,
        looks_automatic=as_it_came.sign if as_it_came.if_personal else "",
        sender=message.sender or "",
        tag=tag,
        content=_read(message, _likely_setting(office, session, tag)),
    )


def read_header(raw: bytes) -> Incoming:
    """Reads only who a letter is from and what it answers, which is quick."""
    return read_message(re.split(rb"\r?\n\r?\n", raw, maxsplit=1)[0] + b"\r\n\r\n")


def _answered_mails(office: Office, session: Session, arrived: datetime, header: Incoming) -> list[SentMail]:
    """Returns the mail that a letter answers, or the last few with its tag if only that came back."""
    if nonces := nonces_in(header):
        rows = session.connection().execute(_BY_NONCE, {"nonce": nonces[0]})
    elif tag := tag_in(header, office.config.judge.address):
        rows = session.connection().execute(_BY_TAG, {"tag": str(tag), "arrived": arrived})
    else:
        return []
    page = partial(as_html, office.templates, map_cid="map", close_up_cid="close-up")
    return [SentMail(as_text(office.templates, body), partial(page, subject, body)) for subject, body in rows]


def _likely_setting(office: Office, session: Session, tag: Tag | None) -> Setting:
    answering = Answering.PRESS if tag and tag.press else Answering.JUDGE
    seat = session.connection().execute(_KEYED, {"key": tag.key}).first() if tag else None
    if seat is None:
        return Setting(load_board(), answering=answering)
    is_master = seat.address in seat.masters or office.is_master(seat.address)
    return Setting(options_of(seat.settings).load_board(), seat.power, is_master, answering)


def _read(message: Incoming, setting: Setting) -> Letter:
    # A question in the subject of a letter with an attachment is about that, and not for us to answer.
    is_caption = bool(message.unread) and message.subject.endswith("?")
    return read_letter(message.text, setting, "" if is_caption else message.subject)
