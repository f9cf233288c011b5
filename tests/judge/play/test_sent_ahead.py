"""Retreats and adjustments that are mailed with the moves."""

from tests.club import GM, position

UNITS = {"France": "A bur, A par, A mar", "Germany": "A mun, A ruh"}
CENTERS = {"France": "par bre mar", "Germany": "mun kie"}
ATTACK = "A Mun - Bur\nA Ruh S A Mun - Bur"
LETTER = "A Bur H\nA Mar - Spa\nA Par H\n\nRetreats: A Bur - Gas, A Par - Pic\nBuilds: F Bre"


def beaten(club, letter=LETTER, phase="F1902M", **options):
    club.start(at=position(UNITS, phase, CENTERS), **{"retreats": "separate", **options})
    return club.play(France=letter, Germany=ATTACK)["France"]


def test_the_receipt_shows_what_is_kept_and_may_be_pasted_back(club):
    club.start(at=position(UNITS, "F1902M", CENTERS))
    receipt = club.write("France", LETTER)
    assert "used only if its unit is dislodged" in receipt and "These wait for Winter" in receipt

    again = club.write("France", receipt.text[receipt.text.lower().index("orders on file") :])

    assert "What changed" not in again and "Please check" not in again
    assert sorted(club.orders("France")) == ["A bur H", "A mar - spa", "A par H"]


def test_the_results_say_what_is_on_file_and_silence_then_is_no_miss(club):
    results = beaten(club, grace="0s")
    assert "Reply only if you want to change it" in results
    assert "A Bur retreats to Gas" in results and "A Par retreats" not in results
    sent = len(club.mails("France"))

    club.pass_deadline()
    club.pass_deadline()

    later = club.mails("France")[sent:]
    assert [mail.subject.split()[-3:] for mail in later] == [["results", "for", "France"]] * 2
    assert club.phase == "S1903M" and not any("You sent no orders" in mail for mail in later)
    assert "A Gas, A Par, A Spa" in later[-1] and "F Bre" in later[-1]


def test_the_phase_does_not_run_early_until_the_player_has_had_their_say(club):
    assert "reply READY" in beaten(club, early="complete", delay="0s")
    club.wait(minutes=5)
    assert club.phase == "F1902R"
    club.send("France", "READY")
    assert club.phase == "W1902A"


def test_a_retreat_to_a_closed_place_is_pointed_out_and_reminded_of(club):
    results = beaten(club, "A Bur H, if dislodged retreat to Par", reminders="2h")
    assert "that place is not open" in results and "Reply with a retreat for A Bur" in results
    club.wait(seconds=(club.deadline - club.now).total_seconds() - 3600)
    assert "Reminder" in club.last("France").subject


def test_a_retreat_sent_ahead_does_not_stand_in_for_the_next_moves(club):
    beaten(club, "A Bur H (retreat to Gas)", "S1902M", retreats="combined", grace="0s")
    club.send("Germany", "A Ruh H")
    club.pass_deadline()
    assert "You sent no orders" in club.last("France") and "A Gas" in club.last("France")


def test_undo_brings_back_the_retreat_that_was_sent_ahead(club):
    beaten(club, early="never")
    club.write("France", "A Bur - Pic")
    assert "A Bur retreats to Gas" in club.write("France", "UNDO")
    assert club.orders("France") == ["A Bur retreats to Gas"]


def test_a_rollback_restores_the_orders_as_they_were_sent(club):
    results = beaten(club, LETTER + "\nRemovals: A Mar")
    assert "Remove A Spa" in results
    club.send(GM, "ROLLBACK")
    status = club.write("France", "STATUS")
    assert "A Par retreats to Pic" in status and "Remove A Mar" in status
    assert "Remove A Spa" in club.play()["France"]
