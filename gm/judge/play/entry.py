"""Who may enter a game: its invitation, and those whom the GM has let in or ejected."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import quote

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm.judge.match import Match, options_of
from gm.judge.office import Office
from gm.letters.joining import codes_in, write_code
from gm.mail.mime.addresses import same_mailbox
from gm.store.codec import Unreadable
from gm.store.games import Game, Status, select_games
from gm.store.seats import Alias, Role

MOST_LISTED = 30
MOST_WATCHERS = 10
"""Once a game has this many observers and standbys, only the GM adds more."""
INVITATION = "master/entry.invitation"
"""The kind of mail that INVITE sends."""


@dataclass(frozen=True, slots=True)
class Invitation:
    code: str
    """Empty in an open game."""
    line: str
    judge: str
    """The address to which the line is sent."""
    link: str


def invitation_to(match: Match) -> Invitation:
    game, judge = match.game, match.office.config.judge.address
    code = "" if is_open(match) else _code_of(match.office, game)
    line = f"JOIN {game.name} {code}".rstrip()
    return Invitation(
        code, line, judge, f"mailto:{quote(judge, '@')}?subject={quote(line)}&body={quote(line)}"
    )


def is_open(match: Match) -> bool:
    return match.options.entry == "open"


def is_invited(match: Match, text: str) -> bool:
    """Whether a text holds the code of the game's present invitation."""
    return _code_of(match.office, match.game) in codes_in(text)


def game_invited_to(office: Office, session: Session, codes: set[str]) -> str | None:
    """Names the unfinished game whose present code is among these."""
    games = session.scalars(select_games().where(Game.status != Status.FINISHED)).all() if codes else ()
    return next((each.name for each in games if _code_of(office, each) in codes), None)


def _code_of(office: Office, game: Game) -> str:
    return write_code(int(office.derive("invitation", game.handle, game.invitation), 16))


def is_barred(match: Match, address: str) -> bool:
    return not match.is_master(address) and any(same_mailbox(address, each) for each in match.game.barred)


def may_enter(match: Match, address: str, watches: bool, text: str) -> bool:
    """Whether someone may watch, or else play or stand by, without the GM's word. `text` may hold a code."""
    return is_welcome(match, address, watches, text) and not is_one_too_many(match, address, watches)


def is_welcome(match: Match, address: str, watches: bool, text: str) -> bool:
    """Whether a game is open to someone, or they are invited or known there."""
    if is_barred(match, address):
        return False
    roles = (Role.PLAYER, Role.STANDBY, Role.OBSERVER) if watches else (Role.PLAYER, Role.STANDBY)
    is_known = any(each.address == address and (each.power or each.role in roles) for each in match.seats)
    return is_open(match) or is_known or match.is_master(address) or is_invited(match, text)


def is_one_too_many(match: Match, address: str, watches: bool) -> bool:
    """Whether someone would be a mailbox's second address in a game, or a watcher or standby past the limit.

    Each seat gets copies of the game's mail, out of a day's limit that all the games share.
    """
    is_in = any(each.address == address and (each.power or each.takes_part) for each in match.seats)
    if is_in or match.is_master(address):
        return False
    others = (each.address for each in match.seats if each.address != address and each.role != Role.MASTER)
    is_crowded = len(match.seats_in(Role.OBSERVER, Role.STANDBY)) >= MOST_WATCHERS
    return (is_crowded and (watches or match.started)) or any(same_mailbox(address, each) for each in others)


def bar(match: Match, address: str) -> None:
    """Keeps someone out, at this address and at any other from which they have written for a seat."""
    seats = [each.id for each in match.seats if each.address == address]
    aliases = match.session.scalars(select(Alias.address).where(Alias.seat_id.in_(seats)))
    match.game.set_barred((*match.game.barred, address, *aliases))


def lift_bar(match: Match, address: str) -> None:
    match.game.set_barred(each for each in match.game.barred if not same_mailbox(each, address))


def forming_games(session: Session) -> list[str]:
    """Names the games that are looking for players. Strangers may be told only of `open_games`."""
    return list(session.scalars(select(Game.name).where(Game.status == Status.FORMING).order_by(Game.id)))


def open_games(session: Session) -> list[str]:
    """Names the games that are looking for players, and take anyone."""
    names = []
    for game in session.scalars(select_games().where(Game.status == Status.FORMING)).all():
        with suppress(Unreadable):
            if options_of(game.settings).entry == "open":
                names.append(game.name)
    return names[:MOST_LISTED]
