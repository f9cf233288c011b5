"""CREATE: making a game by mail."""

from sqlalchemy.orm import Session

from gm.errors import UserError
from gm.game.options import read_options
from gm.judge.commands.request import Refused, Request
from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.play.create import (
    Entrant,
    create_game,
    game_settings,
    places_left,
)
from gm.judge.play.entry import invitation_to
from gm.judge.post.outbox import PLAIN, Extras, post
from gm.letters.parts import NewGame
from gm.mail.mime.addresses import read_address
from gm.notation.names import read_powers
from gm.rules.board import Board
from gm.rules.units import Power
from gm.store.seats import Role


def create(request: Request, command: NewGame) -> None:
    """Makes a game, for one of the judge's own masters who wrote in the thread of another."""
    office, address = request.match.office, request.own_seat().address
    if not office.is_master(address):
        raise request.refusal("master/table.judges_masters_only")
    try:
        name = create_by_mail(office, request.match.session, command, address, PLAIN)
    except UserError as error:
        raise Refused(office.templates.say("master/table.not_made", fault=str(error))) from None
    request.say("answers/seats.elsewhere", name=name)


def create_by_mail(office: Office, session: Session, command: NewGame, who: str, extras: Extras) -> str:
    """Makes the game that a CREATE describes and returns its name, or makes nothing and raises UserError.

    The master is told in a mail of the new game, so that a reply to it is about that game.
    """
    try:
        with session.begin_nested():
            match = _create(office, session, command, who)
    except ValueError as error:
        raise UserError(str(error)) from None
    seat = match.ensure_seat(who, Role.MASTER)
    post(
        match,
        seat,
        "master/table.made",
        extras,
        places=places_left(match),
        masters=match.game.masters,
        unread=command.unread[:20],
        invitation=None if match.started else invitation_to(match),
    )
    return match.game.name


def _create(office: Office, session: Session, plan: NewGame, who: str) -> Match:
    if plan.fault:
        raise ValueError(plan.fault)
    options = dict(plan.options)
    unplayed = options.pop("unplayed", "")
    masters, observers = [*map(read_address, plan.masters)], [*map(read_address, plan.observers)]
    settings = game_settings(office, options)
    board = read_options(settings).load_board()
    return create_game(
        office,
        session,
        plan.argument,
        settings,
        [Entrant.read(each, board) for each in plan.players],
        who,
        observers,
        masters=masters,
        unplayed=_powers_listed("unplayed", unplayed, board),
        computers=_powers_listed("computer", ", ".join(plan.computers), board),
    )


def _powers_listed(label: str, text: str, board: Board) -> tuple[Power, ...]:
    powers = read_powers(text, board) if text else ()
    if powers is None:
        raise ValueError(f"{label}: {text!r} is not a list of powers")
    return powers
