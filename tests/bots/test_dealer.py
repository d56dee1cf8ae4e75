"""`estimate`, and the four things that make Dealer sound."""

from statistics import mean

import pytest

import modernart_widget as ma
from modernart_widget.bots import Cautious, Dealer, Random, estimate
from tests.benchmarks.matches import win_share
from tests.bots.scenes import EVERY_OPTION, offered, one_card_from_the_end, views_of

OTHER_YOKOS = ["yoko-open-2", "yoko-open-3", "yoko-sealed-2", "yoko-sealed-3"]


def test_there_is_nothing_to_estimate_without_a_lot():
    assert estimate(ma.Game(4, seed=1).view(0)) == Dealer().choose_limit(ma.Game(4, seed=1).view(0)) == 0


def test_a_first_card_is_not_trusted_to_stay_first():
    view = offered("yoko-open-1").view(1)
    assert view.lot_value == 30_000
    assert 10_000 < Dealer().choose_limit(view) < estimate(view) < 24_000


def test_cards_in_hand_raise_an_artists_estimate():
    game = offered("yoko-open-1", hands={1: OTHER_YOKOS})
    assert estimate(game.view(1)) > estimate(game.view(None)) + 3_000


@pytest.mark.parametrize(("seats", "rules"), EVERY_OPTION[:5], ids=repr)
def test_a_remembered_estimate_is_never_stale(seats, rules):
    game = ma.play_game([Random, *[Dealer] * (seats - 1)], rules=rules, seed=1)
    views = list(views_of(game))
    remembered = [estimate(view) for view in views]
    # Each of these has a board of its own, so that nothing is remembered.
    anew = [ma.View(v._seat, v._board.copy(), v._phase, v._recent, v._hand, v._fist) for v in views]
    assert remembered == [estimate(view) for view in anew]


def test_dealer_reads_only_what_a_student_may():
    class Public:
        def __getattr__(self, name):
            assert not name.startswith("_")
            return getattr(view, name)

    class Copied(Dealer):
        def _worth(self, _):
            return estimate(view)

    for seat in (0, 1):
        view = offered("yoko-fixed-price-1").view(seat)
        assert Copied().choose_limit(Public()) == Dealer().choose_limit(view) > 0
        assert Copied().choose_price(Public()) == Dealer().choose_price(view) > 0


def test_the_estimate_is_nearer_to_what_lots_pay_than_their_value_now():
    misses = []
    for seed in range(20):
        game = ma.play_game([Dealer] * 4, rules="classic", seed=seed)
        for view in views_of(game):
            if view.decision == "bid":
                column = [row[view.artist] for row in game.tableau[: view.round]]
                paid = len(view.lot) * sum(column) * (column[-1] > 0)
                misses.append((estimate(view) - paid, view.lot_value - paid))
    ours, naive = (mean(miss**2 for miss in side) for side in zip(*misses, strict=True))
    assert ours < 0.8 * naive
    assert abs(mean(miss for miss, _ in misses)) < 4_000


def test_dealer_bids_less_where_it_pays_what_it_says():
    def limit(kind):
        rules = ma.Rules("classic", auction=kind)
        return Dealer().choose_limit(offered("yoko-open-1", rules=rules).view(1))

    assert limit("sealed") < limit("once-around") < limit("fixed-price") < limit("open")


def test_dealer_pays_little_over_half_for_its_own_lot():
    game = offered("yoko-open-1")
    own, other = (Dealer().choose_limit(game.view(seat)) / estimate(game.view(seat)) for seat in (0, 1))
    assert own == pytest.approx(4 / 7)
    assert other > 0.8


@pytest.mark.parametrize(("owner", "ends"), [(0, True), (1, False)])
def test_dealer_ends_a_round_only_when_the_ranking_pays_it(owner, ends):
    move = Dealer().act(one_card_from_the_end(owner).view(0))
    assert (move.card.artist == "krypto") is ends


@pytest.mark.parametrize(("rival", "least"), [(Random, 0.9), (Cautious, 0.45)])
@pytest.mark.slow
def test_dealer_beats_the_simple_bots(rival, least):
    result = win_share(Dealer(), rival(), games=100)
    assert result.wins / result.games > least
