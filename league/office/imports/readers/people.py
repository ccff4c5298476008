"""Decides which rows are the same person, and finds names that only look alike."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count

from core.names import LONGEST_NAME, name_key, search_key
from league.office.imports.readers.contents import Person, Results
from league.office.imports.readers.problems import Findings, indented_list, quoted
from league.office.imports.readers.rows import Rows
from venues.results.report import MOST_ENTRANTS

WHO = ("player", "player_id", "number")
Named = tuple[str, str | None, int | None]  # a row's values for those
_WITH_TYPOS = range(8, 25)  # letters. Shorter names differ by one too often.
_MOST_ALIKE = 20  # of one name. Without a bound, the pairs grow as the square of the names.
_MOST_PAIRS = 20_000


def named_in(rows: Rows) -> Iterator[Named]:
    return zip(rows.column("player"), rows.column("player_id"), rows.column("number"), strict=True)


def usual_spellings(spellings: Iterable[tuple[str, int]]) -> dict[str, str]:
    """Maps each spelling to the most frequent one of that name, or the first by code point."""
    counts, usual = Counter[str](), dict[str, str]()
    for spelling, times in spellings:
        counts[spelling] += times
    in_order = sorted(counts, key=lambda spelling: (-counts[spelling], spelling))
    return {spelling: usual.setdefault(name_key(spelling), spelling) for spelling in in_order}


def identify_people(
    parts: Sequence[Rows], findings: Findings
) -> tuple[list[Person], dict[Named, int]]:
    """Returns the people, and the position among them of everyone whom a row tells apart.

    Our player number tells who someone is, or else the file's own id, or else the name.
    """
    times, firsts = dict[Named, int](), dict[Named, tuple[int, Findings]]()
    for rows in parts:
        for line, who, total in zip(rows.lines, named_in(rows), rows.column("total"), strict=True):
            if who in times:
                times[who] += total is None
            elif total != 0:  # with a total of 0, they need no record
                findings.count("players")
                times[who], firsts[who] = int(total is None), (line, rows.source.findings)
    keys = {name: name_key(name) for name, _, _ in firsts}
    numbers = {own: number for _, own, number in firsts if own and number}
    given = [number or numbers.get(own or "") or own for _, own, number in firsts]
    ids = defaultdict[str, list[object]](list)
    for key, known in {(keys[who[0]], own) for who, own in zip(firsts, given, strict=True) if own}:
        ids[key].append(known)
    grouped = defaultdict[object, list[Named]](list)
    for who, own in zip(firsts, given, strict=True):
        could_be: Sequence[object] = [own] if own else ids.get(keys[who[0]], [(keys[who[0]],)])
        if len(could_be) == 1:
            grouped[could_be[0]].append(who)
        elif times[who]:
            message = f"{len(could_be)} players are called {who[0]}. Give this one's player_id."
            firsts[who][1].problem(message, firsts[who][0])
    found = [
        (_person({who: times[who] for who in own}, keys, *firsts[own[0]]), own)
        for own in grouped.values()
    ]
    found.sort(key=lambda pair: (keys[pair[0].name], pair[0].source_id or "", pair[0].number or 0))
    positions = {who: position for position, (_, own) in enumerate(found) for who in own}
    return [each for each, _ in found], positions


def _person(times: dict[Named, int], keys: dict[str, str], line: int, where: Findings) -> Person:
    (name, own_id, number), *others = times
    if others:
        names = [(who[0], count) for who, count in times.items()]
        name = next(iter(usual_spellings(names).values()))
        own_id = min(filter(None, (who[1] for who in times)), default=None)
        number = next(filter(None, (who[2] for who in times)), None)
    spelt = tuple(sorted({keys[who[0]] for who in times})) if others else (keys[name],)
    if len(spelt) > 1:
        where.warn_some(
            "ids have several names",
            f"{'number' if number else 'player_id'} {quoted(str(number or own_id))} has several "
            f"names, and is one player, {name}: {', '.join(sorted({w[0] for w in times})[:5])}.",
        )
    return Person(name, own_id, spelt, line, number, where.file_name, where.sheet)


def similar_names(names: Collection[str], others: Iterable[str] = ()) -> list[tuple[str, str]]:
    """Pairs up names that differ by accents, punctuation, word order or one typo.

    Give each name once, in any one spelling. The `others` are not paired with one another.
    Similar names share a normalised form, so no pair need be compared.
    """
    by_initial = defaultdict(list)  # so that few forms are held at a time
    for name in sorted({*names, *others}):
        words = [word for word in search_key(name).split() if word != "the"]
        joined, in_order = "".join(words), "".join(sorted(words))
        typos = len(joined) in _WITH_TYPOS and joined.isalpha() and min(map(len, words)) > 2
        for form, slips in ({in_order: False} | {joined: typos}).items() if words else ():
            by_initial[form[0]].append((name, form, slips))
    pairs = set[tuple[str, str]]()
    for own in by_initial.values():
        holders: dict[str, tuple[str, ...]] = {}
        for name, whole, slips in own:
            short = [whole[:n] + whole[n + 1 :] for n in range(1, len(whole))] if slips else []
            for form in {whole, *short}:
                if (alike := holders.get(form, ())) and len(pairs) < _MOST_PAIRS:
                    pairs.update((each, name) for each in alike if name in names or each in names)
                holders[form] = (*alike[1 - _MOST_ALIKE :], name)
    return sorted((one, other) for one, other in pairs if one != other)


def similar_in(results: Results) -> Iterator[str]:
    """Yields the warnings of similar names. Two players who played each other are two people."""
    played = defaultdict[str, list[int]](list)
    for player, own in results.games_played().items():
        played[results.people[player].name] += own
    pairs = ((a, b) for a, b in similar_names(played) if {*played[a]}.isdisjoint(played[b]))
    yield from kept_apart("players", pairs)
    yield from kept_apart("venues", similar_names({*results.venues}))


def kept_apart(kind: str, pairs: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Yields the warning that these players or venues are not joined, if there are any."""
    once: dict[frozenset[str], str] = {}  # namesakes would each repeat a pair
    for one, other in pairs:
        once.setdefault(frozenset((one, other)), f"“{one}” and “{other}”")
    if listed := list(once.values()):
        yield indented_list(f"These {kind} have similar names, and are kept apart:", listed)


