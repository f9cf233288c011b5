"""Which seats get press, and which of its readers have no player."""

from gm.judge.match import Match
from gm.judge.post.recipients import gather_audience, neutral_masters
from gm.letters.readers import GM
from gm.store.seats import Seat


def readers_of(match: Match, to: tuple[str, ...]) -> list[Seat]:
    """Lists the seats that get press for these addressees. A GM who plays does not read the GM's."""
    if not to:
        return gather_audience(match)
    players = [seat for seat in match.players if seat.power in to]
    return list(dict.fromkeys(players + (neutral_masters(match) if GM in to else [])))


def vacant_among(match: Match, to: tuple[str, ...]) -> list[str]:
    """Lists the addressees that nobody plays, if everyone may know that."""
    powers, computers = match.board.powers if match.public.seats else (), computers_among(match, to)
    return [each for each in to if each in powers and not match.player(each) and each not in computers]


def computers_among(match: Match, to: tuple[str, ...]) -> list[str]:
    """Lists the addressees that have the computer for their only player, if everyone may know that.

    In the fog they are those that the welcome named.
    """
    if not match.public.seats:
        return [each for each in to if each in match.game.first_computers and match.game.first_course is None]
    return [each for each in to if each in match.computers and not match.player(each)]
