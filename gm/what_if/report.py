"""What a WHAT IF came to, in the words that templates print."""

from dataclasses import dataclass

from gm.notation.writing import name_place, write_order, write_unit
from gm.reports.problems import explain
from gm.reports.rulings import RulingLine, describe
from gm.reports.templating import Templates
from gm.rules.units import Power, Unit
from gm.what_if.result import Objection, Obstacle, Trial

# A mail must stay short enough to be read, whatever the letter held.
_MOST_LINES, _LONGEST_LINE = 20, 200


@dataclass(frozen=True, slots=True)
class UntriedLine:
    """A line of a WHAT IF, with an `obstacle` for the template to word, or else a `text` that says why."""

    line: str
    obstacle: str
    text: str
    power: Power | None
    """The power whose order it was taken for."""


@dataclass(frozen=True, slots=True)
class TrialPhase:
    phase: str
    orders: dict[Power, list[RulingLine]]
    """The writer's own come first."""
    standoffs: list[str]


@dataclass(frozen=True, slots=True)
class TrialUnit:
    adjective: str
    unit: str
    retreats: list[str]


@dataclass(frozen=True, slots=True)
class CenterChange:
    center: str
    old: Power | None
    new: Power | None
    """None for nobody, and in blind for any other power."""


@dataclass(frozen=True, slots=True)
class TrialNews:
    """What the answer to a WHAT IF says."""

    power: Power | None
    blind: bool
    stages: list[str]
    """Of the phases that were tried."""
    untried: list[UntriedLine]
    more_untried: int
    has_orders: bool
    supposed: list[TrialUnit]
    from_file: list[str]
    void: list[str]
    phases: list[TrialPhase]
    failed: int
    dislodged: list[TrialUnit]
    centers: list[CenterChange]
    own_centers: int
    winner: Power | None


def trial_news(templates: Templates, trial: Trial) -> TrialNews:
    """Puts a trial into words, for a template to print."""
    before, after = trial.reports[0].before, trial.reports[-1].after
    board, power = before.board, before.power

    def named(unit: Unit, places: tuple[str, ...] | None = None) -> TrialUnit:
        retreats = [name_place(each, board) for each in places or ()]
        return TrialUnit(board.adjectives[unit.power], write_unit(unit, board), retreats)

    phases = [
        TrialPhase(
            str(report.phase),
            dict(sorted(describe(templates, report).items(), key=lambda each: each[0] != power)),
            [board.names[each] for each in report.standoffs],
        )
        for report in trial.reports
    ]
    return TrialNews(
        power=power,
        blind=before.blind,
        stages=[str(each.phase.stage) for each in trial.reports if each.rulings or each is trial.reports[0]],
        untried=[_untried(templates, each) for each in trial.objections[:_MOST_LINES]],
        more_untried=max(len(trial.objections) - _MOST_LINES, 0),
        has_orders=trial.has_orders,
        supposed=[named(each) for each in trial.supposed],
        from_file=[write_order(each, board) for each in trial.from_file],
        void=[write_order(each, board) for each in trial.void],
        phases=[each for each in phases if each.orders] or phases[:1],
        failed=sum(each.failed for report in trial.reports for each in report.rulings),
        dislodged=[named(each.unit, each.options) for each in after.dislodged if each.options],
        centers=[
            CenterChange(board.names[at], before.centers.get(at), after.centers.get(at))
            for at in sorted(board.centers)
            if before.centers.get(at) != after.centers.get(at)
        ],
        own_centers=len(after.own_centers),
        winner=trial.winner,
    )


def _untried(templates: Templates, objection: Objection) -> UntriedLine:
    line, why, power = objection.line[:_LONGEST_LINE], objection.why, objection.view.power
    if isinstance(why, Obstacle):
        return UntriedLine(line, str(why), "", power)
    return UntriedLine(line, "", explain(templates, why, objection.view), power)
