"""Offences, and what each costs."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scoring.rules import Contradiction, Section
from venues.house_rules.chips import Name
from venues.house_rules.money import Cents

Penalty = Literal[
    "warning",
    "fine",
    "hand",
    "round_1",
    "round_2",
    "round_3",
    "round_4",
    "disqualification",  # out, with the place and prize reached
    "ejection",  # out, with no prize
    "venue_ban",  # ejection, and a ban without end
    "league_ban",
]
EJECTIONS: tuple[Penalty, ...] = ("ejection", "venue_ban", "league_ban")
Penalties = Annotated[tuple[Penalty, ...], Field(max_length=12)]


class Offence(Section):
    name: Name
    penalties: Penalties = ()  # for the first time, the second and so on. If none, the ladder.
    remembered: bool = False  # those of earlier games count too
    fine_cents: Cents = 0
    forfeits_bounties: bool = False  # once it puts the player out

    @model_validator(mode="after")
    def _a_fine_has_an_amount(self) -> Self:
        if "fine" in self.penalties and not self.fine_cents:
            raise Contradiction("fine_cents", f"Say how much the fine for “{self.name}” is.")
        return self


class ConductRules(Section):
    ladder: Annotated[Penalties, Field(min_length=1)] = ("warning", "disqualification")
    offences: Annotated[tuple[Offence, ...], Field(max_length=30)] = ()
    ejection_moves_up: bool = False  # the player takes no place, so those out earlier gain one
    # Which of hand.toml's rulings on the play of a hand the rules page gives.
    wording: Literal["bar-league", "tavern", "home-league", "casino", "festival"] = "bar-league"
