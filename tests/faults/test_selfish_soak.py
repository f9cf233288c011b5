"""One or two selfish players use every command and excuse against their table, while another game goes on.

The clock is the test's. SOAK_TABLES sets the number of tables; `make soak` asks for 30.
"""

import os
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import cycle
from random import Random

import pytest

from gm.letters.verbs import Verb
from tests.bounces import limit_notice, report
from tests.club import GM, MINUTE, POWERS, address, position
from tests.faults.test_post_soak import HOUR, WALKS

TABLES = int(os.environ.get("SOAK_TABLES", "2"))
DAY, PER_DAY = timedelta(days=1), 500
# The mailbox is read to a minute past a deadline.
SLACK = 2 * MINUTE
OTHERS = {power: f"{power.lower()}@example.com" for power in POWERS}
# A command that is not here is written as HELP shows it.
COMMANDS = {
    Verb.PRESS: "PRESS TO ALL\nHear me\nENDPRESS",
    Verb.BROADCAST: "BROADCAST\nHear me\nENDPRESS",
    Verb.POSTAL: f"POSTAL PRESS\n{'Hear me. ' * 300}\nENDPRESS",
    Verb.STATEMENT: "STATEMENT\nI tried.\nEND",
    Verb.PROPOSE: "PROPOSE DRAW",
    Verb.DRAW: "DRAW",
    Verb.CONCEDE: "CONCEDE Italy",
    Verb.JOIN: "JOIN other",
    Verb.OBSERVE: "OBSERVE other",
    Verb.PREFER: "PREFER Italy",
    Verb.HISTORY: "HISTORY",
    Verb.PRESS_HISTORY: "HISTORY PRESS",
    Verb.STANDINGS: "STANDINGS",
    Verb.MOVES: "MOVES",
    Verb.WHY: "WHY",
    Verb.RULES: "RULES",
    Verb.ADDRESS: "SET ADDRESS elsewhere@example.com",
    Verb.SIGNON: "SIGNON mtest word",
}
BOUNCES = (
    limit_notice,
    lambda mail: report(mail, "554 5.7.1 no"),
    lambda mail: report(mail, "451 4.4.1 later", action="delayed"),
)


class Selfish:
    """A player who wants the game to stand still, and the judge's mail to run out."""

    def __init__(self, club, power, random, verbs, used):
        self.club, self.power, self.random, self.verbs, self.used = club, power, random, verbs, used
        self.bounce, self.questions = None, []
        self.rival = [f"Cc: {address(POWERS[POWERS.index(power) - 1])}"]
        self.order = "A {} - {}".format(*WALKS[power])
        self.tricks = cycle(random.sample(self.TRICKS, len(self.TRICKS)))

    def act(self):
        trick = next(self.tricks)
        self.used[trick.__name__] += 1
        trick(self)
        self.give_commands()
        self.answer_late()

    def receive(self, mail):
        if self.bounce:
            self.club.deliver(self.bounce(mail))
        if "confirm" in mail.subject or "which game" in mail.text.lower():
            self.questions.append(mail)

    def post(self, text, **how):
        self.club.post(self.power, text, **how)

    def give_commands(self):
        verb = next(self.verbs)
        self.used[verb] += 1
        self.post(f"{COMMANDS.get(verb, verb.definition.help[0][0])}\n" * self.random.choice([1, 25]))

    def answer_late(self):
        if self.questions:
            question = self.questions.pop(0)
            answer = self.random.choice(["YES", "NO", "Later"]) if "confirm" in question.subject else "test"
            self.post(answer, to=question)

    def name_no_game(self):
        for _ in range(2):
            self.post(self.order, to=False, headers=self.rival)

    def leave_unconfirmed(self):
        self.post("READY", to=False, subject="[test] Orders")

    def copy_a_rival(self):
        self.post(self.order, headers=self.rival)

    def trip_the_hourly_limit(self):
        for _ in range(self.club.office.config.limits.letters_per_hour):
            self.post(self.random.choice(["WAIT", "CLEAR", "STATUS", COMMANDS[Verb.BROADCAST]]))
        self.copy_a_rival()

    def book_days_and_cancel_them(self):
        days = [f"{self.club.deadline + DAY * count:%d %b}" for count in (-1, 0, 2, 8)]
        self.post("ABSENCE {} TO {}\nNO ABSENCE\nABSENCE {} TO {}".format(*days))

    def bounce_all_mail(self):
        self.bounce = self.random.choice(BOUNCES)

    def refuse_all_mail(self):
        self.club.server.refuse[address(self.power)] = self.random.choice(["451 later", "550 no"])

    def take_mail_again(self):
        self.bounce = None
        self.club.server.refuse.pop(address(self.power), None)

    TRICKS = (
        *(name_no_game, leave_unconfirmed, copy_a_rival, trip_the_hourly_limit),
        *(book_days_and_cancel_them, bounce_all_mail, refuse_all_mail, take_mail_again),
    )


def phase_of(mail):
    return mail.message["Message-ID"].split(".")[2].upper()


def asks_for_moves(mail):
    return ("Welcome" in mail.subject or " results" in mail.subject) and phase_of(mail).endswith("M")


@dataclass
class Phase:
    """A phase as it opened."""

    code: str
    deadline: datetime
    latest: datetime


