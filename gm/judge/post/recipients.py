"""The seats that a mail about a game goes to."""

from gm.judge.match import Match
from gm.store.seats import Role, Seat


def seat_masters(match: Match) -> list[Seat]:
    """Gives a seat to each master who has none, since mail needs its key, and returns them all."""
    return [match.ensure_seat(address, Role.MASTER) for address in match.masters]


def seat_all_masters(match: Match) -> list[Seat]:
    """Returns the game's masters and the judge's, who both hear when the judge itself is at fault."""
    return [match.ensure_seat(address, Role.MASTER) for address in match.all_masters]


def neutral_masters(match: Match) -> list[Seat]:
    """Returns the masters who may read a player's private words, since they have no stake in the game.

    Where a vacancy is secret, one who has given up a power still counts as playing, or the change would tell.
    """

    def has_played(master: Seat) -> bool:
        return not match.public.seats and any(
            seat.power for seat in match.seats_held_by(master.address, *Role)
        )

    return [
        seat for seat in seat_masters(match) if match.disclosure(seat).everything and not has_played(seat)
    ]


def gather_audience(match: Match) -> list[Seat]:
    """Returns everyone who is told of what is public, after seating the masters."""
    watchers = (seat for seat in match.seats_in(Role.STANDBY, Role.OBSERVER) if seat.gets_mail)
    return list(dict.fromkeys([*match.players, *watchers, *seat_masters(match)]))
