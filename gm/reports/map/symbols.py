"""The figures on the map: units, centres, and the signs of what happened to them."""

from functools import cache

from gm.reports.map.drawing.curves import bezier, box, star
from gm.reports.map.drawing.marks import Disc, Line, Shape, Symbol, centered
from gm.reports.map.drawing.power_colors import PowerColors
from gm.reports.map.drawing.style import (
    ALERT,
    CENTER_REACH,
    CONDITIONAL,
    FAILED,
    FOG_LAND,
    FRONTIER,
    INK,
    RETREAT,
    SUPPORT,
    WHITE,
    Face,
    Font,
    ink_on,
)
from gm.rules.units import Kind

_SHIELD = (
    *bezier(-14 - 13j, -6 - 12j, -16.5j, 4),
    *bezier(-16.5j, 6 - 12j, 14 - 13j, 4)[1:],
    *bezier(14 - 2j, 14 + 11j, 17j, 7),
    *bezier(17j, -14 + 11j, -14 - 2j, 7)[1:],
)
_HULL = (*bezier(21 - 1j, 18 + 11j, 12 + 15j, 5), *bezier(-12 + 15j, -18 + 11j, -21 - 1j, 5))
_MAINSAIL = (-1 - 3.5j, *bezier(-1 - 19j, 11 - 14j, 14 - 3.5j, 5))
_FORESAIL = (-4 - 3.5j, -4 - 16j, -15 - 3.5j)


@cache
def unit(kind: Kind, colors: PowerColors) -> Symbol:
    """Returns a shield for an army or a ship for a fleet. Its letters tell powers apart without colour."""
    parts, middle = ((_SHIELD,), -1j) if kind is Kind.ARMY else ((_MAINSAIL, _FORESAIL, _HULL), 7j)
    return (
        *(Shape(part, WHITE, WHITE, 4.2) for part in parts),
        *(Shape(part, colors.unit, INK) for part in parts),
        centered(middle, colors.letters, Font(Face.BOLD, 17.5), ink_on(colors.unit)),
    )


@cache
def owned_center(colors: PowerColors) -> Symbol:
    """Returns the symbol of a supply centre, ringed in its owner's colour.

    It has both of the owner's letters, since an A or an F alone would read as an army or a fleet.
    """
    return (
        Disc(0, CENTER_REACH + 2, colors.unit, INK, 1),
        Disc(0, CENTER_REACH - 0.3, WHITE),
        centered(0, colors.letters, Font(Face.BOLD, 12), INK),
    )


@cache
def claim(colors: PowerColors) -> Symbol:
    """Returns the letters that say whose unit may retreat to a place."""
    return (centered(0, f"{colors.letters}?", Font(Face.BOLD, 16), INK),)


def _cross(reach: float, width: float) -> Symbol:
    arms = [(-corner, corner) for corner in (reach * (1 + 1j), reach * (1 - 1j))]
    return *(Line(arm, WHITE, width + 2.6) for arm in arms), *(Line(arm, FAILED, width) for arm in arms)


NEUTRAL_CENTER: Symbol = (Disc(0, 6.5, WHITE, INK, 1.2), Disc(0, 2.6, INK))
UNKNOWN_CENTER: Symbol = (Disc(0, 6.5, FOG_LAND, FRONTIER, 1.2), Disc(0, 2.6, FRONTIER))
CUT = _cross(4.5, 3)
LOST = _cross(13, 3)
STANDOFF: Symbol = (Shape(star(8, 14, 7), ALERT, FAILED, 1.8),)
DISLODGED: Symbol = (Disc(0, 22, WHITE, FAILED, 4),)
MAY_RETREAT: Symbol = (Shape(box(-16 - 11j, 16 + 11j), WHITE, RETREAT, 4),)
HOLDING: Symbol = (Disc(0, 23, None, WHITE, 4.6), Disc(0, 23, None, INK, 2.2))
MAY_HOLD: Symbol = (Disc(0, 23, None, WHITE, 4.6), Disc(0, 23, None, CONDITIONAL, 2.2))
DEPENDS: Symbol = (Shape(star(2, 8, 8), WHITE, WHITE, 3), Shape(star(2, 6.5, 6.5), WHITE, CONDITIONAL, 2.4))
SIGHTED: Symbol = (Shape(star(14, 27, 21), ALERT, INK, 1.2),)
BUILT: Symbol = (Disc(0, 8, SUPPORT, WHITE), Line((-4, 4), WHITE, 2.4), Line((-4j, 4j), WHITE, 2.4))
MISORDER: Symbol = (Disc(0, 9, FAILED, WHITE), centered(0, "?", Font(Face.BOLD, 19), WHITE))
WARNING: Symbol = (
    Shape((-16j, 16 + 12j, -16 + 12j), ALERT, INK, 2),
    Line((-6j, 2j), INK, 3.2),
    Disc(7.3j, 1.9, INK),
)
