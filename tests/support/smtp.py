"""Real SMTP servers on loopback."""

import asyncio
import ssl
import threading
from dataclasses import replace
from email import message_from_bytes, policy
from functools import lru_cache

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from core.settings import Settings


@lru_cache(maxsize=1000)
def _parsed(content):
    return message_from_bytes(content, policy=policy.default)


class Postbox:
    """A running server. `answers` maps a recipient, "MAIL" or "DATA" to a refusal to give."""

    def __init__(self, loop, *, tls=None, login=None, **options):
        self.envelopes, self.answers, self.logins = [], {}, []
        self.connections, self.on_message = 0, lambda: None
        self._loop, self._login, self._tls = loop, login, tls
        self._options = {"hostname": "postbox", "enable_SMTPUTF8": True} | options
        if login:
            self._options |= {"authenticator": self._check, "auth_require_tls": False}
        self.port = 0
        self.start()

    @property
    def url(self):
        return f"smtp://127.0.0.1:{self.port}"

    @property
    def messages(self):
        return [_parsed(envelope.content) for envelope in self.envelopes]

    @property
    def recipients(self):
        return [address for envelope in self.envelopes for address in envelope.rcpt_tos]

    def to(self, address):
        found = zip(self.envelopes, self.messages, strict=True)
        return [message for envelope, message in found if address in envelope.rcpt_tos]

    def start(self):
        listen = self._loop.create_server(self._greet, "127.0.0.1", self.port, ssl=self._tls)
        self._server = asyncio.run_coroutine_threadsafe(listen, self._loop).result()
        self.port = self._server.sockets[0].getsockname()[1]

    def stop(self):
        async def close():
            self._server.close()

        asyncio.run_coroutine_threadsafe(close(), self._loop).result()

    def _greet(self):
        self.connections += 1
        return SMTP(self, loop=self._loop, **self._options)

    def _check(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=self.logins[-1] == self._login, handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if self._login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if "MAIL" not in self.answers:
            envelope.mail_from = address
        return self.answers.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" not in self.answers:
            self.envelopes.append(envelope)
            await self._loop.run_in_executor(None, self.on_message)
        return self.answers.get("DATA", "250 OK")


@pytest.fixture(scope="session")
def smtp_loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield loop
    loop.call_soon_threadsafe(loop.stop)


@pytest.fixture
def postbox(smtp_loop):
    """`postbox(**options)` starts a server that the league does not know of yet."""
    started = []

    def postbox(**options):
        started.append(Postbox(smtp_loop, **options))
        return started[-1]

    yield postbox
    for each in started:
        each.stop()


@pytest.fixture
def use_smtp(app, monkeypatch):
    """`use_smtp(url)` is BARLEAGUE_SMTP_URL, for the site and for any command that is run."""

    def use(url):
        monkeypatch.setenv("BARLEAGUE_SMTP_URL", url)
        server = Settings.from_environment().smtp
        monkeypatch.setitem(app.config, "SETTINGS", replace(app.config["SETTINGS"], smtp=server))

    return use


@pytest.fixture
def smtp(postbox, use_smtp):
    """A plain server that the league's mail goes to. Read `.messages`, or `.to(address)`."""
    server = postbox()
    use_smtp(server.url)
    return server


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """`certificate()` is a server's TLS context, from an authority that this process trusts."""
    trusted = trustme.CA()
    trusted.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def certificate(name="127.0.0.1", authority=trusted):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(context)
        return context

    return certificate
