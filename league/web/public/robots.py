"""robots.txt, the sitemap, and the `noindex` header on pages about players."""

from urllib.parse import quote

from flask import Blueprint, Response, render_template, request

from core.auth.links import needs_setup
from league.services.site import site_url
from league.web.access import for_anyone
from league.web.urls import absolute_url
from scoring.boards import WEEKDAYS
from venues.venue import venue_names

blueprint = Blueprint("robots", __name__)

# Not a player's page, since a crawler must fetch that to read its `noindex`. Not the calendars
# either: Google Calendar obeys this file, and could no longer subscribe.
_KEPT_OFF = (
    *("/*?q=", "/*&q="),
    *(f"/*.{ending}" for ending in ("csv", "json", "pdf", "xlsx")),
    *("/api/", "/host", "/invitations/", "/join/", "/mail/", "/manage", "/me", "/office"),
)
_LISTED = (
    "home.index",
    "finder.index",
    "join.form",
    "venues.index",
    "seasons.index",
    "champions.index",
)


@blueprint.get("/robots.txt")
@for_anyone
def rules() -> Response:
    # An import may come before set-up, which is where the office chooses how names are shown.
    kept_off = ("/",) if needs_setup() else _KEPT_OFF
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in kept_off)]
    if kept_off is _KEPT_OFF and site_url():
        lines.append(f"Sitemap: {absolute_url('.sitemap')}")
    return Response("\n".join([*lines, ""]), mimetype="text/plain")


@blueprint.get("/sitemap.xml")
@for_anyone
def sitemap() -> Response:
    """List the pages that a stranger would search for. A venue's has its games, as events."""
    urls = [absolute_url(f"public.{page}") for page in _LISTED]
    urls += [absolute_url("public.finder.index", day=day) for day in WEEKDAYS]
    venues = absolute_url("public.venues.index")  # once, since building each doubles the time
    urls += [f"{venues}/{quote(each.slug)}" for each in venue_names()]
    return Response(render_template("public/sitemap.xml", urls=urls), mimetype="application/xml")


@blueprint.after_app_request
def _keep_people_unlisted(response: Response) -> Response:
    """Add `noindex` to any page about one player, and to searches."""
    about_one = "player" in (request.view_args or ())
    if about_one or "q" in request.args or request.blueprint == "public.players":
        response.headers["X-Robots-Tag"] = "noindex"
    return response
