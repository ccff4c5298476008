"""Lists as they are pasted from a message."""

import pytest

from league.hosting.signin import sign_in
from league.hosting.typed_lists import Unreadable, read_list
from venues.players.records import Newcomer, add_players


def offers(text, game):
    with pytest.raises(Unreadable) as unreadable:
        read_list(text, seed="seed", game=game)
    return unreadable.value.problems[0].offers


def test_a_first_name_is_offered_the_people_in_the_room_then_the_regulars(cast):
    surnames = ["Abara", "Brandt", "Cole", "Dunn", "Webb", "Young"]
    *_, regular, here = add_players(cast.by(), [Newcomer(f"Priya {each}") for each in surnames])
    cast.report(cast.last_week, [regular])
    sign_in(cast.by(), cast.game, here, id_seen=True)
    for game in (cast.game, cast.second_game):
        labels = [label for label, _ in offers("Priya", game)]
        assert labels[:2] == ["Priya Young #20", "Priya Webb #19"]


@pytest.mark.parametrize("junk", ["Results tonight", "🎉"])
def test_a_line_that_names_nobody_can_be_left_out(cast, junk):
    assert offers(f"{junk}\nAda Reyes", cast.game)[-1] == ("Leave this line out", "")


@pytest.mark.parametrize("line", ["3rd - Bo Lind 85pts", "3. Bo Lind (85 points)", "3) #2, 85 pts"])
def test_points_beside_a_name_are_ignored(cast, line):
    (read,) = read_list(line, seed="seed").lines
    assert (read.who, read.place) == (2, 3)
