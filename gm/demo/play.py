"""Plays one game on the embedded server, from its first mail to its last."""

import re
import smtplib
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path
from random import Random

import typer

from gm.board_folder import BoardFolder
from gm.config import read_config
from gm.daemon import Daemon
from gm.demo.archive import Archive
from gm.demo.players import letter_text, reply_to
from gm.demo.server import HOST, Delivery, EmbeddedServer
from gm.errors import UserError
from gm.game.course import reports_of
from gm.judge.console import match_named
from gm.judge.office import Office
from gm.judge.play.create import Entrant, create_game, game_settings
from gm.judge.play.remembered import recent_turns
from gm.judge.post.reply_tags import tag_in
from gm.mail.incoming import read_message
from gm.notation.names import read_power
from gm.rules.phase import Phase
from gm.rules.units import Power
from gm.store.post import Posted, State

GAME, JUDGE, MASTER, PASSWORD = "demo", "judge@example.net", "gm@example.org", "diplomacy"


def run_demo(
    variant: str,
    out: Path,
    seat: str | None,
    years: int | None,
    ports: tuple[int, int],
    stop: threading.Event,
    board_name: str,
    boards: Path | None,
) -> None:
    """Plays a demo game until it ends or `stop` is set, and saves its mail in `out`.

    With `seat`, a person plays that power from a mail program. `ports` are those of IMAP and SMTP.
    """
    try:
        board = BoardFolder(boards).find(board_name.lower())
    except ValueError as error:
        raise UserError(f"--board: {error}") from None
    addresses = _addresses(board.powers)
    human = read_power(seat, board) if seat else None
    if seat and human is None:
        raise UserError(f"--seat: {seat!r} is not a power; they are {', '.join(board.powers)}.")
    options = {
        "variant": variant,
        "board": board.key,
        "early": "complete",
        "delay": "5s" if human else "0s",
        "end_year": years and board.first_year + years - 1,
    }
    with ExitStack() as stack:
        accounts = dict.fromkeys([JUDGE, MASTER, *addresses.values()], PASSWORD)
        server = stack.enter_context(EmbeddedServer(accounts, imap_port=ports[0], smtp_port=ports[1]))
        office = _office(server, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        stack.callback(office.database.close)
        settings = game_settings(office, options)
        archive = Archive(out, office.templates)
        with office.database.writing() as session:
            entrants = [Entrant(address, power) for power, address in addresses.items()]
            create_game(office, session, GAME, settings, entrants, "the demo")
        daemon = Daemon(office)
        stack.callback(daemon.close)
        # The first reading passes over what is in the mailbox, so it must come before any reply.
        daemon.run_once()
        daemon.start()
        if human:
            login = {"host": HOST, "address": addresses[human], "password": PASSWORD}
            advice = office.templates.render("demo/settings.txt", server=server, power=human, **login)
            typer.echo(advice + "\n")
        robots = {address: power for power, address in addresses.items() if power != human}
        _DemoGame(office, server, robots, archive).play(stop, stay=human is not None)
    summary = f"{archive.count} messages are in {out}. Open {archive.finish()} in a browser to read them."
    typer.secho(f"\n{summary}", bold=True)


def _addresses(powers: tuple[Power, ...]) -> dict[Power, str]:
    """Gives each power a mailbox: by its name where that is plain English letters, or else by its number."""
    return {
        power: (power.lower().replace(" ", "-") if re.fullmatch("[A-Za-z ]+", power) else f"player{number}")
        + "@example.org"
        for number, power in enumerate(powers, 1)
    }


def _office(server: EmbeddedServer, folder: Path) -> Office:
    where = {"host": HOST, "security": "none"}
    tables = {
        "judge": {"address": JUDGE, "masters": [MASTER]},
        "imap": {**where, "port": server.imap_port, "user": JUDGE, "password": PASSWORD, "poll": "0.3s"},
        "smtp": {**where, "port": server.smtp_port},
        "limits": {"letters_per_hour": 10_000},
    }
    return Office.open(read_config(tables, folder))


class _DemoGame:
    """The demo's players. Each answers the first mail that asks it for a phase's orders."""

    def __init__(
        self, office: Office, server: EmbeddedServer, players: dict[str, Power], archive: Archive
    ) -> None:
        self._office, self._server, self._players, self._archive = office, server, players, archive
        self._answered: set[tuple[Power, Phase]] = set()
        self._shown = ""

    def play(self, stop: threading.Event, stay: bool) -> None:
        """Saves and answers each mail that is sent, until the game ends or `stop` is set.

        With `stay`, the server stays up after the end, for a person who has yet to fetch the last mail.
        """
        while not stop.wait(0.05):
            over = self._show_progress()
            for delivery in self._server.sent[self._archive.count :]:
                self._archive.add(delivery)
                self._answer(delivery)
            if over and not stay:
                return

    def _show_progress(self) -> bool:
        """Prints the centre counts at each new phase. Returns whether the game is over and its mail gone."""
        with self._office.database.reading() as session:
            match = match_named(self._office, session, GAME)
            title = "The end" if match.finished else str(match.phase)
            if title != self._shown:
                self._shown, counts = title, match.course.position.counts
                centers = "  ".join(f"{power} {counts[power]}" for power in match.board.powers)
                typer.echo(f"{title:<22}{centers}")
            return match.finished and session.query(Posted).filter_by(state=State.WAITING).first() is None

    def _answer(self, delivery: Delivery) -> None:
        power = self._players.get(delivery.to)
        tag = tag_in(read_message(delivery.raw), JUDGE)
        if power is None or tag is None or tag.phase is None:
            return
        if tag.press or (power, tag.phase) in self._answered:
            return
        with self._office.database.reading() as session:
            match = match_named(self._office, session, GAME)
            view, asked = match.view(power), match.under_way and tag.phase == match.phase
            past = reports_of(recent_turns(match), match.options.variant, power)
        if asked and view.has_choice:
            self._answered.add((power, tag.phase))
            text = letter_text(self._office.templates, view, past, Random(f"{power} {tag.phase}"))
            with smtplib.SMTP(HOST, self._server.smtp_port, "localhost") as smtp:
                smtp.sendmail(delivery.to, [JUDGE], reply_to(delivery.raw, delivery.to, text))
