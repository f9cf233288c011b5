"""The project's own cases, in cases/*.txt. Texts and expectations are model-labelled.

    [scene Power blind combined]        whose View the cases below are read against; the flags are optional
    text :: order; order; !             \\n is a line break; ! expects a problem, and ~ allows one
    missed: text :: order               the reader is known to get this wrong

An order for any phase but the last that the deadline settles has that phase's code before it.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from gm.notation.conditions import Conditional, unmarked
from gm.notation.writing import write_condition
from gm.views.view import View
from tests.notation.boards import standing, view_of

FOLDER = Path(__file__).parent / "cases"
SCENES = tomllib.loads((FOLDER / "scenes.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Case:
    where: str
    view: View
    text: str
    expected: list[str]
    missed: bool = False

    def is_met_by(self, reading):
        found = summary(reading, self.view)
        if "~" in self.expected:
            return [each for each in found if each != "!"] == [each for each in self.expected if each != "~"]
        return found == self.expected


def scene(name, power, *flags):
    given = SCENES[name]
    return view_of(
        power,
        given.get("phase", "S1901M"),
        given.get("units"),
        given.get("centers"),
        given.get("dislodged", {}).get(power),
        **dict.fromkeys(flags, True),
    )


def cases(path):
    view = None
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        text, is_case, expected = line.rpartition(" ::")
        if is_case:
            orders = sorted(each.strip() for each in expected.split(";") if each.strip())
            letter = text.removeprefix("missed: ").replace("\\n", "\n").replace("\\t", "\t")
            yield Case(f"{path.name}:{number}", view, letter, orders, text.startswith("missed: "))
        elif line.startswith("["):
            view = scene(*line.strip("[]").split())


def all_cases():
    return [case for path in sorted(FOLDER.glob("*.txt")) for case in cases(path)]


def summary(reading, view):
    """A Reading as the cases write it."""
    found = [
        ("" if phase == view.phases[-1] else f"{phase.code} ") + _written(entry, view)
        for phase, entries in reading.entries.items()
        for entry in standing(unmarked(entries), phase)
    ]
    return sorted(found + ["!"] * bool(reading.problems))


def _written(entry, view):
    if not isinstance(entry, Conditional):
        return str(entry)
    return " ELSE ".join(
        (f"IF {write_condition(branch.condition, view)} " if branch.condition else "")
        + f"({', '.join(_written(each, view) for each in branch.entries)})"
        for branch in entry.branches
    )
