from league.floor.finishing import confirm_result
from tests.support.floor import knock_out_in_turn, start_game
from tests.support.money import accounts, owed_by_name, play_for_money


def test_a_game_on_the_floor_pays_its_prizes_and_bounties(cast):
    play_for_money(money={"bounty_cents": 2500})
    by, game = cast.by("host"), cast.game
    start_game(by, game, cast.players[:5])
    assert accounts(game) == {"cash": -72500, "prizes": 50000, "fees": 10000, "bounties": 12500}

    knock_out_in_turn(by, game, cast.players[4:0:-1], killer=cast.ada)
    result = confirm_result(by, game, based_on=0)

    assert owed_by_name(cast, game) == {"Ada": 32500 + 12500, "Bo": 17500}
    assert {(each.buy_in_cents, each.paid_cents) for each in result.placings} == {(14500, 14500)}
