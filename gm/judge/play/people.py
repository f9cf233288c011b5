"""How a game's people are named to one reader. A watcher gets their names, and never an address."""

from collections.abc import Mapping

from gm.judge.disclosure import Disclosure
from gm.judge.match import COMPUTER
from gm.rules.units import Power

UNNAMED = "a player"


def person_for(reader: Disclosure, address: str, names: Mapping[str, str]) -> str:
    return address if reader.addresses or address == COMPUTER else names.get(address, UNNAMED)


def names_for(reader: Disclosure, names: Mapping[str, str]) -> dict[str, str]:
    """Returns the names to put beside the addresses, if the reader gets those."""
    return dict(names) if reader.addresses else {}


def roster_for(reader: Disclosure, roster: Mapping[Power, str], names: Mapping[str, str]) -> dict[Power, str]:
    return {power: person_for(reader, address, names) for power, address in roster.items()}
