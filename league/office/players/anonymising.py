"""Anonymises a player, wherever they are named. Their results stay, so nobody's rank moves."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, delete, false, func, select, update
from sqlalchemy.orm import InstrumentedAttribute

from core import audit
from core.accounts import Account
from core.audit import Actor, AuditEntry
from core.database import db, transaction
from core.idempotency import UsedKey
from core.names import search_key
from core.outbox.models import Mail, MailState
from core.refusal import Refusal
from league.contacts.models import AddressRequest, Joiner, PlayerLogin, WithheldContact
from league.games.hosting.reservations import free_seat
from league.games.tables.models import Incident
from league.ledger.models import Books
from league.office.imports.drafts import drop_draft
from league.office.imports.models import UNDER_WAY, ImportRun, StoredFile
from league.office.owners.models import ReportNote
from league.office.players.queries import with_merged_records
from league.office.reports.models import HostPlayer
from league.playoffs.models import Flight, Playoff, Qualification, Ruling, Seat
from league.playoffs.prizes.models import Award, Prize, PrizeRuling
from league.publishing.printing.models import PrintRun
from league.seasons.disputes import Dispute
from league.seasons.models import Adjustment
from league.services.mail.bulk import BulkMessage
from league.services.mail.choices import MailChoices
from league.services.mail.outages import Outage
from league.services.news import Post
from league.services.pdf.cache import clear_pdf_cache
from league.services.precomputed import forget_precomputed
from league.services.tasks.models import JobRun, Task
from league.standings.models import ScoringFailure
from venues.floor.log import reword_announcements
from venues.game import Game, Holiday
from venues.players.display_names import shown_as
from venues.players.models import Alias, Ban, Merge, Player
from venues.players.records import check_in_use, reindex
from venues.players.redaction import ERASED, Eraser, phone_digits
from venues.results.models import Revision
from venues.results.photos import erase_photos_of
from venues.signin.models import LostPlace, Reservation
from venues.venue import Venue

_BLANK = {
    **dict.fromkeys(("email", "confirmed_email", "phone", "notes"), ""),
    **dict.fromkeys(
        ("born_on", "source_id", "newcomer_key", "turned_away_under", "turned_away_on")
    ),
}
_DELETED = (AddressRequest, Alias, HostPlayer, Joiner, LostPlace, PlayerLogin, WithheldContact)
Column = InstrumentedAttribute[Any]

# Whatever people type freely, and whatever quotes a name. Never a column that code compares.
_FREE_TEXT: tuple[Column, ...] = (
    *(AuditEntry.changes, AuditEntry.reason, UsedKey.outcome, JobRun.description, JobRun.error),
    *(Mail.name, Mail.subject, Mail.text, Mail.html, Mail.error, Post.title, Post.body),
    *(Dispute.message, Dispute.reporter, Dispute.resolution, Revision.recap, Revision.reason),
    *(Player.notes, Ban.reason, Adjustment.label, Game.title, Game.cancel_reason),
    *(Playoff.details, Seat.note, Qualification.note, Ruling.reason, Incident.note),
    *(Award.void_reason, PrizeRuling.reason, ImportRun.name, ImportRun.problem, Books.note),
    *(Prize.title, Holiday.name, ScoringFailure.message, Outage.error),
    *(Playoff.name, Flight.hall, BulkMessage.text, ReportNote.text),
)
_AT_ONCE = 500


@dataclass(frozen=True)
class Mentions:
    column: Column
    ids: list[int]
    last_read: int


def anonymise_player(by: Actor, player: Player) -> None:
    """Erase a player's identity, and that of every record merged into theirs.

    It collects each name, e-mail and phone that they have had, and searches all free text for them
    outside the lock. One transaction then erases files, mail, rows, history and those mentions, and
    blanks the records.
    """
    check_in_use(player)
    version = player.version
    records = with_merged_records(player)
    numbers = [each.id for each in records]
    names, addresses, phones = _known_details(records)
    new_name = f"Anonymous {player.number}"
    eraser = Eraser(
        dict.fromkeys(names, new_name) | dict.fromkeys(addresses, ERASED),
        spared=_other_names(records),
        phones=phones,
    )
    alike = Player.name.in_(names) | Player.search_key.in_(set(map(search_key, names)) - {""})
    named_so = select(Player.id).where(alike, Player.id.not_in(numbers))
    mentions = _find_mentions(eraser, db.session.scalars(named_so).all())
    with transaction():
        if player.version != version or with_merged_records(player) != records:
            raise Refusal("This player changed a moment ago. Check their page, and try again.")
        _erase_uploads(by)
        _erase_sheets(by)
        _erase_mail(by, numbers, addresses)
        _erase_rows(by, numbers)
        erase_photos_of(player)
        forget_precomputed()
        _erase_history(numbers)
        _erase_lent_details(numbers)
        _erase_mentions(eraser, mentions)
        reword_announcements(eraser.erase)
        for record in records:
            for field, blank in _BLANK.items():
                setattr(record, field, blank)
            record.name, record.anonymised_at = f"Anonymous {record.number}", by.now
            record.archived = True
            record.version += 1
            reindex(record)
        audit.record(by, "anonymized", player)
    clear_pdf_cache()  # last, or one made meanwhile would have the name


def _known_details(records: Sequence[Player]) -> tuple[set[str], set[str], set[str]]:
    """Collect every name, e-mail and phone that the records have had, less what others share."""
    numbers = [each.id for each in records]
    logged = select(AuditEntry.changes).filter_by(subject_table=Player.__tablename__)
    history = db.session.scalars(logged.where(AuditEntry.subject_id.in_(numbers))).all()
    asked = select(AddressRequest).where(AddressRequest.player_id.in_(numbers))
    joined = select(Joiner).where(Joiner.player_id.in_(numbers))
    holders = [*records, *db.session.scalars(asked), *db.session.scalars(joined)]

    def ever(field: str, among: Sequence[object]) -> set[str]:
        former = (value for changes in history for value in changes.get(field, ()))
        return set(filter(None, [*former, *(getattr(each, field) for each in among)]))

    aliases = db.session.scalars(select(Alias).where(Alias.player_id.in_(numbers)))
    names = ever("name", [*records, *aliases])
    others = _other_names(records)
    short = {shown_as(name, full=False) for name in names}
    short -= {shown_as(name, full=False) for name in others}  # "Ada R." may be someone else too
    # A household's address or phone is still the other player's.
    rest = select(Player.email, Player.phone).where(Player.id.not_in(numbers))
    details = db.session.execute(rest).all()
    shared = {phone_digits(phone) for _, phone in details}
    phones = {phone for phone in ever("phone", holders) if phone_digits(phone) not in shared}
    return names | short, ever("email", holders) - {email for email, _ in details}, phones


def _other_names(records: Sequence[Player]) -> set[str]:
    others = Player.id.not_in([each.id for each in records])
    queries = (
        select(Player.name).where(others),
        select(Player.display_name).where(others),
        select(Venue.name),
        select(Account.name),
    )
    return {name for query in queries for name in db.session.scalars(query)}


def _erase_uploads(by: Actor) -> None:
    """Drop every import that waits, because a workbook cannot be searched or edited."""
    for run in db.session.scalars(select(ImportRun).where(ImportRun.files.any())).all():
        if run.state_at(by.now) in UNDER_WAY:
            raise Refusal("An import is under way. Try again when it has finished.")
        if run.finished:
            db.session.execute(delete(StoredFile).filter_by(run_id=run.id))
        else:
            drop_draft(run)


def _erase_sheets(by: Actor) -> None:
    """Delete stored PDFs and downloads, which can be made again, but none mailed to a player."""
    if any(task.under_way(by.now) for task in db.session.scalars(select(Task))):
        raise Refusal("Sheets are being made. Try again in a minute.")
    db.session.execute(delete(PrintRun))
    db.session.execute(delete(Task))
    attached = select(Mail).where(Mail.attachment.is_not(None), Mail.player_id.is_(None))
    for mail in db.session.scalars(attached).all():
        mail.attachment = mail.attachment_name = None


def _erase_mail(by: Actor, numbers: Collection[int], addresses: Collection[str]) -> None:
    """Blank their mail. Each row stays, because its key keeps the mail from being queued again."""
    by_address = Mail.address.in_(addresses) & Mail.account_id.is_(None)
    theirs = Mail.player_id.in_(numbers) | (by_address & Mail.player_id.is_(None))
    for mail in db.session.scalars(select(Mail).where(theirs)).all():
        if mail.state == MailState.WAITING:
            mail.settle(MailState.DROPPED, by.now, "Its player was anonymized.")
        mail.erase()
        mail.address = mail.name = mail.subject = ERASED
        mail.error, mail.unsubscribe_url, mail.attachment_name = "", None, None


def _erase_rows(by: Actor, numbers: Collection[int]) -> None:
    held = select(Reservation).where(Reservation.player_id.in_(numbers))
    for reservation in db.session.scalars(held).all():
        free_seat(by, reservation.game, reservation.player)
    for model in _DELETED:
        db.session.execute(delete(model).where(model.player_id.in_(numbers)))
    for reasoned in (Ban, PrizeRuling, Ruling):
        their = reasoned.player_id.in_(numbers)
        db.session.execute(update(reasoned).where(their).values(reason=ERASED))
    for noted in (Incident, Seat):
        db.session.execute(update(noted).where(noted.player_id.in_(numbers)).values(note=""))


def _erase_history(numbers: Collection[int]) -> None:
    """Remove their details and reasons from the audit log, leaving who did what and when."""
    about = (AuditEntry.subject_table == Player.__tablename__) & AuditEntry.subject_id.in_(numbers)
    for model in (Ban, MailChoices, Seat):
        own = select(model.id).where(model.player_id.in_(numbers))
        about |= (AuditEntry.subject_table == model.__tablename__) & AuditEntry.subject_id.in_(own)
    private = {"name", "note", *_BLANK}
    for entry in db.session.scalars(select(AuditEntry).where(about)).all():
        entry.changes = {key: pair for key, pair in entry.changes.items() if key not in private}
        entry.reason = ""
    for entry in db.session.scalars(select(AuditEntry).where(AuditEntry.reason != "")).all():
        if any(number in entry.changes.get("player", ()) for number in numbers):
            entry.reason = ""


def _erase_lent_details(numbers: Collection[int]) -> None:
    """Remove the details that an undone merge left in the other player's history."""
    undone = select(Merge).where(Merge.merged_id.in_(numbers), Merge.undone_at.is_not(None))
    for merge in db.session.scalars(undone).all():
        # An address is erased in place, so that the log still shows that it changed.
        lent = set(merge.filled) - {"email"}
        logged = select(AuditEntry).where(
            AuditEntry.subject_table == Player.__tablename__,
            AuditEntry.subject_id == merge.kept_id,
            AuditEntry.at.in_([merge.made_at, merge.undone_at]),
        )
        for entry in db.session.scalars(logged).all():
            entry.changes = {key: pair for key, pair in entry.changes.items() if key not in lent}


