import pytest

from venues.results.revisions import current_result


@pytest.fixture
def revisions(cast, visit):
    cast.report(cast.game, [cast.ada, cast.bo], by="host")
    cast.report(cast.game, [cast.bo, cast.cy], entrants=9)
    return lambda who: visit(who).get(f"/host/games/{cast.game.id}").follow("Revisions")


def test_each_revision_says_who_when_why_and_what_changed(revisions):
    assert (
        "Revision 2 Current The office · Tue 10 Mar, 11 pm Why: A test Head count: 9, was 2 "
        "Bo Lind: 1st, was 2nd Cy Okafor: added, 2nd Ada Reyes: taken out, was 1st"
    ) in revisions("host").text


def test_restoring_makes_a_new_revision_and_moves_the_points(cast, revisions):
    page = revisions("host").follow("Restore revision 1")
    assert "Ada Reyes: added, 1st" in page.text
    assert "Revision 3 Current" in page.submit("Restore it").text
    assert cast.standings() == [(1, "Ada Reyes", 105), (2, "Bo Lind", 95)]


def test_a_restore_over_an_unseen_correction_asks_again(cast, revisions):
    page = revisions("host").follow("Restore revision 1")
    cast.report(cast.game, [cast.dee])

    page = page.submit("Restore it")

    assert page.status == 409
    assert "Dee Marsh: taken out" in page.text
    assert "Revision 4 Current" in page.submit("Restore it").text


def test_a_host_cannot_restore_once_their_time_has_passed(revisions, time):
    opened = revisions("host").follow("Restore revision 1")
    time.advance(hours=48)
    assert opened.submit("Restore it").status == 422
    assert "Restore revision" not in revisions("host").text


def test_the_office_voids_with_a_reason_and_can_take_it_back(cast, revisions):
    assert "Void the result" not in revisions("host").text
    page = revisions("office").follow("Void the result").submit("Void it")
    assert "Give a reason." in page.text

    page = page.submit("Void it", reason="Never played")
    assert (current_result(cast.game), cast.standings()) == (None, [])

    page.follow("Restore revision 2").submit("Restore it", reason="It was")
    assert cast.standings()[0] == (1, "Bo Lind", 105)
