"""Checks the keys of a board's files, and the type of each value."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

ANY = "*"
"""In a shape, this stands for every key of a table. A key that ends in "?" may be left out."""
BOARD = {
    "about?": str,
    "credit?": str,
    "victory": int,
    "first_year?": int,
    "build_anywhere?": bool,
    "unplayed?": list,
    "powers": {ANY: {"adjective": str, "homeland": str, "centers?": str, "units": list}},
    "provinces": {
        ANY: {
            "name": str,
            "short?": str,
            "center?": bool,
            "port?": bool,
            "army?": str,
            "fleet?": str,
            "coasts?": {ANY: str},
        }
    },
}
NAMES = {"off_map?": str} | {
    f"{table}?": {ANY: str} for table in ("powers", "provinces", "shared", "preferred")
}
_WANTED = {
    str: "text in quotes",
    int: "a whole number, without quotes",
    bool: "true or false, without quotes",
    list: 'a list of texts, such as ["one", "two"]',
}


def shape_faults(value: Any, shape: Any, key: str = "") -> Iterator[str]:
    """Yields each way in which a value departs from its shape, with its key."""
    if not isinstance(shape, Mapping):
        if type(value) is not shape or (shape is list and not all(type(each) is str for each in value)):
            yield f"{key}: this must be {_WANTED[shape]}"
        return
    if not isinstance(value, Mapping):
        yield f"{key}: this must be a table, under a heading such as [{key}]"
        return
    within, known = key and f"{key}.", {name.rstrip("?"): each for name, each in shape.items()}
    for name, each in value.items():
        if inner := known.get(name, known.get(ANY)):
            yield from shape_faults(each, inner, within + name)
        else:
            yield f"{within}{name}: there is no such key{hint(name, list(known))}"
    for name in shape:
        if name != ANY and not name.endswith("?") and name not in value:
            yield f"{within}{name}: this is missing"


def hint(typed: str, choices: list[str]) -> str:
    """Returns the end of a sentence that offers the nearest choice, or nothing if none is near."""
    close = get_close_matches(typed, choices, 1)
    return f"; did you mean {close[0]}?" if close else ""
