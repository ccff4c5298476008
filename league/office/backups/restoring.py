"""Replaces the whole league with a backup, but preserves what has protected people since."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, delete, select, update
from sqlalchemy.exc import OperationalError

from core import audit, clock
from core.accounts import Account, Login, OneTimeLink
from core.archive.format import DamagedArchive, Manifest
from core.archive.loading import load_archive, upgraded_archive
from core.archive.reading import open_archive
from core.audit import Actor, AuditEntry
from core.auth.logins import account_with_email
from core.cache_versions import without_version_change
from core.database import db, new_version, transaction
from core.formats import format_timestamp
from core.outbox.models import Mail, MailState
from core.profile import League, the_league
from core.refusal import Refusal
from league.contacts.models import PlayerLogin
from league.games.api.tokens import ApiToken
from league.office.backups.later_changes import LaterChanges, changes_since
from league.office.backups.making import Occasion, safety_copy
from league.office.backups.offsite.downloads import forget_downloads
from league.office.backups.offsite.setup import capture_bucket, reapply_bucket
from league.office.backups.preserved_accounts import (
    AccountState,
    capture_accounts,
    reapply_accounts,
)
from league.office.backups.preserved_players import (
    BanState,
    PlayerState,
    capture_bans,
    capture_players,
    reapply_bans,
    reapply_erasures,
    reapply_players,
)
from league.office.billing.preserved import capture_invoices, reapply_invoices
from league.office.imports.models import Batch
from league.seasons.models import Season
from league.services.mail.restore_hold import RestoreNote, mail_is_held
from league.services.mail.server import MailSetup
from league.services.site import settings
from league.services.tasks import models as tasks
from league.standings.rescoring import rescore_stale_seasons
from venues.players.display_names import refresh_display_names
from venues.players.models import Player
from venues.players.records import anonymised_numbers
from venues.results.photos import erase_photos_again, erased_photo_keys
from venues.venue import Venue

_LONGEST = timedelta(minutes=15)
_MAYBE_SENT = "It was waiting in a backup that was restored, and may have been sent since."


class LeagueExists(Refusal):
    pass


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    replaced: Path | None  # a backup of the league that was here
    mails_set_aside: int
    mail_held: bool


class PreservedPeople(BaseModel):
    """Preserved state that waits for the next restore, if this backup has nobody to apply it to."""

    tokens: dict[str, datetime | None] = {}  # when each was revoked, by digest
    accounts: list[AccountState] = []
    players: list[PlayerState] = []
    erased: list[int] = []


@dataclass(frozen=True)
class Preserved:
    """What a restore does not turn back: passwords, bans, opt-outs, erasures and mail settings."""

    people: PreservedPeople
    bans: list[BanState]
    erased_photos: list[str]
    hides_surnames: bool
    mail_setup: dict[str, Any] | None
    mail_held: bool


def restore_league(by: Actor, path: Path, *, replace: bool) -> Restored:
    """Replace the league with the backup at `path`: all of it, or nothing.

    1. Verify the archive and upgrade it to the current schema, outside the lock.
    2. In one transaction, back up the league that is here, and capture what must be preserved.
    3. Load the archive, end all logins, stop unfinished work and set waiting mail aside.
    4. Reapply what was preserved, commit, and rescore any season that is stale.
    """
    who = by.account.email if by.account else ""
    db.session.rollback()
    with ExitStack() as stack:
        archive = stack.enter_context(open_archive(path))
        archive.verify()  # before the lock, which holds up every host
        current = stack.enter_context(upgraded_archive(archive, settings().home))
        with _announced(), transaction():
            connection, replaced = db.session.connection(), None
            if not is_empty_league(connection):
                if not replace:
                    raise LeagueExists(f"There is a league here already: {the_league().name}.")
                replaced = stack.enter_context(safety_copy(connection, Occasion.BEFORE_RESTORE))
            protections = _capture_preserved(changes_since(current))
            address, bucket = the_league().base_url, capture_bucket() if protections else None
            issued = capture_invoices() if protections else None
            load_archive(connection, current)
            db.session.expire_all()
            if not db.session.scalar(select(League.secret_key)):
                raise DamagedArchive("it has no league in it")
            the_league().site_version, the_league().restore_began_at = new_version(), None
            _end_logins()
            _stop_work(by.now)
            set_aside = _set_mail_aside(by.now)
            _log_restore(by, who, archive.manifest)
            _reapply_preserved(Actor(by.now, via="restore"), protections)
            reapply_invoices(by.now, issued)
            _keep_site_url(Actor(by.now, via="restore"), address)
            reapply_bucket(bucket)
            held = mail_is_held()
    if protections is None:
        forget_downloads()  # they were of another league
    rescore_stale_seasons()
    return Restored(archive.manifest, replaced, set_aside, held)


def is_being_restored(now: datetime) -> bool:
    """Whether a restore has the write lock. One that was killed leaves this true for a while."""
    began = the_league().restore_began_at
    return began is not None and now - began < _LONGEST


@contextmanager
def _announced() -> Iterator[None]:
    """Tell every process of the restore, so that its writers do not wait for the lock."""

    def note(began: datetime | None) -> None:
        with transaction(), without_version_change():
            the_league().restore_began_at = began

    note(clock.now())
    try:
        yield
    except Exception:
        with suppress(OperationalError):  # the first fault is the one to report
            note(None)
        raise


def is_empty_league(connection: Connection) -> bool:
    models = (AuditEntry, Account, Venue, Player, Season)
    return not any(connection.scalar(select(model.id).limit(1)) for model in models)


def _keep_site_url(by: Actor, address: str | None) -> None:
    """Keep the site's current URL, so that mailed links do not lead to where it once was."""
    if address:
        audit.change(by, "edited", the_league(), {"base_url": address})


