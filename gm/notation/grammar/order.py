"""The grammar of one order. Each rule leaves the cursor where it was if it does not match.

order     := units predicate | verb-first | all-hold | waiver
predicate := hold | move | support | convoy | mutual | retreat | disband | build | nothing
"""

from collections.abc import Sequence
from dataclasses import replace

from gm.notation.grammar.all_units import QUANTIFIERS, parse_hold_all, parse_waiver
from gm.notation.grammar.place import parse_place
from gm.notation.grammar.syntax import Draft, Instruction, Mention, OrderVerb
from gm.notation.grammar.targets import parse_aid, parse_aided_by, parse_destination, parse_route, with_origin
from gm.notation.grammar.unit import is_like_a_phrase, parse_initial, parse_unit, parse_units
from gm.notation.words.cursor import Cursor
from gm.notation.words.roles import AIDS, ALL_VERBS, BREAKS, ENDS_SENTENCE, KINDS, WordRole

_PREDICATES = ALL_VERBS | {WordRole.MUTUAL, WordRole.IS_CONVOYED}
_BEFORE_PREDICATE = frozenset({WordRole.COLON, WordRole.WILL, WordRole.TO, WordRole.ASIDE, WordRole.COMMA})
_REMOVES = ("rem", "dis", "dsb", "destroy")
ADJUSTING_VERBS = {WordRole.BUILD: OrderVerb.BUILD, WordRole.DISBAND: OrderVerb.DISBAND}
_COMMANDS = _PREDICATES - {WordRole.TO} | {WordRole.KEEP}
_BEGINS_ALL_UNITS = QUANTIFIERS | {WordRole.HOLD, WordRole.KEEP, WordRole.WAIVE, WordRole.NO_BUILDS}
_BEGINS_ALL_UNITS |= {WordRole.ORDINAL, WordRole.PLURAL}


def parse_order(cursor: Cursor) -> Sequence[Instruction]:
    """Parses the order that begins here, or returns nothing.

    One order can make several instructions: "Par and Mar hold".
    """
    start = cursor.at
    if cursor.sees_any(_BEGINS_ALL_UNITS) and not (cursor.sees_any(KINDS) and cursor.sees(WordRole.PLACE, 1)):
        for_all_units = parse_waiver(cursor) or parse_hold_all(cursor)
        if for_all_units:
            return [for_all_units]
    found = (cursor.sees_any(_COMMANDS) and _parse_verb_first(cursor)) or _parse_unit_first(cursor, start)
    if not found:
        cursor.at = start
    return found


def _parse_unit_first(cursor: Cursor, start: int) -> list[Draft]:
    """Parses an order that begins with its unit or units, or units named without a verb."""
    cursor.at = start
    unit = parse_unit(cursor) or parse_initial(cursor)
    after_unit = cursor.at
    found = parse_predicate(cursor, unit) if unit else []
    if found:
        return found
    cursor.at = start
    units = parse_units(cursor)
    if len(units) > 1 or (units and units[0].both):
        found = _parse_shared_predicate(cursor, units)
    if found:
        return found
    if len(units) > 1 and all(each.kind and each.name for each in units):
        cursor.at = start
        units = parse_units(cursor, stop_before=_PREDICATES)
        return [Draft(OrderVerb.NONE, each) for each in units]
    cursor.at = after_unit
    return [Draft(OrderVerb.NONE, unit)] if unit and unit.name else []


def parse_predicate(cursor: Cursor, unit: Mention) -> list[Draft]:
    """Parses what follows `unit` in an order: the verb and the rest.

    The unit's own draft comes first, then any that it implies for other units.
    """
    start = cursor.at
    _skip_to_verb(cursor)
    roles = cursor.token.roles
    found: list[Draft] = []
    if WordRole.TO in roles or WordRole.MOVE in roles or WordRole.IS_CONVOYED in roles:
        found = _parse_move(cursor, unit)
    elif cursor.take(WordRole.HOLD):
        found = _parse_hold(cursor, unit)
    elif cursor.take(WordRole.SUPPORT):
        # "Marseilles will support" may be about the move before it. "A Mar S" is cut short.
        is_sentence = len(cursor.tokens[cursor.at - 1].text) > 3 and cursor.sees_any(ENDS_SENTENCE)
        aid = parse_aid(cursor, OrderVerb.SUPPORT, unit)
        found = _parse_aided_clause(cursor, replace(aid, refers_back=True) if is_sentence else aid)
    elif cursor.take(WordRole.CONVOY) or _take_shortened_convoy(cursor, unit):
        found = _parse_aided_clause(cursor, parse_aid(cursor, OrderVerb.CONVOY, unit))
    elif cursor.take(WordRole.MUTUAL):
        cursor.take(WordRole.WITH)
        found = _mutual_supports([unit, other]) if (other := parse_unit(cursor)) else []
    elif WordRole.RETREAT in roles or WordRole.DISBAND in roles:
        found = [_parse_retreat(cursor, unit)]
    elif cursor.take(WordRole.BUILD):
        found = [Draft(OrderVerb.BUILD, _parse_build_type(cursor, unit))]
    elif unit.name and cursor.sees_any({WordRole.PLACE, WordRole.BY_SEA}):
        found = _parse_move_without_verb(cursor, unit)
    if not found:
        cursor.at = start
    return found


