"""What the last few moves of an open game show of how the rivals play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from gm.computer.belief import believe
from gm.computer.choices import Choice, OrderSet
from gm.computer.duties import as_choice
from gm.computer.rivals.fitting import Estimate, SeenChoice, fit
from gm.computer.rivals.skill import mark_of, skill_of
from gm.computer.rivals.styles import EXPECTED_STYLE, STYLE_SPREADS, Guesser
from gm.computer.ways import Ways
from gm.rules.orders import Convoy, Hold, Move, Support, Waive
from gm.rules.phase import Phase, Stage
from gm.rules.units import Power, Province, province_of
from gm.views.view import Report

_YEARS_STUDIED, _FADING, _OTHER_SEASON = 3, 0.9, 0.15
"""How far it looks back, what a year leaves of a choice's importance, and that of the other season's."""
_STYLES, _SPREAD, _FIRMNESS = 12, 0.5, 1.3
"""How many styles the guesses are in, how widely those are drawn, and how strictly each is followed."""
_SAMPLE = 24
"""How many guesses a rival's real orders are marked against."""
_MOST_MARKED = 6
"""How many rivals are marked for a phase. Each mark is a search of the whole board."""
_AIDS_AGAIN = 0.5
"""The chance that a unit which stays repeats its aid to another power."""
_DOUBT = 0.15
"""The chance that a power which gave no orders will give some now."""


@dataclass(frozen=True)
class Habits:
    style: Estimate
    """One for all the rivals, since one rival alone makes too few moves to learn from."""
    last_aims: Mapping[Province, Province]
    idle: frozenset[Power]
    """Those that gave no order for the last two moves, as an unplayed power does. Anyone may miss one."""
    skill: float = 0
    last_orders: Sequence[Choice] = ()

    def guesses(self, ways: Ways, computer: Power, count: int, random: Random) -> list[OrderSet]:
        """Draws `count` sets of orders for a power, in styles that fit what has been seen."""
        guesses = _draw(Guesser(ways, computer, self.last_aims), self.style, count, random)
        if ways.power in self.idle:
            holds = {at: Choice(at) for at in ways.units}
            return [each if random.random() < _DOUBT else holds for each in guesses]
        for choice in (each for each in self.last_orders if each.other and each.other not in ways.units):
            for orders in guesses if choice.at in ways.units and ways.may_give(choice) else ():
                if not orders[choice.at].moves and random.random() < _AIDS_AGAIN:
                    orders[choice.at] = choice
        return guesses


def study(past: Sequence[Report], phase: Phase, random: Random) -> Habits:
    """Returns what to expect in a phase. The same season of earlier years is the best guide to it."""
    moves = [each for each in past if each.phase.stage is Stage.MOVEMENT and not each.before.blind]
    studied: list[_PastMoves] = []
    seen: list[SeenChoice] = []
    for index in reversed(range(len(moves))[-2 * _YEARS_STUDIED :]):
        then = moves[index].phase
        if then.step is phase.step or not studied:
            studied.append(_PastMoves(moves[index], moves[:index]))
            years = max(phase.year - then.year - 1, 0)
            seen += studied[-1].choices(_FADING**years if then.step is phase.step else _OTHER_SEASON)
    style = fit(EXPECTED_STYLE, STYLE_SPREADS, seen)
    # Marking is slow, so it is kept for the two latest.
    marks = [mark for each in studied[:2] for mark in each.marks(style, random)]
    idle = _idle(moves[-1]) & _idle(moves[-2]) if len(moves) > 1 else frozenset()
    return Habits(style, _last_aims(moves), idle, skill_of(marks), _last_orders(moves))


