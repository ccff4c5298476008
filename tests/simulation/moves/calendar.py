"""Managers and the office change games, nights, venues and house rules."""

from datetime import time

from league.games.calendar import changes
from league.games.calendar.recurring import (
    add_holiday,
    add_slots,
    edit_slot,
    remove_holidays,
    remove_slot,
    tag_slot,
)
from league.games.calendar.venues import archive_venue, restore_venue
from league.games.house_rules import change_rules, inherit_again
from league.games.results import edit_game
from league.office.seasons.regions import add_venue_to_league, change_venue_in_league
from league.office.venue_merging import merge_venues
from tests.simulation.laws import CASH, TYPED, TYPED_WORDS
from tests.simulation.league import SMALL_TABLES
from tests.simulation.simulation import NothingToDo, move
from tests.support.cast import ZONE
from tests.support.twins import respell
from venues.game import Holiday, Slot
from venues.house_rules.rules import amended
from venues.house_rules.stored import rules_of
from venues.listing import DETAILS, edit_listing, place_venue
from venues.venue import Venue

_REGIONS = ["", "North", "South"]
_TAGS = [(), ("late",), ("satellite",), ("late", "satellite")]


def _hour(sim):
    return time(sim.random.randint(17, 22))


@move(1)
def a_game_is_added(sim):
    venue = sim.any(Venue)
    sim.do(changes.add_game, sim.staff(venue), venue, sim.day(-2, 4), _hour(sim), title=sim.typed())


@move(2)
def a_game_is_moved(sim):
    game = sim.game(-2, 7)
    sim.allow(CASH)
    by, night, agreed = sim.staff(game.venue), sim.day(-1, 5), sim.chance(0.8)
    if sim.chance(0.7):
        sim.do(changes.move_game, by, game, night, _hour(sim), clear_sign_ins=agreed)
    else:
        sim.do(changes.move_night, by, game.venue, game.date, night, clear_sign_ins=agreed)


@move(1.5)
def a_game_or_a_night_is_cancelled(sim):
    game = sim.game(-7, 7)
    sim.allow(CASH)
    if sim.chance(0.7):
        sim.do(changes.cancel_game, sim.staff(game.venue), game, "Flooded")
    else:
        sim.do(changes.cancel_night, sim.staff(game.venue), game.venue, game.date, "Flooded")


@move(0.7)
def a_game_is_cancelled_by_mistake(sim):
    game = sim.game(0, 7, lambda row: not row.cancelled)
    sim.allow(CASH)
    with sim.undone():
        sim.do(changes.cancel_game, sim.office(), game, "Flooded")
        sim.do(changes.put_back_game, sim.office(), game)


@move(1)
def a_game_is_put_back(sim):
    game = sim.game(where=lambda row: row.cancelled)
    sim.allow(CASH)
    sim.do(changes.put_back_game, sim.staff(game.venue), game)


@move(0.5)
def a_game_is_removed(sim):
    game = sim.game(where=lambda row: not row.slot_id)
    sim.allow(TYPED, TYPED_WORDS.findall(game.title))
    sim.do(changes.remove_game, sim.office(), game)


@move(0.7)
def a_regular_night_is_changed(sim):
    slot = sim.any(Slot)
    sim.allow(CASH)
    ends_on = sim.day(0, 14) if sim.chance(0.2) else None
    sim.do(edit_slot, sim.office(), slot, at=_hour(sim), ends_on=ends_on)


@move(0.6)
def a_holiday_is_added_or_removed(sim):
    sim.allow(CASH)
    if sim.chance(0.6):
        venue = sim.pick([None, sim.any(Venue)])
        sim.do(add_holiday, sim.office(), sim.game(0, 7).date, "A holiday", venue)
    else:
        sim.do(remove_holidays, sim.office(), [sim.any(Holiday)])


