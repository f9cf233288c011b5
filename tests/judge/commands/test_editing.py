"""EDIT, its undoing, and ROLLBACK KEEP."""

import json
from datetime import timedelta

from gm.judge.play.history import centers_by_year
from tests.club import GM, POWERS, address, position, recipients, to
from tests.scenario.running import answer_lines


def says(mail, words):
    return words in " ".join(getattr(mail, "text", mail).split())


def replays(club):
    """Whether each step of the export comes to what it expects, and the last to the game's position."""
    text = club.gm("game", "export", "test", "--json", "--truth")
    (answer,), state = answer_lines(text), club.state()
    got = [{key: step[key] for key in ("units", "dislodged", "centers")} for step in answer["steps"]]
    return (
        got == [step["expect"] for step in json.loads(text)["steps"]] and got[-1]["units"] == state["units"]
    )


def test_an_edit_is_told_checked_shown_exported_and_undone(club):
    club.start(early="ready")
    club.send("France", "A Par - Bur\nA Mar S A Par - Bur\nF Bre - MAO\nREADY\nDRAW")
    club.send("Germany", "A Mun - Ruh")
    opening, orders = club.state()["units"], club.orders("France")

    refused = club.write(GM, "EDIT remove Mun\n\nEDIT add France F Bur\nPROCESS")
    assert says(refused, "no fleet can stand in Burgundy. None of the edits") and says(refused, "did not run")
    assert says(club.write(GM, "EDIT\nremove Mun\nremvoe Kie\n\nThanks"), '"remvoe Kie"')
    assert (club.state()["units"], club.phase) == (opening, "S1901M")

    club.now = club.deadline - timedelta(hours=1)
    club.run()
    mails = club.send(GM, "EDIT remove Munich; move Par Pic\ncentre Belgium France\nedit add Italy F Spa(sc)")
    france = to(mails, "France")
    assert says(france, "German A Mun is removed") and says(france, "French A Par is now in Pic")
    assert says(france, "Belgium now belongs to France") and says(france, "Italian F Spa(sc) is added")
    assert says(france, "no longer stand: A Par - Bur A Mar S A Par - Bur") and says(france, "Your READY")
    assert says(france, "Your vote") and "Mun - Ruh" not in france
    assert (club.orders("France"), club.orders("Germany")) == (["F bre - mao"], [])
    assert club.deadline - club.now >= club.phase_length / 2
    assert "Germany" not in club.state()["missing"]
    assert "edited Spring 1901: remove mun; move par to pic" in club.gm("game", "log", "test")
    assert replays(club)

    club.send("France", "A Pic - Bel")
    assert "undone the last edit" in club.gm("game", "rollback", "test")
    assert (club.state()["units"], club.orders("France")) == (opening, orders)
    assert says(to(club.run(), "France"), "no longer stands: A Pic - Bel")

    club.gm("game", "edit", "test", "move", "Par", "Pic", "remove Mun")
    club.run()
    club.play()
    assert "A pic" in club.state()["units"]["France"] or "A bel" in club.state()["units"]["France"]
    history = club.write("Italy", "HISTORY").text
    assert history.index("German A Mun is removed") < history.index("F Bre - MAO") and "Spa" not in history
    club.gm("game", "export", "test", "--out", club.folder / "replay.html")
    assert "<li>German A Mun is removed.</li>" in (club.folder / "replay.html").read_text()
    assert replays(club)

    assert "back at Spring 1901" in club.gm("game", "rollback", "test")
    assert "A mun" not in club.state()["units"]["Germany"]
    assert "undoes that edit" in club.gm("game", "rollback", "test", "--keep", status=1)
    club.run()
    final = to(club.send(GM, "TERMINATE"), "France")
    assert b"German A Mun is removed" in final.files["test-history.txt"]
    assert "is over" in club.gm("game", "edit", "test", "remove Kie", status=1)


def test_complete_orders_do_not_run_the_phase_until_their_writer_has_seen_the_edit(club):
    at = position({"France": "A par", "Germany": "A mun"})
    club.start(at=at, early="complete", delay="1h")
    club.send("France", "A Par H")
    club.send("Germany", "A Mun H")
    club.send(GM, "EDIT center Bel France")
    club.wait(hours=2)
    assert club.phase == "S1901M"
    club.send("France", "READY")
    club.send("Germany", "A Mun - Ruh")
    club.wait(hours=2)
    assert club.phase == "F1901M"


