"""From rows to games."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from core.names import name_key
from league.imports.columns import Layout
from league.imports.people import usual_spelling
from league.imports.problems import Findings, first_of
from league.imports.results import FileGame
from league.imports.rows import Row
from scoring.facts import Bonus
from scoring.numbers import ordinal
from venues.results.report import MOST_ENTRANTS, Finisher, Report

BONUS_LABEL = "Bonus"
_MOST_NAMED = 20  # of one game's gaps, and of its odd ties


def gather_games(
    rows: Sequence[Row], players: Mapping[int, int], layout: Layout, findings: Findings
) -> list[FileGame]:
    """In playing order. `players` has each line's player."""
    venues = _venue_names(rows)
    grouped: defaultdict[tuple[datetime.date | None, int, str], list[Row]] = defaultdict(list)
    for row in rows:
        if row.line in players:
            grouped[row.date, row.game, venues[row.venue or ""]].append(row)

    games = []
    for night, number, venue in sorted(grouped):
        own = grouped[night, number, venue]
        _check_once_each(own, players, layout, findings)
        finishers = [_finisher(row, players[row.line]) for row in own]
        finishers.sort(key=lambda each: (each.place or MOST_ENTRANTS + 1, each.player))
        report = Report(_head_count(own, layout, findings), tuple(finishers))
        games.append(FileGame(venue, night, number, report, own[0].line))

    irregular = [
        f"{game.label} (line {game.line}): {oddity}. It scores as written."
        for game in games
        if (oddity := ", and ".join(_oddities(game.report)))
    ]
    findings.warnings += first_of(irregular, "games have irregular places")
    return games


def _venue_names(rows: Sequence[Row]) -> dict[str, str]:
    """Each spelling of a venue, to its usual one."""
    spellings: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for spelling, count in Counter(row.venue or "" for row in rows).items():
        spellings[name_key(spelling)][spelling] = count
    return {spelling: usual_spelling(own) for own in spellings.values() for spelling in own}


def _finisher(row: Row, player: int) -> Finisher:
    return Finisher(
        player=player,
        place=row.place,
        knockouts=row.knockouts,
        guest=row.guest,
        bonuses=(Bonus(BONUS_LABEL, row.bonus),) if row.bonus and row.points is None else (),
        awarded=row.points,
        buy_in_cents=row.buy_in,
        paid_cents=row.paid,
        rebuys=row.rebuys,
    )


def _check_once_each(
    rows: Sequence[Row], players: Mapping[int, int], layout: Layout, findings: Findings
) -> None:
    first_lines: dict[int, int] = {}
    for row in rows:
        first = first_lines.setdefault(players[row.line], row.line)
        if first != row.line:
            findings.problem(
                f"{row.player} is already in this game, on line {first}. Another game needs its "
                "own date or game number, a namesake their own player_id, and each guest "
                "“yes” in a guest column.",
                row.line,
                layout.heading("player"),
            )


def _head_count(rows: Sequence[Row], layout: Layout, findings: Findings) -> int:
    if len(rows) > MOST_ENTRANTS:
        findings.problem(f"A game can have {MOST_ENTRANTS:,} players at most.", rows[0].line)
    stated = Counter(row.entrants for row in rows if row.entrants)
    if not stated:
        return max(len(rows), *(row.place or 0 for row in rows))
    entrants = max(stated, key=lambda count: (stated[count], count))
    line = next(row.line for row in rows if row.entrants == entrants)
    column = layout.heading("entrants")
    if len(rows) > entrants:
        message = f"The head count is {entrants}, but this game has {len(rows)} rows."
        findings.problem(message, line, column)
    for row in rows:
        if row.entrants not in (None, entrants):
            message = f"The head count is {row.entrants} here, but {entrants} on line {line}."
            findings.problem(message, row.line, column)
        elif row.place and row.place > entrants:
            message = f"{row.player} is {ordinal(row.place)}, but the head count is {entrants}."
            findings.problem(message, row.line, layout.heading("place"))
    return entrants


def _oddities(report: Report) -> list[str]:
    gaps, ties = list(_gaps(report)), list(_odd_ties(report))[:_MOST_NAMED]
    if len(gaps) > _MOST_NAMED:
        gaps[_MOST_NAMED:] = ["some later places"]
    if not gaps:
        return ties
    listed = " or ".join(filter(None, [", ".join(gaps[:-1]), gaps[-1]]))
    return [f"nobody is {listed}", *ties]


def _gaps(report: Report) -> Iterator[str]:
    expected = 1
    for place, count in sorted(report.ties.items()):
        if place == expected + 1:
            yield ordinal(expected)
        elif place > expected:
            yield f"{ordinal(expected)} to {ordinal(place - 1)}"
        expected = max(expected, place + count)


def _odd_ties(report: Report) -> Iterator[str]:
    ties = report.ties
    for place, count in sorted(ties.items()):
        covered = [each for each in range(place + 1, place + count) if each in ties]
        if covered:
            yield f"{count} players are {ordinal(place)}, but {ordinal(covered[0])} is not skipped"
        elif count > 1 and place + count - 1 > report.entrants:
            yield f"{count} players are {ordinal(place)} of {report.entrants}"
