"""Expert's behaviour. Its strength is measured in tests/benchmarks."""

import pickle
import traceback

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer, Expert
from modernart_widget.bots.expert import memory, reading
from modernart_widget.bots.expert.yardsticks import AS_IT_STANDS
from modernart_widget.bots.seating import ask, seated
from tests.benchmarks.matches import win_share
from tests.bots.scenes import EVERY_OPTION, offered, one_card_from_the_end, pass_until, views_of


def paying(share):
    return lambda view: share * view.lot_value


def test_the_same_deal_gives_the_same_game():
    first, second = (ma.play_game([Expert(), Expert(), Dealer()], seed=4) for _ in range(2))
    assert first.events == second.events


def move_in(game, seat, kind):
    """Asked as at a table, by a bot that was seated for this deck."""
    return ask(seated(kind(), game._deck, seat), game.view(seat))


def moves_that_depend_on_hidden_cards(kind):
    """Plays pairs of games that one seat cannot tell apart, each from a deck of its own."""
    whole, moves = ma.play_game([Dealer] * 4, seed=5), []
    for count in range(0, len(whole.to_dict()["moves"]) // 2, 13):
        game = whole._after(count)
        seat = game.to_act[0]
        # Through a record, so that the two games share no object.
        twin = ma.Game.from_dict(game.view(seat).sample(count).to_dict())
        rival = (seat + 1) % 4
        assert twin.view(seat) == game.view(seat) and twin.view(rival).hand != game.view(rival).hand
        moves.append((move_in(game, seat, kind), move_in(twin, seat, kind)))
    return [pair for pair in moves if pair[0] != pair[1]]


def test_its_move_does_not_depend_on_cards_that_it_cannot_see():
    assert moves_that_depend_on_hidden_cards(Expert) == []


class Peeker(Expert):
    """Finds the game among its callers, and pays more for an artist that its neighbour holds."""

    def choose_limit(self, view):
        game = next(
            frame.f_locals["game"] for frame, _ in traceback.walk_stack(None) if "game" in frame.f_locals
        )
        return super().choose_limit(view) * (0.7 + 0.2 * game.view((view.seat + 1) % 4).in_hand[view.artist])


class DeckReader(Expert):
    """Draws on its seed, which is a hash of the whole deck."""

    def choose_limit(self, view):
        return super().choose_limit(view) * self.rng.uniform(0.7, 1.3)


@pytest.mark.parametrize("cheat", [Peeker, DeckReader])
def test_an_expert_that_used_hidden_cards_would_be_caught(cheat):
    assert moves_that_depend_on_hidden_cards(cheat)


def test_what_it_has_worked_out_is_not_carried_into_a_copy():
    bot = Expert()
    bot.act(offered("yoko-open-1").view(1))
    assert set(vars(pickle.loads(pickle.dumps(bot)))) == set(vars(Expert())) < set(vars(bot))


@pytest.mark.parametrize("share", [0.4, 0.8, 1.2])
def test_it_learns_what_share_each_rival_pays(share):
    game = ma.play_game(
        [Expert, paying(share), paying(0.7), paying(0.7)], rules=ma.Rules(money=500_000), seed=2
    )
    learned = memory.in_general(reading.notes_for(game.view(0)).remembered).share[0, :, AS_IT_STANDS]
    assert learned[1:3] == pytest.approx([share, 0.7], abs=0.08)


def test_in_secret_it_wins_by_little_more_than_this_table_pays():
    def shares_bid(share):
        rules = ma.Rules("classic", auction="sealed")
        game = ma.play_game([Expert, *[paying(share)] * 3], rules=rules, seed=3)
        views = [v for v in views_of(game) if v.seat == 0 and v.decision == "bid" and v.round > 1]
        bids = [
            (Expert().choose_sealed_bid(view), view.lot_value) for view in views if not view.is_auctioneer
        ]
        winning = [(bid, value) for bid, value in bids if bid > share * value]
        assert len(winning) >= 5
        return sum(bid for bid, _ in winning) / sum(value for _, value in winning)

    assert shares_bid(0.3) < 0.4
    assert shares_bid(0.7) < 0.8


def test_it_pays_less_for_its_own_lot_than_for_anothers():
    game = offered("yoko-sealed-1")
    own, other = (Expert().choose_limit(game.view(s)) / ma.advise(game.view(s)).payout for s in (0, 1))
    assert own < 0.8 * other


def test_it_takes_its_own_lot_for_nothing_when_nobody_bids():
    for card in ("yoko-open-1", "yoko-once-around-1"):
        assert Expert().act(pass_until(offered(card), 0)) == ma.Pass()


@pytest.mark.parametrize(("owner", "ends"), [(0, True), (1, False)])
def test_it_ends_the_game_when_that_wins_and_never_when_that_loses(owner, ends):
    assert (Expert().act(one_card_from_the_end(owner).view(0)).card.artist == "krypto") is ends


def test_a_subclass_that_lowers_the_limit_lowers_every_bid():
    class Miser(Expert):
        def choose_limit(self, view):
            return 2_000

    game = ma.play_game([Miser, Dealer, Dealer], seed=1)
    bids = [
        move.amount for seat, move in game._moves() if seat == 0 and isinstance(move, ma.Bid | ma.SetPrice)
    ]
    assert 0 < max(bids) <= 2_000


@pytest.mark.parametrize(("seats", "rules"), EVERY_OPTION, ids=repr)
@pytest.mark.slow
def test_it_is_ahead_of_dealer_under_every_option(seats, rules):
    with np.errstate(all="raise", under="ignore"):
        assert win_share(Expert(), Dealer(), games=2 * seats, seats=seats, rules=rules).lead > 0


def test_a_subclass_that_never_adds_a_card_still_offers_as_expert_does():
    class Loner(Expert):
        def choose_second_card(self, view):
            return None

    views = [ma.Game(4, seed=seed).view(0) for seed in range(5)]
    assert [Loner().act(view) for view in views] == [Expert().act(view) for view in views]


@pytest.mark.slow
def test_wild_rivals_and_huge_sums_upset_no_arithmetic():
    with np.errstate(all="raise", under="ignore"):
        for seed in range(3):
            game = ma.play_game([Expert, *[ma.bots.Random] * 3], rules=ma.Rules(money=1_000_000), seed=seed)
            assert game.balances[0] > 1_000_000
