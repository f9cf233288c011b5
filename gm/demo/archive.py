"""Saves the demo's mail: each message as .eml, and pages to read it in a browser."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage, Message
from mimetypes import guess_extension
from pathlib import Path
from urllib.parse import quote, unquote

from gm.demo.buttons import Opened, buttons_in
from gm.demo.server import Delivery
from gm.errors import UserError
from gm.reports.templating import Templates

_OUR_FILE_NAME = re.compile(r"\d{4,}-(?:to|from)-[\w.-]+")
_OUR_INDEX = b'<meta name="generator" content="pbem-gm demo">'
_OUR_JUDGE = re.compile(r"\bjudge(?:\+\S+)?@example\.net\b")
_PICTURE_LINK = re.compile(r"""(?<=src=["'])cid:([^"']+)""")
_HEADERS = ("From", "To", "Date")


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """One message in the index page. `files` are its attachments, without the pictures in its text."""

    name: str
    who: str
    from_judge: bool
    subject: str
    files: list[str]
    headers: dict[str, str]
    buttons: dict[str, Opened]


class Archive:
    """The demo's output folder. Opening it deletes what an earlier run wrote there, and nothing else."""

    def __init__(self, folder: Path, templates: Templates) -> None:
        self._folder, self._pages, self._templates = folder, folder / "pages", templates
        self._entries: list[IndexEntry] = []
        earlier = earlier_files(folder)
        try:
            self._pages.mkdir(parents=True, exist_ok=True)
            for file in earlier:
                file.unlink()
        except OSError as error:
            raise UserError(f"--out: {folder} cannot be written: {error.strerror}.") from None

    @property
    def count(self) -> int:
        return len(self._entries)

    def add(self, delivery: Delivery) -> None:
        """Saves a message as .eml, and as a page with the judge's pictures and attachments beside it."""
        message = message_from_bytes(delivery.raw, policy=policy.default)
        from_judge = "Auto-Submitted" in message
        address = delivery.to if from_judge else delivery.sender
        who = re.sub(r"[^\w-]", "", address.partition("@")[0], flags=re.ASCII)[:40]
        name = f"{self.count + 1:04}-{'to' if from_judge else 'from'}-{who or 'nobody'}"
        (self._folder / f"{name}.eml").write_bytes(delivery.raw)
        if from_judge:
            page, files = self._save_parts(name, message)
        else:
            page, files = self._templates.render("demo/page.html", text=_body(message, "plain")), []
        (self._pages / f"{name}.html").write_text(page, encoding="utf-8")
        headers = {each: str(message[each]) for each in _HEADERS if each in message}
        subject, buttons = str(message["Subject"] or ""), buttons_in(page) if from_judge else {}
        self._entries.append(IndexEntry(name, who, from_judge, subject, files, headers, buttons))

    def finish(self) -> Path:
        """Writes the index page, and returns its path."""
        index = self._folder / "index.html"
        replays = (file for each in self._entries for file in each.files if file.endswith("-replay.html"))
        page = self._templates.render("demo/index.html", entries=self._entries, replay=next(replays, None))
        index.write_text(page, encoding="utf-8")
        return index

    def _save_parts(self, name: str, message: EmailMessage) -> tuple[str, list[str]]:
        """Saves a message's files. Returns its HTML, which shows the pictures among them, and the others."""
        page, pictures, files = _body(message, "html"), {}, []
        shown = set(map(unquote, _PICTURE_LINK.findall(page)))
        for file, part in _parts(name, message):
            (self._pages / file).write_bytes(_content(part))
            if (cid := str(part.get("Content-ID", "")).strip("<> ")) in shown:
                pictures[cid] = quote(file)
            else:
                files.append(file)
        return _PICTURE_LINK.sub(lambda link: pictures.get(unquote(link[1]), link[0]), page), files


def earlier_files(folder: Path) -> list[Path]:
    """Lists what an earlier demo wrote in a folder, in an order in which it is safe to delete.

    Raises UserError if anything else there has a name that the demo might use.
    """
    index, pages = folder / "index.html", folder / "pages"
    try:
        listed = index.read_bytes() if index.is_file() else b""
        indexes = [index] if _OUR_INDEX in listed[:1000] else []
        letters = [each for each in folder.glob("*.eml") if _OUR_FILE_NAME.fullmatch(each.name)]
        ours = set(indexes)
        for letter in filter(Path.is_file, letters):
            message = message_from_bytes(letter.read_bytes())
            is_listed = indexes and f'"{letter.name}"'.encode() in listed
            # A run that was killed left no index, but its mail is all to or from the demo's judge.
            if is_listed or _OUR_JUDGE.search(f"{message['From']} {message['To']}"):
                ours |= {letter, pages / f"{letter.stem}.html"}
                ours |= {pages / file for file, _ in _parts(letter.stem, message)}
        found = [each for each in sorted(pages.glob("*")) if _OUR_FILE_NAME.fullmatch(each.name)]
        found += [*sorted(letters), *([index] if index.exists() or index.is_symlink() else [])]
        foreign = [each for each in found if each not in ours or each.is_symlink() or each.is_dir()]
    except OSError as error:
        raise UserError(f"--out: {error.filename} cannot be read: {error.strerror}.") from None
    if foreign:
        raise UserError(
            f"--out: the demo did not write {foreign[-1]}, and will not risk overwriting it. "
            "Choose another folder with --out, or move that file."
        )
    return found


def _parts(name: str, message: Message) -> Iterator[tuple[str, Message]]:
    """Yields a message's pictures and attachments, each with a file name of its own."""
    taken = set()
    for number, part in enumerate(message.walk()):
        filename = part.get_filename()
        if not filename and part.get_content_maintype() == "image":
            filename = f"picture{guess_extension(part.get_content_type()) or ''}"
        if filename:
            filename = re.sub(r"[^\w.-]", "_", filename)
            yield f"{name}-{number}-{filename}" if filename in taken else f"{name}-{filename}", part
            taken.add(filename)


def _body(message: EmailMessage, subtype: str) -> str:
    body = message.get_body((subtype,))
    return _content(body).decode(errors="replace") if body else ""


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""
