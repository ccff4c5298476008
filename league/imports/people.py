"""Which rows are the same person, and which names only look alike."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from core.names import name_key, search_key
from league.imports.problems import Findings, first_of, quoted
from league.imports.results import Person
from league.imports.rows import Row

_SHORTEST_WITH_TYPO = 8  # letters. Shorter names differ by one too often.
_MOST_ALIKE = 20  # of one name. Without a bound, the pairs grow as the square of the names.


def usual_spelling(spellings: Mapping[str, int]) -> str:
    """The most frequent, then by code point."""
    return min(spellings, key=lambda spelling: (-spellings[spelling], spelling))


def identify(rows: Sequence[Row], findings: Findings) -> tuple[list[Person], dict[int, int]]:
    """The people, and by line the position among them of that row's player."""
    keys = {name: name_key(name) for name in {row.player for row in rows}}
    ids = defaultdict(set)
    for row in rows:
        if row.player_id:
            ids[keys[row.player]].add(row.player_id)

    grouped: defaultdict[tuple[str | None, str], list[Row]] = defaultdict(list)
    for row in rows:
        source_id, key = row.player_id, keys[row.player]
        if source_id is None and len(ids.get(key, ())) > 1:
            message = f"{len(ids[key])} players are called {row.player}. Give this one's player_id."
            findings.problem(message, row.line)
            continue
        source_id = source_id or min(ids.get(key, ()), default=None)
        grouped[source_id, "" if source_id else key].append(row)

    found = [(_person(source_id, own, keys), own) for (source_id, _), own in grouped.items()]
    found.sort(key=lambda pair: (keys[pair[0].name], pair[0].source_id or ""))
    renamed = [
        f"player_id {quoted(person.source_id or '')} has several names, and is one player, "
        f"{person.name}: {', '.join(sorted({row.player for row in own})[:5])}."
        for person, own in found
        if len(person.keys) > 1
    ]
    findings.warnings += first_of(renamed, "ids have several names")
    positions = {row.line: position for position, (_, own) in enumerate(found) for row in own}
    return [person for person, _ in found], positions


def _person(source_id: str | None, rows: list[Row], keys: Mapping[str, str]) -> Person:
    spellings = Counter(row.player for row in rows)
    known_as = frozenset(keys[spelling] for spelling in spellings)
    return Person(usual_spelling(spellings), source_id, known_as, rows[0].line)


def near_pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    """Names that differ by accents, punctuation, word order or one slip of the hand."""
    alike = defaultdict(list)
    for name in sorted({name_key(name): name for name in sorted(names)}.values()):
        for form in set(_forms(name)):
            alike[form].append(name)
    pairs = {
        (name, other)
        for group in alike.values()
        for position, name in enumerate(group, start=1)
        for other in group[position : position + _MOST_ALIKE]
    }
    return sorted(pairs)


def _forms(name: str) -> Iterator[str]:
    """Two names are near if they share a form, so that no pair need be compared."""
    words = [word for word in search_key(name).split() if word != "the"]
    joined = "".join(words)
    yield from filter(None, (joined, "".join(sorted(words))))
    if len(joined) >= _SHORTEST_WITH_TYPO and joined.isalpha() and min(map(len, words)) > 2:
        yield from (joined[:skip] + joined[skip + 1 :] for skip in range(1, len(joined)))
