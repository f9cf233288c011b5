"""Real games through the real daemon process, while it is killed and its connections are cut.

SOAK_FAULTS sets the number of faults; `make soak` asks for 1,000.
"""

import os
import re
import threading
from collections import Counter
from datetime import UTC, datetime
from queue import SimpleQueue
from random import Random

import pytest
from sqlalchemy import func, select

from gm.demo.server import HOST, EmbeddedServer
from gm.judge.console import match_named
from gm.store.post import Posted, Received
from tests.campaign import letters
from tests.club import JUDGE, PASSWORD, Club
from tests.faults.processes import DaemonProcess
from tests.faults.relay import Relay

FAULTS = int(os.environ.get("SOAK_FAULTS", "30"))
GAMES = {"open": "standard", "dark": "blind"}


class Soak:
    """An open and a blind game of two years, played side by side."""

    def __init__(self, folder, daemons=1, **tables):
        self.server = EmbeddedServer({JUDGE: PASSWORD})
        self.server.start()
        self.relays = {"imap": Relay(self.server.imap_port), "smtp": Relay(self.server.smtp_port)}
        tables |= {
            name: {"host": HOST, "port": each.port, "security": "none"} for name, each in self.relays.items()
        }
        tables["imap"] |= {"user": JUDGE, "password": PASSWORD, "poll": "0.1s"}
        self.club = Club(folder, server=self.server, start=datetime.now(UTC), **tables)
        for name, variant in GAMES.items():
            self.club.start(name, variant=variant, early="complete", delay="0s", end_year=1902)
        self.club.stop_daemon()
        self.lines, self.faults, self.gone = SimpleQueue(), Counter(), []
        self.daemons = [DaemonProcess(self.club.config, self.lines) for _ in range(daemons)]
        self._written, self._posted = set(), 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in self.daemons:
            each.kill()
        for each in self.relays.values():
            each.close()
        self.club.close()
        self.server.stop()

    def play(self, disturb=lambda: None):
        def step():
            disturb()
            return self._write()

        # Each phase gets the whole of the patience.
        while not self._write():
            written = len(self._written)
            self.daemons[0].until(lambda written=written: step() or len(self._written) > written)
        return self

    def _write(self):
        """The players answer once all is quiet. Returns whether both games are over."""
        club = self.club
        with club.office.database.reading() as session:
            waiting = [select(func.count()).where(table.state == "waiting") for table in (Received, Posted)]
            if (
                any(map(session.scalar, waiting))
                or session.scalar(select(func.count(Received.id))) < self._posted
            ):
                return False
            finished = []
            for name in GAMES:
                match = match_named(club.office, session, name)
                finished.append(match.finished)
                if not match.finished and (name, match.phase) not in self._written:
                    self._written.add((name, match.phase))
                    club.name = name
                    for power, text in letters(match, "Germany").items():
                        club.post(power, text)
                        self._posted += 1
        return all(finished)

    def strike(self, random):
        kind = random.choice(["kill", "kill", "imap", "smtp"])
        # Part of a step's time, so that faults fall inside transactions and not only between them.
        threading.Event().wait(random.random() * 0.02)
        self.faults[kind] += 1
        if kind == "kill":
            self.restart(0)
        else:
            self.relays[kind].cut()

    def restart(self, index):
        self.daemons[index].kill()
        self.gone.append(self.daemons[index])
        self.daemons[index] = DaemonProcess(self.club.config, self.lines)

    @property
    def steps(self):
        """The letters handled and mails sent so far."""
        return sum(
            " Sent " in line or " Letter " in line for each in self.gone + self.daemons for line in each.log
        )

    def outcome(self):
        """The final positions, and the mails. A copy must have the same Message-ID, and counts once."""
        mails = {}
        for mail in self.club.mails():
            undated = re.sub(r"\w+day \d+ \w+ \d{4}, \d\d:\d\d", "", mail.text)
            assert (
                mails.setdefault(mail.message["Message-ID"], (mail.to, mail.subject, undated))[2] == undated
            )
        self.copies = len(self.club.mails()) - len(mails)
        assert not any("Traceback" in line for each in self.gone + self.daemons for line in each.log)
        states = [self.club.state(name) for name in GAMES]
        return [(state["units"], state["centers"]) for state in states], Counter(mails.values())


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    with Soak(tmp_path_factory.mktemp("calm")) as soak:
        outcome = soak.play().outcome()
    assert soak.copies == 0
    return outcome, soak.steps


@pytest.mark.slow
def test_kills_and_cuts_change_nothing(tmp_path, undisturbed):
    expected, steps = undisturbed
    faults, copies, sitting = Counter(), 0, 0
    while faults.total() < FAULTS:
        random, sitting = Random(sitting), sitting + 1
        moments = sorted(random.sample(range(1, steps - 20), min(FAULTS - faults.total(), 50)))
        with Soak(tmp_path / str(sitting)) as soak:

            def disturb(soak=soak, moments=moments, random=random):
                if moments and soak.steps >= moments[0]:
                    moments.pop(0)
                    soak.strike(random)

            assert soak.play(disturb).outcome() == expected
            assert soak.copies <= soak.faults["kill"] + soak.faults["smtp"]
        faults, copies = faults + soak.faults, copies + soak.copies
    print(f"\n{dict(faults)} in {sitting} pairs of games; {copies} mails went twice")
    assert len(faults) == 3


def test_two_daemons_share_postgresql_and_one_carries_on_when_the_other_is_killed(
    tmp_path, undisturbed, new_postgres_database
):
    expected, steps = undisturbed
    with Soak(tmp_path, daemons=2, database={"url": new_postgres_database()}) as soak:
        first, second = soak.daemons

        def disturb():
            if soak.steps > steps / 2 and second.process.poll() is None:
                mails = soak.club.mails()
                assert len({mail.message["Message-ID"] for mail in mails}) == len(mails)
                second.kill()

        assert soak.play(disturb).outcome() == expected
    assert soak.copies <= 1
    handled = [re.findall(r"Letter (\d+) ", "".join(each.log)) for each in (first, second)]
    assert all(handled) and not set(handled[0]) & set(handled[1])
