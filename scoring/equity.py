"""The Independent Chip Model: what stacks are worth, if chips are tickets in a draw for places."""

import math
from collections import defaultdict
from collections.abc import Sequence

from scoring.pots import apportion

MOST_ORDERS = 500_000  # sets of players that can fill the paid places: about two seconds' work


def icm(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Each stack's share of the prizes, in whole cents that add up to the prizes.

    `prizes` are cents, from first place down. Raises `ValueError` for more prizes than stacks,
    a stack with no chips, or a field too large to work out.
    """
    if any(not isinstance(prize, int) or prize < 0 for prize in prizes):
        raise ValueError("Prizes must be whole cents, and none can be negative.")
    worth = [
        sum(chance * prize for chance, prize in zip(chances, prizes, strict=True))
        for chances in place_chances(stacks, len(prizes))
    ]
    # Rounded, so that equal stacks are not told apart by the order of a sum.
    weights = [float(f"{each:.13g}") for each in worth]
    return apportion(sum(prizes), weights) if any(prizes) else [0] * len(stacks)


def place_chances(stacks: Sequence[int], places: int) -> list[list[float]]:
    """For each stack, its chance of each of the first `places` places."""
    if places > len(stacks):
        raise ValueError("There are more prizes than players.")
    if any(stack <= 0 for stack in stacks):
        raise ValueError("Every stack must have chips.")
    if sum(math.comb(len(stacks), taken) for taken in range(places)) > MOST_ORDERS:
        raise ValueError(f"{len(stacks)} players for {places} prizes are too many for ICM.")
    chances = [[0.0] * places for _ in stacks]
    # The chance that just these players, as a bit mask, took the places so far.
    above = {0: 1.0}
    for place in range(places):
        following: dict[int, float] = defaultdict(float)
        for placed, chance in above.items():
            rest = [player for player in range(len(stacks)) if not placed >> player & 1]
            per_chip = chance / sum(stacks[player] for player in rest)
            for player in rest:
                chances[player][place] += per_chip * stacks[player]
                if place + 1 < places:
                    following[placed | 1 << player] += per_chip * stacks[player]
        above = following
    return chances
