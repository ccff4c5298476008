"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import request
from sqlalchemy import Select, func, select

from core.database import db

T = TypeVar("T")
PAGE_SIZE = 50


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    pages: int
    total: int


def page_of(items: Sequence[T], size: int = PAGE_SIZE) -> Page[T]:
    number, pages = _asked_for(len(items), size)
    return Page(items[(number - 1) * size : number * size], number, pages, len(items))


def page_of_query(query: Select[T], size: int = PAGE_SIZE) -> Page[T]:
    total = db.session.scalar(select(func.count()).select_from(query.order_by(None).subquery()))
    number, pages = _asked_for(total or 0, size)
    items = db.session.scalars(query.offset((number - 1) * size).limit(size)).all()
    return Page(items, number, pages, total or 0)


def _asked_for(total: int, size: int) -> tuple[int, int]:
    """The nearest page that exists, and how many there are."""
    pages = max(1, -(-total // size))
    return min(max(request.args.get("page", 1, type=int), 1), pages), pages