@move(1)
def a_game_or_a_regular_night_is_tagged(sim):
    by, tags = sim.office(), sim.pick(_TAGS)
    if sim.chance(0.5):
        sim.do(tag_slot, by, sim.any(Slot), tags, played_too=sim.chance(0.5))
    else:
        game = sim.game(-7, 3)
        worth = {"multiplier": game.multiplier, "counts": game.counts, "tags": tags}
        sim.do(edit_game, by, game, title=game.title, **worth, reason="It was one")


@move(0.4)
def a_bar_is_described_or_put_on_the_map(sim):
    venue, position = sim.any(Venue), sim.pick(["", "46.8772, -96.7898", "by the river"])
    if sim.chance(0.5):
        sim.do(place_venue, sim.staff(venue), venue, position)
    else:
        details = dict.fromkeys(DETAILS, "") | {"specials": venue.specials or sim.typed()}
        sim.do(
            edit_listing,
            sim.office(),
            venue,
            picture=venue.picture,
            **details | {"position": position},
        )


@move(0.4)
def a_bar_joins(sim):
    if sum(not each.merged_into_id for each in sim.state.venues.values()) > 4:
        raise NothingToDo
    venue = sim.do(
        add_venue_to_league,
        sim.office(),
        name=f"Bar {next(sim.numbers)}",
        timezone=ZONE,
        region=sim.pick(_REGIONS),
    )
    sim.do(add_slots, sim.office(), venue, sim.day(-3, 3), [_hour(sim)])


@move(0.5)
def a_bar_leaves_or_comes_back(sim):
    sim.allow(CASH)
    if sim.chance(0.3):
        sim.do(archive_venue, sim.office(), sim.any(Venue))
    else:
        sim.do(restore_venue, sim.office(), sim.any(Venue, lambda row: row.archived))


@move(0.7)
def a_bar_is_edited(sim):
    venue = sim.any(Venue)
    sim.allow(CASH)  # whoever gets a seat by it pays
    sim.do(
        change_venue_in_league,
        sim.office(),
        venue,
        name=sim.pick([venue.name, f"Bar {next(sim.numbers)}"]),
        timezone=sim.pick([venue.timezone, venue.timezone, ZONE, "Europe/London"]),
        address=venue.address,
        region=sim.pick([venue.region, *_REGIONS]),
        capacity=sim.pick([None, 3, 4, 6]),
        age_exception=False,
        takes_reservations=sim.chance(0.9),
    )


@move(0.3)
def two_bars_turn_out_to_be_one(sim):
    kept = sim.any(Venue, lambda row: not row.merged_into_id)
    twin = sim.any(
        Venue,
        lambda row: not row.merged_into_id and row.id != kept.id and row.timezone == kept.timezone,
    )
    number = next(sim.numbers)
    sim.do(respell, kept, f"Mo's {number}")
    sim.do(respell, twin, f"Mo’s {number}")
    sim.allow(CASH)  # a seat that a ban frees, or a larger room gives, is paid for
    sim.do(merge_venues, sim.office(), kept, twin)


@move(1.5)
def house_rules_are_changed(sim):
    owner = sim.pick([None, sim.any(Venue), sim.game()])
    if owner and sim.chance(0.2):
        sim.do(inherit_again, sim.office(), owner, ["stack", "seating"])
        return
    wishes = [
        {"seating": {"table_size": sim.pick([8, 9, 10])}},
        {"seating": SMALL_TABLES},
        {"entry": {"late": sim.pick(["none", "committed"])}},
    ]
    if sim.money:
        wishes.append({"money": {"prize_cents": sim.pick([5000, 9999, 10000])}})
    sim.do(change_rules, sim.office(), owner, amended(rules_of(owner), **sim.pick(wishes)))


@move(0.3)
def a_night_is_put_back(sim):
    game = sim.game(where=lambda row: row.cancelled)
    sim.allow(CASH)
    sim.do(changes.put_back_night, sim.office(), game.venue, game.date)


@move(0.15)
def a_regular_night_is_removed(sim):
    sim.do(remove_slot, sim.office(), sim.any(Slot))
