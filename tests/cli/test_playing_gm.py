"""A GM who plays is a player: by mail, at the command line and in the daemon's log."""

import json
import logging
import os
import stat
from unittest.mock import patch

import pytest

from tests.club import GM, POWERS, address, position, to, vouched

PLUS, ELSEWHERE = "gm+france@example.org", "home@example.com"
FAR = position({"France": "A par", "Turkey": "A con", "Italy": "A ven"})
PLOT = "A Con - Bul\nREADY\nPRESS TO Italy\nA private word"


def seated(club, france=PLUS, name="test", **options):
    club.start(name, players={power: address(power) for power in POWERS} | {"France": france}, **options)
    return club


def shown(club, *flags):
    return json.loads(club.gm("game", "show", "test", "--json", *flags).splitlines()[-1])


def mail_id(club, who):
    rows = club.gm("mail", "list", "--truth", "--limit", "200").splitlines()
    return [row.split()[0] for row in rows if address(who) in row and not row.startswith("out-")][-1]


@pytest.mark.parametrize(
    ("master", "seat"),
    [(GM, PLUS), (GM, GM), ("the.gm@gmail.com", "thegm+x@googlemail.com")],
)
def test_under_any_spelling_the_players_are_told_and_the_gm_gets_no_true_board(clubs, master, seat):
    club = seated(clubs(judge={"masters": [master]}), seat, variant="blind", at=FAR)
    assert "The GM also plays" in club.last("Italy")
    club.send("Turkey", "A Con - Bul\nPRESS TO GM\nA private word")
    club.send("Italy", "RESIGN")
    club.pass_deadline()
    club.send(master, "STATUS\nHISTORY\nPREVIEW", to=False, subject="[test]", headers=vouched(master))
    theirs = "".join(mail.text for mail in club.mails(master) + club.mails(seat))
    assert "You play in this game" in theirs
    assert [each for each in ("Bul", "private word", "resigned") if each in theirs] == []


def test_the_gms_own_copy_asks_for_no_orders_and_takes_commands(club):
    seated(club, variant="blind")
    results = club.play()
    assert "What to send" in results["Gm+France"] and "What to send" not in results["Gm"]


def test_a_gm_who_moves_their_seat_to_another_address_still_plays(club):
    seated(club, GM, variant="blind", at=FAR)
    club.send(GM, f"SET ADDRESS {ELSEWHERE}")
    club.send(ELSEWHERE, "yes")
    assert shown(club)["players"] == {"France": ELSEWHERE}
    club.send("Turkey", "A Con - Bul")
    assert "Bul" not in to(club.pass_deadline(), GM)


def test_only_a_gm_who_does_not_play_hears_that_a_rival_answers_by_itself(clubs):
    club = seated(clubs(judge={"masters": [GM, ELSEWHERE]}))
    for _ in range(12):
        club.send("Turkey", "I am out of the office until further notice.")
    (notice,) = [mail for mail in club.mails() if "answering by itself" in mail.subject]
    assert notice.to == ELSEWHERE and "--truth" in notice


def keep_address(club, own, other):
    club.send(other, "A Par H", to=club.last(own))
    club.send(own, "ALWAYS")


def test_a_seat_that_keeps_the_gms_mailbox_as_another_address_is_the_gms(club):
    seated(club, ELSEWHERE)
    club.send("Turkey", PLOT)
    assert "Turkey" in shown(club)["orders"]
    keep_address(club, ELSEWHERE, "gm+work@example.org")
    assert "Turkey" not in shown(club)["orders"]


def test_an_address_that_the_gm_kept_in_one_game_is_theirs_in_the_next(club):
    seated(club, GM, "first")
    keep_address(club, GM, ELSEWHERE)
    assert "The GM also plays France" in seated(club, ELSEWHERE).last("Italy")


