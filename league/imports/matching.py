"""Finding a file's venues and people among the league's own, without guessing."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz
from sqlalchemy import select

from core.database import db
from core.names import name_key, search_key, slugify
from league.imports.people import near_pairs
from league.imports.problems import Findings, first_of, one_a_line, quoted
from league.imports.results import Person, Results
from venues.players.models import Player
from venues.venue import Venue, all_venues

_STILL_ALIKE = 60  # out of 100: a corrected spelling or a new surname, but not a stranger


def match_venues(results: Results, findings: Findings) -> dict[str, Venue]:
    """By the file's name for it, each venue that the league has already."""
    venues = all_venues(archived_too=True)
    by_key = {venue.name_key: venue for venue in venues}
    found = {name: by_key[name_key(name)] for name in results.venues if name_key(name) in by_key}
    free = {venue.slug: venue for venue in venues if venue not in found.values()}
    for name in results.venues:
        venue = None if name in found else free.get(slugify(name))
        # A slug outlives a rename, and is also what a file tends to be called.
        if venue and (name == venue.slug or slugify(venue.name) != slugify(name)):
            found[name] = free.pop(venue.slug)
            findings.warn(f"“{name}” is taken to be {venue.name}, which has that address.")
    new = set(results.venues) - found.keys()
    _warn_of_near("venues", new, results.venues, (venue.name for venue in venues), findings)
    return found


def match_players(results: Results, findings: Findings) -> dict[int, Player]:
    """By position in `results.people`, each player that the league has already."""
    players = db.session.scalars(select(Player).order_by(Player.id)).all()
    by_id = {player.source_id: player for player in players if player.source_id}
    by_key = defaultdict(list)
    for player in players:
        by_key[player.name_key].append(player)

    people = dict(enumerate(results.people))
    found = {n: by_id[each.source_id] for n, each in people.items() if each.source_id in by_id}
    _check_names(((people[n], player) for n, player in found.items()), findings)
    taken = set(found.values())
    candidates = {
        position: [
            player
            for key in sorted(person.keys)
            for player in by_key.get(key, ())
            # Two ids are two people, whatever their names.
            if player not in taken and not (person.source_id and player.source_id)
        ]
        for position, person in people.items()
        if position not in found
    }
    claims = Counter(player for own in candidates.values() for player in own)
    for position, own in candidates.items():
        if len(own) == 1 and claims[own[0]] == 1:
            found[position] = own[0]
        elif own:
            findings.problem(_namesakes(people[position], own), people[position].line)
    new = {person.name for position, person in people.items() if position not in found}
    in_file = (person.name for person in results.people)
    _warn_of_near("players", new, in_file, (player.name for player in players), findings)
    return found


def _check_names(matched: Iterable[tuple[Person, Player]], findings: Findings) -> None:
    """Another source may have used the same ids for other people."""
    renamed = []
    for person, player in matched:
        if player.name_key in person.keys:
            continue
        both = (
            f"player_id {quoted(person.source_id or '')} is {person.name} in the file, "
            f"and {player.name} (#{player.number}) in the league."
        )
        if fuzz.token_set_ratio(search_key(person.name), player.search_key) >= _STILL_ALIKE:
            renamed.append(f"{both} The league's name stays.")
        else:
            advice = "If they are one person, use one name. If not, change the id."
            findings.problem(f"{both} {advice}", person.line)
    findings.warnings += first_of(renamed, "players have another name in the league")


def _namesakes(person: Person, players: list[Player]) -> str:
    numbers = ", ".join(f"#{player.number}" for player in players[:10])
    if len(players) == 1:
        return (
            f"Several players in the file could be the league's {players[0].name} ({numbers}). "
            "Give that one a name of their own, in the office and in the file."
        )
    by_id = "Give this one's player_id, or give" if all(p.source_id for p in players) else "Give"
    return (
        f"The league has {len(players)} players called {person.name} ({numbers}). "
        f"{by_id} them different names, in the office and in the file."
    )


def _warn_of_near(
    kind: str, new: set[str], in_file: Iterable[str], in_league: Iterable[str], findings: Findings
) -> None:
    # The reader has already compared the file's names with one another.
    compared = set(map(name_key, in_file))
    known = {name for name in in_league if name_key(name) not in compared}
    pairs = [
        f"“{fresh}” is like “{old}”"
        for pair in (near_pairs(new | known) if new and known else ())
        for fresh, old in (pair, pair[::-1])
        if fresh in new and old in known
    ]
    if pairs:
        heading = f"New {kind} are kept apart from ones with similar names:"
        findings.warn(one_a_line(heading, pairs))
