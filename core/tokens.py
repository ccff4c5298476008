"""Random tokens. The database keeps only their digests, so a copy of it opens nothing."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_version() -> int:
    """For caches to compare. A count would come round again, for other content, after a restore."""
    return secrets.randbits(31)
