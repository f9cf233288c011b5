"""A blind game with a stand-in."""

from tests.club import position
from tests.fog.comparing import whole_mail

APART = position({"France": "A par, F bre", "Turkey": "A smy, A ank", "Russia": "A mos"})


def story(club, world):
    """France misses the second deadline. In world 1 Turkey misses both, and Russia the first."""
    club.start(variant=club.fog, at=APART, missed="computer", misses=3)
    for writers in (
        (["France"], ["Russia"]) if world else (["France", "Russia", "Turkey"], ["Russia", "Turkey"])
    ):
        for power in writers:
            club.send(power, "READY")
        club.pass_deadline()
    assert "the computer gave cautious ones" in club.last("France")
    club.send("France", "STATUS\nSUMMARY\nHISTORY\nRULES deadlines\nWho is playing?")
    return whole_mail(club, "France")
