"""The welcome states the game's own rules, and the mail says each thing once and in plain words."""

from gm.judge.play.this_game import this_game
from tests.club import GM, POWERS, address, to

WITH_GM = {power: address(power) for power in POWERS} | {"Italy": GM}


def test_the_welcome_states_this_games_rules(club):
    welcome = to(club.start(end_year=1907, dias=True, misses=3, press="broadcast"), "France")
    told = ("The last year is 1907", "must include every survivor", "miss 3 deadlines", "none is private")
    assert [
        words for words in (*told, GM, "does not play", "own words", "WHAT IF") if words not in welcome
    ] == []


def test_the_welcome_says_which_power_the_gm_plays(club):
    assert "The GM also plays Italy." in to(club.start(players=WITH_GM), "France")


def test_an_anonymous_game_says_only_that_the_gm_plays_and_only_at_its_start(club):
    welcome = to(club.start(players=WITH_GM, anonymous=True), "France")
    assert "The GM also plays a power in this game." in welcome
    assert "Italy" not in welcome.text.replace("Austria, England, Germany, Italy, Russia, Turkey", "")
    with club.match() as match:
        rules = this_game(match, match.player("France"))
    assert (rules.master_plays, rules.masters_powers) == (None, {})


def test_the_examples_head_for_neutral_centres(club):
    welcomes = club.start()
    for power, move in {"France": "A Mar - Spa", "Turkey": "A Con - Bul", "Italy": "F Nap - ION"}.items():
        assert move in to(welcomes, power)


def test_a_blind_welcome_shows_the_opening_position(clubs):
    blind, plain = (
        to(clubs(judge={"maps": True}).start(variant=variant), "France") for variant in ("blind", "standard")
    )
    assert "Turkey: A Con, A Smy, F Ank" in blind
    assert blind.files["map.png"] == plain.files["map.png"]


def test_the_mail_of_the_last_year_says_so(club):
    club.start(end_year=1902)
    assert "last year" not in club.play()["France"]
    for mail in (club.play()["France"], club.write("France", "A Par H")):
        assert "This is the last year: the game ends after Fall 1902." in mail
    club.play()
    report = club.play()["France"]
    assert report.subject == "[test] Game over: A draw among 7 powers"
    assert "Russia, 4 centres  (14.3 points by result, 22.9 by centres)" in report


def test_a_player_who_is_too_late_is_not_then_given_the_others_deadline(game):
    game.send("France", "A Par H")
    game.pass_deadline()
    refusal = game.write("France", "A Par - Bur")
    assert "Too late" in refusal and "The results should come by" in refusal
    assert "The deadline for" not in refusal
    assert "The deadline for" in game.write("Italy", "A Rom H")


def test_one_problem_is_explained_once(game):
    receipt = game.write("France", "Build A Par\nBuild F Bre\nBuild A Mar\nSTAUTS\nSTAUTS")
    assert receipt.text.count("only in Winter") == receipt.text.count("STAUTS") == 1
    assert "| Build A Par\n| Build F Bre\n| Build A Mar\n" in receipt


def test_what_changed_says_a_condition_in_words(game):
    game.write("France", "A Par H")
    receipt = game.write("France", "PHASE Fall 1901\nIF enemy in Bur\nA Par - Bur\nELSE\nA Par - Pic\nENDIF")
    assert "If there is an enemy unit in Burgundy, then A Par - Bur; otherwise A Par - Pic  (new)" in receipt
