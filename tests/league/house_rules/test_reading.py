"""The rules page, its search and the office's wording."""

from league.floor.rules import adopt_preset
from league.house_rules.topics import shipped_topics
from venues.house_rules.files import PRESETS

SAID = {
    "bar-league": ("never rise past 10%", "another player glimpses it", "twice the last bet"),
    "tavern": ("until the first knockout", "however late", "Early chip: 500 more"),
    "home-league": ("It is $14: $10 for the prizes", "smallest bet is one small blind"),
    "casino": ("when level 2 ends", "form W-2G", "even if that was in an earlier round"),
    "festival": ("no antes heads-up", "10% of the prizes left", "flop has four cards"),
}


def shown(page):
    return [each.h3.text for each in page.html.select(".topic:not([hidden])")]


def test_each_preset_reads_as_its_own(cast, visit):
    for name in PRESETS:
        adopt_preset(cast.by(), name)
        assert all(topic.lines for topic in shipped_topics(name).values())
        text = visit().get("/rules").follow("House rules").text
        assert [each for each in SAID[name] if each not in text] == []
        assert ("smallest bet is one small blind" in text) == (name == "home-league")
        assert ("buy-in" in text) == (name not in ("bar-league", "tavern"))


def test_a_search_works_without_a_script(cast, visit):
    page = visit().get(f"/games/{cast.game.id}/rules")
    assert shown(page.submit("Search", q="STRING bet")) == ["Saying and making a bet"]
    assert "All-ins and side pots" in shown(page.submit("Search", q="all in"))
    assert "No rule has those words" in page.submit("Search", q="zebra").text


def test_the_office_adds_changes_removes_and_restores_topics(cast, visit):
    def public():
        return visit().get("/venues/the-bell/rules")

    usual = public().text
    topics = visit("office").get("/office/house-rules").follow("Playing a hand")
    topics.follow("Misdeals").submit("Save", text="Always <b>redeal</b>.\r\n\r\nNo arguing.")
    assert "Misdeals Always <b>redeal</b>. No arguing." in public().text
    topics.follow("Misdeals").submit("Remove this topic").submit("Restore Misdeals")
    assert "No arguing." in public().text
    topics.follow("Misdeals").submit("Restore the usual text")

    removed = topics.follow("Showdown").submit("Remove this topic")
    assert "Showdown" not in shown(public())
    assert "Changed" not in removed.submit("Restore Showdown").text
    assert public().text == usual

    topics.follow("Add a topic").submit("Save", title="Dogs", text="On a lead.")
    assert shown(public())[-1] == "Dogs"
