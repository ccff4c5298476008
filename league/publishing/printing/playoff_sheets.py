"""Builds a playoff's sheets: the field, check-in lists, seat cards, certificates and vouchers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from core import clock
from league.playoffs.eligibility import unbanned_field
from league.playoffs.models import Flight, Playoff, Seat
from league.playoffs.prizes.queries import awards_of, prizes_of
from league.playoffs.reasons import seat_reasons
from league.playoffs.timetable import start_of
from league.services.pdf.sheet import Sheet, qr_code
from league.services.site import path_to
from venues.house_rules.stored import rules_of
from venues.results.revisions import current_result


@dataclass(frozen=True)
class DoorList:
    """The players that the door expects at one flight, by name."""

    playoff: Playoff
    flight: Flight | None  # with none, these seats have no flight yet
    seats: list[Seat]  # by name

    @property
    def title(self) -> str:
        return self.flight.title if self.flight else self.playoff.name

    @property
    def undecided(self) -> int:
        """How many in the field may yet choose this flight."""
        return len(_without_a_flight(self.playoff)) if self.flight else 0


def scheduled_flights(playoff: Playoff) -> list[Flight]:
    """Lists the flights that are not cancelled, the earliest first."""
    return sorted(playoff.active_flights, key=start_of)


def door_list(flight: Flight) -> DoorList:
    return DoorList(flight.playoff, flight, _by_name(flight.seats))


def door_lists(playoff: Playoff) -> list[DoorList]:
    """Splits the field into a list for each flight, and one for those who have no flight yet."""
    doors = [door_list(flight) for flight in scheduled_flights(playoff)]
    doors.append(DoorList(playoff, None, _by_name(_without_a_flight(playoff))))
    return [door for door in doors if door.seats]


def _without_a_flight(playoff: Playoff) -> list[Seat]:
    placed = {seat for flight in scheduled_flights(playoff) for seat in flight.seats}
    return [seat for seat in playoff.field if seat not in placed]


def _by_name(seats: Iterable[Seat]) -> list[Seat]:
    return sorted(seats, key=lambda seat: (seat.player.display_key, seat.player_id))


_CARDS_A_SHEET = 50  # five pages: a layout's memory grows with its length
_LEAST_PLACES, _MOST_PLACES = 10, 20


def field_sheet(playoff: Playoff) -> Sheet:
    context = {
        "playoff": playoff,
        "seats": unbanned_field(playoff, clock.now()),
        "flights": scheduled_flights(playoff),
        "qr": qr_code(path_to("public.playoffs.show", playoff=playoff)),
        "seat_reasons": seat_reasons,
    }
    return Sheet(f"{playoff.season.name} {playoff.name}", "print/field.html", context)


def check_in_lists(playoff: Playoff) -> list[Sheet]:
    return [_check_in(door) for door in door_lists(playoff)]


def flight_host_sheet(flight: Flight) -> Sheet:
    """Builds a flight's check-in list, with no names until the field is announced."""
    door = door_list(flight)
    withheld = flight.playoff.announced_at is None
    return _check_in(replace(door, seats=[]) if withheld else door, withheld=withheld)


def seat_cards(door: DoorList) -> list[Sheet]:
    starts = range(0, len(door.seats), _CARDS_A_SHEET)
    contexts = ({"door": door, "seats": door.seats[n : n + _CARDS_A_SHEET]} for n in starts)
    title = f"{door.title} seat cards"
    return [Sheet(title, "print/seat_cards.html", each, blank_backs=True) for each in contexts]


def all_seat_cards(playoff: Playoff) -> list[Sheet]:
    return [sheet for door in door_lists(playoff) for sheet in seat_cards(door)]


def playoff_pack(playoff: Playoff) -> list[Sheet]:
    return [field_sheet(playoff), *check_in_lists(playoff), *all_seat_cards(playoff)]


def _check_in(door: DoorList, *, withheld: bool = False) -> Sheet:
    """Builds a check-in list. A flight's ends with a result form."""
    game, prizes = door.flight.game if door.flight else None, prizes_of(door.playoff)
    wanted = max(_LEAST_PLACES, door.playoff.advancing, *(each.place for each in prizes))
    context = {
        "door": door,
        "withheld": withheld,
        "qr": qr_code(path_to("host.game.show", game=game)) if game else None,
        "result_qr": qr_code(path_to("host.result.enter", game=game)) if game else None,
        "places": min(wanted, _MOST_PLACES),
        "prizes": prizes,
        "house_rules": rules_of(game),
    }
    return Sheet(f"{door.title} check-in list", "print/check_in.html", context)


_PODIUM = 3
_VOUCHERS_A_SHEET = 15  # five pages


def certificates(playoff: Playoff) -> list[Sheet]:
    """Builds certificates for each flight's top three. Only the office prints whole names."""
    sheets = []
    for flight in scheduled_flights(playoff):
        result = current_result(flight.game)
        podium = [p for p in result.placings if p.place and p.place <= _PODIUM] if result else []
        if result and podium:
            context = {"flight": flight, "placings": podium, "entrants": result.entrants}
            title = f"{flight.title} certificates"
            sheets.append(Sheet(title, "print/certificates.html", context, blank_backs=True))
    return sheets


def vouchers(playoff: Playoff, now: datetime) -> list[Sheet]:
    """Builds vouchers for the prizes that can still be collected."""
    awards = [
        award for award in awards_of(playoff) if not (award.collected_at or award.expired(now))
    ]
    return [
        Sheet(
            f"{playoff.name} vouchers",
            "print/vouchers.html",
            {"playoff": playoff, "awards": awards[start : start + _VOUCHERS_A_SHEET]},
            blank_backs=True,
        )
        for start in range(0, len(awards), _VOUCHERS_A_SHEET)
    ]
