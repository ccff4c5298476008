"""Works out each group's field from a season's standings, storing nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from league.playoffs.eligibility import ineligible_players
from league.seasons.models import Group, Season
from league.standings.boards import boards_of
from league.standings.reading import read_standings
from scoring.boards import Board
from scoring.qualification import Field, qualify
from scoring.ranking import Standing
from scoring.rules import Rules
from venues.players.records import players_by_number

Standings = Mapping[Board, Sequence[Standing]]


def stored_standings(season: Season) -> Standings:
    return {
        board.scope: [row.standing for row in read_standings(season, board)]
        for board in boards_of(season)
        if not board.extra
    }


def work_out_fields(
    season: Season, rules: Rules, standings: Standings, today: date
) -> dict[Group | None, Field]:
    """The ungrouped venues share one field, under None. So does a league with one board."""
    if not rules.playoffs.seats_anyone:
        return {}
    members = {membership.venue.slug: membership for membership in season.memberships}
    grouped: defaultdict[Group | None, dict[Board, Sequence[Standing]]] = defaultdict(dict)
    for board, rows in standings.items():
        if rows and not board.extra:
            member = members.get(board.venue or "")
            grouped[member.group if member else None][board] = rows

    barred = ineligible_players(season, rules, today)
    lowered = {s: m.minimum_games for s, m in members.items() if m.minimum_games is not None}
    players = players_by_number({row.total.player for rows in standings.values() for row in rows})
    return {
        group: qualify(
            rules,
            grouped[group],
            ineligible=lambda _board, player: barred.get(player),
            minimum_games=lowered,
            listing=lambda player: (players[player].name_key, players[player].source_id or ""),
        )
        for group in [*season.groups, None]
        if group in grouped
    }


def playoff_name(group: Group | None, *, alone: bool) -> str:
    if group:
        return f"{group.name} championship"
    return "League championship" if alone else "Other venues' championship"
