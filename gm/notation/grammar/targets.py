"""Parses what follows an order's verb: where to, by which way, for whom, and with whose help.

An "aid" is a support or a convoy.
"""

from dataclasses import replace

from gm.notation.grammar.place import parse_autocorrected, parse_place
from gm.notation.grammar.syntax import Draft, Mention, Name, OrderVerb
from gm.notation.grammar.unit import LONGEST_LIST, parse_unit, parse_units
from gm.notation.words.cursor import Cursor
from gm.notation.words.roles import AIDS, BREAKS, KINDS, VERBS, WordRole

_LONGEST_ROUTE = 12
_BEFORE_AIDED = frozenset({WordRole.TO, WordRole.AT, WordRole.ARTICLE, WordRole.IT, WordRole.REASON})
_AIDED = frozenset({WordRole.HOLD, WordRole.MOVE})
_AFTER_HELD = BREAKS - {WordRole.ASIDE}
_ON_THE_WAY = frozenset({WordRole.TO, WordRole.BY_SEA})
_ENDS = BREAKS | {WordRole.AND}


def parse_destination(cursor: Cursor) -> Name | None:
    """Parses a place, or an unknown word that stands where only a place could."""
    name = parse_place(cursor)
    if name or cursor.sees_any(BREAKS):
        return name
    token, after_dash = cursor.token, WordRole.DASH in cursor.tokens[cursor.at - 1].roles
    if after_dash and cursor.sees_any(_ENDS, 1) and (name := parse_autocorrected(cursor)):
        return name
    could_be_name = WordRole.UNKNOWN in token.roles or WordRole.POWER in token.roles or len(token.text) == 1
    if could_be_name and (after_dash or token.text[0].isupper()):
        is_title = cursor.tokens[cursor.at + 1].text.istitle()
        words = cursor.past({WordRole.UNKNOWN, WordRole.PLAIN}, 1) if is_title else 1
        if cursor.sees_any(_ENDS, words):
            cursor.at += words
            return Name(" ".join(each.text for each in cursor.tokens[cursor.at - words : cursor.at]), ())
    return None


def parse_route(cursor: Cursor, draft: Draft) -> Draft | None:
    """Parses where a unit goes and by which way, and returns the draft with that filled in.

    route := [by-sea] [to] place ("-" place)* [or place] [by-sea | via seas]
    """
    by_sea = draft.by_sea or cursor.take(WordRole.BY_SEA)
    route = [] if cursor.sees(WordRole.TO) else _parse_via(cursor)
    cursor.take(WordRole.TO)
    to = parse_destination(cursor)
    if to is None:
        return replace(draft, unfinished=True) if cursor.sees_any(BREAKS) else None
    while cursor.sees(WordRole.TO) and cursor.sees(WordRole.PLACE, 1) and len(route) < _LONGEST_ROUTE:
        start = cursor.at
        cursor.at += 1
        onward = parse_place(cursor)
        if onward is None or cursor.sees_any({WordRole.UNKNOWN, WordRole.VERDICT, WordRole.WILL}):
            cursor.at = start
            break
        route.append(to)
        to = onward
    alternative = None
    if not cursor.sees(WordRole.END):
        alternative = _parse_alternative(cursor)
        if cursor.sees(WordRole.COMMA) and cursor.sees_any({WordRole.BY_SEA, WordRole.VIA}, 1):
            cursor.at += 1
        if cursor.take(WordRole.BY_SEA) or (cursor.sees_any(BREAKS, 1) and cursor.take(WordRole.CONVOY)):
            by_sea = True
        route += _parse_via(cursor)
        if cursor.token.text.lower() == "via" and cursor.sees_any(_ENDS | KINDS | {WordRole.OUTCOME}, 1):
            cursor.at += 1  # as other judges print "via convoy"
            by_sea = True
    return Draft(draft.verb, draft.unit, to, draft.target, by_sea or bool(route), tuple(route), alternative)


def _parse_alternative(cursor: Cursor) -> Name | None:
    """Parses the second place of "Ruh or Bur"."""
    start = cursor.at
    is_list = cursor.sees(WordRole.COMMA) and cursor.sees(WordRole.PLACE, 1) and cursor.sees(WordRole.OR, 2)
    if is_list and cursor.sees(WordRole.PLACE, 3):
        cursor.at += 2  # "Pie, Tyr or Tri"
    if cursor.take(WordRole.OR) or (cursor.token.text == "/" and cursor.take(WordRole.COMMA)):
        cursor.take(WordRole.TO)
        alternative = parse_place(cursor)
        if alternative and cursor.sees_any(BREAKS):
            return alternative
    cursor.at = start
    return None


