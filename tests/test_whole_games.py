"""Games from the first mail to the last, through real IMAP and SMTP."""

import json
import re
from datetime import UTC, datetime

import pytest

from tests.campaign import letters
from tests.club import GM, JUDGE, PASSWORD, POWERS, Club, address, to
from tests.dovecot import Dovecot


def campaign(club):
    with club.match() as match:
        return letters(match, "Germany")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_a_game_runs_from_its_start_to_eighteen_centres(club, variant, tmp_path):
    club.start(variant=variant, reminders="none")
    while club.state()["status"] == "playing":
        assert club.phase[1:5] < "1925"
        for power, text in campaign(club).items():
            club.post(power, text)
        assert all("Too late" not in mail for mail in club.run())
        club.pass_deadline()

    state = club.state()
    assert state["ending"] == {"how": "solo", "winners": ("Germany",)}
    assert len(state["centers"]["Germany"]) >= 18
    assert all(club.last(who).subject == "[test] Game over: Germany wins" for who in (*POWERS, GM))
    assert re.search(
        r"Spring 1901\s+~+\s+Austria\s+A Bud H", club.last("Italy").files["test-history.txt"].decode()
    )

    scenario = tmp_path / "game.jsonl"
    club.gm("game", "export", "test", "--json", "--out", scenario)
    assert json.loads(club.gm("adjudicate", "--json", scenario))["steps"][-1]["units"] == state["units"]


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot({JUDGE: PASSWORD}) as server:
        yield server


@pytest.mark.parametrize("by_token", [False, True])
def test_a_game_runs_over_tls_on_dovecot(dovecot, tmp_path, by_token):
    token = tmp_path / "token.json" if by_token else None
    if token:
        dovecot.sign_in(JUDGE, token)
    tables = {"imap": dovecot.imap(JUDGE, token_file=token), "smtp": dovecot.smtp(JUDGE, "starttls", token)}
    club = Club(tmp_path, server=dovecot, start=datetime.now(UTC), **tables)
    try:
        club.start(early="complete", delay="0s", end_year=1901)
        while club.state()["status"] == "playing":
            phase = club.phase
            for power, text in campaign(club).items():
                dovecot.deliver(JUDGE, club.letter(power, text), address(power))
            club.now = datetime.now(UTC)
            club.run()
            assert club.phase != phase
        centers = len(club.state()["centers"]["Germany"])
        assert centers > 4 and f"1. Germany, {centers} centres" in club.last("France")
    finally:
        club.close()


def test_an_untrusted_certificate_stops_all_mail(dovecot, tmp_path):
    tables = {name: getattr(dovecot, name)(JUDGE) for name in ("imap", "smtp")}
    for table in tables.values():
        del table["ca_file"]
    club = Club(tmp_path, server=dovecot, **tables)
    try:
        sent = len(dovecot.sent)
        club.gm("game", "new", "test")
        printed = club.gm("run", "--once", status=1)
        assert printed.count("is not trusted") >= 2 and PASSWORD not in printed
        assert len(dovecot.sent) == sent
    finally:
        club.close()


FROM_1904 = """Spring 1904
Units
Austria: A Vie, A Bud, A Ser, F Gre
England: F Lon, F Nth, A Yor, F Nwy
France: A Par, A Bur, F Bre, A Spa
Germany: A Mun, F Kie
Italy: A Rom, F Nap
Russia: A Mos, A War, F Sev, F Swe
Turkey: A Con, A Bul, F Ank, A Smy
Centres
Austria: Vie, Bud, Tri, Ser, Gre
England: Lon, Edi, Lvp, Nwy
France: Par, Mar, Bre, Spa
Germany: Mun, Kie, Ber
Italy: Rom, Nap, Ven
Russia: Mos, War, Sev, StP, Swe
Turkey: Con, Ank, Smy, Bul
"""


def test_five_friends_carry_on_from_1904_with_an_edit_to_a_declared_draw(club):
    (club.folder / "1904.txt").write_text(FROM_1904)
    club.gm("game", "new", "test", "--from", club.folder / "1904.txt", "--set", "league=friends")
    club.run()
    five = ["Austria", "England", "France", "Russia", "Turkey"]
    for power in five:
        club.post(power, f"JOIN test\nPREFER {power}\nSET NAME {power[0]} Player", to=False)
    club.run()
    club.gm("game", "start", "test")
    assert "Spring 1904" in to(club.run(), "France").subject
    assert club.state()["unplayed"] == ["Germany", "Italy"]

    club.post("France", "A Bur - Bel\nA Spa - Por")
    club.send(GM, "EDIT move Yor Edi\nadd France A Mar")
    assert "A edi" in club.state()["units"]["England"]
    for _ in ("Spring", "Fall"):
        for power in five:
            club.post(power, "READY")
        club.run()
        club.wait(minutes=31)
    assert club.phase == "W1904A" and {"bel", "por"} < set(club.state()["centers"]["France"])
    club.send("France", "STATEMENT\nWell played.\nEND")
    assert "Edited by the GM before Spring 1904" in club.write("Russia", "HISTORY")

    club.gm("game", "declare", "test", "England", "France")
    report = to(club.run(), "Turkey")
    assert "A draw among England and France" in report and "| Well played." in report
    assert "1904" in report and "1901" not in report.text + report.files["test-history.txt"].decode()
    assert "F Player" in club.write("Turkey", "STANDINGS friends")

    (club.folder / "export.json").write_text(club.gm("game", "export", "test", "--json"))
    replayed = json.loads(club.gm("adjudicate", "--json", club.folder / "export.json"))
    assert replayed["steps"][-1]["units"] == club.state()["units"]