def _take_shortened_convoy(cursor: Cursor, unit: Mention) -> bool:
    """Moves past a shortened "convoy" that is also a place's name, and returns whether it did.

    In "F Nth con A Edi - Hol" the third word is the verb, and not Constantinople.
    """
    word = cursor.token.text.lower()
    carries = cursor.sees(WordRole.ARMY, 1) and cursor.sees(WordRole.PLACE, 2) and cursor.sees(WordRole.TO, 3)
    at_sea = unit.name is not None and not cursor.lexicon.seas.isdisjoint(unit.name.provinces)
    return carries and at_sea and len(word) > 2 and "convoy".startswith(word) and cursor.take_word(word)


def _skip_to_verb(cursor: Cursor) -> None:
    """Skips what may stand between a unit and its verb: "Munich: hold", "F Bla-H", "Paris is to move"."""
    if not cursor.sees_any(_BEFORE_PREDICATE) or (
        cursor.sees(WordRole.DASH) and cursor.sees(WordRole.PLACE, 1)
    ):
        return
    if cursor.sees(WordRole.TO) and cursor.sees(WordRole.UNKNOWN, 2) and _sees_place(cursor, 1):
        return  # the "St" of "St Petersberg" is no "stands"
    for ahead in (3, 2, 1):
        between = cursor.tokens[cursor.at : cursor.at + ahead]
        if not cursor.sees_any(_PREDICATES, ahead) or any(
            each.roles.isdisjoint(_BEFORE_PREDICATE) for each in between
        ):
            continue
        # After a comma the verb may begin an order of its own: "A Par, hold Marseilles".
        if WordRole.COMMA in between[-1].roles and not cursor.sees_any(
            {WordRole.TO, WordRole.MOVE, WordRole.END, WordRole.STOP}, ahead + 1
        ):
            continue
        # "A Par - B" is a name cut short, and not a build.
        verb = cursor.tokens[cursor.at + ahead]
        if WordRole.TO in between[-1].roles and len(verb.text) == 1 and verb.roles & ADJUSTING_VERBS.keys():
            continue
        cursor.at += ahead
        return
    if cursor.sees(WordRole.COLON) and cursor.sees(WordRole.PLACE, 1) and cursor.sees_any(BREAKS, 2):
        cursor.at += 1


def _sees_place(cursor: Cursor, ahead: int) -> bool:
    start = cursor.at
    cursor.at += ahead
    found = parse_place(cursor)
    cursor.at = start
    return found is not None


def _parse_shared_predicate(cursor: Cursor, units: list[Mention]) -> list[Draft]:
    """Parses one verb for several units: "Par and Mar hold"."""
    is_pair = any(WordRole.AND in token.roles for token in cursor.tokens[max(cursor.at - 3, 0) : cursor.at])
    _skip_to_verb(cursor)
    if cursor.take(WordRole.MUTUAL):
        return _mutual_supports(units)
    moves = cursor.sees_any({WordRole.TO, WordRole.MOVE, WordRole.PLACE})
    found = parse_predicate(cursor, units[0]) if not moves or (is_pair and cursor.sees(WordRole.MOVE)) else []
    # "Munich and Ruhr attack Burgundy" does not say which of them goes.
    return [replace(found[0], unit=unit, unfinished=moves or found[0].unfinished) for unit in units if found]


def _parse_aided_clause(cursor: Cursor, draft: Draft) -> list[Draft]:
    """Completes a support or convoy from a clause after it, if there is one.

    For example, "Marseilles supports Paris, which moves to Burgundy".
    """
    start, ahead = cursor.at, cursor.past({WordRole.COMMA})
    goes_on = cursor.sees(WordRole.CLAUSE, ahead) and cursor.sees_any(
        {WordRole.MOVE, WordRole.HOLD}, ahead + 1
    )
    if goes_on and cursor.sees(WordRole.WILL, ahead) and draft.target and draft.to is None:
        cursor.at += ahead + 1
        found = parse_predicate(cursor, draft.target)
        if len(found) == 1 and not found[0].unfinished:
            return [replace(draft, to=found[0].to), replace(found[0], implied=True)]
    cursor.at = start
    return [draft]