def _find_mentions(eraser: Eraser, namesakes: Collection[int]) -> list[Mentions]:
    """Search all free text for the player. It reads the whole log and outbox, so hold no lock."""
    # In a namesake's own mail and history, the name is the namesake's.
    logged = AuditEntry.subject_table == Player.__tablename__
    theirs: dict[object, ColumnElement[bool]] = {
        Mail: Mail.player_id.is_not(None) & Mail.player_id.in_(namesakes),
        AuditEntry: logged & AuditEntry.subject_id.in_(namesakes),
    }
    return [_search(eraser, column, ~theirs.get(column.class_, false())) for column in _FREE_TEXT]


def _erase_mentions(eraser: Eraser, found: Collection[Mentions]) -> None:
    """Erase the mentions that were found, and any in the rows that have been added since."""
    for each in found:
        column, model = each.column, each.column.class_
        since = _search(eraser, column, model.id > each.last_read)
        for number in [*each.ids, *since.ids]:
            erased = eraser.erase(db.session.scalar(select(column).where(model.id == number)))
            db.session.execute(update(model).where(model.id == number).values({column: erased}))


def _search(eraser: Eraser, column: Column, where: ColumnElement[bool]) -> Mentions:
    key = column.class_.id
    ids, last = [], db.session.scalar(select(func.max(key))) or 0
    query = select(key, column).where(where)
    for number, value in db.session.execute(query.execution_options(yield_per=_AT_ONCE)):
        if value and eraser.erase(value) != value:
            ids.append(number)
    return Mentions(column, ids, last)
