"""Checking in someone who joined online, from their card or a page with no JavaScript."""

import wtforms
from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from core import clock
from league.contacts.joiners import find_joiner
from league.games.calendar.agenda import host_agenda_of
from league.games.hosting.newcomers import PlayerRef
from league.games.hosting.signin import Door
from league.office.players.joiner_matching import match_joiner
from league.web.access import for_game_hosts, for_hosts
from league.web.forms import Done, submit
from league.web.host.signin import IdForm, admit_by_form
from league.web.visitor import actor, my_account
from venues.game import Game
from venues.players.records import Newcomer, find_newcomer
from venues.search import near_matches

blueprint = Blueprint("joiners", __name__)

_NEW = "new"


class JoinerForm(IdForm):
    who = wtforms.RadioField(
        "Have they played in this league before?",
        [wtforms.validators.DataRequired("Choose one.")],
    )


@blueprint.get("/joiners/<slug:joiner_key>")
@for_hosts
def card(joiner_key: str) -> ResponseReturnValue:
    """Lead from a scanned card to tonight's games, or to the player whose card it has become."""
    player, joiner = find_newcomer(joiner_key), find_joiner(joiner_key)
    if player and not (joiner and player.archived):
        return redirect(url_for("host.signin.card", player=player))
    tonight = [each.game for each in host_agenda_of(my_account(), clock.now()).tonight]
    games = [game for game in tonight if not (game.cancelled or game.playoff)]
    if joiner and len(games) == 1:
        return redirect(url_for(".check_in", game=games[0], joiner_key=joiner_key))
    return render_template("host/joiners/card.html", joiner=joiner, games=games)


@blueprint.route("/games/<game:game>/joiners/<slug:joiner_key>", methods=["GET", "POST"])
@for_game_hosts
def check_in(game: Game, joiner_key: str) -> ResponseReturnValue:
    joiner = find_joiner(joiner_key)
    if joiner is None:
        flash("That sign-up has been used or cancelled. Find them by name.")
        return redirect(url_for("host.signin.index", game=game), 303)
    alike = [each for each in near_matches(joiner.name) if each.id != joiner.player_id]
    form = JoinerForm(who=None if alike else _NEW)
    form.who.choices = [
        *((str(each.id), f"Yes, they are {each.label}") for each in alike),
        (_NEW, "No, they are new"),
    ]

    def save() -> Done:
        is_new = form.who.data == _NEW
        who: PlayerRef = Newcomer(joiner.name, joiner_key) if is_new else int(form.who.data)
        done = admit_by_form(game, who, form)
        if not (is_new or form.under_age.data):
            match_joiner(actor(), game, joiner_key, who)
        return done

    return submit(form, save) or render_template(
        "host/joiners/check_in.html",
        game=game,
        door=Door(game, clock.now()),
        form=form,
        joiner=joiner,
        alike=alike,
    )
