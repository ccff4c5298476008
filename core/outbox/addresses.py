"""E-mail addresses and host names, as SMTP spells them."""

import re

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~\xa1-\U0010ffff-]+"
_LABEL = r"[A-Za-z0-9_\xa1-\U0010ffff-]{1,63}"
_DOMAIN = rf"(?:{_LABEL}\.)*(?![0-9]+$){_LABEL}"


def is_domain(text: str) -> bool:
    return len(text) <= 253 and text.isprintable() and bool(re.fullmatch(_DOMAIN, text))


def smtp_address(address: str) -> str | None:
    """In ASCII where the address has such a spelling. None if mail cannot be sent to it."""
    local, _, domain = address.rpartition("@")
    # A reader would take "=?" for the start of an encoded word, and see another address.
    plain = re.fullmatch(rf"{_ATOM}(\.+{_ATOM})*", local) and "=?" not in local
    if not (plain and local.isprintable() and is_domain(domain) and len(address) <= 254):
        return None
    return f"{local}@{ascii_domain(domain) or domain}"


def ascii_domain(domain: str) -> str | None:
    try:
        encoded = domain.lower().encode("idna")
        # Python has the older IDNA, which turns straße.de into somebody else's strasse.de.
        same = domain.isascii() or encoded.decode("idna") == domain.lower()
    except UnicodeError:
        return None
    return encoded.decode() if same else None
