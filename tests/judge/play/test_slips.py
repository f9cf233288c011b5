"""What a slip or a result tells its reader, beyond the orders: sightings, warnings, examples and dangers."""

import re

import pytest

from gm.game.options import read_options
from gm.judge.play.remembered import remembered_view
from gm.reports.plain import results_text
from gm.reports.templating import Templates
from tests.club import GM, position, to
from tests.fog.comparing import maps_only_for, whole_mail
from tests.fog.test_two_worlds import SEEDS, pair_of
from tests.judge.play.test_blind import beaten
from tests.letters.reading import take_letter


def samples(text):
    return "".join(re.findall(r"For example[^\n]*:\n((?:  .*\n)+)", text))


def test_a_slip_recalls_where_a_foreign_unit_was_last_seen(club):
    club.start(variant="blind")
    assert "Seen earlier" not in club.play(Germany="A Mun - Bur")["France"]
    slips = club.play(Germany="A Bur - Bel")
    assert "German army, last seen in Burgundy in Spring 1901" in slips["France"]
    assert "last seen" not in slips["Italy"]
    club.play()
    assert "last seen" not in club.play(France="A Par - Bur")["France"]
    assert "last seen in Burgundy in Spring 1901" in club.play(France="A Bur - Par")["France"]
    for _ in range(4):
        slip = club.play()["France"]
    assert club.phase == "S1904M" and "last seen" not in slip


def test_a_sighting_that_was_rolled_back_is_forgotten(club):
    def last_seen():
        with club.match() as match:
            view = remembered_view(match, match.disclosure(match.player("France")))
        return [each.unit.province for each in view.last_seen]

    club.start(variant="blind")
    club.play(Germany="A Mun - Bur")
    club.play(Germany="A Bur - Gas")
    assert last_seen() == ["bur"]
    club.send(GM, "ROLLBACK CONFIRM")
    club.play(Germany="A Bur - Bel")
    assert last_seen() == ["bur"]


@pytest.mark.parametrize(
    ("retreat", "told"),
    [
        ("A Bel - Pic", "As you were warned, an English army retreated to Picardy."),
        ("A Bel disbands", "No enemy unit arrived in Picardy by retreat."),
    ],
)
def test_a_slip_says_whether_a_warned_retreat_happened(club, retreat, told):
    beaten(club)
    assert told in club.play(England=retreat, France="A Bur - Gas")["France"]


def test_an_example_never_retreats_to_where_the_player_bounced_or_saw_the_attacker(club):
    units = {"France": "A bur, A spa", "Germany": "A par, A mun", "Italy": "A pie"}
    club.start(variant="blind", at=position(units, "S1902M"))
    slip = club.play(France="A Spa - Mar", Italy="A Pie - Mar", Germany="A Par - Bur\nA Mun S A Par - Bur")
    assert samples(slip["France"].text).splitlines() == [
        "  A Bur retreats to Gas",
        "  IF A Bur survives",
        "    A Gas - Bur",
        "    A Spa H",
        "  ELSE",
        "    A Spa H",
        "  ENDIF",
    ]


def test_all_the_examples_of_any_slip_can_be_sent_together_and_each_if_has_its_else():
    templates, conditions = Templates(), 0
    for pair in map(pair_of, SEEDS[:8]):
        for turn, _ in pair.turns:
            text = samples(results_text(templates, turn.reports("blind", pair.power)))
            taken = take_letter(read_options(pair.settings), turn.course, pair.power, {}, text)
            assert not taken.receipt.problems and not taken.receipt.warnings, text
            assert text.count("  IF ") == text.count("  ELSE\n")
            conditions += text.count("  IF ")
    assert conditions >= 4


def test_a_player_is_told_of_elimination_before_it_comes(club):
    last_stand = position({"France": "A gas", "Germany": "A bur"}, "S1903M", {"France": "par"})
    club.start(variant="blind", at=last_stand)
    assert "foreign units stand on all your supply centres" in club.play(Germany="A Bur - Par")["France"]
    slips = club.play()
    assert "You face elimination: you have no supply centre left" in slips["France"]
    assert "elimination" not in slips["Germany"]


def test_a_player_is_told_of_victory_before_it_comes(club):
    own = "par bre mar spa por lon edi lvp nwy swe den tun nap rom ven stp mos"
    club.start(variant="blind", at=position({"France": "A bur"}, "S1905M", {"France": own}))
    assert "you own or occupy 18 supply centres" in club.play(France="A Bur - Bel")["France"]
    assert "You are about to win: you have 18" in club.play()["France"]


def test_every_slip_of_a_power_in_civil_disorder_says_so(club):
    club.start(variant="blind", misses=1, reminders="none")
    for _ in range(2):
        club.send("England", "READY")
        slips = [mail for mail in club.pass_deadline() if "results" in mail.subject]
        assert "France is in civil disorder" in to(slips, "France")
        assert "disorder" not in to(slips, "England")


def test_what_a_unit_does_after_it_was_last_seen_stays_dark(clubs):
    def mail(then):
        club = clubs(judge={"maps": True})
        with maps_only_for("France"):
            club.start(variant="blind")
            club.play(Germany="A Mun - Bur")
            assert "last seen in Burgundy" in club.play(Germany=then)["France"]
            return whole_mail(club, "France")

    assert mail("A Bur - Bel") == mail("A Bur - Ruh")
