"""The rules of one game, as parts/this_game.txt states them. See docs/templates.md."""

from dataclasses import dataclass
from datetime import timedelta

from gm.judge.match import Match
from gm.rules.units import Power
from gm.store.seats import Role, Seat


@dataclass(frozen=True, slots=True)
class ThisGame:
    """A game's options and its masters, which templates know as `rules`."""

    victory: int
    last_year: int | None
    dias: bool
    movement: timedelta
    retreat: timedelta
    adjustment: timedelta
    combined: bool
    grace: timedelta
    misses: int
    standbys: bool
    unplayed: list[Power]
    """Where a later player would be a secret, it has those that began unplayed."""
    computers: list[Power]
    """The computer's own powers, or in the same case those that it began with, if they may be named."""
    has_computers: bool
    people: list[Power]
    """The powers that are in neither of those lists."""
    masters: list[str]
    master_plays: bool | None
    """Whether any master plays a power. None if the reader may not be told."""
    masters_powers: dict[str, Power]
    """The power of each master who plays, if the reader may know who plays which."""


def this_game(match: Match, seat: Seat | None, at_start: bool = False) -> ThisGame:
    """Returns the `rules` of parts/this_game.txt, for a seat or for the public.

    A blind or anonymous game says whether a master plays only until it begins, and `at_start`. A later
    answer that differed would show whose seat had changed hands.
    """
    options, reader = match.options, match.disclosure(seat) if seat else match.public
    playing = {
        each: seats[0] for each in match.all_masters if (seats := match.seats_held_by(each, Role.PLAYER))
    }
    may_know = reader.players or at_start or not match.started
    named = match.started and may_know and reader.first_players and reader.addresses
    computers = match.game.computers if reader.seats or not match.started else match.game.first_computers
    # In the fog, those of an imported game would show who has been eliminated.
    may_name = reader.seats or match.game.first_course is None
    listed = [each for each in match.board.powers if may_name and each in computers]
    unplayed = match.unplayed if reader.seats else match.game.unplayed
    return ThisGame(
        victory=match.board.victory,
        last_year=options.end_year,
        dias=options.dias,
        movement=options.movement,
        retreat=options.retreat,
        adjustment=options.adjustment,
        combined=options.retreats == "combined",
        grace=options.grace,
        misses=options.misses,
        standbys=options.standbys,
        unplayed=list(unplayed),
        computers=listed,
        has_computers=bool(computers),
        people=[each for each in match.board.powers if each not in (*listed, *unplayed)],
        masters=list(match.masters) if reader.addresses else [],
        master_plays=bool(playing) if may_know else None,
        masters_powers={address: seat.power for address, seat in playing.items() if named and seat.power},
    )
