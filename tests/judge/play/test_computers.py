"""Computer players in games: seating them, handing over, waiting for their orders, and ending."""

import json
import time

import pytest

from gm.computer.player import LOW_EFFORT, choose_orders
from gm.judge.loop import work
from gm.judge.post.fetch import fetch_mail, open_mailbox
from gm.judge.thinking import apart, thinker
from gm.rules.orders import Move
from tests.club import GM, POWERS, address, position, recipients, to, vouched

RIVALS = [power for power in POWERS if power != "France"]
PEOPLE = [power for power in POWERS if power != "Italy"]
NEW = "new@example.com"


def played(club, power, phase="S1901M"):
    """The orders that counted in a phase that is over."""
    with club.match() as match:
        turns = [each.played.orders for each in match.played_rounds()]
    (orders,) = (each for turn in turns for at, each in turn.items() if at.code == phase)
    return sorted(map(str, orders.get(power, ())))


def without_thinking(club):
    """Reads the mailbox, and does all that can be done without the computer. Returns what it must decide."""
    mailbox = open_mailbox(club.office)
    fetch_mail(club.office, mailbox)
    mailbox.close()
    return work(club.office)


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_one_person_plays_six_computers_without_waiting_and_takes_a_draw(club, variant):
    club.gm("game", "new", "test", "--player", f"France={address('France')}", "--variant", variant)
    assert "--computers" in club.gm("game", "start", "test", status=1)
    assert "The computer plays Austria" in club.gm("game", "start", "test", "--computers")
    welcome = club.run()[-2:]
    assert "keeps its word" in to(welcome, "France") and "PRESS TO" in to(welcome, "France")
    assert "vote" not in to(welcome, "France") and "called press" not in to(welcome, "France")
    assert club.state()["computers"] == RIVALS and not club.state()["unplayed"]
    for _ in range(4):
        before = club.phase
        club.send("France", "READY")
        club.run()
        assert club.phase != before
    assert all(played(club, power) for power in RIVALS)
    assert set(recipients(club.mails())) == {"france", "gm"}
    club.send("France", "DRAW\nREADY")
    club.run()
    assert "Italy: the computer" in club.last("France") and club.state()["ending"]["how"] == "draw"
    assert json.loads(club.gm("standings", "--json"))["games"] == 0


def test_a_game_of_computers_alone_is_refused_however_it_is_asked_for(club):
    assert "alone" in club.gm("game", "new", "test", "--computer", "AEFGIRT", status=1)
    both = ("--computer", "Italy", "--player", "Italy=i@example.com")
    assert "Italy has a player" in club.gm("game", "new", "test", *both, status=1)
    assert "--computer: 'Spain'" in club.gm("game", "new", "test", "--computer", "Spain", status=1)
    club.gm("game", "new", "test")
    assert "alone" in club.gm("game", "start", "test", "--computers", status=1)
    club.start("solo", players=["France"], computers=RIVALS)
    assert "alone" in club.write(GM, "REPLACE France with the computer")


def test_a_gm_seats_computers_by_mail(club):
    lines = "CREATE test\nItaly=computer\ncomputer=Austria, Turkey\ndropouts=computer\nFrance=f@example.com"
    lines += "\nmissed=computer"
    club.run()
    club.send(GM, lines, to=False, headers=vouched(GM))
    assert "needs 2 more" in club.write(GM, "REPLACE Russia computer\nSTATUS")
    club.send(GM, f"REPLACE Italy {NEW}\nSTART WITH COMPUTERS WITHOUT England")
    state = club.state()
    assert state["computers"] == ["Austria", "Germany", "Russia", "Turkey"]
    assert state["unplayed"] == ["England"] and set(state["players"]) == {"France", "Italy"}
    assert (state["options"]["dropouts"], state["options"]["delay"]) == ("computer", "30m")
    assert state["options"]["missed"] == "computer"
    assert "PRESS TO France" in club.last(NEW)


