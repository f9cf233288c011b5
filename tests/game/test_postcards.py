import pytest

from gm.game.take_orders import final_retreats
from tests.game.playing import Game, beaten_in_burgundy


def answers(receipt):
    return [(str(card.order), card.annihilated) for card in receipt.postcards]


def two_beaten():
    game = Game(
        options={"variant": "blind"}, France="A bur", Italy="A spa", Germany="A mun; A ruh; A por; F mao"
    )
    game.run(Germany="A Mun - Bur; A Ruh S A Mun - Bur; A Por - Spa; F MAO S A Por - Spa")
    return game


@pytest.mark.parametrize(("place", "annihilated"), [("gas", False), ("ruh", True), ("mun", True)])
def test_a_postcard_is_answered_at_once(place, annihilated):
    receipt = beaten_in_burgundy(variant="blind").write("France", f"A Bur - {place}", postcard=True)

    assert answers(receipt) == [(f"A bur - {place}", annihilated)]


def test_a_later_change_to_a_final_retreat_is_refused_aloud():
    game = beaten_in_burgundy(variant="blind")
    game.write("France", "A Bur - Ruh", postcard=True)

    receipt = game.write("France", "A Bur - Gas", postcard=True)
    game.run()

    assert ([problem.fault for problem in receipt.problems], answers(receipt)) == (["final"], [])
    assert game.units("France") == ["A mar", "A par"]


def test_a_postcard_without_a_retreat_makes_the_one_on_file_final():
    game = beaten_in_burgundy(variant="blind")
    game.write("France", "A Bur - Gas")

    assert answers(game.write("France", "", postcard=True)) == [("A bur - gas", False)]
    assert final_retreats(game.view("France")) == game.filed["France"]


@pytest.mark.parametrize("text", ["A Bur - Atlantis", "A Bur - Ber", "A Boh - Gas"])
def test_only_a_retreat_that_was_understood_becomes_final(text):
    game = beaten_in_burgundy(variant="blind")
    game.write("France", "A Bur - Pic")

    assert answers(game.write("France", text, postcard=True)) == []
    assert answers(game.write("France", "A Bur - Gas", postcard=True)) == [("A bur - gas", False)]


def test_a_retreat_written_ahead_for_a_unit_that_was_not_dislodged_gets_no_answer():
    game = Game(options={"variant": "blind"}, France="A bur")
    game.run(France="A Bur H\nPHASE Spring 1901 Retreat\nA Bur - Gas")

    assert answers(game.write("France", "", postcard=True)) == []


def test_a_space_taken_by_a_final_retreat_annihilates_both_and_the_first_learns_it_with_the_results():
    game = two_beaten()
    first = game.write("France", "A Bur - Gas", postcard=True)

    second = game.write("Italy", "A Spa - Gas", postcard=True)

    assert (answers(first), answers(second)) == ([("A bur - gas", False)], [("A spa - gas", True)])
    assert game.view("France") == first.view
    game.run()
    assert game.units("France") == game.units("Italy") == []


def test_a_retreat_that_is_only_on_file_does_not_show_in_anothers_answer():
    game = two_beaten()
    game.write("Italy", "A Spa - Gas")

    assert answers(game.write("France", "A Bur - Gas", postcard=True)) == [("A bur - gas", False)]


@pytest.mark.parametrize(("place", "has_choice"), [("Gas", True), ("Ruh", False)])
def test_a_power_whose_only_unit_survived_its_postcard_still_has_a_move_to_order(place, has_choice):
    assert two_beaten().write("France", f"A Bur - {place}", postcard=True).view.has_choice == has_choice


def test_an_open_game_has_no_postcards():
    assert beaten_in_burgundy().write("France", "A Bur - Gas", postcard=True).postcards is None
