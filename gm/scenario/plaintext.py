"""A scenario as a person types it: headings, and under them lines that start with a power."""

import re
import unicodedata
from dataclasses import dataclass, field

from gm.board_folder import NO_FOLDER, BoardFolder
from gm.errors import UserError
from gm.game.options import pin_board, read_options
from gm.notation.names import leading_power, read_phase, read_place, read_power
from gm.notation.words.typography import plain_letters
from gm.positions.building import KIND, Builder
from gm.positions.reading.draft import DraftPosition, Listed, at_line
from gm.positions.reading.items import SPACED_VERB
from gm.positions.reading.lists import POWER_OR_PLACE, read_lists
from gm.rules.position import Position
from gm.rules.units import Power
from gm.scenario.scenario import Scenario, ScenarioStep, check_sequence
from gm.spelling import nearest_word

OPTIONS, ORDERS = "options", "orders"
_HEADINGS = {
    OPTIONS: OPTIONS,
    ORDERS: ORDERS,
    **dict.fromkeys(("units", "position"), Listed.UNITS),
    **dict.fromkeys(("centres", "centers", "supply centres", "supply centers"), Listed.CENTERS),
}
_SEPARATORS = " ,;"
_UNIT = re.compile(rf"(?:{KIND}|build|remove|waive)\b", re.IGNORECASE)


@dataclass(slots=True)
class Sections:
    """A text's numbered lines, by their heading. Orders keep the phases that stand among them."""

    source: str
    typed: dict[int, str] = field(default_factory=dict)
    """Every line, with its spacing and its comment."""
    lines: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    headings: dict[int, str] = field(default_factory=dict)

    def lists(self, has_orders: bool) -> dict[int, str]:
        """Returns the lines that give the position: all but the options and any orders."""
        taken = [*self.lines.get(OPTIONS, []), *(self.lines.get(ORDERS, []) if has_orders else [])]
        others = {*dict(taken), *(n for n, heading in self.headings.items() if heading in (OPTIONS, ORDERS))}
        return {number: line for number, line in self.typed.items() if number not in others}


def read_plain(text: str, source: str, boards: BoardFolder = NO_FOLDER) -> Scenario:
    """Reads a scenario. Raises UserError, naming `source` and the line."""
    if text.lstrip().startswith("{"):
        raise UserError(f"{source} looks like JSON. Add --json to read scenarios.")
    sections = split_sections(text, source)
    if not sections.lines:
        raise UserError(f"{source} is empty. Write a power, a colon and its orders.")
    options = read_options(pin_board(given_options(sections, boards), boards.find))
    opening = Position.opening(options.load_board(), options.start_year)
    # The results have no place for notes, so what an imported game would only note is refused.
    draft = DraftPosition(opening.board, source=source, first=opening.phase, refuses_doubts=True)
    read_lists(draft, sections.lists(has_orders=True))
    for number in draft.phases:
        raise draft.error(number, "write the phase alone on its line, above its orders")
    draft.check_lists()
    steps = read_steps(sections, draft)
    units = draft.units if draft.units or Listed.UNITS in sections.lines else opening.units
    centers = draft.centers if draft.centers or Listed.CENTERS in sections.lines else opening.centers
    return Scenario(options, Position(draft.board, steps[0].phase, units, centers), steps)


def split_sections(text: str, source: str) -> Sections:
    sections, heading = Sections(source, dict(enumerate(map(_visible, text.split("\n")), 1))), ORDERS
    for number, typed in sections.typed.items():
        line = " ".join(typed.partition("#")[0].split()).strip(_SEPARATORS)
        if named := _HEADINGS.get(line.lower().rstrip(" :")):
            heading = sections.headings[number] = named
            sections.lines.setdefault(heading, [])
        elif line:
            heading = ORDERS if read_phase(line) else heading
            sections.lines.setdefault(heading, []).append((number, line))
    return sections


def _visible(line: str) -> str:
    """Returns a line without its invisible marks, and with odd spaces and letters made plain."""
    return unicodedata.normalize("NFKC", "".join(each for each in line if unicodedata.category(each) != "Cf"))


def given_options(sections: Sections, boards: BoardFolder) -> dict[str, str]:
    """Returns the options as they were typed, once each has been checked. Raises UserError."""
    given: dict[str, str] = {}
    lines = sections.lines.get(OPTIONS, [])
    # The last year is checked against the first, so it is read after it.
    for number, line in sorted(lines, key=lambda each: each[1].lower().startswith("end")):
        with at_line(sections.source, number):
            found = re.fullmatch(r"([\w-]+) ?[=:] ?(.*)", line)
            if not found:
                raise ValueError(f"{line!r} is not an option; write name = value, or put a heading above it")
            given[found[1]] = found[2].strip("\"'")
            read_options(pin_board(given, boards.find))
    return given


def read_steps(sections: Sections, draft: DraftPosition) -> list[ScenarioStep]:
    """Reads each phase's orders, as one letter from each power. Raises UserError."""
    steps: list[ScenarioStep] = []
    power, first = None, draft.first
    for number, line in sections.lines.get(ORDERS, ()):
        with at_line(sections.source, number):
            if phase := read_phase(line, steps[-1].phase if steps else first):
                check_sequence(steps[0].phase if steps else phase, steps, phase)
                steps.append(ScenarioStep(phase, {}, line=number))
                power = None
                continue
            power, rest = _whose(line, power, draft)
            steps = steps or [ScenarioStep(first, {})]
            if rest:
                steps[-1].letters[power] = f"{steps[-1].letters.get(power, '')}{rest}\n"
    return steps or [ScenarioStep(first, {})]


def _whose(line: str, last: Power | None, builder: Builder) -> tuple[Power, str]:
    """Returns the power that a line starts with, or else that of the line above; and the rest of the line."""
    board = builder.board
    found = re.fullmatch(r"([^\W\d]+(?:-[^\W\d]+)?)(?: ?(:)|[ ,;]|$)(.*)", line)
    word, has_colon, rest = (found[1], bool(found[2]), found[3]) if found else ("", False, line)
    if (led := leading_power(line, board)) and (tail := re.fullmatch(r"(?: ?(:)|[ ,;]|$)(.*)", led[1])):
        word, has_colon, rest = line.removesuffix(led[1]), bool(tail[1]), tail[2]
    power = read_power(word, board, may_be_short=not read_place(word, board)) if word else None
    rest = rest.strip(_SEPARATORS)
    is_named = power is not None and plain_letters(word.lower()) == plain_letters(power.lower())
    if is_named and not has_colon and last and rest and read_place(word, board) and not _UNIT.match(rest):
        if not SPACED_VERB.match(f" {rest}") and not rest.startswith("-"):
            raise ValueError(POWER_OR_PLACE.format(word))
        return last, line
    if power and (has_colon or is_named):
        return power, rest
    label = line.partition(":")[0]
    if has_colon and word.lower() not in ("else", "otherwise"):
        # Taken for the line above, a misspelt power's orders would go to another.
        return builder.power(word), rest
    longer = [each for each in board.powers if " " in each]
    if label != line and longer and nearest_word(label.title(), longer, at_least=0.8):
        return builder.power(label), line.partition(":")[2].strip()
    if last is None:
        example = board.powers[0]
        raise ValueError(f'whose is {line!r}? Start with a power, as in "{example}:", or with a heading')
    return last, line
