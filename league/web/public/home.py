"""The front page, and the news."""

from flask import Blueprint, render_template

from core import clock
from league.calendar import nights
from league.news import latest_posts, public_posts
from league.standings.overview import featured, latest_boards
from league.standings.reading import read_leaders
from league.standings.results import latest_headlines
from league.web.access import for_anyone
from league.web.paging import page_of_query
from league.web.public.asking import today

blueprint = Blueprint("home", __name__)

_BOARDS, _LEADERS, _RESULTS, _POSTS = 4, 3, 5, 2


@blueprint.get("/")
@for_anyone
def index() -> str:
    tonight = nights.tonight(clock.now())
    playing = not all(night.cancelled for night in tonight)
    coming = [] if playing else nights.next_night(clock.now())
    results = latest_headlines(_RESULTS)
    season, boards = latest_boards(today())
    busy = [night.venue for night in tonight + coming] + [each.game.venue for each in results]
    posts = latest_posts(_POSTS + 1)
    return render_template(
        "public/home.html",
        tonight=tonight,
        playing=playing,
        coming=coming,
        season=season,
        boards=len(boards),
        leaders=read_leaders(season, featured(boards, busy, _BOARDS), _LEADERS) if season else {},
        results=results,
        posts=posts[:_POSTS],
        older_news=len(posts) > _POSTS,
    )


@blueprint.get("/news")
@for_anyone
def news() -> str:
    return render_template("public/news.html", page=page_of_query(public_posts(), 10))
