"""WHAT IF, as a player, an observer and the GM use it."""

import pytest

from gm.game.course import Course
from gm.game.options import read_options
from tests.club import GM, position, recipients, to
from tests.letters.reading import take_letter

FRONT = {"France": "A bur, A par, F bre", "Germany": "A mun, A ruh"}
ATTACK = "A Mun - Bur\nA Ruh S A Mun - Bur"


def test_it_gives_the_result_with_reasons_and_a_map_and_files_nothing(clubs):
    club = clubs(judge={"maps": True})
    club.start()
    mails = club.send("France", "WHAT IF\nA Par - Bur\nGermany: A Mun - Bur\nEND")
    assert recipients(mails) == ["france"] and mails[0].files
    assert "_A Par - Bur_  (bounced by the German army from Munich, 1 against 1)" in mails[0]
    assert "Nothing in it was filed" in mails[0] and club.state()["orders"] == {}


def test_own_orders_fill_the_gaps_and_a_rivals_real_ones_never_do(game):
    game.send("Germany", "A Mun - Bur")
    game.send("France", "A Par - Pic\nF Bre - MAO")
    reply = game.write("France", "A Mar - Spa\nWHAT IF A Par - Bur")
    assert "  A Par - Bur\n" in reply and "A Mun" not in reply
    assert "I added F Bre - MAO and A Mar - Spa" in reply
    assert sorted(game.orders("France")) == ["A mar - spa", "A par - pic", "F bre - mao"]


def test_rivals_orders_may_be_written_in_many_ways(game):
    text = (
        "Germany:\n\nA Mun - Bur\nA Par - Gas\nR: A War - Sil; A Mos - Ukr. Italy: A Ven - Pie\nF Lon - ENG?"
    )
    reply = game.write("France", f"What if:\n{text}\nEND")
    for part in ("Germany\n  A Mun - Bur", "  A Par - Gas", "Russia\n  A Mos - Ukr\n  A War - Sil"):
        assert part in reply
    assert "Italy\n  A Ven - Pie" in reply and "England\n  F Lon - ENG" in reply and "\n| " not in reply


def test_each_line_that_cannot_be_tried_is_named_with_its_reason(game):
    text = "A Par - Mos\nGermany: A Par H\nGermany: F Kie - Mun\nattack them all\nBuild A Par\nDRAW"
    reply = game.write("France", f"WHAT IF\n{text}\nEND")
    assert all(f"| {line}\n! " in reply for line in text.splitlines())
    for reason in ("cannot reach Moscow", "Germany has no unit there", "Munich is inland", "not obeyed"):
        assert reason in reply


def test_a_forgotten_end_is_said_plainly_and_nothing_is_offered(game):
    reply = game.write(
        "France", "WHAT IF\nA Par - Bur\n\nMy real orders:\nA Par - Pic\nShould I move Brest to Gascony?"
    )
    assert "problem" in reply.subject and "nothing below WHAT IF was filed or obeyed" in reply
    game.write("France", "YES", to=reply)
    assert game.orders("France") == []


def test_a_sentence_leaves_the_orders_below_it_alone(game):
    assert "trial" not in game.write("France", "What if I miss a deadline?\nA Mar - Spa")
    question = "What if I move Paris to Burgundy and Germany moves Munich to Burgundy?"
    assert "bounced by the German army" in game.write("France", f"{question}\nA Par - Pic")
    assert sorted(game.orders("France")) == ["A mar - spa", "A par - pic"]


def test_fall_moves_show_the_retreats_and_the_centres(club):
    club.start(at=position(FRONT | {"France": "A bur, A gas"}, "F1901M"))
    reply = club.write("France", "WHAT IF\nA Gas - Spa\nA Mun - Bur, A Ruh S A Mun - Bur")
    assert "The French A Bur could retreat to Belgium, Gascony, Marseilles, Paris or Picardy" in reply
    assert "France would take Spain" in reply and "You would have 4 centres" in reply


def test_combined_retreats_decide_the_conditional_orders_on_file(club):
    club.start(at=position(FRONT), retreats="combined")
    club.play(Germany=ATTACK)
    club.send("France", "A Bur retreats to Gas\nIF A Bur survives\nA Par - Pic\nELSE\nA Par - Gas\nENDIF")
    reply = club.write("France", "WHAT IF\nGermany: A Bur - Mar\nA Gas - Mar")
    assert "I added A Bur retreats to Gas and A Par - Pic" in reply
    assert "_A Gas - Mar_  (bounced by the German army from Burgundy" in reply
    assert "Germany\n  A Bur - Bel" in club.write("France", "WHAT IF\nA Bur retreats to Mar\nA Bur - Bel")
    assert "I added A Par - Gas." in club.write("France", "WHAT IF\nA Bur disbands")


