"""What to write instead, for the words that people try."""

_NAMES = {
    "r for the place": "place placing placement pos finish finished finishingplace ranking",
    "n for the number of players": (
        "players player entrants entries field fieldsize headcount count numplayers "
        "totalplayers playercount runners attendance"
    ),
    "k for the player's knockouts": (
        "knockouts knockout ko kos bounty bounties kills hits eliminations"
    ),
}
_SIGNS = {
    "* to multiply, as in 10 * r": "x times multiplied · ∙ ⋅ ✕",
    "/ to divide, as in n / r": "divided over",
    "+ to add": "plus",
    "- to take away": "minus",
}
ALL_NAMES = "Write r for the place, n for the number of players and k for knockouts."
MISSING_SIGN = "To multiply, put * between the two, as in 2 * n."


def name_hint(word: str) -> str:
    return _look_up(_NAMES, word)


def sign_hint(word: str) -> str:
    return _look_up(_SIGNS, word)


def _look_up(hints: dict[str, str], word: str) -> str:
    plain = word.lower().replace("_", "")
    return next((f"Write {hint}." for hint, words in hints.items() if plain in words.split()), "")
