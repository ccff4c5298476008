def test_news_is_on_the_front_page_as_plain_text_until_it_is_hidden(cast, visit):
    form = visit("office").get("/office/news").follow("Write an item")
    page = form.submit("Publish", title="Bounty night", body="Bring <b>friends</b>")
    assert "Bring <b>friends</b>" in visit().get("/").text
    page.follow("Bounty night").submit("Save", hidden=True)
    assert "Bounty night" not in visit().get("/").text


def test_an_item_needs_a_headline(cast, visit):
    page = visit("office").get("/office/news/add").submit("Publish", title=" ", body="Kept")
    assert (page.status, page.value("body")) == (422, "Kept")
