"""Each kind of question that release 2 left open can still be answered."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from gm.store.questions import Asks, Question
from tests.club import GM, START, recipients, to
from tests.store.dumps import opened

NEW, STRANGER = "new@example.com", "stranger@example.com"


@pytest.fixture
def club(tmp_path):
    with opened("format-0006-questions.sql", tmp_path, start=START + timedelta(hours=1)) as club:
        club.name = "alpha"
        yield club


def open_kinds(club):
    with club.office.database.reading() as session:
        return set(session.scalars(select(Question.kind)))


def test_it_has_a_question_of_each_of_its_seven_kinds(club):
    assert len(open_kinds(club)) == 7 and open_kinds(club) <= set(Asks)


@pytest.mark.parametrize(
    ("power", "subject", "order"),
    [
        ("Turkey", "confirm", "A con - bul"),
        ("Austria", "confirm", "A vie - gal"),
        ("Italy", "confirm", "A ven - tyr"),
        ("Germany", "a question for you", "A mun - ruh"),
    ],
)
@pytest.mark.parametrize("word", ["YES", "NO"])
def test_orders_that_waited_are_taken_or_dropped_once(club, power, subject, order, word):
    club.answer(power, subject, word)
    assert club.orders(power) == ([order] if word == "YES" else [])
    club.answer(power, "[alpha]", "CLEAR")
    club.answer(power, subject, "YES")
    assert club.orders(power) == []


def test_each_keeps_its_strictness(club):
    for power in ("Turkey", "Austria", "Italy"):
        club.answer(power, "confirm", "Thanks")
    club.answer("Germany", "a question for you", "OK")
    assert list(club.state()["orders"]) == ["Turkey"]


def test_a_letter_that_went_to_a_rival_is_still_known_for_one(club):
    assert "password" not in to(club.answer("Italy", "confirm", "NO"), "Italy")
    assert "password" in to(club.answer("Turkey", "confirm", "NO"), "Turkey")


def test_a_stranger_is_let_in(club):
    assert "OBSERVE received" in to(club.answer(STRANGER, "confirm", "YES"), STRANGER).subject


def test_the_game_is_named_but_not_by_a_number_that_its_mail_did_not_show(club):
    assert to(club.answer("France", "Which game", "1"), "France").subject == "Which game do you mean?"
    club.answer("France", "Which game", "alpha")
    assert club.orders("France") == ["A par - bur"]


def test_the_game_is_made(club):
    club.answer(GM, "confirm the new game", "YES")
    assert club.state("gamma")["options"]["variant"] == "blind"


def test_the_seat_moves(club):
    club.answer(NEW, "new address", "YES")
    assert club.state()["players"]["Russia"] == NEW


def test_all_that_one_letter_had_for_a_gm_who_plays_is_sent(club):
    mails = club.answer("England", "a question for you", "YES")
    assert recipients(mails) == ["england", "gm", "gm"]
    for_gm = "".join(each.text for each in mails if each.to == GM)
    assert "may a fleet go inland?" in for_gm and "And is Turkey away?" in for_gm


def test_spam_can_still_be_tried_again(club):
    assert "tried again" in club.gm("mail", "retry", "10")


def test_its_games_become_private_and_keep_whom_they_have(club):
    players = club.state()["players"]
    assert "asks to come in" in to(club.send(STRANGER, "OBSERVE alpha", to=False), GM).subject
    assert "alpha" not in club.last(STRANGER) and club.state()["players"] == players != {}


def test_someone_whom_its_gm_removed_stays_out(tmp_path):
    removed = (
        f"INSERT INTO actions VALUES(900,2,'2025-03-03 12:00:00.000000','{GM}','removed {NEW} from Italy');"
    )
    with opened("format-0006-questions.sql", tmp_path, removed, start=START + timedelta(hours=1)) as club:
        assert "only the GM can let you in" in to(club.send(NEW, "OBSERVE alpha", to=False), NEW)
