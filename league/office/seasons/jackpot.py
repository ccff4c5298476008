"""Starts a jackpot season at a venue whose house rules call for one."""

from collections.abc import Iterator
from datetime import date, timedelta

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.clock import check_days
from core.database import db, operation
from core.formats import format_date
from core.profile import the_league
from core.refusal import Refusal
from league.games.calendar.flights import remove_flight
from league.ledger.pots import jackpot_seasons, last_day_of
from league.office.seasons.editing import add_season, remove_season
from league.office.seasons.jackpot_calendar import JACKPOT_GAME, nights_from, scoring_weeks
from league.office.seasons.replanning import PlansWouldBeLost, describe_plans
from league.playoffs.prizes.queries import prizes_of
from league.playoffs.queries import playoffs_of
from league.seasons.coverage import seasons_at, venues_in
from league.seasons.models import Adjustment, Season
from league.standings.load_facts import last_night
from league.standings.scoring_terms import ScoringTerms
from scoring.rules_file import preset
from venues.house_rules.stored import Override, house_rules
from venues.venue import Venue, all_venues

_SCORING = "home-league"


def jackpot_venues() -> list[Venue]:
    """List the venues whose house rules have a jackpot game."""
    own = Venue.id.in_(select(Override.venue_id).where(Override.text.contains("[money")))
    differing = {venue: bool(scoring_weeks(venue)) for venue in all_venues(own)}
    money = house_rules().money
    venues = all_venues() if money.on and money.scoring_weeks else differing
    return [venue for venue in venues if differing.get(venue, True)]


def venues_without_jackpot_season(today: date) -> list[Venue]:
    latest = {venue: jackpot_seasons(venue)[-1:] for venue in jackpot_venues()}
    return [venue for venue, last in latest.items() if not last or last_day_of(last[0]) < today]


def own_seasons(venue: Venue, since: date) -> list[Season]:
    """List the main seasons that are played only at this venue, and are not over by `since`."""
    running = (s for s in seasons_at(venue) if last_day_of(s) >= since and not s.side)
    return [season for season in running if venues_in(season) == [venue]]


@operation
def start_jackpot_season(
    by: Actor, venue: Venue, *, name: str, first_night: date, repeat: bool, discard: bool = False
) -> Season:
    """Add a jackpot season, replacing any of the venue's own that would have no result left.

    The plans that the office made for their playoffs are deleted only with `discard`.
    """
    check_days(first_night, None)
    nights = nights_from(venue, first_night)
    if not nights or nights[0] != first_night:
        next_one = (
            f"The next is {format_date(nights[0])}." if nights else "Check its regular night."
        )
        message = f"{venue.name} has no run of regular nights from that day. {next_one}"
        raise Refusal(message, field="first_night")
    if nights[-1] < venue.tonight(by.now):
        message = f"Its jackpot game would have been on {format_date(nights[-1])}. Start later."
        raise Refusal(message, field="first_night")
    replaced = [each for each in own_seasons(venue, first_night) if each.starts_on <= nights[-1]]
    losses = {name: plans for each in replaced for name, plans in _typed_plans(each)}
    for season in replaced:
        _remove_unplayed(by, season, first_night)
    if losses and not discard:  # asked last, so that nobody agrees and is then refused
        raise PlansWouldBeLost(replaced[0], losses)
    audit.change(by, "changed", the_league(), {"open_next_season": repeat})
    return add_season(
        by,
        name=name,
        starts_on=first_night,
        ends_on=nights[-2],
        rules=preset(_SCORING),
        venues=[venue],
        jackpot=True,
    )


def _typed_plans(season: Season) -> Iterator[tuple[str, list[str]]]:
    """Yield each playoff that has more than a jackpot season gives it, with its plans."""
    for playoff in playoffs_of(season):
        renamed = playoff.named and playoff.name != JACKPOT_GAME
        if renamed or playoff.details or prizes_of(playoff):
            yield f"{playoff.name} ({season.name})", list(describe_plans(playoff, []))


def _remove_unplayed(by: Actor, season: Season, first: date) -> None:
    before = ScoringTerms.of(season).over(season.starts_on, first - timedelta(days=1), None)
    adjusted = db.session.scalar(select(Adjustment.id).filter_by(season_id=season.id).limit(1))
    if adjusted or season.closed or last_night(before):
        raise Refusal(
            f"{season.name} is under way, and runs until {format_date(last_day_of(season))}. "
            "Start after that, or give it an earlier last day first.",
            field="first_night",
        )
    for playoff in playoffs_of(season) if season.jackpot else ():
        for flight in list(playoff.flights):
            remove_flight(by, flight)
    remove_season(by, season)
