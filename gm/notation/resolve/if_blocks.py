"""Adds IF blocks to an order list. Orders that hang together are taken together, or refused together."""

from dataclasses import replace

from gm.notation.conditions import Conditional
from gm.notation.prose.outline import IfBlock, drafts_in
from gm.notation.resolve.logic import joined, ordered_provinces
from gm.notation.resolve.order_list import OrderList, Row
from gm.notation.result import Fault, Note, Problem, Remark
from gm.rules.phase import Phase, Stage
from gm.rules.units import Province


class IfBlockWriter:
    """Writes the conditionals of one section or branch, each in the light of what stands just before it."""

    def __init__(self, order_list: OrderList, phase: Phase) -> None:
        self.order_list = order_list
        self.phase = phase
        self.open: Row | None = None
        """The last thing written, if it is an IF with no ELSE or ENDIF. What follows may be its ELSE."""
        self._open_units: set[Province] = set()

    def write(self, block: IfBlock, line: str, read: tuple[Conditional, list[Row]] | Problem) -> None:
        """Adds a block, given as it was `read`: a conditional with its branches' rows, or a problem."""
        units = _named_units(block) if isinstance(read, Problem) else ordered_provinces([read[0]])
        before = self.open if units & self._open_units and not block.has_endif else None
        row = self._row(block, line, read, before)
        if row.entry is None and row.problems:
            self._withdraw_defaults(block, line)
        if before and (row.entry or row.problems):
            before.entry = None
        self.order_list.write(row)
        if row.entry:
            self.order_list.conditioned |= units
        is_open = not (block.has_endif or block.branches[-1].is_else)
        if isinstance(row.entry, Conditional) and row.entry.branches[-1].condition is None:
            is_open = False
        self.open = row if is_open else None
        self._open_units = units | self._open_units if before else units

    def note_plain_order(self, corrects: bool) -> None:
        """Refuses the order just written, with the IF before it, if it may be meant as that IF's ELSE."""
        before, self.open = self.open, None
        if before is None or corrects or self.phase.stage is Stage.ADJUSTMENT:
            return
        row = self.order_list.last()
        if row and row.unit and row.phase == self.phase and row.unit.province in self._open_units:
            before.entry = None
            row.clear()
            row.problems = (Problem(row.line, Fault.MISSING_ELSE, phase=self.phase),)

    def _row(
        self, block: IfBlock, line: str, read: tuple[Conditional, list[Row]] | Problem, before: Row | None
    ) -> Row:
        if isinstance(read, Problem):
            return self._refusal(read)
        conditional, rows = read
        notes = [note for row in rows for note in row.notes]
        problems = tuple(problem for row in rows for problem in row.problems)
        if problem := self._unclear(block, line, notes, problems):
            return self._refusal(problem)
        if before and isinstance(before.entry, Conditional):
            both = joined(before.entry, conditional, block.opening.overrides)
            if both is None:
                return self._refusal(Problem(line, Fault.OVERLAPPING))
            conditional = both
        elif before and before.problems:
            return self._refusal(replace(before.problems[0], line=line))
        if not block.has_endif and not block.inline:
            notes.append(Note(line, Remark.UNCLOSED))
        has_orders = any(branch.entries for branch in conditional.branches)
        if not (has_orders or problems or block.has_endif):
            notes = [Note(line, Remark.TALK)]
        return Row(line, self.phase, conditional if has_orders else None, problems, tuple(notes))

    def _unclear(
        self, block: IfBlock, line: str, notes: list[Note], problems: tuple[Problem, ...]
    ) -> Problem | None:
        """Returns a problem if the block's orders may belong to other branches than they were read into."""
        if block.has_endif:
            return None
        last = self.order_list.last()
        # After an order for the same unit, "Unless ..., A Mar - Pie" is as often meant the other way round.
        follows_default = last and last.unit and last.unit.province in _named_units(block)
        orders_twice = any(note.remark is Remark.REPLACED for note in notes)
        if orders_twice or (block.opening.is_unless and follows_default):
            return Problem(line, Fault.MISSING_ELSE)
        inner = (each for each in problems if each.fault is Fault.UNREADABLE_CONDITION and each.line == line)
        return next(inner, None)

    def _refusal(self, problem: Problem) -> Row:
        return Row(problem.line, self.phase, problems=(replace(problem, phase=self.phase),))

    def _withdraw_defaults(self, block: IfBlock, line: str) -> None:
        """Takes back the plain order that is one branch of a refused conditional: "A Mar H, but if ..."."""
        units = _named_units(block)
        is_stray = block.problem is not None and block.problem.fault is Fault.STRAY_ELSE
        is_tied = is_stray or block.opening.overrides or block.opening.is_unless
        for row in self.order_list.written[-len(units) - 1 :]:
            is_default = row.unit and row.unit.province in units and row.phase == self.phase
            if is_default and (row.line == line or is_tied):
                row.clear()


def _named_units(block: IfBlock) -> set[Province]:
    """Returns the provinces that the block's orders may be for."""
    return {province for each in drafts_in(block.items) for province in each.unit.provinces}
