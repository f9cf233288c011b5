"""Scores an order by how much of a clause it explains, and by how well it fits the writer's other orders."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from gm.notation.nearest.clauses import AIDS, Clause, Cue, Lean, Named
from gm.notation.nearest.legal import orders_around
from gm.notation.resolve.known_units import KnownUnits
from gm.notation.words.roles import WordRole
from gm.rules.orders import Build, Convoy, Disband, Hold, Move, Order, Remove, Retreat, Support, Waive
from gm.rules.units import Kind, Province, province_of

LIKELY = 4.0
"""The least score of an order that is worth offering. A place that is explained is worth 3."""
_VAGUE = 8
"""A name for more provinces than this, such as "the sea", is not searched around."""
_FITS: dict[type, dict[Cue, float]] = {
    Move: {Cue.ATTACK: 2, Cue.MOVE: 2, Cue.RETREAT: 2, Cue.GUARD: 1.5, Cue.CONVOY: 1.5},
    Hold: {Cue.HOLD: 3, Cue.GUARD: 2},
    Support: {Cue.SUPPORT: 4, Cue.GUARD: 2.5},
    Convoy: {Cue.CONVOY: 4, Cue.MOVE: 0},
    Retreat: {Cue.RETREAT: 3.5, Cue.MOVE: 2.5, Cue.ATTACK: 2},
    Disband: {Cue.DISBAND: 3.5},
    Build: {Cue.BUILD: 2, Cue.MOVE: 1},
    Remove: {Cue.DISBAND: 3.5},
    Waive: {Cue.WAIVE: 4.5},
}
_WITHOUT_VERB = {Move: 0, Retreat: 1.5, Build: 0.5, Remove: 0}


@dataclass(frozen=True, slots=True)
class Context:
    """What a clause may lean on."""

    known: KnownUnits
    plans: Mapping[Province, Order]
    """Each unit's order so far: on file, in the letter, or offered."""
    nearby: Set[Province]
    """The places in the clauses beside it."""


def rank(clause: Clause, context: Context) -> list[tuple[float, Order]]:
    """Returns the likely orders for a clause with their scores, the best first."""
    if clause.is_remark or clause.is_said or not (clause.named or clause.verbs):
        return []
    if {WordRole.OTHER, WordRole.ALL} & clause.roles and {WordRole.AS_BEFORE, WordRole.AGAIN} & clause.roles:
        return []
    if clause.is_denied:
        return _taken_back(clause, context)
    places = {at for each in clause.named if len(each.provinces) < _VAGUE for at in each.provinces}
    with_aids = bool(clause.verbs & AIDS) or len(places) > 2
    if with_aids or not places:
        places |= context.nearby
    if Cue.CONVOY in clause.verbs:
        moves = [
            each for each in context.plans.values() if isinstance(each, Move) and _is_by_sea(each, context)
        ]
        places |= {at for each in moves[:2] for at in (each.unit.province, each.to)}
    scored = [
        (_score(each, clause, context), each) for each in orders_around(places, context.known, with_aids)
    ]
    return sorted((each for each in scored if each[0] >= LIKELY), key=lambda each: (-each[0], str(each[1])))


def _taken_back(clause: Clause, context: Context) -> list[tuple[float, Order]]:
    """Returns the holds that "don't move Paris" or "don't attack Munich" may ask for."""
    known, places = context.known, clause.places
    kinds = {each.kind for each in clause.named if each.kind}
    if Cue.BUILD in clause.verbs and not places and known.balance > 0 and known.phase.stage == "adjustment":
        return [(LIKELY, Waive(known.power))]
    if not (clause.verbs - {Cue.HOLD, Cue.BUILD} or WordRole.CANCEL in clause.roles) or not (places or kinds):
        return []
    return [
        (LIKELY, Hold(unit))
        for at, unit in sorted(known.own.items())
        if kinds <= {unit.kind}
        and all(
            not each.provinces or {at, *parts_of(context.plans.get(at))} & {*each.provinces}
            for each in clause.named
        )
    ]


def parts_of(order: Order | None) -> tuple[Province | None, Province | None]:
    """Returns where the unit stands that an order aids, and where the order sends a unit."""
    match order:
        case Move(to=to) | Retreat(to=to):
            return None, province_of(to)
        case Support(target=target, to=to):
            return province_of(target), to and province_of(to)
        case Convoy(army=army, to=to):
            return army, to
    return None, None


def _is_by_sea(move: Move, context: Context) -> bool:
    return not context.known.board.landings(move.unit, province_of(move.to))


def _score(order: Order, clause: Clause, context: Context) -> float:
    score = _verb_score(order, clause)
    if isinstance(order, Waive):
        return score - len(clause.places)
    score += sum(_name_score(each, order, clause, context) for each in clause.named)
    score += _unsaid_score(order, clause, context) + _plan_score(order, context)
    place = order.to if isinstance(order, Move | Retreat) else order.unit.place
    if clause.coasts and "/" in place and isinstance(order, Move | Retreat | Build):
        score += 1 if place.partition("/")[2] in clause.coasts else -2
    return score