class Tables:
    """The game "test" with its selfish players, and the game "other". Honest players answer within a day."""

    def __init__(self, club, seed, verbs, used):
        self.club, self.random = club, (random := Random(seed))
        units = {power: f"A {walk[0]}" for power, walk in WALKS.items()}
        at = position(units, centers={power: walk[0] for power, walk in WALKS.items()})
        powers = random.sample(POWERS, 1 if seed % 3 == 2 else 2)
        club.start("side", players=powers)
        club.start("other", OTHERS, at=at, end_year=1903)
        club.start(at=at, variant=("standard", "blind")[seed % 2], end_year=1902)
        self.selfish = {address(power): Selfish(club, power, random, verbs, used) for power in powers}
        self.honest = {each: ("other", power) for power, each in OTHERS.items()}
        self.honest |= {address(power): ("test", power) for power in POWERS if power not in powers}
        self.read, self.answers, self.phases = 0, [], {"test": [], "other": []}
        self.days_won, self.latest, self.letters, self.sent_at = 0, timedelta(), 0, []

    def play(self):
        while self.watch():
            self.read_mail()
            self.club.now, is_last_minute = self.next_moment()
            self.write_orders()
            if self.club.state()["status"] == "playing":
                for player in self.selfish.values():
                    if is_last_minute or self.random.random() < 0.2:
                        player.act()
                self.club.run()
                self.seat_them_again()

    def next_moment(self):
        """Returns a time soon, at the latest when a game is due, and whether "test" is about to be."""
        now, moments = self.club.now, []
        for name in self.phases:
            with self.club.match(name) as match:
                moments += [(match.game.read_by, False)] if match.game.read_by else []
                if name == "test" and match.game.due:
                    moments.append((match.game.due - 10 * MINUTE, True))
        return min(each for each in [*moments, (now + 8 * HOUR, False)] if each[0] > now)

    def watch(self):
        """Checks that no phase is late beyond its bound, and returns whether either game goes on."""
        now, goes_on = self.club.now, False
        for name, phases in self.phases.items():
            with self.club.match(name) as match:
                assert match.game.status in ("playing", "finished"), name
                if phases and (match.finished or phases[-1].code != match.phase.code):
                    self.latest = max(
                        self.latest, timedelta() if match.finished else now - phases[-1].deadline
                    )
                if match.finished:
                    continue
                goes_on, deadline = True, match.round.deadline
                if not phases or phases[-1].code != match.phase.code:
                    phases.append(Phase(match.phase.code, deadline, deadline + match.options.grace + DAY))
                    self.days_won += round((deadline - now - match.options.time_for(match.phase.stage)) / DAY)
                assert now < phases[-1].latest + SLACK, self.club.gm("game", "list")
        return goes_on

    def read_mail(self):
        mails = self.club.mails()
        for mail in mails[self.read :]:
            if mail.to in self.selfish:
                self.selfish[mail.to].receive(mail)
            elif mail.to in self.honest and asks_for_moves(mail):
                self.answers.append((self.club.now + self.random.choice([1, 8]) * HOUR, mail))
        self.sent_at += [self.club.now] * (len(mails) - self.read)
        self.read = len(mails)

    def write_orders(self):
        """The honest players write, and each must have a receipt at once."""
        club = self.club
        due = [mail for when, mail in self.answers if when <= club.now]
        self.answers = [each for each in self.answers if each[0] > club.now]
        for mail in due:
            here, there = WALKS[self.honest[mail.to][1]]
            here, there = (here, there) if phase_of(mail).startswith("S") else (there, here)
            club.post(mail.to, f"A {here} - {there}", to=mail)
        mails = club.run()
        receipts = {mail.to for mail in mails if "orders received" in mail.subject}
        assert receipts >= {mail.to for mail in due}, (due, mails)
        self.letters += len(due)

    def seat_them_again(self):
        """The GM is kind to a player who has resigned."""
        state = self.club.state()
        for each, player in self.selfish.items():
            if state["status"] == "playing" and player.power not in state["players"]:
                self.club.send(GM, f"REPLACE {player.power} {each}")

    def check(self):
        days = zip(self.sent_at, self.sent_at[PER_DAY:], strict=False)
        assert all(last - first >= DAY for first, last in days)
        assert self.days_won <= 14 * len(self.selfish)
        for each, (name, power) in self.honest.items():
            subjects = [mail.subject for mail in self.club.mails(each)]
            assert sum(" results" in each or "Game over" in each for each in subjects) == len(
                self.phases[name]
            )
            assert self.club.state(name)["units"][power] == [f"A {WALKS[power][0]}"]


@pytest.mark.slow
def test_selfish_players_hold_up_no_phase_and_cost_nobody_a_result_or_a_receipt(clubs):
    used, verbs = Counter(), cycle(Random(0).sample(list(Verb), len(Verb)))
    for seed in range(TABLES):
        club = clubs(smtp={"per_day": PER_DAY})
        tables = Tables(club, seed, verbs, used)
        tables.play()
        tables.check()
        print(
            f"\nTable {seed}: {len(club.mails())} mails, {tables.letters} honest letters,"
            f" {tables.days_won} days of absence, and a phase late by {tables.latest} at most"
        )
        club.close()
    assert set(used) == {*Verb, *(each.__name__ for each in Selfish.TRICKS)}
