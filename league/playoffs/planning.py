"""Creates and names the playoffs that the rules define, so that the office can plan them."""

from collections.abc import Collection, Iterable, Sequence

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.names import checked_name, name_key
from core.refusal import Refusal
from league.playoffs.invitations.updates import rewrite_unsent_mail
from league.playoffs.models import Feed, Playoff, PlayoffKey
from league.playoffs.prizes.queries import prizes_of
from league.playoffs.queries import area_of, playoffs_of, ruled_playoffs
from league.seasons.coverage import covered_by, venue_ids_scored, venues_in
from league.seasons.models import Group, Season
from league.seasons.titles import playoff_name
from league.standings.scoring_terms import ScoringTerms
from scoring.rules import MAIN, PlayoffRules, Way
from scoring.rules.base import same_name
from venues.venue import Venue, all_venues


@operation
def plan_playoffs(season: Season, without: Group | None = None) -> None:
    """Create the playoffs that the rules define, link them, and delete leftovers. Idempotent."""
    db.session.flush()
    rules, wanted = season.rules, playoffs_to_plan(season, without)
    existing = ruled_playoffs(season, Playoff.flights, Playoff.feeds_in, Playoff.feeds_out)
    planned = []
    for series, places in wanted.items():
        onwards = _shared_feeds(each for each in existing.values() if each.series == series)
        for where in places:
            playoff = existing.pop(PlayoffKey(series, where), None)
            if playoff is None:
                playoff = Playoff(season=season, series=series, name="")
                place_playoff(playoff, where)
                db.session.add(playoff)
                playoff.feeds_out = [Feed(stage=stage, advancing=top) for stage, top in onwards]
            playoff.stage = rules.stage_of(series)
            if not playoff.named:
                name = rules.playoff(series).name
                playoff.name = playoff_name(
                    name, where.name if where else None, alone=len(places) == 1
                )
            retitle_games(playoff)
            planned.append(playoff)
    _link(season, planned, existing.values())
    for playoff in existing.values():
        if not has_plans(playoff) and not playoff.feeds_out:
            db.session.delete(playoff)
    for playoff in planned:
        renumber_stages(playoff.next_stages)


def place_playoff(playoff: Playoff, where: Group | Venue | None) -> None:
    playoff.group = where if isinstance(where, Group) else None
    playoff.venue = where if isinstance(where, Venue) else None


def renumber_stages(stages: Iterable[Playoff]) -> None:
    """Put each stage that was added by hand after its feeders, and so on down the line."""
    for stage in (each for each in stages if each.by_hand):
        stage.stage = 1 + max((feed.feeder.stage for feed in stage.feeds_in), default=1)
        renumber_stages(stage.next_stages)


def unlink(feeds: Iterable[Feed]) -> None:
    for feed in list(feeds):
        for end in (feed.feeder.feeds_out, feed.stage.feeds_in):  # both loaded before it goes
            end.remove(feed)


def delete_playoff(playoff: Playoff) -> None:
    unlink([*playoff.feeds_in, *playoff.feeds_out])  # or each end would delete the feed
    db.session.delete(playoff)
    db.session.flush()


def hand_feeds(playoff: Playoff) -> dict[Playoff, int]:
    """Map each stage that the office added after it to the number that advance."""
    return {feed.stage: feed.advancing for feed in playoff.feeds_out if feed.stage.by_hand}


@operation
def edit_playoff(by: Actor, playoff: Playoff, name: str, details: str) -> None:
    """Set a playoff's name and public details. Once renamed, it no longer follows its group's."""
    if name != playoff.name:
        name, playoff.named = unused_playoff_name(playoff.season, name, playoff), True
    audit.change(by, "edited", playoff, {"name": name, "details": details})
    retitle_games(playoff)
    rewrite_unsent_mail(by, playoff)


def has_plans(playoff: Playoff) -> bool:
    """Whether removing it would lose the office's work, or break a promise to a player."""
    typed = playoff.named or playoff.details or playoff.flights or playoff.rulings
    return bool(typed or playoff.invited or prizes_of(playoff))


