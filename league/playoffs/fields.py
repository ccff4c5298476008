"""Computes the fields of a season's playoffs from its standings, storing nothing."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from core.chunks import chunks
from core.database import db
from league.playoffs.models import Playoff, PlayoffKey, Ruling
from league.playoffs.queries import area_of, ruled_playoffs
from league.playoffs.season_record import Standings, contest_of, season_record, stored_record
from league.seasons.models import Group, Season
from league.standings.boards import count_boards, published_boards
from league.standings.models import Board as StoredBoard
from league.standings.models import Total
from league.standings.scoring_terms import ScoringTerms
from scoring.boards import Area, Board
from scoring.playoffs.fields import qualify
from scoring.playoffs.record import SeasonRecord
from scoring.playoffs.seats import Field, Rulings
from scoring.rules import Rules
from venues.venue import Venue, all_venues

Fields = dict[PlayoffKey, Field]

_QUICK_BOARDS, _QUICK_ROWS = 60, 10_000
_GROUPS_AT_ONCE = 5


def is_quick_to_project(season: Season) -> bool:
    """Whether a page may project every field. In a larger league, each has only its own page."""
    if count_boards(season, StoredBoard.name == "") > _QUICK_BOARDS:
        return False
    main = published_boards(season).where(~StoredBoard.extra).with_only_columns(StoredBoard.id)
    beyond = select(Total.id).where(Total.board_id.in_(main)).offset(_QUICK_ROWS).limit(1)
    return db.session.scalar(beyond) is None


def projected_fields(
    season: Season, today: date, playoffs: Collection[Playoff] | None = None
) -> Fields:
    """Compute the fields as if the season closed today: all, or those of these playoffs."""
    if playoffs is None:
        playoffs = ruled_playoffs(season).values()
    ruled = [each for each in playoffs if not each.by_hand]
    if not ruled:
        return {}
    fields = _qualify(season, stored_record(season, today, ruled), {each.series for each in ruled})
    return {each.key: fields[each.key] for each in ruled if each.key in fields}


def field_of(playoff: Playoff, today: date) -> Field:
    """Compute one playoff's field from the results so far, be it the rules' or added by hand."""
    if not playoff.by_hand:
        return projected_fields(playoff.season, today, [playoff]).get(playoff.key, Field())
    record, series, area = contest_of(playoff, today)
    return qualify(record, series, {area: _rulings(playoff)}).get(area, Field())


def compute_fields(
    season: Season,
    terms: ScoringTerms,
    standings: Standings,
    today: date,
    only: Collection[Area] | None = None,
) -> Fields:
    """Compute the fields that any terms and standings would give: all, or in `only` some groups."""
    if not terms.rules.series:
        return {}
    fields = _qualify(season, season_record(season, terms, standings, today), terms.rules.series)
    return {
        key: field
        for key, field in fields.items()
        if only is None or terms.layout.around(area_of(terms.rules, key), "group") in only
    }


def fields_are_linked(rules: Rules) -> bool:
    """Whether any field depends on the whole league, as it does with one seat a player in all."""
    return rules.season.boards == "league" or "league" in map(rules.reach_of, rules.series)


def group_batches(
    boards: Sequence[Board], *under: ScoringTerms
) -> Iterator[tuple[Collection[Area] | None, list[Board]]]:
    """Yield a few groups at a time with their boards, or all at once if any field needs that."""
    if any(fields_are_linked(each.rules) for each in under):
        yield None, list(boards)
        return
    group_of = {board: under[-1].layout.around(Area.of(board), "group") for board in boards}
    groups = [Area("group", each) for each in dict.fromkeys(under[-1].layout.groups.values())]
    for some in chunks(list(dict.fromkeys([*groups, *group_of.values()])), _GROUPS_AT_ONCE):
        yield set(filter(None, some)), [board for board in boards if group_of[board] in some]


def rulings_of(playoff: Playoff | None, kind: str) -> dict[int, Ruling]:
    """Map player numbers to rulings of one kind, oldest first. A strike hides a wild card."""
    rulings = playoff.rulings if playoff else []
    struck = rulings_of(playoff, "strike") if kind == "wild_card" else {}
    return {r.player_id: r for r in rulings if r.kind == kind and r.player_id not in struck}


def added_chips(playoff: Playoff | None) -> dict[int, int]:
    return {player: ruling.chips for player, ruling in rulings_of(playoff, "chips").items()}


def _qualify(season: Season, record: SeasonRecord, wanted: Collection[str | None]) -> Fields:
    """Run `scoring.playoffs` on a record for some series, with the office's rulings."""
    rules, fields = record.rules, {}
    query = select(Playoff).filter_by(season_id=season.id).where(Playoff.rulings.any())
    ruled = db.session.scalars(query.options(selectinload(Playoff.rulings))).all()
    for series in (each for each in rules.series if each in wanted):
        rulings = {area_of(rules, p.key): _rulings(p) for p in ruled if p.series == series}
        found, places = qualify(record, series, rulings), _places(season, rules, series)
        for area, field in found.items():
            if area.slug is None or area.slug in places:
                fields[PlayoffKey(series, places.get(area.slug))] = field
    return fields


def _places(season: Season, rules: Rules, series: str) -> dict[str | None, Group | Venue]:
    by_venue = rules.scope_of(series) == "venue"
    places: Sequence[Group | Venue] = all_venues(archived_too=True) if by_venue else season.groups
    return {each.slug: each for each in places}


def _rulings(playoff: Playoff) -> Rulings:
    wild_cards, struck = (list(rulings_of(playoff, kind)) for kind in ("wild_card", "strike"))
    return Rulings(wild_cards, struck, added_chips(playoff))
