"""With `missed = computer`, the computer orders for a player who has sent nothing."""

import pytest

from gm.computer.deals.terms import Deal, Gives
from gm.judge.console import match_named
from gm.judge.play.deals import record_deals
from gm.judge.thinking import thinker
from gm.rules.orders import Move
from gm.store.deals import DealStep
from tests.club import GM, POWERS, position, to

TOLD = "the computer gave cautious ones in your place"
BORDER = {"France": "A bur, A par", "Germany": "A mun, A ruh"}
ATTACK = "A Mun - Bur\nA Ruh S A Mun - Bur"


def start(club, at=None, **options):
    at = at or position(BORDER)
    return club.start(at=at, **{"missed": "computer", "grace": "0s"} | options)


def played(club, power="France"):
    """The orders that counted at the last deadline."""
    with club.match() as match:
        turn = match.played_rounds()[-1].played
        return [str(order) for orders in turn.orders.values() for order in orders.get(power, ())]


def misses(club):
    with club.match() as match:
        return match.player("France").misses


def test_it_orders_for_the_silent_and_that_is_still_a_miss(club):
    assert "the computer gives cautious orders for you" in to(start(club), "France")
    assert club.orders("France") == []
    club.send("Germany", "A Mun H")
    results = club.pass_deadline()
    assert TOLD in to(results, "France") and "still counts as a missed deadline" in to(results, "France")
    assert (len(played(club)), misses(club)) == (2, 1)
    assert "computer" not in to(results, "Germany") and played(club, "Germany") == ["A mun H"]
    club.send("Germany", "A Mun H")
    club.pass_deadline()
    assert "France" not in club.state()["players"]


def test_by_default_the_units_hold_and_nothing_is_thought(club, monkeypatch):
    monkeypatch.delattr(thinker, "choose")
    assert "and your units hold" in to(start(club, missed="hold"), "France")
    club.send("Germany", "A Mun H")
    assert TOLD not in to(club.pass_deadline(), "France") and played(club) == []


@pytest.mark.parametrize(("letter", "orders"), [("READY", []), ("A Par - Gas", ["A par - gas"])])
def test_it_adds_nothing_to_what_a_player_has_decided(club, letter, orders):
    start(club)
    club.send("France", letter)
    assert TOLD not in to(club.pass_deadline(), "France") and played(club) == orders


def test_a_grace_comes_first(club):
    start(club, grace="1d")
    club.send("Germany", "A Mun H")
    assert "the computer will give cautious ones" in to(club.pass_deadline(), "France")
    assert TOLD in to(club.pass_deadline(), "France")


def test_it_orders_for_one_whose_silence_is_excused(club):
    start(club)
    club.send("Germany", "A Mun H")
    club.send("France", "A Par - Gas", to=False, subject="[test]")
    results = to(club.pass_deadline(), "France")
    assert TOLD in results and "does not count as a missed" in results and misses(club) == 0


def test_it_builds_after_the_builds_that_came_with_the_moves(club):
    start(club, position({"France": "A bur", "Germany": "A mun"}, "F1901M", {"France": "par bre mar"}))
    club.play(France="A Bur H\nBuild F Mar", Germany="A Mun H")
    assert TOLD in to(club.pass_deadline(), "France")
    assert "F mar" in club.state()["units"]["France"] and len(club.state()["units"]["France"]) == 3


def test_it_retreats(club):
    start(club)
    club.play(France="A Bur H", Germany=ATTACK)
    assert TOLD in to(club.pass_deadline(), "France")
    assert len(club.state()["units"]["France"]) == 2


def test_the_gm_previews_and_processes_with_it_and_no_miss_is_counted(club):
    start(club, position({"France": "A par", "Germany": "A mun"}, "W1901A", {"France": "par bre"}))
    assert "Bre" in club.write(GM, "PREVIEW").text.partition("France")[2].partition("Germany")[0]
    results = to(club.send(GM, "PROCESS"), "France")
    assert TOLD in results and "does not count as a missed" in results
    assert len(club.state()["units"]["France"]) == 2


def test_after_a_rollback_its_orders_are_not_the_players(club):
    start(club)
    club.send("Germany", "A Mun H")
    club.pass_deadline()
    first = played(club)
    club.send(GM, "ROLLBACK")
    assert club.orders("France") == [] and club.state()["missing"] == ["France"]
    club.pass_deadline()
    assert (played(club), misses(club)) == (first, 1)


def test_a_phase_that_is_run_again_with_its_orders_closed_has_the_same_orders(club):
    start(club)
    club.send("Germany", "READY")
    club.pass_deadline()
    first = played(club)
    club.send(GM, "ROLLBACK KEEP")
    club.send(GM, "PROCESS")
    assert (played(club), played(club, "Germany")) == (first, [])


def test_it_starts_no_war_over_an_empty_centre(club):
    start(club, position({"France": "A bur, A pic", "Germany": "A ber"}, "F1901M"))
    club.play(Germany="A Ber H")
    assert len(played(club)) == 2 and not any("- mun" in each for each in played(club))


def test_it_keeps_the_players_deal(club):
    at = position({"France": "A bur, A pic", "Germany": "A ruh"})
    club.start(players=["France"], computers=["Germany", *POWERS[:2], *POWERS[4:]], at=at, missed="computer")
    with club.office.database.writing() as session:
        match = match_named(club.office, session, club.name)
        promise = Gives(Move(match.course.position.units["pic"], "par"))
        record_deals(
            match, DealStep.AGREED, [Deal("France", "Germany", (promise,), match.phase, match.phase)]
        )
    club.send(GM, "PROCESS")
    assert "A pic - par" in played(club)


def test_if_it_fails_the_units_hold_and_the_gm_is_told(club, monkeypatch):
    monkeypatch.setattr(thinker, "choose_orders", lambda *_: 1 / 0)
    assert any("only if France sends none" in mail for mail in start(club) if mail.to == GM)
    assert TOLD not in club.play(Germany="A Mun H")["France"] and played(club) == []


def test_the_final_report_says_so_too(club):
    start(club, position(BORDER, "F1901M"), end_year=1901)
    reports = club.play(Germany="A Mun H")
    assert TOLD in reports["France"] and TOLD not in reports["Germany"]


@pytest.mark.parametrize("missed", ["computer", "hold"])
def test_a_player_who_has_lost_the_seat_is_asked_for_no_orders(club, missed):
    start(club, missed=missed, misses=1)
    club.send("Germany", "A Mun H")
    (results,) = (each for each in club.pass_deadline() if "offered to another player. To" in each)
    assert "Reply with" not in results and "What to send" not in results and not results.buttons
