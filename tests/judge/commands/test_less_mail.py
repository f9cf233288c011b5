"""LESS MAIL and ALL MAIL."""

from datetime import timedelta

import pytest

from tests.club import GM, POWERS, address, recipients, to


@pytest.fixture
def quiet(game):
    """A game with three days to its deadline, in which France wants less mail."""
    game.send("France", "LESS MAIL")
    return game


def for_france(mails):
    return [mail for mail in mails if mail.to == address("France")]


def tell_france(club, words, writer="Italy"):
    return for_france(club.send(writer, f"PRESS TO France\n{words}"))


def test_the_answer_says_what_changes_and_its_button_brings_back_all_mail_at_once(game):
    answer = game.write("France", "Less mail")
    assert "about once a day" in answer and "only the last reminder" in answer and "RESIGN" not in answer
    assert tell_france(game, "One") == []
    mails = for_france(game.tap("France", answer, "Send me all mail again"))
    assert len(mails) == 2 and any("| One" in mail for mail in mails)
    assert len(tell_france(game, "Two")) == 1


def test_a_days_press_comes_in_one_mail_to_that_seat_alone(quiet):
    assert recipients(quiet.send("Italy", "PRESS TO France, Turkey\nOne")) == ["italy", "turkey"]
    assert quiet.wait(hours=23) == tell_france(quiet, "Two", "Russia") == []
    quiet.configure()
    (mail,) = quiet.wait(hours=1)
    assert "| One" in mail and "| Two" in mail
    assert not any(each.is_press for each in quiet.wait(days=1))


def test_a_lone_message_comes_as_it_is_and_can_be_answered_without_a_receipt(quiet):
    tell_france(quiet, "One")
    (press,) = quiet.wait(days=1)
    assert recipients(quiet.send("France", "Gladly", to=press)) == ["italy"]
    assert "Orders on file" in quiet.write("France", "A Par H")


def test_press_leaves_half_the_time_to_the_deadline_for_an_answer(quiet):
    quiet.now = quiet.deadline - timedelta(minutes=64)
    quiet.run()
    for minutes in (32, 16, 8):
        assert tell_france(quiet, "Now?") == []
        assert "| Now?" in to(quiet.wait(minutes=minutes), "France")


@pytest.mark.parametrize("command", ["PROCESS", "TERMINATE", "SET DEADLINE 3 Mar 2025 15:00"])
def test_press_does_not_wait_for_a_deadline_that_is_no_more(quiet, command):
    tell_france(quiet, "One")
    quiet.wait(hours=2)
    assert any("| One" in mail for mail in for_france(quiet.send(GM, command)))


def test_press_comes_before_an_early_run(quiet):
    tell_france(quiet, "One")
    for power in POWERS:
        quiet.post(power, "READY")
    assert any("| One" in mail for mail in for_france(quiet.run()))
    assert quiet.phase == "S1901M"


def test_the_gms_words_and_unsigned_press_come_at_once(club):
    club.start(press="grey")
    club.send("France", "LESS MAIL")
    assert tell_france(club, "Listen", GM)
    assert for_france(club.send("Italy", "PRESS GREY TO France\nBeware"))


def test_only_the_last_reminder_comes_and_the_chase(quiet):
    assert "france" not in recipients(quiet.wait(days=2, minutes=1)) != []
    assert "Reminder" in to(quiet.wait(hours=22), "France").subject
    assert "is late" in to(quiet.pass_deadline(), "France").subject


def test_complete_orders_bring_nothing_more_until_the_results(quiet):
    for power in POWERS:
        quiet.post(power, "ALL UNITS HOLD")
    assert "orders received" in to(quiet.run(), "France").subject
    assert quiet.wait(days=2, minutes=1) == quiet.wait(hours=22) == []
    assert "results" in to(quiet.pass_deadline(), "France").subject


def test_a_flood_of_press_is_still_held_to_its_share(clubs):
    club = clubs(smtp={"per_day": 120})
    club.start()
    club.send("France", "LESS MAIL")
    club.now = club.deadline - timedelta(minutes=64)
    club.run()
    mails = []
    for minutes in (32, 16, 8, 4, 2, 1):
        mails += tell_france(club, "Now?") + for_france(club.wait(minutes=minutes))
    # Its share is three, and one more mail gathers what is past it.
    assert len(mails) == 4
