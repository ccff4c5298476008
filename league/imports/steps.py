"""One game of a file, beside what the league has of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from league.imports.results import FileGame
from scoring.facts import Bonus
from scoring.numbers import ONE, add_up
from venues.results.report import Finisher, Report


@dataclass(frozen=True)
class KnownGame:
    id: int
    version: int
    multiplier: Decimal = ONE
    counts: bool = True
    revision_id: int | None = None  # the current one, which may be void
    revision_number: int = 0


@dataclass(frozen=True)
class Step:
    """It outlives the read that made it."""

    source: FileGame
    night: date
    game: KnownGame | None = None
    stored: Report | None = None
    why_left_out: str = ""

    @property
    def revision_id(self) -> int:
        return (self.game and self.game.revision_id) or 0

    def report(self, number_of: Callable[[int], int]) -> Report:
        """The file's result under the league's numbers, keeping the words that a host gave it."""
        stored = self.stored.finishers if self.stored else ()
        labelled = {each.player: each.bonuses for each in stored if each.bonuses}
        # A file that says nothing of a deal leaves it, for as long as its players are on top.
        given = {
            number_of(e.player): e.icm_chips for e in self.source.report.finishers if e.icm_chips
        }
        chips = given or {each.player: each.icm_chips for each in stored if each.icm_chips}

        def numbered(its: Finisher) -> Finisher:
            number, bonuses = number_of(its.player), its.bonuses
            whole_score = its.awarded is not None  # which says nothing of bonuses
            if number in labelled and (whole_score or _worth(labelled[number]) == _worth(bonuses)):
                bonuses = labelled[number]
            money = its.buy_in_cents, its.paid_cents, its.rebuys, chips.get(number)
            return Finisher(
                number, its.place, its.knockouts, its.guest, bonuses, its.awarded, *money
            )

        report, recap = self.source.report, self.stored.recap if self.stored else ""
        report = Report(report.entrants, tuple(map(numbered, report.finishers)), recap)
        if chips and not report.stacks:
            by_place = tuple(replace(each, icm_chips=None) for each in report.finishers)
            return replace(report, finishers=by_place)
        return report


def _worth(bonuses: tuple[Bonus, ...]) -> Decimal:
    return add_up(bonus.points for bonus in bonuses)
