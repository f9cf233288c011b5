"""France spends its shares of the day's mail, while Turkey does so in only one of the worlds."""

from tests.fog.comparing import whole_mail


def story(club, world):
    club.configure(smtp={"per_day": 120})
    club.start(variant="blind")
    for _ in range(7):
        club.send("France", "A Par H")
    for _ in range(7 * world):
        club.send("Turkey", "PRESS TO Russia\nHello\nENDPRESS\nA Con H")
    club.wait(hours=4)
    return whole_mail(club, "France")
