"""What one deadline brought a power, in the words that templates print. See docs/templates.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gm.notation.writing import write_order, write_unit
from gm.reports.map.scene import Scene
from gm.reports.rulings import RulingLine, describe, is_trapped
from gm.reports.situation import Sighting, names, sighting, sightings
from gm.reports.templating import Templates
from gm.rules.orders import Order, Waive, power_of
from gm.rules.phase import Stage
from gm.rules.units import Power
from gm.views.view import Report


@dataclass(frozen=True, slots=True)
class PhaseNews:
    """The results of one phase: the power's own orders, and what it saw of the others."""

    phase: str
    stage: str
    own: list[RulingLine]
    others: dict[Power, list[RulingLine]]
    standoffs: list[str]
    sightings: list[Sighting]
    """Units that were in sight after the retreats alone."""


@dataclass(frozen=True, slots=True)
class Warned:
    """A province that the last slip warned of, and the foreign unit that retreated there, if any did."""

    place: str
    came: Sighting | None


@dataclass(frozen=True, slots=True)
class News:
    """The results of one deadline for one power, which may cover several phases."""

    title: str
    phases: list[PhaseNews]
    failed: int
    annihilated: list[str]
    dislodged: list[str]
    gained: list[str]
    lost: list[str]
    void: list[str]
    eliminated: bool
    sightings: list[Sighting]
    warned: list[Warned]
    ordered: int
    """How many orders of the power's own were played."""
    had_choice: bool
    """Whether the power had anything to order."""
    trapped: list[str]
    """Its dislodged units that had nowhere to retreat."""
    unused_builds: int
    """How many builds it could have made, and neither made nor waived."""


def news_of(templates: Templates, reports: Sequence[Report], void: Sequence[Order] = ()) -> News:
    """Returns the results in one deadline's reports, for a template to print."""
    before, after = reports[0].before, reports[-1].after
    board, power = before.board, before.power
    phases, told_elsewhere = [], sightings(before) + sightings(after)
    for report in reports:
        # The moves said what became of a unit that had nowhere to go.
        rulings = tuple(each for each in report.rulings if not is_trapped(each, report))
        others = describe(templates, replace(report, rulings=rulings))
        own = others.pop(power or "", [])
        seen = [each for each in sightings(report.after) if each not in told_elsewhere]
        if own or others or seen or report.standoffs:
            stage, standoffs = str(report.phase.stage), names(report.standoffs, board)
            phases.append(PhaseNews(str(report.phase), stage, own, others, standoffs, seen))
    beaten = [each.unit for report in reports for each in report.after.dislodged if each.unit.power == power]
    own_rulings = [each for report in reports for each in report.rulings if power_of(each.order) == power]
    lost_in_retreat = [
        each.order.unit
        for report in reports
        for each in report.rulings
        if report.phase.stage is Stage.RETREAT and not isinstance(each.order, Waive)
        if each.order.unit.power == power and (each.failed or not each.ordered)
    ]
    views = (before, *(report.after for report in reports))
    trapped = [
        each.unit
        for view in views
        for each in view.dislodged
        if each.unit.power == power and each.options == ()
    ]
    had, has = set(before.own_centers), set(after.own_centers)
    return News(
        title=title_of(reports),
        phases=phases,
        failed=sum(each.failed and each.ordered for each in own_rulings),
        annihilated=[write_unit(unit, board) for unit in lost_in_retreat],
        dislodged=[write_unit(unit, board) for unit in beaten],
        gained=names(has - had, board),
        lost=names(had - has, board),
        void=[write_order(order, board) for order in void],
        eliminated=after.out and not before.out,
        sightings=sightings(after),
        warned=[each for report in reports for each in _warned(report)],
        ordered=sum(each.ordered for each in own_rulings),
        had_choice=any(report.before.has_choice for report in reports),
        trapped=[write_unit(unit, board) for unit in dict.fromkeys(trapped)],
        unused_builds=sum(map(_unused_builds, reports)),
    )


def _unused_builds(report: Report) -> int:
    if report.phase.stage is not Stage.ADJUSTMENT:
        return 0
    own = (each for each in report.rulings if power_of(each.order) == report.before.power)
    return max(report.before.adjustments - sum(not each.failed for each in own), 0)


def _warned(report: Report) -> list[Warned]:
    """Lists a retreat phase's warnings, each with the unit that came. An eliminated power gets none."""
    board, seen = report.after.board, {unit.province: unit for unit in report.after.foreign_units}
    return [
        Warned(board.names[at], sighting(seen[at], board) if at in seen else None)
        for at in (() if report.after.out else report.before.warnings)
    ]


def title_of(reports: Sequence[Report]) -> str:
    """Returns the name of the phase that was due, not of one that passed with it for lack of choices."""
    first = reports[0]
    combined = first.phase.stage is Stage.RETREAT and len(reports) > 1
    shared = combined and (
        reports[1].phase.stage is Stage.MOVEMENT or reports[1].rulings or first.before.blind
    )
    return str(reports[1].phase if shared else first.phase)


def scene_of(reports: Sequence[Report]) -> Scene:
    """Returns the map of one deadline's results: all its orders, over the position after them."""
    return Scene(
        title_of(reports),
        reports[-1].after,
        tuple(ruling for report in reports for ruling in report.rulings),
        tuple(province for report in reports for province in report.standoffs),
    )
