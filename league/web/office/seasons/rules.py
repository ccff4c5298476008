"""Changing a season's rules: edit or upload, see what it would do, and apply."""

from collections.abc import Callable

import wtforms
from flask import Blueprint, Response, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from core.refusal import Conflict, Refusal
from league.office.seasons.closing import has_results
from league.office.seasons.editing import change_rules, check_rules
from league.office.seasons.previews import preview_rules
from league.office.seasons.rule_summaries import rule_text_changes
from league.office.seasons.styles import STYLES
from league.seasons.models import Season
from league.standings.rule_trials import try_season_rules
from league.web.access import for_office
from league.web.fields import TextLine
from league.web.forms import Done, Form, submit
from league.web.office.seasons.confirm_discard import confirming_discard
from league.web.office.seasons.editor import RulesForm
from league.web.office.seasons.editor.fields import HiddenRules
from league.web.visitor import actor, today
from scoring.rules import Rules
from scoring.rules_file import RulesError, dump_rules, parse_rules

blueprint = Blueprint("rules", __name__, url_prefix="/seasons/<season:season>")

_LARGEST_FILE = 100_000


class UploadForm(Form):
    file = wtforms.FileField("Rules file", render_kw={"accept": ".toml,.txt"})


class ProposalForm(Form):
    """Carries the previewed rules whole, so that they are exactly the ones that apply."""

    opened = HiddenRules()
    proposed = HiddenRules()
    reason = TextLine("Reason", required=False, longest=300, description="For the audit log.")


@blueprint.route("/rules", methods=["GET", "POST"])
@for_office
def edit(season: Season) -> ResponseReturnValue:
    season.check_open()
    form = RulesForm(season, obj=season.rules, opened=season.rules)
    if step := request.form.get("step"):
        form = form.after(step, request.form)
    elif style := STYLES.get(request.form.get("style", "")):
        form.validate()
        rules = style.with_points(form.points.form.section or season.rules.points)
        form = RulesForm(season, formdata=None, obj=rules, opened=form.opened.rules)
        flash(f"The boxes now say “{style.title}”. Change what you like. Nothing is saved yet.")
    elif form.accepted():
        rules, opened = form.rules(), form.opened.rules
        if rules != season.rules and (has_results(season) or opened != season.rules):
            return _propose(season, rules, opened)
        if response := submit(form, _applying(season, rules, opened), staged=True):
            return response
    return _editor(season, form)


@blueprint.post("/rules/resume")
@for_office
def resume(season: Season) -> ResponseReturnValue:
    """Goes back from the preview to the editor, with nothing lost."""
    season.check_open()
    form = ProposalForm()
    editor = RulesForm(season, formdata=None, obj=form.proposed.rules, opened=form.opened.rules)
    return _editor(season, editor)


@blueprint.post("/rules/apply")
@for_office
def apply(season: Season) -> ResponseReturnValue:
    season.check_open()
    form = ProposalForm()
    rules, opened = form.proposed.rules, form.opened.rules
    return submit(
        form, _applying(season, rules, opened, form.reason.text), staged=True
    ) or _preview(season, form)


@blueprint.get("/rules.toml")
@for_office
def download(season: Season) -> ResponseReturnValue:
    response = Response(dump_rules(season.rules), content_type="application/toml; charset=utf-8")
    name = season.slug if season.slug.isascii() else "season"
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}-rules.toml")
    return response


@blueprint.route("/rules/upload", methods=["GET", "POST"])
@for_office
def upload(season: Season) -> ResponseReturnValue:
    season.check_open()
    form = UploadForm()
    if form.accepted():
        try:
            rules = _read(form.file.data)
            check_rules(try_season_rules(season, rules))
            return _propose(season, rules, season.rules)
        except (Refusal, RulesError) as error:
            form.refuse(Refusal(str(error), field="file"))
    return render_template("office/seasons/upload.html", form=form, season=season)


def _read(file: object) -> Rules:
    if not isinstance(file, FileStorage) or not file.filename:
        raise Refusal("Choose a file.")
    content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise Refusal("That is too large to be a rules file.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That is not a rules file, which is plain text saved as UTF-8.") from None
    if not text.strip():
        raise Refusal("That file is empty.")
    return parse_rules(text)


def _applying(season: Season, rules: Rules, opened: Rules, reason: str = "") -> Callable[[], Done]:
    def save(discard: bool) -> Done:
        page = url_for("office.seasons.show", season=season)
        if rules == season.rules:
            return Done(page, f"{season.name} already has these rules.")
        if opened != season.rules:
            raise Conflict("Nothing was saved yet.")
        change_rules(actor(), season, rules, reason=reason, discard=discard)
        return Done(page, "The rules are saved, and the standings follow them.")

    return confirming_discard(save)


def _editor(season: Season, form: RulesForm) -> str:
    return render_template(
        "office/seasons/rules/edit.html",
        form=form,
        season=season,
        has_results=has_results(season),
        styles=STYLES,
    )


def _propose(season: Season, rules: Rules, opened: Rules) -> str:
    return _preview(season, ProposalForm(formdata=None, proposed=rules, opened=opened))


def _preview(season: Season, form: ProposalForm) -> str:
    rules, opened = form.proposed.rules, form.opened.rules
    form.opened.carry(season.rules)  # having seen another editor's change, they may overrule it
    return render_template(
        "office/seasons/rules/preview.html",
        form=form,
        season=season,
        same=rules == season.rules,
        theirs=rule_text_changes(opened, season.rules) if opened != season.rules else None,
        yours=rule_text_changes(season.rules, rules),
        warnings=try_season_rules(season, rules).warnings,
        preview=preview_rules(season, rules, today()) if has_results(season) else None,
    )
