"""Sign-in pages that need no JavaScript, and the page that a player's QR card opens."""

from typing import NamedTuple

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import BooleanField

from core import clock
from core.names import LONGEST_NAME, tidy
from core.refusal import Refusal
from core.tokens import new_token
from league.contacts.joiners import search_joiners
from league.games.bans import ban_notices
from league.games.calendar.agenda import host_agenda_of
from league.games.hosting.bonus_chips import tick_bonus
from league.games.hosting.newcomers import (
    PlayerRef,
    name_formatter,
    newcomers_among,
    rename_newcomer,
)
from league.games.hosting.no_shows import take_out_of_result, taken_off
from league.games.hosting.signin import Door, DoorVerdict, admit, known_players, take_off_list
from league.games.hosting.under_age import turn_away
from league.playoffs.game_day.door import NO_NEWCOMERS
from league.web.access import for_game_hosts, for_hosts
from league.web.fields import Day, TextLine
from league.web.forms import Done, Form, press, submit
from league.web.host.game_state import why_locked
from league.web.record_fields import RecordCheckboxes
from league.web.visitor import actor, my_account
from venues.game import Game
from venues.players.bans import describe_ban
from venues.players.models import Player
from venues.players.records import HOSTS_KEY, Newcomer, players_by_number
from venues.results.revisions import current_result
from venues.search import near_matches, player_number, search_players
from venues.signin.entries import earlier_players, entries_of, reservations_of, reserved_players
from venues.signin.models import Entry

blueprint = Blueprint("signin", __name__)


class TicksForm(Form):
    players = RecordCheckboxes("Select who is here")


class IdForm(Form):
    id_seen = BooleanField("ID seen")
    under_age = BooleanField("Under age: turn them away")
    born_on = Day("Birth date", required=False, description="Only for someone under age.")
    consent = BooleanField("They agree to be filmed and photographed")


class NewcomerForm(IdForm):
    name = TextLine("Name")


class SpellingForm(Form):
    name = TextLine("Name")


@blueprint.route("/games/<game:game>/sign-in", methods=["GET", "POST"])
@for_game_hosts
def index(game: Game) -> ResponseReturnValue:
    door, entries = Door(game, clock.now()), entries_of(game)
    here, earlier = {entry.player for entry in entries}, earlier_players(game)
    reserved = reserved_players(game)
    expected = dict.fromkeys(reserved + earlier + known_players(game)[0])
    known = [each for each in expected if each not in here]
    ready = [player for player in known if door.lets_in(player)]
    form = TicksForm(players=[] if entries else earlier)
    # Someone may have signed a ticked player in since. That is no reason to refuse the rest.
    ticked = players_by_number({player_number(each) or 0 for each in form.players.raw_data or ()})
    name_of = name_formatter([*known, *here, *ticked.values()])
    ready.sort(key=lambda player: player.search_key)
    form.players.offer([*ready, *ticked.values()], name_of)

    def sign_in() -> Done:
        if not form.players.chosen:
            raise Refusal("Select at least one player.", field="players")
        # The boxes are by name, but seats go first to those who were left waiting.
        chosen = form.players.chosen
        in_turn = dict.fromkeys([*(each for each in known if each in chosen), *chosen])
        return _done(game, [admit(actor(), game, player.id) for player in in_turn])

    result = current_result(game)
    placed = {placing.player for placing in result.placings} if result else set()
    typed = tidy(request.args.get("q", ""))[:LONGEST_NAME]
    return submit(form, sign_in) or render_template(
        "host/signin.html",
        game=game,
        door=door,
        form=form,
        entries=entries,
        here=here,
        reserved=reserved,
        name_of=name_of,
        new=newcomers_among(game, here, clock.now()),
        bans=ban_notices(game),
        result=result,
        still_scoring=[player for player in taken_off(game) if player in placed],
        locked=why_locked(actor(), game),
        earlier=bool(earlier and not entries),
        typed=typed,
        found=search_players(typed, prefer={each.id for each in known}) if typed else [],
        joiners=search_joiners(typed) if typed and not game.playoff else [],
        to_check=[each for each in known if each not in ready and not door.verdict(each).shut],
    )


@blueprint.route("/games/<game:game>/sign-in/<player:player>", methods=["GET", "POST"])
@for_game_hosts
def one(game: Game, player: Player) -> ResponseReturnValue:
    form, door = IdForm(), Door(game, clock.now())
    return submit(form, lambda: admit_by_form(game, player.id, form)) or render_template(
        "host/signin_player.html", game=game, door=door, form=form, player=player
    )


@blueprint.route("/games/<game:game>/newcomer", methods=["GET", "POST"])
@for_game_hosts
def newcomer(game: Game) -> ResponseReturnValue:
    if game.playoff:
        flash(NO_NEWCOMERS, "error")
        return redirect(url_for(".index", game=game), 303)
    asked = tidy(request.args.get("name", ""))[:LONGEST_NAME]
    form = NewcomerForm(name=asked)

    def add() -> Done:
        name = form.name.text
        if name != asked and (near_matches(name) or search_joiners(name)):
            again = url_for(".newcomer", game=game, name=name)
            return Done(again, "Nobody was added yet. First check the players with similar names.")
        return admit_by_form(game, Newcomer(name, HOSTS_KEY + new_token()), form)

    return submit(form, add) or render_template(
        "host/newcomer.html",
        game=game,
        door=Door(game, clock.now()),
        form=form,
        alike=near_matches(asked),
        joiners=search_joiners(asked),
    )


