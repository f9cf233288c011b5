"""Pairs of games in either fog that differ only in what one power may not know."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from random import Random

from gm.game.carry_over import carried_over
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.rules.phase import Phase, Stage
from gm.rules.position import Position
from gm.rules.units import Kind, Unit
from tests.fog import border_knowledge, knowledge
from tests.fog.knowledge import homeland_of, open_spaces
from tests.letters.reading import take_letter

TRIES = 25
ACCOUNTS = {"blind": knowledge, "fog": border_knowledge}
"""What a player may know, by variant."""


@dataclass
class Step:
    """One deadline: the watched power's letters, the same in both worlds, and the others' in each."""

    own: list
    others: tuple


@dataclass
class Pair:
    power: str
    settings: dict
    starts: tuple
    steps: list = field(default_factory=list)
    turns: list = field(default_factory=list)
    """What truly happened at each deadline, in each world."""


def make_pair(seed, deadlines, ahead=False, **settings):
    """With `ahead`, the watched power sends retreats and adjustments with its moves."""
    random = Random(seed)
    return next(
        pair for _ in range(TRIES) if (pair := _try_pair(random, seed, deadlines, settings, ahead)).steps
    )


def _try_pair(random, seed, deadlines, settings, ahead):
    settings = {"variant": "blind", "retreats": "separate" if seed % 5 == 4 else "combined", **settings}
    options = read_options(settings)
    board = options.load_board()
    power = board.powers[seed % len(board.powers)]
    first, account = _crowded(random, power, board), ACCOUNTS[options.variant]
    gently = account is border_knowledge and seed % 4 != 0
    second = _reshuffled(random, first, power) if gently else _disguised(random, first, power, account)
    pair = Pair(power, settings, (first, second))
    assert account.standing(pair.starts[0], power) == account.standing(pair.starts[1], power)
    courses = [Course(each) for each in pair.starts]
    kept = [{}, {}] if ahead else None
    while len(pair.steps) < deadlines and (found := _next_step(random, options, courses, power, kept)):
        pair.steps.append(found[0])
        pair.turns.append(found[1])
        courses, kept = [turn.course for turn in found[1]], kept and found[2]
    return pair


def _next_step(random, options, courses, power, kept):
    """Try orders until both worlds look the same from the power's seat, with fewer differences each time."""
    rivals = [each for each in courses[0].position.board.powers if each != power]
    account = ACCOUNTS[options.variant]
    for attempt in range(TRIES):
        calm = attempt / (TRIES - 1)
        own = _own_letters(random, courses, power, account)
        own = _with_orders_ahead(random, own, courses[0], power, account) if kept else own
        shared = random.random()
        others = tuple(
            {each: _letter(course, each, shared, random.random(), calm) for each in rivals}
            for course in courses
        )
        if account is border_knowledge:
            own = [*own[:-1], _short_of_surprises(random, own[-1], courses, calm)]
            first = _with_long_shots(random, others[0], courses[0], calm)
            others = _alike_in_sight(random, first, others[1], courses[0].position, power)
        counted = own if kept else [own[-1].replace("CLEAR", "")]
        turns, carried = zip(
            *(
                _play(options, course, power, counted, letters, on_file)
                for course, letters, on_file in zip(courses, others, kept or ({}, {}), strict=True)
            ),
            strict=True,
        )
        if not any(turn.ending for turn in turns) and account.learned(
            turns[0].outcomes, power
        ) == account.learned(turns[1].outcomes, power):
            return Step(own, others), turns, carried
    return None


def _short_of_surprises(random, letter, courses, calm):
    """Leaves out ever more of the power's moves that would bring a difference into sight."""
    one, other = (each.position for each in courses)
    differences = {
        at
        for at in one.board.names
        if (one.units.get(at), one.centers.get(at)) != (other.units.get(at), other.centers.get(at))
    }

    def is_risky(line):
        move = re.fullmatch(r"[AF] \S+ (?:-|retreats to) (\S{3})\S*", line)
        return move and differences & {move[1], *one.board.neighbours[move[1]]}

    lines = (line for line in letter.splitlines() if not (is_risky(line) and random.random() < 4 * calm))
    return "\n".join(lines)


def _with_long_shots(random, letters, course, calm):
    """Adds convoys and orders that may be impossible, which are read by what their own writer sees."""
    position, letters = course.position, dict(letters)
    for unit in sorted(position.units.values()) if course.phases[-1].stage is Stage.MOVEMENT else ():
        if unit.power in letters and random.random() < 0.2 * (1 - calm):
            lines = [line for line in letters[unit.power].splitlines() if not line.startswith(f"{unit} ")]
            letters[unit.power] = "\n".join([*lines, _any_order(random, unit, position.board)])
    return letters


