"""Editing the position, and undoing an edit."""

from datetime import datetime

from gm.game.editing import Edit, lapsed_orders
from gm.game.filing import Filed
from gm.judge.commands.request import Request
from gm.judge.match import Match
from gm.judge.play.imported import edit_start, pending_import_round
from gm.judge.play.remembered import remembered_situation
from gm.judge.play.schedule import deadline_after, has_sent, phase_length
from gm.judge.play.vacancies import announce_vacancies
from gm.judge.post.outbox import Extras, post
from gm.judge.post.recipients import gather_audience
from gm.letters.blocks.masters import is_plain_edit
from gm.letters.verbs import Command
from gm.notation.samples import samples_of
from gm.notation.writing import write_order
from gm.positions.editing import BadEdit, make_edit, split_edits
from gm.reports.edits import edit_lines
from gm.reports.map.scene import Scene
from gm.reports.situation import sources_of
from gm.rules.phase import Stage, Step
from gm.rules.units import Power
from gm.store.games import Status
from gm.store.rounds import Round
from gm.store.seats import Readiness, Seat
from gm.views.view import EditReport, View


def edit(request: Request, command: Command) -> None:
    """Makes all of a command's edits or none, and tells each player what they can see of them."""
    match = request.match
    request.edit_refused = True
    if match.finished or not (match.started or match.game.first_course):
        raise request.refusal("master/editing.not_under_way")
    if request.power and not is_plain_edit(command):
        raise request.refusal("master/table.edit_or_order")
    if not request.disclosure.whole_board:
        raise request.refusal("master/editing.you_play")
    if request.intended.overtaken:
        raise request.refusal("master/editing.too_late", phase=str(request.intended.overtaken))
    lines = split_edits(f"{command.argument}\n{command.body}")
    if not lines:
        raise request.refusal("master/editing.no_edits", words=samples_of(request.match.board).commands)
    played = match.played_rounds() if match.course.position.dislodged else []
    moves = played[-1].played.outcomes[-1] if played and played[-1].played else None
    try:
        made = make_edit(match.course.position, lines, moves)
    except BadEdit as bad:
        raise request.refusal("master/editing.refused", line=bad.line[:200], cause=bad.cause[:300]) from None
    if made.after == made.before:
        raise request.refusal("master/editing.no_change")
    if not match.started:
        _need_same_seats(request, made)
    request.edit_refused = False
    match.record(request.who, f"edited {made.before.phase}: {'; '.join(made.lines)}")
    if match.started:
        _change_position(request, made, undone=False)
    else:
        edit_start(match, made)
        _answer(request, made, {}, moved=False, undone=False)


def edited_round(match: Match) -> Round | None:
    """Returns the round whose last edit a rollback would undo, if there is one."""
    current = match.round if match.started else pending_import_round(match)
    return current if current and current.edits and not match.finished else None


def undo_edit(request: Request, edited: Round, reason: str) -> None:
    """Takes back a round's last edit. Orders that it had taken off the file stand again."""
    match, last = request.match, edited.edits[-1]
    change = Edit(last.lines, last.after, last.before)
    if match.started:
        _change_position(request, change, undone=True, reason=reason)
    else:
        _need_same_seats(request, change)
        edited.undo_edit()
        match.game.begin_at(edited.course)
        _answer(request, change, {}, moved=False, undone=True)
    match.record(request.who, f"undid the edit of {last.before.phase}: {'; '.join(last.lines)}")


def _need_same_seats(request: Request, change: Edit) -> None:
    """Refuses to change which powers a forming game has, since players may have joined for them."""
    if change.before.survivors != change.after.survivors:
        raise request.refusal("master/editing.other_powers")


