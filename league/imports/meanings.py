"""What a column can hold, and the headings that people give it."""

import re

from core.names import search_key
from league.imports.options import Kind

IGNORE = "ignore"
ROUND = "round"
_PERSON = {
    "player": "Player's name",
    "first_name": "First name",
    "last_name": "Last name",
    "player_id": "Your own id for the player",
    "number": "Barleague player number",
}
MEANINGS: dict[Kind, dict[str, str]] = {
    "results": {
        **_PERSON,
        "date": "Date",
        "venue": "Venue",
        "game": "Game number",
        "place": "Place",
        "points": "Points",
        "entrants": "Head count",
        "knockouts": "Knockouts",
        "bonus": "Bonus points",
        "guest": "Guest (yes or no)",
        "buy_in": "Buy-in",
        "paid": "Total paid",
        "rebuys": "Rebuys",
        ROUND: "One game's results",
        "total": "Total of all the games",
        IGNORE: "Leave out",
    },
    "roster": {
        **_PERSON,
        "email": "E-mail",
        "phone": "Phone",
        "born_on": "Date of birth",
        "notes": "Notes",
        "staff": "Staff (yes or no)",
        IGNORE: "Leave out",
    },
    "venues": {
        "venue": "Venue's name",
        "address": "Address, or a part of it",
        "timezone": "Time zone",
        "capacity": "Capacity",
        "weekday": "Night of the week",
        "hour": "Starting time",
        IGNORE: "Leave out",
    },
}
