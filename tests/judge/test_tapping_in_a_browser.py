"""A newcomer plays two years from a phone, by clicking links and finishing the letters that they open."""

import re
from dataclasses import replace
from random import Random

import pytest

from gm.demo.buttons import Opened
from tests.browser import PHONE, browse, chromium  # noqa: F401
from tests.club import address, position, to

# Germany will dislodge Burgundy in the first Spring, and France has a centre to spare for a build.
OPENING = position({"France": "A bur, F bre", "Germany": "A mun, A ruh"})
CATCH_LINK = """() => document.addEventListener('click', event => {
    event.preventDefault();
    window.opened = event.target.closest('a').href;
})"""


class Phone:
    """France's mail program. Of a link it keeps only the address, the subject and the body."""

    def __init__(self, club, browse):  # noqa: F811
        self.club, self.browse = club, browse

    def tap(self, mail, label, finish=str):
        page = self.browse(mail.html, PHONE)
        page.evaluate(CATCH_LINK)
        page.get_by_role("link", name=label).first.click()
        opened = Opened.by(page.evaluate("window.opened"))
        self.club.deliver(replace(opened, body=finish(opened.body)).sent_by(address("France")))
        return self.club.run()


def finishing(random):
    """Types one of its own choices after each colon of the form, and keeps out of the way of builds."""

    def answer(entry):
        head, choices = entry[1], re.split(", | or ", entry[2].removeprefix("dislodged: retreat to "))
        if "after its retreat" in head:
            return "hold"
        if "dislodged" in entry[2]:
            return "Gascony" if "Gascony" in choices else choices[0]
        if head.startswith(("Build", "Remove")):
            return choices[0] if entry.string.index(head.split()[0]) == entry.start() else choices[-1]
        return random.choice([each for each in choices if each not in ("Paris", "Marseilles")])

    return lambda body: re.sub(r"(?m)^(\w.*) \[(.*)\]: ?", lambda entry: entry[0] + answer(entry), body)


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_two_years_by_taps_alone(clubs, browse, variant):  # noqa: F811
    club = clubs(judge={"plus_addressing": False})
    mail = to(club.start(at=OPENING, variant=variant, misses="9"), "France")
    phone, random, played = Phone(club, browse), Random(1), []

    press = to(phone.tap(mail, "Germany", lambda body: body + "Shall we be friends?"), "Germany")
    answer = to(club.send("Germany", "Never!", to=press), "France")
    assert "| A pity." in to(phone.tap(answer, "Answer", lambda _: "A pity."), "Germany")

    hint = to(phone.tap(mail, "Suggest orders"), "France")
    receipt = to(phone.tap(hint, "Send"), "France")
    assert len(club.orders("France")) == 2
    phone.tap(receipt, "Undo")
    assert club.orders("France") == []
    mail = club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")["France"]

    while "1903" not in club.phase:
        if "Write my orders" in mail.buttons:
            receipt = to(phone.tap(mail, "Write my orders", finishing(random)), "France")
            assert receipt.subject.endswith("orders received"), receipt
            played += club.orders("France")
            if variant == "standard":
                assert "READY received" in to(phone.tap(receipt, "Ready"), "France").subject
        mail = club.play()["France"]
    assert "A bur - gas" in played and any("build" in each for each in played)
