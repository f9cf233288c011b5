"""Finds how long a deal is to last: "until 1903", "for two years", "this turn"."""

import re
from typing import TypeAlias

from gm.rules.phase import Phase, Step, coming_move

Time: TypeAlias = Phase | None
"""The last move that a deal covers. None is until notice."""

_COUNTS = {"a": 1, "one": 1, "two": 2, "a couple of": 2, "three": 3, "four": 4, "five": 5, "": 1}
_SEASON = "spring|fall|autumn|winter"
_TIME = re.compile(
    r"\b(?P<not>(?:but )?not )?"
    r"(?:(?P<open>for good|for now|(?:for the rest|until the end) of the game|for ?ever|indefinitely"
    r"|until (?:further|one of us gives) notice)"
    r"|(?:until|till|til|through|thru|up to|to(?= the end))(?: at least)?(?: the)?(?: end of)?(?: the)?"
    rf"(?: (?P<season>{_SEASON})(?: of)?)?(?: (?P<year>\d{{1,4}}|(?:this |next )?year)|(?(season)|(?!)))"
    r"|(?:for (?:the next )?|(?=\w+ year (?:peace|truce|non|alliance)))"
    rf"(?P<count>{'|'.join(_COUNTS)}|[1-9]) ?(?P<unit>year|turn|move|season)s?"
    r"|(?P<this_year>(?:this|the rest of the|for the) year)"
    r"|this (?:turn|move|season|phase|round)"
    rf"|(?:this|in the|in|for) (?P<present>(?:{_SEASON})(?: \d{{1,4}})?|\d{{4}}))\b"
)


def take_times(text: str, now: Phase) -> tuple[str, tuple[Time, ...]]:
    """Returns a sentence without the times that it gives, and those. One that begins later stays in it."""
    times: list[Time] = []

    def take(found: re.Match[str]) -> str:
        season = now.season.lower()
        present = (found["present"] or season).replace("autumn", "fall")
        if present not in (season, f"{season} {now.year}", str(now.year)):
            return found[0]
        last = _last_move(found, now)
        # In "this turn, not for the year" the longer time only stresses the shorter.
        if found["not"] and times and times[-1] and (last is None or times[-1] <= last):
            return ""
        times.append(last)
        return found["not"] or ""

    return _TIME.sub(take, text), tuple(times)


def end_of_year(now: Phase) -> Phase:
    return Phase(now.year, Step.FALL_MOVES)


def _last_move(found: re.Match[str], now: Phase) -> Time:
    if found["open"]:
        return None
    if found["unit"]:
        count = _COUNTS.get(found["count"]) or int(found["count"])
        for _ in range(count * (2 if found["unit"] == "year" else 1) - 1):
            now = coming_move(now.next)
        return now
    if found["season"] or found["year"]:
        step, year = (
            Step.SPRING_MOVES if found["season"] == "spring" else Step.FALL_MOVES,
            found["year"] or "",
        )
        if year.isdigit():
            return Phase(int(year) + (now.year // 100 * 100 if len(year) == 2 else 0), step)
        return Phase(now.year + (year == "next year" or step < now.step), step)
    return end_of_year(now) if found["this_year"] or (found["present"] or "").isdigit() else now
