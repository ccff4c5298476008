from flask import Blueprint, render_template

from core import clock
from league.hosting.agenda import agenda_of
from league.web.access import for_hosts
from league.web.visitor import my_account

blueprint = Blueprint("home", __name__)


@blueprint.get("")
@for_hosts
def index() -> str:
    return render_template("host/home.html", agenda=agenda_of(my_account(), clock.now()))
