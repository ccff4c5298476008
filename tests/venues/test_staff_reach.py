"""Whose nights are whose, and how far a regional manager reaches."""

from datetime import date, time

from sqlalchemy import select

from core.database import db
from league.games.calendar.agenda import describe_nights
from league.games.calendar.changes import add_game
from league.games.calendar.recurring import add_slots
from league.web.access import for_offices
from venues.game import games_on
from venues.players.models import Player
from venues.reach import sees_player
from venues.staff import add_cover, assign_venues, venues_of

TUESDAY, WEDNESDAY, FRIDAY = date(2026, 3, 17), date(2026, 3, 18), date(2026, 3, 20)


def hosts_on(cast, night):
    return describe_nights([games_on(cast.anchor, night)], cast.by().now)[0].hosts


def test_a_regular_night_is_its_own_hosts_and_an_extra_one_is_everyones(cast):
    add_slots(cast.by(), cast.anchor, FRIDAY, [time(19)])
    add_game(cast.by(), cast.anchor, WEDNESDAY, time(19))
    host, other = cast.account("host"), cast.account("other_host")
    assign_venues(cast.by(), host, [cast.anchor], {cast.anchor: [1]})
    assign_venues(cast.by(), other, [cast.anchor], {cast.anchor: [4]})
    nights = (TUESDAY, FRIDAY, WEDNESDAY)
    assert [hosts_on(cast, night) for night in nights] == [[host], [other], [host, other]]
    add_cover(cast.by(), host, cast.anchor, FRIDAY)
    assert hosts_on(cast, FRIDAY) == [host]


def test_a_regional_manager_reaches_only_the_records_of_their_regions(cast):
    cast.add_regions()
    revision = cast.report(cast.game, [cast.ada, cast.bo])
    cast.report(cast.bell_game, [cast.bo, cast.cy])
    regional, host = cast.account("regional"), cast.account("host")
    assert venues_of(regional) == [cast.anchor]
    assert set(db.session.scalars(select(Player).where(sees_player(regional)))) == {
        cast.ada,
        cast.bo,
    }
    own = [cast.anchor, cast.game, revision, cast.bo, host]
    others = [cast.bell, cast.bell_game, cast.cy, cast.dee, cast.season, regional]
    others += map(cast.account, ("office", "other_host", "other_regional"))
    assert [each for each in own + others if for_offices.allows(regional, {"a": each})] == own
    assign_venues(cast.by(), host, [cast.anchor, cast.bell])
    assert not for_offices.allows(regional, {"account": host})
