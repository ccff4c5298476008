"""Works out each group's field from a season's standings, storing nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from league.playoffs.eligibility import STRUCK, ineligible_players
from league.playoffs.finding import first_stage
from league.playoffs.models import Playoff, Ruling
from league.seasons.models import Group, Season
from league.standings.boards import boards_of
from league.standings.facts import load_games
from league.standings.reading import read_standings
from league.standings.terms import Terms
from scoring import qualification
from scoring.boards import Board, games_by_board
from scoring.eligibility import Conditions
from scoring.ranking import Standing
from scoring.seats import Field
from venues.players.records import players_by_number

Standings = Mapping[Board, Sequence[Standing]]


def stored_standings(season: Season) -> Standings:
    return {
        board.scope: [row.standing for row in read_standings(season, board)]
        for board in boards_of(season)
        if not board.extra
    }


def projected_fields(season: Season, today: date) -> dict[Group | None, Field]:
    """As they would be if the season closed today."""
    return work_out_fields(season, Terms.of(season), stored_standings(season), today)


def work_out_fields(
    season: Season, terms: Terms, standings: Standings, today: date
) -> dict[Group | None, Field]:
    """The ungrouped venues share one field, under None. So does a league with one board."""
    if not terms.rules.playoffs.seats_anyone:
        return {}
    grouped: defaultdict[Group | None, dict[Board, Sequence[Standing]]] = defaultdict(dict)
    group_of, playoffs = _groups_by_venue(season), first_stage(season)
    for board, rows in standings.items():
        if rows and not board.extra:
            grouped[group_of.get(board.venue)][board] = rows
    groups = {
        group: qualification.Group(
            grouped[group],
            wild_cards=list(rulings_of(playoffs.get(group), "wild_card")),
            added_chips=added_chips(playoffs.get(group)),
        )
        for group in [*season.groups, None]
        if group in grouped or rulings_of(playoffs.get(group), "wild_card")
    }
    conditions = conditions_of(season, terms, standings, today)
    return qualification.qualify_groups(terms.rules, groups, conditions)


def conditions_of(season: Season, terms: Terms, standings: Standings, today: date) -> Conditions:
    barred = ineligible_players(season, terms.rules, today)
    group_of, members = _groups_by_venue(season), season.memberships
    struck = {group: rulings_of(each, "strike") for group, each in first_stage(season).items()}
    players = players_by_number({row.total.player for rows in standings.values() for row in rows})
    games = load_games(terms) if terms.rules.playoffs.perfect_attendance else []

    def ineligible(board: Board, player: int) -> str | None:
        is_struck = player in struck.get(group_of.get(board.venue), ())
        return barred.get(player) or (STRUCK if is_struck else None)

    return Conditions(
        games=games_by_board(terms.rules, games),
        ineligible=ineligible,
        minimum_games={
            m.venue.slug: m.minimum_games for m in members if m.minimum_games is not None
        },
        seats={m.venue.slug: m.seats for m in members if m.seats is not None},
        listing=lambda player: (players[player].name_key, players[player].source_id or ""),
    )


def rulings_of(playoff: Playoff | None, kind: str) -> dict[int, Ruling]:
    """By player number, oldest first."""
    rulings = playoff.rulings if playoff else []
    return {ruling.player_id: ruling for ruling in rulings if ruling.kind == kind}


def added_chips(playoff: Playoff | None) -> dict[int, int]:
    return {player: ruling.chips for player, ruling in rulings_of(playoff, "chips").items()}


def _groups_by_venue(season: Season) -> dict[str | None, Group | None]:
    return {member.venue.slug: member.group for member in season.memberships}
