"""The rules of each format, on bids that are chosen by hand."""

import ast
from pathlib import Path

import numpy as np
import pytest

from modernart_widget import lab
from modernart_widget.lab.formats import FORMATS, auction_of

THREE = lab.PrivateValues(3)


def run(format, bids, auctions=1, **terms):
    strategies = [bid if callable(bid) else lambda value, bid=bid: bid for bid in bids]
    return lab.simulate(format, THREE, strategies, auctions=auctions, **terms)


def one(format, bids, **terms):
    return run(format, bids, **terms).frame.iloc[0]


@pytest.mark.parametrize(
    ("format", "reserve", "price", "revenue"),
    [
        ("first-price", 0, 50, 50),
        ("dutch", 50, 50, 50),
        ("second-price", 0, 30, 30),
        ("second-price", 40, 40, 40),
        ("english", 0, 30, 30),
        ("english", 50, 50, 50),
        ("all-pay", 0, 50, 90),
        ("all-pay", 20, 50, 80),
        ("once-around", 0, 50, 50),
    ],
)
def test_the_highest_bid_wins_and_the_format_sets_the_price(format, reserve, price, revenue):
    row = one(format, [10, 50, 30], reserve=reserve)
    assert (row.winner, row.price, row.revenue) == (1, price, revenue)
    assert row.profit_1 == row.value_1 - price
    assert row.profit_2 == (-30 if format == "all-pay" else 0)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("bids", "reserve"), [([10, 50, 30], 51), ([0, 0, 0], 0)])
def test_without_a_bid_the_seller_keeps_the_lot(format, bids, reserve):
    result = run(format, bids, reserve=reserve, seller=lab.Seller(7))
    assert (result.sold, result.revenue, result.seller_payoff, result.profits) == (0, 0, 7, (0, 0, 0))
    assert result.frame.winner.isna().all()


@pytest.mark.parametrize("format", ["first-price", "dutch", "second-price", "english", "all-pay"])
@pytest.mark.parametrize("bid", [lambda value: 40, lambda value, dropouts=(): 40])
def test_ties_are_broken_at_random(format, bid):
    frame = run(format, [bid] * 3, auctions=30_000).frame
    assert frame.winner.value_counts(normalize=True).tolist() == pytest.approx([1 / 3] * 3, abs=0.012)
    assert set(frame.price) == {40}


@pytest.mark.parametrize("format", FORMATS)
def test_losses_are_real(format):
    terms = {"price": 500} if format == "posted-price" else {}
    assert run(format, [500, 400, 0], **terms).profits[0] <= -300


def test_once_around_a_bid_must_top_the_standing_one():
    row = one("once-around", [40, 40, 20])
    assert (row.winner, row.bid_1, row.bid_2) == (0, 0, 0)


def test_once_around_tells_each_seat_the_standing_bid_and_who_is_to_come():
    row = one("once-around", [lambda value, standing, to_come: standing + 1 + 10 * to_come] * 3, reserve=5)
    assert (row.bid_0, row.bid_1, row.bid_2) == (26, 37, 38)


def test_on_the_clock_bidders_react_to_dropouts():
    row = one("english", [10, lambda value, dropouts: dropouts[0] + 5 if dropouts else 90, 30])
    assert (row.winner, row.price) == (2, 15)


def test_a_limit_that_the_clock_has_passed_means_leaving_now():
    assert one("english", [20, lambda value, dropouts: 1 if dropouts else 90, 30]).price == 20


def test_who_never_entered_cannot_come_back():
    row = one("english", [5, lambda value, dropouts: 99 if dropouts else 8, 30], reserve=10)
    assert (row.winner, row.price) == (2, 10)


def test_a_posted_price_goes_to_the_first_who_accepts():
    row = one("posted-price", [10, 40, 90], price=40)
    assert (row.winner, row.price) == (1, 40)


def test_a_seller_who_must_buy_pays_the_bank():
    row = one("posted-price", [10, 20, 30], price=40, seller=lab.Seller(25, must_buy=True))
    assert (row.sold, row.revenue, row.seller_payoff) == (False, 0, -15)


@pytest.mark.parametrize(
    ("format", "payoff"),
    [
        ("first-price", 10),
        ("dutch", 10),
        ("once-around", 10),
        ("second-price", 40),
        ("english", 40),
        ("all-pay", 70),
    ],
)
def test_a_seller_who_wins_pays_the_bank(format, payoff):
    row = one(format, [10, 20, 30], seller=lab.Seller(70, bids=60))
    assert (row.sold, row.bid_seller, row.seller_payoff) == (False, 60, payoff)


def test_a_seller_who_loses_still_pushes_up_the_second_price():
    assert one("english", [10, 20, 90], seller=lab.Seller(70, bids=lambda value: value / 2)).revenue == 35


def test_the_last_buyer_thinks_again_while_the_seller_is_in():
    bids = [10, 20, lambda value, dropouts: 90 - 30 * len(dropouts)]
    assert one("english", bids, seller=lab.Seller(70, bids=50)).seller_payoff == 70 - 30


@pytest.mark.parametrize("format", ["english", "second-price", "once-around"])
def test_a_bidding_seller_keeps_an_unwanted_lot_for_nothing(format):
    assert one(format, [0, 0, 5], reserve=10, seller=lab.Seller(70, bids=60)).seller_payoff == 70


