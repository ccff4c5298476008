"""Saving a file's games, and scoring them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from core.audit import Actor
from core.database import db
from league.imports.ledger import batches, load, note_revisions
from league.imports.models import ImportRun
from league.imports.results import FileGame
from league.seasons.models import Season
from league.standings.rescoring import rescore
from league.standings.totals import score_game
from scoring.facts import Bonus
from scoring.numbers import add_up
from venues.calendar.models import Game
from venues.results.report import Finisher, Report
from venues.results.revisions import record_imported_revisions
from venues.venue import Venue

_FEW_GAMES = 10  # up to here, scoring each game is quicker than rescoring its seasons


@dataclass(frozen=True)
class Step:
    """A game in the file, and what the league has of it. It outlives the read that made it."""

    source: FileGame
    night: date
    game_id: int | None = None
    revision_id: int = 0
    stored: Report | None = None
    why_left_out: str = ""

    def report(self, number_of: Callable[[int], int]) -> Report:
        """The file's result under the league's numbers, keeping the words that a host gave it."""
        stored = self.stored.finishers if self.stored else ()
        labelled = {each.player: each.bonuses for each in stored if each.bonuses}

        def numbered(finisher: Finisher) -> Finisher:
            number, bonuses = number_of(finisher.player), finisher.bonuses
            whole_score = finisher.awarded is not None  # which says nothing of bonuses
            if number in labelled and (whole_score or _worth(labelled[number]) == _worth(bonuses)):
                bonuses = labelled[number]
            return replace(finisher, player=number, bonuses=bonuses)

        report, recap = self.source.report, self.stored.recap if self.stored else ""
        return Report(report.entrants, tuple(map(numbered, report.finishers)), recap)


def save_games(
    by: Actor,
    run: ImportRun,
    steps: Iterable[Step],
    venues: Mapping[str, Venue],
    numbers: Mapping[int, int],
) -> list[Game]:
    saved, reason = [], f"Imported from {run.name}"
    for some in batches(steps):
        known = load(Game, [step.game_id for step in some if step.game_id])
        games = [
            known.get(step.game_id or 0)
            or Game(venue=venues[step.source.venue], date=step.night, number=step.source.number)
            for step in some
        ]
        db.session.add_all(games)
        db.session.flush()
        reports = {g: step.report(numbers.__getitem__) for g, step in zip(games, some, strict=True)}
        action = "imported the result of"
        revisions = record_imported_revisions(by, reports, action=action, reason=reason)
        note_revisions(run, {each.id: each.game_id not in known for each in revisions})
        saved += games
    return saved


def score_games(games: list[Game], seasons: Iterable[Season]) -> None:
    if len(games) <= _FEW_GAMES:
        for game in games:
            score_game(game)
    else:
        for season in seasons:
            rescore(season)


def _worth(bonuses: tuple[Bonus, ...]) -> Decimal:
    return add_up(bonus.points for bonus in bonuses)
