"""What a blind player can tell from their own earlier reports. Nothing here sees the true position."""

from collections.abc import Iterable
from dataclasses import replace

from gm.rules.legality import landing
from gm.rules.orders import Build, Move, Remove, Retreat, Waive
from gm.rules.phase import Stage
from gm.rules.rulings import Cause
from gm.rules.units import Place, Province, province_of
from gm.views.view import LastOwner, LastSeen, Report, View

YEARS_REMEMBERED = 2
"""A sighting is kept for this many years after its own. An older one says nothing of where the unit is."""


def with_last_seen(view: View, reports: Iterable[Report]) -> View:
    """Returns a View with what its power last saw of units and owners that it sees no longer, newest first.

    `reports` are the same power's, oldest first.
    """
    if not view.blind or view.out:
        return view
    units: dict[Province, LastSeen] = {}
    owners: dict[Province, LastOwner] = {}
    for report in reports:
        after = report.after
        if after.sees_all_in_sight:
            _note_edits(units, owners, report)
            _follow_orders(units, report)
            units = {at: each for at, each in units.items() if at not in after.sight}
            owners |= {at: LastOwner(at, power, report.phase) for at, power in after.centers.items()}
        units |= {unit.province: LastSeen(unit, report.phase) for unit in after.foreign_units}
    # Blind shows no orders, so a sighting is of use even where the province is now seen to be empty.
    current = view.sight if view.sees_all_in_sight else view.units
    since = view.phase.year - YEARS_REMEMBERED
    gone = [each for at, each in sorted(units.items()) if at not in current and each.phase.year >= since]
    hidden = [each for at, each in sorted(owners.items()) if at not in current and each.phase.year >= since]
    return replace(
        view,
        last_seen=tuple(sorted(gone, key=lambda each: each.phase, reverse=True)),
        last_owners=tuple(each for each in hidden if each.power != view.power),
    )


def _note_edits(units: dict[Province, LastSeen], owners: dict[Province, LastOwner], report: Report) -> None:
    """Corrects the sightings by what was in sight as a phase began, which differs after a GM's edit."""
    before = report.before
    for at in before.sight:
        unit, owner = before.units.get(at), before.centers.get(at)
        if at in units and units[at].unit != unit:
            del units[at]
        if at in owners and owners[at].power != owner:
            del owners[at]
        if unit and unit.power != before.power:
            units.setdefault(at, LastSeen(unit, report.phase))
        if owner:
            owners.setdefault(at, LastOwner(at, owner, report.phase))


def _follow_orders(units: dict[Province, LastSeen], report: Report) -> None:
    """Dates and moves the sightings by the reported orders of units that may now be out of sight."""
    for order in (each.order for each in report.rulings if report.phase.stage is Stage.MOVEMENT):
        if not isinstance(order, Waive) and (seen := units.get(order.unit.province)):
            units[order.unit.province] = replace(seen, phase=report.phase)
    done = [each.order for each in report.rulings if not each.failed]
    for order in done:
        if isinstance(order, Move | Remove):
            units.pop(order.unit.province, None)
    for order in done:
        if isinstance(order, Move | Retreat | Build) and order.unit.power != report.before.power:
            unit = order.unit if isinstance(order, Build) else order.unit.at(_landing(order, report))
            units[unit.province] = LastSeen(unit, report.phase)


def _landing(order: Move | Retreat, report: Report) -> Place:
    place = landing(report.before.board, order.unit, order.to)
    return province_of(order.to) if isinstance(place, Cause) else place


def seemingly_closed(report: Report) -> tuple[Province, ...]:
    """Returns the provinces that the power has reason to think closed to retreats after these moves.

    Those are where its own move failed, a centre that it has just lost, and where a unit of a power that
    dislodged it was seen before the moves, since the attack may have come from there. A power that is told
    the open places has no need to guess.
    """
    if report.phase.stage is not Stage.MOVEMENT or report.after.sees_all_in_sight:
        return ()
    before, after = report.before, report.after
    failed = (each.order for each in report.rulings if each.failed)
    closed = {province_of(order.to) for order in failed if isinstance(order, Move)}
    closed |= set(before.own_centers) - set(after.own_centers)
    closed |= {
        unit.province
        for each in after.retreating
        for unit in before.foreign_units
        if unit.power == each.by and before.board.landings(unit, each.unit.province)
    }
    return tuple(sorted(closed))
