"""Finding a player from a few letters, a misspelling or a number."""

import re
from collections.abc import Collection, Mapping
from datetime import date, timedelta

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA
from sqlalchemy import func, select

from core.database import db
from core.names import LONGEST_NAME, name_key, search_key
from venues.calendar.models import Game
from venues.players.models import Alias, Player
from venues.players.records import kept_numbers, players_by_number
from venues.results.models import Placing, Revision
from venues.signin.models import Entry
from venues.venue import Venue

_REGULAR_WITHIN = timedelta(weeks=13)
_CANDIDATES = 200


def player_number(text: str) -> int | None:
    match = re.fullmatch(r"#?\s*([0-9]{1,9})", text.strip())
    return int(match[1]) if match else None


def players_named(name: str) -> list[Player]:
    """Those with the same `name_key`: no typo or missing accent is forgiven.

    If it is nobody's own name, those who have it as an alias.
    """
    key, players = name_key(name), select(Player).filter_by(merged_into_id=None).order_by(Player.id)
    aliased = Player.id.in_(select(Alias.player_id).filter_by(name_key=key))
    own = list(db.session.scalars(players.filter_by(name_key=key)))
    return own or list(db.session.scalars(players.where(aliased)))


def search_players(
    text: str,
    *,
    public: bool = False,
    archived_too: bool = False,
    prefer: Collection[int] = (),
    limit: int = 10,
) -> list[Player]:
    """The best matches first, and among equals the numbers in `prefer`.

    A public search reads only display names, so it cannot confirm a hidden surname or an alias.
    """
    query = select(Player.id, Player.display_key if public else Player.search_key)
    query = query.filter_by(merged_into_id=None)
    if not archived_too:
        query = query.where(~Player.archived)
    if (number := player_number(text)) is not None:
        number = kept_numbers([number]).get(number, number)
        return list(
            players_by_number(db.session.scalars(query.filter_by(id=number)).all()).values()
        )
    typed = search_key(text[:LONGEST_NAME])
    if not typed:
        return []
    keys = dict(db.session.execute(query).all())
    if not public:
        _answer_to_aliases(typed, keys)
    # rapidfuzz narrows the league down quickly; `_distance` then judges as a person would.
    alike = process.extract(typed, keys, scorer=fuzz.WRatio, limit=_CANDIDATES, score_cutoff=50)
    candidates = {n for *_, n in alike} | {n for n, key in keys.items() if typed in key}
    scored = sorted(
        (distance, number not in prefer, keys[number], number)
        for number in candidates | (keys.keys() & prefer)
        if (distance := _distance(typed, keys[number])) is not None
    )
    best = [number for *_, number in scored[:limit]]
    players = players_by_number(best)
    return [players[number] for number in best]


def search_among(text: str, names: Mapping[int, str]) -> set[int]:
    """Which of these numbered names match. Typos are forgiven only if none matches as typed."""
    if (number := player_number(text)) is not None:
        return {number} & names.keys()
    typed = search_key(text[:LONGEST_NAME])
    distances = {n: _distance(typed, search_key(name)) for n, name in names.items() if typed}
    near = {number: distance for number, distance in distances.items() if distance is not None}
    return {number for number, distance in near.items() if distance < 1} or set(near)


def near_matches(name: str, *, prefer: Collection[int] = (), limit: int = 5) -> list[Player]:
    """Whom a newcomer might really be: the players to offer under "did you mean"."""
    found = search_players(name, archived_too=True, prefer=prefer, limit=limit)
    words = search_key(name).split()
    if len(words) > 1:  # "Ada Reyes" may be on the books as "Ada R"
        shorter = f"{words[0]} {words[-1][0]}"
        found += db.session.scalars(select(Player).filter_by(search_key=shorter).limit(limit))
    return list(dict.fromkeys(found))[:limit]


def venue_players(venue: Venue, tonight: date) -> list[tuple[Player, int]]:
    """Everyone who has come to the venue, with their recent games there. Regulars first."""
    recent = Game.date >= tonight - _REGULAR_WITHIN
    here = (Game.venue_id == venue.id) & ~Game.playoff  # a championship makes no regulars
    placed = (
        select(Placing.player_id, Game.id, recent.label("recent"))
        .join(Revision, Revision.id == Placing.revision_id)
        .join(Game, Game.id == Revision.game_id)
        .where(here, Revision.superseded_by.is_(None))
    )
    signed_in = select(Entry.player_id, Game.id, recent).join(Game).where(here)
    visits = placed.union(signed_in).subquery()
    games = func.count().filter(visits.c.recent)
    query = (
        select(Player, games)
        .join(visits, visits.c.player_id == Player.id)
        .where(~Player.archived)
        .group_by(Player.id)
        .order_by(games.desc(), Player.search_key)
    )
    return [(player, count) for player, count in db.session.execute(query)]


def _answer_to_aliases(typed: str, keys: dict[int, str]) -> None:
    """Put each player down under whichever of their spellings is nearest to what was typed."""
    for number, alias in db.session.execute(select(Alias.player_id, Alias.search_key)):
        if number in keys and (distance := _distance(typed, alias)) is not None:
            own = _distance(typed, keys[number])
            if own is None or distance < own:
                keys[number] = alias


def _distance(typed: str, key: str) -> float | None:
    """0 for the same name, more for each slip. None if it is someone else."""
    if typed == key:
        return 0
    words = key.split()
    slips = [min(_slips(part, word) for word in words or [""]) for part in typed.split()]
    if all(count <= _forgiven(part) for part, count in zip(typed.split(), slips, strict=True)):
        return sum(slips) + (0.1 if key.startswith(typed) else 0.2)
    if typed in key:
        return 0.9
    joined = typed.replace(" ", "")  # "maryann" for "mary ann"
    return 2.5 if _slips(joined, key.replace(" ", "")) <= min(1, _forgiven(joined)) else None


def _slips(part: str, word: str) -> int:
    """Edits between what was typed and the start of a word."""
    return min(OSA.distance(part, word[: len(part) + more]) for more in (-1, 0, 1))


def _forgiven(part: str) -> int:
    return 0 if len(part) < 3 else 1 if len(part) < 7 else 2