def _alike_in_sight(random, first, second, position, power):
    """Both worlds' letters, with the first's orders for units in sight, but for some that hold."""
    sight = border_knowledge.sight(position, power)

    def is_seen(line):
        return re.search(r"\b[AF] (\S{3})", line)[1] in sight

    def mixed(rival, letters):
        seen = [line for line in first[rival].splitlines() if is_seen(line)]
        unseen = [line for line in letters[rival].splitlines() if not is_seen(line)]
        return "\n".join(line for line in unseen + seen if not line.endswith(" H") or random.random() < 0.5)

    return tuple({rival: mixed(rival, letters) for rival in first} for letters in (first, second))


def _play(options, course, power, own, others, on_file):
    """Returns the turn, and what the power then has on file."""
    filed = {power: on_file}
    for each, text in [*others.items(), *((power, text) for text in own)]:
        taken = take_letter(options, course, each, filed.get(each, {}), text)
        course, filed[each] = taken.course, taken.receipt.filed
    turn = run_deadline(options, course, filed)
    return turn, carried_over(filed[power], turn.outcomes)


def _with_orders_ahead(random, letters, course, power, account):
    """Adds a retreat for every unit and Winter's lists, and mostly leaves out what those have covered."""
    board, lines = course.position.board, letters[-1].splitlines()
    units = sorted(account.standing(course.position, power)["units"])
    if random.random() < 0.7:
        covered = ("retreats to", "POSTCARD", "CLEAR", "build", "remove")
        lines = [line for line in lines if not any(word in line for word in covered)]
    if course.phases[-1].stage is Stage.MOVEMENT:
        lines += ["", "Retreats:", *(f"{unit} - {random.choice(_steps(unit, board))}" for unit in units), ""]
        lines += [f"Builds: {', '.join(f'A {at}' for at in sorted(board.build_centers(power)))}"]
        lines += [f"Removals: {', '.join(map(str, units))}"]
    return ["STATUS", "\n".join(lines) or "STATUS"]


def _crowded(random, power, board):
    """Most units stand in or near the power's homeland, so that much happens to it."""
    near = homeland_of(power, board)
    for _ in range(2):
        near |= {other for at in near for other in board.neighbours[at]}
    others = [each for each in board.powers if each != power]
    rivals = [power, power, *random.sample(others, min(3, len(others)))]
    units = {}
    for at in sorted(board.names):
        if random.random() < (0.6 if at in near else 0.15):
            units[at] = _unit(random, random.choice(rivals if at in near else board.powers), at, board)
    centers = dict(Position.opening(board).centers)
    centers |= {
        at: unit.power
        for at, unit in units.items()
        if at in board.centers - set(centers) or (at in centers and random.random() < 0.2)
    }
    return Position(board, Phase.from_code(f"{random.choice('SF')}{board.first_year + 1}M"), units, centers)


def _disguised(random, position, power, account):
    board = position.board
    others = [each for each in board.powers if each != power]
    units = dict(position.units)
    for at in sorted(set(board.names) - account.sight(position, power)):
        if not (at in units and units[at].power == power) and random.random() < 0.3:
            units.pop(at, None)
            if random.random() < 0.5:
                units[at] = _unit(random, random.choice(others), at, board)
    known = account.standing(position, power)["centers"]
    centers = {
        at: random.choice(others) if at not in known and random.random() < 0.3 else owner
        for at, owner in position.centers.items()
    }
    return replace(position, units=units, centers=centers)


def _reshuffled(random, position, power):
    """Moves unseen units about, clear of the centres, so that Winter's removals in sight stay the same."""
    board, sight = position.board, border_knowledge.sight(position, power)
    places = sorted(set(board.names) - sight - board.centers)
    moved = [position.units[at].power for at in places if at in position.units]
    units = {at: unit for at, unit in position.units.items() if at not in places}
    for owner, at in zip(moved, random.sample(places, len(moved)), strict=True):
        units[at] = _unit(random, owner, at, board)
    return replace(position, units=units)


def _unit(random, power, province, board):
    return Unit(
        power,
        *random.choice(
            [(kind, at) for kind in Kind for at in sorted(board.moves[kind]) if at[:3] == province]
        ),
    )