def _parse_build_type(cursor: Cursor, site: Mention) -> Mention:
    """Returns the site with the unit type that follows it, if any: "in Brest, build a fleet"."""
    start = cursor.at
    new = parse_unit(cursor) if site.kind is None else None
    if new and new.name is None:
        return replace(site, kind=new.kind)
    cursor.at = start
    return site


def _mutual_supports(units: list[Mention]) -> list[Draft]:
    if len(units) != 2:
        return []
    return [
        Draft(OrderVerb.SUPPORT, unit, target=other) for unit, other in zip(units, units[::-1], strict=True)
    ]


def _parse_hold(cursor: Cursor, unit: Mention) -> list[Draft]:
    cursor.skip({WordRole.IN_PLACE})
    start = cursor.at
    where = parse_place(cursor) if cursor.take(WordRole.AT) else None
    if where and unit.name is None:
        unit = replace(unit, name=where)
    elif not (where and where.may_be(unit.name)):
        cursor.at = start
    # "Paris holds and supports Burgundy" is a support.
    if cursor.sees(WordRole.AND) and cursor.sees_any(AIDS, 1):
        cursor.at += 1
        return parse_predicate(cursor, unit)
    hold = Draft(OrderVerb.HOLD, unit)
    return [hold, *parse_aided_by(cursor, hold)]


def _parse_move(cursor: Cursor, unit: Mention) -> list[Draft]:
    by_sea = cursor.take(WordRole.IS_CONVOYED)
    if cursor.take(WordRole.MOVE):
        # "moves north to", "move it to", "heads for"
        cursor.take_any({WordRole.BEARING, WordRole.IT} if cursor.sees(WordRole.TO, 1) else {WordRole.ONTO})
    if unit.name is None and cursor.take(WordRole.FROM):
        unit = replace(unit, name=parse_place(cursor))
    move = parse_route(cursor, Draft(OrderVerb.MOVE, unit, by_sea=by_sea))
    if move is None:
        return []
    if unit.name is None:
        unit = with_origin(cursor, unit)
        move = replace(move, unit=unit)
    carriers = move.route if by_sea else ()
    extra = [Draft(OrderVerb.CONVOY, Mention(sea), move.to, unit, implied=True) for sea in carriers]
    if cursor.sees(WordRole.COMMA) or not cursor.sees_any(BREAKS):
        extra += parse_aided_by(cursor, move)
    if any(each.verb is OrderVerb.CONVOY for each in extra):
        move = replace(move, by_sea=True)
    return [move, *extra]


def _parse_move_without_verb(cursor: Cursor, unit: Mention) -> list[Draft]:
    article, origin, to = (cursor.tokens[cursor.at + each] for each in (-2, -1, 0))
    is_phrase = is_like_a_phrase([article, origin, to], cursor.lexicon)
    near = (cursor.lexicon.neighbours[each] for each in origin.provinces)
    if is_phrase and all(each.isdisjoint(to.provinces) for each in near):
        return []  # "a bit sad"
    found = _parse_move(cursor, unit)
    return found if cursor.sees_any(BREAKS) or cursor.sees_any(KINDS | {WordRole.AND}) else []


def _parse_retreat(cursor: Cursor, unit: Mention) -> Draft:
    roles = cursor.token.roles
    cursor.at += 1
    if WordRole.RETREAT not in roles:
        return Draft(OrderVerb.DISBAND, unit)
    start = cursor.at
    cursor.take(WordRole.TO)
    if cursor.take(WordRole.DISBAND):
        return Draft(OrderVerb.DISBAND, unit)
    cursor.at = start
    retreat = parse_route(cursor, Draft(OrderVerb.RETREAT, unit))
    if WordRole.DISBAND in roles and (retreat is None or cursor.at == start):
        cursor.at = start
        return Draft(OrderVerb.DISBAND, unit)
    return retreat or Draft(OrderVerb.RETREAT, unit, unfinished=True)


def _parse_verb_first(cursor: Cursor) -> list[Draft]:
    """Parses an order that begins with its verb.

    verb-first := (build | disband | hold | keep) units | (move | retreat) unit route | aid with units
    """
    roles, word = cursor.token.roles, cursor.token.text.lower()
    cursor.at += 1
    cursor.take_any({WordRole.COLON, WordRole.DASH})
    start = cursor.at
    is_everyday = WordRole.HOLD in roles or (WordRole.DISBAND in roles and not word.startswith(_REMOVES))
    may_be_idiom = is_everyday and len(word) > 1 and cursor.token.text == "a"
    if may_be_idiom and is_like_a_phrase(cursor.tokens[start : start + 2], cursor.lexicon):
        return []  # "Wait a bit"
    if roles >= {WordRole.HOLD, WordRole.CORRECTION}:
        return []  # "Oh wait, ..."
    if WordRole.MOVE in roles or WordRole.RETREAT in roles:
        verb = OrderVerb.MOVE if WordRole.MOVE in roles else OrderVerb.RETREAT
        found = _parse_move_first(cursor, verb, WordRole.TAKE in roles)
        if found or WordRole.DISBAND not in roles:
            return found
        cursor.at = start
    if WordRole.SUPPORT in roles or WordRole.CONVOY in roles:
        return _parse_aid_first(cursor, OrderVerb.SUPPORT if WordRole.SUPPORT in roles else OrderVerb.CONVOY)
    if WordRole.MUTUAL in roles:
        return _mutual_supports(parse_units(cursor))
    return _parse_units_after_verb(cursor, roles)


