"""Press has a cap, and no mail of ours is too large for a mail server."""

from datetime import timedelta

import pytest

from gm.judge.commands.player.press import caps
from gm.judge.delivery import compose
from tests.club import GM, POWERS, recipients, to


def words(characters, letter="x"):
    return "\n".join([letter * 99] * (characters // 100))


def test_eighteen_letters_of_postal_press_leave_the_results_small(game):
    replies = [game.write("France", f"POSTAL PRESS\n{words(19_000, '&')}") for _ in range(18)]
    assert "will be published" in replies[0] and all("was not kept" in each for each in replies[1:])
    assert "will be published" in game.write("Italy", f"POSTAL PRESS\n{words(19_000)}")
    assert max(len(mail.raw) for mail in game.play().values()) < 300_000
    assert "will be published" in game.write("France", f"POSTAL PRESS\n{words(19_000)}")


def test_a_message_that_is_too_long_is_refused_and_the_rest_of_its_letter_is_obeyed(game):
    (reply,) = game.send("France", f"A Par - Bur\nPRESS TO Italy\n{words(20_100)}\nENDPRESS")
    assert "up to 20000 characters" in reply and game.orders("France") == ["A par - bur"]


def test_a_days_press_has_a_cap_but_the_gm_can_still_be_written_to(game):
    for _ in range(7):
        assert recipients(game.send("France", f"PRESS TO Italy\n{words(20_000)}")) == ["france", "italy"]
    (refusal,) = game.send("France", f"PRESS TO Italy\n{words(20_000)}")
    assert "as much press as one player may" in refusal
    assert to(game.send("France", f"PRESS TO GM\n{words(20_000)}"), GM)
    game.now += timedelta(days=1)
    assert to(game.send("France", f"PRESS TO Italy\n{words(20_000)}"), "Italy")


def test_a_table_that_fills_every_cap_with_the_widest_characters_gets_its_whole_final_report(game):
    for power in POWERS:
        assert "will be published" in game.write(power, f"POSTAL PRESS\n{words(20_000, '語')}")
        assert "your statement" in game.write(power, f"STATEMENT\n{words(10_000, '語')}\nEND")
    game.gm("game", "terminate", "test")
    report = to(game.run(), "France")
    assert len(report.raw) <= 5_000_000 and report.text.count("語") == 7 * 29_700
    assert "test-replay.html" in report.files


@pytest.mark.parametrize(
    ("largest", "files", "note"),
    [(600_000, 2, "comes without the public press"), (50_000, 0, "too large to attach")],
)
def test_a_final_report_that_is_too_large_says_what_it_leaves_out(game, monkeypatch, largest, files, note):
    for power in POWERS:
        game.send(power, f"BROADCAST\n{words(20_000)}\nENDPRESS\n" * 4)
    game.play()
    monkeypatch.setattr(compose, "LARGEST_MAIL", largest)
    game.gm("game", "terminate", "test")
    report = to(game.run(), "France")
    assert note in report and "Final standings" in report and len(report.files) == files


def test_postal_press_that_was_stored_before_the_cap_is_cut_and_the_results_leave(game, monkeypatch):
    for name in ("_LONGEST", "_MOST_POSTAL", "_MOST_IN_A_DAY"):
        monkeypatch.setattr(caps, name, 10**9)
    for _ in range(9):
        game.send("France", f"POSTAL PRESS\n{words(95_000, '&')}")
    results = game.play()["Italy"]
    assert len(results.raw) <= 5_000_000 and "too large to send whole" in results
    assert "deadline" in results and game.gm("status") == "ok\n"


def test_a_fogs_replay_loses_each_powers_view_before_it_is_left_out(clubs, monkeypatch):
    def final_report():
        club = clubs()
        club.start(variant="fog")
        club.send("Italy", "BROADCAST\nPeace to all\nENDPRESS")
        club.play()
        club.gm("game", "terminate", "test")
        return to(club.run(), "France")

    whole = final_report()
    monkeypatch.setattr(compose, "LARGEST_MAIL", len(whole.raw) - 10_000)
    report = final_report()
    assert "shows the true board alone" in report and "gm game export" in report and "too large" not in whole
    assert b"Peace to all" in report.files["test-replay.html"] and "test-history.txt" in report.files
