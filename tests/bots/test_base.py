"""The three levels of a bot: a function, hooks, and `act`."""

import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget.bots.base import BadAnswer, misspelt_hooks
from modernart_widget.bots.levels import BUILT_IN
from modernart_widget.bots.seating import as_bot
from tests.bots.scenes import offered, pass_until


def paying(limit):
    return as_bot(lambda view: limit)


@pytest.mark.parametrize(
    ("standing", "limit", "move"),
    [
        (0, 30_000, ma.Bid(10_000)),
        (10_000, 30_000, ma.Bid(16_000)),
        (28_000, 30_000, ma.Bid(29_000)),
        (29_000, 30_000, ma.Bid(30_000)),
        (30_000, 30_000, ma.Pass()),
        (30_000, 30_999, ma.Pass()),
    ],
)
def test_an_open_bid_rises_by_a_third_of_the_gap_and_at_least_a_step(standing, limit, move):
    game = offered("yoko-open-1")
    if standing:
        game.play(2, ma.Bid(standing))
    assert paying(limit).act(game.view(1)) == move


def test_once_around_bids_the_limit_or_just_enough_when_last():
    game = offered("yoko-once-around-1")
    assert paying(30_000).act(game.view(1)) == ma.Bid(30_000)
    game.play(1, ma.Bid(7_000))
    assert paying(30_000).act(pass_until(game, 0)) == ma.Bid(8_000)


@pytest.mark.parametrize("edition", ["blitz", "classic"])
@pytest.mark.parametrize("card", ["yoko-open-1", "yoko-once-around-1"])
def test_no_bot_pays_for_its_own_lot_when_all_others_have_passed(card, edition):
    view = pass_until(offered(card, rules=edition), 0)
    bots = [paying(30_000), ma.Bot(), *[make() for key, make in BUILT_IN.items() if key != "Random"]]
    assert {bot.act(view) for bot in bots} == {ma.Pass()}


def test_a_bot_still_bids_where_a_pass_would_not_get_the_lot_free():
    game = offered("yoko-open-1")
    assert paying(30_000).act(game.view(0)) == ma.Bid(10_000)  # the others have yet to speak
    for seat in (0, 1, 2):
        game.play(seat, ma.Pass())
    assert paying(30_000).act(game.view(3)) == ma.Bid(10_000)  # the lot is not its own
    assert paying(30_000).act(pass_until(offered("yoko-sealed-1"), 0)) == ma.Bid(30_000)  # fists are secret


@pytest.mark.parametrize(("limit", "move"), [(12_000, ma.Buy()), (11_999, ma.Pass())])
def test_a_fixed_price_is_taken_when_within_the_limit(limit, move):
    game = offered("yoko-fixed-price-1")
    game.play(0, ma.SetPrice(12_000))
    assert paying(limit).act(game.view(1)) == move


@pytest.mark.parametrize(
    ("answer", "amount"),
    [
        (12_999, 12_000),
        (0.57 * 100_000, 57_000),
        (-5, 0),
        (10**400, 100_000),
        (float("inf"), 100_000),
        (float("-inf"), 0),
        (np.float32(12_500), 12_000),
        (np.int64(12_000), 12_000),
        (np.array(12_000.0), 12_000),
        (Decimal("12000.5"), 12_000),
        (Fraction(25_000, 2), 12_000),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_amount_is_rounded_down_and_kept_between_nothing_and_the_money(answer, amount):
    assert paying(answer).act(offered("yoko-fixed-price-1").view(0)) == ma.SetPrice(amount)
    assert paying(answer).act(offered("yoko-sealed-1").view(1)) == (ma.Bid(amount) if amount else ma.Pass())


@pytest.mark.parametrize(
    "answer", [None, "12k", True, np.True_, float("nan"), [1], 1j, ma.Bid(1_000)], ids=repr
)
def test_an_answer_that_is_no_amount_is_refused_by_name(answer):
    def careless(view):
        return answer

    with pytest.raises(BadAnswer, match=r"careless returned .* an amount of money"):
        as_bot(careless).act(offered("yoko-sealed-1").view(1))


def test_a_fault_in_the_limit_is_blamed_on_the_limit_even_in_a_sealed_auction():
    class Forgetful(ma.Bot):
        def choose_limit(self, view):
            pass

    with pytest.raises(BadAnswer, match=r"Forgetful\.choose_limit returned None.*`return` missing"):
        Forgetful().act(offered("yoko-sealed-1").view(1))


class Hooked(ma.Bot):
    def choose_sealed_bid(self, view):
        return 3_000

    def choose_price(self, view):
        return 4_000

    def choose_offer(self, view):
        return view.hand[-1].id

    def choose_second_card(self, view):
        return None

    def choose_reveal(self, view):
        return np.True_


def test_each_hook_answers_its_own_decision():
    start = ma.Game(4, seed=1).view(0)
    assert Hooked().act(start) == ma.Offer(start.hand[-1])
    assert Hooked().act(offered("yoko-sealed-1").view(1)) == ma.Bid(3_000)
    assert Hooked().act(offered("yoko-fixed-price-1").view(0)) == ma.SetPrice(4_000)
    double = offered("yoko-double-1", hands={0: ["yoko-open-1"]}).view(0)
    assert Hooked().act(double) == ma.Pass()
    assert isinstance(ma.Bot().act(double), ma.AddCard)
    mystery = ma.play_game([Hooked] * 3, rules=ma.Rules(mystery_hand=True), seed=1)
    assert any(isinstance(event, ma.events.Revealed) for event in mystery.events)


def test_a_card_that_is_not_in_hand_is_refused():
    class Wishful(ma.Bot):
        def choose_offer(self, view):
            return view.unseen[0]

    with pytest.raises(BadAnswer, match=r"a card from view\.hand"):
        Wishful().act(ma.Game(4, seed=1).view(0))


def test_a_seat_with_nothing_to_decide_is_told_so():
    with pytest.raises(ValueError, match="nothing to decide"):
        ma.Bot().act(ma.Game(4, seed=1).view(1))


def test_a_subclass_that_forgets_super_init_still_has_a_name_and_chance():
    class Hasty(ma.Bot):
        def __init__(self, share):
            self.share = share

        def choose_limit(self, view):
            return self.share * self.rng.random() * view.lot_value

    assert ma.play_game([Hasty(0.5)] * 3, seed=1).players == ("Hasty", "Hasty 2", "Hasty 3")


def test_a_seed_fixes_a_bots_chance():
    assert ma.Bot(seed=np.int64(3)).rng.random() == ma.Bot(seed=3).rng.random() != ma.Bot(seed=4).rng.random()


@pytest.mark.parametrize(("name", "hook"), [("chose_limit", "choose_limit"), ("choose_card", "choose_offer")])
def test_a_near_miss_of_a_hook_is_pointed_out(name, hook):
    with pytest.warns(UserWarning, match=f"{name} is never called. Did you mean {hook}"):
        kind = type("Mine", (ma.Bot,), {name: lambda self, view: 0})
    assert misspelt_hooks(kind) == {name: hook}


def test_a_helper_that_the_bot_calls_is_no_near_miss():
    with warnings.catch_warnings(action="error"):

        class Mine(ma.Bot):
            def price(self, view):
                return 1_000

            def choose_limit(self, view):
                return self.price(view)

    assert misspelt_hooks(Mine) == {}