def _parse_via(cursor: Cursor) -> list[Name]:
    start = cursor.at
    seas: list[Name] = []
    while len(seas) < _LONGEST_ROUTE and cursor.take_any(
        {WordRole.AND, WordRole.COMMA, WordRole.DASH} if seas else {WordRole.VIA}
    ):
        unit = parse_unit(cursor)
        name = unit.name if unit else None
        if name is None or (name.misspelt and cursor.lexicon.seas.isdisjoint(name.provinces)):
            break
        if seas and cursor.sees_any(VERBS) and not _sea_follows(cursor):
            break
        seas.append(name)
        start = cursor.at
    cursor.at = start
    return seas


def _sea_follows(cursor: Cursor) -> bool:
    return cursor.sees(WordRole.DASH) and WordRole.DASH in cursor.tokens[cursor.at - 2].roles


def parse_aid(cursor: Cursor, verb: OrderVerb, unit: Mention) -> Draft:
    """Parses what follows "supports" or "convoys". The draft is unfinished if too little does.

    aid := [hold] unit [hold | [move] route] | [move] to place [from unit] | it
    """
    if cursor.sees_any(KINDS) and cursor.sees(WordRole.PLACE, 1):
        return _parse_aided_unit(cursor, verb, unit)
    # "A Ser S; A Vie - Tri" is two orders, the first cut short.
    if cursor.token.text == ";" and not cursor.sees(WordRole.COMMA, -2):
        return Draft(verb, unit, unfinished=True)
    cursor.take(WordRole.COLON)
    if cursor.sees(WordRole.DASH) and (cursor.sees_any(KINDS | _AIDED, 1) or cursor.sees(WordRole.DASH, 2)):
        cursor.at += 1
    # "support to hold", "S/H"
    if (cursor.sees(WordRole.TO) or cursor.token.text == "/") and cursor.sees_any(_AIDED, 1):
        cursor.at += 1
    if draft := _parse_aided_power(cursor, verb, unit):
        return draft
    if len(cursor.token.text) == 1 and cursor.sees_any(KINDS, 1) and cursor.sees(WordRole.PLACE, 2):
        cursor.at += 1  # the initial of a power: "S (E) F Nth"
    start = cursor.at
    referred = cursor.take(WordRole.IT)
    verb_at = 1 if cursor.sees(WordRole.PLACE, 1) else cursor.past({WordRole.POWER}, 1)
    if cursor.sees_any(_AIDED | {WordRole.CONVOY}, verb_at) and not cursor.sees(WordRole.PLACE):
        cursor.skip({WordRole.MY, WordRole.ARTICLE, WordRole.POWER}, most=2)
    moves = cursor.take_any({WordRole.MOVE, WordRole.CONVOY}) or referred
    if (moves and cursor.sees(WordRole.ONTO)) or cursor.sees(WordRole.TO):
        cursor.at += 1
        to = parse_place(cursor)
        target = parse_unit(cursor) if cursor.take_any({WordRole.FROM, WordRole.VIA}) else None
        return Draft(verb, unit, to, target, refers_back=target is None, unfinished=to is None)
    if not moves and cursor.take(WordRole.HOLD):
        cursor.take(WordRole.TO)
    if cursor.at > start and not cursor.sees(WordRole.AND):
        cursor.take_any({WordRole.AT, WordRole.VIA, WordRole.REASON})
    draft = _parse_aided_unit(cursor, verb, unit)
    return Draft(verb, unit, refers_back=True) if referred and draft.target is None else draft


def _parse_aided_power(cursor: Cursor, verb: OrderVerb, unit: Mention) -> Draft | None:
    """Parses an aid that names a power for its unit: "Italy into Greece", "the Italians in Venice"."""
    start = cursor.at
    cursor.take(WordRole.THE)
    power = None if cursor.sees(WordRole.PLACE) else cursor.token.power
    if power and cursor.take(WordRole.POWER):
        _skip_to_aided_verb(cursor)
        moves = cursor.take(WordRole.MOVE)
        cursor.take(WordRole.HOLD)
        origin = parse_place(cursor) if cursor.take(WordRole.AT) else None
        goes = cursor.take_any({WordRole.TO, WordRole.ONTO} if moves else {WordRole.TO})
        to = parse_place(cursor) if goes or moves else None
        if to and origin is None and cursor.take(WordRole.FROM):
            origin = parse_place(cursor)
        if to or (origin and not goes and not moves):
            return Draft(verb, unit, to, Mention(origin, None, power))
    cursor.at = start
    return None


