"""Puts all the press that waits for a reader in one mail, when the day's limit is near."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.post.outbox import Extras, post
from gm.judge.post.reply_tags import GATHERED, read_tag
from gm.store.games import Press
from gm.store.post import Posted, Rank, State
from gm.store.seats import Seat

_INTERVAL = timedelta(hours=2)
# Gmail clips a longer mail.
_MOST_TEXT = 40_000
_WAITING = select(Posted).where(
    Posted.state == State.WAITING, Posted.rank == Rank.TALK, Posted.kind == "press/letter.txt"
)


@dataclass(frozen=True, slots=True)
class GatheredPress:
    author: str | None
    """None if it is unsigned."""
    to: tuple[str, ...]
    text: str
    to_grey: bool


def readers_due(session: Session, now: datetime) -> list[int]:
    """Lists the seats for which press waits, and that have had none gathered lately."""
    waiting = session.scalars(_WAITING.with_only_columns(Posted.seat_id).order_by(Posted.id)).all()
    if not waiting:
        return []
    gathered = select(Posted.seat_id).where(Posted.rank == Rank.ANSWER, Posted.kind.startswith("press/"))
    is_recent = (Posted.sent > now - _INTERVAL) | (Posted.state == State.WAITING)
    served = set(session.scalars(gathered.where(is_recent)))
    return [seat for seat in dict.fromkeys(waiting) if seat and seat not in served]


def gather_press(office: Office, session: Session, seat_id: int) -> None:
    """Replaces a seat's waiting press by one mail that may use the reserve. A single one goes as it is."""
    seat = session.get_one(Seat, seat_id)
    mails: list[Posted] = []
    for mail in session.scalars(_WAITING.where(Posted.seat_id == seat_id).order_by(Posted.id)).all():
        if mails and sum(len(each.body) for each in mails) + len(mail.body) > _MOST_TEXT:
            break
        mails.append(mail)
    if len(mails) < 2:
        for mail in mails:
            mail.rank = Rank.ANSWER
        return
    items = []
    for mail in mails:
        tag = read_tag(mail.tag or "")
        press = session.scalars(select(Press).where(Press.token == (tag and tag.press))).one()
        items.append(GatheredPress(None if press.grey else press.author, press.to, press.text, press.to_grey))
        mail.state, mail.note = State.GATHERED, "sent with other press"
    match = Match.numbered(office, session, seat.game_id)
    post(match, seat, "press/gathered.txt", Extras(press=GATHERED, rank=Rank.ANSWER), press=items)
