"""The office changes a season's rules, groups and dates, and closes and reopens it."""

from datetime import timedelta
from decimal import Decimal

from league.office.seasons import closing, editing, groups
from league.office.seasons.adjustments import add_adjustment, remove_adjustment
from league.office.seasons.closing import open_groups
from league.office.seasons.late_results import (
    exclude_late_results,
    include_late_results,
    late_results,
)
from league.office.seasons.memberships import set_minimum_games, set_seats, set_venue_dates
from league.office.seasons.replanning import PlansWouldBeLost
from league.playoffs.models import Playoff
from league.seasons.models import Adjustment, Group, Season
from tests.simulation.laws import STANDINGS, TYPED, TYPED_WORDS
from tests.simulation.league import RULES
from tests.simulation.simulation import move
from venues.venue import Venue


def _season(sim):
    """Most often one that is under way or lately over."""
    near = sim.chance(0.8)
    return sim.any(
        Season, lambda s: not near or s.starts_on <= sim.day() <= s.ends_on + timedelta(7)
    )


def replan(sim, *step, **options):
    """Asked whether a playoff's plans may go, the office most often agrees."""
    try:
        sim.do(*step, **options)
    except PlansWouldBeLost as question:
        if sim.chance(0.3):
            raise
        sim.allow(TYPED, TYPED_WORDS.findall(str(question)))
        for playoff in sim.all(Playoff):
            names = playoff.name, f"{playoff.name} ({playoff.season.name})"
            if told := " ".join(plan for name in names for plan in question.losses.get(name, [])):
                sim.allow(TYPED, [playoff.details] * ("details" in told))
                sim.allow(TYPED, [e.reason for e in playoff.rulings if e.player.name in told])
        sim.do(*step, **options, discard=True)


@move(1.5)
def the_rules_are_changed(sim):
    replan(sim, editing.change_rules, sim.office(), _season(sim), sim.pick([*RULES, *RULES[-2:]]))


@move(1.5)
def venues_are_regrouped(sim):
    by, venues, name = sim.office(), sim.some(sim.all(Venue), 2), f"Group {next(sim.numbers)}"
    match sim.pick(["add", "add", "each", "edit", "remove", "remove"]):
        case "add":
            replan(sim, groups.add_group, by, _season(sim), name, venues)
        case "each":
            replan(sim, groups.group_each_venue, by, _season(sim))
        case "edit":
            replan(sim, groups.edit_group, by, sim.any(Group), name, venues)
        case "remove":
            replan(sim, groups.remove_group, by, sim.any(Group))


@move(0.5)
def a_season_gets_other_dates_or_venues(sim):
    season = _season(sim)
    replan(
        sim,
        editing.edit_season,
        sim.office(),
        season,
        name=season.name,
        starts_on=season.starts_on + timedelta(sim.pick([-2, 0, 0, 2])),
        ends_on=season.ends_on + timedelta(sim.pick([-2, 0, 2])),
        venues=sim.pick([None, None, sim.some(sim.all(Venue), 4)]),
        grand_prize_on=None,
        side=season.side,
    )


@move(0.3)
def a_side_season_is_added_or_removed(sim):
    if side := sim.all(Season, lambda row: row.side):
        sim.allow(TYPED)  # all of it was a mistake
        sim.do(editing.remove_season, sim.office(), side[0])
    else:
        dates = {"starts_on": sim.day(-8, 0), "ends_on": sim.day(1, 8)}
        name, rules = f"Side {next(sim.numbers)}", sim.pick(RULES)
        sim.do(editing.add_season, sim.office(), name=name, rules=rules, side=True, **dates)


@move(0.4)
def a_bar_gets_its_own_number_of_seats(sim):
    sim.do(set_seats, sim.office(), _season(sim), sim.any(Venue), sim.pick([None, 1, 3]))


def _adjust(sim):
    how = {"label": sim.typed(), "points": Decimal(sim.pick([-5, 7, 40])), "venue": sim.any(Venue)}
    return sim.do(add_adjustment, sim.office(), _season(sim), sim.player(), **how)


@move(1)
def points_are_adjusted(sim):
    _adjust(sim)


@move(0.5)
def points_are_adjusted_by_mistake(sim):
    with sim.undone():
        _remove(sim, _adjust(sim))


@move(0.3)
def an_adjustment_is_removed(sim):
    _remove(sim, sim.any(Adjustment))


def _remove(sim, adjustment):
    sim.allow(TYPED, [adjustment.label])
    sim.do(remove_adjustment, sim.office(), adjustment)


@move(2)
def a_season_or_a_group_is_closed(sim):
    season = sim.any(Season, lambda row: not row.closed_at and row.ends_on <= sim.day(2, 2))
    if sim.chance(0.6):
        sim.do(closing.close_season, sim.office(), season)
    else:
        sim.do(closing.close_group, sim.office(), season, sim.pick(open_groups(season)))


@move(0.5)
def a_season_is_reopened(sim):
    season = _season(sim)
    sim.allow(STANDINGS, [season.id])
    sim.do(closing.reopen_season, sim.office(), season, "A late result")


@move(1)
def late_results_are_taken_in_or_left(sim):
    late = sim.pick(late_results())
    if sim.chance(0.3):
        sim.do(exclude_late_results, sim.office(), late.season, "Too late", seen=late.last_result)
    else:
        sim.allow(STANDINGS, [late.season.id])
        sim.do(include_late_results, sim.office(), late.season, "Fair", seen=late.last_result)


@move(0.5)
def a_bar_gets_its_own_dates_or_minimum(sim):
    where = sim.office(), _season(sim), sim.any(Venue)
    if sim.chance(0.3):
        sim.do(set_minimum_games, *where, sim.pick([None, 0]))
    else:
        first, last = sim.pick([None, sim.day(-7, 0)]), sim.pick([None, sim.day(0, 7)])
        sim.do(set_venue_dates, *where, first, last)
