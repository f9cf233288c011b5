"""A game as its GM sees it: the true position, the seats, and where each order came from."""

from dataclasses import dataclass

from gm.game.filing import Filed
from gm.game.options import unpin_board, unusual_settings
from gm.judge.match import COMPUTER, Match, fold
from gm.judge.play.computer_orders import computer_filings, standing_orders
from gm.judge.play.history import result_of
from gm.judge.play.schedule import missing
from gm.judge.post.game_card import card_of
from gm.judge.status.attention import attention
from gm.notation.conditions import Conditional
from gm.notation.writing import write_entries
from gm.positions.listing import list_position
from gm.reports.layout import as_text
from gm.reports.situation import Situation
from gm.rules.orders import Misorder
from gm.rules.units import Power
from gm.store.codec import Unreadable
from gm.store.rounds import Filing, Round
from gm.store.seats import Role
from gm.views.open import open_view


@dataclass(frozen=True, slots=True)
class OrderSource:
    """A letter's part in a power's orders."""

    filing: Filing
    lines: list[str]


def game_json(match: Match) -> dict[str, object]:
    game, course, under_way = match.game, match.course, match.under_way
    deadline = match.round.deadline if under_way else None
    filed = standing_orders(match) if under_way else {}
    return {
        "name": game.name,
        "variant": match.options.variant,
        "status": game.status,
        "phase": match.phase.code,
        "phases": [phase.code for phase in course.phases],
        "deadline": deadline and deadline.isoformat(),
        **list_position(course.position),
        "orders": {
            power: lines for power, each in filed.items() if (lines := _canonical(match, power, each))
        },
        "players": {seat.power: seat.address for seat in match.players if seat.power},
        "names": {seat.power: seat.name for seat in match.players if seat.power and seat.name},
        "unplayed": list(match.unplayed),
        "computers": _computers(match),
        "masters": list(match.masters),
        "missing": list(missing(match)) if under_way else [],
        "attention": attention(match),
        "options": unpin_board(game.settings),
        "ending": game.ending and {"how": game.ending.how, "winners": game.ending.winners},
    }


def list_entry(match: Match) -> dict[str, object]:
    """Describes a game for `gm game list --json`. One that cannot be read has every key, mostly empty."""
    try:
        return game_json(match)
    except Unreadable as error:
        return {
            "name": match.game.name,
            "status": match.game.status,
            **dict.fromkeys(("variant", "phase", "deadline", "ending")),
            **{key: {} for key in ("units", "dislodged", "centers", "orders", "players", "names", "options")},
            **{key: [] for key in ("phases", "missing", "unplayed", "computers", "masters")},
            "attention": [str(error)],
        }


def list_row(match: Match) -> tuple[str, str, str, str, str]:
    """Gives a game's name, status, phase and deadline, and what needs attention, even if it is damaged."""
    try:
        match.session.refresh(
            match.game, ("settings", "ending", "reached", "unplayed", "masters", "computers")
        )
        card, needs = card_of(match, None), "; ".join(attention(match))
    except Unreadable as error:
        return match.game.name, match.game.status, "-", "-", str(error)
    deadline = f"{card.deadline:%a %Y-%m-%d %H:%M %Z}" if card.deadline else "-"
    return card.name, card.status, card.phase, deadline, needs


def game_text(match: Match, with_orders: bool) -> str:
    templates = match.office.templates
    orders = standing_orders(match) if match.under_way and with_orders else {}
    body = templates.render(
        "master/overview.txt",
        game=card_of(match, None),
        settings=unusual_settings(match.game.settings),
        result=result_of(match),
        unplayed=match.unplayed,
        computers=_computers(match),
        masters=match.game.masters,
        attention=attention(match),
        seats=[seat for seat in match.seats if seat.takes_part and seat.role != Role.MASTER],
        me=Situation(open_view(match.course.position, None, match.course.combined))
        if match.started
        else None,
        orders={power: Situation(match.view(power), filed).on_file for power, filed in orders.items()},
    )
    return as_text(templates, body, mailed=False)


def order_sources(match: Match, of: Round, power: Power) -> tuple[list[OrderSource], list[str]]:
    """Returns each letter that gave the power orders in a round, and the orders that stood."""
    view = of.course.view(match.options, power)

    def lines(filed: Filed) -> list[str]:
        return [line for entries in filed.values() for line in write_entries(entries, view)]

    filings = [each for each in match.all_filings(of) if each.power == power]
    if of.id == match.game.round_id and match.under_way and power in match.computers:
        filings = [each for each in filings if each.by_master != COMPUTER]
        filings += (each for each in computer_filings(match) if each.power == power)
    return [OrderSource(each, lines(each.entries)) for each in filings], lines(fold(filings))


def _computers(match: Match) -> list[Power]:
    return [power for power in match.board.powers if power in (*match.game.computers, *match.computers)]


def _canonical(match: Match, power: Power, filed: Filed) -> list[str]:
    """Writes the legal orders for the next deadline. A conditional is one string of several lines."""
    entries = (entry for phase in match.course.phases for entry in filed.get(phase, ()))
    return [
        "\n".join(write_entries([entry], match.view(power))) if isinstance(entry, Conditional) else str(entry)
        for entry in entries
        if not isinstance(entry, Misorder)
    ]
