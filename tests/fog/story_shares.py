"""France spends its shares of mail and of press, while Turkey does so in only one of the worlds."""

from unittest.mock import patch

from gm.judge.delivery import compose
from tests.fog.comparing import whole_mail

LONG = ("x" * 99 + "\n") * 190


def story(club, world):
    club.configure(smtp={"per_day": 120})
    club.start(variant=club.fog)
    for _ in range(7):
        club.send("France", "A Par H")
    for _ in range(7 * world):
        club.send("Turkey", "PRESS TO Russia\nHello\nENDPRESS\nA Con H")
    club.wait(hours=4)
    club.configure(smtp={"per_day": 10_000})
    club.send("France", f"POSTAL PRESS\n{LONG}\nENDPRESS\n" * 2)
    for power in ("Turkey", "France")[1 - world :]:
        club.send(power, f"PRESS TO Russia\n{LONG}{LONG}")
        for _ in range(2):
            club.send(power, f"PRESS TO Russia\n{LONG}\nENDPRESS\n" * 4)
    with patch.object(compose, "LARGEST_MAIL", 30_000):
        club.play()
    return whole_mail(club, "France")
