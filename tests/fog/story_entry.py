"""Asking to enter a private blind game tells nothing of who has left it."""

from tests.club import GM, POWERS, address, to
from tests.fog.comparing import whole_mail

FAN, SPARE, GUEST = "fan@example.com", "spare@example.com", "guest@example.com"


def story(club, world):
    """In world 1 Italy has resigned. The GM plays Turkey."""
    players = {power: address(power) for power in POWERS} | {"Turkey": GM}
    club.start("other", players=POWERS[:3], entry="private")
    club.send(GM, "EJECT France")
    club.start(players=players, variant=club.fog, standbys=True, entry="private")
    if world:
        club.send("Italy", "RESIGN")
    club.send("France", "JOIN other\nJOIN nosuch")
    club.gm("game", "invite", "test", GUEST)
    club.send(GUEST, "What is this?", to=to(club.run(), GUEST))
    club.post(FAN, "OBSERVE test\nSUMMARY", to=False)
    club.send(GM, "YES", to=to(club.send(SPARE, "JOIN test", to=False), GM))
    club.send(FAN, "JOIN\nSUMMARY\nWho is playing?")
    club.send(GM, "ADMIT italy@example.org\nEJECT Italy")
    return [each for who in ("France", FAN, SPARE, GUEST, GM) for each in whole_mail(club, who)]