def _parse_units_after_verb(cursor: Cursor, roles: frozenset[WordRole]) -> list[Draft]:
    """Parses the units after "build", "disband", "hold" or "keep". `roles` are that word's."""
    verb = next((verb for role, verb in ADJUSTING_VERBS.items() if role in roles), OrderVerb.HOLD)
    cursor.take(WordRole.WITH)
    is_last_word = cursor.sees_any(BREAKS, 1)
    if verb is OrderVerb.DISBAND and is_last_word and cursor.take_any({WordRole.IT, WordRole.BOTH}):
        return [Draft(verb, Mention(both=cursor.sees(WordRole.BOTH, -1)))]
    if verb is OrderVerb.BUILD and cursor.take(WordRole.AT):
        sites = parse_units(cursor)
        return [Draft(verb, _parse_build_type(cursor, site)) for site in sites]
    if WordRole.HOLD in roles and cursor.sees(WordRole.AT, cursor.past({WordRole.IN_PLACE})):
        cursor.take(WordRole.IN_PLACE)
        cursor.take_word("in", "at")  # "Hold in Trieste"
    units = parse_units(cursor, stop_before=_PREDICATES)
    if verb is OrderVerb.HOLD:
        verb = OrderVerb.KEEP if WordRole.KEEP in roles else verb
        # "Keep Paris" and "keep the fleet" are wishes. "Keep the fleet in Brest" is an order.
        is_wish = not all(unit.kind and unit.name for unit in units)
        if WordRole.KEEP in roles and is_wish and not cursor.sees_any({WordRole.IN_PLACE, WordRole.HOLD}):
            return []
        cursor.skip({WordRole.IN_PLACE, WordRole.HOLD} if WordRole.KEEP in roles else {WordRole.IN_PLACE})
    alternative = parse_place(cursor) if cursor.sees(WordRole.PLACE, 1) and cursor.take(WordRole.OR) else None
    return [Draft(verb, unit, alternative=alternative) for unit in units]


def _parse_move_first(cursor: Cursor, verb: OrderVerb, takes_place: bool) -> list[Draft]:
    start = cursor.at
    # "Take Spain with Marseilles", "Move to Burgundy from Paris"
    if cursor.take(WordRole.TO) or takes_place:
        to = parse_destination(cursor)
        if to and cursor.take_any({WordRole.FROM, WordRole.WITH}) and (unit := parse_unit(cursor)):
            move = Draft(verb, unit, to, by_sea=cursor.take(WordRole.BY_SEA))
            return [move, *parse_aided_by(cursor, move)]
        if to and verb is OrderVerb.RETREAT:
            return [Draft(verb, Mention(), to)]
        cursor.at = start
    units = parse_units(cursor)
    if units and cursor.sees(WordRole.DISBAND) and len(cursor.token.text) > 1:
        cursor.at += 1
        return [Draft(OrderVerb.DISBAND, unit) for unit in units]
    cursor.at = start
    cursor.take(WordRole.FROM)
    unit = parse_unit(cursor)
    if unit is None or not cursor.sees_any({WordRole.TO, WordRole.BY_SEA, WordRole.VIA}):
        return []
    found = parse_predicate(cursor, unit)
    return [replace(found[0], verb=verb), *found[1:]] if found and found[0].verb is OrderVerb.MOVE else found


def _parse_aid_first(cursor: Cursor, verb: OrderVerb) -> list[Draft]:
    draft = parse_aid(cursor, verb, Mention())
    own_move = []
    if verb is OrderVerb.CONVOY and draft.target and draft.to:
        own_move = [Draft(OrderVerb.MOVE, draft.target, draft.to, by_sea=True, implied=True)]
    units = parse_units(cursor) if cursor.take_any({WordRole.WITH, WordRole.FROM, WordRole.VIA}) else []
    if not units:
        return [replace(move, implied=False) for move in own_move]
    return [*own_move, *(replace(draft, unit=unit) for unit in units)]
