"""A button as a line of a mail's plain form, and as a mailto: link."""

import json
from dataclasses import dataclass
from urllib.parse import quote

from gm.letters.buttons import Button

MARK = "[button] "


@dataclass(frozen=True, slots=True)
class ReturnAddress:
    """Where the buttons of one mail lead. Some programs keep only a link's address, subject and body."""

    address: str
    game: str
    """As the mail's own subject names it, in brackets. It may be empty."""
    ticket: str

    def link(self, button: Button) -> str:
        subject = " ".join(filter(None, (self.game, button.subject or button.label[:60], self.ticket)))
        # RFC 6068, 5: a line ends in CRLF.
        subject, body = quote(subject, safe=""), quote(button.letter.replace("\n", "\r\n"), safe="")
        return f"mailto:{quote(self.address, safe='@')}?subject={subject}&body={body}"


def write_button(label: str, letter: str, **details: bool | str) -> str:
    """Writes a button as one line of a mail's plain form. Templates know this as `button`."""
    return MARK + json.dumps({"label": " ".join(str(label).split()), "letter": str(letter), **details})


def read_button(line: str) -> Button | None:
    """Reads a line that `write_button` wrote. One that was cut short is no button."""
    try:
        return Button(**json.loads(line.removeprefix(MARK))) if line.startswith(MARK) else None
    except (ValueError, TypeError):
        return None