def _change_position(request: Request, change: Edit, undone: bool, reason: str = "") -> None:
    match, current = request.match, request.match.round
    course, had = match.course, match.all_filed()
    sent = [seat.plays for seat in match.players if seat.plays and has_sent(match, seat.plays, seat)]
    if undone:
        current.undo_edit()
    else:
        current.make_edit(change)
    match.game.end_silence()
    reopened, old = current.grace_from is not None, _give_time(match)
    lapsed = {
        power: _lapsed(match, power, filed, course.view(match.options, power)) for power, filed in had.items()
    }
    for seat in gather_audience(match):
        reader = match.disclosure(seat)
        report = EditReport(reader.view(course), reader.view(match.course))
        if seat is request.seat and not seat.plays:
            continue
        # In the fog, a player whose View is the same does not learn that there was an edit.
        if reader.whole_board or report.before != report.after:
            if seat.plays:
                current.ask_again(seat.plays, has_sent=seat.plays in sent)
            _tell(match, seat, report, lapsed.get(seat.plays or "", []), old, undone, reason)
        elif old:
            extras = Extras(calendar=True)
            post(match, seat, "notices/deadlines.moved", extras, old=old, reason="", reopened=reopened)
    announce_vacancies(match, [each for each in change.after.survivors if change.before.is_out(each)])
    _answer(request, change, lapsed, moved=old is not None, undone=undone)


def _give_time(match: Match) -> datetime | None:
    """Ends any grace, and leaves at least half of the phase's time. Returns the old deadline if it moved.

    This goes by the clock alone, so that in the fog it tells nothing of whom the edit touched.
    """
    current, half = match.round, phase_length(match) / 2
    old, in_grace = current.deadline or match.now, current.grace_from is not None
    current.end_grace()
    current.plan_early_run(None)
    if match.game.status != Status.PLAYING or (old - match.now >= half and not in_grace):
        return None
    current.move_deadline(max(old, deadline_after(match, half)), match.now)
    return old


def _lapsed(match: Match, power: Power, had: Filed, before: View) -> list[str]:
    orders = lapsed_orders(had, before, match.filed(power), match.view(power))
    return [write_order(order, match.board) for order in orders]


def _tell(
    match: Match,
    seat: Seat,
    report: EditReport,
    lapsed: list[str],
    old: datetime | None,
    undone: bool,
    reason: str,
) -> None:
    """Mails a seat what it sees of an edit. Its READY and its vote were for another position, and lapse."""
    was_ready, had_voted = seat.ready, seat.vote is not None
    if was_ready:
        seat.set_readiness(Readiness.UNSAID, match.now.replace(microsecond=0))
    if had_voted:
        seat.set_vote(None, match.now.replace(microsecond=0))
    me = remembered_situation(match, match.disclosure(seat))
    post(
        match,
        seat,
        "edited.txt",
        Extras(Scene(str(match.phase), sources_of(me)[0]), calendar=old is not None),
        me=me,
        changes=edit_lines(match.office.templates, report),
        lapsed=lapsed,
        was_ready=was_ready,
        had_voted=had_voted,
        old=old,
        undone=undone,
        reason=reason,
    )


def _answer(
    request: Request, change: Edit, lapsed: dict[Power, list[str]], moved: bool, undone: bool
) -> None:
    """Tells the GM what changed, and what may not be as they meant. One who plays sees only their part."""
    match, reader = request.match, request.disclosure
    report = change.report(reader.variant, reader.power)
    request.say(
        "master/editing.done",
        changes=edit_lines(match.office.templates, report) if report else [],
        lapsed={power: each for power, each in lapsed.items() if each} if reader.everything else {},
        moved=moved,
        undone=undone,
    )
    view = reader.view(match.course)
    request.scene = Scene(str(match.phase), view)
    if reader.whole_board and not undone:
        _caution(request, change)


def _caution(request: Request, change: Edit) -> None:
    before, after = change.before, change.after
    names, standing = after.board.names, after.centers_as_they_stand()
    changed = [at for at in sorted(after.board.centers) if before.centers.get(at) != after.centers.get(at)]
    occupied = [at for at in changed if standing.get(at) != after.centers.get(at)]
    counts = {
        power: (sum(unit.power == power for unit in after.units.values()), after.counts[power])
        for power in after.board.powers
    }
    had = {
        power: sum(unit.power == power for unit in before.units.values()) - before.counts[power]
        for power in after.board.powers
    }
    request.say(
        "master/editing.cautions",
        taken={names[at]: standing[at] for at in occupied} if after.phase.step is Step.FALL_RETREATS else {},
        overstrength={
            power: (units, centers)
            for power, (units, centers) in counts.items()
            if after.phase.stage is Stage.MOVEMENT and units - centers > max(had[power], 0)
        },
        leader=after.winner,
    )
