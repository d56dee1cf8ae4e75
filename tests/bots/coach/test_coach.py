"""Advice during a game."""

import dataclasses
import re

import pytest

import modernart_widget as ma
from modernart_widget.bots import Expert
from tests.bots.scenes import offered, one_card_from_the_end, views_of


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


def test_the_reason_gives_the_outcomes_that_the_chances_hold(advised):
    for view, advice in advised:
        if advice.limit is None:
            continue
        said = re.findall(
            r"([\d,]+|nothing) if [\w .]*?(first|second|third|unranked) \((\d+)%\)", advice.reason
        )
        assert sum(int(percent) for *_, percent in said) == 100
        earlier = sum(row[view.artist] for row in view.tableau)
        for pays, place, percent in said:
            if place != "unranked":
                index = ("first", "second", "third").index(place)
                assert pays == f"{len(view.lot) * (earlier + 30_000 - 10_000 * index):,}"
                assert int(percent) == pytest.approx(100 * advice.chances[view.artist][index], abs=1)


def test_a_price_is_explained_as_a_gamble_and_with_no_limit():
    reason = ma.advise(offered("yoko-fixed-price-1").view(0)).reason
    assert re.match(r"Ask [\d,]+\. .*chance of a buyer is \d+%\. With none, you pay that yourself", reason)
    assert "worth" not in reason


def test_whoever_leads_still_has_a_limit():
    game = offered("yoko-open-1")
    game.play(1, ma.Bid(1_000))
    assert ma.advise(game.view(1)).limit > 1_000