class _PastMoves:
    """One phase's moves, beside all that each power could have done instead."""

    def __init__(self, report: Report, earlier: Sequence[Report]) -> None:
        belief, own, last_aims = (
            believe(report.before, earlier),
            report.before.power or "",
            _last_aims(earlier),
        )
        self._report = report
        self._ways = {power: Ways(belief, power) for power in belief.forces}
        self._guessers = {power: Guesser(ways, own, last_aims) for power, ways in self._ways.items()}
        self._rivals = sorted(self._ways.keys() - {own} - _idle(report))

    def choices(self, importance: float) -> list[SeenChoice]:
        aims = _aims(self._report, (Move, Hold))
        return [
            each for power in self._rivals for each in self._guessers[power].choices_seen(aims, importance)
        ]

    def marks(self, style: Estimate, random: Random) -> Iterator[float]:
        guesses = {power: _draw(each, style, _SAMPLE, random) for power, each in self._guessers.items()}
        marked = random.sample(self._rivals, _MOST_MARKED) if self._rivals[_MOST_MARKED:] else self._rivals
        for ways in (self._ways[power] for power in marked):
            yield mark_of(ways.tidy(_orders_given(self._report, ways), random), ways, guesses, random)


def _draw(guesser: Guesser, style: Estimate, count: int, random: Random) -> list[OrderSet]:
    guesses: list[OrderSet] = []
    for left in range(_STYLES, 0, -1):
        weights = [_FIRMNESS * each for each in style.draw(_SPREAD, random)]
        guesses += guesser.guesses(weights, (count - len(guesses)) // left, random)
    return guesses


def _orders_given(report: Report, ways: Ways) -> OrderSet:
    """Returns the orders that a power gave. One that the computer could not give becomes a hold."""
    choices = {at: Choice(at) for at in ways.units}
    for order in (each.order for each in report.rulings):
        match order:
            case Move(unit, to) if Choice(unit.province, to) in ways.goals.get(unit.province, ()):
                choices[unit.province] = Choice(unit.province, to)
            case Convoy(unit, army, to) if unit.power == ways.power:
                choices[unit.province] = Choice(unit.province, to, army, True)
            case Support(unit, _, target, to) if unit.province in ways.helpers[province_of(to or target)]:
                choices[unit.province] = Choice(unit.province, province_of(to or ""), province_of(target))
    return choices


def _idle(report: Report) -> frozenset[Power]:
    """Returns the rivals that gave no order."""
    units = report.before.units
    busy = {units[at].power for at in _aims(report, (Move, Hold, Support, Convoy)) if at in units}
    return frozenset(unit.power for unit in units.values()) - busy - {report.before.power}


def _last_aims(moves: Sequence[Report]) -> dict[Province, Province]:
    """Returns the aim, in the last moves, of each unit that is still where it was."""
    return {
        at: aim
        for report in moves[-1:]
        for at, aim in _aims(report, (Move, Hold, Support)).items()
        if report.after.units.get(at) == report.before.units.get(at)
    }


def _last_orders(moves: Sequence[Report]) -> list[Choice]:
    """Lists the orders of the last moves that could be given again: their units are still where they were."""
    found = []
    for report in moves[-1:]:
        belief = believe(report.before, ())
        stayed = {at for at, unit in belief.units.items() if report.after.units.get(at) == unit}
        for order in (each.order for each in report.rulings):
            if isinstance(order, Move | Support | Convoy | Hold) and order.unit.province in stayed:
                choice = as_choice(order, belief)
                found += [choice] if not choice.other or choice.other in stayed else []
    return found


def _aims(report: Report, kinds: tuple[type, ...]) -> dict[Province, Province]:
    """Returns the province that each unit with such an order moved to, stayed in or supported into.

    One that supported another power wanted no place but its own.
    """
    aims = {}
    for order in (each.order for each in report.rulings if each.ordered):
        if not isinstance(order, Waive) and type(order) in kinds:
            aim = order.to or order.target if isinstance(order, Support) else order.unit.province
            helped = (
                report.before.units.get(province_of(order.target)) if isinstance(order, Support) else None
            )
            if helped and helped.power != order.unit.power:
                aim = order.unit.province
            aims[order.unit.province] = province_of(order.to if isinstance(order, Move) else aim)
    return aims
