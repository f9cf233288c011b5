"""Adjudicates a movement phase in every lane at once.

`rules/battle.py` says what is right, and a property test holds this to it. It knows only the orders that a
`Choice` can be, which lets the questions be answered in a fixed order: convoys, supports, and then moves.
"""

from collections import defaultdict
from collections.abc import Mapping

from gm.computer.choices import Choice, Field
from gm.computer.lanes import Count, Lanes, add_one, at_least, but, count_of, exceeds, largest
from gm.rules.battle import Battle
from gm.rules.board import Board
from gm.rules.phase import Phase, Step
from gm.rules.plans import Plans
from gm.rules.position import Position
from gm.rules.units import Place, Province, Unit, province_of


class Battles:
    """Adjudicates the orders of every lane. Units are named by the province where they began.

    `paths` are, for each move by sea, the lanes in which its convoy holds.
    """

    def __init__(self, board: Board, units: Mapping[Province, Unit], field: Field) -> None:
        self._board, self._units, self._field = board, units, field
        self._present: dict[Province, Lanes] = defaultdict(int)
        self._staying: dict[Province, Lanes] = defaultdict(int)
        self._moves: dict[Province, Field] = {}
        """By their target."""
        self._by_sea: Field = {}
        self._supports: dict[tuple[Province, Province], Field] = {}
        self._fleets: dict[tuple[Province, Province], dict[Province, Lanes]] = {}
        self._sort_orders()
        self._paths = self._settle_convoys()
        self._contested: dict[Province, Lanes] = {}
        self._won = self._settle_moves()

        self.stands: dict[tuple[Province, Place], Lanes] = {}
        """Where each unit ends the phase, unless it is dislodged."""
        self.dislodged: dict[Province, Lanes] = {}
        self._occupied: dict[Province, Lanes] = defaultdict(int)
        self._move_units()

    def retreats(self, at: Province) -> dict[Place, Lanes]:
        """Returns the lanes in which a dislodged unit may retreat to each place."""
        came_from: dict[Province, Lanes] = defaultdict(int)
        for move in self._moves[at]:
            if move not in self._by_sea:
                came_from[move.at] |= self._won[move]
        return {
            place: but(self.dislodged[at], self._occupied[to] | self._contested.get(to, 0) | came_from[to])
            for to, places in self._board.moves[self._units[at].kind][self._units[at].place].items()
            for place in places
        }

    def _sort_orders(self) -> None:
        for choice, lanes in self._field.items():
            if not lanes:
                continue
            at, to, other, convoys = choice
            self._present[at] |= lanes
            if to and not other:
                self._moves.setdefault(province_of(to), {})[choice] = lanes
                if not self._board.landings(self._units[at], province_of(to)):
                    self._by_sea[choice] = lanes
                continue
            self._staying[at] |= lanes
            if convoys:
                self._fleets.setdefault((other, to), {})[at] = lanes
            elif other:
                self._supports.setdefault((other, to), {})[choice] = lanes

    def _strength(
        self, at: Province, to: Province, lanes: Lanes, paths: Field, to_dislodge: bool = False
    ) -> Count:
        """Returns the strength of a move, or with no `to` of a hold, in the lanes where it is made.

        No power helps `to_dislodge` its own unit.
        """
        strength = [lanes]
        for support, given in self._supports.get((at, to), {}).items():
            given &= lanes
            power = self._units[support.at].power
            if to_dislodge and to in self._units and self._units[to].power == power:
                given = but(given, self._present[to])
            for attack, made in self._moves.get(support.at, {}).items():
                if given and self._units[attack.at].power != power:
                    cuts = given & paths.get(attack, made)
                    if cuts and attack.at == to:
                        cuts &= self._dislodges(attack, paths, paths)
                    given ^= cuts
            add_one(strength, given)
        return strength

    def _dislodges(self, move: Choice, hoped: Field, feared: Field) -> Lanes:
        """Returns the lanes in which a move dislodges a foreign unit that stays.

        Undecided convoys count in its favour: it gets the `hoped` paths, and rivals the `feared`.
        """
        target = province_of(move.to)
        lanes = hoped.get(move, self._field[move]) & self._staying[target]
        if not lanes or (move.at, target) not in self._supports:
            return 0
        rivals = [
            self._strength(rival.at, target, feared.get(rival, made) & lanes, hoped)
            for rival, made in self._moves[target].items()
            if rival.at != move.at
        ]
        against = largest([self._strength(target, "", lanes, hoped), *rivals])
        return exceeds(self._strength(move.at, target, lanes, feared, to_dislodge=True), against)

    def _settle_convoys(self) -> Field:
        """Returns the lanes in which each convoyed army has a path.

        Convoys and supports depend on each other, so it narrows the sure and the possible paths in turn.
        """
        sure, possible = dict.fromkeys(self._by_sea, 0), self._by_sea
        while sure != possible:
            closer = self._routes(possible, sure), self._routes(sure, possible)
            if closer == (sure, possible):
                break
            sure, possible = closer
        # Szykman's rule: the convoy of a paradox fails. Where two are left open, the full rules decide.
        tangled = at_least(count_of(possible[move] ^ sure[move] for move in sure), 2)
        while lane := tangled & -tangled:
            tangled ^= lane
            orders = [choice.as_order(self._units) for choice, lanes in self._field.items() if lanes & lane]
            units = {
                order_at: self._units[order_at] for order_at, lanes in self._present.items() if lanes & lane
            }
            battle = Battle(Plans(Position(self._board, Phase(1, Step.SPRING_MOVES), units, {}), orders))
            for move in sure:
                if possible[move] & lane and battle.has_path(move.at):
                    sure[move] |= lane
        return sure

    def _routes(self, hoped: Field, feared: Field) -> Field:
        """Returns the lanes in which each army has a path, if undecided convoys favour attacks on fleets."""
        sunk: dict[Province, Lanes] = {}
        for sea in {sea for fleets in self._fleets.values() for sea in fleets}:
            sunk[sea] = 0
            for move in self._moves.get(sea, ()):
                if self._units[move.at].power != self._units[sea].power:
                    sunk[sea] |= self._dislodges(move, hoped, feared)
        paths = dict.fromkeys(self._by_sea, 0)
        for move, made in self._by_sea.items():
            fleets = self._fleets.get((move.at, move.to), {})
            reached, frontier = dict.fromkeys(fleets, 0), [(move.at, made)]
            for last, lanes in frontier:
                for sea in self._board.neighbours[last].intersection(fleets):
                    if new := but(lanes & fleets[sea], sunk[sea] | reached[sea]):
                        reached[sea] |= new
                        frontier.append((sea, new))
                        if move.to in self._board.neighbours[sea]:
                            paths[move] |= new
        return paths

    def _settle_moves(self) -> Field:
        """Returns the lanes in which each move succeeds."""
        units, paths = self._units, self._paths
        strengths = {
            move: self._strength(move.at, target, paths.get(move, made), paths)
            for target, moves in self._moves.items()
            for move, made in moves.items()
        }
        won: Field = {}
        for target in self._moves:
            won |= self._strongest(target, strengths)
        facing = self._fight_head_to_head(strengths, won)

        # What a move wins only if the unit in its way leaves.
        hopes: dict[Choice, tuple[Province, Lanes]] = {}
        for target, moves in self._moves.items():
            if present := self._present.get(target):
                hold = self._strength(target, "", self._staying[target], paths)
                hold[0] = present
                for move in moves:
                    is_foreign = units[move.at].power != units[target].power
                    sure = exceeds(strengths[move], hold if is_foreign else [present] * len(strengths[move]))
                    sure = self._unaided(move, sure, hold, strengths)
                    if hope := but(won[move], sure | facing.get(move, 0)):
                        hopes[move] = target, hope
        # Hopes are given up one by one, so those of a ring stand.
        while True:
            left = self._leaving(won)
            lost = {move: but(won[move] & hope, left[target]) for move, (target, hope) in hopes.items()}
            hopes = {move: hope for move, hope in hopes.items() if won[move]}
            if not any(lost.values()):
                return won
            for move, lanes in lost.items():
                won[move] ^= lanes

    def _unaided(self, move: Choice, wins: Lanes, defence: Count, strengths: Mapping[Choice, Count]) -> Lanes:
        """Returns the lanes of `wins` in which a move needs no support from the defender's own power."""
        target = province_of(move.to)
        supports = self._supports.get((move.at, target), ())
        if not wins or all(self._units[each.at].power != self._units[target].power for each in supports):
            return wins
        rivals = [strengths[each] for each in self._moves[target] if each != move]
        attack = self._strength(move.at, target, wins, self._paths, to_dislodge=True)
        return exceeds(attack, largest([defence, *rivals]))

    def _strongest(self, target: Province, strengths: Mapping[Choice, Count]) -> Field:
        """Returns the lanes in which each move into a province is stronger than all the others."""
        moves = self._moves[target]
        won = dict.fromkeys(moves, 0)
        if len(moves) == 1:
            [move] = moves
            won[move] = self._contested[target] = strengths[move][0]
            return won
        for level in reversed(range(max(len(strengths[move]) for move in moves))):
            strong = {move: strengths[move][level] for move in moves if level < len(strengths[move])}
            one = two = 0
            for lanes in strong.values():
                two |= one & lanes
                one |= lanes
            for move, lanes in strong.items():
                won[move] |= but(lanes, two)
            self._contested[target] = one
        return won

    def _fight_head_to_head(self, strengths: dict[Choice, Count], won: Field) -> Field:
        """Settles the head-to-head battles, and returns the lanes in which each move is in one."""
        meetings = [
            (move, other, lanes)
            for target, moves in self._moves.items()
            for move, made in moves.items()
            if move not in self._by_sea
            for other, also_made in self._moves.get(move.at, {}).items()
            if other.at == target and other not in self._by_sea and (lanes := made & also_made)
        ]
        facing: Field = defaultdict(int)
        victories: Field = defaultdict(int)
        beaten: Field = defaultdict(int)
        for move, other, lanes in meetings:
            facing[move] |= lanes
            if self._units[move.at].power != self._units[other.at].power and (
                victory := self._unaided(
                    move,
                    lanes & won[move] & exceeds(strengths[move], strengths[other]),
                    strengths[other],
                    strengths,
                )
            ):
                victories[move] |= victory
                beaten[other] |= victory
        for move, lanes in beaten.items():
            strengths[move] = [but(level, lanes) for level in strengths[move]]
        for target in {province_of(move.to) for move in beaten}:
            won |= self._strongest(target, strengths)
        for move, lanes in facing.items():
            won[move] = but(won[move], lanes) | victories[move]
        return facing

    def _leaving(self, won: Field) -> dict[Province, Lanes]:
        left: dict[Province, Lanes] = defaultdict(int)
        for move, lanes in won.items():
            left[move.at] |= lanes
        return left

    def _move_units(self) -> None:
        for move, lanes in self._won.items():
            if lanes:
                self.stands[move.at, move.to] = lanes
                self._occupied[province_of(move.to)] |= lanes
        left = self._leaving(self._won)
        for at, present in self._present.items():
            still = present ^ left[at]
            if beaten := still & self._occupied[at]:
                self.dislodged[at] = beaten
            self.stands[at, self._units[at].place] = still ^ beaten
            self._occupied[at] |= still
