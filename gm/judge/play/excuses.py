"""What the post has cost a player in this round, so that their silence is not held against them."""

from datetime import datetime, timedelta

from sqlalchemy import or_, select

from gm.game.deadlines import tolerated_delay
from gm.judge.match import Match
from gm.judge.play.schedule import choosers, phase_length
from gm.mail.mime.addresses import same_mailbox
from gm.rules.units import Power
from gm.store.post import Posted, Received, State
from gm.store.questions import Question
from gm.store.seats import Seat

_LONGEST_WAIT = timedelta(days=1)


def held_letters(match: Match) -> list[Received]:
    """Lists the letters of this round that wait for their seat's YES, but not those that are mere talk."""
    held = select(Received).where(Received.state == State.HELD, Received.game_id == match.game.id)
    held = held.where(Received.arrived >= match.round.letters_from, Received.idle_text.is_(None))
    return list(match.session.scalars(held))


def held_seats(match: Match) -> set[int | None]:
    """Returns the ids of the seats that have such a letter."""
    return {each.seat_id for each in held_letters(match)}


def excused(match: Match, silent: list[Seat]) -> list[Seat]:
    """Returns those of the silent whom our mail did not reach in good time, or whose letter was not taken."""
    if not silent:
        return []
    session, current = match.session, match.round
    troubled = Posted.state.in_((State.WAITING, State.FAILED, State.BOUNCED, State.DROPPED))
    mails = select(Posted.seat_id).where(Posted.game_id == match.game.id, Posted.attempts > 0)
    late = Posted.sent > current.clock_from + phase_length(match) / 4
    if current.grace_from:
        # A grace starts the clock again, so mail that was held up is measured against the phase's own time.
        late |= (Posted.attempts > 0) & (Posted.sent > current.grace_from - phase_length(match) * 0.75)
    seats = {
        *session.scalars(mails.where(troubled, Posted.created >= current.began)),
        *session.scalars(select(Posted.seat_id).where(Posted.round_id == current.id, or_(late, troubled))),
        *held_seats(match),
    }
    set_aside = select(Received.sender).where(
        Received.state == State.FAILED, Received.arrived >= match.round.letters_from
    )
    senders = list(filter(None, session.scalars(set_aside)))
    return [
        seat
        for seat in silent
        if seat.id in seats or any(same_mailbox(seat.address, each) for each in senders)
    ]


def time_to_answer(match: Match) -> timedelta:
    return min(phase_length(match) / 4, _LONGEST_WAIT)


def is_asked_late(match: Match, arrived: datetime, asked: datetime) -> bool:
    return asked - arrived > min(tolerated_delay(phase_length(match)), timedelta(minutes=5))


def awaited_answers(match: Match, after: datetime, only_if_asked_late: bool) -> dict[Power, datetime]:
    """Returns each power that has yet to answer about a held letter, with when its fair time ends.

    Only those whose time ends `after` count. At a deadline, so do only those whom we asked late: otherwise
    anyone could put off a deadline with a doubtful letter in its last minute.
    """
    current, awaited = match.round, {}
    held = held_letters(match)
    for power, seat in choosers(match).items() if held else ():
        closed = current.grace_from if power not in current.graced else None
        in_time = [each for each in held if each.seat_id == seat.id and each.arrived <= (closed or after)]
        for letter in in_time:
            asked = _asked(match, letter)
            if asked is None or any(each.arrived > asked for each in match.filings(power)):
                continue
            was_late = is_asked_late(match, letter.arrived, asked)
            if (was_late or not only_if_asked_late) and asked + time_to_answer(match) > after:
                awaited[power] = asked + time_to_answer(match)
    return awaited


def _asked(match: Match, letter: Received) -> datetime | None:
    """Returns when the question about a letter left, which is now at the earliest if it has yet to."""
    token = match.session.scalar(select(Question.token).where(Question.letter_id == letter.id))
    about = select(Posted).where(Posted.seat_id == letter.seat_id, Posted.tag.endswith(f".c{token}"))
    question = match.session.scalar(about.order_by(Posted.id).limit(1))
    if question is None:
        return None
    is_untried = question.state == State.WAITING and not question.attempts
    return question.sent or (match.now if is_untried else question.created)
