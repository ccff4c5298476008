"""Making two records one, and two again."""

from sqlalchemy import Select, delete, select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.profile import the_league
from league.money.renumbering import settle_players
from league.players.belongings import hand_back, hand_over
from league.players.closed_seasons import settle_unchanged
from league.players.models import Merge, PlayerLogin
from league.players.obstacles import check_merge, check_undo
from league.players.results import games_of, move_results
from venues.calendar.models import Game
from venues.players.models import Alias, Player
from venues.players.records import reindex

# What the kept record takes from the other where it has nothing, and what nothing is.
_EMPTY = {"email": "", "phone": "", "notes": "", "born_on": None, "id_seen": False}


def standing_merges() -> Select[Merge]:
    """Those not undone, latest first."""
    return select(Merge).filter_by(undone_at=None).order_by(Merge.id.desc())


@operation
def merge_players(by: Actor, kept: Player, merged: Player) -> Merge:
    check_merge(kept, merged, the_league().today(by.now))
    games = games_of(merged)
    merge = Merge(
        kept_id=kept.id,
        merged_id=merged.id,
        made_at=by.now,
        games=[game.id for game in games],
        rows=hand_over(merged, kept),
        filled=[each for each in _EMPTY if getattr(merged, each) and not getattr(kept, each)],
        was_archived=merged.archived,
        alias_id=_add_alias(kept, merged).id,
    )
    db.session.add(merge)
    db.session.execute(delete(PlayerLogin).filter_by(player_id=merged.id))
    audit.record(by, "merged a record into", kept, {"merged_record": (None, merged.id)})
    taken = {field: getattr(merged, field) for field in merge.filled}
    audit.change(by, "edited", kept, taken | {"archived": kept.archived and merged.archived})
    _point(merged, kept, archived=True)
    move_results(by, games, merged, kept, f"Player #{merged.id} was merged into #{kept.id}")
    settle_players(by, merged)
    return merge


@operation
def undo_merge(by: Actor, merge: Merge) -> None:
    """What the kept record has gained since stays with it."""
    check_undo(merge)
    kept, merged = merge.kept, merge.merged
    merge.undone_at = by.now
    db.session.execute(delete(Alias).filter_by(id=merge.alias_id))
    hand_back(kept, merged, merge.rows)
    audit.record(by, "undid a merge into", kept, {"merged_record": (None, merged.id)})
    lent = {f: _EMPTY[f] for f in merge.filled if getattr(kept, f) == getattr(merged, f)}
    audit.change(by, "edited", kept, lent)
    _point(merged, None, archived=merge.was_archived)
    games = games_of(kept, Game.id.in_(merge.games))
    reason = f"The merge of #{merged.id} into #{kept.id} was undone"
    move_results(by, games, kept, merged, reason)
    settle_unchanged(by, games, reason)
    settle_players(by, merged)


def _add_alias(kept: Player, merged: Player) -> Alias:
    alias = Alias(
        player=kept, name=merged.name, name_key=merged.name_key, search_key=merged.search_key
    )
    db.session.add(alias)
    db.session.flush()
    return alias


def _point(merged: Player, kept: Player | None, *, archived: bool) -> None:
    merged.merged_into, merged.archived = kept, archived
    merged.version += 1
    db.session.flush()
    reindex(merged)
