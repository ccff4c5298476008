"""The age rule, and its one exception."""

from dataclasses import dataclass
from datetime import date

from core.clock import long_date
from core.refusal import Refusal
from venues.players.models import Player
from venues.venue import Venue


class NeedsId(Refusal):
    """Nobody has seen this player's ID yet. A tick from the host settles it."""


@dataclass(frozen=True)
class AgeRule:
    minimum: int  # 0 asks nobody
    grand_prize_on: date | None = None  # the exception is for those who are of age by then
    exception: bool = True  # whether the house rules have it. The venue must allow it too.

    def excepts_at(self, venue: Venue) -> bool:
        return self.exception and venue.age_exception

    def reached_on(self, born_on: date) -> date:
        year = born_on.year + self.minimum
        try:
            return born_on.replace(year=year)
        except ValueError:  # 29 February
            return date(year, 3, 1)

    def check(self, player: Player, venue: Venue, night: date) -> None:
        if not self.minimum:
            return
        if player.born_on is None:
            if not player.id_seen:
                raise NeedsId(f"Check {player.name}'s ID: players must be {self.minimum}.")
            return
        of_age_on = self.reached_on(player.born_on)
        if of_age_on <= night:
            return
        too_young = f"{player.name} is under {self.minimum}"
        if not self.excepts_at(venue):
            raise Refusal(f"{too_young}, and {venue.name} makes no exception.")
        if self.grand_prize_on is None:
            raise Refusal(f"{too_young}, and the office has set no grand prize date to go by.")
        if of_age_on > self.grand_prize_on:
            raise Refusal(
                f"{too_young}, and still will be when the grand prize starts on "
                f"{long_date(self.grand_prize_on)}."
            )
