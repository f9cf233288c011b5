"""Which mail the command line keeps from a GM who plays."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.stakes import STAKES, AddressBook, Person, games_with_playing_gm
from gm.mail.mime.addresses import mailbox_of
from gm.store.codec import Unreadable
from gm.store.games import select_games
from gm.store.post import Posted, Received, State
from gm.store.seats import Alias, Role, Seat

_Mail = TypeVar("_Mail", Received, Posted)


class PrivateMail:
    """Other people's mail in a game that a GM plays or has played. It stays private after the end."""

    def __init__(self, office: Office, session: Session) -> None:
        self._session, self._book = session, AddressBook(session)
        self._matches = {game.id: Match(office, session, game) for game in session.scalars(select_games())}
        self._unfinished = games_with_playing_gm(session, office.config.judge.masters)
        self._players: dict[int, set[Person]] = {}

    @property
    def played_games(self) -> list[Match]:
        """The games that have such mail."""
        return [match for game_id, match in self._matches.items() if self._playing_masters(game_id)]

    def sift(self, mails: Iterable[_Mail], limit: int, truth: bool) -> tuple[list[_Mail], list[Match]]:
        """Returns the first so many that may be shown, and the games whose secrets are among them."""
        shown = list(islice((each for each in mails if truth or not self.games_hiding(each)), limit))
        return shown, [match for each in shown for match in self.games_hiding(each)]

    def games_hiding(self, mail: Received | Posted) -> list[Match]:
        """Lists the games whose secrets a mail may hold. One of no known game may hold any game's."""
        games = [mail.game_id] if mail.game_id else sorted(self._unfinished)
        return [self._matches[each] for each in games if self._is_hidden(mail, each)]

    def _is_hidden(self, mail: Received | Posted, game_id: int) -> bool:
        playing = self._playing_masters(game_id)
        address = mail.to if isinstance(mail, Posted) else mail.sender
        if all(each.has_address(address) for each in playing):
            return False
        if mail.game_id or mail.seat_id or not address:
            return True
        # A bounce, or a letter that has not been dealt with, may be about anyone.
        is_strangers = isinstance(mail, Posted) or mail.state == State.REFUSED
        return not is_strangers or mailbox_of(address) in self._seated.get(game_id, ())

    def _playing_masters(self, game_id: int) -> set[Person]:
        if game_id not in self._players:
            match = self._matches[game_id]
            try:
                masters = match.all_masters
            except Unreadable:
                masters = match.office.config.judge.masters
            seats = self._session.execute(
                select(Seat.id, Seat.address).where(Seat.game_id == game_id, Seat.role.in_(STAKES))
            ).all()
            people = map(self._book.person, masters)
            self._players[game_id] = {each for each in people if any(each.holds(*seat) for seat in seats)}
        return self._players[game_id]

    @cached_property
    def _seated(self) -> dict[int, set[str]]:
        """The mailboxes of those who take part in each game, or did."""
        own = select(Seat.game_id, Seat.address).where(Seat.role != Role.APPLICANT)
        kept = select(Seat.game_id, Alias.address).join_from(Alias, Seat)
        seated: dict[int, set[str]] = {}
        for game_id, address in self._session.execute(own.union(kept)):
            seated.setdefault(game_id, set()).add(mailbox_of(address))
        return seated
