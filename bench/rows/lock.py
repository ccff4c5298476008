"""How long the office's and the scheduler's largest jobs keep the write lock from the hosts."""

import statistics
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial

import click
from sqlalchemy import select

from bench.figures import Figure, at_most, spelled, timed
from bench.inside import holds
from bench.rows.seasons import changed
from bench.sites import Sites
from bench.story import NATIONAL, Story
from core import clock
from core.audit import Actor
from core.bulk import insert_rows
from core.database import db
from league.cli.serve import tune_gc
from league.games.results import save_result
from league.office.seasons.closing import close_season
from league.office.seasons.editing import add_season, change_rules
from league.office.seasons.groups import edit_group
from league.publishing.player_mail.weekly import mail_week, weeks_with_news
from league.scheduler.jobs import DUTIES
from league.scheduler.jobs.housekeeping import daily
from league.scheduler.tick import run_jobs
from league.seasons.coverage import all_seasons
from league.services.mail.choices import MailChoices
from venues.calendar.schedule import games_tonight
from venues.players.models import Player
from venues.results.report import Finisher, ResultReport
from venues.results.revisions import has_result

_SAVES = 10
_SUBSCRIBERS = 2000


def longest_holds(sites: Sites) -> Iterator[Figure]:
    league = sites.copy(NATIONAL)
    with league.opened():
        tune_gc()  # as in the server
        by, longest = Actor(clock.now(), via="command line"), {}
        with holds() as saves:
            _save_some(by, Story(league.size, league.today))
        for name, job in _JOBS.items():
            with holds() as held:
                seconds = timed(partial(job, by))
            longest[name] = max(held)
            said = (
                f"{spelled(seconds)} in {len(held)} transactions, the longest {spelled(max(held))}"
            )
            click.echo(f"  {name}: {said}", err=True)
    worst = max(longest, key=longest.__getitem__)
    work = f"The longest hold of the write lock: {worst}"
    yield at_most(10, work, longest[worst], statistics.median(saves), "for a save")


def _save_some(by: Actor, story: Story) -> None:
    for game in [each for each in games_tonight(by.now) if not has_result(each)][:_SAVES]:
        order = enumerate(story.bars[game.venue_id - 1].crowd[:25], 1)
        finishers = tuple(Finisher(player, place) for place, player in order)
        save_result(by, game, ResultReport(25, finishers), based_on=0)


def _mail_the_week(by: Actor) -> None:
    reachable = select(Player.id).where(Player.email != "").limit(_SUBSCRIBERS)
    readers = db.session.execute(reachable).all()
    insert_rows(MailChoices, ["player_id"], readers, standings="week")
    for week in dict.fromkeys(weeks_with_news(by.now)):
        mail_week(by, week)


def _keep_house(by: Actor) -> None:
    duty = next(each for each in DUTIES if each.list_jobs is daily)
    run_jobs(by, duty, list(daily(by.now)), due_by=by.now + timedelta(days=1))


def _move_a_venue(by: Actor) -> None:
    one, other = all_seasons()[0].groups[:2]
    edit_group(by, one, one.name, [*one.venues, other.venues[0]], discard=True)


def _change_the_rules(by: Actor) -> None:
    change_rules(by, all_seasons()[0], changed(all_seasons()[0].rules))


def _close(by: Actor) -> None:
    close_season(by, all_seasons()[0])


def _add_a_season(by: Actor) -> None:
    last = all_seasons()[0]
    first, end = (last.ends_on + timedelta(days) for days in (1, 13 * 7))
    add_season(by, name="Next", starts_on=first, ends_on=end, rules=last.rules, copy_of=last)


_JOBS: dict[str, Callable[[Actor], None]] = {
    "the weekly mail": _mail_the_week,
    "the morning's housekeeping": _keep_house,
    "moving a venue between groups": _move_a_venue,
    "changing the rules": _change_the_rules,
    "closing a season": _close,
    "adding a season": _add_a_season,
}
