"""Where a season stands, for the office's eyes: it names bans and ages."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain
from typing import Literal

from sqlalchemy import func, select
from sqlalchemy.orm import joinedload

from core.database import db
from league.disputes import Dispute, open_disputes
from league.playoffs.eligibility import office_reason
from league.playoffs.fields import projected_fields
from league.playoffs.finding import playoffs_of
from league.playoffs.models import PassedOver, Playoff, Seat
from league.playoffs.planning import playoff_name
from league.playoffs.reasons import board_of
from league.seasons.models import Season
from league.standings.boards import board_name, boards_of
from league.standings.models import ScoringFailure
from league.standings.terms import Terms
from scoring import seats
from scoring.explain import describe_playoffs, describe_points, describe_season
from scoring.rules import Rules
from scoring.rules_file import PRESETS, preset
from venues.calendar.games import WAS_REPORTED
from venues.calendar.models import Game
from venues.players.models import Player
from venues.players.records import players_by_number

Stage = Literal["coming", "running", "ended", "reopened", "closed"]


@dataclass(frozen=True)
class LeftOut:
    player: Player
    board: str
    rank: int
    why: str


@dataclass(frozen=True)
class SeededPlayoff:
    playoff: Playoff
    seats: int
    left_out: list[LeftOut]


@dataclass(frozen=True)
class DraftSeat:
    player: Player
    board: str
    seat: seats.Seat


@dataclass(frozen=True)
class DraftField:
    name: str
    seats: list[DraftSeat]
    left_out: list[LeftOut]


@dataclass(frozen=True)
class LooseEnds:
    missing: list[Game]
    to_come: list[Game]  # tonight's too
    disputes: list[Dispute]
    failures: list[ScoringFailure]


def stage_of(season: Season, today: date) -> Stage:
    if season.closed:
        return "closed"
    if season.reopened_at:
        return "reopened"
    if today < season.starts_on:
        return "coming"
    return "running" if today <= season.ends_on else "ended"


def rules_in_words(rules: Rules) -> dict[str, list[str]]:
    return {
        "Points for a game": describe_points(rules),
        "Standings": describe_season(rules),
        "Playoffs": describe_playoffs(rules),
    }


def presets_in_brief() -> dict[str, list[str]]:
    """Each preset's rules in words, less what all of them say."""
    words = {name: list(chain(*rules_in_words(preset(name)).values())) for name in PRESETS}
    shared = set.intersection(*map(set, words.values()))
    return {name: [line for line in lines if line not in shared] for name, lines in words.items()}


def seeded_playoffs(season: Season) -> list[SeededPlayoff]:
    ours = Playoff.season_id == season.id
    counts = select(Seat.playoff_id, func.count()).join(Playoff).where(ours)
    sizes = dict(db.session.execute(counts.group_by(Seat.playoff_id)).all())
    found = {
        each.id: SeededPlayoff(each, sizes.get(each.id, 0), [])
        for each in playoffs_of(season)
        if each.seeded_at
    }
    passed = select(PassedOver).join(Playoff).where(ours).options(joinedload(PassedOver.venue))
    for each in db.session.scalars(passed.order_by(PassedOver.id)):
        left_out = LeftOut(each.player, board_of(each), each.rank, office_reason(each.why))
        found[each.playoff_id].left_out.append(left_out)
    return list(found.values())


def fields_if_closed(season: Season, today: date) -> list[DraftField]:
    """The fields that closing today would seed."""
    fields = projected_fields(season, today)
    boards = {board.scope: board_name(season, board) for board in boards_of(season)}
    players = players_by_number(
        {seat.player for field in fields.values() for seat in field.seats}
        | {each.player for field in fields.values() for each in field.passed_over}
    )
    return [
        DraftField(
            playoff_name(group, alone=len(fields) == 1),
            [
                DraftSeat(players[seat.player], boards[seat.board] if seat.board else "", seat)
                for seat in field.seats
            ],
            [
                LeftOut(
                    players[each.player], boards[each.board], each.rank, office_reason(each.why)
                )
                for each in field.passed_over
            ],
        )
        for group, field in fields.items()
    ]


def loose_ends(season: Season, now: datetime) -> LooseEnds:
    """What closing now would leave out of the final standings, or wrong in them."""
    terms = Terms.of(season)
    inside = Game.date.between(season.starts_on, season.ends_on)
    query = select(Game).where(inside, ~Game.playoff, ~Game.cancelled, ~WAS_REPORTED)
    games = db.session.scalars(query.order_by(Game.date, Game.number, Game.id))
    unreported = [game for game in games if terms.covers(game.venue, game.date)]
    failures = select(ScoringFailure).filter_by(season_id=season.id).order_by(ScoringFailure.id)
    return LooseEnds(
        missing=[game for game in unreported if game.date < game.venue.tonight(now)],
        to_come=[game for game in unreported if game.date >= game.venue.tonight(now)],
        disputes=[
            each for each in open_disputes() if terms.covers(each.game.venue, each.game.date)
        ],
        failures=list(db.session.scalars(failures.options(joinedload(ScoringFailure.game)))),
    )
