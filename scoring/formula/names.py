"""What a formula knows about a game, under the names that other programs use for it."""

_SPELLINGS = {
    "n": ("buyins", "numberofplayers"),
    "r": ("rank",),
    "k": ("nh", "numberofhits"),
    "position": (),
    "buy_in": ("bc",),
    "rebuys": ("nr",),
    "paid": ("tc",),
    "pool": ("pp",),
}

INPUTS = {spelling: name for name, others in _SPELLINGS.items() for spelling in (name, *others)}
MONEY = frozenset({"buy_in", "rebuys", "paid", "pool"})


def canonical(spelling: str) -> str:
    return INPUTS.get(spelling.lower(), spelling.lower())
