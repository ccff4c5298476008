"""Joining before a first game: the card, the door, and what the public sees meanwhile."""

import re

import pytest
from sqlalchemy import func, select

from core.database import db, transaction
from core.outbox.models import Mail
from core.profile import the_league
from league.contacts.models import Joiner
from league.office.players.anonymising import anonymise_player
from league.office.players.merging import merge_players
from league.scheduler.tick import tick
from league.services.mail.delivery import deliver
from tests.support.door import Desk
from tests.support.visitor import Visitor
from venues.players.display_names import refresh_display_names
from venues.players.models import Player
from venues.players.records import Newcomer, add_players
from venues.search import search_players

ZED = "zed@example.org"
NUMBER = 15  # the cast has 14


@pytest.fixture
def door(cast, visit):
    cast.report(cast.last_week, cast.players[:4])
    return Desk(visit("host"), cast.game)


def join(visitor, name="Zed Quux", email=ZED, phone="", url="/join?venue=the-anchor"):
    return visitor.get(url).submit("Get my card", name=name, email=email, phone=phone)


def check_in(door, number=NUMBER):
    found = door.page(f"/search.json?q={number}").response.json["players"][0]
    who = {"key": found["id"], "name": found["name"]}
    assert door.change("sign_in", who, id_seen=True) == ""
    return db.session.get_one(Player, number)


def mail_to(address):
    return db.session.scalars(select(Mail).filter_by(address=address).order_by(Mail.id)).all()


def open_link(visitor, address=ZED):
    return visitor.get(re.search(r"/join/\S+", mail_to(address)[0].text)[0])


def key_of(number=NUMBER):
    return db.session.get_one(Joiner, number).key


def count(model):
    return db.session.scalar(select(func.count()).select_from(model))


def test_a_joiner_gets_a_number_that_nobody_else_takes_and_their_bars_next_games(cast, visit):
    card = join(visit(), url="/join?venue=the-bell")
    assert "Zed Quux Player #15" in card.text
    assert "The Bell" in card.text
    assert "The Anchor" not in card.text
    assert card.html.select_one(".player-card img")["src"].startswith("data:image/svg+xml")
    assert add_players(cast.by(), [Newcomer("Pat Wexler")])[0].number == 16


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"email": ""}, "Give an e-mail address or a phone number"),
        ({"email": "", "phone": "call me"}, "A phone number looks like"),
        ({"name": "!!!"}, "it has no letters"),
    ],
)
def test_a_slip_is_named_and_what_was_typed_is_kept(cast, visit, typed, said):
    page = join(visit(), **typed)
    assert said in page.text
    assert (page.value("name"), count(Joiner)) == (typed.get("name", "Zed Quux"), 0)


@pytest.mark.slow
def test_a_joiner_is_not_public_and_is_nobodys_namesake_until_a_result_names_them(
    cast, visit, door
):
    with transaction():
        the_league().full_names = False
        refresh_display_names()
    stranger = visit()
    urls = [
        "/players",
        "/api/v1/players",
        "/api/v1/players/15",
        "/players/15",
        "/me/link?player=15",
    ]
    urls += [f"{page}?q={q}" for page in urls[:2] for q in ("ada", NUMBER)]
    urls += ["/venues/the-anchor/join?q=ada", "/venues/the-anchor/join/15", "/sitemap.xml"]
    urls += ["/seasons/spring/venues/the-anchor/players/15"]

    def seen():
        return [(page.status, page.text) for page in map(stranger.get, urls)]

    before = seen()
    join(visit(), "Ada Rossi")
    assert seen() == before
    rossi = check_in(door)
    assert seen() == before
    assert "Rossi" not in visit("office").get("/office/players/duplicates").text

    cast.report(cast.game, [rossi, cast.bo], by="host")
    assert (cast.ada.display_name, rossi.display_name) == ("Ada R. (#1)", "Ada R. (#15)")
    assert "Ada R. (#15)" in stranger.get("/players?q=ada").text
    assert stranger.get("/api/v1/players/15").response.json["number"] == NUMBER


def test_hosts_find_a_joiner_whose_number_is_older_than_the_name_index(cast, visit, door):
    join(visit())
    add_players(cast.by(), [Newcomer(f"Filler {n}") for n in range(128)])
    assert search_players("quux") == []
    zed = check_in(door)
    assert (search_players("quux"), search_players("quux", public=True)) == ([zed], [])


def test_the_answer_is_the_same_whoever_is_known_and_an_address_is_written_to_once(
    cast, visit, smtp
):
    def answer(email=ZED):
        page = join(visit(), "Zed Quux", email, "312 555 0177")
        return page.status, re.sub(r"#\d+", "", page.text)

    unknown = answer()
    with transaction():
        cast.ada.name, cast.ada.email, cast.ada.phone = "Zed Quux", ZED, "312 555 0177"
    assert [answer() for _ in range(5)] == [unknown] * 5
    answer("z.ed+1@example.org")
    (mail,) = db.session.scalars(select(Mail))
    assert "Quux" not in mail.text + mail.html + mail.name


