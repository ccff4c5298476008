"""The page that a game is run from, and the JSON behind it."""

from flask import Blueprint, Response, jsonify, render_template, request

from core.once import once
from core.refusal import Refusal
from league.floor.moving import check_seen
from league.floor.telling import floor_namer, tell
from league.web.access import for_game_hosts
from league.web.host.floor import advice
from league.web.host.floor.snapshot import mark, snapshot
from league.web.host.floor.taps.exits import KnockOut
from league.web.host.floor.taps.moves import Sighted
from league.web.host.floor.taps.sent import Sent, TakeBack, Undo
from league.web.host.floor.taps.tap import Tap
from league.web.host.payloads import sent
from league.web.host.snapshots import Json
from league.web.server_time import with_server_time
from league.web.visitor import actor
from venues.calendar.models import Game
from venues.floor.log import floor_of, log_length
from venues.floor.state import Floor
from venues.house_rules.stored import game_rules

blueprint = Blueprint("page", __name__)

_OVERTAKEN = "Another phone's knockout was recorded before it. Check their order in the log."
_FRESH_SECONDS = 15  # time alone closes late entry, and makes an absentee overdue


@blueprint.after_request
def _keep_out_of_caches(response: Response) -> Response:
    if request.path.endswith(".json"):
        response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/games/<game:game>/floor")
@for_game_hosts
def show(game: Game) -> str:
    return render_template(
        "host/floor/page.html",
        game=game,
        floor=floor_of(game),
        rules=game_rules(game),
        live=snapshot(actor(), game),
    )


@blueprint.get("/games/<game:game>/floor/state.json")
@for_game_hosts
def state(game: Game) -> Response:
    by = actor()
    tag = f"{mark(game)}-{int(by.now.timestamp()) // _FRESH_SECONDS}"
    unchanged = request.if_none_match.contains_weak(tag)
    response = Response(status=304) if unchanged else jsonify(floor=snapshot(by, game))
    response.set_etag(tag)
    return with_server_time(response)


@blueprint.post("/games/<game:game>/floor/tap.json")
@for_game_hosts
def tap(game: Game) -> Json:
    by, tapped = actor(), sent(Sent)

    def run() -> Json:
        before = log_length(game)
        _meant(tapped.do).run(by, game)
        return {"number": after if (after := log_length(game)) > before else None}

    done = once(by, _key(tapped.key), run)
    return done | _told(game, tapped.do, done["number"]) | {"floor": snapshot(by, game)}


@blueprint.post("/games/<game:game>/floor/moves.json")
@for_game_hosts
def moves(game: Game) -> Json:
    """Who would move, now that the host has said where the buttons are. It changes nothing."""
    asked, floor = sent(Sighted), floor_of(game) or Floor(game_rules(game))
    check_seen(floor, asked.seen)
    return {"moves": advice.moves(floor, asked.sighting, floor_namer(floor))}


def _meant(tapped: Tap | TakeBack) -> Tap:
    def never_landed() -> Json:
        raise Refusal("That was never recorded, so there is nothing to undo.")

    if isinstance(tapped, Tap):
        return tapped
    number = once(actor(), _key(tapped.tap), never_landed)["number"]
    return Undo(action="undo", number=number or 0)


def _key(key: str) -> str:
    return f"{request.path} {key}"


def _told(game: Game, tapped: Tap | TakeBack, number: int | None) -> Json:
    floor = floor_of(game)
    if floor is None or number is None:
        return {}
    told = {"said": tell(floor, floor.log[number - 1].event, floor_namer(floor)).text}
    if isinstance(tapped, KnockOut) and number == len(floor.log) and len(floor.alive) < tapped.left:
        told["overtaken"] = _OVERTAKEN
    return told
