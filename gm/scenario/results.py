"""A scenario's results for a person to read: the whole truth, with the reason for every failure."""

from collections.abc import Iterable

from gm.notation.writing import write_place, write_unit
from gm.positions.listing import owners, write_centers, write_units
from gm.reports.layout import as_text
from gm.reports.rulings import describe
from gm.rules.position import Position
from gm.scenario.playing import LetterResult, Played, play
from gm.scenario.scenario import Scenario
from gm.scenario.wording import endings, problems, remark, templates
from gm.views.open import open_report


def results_for_a_person(scenario: Scenario) -> str:
    steps = play(scenario)
    parts = [part for step in steps for part in _step(step)]
    parts.append(_position(steps[-1].position))
    parts += [words for step in steps for words in endings(step)]
    return as_text(templates, "\n\n".join(parts), mailed=False)


def _step(step: Played) -> Iterable[str]:
    for outcome in step.outcomes:
        if outcome.rulings and outcome.before.phase != step.phase:
            lines = describe(templates, open_report(outcome))
            yield templates.say("adjudicate.phase", phase=outcome.before.phase, lines=lines, remarks={})
    lines = describe(templates, open_report(step.outcome)) if step.outcome else {}
    remarks = {power: _remarks(answer) for power, answer in step.answers.items()}
    yield templates.say("adjudicate.phase", phase=step.phase, lines=lines, remarks=remarks)


def _remarks(answer: LetterResult) -> list[str]:
    receipt = answer.receipt
    notes = [remark(note, receipt.view) for note in receipt.notes] if receipt else []
    return problems(answer) + notes


def _position(position: Position) -> str:
    board = position.board
    units, centers = write_units(position.units.values(), board), write_centers(owners(position), board)
    retreats = [
        (each.unit.power, write_unit(each.unit, board), [write_place(to, board) for to in each.options])
        for each in position.dislodged
        if each.options
    ]
    return templates.say("adjudicate.position", units=units, centers=centers, retreats=retreats)
