"""Puts the items of one line or cell into the position: whose they are, and which are units."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gm.positions.reading.draft import KIND_LISTED, Count, DraftPosition, Listed
from gm.positions.reading.items import ListItem, Sort
from gm.rules.units import Power, province_of

NOBODY = ""
"""In place of a power: the owner of the neutral centres."""
_OWNERS = (Sort.POWER, Sort.NOBODY)


@dataclass(slots=True)
class Entries:
    """Remembers the power and the heading that a line may leave unsaid."""

    draft: DraftPosition
    power: Power | None = None
    heading: Listed | None = None
    label: Listed | None = None
    """Such as "Centres:" after a power's name. It lasts until the next power."""

    def enter(self, line: int, items: Sequence[ListItem]) -> None:
        """Puts one line's items into the draft. Raises ValueError."""
        owners = [each for each in items if each.sort in _OWNERS]
        if len(owners) == 1:
            items = [*owners, *(each for each in items if each.sort not in _OWNERS)]
        elif owners and next(each for each in items if each.sort is not Sort.CELL).sort not in _OWNERS:
            raise ValueError("it names several powers; give each a line of its own")
        starts = [0, *(n for n, each in enumerate(items) if n and each.sort in _OWNERS), len(items)]
        for start, end in pairwise(starts):
            self._enter_for_one_power(line, _kinds_first(items[start:end]))

    def _enter_for_one_power(self, line: int, items: Sequence[ListItem]) -> None:
        kind: ListItem | None = None
        last: Listed | None = None
        among_units = False
        for n, item in enumerate(items):
            if kind and item.sort not in (Sort.PLACE, Sort.CELL):
                break
            listed = self.label or self.heading
            match item.sort:
                case Sort.POWER | Sort.NOBODY:
                    self.power, self.label = item.value, None
                case Sort.LABEL:
                    self.label, among_units, last = item.of, False, None
                case Sort.CELL:
                    among_units = False
                case Sort.KIND:
                    kind = item
                case Sort.NUMBER:
                    self._count(line, item, item.of or last or listed or _first_listed(items[n:]))
                case Sort.PLACE if kind or listed in KIND_LISTED:
                    self._add_unit(line, f"{kind.typed if kind else KIND_LISTED[listed]} {item.typed}")
                    kind, among_units, last = None, True, listed if listed in KIND_LISTED else Listed.UNITS
                case Sort.PLACE if listed is Listed.UNITS or (among_units and not listed):
                    raise ValueError(
                        f"{item.typed!r} is not a unit; write A or F before it, or Centres: if it is a centre"
                    )
                case Sort.PLACE:
                    self._add_center(line, item)
                    last = Listed.CENTERS
        if kind:
            raise ValueError(f"{kind.typed!r} needs a province after it")

    def _owner(self, typed: str) -> Power:
        if self.power is None:
            example = self.draft.board.powers[0]
            raise ValueError(f'whose is {typed!r}? Start with a power, as in "{example}:"')
        return self.power

    def _add_unit(self, line: int, text: str) -> None:
        if self._owner(text) == NOBODY:
            raise ValueError(f"{text!r} needs a power: no unit is neutral")
        self.draft.add_unit_at(line, self._owner(text), text)

    def _add_center(self, line: int, item: ListItem) -> None:
        if self._owner(item.typed) == NOBODY:
            self.draft.unowned[province_of(item.value)] = line
        else:
            self.draft.add_center(self._owner(item.typed), item.value)

    def _count(self, line: int, item: ListItem, of: Listed | None) -> None:
        power = self._owner(item.value)
        if power == NOBODY:
            return
        if of is None:
            self.draft.leave_out(item.value, f"The number {item.value} on line {line} was not used.")
        else:
            self.draft.counts.append(Count(line, power, of, int(item.value)))


def _kinds_first(items: Sequence[ListItem]) -> Sequence[ListItem]:
    """Turns "Paris (A), Brest (F)" into "A Paris, F Brest"."""
    at = [n for n, each in enumerate(items) if each.sort in (Sort.KIND, Sort.PLACE)]
    if [items[n].sort for n in at] != [Sort.PLACE, Sort.KIND] * (len(at) // 2):
        return items
    turned = list(items)
    for place, kind in zip(at[::2], at[1::2], strict=True):
        turned[place], turned[kind] = items[kind], items[place]
    return turned


def _first_listed(items: Sequence[ListItem]) -> Listed | None:
    """Returns what the list after a number holds, if the line has that list alone."""
    sorts = [each.sort for each in items]
    if sorts.count(Sort.NUMBER) > 1 or Sort.PLACE not in sorts:
        return None
    if Sort.KIND not in sorts:
        return Listed.CENTERS
    return Listed.UNITS if sorts.count(Sort.KIND) == sorts.count(Sort.PLACE) else None
