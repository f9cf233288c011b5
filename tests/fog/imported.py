"""A blind game that was begun elsewhere, in two worlds that France cannot tell apart."""

from tests.club import GM, address
from tests.fog.comparing import whole_mail

SEEN = "Spring 1904\nUnits\nFrance: A Par, F Bre\nGermany: A Mun\n"
ORDERS = "Orders\nFrance: A Par - Pic\nGermany: A Mun - Bur\n"
WORLDS = (
    {"Austria": ("A Vie", "A Vie - Gal"), "Turkey": ("A Con", "A Con - Bul")},
    {"Turkey": ("F Eng, A Spa", "F Eng - Iri")},
)
FURTHER_OFF = {"Turkey": ("F Iri, A Por", "F Iri - NAO")}


def imported_game(club, world):
    """In world 1 Austria is out before the import, and Turkey stands elsewhere."""
    hidden = FURTHER_OFF if world and club.fog == "fog" else WORLDS[world]
    units, orders = ("".join(f"{power}: {own[n]}\n" for power, own in hidden.items()) for n in (0, 1))
    file = club.folder / "game.txt"
    file.write_text(SEEN + units + ORDERS + orders)
    players = [f"--player={power}={address(power)}" for power in ("France", "Germany", *hidden)]
    club.gm("game", "new", "test", "--variant", club.fog, "--from", file, *players)
    club.run()
    assert "German army in Burgundy" in club.last("France")
    assert "A Par - Pic" in club.write("France", "HISTORY\nSUMMARY\nSTATUS")
    club.write("France", "Who is playing?")
    assert "before the game came to this judge" in club.write(GM, "ROLLBACK CONFIRM")
    return whole_mail(club, "France")
