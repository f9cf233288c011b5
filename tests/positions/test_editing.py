"""The four edits, as GMs write them."""

import json

import pytest

from gm.positions.editing import BadEdit, make_edit, split_edits
from gm.rules.adjudicator import adjudicate
from gm.rules.orders import Move, Support
from tests.club import BOARD, position
from tests.letters.reading import masters
from tests.scenario.running import answer_lines

START = position({"France": "A bur, F mao, A gas", "Germany": "A mun, A ruh, A tyr", "Russia": "F stp/sc"})


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("add France A Par remove Mun", "add France A par; remove mun"),
        ("Add French fleet in North Sea.", "add France F nth"),
        ("add Italy F Spain (south coast); EDIT remove German A Munich", "add Italy F spa/sc; remove mun"),
        ("1. move Bur-Pic\n2. move A Picardy -> Paris", "move bur to pic; move pic to par"),
        ("move Mid-Atlantic Ocean to Spa/nc and move StP StP(nc)", "move mao to spa/nc; move stp to stp/nc"),
        ("move St Petersburg Gulf of Bothnia", "move stp to bot"),
        ("centre St Petersburg to England, center Mun none", "center stp England; center mun none"),
        ("center Bel F", "center bel France"),
    ],
)
def test_edits_are_read_and_their_standard_form_reads_back(text, lines):
    edit = make_edit(START, split_edits(text))
    assert "; ".join(edit.lines) == lines
    assert make_edit(START, split_edits(lines)) == edit and edit.after != START


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("add France A Mun", "Munich holds a unit already"),
        ("add France F Spa", "needs a coast"),
        ("add France Par", "A or F"),
        ("add Spain A Par", "not a power"),
        ("move Bur NTH", "no army can stand in North Sea"),
        ("move Bur Atlantis", "'Atlantis' is not the name"),
        ("move Bur", "two places"),
        ("remove Par", "no unit in Paris"),
        ("remove France A Mun", "Germany's army"),
        ("remove Mun Ruh", "not the name of one place"),
        ("center Bur France", "not a supply centre"),
        ("center Bel", "its owner"),
        ("swap Bur Mun", "an edit is written like"),
    ],
)
def test_an_impossible_edit_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadEdit, match=cause):
        make_edit(START, split_edits(f"remove Gas, {text}"))


def test_an_edit_cannot_win_the_game():
    lines = [f"center {each} France" for each in sorted(BOARD.centers)[:18]]
    assert make_edit(START, lines).after.winner == "France"
    with pytest.raises(BadEdit, match="would have won"):
        make_edit(position({"France": "A par"}, "W1901A"), lines)


def test_a_dislodged_unit_may_be_edited_and_never_retreats_to_where_its_attacker_was():
    mun, ruh, tyr = (START.units[at] for at in ("mun", "ruh", "tyr"))
    moves = adjudicate(START, [Move(mun, "bur"), Support(ruh, mun.kind, "mun", "bur"), Move(tyr, "mun")])

    def after(text):
        return make_edit(moves.after, split_edits(text), moves).after

    assert after("remove Mun, remove Gas, move Ruh Par").dislodged[0].options == (
        "bel",
        "gas",
        "mar",
        "pic",
        "ruh",
    )
    assert after("remove Bur").dislodged and "bur" not in after("remove Bur").units
    assert after("remove dislodged Bur") == after("remove France A Bur")
    back = after("move Bur Sil, move Bur Bur")
    assert (back.units["bur"].power, back.dislodged) == ("France", ())


def test_a_scenario_with_a_bad_edit_gets_an_error():
    scenario = {"phase": "S1901M", "units": {}, "steps": [{"phase": "S1901M", "edits": ["remove mun"]}]}
    (answer,) = answer_lines(json.dumps(scenario))
    assert answer["error"] == "edits of S1901M: 'remove mun': there is no unit in Munich"


def test_a_letters_edits_are_one_command_and_a_players_afterthought_is_none():
    (edit,) = masters("EDIT remove Mun\n\nSTATUS\nedit move Bur Pic\nadd Italy A Ven\nThanks").commands[:-1]
    assert split_edits(f"{edit.argument}\n{edit.body}") == ["remove Mun", "move Bur Pic", "add Italy A Ven"]
    for text in ("A Par - Bur\nEdit: A Par - Pic", "Edit:\nA Par - Pic", "Edit: move Paris to Picardy"):
        assert masters(text).orders.text == text
