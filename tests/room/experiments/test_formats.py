"""Students who play the equilibrium get what the lab gets from the same values."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.lab.equilibria import for_buyers, priced
from modernart_widget.lab.formats import NAMED, auction_of
from modernart_widget.lab.strategies import Bidder
from tests.room.experiments.classes import Class

VALUES, COSTS = lab.PrivateValues(4), lab.PrivateCosts(4)
UNLIKE = lab.PrivateValues(2, [stats.uniform(0, 100), stats.uniform(0, 60)])
THIRD = lab.Sealed(lambda bids: [bids[2]], name="third-price")
CASES = [
    *((name, VALUES, {"units": 1 if format.one_lot else 2}) for name, format in NAMED.items()),
    *((name, VALUES, {"reserve": 50}) for name in ("first-price", "english", "dutch", "once-around")),
    *((name, COSTS, {"reserve": 100}) for name in ("first-price", "second-price", "english", "dutch")),
    *((name, lab.CommonValue(4), {}) for name in ("first-price", "second-price", "english")),
    ("uniform-price", COSTS, {"units": 2, "reserve": 70}),
    ("sequential-first-price", COSTS, {"units": 2, "reserve": 100}),
    ("english", lab.Wallet(3), {}),
    ("vickrey", lab.PrivateValues(3, demand=2), {"units": 3}),
    ("uniform-price", lab.PrivateValues(2, demand=2), {"units": 2}),
    ("discriminatory", lab.PrivateValues(3, demand=2, flat=True), {"units": 2}),
    ("first-price", UNLIKE, {}),
    (lab.optimal_auction(UNLIKE), UNLIKE, {}),
]


def in_the_lab(hosted, auction, strategies):
    """The lab's own play, on the values that the room drew."""
    groups = hosted.records.closed
    signals, values = (
        np.array([np.ravel(getattr(g, name)) for g in groups]).T for name in ("signals", "values")
    )
    outcome = auction.play(
        [Bidder(each, auction, "") for each in strategies], signals, np.random.default_rng(0)
    )
    profits = [outcome.profit(seat, values) for seat in range(auction.buyers)]
    return outcome.revenue(), np.sum(profits, axis=0)


@pytest.mark.parametrize(("format", "market", "terms"), CASES, ids=lambda it: str(it)[:24])
def test_the_equilibrium_brings_the_labs_revenue_auction_by_auction(hall, format, market, terms):
    lecture = Class(hall, 3 * market.bidders, format, market, rounds=3, **terms)
    price = lecture.projector["treatments"][0]["price"]
    auction = priced(auction_of(format, market, price=price, **terms))
    strategies = for_buyers(auction)
    results = lecture.play(strategies).results
    by_auction = results.groupby(["round", "group"])
    revenue, profit = in_the_lab(lecture.hosted, auction, strategies)
    assert (by_auction.ngroups, results.absent.any(), results.robot_rivals.max()) == (9, False, 0)
    # Bids are rounded as they are shown.
    slack = 3 * 10.0 ** -lecture.projector["treatments"][0]["decimals"]
    assert by_auction.revenue.first().to_numpy() == pytest.approx(revenue, abs=slack)
    assert by_auction.payment.sum().to_numpy() == pytest.approx(revenue, abs=slack)
    assert by_auction.profit.sum().to_numpy() == pytest.approx(profit, abs=slack)
    assert results.bid.to_numpy() == pytest.approx(results.equilibrium_bid.to_numpy(), abs=slack)


@pytest.mark.usefixtures("unsolved")
@pytest.mark.parametrize("market", [VALUES, COSTS, lab.PrivateValues(2, demand=2)], ids=repr)
def test_a_rule_of_ones_own_charges_as_it_says(hall, market):
    results = Class(hall, 2 * market.bidders, THIRD, market).play(lambda value: value).results
    for _, auction in results.groupby(["round", "group"]):
        ranked = auction.sort_values("bid", ascending=market is COSTS)
        assert (ranked.won.tolist(), ranked.payment.iloc[0]) == (
            [True, False, False, False],
            ranked.bid.iloc[2],
        )


