"""A reply to a proposed draw that casts no vote, while another player has voted or not."""

from tests.club import to
from tests.fog.comparing import whole_mail


def story(club, world):
    club.start(variant="blind")
    notice = to(club.send("Italy" if world else "Turkey", "PROPOSE DRAW"), "France")
    assert "I took no vote" in club.write("France", "OK", to=notice)
    return whole_mail(club, "France")
