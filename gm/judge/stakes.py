"""Which seats a GM holds, under any address that is known to be theirs."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Text, select, type_coerce
from sqlalchemy.orm import Session

from gm.mail.mime.addresses import mailbox_of
from gm.store.codec import Unreadable, decode
from gm.store.games import Game, Status
from gm.store.seats import AddressMove, Alias, Role, Seat

STAKES = (Role.PLAYER, Role.STANDBY, Role.DROPPED)
"""The roles of those who play a power, or may yet."""

_KEPT = select(Seat.id, Seat.address, Alias.address).join_from(Alias, Seat)
_MOVES = select(AddressMove.old, AddressMove.new)
_UNFINISHED = select(Game.id, type_coerce(Game.masters, Text)).where(Game.status != Status.FINISHED)
_AT_STAKE = (
    select(Seat.game_id, Seat.id, Seat.address)
    .join_from(Seat, Game)
    .where(Game.status != Status.FINISHED, Seat.role.in_(STAKES))
)


@dataclass(frozen=True, slots=True)
class Person:
    """Someone, by all that we know of where they get mail."""

    mailboxes: frozenset[str]
    seat_ids: frozenset[int]
    """The seats that have kept one of those as another address."""

    def has_address(self, address: str | None) -> bool:
        return address is not None and mailbox_of(address) in self.mailboxes

    def holds(self, seat_id: int, address: str) -> bool:
        return seat_id in self.seat_ids or self.has_address(address)


class AddressBook:
    """The addresses that people have kept beside their own, or have moved to, in any game."""

    def __init__(self, session: Session) -> None:
        self._kept = [
            (seat, mailbox_of(own), mailbox_of(other)) for seat, own, other in session.execute(_KEPT)
        ]
        moves = [(mailbox_of(old), mailbox_of(new)) for old, new in session.execute(_MOVES)]
        # Nobody proves a kept address, so keeping someone else's ties only that one seat to them.
        self._links = [*((own, other) for _, own, other in self._kept), *moves, *((b, a) for a, b in moves)]

    def person(self, address: str) -> Person:
        own = {mailbox_of(address)}
        while more := {other for known, other in self._links if known in own} - own:
            own |= more
        return Person(frozenset(own), frozenset(seat for seat, _, other in self._kept if other in own))


def games_with_playing_gm(session: Session, judges_masters: Iterable[str]) -> set[int]:
    """Returns the ids of the unfinished games in which a GM has a stake."""
    book = AddressBook(session)
    everywhere = [book.person(each) for each in judges_masters]
    games = session.execute(_UNFINISHED)
    masters = {game: [*everywhere, *map(book.person, _own_masters(stored))] for game, stored in games}
    return {
        game
        for game, seat, address in session.execute(_AT_STAKE)
        if any(each.holds(seat, address) for each in masters[game])
    }


def _own_masters(stored: str) -> tuple[str, ...]:
    """Reads a game's own GMs. A game that is damaged has none, so that it fails alone."""
    try:
        return tuple(decode(stored))
    except Unreadable:
        return ()
