"""Mails a venue's recent players when a game is cancelled, moved or on again.

Nothing that cancels a game calls this. It compares the calendar with what was last written, so a
holiday, a venue that leaves and a slip that was undone all come out right.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import JSON, ForeignKey, Select, exists, select, union
from sqlalchemy.orm import Mapped, aliased, mapped_column

from core.audit import Actor
from core.clock import local_time
from core.database import NEVER_REUSE_IDS, Model, db, operation
from core.formats import format_date, format_time
from core.outbox.models import Mail, MailState
from core.outbox.queue import withdraw
from league.publishing.player_mail.audience import OF_CANCELLATIONS
from league.services.mail.letters import Button, FactTable, Letter, mail_player, start_time
from league.services.site import path_to
from venues.game import CancelCause, Game, games_on
from venues.players.records import players_by_number
from venues.results.models import Placing, Revision
from venues.results.revisions import stood_at
from venues.signin.entries import reserved_players
from venues.venue import Venue


class NightNotice(Model):
    """What one round of mail said about a venue's night. The next is due when that is untrue."""

    __tablename__ = "night_notices"
    __table_args__ = NEVER_REUSE_IDS

    venue_id: Mapped[int] = mapped_column(ForeignKey("venues.id"))
    date: Mapped[dt.date] = mapped_column(index=True)
    cancelled: Mapped[list[int]] = mapped_column(JSON)  # the ids of the games that were off
    # By game id: the new start of each that had been moved from that night, or within it.
    moved: Mapped[dict[str, str] | None] = mapped_column(JSON(none_as_null=True))
    written_at: Mapped[datetime]


KIND = "cancellation"
_NEAR = timedelta(days=6)  # so that it is never mistaken for the week before's game
_MORNING = time(10)
_LATELY = timedelta(weeks=8)


@dataclass(frozen=True)
class ChangedNight:
    venue: Venue
    date: date
    games: list[Game]  # not yet begun, and cancelled or moved, now or in an earlier notice
    notices: list[NightNotice]  # oldest first

    @property
    def cancelled(self) -> set[int]:
        return {game.id for game in self.games if game.cancelled}

    @property
    def moved(self) -> dict[str, str]:
        """The new start of each game that left this night, as a notice stores it."""
        left = (game for game in self.games if game.moved_from == self.date and not game.cancelled)
        return {str(game.id): f"{game.date} {game.time}" for game in left}

    @property
    def due_at(self) -> datetime:
        if self.notices:
            return self.notices[-1].written_at
        first = min(self.date, *(game.date for game in self.games))
        return local_time(first - _NEAR, _MORNING, self.venue.timezone)

    def news_since(self, notice: NightNotice | None) -> list[Game]:
        """The games that are not as someone who last read this notice takes them to be."""
        off, moved = (notice.cancelled, notice.moved or {}) if notice else ([], {})
        return [
            game
            for game in self.games
            if (game.id in off, moved.get(str(game.id)))
            != (game.cancelled, self.moved.get(str(game.id)))
        ]


def changed_nights(now: datetime, ahead: timedelta) -> Iterator[ChangedNight]:
    """Finds the nights that differ from what players were last told, if anyone wants to know."""
    today = now.astimezone(UTC).date()
    first, last = today - timedelta(days=2), today + _NEAR + ahead
    notices = defaultdict[tuple[int, date], list[NightNotice]](list)
    written = select(NightNotice).where(NightNotice.date >= first).order_by(NightNotice.id)
    told_on = defaultdict[int, set[date]](set)
    for notice in db.session.scalars(written):
        notices[notice.venue_id, notice.date].append(notice)
        for game_id in (*notice.cancelled, *map(int, notice.moved or ())):
            told_on[game_id].add(notice.date)

    nights = defaultdict[tuple[Venue, date], list[Game]](list)
    for game in db.session.scalars(_games(first, last, set(told_on))):
        if game.starts_at and game.starts_at > now:
            # One that was moved is news for the night that it left.
            left = {game.moved_from} if game.moved_from and game.moved_from >= first else set()
            for day in {game.date} if game.cancelled else told_on[game.id] | left:
                nights[game.venue, day].append(game)

    for (venue, day), games in nights.items():
        night = ChangedNight(venue, day, games, notices[venue.id, day])
        if night.notices:
            if night.news_since(night.notices[-1]):
                yield night
        elif night.due_at <= now + ahead and db.session.scalar(_audience(venue, now).limit(1)):
            yield night


