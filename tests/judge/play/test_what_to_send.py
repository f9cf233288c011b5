"""Each mail that asks for orders says once what to send and by when, with the buttons under that."""

import pytest

from tests.club import GM, position, to

BURGUNDY = {"France": "A bur, A par, A mar", "Germany": "A mun, A ruh"}
ATTACK = "A Mun - Bur\nA Ruh S A Mun - Bur"


def test_a_blind_fall_retreat_is_asked_for_with_the_build_that_its_failure_frees(club):
    club.start(variant="blind", at=position(BURGUNDY, "F1901M"), reminders="2h")

    slip = club.play(Germany=ATTACK)["France"]
    receipt = club.write("France", "A Bur retreats to Ruh")
    reminder = to(club.wait(hours=23), "France")
    results = club.play()["France"]

    assert (
        "a retreat for A Bur, and 1 build, in Brest. The retreats decide whether the build is used." in slip
    )
    assert "some are still missing" in receipt and "You may still order 1 build" in receipt
    assert "1 build in case the retreats call for it" in reminder and "A Bur retreats to Ruh" in reminder
    assert "You lost A Bur in the retreats" in results and "1 build went unused" in results


@pytest.mark.parametrize(("retreat", "winter"), [("Ruh", "Build F Bre"), ("Ruh", "Waive"), ("Gas", "")])
def test_no_build_is_called_unused_that_was_made_or_waived_or_never_due(club, retreat, winter):
    club.start(variant="blind", at=position(BURGUNDY, "F1901M"))
    club.play(Germany=ATTACK)

    assert "unused" not in club.play(France=f"A Bur retreats to {retreat}\n{winter}")["France"]


def test_a_removal_is_asked_for_when_an_enemy_may_retreat_to_a_centre(club):
    units = {"France": "A gas, A mar, F bre", "England": "A bur", "Germany": "A mun, A ruh"}
    club.start(variant="blind", at=position(units, "F1901M"), reminders="2h")

    slip = club.play(Germany=ATTACK)["France"]

    assert "Reply with 1 unit to remove" in slip and "could take Paris from you" in slip
    assert "1 removal in case" in to(club.wait(hours=23), "France")
    assert "none is missing" in club.write("France", "Remove A Gas")


def test_a_unit_with_nowhere_to_go_is_mourned_once_and_owes_no_order(club):
    units = {"France": "F por", "England": "F mao, F spa/nc", "Italy": "A bur", "Germany": "A mun, A ruh"}
    club.start(at=position(units))

    moves = club.play(France="F Por H", England="F MAO - Por\nF Spa S F MAO - Por", Germany=ATTACK)
    retreats = club.play(Italy="A Bur - Gas")

    assert "Your F Por was dislodged. It had nowhere to retreat, and is disbanded." in moves["France"]
    assert "F Por disbands" not in retreats["France"] and "You lost" not in retreats["France"]
    assert [power for power, mail in retreats.items() if "(no order" in mail or "No order of" in mail] == []


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_each_mail_that_asks_for_orders_has_one_deadline_and_the_buttons_under_it(club, variant):
    mails = [to(club.start(variant=variant, at=position(BURGUNDY), retreats="combined"), "France")]
    mails.append(to(club.wait(days=2, hours=12), "France"))
    mails.append(club.play(Germany=ATTACK)["France"])
    mails += [to(club.send(GM, command), "France") for command in ("SEPARATE", "EDIT remove Mar")]

    for mail in mails:
        top, _, rest = mail.text.partition("1. Write my orders")
        assert top.count("The deadline for") == 1 and "The deadline for" not in rest, mail
        assert "Reply with an order" not in rest and "must retreat" not in rest, mail
        assert {"Write my orders", "Suggest orders", "Germany"} <= mail.buttons.keys()
        assert "Gas = Gascony" in mail and "Moscow" not in mail


@pytest.mark.parametrize("hints", [True, False])
def test_the_welcome_tells_of_hints_only_where_they_are_on(club, hints):
    assert ("HINT" in to(club.start(hints=hints), "France")) == hints
