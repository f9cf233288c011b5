"""What a mail is written from, kept so that it can be written again with another deadline."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from functools import cache
from types import SimpleNamespace
from typing import Any
from zoneinfo import ZoneInfo

from gm.judge.post.game_card import GameCard, restored_card
from gm.reports.layout import split_subject
from gm.reports.situation import Situation, sources_of
from gm.reports.templating import Templates
from gm.store.codec import decode, encode
from gm.store.post import Posted


@dataclass(frozen=True, slots=True)
class MailDraft:
    name: str
    """A template, or a phrase that is a whole notice."""
    game: GameCard
    variables: Mapping[str, object]

    def write(self, templates: Templates) -> str:
        if self.name.endswith(".txt"):
            return templates.render(self.name, game=self.game, **self.variables)
        subject, text = split_subject(templates.say(self.name, game=self.game, **self.variables))
        return templates.render("notice.txt", game=self.game, subject=subject, text=text)

    def stored(self) -> str:
        """Writes the draft as JSON, under the names that the templates use."""
        return json.dumps([self.name, self.game, self.variables], separators=(",", ":"), default=_plain)

    @classmethod
    def restored(cls, text: str, deadline: datetime | None) -> "MailDraft":
        """Reads a stored draft, and gives it another deadline."""
        name, game, variables = json.loads(text, object_hook=_value)
        card = {field: getattr(game, field) for field in _fields_of(GameCard) if hasattr(game, field)}
        return cls(name, replace(restored_card(card), deadline=deadline), variables)


def fill_in(templates: Templates, mail: Posted, **variables: str) -> None:
    """Writes an unsent mail again from its draft, with some more variables."""
    name, game, known = json.loads(mail.draft or "")
    mail.draft = json.dumps([name, game, known | variables], separators=(",", ":"))
    draft = MailDraft.restored(mail.draft, mail.deadline and mail.deadline.astimezone(ZoneInfo(mail.zone)))
    mail.subject, mail.body = split_subject(draft.write(templates))


class _Restored(SimpleNamespace):
    """A value that a template cannot tell from the one that was stored."""

    def __init__(self, text: str, values: dict[str, object]) -> None:
        super().__init__(**values)
        self._text = text

    def __str__(self) -> str:
        return self._text


def _plain(value: Any) -> object:
    """Writes a value that JSON has no form for. No power or variable has a name that begins with $."""
    match value:
        case datetime():
            return {"$time": value.isoformat()}
        case timedelta():
            return {"$seconds": value.total_seconds()}
        case Situation():
            return {"$situation": encode(sources_of(value))}
    kind: type = type(value)
    plain = {name: getattr(value, name) for name in _fields_of(kind)}
    plain["$text"] = str(value) if "__str__" in vars(kind) else ""
    return plain


@cache
def _fields_of(kind: type) -> list[str]:
    return [each.name for each in fields(kind)]


def _value(plain: dict[str, Any]) -> object:
    match plain:
        case {"$time": text}:
            return datetime.fromisoformat(text)
        case {"$seconds": seconds}:
            return timedelta(seconds=seconds)
        case {"$situation": text}:
            return Situation(*decode(text))
        case {"$text": text, **values}:
            return _Restored(text, values)
    return plain
