import pytest

from scoring.hands import best_hand

BEST_FIRST = {
    "Ah Kh Qh Jh Th": "Royal flush",
    "5c 4c 3c 2c Ac": "Straight flush, five high",
    "6s 6h 6d 6c As": "Four sixes",
    "6s 6h 6d 6c Ks": "Four sixes",
    "3s 3h 3d 2s 2h": "Full house, threes full of twos",
    "2s 2h 2d As Ah": "Full house, twos full of aces",
    "Kd 9d 7d 4d 2d": "Flush, king high",
    "6d 5c 4c 3c 2c": "Straight, six high",
    "5d 4c 3c 2c Ac": "Straight, five high",
    "Qs Qh Qd 9c 2c": "Three queens",
    "Js Jh 4d 4c Ac": "Two pair, jacks and fours",
    "Ts Th Ad 8c 3c": "A pair of tens",
    "Ks Qh Jd Tc 2c": "High card, king",
}


def test_hands_are_ranked_named_and_laid_down():
    hands = [best_hand(sorted(cards.split())) for cards in BEST_FIRST]
    assert {" ".join(hand.cards): hand.name for hand in hands} == BEST_FIRST
    ranks = [hand.rank for hand in hands]
    assert ranks == sorted(set(ranks))


def test_suits_break_no_tie_and_the_best_five_of_seven_play():
    seven = best_hand(["2c", "9h", "Ks", "9d", "Kh", "9c", "2d"])
    assert seven.cards == ("9h", "9d", "9c", "Ks", "Kh")
    assert seven.rank == best_hand(["9s", "9h", "9d", "Kd", "Kc"]).rank


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("As As Ad Ac Kh", "The ace of spades is there twice"),
        ("As Ad Ac Kh", "You picked 4"),
        ("", "You picked none"),
        ("As Ad Ac Kh Qh Jh Th 9h", "You picked 8"),
        ("As Ad Ac Kh 1x", "not a card"),
    ],
)
def test_what_is_no_hand_is_refused(cards, why):
    with pytest.raises(ValueError, match=why):
        best_hand(cards.split())
