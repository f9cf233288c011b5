"""What was understood of an imported game, for its GM to check."""

from gm.notation.writing import write_unit
from gm.positions.listing import write_centers, write_units
from gm.scenario.importing.start import Start


def summary_lines(start: Start) -> list[str]:
    """Lists the phase, the history, the whole true position and the notes."""
    position = start.course.position
    board = position.board
    units, centers = write_units(position.units.values(), board), write_centers(position.centers, board)
    lines = [f"Phase to play: {', with '.join(map(str, start.course.phases))}"]
    if start.history:
        lines.append(f"History: from {start.history[0].course.position.phase}")
    for title, lists in (("Units", units), ("Centres", centers)):
        lines += [title, *(f"  {power}: {', '.join(own)} ({len(own)})" for power, own in lists.items())]
    if position.dislodged:
        lines.append("Dislodged")
        lines += (f"  {each.unit.power}: {write_unit(each.unit, board)}" for each in position.dislodged)
    if out := [power for power in board.powers if position.is_out(power)]:
        lines.append(f"Eliminated: {', '.join(out)}")
    return [*lines, *(f"Note: {each}" for each in start.notes)]