def _verb_score(order: Order, clause: Clause) -> float:
    fits = [score for cue, score in _FITS[type(order)].items() if cue in clause.verbs]
    if isinstance(order, Move | Hold | Retreat) and Cue.SUPPORT in clause.verbs:
        return max(fits, default=0) - 1.5
    if isinstance(order, Support) and Cue.HOLD in clause.verbs and Cue.SUPPORT not in clause.verbs:
        return max(fits, default=-2) - 1.5
    if isinstance(order, Remove | Disband) and Cue.HOLD in clause.verbs and not fits:
        return -4
    if fits:
        return max(fits)
    # Without a verb, the longer the clause the likelier that it is talk.
    return _WITHOUT_VERB.get(type(order), -4) + (1 if clause.length <= 3 else -0.1 * clause.length)


def _name_score(name: Named, order: Order, clause: Clause, context: Context) -> float:
    """Returns what one name adds to an order's score, or takes away if the order has no use for it."""
    assert not isinstance(order, Waive)
    known, (target, to) = context.known, parts_of(order)
    aided = known.seen.get(target) if target else None
    if name.kind:
        if target and (name.is_aided or (isinstance(order, Convoy) and name.kind is Kind.ARMY)):
            return 0.5 if aided is None or aided.kind is name.kind or order.unit.kind is name.kind else -1
        return (2.5 if isinstance(order, Build) else 1.5) if order.unit.kind is name.kind else -2
    if name.power:
        if target and name.lean is not Lean.GOAL:
            is_theirs = aided.power == name.power if aided else None
            homeland = known.board.homelands[name.power]
            is_near = target in homeland or not homeland.isdisjoint(known.board.neighbours[target])
            return 1 + is_near + 0.5 * (target in homeland) if is_theirs is None else 3 if is_theirs else -2
        holder = known.seen.get(to) if to else None
        is_theirs = to in known.board.homelands[name.power] or (holder and holder.power == name.power)
        return 3 + 0.2 * (to in known.board.centers) if is_theirs and name.lean is Lean.GOAL else 0
    worth = 3 if name.is_sure else 2.5 if len(name.provinces) < _VAGUE else 1.5
    if order.unit.province in name.provinces:
        if isinstance(order, Build | Remove | Disband):
            return worth
        if target:
            return (
                worth
                + (1 if name.lean is Lean.MEANS or not name.is_aided else -1.5)
                - 3 * (name.lean is Lean.GOAL)
            )
        return worth + {Lean.GOAL: -4, Lean.NONE: 0.3 * (name is clause.named[0])}.get(name.lean, 0.5)
    if target in name.provinces:
        return (
            worth + (0.5 if name.is_aided else -1) - (name.lean is Lean.GOAL) - 2 * (name.lean is Lean.MEANS)
        )
    if to in name.provinces:
        if name.lean is Lean.UNIT and to not in known.seen:
            return worth  # "I want my fleet in the Baltic"
        return worth + {Lean.GOAL: 1, Lean.NONE: -0.2}.get(name.lean, -2)
    if isinstance(order, Convoy) and known.board.waters.issuperset(name.provinces):
        return 0
    if isinstance(order, Move) and name.lean is Lean.GOAL and name.is_sure:
        # A step on the way to a place that is out of reach.
        is_on_way = to is not None and not known.board.neighbours[to].isdisjoint(name.provinces)
        return 1 if is_on_way and not _is_by_sea(order, context) else -3
    return -3 if name.is_sure else -0.5


def _unsaid_score(order: Order, clause: Clause, context: Context) -> float:
    """Returns what an order loses for each of its places that the clause does not name."""
    assert not isinstance(order, Waive)
    places, nearby, (target, to) = clause.places, context.nearby, parts_of(order)
    score = 0.0
    if order.unit.province not in places:
        is_plain = isinstance(order, Retreat | Disband) and len(context.known.view.retreating) == 1
        is_all = bool(clause.roles & {WordRole.ALL, WordRole.OTHER}) and not (to or clause.strays)
        score += 1 if is_plain or is_all else 0.5 if order.unit.province in nearby else -0.5
    if target and target not in places:
        score += 0 if target in nearby else -1.5
    if to and to not in places:
        score += (
            (0 if target else -0.5)
            if to in nearby
            else -1.5
            if target or isinstance(order, Retreat)
            else -2.5
        )
    return score


def _plan_score(order: Order, context: Context) -> float:
    """Returns what an order gains by agreeing with the writer's others, and by being sensible."""
    assert not isinstance(order, Waive)
    known, (target, to) = context.known, parts_of(order)
    score = -0.3 * (order.unit.province in context.plans)
    if isinstance(order, Build):
        return score + 0.1 * (not known.board.is_coastal(order.unit.province))
    if isinstance(order, Move):
        score -= to in known.own and not isinstance(context.plans.get(to), Move)
        return score - _is_by_sea(order, context) * (0.5 if known.board.convoy_waters(known.own) else 1.5)
    if target in known.own:
        plan = context.plans.get(target)
        if plan is None:
            return score + 0.3 - 0.8 * (to in known.own)
        going = province_of(plan.to) if isinstance(plan, Move) else None
        return score + (-1 if going != to else 2.5 if going else 1)
    return score - (0.3 * (target not in known.seen) + (to in known.own) if target else 0)
