"""One visitor, on loopback, who waits for each answer."""

import json
import re
import time
from email.message import Message
from http.client import HTTPConnection
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from bench.storing import PASSWORD
from core.tokens import new_token

LOOPBACK = "127.0.0.1"


class Unexpected(Exception):
    """A figure for an error page would mean nothing."""


class Answer(NamedTuple):
    status: int
    body: bytes
    seconds: float
    headers: Message


class Client:
    def __init__(self, port: int, email: str | None = None) -> None:
        self._headers: dict[str, str] = {}
        self._port, self._cookie, self._token = port, "", ""
        self._connection, self._used_at = HTTPConnection(LOOPBACK, port, timeout=300), 0.0
        if email:
            page = self.get("/login").body.decode()
            self._token = re.findall(r'name="csrf_token"[^>]* value="([^"]+)"', page)[0]
            self.submit("/login", email=email, password=PASSWORD)

    def get(self, path: str) -> Answer:
        answer = self.ask("GET", path)
        if answer.status == 302:  # as from a venue's standings to the league's one board
            return self.get(answer.headers["Location"])
        return _expect(200, path, answer)

    def submit(self, path: str, **fields: object) -> Answer:
        form = urlencode({"key": new_token(), **fields})
        return _expect(303, path, self.ask("POST", path, form, "application/x-www-form-urlencoded"))

    def upload(self, path: str, text: str) -> Answer:
        file = FileStorage(BytesIO(text.encode()), "upload")
        boundary, form = encode_multipart({"key": new_token(), "file": file})
        kind = f'multipart/form-data; boundary="{boundary}"'
        return _expect(200, path, self.ask("POST", path, form.decode(), kind))

    def send(self, path: str, **fields: object) -> Any:
        """As a host's phone does."""
        payload = json.dumps({"key": new_token(), **fields})
        return json.loads(_expect(200, path, self.ask("POST", path, payload)).body)

    def ask(self, method: str, path: str, body: str = "", kind: str = "application/json") -> Answer:
        headers = self._headers | ({"Cookie": self._cookie} if self._cookie else {})
        if method == "POST":
            headers |= {"Content-Type": kind, "X-CSRFToken": self._token}
        if time.perf_counter() - self._used_at > 5:
            self._connection.close()  # the server may have hung up, so call again
        began = time.perf_counter()
        self._connection.request(method, path, body.encode() or None, headers)
        response = self._connection.getresponse()
        content, self._used_at = response.read(), time.perf_counter()
        if cookie := response.getheader("Set-Cookie"):
            self._cookie = cookie.partition(";")[0]
        return Answer(response.status, content, self._used_at - began, response.headers)


def _expect(status: int, path: str, answer: Answer) -> Answer:
    if answer.status != status:
        raise Unexpected(f"{path} answered {answer.status}: {answer.body[:300]!r}")
    return answer
