import numpy as np
import pytest

import modernart_widget as ma
from tests.engine.playing import on_sale, opening, played

OPEN, SEALED, FIXED = "yoko-open-1", "yoko-sealed-1", "yoko-fixed-price-1"


def refusal(game, seat, move):
    with pytest.raises(ma.IllegalMove) as caught:
        game.play(seat, move)
    return str(caught.value)


@pytest.mark.parametrize(
    ("amount", "message"),
    [
        (12, "12: money moves in steps of 1,000. Did you mean Bid(12_000)?"),
        (12_500, "12,500: money moves in steps of 1,000. Did you mean Bid(12_000)?"),
        (12_000.0, "12000.0: an amount must be a whole number (an int). Did you mean Bid(12_000)?"),
        (float("nan"), "nan: an amount must be a whole number (an int)."),
        (True, "True: an amount must be a whole number (an int)."),
        (0, "0: the lowest bid is 1,000."),
        (101_000, "101,000: that is more than the 100,000 behind the screen."),
        pytest.param(10**5000, "<int>: that is more than the 100,000 behind the screen.", id="huge"),
    ],
)
def test_a_refused_bid_says_why(amount, message):
    assert refusal(on_sale(OPEN), 0, ma.Bid(amount)) == f"Ada cannot bid {message}"


@pytest.mark.parametrize(
    ("card", "before", "seat", "move", "reason"),
    [
        (OPEN, [(1, ma.Bid(5000))], 2, ma.Bid(5000), "a bid must top the 5,000 that stands."),
        (OPEN, [(1, ma.Bid(5000))], 1, ma.Bid(6000), "the leading bidder waits for somebody else to bid."),
        (OPEN, [(1, ma.Pass())], 1, ma.Bid(6000), "who has passed is out until somebody else bids."),
        (OPEN, [], 1, ma.Buy(), "the move now is Bid(amount) or Pass()."),
        (OPEN, [], 1, 12_000, "Play one such as Offer(card), Bid(12_000) or Pass()."),
        (SEALED, [(1, ma.Pass())], 1, ma.Bid(6000), "that fist is already closed."),
        (FIXED, [], 0, ma.SetPrice(-1000), "a price cannot be below 0."),
        (FIXED, [(0, ma.SetPrice(0))], 2, ma.Buy(), "we are waiting for Ben."),
        ("yoko-double-1", [], 0, ma.AddCard("krypto-open-2"), "must be by Yoko and not a double."),
    ],
)
def test_a_refused_move_says_why(card, before, seat, move, reason):
    game = on_sale(card, *before)
    message = refusal(game, seat, move)
    assert message.startswith(f"{game.players[seat]} cannot ")
    assert message.endswith(reason)


def test_a_card_must_exist_and_be_in_the_hand():
    game = opening(hands=[[OPEN], [SEALED]])
    assert refusal(game, 0, ma.Offer(SEALED)).endswith("that card is not in the hand.")
    assert refusal(game, 0, ma.Offer("yoko-opn-1")).endswith("Did you mean 'yoko-open-1'?")


def test_a_name_in_place_of_a_seat_is_told_its_number():
    assert refusal(on_sale(OPEN), "Ben", ma.Pass()).endswith("the seats are 0 to 2. Did you mean 1?")


@pytest.mark.parametrize("seat", [-1, 3, True, 1.0, [1]])
def test_there_is_no_seat_beyond_the_table(seat):
    game = on_sale(OPEN)
    assert refusal(game, seat, ma.Pass()).startswith("There is no seat")
    for ask in (game.view, game.legal_moves):
        with pytest.raises(ValueError, match="There is no seat"):
            ask(seat)


def test_numpy_integers_count_as_integers():
    game = on_sale(OPEN, (np.int64(1), ma.Bid(np.int32(5000))))
    assert [type(part) for part in game.to_dict()["moves"][-1]] == [int, str, int]


def test_nothing_is_played_after_the_end_or_undone_before_the_start():
    assert refusal(played(), 0, ma.Pass()).endswith("the game is over.")
    with pytest.raises(ma.IllegalMove, match="no move to undo"):
        ma.Game(3).undo()


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: ma.Game(2), ValueError, "3 to 5 players, not 2"),
        (lambda: ma.Game("Ada"), TypeError, "a count or a list of names"),
        (lambda: ma.Game(["Ada", " ", "Cleo"]), ValueError, "cannot be empty"),
        (lambda: ma.Game(["Ada", "x" * 101, "Cleo"]), ValueError, "at most 100 characters"),
        (lambda: ma.Game(3, sead=1), TypeError, "Did you mean 'seed'"),
        (lambda: ma.Game(3, rules="clasic"), ValueError, "Did you mean 'classic'"),
        (lambda: ma.Game(4, rules=ma.Rules(mystery_hand=True)), ValueError, "three players only"),
        (lambda: ma.Rules(split_doubles=True), TypeError, "Did you mean 'split_double'"),
        (lambda: ma.Rules(split_double="yes"), ValueError, "True or False"),
        (lambda: ma.Rules(rounds=5), ValueError, "from 1 to 4"),
        (lambda: ma.Rules(money=100), ValueError, "from 1,000 to 1,000,000"),
        (lambda: ma.Rules(money=1500), ValueError, "multiple of 1,000"),
        (lambda: ma.Rules(auction="double"), ValueError, "Unknown selling auction"),
        (lambda: ma.Card("yoko-sealed-4"), ValueError, "Did you mean 'yoko-sealed-"),
        (lambda: ma.Artist("Yoko"), ValueError, "Did you mean 'yoko'"),
        (lambda: ma.Game(3).played["cripto"], KeyError, "Did you mean 'krypto'"),
    ],
)
def test_a_bad_argument_names_the_cause(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_a_repeated_name_gets_a_number_that_is_free():
    assert ma.Game(["Ada", "Ada", "Ada 2"]).players == ("Ada", "Ada 3", "Ada 2")
