from sqlalchemy import select

from core import audit
from core.database import Model, db, transaction
from core.profile import the_league
from tests.support.cast import PASSWORD
from venues.staff import assigned_venues, may_host

SITE = "https://poker.example.org"
PAT = {"name": "Pat Doyle", "email": "pat@example.org"}


def path_of(page):
    link = page.html.find(id=page.html.select_one("[data-copy]")["data-copy"])["value"]
    assert link.startswith(f"{SITE}/welcome/")
    return link.removeprefix(SITE)


def page_of(cast, visit, key):
    return visit("office").get(f"/office/staff/{cast.account(key).id}")


def test_an_invited_host_chooses_a_password_and_works_at_their_venue(cast, visit):
    form = visit("office").get("/office/venues/the-bell").follow("Invite someone new")
    link = path_of(form.submit("Make the invitation", **PAT))
    assert visit().get(link).submit("Save and log in", password=PASSWORD).path.startswith("/host")
    assert assigned_venues(cast.account("pat")) == [cast.bell]
    assert visit().get(link).status == 410


def test_a_link_is_kept_nowhere(cast, visit):
    page = visit("office").get("/office/staff/invite").submit("Make the invitation", **PAT)
    token = path_of(page).removeprefix("/welcome/")
    stored = [db.session.execute(select(table)).all() for table in Model.metadata.tables.values()]
    assert token not in repr([tuple(row) for rows in stored for row in rows])
    assert page.response.headers["Cache-Control"] == "no-store"
    with page.visitor.client.session_transaction() as cookie:
        assert token not in repr(dict(cookie))


def test_sending_the_form_again_does_not_break_the_link_already_shown(cast, visit):
    form = visit("office").get("/office/staff/invite")
    link = path_of(form.submit("Make the invitation", **PAT))
    assert "shown only once" in form.submit("Make the invitation", **PAT).text
    assert visit().get(link).status == 200


def test_nobody_is_invited_until_the_site_has_an_address(cast, visit):
    with transaction():
        audit.change(cast.by(), "edited", the_league(), {"base_url": None})
    page = visit("office").get("/office/staff/invite").submit("Make the invitation", **PAT)
    assert "A link needs the site's address" in page.text
    assert cast.account("pat") is None


def test_an_address_that_is_taken_names_its_holder(cast, visit):
    form = visit("office").get("/office/staff/invite")
    page = form.submit("Make the invitation", name="Pat", email="HOST@example.org")
    assert "The host already logs in with host@example.org." in page.text


def test_a_new_reset_link_ends_the_one_before(cast, visit):
    first, second = (
        path_of(page_of(cast, visit, "host").submit("Make a reset link")) for _ in range(2)
    )
    assert [visit().get(link).status for link in (first, second)] == [410, 200]


def test_a_disabled_host_is_logged_out_until_enabled(cast, visit):
    host = visit("host")
    page = page_of(cast, visit, "host").submit("Disable the account")
    assert host.get("/host").path == "/login"
    assert host.log_in("host").path == "/login"
    page.submit("Enable the account")
    assert host.log_in("host").path != "/login"


def test_a_hosts_venues_can_be_swapped_or_all_taken_away(cast, visit):
    page_of(cast, visit, "host").submit("Save", venues=[str(cast.bell.id)])
    assert assigned_venues(cast.account("host")) == [cast.bell]
    page_of(cast, visit, "host").submit("Save", venues=[])
    assert assigned_venues(cast.account("host")) == []


def test_the_only_office_account_cannot_give_up_its_role(cast, visit):
    page = page_of(cast, visit, "office").submit("Save", role="host")
    assert "only office account" in page.text
    assert cast.account("office").is_office


def test_cover_lets_another_host_in_for_one_night(cast, visit, time):
    other = cast.account("other_host")
    form = visit("office").get(f"/manage/games/{cast.game.id}").follow("Give another host cover")
    page = form.submit("Give cover", account=str(other.id))
    nights = (cast.game.date, cast.last_week.date)
    assert [may_host(other, cast.anchor, night, time.now) for night in nights] == [True, False]
    assert "7 pm · The other host" in page.visitor.get("/office").text
    page.submit("Remove")
    assert not may_host(other, cast.anchor, cast.game.date, time.now)
