"""Works out whether conditions can be true together, and joins an IF to the one before it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

from gm.notation.conditions import (
    And,
    Branch,
    Condition,
    Conditional,
    Entry,
    Not,
    UnitIn,
    facts_in,
    is_true,
    unit_orders,
)
from gm.rules.orders import Waive
from gm.rules.units import Province

# Every case is tried, so a condition with more unknowns than this is taken to be possible.
_MOST_UNKNOWNS = 8


def can_hold(conditions: Sequence[Condition], known: Mapping[Condition, bool]) -> bool:
    """Whether the conditions can all be true at once, given the simple ones whose answer is `known`."""
    whole = And(tuple(conditions))
    unknown = [each for each in dict.fromkeys(facts_in(whole)) if each not in known]
    if len(unknown) > _MOST_UNKNOWNS:
        return True
    for answers in product((True, False), repeat=len(unknown)):
        case = {**known, **dict(zip(unknown, answers, strict=True))}
        true = [each for each in unknown if case[each]]
        if (
            is_true(whole, case.__getitem__)
            and not any(_exclude(*pair) for pair in combinations(true, 2))
            and not any(_implies(one, other) for one in true for other in unknown if not case[other])
        ):
            return True
    return False


def ordered_provinces(entries: Sequence[Entry]) -> set[Province]:
    """Returns the provinces of the units that have an order in any branch."""
    return {each.unit.province for each in unit_orders(entries)}


def joined(first: Conditional, second: Conditional, overrides: bool) -> Conditional | None:
    """Returns two IFs in a row as one, so that the second's ELSE is an ELSE to both. The first has none.

    Where both hold, the narrower one's orders stand, or the second's if it `overrides` ("but if ..."). If
    neither is narrower and they give one unit different orders, the answer is None.
    """
    new, *rest = second.branches
    assert new.condition is not None
    branches: list[Branch] = []
    for old in first.branches:
        assert old.condition is not None
        earlier = [Not(each.condition) for each in branches if each.condition]
        if not can_hold([*earlier, old.condition, new.condition], {}):
            branches.append(old)
        elif not can_hold([*earlier, new.condition, Not(old.condition)], {}):
            branches += [Branch(new.condition, _overridden(old.entries, new.entries)), old]
        elif not can_hold([*earlier, old.condition, Not(new.condition)], {}):
            branches.append(Branch(old.condition, _overridden(new.entries, old.entries)))
        elif overrides or set(_overridden(old.entries, new.entries)) >= set(old.entries):
            both = And((old.condition, new.condition))
            branches += [Branch(both, _overridden(old.entries, new.entries)), old]
        else:
            return None
    return Conditional(tuple(_reachable([*branches, new, *rest])))


def _reachable(branches: Sequence[Branch]) -> Iterator[Branch]:
    """Yields the branches that can be taken, and makes an ELSE of one that covers all that is left."""
    earlier: list[Condition] = []
    for branch in branches:
        if branch.condition is None or (earlier and not can_hold([*earlier, Not(branch.condition)], {})):
            yield Branch(None, branch.entries)
            return
        if can_hold([*earlier, branch.condition], {}):
            yield branch
            earlier.append(Not(branch.condition))


def _overridden(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> tuple[Entry, ...]:
    replaced = ordered_provinces([each for each in new if not isinstance(each, Conditional)])
    kept = (
        each for each in old if isinstance(each, Conditional | Waive) or each.unit.province not in replaced
    )
    return (*kept, *new)


def _implies(first: Condition, second: Condition) -> bool:
    """Whether a unit that meets the first must meet the second: an enemy army is also a unit."""
    return (
        isinstance(first, UnitIn)
        and isinstance(second, UnitIn)
        and first.province == second.province
        and second.power in (None, first.power)
        and second.kind in (None, first.kind)
        and first.enemy >= second.enemy
    )


def _exclude(first: Condition, second: Condition) -> bool:
    """Whether the two need different units in one province."""
    if not (isinstance(first, UnitIn) and isinstance(second, UnitIn)) or first.province != second.province:
        return False
    pairs = (first.power, second.power), (first.kind, second.kind)
    return any(one and other and one != other for one, other in pairs)