def _end_logins() -> None:
    """Delete all logins and links. One ended or used since the backup must not work again."""
    for way_in in (Login, OneTimeLink, PlayerLogin):
        db.session.execute(delete(way_in))


def _stop_work(now: datetime) -> None:
    """Abandon the imports and tasks that were under way in the backup, as they have no worker."""
    db.session.execute(update(Batch).values(abandoned=True))
    silent = now - tasks.HEARTBEAT_TIMEOUT - timedelta(seconds=1)
    unfinished = tasks.Task.state.in_((tasks.TaskState.WAITING, tasks.TaskState.MAKING))
    db.session.execute(update(tasks.Task).where(unfinished).values(heard_at=silent))


def _set_mail_aside(now: datetime) -> int:
    """Fail the backup's waiting mail, so that the office can review it, and return how many."""
    waiting = update(Mail).filter_by(state=MailState.WAITING)
    db.session.execute(waiting.filter_by(secret=True).values(text="", html="", erased=True))
    failed = waiting.values(
        state=MailState.FAILED, error=_MAYBE_SENT, settled_at=now, leased_until=None
    )
    return len(db.session.scalars(failed.returning(Mail.id)).all())


def _log_restore(by: Actor, email: str, manifest: Manifest) -> None:
    """Log the restore. The account is found by e-mail, as its id may now be someone else's."""
    account = account_with_email(email)
    audit.record(
        Actor(by.now, account, by.via),
        "restored",
        the_league(),
        {"backup": (None, format_timestamp(manifest.made_at))},
        reason=f"By {email}, who has no account in the backup." if email and not account else "",
    )


def _capture_preserved(changes: LaterChanges | None) -> Preserved | None:
    if changes is None:
        return None
    note, setup = db.session.get(RestoreNote, 1), db.session.get(MailSetup, 1)
    pending = PreservedPeople.model_validate(note.pending if note else {})
    revoked = select(ApiToken.digest, ApiToken.revoked_at).where(ApiToken.revoked_at.is_not(None))
    people = PreservedPeople(
        tokens=pending.tokens | dict(db.session.execute(revoked).all()),
        accounts=capture_accounts(changes, pending.accounts),
        players=[*pending.players, *capture_players(changes)],
        erased=[*pending.erased, *anonymised_numbers()],
    )
    renamed = any("full_names" in each.former for each in changes.of(League).values())
    fields = MailSetup.__mapper__.column_attrs.keys()
    return Preserved(
        people,
        bans=capture_bans(changes),
        erased_photos=erased_photo_keys(),
        hides_surnames=renamed and not the_league().full_names,
        mail_setup={name: getattr(setup, name) for name in fields} if setup else None,
        mail_held=bool(note and note.mail_held),
    )


def _reapply_preserved(by: Actor, protections: Preserved | None) -> None:
    """Reapply the preserved state. With none, hold mail: this may be a copy of a running league."""
    note = db.session.get(RestoreNote, 1) or RestoreNote(id=1, pending={})
    note.mail_held = protections is None or protections.mail_held
    db.session.add(note)
    if protections is None:
        return
    people = protections.people
    pending = PreservedPeople(
        tokens=_reapply_revocations(people.tokens),
        accounts=reapply_accounts(by, people.accounts),
        players=reapply_players(by, people.players),
    )
    reapply_bans(by, protections.bans)
    erase_photos_again(by, protections.erased_photos)
    pending.erased = reapply_erasures(by, people.erased)
    if protections.hides_surnames and audit.change(
        by, "edited", the_league(), {"full_names": False}
    ):
        refresh_display_names()
    if protections.mail_setup:  # the backup has no password for its own
        db.session.merge(MailSetup(**protections.mail_setup))
    note.pending = pending.model_dump(mode="json")


def _reapply_revocations(revoked: dict[str, datetime | None]) -> dict[str, datetime | None]:
    """Revoke these tokens again, and return those that the backup lacks."""
    left = dict(revoked)
    for token in db.session.scalars(select(ApiToken).where(ApiToken.digest.in_(revoked))):
        revoked_at = left.pop(token.digest)
        token.revoked_at = token.revoked_at or revoked_at
    return left
