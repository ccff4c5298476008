from datetime import date, time

import pytest
from sqlalchemy import select

from core.database import Model, db, transaction
from core.refusal import Refusal
from league.contacts.details import Contact
from league.contacts.requests import create_request
from league.games.calendar.flights import add_flight
from league.games.hosting.signin import admit
from league.money.cash_up import cash_up_of, record_count
from league.office.check import find_differences
from league.office.imports.models import ImportRun, StoredFile
from league.office.players.anonymising import anonymise_player
from league.office.players.merging import merge_players, undo_merge
from league.playoffs.invitations.sending import announce_playoff
from league.playoffs.planning import edit_playoff
from league.playoffs.queries import playoffs_of
from league.playoffs.rulings import strike_player
from league.publishing.printing.models import PrintRun
from league.publishing.printing.runs import ask_for_run
from league.seasons.disputes import file_dispute
from league.services.mail.letters import Letter, mail_office
from league.services.news import Post, add_post
from league.services.tasks.models import TaskPart, TaskState
from tests.support.letters import give_address, outbox, post
from tests.support.money import play_for_money
from venues.players.bans import ban_player
from venues.players.records import Newcomer, add_player
from venues.players.redaction import Eraser

SECRETS = [
    *("reyes", "malley", "addie", "first@example.org", "second@example.org", "third@example.org"),
    *("555 0142", "1990-04-05", "owes money", "side bets", "was rude"),
]


def traces():
    """Which of the secrets each column of the whole database holds."""
    return {
        (table.name, column, secret)
        for table in Model.metadata.tables.values()
        for row in db.session.execute(select(table)).mappings()
        for column, value in row.items()
        for secret in SECRETS
        if secret in str(value).lower()
    }


def test_nothing_of_them_is_left_and_no_rank_moves(cast, visit):
    by, office, ada = cast.by(), visit("office"), cast.ada
    details = {"phone": "312 555 0142", "born_on": date(1990, 4, 5), "notes": "Owes money"}
    office.get("/office/players/1").submit("Save", email="first@example.org", **details)
    post(cast, ada)
    office.get("/office/players/1").submit("Save", name="Ada O'Malley", email="second@example.org")
    twin = add_player(by, Newcomer("Addie Smith"))
    office.get("/office/players/1/merge/15").submit("Merge them")
    create_request(by, cast.anchor, ada, Contact("third@example.org"), "test")
    play_for_money(owner=cast.last_week)
    cast.report(cast.last_week, cast.players[:12], recap="ADA REYES beat Bo Lind")
    file_dispute(by, cast.last_week, message="Addie Smith left", reporter="Ada Reyes", client="x")
    count = {"float_cents": 0, "counted_cents": 0, "seen": cash_up_of(cast.last_week).takings}
    record_count(by, cast.last_week, **count, note="Ask Ada Reyes")
    add_post(by, "Well done, Ada O'Malley", "Again.")
    letter = Letter(
        "note", "About Ada Reyes", ("Call Ada O'Malley",), attachment=("a.pdf", b"Reyes")
    )
    mail_office(by, "note", letter)
    playoff = cast.close()
    announce_playoff(by, playoff)
    strike_player(by, playoff, ada, "Was rude")
    ban_player(by, ada, None, reason="Side bets")
    ask_for_run(by, "posters", cast.season, both_sides=False)
    with transaction():
        run = db.session.scalars(select(PrintRun)).one()
        run.task.state = TaskState.READY
        db.session.add(TaskPart(task_id=run.task_id, data=b"Reyes"))
        upload = StoredFile(name="a.csv", size=9, data=b"Ada Reyes")
        db.session.add(ImportRun(name="a.csv", made_at=by.now, heard_at=by.now, files=[upload]))
    assert {secret for *_, secret in traces()} == set(SECRETS)
    before = cast.standings()

    page = office.get("/office/players/1").follow("Anonymize this player")
    assert "Type “Ada O'Malley”" in page.submit("Anonymize for good", name="Bo Lind").text
    page = page.submit("Anonymize for good", name="ada o'malley")

    assert traces() == set()
    assert cast.standings() == [(1, "Anonymous 1", before[0][2]), *before[1:]]
    assert (twin.name, list(find_differences())) == ("Anonymous 15", [])
    assert "Anonymous 1 beat Bo Lind" in visit().get(f"/games/{cast.last_week.id}").text
    assert "anonymized the player Anonymous 1" in page.follow("History").text
    with pytest.raises(Refusal, match="anonymized"):
        admit(by, cast.game, ada.id)
    with pytest.raises(Refusal, match="anonymized"):
        merge_players(by, cast.bo, ada)


