"""A judge on the embedded IMAP and SMTP server, with a clock that the test moves, and its players."""

import shutil
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import cached_property
from io import BytesIO, TextIOWrapper
from itertools import count
from random import Random
from unittest.mock import patch

import tomli_w

from gm.cli import main
from gm.computer.player import LOW_EFFORT
from gm.config import load_config
from gm.daemon import Daemon
from gm.demo.buttons import buttons_in
from gm.demo.players import reply_to
from gm.demo.server import HOST, EmbeddedServer
from gm.game.course import Course
from gm.game.deadlines import reading_margin
from gm.judge.console import match_named
from gm.judge.office import Office
from gm.judge.play.create import Entrant, create_game, game_settings
from gm.judge.play.schedule import phase_length
from gm.judge.status.overview import game_json
from gm.rules.board import load_board
from gm.rules.phase import Phase
from gm.rules.position import Position
from gm.rules.units import Kind, Unit

JUDGE, GM, PASSWORD = "judge@example.net", "gm@example.org", "mailbox-secret"
BOARD = load_board()
POWERS = BOARD.powers
START = datetime(2025, 3, 3, 12, tzinfo=UTC)  # a Monday
SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
VOUCHED = "mx.example.net"


def address(who):
    return who if "@" in who else f"{who.lower()}@example.org"


def position(units, phase="S1901M", centers=None):
    """`units` and `centers` are by power, as in {"France": "A par, F bre"} and {"France": "par bre"}."""
    standing = [
        Unit(power, Kind(each[0]), each[2:]) for power, own in units.items() for each in own.split(", ")
    ]
    owners = dict(Position.opening(BOARD).centers)
    for power, own in (centers or {}).items():
        owners = {at: owner for at, owner in owners.items() if owner != power} | dict.fromkeys(
            own.split(), power
        )
    return Position(BOARD, Phase.from_code(phase), {unit.province: unit for unit in standing}, owners)


@dataclass
class Mail:
    to: str
    raw: bytes

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def subject(self):
        return str(self.message["Subject"])

    @cached_property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @cached_property
    def buttons(self):
        """The letter that each button opens (`to`, `subject`, `body`), by its label."""
        return buttons_in(self.html)

    def button(self, label):
        """The one button with this label, or whose label begins so."""
        found = (
            [label] if label in self.buttons else [each for each in self.buttons if each.startswith(label)]
        )
        assert len(found) == 1, f"{label!r} among {list(self.buttons)} in {self}"
        return self.buttons[found[0]]

    @property
    def files(self):
        return {
            part.get_filename(): part.get_payload(decode=True)
            for part in self.message.walk()
            if part.get_filename()
        }

    @property
    def is_press(self):
        return "(via the judge)" in self.message["From"] or "Press for you" in self.subject

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<to {self.to}: {self.subject}\n{self.text}>"


