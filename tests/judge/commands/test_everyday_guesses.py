"""What is done with words that are only fairly understood, and with words for a rival."""

import pytest

from tests.club import GM


@pytest.mark.parametrize("opening", ["can you pass on to the russian player", "say to Russia", "tell Russia"])
def test_only_those_named_before_a_message_are_its_readers(game, opening):
    reply = game.write("France", f"{opening} that germany is planning to block sweden")
    assert "germany is planning" in reply.buttons["Send it to Russia"].body
    assert not any("Germany" in label for label in reply.buttons)


@pytest.mark.parametrize("above", ["A Mar - Spa\n", "A Mar - Spa. "])
def test_an_order_below_a_wish_to_tell_a_rival_is_offered_and_not_filed(game, above):
    reply = game.write("France", f"{above}Tell germany this is my plan\nA Par - Pic\n\nF Bre - Mao")
    assert "this is my plan\nA Par - Pic" in reply.buttons["Send it to Germany"].body.replace("\r", "")
    orders = game.write("France", "what are my orders?")
    assert "No order yet for A Par." in orders


@pytest.mark.parametrize("text", ["i paid 5 quid and got charged twice", "Could my flatmate take over?"])
def test_what_only_a_person_can_settle_reaches_the_gm(game, text):
    assert any(each.to == GM for each in game.send("France", text))


def test_other_meanings_never_stand_above_the_answer(game):
    assert not game.write("France", "did my stuff go through? bad signal").text.startswith("Not what")


def test_a_remark_after_an_order_is_no_wish_to_leave(game):
    assert "eave the game" not in game.write("France", "Retreat A Bur OTB, which leaves me even.")
