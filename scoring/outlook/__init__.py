"""What the games left can still do to each player's chance of a seat."""

from scoring.outlook.future import Fixture, Future
from scoring.outlook.prospects import Prospect, Status, prospects
from scoring.outlook.reach import Past

__all__ = ["Fixture", "Future", "Past", "Prospect", "Status", "prospects"]
