"""What a position is worth to one power. The figures are in centres, and were tuned by playing games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from gm.computer.battles import Battles
from gm.computer.belief import Belief
from gm.computer.lanes import Count, Lanes, Scores, add_one, at_least, but, count_of, exceeds, largest
from gm.computer.pull import Pull
from gm.rules.units import Power, Province, province_of

POINTS = 200
"""For one centre. Scores are whole numbers."""
_WIN, _BUILD, _OVERDUE_BUILD = 8.0, 0.44, 0.3
_OURS_DISLODGED, _OURS_DESTROYED = -0.07, -0.28
_THEIRS_DISLODGED, _THEIRS_DESTROYED = 0.07, 0.39
_FRIENDS_CENTER, _FRIENDS_MOVE = 0.4, 0.1
"""The worth of a good friend's standing in a centre that is not ours, and of its move's success."""
_NEXT_YEAR = 0.5
"""How much next year's prospects count, beside the centres just won."""

_Holders: TypeAlias = dict[Province, dict[Power, Lanes]]
_Neighbours: TypeAlias = dict[Province, dict[Power, Count]]


class Worth:
    """Scores positions that may follow a belief, for one power."""

    def __init__(self, belief: Belief, power: Power) -> None:
        self._belief, self._board, self._power = belief, belief.board, power
        self.pull = Pull(belief, power)

    def score(self, battles: Battles, width: int) -> Scores:
        """Scores what the moves came to in each lane."""
        scores = Scores(width)
        held, owned = self._add_year(scores, battles)
        if self._belief.is_fall:
            self._add_winter(scores, held, owned)
        return scores

    def victories(self, battles: Battles, width: int) -> Lanes:
        """Returns the lanes in which the power has won, after a Fall's moves."""
        owned = self._add_year(Scores(width), battles)[1]
        return at_least(count_of(owned.values()), self._board.victory)

    def _add_year(self, scores: Scores, battles: Battles) -> tuple[_Holders, dict[Province, Lanes]]:
        """Scores places, dislodgements and centres. Returns who is in each centre, and where it is owned."""
        held: _Holders = defaultdict(lambda: defaultdict(int))
        near: _Neighbours = defaultdict(lambda: defaultdict(list))
        self._add_places(scores, battles, held, near)
        self._add_dislodgements(scores, battles, held)
        return held, self._add_centers(scores, held, near)

    def _add_places(self, scores: Scores, battles: Battles, held: _Holders, near: _Neighbours) -> None:
        """Scores where the power's units stand, and notes who is in each centre and next to it."""
        centers, of_place = self._board.centers, self.pull.of_place
        for (at, place), lanes in battles.stands.items():
            if not lanes:
                continue
            unit = self._belief.units[at]
            if unit.power == self._power:
                gain = of_place(unit, place) - of_place(unit, unit.place)
                _add(scores, lanes, gain + self._belief.leanings.get(province_of(place), 0))
            elif friendship := self._belief.sides.friendship(self._power, unit.power):
                to = province_of(place)
                gain = _FRIENDS_MOVE * (to != at) + _FRIENDS_CENTER * (to in centers)
                _add(scores, lanes, friendship * gain * (self._belief.owners.get(to) != self._power))
            if province_of(place) in centers:
                held[province_of(place)][unit.power] |= lanes
            for center in self._board.moves[unit.kind][place]:
                if center in centers:
                    add_one(near[center][unit.power], lanes)

    def _add_dislodgements(self, scores: Scores, battles: Battles, held: _Holders) -> None:
        """Scores dislodged units. A rival's is taken to retreat into any of our centres that it can."""
        for at, lanes in battles.dislodged.items():
            power, escapes = self._belief.units[at].power, 0
            is_ours = power == self._power
            for place, open_lanes in battles.retreats(at).items():
                escapes |= open_lanes
                if not is_ours and self._belief.owners.get(province_of(place)) == self._power:
                    held[province_of(place)][power] |= open_lanes
            malice = 1 - 2 * self._belief.sides.friendship(self._power, power)
            _add(scores, escapes, _OURS_DISLODGED if is_ours else malice * _THEIRS_DISLODGED)
            _add(scores, lanes ^ escapes, _OURS_DESTROYED if is_ours else malice * _THEIRS_DESTROYED)

    def _add_centers(self, scores: Scores, held: _Holders, near: _Neighbours) -> dict[Province, Lanes]:
        """Scores the centres and the prospects of each. Returns the lanes in which the power owns each."""
        owned: dict[Province, Lanes] = {}
        for center, worth in self.pull.centers.items():
            own = scores.all if self._belief.owners.get(center) == self._power else 0
            ours, friends = held[center].get(self._power, 0), near[center].get(self._power, [])
            if not (own or ours or friends):
                continue
            theirs = 0
            for power, lanes in held[center].items():
                theirs |= lanes if power != self._power else 0
            foes = largest(count for power, count in near[center].items() if power != self._power)
            if self._belief.is_fall:
                own = ours | but(own, theirs)
                _add(scores, own, worth)
            owned[center] = own
            scale = worth * (_NEXT_YEAR if self._belief.is_fall else 1)
            for lanes, chance in _prospects(scores.all, own, ours, theirs, friends, foes):
                _add(scores, lanes, scale * chance)
        return owned

    def _add_winter(self, scores: Scores, held: _Holders, owned: dict[Province, Lanes]) -> None:
        """Scores a victory, anyone's, and the builds that the power has room for."""
        board, units = self._board, len(self._belief.forces.get(self._power, ()))
        centers = count_of(owned.values())
        _add(scores, at_least(centers, board.victory), _WIN)
        sites = (at for at in owned if at in board.build_centers(self._power))
        vacant = count_of(but(owned[at], held[at].get(self._power, 0)) for at in sites)
        short = self._belief.counts[self._power] - units
        worth = _BUILD + _OVERDUE_BUILD * max(0, min(short, 2))
        for builds, lanes in enumerate(vacant, 1):
            _add(scores, lanes & at_least(centers, units + builds), worth)
        for leader in self.pull.leaders:
            centers = []
            for center in self.pull.centers:
                lanes = scores.all if self._belief.owners.get(center) == leader else 0
                for taken in held[center].values():
                    lanes = but(lanes, taken)
                add_one(centers, lanes | held[center].get(leader, 0))
            _add(scores, at_least(centers, board.victory), -_WIN)


