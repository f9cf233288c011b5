"""Where foreign units may yet retreat, as far as one View tells."""

from gm.rules.phase import Stage
from gm.rules.units import Province, province_of
from gm.views.view import View


def announced_arrivals(view: View) -> set[Province]:
    """Returns the provinces to which the View's warnings, or its foreign dislodged units, point."""
    foreign = (each for each in view.dislodged if each.unit.power != view.power)
    places = (place for each in foreign for place in view.possible_retreats(each))
    return {*view.warnings, *map(province_of, places)} - view.units.keys()


def possible_arrivals(view: View) -> set[Province]:
    """Returns the empty provinces in sight that a foreign retreat may fill, seen or not.

    Where there are no warnings, a unit that was dislodged out of sight may come over the edge.
    """
    sight, arrivals = view.sight, announced_arrivals(view)
    if view.blind and view.sees_all_in_sight and view.phase.stage is Stage.RETREAT:
        arrivals |= {at for at in sight - view.units.keys() if not view.board.neighbours[at] <= sight}
    return arrivals & sight
