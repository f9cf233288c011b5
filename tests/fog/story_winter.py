"""A Fall retreat that fails in one world and not in the other, up to the deadline that tells which."""

from tests.club import position, to
from tests.fog.comparing import whole_mail


def story(club, world):
    """In the fog by borders the supporter is in sight, so only a unit further off differs."""
    supporter, other = (["bel", "ruh"][world], "") if club.fog == "blind" else ("bel", ", A kie" * world)
    units = {"France": "A bur, A par, A mar", "Germany": f"A mun, A {supporter}{other}"}
    club.start(variant=club.fog, at=position(units, "F1901M"), reminders="2h")
    club.play(Germany=f"A Mun - Bur\nA {supporter} S A Mun - Bur")
    assert "You may still order 1 build" in club.write("France", "A Bur retreats to Ruh")
    assert "in case the retreats call for it" in to(club.wait(hours=23), "France")
    return whole_mail(club, "France")