def playoffs_to_plan(
    season: Season, without: Group | None = None
) -> dict[str, list[Group | Venue | None]]:
    """List where each series is held, but for `without`. None is the league, or the ungrouped."""
    rules = season.rules
    wanted: dict[str, list[Group | Venue | None]] = {}
    for series in rules.series:
        scope, groups = rules.scope_of(series), [g for g in season.groups if g is not without]
        if scope == "venue":
            wanted[series] = [*_playing(season, series, venues_in(season, archived_too=True))]
        elif scope == "league" or not groups:
            wanted[series] = [None]
        else:
            grouped = [each.venue_id for each in season.members.values() if each.group_id]
            others = all_venues(covered_by(season), Venue.id.not_in(grouped), archived_too=True)
            wanted[series] = [*groups, None] if _playing(season, series, others) else [*groups]
    return wanted


def _playing(season: Season, series: str, venues: Sequence[Venue]) -> list[Venue]:
    """Pick the venues that play in the season, or have played in it."""
    expected = [venue for venue in venues if not venue.archived]
    if expected and season.last_venue_id is not None:  # a venue may be back since the close
        planned = ruled_playoffs(season)
        expected = [v for v in expected if (series, v) in planned or (series, None) in planned]
    scored = venue_ids_scored(season) if len(expected) < len(venues) else set()
    scored |= {venue.id for venue in expected}
    return [venue for venue in venues if venue.id in scored]


def _link(season: Season, planned: Sequence[Playoff], leftovers: Collection[Playoff]) -> None:
    """Make the feeds between the rules' playoffs those that their `from` keys give."""
    rules, terms = season.rules, ScoringTerms.of(season)
    for playoff in leftovers:
        unlink([*playoff.feeds_in, *(e for e in playoff.feeds_out if not e.stage.by_hand)])
    for stage in planned:
        wanted: dict[Playoff, int] = {}
        if stage.stage > 1:
            layout, area = terms.layout, area_of(rules, stage.key)
            for feeder in planned:
                its_area = area_of(rules, feeder.key)
                if feeder.stage < stage.stage and layout.overlap(its_area, area):
                    inner = its_area if layout.around(its_area, area.scope) else area
                    local = layout.rules_in(rules, inner).playoff(stage.series or MAIN)
                    wanted |= _advancing(feeder, local)
        unlink(feed for feed in stage.feeds_in if feed.feeder not in wanted)
        for feed in stage.feeds_in:
            feed.advancing = wanted.pop(feed.feeder)
        stage.feeds_in += [Feed(feeder=feeder, advancing=top) for feeder, top in wanted.items()]


def _advancing(feeder: Playoff, stage: PlayoffRules) -> dict[Playoff, int]:
    """Map the feeder to how many of each flight go on, if the stage's rules name it at all."""
    title = feeder.rules.title
    naming = [e for e in stage.conditions if not e.seasons and same_name(e.source or "", title)]
    tops = [
        each.top or 0 if each.asks_only("source", "top") else 0
        for each in naming
        if isinstance(each, Way)
    ]
    return {feeder: max(tops) if tops and all(tops) else 0} if naming else {}


@operation
def retitle_games(playoff: Playoff) -> None:
    for flight in playoff.flights:
        flight.game.title = playoff.name


def unused_playoff_name(season: Season, name: str, owner: Playoff | None = None) -> str:
    name = checked_name(name)
    others = (each for each in playoffs_of(season) if each is not owner)
    if any(name_key(each.name) == name_key(name) for each in others):
        raise Refusal(f"{season.name} already has a playoff called {name}.", field="name")
    return name


def _shared_feeds(playoffs: Iterable[Playoff]) -> list[tuple[Playoff, int]]:
    """List the unseeded stages that all of a series feed alike, for a new playoff to join them."""
    feeds = [hand_feeds(each).items() for each in playoffs]
    first = feeds[0] if feeds else ()
    return [e for e in first if not e[0].seeded_at and all(e in others for others in feeds)]
