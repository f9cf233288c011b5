"""A database of each released format opens, whole, and its games play on."""

import pytest

from gm.resources import folder
from tests.club import to
from tests.fog.comparing import maps_only_for
from tests.store.dumps import FOLDER, opened

DUMPS = sorted(path.name for path in FOLDER.glob("format-????.sql"))


@pytest.fixture(params=DUMPS)
def club(request, tmp_path):
    with opened(request.param, tmp_path, judge={"maps": True}) as club, maps_only_for("England", None):
        yield club


def test_the_newest_format_has_a_stored_database():
    newest = max(path.name[:4] for path in (folder("migrations") / "versions").glob("*.py"))
    assert DUMPS[-1] == f"format-{newest}.sql"


def test_the_open_game_plays_on_with_its_orders_press_password_and_held_letter(club):
    club.name = "open"
    club.answer("Turkey", "confirm", "yes")
    assert "| Of what?" in to(club.answer("Austria", "Unsigned", "Of what?"), "Italy")
    assert "MSK" in club.write("Russia", "SIGNON Ropen steppe\nF Sev - Rum", to=False)
    club.gm("game", "process", "open")
    assert "| Rome is calm." in to(club.run(), "France")
    club.gm("game", "process", "open")
    units = club.state()["units"]
    assert units["England"] == ["A nwy", "F edi", "F lon", "F nth"]
    assert "A bul" in units["Turkey"] and "F rum" in units["Russia"]
    club.run()
    assert "bounced by the German army from Munich" in club.write("Italy", "HISTORY Spring 1901")


def test_a_stored_game_keeps_its_receipts_for_all_press(club):
    with club.match("open") as match:
        assert match.options.press_receipts == "always"


def test_a_stored_game_has_no_hints_since_its_players_did_not_agree_to_them(club):
    with club.match("open") as match:
        assert not match.options.hints


def test_the_blind_game_plays_on_with_its_postcard_condition_and_unsent_mail(club):
    club.name = "dark"
    unsent = to(club.wait(minutes=1), "England")
    assert "A Bel disbands" in unsent and "close-up.png" in unsent.files
    club.answer("Germany", "[dark]", "A Bur - Mar")
    slip = to(
        [mail for mail in club.pass_deadline() if "[dark]" in mail.subject and "results" in mail.subject],
        "France",
    )
    assert "German army in Marseilles" in slip and "You gained Spain" in slip
