"""House rules as values. Field names are the keys of the stored TOML, and so are permanent.

Zero turns a figure off, so that an override can turn off what it inherits.
"""

import math
from itertools import pairwise
from statistics import mode
from typing import Literal, Self

from pydantic import model_validator

from scoring.rules import Contradiction, Section
from venues.house_rules.chips import MOST_LEVELS, Level, Stack
from venues.house_rules.conduct import ConductRules
from venues.house_rules.game import ClockRules, EntryRules, EventRules, PlayRules, SeatingRules
from venues.house_rules.money import DealRules, MoneyRules, PrizeRules


class HouseRules(Section):
    format: Literal[1] = 1
    stack: Stack
    levels: tuple[Level, ...]
    event: EventRules = EventRules()
    entry: EntryRules = EntryRules()
    clock: ClockRules = ClockRules()
    seating: SeatingRules = SeatingRules()
    play: PlayRules = PlayRules()
    conduct: ConductRules = ConductRules()
    money: MoneyRules = MoneyRules()
    deals: DealRules = DealRules()
    prizes: PrizeRules = PrizeRules()

    @property
    def usual_minutes(self) -> int:
        return mode(level.minutes for level in self.levels)

    @property
    def needs_consent(self) -> bool:
        consent = self.entry.consent
        return consent == "always" or (consent == "major" and self.event.major)

    @model_validator(mode="after")
    def _blinds_rise(self) -> Self:
        if not 1 <= len(self.levels) <= MOST_LEVELS:
            raise Contradiction("levels", f"List from 1 to {MOST_LEVELS} levels.")
        for number, (before, level) in enumerate(pairwise(self.levels), 2):
            if level.small < before.small or level.big < before.big:
                message = (
                    f"Level {number}, {level.blinds}, is lower than {before.blinds} before it."
                )
                raise Contradiction("levels", message)
        return self

    @model_validator(mode="after")
    def _blinds_suit_the_chips(self) -> Self:
        if self.levels[0].big >= self.stack.total:
            message = f"The first big blind would take the whole stack of {self.stack.total:,}."
            raise Contradiction("levels", message)
        step = math.gcd(*(chip.value for chip in self.stack.chips))
        for number, level in enumerate(self.levels, 1):
            for amount in (level.small, level.big, level.ante):
                if amount % step:
                    message = (
                        f"Level {number} asks for {amount:,}, "
                        f"but these chips only make multiples of {step:,}."
                    )
                    raise Contradiction("levels", message)
        return self