class Club:
    fog = "blind"
    """The variant in which it plays the stories of tests/fog."""

    def __init__(self, folder, empty_database=None, server=None, start=START, seed=0, **tables):
        self.folder, self.now, self.name = folder, start, "test"
        folder.mkdir(exist_ok=True)
        if empty_database:
            shutil.copy(empty_database, folder / "gm.db")
        self._own_server = server is None
        self.server = server or EmbeddedServer({JUDGE: PASSWORD}, lambda: self.now)
        self._mails, self._ids = [], count(seed)
        self.tables = {
            "judge": {
                "address": JUDGE,
                "masters": [GM],
                "maps": False,
                "trusted_results": [VOUCHED],
                "computer_effort": LOW_EFFORT,
            },
            # So that each letter of press has a reply to look at, and a test's newcomer needs no invitation.
            "defaults": {"press_receipts": "always", "entry": "open"},
        }
        if self._own_server:
            self.server.start()
            where = {"host": HOST, "security": "none"}
            self.tables["imap"] = {
                **where,
                "port": self.server.imap_port,
                "user": JUDGE,
                "password": PASSWORD,
            }
            self.tables["smtp"] = {**where, "port": self.server.smtp_port}
        self.daemon = None
        self.configure(**tables)

    def configure(self, **tables):
        """Change config.toml, and start the daemon afresh."""
        for name, table in tables.items():
            self.tables[name] = self.tables.get(name, {}) | table
        self.config = self.folder / "config.toml"
        self.config.write_text(tomli_w.dumps(self.tables))
        self.stop_daemon()
        self.office = Office.open(load_config(self.config), lambda: self.now, Random(next(self._ids)))
        self.daemon = Daemon(self.office)

    def stop_daemon(self):
        if self.daemon:
            self.daemon.close()
            self.office.database.close()
            self.daemon = None

    def close(self):
        self.stop_daemon()
        if self._own_server:
            self.server.stop()

    # The GM

    def start(self, *arguments, **options):
        """Make a game as `create` does, and send its welcomes."""
        self.create(*arguments, **options)
        return self.run()

    def create(self, name="test", players=POWERS, at=None, computers=(), unplayed=(), **options):
        """Make a game. `players` may give addresses; `at` is a first position."""
        self.name = name
        addresses = players if isinstance(players, dict) else {power: address(power) for power in players}
        entrants = [Entrant(each, power) for power, each in addresses.items()]
        opening = patch.object(Course, "opening", lambda _: Course(at)) if at else nullcontext()
        with opening, self.office.database.writing() as session:
            settings = game_settings(self.office, options)
            create_game(
                self.office,
                session,
                name,
                settings,
                entrants,
                "a test",
                computers=computers,
                unplayed=unplayed,
            )

    def gm(self, *arguments, status=0):
        """Run a command of the command line, and return what it printed."""
        stream = TextIOWrapper(BytesIO(), encoding="utf-8", write_through=True)
        argv = ["gm", "--config", str(self.config), *map(str, arguments)]
        code = 0
        with patch("sys.argv", argv), patch("gm.judge.office.wall_clock", lambda: self.now):
            try:
                # The test run keeps its own Ctrl-C.
                with redirect_stdout(stream), redirect_stderr(stream), patch("signal.signal"):
                    main()
            except SystemExit as stop:
                code = stop.code or 0
        printed = stream.buffer.getvalue().decode() + (code if isinstance(code, str) else "")
        assert (1 if isinstance(code, str) else code) == status, printed
        return printed

    def back_up(self):
        (self.folder / "copy").unlink(missing_ok=True)
        self.gm("backup", self.folder / "copy")

    def restore(self):
        """Put the last backup in the database's place, as the manual says to."""
        self.stop_daemon()
        for file in self.folder.glob("gm.db*"):
            file.unlink()
        shutil.copy(self.folder / "copy", self.folder / "gm.db")
        self.configure()

    @contextmanager
    def match(self, name=None):
        with self.office.database.reading() as session:
            yield match_named(self.office, session, name or self.name)

    def state(self, name=None):
        with self.match(name) as match:
            return game_json(match)

    @property
    def phase(self):
        return self.state()["phase"]

    @property
    def deadline(self):
        return datetime.fromisoformat(self.state()["deadline"])

    @property
    def phase_length(self):
        with self.match() as match:
            return phase_length(match)

    def orders(self, power):
        return self.state()["orders"].get(power, [])

    # The daemon and the clock

    def run(self, faults=False):
        """One round of the daemon. Returns the mail that it sent."""
        before = len(self.server.sent)
        found = self.daemon.run_once()
        assert bool(found) == faults, found
        return self.mails()[before:]

    def wait(self, **duration):
        self.now += timedelta(**duration)
        return self.run()

    def pass_deadline(self):
        self.now = self.deadline + reading_margin(self.phase_length)
        return self.run()

    def play(self, **letters):
        """These powers write, and the GM runs the phase. Returns each one's results."""
        for power, text in letters.items():
            self.post(power, text)
        self.post(GM, "PROCESS")
        return {
            mail.to.partition("@")[0].title(): mail for mail in self.run() if b"auto-generated" in mail.raw
        }

    # The players

    def mails(self, who=None):
        self._mails += [Mail(each.to, each.raw) for each in self.server.sent[len(self._mails) :]]
        return [mail for mail in self._mails if who is None or mail.to == address(who)]

    def last(self, who):
        return self.mails(who)[-1]

    def letter(self, who, text, to=None, headers=(), subject="Orders"):
        """A reply to the mail `to`, by default the newest that is not press. With False, a new letter."""
        if to is None:
            mine = (each for each in reversed(self.mails(who)) if f"[{self.name}]" in each.subject)
            to = next(each for each in mine if not each.is_press)
        if to:
            raw = reply_to(to.raw, address(who), text)
        else:
            message = EmailMessage(policy.SMTP)
            message["From"], message["To"], message["Subject"] = address(who), JUDGE, subject
            message["Message-ID"] = f"<{next(self._ids)}@example.org>"
            message.set_content(text)
            raw = message.as_bytes()
        return "".join(f"{line}\r\n" for line in headers).encode() + raw

    def deliver(self, raw, **where):
        self.server.deliver(JUDGE, raw, **where)

    def post(self, who, text, **how):
        self.deliver(self.letter(who, text, **how))

    def send(self, who, text, **how):
        """Write, and return all the mail that it causes."""
        self.post(who, text, **how)
        return self.run()

    def tap(self, who, mail, label, edit=str):
        """Tap a button, send its letter after any `edit` of its body, and return the mail that it causes."""
        opened = mail.button(label)
        self.deliver(replace(opened, body=edit(opened.body)).sent_by(address(who)))
        return self.run()

    def write(self, who, text, **how):
        """Write, and return the one reply."""
        mails = self.send(who, text, **how)
        (reply,) = [each for each in mails if each.to == address(who) and b"auto-replied" in each.raw]
        return reply


def vouched(who, outcome="pass", server=VOUCHED):
    return [
        f"Authentication-Results: {server}; dmarc={outcome} header.from={address(who).rpartition('@')[2]}"
    ]


def to(mails, who):
    """The one mail of these that went to someone."""
    (mail,) = [each for each in mails if each.to == address(who)]
    return mail


def recipients(mails):
    return sorted(mail.to.partition("@")[0] for mail in mails)
