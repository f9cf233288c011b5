"""The map's colours, type and sizes. The powers' colours are board data."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil
from typing import TypeAlias

Color: TypeAlias = str
"""As #rrggbb."""

INK = "#1f1b18"
WHITE = "#ffffff"
PAPER = "#fbf6e9"
LAND = "#f3ead0"
SEA = "#d9ebec"
SHALLOWS = "#5f9db5"
SHORE = "#41616f"
SEA_BORDER = "#5f8ba0"
SEA_INK = "#193d53"
BORDER = "#7c6f5a"
FRONTIER = "#54483a"
LAND_INK = "#40372c"
ROCK = "#ddd5c2"
HATCH = "#9a907b"
FOG_LAND = "#b1b1af"
FOG_SEA = "#97a4ad"
DEEP_FOG = "#3c3f42"
FAILED = "#d0141e"
SUPPORT = "#0b6b3a"
CONVOY = "#1257c9"
RETREAT = "#c85a00"
ALERT = "#ffd21f"
CONDITIONAL = "#8a1fb8"


class Face(StrEnum):
    BOLD = auto()
    ITALIC = auto()


@dataclass(frozen=True, slots=True)
class Font:
    face: Face
    size: float


TITLE = Font(Face.BOLD, 36)
LAND_NAME = Font(Face.BOLD, 18)
SEA_NAME = Font(Face.ITALIC, 19)
CAPTION = Font(Face.ITALIC, 15)
COAST_NAME = Font(Face.ITALIC, 15)
SMALL_NAME = 14
"""The size of a name that is short of room."""
KEY = Font(Face.BOLD, 18.5)
TAG = Font(Face.BOLD, 15)

UNIT_REACH = (19, 17)
"""Half the width and half the height of the room that a unit takes."""
CENTER_REACH = 8
LEGEND_HEIGHT = 118
PHONE_WIDTH = 343
"""How wide a picture is in our mail, on a screen 375 px wide."""
CAP_HEIGHT = 0.63
"""The height of a capital, as a share of the type's size."""


def large_name(width: int) -> int:
    """Returns the size of the names in a close-up this wide, at which capitals are 9 px high on a phone."""
    return ceil(9 / CAP_HEIGHT * width / PHONE_WIDTH)


def channels(color: Color) -> tuple[int, int, int]:
    """Returns a colour's red, green and blue, each from 0 to 255."""
    return int(color[1:3], 16), int(color[3:5], 16), int(color[5:7], 16)


def blend(color: Color, other: Color, share: float) -> Color:
    """Returns `color` with this share of `other` mixed in."""
    pairs = zip(channels(color), channels(other), strict=True)
    return "#" + "".join(f"{round(one + (two - one) * share):02x}" for one, two in pairs)


def brightness(color: Color) -> float:
    red, green, blue = channels(color)
    return 0.3 * red + 0.59 * green + 0.11 * blue


def ink_on(color: Color) -> Color:
    """Returns the colour, dark or white, in which text can be read on this background."""
    return INK if brightness(color) > 140 else WHITE
