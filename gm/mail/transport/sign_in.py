"""The OAuth sign-in: a browser brings a code back to a loopback port (RFC 8252), under PKCE (RFC 7636)."""

import queue
import secrets
import threading
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Self
from urllib.parse import parse_qsl

from oauthlib.oauth2 import WebApplicationClient

from gm.mail.errors import LoginFailed, printable_line
from gm.mail.transport.oauth import Tokens
from gm.mail.transport.providers import AUTHORITIES
from gm.mail.transport.settings import OAuthSettings, ServerSettings


class SignIn:
    """One OAuth sign-in, used as a context manager.

    Show `url` to the person, then call `finish` with the address at which their browser ends.
    """

    def __init__(self, oauth: OAuthSettings, server: ServerSettings) -> None:
        self._tokens = Tokens(oauth, server)
        self._state = secrets.token_urlsafe(24)
        self._verifier = secrets.token_urlsafe(64)
        self._redirect_server = _RedirectServer(self._state)
        authority = AUTHORITIES.get(oauth.provider or "")
        host = authority.redirect_host if authority else "127.0.0.1"
        self._redirect_uri = f"http://{host}:{self._redirect_server.server_address[1]}/"
        client = WebApplicationClient(oauth.client_id)
        self.url: str = client.prepare_request_uri(
            oauth.authorize_url,
            redirect_uri=self._redirect_uri,
            scope=list(oauth.scopes),
            state=self._state,
            code_challenge=client.create_code_challenge(self._verifier, "S256"),
            code_challenge_method="S256",
            login_hint=server.user,
            **dict(authority.extras if authority else ()),
        )

    def __enter__(self) -> Self:
        threading.Thread(target=self._redirect_server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._redirect_server.shutdown()
        self._redirect_server.server_close()

    def wait_for_browser(self, seconds: int = 600) -> str:
        """Returns the address to which the browser came back. Raises LoginFailed if none does in time."""
        # On Windows, Ctrl-C does not end one long wait.
        for _ in range(seconds):
            try:
                return self._redirect_server.addresses.get(timeout=1)
            except queue.Empty:
                continue
        raise LoginFailed("no browser came back; if it runs on another machine, use `gm login --paste`")

    def finish(self, address: str) -> None:
        """Exchanges the code in `address` for tokens, and stores them. Raises LoginFailed if refused."""
        answer = _query(address)
        if answer.get("state") != self._state:
            raise LoginFailed("that is not the address at which this sign-in ended; run `gm login` again")
        if "code" not in answer:
            reason = printable_line(f"{answer.get('error', 'no code')} {answer.get('error_description', '')}")
            raise LoginFailed(f"the sign-in was refused: {reason}")
        self._tokens.redeem(answer["code"], self._verifier, self._redirect_uri)


def _query(address: str) -> dict[str, str]:
    return dict(parse_qsl(address.strip().partition("#")[0].partition("?")[2]))


class _RedirectServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, state: str) -> None:
        super().__init__(("127.0.0.1", 0), _RedirectHandler)
        self.state = state
        self.addresses: queue.Queue[str] = queue.Queue()


class _RedirectHandler(BaseHTTPRequestHandler):
    server: _RedirectServer

    def do_GET(self) -> None:
        if _query(self.path).get("state") != self.server.state:
            self.send_error(404)
            return
        self.server.addresses.put(self.path)
        self.send_response(200)
        self.send_header("Content-Type", "text/plain")
        self.end_headers()
        self.wfile.write(b"You can close this page and go back to the terminal.\n")

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, since the request holds the code."""
