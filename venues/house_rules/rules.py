"""House rules as values. Field names are the keys of the stored TOML, and so are permanent."""

import math
from itertools import pairwise
from statistics import mode
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from scoring.rules import MAX_CHIPS, Chips, Contradiction, Count, Section

MOST_COLOURS, MOST_LEVELS = 8, 30  # as many as the back of a host sheet holds
LONGEST_COLOUR = 20
MOST_MINUTES = 240

Amount = Annotated[int, Field(ge=1, le=MAX_CHIPS)]


class Chip(Section):
    value: Amount
    colour: Annotated[str, Field(min_length=1, max_length=LONGEST_COLOUR)]
    count: Count  # in a starting stack; 0 for one that comes into play later


class Stack(Section):
    chips: tuple[Chip, ...]

    @property
    def total(self) -> int:
        return sum(chip.count * chip.value for chip in self.chips)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if not self.total:
            raise ValueError("A player must start with at least one chip.")
        if len(self.chips) > MOST_COLOURS:
            raise ValueError(f"List at most {MOST_COLOURS} kinds of chip.")
        for index, chip in enumerate(self.chips):
            for earlier in self.chips[:index]:
                if earlier.value == chip.value:
                    raise ValueError(f"Two kinds of chip are worth {chip.value:,}.")
                if earlier.colour.casefold() == chip.colour.casefold():
                    raise ValueError(f"Two kinds of chip are {chip.colour}.")
        return self


class Level(Section):
    small: Amount
    big: Amount
    ante: Chips = 0
    minutes: Annotated[int, Field(ge=1, le=MOST_MINUTES)]
    break_minutes: Annotated[int, Field(ge=0, le=MOST_MINUTES)] = 0  # after it

    @property
    def blinds(self) -> str:
        return f"{self.small:,}/{self.big:,}"

    @model_validator(mode="after")
    def _small_is_smaller(self) -> Self:
        if self.small > self.big:
            raise ValueError("The small blind comes first, and cannot be more than the big one.")
        return self


class HouseRules(Section):
    format: Literal[1] = 1
    stack: Stack
    levels: tuple[Level, ...]

    @property
    def usual_minutes(self) -> int:
        return mode(level.minutes for level in self.levels)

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
