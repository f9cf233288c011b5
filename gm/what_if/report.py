"""Puts the values of a WHAT IF into words, as its template asks for them."""

from collections.abc import Iterable
from dataclasses import dataclass

from gm.notation.result import Problem
from gm.notation.writing import name_place, write_order, write_unit
from gm.reports.problems import explain
from gm.reports.rulings import RulingLine, describe
from gm.reports.templating import Templates
from gm.rules.board import Board
from gm.rules.orders import Order
from gm.rules.units import Place, Power, Unit
from gm.views.view import Report, View


@dataclass(frozen=True, slots=True)
class TrialWording:
    templates: Templates
    board: Board

    def unit(self, unit: Unit) -> str:
        return f"{self.board.adjectives[unit.power]} {write_unit(unit, self.board)}"

    def places(self, places: Iterable[Place]) -> list[str]:
        return [name_place(each, self.board) for each in places]

    def orders(self, orders: Iterable[Order]) -> list[str]:
        return [write_order(each, self.board) for each in orders]

    def rulings(self, report: Report) -> list[tuple[Power, list[RulingLine]]]:
        """Lists each power's orders, with the writer's own first."""
        return sorted(
            describe(self.templates, report).items(), key=lambda each: each[0] != report.before.power
        )

    def problem(self, problem: Problem, view: View) -> str:
        return explain(self.templates, problem, view)
