"""The computer in people's positions: python -m benchmarks.people GAMES.jsonl [TURNS] [all|even|odd]

GAMES.jsonl has recorded games as scenarios. In each of TURNS turns, drawn at random, the computer orders
for one power and the other six give their real orders. `even` and `odd` take every other game, so that
what is fitted to one half can be tried on the other.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

from gm.computer.deals.promises import is_same_order
from gm.computer.player import choose_orders
from gm.game.course import reports_of
from gm.rules.adjudicator import adjudicate
from gm.rules.orders import Convoy, Move, Support
from gm.rules.phase import Stage
from gm.rules.units import province_of
from gm.scenario.jsonl import read_scenario
from gm.scenario.playing import ScenarioGame

HALVES = {"all": slice(None), "even": slice(0, None, 2), "odd": slice(1, None, 2)}
TARGETS = {
    "turns that attack a partner": "0.25 at most",
    "turns that attack two powers or more": "0.30 at most",
    "turns that aid another power": "0.10 at least",
    "aid that fits the other unit's order": "",
    "a unit's order is the person's": "0.33 at least",
    "centres won less lost": "no worse than people",
}


def turns_of(line):
    """Yields each power's turns at moving in a game: the outcome, its report, and its reports before that."""
    scenario = read_scenario(json.loads(line))
    game = ScenarioGame.at_start(scenario)
    for step in scenario.steps:
        game.receive(step)
    game.play_last_step_alone()
    for power in scenario.position.board.powers:
        reports = list(reports_of((each.turn for each in game.deadlines), "standard", power))
        for index, report in enumerate(reports):
            if report.phase.stage is Stage.MOVEMENT and report.before.own_units:
                yield game.outcomes[report.phase], report, reports[:index]


def aided_unit(order, units):
    """The other power's unit that an order supports or convoys, if any."""
    if isinstance(order, Support | Convoy):
        unit = units.get(province_of(order.target if isinstance(order, Support) else order.army))
        return unit if unit and unit.power != order.unit.power else None
    return None


def partners_of(power, past):
    """The powers that gave it or got from it a support or a convoy in the last two moves."""
    pairs = [
        {ruling.order.unit.power, unit.power}
        for report in [each for each in past if each.phase.stage is Stage.MOVEMENT][-2:]
        for ruling in report.rulings
        if (unit := aided_unit(ruling.order, report.before.units))
    ]
    return {other for pair in pairs if power in pair for other in pair} - {power}


def attacked_by(orders, view):
    """The powers into whose units or centres the orders move."""
    targets = [province_of(each.to) for each in orders if isinstance(each, Move)]
    owners = {view.centers.get(at) for at in targets}
    return (owners | {view.units[at].power for at in targets if at in view.units}) - {None, view.power}


def measure(orders, outcome, report, past):
    """Yields the name and the value of each measure that applies to a power's orders in a turn."""
    view, real = report.before, {each.order.unit: each.order for each in outcome.rulings}
    attack_partner, attack_two, aid, fits, same, centres = TARGETS
    if view.phase.year > 1901:
        attacked = attacked_by(orders, view)
        if partners := partners_of(view.power, past):
            yield attack_partner, bool(attacked & partners)
        yield attack_two, len(attacked) > 1
        aided = {order: unit for order in orders if (unit := aided_unit(order, view.units))}
        yield aid, bool(aided)
        for order, unit in aided.items():
            target = province_of(real[unit].to) if isinstance(real[unit], Move) else ""
            yield fits, province_of(order.to or "") == target
    for order in orders:
        yield same, order == real[order.unit] or is_same_order(order, real[order.unit])
    others = [order for unit, order in real.items() if unit.power != view.power]
    after = adjudicate(outcome.before, [*others, *orders]).after
    owners = after.centers | {at: unit.power for at, unit in after.units.items() if at in view.board.centers}
    yield centres, sum(owner == view.power for owner in owners.values()) - len(view.own_centers)


def compare(turns):
    people, computer, times = defaultdict(list), defaultdict(list), []
    for seed, (outcome, report, past) in enumerate(turns):
        view, start = report.before, process_time()
        chosen = choose_orders(view, seed, past=past)[view.phase]
        times.append(process_time() - start)
        real = [each.order for each in outcome.rulings if each.order.unit.power == view.power]
        for found, orders in ((people, real), (computer, chosen)):
            for name, value in measure(orders, outcome, report, past):
                found[name].append(value)
    for name, target in TARGETS.items():
        theirs, ours = (mean(each[name] or [0]) for each in (people, computer))
        print(
            f"{name}: people {theirs:.3f}, computer {ours:.3f} of {len(computer[name])}",
            target and f"({target})",
        )
    print(f"a move: median {median(times):.2f} s, slowest {max(times):.2f} s")


def main(path, count=210, half="all"):
    lines = Path(path).read_text(encoding="utf-8").splitlines()[HALVES[half]]
    turns = [turn for line in lines for turn in turns_of(line)]
    compare(Random(0).sample(turns, min(int(count), len(turns))))


if __name__ == "__main__":
    main(*sys.argv[1:])
