"""What a results file says, in an order that owes nothing to the order of its rows."""

import datetime
from dataclasses import dataclass

from core.clock import long_date
from venues.results.report import Report


@dataclass(frozen=True)
class Person:
    name: str
    source_id: str | None
    keys: frozenset[str]  # the `name_key` of each name that the file gives them
    line: int  # where they first appear


@dataclass(frozen=True)
class FileGame:
    venue: str
    date: datetime.date | None
    number: int
    report: Report  # its players are positions in `Results.people`
    line: int

    @property
    def label(self) -> str:
        night = f", {long_date(self.date)}" if self.date else ""
        game = f", game {self.number}" if self.number > 1 or not self.date else ""
        return self.venue + night + game


@dataclass(frozen=True)
class Results:
    file_name: str
    venues: list[str]  # by `name_key`, which is the order that they take their slugs in
    people: list[Person]  # by `name_key`, then source id
    games: list[FileGame]  # in playing order
    warnings: list[str]
