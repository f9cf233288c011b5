"""The computer in two worlds: it knows no more than a player would, and nobody learns where it plays."""

import pytest

from gm.judge.thinking import thinker
from tests.club import GM, POWERS
from tests.fog.comparing import whole_mail
from tests.fog.worlds import make_pair


@pytest.mark.parametrize(("seed", "variant"), [(2, "blind"), (4, "blind"), (3, "fog")])
def test_it_is_given_the_same_and_orders_the_same_in_both_worlds(clubs, monkeypatch, seed, variant):
    pair, honest = make_pair(seed, deadlines=4, variant=variant), thinker.choose_orders

    def thoughts(world):
        """The GM enters the pair's own orders for it, which keep the worlds alike from its seat."""
        noted, club = [], clubs()

        def noting(*given):
            noted.append((given, honest(*given)))
            return noted[-1][1]

        monkeypatch.setattr(thinker, "choose_orders", noting)
        club.start(at=pair.starts[world], misses=99, **pair.settings)
        for number, step in enumerate(pair.steps):
            for power, text in step.others[world].items():
                if text:
                    club.post(power, text)
            club.run()
            club.send(GM, f"REPLACE {pair.power} computer")
            club.send(GM, f"REPLACE {pair.power} p{number}@example.com\nBECOME {pair.power}\n{step.own[-1]}")
            club.send(GM, "PROCESS")
        return noted

    one = thoughts(0)
    assert len(one) > 1 and one[-1][0][3] and any(orders for _, orders in one)
    assert one == thoughts(1)


def test_in_an_open_game_it_does_not_see_the_orders_on_file(clubs):
    def orders(letter):
        club = clubs()
        club.start()
        club.send("Austria", letter)
        club.send(GM, "REPLACE Italy computer")
        return club.orders("Italy")

    assert orders("F Tri - Ven\nA Vie - Tyr") == orders("F Tri - Alb") != []


def test_nobody_learns_that_it_has_taken_over_a_power(clubs):
    def mail(world):
        """In world 1 Russia is silent, Turkey resigns, and the GM gives Austria to the computer."""
        club = clubs()
        people = [each for each in POWERS if each != "England"]
        club.start(variant="blind", players=people, computers=["England"], dropouts="computer", misses=1)
        if world:
            club.send("Turkey", "RESIGN")
            club.send(GM, "REPLACE Austria computer")
        for _ in range(2):
            club.send(GM, "BECOME England\nF Lon H\nF Edi H\nA Lvp H")
            for power in ("Germany", "Italy", *([] if world else ["Austria", "Russia", "Turkey"])):
                club.post(power, "READY")
            club.send("France", "A Par H\nPRESS TO Austria, England, Russia, Turkey\nHello")
            club.send("France", "STATUS\nSUMMARY\nRULES game\nWho is playing?\nDRAW France, Italy")
            club.pass_deadline()
        assert len(club.state()["computers"]) == (4 if world else 1)
        return whole_mail(club, "France")

    assert mail(0) == mail(1)
