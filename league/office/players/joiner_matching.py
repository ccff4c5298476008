"""Matches someone who joined online to the record that they already had."""

from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.contacts.joiners import find_joiner, hand_over
from league.games.hosting.newcomers import PlayerRef, add_newcomer, find_player
from league.office.players.merging import merge_players
from venues.game import Game
from venues.players.records import Newcomer, find_newcomer
from venues.signin.entries import entry_of


@operation
def match_joiner(by: Actor, game: Game, key: str, who: PlayerRef) -> None:
    """Merge a joiner into a player at this door, and move their phone and e-mail to that record.

    The joiner's number and card then lead to the player, and the office can undo the merge.
    """
    player, joiner, own = find_player(who), find_joiner(key), find_newcomer(key)
    if player is None or not entry_of(game, player):
        raise Refusal("Check them in first.")
    if own is player:
        return
    if joiner is None or (own and not own.unlisted):
        raise Refusal("That sign-up has been used or cancelled. Ask the office if it was theirs.")
    merge_players(by, player, add_newcomer(by, Newcomer(joiner.name, key)))
    hand_over(by, joiner)
