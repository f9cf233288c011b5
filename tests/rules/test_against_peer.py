"""Random games of Ancient Mediterranean, in which the `diplomacy` package is the referee too."""

from random import Random

import pytest

from gm.positions.listing import list_position
from gm.rules.board import load_board
from gm.rules.position import Position
from tests.needs import missing
from tests.scenario.running import run

OURS = {"SIN": "sii", "THB": "the"}
WORDS = {"A": "A", "F": "F", "H": "H", "S": "S", "C": "C", "R": "-", "VIA": "via convoy"}


def in_our_words(order, phase=""):
    *words, last = [WORDS.get(word) or OURS.get(word, word.lower()) for word in order.split()]
    verbs = {"b": "build {}", "d": "remove {}" if phase.endswith("A") else "{} disband"}
    return verbs.get(last, "{} " + last).format(" ".join(words))


def random_orders(game, random):
    """Chooses among the peer's legal orders, so that most supports and convoys match a move."""
    possible = game.get_all_possible_orders()
    places = {at: power for power, each in game.get_orderable_locations().items() for at in each}
    if game.phase_type == "A":
        # The peer measures distance in its own way, so every removal is ordered.
        return {
            power.name: [
                random.choice(sorted(each for each in possible[at] if each != "WAIVE"))
                for at in random.sample(own, min(len(own), abs(len(power.centers) - len(power.units))))
            ]
            for power in game.powers.values()
            if (own := sorted(at for at in places if places[at] == power.name))
        }
    chosen = {}
    for at in random.sample(sorted(places), len(places)):
        own = [other for other in places if places[other] == places[at]]
        options = [each for each in sorted(possible[at]) if not is_disputed(game, each, own)]
        given = {each.removesuffix(" VIA") for each in chosen.values()}
        helping = [each for each in options if each[6] in "SC" and each[8:] in given]
        convoys = [each for each in options if each.endswith("VIA") or (each in helping and each[6] == "C")]
        moves = [each for each in options if each[6] in "-R"]
        pool = convoys if convoys and random.random() < 0.7 else helping if random.random() < 0.6 else moves
        chosen[at] = random.choice(pool or moves or options)
    return {power: [chosen[at] for at in chosen if places[at] == power] for power in game.powers}


def is_disputed(game, order, own):
    """Rulebooks differ on a convoy to a neighbour.

    And the peer lets a power's support for an attack on its own fleet break a convoy, against DATC 6.D.12.
    """
    *_, origin, sign, to = ["", "", *order.removesuffix(" VIA").split()]
    if order[6] == "S":
        return sign == "-" and to in own and origin not in own
    return (order.endswith("VIA") or order[6] == "C") and game.map.abuts("A", origin, "-", to)


def peers_game(seed, years):
    """Returns the steps of a game, each with the units and the centres that the peer has after it."""
    try:
        from diplomacy import Game
    except ImportError:
        missing("the diplomacy package is not installed")
    game, random, steps = Game(map_name="ancmed"), Random(seed), []
    while not game.is_game_done and int((phase := game.get_current_phase())[1:-1]) <= years:
        orders = random_orders(game, random)
        for power, each in orders.items():
            game.set_orders(power, each)
        game.process()
        units = {
            power.title(): sorted(in_our_words(unit) for unit in each if unit[0] != "*")
            for power, each in game.get_units().items()
        }
        centers = {
            power.title(): sorted(OURS.get(at, at.lower()) for at in each)
            for power, each in game.get_centers().items()
        }
        ours = {power: [in_our_words(order, phase) for order in each] for power, each in orders.items()}
        steps.append({"phase": phase, "orders": ours, "units": units, "centers": centers})
    return steps


@pytest.mark.parametrize("seed", range(6))
def test_ancient_med_plays_as_the_peer_does(seed):
    steps, start = peers_game(seed, 15), list_position(Position.opening(load_board("ancient-med")))
    results = run({"phase": "S1M", "units": start["units"], "steps": steps}, board="ancient-med")

    for step, result in zip(steps, results, strict=True):
        for part in ("units", "centers") if step["phase"][0] != "F" else ("units",):
            assert result[part] == {power: each for power, each in step[part].items() if each}, step
    assert any(result["dislodged"] for result in results)
