from datetime import datetime
from pathlib import Path

import click

from core.profile import the_league
from core.refusal import Refusal
from league.cli.context import named_season, named_venue, open_league
from league.cli.output import warn, warn_of_one_board
from league.playoffs.finding import seeded_playoffs
from league.printing.host_sheet import next_host_sheets
from league.printing.pdf import render_pdf
from league.printing.playoff import playoff_sheet
from league.printing.sheet import Sheet
from league.printing.standings import standings_sheet, venue_standings_sheet
from league.seasons.coverage import venues_in
from league.seasons.models import Group, Season
from league.standings.boards import boards_of
from venues.venue import Venue


def _standings(season: Season, venue: Venue | None, now: datetime) -> Sheet:
    if venue:
        warn_of_one_board(season, venue)
        return venue_standings_sheet(season, venue, venue.tonight(now))
    if boards := boards_of(season):
        return standings_sheet(season, boards, the_league().today(now))
    raise Refusal(f"{season.name} has no results yet.")


def _host_sheets(season: Season, venue: Venue | None, now: datetime) -> Sheet:
    if venues := [venue] if venue else venues_in(season):
        return next_host_sheets(season, venues, now)
    raise Refusal(f"{season.name} has no venues yet.")


def _playoffs(season: Season, venue: Venue | None, _now: datetime) -> Sheet:
    playoffs = seeded_playoffs(season)
    feeding = venues_in(season, archived_too=True)
    if venue and season.rules.season.boards != "league":
        group = _group(season, venue)
        playoffs = [each for each in playoffs if each.group is group]
        feeding = [each for each in feeding if _group(season, each) is group]
    if playoffs:
        if venue and feeding != [venue]:
            warn(
                [f"{venue.name} shares its playoff with other venues, so this is the whole field."]
            )
        return playoff_sheet(playoffs)
    if not season.closed:
        raise Refusal(f"{season.name} has not closed yet, so no playoff is seeded.")
    raise Refusal(f"{season.name} seeded no playoff{f' for {venue.name}' if venue else ''}.")


def _group(season: Season, venue: Venue) -> Group | None:
    membership = season.membership(venue)
    return membership.group if membership else None


_SHEETS = {"standings": _standings, "host-sheet": _host_sheets, "playoff": _playoffs}


@click.command("print")
@click.argument("sheet", type=click.Choice(list(_SHEETS)))
@click.option("--season", "season_name", required=True, metavar="NAME")
@click.option("--venue", "venue_name", metavar="NAME", help="Without it, every venue.")
@click.option("-o", "--output", required=True, metavar="FILE.pdf", type=click.Path(path_type=Path))
def print_sheet(sheet: str, season_name: str, venue_name: str | None, output: Path) -> None:
    """Write a printable sheet."""
    with open_league() as by:
        season = named_season(season_name)
        venue = named_venue(venue_name, season) if venue_name else None
        pdf = render_pdf(_SHEETS[sheet](season, venue, by.now).html(), seconds=3600)
    try:
        output.write_bytes(pdf)
    except OSError as error:
        raise Refusal(f"{output} cannot be written: {error.strerror}.") from error
    click.echo(f"Wrote {output}")
