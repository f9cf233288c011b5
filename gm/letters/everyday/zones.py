"""Finds the time zone that a sentence names."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path

from gm.zones import read_zone

_BEFORE_CITY = re.compile(r"(?=\b(?:in|on|is|use|to|from) (\w{4,})( \w+)?)")


def zone_named(sentence: str) -> str | None:
    """Returns the IANA name for "I'm in California" or "What is that in Lisbon time?"."""
    text = " ".join(re.findall(r"\w+", sentence[:400].lower()))
    if known := next((zone for name, zone in zone_names().items() if f" {name} " in f" {text} "), None):
        return known
    for first, second in _BEFORE_CITY.findall(text):
        for name in (first + second, first):
            with suppress(ValueError):
                return read_zone(name)
    return None


@cache
def zone_names() -> dict[str, str]:
    """Returns the zone for each of the everyday names in zones.toml."""
    table = tomllib.loads(Path(__file__).with_name("zones.toml").read_text(encoding="utf-8"))
    return {name: zone for zone, names in table.items() for name in names.split(", ")}
