"""Writes a receipt or a result as the daemon would mail it, less the parts that need a game's dates."""

from collections.abc import Sequence

from gm.game.filing import Filed
from gm.game.receipt import Receipt
from gm.reports.layout import as_text
from gm.reports.news import news_of
from gm.reports.receipts import receipt_news
from gm.reports.situation import Situation
from gm.reports.templating import Templates
from gm.rules.orders import Order
from gm.views.memory import seemingly_closed
from gm.views.view import Report


def receipt_body(templates: Templates, receipt: Receipt) -> str:
    """Returns a receipt as its template writes it, before it is laid out as text or HTML."""
    situation = Situation(receipt.view, receipt.filed)
    return templates.render("parts/receipt.txt", receipt=receipt_news(templates, receipt), me=situation)


def receipt_text(templates: Templates, receipt: Receipt) -> str:
    """Returns a receipt as plain text."""
    return as_text(templates, receipt_body(templates, receipt), mailed=False)


def results_text(
    templates: Templates,
    reports: Sequence[Report],
    void: Sequence[Order] = (),
    filed: Filed | None = None,
    over: bool = False,
) -> str:
    """Returns the results, the position and, unless the game is `over`, what is due next, as plain text."""
    news = news_of(templates, reports, void)
    situation = Situation(reports[-1].after, filed, seemingly_closed(reports[-1]))
    names = ("news", "position") if over else ("news", "position", "todo")
    parts = [templates.render(f"parts/{name}.txt", news=news, me=situation) for name in names]
    return as_text(templates, "\n\n".join(parts), mailed=False)
