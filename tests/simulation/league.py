"""The league that a simulation starts from: three bars, a week into a season of two weeks."""

from datetime import UTC, date, datetime, time

from core import audit
from core.audit import Actor
from core.auth.accounts import add_account, set_password
from core.database import operation
from core.profile import the_league
from core.roles import Role
from league.games.calendar.recurring import add_slots
from league.office.seasons.editing import add_season
from scoring import parse_rules
from tests.support.cast import NAMES, ZONE
from tests.support.money import play_for_money
from venues.house_rules.rules import amended
from venues.house_rules.stored import rules_of, store_rules
from venues.players.records import Newcomer, add_players
from venues.staff import assign_venues
from venues.venue import add_venue

START = datetime(2026, 3, 4, 2, tzinfo=UTC)  # 8 pm on a Tuesday in Chicago

_POINTS = "[points]\nplaces = [50, 30, 20, 10]\nattendance = 1\n"
RULES = [
    parse_rules(_POINTS + more)
    for more in (
        "[playoffs]\ntop = 2\nchips = 3000\nrefill = true\nduplicates = 'pass_down'",
        "knockout = 2\n[playoffs]\ntop = 1\nwinners = true\nchips = 2000\nchips_per_point = 10",
        "[season]\nboards = 'league'\ndrop_worst = 1\n[playoffs]\ntop = 4\nchips = 1000",
        "decimals = 0\n[season]\ntotal = 'mean'\n[playoffs]\ntop = 2\nchips = 500\n"
        "duplicates = 'extra_chips'\nextra_chips = 250",
        "staff = 'guest'\n[season]\nboards = 'venue_weekday'\nbest = 2\n[season.group_boards]\n"
        "[playoffs]\ntop = 2\none_group_only = true\nchips = 4000\nchips_per_win = 100",
        """
        [season]
        best = 2
        total = "mean"
        ranked_from = { games = 2 }
        extra_boards = [{ name = "Month", period = "month" }, { name = "Late", tag = "late" }]
        [playoffs]
        name = "Bar final"
        for_each = "venue"
        ways = [{ top_percent = 100 }, { tag = "satellite", at_least = { wins = 1 } }]
        chips = 1000
        refill = true
        earned_chips = [{ chips = 100, board = "Month", top = 1 }, { chips = 50, each = "top_2" }]
        [[more_playoffs]]
        name = "Regional"
        ways = [{ from = "Bar final", top = 2 }, { board = "Late", top = 1 }]
        chips = 2000
        [[overrides]]
        venues = ["Bell"]
        regions = ["North"]
        season = { ranked_from = { games = 1 } }
        playoffs = { chips = 1500 }
        """,
        """
        knockout = 1
        [season]
        best = 1
        keep_knockouts = true
        [playoffs]
        ways = [{ each = "top_2" }, { board = "league", top = 2, skip_seated = true }]
        duplicates = "extra_chips"
        extra_chips = 100
        chips = 900
        refill = true
        [[more_playoffs]]
        name = "Cup"
        ways = [{ board = "group", top = 2 }, { at_least = { weeks = 2 } }]
        chips = 700
        chips_by_rank = [{ to_rank = 1, chips = 70 }]
        """,
    )
]

SMALL_TABLES = {"table_size": 3, "final_table": 3, "fewest": 0}  # so that players must move

# A small game pays two places, so they can deal, and a prize expires within a run.
_MONEY = {
    "entry": {"in_person": False, "opens_minutes": 0, "rebuys": 1, "re_entries": 1},
    "event": {"small": True},
    "money": {
        "bounty_cents": 1001,
        "rebuy_cents": 3333,
        "payouts": [{"from_entries": 0, "shares": [100]}, {"from_entries": 3, "shares": [65, 35]}],
    },
    "deals": {"small_events_end": True},
    "prizes": {"expiry_days": 5, "passes_on": True},
    "conduct": {
        "offences": [
            {"name": "Spilling", "penalties": ["fine", "ejection"], "fine_cents": 505},
            {"name": "Cheating", "penalties": ["venue_ban"], "forfeits_bounties": True},
        ]
    },
}


@operation
def build_league(*, money):
    by = Actor(datetime(2026, 2, 22, tzinfo=UTC), via="command line")
    profile = {"timezone": ZONE, "base_url": "https://poker.example.org", "open_next_season": True}
    audit.change(by, "set up", the_league(), profile)
    dates = {"starts_on": date(2026, 2, 23), "ends_on": date(2026, 3, 8)}
    add_season(by, name="Season 1", rules=RULES[0], **dates)
    _add_staff(by, "office", Role.OFFICE, [])
    for name, zone, first, hours in (
        ("Anchor", ZONE, 24, (19, 21)),
        ("Bell", ZONE, 26, (19,)),
        ("Crown", "Europe/London", 28, (20,)),
    ):
        venue = add_venue(by, name=name, timezone=zone, capacity=5, takes_reservations=True)
        add_slots(by, venue, date(2026, 2, first), [time(hour) for hour in hours])
        _add_staff(by, f"{venue.slug}-host", Role.HOST, [venue])
    _add_staff(by, "manager", Role.MANAGER, [venue])
    for player in add_players(by, [Newcomer(name) for name in NAMES[:9]]):
        player.id_seen, player.email = True, f"{player.id}@example.org" if player.id % 4 else ""
    if money:
        play_for_money(**_MONEY)
    store_rules(venue, amended(rules_of(venue), seating=SMALL_TABLES))


def _add_staff(by, key, role, venues):
    account = add_account(by, name=key, email=f"{key}@example.org", role=role)
    set_password(by, account, "never used")
    assign_venues(by, account, venues)