def test_keeping_the_lot_is_efficient_when_the_seller_values_it_most():
    assert lab.simulate("english", THREE, reserve=60, seller=lab.Seller(60)).efficiency == 1
    result = lab.simulate("english", THREE, seller=lab.Seller(60))
    assert result.efficiency == pytest.approx(1 - 0.6**3, abs=0.006)


@pytest.mark.parametrize("format", FORMATS)
def test_money_and_value_are_conserved(format):
    frame = lab.simulate(format, THREE, reserve=20, seller=lab.Seller(15), auctions=2000).frame
    values = frame[["value_0", "value_1", "value_2"]].assign(seller=15).to_numpy()
    made = values[np.arange(len(frame)), frame.winner.fillna(3).to_numpy(int)]
    assert (frame.filter(like="profit").sum(axis=1) + frame.seller_payoff).to_numpy() == pytest.approx(made)


def test_who_drops_out_first_does_not_win_when_the_rest_follow_at_once():
    follows = [lambda value, dropouts: 0 if dropouts else 90] * 2
    frame = run("english", [20, *follows], auctions=200).frame
    assert set(frame.winner) == {1, 2}
    assert set(frame.price) == {20}


@pytest.fixture
def uncapped(monkeypatch):
    monkeypatch.setattr("modernart_widget.lab.markets.base.MOST_BIDDERS", 10**6)


def settled(format, bids):
    price = 40 if FORMATS[format].posts_price else None
    auction = auction_of(format, lab.CommonValue(len(bids)), price=price)
    return auction.settle(bids, np.random.default_rng(1))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("bidders", [255, 256, 257, 300, 2**15, 2**16 + 1])
def test_any_seat_of_a_crowd_can_win(uncapped, format, bidders):
    seats = [0, 43, 200, bidders - 1]
    bids = np.zeros((bidders, len(seats) + 1))
    bids[seats, range(len(seats))] = 50
    outcome = settled(format, bids)
    assert outcome.winner.tolist() == [*seats, -1]
    assert outcome.units(bidders - 1).tolist() == [0, 0, 0, 1, 0]
    assert outcome.sold().tolist() == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("format", [name for name, format in FORMATS.items() if not format.posts_price])
@pytest.mark.parametrize("tied", [256, 257])
def test_a_tie_in_a_crowd_is_broken_at_random(uncapped, format, tied):
    bids = np.zeros((300, 5_000))
    bids[-tied:] = 50
    assert set(settled(format, bids).winner.tolist()) == set(range(300 - tied, 300))


def test_in_a_crowd_the_first_to_accept_a_posted_price_buys(uncapped):
    accepts_from_own_seat_on = 50.0 * np.tri(300)
    assert settled("posted-price", accepts_from_own_seat_on).winner.tolist() == list(range(300))


@pytest.mark.parametrize("format", FORMATS)
def test_the_last_of_300_bidders_wins_pays_and_profits(uncapped, format):
    terms = {"price": 40} if FORMATS[format].posts_price else {}
    strategies = [lambda value: 10] * 299 + [lambda value: 50]
    row = lab.simulate(format, lab.PrivateValues(300), strategies, auctions=1, **terms).frame.iloc[0]
    assert (row.winner, row.profit_299) == (299, row.value_299 - row.price)


def test_on_the_clock_each_of_300_bidders_leaves_once(uncapped):
    seen = []

    def watcher(value, dropouts):
        seen[:] = dropouts
        return 1000

    strategies = [watcher, *(lambda value, limit=limit: limit for limit in range(299, 0, -1))]
    result = lab.simulate("english", lab.PrivateValues(300), strategies, auctions=1)
    assert (seen, result.revenue) == (list(range(1, 299)), 299)


@pytest.mark.parametrize("format", FORMATS)
def test_the_payments_by_seat_add_up_to_the_revenue(format):
    outcome = settled(format, np.random.default_rng(0).uniform(0, 100, (3, 50)).round(-2))
    assert sum(outcome.payments(seat) for seat in range(3)) == pytest.approx(outcome.revenue())
    assert sum(outcome.units(seat) for seat in range(3)).tolist() == outcome.sold().tolist()


def format_names_in(source):
    """The lines that spell out a format's name, other than as a parameter's default."""
    nodes = list(ast.walk(ast.parse(source)))
    signatures = [node for node in nodes if isinstance(node, ast.arguments)]
    defaults = [default for each in signatures for default in each.defaults + each.kw_defaults]
    strings = [node for node in nodes if isinstance(node, ast.Constant) and node not in defaults]
    return [node.lineno for node in strings if node.value in FORMATS]


def test_no_code_outside_the_format_classes_names_a_format():
    package = Path(lab.__file__).parents[1]
    # The game has a "once-around" of its own, so its packages are left out.
    files = [file for name in ("lab", "classroom", "course") for file in (package / name).rglob("*.py")]
    found = {file.relative_to(package).as_posix(): format_names_in(file.read_bytes()) for file in files}
    assert len(found.pop("lab/formats/auctions.py")) == len(FORMATS)
    assert {file: lines for file, lines in found.items() if lines} == {}
