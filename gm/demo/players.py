"""What a demo player writes, and the reply that a mail program would make of it."""

from collections.abc import Sequence
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from random import Random

from gm.computer.deals.bargain import answer, overtures
from gm.computer.deals.table import Dealer
from gm.computer.deals.terms import Against, Deal, Peace
from gm.computer.player import LOW_EFFORT, choose_orders
from gm.notation.writing import write_order
from gm.reports.deals import deal_button
from gm.reports.templating import Templates
from gm.rules.units import Power

_POLICY = policy.SMTP.clone(max_line_length=998)


def letter_text(templates: Templates, player: Dealer, others: Sequence[Power]) -> str:
    """Chooses orders that keep a demo player's deals, as a letter. Any press names one of `others`."""
    view, random = player.view, Random(str(player.seed))
    chosen = choose_orders(view, player.seed, LOW_EFFORT, player.past, player.deals)
    orders = [write_order(order, view.board) for each in chosen.values() for order in each]
    return templates.render(
        "demo/letter.txt",
        orders=orders,
        power=view.power,
        other=random.choice(others) if others else None,
        style=random.randrange(12),
        postcard=any(each.options is None for each in view.retreating) and random.random() < 0.5,
    )


def offer_to_take(player: Dealer, offers: Sequence[Deal]) -> Deal | None:
    """Returns the first offer that a demo player finds worth taking."""
    verdicts = (
        answer(player.view, player.seed, LOW_EFFORT, player.past, player.deals, [each]) for each in offers
    )
    return next((deal for deal, verdict in zip(offers, verdicts, strict=True) if verdict.accepts), None)


def press_text(templates: Templates, player: Dealer, computers: Sequence[Power]) -> str | None:
    """Writes a demo player's notice or proposal to one of the computer's powers, if it has any."""
    view, power = player.view, player.view.power or ""
    said = overtures(view, player.seed, LOW_EFFORT, player.past, player.deals, computers)
    if not (stands := said.notices or said.offers):
        return None
    deal = stands[0].deal
    return templates.render(
        "demo/press.txt",
        to=deal.partner_of(power),
        ends=bool(said.notices),
        peace=Peace() in deal.terms and all(isinstance(each, Peace | Against) for each in deal.terms),
        enemy=next((each.power for each in deal.terms if isinstance(each, Against)), None),
        year=deal.last and deal.last.year,
        exact=deal_button(templates, view.board, deal, power).letter,
        style=Random(str(player.seed)).randrange(12),
    )


def reply_to(raw: bytes, sender: str, text: str) -> bytes:
    """Returns a reply to the message `raw`, with `text` typed above the quote, as most people do."""
    original = message_from_bytes(raw, policy=policy.default)
    reply = EmailMessage(_POLICY)
    reply["From"], reply["To"] = sender, original["Reply-To"] or original["From"]
    reply["Subject"] = "Re: " + original["Subject"].removeprefix("Re: ")
    reply["Date"], reply["Message-ID"] = formatdate(), make_msgid(domain=sender.rpartition("@")[2])
    reply["In-Reply-To"] = original["Message-ID"]
    reply["References"] = f"{original['References'] or ''} {original['Message-ID']}".strip()
    body = original.get_body(("plain",))
    quote = "".join(f"> {line}\n" for line in (body.get_content() if body else "").splitlines())
    reply.set_content(f"{text}\n\nOn {original['Date']}, {original['From']} wrote:\n{quote}")
    return reply.as_bytes()
