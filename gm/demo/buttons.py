"""The buttons in a mail's HTML, and the letter that a mail program makes of one."""

import re
from dataclasses import dataclass
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import parse_qs, unquote, urlsplit

from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer


@dataclass(frozen=True, slots=True)
class Opened:
    """A letter as a mailto: link opens it."""

    to: str
    subject: str
    body: str

    @classmethod
    def by(cls, link: str) -> "Opened":
        parts = urlsplit(link)
        fields = {name: values[0] for name, values in parse_qs(parts.query).items()}
        return cls(
            unquote(parts.path), fields.get("subject", ""), fields.get("body", "").replace("\r\n", "\n")
        )

    def sent_by(self, sender: str) -> bytes:
        """Returns the message, from a program that keeps nothing of a link but these three."""
        message = EmailMessage(policy.SMTP)
        message["From"], message["To"], message["Subject"] = sender, self.to, self.subject
        message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=sender.rpartition("@")[2])
        message.set_content(self.body)
        return message.as_bytes()


def buttons_in(html: str) -> dict[str, Opened]:
    """Returns the letter that each button opens, by its label."""
    page = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("a", href=re.compile("^mailto:")))
    return {re.sub(r"^\d+\. ", "", each.get_text()): Opened.by(str(each["href"])) for each in page("a")}
