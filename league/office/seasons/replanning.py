"""Moves or discards a season's playoffs when its groups, its venues or its rules change."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from core import audit
from core.audit import Actor
from core.database import db
from core.formats import format_date
from core.refusal import Refusal
from league.games.calendar.flights import drop_flight
from league.playoffs.models import Feed, Playoff, PlayoffKey, Ruling
from league.playoffs.planning import (
    delete_playoff,
    hand_feeds,
    has_plans,
    place_playoff,
    plan_playoffs,
    playoffs_to_plan,
)
from league.playoffs.prizes.queries import prize_table
from league.playoffs.queries import ruled_playoffs, venue_ids_by_playoff
from league.seasons.models import Group, Season
from league.standings.load_facts import load_finishes
from league.standings.scoring_terms import ScoringTerms
from scoring.rules import Rules
from venues.calendar.games import has_records
from venues.venue import venue_keys

_Heirs = Mapping[Playoff, Mapping[str, PlayoffKey]]  # the playoff that each of its venues is for
_RULINGS = {"wild_card": "wild card for", "strike": "strike on", "chips": "chips ruling on"}


class PlansWouldBeLost(Refusal):
    """Raised when a change leaves a playoff with no venues, and no other can take its plans."""

    def __init__(self, season: Season, losses: Mapping[str, Sequence[str]]) -> None:
        said = (f"{name} would go, and with it: {'; '.join(its)}." for name, its in losses.items())
        super().__init__(" ".join(said))
        self.season, self.losses = season, losses  # by the playoff's name


@contextmanager
def replanning(
    by: Actor, season: Season, *, discard: bool, without: Group | None = None
) -> Iterator[None]:
    """Wrap a change to a season, inside its operation, and fit the playoffs to it afterwards.

    A playoff follows its venues where it can, and rulings follow their players. Any other plans are
    deleted only with `discard`. `without` is a group that is about to be removed.
    """
    rules, wanted = season.rules, _wanted(season)
    going = [each for each in ruled_playoffs(season) if without and each.where is without]
    venues = venue_ids_by_playoff(season, [*wanted, *going])
    before = {p: venues[key] for key, p in ruled_playoffs(season).items() if key in venues}
    yield
    renamed = _renamed_series(rules, season.rules)
    for playoff in ruled_playoffs(season).values() if renamed else ():
        playoff.series = renamed.get(playoff.series, playoff.series)
    db.session.flush()
    wanted = _wanted(season, without)
    heirs = _heirs(before, wanted)
    emptied = [p for p in before if before[p] and p.flights and not wanted.get(p.key)]
    homeless = [each for each in before if each.key not in wanted or each in emptied]
    homeless = [each for each in homeless if not _hand_over(each, heirs[each])]
    plan_playoffs(season, without)
    _copy_rulings(season, heirs, homeless)
    left = ruled_playoffs(season).values()  # planning has taken those with nothing to lose
    staying = [each for each in left if each not in homeless]
    _discard(by, [each for each in left if each in homeless], staying, discard)
    plan_playoffs(season, without)


def _wanted(season: Season, without: Group | None = None) -> dict[PlayoffKey, list[int]]:
    """Map each playoff that the rules define to the ids of its venues."""
    places = playoffs_to_plan(season, without)
    keys = [PlayoffKey(series, where) for series in places for where in places[series]]
    return venue_ids_by_playoff(season, keys)


def _renamed_series(old: Rules, new: Rules) -> dict[str | None, str]:
    """Match each series that has gone with a new one of the same title, or else the same place."""
    gone = [key for key in old.series if key not in new.series]
    come = [key for key in new.series if key not in old.series]
    renamed: dict[str | None, str] = {}
    for key in gone:
        if (same := new.series_named(old.playoff(key).title)) in come and same is not None:
            renamed[key] = same
    for before, after in zip(old.more_playoffs, new.more_playoffs, strict=False):
        if before.title in gone and after.title in come and after.title not in renamed.values():
            renamed.setdefault(before.title, after.title)
    return renamed


def _heirs(before: Mapping[Playoff, list[int]], after: Mapping[PlayoffKey, list[int]]) -> _Heirs:
    key_of = {(key.series, venue): key for key, venues in after.items() for venue in venues}
    slugs = venue_keys()
    return {
        playoff: {
            slugs[v].slug: key_of[playoff.series, v]
            for v in venues
            if (playoff.series, v) in key_of
        }
        for playoff, venues in before.items()
    }


def _hand_over(playoff: Playoff, heirs: Mapping[str, PlayoffKey]) -> bool:
    """Move it to the one place that has its venues, unless the playoff there has its own plans."""
    keys, ours = set(heirs.values()), hand_feeds(playoff)
    if len(keys) != 1 or not (has_plans(playoff) or ours):
        return False
    key = keys.pop()
    if theirs := ruled_playoffs(playoff.season).get(key):
        its = hand_feeds(theirs)
        if has_plans(theirs) or (its and ours and its.keys() != ours.keys()):
            return False
        delete_playoff(theirs)
        playoff.feeds_out += [Feed(stage=s, advancing=n) for s, n in its.items() if s not in ours]
    place_playoff(playoff, key.where)
    playoff.version += 1
    db.session.flush()
    return True


def _copy_rulings(season: Season, heirs: _Heirs, homeless: Sequence[Playoff]) -> None:
    """Copy strikes and chips to where the player's venues went, and a wild card to one playoff."""
    playoffs = ruled_playoffs(season, Playoff.rulings)
    for playoff in (each for each in playoffs.values() if each in heirs and each.rulings):
        keys = heirs[playoff]
        if playoff not in homeless and set(keys.values()) <= {playoff.key}:
            continue
        finishes = load_finishes(
            ScoringTerms.of(season), None, [r.player_id for r in playoff.rulings]
        )
        for ruling in sorted(playoff.rulings, key=lambda each: each.kind == "wild_card"):
            played = {each.game.venue for each in finishes if each.player == ruling.player_id}
            theirs = [keys[venue] for venue in sorted(played & keys.keys())]
            takers = dict.fromkeys(playoffs[key] for key in theirs if key != playoff.key)
            if ruling.kind == "wild_card":
                takers = dict.fromkeys(list(takers)[:1] if playoff in homeless else ())
            if [taker for taker in takers if _copy_ruling(ruling, taker)] and playoff in homeless:
                playoff.rulings.remove(ruling)