@pytest.mark.parametrize(("format", "market", "terms"), CASES, ids=lambda it: str(it)[:24])
def test_robots_fill_the_seats_of_one_student_and_the_theory_can_be_shown(hall, format, market, terms):
    lecture = Class(hall, 1, format, market, **terms).play(lambda value: value)
    hall.host.do("show-theory", treatment=1, on=True)
    shown, (debrief,) = lecture.projector, lecture.students[0].sees["debrief"]
    assert set(lecture.results.robot_rivals) == {market.bidders - 1}
    assert set(lecture.results.robots) == {"equilibrium"}
    simulated = lab.simulate(format, market, auctions=20_000, **terms).revenue
    assert shown["summaries"][0]["theory"]["revenue"] == pytest.approx(simulated, abs=5 * simulated.se + 0.05)
    series = {dot.get("series", 0) for dot in shown["scatter"]["dots"]}
    assert series <= set(range(len(shown["scatter"]["curves"])))
    assert (debrief["curves"], len(debrief["dots"])) == (shown["scatter"]["curves"], len(lecture.results))


def test_a_group_shares_one_common_value_and_each_has_a_signal_of_it(hall):
    results = Class(hall, 8, "first-price", lab.CommonValue(4, noise=20)).play().results
    groups = results.groupby(["round", "group"])
    assert (set(groups.value.nunique()), results.value.nunique()) == ({1}, 4)
    assert (groups.signal.nunique() > 1).all()
    assert ((results.signal - results.value).abs() <= 20.5).all()


def test_a_supplier_passes_with_0_and_cannot_ask_more_than_the_buyer_pays(hall):
    lecture = Class(hall, 2, "second-price", lab.PrivateCosts(2), rounds=1)
    ada, ben = lecture.begin()
    assert ada.act("place-bid", amounts=[100.1]) == "lab.refused.high"
    ada.bid(0)
    ben.bid(90)
    results = lecture.results
    assert (results.bid.tolist(), results.payment.tolist()) == ([np.inf, 90], [0, 100])
    assert results.profit[1] == pytest.approx(100 - ben.sale["signal"])
    assert ada.sees["ledger"][0]["bid"] == 0


def test_only_those_in_a_tie_are_told_of_it(hall):
    students = Class(hall, 3, "first-price", lab.PrivateValues(3)).begin()
    for student, bid in zip(students, (40, 40, 30), strict=True):
        student.bid(bid)
    assert [student.sale["result"]["tied"] for student in students] == [True, True, False]


def test_a_once_around_goes_in_turn_and_each_turn_has_its_own_time(hall):
    lecture = Class(hall, 3, "once-around", lab.PrivateValues(3), robots=lambda value: 0, rounds=1)
    first, second, third = lecture.begin()
    assert second.act("place-bid", amounts=[50]) == "refused.stale"
    lecture.wait(29)
    first.bid(20)
    assert (second.sale["bids"], second.act("place-bid", amounts=[20])) == (
        [20, None, None],
        "lab.refused.low",
    )
    lecture.wait(31)
    third.bid(20.1)
    results = lecture.results
    assert (results.absent.tolist(), results.won.tolist()) == ([False, True, False], [False, False, True])


def test_the_winner_of_one_sale_is_out_of_the_next(hall):
    lecture = Class(hall, 3, "sequential-second-price", lab.PrivateValues(3), units=2, rounds=1)
    first, second, third = lecture.begin()
    for student, bid in ((first, 50), (second, 40), (third, 30)):
        student.bid(bid)
    assert (first.sale["boughtIn"], first.is_asked, second.sale["prices"]) == (1, False, [40])
    second.bid(10)
    third.bid(12)
    assert [student.sale.get("boughtIn") for student in (first, second, third)] == [1, None, 2]
    assert first.sale["prices"] == [40, 10]
    table = lecture.results[["seat", "unit", "payment"]].to_numpy().tolist()
    assert table == [[0, 1, 40], [1, 1, 0], [1, 2, 0], [2, 1, 0], [2, 2, 10]]
