"""Checks a map.toml: that its pictures are there, and that every place has a point on them."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from struct import error as ShortData
from struct import unpack_from
from typing import Any

from gm.rules.boards.checks import Table, borders_of
from gm.rules.boards.map_checks import MOST_PROVINCES
from gm.rules.boards.shape import ANY, hint, shape_faults
from gm.rules.units import Kind

SHORTEST_SIDE, LONGEST_SIDE, MOST_BYTES = 200, 4000, 4_000_000
TOO_HEAVY = f"is over {MOST_BYTES // 10**6} MB. Save it smaller, or with fewer colours"
PICTURE_KEYS = ("picture", "overlay")
_SHAPE = {"picture": str, "overlay?": str, "has_names?": bool, "tint?": bool, "colors?": {ANY: str}}
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)


def is_picture_name(name: Any) -> bool:
    """Whether this names a PNG or a JPEG, and no folder."""
    return isinstance(name, str) and bool(re.fullmatch(r"(?i)\w[\w .()-]{0,99}\.(png|jpe?g)", name))


def picture_faults(table: Table, files: Mapping[str, str], board: Table) -> Iterator[str]:
    """Yields each fault of a map.toml that leaves nothing to draw, as a key, a colon and the cause."""
    if faults := list(shape_faults({key: each for key, each in table.items() if key != "points"}, _SHAPE)):
        yield from faults
        return
    if not isinstance(table.get("points", {}), dict):
        yield "points: this must be a table, under the heading [points]"
    if len(board["provinces"]) > MOST_PROVINCES:
        yield f"a map can show at most {MOST_PROVINCES} provinces"
    for power, color in table.get("colors", {}).items():
        if power not in board["powers"]:
            yield f"colors.{power}: board.toml does not have it{hint(power, list(board['powers']))}"
        elif not re.fullmatch("#[0-9a-fA-F]{6}", color):
            yield f'colors.{power}: this must be a colour such as "#c8372d"'
    sizes = set()
    for key in (each for each in PICTURE_KEYS if each in table):
        try:
            sizes.add(size_of(table[key], files))
        except ValueError as error:
            yield f"{key}: {table[key]} {error}"
    if len(sizes) > 1:
        yield f"overlay: {table['overlay']} must be the same size as {table['picture']}"


def point_faults(table: Table, files: Mapping[str, str], board: Table) -> dict[str, str]:
    """Returns what is wrong with each point that is missing or cannot be used, by its key."""
    provinces, points = board["provinces"], table.get("points", {})
    places = [*provinces, *(place for place in borders_of(provinces, Kind.FLEET) if place not in provinces)]
    width, height = size_of(table["picture"], files)
    faults = {place: "this is missing" for place in places if place not in points}
    for place, at in points.items():
        if place not in places:
            faults[place] = f"board.toml does not have it{hint(place, places)}"
        elif not (isinstance(at, list) and [*map(type, at)] == [int, int]):
            faults[place] = "this must be two whole numbers, such as [120, 85]"
        elif not (0 <= at[0] < width and 0 <= at[1] < height):
            faults[place] = f"{at} is off the picture, which is {width} by {height} pixels"
    return faults


def size_of(name: str, files: Mapping[str, str]) -> tuple[int, int]:
    """Returns the size that a picture declares, without unpacking it. Raises ValueError with the cause."""
    if not is_picture_name(name):
        raise ValueError("must be the name of a .png or .jpg file in the board's own folder")
    if name not in files:
        raise ValueError("is not in the board's folder")
    try:
        data = b64decode(files[name])
        width, height = _declared_size(data)
    except (ValueError, ShortData):
        raise ValueError("is not a PNG or JPEG picture") from None
    if len(data) > MOST_BYTES:
        raise ValueError(TOO_HEAVY)
    if not SHORTEST_SIDE <= min(width, height) <= max(width, height) <= LONGEST_SIDE:
        limits = f"each side must be from {SHORTEST_SIDE} to {LONGEST_SIDE}"
        raise ValueError(f"is {width} by {height} pixels, and {limits}")
    return width, height


def _declared_size(data: bytes) -> tuple[int, int]:
    if data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        return unpack_from(">II", data, 16)
    at = 2
    while data.startswith(b"\xff\xd8"):
        marker, length, height, width = unpack_from(">xBHxHH", data, at)
        if marker in _JPEG_FRAMES:
            return width, height
        at += 2 + length
    raise ValueError
