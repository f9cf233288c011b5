"""When press goes to a seat that has asked for LESS MAIL. It waits in the outbox, to be gathered."""

from datetime import datetime, timedelta

from sqlalchemy import select

from gm.judge.match import Match
from gm.store.games import Status
from gm.store.post import AT_ONCE, Posted, Rank, State
from gm.store.seats import Seat

LONGEST_WAIT = timedelta(days=1)
IS_PRESS = (Posted.rank == Rank.TALK) & (Posted.kind == "press/letter.txt")
IS_SAVED_UP = IS_PRESS & (Posted.not_before > AT_ONCE) & (Posted.attempts == 0)


def press_leaves(match: Match, seat: Seat, written: datetime) -> datetime:
    """Returns when saved press must leave: within a day, and within half the time to the deadline."""
    if not (seat.less_mail and match.under_way):
        return written
    current = match.round
    # In the fog, a player may not learn that the others are ready.
    if written < current.began or (current.early_at and match.public.seats):
        return written
    deadline = current.deadline if match.game.status == Status.PLAYING else None
    return written + (min(LONGEST_WAIT, (deadline - written) / 2) if deadline else LONGEST_WAIT)


def bring_press_forward(match: Match, seat: Seat) -> None:
    """Lets a seat's saved press leave sooner, if the game's clock or the seat's wish has changed."""
    saved = select(Posted).where(Posted.seat_id == seat.id, Posted.state == State.WAITING, IS_SAVED_UP)
    for mail in match.session.scalars(saved).all():
        mail.not_before = min(mail.not_before, press_leaves(match, seat, mail.created))
