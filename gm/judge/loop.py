"""Letters and deadlines, taken as one sequence in the order in which they came."""

import logging
from collections.abc import Callable, Container, Sequence
from datetime import datetime
from functools import partial

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session, undefer

from gm.judge.intake.lost_mail import look_ahead
from gm.judge.intake.triage import triage
from gm.judge.match import JUDGE, Match
from gm.judge.office import Office
from gm.judge.play.computer_orders import Decision, Undecided
from gm.judge.play.when_due import run_due
from gm.judge.post.fetch import read_to
from gm.judge.post.inbox_queue import call_forward, set_aside
from gm.judge.post.long_letters import writing_with_letters_read
from gm.judge.post.opened_letter import OpenedLetter, open_letter
from gm.judge.post.outbox import notify
from gm.judge.post.recipients import seat_all_masters
from gm.judge.standings.results import read_ahead
from gm.letters.verbs import Verb
from gm.store.database import DATABASE_DOWN
from gm.store.games import Game, select_games
from gm.store.post import Received, State

log = logging.getLogger(__name__)

ATTEMPTS = 3
_BATCH = 20
_NO_FAULT = (Undecided, *DATABASE_DOWN)
_STILL_WAITING = select(Received).where(Received.id == bindparam("letter"), Received.state == State.WAITING)


def work(office: Office, progressed: Callable[[], bool] = lambda: True) -> list[Decision]:
    """Does all that the mail read so far allows. `progressed` is called after each step, and may say stop.

    A game that needs the computer's orders stalls, with its later letters, and the others go on.
    Returns what the computer must decide before those games can.
    """
    stalled: dict[int, Sequence[Decision]] = {}
    _work(office, progressed, stalled)
    return [each for decisions in stalled.values() for each in decisions]


def _work(office: Office, progressed: Callable[[], bool], stalled: dict[int, Sequence[Decision]]) -> None:
    has_looked = False
    while True:
        with office.database.reading() as session:
            letters, game_id = _next_steps(session, list(stalled))
        if not letters and game_id is None:
            return
        if not has_looked:
            look_ahead(office)
            has_looked = True
        for letter in letters:
            try:
                first_game = _handle(office, letter, stalled)
            except Undecided as need:
                first_game, stalled[need.game] = need.game, need.decisions
            if first_game in stalled:
                with office.database.writing() as session:
                    session.execute(
                        update(Received).where(Received.id == letter.id).values(game_id=first_game)
                    )
            elif first_game:
                game_id = first_game
                break
            if not progressed():
                return
        if game_id is not None and game_id not in stalled:
            try:
                _advance(office, game_id)
            except Undecided as need:
                stalled[game_id] = need.decisions
            if not progressed():
                return


def _next_steps(session: Session, stalled: list[int]) -> tuple[Sequence[Received], int | None]:
    """Returns the next letters, and the game that is due first, leaving out the stalled games."""
    horizon = read_to(session)
    if horizon is None:
        return (), None
    waiting = select(Received).where(Received.state == State.WAITING, Received.not_before <= horizon)
    due = select(Game.id).where(Game.read_by <= horizon)
    if stalled:
        waiting = waiting.where(Received.game_id.is_(None) | Received.game_id.not_in(stalled))
        due = due.where(Game.id.not_in(stalled))
    first = waiting.order_by(Received.arrived, Received.id).limit(_BATCH).options(undefer(Received.raw))
    return session.scalars(first).all(), session.scalar(due.order_by(Game.read_by, Game.id).limit(1))


def _handle(office: Office, letter: Received, stalled: Container[int]) -> int | None:
    """Handles a letter, or sets it aside if it keeps failing.

    Returns the game, if any, that must go first.
    """
    for attempt in range(1, ATTEMPTS + 1):
        try:
            with office.database.reading() as session:
                opened = open_letter(office, letter, session)
            if opened.is_long:
                opened.content.sentences()
            if opened.content.first(Verb.STANDINGS):
                read_ahead(office)
            return writing_with_letters_read(office.database, partial(_triage, office, opened, stalled))
        except _NO_FAULT:
            raise
        except Exception as error:
            log.error(
                "Letter %d failed (attempt %d): %r", letter.id, attempt, error, exc_info=attempt == ATTEMPTS
            )
            fault = type(error).__name__
    with office.database.writing() as session:
        set_aside(office, session, session.get_one(Received, letter.id), ATTEMPTS, fault)
    return None


def _triage(office: Office, opened: OpenedLetter, stalled: Container[int], session: Session) -> int | None:
    current = session.scalar(_STILL_WAITING, {"letter": opened.number})
    # Another daemon, or a command, may have been quicker.
    return triage(office, session, current, opened, stalled) if current else None


def _advance(office: Office, game_id: int) -> None:
    """Does what a game is due for, once the letters from before then are in.

    Pauses it if that keeps failing.
    """
    for attempt in range(1, ATTEMPTS + 1):
        try:
            with office.database.writing() as session:
                match = Match.numbered(office, session, game_id)
                due = match.game.due
                if (
                    due
                    and _has_come(match.game.read_by or due, read_to(session))
                    and not call_forward(session, game_id, due)
                ):
                    run_due(match, due)
            return
        except _NO_FAULT:
            raise
        except Exception as error:
            log.error(
                "Game %d failed (attempt %d): %r", game_id, attempt, error, exc_info=attempt == ATTEMPTS
            )
            fault = type(error).__name__
    _stop_game(office, game_id, fault)


def _has_come(due: datetime, horizon: datetime | None) -> bool:
    return horizon is not None and due <= horizon


def _stop_game(office: Office, game_id: int, fault: str) -> None:
    """Pauses a game that fails, so that it stops no other. The telling comes after, as it may fail too."""
    with office.database.writing() as session:
        match = Match(office, session, session.scalars(select_games().where(Game.id == game_id)).one())
        match.game.pause(match.now, f"the judge failed ({fault})")
        match.record(JUDGE, f"paused after a fault ({fault})")
    try:
        with office.database.writing() as session:
            match = Match.numbered(office, session, game_id)
            notify(match, seat_all_masters(match), "master/notices.broken", fault=fault)
    except Exception as error:
        log.error("The GM could not be told that game %d is paused: %r", game_id, error)