def test_a_separate_retreat_may_be_tried_by_anyone(club):
    club.start(at=position(FRONT, "F1901M"), retreats="separate")
    club.play(Germany=ATTACK)
    club.send("France", "A Bur retreats to Pic")
    assert "France would take Belgium" in club.write("Germany", "WHAT IF\nA Bur retreats to Bel")
    reply = club.write("Germany", "WHAT IF\nPHASE Spring 1902\nA Ruh - Bel")
    assert "only the phase that is open" in reply and "Pic" not in reply


def test_winter_tries_builds_and_removals(club):
    units = {"France": "A bur", "Germany": "A mun, A ruh"}
    club.start(at=position(units, "W1901A", {"Germany": "mun"}))
    club.send("France", "Build F Bre")
    reply = club.write("France", "WHAT IF\nBuild A Par\nRemove A Mun\nBuild F Lon")
    assert "  Build F Bre\n  Build A Par" in reply and "Germany\n  Remove A Mun" in reply
    assert "England\n  Build F Lon" in reply and club.orders("France") == ["build F bre"]


def test_an_observer_and_the_gm_may_ask_even_after_the_end(game):
    game.send("Germany", "A Mun - Bur")
    game.send("fan@example.com", "OBSERVE test", to=False)
    for who in ("fan@example.com", GM):
        reply = game.write(who, "WHAT IF\nA Par - Bur\nA Bel - Hol")
        assert "France\n  A Par - Bur\n" in reply and "cannot tell whose order" in reply
    game.send(GM, "TERMINATE")
    reply = game.write("Germany", "WHAT IF\nA Par - Bur")
    assert "final position" in reply and "France\n  A Par - Bur\n" in reply


def test_in_a_reply_to_press_talk_goes_on_and_plans_do_not(game):
    press = to(game.send("Italy", "PRESS TO France\nHello"), "France")
    assert "| What if we attack Munich?" in to(
        game.send("France", "What if we attack Munich?", to=press), "Italy"
    )
    (answer,) = game.send("France", "WHAT IF\nA Mar - Pie\nEND", to=press)
    assert "would go like this" in answer
    (question,) = game.send("France", "Hello judge,\nWHAT IF\nA Mar - Pie\nEND", to=press)
    assert "neither sent nor obeyed" in question and game.orders("France") == []


def test_blind_knows_the_view_and_what_the_letter_supposes(club):
    club.start(variant="blind", at=position(FRONT | {"England": "A pic, F eng", "Italy": "A bel"}))
    text = "A Bur - Bel\nA Pic - Par\nTurkey: F MAO - Bre\nF ENG S F MAO - Bre\nItaly: A Gas - Mar\nA NTH H"
    reply = club.write("France", f"WHAT IF\n{text}")
    assert "only what you can see" in reply and "You supposed:\n  Turkish F MAO\n  Turkish F ENG" in reply
    assert "  A Bur - Bel\n" in reply and "_A Pic - Par_  (held off by the French army" in reply
    assert "dislodged by the Turkish fleet" in reply and "cannot put that unit on the board" in reply
    assert "| Italy: A Gas - Mar\n! You can see that no such unit is there" in reply


def test_a_blind_retreat_meets_only_supposed_units(club):
    club.start(variant="blind", at=position(FRONT | {"England": "A bel"}, "F1901M"))
    club.play(Germany=ATTACK)

    def retreat(others):
        return club.write("France", f"WHAT IF\nA Bur retreats to Bel\n{others}")

    assert "France would take Belgium" in retreat("")
    blocked = retreat("Italy: A Bel")
    assert "_A Bur retreats to Bel_" in blocked and "Remove" not in blocked and "\n| " not in blocked
    assert "the Italian army from Holland retreated there too" in retreat("Italy: A Hol retreats to Bel")
    assert "cannot change yours" in retreat("Germany: Build A Kie")


def test_a_letter_taken_without_the_judge_files_nothing_from_the_block():
    options = read_options({})
    letter = "A Mar H\nWHAT IF\nA Par - Bur\nCLEAR\nEND\nWhat if Brest moves to Picardy?"
    taken = take_letter(options, Course.opening(options), "France", {}, letter)
    (entries,) = taken.entries.values()
    assert [each.unit.place for each in entries] == ["mar"] and not (taken.clears or taken.receipt.doubts)


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_an_order_of_a_power_that_is_not_in_the_game_is_left_out_for_that_reason(club, variant):
    club.start(players=["France", "Austria"], board="france-austria", variant=variant)
    for text in (
        "Germany: A Mun - Bur\nA Par - Bur",
        "A Par - Bur\nGermany:\n\nA Mun - Bur",
        "German A Mun - Bur\nFrance: A Par - Bur",
        "A Par - Bur and Germany moves A Mun - Bur",
        "A Par - Bur\nItaly: A Par - Pic",
    ):
        reply = " ".join(club.write("France", f"WHAT IF\n{text}\nF Bre - Eng").text.split())
        assert reply.count("not in this game") == 1 and "no unit there" not in reply
        assert "The powers are Austria and France" in reply
        assert "A Par - Bur" in reply.partition("would go like this")[2]