def _add(scores: Scores, lanes: Lanes, centers: float) -> None:
    if lanes:
        scores.add(lanes, round(POINTS * centers))


def _prospects(
    every: Lanes, own: Lanes, ours: Lanes, theirs: Lanes, friends: Count, foes: Count
) -> Iterator[tuple[Lanes, float]]:
    """Yields the chance of owning a centre after the next Fall, as a sum over sets of lanes.

    The power may `own` it, and a unit of `ours` or `theirs` may be in it. `friends` and `foes` are next
    to it.
    """
    one, two = at_least(friends, 1), at_least(friends, 2)
    threat, attack = at_least(foes, 1), at_least(foes, 2)
    more, fewer = exceeds(friends, foes), exceeds(foes, friends)
    empty = every ^ (ours | theirs)
    yield own & (ours | empty), 1.0
    yield but(ours, own), 0.76
    if ours & threat:
        odds = threat, attack, attack & fewer, exceeds(foes[1:], friends)
        yield from _ladder(ours, odds, (-0.07, -0.22, -0.3, -0.42))
    if theirs & one:
        odds = one, two, two & more, exceeds(friends[1:], foes)
        yield from _ladder(theirs & own, odds, (0.33, 0.41, 0.44, 0.6))
        yield from _ladder(but(theirs, own), odds, (0.01, 0.16, 0.32, 0.53))
    if lanes := empty & own & threat:
        yield from _ladder(lanes, (every, one, every ^ fewer, more), (-0.47, -0.41, -0.24, -0.1))
    if lanes := but(empty, own) & one:
        yield from _ladder(lanes, (every, every ^ fewer, more), (0.07, 0.21, 0.42))


def _ladder(lanes: Lanes, rungs: Sequence[Lanes], chances: Sequence[float]) -> Iterator[tuple[Lanes, float]]:
    """Yields sets of lanes and amounts that add up, in each lane, to the chance of its last rung.

    Each rung is a set of lanes within the one before it.
    """
    for rung, chance, before in zip(rungs, chances, (0, *chances), strict=False):
        yield lanes & rung, chance - before