def drop_needless_ids(games: Sequence[Rows]) -> None:
    """Drops a .tdt file's player ids, except for a name that two had in one game.

    The Tournament Director gives a player a new id whenever they are typed in afresh.
    """
    saved = {rows: [*map(name_key, rows.column("player"))] for rows in games if not rows.lines[0]}
    shared = {key for keys in saved.values() for key, times in Counter(keys).items() if times > 1}
    for rows, keys in saved.items():
        for row in (row for row, key in enumerate(keys) if key not in shared):
            rows.put(row, player_id=None)


def number_guests(games: Sequence[Rows], findings: Findings) -> None:
    """Renames a game's second Guest to Guest (2), which the next import finds again."""
    having = [rows for rows in games if any(rows.column("guest"))]
    names = {name for rows in games for name in rows.column("player")} if having else ()
    taken, renamed = set(map(name_key, names)), set()
    for rows in having:
        namesakes = defaultdict(list)
        own = rows.each("guest", "place", *WHO, "points", "knockouts", "bonus")
        for row, (_, guest, place, name, own_id, number, *rest) in enumerate(own):
            if guest:  # by place and not by line, since rows come in any order
                order = not (number or own_id), place or MOST_ENTRANTS + 1, name, repr(rest)
                namesakes[name_key(name)].append((order, number or own_id or "", row))
        for guests in namesakes.values():
            free, ids = _numbered(min(order[2] for order, _, _ in guests), taken), set[object]()
            for _, own_id, row in sorted(guests, key=lambda each: (each[0], str(each[1]))):
                if own_id in ids or (ids and not own_id):
                    renamed.add(name := next(free))
                    rows.put(row, player=name, player_id=None, number=None)
                ids.add(own_id)
    if renamed:
        example = quoted(min(renamed))
        findings.warn(f"Guests who share a name in a game are numbered, such as {example}.")


def _numbered(stem: str, taken: set[str]) -> Iterator[str]:
    suffixes = (f" ({number})" for number in count(2))
    names = (stem[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return (name for name in names if name_key(name) not in taken)