def test_edits_during_combined_retreats_and_in_winter(club):
    at = position({"France": "A bur, A gas, A par", "Germany": "A mun, A ruh", "Italy": "A ven"}, "F1901M")
    club.start(at=at, retreats="combined")
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    club.send("France", "A Bur - Pic\nIF A Bur survives\nBuild F Bre\nELSE\nBuild A Mar\nENDIF")
    france = to(club.send(GM, "EDIT remove Gas, add Italy A Pic, center Bre Italy"), "France")
    assert says(france, "A Bur may now retreat to Bel, Gas or Mar")
    assert says(france, "no longer stands: A Bur retreats to Pic") and says(france, "IF A Bur survives")
    assert replays(club)
    club.send(GM, "SEPARATE")
    club.play(France="A Bur - Gas")
    assert club.phase == "W1901A"
    club.send("Germany", "Build A Mun")
    mails = club.send(GM, "EDIT center Kie none, center Ankara none, center Con none, center Smy none")
    assert says(to(mails, "Germany"), "no longer stands: Build A Mun")
    assert says(to(mails, "Turkey"), "Turkey is eliminated")
    assert says(to(club.send(GM, "EDIT center Smy Turkey"), "Turkey"), "Turkey is back in the game")
    club.play()
    assert replays(club)
    with club.match() as match:
        assert centers_by_year(match, match.public)[1901]["Turkey"] == 1


def test_rollback_keep_waits_for_the_gm_with_the_orders_closed(club):
    club.start(misses=1)
    club.send("France", "A Par - Pic")
    club.pass_deadline()
    while club.phase == "S1901M":
        club.pass_deadline()
    france = to(club.send(GM, "ROLLBACK KEEP because I misread an order"), "France")
    assert says(france, "nobody can change their orders") and not says(france, "Reply with an order")
    assert "waits for the GM" in club.gm("game", "list")
    assert club.wait(days=30) == []
    for text in ("A Par - Gas", "CLEAR", "UNDO", "READY", "DRAW"):
        assert says(club.write("France", text), "nothing that you send can change this phase")
    club.send("France", "Spring 1901\nA Par - Gas\nFall 1901\nF Bre - MAO")
    assert club.orders("France") == ["A par - pic"]
    assert "Hello" in to(club.send("France", "PRESS TO Italy\nHello"), "Italy")

    club.send(GM, "BECOME France\nA Par - Bur\nPROCESS")
    state = club.state()
    assert (state["status"], state["phase"], len(state["players"])) == ("playing", "F1901M", 7)
    assert "A bur" in state["units"]["France"] and club.orders("France") == ["F bre - mao"]
    assert club.deadline > club.now

    club.gm("game", "rollback", "test", "--keep")
    club.gm("game", "terminate", "test")
    assert "with the orders closed" in club.gm("game", "rollback", "test")
    club.run()
    assert says(to(club.send(GM, "RESUME"), "France"), "opened the orders for Spring 1901 again")
    club.send("France", "A Par - Gas")
    assert club.orders("France") == ["A par - gas"] and club.deadline - club.now >= club.phase_length


def test_in_the_fog_only_those_who_see_an_edit_hear_of_it(club):
    at = position({"France": "A bur", "Germany": "A mun, A ruh", "Italy": "A ven"})
    club.start(variant="blind", at=at, players={each: address(each) for each in POWERS} | {"Turkey": GM})
    answers = {club.write(GM, f"EDIT remove {place}").text.split("!")[1] for place in ("Ven", "Rom")}
    assert len(answers) == 1 and says(answers.pop(), "would show you the true board")
    club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")
    club.send("France", "A Bur - Bel\nPOSTCARD")
    club.gm("game", "edit", "test", "move Ven Bel", "--truth")
    mails = club.run()
    assert recipients(mails) == ["france", "italy"]
    told = to(mails, "France")
    assert says(told, '"A Bur retreats to Bel" no longer holds')
    assert "Ital" not in told.text.replace("Austria, England, Germany, Italy, Russia, Turkey", "")
    club.send("France", "A Bur - Gas")
    assert club.orders("France") == ["A bur - gas"]
    undone = to(club.send(GM, "ROLLBACK"), GM)
    assert says(undone, "undone the last edit") and "Ital" not in undone
    assert "KEEP CONFIRM" in " ".join(club.write(GM, "ROLLBACK KEEP").text.split())


def test_an_imported_game_is_edited_while_it_forms(club):
    file = club.folder / "game.txt"
    file.write_text("Spring 1904\nUnits\nFrance: A Bur\nGermany: A Mun\nCentres\nFrance: Par\nGermany: Mun\n")
    club.gm("game", "new", "test", "--from", file, f"--player=France={address('France')}")
    club.run()
    assert "when the game starts" in club.gm("game", "edit", "test", "move Bur Pic")
    club.gm("game", "edit", "test", "move Mun Kie")
    assert "undone the last edit" in club.gm("game", "rollback", "test")
    assert "has to wait" in club.gm("game", "edit", "test", "add Italy A Rom", status=1)
    assert club.run() == []
    club.gm("game", "replace", "test", "Germany", address("Germany"))
    assert "A Pic" in to(club.run(), "France")
    assert club.state()["units"] == {"France": ["A pic"], "Germany": ["A mun"]} and replays(club)
    club.gm("game", "rollback", "test")
    assert club.state()["units"]["France"] == ["A bur"]
