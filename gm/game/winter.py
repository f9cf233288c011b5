"""Which builds or removals may come due in Winter, while the Fall retreats have yet to be played."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gm.rules.orders import Order, Retreat, Waive
from gm.rules.phase import Stage
from gm.rules.units import Province, province_of
from gm.views.view import Dislodged, View, with_neighbours


class _Count(NamedTuple):
    """A power's centres, units and build sites, or what one retreat adds to them."""

    centers: int = 0
    units: int = 0
    sites: int = 0

    def plus(self, other: "_Count") -> "_Count":
        return _Count(self.centers + other.centers, self.units + other.units, self.sites + other.sites)


def possible_adjustments(view: View, retreats: Iterable[Order] = ()) -> set[int]:
    """Returns each number of builds (positive) or removals (negative) that the next deadline may take.

    `retreats` are the power's own. A unit that has none may yet go anywhere, or disband.
    """
    if view.phases[-1].stage is not Stage.ADJUSTMENT:
        return {0}
    orders = [*retreats, *(each.postcard.order for each in view.may_survive if each.postcard)]
    events = [_fates(view, each, orders) for each in view.may_survive]
    events += [{_Count(), _Count(centers=-1)}] * _most_centers_lost(view)
    counts = {_Count(len(view.own_centers), len(view.own_units), len(view.build_sites))}
    for changes in events:
        counts = {count.plus(change) for count in counts for change in changes}
    # A power with no centre is out, and has no choice to make.
    return {min(each.centers - each.units, max(each.sites, 0)) if each.centers else 0 for each in counts}


def centers_at_risk(view: View) -> list[Province]:
    """Lists the power's centres to which the View shows that a foreign unit might retreat."""
    reached = {*view.warnings, *(at for places in _foreign_retreats(view) for at in places)}
    return [center for center in view.own_centers if center in reached]


def _most_centers_lost(view: View) -> int:
    at_risk = centers_at_risk(view)
    takers = sum(not places.isdisjoint(at_risk) for places in _foreign_retreats(view))
    return min(len(at_risk), takers) if view.sees_all_in_sight else len(at_risk)


def _foreign_retreats(view: View) -> list[set[Province]]:
    foreign = (each for each in view.dislodged if each.unit.power != view.power)
    return [set(map(province_of, view.possible_retreats(each))) for each in foreign]


def _fates(view: View, dislodged: Dislodged, retreats: Sequence[Order]) -> set[_Count]:
    """Returns what one dislodged unit may add to its power's count. One that is lost adds nothing."""
    unit, places = dislodged.unit, view.possible_retreats(dislodged)
    orders = [each for each in retreats if not isinstance(each, Waive)]
    own = [each for each in orders if each.unit.province == unit.province]
    chosen = [each.to for each in own if isinstance(each, Retreat) and each.to in places]
    reached = {province_of(place) for place in (chosen if own else places)}
    fates = {
        _Count(int(at in view.board.centers and at not in view.own_centers), 1, -(at in view.build_sites))
        for at in reached
    }
    contested = {province_of(each.to) for each in orders if isinstance(each, Retreat) and each not in own}
    contested.update(*_foreign_retreats(view))
    sees_rivals = view.sees_all_in_sight and with_neighbours(view.board, reached) <= view.sight
    is_sure = sees_rivals and 0 < len(own) == len(chosen) and reached.isdisjoint(contested)
    return fates if is_sure else {*fates, _Count()}