def _letter(course, power, shared, own, calm):
    """A unit that stands in both worlds mostly gets the same order in both."""
    position, board, lines = course.position, course.position.board, []
    for each in position.dislodged:
        dice = Random(f"{shared if _chance(own) < calm else own} {each.unit}")
        if each.unit.power == power and each.options and dice.random() > calm:
            lines.append(f"{each.unit} - {dice.choice(each.options)}")
    units = sorted(unit for unit in position.units.values() if unit.power == power)
    if course.phases[-1].stage is Stage.MOVEMENT:
        for unit in units:
            dice = Random(f"{shared if _chance(f'{own}{unit}') < 0.8 + calm / 2 else own} {unit}")
            lines.append(f"{unit} H" if dice.random() < calm**3 else _attack(dice, unit, shared, position))
    elif course.phases[-1].stage is Stage.ADJUSTMENT:
        lines += [f"build A {at}" for at in sorted(board.build_centers(power)) if _chance(f"{own}{at}") < 0.6]
        lines += [f"remove {unit}" for unit in sorted(units, key=lambda unit: _chance(f"{shared}{unit}"))[:6]]
    return "\n".join(lines)


def _attack(dice, unit, shared, position):
    """Neighbours agree on a unit to attack and on who leads, so that units are dislodged."""
    board, units = position.board, position.units

    def rank(at):
        return at[:3] not in units or units[at[:3]].power == unit.power, _chance(f"{shared}{at[:3]}")

    to = min(_steps(unit, board), key=rank)
    defender = units[to[:3]].power if to[:3] in units else None
    able = [at for at, each in units.items() if each.power != defender and board.landings(each, to[:3])]
    leader = min(able, default=unit.province)
    leads = leader == unit.province or dice.random() < 0.15
    return f"{unit} - {to}" if leads else f"{unit} S {leader} - {to[:3]}"


def _own_letters(random, courses, power, account):
    """A letter that fishes for what it must not learn, and then one that replaces it."""
    course, board = courses[0], courses[0].position.board
    known = account.standing(course.position, power)
    units, beaten = sorted(known["units"]), sorted(unit for unit, _ in known["dislodged"])
    retreats = [(unit, random.choice(_steps(unit, board))) for unit in beaten]
    lines = [f"{unit} retreats to {to}" for unit, to in retreats]
    if retreats and len({str(open_spaces(each.position, retreats)) for each in courses}) == 1:
        lines += ["POSTCARD"] * random.randrange(2)
    if course.phases[-1].stage is Stage.MOVEMENT:
        lines += [_any_order(random, unit, board) for unit in units]
        for at in account.doubts(course.position, power)[:1] if units and course.combined else ():
            lines += [f"IF enemy in {at}", _any_order(random, random.choice(units), board), "ENDIF"]
    elif course.phases[-1].stage is Stage.ADJUSTMENT:
        lines += [f"build A {at}" for at in sorted(board.build_centers(power))] + [
            f"remove {unit}" for unit in units[:3]
        ]
    fishing = [f"{unit} - {random.choice(['Nor', 'Liv', 'Tyr', 'Gulf', 'Med'])}" for unit in units + beaten]
    fishing += [_any_order(random, unit, board) for unit in units for _ in range(2)]
    fishing += [
        f"A {random.choice(sorted(board.moves[Kind.ARMY]))} H",
        f"IF enemy in {random.choice(_coastal(board))}",
        *lines[-1:],
        "ENDIF",
    ]
    return ["\n".join(line for line in fishing if line != "POSTCARD"), "\n".join(["CLEAR", *lines])]


@lru_cache(maxsize=4096)
def _chance(seed):
    """A number from 0 to 1 that depends on the seed alone. Seeding is slow, and seeds come again."""
    return Random(seed).random()


def _steps(unit, board):
    """An army on an island can go nowhere, but may be ordered to."""
    return sorted(board.steps(unit)) or sorted(board.neighbours[unit.province])


@cache
def _coastal(board):
    return sorted(filter(board.is_coastal, board.names))


def _any_order(random, unit, board):
    coastal = _coastal(board)
    to = random.choice(_steps(unit, board))
    other = random.choice(sorted(board.neighbours[to[:3]] - {unit.province}))
    shores = sorted(set(coastal) & board.neighbours[unit.province])
    orders = [
        f"{unit} - {to}",
        f"{unit} - {to}",
        f"{unit} S {to[:3]}",
        f"{unit} S {other} - {to[:3]}",
        f"{unit} H",
    ]
    if unit.province in board.seas and shores:
        orders.append(f"{unit} C {random.choice(shores)} - {random.choice(coastal)}")
    elif unit.kind is Kind.ARMY and unit.province in coastal:
        orders.append(f"{unit} - {random.choice(coastal)}")
    return random.choice(orders)
