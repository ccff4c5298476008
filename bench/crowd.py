"""Many visitors at once. They cost little, so that the server is what gets measured."""

import asyncio
import itertools
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from bench.client import LOOPBACK

_REQUEST = b"GET %s HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n%s\r\n"
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_ETAG = re.compile(rb"etag: ([^\r]+)", re.IGNORECASE)


@dataclass
class Tally:
    answers: int = 0
    errors: int = 0
    last: dict[str, tuple[bytes, bytes]] = field(default_factory=dict)  # head and body, by path


class _Line:
    """One connection, kept open."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    async def get(self, path: str, tally: Tally, etag: bytes = b"") -> bytes:
        """Returns the answer's ETag."""
        known = b"If-None-Match: %s\r\n" % etag if etag else b""
        self.writer.write(_REQUEST % (path.encode(), known))
        head = await self.reader.readuntil(b"\r\n\r\n")
        status, length, tag = int(head[9:12]), _LENGTH.search(head), _ETAG.search(head)
        body = await self.reader.readexactly(int(length[1]) if length and status != 304 else 0)
        tally.last[path] = head, body
        tally.answers += 1
        tally.errors += status not in (200, 302, 304)
        return tag[1] if tag else b""


def flood(ports: Sequence[int], paths: Sequence[str], seconds: float, visitors: int) -> Tally:
    """Each goes round the paths from a start of its own, and asks as soon as it has an answer.

    With no `seconds`, they keep on until every one of them has been round once.
    """
    tally, servers, laps = Tally(), itertools.cycle(ports), [0] * visitors

    async def visit(visitor: int, until: float) -> None:
        start = visitor * len(paths) // visitors
        line = _Line(*await asyncio.open_connection(LOOPBACK, next(servers), limit=2**20))
        for turn in itertools.count():
            laps[visitor] = turn // len(paths)
            if time.monotonic() >= until and (seconds or all(laps)):
                break
            await line.get(paths[(start + turn) % len(paths)], tally)
        line.writer.close()

    async def everyone() -> None:
        until = time.monotonic() + seconds
        await asyncio.gather(*(visit(n, until) for n in range(visitors)))

    asyncio.run(everyone())
    return tally


def visit_once(ports: Sequence[int], paths: Sequence[str]) -> Tally:
    """A visitor for each path, all at the same moment."""
    tally, servers = Tally(), itertools.cycle(ports)

    async def visit(path: str) -> None:
        line = _Line(*await asyncio.open_connection(LOOPBACK, next(servers), limit=2**20))
        await line.get(path, tally)
        line.writer.close()

    async def everyone() -> None:
        await asyncio.gather(*map(visit, paths))

    asyncio.run(everyone())
    return tally


def poll(port: int, paths: Sequence[str], seconds: float, every: float) -> Tally:
    """A screen for each path, which asks at intervals whether it has changed."""
    tally = Tally()

    async def screen(path: str, due: float, until: float) -> None:
        etag = b""
        try:
            line = _Line(*await asyncio.open_connection(LOOPBACK, port))
            while due < until:
                await asyncio.sleep(due - time.monotonic())
                etag = await asyncio.wait_for(line.get(path, tally, etag), 10)
                due = max(due + every, time.monotonic())
            line.writer.close()
        except (OSError, EOFError):
            tally.errors += 1

    async def everyone() -> None:
        now, gap = time.monotonic(), every / len(paths)
        screens = (screen(path, now + n * gap, now + seconds) for n, path in enumerate(paths))
        await asyncio.gather(*screens)

    asyncio.run(everyone())
    return tally
