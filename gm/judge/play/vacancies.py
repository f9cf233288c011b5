"""Missed deadlines, vacant seats and their new players."""

from gm.judge.match import JUDGE, Match
from gm.judge.play.deals import deals_of
from gm.judge.play.excuses import excused
from gm.judge.play.schedule import choosers, has_sent
from gm.judge.play.welcome import welcome
from gm.judge.post.outbox import notify, post, tell_masters
from gm.judge.post.recipients import gather_audience
from gm.rules.units import Power
from gm.store.seats import Role, Seat


def count_misses(match: Match, at_deadline: bool) -> list[Seat]:
    """Counts a miss against each silent player whom the post does not excuse, and returns them.

    A run before the deadline counts none. The round notes who kept its deadline and who missed it.
    """
    counts = match.public.counts_miss(match.phase.stage)
    sent, silent = [], []
    for power, seat in choosers(match).items():
        if has_sent(match, power, seat):
            seat.keep_deadline()
            sent.append(seat)
        elif at_deadline and counts:
            silent.append(seat)
    forgiven = excused(match, silent)
    for seat in silent:
        if seat in forgiven:
            match.record(JUDGE, f"counted no miss against {seat.power}, whose mail was in trouble")
        else:
            seat.miss()
    missed = [seat for seat in silent if seat not in forgiven]
    if counts:
        match.round.note_attendance({seat.id: seat in sent for seat in sent + missed})
    return missed


def drop_out(match: Match, seat: Seat) -> None:
    """Vacates a seat that has missed too often, or puts it in civil disorder. Its orders stay on file."""
    options, power = match.options, seat.power or ""
    match.record(JUDGE, f"{power} missed {seat.misses} deadlines in a row")
    seat.drop_out(keeps_power=not options.standbys)
    post(match, seat, "notices/seats.lapsed", power=power, misses=seat.misses, vacated=options.standbys)
    tell_masters(match, "master/notices.lapsed", power=power, address=seat.address, vacated=options.standbys)


def announce_vacancies(match: Match, powers: list[Power]) -> None:
    """Fills these powers' seats from the standbys, and tells the table of the rest, if it may know."""
    _report_passed_over(match, powers)
    if not match.public.seats:
        return
    fill_vacancies(match)
    position = match.course.position
    left = [
        each
        for each in powers
        if not (position.is_out(each) or each in match.game.computers)
        and ((seat := match.player(each)) is None or seat.in_disorder)
    ]
    if left:
        told = [seat for seat in gather_audience(match) if not match.disclosure(seat).everything]
        notify(match, told, "open/seats.vacant", powers=left, standbys=match.options.standbys)


def _report_passed_over(match: Match, powers: list[Power]) -> None:
    """Tells the GM of the standbys whose turn it is, and who get none of these powers."""
    alive = [each for each in powers if each in match.contenders and each not in match.game.computers]
    takes_standbys, vacant, passed = match.options.standbys, len(vacancies(match)), []
    for seat in match.seats_in(Role.STANDBY):
        if not vacant:
            break
        if takes_standbys and seat.gets_mail:
            vacant -= 1
        else:
            passed.append(seat.address)
    if alive and passed:
        tell_masters(
            match, "master/entry.passed_over", addresses=passed, powers=alive, standbys=takes_standbys
        )


def vacancies(match: Match) -> list[Power]:
    return [power for power in match.contenders if not match.is_taken(power)]


def fill_vacancies(match: Match) -> None:
    """Gives vacant powers to the standbys in turn. One who had a power gets that one back."""
    if not match.options.standbys or not match.under_way:
        return
    standbys = [seat for seat in match.seats_in(Role.STANDBY) if seat.gets_mail]
    vacant = vacancies(match) if standbys else []
    for seat in standbys[: len(vacant)]:
        had = [each.power for each in match.seats if each.address == seat.address]
        power = next((each for each in vacant if each in had), vacant[0])
        vacant.remove(power)
        match.record(JUDGE, f"gave {power} to the standby {seat.address}")
        take_over(match, seat, power)


def give_back(match: Match, seat: Seat) -> bool:
    """Gives a player who dropped out their power again, if it is free and alive. Returns whether it was."""
    if (
        seat.role != Role.DROPPED
        or not match.under_way
        or seat.power not in vacancies(match)
        or match.seat_at(seat.address)
    ):
        return False
    seat.come_back()
    match.round.share_grace(seat.power or "")
    match.record(JUDGE, f"gave {seat.power} back to {seat.address}")
    if match.public.seats:
        others = [each for each in gather_audience(match) if each is not seat]
        notify(match, others, "open/seats.back", power=seat.power)
    return True


def take_over(match: Match, seat: Seat, power: Power) -> None:
    """Gives a power to a new player. The orders on file stand until changed, and any grace is theirs too.

    What the computer had chosen was never on file, and no longer counts.
    """
    match.game.unseat_computer(power)
    seat.take_power(power)
    seat.change_key(match.office.derive("key", seat.key))
    match.round.share_grace(power)
    welcome(match, seat, replacement=True)
    if match.public.seats:
        deals = deals_of(match, power)
        for other in (each for each in gather_audience(match) if each is not seat):
            is_named = match.public.players and match.disclosure(other).addresses
            has_deals = any(other.plays in each.powers for each in deals)
            address = seat.address if is_named else None
            post(match, other, "open/seats.filled", power=power, address=address, has_deals=has_deals)