@operation
def mail_night_changes(by: Actor, night: ChangedNight) -> None:
    """Tells each player how the night differs from the last mail that reached them.

    1. Withdraw earlier notices that are still unsent.
    2. Store a new notice.
    3. Mail recent players, and all who had an earlier notice. Those who hold a seat are left out,
       because they are mailed with the change itself.
    """
    earlier = {notice.id: notice for notice in night.notices}
    for notice_id in earlier:
        withdraw(by.now, [KIND], notice_id)
    sent = select(Mail).where(Mail.kind == KIND, Mail.about_id.in_(earlier))
    heard = {
        mail.player_id: earlier[mail.about_id]
        for mail in db.session.scalars(sent.filter_by(state=MailState.SENT).order_by(Mail.id))
        if mail.player_id and mail.about_id
    }
    notice = NightNotice(
        venue_id=night.venue.id,
        date=night.date,
        cancelled=sorted(night.cancelled),
        moved=night.moved,
        written_at=by.now,
    )
    db.session.add(notice)
    db.session.flush()

    whole_night = games_on(night.venue, night.date)
    holders = {game: reserved_players(game) for game in night.games}
    audience = {*db.session.scalars(_audience(night.venue, by.now)), *heard}
    for number, player in players_by_number(audience).items():
        told = heard.get(number)
        if news := [game for game in night.news_since(told) if player not in holders[game]]:
            letter = cancellation_letter(notice, told, news, whole_night, by.now)
            mail_player(by, player, "cancellations", f"{KIND} {notice.id}", letter)


def _games(first: date, last: date, told: set[int]) -> Select[Game]:
    # That a venue has left is said once, and not again for each of its weeks.
    before = aliased(Game)
    said = (Game.cancel_cause == CancelCause.VENUE_LEFT) & exists().where(
        before.venue_id == Game.venue_id,
        before.date < Game.date,
        before.cancel_cause == CancelCause.VENUE_LEFT,
    )
    off = Game.cancelled & Game.date.between(first, last) & ~said
    moved = ~Game.cancelled & (Game.moved_from >= first)
    # Each by its own index. With OR, SQLite would read every game that was ever played.
    ids = union(*(select(Game.id).where(each) for each in (off, moved, Game.id.in_(told))))
    query = select(Game).where(Game.id.in_(select(ids.subquery())), ~Game.playoff)
    return query.order_by(Game.date, Game.venue_id, Game.number)


def _audience(venue: Venue, now: datetime) -> Select[int]:
    return (
        select(Placing.player_id)
        .join(Revision, Revision.id == Placing.revision_id)
        .join(Game, Game.id == Revision.game_id)
        .where(Game.venue_id == venue.id, Game.date >= venue.tonight(now) - _LATELY, ~Game.playoff)
        .where(stood_at(None), Placing.player_id.in_(OF_CANCELLATIONS))
    )


def cancellation_letter(
    notice: NightNotice,
    told: NightNotice | None,
    news: Sequence[Game],
    whole_night: Sequence[Game],
    now: datetime,
) -> Letter:
    """Writes the letter about `news`, the games that changed, and lists the rest of the night."""
    venue = news[0].venue
    coming = {
        game: game.starts_at
        for game in (*whole_night, *news)
        if not game.playoff and game.starts_at and game.starts_at > now
    }
    was_off = told.cancelled if told else []
    changes = {
        game: "Cancelled" if game.cancelled else "Back on" if game.id in was_off else "Moved"
        for game in news
    }
    verdict = changes[news[0]] if len(set(changes.values())) == 1 else "Changed"
    games = "a game" if len(news) == 1 else "games"
    opening = {
        "Cancelled": f"Sorry, we have had to cancel {games} at {venue.name}.",
        "Moved": f"We have moved {games} at {venue.name}.",
        "Changed": f"The games at {venue.name} have changed since we last wrote.",
        "Back on": f"Good news: we have put back {games} at {venue.name} that we had cancelled.",
    }
    rows = (
        (f"{format_date(game.date, 'day')}, {start_time(game)}", _state(game, changes.get(game)))
        for game in sorted(coming, key=coming.__getitem__)
    )
    day = notice.date if verdict == "Moved" else news[0].date
    return Letter(
        KIND,
        f"{verdict}: {games} at {venue.name} on {format_date(day, 'long')}",
        (
            opening[verdict],
            FactTable(tuple(rows)),
            Button("See the next games", path_to("public.venues.show", venue=venue)),
        ),
        about_id=notice.id,
        expires_at=max(coming[game] for game in news),
    )


def _state(game: Game, change: str | None) -> str:
    if game.cancelled:
        return f"Cancelled: {game.cancel_reason}" if game.cancel_reason else "Cancelled"
    if change == "Moved" and game.moved_from and game.moved_from_time:
        day = format_date(game.moved_from, "day")
        return f"Moved from {day}, {format_time(game.moved_from_time)}"
    return "Back at its first time" if change == "Moved" else change or "Still on"
