"""Makes a message of a row of the outbox. Drawing happens here, outside any transaction that writes."""

import hashlib
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial

from gm.judge.match import Match
from gm.judge.office import Office
from gm.judge.play.history import events_of, history_body, replay_of
from gm.judge.post.outbox import scene_text, stored_scene
from gm.judge.post.reply_tags import message_id, plus_address, references
from gm.judge.post.tickets import make_ticket
from gm.mail.errors import Rejected
from gm.mail.mime.compose import Attachment, Outgoing, compose
from gm.mail.mime.ics import calendar_entry
from gm.reports.buttons import ReturnAddress
from gm.reports.layout import as_html, as_text
from gm.reports.map.front import has_front
from gm.reports.map.png import draw_close_ups, draw_map
from gm.reports.replay import render_replay
from gm.store.codec import Unreadable
from gm.store.database import DATABASE_DOWN
from gm.store.post import Posted
from gm.store.seats import Seat

log = logging.getLogger(__name__)

LARGEST_MAIL = 5_000_000
_GAME = re.compile(r"\[\S+\]")
_UTF8 = {"charset": "utf-8"}
# In characters. Each is tried in turn on a text that is too long.
_CUTS = (400_000, 100_000, 10_000)


class Composer:
    def __init__(self, office: Office) -> None:
        self._office = office
        # A game's mails leave one after another, so what they share is made once.
        self._drawn = lru_cache(maxsize=16)(self._draw)
        self._history = lru_cache(maxsize=6)(self._history_files)

    def compose(self, mail: Posted) -> bytes:
        """Makes the message's bytes, with its map and attachments. Raises Rejected if it cannot."""
        try:
            return next(raw for raw in map(compose, self._versions(mail)) if len(raw) <= LARGEST_MAIL)
        except DATABASE_DOWN:
            raise
        except Exception as error:
            log.exception("Mail out-%d could not be written", mail.id)
            raise Rejected(
                f"the mail could not be written ({type(error).__name__})", permanent=True
            ) from error

    def _versions(self, mail: Posted) -> Iterator[Outgoing]:
        """Yields the whole mail, and then ever smaller ones, which say what they leave out."""

        def without(what: str) -> str:
            return self._office.templates.render("parts/too_large.txt", what=what)

        body = mail.body
        if mail.with_history and mail.game_id:
            addresses, has_views = self._history_terms(mail)
            files = partial(self._history, mail.game_id, mail.created, addresses)
            yield self._outgoing(mail, body, files())
            noted = f"{without('views')}\n\n{body}" if has_views else body
            if has_views:
                yield self._outgoing(mail, noted, files(with_views=False))
            yield self._outgoing(
                mail, f"{without('press')}\n\n{noted}", files(with_views=False, with_press=False)
            )
            body = f"{without('files')}\n\n{body}"
        yield self._outgoing(mail, body)
        for most in (each for each in _CUTS if each < len(body)):
            # The end begins with a whole line, or somebody's words could pass for the judge's.
            start, end = body[: most // 2], body[-most // 2 :].partition("\n")[2]
            yield self._outgoing(mail, f"{start}\n\n{without('text')}\n\n{end}")

    def _outgoing(self, mail: Posted, body: str, history: tuple[Attachment, ...] = ()) -> Outgoing:
        judge, templates = self._office.config.judge, self._office.templates
        title, pictures = self._pictures(mail.scene) if mail.scene else ("", {})
        cids = {name: f"{name}.{mail.nonce}@pbem-gm" for name in pictures}
        files = [Attachment(f"{name}.png", "image/png", pictures[name], cids[name]) for name in pictures]
        close_ups = [cid for name, cid in cids.items() if name != "map"]
        game = _GAME.search(mail.subject)
        back = ReturnAddress(judge.address, game[0] if game else "", make_ticket(self._office, mail))
        return Outgoing(
            sender=judge.address,
            sender_name=mail.sender_name or judge.name,
            to=mail.to,
            subject=mail.subject,
            message_id=message_id(mail, judge.address),
            date=mail.created,
            text=as_text(templates, body),
            html=as_html(templates, mail.subject, body, cids.get("map"), title, close_ups, back),
            reply_to=plus_address(judge.address, mail.tag) if mail.tag and judge.plus_addressing else None,
            in_reply_to=mail.in_reply_to,
            references=references(mail, judge.address),
            is_reply=mail.is_reply,
            attachments=(*files, *self._calendar(mail), *history),
        )

    def _pictures(self, stored: str) -> tuple[str, dict[str, bytes]]:
        """Returns a scene's title, and its pictures by name. A receipt has the close-ups alone."""
        try:
            scene = stored_scene(stored)
        except Unreadable:
            log.exception("A map could not be read, so the mail goes without it")
            return "", {}
        close_ups = enumerate(self._drawn(stored, close=True) if has_front(scene) else (), 1)
        pictures = {"close-up" if number == 1 else f"close-up-{number}": each for number, each in close_ups}
        if scene.is_receipt and pictures:
            return scene.title, pictures
        if not scene.view.blind:
            # An open board is the same for all, so its picture is drawn once.
            scene = replace(scene, view=replace(scene.view, power=None, out=False))
        if whole := self._drawn(scene_text(scene), close=False):
            pictures["map"] = whole[0]
        return scene.title, pictures

    def _draw(self, stored: str, close: bool) -> tuple[bytes, ...]:
        """Returns a scene's close-ups, or else its whole map."""
        try:
            scene, templates = stored_scene(stored), self._office.templates
            return draw_close_ups(scene, templates) if close else (draw_map(scene, templates),)
        except Exception:
            log.exception("A map could not be drawn, so the mail goes without it")
            return ()

    def _calendar(self, mail: Posted) -> Iterator[Attachment]:
        if mail.deadline and mail.deadline_for:
            address = self._office.config.judge.address
            uid = hashlib.sha256(f"{address} {mail.deadline_for}".encode()).hexdigest()[:32] + "@pbem-gm"
            summary = self._office.templates.say("parts/deadline.calendar", what=mail.deadline_for)
            # Minutes since 1970 make a later mail's entry replace an earlier one's.
            sequence = int(mail.created.timestamp() // 60)
            entry = calendar_entry(uid, summary, mail.deadline, mail.created, sequence, organizer=address)
            # Thunderbird shows any text/calendar as an invitation above the mail, with or without a METHOD.
            yield Attachment("deadline.ics", "application/ics", entry)

    def _history_terms(self, mail: Posted) -> tuple[bool, bool]:
        """Returns whether the reader gets addresses, and whether the replay has a view for each power."""
        with self._office.database.reading() as session:
            seat = session.get_one(Seat, mail.seat_id)
            match = Match.numbered(self._office, session, seat.game_id)
            return match.disclosure(seat).addresses, match.public.had_fog

    def _history_files(
        self,
        game_id: int,
        _ended: datetime,
        addresses: bool,
        with_views: bool = True,
        with_press: bool = True,
    ) -> tuple[Attachment, ...]:
        templates = self._office.templates
        with self._office.database.reading() as session:
            match = Match.numbered(self._office, session, game_id)
            replay = replay_of(match, addresses=addresses)
            true = events_of(match, match.public) if match.finished else []
        if not with_views:
            replay = replace(replay, perspectives=replay.perspectives[:1])
        files = []
        if true:
            text = as_text(templates, history_body(templates, true), mailed=False).encode()
            files.append(Attachment(f"{replay.name}-history.txt", "text/plain", text, parameters=_UTF8))
        try:
            page = render_replay(templates, replay if with_press else replace(replay, press=())).encode()
            files.append(Attachment(f"{replay.name}-replay.html", "text/html", page, parameters=_UTF8))
        except Exception:
            log.exception("The replay of %s could not be made, so the mail goes without it", replay.name)
        return tuple(files)
