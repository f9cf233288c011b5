"""A scenario's results for a person to read: the whole truth, with the reason for every failure."""

from collections.abc import Iterable

from gm.notation.writing import write_place, write_unit
from gm.positions.listing import owners, write_centers, write_units
from gm.reports.layout import as_text
from gm.reports.rulings import describe
from gm.rules.position import Position
from gm.scenario.playing import LetterResult, Played, play
from gm.scenario.scenario import Scenario
from gm.scenario.wording import Wording
from gm.views.open import open_report


def results_for_a_person(scenario: Scenario) -> str:
    wording, steps = Wording(), play(scenario)
    templates = wording.templates
    parts = [part for step in steps for part in _step(wording, step)]
    parts.append(_position(wording, steps[-1].position))
    parts += [words for step in steps for words in wording.endings(step)]
    return as_text(templates, "\n\n".join(parts), mailed=False)


def _step(wording: Wording, step: Played) -> Iterable[str]:
    templates = wording.templates
    for outcome in step.outcomes:
        if outcome.rulings and outcome.before.phase != step.phase:
            lines = describe(templates, open_report(outcome))
            yield templates.say("adjudicate.phase", phase=outcome.before.phase, lines=lines, remarks={})
    own = [each for each in step.outcomes if each.before.phase == step.phase]
    lines = describe(templates, open_report(own[0])) if own else {}
    remarks = {power: _remarks(wording, answer) for power, answer in step.answers.items()}
    yield templates.say("adjudicate.phase", phase=step.phase, lines=lines, remarks=remarks)


def _remarks(wording: Wording, answer: LetterResult) -> list[str]:
    receipt = answer.receipt
    notes = [wording.explain(note, receipt.view) for note in receipt.notes] if receipt else []
    return wording.problems(answer) + notes


def _position(wording: Wording, position: Position) -> str:
    board = position.board
    units, centers = write_units(position.units.values(), board), write_centers(owners(position), board)
    retreats = [
        (each.unit.power, write_unit(each.unit, board), [write_place(to, board) for to in each.options])
        for each in position.dislodged
        if each.options
    ]
    return wording.templates.say("adjudicate.position", units=units, centers=centers, retreats=retreats)
