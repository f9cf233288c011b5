"""Tells real conditional orders from talk that begins with "if", and finds alternatives that have no IF."""

from gm.notation.grammar.syntax import Cancel, Correction, Draft, Mention, OrderVerb, StatedOrder, Talk
from gm.notation.prose.outline import IfBlock, Item, every_item
from gm.notation.resolve.known_units import KnownUnits
from gm.rules.units import Province


def is_only_talk(block: IfBlock, line: str, known: KnownUnits) -> bool:
    """Whether nothing that an "if" governs tries to order a unit of the writer's."""
    if block.has_endif or line.startswith("IF ") or (block.problem and not block.may_be_talk):
        return False
    # In orders for a phase still to come, a condition is what a writer is likely to try.
    is_expected = known.phase != known.view.phase
    return not any(_tries_to_order(item, known, is_expected) for item in every_item(block.items))


def _tries_to_order(item: Item, known: KnownUnits, is_expected: bool) -> bool:
    match item[1]:
        case Talk(order_like=order_like, garbled=garbled, places=places):
            is_own = not known.own.keys().isdisjoint(places)
            return garbled or ((order_like or is_own) if is_expected else (order_like and is_own))
        case StatedOrder(instruction=Draft(verb=OrderVerb.BUILD, unit=Mention(name=None)), chatty=True):
            return is_expected  # "... then I will build a fleet"
        case StatedOrder(instruction=Draft() as draft, in_words=True) if not is_expected:
            is_idiom = draft.verb in (OrderVerb.NONE, OrderVerb.DISBAND) and draft.unit.kind is None
            return not is_idiom and (draft.verb is OrderVerb.BUILD or bool(known.units(draft.unit)))
        case Correction():
            return False
    return True


def rival_labels(items: list[Item]) -> set[str]:
    """Returns the labels that head alternatives: a unit has one order under them and another before them.

    What chooses between the two is not known, so neither label's orders can be taken.
    """
    rivals: set[str] = set()
    earlier: dict[tuple[Province, ...], tuple[str, object]] = {}
    for _, item in items:
        if isinstance(item, Cancel | Correction):
            earlier.clear()
        if not isinstance(item, StatedOrder | Talk) or (draft := _draft_of(item)) is None:
            continue
        if draft.stage or not draft.unit.provinces or draft.verb is OrderVerb.RETREAT:
            continue
        order = draft.verb, [name.provinces for name in draft.objects]
        label, before = earlier.get(draft.unit.provinces, (item.label, order))
        if (
            item.label
            and label != item.label
            and before != order
            and not (isinstance(item, StatedOrder) and item.corrects)
        ):
            rivals |= {label, item.label}
        earlier[draft.unit.provinces] = item.label, order
    return rivals - {""}


def _draft_of(item: StatedOrder | Talk) -> Draft | None:
    """Returns the order that is stated, or that only its label has put in doubt."""
    orders = (item.instruction,) if isinstance(item, StatedOrder) else item.doubted if item.label else ()
    return next((each for each in orders if isinstance(each, Draft)), None)
