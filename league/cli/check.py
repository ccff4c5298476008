import click

from league.check import find_differences
from league.cli.context import open_league
from league.money.settling import settle_games
from league.seasons.coverage import all_seasons
from league.standings.rescoring import rescore


@click.command()
@click.option("--repair", is_flag=True, help="Rescore the open seasons and settle the books first.")
def check(repair: bool) -> None:
    """Rebuild every derived figure and compare."""
    with open_league() as by:
        if repair:
            settle_games(by)
        for season in all_seasons():
            if repair and not season.closed:
                rescore(season)
        differences = list(find_differences())
    for difference in differences:
        click.echo(difference)
    if differences:
        raise click.ClickException(
            f"Differences found: {len(differences)}. `check --repair` rescores the open seasons, "
            "and reopening a closed one rescores that."
        )
    click.echo("Every stored figure matches the results.")
