"""The position on which a WHAT IF is played. It is made from one View and the letter, and nothing else."""

from dataclasses import dataclass, field

from gm.notation.grammar.syntax import Draft, Mention, Name, OrderVerb
from gm.notation.resolve.known_units import on_coast_named
from gm.rules.legality import open_retreats
from gm.rules.phase import Stage
from gm.rules.position import Dislodgement, Position
from gm.rules.units import Place, Power, Province, Unit, province_of
from gm.views.arrivals import possible_arrivals
from gm.views.view import View
from gm.what_if.owners import LEAVING, Shares, drafts_by_line
from gm.what_if.result import Obstacle


@dataclass(slots=True)
class Supposition:
    """What a blind player's letter adds to their View."""

    standing: dict[Province, Unit] = field(default_factory=dict)
    dislodged: dict[Province, Unit] = field(default_factory=dict)
    refused: dict[str, Obstacle] = field(default_factory=dict)
    """By line."""


def suppose(view: View, shares: Shares) -> Supposition:
    """Finds the foreign units that a letter orders, or names with their power. An open View needs none."""
    found = Supposition()
    if not view.blind:
        return found
    for power, share in shares.by_power.items():
        arrivals: set[Province] = set()
        for line, draft in drafts_by_line(share) if power != view.power else ():
            if arrivals.intersection(draft.unit.provinces):
                continue
            if obstacle := _add_unit(view, found, power, draft):
                found.refused[line] = obstacle
            elif draft.to and is_retreat(view, power, draft):
                arrivals.update(draft.to.provinces)
    for share in shares.by_power.values():
        for _, draft in drafts_by_line(share):
            if draft.target and draft.target.power and draft.target.power != view.power:
                _add_unit(view, found, draft.target.power, Draft(OrderVerb.MOVE, draft.target, draft.to))
    return found


def supposed_position(view: View, supposed: Supposition) -> Position:
    """Returns the position in which all that the View knows is so, with the supposed units and no others."""
    units = {**supposed.standing, **view.units}

    def open_places(unit: Unit) -> tuple[Place, ...]:
        closed = {*units, *(() if unit.power == view.power else view.sight - possible_arrivals(view))}
        return open_retreats(view.board, unit, closed)

    dislodged = []
    for each in view.dislodged:
        options = open_places(each.unit) if each.options is None else each.options
        is_lost = each.postcard is not None and each.postcard.annihilated
        dislodged.append(Dislodgement(each.unit, each.by, () if is_lost else options))
    dislodged += (
        Dislodgement(unit, units.get(at, unit).power, open_places(unit))
        for at, unit in supposed.dislodged.items()
    )
    return Position(view.board, view.phase, units, view.centers, tuple(dislodged))


def _add_unit(view: View, found: Supposition, power: Power, draft: Draft) -> Obstacle | None:
    """Adds the unit that a rival's order needs, unless it is known already or cannot be there."""
    retreats = is_retreat(view, power, draft)
    if view.phase.stage is Stage.ADJUSTMENT or draft.verb is OrderVerb.BUILD:
        return Obstacle.NO_BEARING
    known = {each.unit.province: each.unit for each in view.dislodged} if retreats else view.units
    added = found.dislodged if retreats else found.standing
    places = draft.unit.provinces
    there = [unit for at in places if (unit := known.get(at) or added.get(at)) and unit.power == power]
    # The wrong type is forgiven, unless it tells which of two places a name means.
    if any(len(places) == 1 or draft.unit.kind in (None, unit.kind) for unit in there):
        return None
    unit = _unit_meant(view, power, draft.unit, draft.to)
    if unit is None:
        return Obstacle.WHERE
    at = unit.province
    if at in known or (at in view.sight and not _may_escape_notice(view, at, retreats)):
        return Obstacle.SEEN_OTHERWISE
    if at in added:
        return Obstacle.WHERE
    added[at] = unit
    return None


def _may_escape_notice(view: View, at: Province, retreats: bool) -> bool:
    """Whether a province in sight may have a unit that the View does not show, now or after the retreats."""
    if retreats:
        # A dislodged unit's place is held by its attacker.
        return at in view.units and not view.sees_all_in_sight
    return at in possible_arrivals(view)


def is_retreat(view: View, power: Power, draft: Draft) -> bool:
    """Whether a rival's order is for a dislodged unit."""
    moves_next = view.phases[-1].stage is Stage.MOVEMENT
    is_beaten = any(
        each.unit.power == power and each.unit.province in draft.unit.provinces for each in view.dislodged
    )
    return view.phase.stage is Stage.RETREAT and (
        draft.verb in LEAVING or (draft.verb is OrderVerb.MOVE and (is_beaten or not moves_next))
    )


def _unit_meant(view: View, power: Power, mention: Mention, to: Name | None) -> Unit | None:
    """Returns the unit that the words name. Where they leave a choice, it is one that can reach `to`."""
    name = mention.name
    if name is None:
        return None
    units = [
        unit
        for province in name.provinces
        for unit in view.board.possible_units(power, province)
        if mention.kind in (None, unit.kind)
    ]
    goal = set(to.provinces if to else ())
    units = on_coast_named(units, name)
    units = [unit for unit in units if goal.intersection(map(province_of, view.board.steps(unit)))] or units
    units = [unit for unit in units if unit.province == name.preferred] or units
    return units[0] if len({unit.province for unit in units}) == 1 else None