def test_a_namesake_at_the_same_address_keeps_their_own_mail(cast):
    namesake = add_player(cast.by(), Newcomer("Ada Reyes"))
    for each in (cast.ada, namesake):
        give_address(each, "home@example.org")
        post(cast, each)
    anonymise_player(cast.by(), cast.ada)
    assert [(mail.address, mail.name, mail.state) for mail in outbox()] == [
        ("(erased)", "(erased)", "dropped"),
        ("home@example.org", "Ada Reyes", "waiting"),
    ]
    assert "#" not in namesake.display_name


def test_a_lone_name_spares_longer_names_and_everyday_words():
    eraser = Eraser({"Will": "X"}, spared=["Will Lind"])
    assert eraser.erase("Will will beat Will Lind and Willa") == "X will beat Will Lind and Willa"


def test_the_news_loses_their_name_and_phone_however_it_writes_them(cast, visit):
    visit("office").get("/office/players/5").submit("Save", phone="312 555 0142")
    body = "_Émile Núñez_, **emile** **nunez**: (312) 555-0142, +1.312.555.0142, 3125550142."
    add_post(cast.by(), "Call 212 555 0142", body)
    anonymise_player(cast.by(), cast.players[4])
    news = db.session.scalars(select(Post)).one()
    assert news.body == "_Anonymous 5_, **Anonymous 5**: (erased), (erased), (erased)."
    assert news.title == "Call 212 555 0142"


@pytest.mark.parametrize(
    ("stored", "written"),
    [
        ("+44 7700 900123", "07700 900123"),
        ("07700 900123", "+44 (0)7700 900 123"),
        ("1-312-555-0142 ext. 4", "312/555-0142"),
    ],
)
def test_a_phone_is_known_with_or_without_its_country(stored, written):
    eraser = Eraser({"Will": "X"}, spared=[], phones=[stored])
    assert eraser.erase(f"Call {written} by 7") == "Call (erased) by 7"


def test_no_kept_pdf_outlives_the_name(cast, app, visit):
    sheets = app.config["SETTINGS"].home / "sheets"
    sheets.mkdir(exist_ok=True)
    (sheets / "poster.pdf").write_text("Ada Reyes")
    visit("office").get("/office/players/1/anonymise").submit(
        "Anonymize for good", name="Ada Reyes"
    )
    assert list(sheets.glob("*")) == []


def test_nothing_is_left_with_a_player_they_were_merged_into_by_mistake(cast, visit):
    details = {"phone": "312 555 0142", "born_on": date(1990, 4, 5), "notes": "Owes money"}
    visit("office").get("/office/players/1").submit("Save", email="first@example.org", **details)
    undo_merge(cast.by(), merge_players(cast.by(), cast.bo, cast.ada))
    anonymise_player(cast.by(), cast.ada)
    assert traces() == set()


def test_a_playoffs_name_and_hall_lose_their_name(cast):
    by, playoff = cast.by(), playoffs_of(cast.season)[0]
    edit_playoff(by, playoff, "The Ada Reyes cup", "")
    add_flight(by, playoff, cast.anchor, date(2026, 6, 20), time(12), hall="Ada Reyes's barn")
    anonymise_player(by, cast.ada)
    assert traces() == set()