def everything_printed(club):
    looks = [("list",), ("list", "--json"), ("show", "test"), ("show", "test", "--json"), ("log", "test")]
    printed = [club.gm("game", *each) for each in (*looks, ("orders", "test", "France"))]
    printed += [
        club.gm("game", *each, status=1) for each in (("preview", "test"), ("orders", "test", "Italy"))
    ]
    printed += [
        club.gm("game", "extend", "test", "1d"),
        club.gm("game", "become", "test", "Turkey", "F Ank H"),
    ]
    # The numbers of the mails run on through those that are left out.
    return [*printed, *(row.split()[1:] for row in club.gm("mail", "list").splitlines())]


@pytest.mark.parametrize("options", [{}, {"variant": "blind"}, {"anonymous": "true"}])
def test_no_command_prints_anything_that_depends_on_the_rivals_secrets(clubs, options):
    quiet, busy = seated(clubs(), **options), seated(clubs(), **options)
    for each in (quiet, busy):
        each.send(PLUS, "A Par - Bur")
    busy.send("Turkey", PLOT)
    busy.send("Russia", "ABSENCE 20 March to 22 March")
    busy.send("England", "F Lon - Nth", to=False)
    busy.send("Germany", "I am away", headers=["Auto-Submitted: auto-replied"])
    if "variant" in options:
        for each in (quiet, busy):
            each.send("Austria", "RESIGN" if each is busy else "STATUS")
        busy.gm("game", "replace", "test", "Italy", "computer")
    assert everything_printed(quiet) == everything_printed(busy)
    assert shown(busy)["orders"] == {"France": ["A par - bur"]}
    assert "A con - bul" in shown(busy, "--truth")["orders"]["Turkey"]


def test_a_blind_game_is_shown_as_the_seat_sees_it_and_edited_only_with_the_truth(club):
    seated(club, variant="blind", at=FAR)
    assert shown(club)["units"] == {"France": ["A par"]}
    text = club.gm("game", "show", "test")
    assert "Your position" in text and "Con" not in text and "--truth" in text
    assert "--truth" in club.gm("game", "edit", "test", "remove Con", status=1)
    assert "recorded" in club.gm("game", "edit", "test", "remove Con", "--truth")


def test_an_anonymous_game_names_no_other_player(club):
    seated(club, anonymous="true")
    club.gm("game", "eject", "test", "Italy")
    looks = [("game", "show", "test"), ("game", "log", "test"), ("game", "list", "--json"), ("mail", "list")]
    printed = "".join(club.gm(*each) for each in looks)
    assert PLUS in printed and "italy@" not in printed and "turkey@" not in printed


def test_when_two_gms_play_neither_sees_the_others_orders(clubs):
    club = seated(clubs(judge={"masters": [GM, address("Turkey")]}))
    club.send("Turkey", "A Con - Bul")
    club.send(PLUS, "A Par - Bur")
    assert shown(club)["orders"] == {} and "@" not in club.gm("mail", "list")


def test_a_rivals_mail_stays_private_even_after_the_game_and_a_strangers_until_then(club):
    seated(club).send("Turkey", PLOT)
    club.send(PLUS, "A Par - Bur")
    club.send(ELSEWHERE, "Can I speak to a person?", to=False)
    assert "A Par - Bur" in club.gm("mail", "show", mail_id(club, PLUS))
    assert "a person" not in club.gm("mail", "show", mail_id(club, ELSEWHERE), status=1)
    club.gm("game", "terminate", "test")
    assert "a person" in club.gm("mail", "show", mail_id(club, ELSEWHERE))
    letter = mail_id(club, "Turkey")
    for flags in ((), ("--raw",)):
        assert "private word" not in club.gm("mail", "show", letter, *flags, status=1)
    assert "private word" in club.gm("mail", "show", letter, "--truth")


def test_a_letter_of_no_known_game_may_be_a_rivals(club):
    seated(club).post("Turkey", PLOT)
    with patch("gm.judge.loop.triage", side_effect=ValueError):
        club.run()
    assert "--truth" in club.gm("mail", "show", "1", status=1)


