"""Advice during a game, and the review after it."""

import dataclasses

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer, Expert, Random
from modernart_widget.bots.coach.review import review
from tests.bots.scenes import offered, one_card_from_the_end, views_of


@pytest.fixture(scope="module")
def game():
    rules = ma.Rules("classic", mystery_hand=True, split_double=True)
    return ma.play_game([Dealer, Random, Expert], rules=rules, seed=1)


@pytest.fixture(scope="module")
def advised(game):
    views = [*views_of(game, every=3), *(ma.example_view(kind) for kind in ("add", "price", "buy", "reveal"))]
    return [(view, ma.advise(view)) for view in views]


def test_the_advice_is_experts_own_legal_move_for_every_kind_of_decision(advised):
    assert {view.decision for view, _ in advised} == {"offer", "add", "bid", "price", "buy", "reveal"}
    expert = Expert()
    for view, advice in advised:
        assert advice.move == expert.act(view)
        assert advice.move in view.legal_moves
        assert advice.reason[0].isupper()
        assert advice.reason.endswith(".")


def test_the_chances_add_up(advised):
    for _, advice in advised:
        assert list(advice.chances) == list(ma.Artist)
        assert all(min(chances) >= 0 and sum(chances) < 1.0001 for chances in advice.chances.values())
        first, second, third = map(sum, zip(*advice.chances.values(), strict=True))
        assert first == pytest.approx(1, abs=0.01)
        assert max(second, third) < 1.0001


def test_the_payout_and_its_spread_follow_from_the_chances(advised):
    for view, advice in advised:
        if not view.lot:
            assert (advice.payout, advice.spread, advice.limit) == (0, 0, None)
            continue
        earlier = sum(row[view.artist] for row in view.tableau)
        pays = [len(view.lot) * (earlier + tile) for tile in (30_000, 20_000, 10_000)]
        outcomes = list(zip(advice.chances[view.artist], pays, strict=True))
        assert advice.payout == pytest.approx(sum(chance * pay for chance, pay in outcomes))
        assert advice.spread**2 + advice.payout**2 == pytest.approx(sum(c * pay**2 for c, pay in outcomes))


def test_the_advice_never_pays_more_than_its_limit_nor_the_limit_more_than_the_money(advised):
    for view, advice in advised:
        if view.decision in ("bid", "buy"):
            cost = view.price if advice.move == ma.Buy() else getattr(advice.move, "amount", 0)
            assert cost <= advice.limit <= view.money


def test_of_two_artists_one_card_from_the_end_one_comes_first():
    chances = ma.advise(one_card_from_the_end(0).view(0)).chances
    assert chances["krypto"][0] + chances["yoko"][0] > 0.9


def test_a_seat_that_is_not_asked_gets_the_outlook_and_no_move(game):
    waiting = ma.advise(offered("yoko-once-around-1").view(3))
    assert waiting.move is None
    assert waiting.payout > 0
    assert ma.advise(ma.Game(4, seed=1).view(2)).move is None
    assert ma.advise(game.view(0)).reason == "The game is over."


def test_what_is_not_a_seats_view_is_refused(game):
    with pytest.raises(TypeError, match=r"game\.view\(0\)"):
        ma.advise(game)
    with pytest.raises(ValueError, match="spectator"):
        ma.advise(game.view(None))


def test_advice_is_frozen_and_draws_itself():
    advice = ma.advise(offered("yoko-open-1").view(1))
    for text in (repr(advice), advice._repr_html_()):
        assert advice.reason in text
        assert "Karl Gitter" in text
    with pytest.raises(dataclasses.FrozenInstanceError):
        advice.limit = 0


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