def _copy_ruling(ruling: Ruling, playoff: Playoff) -> bool:
    """Copy a ruling, unless the playoff has its own for that player or has been invited."""
    of_chips = ruling.kind == "chips"
    same = (r for r in playoff.rulings if r.player is ruling.player)
    if playoff.invited or any((each.kind == "chips") == of_chips for each in same):
        return False
    playoff.rulings.append(
        Ruling(player=ruling.player, kind=ruling.kind, reason=ruling.reason, chips=ruling.chips)
    )
    return True


def _discard(
    by: Actor, playoffs: Sequence[Playoff], staying: Sequence[Playoff], agreed: bool
) -> None:
    for playoff in playoffs:
        if playoff.invited:
            raise Refusal(
                f"The lineup of {playoff.name} has been invited, so it must keep a venue."
            )
        if any(has_records(flight.game) for flight in playoff.flights):
            raise Refusal(f"{playoff.name} has a check-in or a result, so it must keep a venue.")
    losses = {
        each.name: plans for each in playoffs if (plans := list(describe_plans(each, staying)))
    }
    if losses and not agreed:
        raise PlansWouldBeLost(playoffs[0].season, losses)
    for playoff in playoffs:
        if playoff.name in losses:
            gone = {"name": (playoff.name, None), "details": (playoff.details or None, None)}
            audit.record(by, "removed", playoff, gone)
        for flight in list(playoff.flights):
            drop_flight(by, flight)
        delete_playoff(playoff)


def describe_plans(playoff: Playoff, staying: Sequence[Playoff]) -> Iterator[str]:
    """Name each thing that would go with the playoff, if only `staying` are left."""
    for flight in playoff.flights:
        yield f"its date, {format_date(flight.game.date)}"
    for places, titles in prize_table(playoff):
        yield f"the prize for {places}: {', '.join(titles)}"
    for ruling in playoff.rulings:
        yield f"the {_RULINGS[ruling.kind]} {ruling.player.name}"
    if playoff.details:
        yield "its public details"
    if playoff.named:
        yield "its name"
    heirs = [each for each in staying if each.series == playoff.series]
    for stage in hand_feeds(playoff):
        if not heirs or any(stage not in each.next_stages for each in heirs):
            yield f"the seats that it gives in {stage.name}"
