"""The letters and colours by which each power is known on a map and in the replay."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle
from math import dist
from string import ascii_lowercase

from gm.reports.map.drawing.style import FOG_LAND, LAND, PAPER, SEA, WHITE, Color, blend, brightness, channels
from gm.rules.units import Power

SPARE = (
    ("#c8372d", "#f5b7a3"),
    ("#62b8f0", "#8fbfee"),
    ("#f2c21b", "#f3dc86"),
    ("#35302c", "#b5a490"),
    ("#fbf7ff", "#dfc4e0"),
    ("#2b3f9e", "#b2b4e0"),
    ("#2fa37c", "#aed6a8"),
    ("#ee8800", "#eab060"),
    ("#8866cc", "#c795d6"),
    ("#88ee88", "#74bfae"),
)
"""Colours for units and for land. The units' stay apart for a reader who is colour-blind."""
MORE = (
    ("#e0409a", "#f58fc0"),
    ("#7a4a12", "#c9905f"),
    ("#0b6470", "#5fd0dc"),
    ("#8a9a12", "#c3d25a"),
    ("#7a1030", "#e07f7f"),
    ("#1f5a1a", "#6fbf62"),
    ("#4a1470", "#9f8cf0"),
    ("#ffb0a0", "#ffd2a0"),
    ("#1470f0", "#6f9fd8"),
    ("#20e8e0", "#a8f5dc"),
    ("#8a8f98", "#8fa888"),
    ("#f080ff", "#f5b0ff"),
    ("#fff870", "#fff860"),
    ("#b09060", "#b8a840"),
)
"""For a board with more powers. Some of these take full sight, or the letters, to tell apart."""
APART = 30
"""The distance between two colours at which they can be told apart."""


@dataclass(frozen=True, slots=True)
class PowerColors:
    """How a power is shown: the letters on its units, and the colours of its units and its land."""

    letters: str
    unit: Color
    land: Color


def colors_from(powers: Sequence[Power], wanted: Mapping[Power, Color]) -> dict[Power, PowerColors]:
    """Returns each power's letters and colours, given the colour of some powers' units.

    Land is that colour made pale enough to write on. If that looks like neutral land, the sea, the fog or
    another power's land, it is the nearest of ours that does not.
    """
    given, taken = {}, [LAND, SEA, FOG_LAND, PAPER]
    for power, each in choose_colors(powers, {}).items():
        if power in wanted:
            pale = _pale(wanted[power])
            lands = [pale, *sorted((land for _, land in SPARE + MORE), key=partial(_distance, pale))]
            apart = (land for land in lands if min(map(partial(_distance, land), taken)) > APART)
            taken.append(next(apart, pale))
            given[power] = PowerColors(each.letters, wanted[power].lower(), taken[-1])
    return choose_colors(powers, given)


def _pale(color: Color) -> Color:
    shades = (blend(color, WHITE, twentieths / 20) for twentieths in range(21))
    return next(
        each
        for each in shades
        if brightness(each) >= 160 and max(channels(each)) - min(channels(each)) <= 125
    )


def _distance(one: Color, other: Color) -> float:
    return dist(channels(one), channels(other))


def choose_colors(powers: Sequence[Power], given: Mapping[Power, PowerColors]) -> dict[Power, PowerColors]:
    """Returns each power's letters and colours: those given, or else the first that no other power has.

    Once the colours have run out they are used again. The letters never are.
    """
    chosen = {power: given[power] for power in powers if power in given}
    used = {color for each in chosen.values() for color in (each.unit, each.land)}
    spare = cycle(sorted(SPARE, key=lambda pair: (pair[0] in used, pair[1] in used)) + list(MORE))
    for power in (each for each in powers if each not in given):
        taken = {each.letters.lower() for each in chosen.values()}
        letters = next(each for each in _letters_for(power) if each.lower() not in taken)
        chosen[power] = PowerColors(letters, *next(spare))
    return {power: chosen[power] for power in powers}


def _letters_for(power: Power) -> Iterator[str]:
    """Yields the pairs of letters that could stand for a power, the best first. The typeface has them all."""
    words = re.findall(
        "[a-z]+", unicodedata.normalize("NFKD", power).encode("ascii", "ignore").decode().lower()
    )
    if words:
        first = words[0][0].upper()
        yield from (first + word[0].upper() for word in words[:0:-1])
        yield from (first + letter for letter in "".join(words)[1:] + ascii_lowercase)
    yield from (f"P{number}" for number in count(1))
