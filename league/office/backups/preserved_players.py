"""Preserves players' opt-outs, corrected contact details, bans and erasures through a restore."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from pydantic import BaseModel, Field
from sqlalchemy import select, update

from core import audit
from core.audit import Actor
from core.database import db
from core.outbox.models import Mail, MailState
from core.refusal import Refusal
from league.contacts.details import revoke_former_email
from league.contacts.models import WithheldContact
from league.games.bans import apply_bans, lift_ban
from league.office.backups.later_changes import LaterChanges
from league.office.players.anonymising import anonymise_player
from league.office.players.merging import check_undo, standing_merges, undo_merge
from league.office.players.queries import with_merged_records
from league.services.mail.choices import MailChoices, choices_by_topic, choices_of, set_choices
from venues.players.models import Ban, Player
from venues.venue import Venue

_CORRECTED = ("email", "confirmed_email", "phone")  # the old one may be a stranger's
_CLEARED = ("notes", "born_on", "id_seen")
_UNDER_AGE = ("turned_away_under", "turned_away_on")


class PlayerState(BaseModel):
    number: int
    choices: dict[str, bool | str] | None
    withheld: bool
    # Never stored for a later restore, where anonymising could not reach them.
    details: dict[str, object] = Field(default={}, exclude=True)


@dataclass(frozen=True)
class BanState:
    numbers: Sequence[int]
    venue_id: int | None
    reason: str
    starts_on: date
    ends_on: date | None
    lifted: bool


def capture_players(changes: LaterChanges) -> list[PlayerState]:
    """Capture changed players, and records merged into them, which the backup may hold apart."""
    choosers = (db.session.get(MailChoices, each) for each in changes.of(MailChoices))
    changed = changes.of(Player)
    edited = (n for n, each in changed.items() if each.actions != {"added"})
    states = []
    for number in sorted({*edited, *(each.player_id for each in choosers if each)}):
        player = db.session.get(Player, number)
        if player is None or player.merged_into_id or player.anonymised_at:
            continue
        former = changed[number].former if number in changed else {}
        details = {f: getattr(player, f) for f in former if f in (*_CORRECTED, *_CLEARED)}
        details = {f: value for f, value in details.items() if f in _CORRECTED or not value}
        doubted = player.doubted_age and "turned_away_on" in former
        under_age = {f: getattr(player, f) for f in _UNDER_AGE if doubted}
        choices = choices_of(player)
        withheld = db.session.scalar(select(WithheldContact.id).filter_by(player_id=number))
        for record in with_merged_records(player):
            own = {f: v for f, v in details.items() if _shares(record, player, f, former[f])}
            own |= under_age
            wanted = choices_by_topic(choices) if choices else None
            states.append(
                PlayerState(number=record.id, choices=wanted, withheld=bool(withheld), details=own)
            )
    return states


def reapply_players(by: Actor, states: Sequence[PlayerState]) -> list[PlayerState]:
    """Apply these states to the restored players, and return the opt-outs of those it lacks."""
    absent = {}
    for state in states:
        record = db.session.get(Player, state.number)
        if record is None:
            if state.choices or state.withheld:
                absent[state.number] = state
        elif not record.anonymised_at:
            _reapply_details(by, record, state.details)
            if state.choices and state.choices != choices_by_topic(choices_of(record.kept)):
                set_choices(by, record.kept, **state.choices)
            theirs = {"player_id": record.kept.id}
            if state.withheld and not db.session.scalar(
                select(WithheldContact.id).filter_by(**theirs)
            ):
                db.session.add(WithheldContact(**theirs))
                audit.record(by, "stopped asking for the phone or e-mail of", record.kept)
    return list(absent.values())


def capture_bans(changes: LaterChanges) -> list[BanState]:
    """Capture the bans made or lifted since the backup. One that was both leaves nothing."""
    states = []
    for ban_id, changed in sorted(changes.of(Ban).items()):
        ban = db.session.get(Ban, ban_id)
        if ban and not ban.player.anonymised_at and not (ban.lifted and "added" in changed.actions):
            numbers = [record.id for record in with_merged_records(ban.player)]
            states.append(
                BanState(numbers, ban.venue_id, ban.reason, ban.starts_on, ban.ends_on, ban.lifted)
            )
    return states


def reapply_bans(by: Actor, states: Sequence[BanState]) -> None:
    for state in states:
        records = (db.session.get(Player, number) for number in state.numbers)
        players = [each.kept for each in records if each and not each.anonymised_at]
        if not players or (state.venue_id and not db.session.get(Venue, state.venue_id)):
            continue
        terms = {"venue_id": state.venue_id, "reason": state.reason, "starts_on": state.starts_on}
        theirs = select(Ban).where(Ban.player_id.in_([player.id for player in players]))
        same = db.session.scalar(theirs.filter_by(**terms, ends_on=state.ends_on, lifted=False))
        if same and state.lifted:
            lift_ban(by, same)
        elif not (same or state.lifted):
            ban = Ban(player=players[0], ends_on=state.ends_on, **terms)
            audit.add(by, ban, ends_on=state.ends_on)
            apply_bans(by, players[0])


def reapply_erasures(by: Actor, numbers: Sequence[int]) -> list[int]:
    """Anonymise these players again, and return the numbers that the backup lacks."""
    records = {number: db.session.get(Player, number) for number in sorted(numbers)}
    _unmerge_erased(by, records.keys())
    for record in records.values():
        if record and not record.anonymised_at:
            anonymise_player(by, record.kept)
    return [number for number, record in records.items() if record is None]


def _unmerge_erased(by: Actor, erased: Collection[int]) -> None:
    """Undo the backup's merges that join an erased player to someone else, as was done since."""
    for merge in db.session.scalars(standing_merges()).all():
        if (merge.kept_id in erased) != (merge.merged_id in erased):
            with suppress(Refusal):  # then the two are erased as one
                check_undo(merge)
                undo_merge(by, merge)


def _reapply_details(by: Actor, record: Player, details: dict[str, object]) -> None:
    """Reapply corrections, removals and a doubt of age. Details merely added since are not kept."""
    former = record.email
    kept = {f: v for f, v in details.items() if getattr(record, f) or f in _UNDER_AGE}
    audit.change(by, "edited", record, kept)
    if record.email != former:
        unsent = update(Mail).filter_by(player_id=record.id, address=former, state=MailState.FAILED)
        db.session.execute(unsent.values(expires_at=by.now))  # so that nobody sends it again
        revoke_former_email(by, record, former)


def _shares(record: Player, kept: Player, field: str, former: Collection[object]) -> bool:
    """Whether a change to the kept record's detail is meant for this one's too."""
    return record is kept or getattr(record, field) in former
