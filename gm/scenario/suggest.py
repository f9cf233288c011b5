"""`gm suggest --json`: a scenario and a power in, the computer player's orders out."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from gm.board_folder import NO_FOLDER, BoardFolder
from gm.computer.player import choose_orders
from gm.game.course import reports_of
from gm.positions.building import Builder
from gm.scenario.jsonl import read_scenario
from gm.scenario.playing import ScenarioGame


def suggestion(
    data: Mapping[str, object], seed: int, effort: int, boards: BoardFolder = NO_FOLDER
) -> dict[str, Any]:
    """Plays a scenario's steps, and returns the phase then due with the power's orders. Raises ValueError."""
    if data.get("dislodged") and not data.get("steps"):
        raise ValueError("dislodged: a scenario cannot start with such units; give the moves as a step")
    scenario, name = read_scenario({**data, "steps": data.get("steps") or []}, boards), data.get("power")
    if not isinstance(name, str):
        raise ValueError("power is missing" if name is None else "power must be a string")
    power, game = Builder(scenario.position.board).power(name), ScenarioGame.at_start(scenario)
    for step in scenario.steps:
        game.receive(step)
    game.play_last_step_alone()
    if game.ending:
        return {"phase": None, "orders": []}
    view = game.course.view(scenario.options, power)
    past = reports_of((each.turn for each in game.deadlines), scenario.options.variant, power)
    chosen = choose_orders(view, f"{seed} {power} {view.phase}", effort, past)
    return {"phase": view.phases[-1].code, "orders": [*map(str, chain(*chosen.values()))]}
