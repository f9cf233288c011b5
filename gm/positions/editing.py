"""Reads a GM's edits, and makes them to a position: add, remove, move and center."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from gm.game.editing import Edit
from gm.notation.names import leading_power, read_power
from gm.notation.samples import samples_of
from gm.positions.building import KINDS, NO_OWNER, Builder, find_place, unknown_place
from gm.rules.legality import open_retreats
from gm.rules.movement import closed_by_moves
from gm.rules.phase import Step
from gm.rules.position import Dislodgement, Outcome, Position
from gm.rules.units import Kind, Place, Power, Province, Unit, province_of

MOST_EDITS = 200
_MOST_WORDS = 20
_VERB = r"(?:add|remove|move|cent(?:er|re))\b"
_BREAK = re.compile(rf"[,;\n]|(?:\band\s+)?(?:\bedit\b:?|(?=\b{_VERB}))", re.IGNORECASE)
_ADD, _MOVE, _CENTER = "add {power} {new_unit}", "move {place} {next_place}", "center {center} {power}"


class BadEdit(ValueError):
    """An edit that cannot be made. `line` is empty if the fault is in all of them together."""

    def __init__(self, line: str, cause: str) -> None:
        super().__init__(f"{line!r}: {cause}" if line else cause)
        self.line, self.cause = line, cause


def split_edits(text: str) -> list[str]:
    """Splits text into single edits: at commas, semicolons and ends of lines, and before each verb."""
    parts = (" ".join(each.split()).strip(" .!*-") for each in _BREAK.split(text))
    return [each for each in parts if each.strip("0123456789)")]


def make_edit(position: Position, lines: Iterable[str], moves: Outcome | None = None) -> Edit:
    """Makes each edit in turn. Raises BadEdit if any cannot be made, or the result cannot be played on.

    `moves` is the phase before. It decides where a dislodged unit may retreat on the edited board.
    """
    editor, written = _Editor(position), list[str]()
    for line in lines:
        if len(written) == MOST_EDITS:
            raise BadEdit("", f"at most {MOST_EDITS} edits can be made at once")
        try:
            written.append(editor.make(line))
        except ValueError as error:
            raise BadEdit(line, str(error)) from None
    units = editor.builder.units
    dislodged = tuple(_with_options(each, position, units, moves) for each in editor.dislodged)
    after = replace(position, units=units, centers=editor.builder.centers, dislodged=dislodged)
    if after.winner and after.phase.step is Step.WINTER:
        count = after.counts[after.winner]
        raise BadEdit(
            "", f"{after.winner} would have {count} centres in Winter, and so would have won already"
        )
    if len(after.survivors) < min(2, len(position.survivors)):
        raise BadEdit("", "a game needs at least two powers, and this would leave fewer")
    return Edit(tuple(written), position, after)


class _Editor:
    """A position in the course of being edited. Each edit returns its standard form, or raises ValueError."""

    def __init__(self, position: Position) -> None:
        self.board, self.dislodged = position.board, list(position.dislodged)
        self.builder = Builder(position.board, dict(position.units), dict(position.centers))

    def make(self, line: str) -> str:
        verb, *words = re.sub(r"\s*(?:-+>|→)\s*|\s[-–]\s", " to ", line).replace(":", " ").split() or [""]
        edits: dict[str, Callable[[list[str]], str]] = {
            "add": self._add,
            "remove": self._remove,
            "move": self._move,
            "center": self._center,
            "centre": self._center,
        }
        if verb.lower() not in edits or not 0 < len(words) <= _MOST_WORDS:
            raise self._hint(f"an edit is written like {_ADD}, remove {{rival_place}}, {_MOVE} or {_CENTER}")
        return edits[verb.lower()](words)

    def _hint(self, text: str) -> ValueError:
        return ValueError(text.format_map(samples_of(self.board).commands))

    def _add(self, words: list[str]) -> str:
        for power, (kind, *place) in _splits(words):
            if kind.lower() in KINDS and place:
                unit = self._put(self.builder.power(power), KINDS[kind.lower()], _name(place))
                return f"add {unit.power} {unit}"
        raise self._hint(f"name the power, A or F, and the place, as in {_ADD}")

    def _remove(self, words: list[str]) -> str:
        return f"remove {self._lift(words)[1]}"

    def _move(self, words: list[str]) -> str:
        if self._place(words) is None:
            words = [*words[:-1], *words[-1].split("-", 1)]
        for origin, to in _splits(words):
            if self._describe(origin.split()) and self._place(to):
                unit, named = self._lift(origin.split())
                return f"move {named} to {self._put(unit.power, unit.kind, _name(to)).place}"
        if len(words) == 2:
            raise unknown_place(words[1] if self._place(words[:1]) else words[0])
        raise self._hint(f"name two places on the board, as in {_MOVE}")

    def _center(self, words: list[str]) -> str:
        if len(words) < 2 or (
            self._place(words) and not (words[0].lower() == "the" and self._place(words[:1]))
        ):
            raise self._hint(f"name the centre and then its owner, or none, as in {_CENTER}")
        place, owner = next(
            ((place, _name(rest)) for place, rest in reversed([*_splits(words)]) if self._place([place])),
            (_name(words[:-1]), words[-1]),
        )
        center = self.builder.center(place)
        self.builder.centers.pop(center, None)
        if owner.lower() not in NO_OWNER:
            self.builder.centers[center] = self.builder.power(owner)
        return f"center {center} {self.builder.centers.get(center, 'none')}"

    def _put(self, power: Power, kind: Kind, place: str) -> Unit:
        unit = self.builder.unit(power, f"{kind} {place}")
        self.builder.put(unit)
        return unit

    def _lift(self, words: list[str]) -> tuple[Unit, str]:
        """Takes a unit off the board, and returns it with its name. Of two in a place, the standing one."""
        described = self._describe(words)
        if described is None:
            raise unknown_place(_name(words))
        at, only_dislodged, power, kind = described

        def fits(unit: Unit) -> bool:
            return unit.province == at and power in (None, unit.power) and kind in (None, unit.kind)

        standing = self.builder.units.get(at)
        if standing and fits(standing) and not only_dislodged:
            return self.builder.units.pop(at), at
        for each in (each for each in self.dislodged if fits(each.unit)):
            self.dislodged.remove(each)
            return each.unit, f"dislodged {at}"
        if standing and not only_dislodged:
            found = f"{standing.power}'s {standing.kind.name.lower()}"
            raise ValueError(f"the unit in {self.board.names[at]} is {found}")
        missing = "dislodged unit" if only_dislodged else "unit"
        raise ValueError(f"there is no {missing} in {self.board.names[at]}")

    def _describe(self, words: list[str]) -> tuple[Province, bool, Power | None, Kind | None] | None:
        """Reads a unit's place, and whatever comes before it of "dislodged", its power and its kind."""
        dislodged, power, kind = False, None, None
        while words:
            if place := self._place(words):
                return province_of(place), dislodged, power, kind
            if found := leading_power(" ".join(words), self.board):
                power, words = found[0], re.sub("^['’]s?", "", found[1]).split()
                continue
            word, *words = words
            if word.lower() == "dislodged":
                dislodged = True
            elif word.lower() in KINDS:
                kind = KINDS[word.lower()]
            elif word.lower() != "the" and not (power := read_power(word, self.board)):
                break
        return None

    def _place(self, words: list[str]) -> Place | None:
        return find_place(_name(words), self.board)


def _name(words: list[str]) -> str:
    """Joins the words of a name, without an "in" or a "to" before it."""
    has_preposition = len(words) > 1 and words[0].lower() in ("in", "at", "from", "to")
    return " ".join(words[1:] if has_preposition else words)


def _splits(words: list[str]) -> Iterator[tuple[str, list[str]]]:
    return ((" ".join(words[:at]), words[at:]) for at in range(1, len(words)))


def _with_options(
    dislodged: Dislodgement, before: Position, units: Iterable[Province], moves: Outcome | None
) -> Dislodgement:
    """Works out a unit's retreats anew. A standoff's place, and the attacker's, stay closed."""
    board, unit = before.board, dislodged.unit
    if moves is None:
        closed = board.neighbours[unit.province] - {*map(province_of, dislodged.options), *before.units}
    else:
        closed = closed_by_moves(moves, unit)
    return replace(dislodged, options=open_retreats(board, unit, closed.union(units)))