def test_each_look_at_the_truth_is_in_the_log_and_the_final_report(club, tmp_path):
    seated(club).send("Turkey", PLOT)
    looks = {
        "game list": (),
        "game show": ("test",),
        "game orders": ("test", "Turkey"),
        "game log": ("test",),
        "game preview": ("test",),
        "game become": ("test", "Turkey", "A Smy H"),
        "game export": ("test", "--out", tmp_path / "replay.html"),
        "mail list": (),
        "mail show": ("1",),
        "run": ("--once",),
    }
    for command, arguments in looks.items():
        club.gm(*command.split(), *arguments, "--truth")
    log = club.gm("game", "log", "test")
    club.gm("game", "terminate", "test")
    club.run()
    for command in looks:
        line = f"saw secrets in Spring 1901, with gm {command}"
        assert line in log and line in club.last("Italy")


def test_a_gm_who_does_not_play_sees_all_and_nothing_is_recorded(game):
    game.send("Turkey", PLOT)
    assert shown(game) == shown(game, "--truth") and "Turkey" in shown(game)["orders"]
    assert "secrets" not in game.gm("game", "log", "test") + game.gm("mail", "list")
    game.gm("game", "terminate", "test")
    assert "A GM who played" not in to(game.run(), "Italy")


@pytest.mark.parametrize(
    ("seat", "flags", "is_whole"), [(PLUS, [], False), (PLUS, ["--truth"], True), (ELSEWHERE, [], True)]
)
def test_the_daemons_log_names_no_rival(club, caplog, seat, flags, is_whole):
    seated(club, seat).post("Turkey", PLOT)
    club.stop_daemon()
    with caplog.at_level(logging.INFO, "gm"):
        caplog.clear()
        club.gm("run", "--once", *flags)
    assert ("turkey@" in caplog.text) == ("italy@" in caplog.text) == is_whole
    assert ("A GM plays" in caplog.text) != is_whole


def test_an_error_in_the_log_keeps_its_place_and_loses_its_words(club, caplog):
    seated(club).post("Turkey", PLOT)
    club.stop_daemon()
    with caplog.at_level(logging.INFO, "gm"), patch("gm.judge.loop.triage", side_effect=KeyError(PLOT)):
        club.gm("run", "--once")
    assert "Letter 1 failed" in caplog.text and "KeyError" in caplog.text and "loop.py" in caplog.text
    assert "Con - Bul" not in caplog.text


def test_no_export_overwrites_a_file_unasked(game, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("my notes")
    for flags in ((), ("--json",)):
        assert "--force" in game.gm("game", "export", "test", "--out", file, *flags, status=1)
    assert file.read_text() == "my notes"
    game.gm("game", "export", "test", "--out", file, "--force")
    assert "<html" in file.read_text(encoding="utf-8")


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_an_export_with_secrets_is_its_owners_alone(game, tmp_path):
    new, old = tmp_path / "new", tmp_path / "old"
    old.touch()
    old.chmod(0o644)
    for file in (new, old):
        game.gm("game", "export", "test", "--json", "--truth", "--force", "--out", file)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_status_does_not_tell_a_gm_who_plays_whom_the_post_fails(club):
    club.server.refuse[address("Turkey")] = "550 5.1.1 gone"
    seated(club, anonymous=True)
    printed = club.gm("status", status=1)
    assert "mails that have not arrived: 1" in printed and "turkey" not in printed


def test_a_gm_who_steps_out_and_in_again_is_named_in_the_final_report(club):
    seated(club, GM)
    club.gm("game", "eject", "test", "France")
    club.gm("game", "replace", "test", "France", GM)
    club.gm("game", "terminate", "test")
    club.run()
    assert "could see secrets in between" in " ".join(club.last("Italy").text.split())
