"""A board's files, as text and as checked tables."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from gm.rules.boards.checks import Table, board_faults, names_faults
from gm.rules.boards.shape import BOARD, NAMES, hint, shape_faults

Files: TypeAlias = Mapping[str, str]
"""The text of each file, by its name. That of a picture is its bytes in base64."""
FILE_NAMES = ("board.toml", "names.toml", "geometry.json", "map.toml")
BOARD_FILE, NAMES_FILE, MAP_FILE, POINTS_FILE = FILE_NAMES
BOARDS = Path(__file__).parent


class BadBoard(ValueError):
    """A board cannot be played. Each of its `faults` names a file and a key."""

    def __init__(self, name: str, faults: Iterable[str]) -> None:
        self.faults = list(dict.fromkeys(faults))
        more = f" (and {len(self.faults) - 1} more; see gm board check)" if self.faults[1:] else ""
        super().__init__(f"{name}/{self.faults[0]}{more}")


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in BOARDS.glob(f"*/{BOARD_FILE}")))


def built_in_files(name: str) -> Files:
    paths = (BOARDS / name / each for each in FILE_NAMES)
    return {path.name: path.read_text(encoding="utf-8") for path in paths if path.exists()}


def read_tables(name: str, files: Files) -> tuple[Table, Table, str | None]:
    """Returns a board's table, its names and its map, with all that it takes from a board that it extends.

    Raises BadBoard.
    """
    board, names = _parse(name, files, BOARD_FILE), _parse(name, files, NAMES_FILE)
    drawing = files.get(MAP_FILE, files.get(POINTS_FILE))
    if "extends" in board:
        base, absent = board.pop("extends"), board.pop("absent", [])
        if base not in built_in_names():
            _refuse(name, BOARD_FILE, [f"extends: this must be one of {', '.join(built_in_names())}"])
        base_board, base_names, base_drawing = read_tables(base, built_in_files(base))
        powers = list(base_board["powers"])
        _refuse(name, BOARD_FILE, shape_faults(absent, list, "absent"))
        strangers = (each for each in absent if each not in powers)
        _refuse(
            name, BOARD_FILE, (f"absent: there is no power {each}{hint(each, powers)}" for each in strangers)
        )
        # A map shows the provinces as they were drawn, so it does not fit a board that changes them.
        drawing = drawing or (None if "provinces" in board else base_drawing)
        board = _laid_over(_without({**base_board, "about": ""}, absent), board)
        names = _laid_over(_without(base_names, absent), names)
    _refuse(name, BOARD_FILE, shape_faults(board, BOARD))
    _refuse(name, BOARD_FILE, board_faults(board))
    _refuse(name, NAMES_FILE, shape_faults(names, NAMES))
    _refuse(name, NAMES_FILE, names_faults(names, board))
    # Our own maps are checked by the tests, which spares every command the time.
    if MAP_FILE in files and files != built_in_files(name):
        from gm.rules.boards.map_checks import map_faults

        _refuse(name, MAP_FILE, map_faults(files[MAP_FILE], board))
    if POINTS_FILE in files:
        _, faults = read_points(name, files, board)
        _refuse(name, POINTS_FILE, (f"points.{place}: {fault}" for place, fault in faults.items()))
    return board, names, drawing


def read_points(name: str, files: Files, board: Table) -> tuple[Table, dict[str, str]]:
    """Returns a board's map.toml with only its sound points, and the fault of each other point.

    Raises BadBoard for any other fault.
    """
    from gm.rules.boards.picture_checks import picture_faults, point_faults

    if MAP_FILE in files:
        _refuse(name, POINTS_FILE, [f"a board has one map, so remove this file or {MAP_FILE}"])
    table = _parse(name, files, POINTS_FILE)
    _refuse(name, POINTS_FILE, picture_faults(table, files, board))
    faults = point_faults(table, files, board)
    points = {place: at for place, at in table.get("points", {}).items() if place not in faults}
    return {**table, "points": points}, faults


def _parse(name: str, files: Files, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(files.get(file, ""))
    except tomllib.TOMLDecodeError as error:
        advice = '. A name with a space or an accent needs quotes, as in [powers."Papal States"]'
        fault = f"{error}{advice if 'table declaration' in str(error) else ''}"
        if file == POINTS_FILE and "after a key" in fault:
            fault += '. A coast needs quotes, as in "spa/nc" = [120, 85]'
        raise BadBoard(name, [f"{file}: this is not TOML: {fault}"]) from None


def _refuse(name: str, file: str, faults: Iterable[str]) -> None:
    if found := [f"{file}: {each}" for each in faults]:
        raise BadBoard(name, found)


def _without(table: Table, absent: list[str]) -> Table:
    powers = {power: each for power, each in table.get("powers", {}).items() if power not in absent}
    unplayed = [power for power in table.get("unplayed", ()) if power not in absent]
    return {**table, "powers": powers} | ({"unplayed": unplayed} if "unplayed" in table else {})


def _laid_over(base: Table, own: Table) -> dict[str, Any]:
    merged = dict(base)
    for key, value in own.items():
        are_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _laid_over(base[key], value) if are_tables else value
    return merged
