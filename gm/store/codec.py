"""Turns the game's frozen values into JSON and back, by the names in `stored_names`."""

import json
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any

from gm.errors import UserError
from gm.rules.board import Board, load_board
from gm.rules.phase import Phase
from gm.rules.units import Kind, Unit
from gm.store.stored_names import ENUMS, RECORDS

_TAGS: dict[type, str] = {record.kind: tag for tag, record in RECORDS.items()}
_TAGS |= {kind: tag for tag, kind in ENUMS.items()}


class Unreadable(UserError):
    """The database holds a value that this version cannot read."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(f"a stored value cannot be read ({type(cause).__name__}: {cause})")


def encode(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


def decode(text: str) -> Any:
    """Reads what `encode` wrote, in this version or an earlier one. Raises Unreadable."""
    try:
        return _value(json.loads(text))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(error) from error


def _plain(value: Any) -> object:
    # This runs for every unit of every stored position, so it goes by the exact type.
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind in _WRITERS:
        return _WRITERS[kind](value)
    tag = _TAGS[kind]
    if tag in ENUMS:
        return {tag: value.value}
    return {tag: {name: _plain(getattr(value, each)) for name, each in RECORDS[tag].attributes.items()}}


def _value(plain: Any) -> Any:
    if type(plain) is list:
        return tuple(map(_value, plain))
    if type(plain) is not dict:
        return plain
    ((tag, inside),) = plain.items()
    if tag in _READERS:
        return _READERS[tag](inside)
    record = RECORDS[tag]
    return record.kind(**{record.attributes[name]: _value(each) for name, each in inside.items()})


@lru_cache(maxsize=4096)
def _unit(text: str) -> Unit:
    kind, place, power = text.split(" ", 2)
    return Unit(power, Kind(kind), place)


_SCALARS = frozenset({str, int, bool, type(None)})
_WRITERS: dict[type, Callable[[Any], object]] = {
    tuple: lambda values: [*map(_plain, values)],
    list: lambda values: [*map(_plain, values)],
    frozenset: lambda names: {"set": sorted(names)},
    Unit: lambda unit: {"Unit": f"{unit.kind} {unit.place} {unit.power}"},
    Phase: lambda phase: {"Phase": phase.code},
    Board: lambda board: {"Board": board.key},
    date: lambda day: {"date": day.isoformat()},
    dict: lambda pairs: {
        "map": [[key if type(key) is str else _plain(key), _plain(each)] for key, each in pairs.items()]
    },
}
_READERS: dict[str, Callable[[Any], object]] = {
    **ENUMS,
    "set": frozenset,
    "Unit": _unit,
    "Phase": Phase.from_code,
    "Board": load_board,
    "date": date.fromisoformat,
    "map": lambda pairs: {
        key if type(key) is str else _value(key): each if type(each) is str else _value(each)
        for key, each in pairs
    },
}
