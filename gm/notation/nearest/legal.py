"""Lists the orders that a power could give around some places, as far as its View shows."""

from collections.abc import Collection, Iterator, Mapping

from gm.notation.resolve.known_units import KnownUnits
from gm.rules.board import Board
from gm.rules.legality import check_move
from gm.rules.orders import Build, Convoy, Disband, Hold, Move, Order, Remove, Retreat, Support, Waive
from gm.rules.phase import Stage
from gm.rules.routes import has_route
from gm.rules.units import Kind, Province, Unit, province_of

_MOST_UNITS = 12


def orders_around(places: Collection[Province], known: KnownUnits, with_aids: bool) -> Iterator[Order]:
    """Yields the orders of the units in or beside the places, or of the first few if there is no place."""
    view, board = known.view, known.board
    for each in view.retreating:
        yield from (Retreat(each.unit, to) for to in each.options or board.steps(each.unit))
        yield Disband(each.unit)
    near = {at for place in places for at in board.neighbours[place]}

    def remoteness(at: Province) -> tuple[bool, bool, Province]:
        return at not in places, at not in near, at

    units = [known.own[at] for at in sorted(known.own, key=remoteness)[:_MOST_UNITS]]
    if known.phase.stage is Stage.MOVEMENT:
        for unit in units:
            yield Hold(unit)
            yield from (Move(unit, to) for to in _goals(unit, places, known))
            if with_aids and (not places or unit.province in places or unit.province in near):
                yield from _supports(unit, places, known)
                yield from _convoys(unit, places, known)
    elif known.phase.stage is Stage.ADJUSTMENT and known.balance > 0:
        sites = sorted(view.build_sites, key=remoteness)[:_MOST_UNITS]
        yield from map(Build, board.possible_units(known.power, *sites))
        yield Waive(known.power)
    elif known.phase.stage is Stage.ADJUSTMENT and known.balance < 0:
        yield from map(Remove, units)


def _goals(unit: Unit, places: Collection[Province], known: KnownUnits) -> list[str]:
    """Lists where a unit can step, and those of the places to which it could be convoyed."""
    board = known.board
    far = [at for at in sorted(places) if unit.kind is Kind.ARMY and not board.landings(unit, at)]
    return [*board.steps(unit), *(at for at in far if not check_move(board, Move(unit, at), known.seas))]


def _others(places: Collection[Province], known: KnownUnits) -> list[tuple[Province, Unit | None]]:
    """Lists those of the places where a unit stands, or may stand unseen."""
    settled = known.view.sight if known.complete else known.view.sight - known.expected
    held = (at for at in sorted(places) if at in known.seen or at not in settled)
    return [(at, known.seen.get(at)) for at in held]


def _supports(unit: Unit, places: Collection[Province], known: KnownUnits) -> Iterator[Support]:
    board = known.board
    for into in board.moves[unit.kind][unit.place]:
        by_sea = set(places) if into in places else set()
        for at, other in _others({into, *board.neighbours[into], *by_sea} - {unit.province}, known):
            kind, place = (other.kind, other.place) if other else (None, at)
            if at == into or (other is None and into in board.neighbours[at]):
                yield Support(unit, kind, place, None if at == into else into)
            elif other and into in map(province_of, _goals(other, [into], known)):
                yield Support(unit, kind, place, into)


def _convoys(fleet: Unit, places: Collection[Province], known: KnownUnits) -> Iterator[Convoy]:
    board = known.board
    if fleet.kind is Kind.FLEET and fleet.province in board.waters:
        shores = sorted(at for at in {*places, *board.neighbours[fleet.province]} if board.is_coastal(at))
        seas = known.seas
        for at, army in _others(shores, known):
            if army is None or army.kind is Kind.ARMY:
                goals = (to for to in shores if has_route(board, at, to, seas.__contains__))
                yield from (Convoy(fleet, at, to) for to in goals)


def convoys_lacking(move: Move, plans: Mapping[Province, Order], known: KnownUnits) -> tuple[Convoy, ...]:
    """Returns the orders that the writer's own fleets still need, to carry an army that cannot walk."""
    board, origin, to = known.board, move.unit.province, province_of(move.to)
    if move.unit.kind is Kind.FLEET or (board.landings(move.unit, to) and not move.via_convoy):
        return ()
    convoys = {at: Convoy(known.own[at], origin, to) for at in board.convoy_waters(known.own)}
    ordered = {at for at, convoy in convoys.items() if plans.get(at) == convoy}
    for seas in (ordered, ordered | (convoys.keys() - plans.keys()), convoys.keys()):
        if route := shortest_route(board, origin, to, seas):
            return tuple(convoys[at] for at in route if at not in ordered)
    return ()


def shortest_route(
    board: Board, origin: Province, to: Province, seas: Collection[Province]
) -> list[Province]:
    """Returns the fewest of those seas that join two coasts, or none if they do not."""
    routes, seen = [[origin]], {origin, to}
    for route in routes:
        for sea in sorted(board.neighbours[route[-1]].intersection(seas) - seen):
            if to in board.neighbours[sea]:
                return [*route[1:], sea]
            seen.add(sea)
            routes.append([*route, sea])
    return []
