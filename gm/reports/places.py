"""What a View says of places and of the units that can go there, in the words that templates print."""

from dataclasses import dataclass

from gm.notation.writing import name_place, write_place
from gm.reports.situation import names
from gm.rules.legality import open_retreats
from gm.rules.routes import has_route
from gm.rules.units import Kind, Power, Province, Unit
from gm.views.view import View


@dataclass(frozen=True, slots=True)
class UnitNews:
    """A unit that the reader can see, and where it could go."""

    whose: str
    """An adjective, or empty for the reader's own."""
    kind: str
    place: str
    steps: list[str]
    by_convoy: list[str]
    retreats: bool
    """It is dislodged, and `steps` are for its retreat."""


@dataclass(frozen=True, slots=True)
class PlaceNews:
    """A province, as far as the reader knows it."""

    name: str
    short: str
    terrain: str
    """sea, coast or inland."""
    is_center: bool
    is_port: bool
    owner: Power | None
    unit: UnitNews | None
    in_sight: bool
    neighbours: list[str]
    coasts: dict[str, list[str]]
    """Where a fleet can go from each, if there are several."""
    reached_by: list[UnitNews]
    convoyed_to_by: list[UnitNews]


def place_news(view: View, at: Province) -> PlaceNews:
    board, unit = view.board, unit_at(view, at)
    others = [each for each in (*view.own_units, *view.foreign_units) if each.province != at]
    near = [each for each in others if board.landings(each, at)]
    return PlaceNews(
        name=board.names[at],
        short=write_place(at, board),
        terrain="sea" if at in board.seas else "coast" if board.is_coastal(at) else "inland",
        is_center=at in board.centers,
        is_port=at in board.waters and at not in board.seas,
        owner=view.centers.get(at),
        unit=unit_news(view, unit) if unit else None,
        in_sight=not view.blind or (not view.out and at in board.homelands.get(view.power or "", ())),
        neighbours=names(board.neighbours[at], board),
        coasts={
            write_place(coast, board): names(board.moves[Kind.FLEET][coast], board)
            for coast in board.coasts.get(at, ())
        },
        reached_by=[unit_news(view, each) for each in near],
        convoyed_to_by=[
            unit_news(view, each) for each in others if each not in near and can_sail(view, each, at)
        ],
    )


def unit_news(view: View, unit: Unit) -> UnitNews:
    board = view.board
    dislodged = next((each for each in view.dislodged if each.unit == unit), None)
    steps = tuple(board.steps(unit))
    if dislodged:
        steps = open_retreats(board, unit, view.units) if dislodged.options is None else dislodged.options
    far = (at for at in board.names if not board.landings(unit, at) and can_sail(view, unit, at))
    return UnitNews(
        whose="" if unit.power == view.power else board.adjectives[unit.power],
        kind="army" if unit.kind is Kind.ARMY else "fleet",
        place=name_place(unit.place, board),
        steps=names(steps, board),
        by_convoy=[] if dislodged else names(far, board),
        retreats=dislodged is not None,
    )


def own_units(view: View) -> list[Unit]:
    """Lists the reader's units, those that must retreat first."""
    return [each.unit for each in view.may_survive] + view.own_units


def unit_at(view: View, at: Province) -> Unit | None:
    """Returns the unit that the reader means by a place: their own, even if it is dislodged, or another's."""
    return next((each for each in own_units(view) if each.province == at), view.units.get(at))


def can_sail(view: View, unit: Unit, to: Province) -> bool:
    """Whether fleets that the reader can see could convoy the unit there."""
    waters = view.board.convoy_waters(view.units)
    return unit.kind is Kind.ARMY and has_route(view.board, unit.province, to, waters.__contains__)
