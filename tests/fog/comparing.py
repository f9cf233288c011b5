"""One power's whole mail in each of two worlds: quickly, from the game and report layers, or by real post."""

import re
from unittest.mock import patch

from gm.game.carry_over import carried_over
from gm.game.course import Course, run_deadline
from gm.game.options import read_options
from gm.judge.delivery import compose
from gm.reports.news import scene_of
from gm.reports.plain import receipt_text, results_text
from gm.reports.receipts import planned_scene
from gm.reports.templating import Templates
from tests.club import GM, address
from tests.letters.reading import take_letter

TEMPLATES = Templates()


def on_paper(pair, world):
    """The text of each receipt and result, and what its map shows."""
    options, course, mail = read_options(pair.settings), Course(pair.starts[world]), []
    kept = {}
    for step in pair.steps:
        filed = {pair.power: kept}
        for power, text in [*step.others[world].items(), *((pair.power, each) for each in step.own)]:
            taken = take_letter(options, course, power, filed.get(power, {}), text)
            course, filed[power] = taken.course, taken.receipt.filed
            if power == pair.power:
                mail += [receipt_text(TEMPLATES, taken.receipt), repr(planned_scene("", taken.receipt))]
        turn = run_deadline(options, course, filed)
        reports, course = turn.reports(options.variant, pair.power), turn.course
        kept = carried_over(filed[pair.power], turn.outcomes)
        mail += [
            results_text(TEMPLATES, reports, turn.void.get(pair.power, ()), kept),
            repr(scene_of(reports)),
        ]
    return mail


def by_post(club, pair, world):
    with maps_only_for(pair.power):
        start = pair.starts[world]
        players = {power: address(power.replace(" ", "-")) for power in start.board.powers}
        club.start(players=players, at=start, misses=99, **pair.settings)
        for step in pair.steps:
            for power, text in [*step.others[world].items(), *((pair.power, each) for each in step.own)]:
                if text:
                    club.post(players[power], text)
            club.run()
            club.send(GM, "PROCESS")
    return whole_mail(club, players[pair.power])


def maps_only_for(*powers):
    """Saves the time of drawing pictures that are not compared."""

    def only(draw, nothing):
        return lambda scene, templates: draw(scene, templates) if scene.view.power in powers else nothing

    return patch.multiple(
        compose, draw_map=only(compose.draw_map, b""), draw_close_ups=only(compose.draw_close_ups, ())
    )


def whole_mail(club, who):
    """Every byte of every message. Each random identifier is replaced by its order of appearance."""
    seen = {}

    def numbered(found):
        return b"id%d" % seen.setdefault(found[0], len(seen))

    def unfolded(raw):
        # Quoted-printable may break a line inside the picture's identifier.
        return raw.replace(b"=\r\n", b"") if b"quoted-printable" in raw else raw

    identifier = re.compile(
        rb"(?<=[.+<])[npc]?[0-9a-f]{20}\b|(?<=%23g)[a-z2-7]{24}|"
        rb"(?<=\.[pc])[a-z2-7]{16}(?=&)|<\d+(?:\.\d+\.\d+)?@"
    )
    return [identifier.sub(numbered, unfolded(mail.raw)).decode() for mail in club.mails(who)]
