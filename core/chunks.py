"""A long run of things, some at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def chunks(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Databases limit a statement's parameters. It reads no further than each chunk."""
    rest = iter(items)
    while some := list(islice(rest, size)):
        yield some