def test_the_computer_takes_over_around_a_players_orders_and_a_person_takes_over_from_it(game):
    game.send("Italy", "A Ven - Pie")
    assert "computer now plays Italy" in to(game.send(GM, "REPLACE Italy computer"), "France").subject
    assert "A ven - pie" in game.orders("Italy")
    assert "Press from Italy" in game.write("France", "PRESS TO Italy\nHello")
    assert "Italy is played by the computer" in game.write("France", "Who plays Italy?")
    assert "list of standbys" in game.write("spare@example.com", "JOIN test", to=False)
    game.send(GM, "BECOME Italy\nF Nap - ION\nPROCESS")
    assert {"A ven - pie", "F nap - ion"} <= set(played(game, "Italy"))
    assert len(game.orders("Italy")) == 3
    game.send(GM, f"REPLACE Italy {NEW}")
    assert game.orders("Italy") == [] and game.state()["missing"].count("Italy") == 1
    assert "The computer played some phases for Italy" in to(game.send(GM, "TERMINATE"), "France")


def test_a_rollback_and_a_restore_keep_its_orders_and_an_edit_renews_them(club):
    club.gm("game", "new", "test", "--computer", "AEGIRT", "--player", address("France"))
    club.back_up()
    club.run()
    first = club.state()["orders"]
    club.restore()
    club.run()
    assert club.state()["orders"] == first
    club.gm("game", "process", "test")
    club.configure(judge={"computer_effort": LOW_EFFORT + 1})
    club.gm("game", "rollback", "test")
    assert club.state()["orders"] == first
    club.gm("game", "edit", "test", "move Ven Tyr")
    assert "Tyr" in club.gm("game", "preview", "test")
    assert any(each.startswith("A tyr") for each in club.orders("Italy"))
    club.gm("game", "rollback", "test")
    club.gm("game", "process", "test")
    club.gm("game", "replace", "test", "Italy", NEW)
    club.gm("game", "rollback", "test", "--keep")
    club.gm("game", "process", "test")
    assert played(club, "Italy") == sorted(first["Italy"])


def test_two_judges_do_not_play_alike(clubs):
    one, other = clubs(), clubs(seed=1)
    for club in (one, other):
        club.start(players=["France"], computers=RIVALS)
    assert one.state()["orders"] != other.state()["orders"]


@pytest.mark.parametrize("standbys", [True, False])
def test_it_looks_after_a_dropout_until_the_player_is_back(club, standbys):
    club.start(dropouts="computer", misses=1, grace="0s", standbys=standbys)
    for power in PEOPLE:
        club.post(power, "WAIT\n" + " ".join(club.state()["units"][power][:1]) + " H")
    club.run()
    told = club.pass_deadline()
    assert any("the computer will until a person does" in each for each in told)
    assert played(club, "Italy") == [] and len(club.orders("Italy")) == 3
    assert "send your own orders" in club.write("Italy", "A Ven H")
    assert club.orders("Italy") == ["A ven H"] and club.state()["computers"] == []


def test_a_game_whose_person_has_left_pauses(club):
    club.start(players=["France"], computers=RIVALS, dropouts="computer")
    club.send("France", "RESIGN")
    while club.state()["status"] == "playing":
        club.pass_deadline()
    assert "nobody is writing" in club.last(GM).subject and club.phase < "S1903M"


def test_a_game_waits_for_the_computer_while_other_letters_get_their_receipts(club):
    club.start("other")
    club.start(players=PEOPLE, computers=["Italy"])
    club.post(GM, "EDIT move Ven Tyr\n\nPROCESS")
    club.post("France", "A Par - Bur")
    club.name = "other"
    club.post("Turkey", "A Con - Bul")
    assert [each.view.power for each in without_thinking(club)] == ["Italy"]
    assert club.orders("Turkey") == ["A con - bul"] and club.state("test")["phase"] == "S1901M"
    club.name = "test"
    club.run()
    assert any(each.startswith("A tyr") for each in played(club, "Italy")) and not played(club, "France")


def test_a_deadline_that_falls_before_it_has_thought_waits_for_it(club):
    club.start(grace="0s")
    club.gm("game", "replace", "test", "Italy", "computer")
    club.now = club.deadline + club.phase_length / 10
    assert without_thinking(club) and club.phase == "S1901M"
    club.run()
    assert len(played(club, "Italy")) == 3


def broken(*_):
    raise ZeroDivisionError


def cheating(view, *_):
    return {view.phase: (Move(view.own_units[0], "mos"),)}


