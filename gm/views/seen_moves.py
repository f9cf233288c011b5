"""Why an order failed, worked out afresh from the orders that a power saw.

The true reason is no use in the fog: which cause it gives, and which of two rivals it names, depend on
strengths, and so on unseen supports. Nothing here sees the true position.
"""

from collections.abc import Iterable

from gm.rules.legality import check_convoy, check_move, check_support
from gm.rules.orders import Convoy, Misorder, Move, Order, Support, Waive
from gm.rules.routes import has_route
from gm.rules.rulings import Cause, Reason, Ruling
from gm.rules.units import Kind, Province, Unit, province_of
from gm.views.view import View


class SeenMoves:
    """A movement phase as one power saw it. Of each ruling it takes the order, and whether a unit moved."""

    def __init__(self, before: View, seen: Iterable[Ruling], after: View) -> None:
        self.before, self._board = before, before.board
        self._orders = {}
        self._arrivals: dict[Province, Move] = {}
        for each in seen:
            if not isinstance(each.order, Waive):
                self._orders[each.order.unit.province] = each.order
            if isinstance(each.order, Move) and not each.failed:
                self._arrivals[province_of(each.order.to)] = each.order
        self._moved = {each.unit.province for each in self._arrivals.values()}
        self._fleets = self._board.convoy_waters(before.units)
        self._possible_fleets = self._fleets | (self._board.waters - before.sight)
        self._dislodged = {each.unit.province for each in after.dislodged}
        self._dislodged |= (self._arrivals.keys() & self._orders.keys()) - self._moved
        self._sight_after = after.sight

    def is_dislodged(self, order: Order) -> bool:
        return not isinstance(order, Waive) and order.unit.province in self._dislodged

    def why_failed(self, order: Order) -> Reason | None:
        """Returns the reason that the seen orders give for a failure, or None if they give none."""
        if isinstance(order, Waive) or order.unit.province in self._moved:
            return None
        if cause := self._why_impossible(order):
            return Reason(cause)
        match order:
            case Move():
                return self._why_no_convoy(order) or self._why_stopped(order)
            case Support() if reason := self._why_cut(order) or self._why_unmatched(order):
                return reason
            case Convoy() if reason := self._why_idle(order):
                return reason
        victor = self._arrivals.get(order.unit.province)
        return Reason(Cause.DISLODGED, victor.unit) if victor else None

    def _why_impossible(self, order: Order) -> Cause | None:
        match order:
            case Move():
                return check_move(self._board, order, self._possible_fleets)
            case Support():
                return check_support(self._board, order)
            case Convoy():
                return check_convoy(self._board, order, self._possible_fleets)
            case Misorder(_, attempt):
                return (
                    attempt and (self._why_impossible(attempt) or self._why_not_it(attempt))
                ) or Cause.UNCLEAR
        return None

    def _why_not_it(self, order: Order) -> Cause | None:
        """Returns what is plainly wrong with the unit that a support or convoy is meant for."""
        if not isinstance(order, Support | Convoy):
            return None
        at = order.army if isinstance(order, Convoy) else province_of(order.target)
        other = self.before.units.get(at)
        if other is None:
            return Cause.NO_SUCH_UNIT if at in self.before.sight else None
        if isinstance(order, Convoy) and other.kind is Kind.FLEET:
            return Cause.ONLY_ARMIES_CONVOYED
        return Cause.TARGET_CANNOT_GO if order.to and self._why_impossible(Move(other, order.to)) else None

    # Moves

    def _why_stopped(self, move: Move) -> Reason | None:
        if not self._surely_attacks(move):
            return None
        unit, target = move.unit, province_of(move.to)
        defence = self._orders.get(target)
        if defence and self._meet(move, defence):
            is_own = defence.unit.power == unit.power
            return Reason(Cause.OWN_UNIT if is_own else Cause.HEAD_TO_HEAD, defence.unit)
        if defence and target in self._sight_after and target not in self._moved | self._dislodged:
            return Reason(
                Cause.OWN_UNIT if defence.unit.power == unit.power else Cause.HELD_OFF, defence.unit
            )
        if winner := self._arrivals.get(target):
            return Reason(Cause.BOUNCED, winner.unit)
        for rival in self._attacks_on(target):
            # DATC 6.E.1: the loser of a head-to-head battle stands nobody off.
            victor = self._arrivals.get(rival.unit.province)
            if rival != move and not (victor and self._meet(rival, victor)):
                return Reason(Cause.BOUNCED, rival.unit)
        return None

    def _meet(self, move: Move, other: Order) -> bool:
        """Whether two units were ordered into each other's provinces, by land."""
        return (
            isinstance(other, Move)
            and (province_of(move.to), province_of(other.to)) == (other.unit.province, move.unit.province)
            and not any(self._goes_by_sea(each) or self._why_impossible(each) for each in (move, other))
        )

    def _attacks_on(self, province: Province) -> list[Move]:
        moves = [each for _, each in sorted(self._orders.items()) if isinstance(each, Move)]
        return [each for each in moves if province_of(each.to) == province and self._surely_attacks(each)]

    def _surely_attacks(self, move: Move) -> bool:
        """Whether a move is known to have come as far as its target."""
        if move.unit.province in self._moved:
            return True
        if self._why_impossible(move):
            return False
        if not self._goes_by_sea(move):
            return True
        fleets = {each.province for each in self._carriers(move)} & self._sight_after
        # A support at the target may decide a carrier's fate, and then there may have been a paradox.
        if isinstance(support := self._orders.get(province_of(move.to)), Support):
            fleets.discard(province_of(support.to or support.target))
        return self._has_route(move, fleets - self._dislodged)

    # Convoys

    def _goes_by_sea(self, move: Move) -> bool:
        if move.unit.kind is Kind.FLEET:
            return False
        is_step = self._board.landings(move.unit, province_of(move.to))
        return (
            not is_step
            or move.via_convoy
            or any(each.power == move.unit.power for each in self._carriers(move))
        )

    def _carriers(self, move: Move) -> list[Unit]:
        """Returns the fleets that were seen to be ordered to carry a move."""
        return [
            each.unit
            for _, each in sorted(self._orders.items())
            if isinstance(each, Convoy)
            and (each.army, each.to) == (move.unit.province, province_of(move.to))
            and not self._why_impossible(each)
        ]

    def _has_route(self, move: Move, seas: Iterable[Province]) -> bool:
        return has_route(self._board, move.unit.province, province_of(move.to), set(seas).__contains__)

    def _why_no_convoy(self, move: Move) -> Reason | None:
        if not self._goes_by_sea(move):
            return None
        carriers = self._carriers(move)
        # With both ends in sight, a fleet in sight that convoyed the army would have been reported.
        silent = self._fleets if province_of(move.to) in self.before.sight else self._orders.keys()
        possible = (self._possible_fleets - silent) | {each.province for each in carriers}
        if not self._has_route(move, possible):
            return Reason(Cause.NOT_CONVOYED)
        sunk = [each for each in carriers if each.province in self._dislodged]
        if not self._has_route(move, possible - {each.province for each in sunk}):
            return Reason(Cause.CONVOY_BROKEN, sunk[0])
        return None

    def _why_idle(self, convoy: Convoy) -> Reason | None:
        if reason := self._why_not_moving(convoy.army, convoy.to):
            return reason
        move = self._orders.get(convoy.army)
        if not isinstance(move, Move) or convoy.army in self._moved or self.is_dislodged(convoy):
            return None
        return self._why_no_convoy(move) if self._goes_by_sea(move) else Reason(Cause.NOT_SO_ORDERED)

    # Supports

    def _why_cut(self, support: Support) -> Reason | None:
        into = province_of(support.to or support.target)
        for attack in self._attacks_on(support.unit.province):
            origin = attack.unit.province
            if attack.unit.power != support.unit.power and (origin != into or origin in self._moved):
                return Reason(Cause.CUT, attack.unit)
        return None

    def _why_unmatched(self, support: Support) -> Reason | None:
        at = province_of(support.target)
        given = self._orders.get(at)
        if support.to:
            to = province_of(support.to)
            # DATC 6.B.9: a coast named in a support is binding for a fleet.
            if isinstance(given, Move) and given.unit.kind is Kind.FLEET and support.to != to != given.to:
                return None if given.to == support.to else Reason(Cause.NOT_SO_ORDERED)
            return self._why_not_moving(at, to)
        if at not in self.before.units:
            return Reason(Cause.NO_SUCH_UNIT) if at in self.before.sight else None
        # DATC 6.D.32: an army that no fleets could have carried holds, and may be supported.
        if isinstance(given, Move) and (
            at in self._moved or not check_move(self._board, given, self._fleets)
        ):
            return Reason(Cause.NOT_SO_ORDERED)
        return None

    def _why_not_moving(self, at: Province, to: Province) -> Reason | None:
        """Returns why no unit at one province can have been ordered to another, if that is known."""
        if at not in self.before.sight:
            return None
        if at not in self.before.units:
            return Reason(Cause.NO_SUCH_UNIT)
        given = self._orders.get(at)
        if given is None:
            return Reason(Cause.NOT_SO_ORDERED) if to in self.before.sight else None
        if isinstance(given, Move) and province_of(given.to) == to and not self._why_impossible(given):
            return None
        return Reason(Cause.NOT_SO_ORDERED)
