"""The simulation finds a known fault once its fix is taken out."""

import pytest

from league.games import bans
from league.games.calendar import changes, result_moves
from league.live.floor import undo
from league.office.seasons import replanning
from league.services.mail import signed_links
from tests.simulation.laws import LawBroken
from venues.house_rules import stored

pytestmark = [pytest.mark.slow, pytest.mark.one_database]

# The fault: the functions that mend it, what they give instead, and what the laws then say.
FIXES = {
    "a banned player keeps a reservation": (bans, ["_take_places"], None, "is banned, but"),
    "a link outlives its address": (
        signed_links,
        ["_email_signature"],
        "x" * 12,
        "no_link_out",
    ),
    "check-ins travel with a game": (
        changes,
        ["_clear_sign_ins"],
        None,
        "checked in before it was",
    ),
    "a moved result leaves its money": (result_moves, ["move_records"], None, "both|cash went"),
    "a played game takes new rules": (stored, ["_keep_former_rules"], None, "other house rules"),
    "regrouping deletes a playoff's plans": (
        replanning,
        ["describe_plans"],
        (),
        "nothing_typed_is_lost",
    ),
    "an undo forgets the check-in": (
        undo,
        ["_restore_sign_in", "_sign_in_the_unlisted"],
        None,
        "an_undo_gives_back",
    ),
}
# Any run meets these faults in the end. More of the moves near them saves several minutes.
NEAR = {
    "a link outlives its address": "sent_a_link|player_is_edited",
    "check-ins travel with a game": "players_come_in|game_is_moved",
    "a played game takes new rules": "house_rules|result_is_typed",
    "regrouping deletes a playoff's plans": "described|regrouped",
    "an undo forgets the check-in": "seats_are_drawn|off_the_floor",
}


@pytest.mark.parametrize("fault", FIXES)
def test_a_fault_is_caught_without_its_fix(fault, simulate, monkeypatch):
    module, functions, instead, complaint = FIXES[fault]
    for name in functions:
        monkeypatch.setattr(module, name, lambda *_, **__: instead)
    with pytest.raises(LawBroken, match=complaint):
        [simulate(seed, 250, NEAR.get(fault, "")) for seed in range(1, 30)]
