"""Chooses the mail that may leave now within the provider's limits, and keeps a reserve for urgent mail."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from gm.mail.transport.settings import SmtpSettings
from gm.store.games import Game, Status
from gm.store.post import Posted, Rank
from gm.store.seats import TAKING_PART, Seat

BATCH = 25
_DAY = timedelta(days=1)
# About what one game needs for a phase: its results, reminders and receipts.
_PHASE_OF_MAIL = 24
_ID = attrgetter("id")
_SENT = select(func.count()).where(Posted.sent > bindparam("since"))
_READERS = (
    select(func.count())
    .join_from(Seat, Game)
    .where(Game.status == Status.PLAYING, Seat.role.in_(TAKING_PART))
)


@dataclass(frozen=True, slots=True)
class Pace:
    """The provider's limits, and how many mails were sent in the last minute and the last day."""

    smtp: SmtpSettings
    this_minute: int
    today: int
    readers_of_results: int
    """The seats of all the games in play."""

    @classmethod
    def at(cls, now: datetime, smtp: SmtpSettings, session: Session) -> "Pace":
        def sent(limit: int | None, span: timedelta) -> int:
            return (session.scalar(_SENT, {"since": now - span}) or 0) if limit else 0

        readers = (session.scalar(_READERS) or 0) if smtp.per_day else 0
        return cls(smtp, sent(smtp.per_minute, timedelta(minutes=1)), sent(smtp.per_day, _DAY), readers)

    def room_today(self, rank: int) -> float:
        """Counts how many more mails of a rank the day allows. Lower ranks may use less of the reserve."""
        limit = self.smtp.per_day
        if not limit:
            return float("inf")
        reserve = min(max(_PHASE_OF_MAIL, 0.3 * limit), 0.6 * limit)
        for_results = max(reserve / 3, min(self.readers_of_results, (limit - _PHASE_OF_MAIL) / 2))
        kept = 0 if rank == Rank.URGENT else for_results + (rank - Rank.NEEDED) * reserve / 3
        return limit - int(kept) - self.today

    def choose(self, due: list[Posted], now: datetime) -> list[Posted]:
        """Picks the mails that go next. `due` has the oldest of each rank.

        They go in the order written, with results mixed in so that receipts keep flowing. Urgent mail takes
        its reader's earlier mail along, or the order of arrival would show how much the others have written.
        When the limits are too tight for them all, they go by rank.
        """

        def room(mail: Posted) -> float:
            # On a judge that is always near its limit, the rest would otherwise wait for ever.
            is_overdue = now - mail.created > _DAY and not mail.past_share
            rank = min(mail.rank, Rank.NEEDED) if is_overdue else mail.rank
            minute = self.smtp.per_minute
            return min(self.room_today(rank), minute - self.this_minute if minute else float("inf"))

        urgent = [each for each in due if each.rank == Rank.URGENT]
        others = sorted((each for each in due if each.rank != Rank.URGENT and room(each) > 0), key=_ID)
        last_urgent = {each.to: each.id for each in urgent}
        rest = others[:BATCH] + [each for each in others[BATCH:] if each.id < last_urgent.get(each.to, 0)]
        is_limited = self.smtp.per_minute or self.smtp.per_day
        mails = urgent if is_limited and len(urgent) == BATCH else urgent + rest
        if all(room(each) >= len(mails) for each in mails):
            return sorted(mails, key=_ID)
        chosen: list[Posted] = []
        for mail in due:
            if len(chosen) < min(room(mail), BATCH):
                chosen.append(mail)
        return chosen
