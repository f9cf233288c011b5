"""What the command line may show of a game. A GM who plays is a player there too."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlalchemy import select

from gm.judge.disclosure import Disclosure
from gm.judge.match import COMMAND_LINE, Match
from gm.judge.office import Office
from gm.judge.stakes import STAKES
from gm.rules.units import Power
from gm.store.games import Action
from gm.store.seats import Role, Seat

TRUTH_FLAG = "--truth"
"""Who did it, in the log, when a GM who plays has looked at secrets."""


@dataclass(frozen=True, slots=True)
class Sight:
    reader: Disclosure
    seats: tuple[Seat, ...] = ()
    """The reader's own."""
    addresses: tuple[str, ...] = ()
    """Those under which the reader is a GM."""

    @property
    def is_whole(self) -> bool:
        return self.reader.everything

    def has_seat(self, seat: Seat) -> bool:
        """Whether it shows what only that seat's owner knows."""
        return self.is_whole or seat in self.seats

    def has_power(self, power: Power | None) -> bool:
        """Whether it shows what only that power's player knows."""
        return self.is_whole or any(seat.plays == power for seat in self.seats if seat.plays)


def whole_sight(match: Match) -> Sight:
    return Sight(replace(match.public, everything=True))


def sight_of(match: Match, truth: bool = False) -> Sight:
    """Returns what the command line may show. With `truth` that is all, and the caller records the look.

    If two GMs play there is no telling which of them is asking, so it is only what is public.
    """
    if truth or match.finished:
        return whole_sight(match)
    held = {each: seats for each in match.all_masters if (seats := match.seats_held_by(each, *STAKES))}
    if not held:
        return whole_sight(match)
    seats = next(iter(held.values()))
    if any(set(each) != set(seats) for each in held.values()):
        return Sight(match.public)
    return Sight(replace(match.public, power=seats[0].plays), tuple(seats), tuple(held))


def record_look(match: Match, command: str) -> None:
    """Notes in the game's log that a GM who plays has seen secrets."""
    match.record(TRUTH_FLAG, f"saw secrets in {match.phase}, with gm {command}")


def record_looks(office: Office, game_ids: Iterable[int], command: str) -> None:
    """Records a look at some games, in a transaction of its own."""
    with office.database.writing() as session:
        for each in game_ids:
            record_look(Match.numbered(office, session, each), command)


def looks_of(match: Match) -> list[str]:
    """Lists the times that a GM who plays saw secrets, or could have, without repeats."""
    looks = [each.what for each in _log_of(match) if each.who == TRUTH_FLAG]
    powers_held = (
        [seat for seat in match.seats_held_by(each, *Role) if seat.power] for each in match.all_masters
    )
    if any(len(seats) > 1 for seats in powers_held):
        looks.append("left a power and took one again, and could see secrets in between")
    return list(dict.fromkeys(looks))


def visible_log(match: Match, sight: Sight) -> list[Action]:
    """Returns a game's log. A GM who plays gets the looks, and their own acts unless seats are secret."""
    own = (COMMAND_LINE, *sight.addresses) if sight.reader.players else ()
    return [each for each in _log_of(match) if sight.is_whole or each.who in (TRUTH_FLAG, *own)]


def _log_of(match: Match) -> Iterable[Action]:
    return match.session.scalars(select(Action).where(Action.game_id == match.game.id).order_by(Action.id))