@pytest.mark.slow
@pytest.mark.one_database
def test_one_phone_cannot_flood_the_list(app, cast, visit):
    form = visit().get("/join")
    pages = [form.submit("Get my card", name=f"Zed {n}", phone="312 555 0177") for n in range(31)]
    assert "Too many sign-ups" in pages[-1].text
    assert count(Joiner) == 30
    assert "Player #45" in join(Visitor(app, "127.0.0.2")).text


def test_a_confirmed_address_is_theirs_once_they_have_played(cast, visit, door, smtp):
    join(visit(), phone="312 555 0177")
    assert "is confirmed" in open_link(visit()).submit("Yes, this is me").text
    zed = check_in(door)
    cast.report(cast.game, [zed, cast.bo], by="host")
    assert (zed.email, zed.phone, count(Joiner)) == (ZED, "312 555 0177", 0)
    assert "Open my own page: https://poker.example.org/me" in mail_to(ZED)[-1].text


def test_an_unconfirmed_address_gives_no_login_but_its_link_still_works(cast, visit, door, smtp):
    join(visit())
    zed = check_in(door)
    cast.report(cast.game, [zed, cast.bo], by="host")
    ask = visit().get("/me")
    ask.submit(ask.html.select_one("main form button").text, email=ZED)
    assert (zed.email, len(mail_to(ZED))) == ("", 1)

    open_link(visit()).submit("Yes, this is me")
    door.visitor.get("/host/addresses").submit("Approve")
    assert zed.email == ZED


def test_a_scanned_card_matches_a_regular_who_keeps_their_number(cast, visit, door, smtp):
    stranger = visit()
    card = join(stranger, "Ada Reyes", phone="312 555 0142")
    open_link(stranger).submit("Yes, this is me")
    scan = f"/host/joiners/{key_of()}"
    form = door.visitor.get(scan).follow("Check in")
    assert "z***@example.org and a phone ending in 0142" in form.text
    assert "Choose one" in form.submit("Check in").text

    form.submit("Check in", who="1")
    assert [each["id"] for each in door.live["entries"]] == ["1"]
    assert (cast.ada.email, cast.ada.phone, count(Joiner)) == (ZED, "312 555 0142", 0)
    assert "Player #1 " in door.visitor.get(scan).text
    assert "Player #1 " in stranger.get(card.path).text


def test_a_match_replaces_no_address_until_the_host_has_been_warned(cast, visit, door, smtp):
    with transaction():
        cast.ada.email = "ada@example.net"
    join(visit(), "Ada Reyes")
    open_link(visit()).submit("Yes, this is me")
    assert door.change("match", 1, joiner=key_of()) == "Check them in first."
    door.sign_in(cast.ada)
    assert door.change("match", 1, joiner=key_of()) == ""
    assert cast.ada.email == "ada@example.net"
    assert "replaces their address" in door.visitor.get("/host/addresses").text


def test_a_host_cannot_merge_two_players_by_calling_one_a_joiner(cast, door):
    pat = {"key": "new-" + "p" * 20, "name": "Pat Wexler"}
    door.change("sign_in", pat, id_seen=True)
    door.change("sign_out", pat)
    door.sign_in(cast.ada)
    assert "has been used or cancelled" in door.change("match", 1, joiner=pat["key"])


def test_a_mistaken_check_in_leaves_the_joiner_awaited(cast, visit, door):
    join(visit())
    check_in(door)
    assert door.live["joiners"] == []
    door.change("undo_newcomer", NUMBER)
    assert door.live["joiners"] == [key_of()]
    assert not check_in(door).archived


def test_a_joiner_who_is_given_a_regulars_results_is_public(cast, visit, door):
    join(visit())
    merge_players(cast.by(), check_in(door), cast.ada)
    assert "Zed Quux" in visit().get("/players").text


def test_anonymising_reaches_a_joiner_who_was_checked_in(cast, visit, door, smtp):
    card = join(visit())
    anonymise_player(cast.by(), check_in(door))
    assert (count(Joiner), mail_to(ZED), visit().get(card.path).status) == (0, [], 410)


@pytest.mark.parametrize(
    "who", ["the joiner", "the office", pytest.param("time", marks=pytest.mark.slow)]
)
def test_a_joiner_who_never_plays_is_deleted(cast, visit, smtp, time, who):
    card = join(visit())
    deliver(time.now)
    if who == "the joiner":
        card.submit("Cancel my sign-up")
    elif who == "the office":
        visit("office").get("/office/players").follow("Yet to play").submit("Delete")
    else:
        cast.cancel_the_rest()
        time.advance(days=61)
        tick(time.now)
    assert (count(Joiner), mail_to(ZED)) == (0, [])
    assert "Join the league" in visit().get(card.path).text
    join(visit())
    assert mail_to(ZED) == []


def test_every_way_in_leads_on(cast, visit, door):
    stranger = visit()
    assert stranger.get("/venues/the-bell/join").follow("Join the league").value("venue") == str(
        cast.bell.id
    )
    assert "Get my card" in stranger.get("/me").follow("Join the league").text
    form = stranger.get("/players/1").follow("Is this you?").follow("Add my e-mail address")
    assert form.path == "/venues/the-anchor/join/1"
