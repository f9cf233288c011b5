"""A newcomer's questions and wishes. In world 1 Germany has ordered, is ready, and has written to Italy."""

from tests.club import POWERS
from tests.fog.comparing import whole_mail

LETTERS = (
    "Has Germany sent orders yet? Why hasn't the turn happened? Who proposed the draw?",
    "How many centres does Germany have? Where did I last see Italy? What did Germany say?",
    "Which ones are mine? Can you send a bigger map? Which power is easiest?",
    "Do you like cheese?",
    "I am in California. Give me a hint. I am done.",
    "Dear Germany,\nPeace?",
    "swap moscow and warsaw",
)


def story(club, world):
    club.start("forming", players=POWERS[:3], variant=club.fog)
    club.send("France", "Who has signed up?")
    club.start(variant=club.fog)
    if world:
        club.send("Germany", "A Mun - Ruh\nREADY\nPRESS TO Italy\nHello")
    for text in LETTERS:
        club.send("France", text)
    return whole_mail(club, "France")
