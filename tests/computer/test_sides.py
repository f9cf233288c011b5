"""The computer takes sides by moves alone."""

import pytest

from gm.computer.deals.terms import Deal, Peace
from gm.computer.deals.trust import Repute
from gm.computer.regard import regards
from gm.game.course import reports_of
from gm.rules.phase import Phase
from gm.scenario.jsonl import read_scenario
from gm.scenario.playing import ScenarioGame
from tests.computer.test_player import SEEDS, orders


def step(phase, **letters):
    return {"phase": phase, "orders": {power: each.split(", ") for power, each in letters.items()}}


def regard_for(other, variant, deals=()):
    """France's regard, after England has helped it to hold Belgium and Italy has walked into Marseilles."""
    scenario = read_scenario(
        {
            "options": {"variant": variant},
            "phase": "S1903M",
            "units": {"France": ["A bel"], "England": ["F nth"], "Germany": ["A ruh"], "Italy": ["A pie"]},
            "centers": {"France": ["bel", "mar"], "England": ["lon"], "Germany": ["mun"], "Italy": ["ven"]},
            "steps": [step("S1903M", England="F nth S A bel", Germany="A ruh - bel", Italy="A pie - mar")],
        }
    )
    game = ScenarioGame.at_start(scenario)
    game.receive(scenario.steps[0])
    game.play_last_step_alone()
    past = reports_of((each.turn for each in game.deadlines), variant, "France")
    return regards(game.course.view(scenario.options, "France"), past, deals)[other]


def test_it_knows_who_helped_and_who_attacked():
    assert regard_for("England", "standard").goodwill > 0 > regard_for("Germany", "standard").goodwill
    assert regard_for("Turkey", "standard").goodwill == 0


def test_in_the_fog_it_knows_only_what_it_saw():
    assert regard_for("England", "blind").goodwill == regard_for("Germany", "blind").goodwill == 0
    assert regard_for("Italy", "blind").goodwill < 0


def test_it_trusts_a_power_less_for_a_broken_promise():
    peace = Deal("Italy", "France", (Peace(),), Phase.from_code("S1903M"), None)
    broken, unpromised = (Repute(regard_for("Italy", "standard", deals)) for deals in ([peace], []))
    assert broken.trust < unpromised.trust / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_it_leaves_a_friends_open_centre_alone(seed):
    units = {"France": "A bur, A bel", "Germany": "A hol", "England": "F nth"}
    centers = {"France": "par bre mar bel", "Germany": "mun kie ber hol", "England": "lon"}

    def after(german):
        steps = [step("S1903M", Germany=german, France="A bur H", England="F nth H")]
        return orders("S1903M", units, centers, seed, steps)

    assert "A bur - mun" in after("A hol H") and "A bur - mun" not in after("A hol S A bel")


@pytest.mark.parametrize("seed", SEEDS)
def test_it_returns_support(seed):
    units = {"Austria": "A bud", "Russia": "A rum", "Turkey": "A sev, F bla"}
    centers = {"Austria": "vie bud tri gre", "Russia": "rum ser bul", "Turkey": "con ank smy sev"}
    [order] = orders(
        "S1903M",
        units,
        centers,
        seed,
        [step("S1903M", Russia="A rum S A bud", Turkey="A sev - rum, F bla H", Austria="A bud H")],
    )

    assert order == "A bud S A rum"


@pytest.mark.parametrize("seed", SEEDS)
def test_it_gives_up_a_hopeless_standoff(seed):
    units = {"Italy": "A ven, F ion", "Austria": "F tri"}
    centers = {"Italy": "ven rom", "Austria": "tri"}
    phases = ["S1903M", "F1903M", "S1904M", "F1904M", "S1905M"]
    steps = [step(each, Italy="A ven - tri", Austria="F tri - ven") for each in phases]
    chosen = orders("S1903M", units, centers, seed, steps)

    assert "A ven - tri" not in chosen or any(" S " in each for each in chosen)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_turns_from_an_old_enemy_to_a_leader_near_victory(seed):
    units = {"Turkey": "F ion", "Austria": "A vie", "France": "F bre"}
    french = "par bre mar spa por bel hol den lon edi lvp nwy swe kie"

    def against(leader):
        centers = {"Turkey": "con", "Austria": "vie gre", "France": leader}
        return orders("F1908M", units, centers, seed)

    assert against(f"{french} tun") == ["F ion - tun"]
