"""Moves a deadline whose mail leaves late, so that the round's time runs from when it does."""

import logging
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from gm.game.deadlines import tolerated_delay
from gm.judge.match import JUDGE, Match
from gm.judge.office import Office
from gm.judge.play.schedule import deadline_after, grace_end, phase_length, reschedule
from gm.judge.post.drafts import MailDraft
from gm.judge.post.outbox import Extras, post
from gm.judge.post.recipients import gather_audience
from gm.reports.layout import split_subject
from gm.store.games import Status
from gm.store.post import Posted, State
from gm.store.rounds import Round

log = logging.getLogger(__name__)

_UNSENT = Posted.state.in_((State.WAITING, State.FAILED, State.BOUNCED))


def allow_for_delay(office: Office, round_id: int) -> bool:
    """Counts the round's time from now if its mail is leaving late, and returns whether it is."""
    with office.database.reading() as session:
        if not _late(office, session, round_id):
            return False
    with office.database.writing() as session:
        if match := _late(office, session, round_id):
            _restart_clock(match)
    return True


def start_clock(match: Match, current: Round, mails: list[Posted]) -> None:
    """Lets a round's time run, and tells anyone whose mail named another deadline.

    `mails` is the last of each seat's that the clock waited for.
    """
    is_open = _is_open(match, current.id)
    if is_open and _is_late(match):
        _restart_clock(match)
    current.announce()
    reschedule(match, match.now)
    if is_open:
        _correct_deadline(match, mails)


def _late(office: Office, session: Session, round_id: int) -> Match | None:
    current = session.get_one(Round, round_id)
    if current.announced:
        return None
    match = Match.numbered(office, session, current.game_id)
    return match if _is_open(match, round_id) and _is_late(match) else None


def _is_open(match: Match, round_id: int) -> bool:
    return match.game.round_id == round_id and match.game.status == Status.PLAYING


def _is_late(match: Match) -> bool:
    return match.now - match.round.clock_from > tolerated_delay(_length(match))


def _length(match: Match) -> timedelta:
    return match.options.grace if match.round.grace_from else phase_length(match)


def _restart_clock(match: Match) -> None:
    current = match.round
    old, whole = current.deadline or match.now, _length(match)
    left = old - current.clock_from
    left = whole if left > whole - tolerated_delay(whole) else max(left, whole / 4)
    new = max(old, grace_end(match, left) if current.grace_from else deadline_after(match, left))
    current.start_clock(match.now, new)
    outdated = (Posted.game_id == match.game.id, Posted.created >= current.began, Posted.deadline != new)
    for mail in match.session.scalars(select(Posted).where(_UNSENT, *outdated)):
        _write_again(match, mail, new)


def _write_again(match: Match, mail: Posted, deadline: datetime) -> None:
    """Writes an unsent mail afresh with another deadline, if it has a draft that the templates still fit."""
    if mail.draft is None:
        return
    try:
        draft = MailDraft.restored(mail.draft, deadline.astimezone(ZoneInfo(mail.zone)))
        mail.subject, mail.body = split_subject(draft.write(match.office.templates))
    except Exception:
        log.exception("Mail out-%d could not be written again, so a notice follows it", mail.id)
    else:
        mail.deadline = deadline


def _correct_deadline(match: Match, mails: list[Posted]) -> None:
    """Sends the deadline to each seat that has been told an earlier one, or is about to be."""
    current, session = match.round, match.session
    written = min((each.created for each in mails), default=current.clock_from)
    if current.clock_from <= written:
        return
    match.record(JUDGE, "started the clock, now that the mail has left")
    mine = (Posted.game_id == match.game.id, Posted.created >= current.began)
    outdated = (
        Posted.state == State.WAITING,
        Posted.kind == "notices/deadlines.moved",
        Posted.deadline != current.deadline,
    )
    session.execute(
        update(Posted).where(*mine, *outdated).values(state=State.DROPPED, attempts=0, note="outdated")
    )
    told = select(Posted.seat_id, Posted.deadline).where(
        *mine, Posted.deadline.is_not(None), Posted.state.in_((State.SENT, State.WAITING))
    )
    # What a seat hears last is what it believes.
    last = dict(session.execute(told.order_by(Posted.sent.nulls_last(), Posted.id)).all())
    extras = Extras(calendar=True)
    for seat in gather_audience(match):
        if (old := last.get(seat.id, current.deadline)) != current.deadline:
            post(match, seat, "notices/deadlines.moved", extras, old=old, reason="", reopened=False)
