"""Decides which rules a variant has. Code that is not known to be harmless counts as a rule that we lack."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from gm.vdiplomacy import php
from gm.vdiplomacy.errors import LackedRules, Unreadable
from gm.vdiplomacy.variant import OVERRIDE, Variant, field, method, texts_in

_ANYWHERE, _PORTS, _HARMLESS = "anywhere", "ports", "harmless"
_TARGET = re.compile(r"\$this->supplyCenterTarget=(\d+)")
_CALLS_PARENT = re.compile(r"parent::\w+\((\$\w+,?)*\)")


@dataclass(frozen=True)
class Rules:
    builds_anywhere: bool
    ports: frozenset[int]
    """Their places in the list of territories, counted from 1."""
    victory: int | None
    """None if it takes just over half the centres."""


@cache
def known_code() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "known_code.toml").read_text(encoding="utf-8"))


def digest_of(code: php.Code) -> str:
    """Returns a method's fingerprint, which no change of layout or comments alters."""
    return sha256("".join("".join(code).split()).encode()).hexdigest()[:16]


def rules_of(variant: Variant) -> Rules:
    """Returns the rules of a variant that the judge can play. Raises LackedRules for any other."""
    unknown = list(_unknown_in_variant(variant))
    meanings: set[str] = set()
    try:
        for where, meaning in _overridden(variant):
            if meaning in (_ANYWHERE, _PORTS, _HARMLESS):
                meanings.add(meaning)
            else:
                unknown.append(meaning or where)
    except Unreadable:
        # A rule that we lack is the better reason to give, since no missing file would mend it.
        if not unknown:
            raise
    if unknown:
        raise LackedRules(_rules_behind(unknown))
    ports = texts_in(field(variant.classes, "convoyCoasts"), "the ports") if _PORTS in meanings else []
    targets = (_TARGET.findall("".join(each.methods.get("initialize", ()))) for each in variant.classes)
    victory = next((int(found[-1]) for found in targets if found), None)
    return Rules(_ANYWHERE in meanings, frozenset(int(each) for each in ports if each.isdecimal()), victory)


def calendar_of(variant: Variant) -> tuple[int, bool]:
    """Returns the first year, and whether it is BC. A calendar that has no years starts in year 1."""
    code = "".join(method(variant.classes, "turnAsDate"))
    if "BC" in code and (found := re.search(r"/2\)-(\d+)|(\d+)-floor", code)):
        return int(found[1] or found[2]), True
    found = re.search(r"\$turn[^;?]*?\+(\d+)\)", code)
    return max(int(found[1]), 1) if found else 1, False


def _unknown_in_variant(variant: Variant) -> Iterator[str]:
    """Yields each method of the variant's own class that does more than set it up and name its turns."""
    for each in variant.classes:
        for name, code in each.methods.items():
            allowed = {"__construct": OVERRIDE, "initialize": _TARGET}.get(name)
            if name not in ("turnAsDate", "turnAsDateJS") and not _does_only(code, allowed):
                yield f"variant.{name}"


def _does_only(code: php.Code, allowed: re.Pattern[str] | None = None) -> bool:
    """Returns whether a method calls its parent's first, and then has only statements that are allowed."""
    first, *others = ["".join(each) for each in php.split(code, ";")] or [""]
    return bool(_CALLS_PARENT.fullmatch(first)) and all(
        allowed and allowed.fullmatch(each) for each in others
    )


def _overridden(variant: Variant) -> Iterator[tuple[str, str | None]]:
    """Yields each method that replaces the site's, and each script, with its meaning if that is known."""
    known = known_code()
    for base, classes in variant.overrides.items():
        for name, code in (each for one in classes for each in one.methods.items()):
            where = f"{base}.{name}"
            if base in known["display"] or where in known["display"]:
                continue
            if where == "OrderInterface.jsLoadBoard":
                for script in re.findall(r"([\w.]+\.js)\b", " ".join(code)):
                    yield script, _HARMLESS if script in known["scripts"] else None
            elif not (name == "__construct" and _does_only(code)):
                yield where, known["methods"].get(where, {}).get(digest_of(code))


def _rules_behind(unknown: list[str]) -> list[str]:
    """Names the rules that unknown code stands for. If none has a name, it says where the code is."""
    named = [
        rule
        for rule, signs in known_code()["lacked"].items()
        if any(each in signs or each.partition(".")[0] in signs for each in unknown)
    ]
    return named or [f"code of its own ({', '.join(dict.fromkeys(unknown))})"]
