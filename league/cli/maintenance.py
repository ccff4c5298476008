"""The `backup`, `restore`, `check`, `password-link` and `clear-two-step` commands."""

from pathlib import Path

import click

from core.accounts import Account
from core.archive.format import Manifest
from core.archive.reading import open_archive
from core.auth import second_factor
from core.auth.links import make_password_link
from core.auth.logins import account_with_email
from core.database import db
from core.email_addresses import normalized_email
from core.formats import format_timestamp, pluralize
from core.integrity import integrity_problems
from core.refusal import Refusal
from league.cli.common import open_league
from league.cli.output import warn
from league.office.backups.later_changes import is_of_this_league
from league.office.backups.making import back_up_to
from league.office.backups.restoring import LeagueExists, is_empty_league, restore_league
from league.office.check import find_differences, repair
from league.services.site import path_to, site_url

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
replace_option = click.option(
    "--replace", is_flag=True, help="Replace the league that is here, after saving it."
)


@click.command()
@_file
def backup(file: Path) -> None:
    """Save the whole league as one archive. The site can stay in use."""
    with open_league() as by:
        if is_empty_league(db.session.connection()):
            raise Refusal(
                "This league is empty, so nothing was saved. Set BARLEAGUE_HOME, and any "
                "BARLEAGUE_DATABASE_URL, as they are for the site."
            )
        if file.exists():
            _check_replaceable(file)
        manifest = back_up_to(file, by.now)
    click.echo(f"Saved {_summary(manifest)} to {file}, and verified it.")
    click.echo("Keep it private: it holds the league's secret key and contact details.", err=True)


@click.command()
@_file
@replace_option
def restore(file: Path, replace: bool) -> None:
    """Load an archive that `backup` made, from either database."""
    restore_file(file, replace=replace)


def restore_file(file: Path, *, replace: bool) -> None:
    with open_archive(file):  # so that a wrong file makes no league
        pass
    with open_league(make=True) as by:
        try:
            done = restore_league(by, file, replace=replace)
        except LeagueExists as refusal:
            raise Refusal(f"{refusal} Add --replace to put the backup in its place.") from refusal
    made_at = format_timestamp(done.manifest.made_at)
    click.echo(f"Restored {_summary(done.manifest)} as of {made_at}. Everyone must log in again.")
    if done.replaced:
        click.echo(f"The league that was here is saved as {done.replaced}")
    if done.mail_held:
        click.echo("No mail goes out until the office releases it, under Backups.")
    if done.mails_set_aside:
        some = pluralize(done.mails_set_aside, "waiting mail")
        warn([f"{some} may have gone out since, and will not be sent. See E-mail, in the office."])


def _check_replaceable(file: Path) -> None:
    try:
        with open_archive(file) as archive:
            ours, name = is_of_this_league(archive), archive.manifest.league
    except Refusal as refusal:
        raise Refusal(f"{file} exists, and is not a backup. Choose another name.") from refusal
    if not ours:
        raise Refusal(f"{file} is a backup of another league, {name}. Choose another name.")


def _summary(manifest: Manifest) -> str:
    rows = sum(table.rows for table in manifest.tables.values())
    return f"{manifest.league} ({pluralize(rows, 'record')})"


@click.command()
@click.option("--repair", "mend", is_flag=True, help="Work out what is derived again first.")
def check(mend: bool) -> None:
    """Rebuild every derived figure and compare."""
    with open_league() as by:
        if damage := list(integrity_problems()):
            raise click.ClickException("\n".join([*damage, "Restore the latest backup."]))
        if mend:
            repair(by)
        differences = list(find_differences())
    for difference in differences:
        click.echo(difference)
    if differences:
        raise click.ClickException(
            f"Differences found: {len(differences)}. `check --repair` rescores the open seasons, "
            "and reopening a closed one rescores that."
        )
    click.echo("Every stored figure matches the results.")


@click.command("password-link")
@click.argument("email")
def password_link(email: str) -> None:
    """Print a link that sets a password, for an office that is locked out."""
    with open_league() as by:
        click.echo(
            (site_url() or "")
            + path_to("account.password.choose", token=make_password_link(by, _account(email)))
        )


@click.command("clear-two-step")
@click.argument("email")
def clear_two_step(email: str) -> None:
    """Turn off an account's two-step login, after a lost phone."""
    with open_league() as by:
        account = _account(email)
        second_factor.clear_for_another(by, account)
        click.echo(f"{account.name} can log in with their password alone.")


def _account(email: str) -> Account:
    if account := account_with_email(normalized_email(email)):
        return account
    raise Refusal(f"No account logs in with {email}.")