@blueprint.post("/games/<game:game>/sign-out/<player:player>")
@for_game_hosts
def sign_out(game: Game, player: Player) -> Response:
    back = url_for(".index", game=game)

    def run() -> Done:
        seated = [
            f"{each.name} now has a seat." for each in take_off_list(actor(), game, player.id)
        ]
        return Done(back, " ".join([f"{player.name} is off the list.", *seated]))

    return press(run, back=back)


@blueprint.post("/games/<game:game>/bonus-chips/<player:player>")
@for_game_hosts
def bonus(game: Game, player: Player) -> Response:
    back = url_for(".index", game=game, _anchor=f"player-{player.id}")

    def run() -> Done:
        name, given = request.args.get("name", ""), "back" not in request.args
        tick_bonus(actor(), game, player.id, name, given=given)
        return Done(back)

    return press(run, back=back)


@blueprint.route("/games/<game:game>/spelling/<player:player>", methods=["GET", "POST"])
@for_game_hosts
def spelling(game: Game, player: Player) -> ResponseReturnValue:
    form = SpellingForm(name=player.name)

    def rename() -> Done:
        rename_newcomer(actor(), game, player.id, form.name.text)
        return Done(url_for(".index", game=game), f"The name is now {form.name.text}.")

    return submit(form, rename) or render_template("host/spelling.html", game=game, form=form)


@blueprint.post("/games/<game:game>/did-not-play/<player:player>")
@for_game_hosts
def did_not_play(game: Game, player: Player) -> Response:
    back, seen = url_for(".index", game=game), request.args.get("revision", 0, type=int)

    def run() -> Done:
        take_out_of_result(actor(), game, player, based_on=seen)
        return Done(back, f"{player.name} is out of the result, and the head count is one fewer.")

    return press(run, back=back)


def admit_by_form(game: Game, who: PlayerRef, form: IdForm) -> Done:
    if form.under_age.data:
        said = f"{turn_away(actor(), game, who).name} is under age, and is not checked in."
        return Done(url_for("host.signin.index", game=game), said, warns=True)
    seen, born_on, consent = form.id_seen.data, form.born_on.data, form.consent.data
    entry = admit(actor(), game, who, id_seen=seen, born_on=born_on, consent=consent)
    return _done(game, [entry])


def _done(game: Game, entries: list[Entry]) -> Done:
    door = Door(game, clock.now())
    seated = ", ".join(_directed(door, entry.player) for entry in entries if not entry.waiting)
    waiting = ", ".join(entry.player.name for entry in entries if entry.waiting)
    said = [
        f"Checked in: {seated}." if seated else "",
        f"All {game.room} seats are taken. Waiting: {waiting}." if waiting else "",
        _not_in_result(game, [entry.player for entry in entries if not entry.waiting]),
    ]
    return Done(url_for("host.signin.index", game=game), " ".join(filter(None, said)))


def _directed(door: Door, player: Player) -> str:
    return f"{player.name} ({said})" if (said := door.directions(player)) else player.name


def _not_in_result(game: Game, players: list[Player]) -> str:
    result = current_result(game)
    if result is None:
        return ""
    placed = {placing.player_id for placing in result.placings}
    late = ", ".join(player.name for player in players if player.id not in placed)
    return late and (
        f"The result is already saved without {late}, who will earn nothing. "
        "To add them, correct the result and select them under “Who else played?”"
    )


class CardAtGame(NamedTuple):
    game: Game
    verdict: DoorVerdict
    entry: Entry | None
    directions: str
    reserved: bool
    full: bool
    ban: str


@blueprint.get("/cards/<player:player>")
@for_hosts
def card(player: Player) -> str:
    """Offer to sign a scanned player in to each of tonight's games. A GET signs nobody in."""
    games = [each.game for each in host_agenda_of(my_account(), clock.now()).tonight]
    player = player.kept
    doors = [
        _card_at(game, player) for game in games if not (game.cancelled or player.anonymised_at)
    ]
    return render_template("host/card.html", player=player, doors=doors)


def _card_at(game: Game, player: Player) -> CardAtGame:
    door, entries, held = Door(game, clock.now()), entries_of(game), reservations_of(game)
    taken = door.floor.taken + len(door.floor.waiting) if door.floor else len(entries) + len(held)
    ban = door.bans.get(player.id)
    return CardAtGame(
        game,
        door.verdict(player),
        next((entry for entry in entries if entry.player is player), None),
        door.directions(player),
        reserved=any(each.player is player for each in held),
        full=bool(game.room and taken >= game.room),
        ban=describe_ban(ban) if ban else "",
    )
