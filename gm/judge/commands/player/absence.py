"""Days that later deadlines keep clear of. They are counted in the game's time zone."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta

from gm.game.deadlines import Absence
from gm.judge.commands.request import Request
from gm.judge.match import Match
from gm.judge.post.game_card import zone_of
from gm.judge.post.outbox import notify
from gm.judge.post.recipients import seat_masters
from gm.letters.dates import UnclearDate, read_days
from gm.letters.verbs import Command
from gm.mail.mime.addresses import same_mailbox
from gm.store.seats import Seat


def book(request: Request, command: Command) -> None:
    """Books an absence, if the player has that many days left."""
    seat = request.own_seat()
    match = request.match
    zone = zone_of(match, None)
    now = request.arrived.astimezone(zone)
    try:
        first, last = read_days(command.argument, now)
    except UnclearDate as unclear:
        raise request.refusal("answers/dates.unclear", readings=unclear.readings) from None
    if last < first or last < now.date():
        raise request.refusal("answers/dates.backwards" if last < first else "answers/dates.past")
    new = Absence(max(first, now.date()), last)
    # Sending the same days again, or more of them, uses up only those that are new.
    overlapping = [each for each in seat.absences if each.first <= new.last and new.first <= each.last]
    others = tuple(each for each in seat.absences if each not in overlapping)
    joined = Absence(
        min(each.first for each in (new, *overlapping)), max(each.last for each in (new, *overlapping))
    )
    cap, used = match.options.absence, _days_used(match, seat)
    if used + joined.length - _total(overlapping) > cap:
        raise request.refusal("answers/dates.too_long", cap=cap.days, left=max((cap - used).days, 0))
    is_news = joined not in seat.absences
    seat.absences = (*others, joined)
    deadline = match.round.deadline
    clash = deadline is not None and new.first <= deadline.astimezone(zone).date() <= new.last
    request.say("answers/dates.booked", first=new.first, last=new.last, clash=clash)
    if is_news:
        masters = _masters_to_tell(request)
        notify(match, masters, "master/absences.booked", power=seat.power, days=_days_of(new), clash=clash)


def cancel(request: Request, _: Command) -> None:
    """Cancels the absences to come.

    Days before the present deadline's stay counted: they have passed, or it may have stepped over them.
    """
    seat = request.own_seat()
    match = request.match
    due = max(match.round.deadline or match.now, match.now).astimezone(zone_of(match, None)).date()
    kept = (Absence(each.first, min(each.last, due - timedelta(days=1))) for each in seat.absences)
    before, seat.absences = seat.absences, tuple(each for each in kept if each.first <= each.last)
    request.say("answers/dates.cancelled")
    if gone := [_days_of(each) for each in before if each not in seat.absences]:
        notify(match, _masters_to_tell(request), "master/absences.cancelled", power=seat.power, absences=gone)


def _days_used(match: Match, seat: Seat) -> timedelta:
    """Adds up a player's absences, with those of any seat that they have had in the game before."""
    own = (each for each in match.seats if same_mailbox(each.address, seat.address))
    return _total(absence for each in own for absence in each.absences)


def _total(absences: Iterable[Absence]) -> timedelta:
    return sum((each.length for each in absences), timedelta())


def _masters_to_tell(request: Request) -> list[Seat]:
    """Returns the masters who have no stake in the game. When a player is away is of use to a rival."""
    return [seat for seat in seat_masters(request.match) if request.match.disclosure(seat).everything]


def _days_of(absence: Absence) -> list[datetime]:
    """Returns the first and the last day as moments, which a mail's stored draft can hold."""
    return [datetime.combine(day, time()) for day in (absence.first, absence.last)]
