"""Chooses retreats, builds and removals: one unit at a time, each where the position is then worth most."""

from collections.abc import Sequence
from random import Random

from gm.computer.battles import Battles
from gm.computer.belief import Belief
from gm.computer.choices import Choice
from gm.computer.lanes import WORD
from gm.computer.pull import Pull
from gm.computer.value import POINTS, Worth
from gm.rules.units import Kind, Power, Unit

_WHIM = 0.02
"""Choices that differ by less than this are a toss-up."""
_DEFENCE = 1.4
"""A power that must remove is losing, and has more need to keep centres than hope of taking them."""


def best_addition(
    belief: Belief, options: Sequence[Unit], random: Random, risks: dict[Unit, float] | None = None
) -> Unit:
    """Returns the one of a power's units that it is best to put on the board."""
    power, seed = options[0].power, random.random()
    pull, units = Pull(belief, power), belief.forces.get(power, [])
    # It likes nearly half of its units to be fleets.
    for_fleet = 0.1 - 0.22 * sum(unit.kind is Kind.FLEET for unit in units) / max(len(units), 1)

    def value(unit: Unit) -> float:
        gain = _standing(belief.with_units([unit]), power, Random(seed))
        gain += 1.25 * pull.of_place(unit, unit.place) + for_fleet * (unit.kind is Kind.FLEET)
        return gain + _WHIM * random.random() - (risks or {}).get(unit, 0)

    return max(options, key=value)


def least_missed(belief: Belief, options: Sequence[Unit], random: Random) -> Unit:
    """Returns the one of a power's units that it is best to take off the board."""
    power, seed = options[0].power, random.random()
    pull = Pull(belief, power)

    def value(unit: Unit) -> float:
        without = belief.with_units(removed=[unit])
        left = _standing(without, power, Random(seed)) - pull.of_place(unit, unit.place)
        return left + _DEFENCE * Pull(without, power).defence() + _WHIM * random.random()

    return max(options, key=value)


def _standing(belief: Belief, power: Power, random: Random) -> float:
    """Returns the worth of the power's centres and prospects, with every unit where it is."""
    every = (1 << WORD) - 1
    field = {Choice(at): every for at in belief.units}
    for at, chance in sorted(belief.chances.items()):
        field[Choice(at)] = sum(1 << lane for lane in random.sample(range(WORD), round(WORD * chance)))
    return (
        Worth(belief, power).score(Battles(belief.board, belief.units, field), WORD).means(WORD)[0] / POINTS
    )
