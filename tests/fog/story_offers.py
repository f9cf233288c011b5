"""A blind player's careless orders draw the same offers, wherever the unseen units stand."""

from tests.fog.comparing import whole_mail
from tests.fog.stories import opening
from tests.judge.commands.test_second_thoughts import asked_by_release_2

CARELESS = (
    "burgundy helps the germans into belgium",
    "get brest to back up whoever is in the channel",
    "brest lends turkey a hand into the mid atlantic",
    "ship the burgundy lads over to london",
    "shove the paris dudes into gascony\nthe boat can chill",
    "same again",
)


def story(club, world):
    club.start(variant=club.fog, at=opening(club, world))
    for text in CARELESS:
        club.send("France", text)
    for answer in ("NO", "Yes, but later", "YES"):
        club.send("France", answer, to=asked_by_release_2(club, "Should I move Brest to Gascony?"))
    club.send("France", "A Par - Pic\nA Bur H")
    question, earlier = asked_by_release_2(club, "Should I move Brest to the Channel?"), club.last("France")
    club.pass_deadline()
    club.play()
    club.send("France", "YES", to=question)
    club.send("France", "A Par H", to=earlier)
    club.send("France", "same as last turn")
    return whole_mail(club, "France")
