"""A power's short name or initials. The wordings are model-labelled."""

import pytest

from gm.letters.choices import read_choice
from gm.letters.readers import read_readers, readers_before_message
from gm.rules.board import add_board, load_board
from tests.club import address, recipients

HRE, USA = "Holy Roman Empire", "United States of America"
MED = load_board("ancient-med")


def board_of(*powers):
    ids = [f"q{chr(97 + n)}x" for n in range(len(powers))]
    lines = ["victory = 3"]
    for power, at in zip(powers, ids, strict=True):
        lines.append(f'[powers."{power}"]\nadjective = "{power}"\nhomeland = "{at}"\nunits = ["A {at}"]')
    for at in ids:
        borders = " ".join(each for each in ids if each != at)
        lines.append(f'[provinces.{at}]\nname = "{at.title()}land"\ncenter = true\narmy = "{borders}"')
    return add_board("short-names", {"board.toml": "\n".join(lines)})


WORLD = board_of(HRE, USA, "NearEast", "South-Africa", "India", "Indonesia", "Kenya", "Canada", "Egypt")
CLOSE = board_of(HRE, "Russia", "England", "East Rome", "West Rome")


@pytest.mark.parametrize(
    ("board", "text", "readers"),
    [
        (MED, "Egy", ("Egypt",)),
        (MED, "EGY and rom", ("Egypt", "Rome")),
        (MED, "Car Egy, GM", ("Carthage", "Egypt", "GM")),
        (MED, "all but Egy", ("Carthage", "Greece", "Persia", "Rome")),
        (MED, "PER", None),
        (MED, "Eg", None),
        (load_board(), "GRE", ("England", "Germany", "Russia")),
        (WORLD, "HRE", (HRE,)),
        (WORLD, "the H.R.E.", (HRE,)),
        (WORLD, "usa", (USA,)),
        (WORLD, "United States", (USA,)),
        (WORLD, "Near East", ("NearEast",)),
        (WORLD, "S. Africa & Ken", ("South-Africa", "Kenya")),
        (WORLD, "SA", ("South-Africa",)),
        (WORLD, "US", None),
        (WORLD, "CK", None),
        (board_of("USA", "Spain", "Britain", "Germany"), "GB", None),
        (WORLD, "Indo", ("Indonesia",)),
        (WORLD, "India", ("India",)),
        (WORLD, "Ind", None),
        (WORLD, "all but Ind", None),
        (WORLD, "India can", None),
        (CLOSE, "HRE", None),
        (CLOSE, "Rome", None),
        (CLOSE, "W Rome", ("West Rome",)),
        (CLOSE, "ER", None),
    ],
)
def test_a_short_name_is_read_if_it_has_one_reading(board, text, readers):
    assert read_readers(text, board) == readers


def test_a_players_name_is_not_short_for_another_power():
    names = (("Ken Smith", "India"),)
    assert read_readers("Ken", WORLD, names) is read_choice("Ken", WORLD, names) is None
    assert read_readers("Ken", WORLD, (("Ken Smith", "Kenya"),)) == ("Kenya",)


def test_a_short_name_answers_whom_a_message_is_for():
    assert read_choice("Sorry, it was for Egy", MED, ()) == ("Egypt",)
    assert read_choice("Ind", WORLD, ()) is None


def test_a_message_may_follow_a_short_name_on_its_line():
    heading = readers_before_message("Egy and HRE, can we talk?", WORLD, ())
    assert (heading.readers, heading.is_sure) == ("Egy and HRE", True)
    assert readers_before_message("India, Can we talk?", WORLD, ()).readers == "India"
    assert not readers_before_message("India, Egy is lying", WORLD, ()).is_sure


def test_press_goes_to_a_short_name_and_a_doubtful_one_is_asked_about(club):
    club.start(players={power: address(power) for power in MED.powers}, board="ancient-med")
    assert recipients(club.send("greece", "PRESS TO Egy\nShall we talk?")) == ["egypt", "greece"]
    (question,) = club.send("greece", "PRESS TO PER\nShall we fight?")
    assert "persia" in recipients(club.send("greece", "Per", to=question))