@pytest.mark.parametrize("chooser", [broken, cheating])
def test_when_it_fails_its_units_hold_and_the_gm_is_told(club, monkeypatch, chooser):
    monkeypatch.setattr(thinker, "choose_orders", chooser)
    club.start(players=PEOPLE, computers=["Italy"])
    assert "BECOME Italy" in club.last(GM) and "failed to order for Italy" in club.gm("game", "list")
    club.play()
    assert club.phase == "F1901M" and played(club, "Italy") == []


def test_the_running_daemon_thinks_in_another_process_to_the_same_effect(club):
    club.gm("game", "new", "test", "--computer", "Italy", "--unplayed", "AEGRT", "--player", NEW)
    with club.match() as match:
        (decision,) = thinker.open_decisions(match)
    expected = choose_orders(decision.view, decision.seed, LOW_EFFORT)[decision.view.phase]
    club.daemon.start()
    limit = time.monotonic() + 60
    while not club.orders("Italy") and time.monotonic() < limit:
        time.sleep(0.05)
    assert sorted(club.orders("Italy")) == sorted(map(str, expected))
    with pytest.raises(RuntimeError, match="Error"):
        apart.Search(LOW_EFFORT, apart=True).run(choose_orders, None, 0)


def test_a_search_that_hangs_is_stopped_and_the_gm_is_told(club, monkeypatch):
    club.gm("game", "new", "test", "--computer", "Italy", "--unplayed", "AEGRT", "--player", NEW)
    monkeypatch.setattr(apart, "_SECONDS", 0.001)
    thinker.think_ahead(club.office, apart=True, go_on=lambda: True)

    assert "BECOME Italy" in "".join(mail.text for mail in club.run()) and not club.orders("Italy")


def test_people_vote_a_computer_out_only_if_they_outweigh_it(club):
    club.start("solo", players=["France"], computers=RIVALS)
    assert "was not counted" in club.write("France", "CONCEDE France")
    club.send("France", "CONCEDE Turkey")
    assert club.state()["ending"] == {"how": "concession", "winners": ("Turkey",)}
    club.start(players=PEOPLE, computers=["Italy"])
    for power in PEOPLE:
        club.send(power, "DRAW France, Russia")
    assert club.state()["ending"]["winners"] == ("France", "Russia")
    assert len(json.loads(club.gm("standings", "--json"))["players"]) == 6
    club.gm("game", "export", "test", "-o", club.folder / "replay.html")
    assert "<bdi>the computer</bdi>" in (club.folder / "replay.html").read_text(encoding="utf-8")


def test_a_blind_vote_for_oneself_is_taken_and_does_not_pass(club):
    club.start(players=["France"], computers=RIVALS, variant="blind")
    club.send("France", "CONCEDE France\nREADY")
    club.run()
    assert club.phase == "F1901M"


def test_the_game_ends_when_the_last_person_is_eliminated(club):
    last_stand = position({"France": "A gas", "Germany": "A bur"}, "F1903M", {"France": "par"})
    club.start(players=["France"], computers=RIVALS, at=last_stand)
    club.send(GM, "BECOME Germany\nA Bur - Par")
    club.send("France", "READY")
    club.run()
    assert "only the computer's powers are left" in club.last("France")
    assert club.state()["ending"]["winners"] == tuple(RIVALS)


def test_a_lone_blind_player_is_answered_and_the_gm_told_what_a_second_person_shows(club):
    club.start(players=["France"], computers=RIVALS, variant="blind")
    assert "Press from Italy" in club.write("France", "PRESS TO Italy\nHello")

    assert "SET early never" in club.gm("game", "replace", "test", "Italy", NEW)
    club.run()
    club.send("France", "PRESS TO Italy\nHello again")
    assert "Hello again" in club.last(NEW)


def test_ready_promises_no_early_run_of_a_blind_retreat_season(club):
    at = position({"France": "A bur, A ruh", "Germany": "A mun"})
    club.start(at=at, variant="blind", early="ready", retreats="separate")
    club.play(France="A Bur - Mun\nA Ruh S A Bur - Mun")
    assert "always runs to its deadline" in club.write("France", "READY")
