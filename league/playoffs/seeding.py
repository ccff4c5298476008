"""Storing each group's field."""

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.profile import the_league
from league.playoffs.fields import playoff_name, stored_standings, work_out_fields
from league.playoffs.models import PassedOver, Playoff, Qualification, Seat
from league.seasons.models import Season
from scoring import seats
from venues.venue import Venue, all_venues


def playoffs_of(season: Season) -> list[Playoff]:
    found = db.session.scalars(select(Playoff).filter_by(season_id=season.id))
    return sorted(found, key=lambda playoff: (playoff.group is None, playoff.name))


def playoff_for(season: Season, venue: Venue | None) -> Playoff | None:
    """The one that a venue's boards feed or, with no venue, the league's one board."""
    member = season.membership(venue) if venue else None
    group_id = member.group_id if member else None
    return db.session.scalar(select(Playoff).filter_by(season_id=season.id, group_id=group_id))


@operation
def seed_playoffs(by: Actor, season: Season) -> None:
    """After a reopening, each playoff keeps its address and gets its field afresh."""
    today = the_league().today(by.now)
    fields = work_out_fields(season, season.rules, stored_standings(season), today)
    earlier = {playoff.group: playoff for playoff in playoffs_of(season)}
    venue_ids = {venue.slug: venue.id for venue in all_venues(archived_too=True)}
    for group, field in fields.items():
        playoff = earlier.pop(group, None) or Playoff(season=season, group=group)
        playoff.name = playoff_name(group, alone=len(fields) == 1)
        db.session.add(playoff)
        _seed(by, playoff, field, venue_ids)
    for playoff in earlier.values():
        audit.record(by, "removed", playoff, {"name": (playoff.name, None)})
        db.session.delete(playoff)


def _seed(by: Actor, playoff: Playoff, field: seats.Field, venue_ids: dict[str, int]) -> None:
    def standing(where: seats.Qualification | seats.PassedOver) -> dict[str, object]:
        return {
            "board_slug": where.board.slug,
            "venue_id": venue_ids.get(where.board.venue or ""),
            "weekday": where.board.weekday,
            "rank": where.rank,
            "points": where.points,
        }

    before = {seat.player_id for seat in playoff.seats}
    playoff.seats, playoff.passed_over = [], []
    db.session.flush()  # the old seats must be gone before their players get new ones
    for seat in field.seats:
        reasons = [
            Qualification(reason=each.reason, wins=each.wins, **standing(each))
            for each in seat.qualifications
        ]
        playoff.seats.append(
            Seat(player_id=seat.player, seed=seat.seed, chips=seat.chips, qualifications=reasons)
        )
    playoff.passed_over = [
        PassedOver(player_id=each.player, why=each.why, **standing(each))
        for each in field.passed_over
    ]
    playoff.seeded_at = by.now
    playoff.version += 1
    after = {seat.player for seat in field.seats}
    changes: dict[str, tuple[object, object]] = {"seats": (len(before) or None, len(after))}
    if before and before != after:
        changes["players"] = (sorted(before - after), sorted(after - before))
    audit.record(by, "seeded", playoff, changes)
