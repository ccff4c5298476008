"""Removes the players, venues, staff and details that an import added."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import delete, exists, select

from core import audit
from core.accounts import Account, OneTimeLink
from core.audit import Actor
from core.auth.accounts import set_disabled
from core.bulk import in_short_transactions
from core.chunks import chunks
from core.database import Model, db
from core.integrity import referenced_ids
from core.outbox.models import Mail
from league.contacts.details import revoke_former_email
from league.contacts.models import AddressRequest, PlayerLogin, RequestVerdict
from league.games.calendar.venues import archive_venue
from league.office.billing.contacts import remove_billing_contact
from league.office.billing.models import BillingContact, Rate
from league.office.billing.rates import remove_rate
from league.office.imports.models import ImportedRecord, ImportRun, ImportState, RememberedVenue
from league.office.imports.undo_log import FROM_A_RESULT, checksum, load_by_id
from league.office.seasons.regions import following_venues
from league.playoffs.models import NearMiss, PassedOver, Playoff, Qualification, Seat
from league.seasons.models import Membership
from league.standings.models import Board, Total
from league.standings.totals import set_staff
from venues.calendar.games import CHANGED_BY_HAND
from venues.calendar.slots import remove_slot
from venues.floor.log import players_ever_seated
from venues.game import Game, Slot
from venues.players.display_names import number_namesakes
from venues.players.models import Alias, Player
from venues.results.models import Placing, Revision
from venues.results.revisions import HAS_RESULT, stood_at
from venues.staff import Assignment, assign_venues, assigned_venues
from venues.venue import Venue

_MODELS: tuple[type[Model], ...] = (
    Alias,
    Slot,
    Player,
    Venue,
    Account,
    Assignment,
    BillingContact,
    Rate,
)
# What a player or a venue has only by having been in a result.
_FROM_RESULTS = (Placing, Total, Board, Seat, Qualification, PassedOver, NearMiss)
# Any other field's is None.
_BLANK = dict.fromkeys(("email", "phone", "notes", "address", "town", "region", "website"), "")


@dataclass
class LoggedRecord:
    note: ImportedRecord
    record: Any
    used: bool = False  # someone has come to rely on it

    @property
    def untouched(self) -> bool:
        return not self.used and checksum(self.record, self.note.field) == self.note.seal


@dataclass
class RecordUndoPlan:
    logged: list[LoggedRecord] = field(default_factory=list)

    def made(self, model: type[Model]) -> list[LoggedRecord]:
        return [e for e in self.logged if isinstance(e.record, model) and not e.note.field]

    @property
    def filled(self) -> list[LoggedRecord]:
        return [each for each in self.logged if each.note.field]

    @property
    def edited(self) -> list[Player | Venue | Account]:
        """The people and venues that stay, being edited or used since. A slot is its venue."""
        kept = (each.record for each in self.logged if not each.untouched)
        records = (each.venue if isinstance(each, Slot) else each for each in kept)
        return [
            each for each in dict.fromkeys(records) if isinstance(each, Player | Venue | Account)
        ]


def plan_record_undo(run: ImportRun) -> RecordUndoPlan:
    plan = _load_logged(db.session.scalars(select(ImportedRecord).filter_by(run_id=run.id)).all())
    slots, addresses = _used_slots(plan.made(Slot)), _used_emails()
    for each in plan.made(Slot):
        each.used = each.record.id in slots
    for each in plan.filled:
        each.used = each.note.field == "email" and each.record.id in addresses
    for each in plan.made(Account):
        each.used = each.record.password_hash is not None
    reported = _reported_since(run)
    for each in plan.made(Assignment):
        each.used = (each.record.venue_id, each.record.account_id) in reported
    for each in plan.made(Rate) + plan.made(BillingContact):  # a bill may rest on it
        venue, host = each.record.venue_id, getattr(each.record, "account_id", None)
        each.used = any(venue == where or host == who for where, who in reported)
    return plan


def undo_records(by: Actor, run: ImportRun, reason: str) -> dict[str, int]:
    """Removes what is untouched, and counts what stays. Call it once the results are gone."""
    own = plan_record_undo(run)
    db.session.execute(delete(RememberedVenue).filter_by(run_id=run.id))
    for each in own.filled:
        if each.untouched and each.note.field == "staff":
            set_staff(by, each.record, False)
        elif each.untouched:
            blank = {each.note.field: _BLANK.get(each.note.field)}
            former = getattr(each.record, each.note.field)
            audit.change(by, "edited", each.record, blank, reason=reason)
            if each.note.field == "email":
                revoke_former_email(by, each.record, former)
    for each in own.made(Alias):
        if each.untouched:
            db.session.delete(each.record)
    for each in own.made(Slot):
        if each.untouched:
            remove_slot(by, each.record)
    _remove_terms(by, own, reason)
    db.session.flush()
    # What an earlier undo had to leave, because this import used it, can go now too.
    undone = select(ImportRun.id).where(ImportRun.state == ImportState.UNDONE)
    left = select(ImportedRecord).where(ImportedRecord.run_id.in_(undone), ~ImportedRecord.hidden)
    both = RecordUndoPlan(own.logged + _load_logged(db.session.scalars(left).all()).logged)
    players = _remove_players(by, both.made(Player), reason)
    staff = _remove_accounts(by, both.made(Account), reason)
    venues = _hide_venues(by, both.made(Venue))
    return {
        "players_kept": sum(each.note.subject_id not in players for each in own.made(Player)),
        "venues_kept": sum(each.note.subject_id not in venues for each in own.made(Venue)),
        "staff_kept": sum(each.note.subject_id not in staff for each in own.made(Account)),
    }


def remove_new_records(by: Actor, run: ImportRun, reason: str) -> None:
    """Does the bulk of `undo_records` for a large import, in short transactions."""

    def notes_of(model: type[Model]) -> Sequence[int]:
        made = select(ImportedRecord.id).filter_by(run_id=run.id, field="", hidden=False)
        made = made.filter_by(subject_table=model.__tablename__)
        return db.session.scalars(made.order_by(ImportedRecord.id)).all()

    def logged(ids: list[int]) -> list[LoggedRecord]:
        notes = db.session.scalars(select(ImportedRecord).where(ImportedRecord.id.in_(ids))).all()
        return _load_logged(notes).logged

    def remove_players(ids: list[int]) -> None:
        _remove_players(by, logged(ids), reason)
        gone = ~exists().where(Player.id == ImportedRecord.subject_id)
        spent = delete(ImportedRecord).where(ImportedRecord.id.in_(ids), gone)
        db.session.execute(spent.execution_options(synchronize_session=False))

    def hide_venues(ids: list[int]) -> None:
        with following_venues():
            _hide_venues(by, logged(ids))

    in_short_transactions(chunks(notes_of(Player)), remove_players)
    in_short_transactions(chunks(notes_of(Venue), 25), hide_venues)


def _load_logged(notes: Collection[ImportedRecord]) -> RecordUndoPlan:
    plan = RecordUndoPlan()
    for model in _MODELS:
        own = [note for note in notes if note.subject_table == model.__tablename__]
        records = load_by_id(model, {note.subject_id for note in own})
        plan.logged += [
            LoggedRecord(n, records[n.subject_id]) for n in own if n.subject_id in records
        ]
    return plan


def _used_slots(made: list[LoggedRecord]) -> set[int | None]:
    """Returns the slots with a game that someone reserved, signed in to, reported or changed."""
    reported = exists().where(Revision.game_id == Game.id, Revision.account_id.is_not(None))
    used = set()
    for some in chunks(each.record.id for each in made):
        query = select(Game.id, Game.slot_id, reported | CHANGED_BY_HAND)
        games = db.session.execute(query.where(Game.slot_id.in_(some))).all()
        in_use = referenced_ids(Game, {game for game, _, _ in games}, *FROM_A_RESULT)
        used |= {slot for game, slot, touched in games if touched or game in in_use}
    return used


def _used_emails() -> set[int]:
    """Returns the players who have logged in by their e-mail, or given it themselves."""
    given = select(AddressRequest.player_id).filter_by(verdict=RequestVerdict.APPROVED)
    return set(db.session.scalars(given.union(select(PlayerLogin.player_id))))


def _reported_since(run: ImportRun) -> set[tuple[int, int]]:
    """Returns the ids of the venue and the account of each result that was typed in since."""
    query = select(Game.venue_id, Revision.account_id).join(Revision, Revision.game_id == Game.id)
    rows = db.session.execute(query.where(Revision.saved_at >= run.made_at).distinct())
    return {(venue, account) for venue, account in rows if account}


def _remove_terms(by: Actor, plan: RecordUndoPlan, reason: str) -> None:
    """Removes the untouched rates, billing contacts and places of work."""
    for record in (e.record for e in plan.logged if not e.note.field and e.untouched):
        if isinstance(record, Rate):
            remove_rate(by, record)
        elif isinstance(record, BillingContact):
            remove_billing_contact(by, db.session.get_one(Venue, record.venue_id))
        elif isinstance(record, Assignment):
            others = set(assigned_venues(record.account)) - {record.venue}
            assign_venues(by, record.account, others, reason=reason)


def _remove_accounts(by: Actor, made: list[LoggedRecord], reason: str) -> set[int]:
    """Deletes the accounts that nobody has used, or disables any that was sent an invitation."""
    spare = {e.record.id: e for e in made if e.untouched and not e.record.password_hash}
    in_use = referenced_ids(Account, spare, OneTimeLink, Mail)
    spare = {number: each for number, each in spare.items() if number not in in_use}
    invited = referenced_ids(Account, spare)
    for number, each in spare.items():
        if number in invited:
            each.note.hidden = True
            set_disabled(by, each.record, True)
        else:
            audit.record(by, "removed", each.record, reason=reason)
            db.session.delete(each.record)
    return set(spare)


def _remove_players(by: Actor, made: list[LoggedRecord], reason: str) -> set[int]:
    """Deletes unused players, or archives any that old revisions or a closed season name."""
    spare = {e.record.id: e for e in made if e.untouched and not e.record.merged_into_id}
    among = Placing.player_id.between(min(spare, default=0), max(spare, default=0))
    playing = select(Placing.player_id).join(Revision).where(stood_at(None), among).distinct()
    in_use = referenced_ids(Player, spare, *_FROM_RESULTS) | set(db.session.scalars(playing))
    spare = {number: each for number, each in spare.items() if number not in in_use}
    named = referenced_ids(Player, spare) | (spare.keys() & players_ever_seated())
    for number in named:
        spare[number].note.hidden = True
        audit.change(by, "archived", spare[number].record, {"archived": True}, reason=reason)
    gone = [each.record for number, each in spare.items() if number not in named]
    keys = {player.display_key for player in gone}
    audit.record_each(by, "removed", gone, reason=reason)
    for some in chunks(gone):
        # Left to itself, SQLAlchemy would match each chunk against every loaded player.
        unused = delete(Player).where(Player.id.in_([player.id for player in some]))
        db.session.execute(unused.execution_options(synchronize_session=False))
    for player in gone:
        db.session.expunge(player)
    number_namesakes(keys)
    return set(spare)


def _hide_venues(by: Actor, made: list[LoggedRecord]) -> set[int]:
    """Archives unused venues. None is deleted, so no other is given its URL or its id."""
    spare = {each.record.id: each for each in made if each.untouched}
    theirs = select(Game.venue_id).where(Game.venue_id.in_(spare))
    playing = theirs.where(HAS_RESULT | Game.time.is_not(None)).distinct()
    in_use = referenced_ids(Venue, spare, Game, Membership, Playoff, *_FROM_RESULTS)
    hidden = spare.keys() - in_use - set(db.session.scalars(playing))
    for each in (spare[number] for number in hidden):
        if not (each.note.hidden and each.record.archived):
            each.note.hidden, each.record.region = True, ""  # or its region would keep a group
            archive_venue(by, each.record)
    return hidden
