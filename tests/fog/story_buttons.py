"""A blind player who only taps, or replies with numbers."""

from tests.fog.comparing import whole_mail
from tests.fog.stories import opening


def story(club, world):
    club.start(at=opening(club, world), variant=club.fog)
    club.tap("France", club.last("France"), "Write my orders")
    club.send("France", "99")
    club.send("France", "shove the paris dudes somewhere like gascony or picardy")
    club.send("France", "none of those")
    results = club.play(Germany="A Mun - Bur\nA Ruh S A Mun - Bur")["France"]
    club.tap(
        "France", results, "Write my orders", lambda body: body.replace("disband]:", "disband]: Gascony")
    )
    return whole_mail(club, "France")
