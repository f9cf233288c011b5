"""France asks for less mail. Whether the others are ready, or want less too, does not show in its press."""

from tests.club import POWERS, to
from tests.fog.comparing import whole_mail


def story(club, world):
    club.start(variant=club.fog, early="ready", delay="2d")
    club.send("France", "LESS MAIL\nREADY")
    for power in POWERS if world else ():
        if power != "France":
            club.post(power, "LESS MAIL\nREADY")
    club.send("Italy", "PRESS TO France\nHello\nENDPRESS\nPRESS TO France\nAgain")
    club.wait(hours=23)
    assert "2 messages" in to(club.wait(hours=1), "France").subject
    club.send("France", "ALL MAIL")
    return whole_mail(club, "France")
