"""An IMAP and SMTP server in this process, on the loopback address, for the demo and the tests."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self, TypeVar

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

from gm.demo.memory_imap import MemoryImap
from gm.errors import UserError
from gm.judge.office import wall_clock
from gm.mail.errors import MailError

HOST = "127.0.0.1"
_T = TypeVar("_T")

# aiosmtpd logs every command, and warns of its own deprecated field at each login.
logging.getLogger("mail.log").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Delivery:
    """A message that the SMTP server accepted, for one recipient."""

    sender: str
    to: str
    raw: bytes = field(repr=False)


class EmbeddedServer:
    """An IMAP and SMTP server that keeps mail in memory and passes none on.

    Started again, it has the same ports and the same mail.
    `sent` is all that SMTP accepted. `refuse` maps a recipient to a reply, such as "451 later".
    """

    def __init__(
        self,
        accounts: Mapping[str, str],
        clock: Callable[[], datetime] = wall_clock,
        imap_port: int = 0,
        smtp_port: int = 0,
    ) -> None:
        self.imap_port = imap_port
        self.smtp_port = smtp_port
        self.sent: list[Delivery] = []
        self.refuse: dict[str, str] = {}
        self._accounts = dict(accounts)
        self._addresses = {address.lower(): address for address in accounts}
        self._clock = clock
        self._imap = MemoryImap(accounts)
        self._running: tuple[asyncio.AbstractEventLoop, threading.Thread] | None = None
        self._listeners: list[asyncio.Server] = []
        self._transports: set[asyncio.WriteTransport] = set()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> None:
        if self._running:
            return
        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=loop.run_forever, name="embedded-mail", daemon=True)
        self._running = loop, thread
        thread.start()
        try:
            self._run(self._listen())
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if self._running:
            self._run(self._close())
            (loop, thread), self._running = self._running, None
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    def deliver(self, address: str, raw: bytes, when: datetime | None = None, folder: str = "INBOX") -> None:
        """Puts a message in an account's folder, which is made if need be."""
        account = self._account(address)
        if account is None:
            raise MailError(f"the embedded server has no account for {address}")
        appending = self._imap.append(account, folder, raw, when or self._clock())
        if self._running:
            self._run(appending)
        else:
            asyncio.run(appending)

    async def handle_RCPT(self, _: SMTP, __: Session, envelope: Envelope, to: str, options: list[str]) -> str:
        """Accepts a recipient that is not in `refuse`. aiosmtpd calls it."""
        if reply := self.refuse.get(to) or self.refuse.get(to.lower()):
            return reply
        envelope.rcpt_tos.append(to)
        return "250 OK"

    async def handle_DATA(self, _: SMTP, __: Session, envelope: Envelope) -> str:
        """Records a message in `sent`, and puts it in the inbox of each account that it is for."""
        raw = envelope.original_content or b""
        for to in envelope.rcpt_tos:
            if account := self._account(to):
                await self._imap.append(account, "INBOX", raw, self._clock())
            self.sent.append(Delivery(envelope.mail_from or "", to, raw))
        return "250 OK"

    def _account(self, address: str) -> str | None:
        local, _, domain = address.lower().rpartition("@")
        plain = f"{local.partition('+')[0]}@{domain}"
        return self._addresses.get(address.lower()) or self._addresses.get(plain)

    def _run(self, work: Coroutine[Any, Any, _T]) -> _T:
        assert self._running
        return asyncio.run_coroutine_threadsafe(work, self._running[0]).result()

    async def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        imap = _listen_on(self.imap_port)
        self.imap_port = imap.getsockname()[1]
        self._listeners.append(await asyncio.start_server(self._serve_imap, sock=imap))
        smtp = _listen_on(self.smtp_port)
        self.smtp_port = smtp.getsockname()[1]
        self._listeners.append(await loop.create_server(self._smtp_session, sock=smtp))

    async def _serve_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        _register_connection(self._transports, writer.transport)
        await self._imap.serve(reader, writer)

    def _smtp_session(self) -> SMTP:
        return _SmtpSession(
            self._transports,
            self,
            hostname="localhost",
            enable_SMTPUTF8=True,
            authenticator=self._authenticate,
            auth_require_tls=False,
        )

    def _authenticate(
        self, _: SMTP, __: Session, ___: Envelope, method: str, login: LoginPassword
    ) -> AuthResult:
        password = self._accounts.get(login.login.decode(errors="replace"))
        return AuthResult(success=password is not None and password.encode() == login.password, handled=False)

    async def _close(self) -> None:
        while self._listeners:
            self._listeners.pop().close()
        # A connection accepted a moment ago has yet to get its session.
        for _ in range(3):
            await asyncio.sleep(0)
        while self._transports:
            self._transports.pop().abort()
        await asyncio.sleep(0)
        sessions = asyncio.all_tasks() - {asyncio.current_task()}
        for session in sessions:
            session.cancel()
        await asyncio.gather(*sessions, return_exceptions=True)


class _SmtpSession(SMTP):
    # Mail programs break the 1,000 characters of RFC 5321, and real servers let them.
    line_length_limit = 1_000_000

    def __init__(self, transports: set[asyncio.WriteTransport], handler: object, **options: Any) -> None:
        super().__init__(handler, **options)
        self._transports = transports

    def connection_made(self, transport: Any) -> None:
        _register_connection(self._transports, transport)
        super().connection_made(transport)


def _register_connection(transports: set[asyncio.WriteTransport], transport: asyncio.WriteTransport) -> None:
    transports -= {old for old in transports if old.is_closing()}
    transports.add(transport)
    transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _listen_on(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except (OSError, OverflowError):
        raise UserError(f"the embedded server cannot listen on {HOST}:{port}; choose a free port") from None
