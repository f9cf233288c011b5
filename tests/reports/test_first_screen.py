"""On a phone, a mail's first screen says what happened to its reader, what to send, and by when."""

import re
from datetime import timedelta

import pytest

from tests.browser import browse, chromium  # noqa: F401
from tests.club import Mail, position, to

SCREEN = {"width": 375, "height": 667}
# Each mail is laid out in a box as wide as the screen. A word counts if its line ends within the screen.
FIRST_SCREENS = """height => [...document.querySelectorAll("section")].map(mail => {
    const top = mail.getBoundingClientRect().top, range = document.createRange(), seen = [];
    const texts = document.createTreeWalker(mail, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\S+/g)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const box = range.getBoundingClientRect();
            if (box.bottom - top > height || box.right > innerWidth) return seen.join(" ");
            seen.push(word[0]);
        }
    }
    return seen.join(" ");
})"""
WHEN = r"The deadline for [\w ]+ is \w+day \d+ \w+ \d{4}, \d\d:\d\d UTC\."
# Whichever of these a mail says anywhere, its first screen must.
NEWS = (
    r"\d+ of your orders failed\.|Your [^.\n]+ dislodged\.|You (?:gained|lost) [^.\n]+\."
    r"|As you were warned[^.]+\."
    r"|No enemy unit arrived[^.]+\.|You (?:face elimination|are close to victory)|is in civil disorder"
    r"|No (?:order|retreat) yet for [^.]+\.|You (?:may|must) still order \d+ \w+|the space was open"
    r"|: the unit is annihilated\.|This is the last year|Too late|\d+ builds? went unused|No order of yours"
)


def first_screens(browse, mails):  # noqa: F811
    """The words of each mail that a phone shows without scrolling. A picture counts as a screen's height."""
    bodies = (re.search(r"(?s)<body.*?>(.*)</body>", mail.html)[1] for mail in mails)
    boxes = "".join(f'<section style="display:flow-root">{body}</section>' for body in bodies)
    boxes = re.sub(r"<img [^>]*>", f'<div style="height:{SCREEN["height"]}px"></div>', boxes)
    page = browse(f'<!doctype html><meta charset="utf-8"><body style="margin:0">{boxes}', SCREEN)
    return page.evaluate(FIRST_SCREENS, SCREEN["height"])


def check(mail, screen):
    if " results for " in mail.subject:
        happened = r"been played\. (\d+ of your orders|All your|Your order|None of|No order|\w+ has no sup)"
        if "Your orders, " not in mail:
            happened = r"been played\."
        task = r"Reply with (an order for|a retreat for|\d+ (build|unit))[^.]+\.|You have nothing to send"
    elif "Reminder" in mail.subject:
        happened, task = "I do not have all your orders", r"No \w+ yet for|still order"
    else:
        happened = r"Your orders are on file|I found \d+ problems? in|I have a question"
        task = r"none is missing|None of your orders is missing|No \w+ yet for|still order|Please check"
    assert [each for each in (happened, task, WHEN) if not re.search(each, screen)] == [], screen
    if mail.message["Auto-Submitted"] != "auto-replied" and "Write my orders" in mail:
        assert "Write my orders" in screen, screen
    assert [each for each in re.findall(NEWS, mail.text) if each not in screen] == [], screen


def test_every_result_and_receipt_of_the_demo(browse, played_demo):  # noqa: F811
    sent = [Mail("", file.read_bytes()) for file in sorted(played_demo.folder.glob("*-to-*.eml"))]
    results = [mail for mail in sent if " results for " in mail.subject]
    receipts = [
        mail for mail in sent if mail.message["Auto-Submitted"] == "auto-replied" and not mail.is_press
    ]
    assert len(results) >= 28 and len(receipts) >= 24
    for mail, screen in zip(results + receipts, first_screens(browse, results + receipts), strict=True):
        check(mail, screen)
    for mail in (each for each in results if "France" in each.subject):
        *close_ups, whole = re.findall(r'<img [^>]*alt="(Map of your front|Map):', mail.html)
        assert (set(close_ups), whole) == ({"Map of your front"}, "Map")


@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_a_great_power_with_much_news_and_its_reminders(browse, club, variant):  # noqa: F811
    france = (
        "A bur, A pie, A par, F bre, A spa, F por, F lon, F edi, A lvp, F nwy, F swe, A den, F tun, A nap"
    )
    units = {
        "France": france,
        "Germany": "A mun, A ruh, A hol, F nth",
        "England": "A bel",
        "Italy": "A ven, A tyr",
    }
    centers = {"France": "par bre mar spa por lon edi lvp nwy swe den tun nap rom stp mos"}
    club.start(variant=variant, at=position(units, "S1905M", centers), retreats="combined", end_year=1905)
    mails = [
        club.play(
            France="A Par - Bur\nF Nwy - NTH",
            Germany="A Mun - Bur\nA Ruh S A Mun - Bur\nA Hol - Bel\nF Nth S A Hol - Bel",
            Italy="A Ven - Pie\nA Tyr S A Ven - Pie",
        )["France"]
    ]
    club.now = club.deadline - timedelta(hours=3)
    reminders = club.run()
    mails += [to(reminders, power) for power in units]
    mails.append(club.write("France", "A Bur retreats to Gas\nA Par - Mun\nF Bre - Par\nSTAUTS"))
    mails.append(club.write("France", "Should I move Spain to Marseilles?"))
    assert "dislodged" in mails[0] and "close to victory" in mails[0]
    for mail, screen in zip(mails, first_screens(browse, mails), strict=True):
        check(mail, screen)
