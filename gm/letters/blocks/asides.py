"""Words for a rival that have no PRESS above them. They may be a lie, so they are never read for orders."""

import re

from gm.letters.commands import read_command
from gm.letters.parts import Unclear
from gm.letters.scan import Scan
from gm.notation.names import initials_of, read_place, read_powers
from gm.notation.words.typography import WRAPPED
from gm.rules.board import Board
from gm.rules.units import Power

_ADDRESSED = re.compile(
    r"\W{0,4}(?:(?:pl(?:ease|s|z) )?"
    r"(?:(?:send )?(?:press|message|msg|note|letter) |(?:send|pass|forward) this (?:on )?)?to|dear) "
    r"(?P<name>\w[^:,!]{0,90}?)\s{0,3}(?P<mark>[:,!]|$)(?P<words>.*)",
    re.IGNORECASE,
)


def withhold_asides(scan: Scan, writer: Power | None) -> None:
    """Takes each line such as "To England: ..." out of the prose. A bare name takes all below it too."""
    if writer is None:
        return
    board, prose = scan.setting.board, scan.drop_prose()
    for at, line in enumerate(prose):
        found = _ADDRESSED.match(line.text)
        above = scan.prose[-1].text if scan.prose else ""
        readers = [each for each in _readers(found, above, board) if each != writer] if found else []
        if not found or not readers:
            scan.prose.append(line)
            continue
        # An initial that two powers share is left for the writer to spell out.
        named = ", ".join(readers) if read_powers(found["name"], board) else found["name"]
        is_bare = not found["words"].strip(" *_")
        lines = prose[at:] if is_bare else (line,)
        scan.blocks.append(
            Unclear(lines, line.text.strip(), read_command(f"PRESS TO {named}"), withheld=True)
        )
        if is_bare:
            return


def _readers(found: re.Match[str], above: str, board: Board) -> tuple[Power, ...]:
    """Returns the powers that a line may be addressed to."""
    name, has_colon = found["name"], found["mark"] == ":"
    if len(name) == 1:
        return tuple(initials_of(board).get(name.lower(), ())) if has_colon else ()
    powers = read_powers(name, board) or ()
    if len(name) < 4 and name.lower() not in map(str.lower, powers):
        return ()
    # Where a power is named like a place, "to Milan" may end an order that was wrapped.
    is_wrapped = (
        len(above) >= WRAPPED and above.rstrip()[-1:] not in ".!?:" and found.string.startswith("to ")
    )
    return () if is_wrapped and not has_colon and read_place(name.rstrip("."), board) else powers
