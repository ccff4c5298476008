import re

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from core import clock
from core.accounts import logins
from core.accounts.links import needs_setup
from core.accounts.models import Role
from core.refusal import Refusal
from league.staffing import can_mail_links
from league.web.access import for_anyone, for_staff
from league.web.fields import Email, Password
from league.web.forms import Form
from league.web.visitor import (
    client_address,
    forget_login,
    my_account,
    remember_login,
    visiting_account,
)

blueprint = Blueprint("login", __name__)

_HOMES: dict[str, str] = {
    Role.OFFICE: "office.dashboard.index",
    Role.MANAGER: "manager.home.index",
    Role.HOST: "host.home.index",
}


class LoginForm(Form):
    email = Email(render_kw={"autocomplete": "username"})
    password = Password()


@blueprint.route("/login", methods=["GET", "POST"])
@for_anyone
def log_in() -> ResponseReturnValue:
    form = LoginForm()
    if form.accepted():
        try:
            token = logins.log_in(
                form.email.text, form.password.text, client_address(), clock.now()
            )
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            remember_login(token)
            return redirect(_next_page(), 303)
    elif request.method == "GET" and visiting_account():
        return redirect(_next_page())
    return render_template(
        "account/login.html",
        form=form,
        needs_setup=needs_setup(),
        can_mail_links=can_mail_links(),
        demo_logins=current_app.config.get("DEMO_LOGINS", ()),
    )


@blueprint.post("/logout")
@for_staff
def log_out() -> ResponseReturnValue:
    forget_login()
    return redirect(url_for("public.home.index"), 303)


@blueprint.app_template_global()
def my_home() -> str:
    return url_for(_HOMES[my_account().role])


def _next_page() -> str:
    """Only a path on this site. Browsers read `//x` and `/\\x` as other sites."""
    asked = request.args.get("next", "")
    return asked if re.fullmatch(r"/(?!/)[^\\\x00-\x20\x7f]*", asked) else my_home()
