"""How a bar puts the league on its site, its TV and its calendar."""

from flask import Blueprint, render_template

from league.standings.overview import latest_boards
from league.web.access import for_anyone
from league.web.public.asking import today
from league.web.public.sharing.embed import asked_top
from venues.venue import Venue

blueprint = Blueprint("guide", __name__)

# In pixels, as screens.css lays them out: a frame cannot take its height from what is in it.
_ROW, _BOARD, _FOOT = 32, 92, 48


# Public, because whoever keeps a bar's site has no login here.
@blueprint.get("/venues/<venue:venue>/share")
@for_anyone
def show(venue: Venue) -> str:
    top, (_, boards) = asked_top(), latest_boards(today(venue), venue)
    height = max(len(boards), 1) * (_BOARD + (top + 1) * _ROW) + _FOOT  # one more for the cut
    return render_template("public/sharing/guide.html", venue=venue, top=top, height=height)
