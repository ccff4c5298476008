"""Lists the changes that renew the site's version, after which no kept answer is given again.

They are what a standings page shows besides results, and what someone may need taken down at once.
A host's night is left out, or no page would last a second.
"""

from functools import cache

from core import cache_versions
from core.cache_versions import WatchedChanges
from core.database import Model
from core.profile import League
from league.playoffs.models import Feed, Flight, NearMiss, PassedOver, Playoff, Qualification, Seat
from league.seasons.bonuses import BonusKind
from league.seasons.models import Adjustment, Group, Membership, Season
from league.services.news import Post
from league.services.sponsors import Sponsor
from league.standings.models import Board
from venues.game import Game
from venues.players.models import Ban, Player
from venues.results.photos import WinnerPhoto
from venues.venue import Venue

_IN_FULL = (
    *(League, Venue, Season, Group, Membership, Adjustment, BonusKind, Sponsor),
    *(Playoff, Feed, Flight, Seat, Qualification, NearMiss, PassedOver, Ban),
)
SHOWN: dict[type[Model], WatchedChanges] = {
    **dict.fromkeys(_IN_FULL, WatchedChanges()),
    # A venue's own comes with its first result of a season or a month, which its pages follow.
    Board: WatchedChanges(fields=(), additions=lambda board: board.venue is None),
    **dict.fromkeys((Post, WinnerPhoto), WatchedChanges(additions=False)),
    Game: WatchedChanges(
        ("venue_id", "date", "number", "time", "multiplier", "counts", "cancelled")
    ),
    Player: WatchedChanges(("name_key", "display_name", "staff", "archived"), additions=False),
}


@cache
def watch_site_changes() -> None:
    """Starts watching for those changes, once in a process however many apps it makes."""
    cache_versions.renew_on_change("site_version", SHOWN)
