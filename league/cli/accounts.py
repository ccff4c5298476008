import click
from sqlalchemy import select

from core.accounts.links import make_password_link
from core.accounts.models import Account
from core.database import db
from core.names import checked_email
from core.refusal import Refusal
from league.cli.context import open_league
from league.site import site_url


@click.command("password-link")
@click.argument("email")
def password_link(email: str) -> None:
    """Print a link that sets a password, for an office that is locked out."""
    with open_league() as by:
        account = db.session.scalar(select(Account).filter_by(email=checked_email(email)))
        if account is None:
            raise Refusal(f"No account logs in with {email}.")
        click.echo(f"{site_url() or ''}/welcome/{make_password_link(by, account)}")
