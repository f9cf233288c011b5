"""Makes the tables of board.toml from a variant."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

from gm.rules.units import Place
from gm.vdiplomacy.errors import LackedRules, Unreadable
from gm.vdiplomacy.naming import name_provinces
from gm.vdiplomacy.rules import Rules, calendar_of
from gm.vdiplomacy.territories import Territory, territory_called
from gm.vdiplomacy.variant import Variant, field, plain, texts_in

Places: TypeAlias = dict[Territory, Place]
"""The id of each province and coast that is in play."""
_COASTS = {"North": "nc", "South": "sc", "East": "ec", "West": "wc"}


def board_table(
    variant: Variant, rules: Rules, territories: dict[str, Territory]
) -> tuple[dict[str, Any], Places]:
    """Returns what goes into board.toml, and the ids that it gives the territories."""
    units = _units(variant, territories)
    held = {place.parent or place for each in units.values() for _, place in each}
    # The site has territories with no borders, to colour a picture's key or its insets.
    provinces = [
        each
        for each in territories.values()
        if not each.parent and (each.army or each.fleet or each.coasts or each.is_center or each in held)
    ]
    seas = {each.name for each in provinces if each.is_sea}
    names = name_provinces([each.name for each in provinces], seas, map(plain, variant.powers))
    places = {each: names[each.name].short.lower() for each in provinces}
    for each in provinces:
        if not each.coasts.keys() <= _COASTS.keys():
            raise LackedRules(["coasts that are not north, south, east or west"])
        places |= {coast: f"{places[each]}/{_COASTS[side]}" for side, coast in each.coasts.items()}
    homelands, adjectives = _homelands(provinces), _adjectives([plain(each) for each in variant.powers])
    table = _heading(variant, rules, territories.values())
    table["powers"] = {
        plain(power): {
            "adjective": adjectives[plain(power)],
            "homeland": _listed((each for each in provinces if homelands.get(each) == power), places),
            "units": [f"{kind[0]} {places[place]}" for kind, place in units.get(power, ())],
        }
        for power in variant.powers
    }
    table["provinces"] = {
        places[each]: {"name": names[each.name].name, "short": names[each.name].short}
        | _province(each, rules, places)
        for each in sorted(provinces, key=places.__getitem__)
    }
    return table, places


def _heading(variant: Variant, rules: Rules, territories: Iterable[Territory]) -> dict[str, Any]:
    year, is_bc = calendar_of(variant)
    title, author, adapter = variant.says("fullName"), variant.says("author"), variant.says("adapter")
    makers = (author and f"Designed by {author}", adapter and f"Adapted for vDiplomacy by {adapter}")
    heading = {
        "about": f"{title or variant.name}, where year 1 is {year} BC" if is_bc else title,
        "credit": " ".join(f"{each.rstrip('.')}." for each in makers if each),
        "victory": rules.victory or sum(each.is_center for each in territories) // 2 + 1,
        "first_year": 1 if is_bc else year,
        "build_anywhere": rules.builds_anywhere,
    }
    return {key: value for key, value in heading.items() if value}


def _units(variant: Variant, territories: dict[str, Territory]) -> dict[str, list[tuple[str, Territory]]]:
    """Returns each power's first units, as "Army" or "Fleet" and a place."""
    listed = field(variant.overrides.get("adjudicatorPreGame", []), "countryUnits")
    if not isinstance(listed, dict) or not listed.keys() <= set(variant.powers):
        raise Unreadable("classes/adjudicatorPreGame.php does not list the units of the variant's countries")
    units = {}
    for power, each in listed.items():
        kinds = [kind.capitalize() for kind in texts_in(each, f"the list of {power}'s units")]
        if not set(kinds) <= {"Army", "Fleet"}:
            raise LackedRules(["units that are not armies or fleets"])
        units[power] = [
            (kind, territory_called(at, territories)) for at, kind in zip(each, kinds, strict=True)
        ]
    return units


def _province(each: Territory, rules: Rules, places: Places) -> dict[str, Any]:
    table: dict[str, Any] = {"center": True} if each.is_center else {}
    if not each.is_sea:
        if any(one.number in rules.ports for one in (each, *each.coasts.values())):
            if each.coasts:
                raise LackedRules(["a port with split coasts"])
            table["port"] = True
        table["army"] = _listed(each.army, places)
    if each.coasts:
        table["coasts"] = {_COASTS[side]: _listed(coast.fleet, places) for side, coast in each.coasts.items()}
    elif each.fleet or each.is_sea:
        table["fleet"] = _listed(each.fleet, places)
    return table


def _homelands(provinces: list[Territory]) -> dict[Territory, str]:
    """Returns the power whose homeland each province is in.

    That is the land it starts with. If that is only centres, it gains the plain land beside them that
    borders no other power's.
    """
    homelands = {each: each.power for each in provinces if each.power and (each.is_center or not each.is_sea)}
    has_land = {power for each, power in homelands.items() if not each.is_center}
    for each in (each for each in provinces if not each.is_center and not each.power):
        beside = {other.power for other in each.army if other.power}
        if len(beside) == 1 and not beside & has_land:
            homelands[each] = beside.pop()
    return homelands


def _adjectives(powers: list[str]) -> dict[str, str]:
    known = tomllib.loads((Path(__file__).parent / "adjectives.toml").read_text(encoding="utf-8"))

    def adjective(last_word: re.Match[str]) -> str:
        return str(known.get(word := last_word[0], word + "n" if word.endswith("a") else word))

    made = {power: re.sub(r"\w+$", adjective, power) if " of " not in power else power for power in powers}
    used = [*powers, *made.values()]
    return {power: each if used.count(each) == 1 else power for power, each in made.items()}


def _listed(territories: Iterable[Territory], places: Places) -> str:
    return " ".join(sorted(places[each] for each in territories))
