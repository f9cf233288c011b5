"""Answers that come by another way than the question went."""

from tests.club import GM, address, vouched


def test_a_master_confirms_a_new_game_from_another_spelling_of_their_address(club):
    club.run()
    asked = club.write(GM, "CREATE delta", to=False)
    club.send("gm+games@example.org", "YES", to=asked)
    assert club.state("delta")["status"] == "forming"


def test_a_player_who_is_seated_again_can_still_say_yes(game):
    asked = game.write("France", "Should I try Par - Pic?")
    game.send(GM, f"EJECT France\nREPLACE France {address('France')}")
    game.send("France", "YES", to=asked, headers=vouched("France"))
    assert game.orders("France") == ["A par - pic"]


def test_a_seat_moves_to_an_address_from_which_it_already_writes(game):
    work = "marie@example.com"
    game.send(work, "A Par H", to=game.last("France"))
    game.write("France", "YES ALWAYS")
    game.send("France", f"SET ADDRESS {work}")
    game.send(work, "YES", to=game.last(work))
    assert game.state()["players"]["France"] == work
