"""The review after a game."""

import random

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer, Expert
from modernart_widget.bots.coach.guidance import follows
from modernart_widget.bots.coach.review import review
from tests.bots.scenes import offered


def test_a_review_lists_the_seats_own_moves_costliest_first(game):
    missteps = review(game, 1)
    assert [m.cost for m in missteps] == sorted((m.cost for m in missteps), reverse=True)
    assert len(missteps) > 10
    for misstep in missteps:
        assert game._moves()[misstep.move_count] == (1, misstep.move)
        assert misstep.better in game._after(misstep.move_count).legal_moves(1)
        assert misstep.better != misstep.move
        assert misstep.cost > 0


def test_expert_finds_no_fault_with_itself(game):
    assert review(game, 2) == []


@pytest.mark.parametrize("kind", ["open", "once-around", "sealed"])
def test_a_wild_bid_costs_at_least_what_it_overpays_whatever_the_hidden_cards(kind):
    game = offered(f"yoko-{kind}-1")
    twin = game.view(1).sample(7)
    for table in (game, twin):
        table.play(1, ma.Bid(90_000))
    (misstep,) = review(game, 1)
    assert (misstep.move_count, misstep.move) == (1, ma.Bid(90_000))
    assert 60_000 < misstep.cost < 150_000
    assert review(twin, 1) == [misstep]


@pytest.mark.parametrize(("price", "move"), [(80_000, ma.Buy()), (1_000, ma.Pass())])
def test_a_bad_buy_and_a_missed_bargain_are_both_missteps(price, move):
    game = offered("yoko-fixed-price-1")
    game.play(0, ma.SetPrice(price))
    game.play(1, move)
    assert [misstep.move for misstep in review(game, 1)] == [move]
    assert ma.SetPrice(price) in [misstep.move for misstep in review(game, 0)]


def test_a_pass_in_an_open_auction_is_a_misstep_only_if_it_is_not_taken_back():
    game = offered("yoko-open-1")
    for seat, move in [(1, ma.Bid(1_000)), (2, ma.Pass()), (3, ma.Pass()), (0, ma.Pass())]:
        game.play(seat, move)
    assert ma.Pass() in [misstep.move for misstep in review(game, 0)]
    game = game._after(2)
    for seat, move in [(0, ma.Pass()), (2, ma.Bid(2_000))]:
        game.play(seat, move)
    game.play(0, Expert().act(game.view(0)))
    assert ma.Pass() not in [misstep.move for misstep in review(game, 0)]


def test_a_review_of_a_seat_that_is_not_there_is_refused(game):
    with pytest.raises(ValueError, match="no seat 7"):
        review(game, 7)


def allowed_by(advice, view, limits):
    """The moves that a player could make in good faith, after this advice and those limits for the lot."""
    move = advice.move
    if card := getattr(move, "card", None):

        def kind(card):
            return card.artist, card.auction == "double" or view.rules.auction or card.auction

        return [it for it in view.legal_moves if hasattr(it, "card") and kind(it.card) == kind(card)]
    if view.decision not in ("bid", "buy"):
        return [move]
    least = view.high_bid + 1_000 if view.price is None else view.price
    moves = [move]
    if least <= max(limits):
        moves += [ma.Buy()] if view.decision == "buy" else [ma.Bid(least), ma.Bid(max(limits))]
    if least > min(limits) and view.auction != "sealed":
        moves.append(ma.Pass())
    return moves


@pytest.mark.parametrize(
    ("seed", "seats", "rules"),
    [
        (1, 4, ma.Rules("classic", rounds=2, auction="open")),
        (2, 5, ma.Rules(rounds=2, split_double=True)),
        (3, 3, ma.Rules("classic", rounds=2, mystery_hand=True)),
    ],
)
def test_the_review_never_faults_what_a_hint_allowed(seed, seats, rules):
    game, rng, limits, liberties = ma.Game(seats, rules=rules, seed=seed), random.Random(seed), {}, 0
    while game.to_act:
        seat = rng.choice(game.to_act)  # so that the lead changes hands as it does among people
        view = game.view(seat)
        if seat > 1:
            game.play(seat, Dealer().act(view))
            continue
        advice, shown = ma.advise(view), limits.setdefault((seat, view.lot), [])
        shown.append(advice.limit)
        move = rng.choice(allowed_by(advice, view, shown))
        liberties += move != advice.move
        game.play(seat, move)
    assert liberties > 5
    assert review(game, 0) == review(game, 1) == []


def test_following_the_advice_ends_at_the_highest_limit_and_begins_at_the_lowest():
    game = offered("yoko-open-1")
    game.play(2, ma.Bid(20_000))
    view, advised = game.view(1), ma.Bid(22_000)
    assert follows(view, ma.Bid(65_000), advised, [30_000, 65_000])
    assert not follows(view, ma.Bid(66_000), advised, [30_000, 65_000])
    assert follows(view, ma.Pass(), advised, [20_000, 65_000])
    assert not follows(view, ma.Pass(), advised, [21_000, 65_000])
