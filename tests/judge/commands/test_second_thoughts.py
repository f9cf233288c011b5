"""Doubt destroys nothing: what a letter may have meant is asked about, and what it did can be undone."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from gm.judge.commands.orders import obey_orders
from gm.store.questions import Asks
from tests.club import GM, position, to, vouched

MAYBE, OFFERED = "Should I move Brest to Picardy?", "F bre - pic"
BEATEN = {"France": "A bur, A par", "Germany": "A mun, A ruh"}


@pytest.mark.parametrize("yes", ["YES", "Yes please!", "yes, that's right\nThanks"])
def test_a_doubtful_order_changes_nothing_until_a_yes(game, yes):
    game.write("France", "F Bre - MAO")
    receipt = game.write("France", MAYBE)
    assert "a question for you" in receipt.subject and "Did you mean to order F Bre - Pic?" in receipt
    assert game.orders("France") == ["F bre - mao"]
    assert "F Bre - Pic  (was F Bre - MAO)" in game.write("France", yes, to=receipt)
    assert game.orders("France") == [OFFERED]


@pytest.mark.parametrize("answer", ["NO", "OK thanks", "Yes, but not yet", "Yes?", "Yesterday was busy"])
def test_anything_short_of_a_yes_leaves_it(game, answer):
    game.write("France", answer, to=game.write("France", MAYBE))
    assert game.orders("France") == []


def asked_by_release_2(game, text=MAYBE):
    """Returns a receipt whose offer is a stored question, which a plain YES answers."""

    def ask_instead(request, letter, answered):
        receipt = obey_orders(request, letter, answered)
        orders = {each.phase: each.entries for each in receipt.doubts}
        request.put(request.ask(Asks.THESE_ORDERS, round_id=request.match.round.id, orders=orders), "Yes?")
        return replace(receipt, offers=())

    with patch("gm.judge.commands.carry_out.obey_orders", ask_instead):
        return game.write("France", text)


def test_a_stored_offer_counts_from_its_own_arrival_and_only_for_its_own_phase_and_power(game):
    receipt = asked_by_release_2(game)
    game.write("France", "F Bre - MAO")
    game.send("England", "YES", to=receipt, headers=vouched("England"))
    assert "changed nothing" in game.write("France", "YES", to=receipt)
    assert game.orders("France") == ["F bre - mao"]
    receipt = asked_by_release_2(game)
    game.play()
    assert "Too late" in game.write("France", "YES", to=receipt) and game.orders("France") == []


def test_a_yes_to_a_stored_offer_counts_during_a_grace_for_others(game):
    receipt = asked_by_release_2(game, f"A Par - Bur\n{MAYBE}")
    game.pass_deadline()
    game.wait(minutes=5)
    game.write("France", "YES", to=receipt)
    assert game.orders("France") == ["A par - bur", OFFERED]


def test_the_gm_is_told_of_a_doubtful_order_that_they_enter(game):
    mails = game.send(GM, f"BECOME France\n{MAYBE}")
    assert "enter it plainly" in to(mails, GM) and "Reply YES" not in to(mails, "France")


def test_a_receipt_shows_what_changed_and_its_subject_what_is_missing(game):
    first = game.write("France", "A Par - Bur\nA Mar - Spa")
    assert "What changed" not in first and first.subject.endswith("but some are missing")
    second = game.write("France", "A Par - Pic\nA Mar - Spa\nF Bre H")
    changed = second.text.partition("What changed")[2].partition("Orders on file")[0]
    assert (
        "A Par - Pic  (was A Par - Bur)" in changed and "F Bre H  (new)" in changed and "Mar" not in changed
    )
    assert second.subject.endswith("orders received")
    assert "Dropped: A Mar - Spa" in game.write("France", "CLEAR")


LINES = [
    *(
        "A Par - Bur",
        "A Par - Pic",
        "A Par - Ber",
        "A Mar S A Par - Bur",
        "F Bre - MAO",
        "The rest hold",
        "CLEAR",
    ),
    *(
        "Cancel the order for Paris",
        "STATUS",
        "WAIT",
        "Thanks!",
        MAYBE,
        "YES",
        "UNDO",
        "PRESS TO Italy: hello",
    ),
    "PHASE Fall 1901\nIF German army in Burgundy\nA Par - Bur\nELSE\nA Par H\nENDIF",
]


def test_undo_after_any_letter_that_changes_the_orders_restores_them(clubs):
    club, random, changes = clubs(limits={"letters_per_hour": 999}), Random(1), 0
    club.start()

    def on_file():
        with club.match() as match:
            return match.filed("France")

    def as_sets(filed):
        return {phase: set(entries) for phase, entries in filed.items()}

    for number in range(60):
        before = on_file()
        club.send("France", "\n".join(random.sample(LINES, random.randint(1, 3))))
        if number % 3 and as_sets(on_file()) != as_sets(before):
            changes += 1
            club.write("France", "UNDO")
            assert on_file() == before
    assert changes > 10


def test_undo_takes_back_the_last_change_whatever_came_between(game):
    game.write("France", "A Par - Bur\nA Mar - Spa")
    game.write("France", "A Par - Pic")
    for text in ("When is the deadline?", "A Mar - Spa", "STATUS", MAYBE):
        game.write("France", text)
    assert "A Par - Bur  (was A Par - Pic)" in game.write("France", "undo")
    assert game.orders("France") == ["A par - bur", "A mar - spa"]


def test_undo_leaves_what_the_gm_entered_and_takes_the_orders_beside_it(game):
    game.write("France", "A Par - Bur")
    game.send(GM, "BECOME France\nA Mar - Spa")
    game.write("France", "Undo\nF Bre H")
    assert sorted(game.orders("France")) == ["A mar - spa", "F bre H"]


def test_undo_takes_back_a_letter_that_was_held_and_nothing_of_an_earlier_phase(game):
    game.write("France", "YES", to=game.write("France", "A Par - Bur", to=False))
    game.write("France", "UNDO")
    assert game.orders("France") == []
    game.write("France", "A Par - Pic")
    game.wait(minutes=1)
    game.play()
    assert "nothing to undo" in game.write("France", "UNDO")


@pytest.mark.parametrize(
    "text",
    ["A Bur - Gas POSTCARD", "A Bur retreats to Gas (postcard)", "Retreat Burgundy to Gascony, POSTCARD."],
)
def test_postcard_may_end_the_orders_line_and_undo_leaves_that_retreat(club, text):
    club.start(variant="blind", at=position(BEATEN))
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    assert "the space was open" in club.write("France", f"{text}\nA Par - Pic")
    assert "made final stays" in club.write("France", "UNDO")
    assert club.orders("France") == ["A bur - gas"]


@pytest.mark.parametrize(
    "text", ["A Bur - Gas, no POSTCARD", "Shall I use POSTCARD?", "Tell me about POSTCARD"]
)
def test_talk_of_a_postcard_makes_nothing_final(club, text):
    club.start(variant="blind", at=position(BEATEN))
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    club.write("France", "A Bur - Gas")
    club.write("France", text)
    club.write("France", "A Bur - Bel")
    assert club.orders("France") == ["A bur - bel"]


@pytest.mark.parametrize(
    ("later", "on_file", "words"),
    [
        ("WAIVE", ["build A par", "waive"], "Waive  (new)"),
        ("Build F Bre", ["build A par", "build F bre"], "Build F Bre  (new)"),
        ("Build F Bre\nBuild A Par", ["build F bre", "build A par"], "Build F Bre  (new)"),
        ("Build F Bre instead", ["build F bre"], "Dropped: Build A Par"),
        ("Build F Bre\nBuild A Mar", ["build F bre", "build A mar"], "Dropped: Build A Par"),
    ],
)
def test_a_later_letter_adds_to_an_unfinished_winter_list_if_it_all_fits(club, later, on_file, words):
    club.start(at=position({"France": "A bur"}, "W1901A"))
    assert "may still order 1 build" in club.write("France", "Build A Par")
    assert words in club.write("France", later) and club.orders("France") == on_file


def test_a_finished_list_is_replaced_and_removals_add_up_too(club):
    club.start(at=position({"France": "A bur, A gas, A pic, A par, A mar"}, "W1901A"))
    club.write("France", "Remove A Bur")
    club.write("France", "Remove A Gas")
    assert club.orders("France") == ["remove A bur", "remove A gas"]
    assert "Dropped: Remove A Gas" in club.write("France", "Remove A Pic")


@pytest.mark.parametrize(
    ("phase", "text", "kept_for", "then"),
    [
        ("S1901M", "A Ven - Tyr", "Fall 1901", "A tyr"),
        ("F1901M", "Build F Nap", "Winter 1901", "F nap"),
        ("F1901M", "A Ven - Tyr", "Spring 1902", "A tyr"),
    ],
)
def test_orders_sent_during_anothers_retreat_are_kept_for_their_season(club, phase, text, kept_for, then):
    club.start(at=position(BEATEN | {"Italy": "A ven"}, phase))
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    receipt = club.write("Italy", text)
    assert f"kept for {kept_for}" in receipt and "problem" not in receipt.subject
    for _ in range(3):
        club.play()
    assert then in club.state()["units"]["Italy"]


def test_an_order_in_a_signature_is_read_or_quoted_as_unread(game):
    receipt = game.write("France", "A Par - Bur\n-- \nMarie Durand\nRue de Paris 5\nF Bre - MAO")
    assert "F bre - mao" in game.orders("France") or "| F Bre - MAO\n! I did not read this" in receipt
    assert "Rue de Paris" not in receipt


def test_a_retreat_that_the_player_can_see_is_fatal_is_flagged_in_the_subject(club):
    club.start(variant="blind", at=position(BEATEN))
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    receipt = club.write("France", "A Bur retreats to Par")
    assert "1 problem" in receipt.subject and receipt.text.count("will be annihilated") == 1
    assert club.orders("France") == ["A bur - par"]


def test_orders_under_a_players_own_underlined_heading_are_read(game):
    game.write("France", "Moves\n~~~~~\nA Par - Bur")
    assert game.orders("France") == ["A par - bur"]


@pytest.mark.parametrize("line", ["F Brst - Chnl", "The fleet goes to the Chanel thing"])
def test_the_rest_hold_spares_a_unit_whose_order_names_no_place_that_is_known(game, line):
    game.write("France", "F Bre - MAO")
    assert f"| {line}" in game.write("France", f"A Par - Pic\n{line}\nThe rest hold")
    assert sorted(game.orders("France")) == ["A mar H", "A par - pic", "F bre - mao"]


def test_a_condition_whose_second_branch_is_not_understood_is_refused_whole(club):
    club.start(variant="blind", at=position(BEATEN))
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    assert "1 problem" in club.write("France", "A Par to Picardy if A Bur survives, to Brest if not").subject
    assert club.orders("France") == []


def test_near_misses_of_yes_and_undo_are_pointed_out(game):
    assert "not a plain YES" in game.write("France", "Yes, but A Par - Gas", to=asked_by_release_2(game))
    assert "1. UNDO" in game.write("France", "Oops, please undo my last letter.")
    assert game.orders("France") == ["A par - gas"]
