"""Who takes each bounty. One that nobody has been credited with stays in the game's account."""

from collections import Counter
from collections.abc import Iterator, Mapping

from league.money.accounts import Account, Kind, Movement
from league.money.facts import Facts, Head
from scoring.pots import apportion
from venues.floor.state import Floor


def heads_on(floor: Floor, numbers: Mapping[int, int], bought: Counter[int]) -> list[Head]:
    """`numbers` gives each player's number now, and `bought` how many bounties each put up."""
    left, heads = bought.copy(), []
    fates: list[tuple[int, tuple[int, ...] | None]] = []
    for out in floor.exits:
        kept = (out.player,) if out.how == "counted" else ()
        uncredited = out.how == "knockout" and not out.by
        fates.append((out.player, None if uncredited else out.by or kept))
    if floor.stage == "over":
        fates += [(player, (player,)) for player in floor.alive]
    for player, takers in fates:
        if left[numbers[player]] > 0:  # someone who committed and never came has paid nothing
            left[numbers[player]] -= 1
            if takers is not None:
                heads.append(Head(numbers[player], tuple(numbers[each] for each in takers)))
    if floor.stage == "over":  # they paid ahead, and never came
        heads += [Head(player, ()) for player in left.elements()]
    return heads


def heads_typed(places: Mapping[int, int], knockouts: Mapping[int, int], most: int) -> list[Head]:
    """The winner keeps their own. If more knockouts are claimed than can be, all give way."""
    own = [Head(player, (player,)) for player, place in places.items() if place == 1][:most]
    counts = list(knockouts.values())
    if sum(counts) > most - len(own):
        counts = apportion(most - len(own), counts)
    takers = Counter(dict(zip(knockouts, counts, strict=True)))
    return own + [Head(None, (player,)) for player in takers.elements()]


def bounties(facts: Facts) -> Iterator[Movement]:
    cents = facts.parts(Kind.BUY_IN).get(Account.BOUNTIES, 0)
    for head in facts.heads:
        if not head.takers:
            yield Movement(Kind.FORFEIT, Account.BOUNTIES, Account.HOUSE, cents, head.player)
            continue
        shares = apportion(cents, [1] * len(head.takers))
        for taker, share in zip(head.takers, shares, strict=True):
            if taker in facts.stripped | facts.ejected:
                yield Movement(Kind.FORFEIT, Account.BOUNTIES, Account.HOUSE, share, taker)
            else:
                yield Movement(Kind.BOUNTY, Account.BOUNTIES, Account.PLAYER, share, taker)