def with_origin(cursor: Cursor, unit: Mention) -> Mention:
    """Returns the unit with its place, if that comes last: "an army to Norway from Edinburgh"."""
    start = cursor.at
    if unit.name is None and cursor.take(WordRole.FROM) and (origin := parse_place(cursor)):
        return replace(unit, name=origin)
    cursor.at = start
    return unit


def _parse_aided_unit(cursor: Cursor, verb: OrderVerb, unit: Mention) -> Draft:
    target = parse_unit(cursor)
    if target is None:
        unknown = parse_destination(cursor) if cursor.take_any(KINDS) else None
        return Draft(verb, unit, target=Mention(unknown) if unknown else None, unfinished=unknown is None)
    start, draft = cursor.at, Draft(verb, unit, target=target, unfinished=not (target.name or target.kind))
    if cursor.sees_any(_AFTER_HELD) or cursor.take(WordRole.IN_PLACE):
        return draft
    if cursor.sees_any(AIDS) and verb is OrderVerb.SUPPORT and cursor.sees_any(KINDS | {WordRole.PLACE}, 1):
        # "A Bud S A Vie S A Mun - Tyr" supports Vienna where it stands, whatever Vienna does there.
        cursor.at += 1
        _parse_aided_unit(cursor, OrderVerb.CONVOY, target)
        return draft
    cursor.take(WordRole.ASIDE)
    _skip_to_aided_verb(cursor)
    if cursor.sees(WordRole.HOLD) and not cursor.sees_any({WordRole.PLACE, WordRole.ALL}, 1):
        cursor.at += 1
        cursor.skip({WordRole.IN_PLACE})
        return draft
    moves = cursor.take(WordRole.MOVE)
    if moves and target.name is None and cursor.take(WordRole.FROM):
        draft = replace(draft, target=replace(target, name=parse_place(cursor)))
    elif moves:
        cursor.take(WordRole.ONTO)
    goes = (
        moves or cursor.sees_any(_ON_THE_WAY) or (cursor.sees(WordRole.PLACE) and cursor.sees_any(_ENDS, 1))
    )
    if goes and (found := parse_route(cursor, draft)):
        aided = found.target or target
        return found if aided.name else replace(found, target=with_origin(cursor, aided))
    cursor.at = start
    # Whatever follows this dash was meant as a destination, and without it the order would be another.
    if cursor.sees(WordRole.DASH) and cursor.sees_any(BREAKS, 2):
        cursor.at += 1
        return replace(draft, unfinished=True)
    return draft


def _skip_to_aided_verb(cursor: Cursor) -> None:
    """Skips the short words before the verb in "to hold", "in its move to" and "as it moves to"."""
    for ahead in range(4):
        if cursor.sees_any(_AIDED, ahead):
            cursor.at += ahead
            return
        if not cursor.sees_any(_BEFORE_AIDED, ahead):
            return


def parse_aided_by(cursor: Cursor, helped: Draft) -> list[Draft]:
    """Parses "supported by ..." or "convoyed by ..." into an implied draft for each unit named.

    aided-by := ((supported-by | convoyed-by) units | with units (supporting | convoying))*
    """
    found: list[Draft] = []
    while len(found) < LONGEST_LIST:
        start = cursor.at
        cursor.skip({WordRole.COMMA, WordRole.AND}, most=2)
        roles = cursor.token.roles
        units: list[Mention] = []
        if cursor.take_any({WordRole.SUPPORTED_BY, WordRole.CONVOYED_BY}):
            units = parse_units(cursor, stop_before=VERBS)
        elif cursor.take(WordRole.WITH):
            units = parse_units(cursor)
            cursor.take(WordRole.AT)
            roles = cursor.token.roles
            if cursor.take_any(AIDS):
                cursor.take(WordRole.IT)
            if roles.isdisjoint(AIDS) or not cursor.sees_any(_ENDS):
                units = []
        if not units:
            cursor.at = start
            break
        verb = OrderVerb.CONVOY if roles & {WordRole.CONVOYED_BY, WordRole.CONVOY} else OrderVerb.SUPPORT
        to = replace(helped.to, coast=None) if helped.to else None
        found += (
            Draft(verb, unit, to, helped.unit, alternative=helped.alternative, implied=True) for unit in units
        )
    return found
