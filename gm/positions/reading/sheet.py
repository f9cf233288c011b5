"""A spreadsheet with a row of headings: a row for each power, unit or centre, or a column for each power."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from gm.notation.names import read_place, read_power
from gm.positions.building import NO_OWNER
from gm.positions.reading.draft import DraftPosition, Listed
from gm.positions.reading.entries import NOBODY, Entries
from gm.positions.reading.items import CENTERS, Sort, read_items
from gm.positions.reading.titles import heading_of, note_phase
from gm.positions.spreadsheet import DELIMITERS, heading_words, read_row
from gm.rules.board import Board
from gm.rules.units import Power


class _Holds(Enum):
    POWER = auto()
    KIND = auto()
    PLACE = auto()
    COAST = auto()
    PHASE = auto()
    COUNT = auto()
    OTHER = auto()
    """Something known, which is no part of a position."""
    UNKNOWN = auto()


_COLUMNS: dict[_Holds | Listed, str] = {
    _Holds.OTHER: r".*\b(?:home|gain\w*|lost|loss\w*|builds?|adjust\w*|notes?|comments?|player|e ?mail)\b.*",
    _Holds.POWER: r"(?:great )?(?:power|country|nation|nationality|owner|owned by)s?(?: name)?",
    _Holds.KIND: r"(?:unit )?(?:type|kind)|a f|army fleet",
    _Holds.COAST: r"coast",
    _Holds.PHASE: r"phase|season|year|turn",
    _Holds.PLACE: r"(?:unit )?(?:province|location|territory|position|space|region|place)(?: name)?",
    _Holds.COUNT: r"count|total|number",
    Listed.ARMIES: r".*\barm(?:y|ies)\b.*",
    Listed.FLEETS: r".*\bfleets?\b.*",
    Listed.UNITS: r".*\b(?:units?|positions|forces)\b.*",
    Listed.CENTERS: rf".*\b(?:{CENTERS})\b.*",
}


@dataclass(frozen=True, slots=True)
class Header:
    delimiter: str
    names: Sequence[str]
    columns: Sequence[_Holds | Listed]
    powers: Sequence[Power | None]
    """If each power has a column: whose each is."""


def read_header(line: str, board: Board) -> Header | None:
    """Reads a row of headings, or returns None if the line is not one."""
    for delimiter in (each for each in DELIMITERS if each in line):
        names = read_row(line, delimiter).cells
        words = (word for each in names if not _power(each, board) for word in each.split())
        if any(read_place(word, board) for word in words if not _power(word, board)):
            continue
        columns, powers = [*map(_column, names)], [_power(each, board) for each in names]
        in_full = (each for each in names if each.title() in board.powers or not read_place(each, board))
        if len({_power(each, board) for each in in_full} - {None}) > 1:
            return Header(delimiter, names, columns, powers)
        if _Holds.POWER in columns and not any(powers) and {*columns} & {*Listed, _Holds.PLACE}:
            # A heading that was merged over several columns is saved in the first alone.
            for n in range(1, len(names)):
                if not names[n] and isinstance(columns[n - 1], Listed):
                    columns[n] = columns[n - 1]
            return Header(delimiter, names, columns, ())
    return None


def _power(name: str, board: Board) -> Power | None:
    return read_power(name, board, may_be_short=False) if len(name) > 1 else None


def _column(name: str) -> _Holds | Listed:
    words = " ".join(re.findall(r"[a-z]+", heading_words(name)))
    return next((each for each, form in _COLUMNS.items() if re.fullmatch(form, words)), _Holds.UNKNOWN)


@dataclass(slots=True)
class Sheet:
    """Reads the rows under one header."""

    draft: DraftPosition
    header: Header
    heading: Listed | None = None
    power: Power | None = None
    """That of the row above, for a row that leaves it blank."""

    def read_row(self, line: int, cells: list[str]) -> None:
        """Puts one row into the draft. Raises ValueError."""
        if self.header.powers:
            self._read_across(line, cells)
            return
        columns = [*self.header.columns]
        columns += [columns[-1] if isinstance(columns[-1], Listed) else _Holds.UNKNOWN] * len(cells)
        row = [*zip(columns, cells + [""] * (len(self.header.columns) - len(cells)), strict=False)]
        for n, (column, cell) in enumerate(row):
            if cell and column in (_Holds.OTHER, _Holds.UNKNOWN):
                self._leave_out(n, cell)
        phase = " ".join(cell for column, cell in row if column is _Holds.PHASE and cell)
        if phase and not note_phase(self.draft, line, phase):
            raise ValueError(f"{phase!r} is not a phase, such as Fall {self.draft.first.year + 3}")
        # Two tables may stand side by side, each with its own column of powers.
        starts = [n for n, (column, _) in enumerate(row) if column is _Holds.POWER][1:]
        if starts and row[0][0] is not _Holds.POWER and columns[starts[0] - 1] is not _Holds.UNKNOWN:
            raise ValueError("with two columns of powers, each must come first in its part of the row")
        for start, end in zip([0, *starts], [*starts, len(row)], strict=True):
            self._read_part(line, row[start:end])

    def _read_part(self, line: int, row: Sequence[tuple[_Holds | Listed, str]]) -> None:
        cells = dict(row)
        if name := cells.get(_Holds.POWER):
            self.power = self._owner(name)
        elif self.header.columns[0] is not _Holds.POWER:
            self.power = NOBODY
        if place := f"{cells.get(_Holds.PLACE, '')} {cells.get(_Holds.COAST, '')}".strip():
            # Beside a column of places, "Unit" holds the kind.
            key = next((each for each in (_Holds.KIND, Listed.UNITS) if each in cells), None)
            kind = cells[key] if key else ""
            self._enter(line, f"{kind} {place}", Listed.UNITS if key else self.heading)
            row = [each for each in row if each[0] is not key]
        elif kind := cells.get(_Holds.KIND, ""):
            self._enter(line, f"{kind} {cells.get(Listed.UNITS, '')}", Listed.UNITS)
            row = [each for each in row if each[0] is not Listed.UNITS]
        lists = [column for column, _ in row if isinstance(column, Listed)]
        listed = lists[0] if lists else None
        for column, cell in row:
            if isinstance(column, Listed):
                listed = column
                self._enter(line, cell, listed)
            elif column is _Holds.COUNT:
                self._enter(line, cell, listed if len({*lists}) == 1 else None)

    def _read_across(self, line: int, cells: Sequence[str]) -> None:
        powers = [*self.header.powers, *[None] * len(cells)]
        for n, (power, cell) in enumerate(zip(powers, cells, strict=False)):
            if heading := heading_of(cell):
                self.heading = heading
            elif power:
                self.power = power
                self._enter(line, cell, self.heading)
            elif cell:
                self._leave_out(n, cell)

    def _owner(self, name: str) -> Power:
        if name in ("-", "–", "—") or name.lower() in NO_OWNER:
            return NOBODY
        return self.draft.power(re.sub(r"\(.*\)", "", name).strip())

    def _enter(self, line: int, text: str, listed: Listed | None) -> None:
        items = read_items(text, self.draft.board, may_start_with_power=False)
        for other in (each for each in items if each.sort is Sort.POWER and each.value != self.power):
            if self.power:
                raise ValueError(f"{text!r} names {other.value}, where the table says {self.power}")
        Entries(self.draft, self.power, listed).enter(line, items)

    def _leave_out(self, n: int, cell: str) -> None:
        """Notes that a column is not used. One that may hold part of the position is refused."""
        name = self.header.names[n] if n < len(self.header.names) else ""
        column = f"column {n + 1}" + (f" ({name})" if name else "")
        if not name or self.header.columns[n] is not _Holds.OTHER:
            try:
                items = read_items(cell, self.draft.board, may_start_with_power=False)
            except ValueError:
                items = []
            if any(each.sort is Sort.PLACE for each in items):
                raise ValueError(f"{cell!r} is in {column}; head that column Units or Centres, or remove it")
        self.draft.leave_out(cell, f"The file's {column} was not used.")
