"""France asks about a place that it has left. In world 1 the army that it saw there has since gone."""

from tests.club import position
from tests.fog.comparing import whole_mail


def story(club, world):
    club.start(variant=club.fog, at=position({"France": "A bur", "Germany": "A mun"}, "S1902M"))
    club.play(France="A Bur - Gas")
    club.play(Germany="A Mun - Sil" if world else "A Mun H")
    club.send("France", "Who owns Munich? Where is the German army?")
    return whole_mail(club, "France")
