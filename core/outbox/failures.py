"""Why a mail did not go, and whose fault that is."""

import re

from core.names import tidy

# Servers give these as a 5xx for the recipient, though no recipient would have done.
_ABOUT_THE_ACCOUNT = re.compile(
    r"relay\w* (access |is )?(denied|not|prohibited)|(unable|permitted|allowed) to relay"
    r"|authenticat|sender address|client host|sending (limit|quota)|\b5\.4\.5\b|not verified",
    re.IGNORECASE,
)
_CLOSING_OR_LOGIN = {421, 530, 534, 535, 538}


class NotSent(Exception):
    """The message is for the office."""


class Deferred(NotSent):
    """This mail may go later."""


class Rejected(NotSent):
    """This mail will never go."""


class ServerFault(NotSent):
    """No mail can go, until the server or our settings for it are put right."""


def in_words(code: int, reply: bytes | str) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return tidy(f"{code} {text}")[:300]


def failure_for(code: int, reply: bytes | str) -> NotSent:
    """For a server's answer to a recipient or to a message."""
    answer = in_words(code, reply)
    if code in _CLOSING_OR_LOGIN or _ABOUT_THE_ACCOUNT.search(answer):
        return ServerFault(f"The server will not take our mail: {answer}")
    if 500 <= code < 600:
        return Rejected(f"The server refused it: {answer}")
    return Deferred(f"The server put it off: {answer}")
