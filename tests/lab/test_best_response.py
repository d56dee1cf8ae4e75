import numpy as np
import pytest

from modernart_widget import lab

MARKET = lab.PrivateValues(4)
VALUES = np.linspace(20, 95, 16)


def test_against_truthful_rivals_shading_gains_what_theory_says():
    reply = lab.best_response("first-price", MARKET, lambda value: value)
    assert reply.strategy(VALUES) == pytest.approx(0.75 * VALUES, rel=0.015)
    assert reply.payoff == 0
    assert abs(reply.gain - 100 * 0.75**3 / 4 / 5) < 4 * reply.gain.se
    assert reply.profitable
    assert "Deviating pays" in repr(reply)


def test_the_reply_never_bids_more_than_it_takes():
    reply = lab.best_response("first-price", MARKET, lambda value: value / 2)
    assert reply.strategy(VALUES) == pytest.approx(np.minimum(0.75 * VALUES, 50), rel=0.015)


def test_the_reply_just_tops_a_constant_bid():
    bid = lab.best_response("first-price", MARKET, lambda value: 40).strategy
    assert 40 < bid(80) < 40.001
    assert bid(30) == 0


def test_a_risk_averse_seat_replies_with_higher_bids():
    market = lab.PrivateValues(2, risk_aversion=[0.5, 0])
    reply = lab.best_response("first-price", market, lambda value: value)
    assert reply.strategy(VALUES) == pytest.approx(VALUES * 2 / 3, rel=0.015)


@pytest.mark.parametrize("format", ["second-price", "english", "posted-price"])
def test_bidding_your_value_gains_exactly_nothing_more(format):
    reply = lab.best_response(format, MARKET, [None, lambda v: 2 * v, lambda v: 30, lambda v: v / 2])
    assert reply.gain == 0
    assert not reply.profitable


def test_once_around_the_reply_reads_the_standing_bid():
    bid = lab.best_response("once-around", MARKET, seat=2).strategy
    assert bid(90, standing=10) == pytest.approx(45, rel=0.03)
    assert bid(90, standing=70) == pytest.approx(70)
    assert bid(60, standing=70) == 0


@pytest.mark.parametrize("market", [lab.CommonValue(4), lab.Wallet(4)], ids=repr)
@pytest.mark.slow
def test_ignoring_the_dropouts_leaves_money_on_the_table(market):
    blind = lab.best_response("english", market, [lab.equilibrium("second-price", market), None, None, None])
    assert blind.profitable
    assert blind.best_payoff == pytest.approx(lab.best_response("english", market).payoff, rel=0.05)


@pytest.mark.parametrize("format", ["first-price", "all-pay", "once-around", "posted-price"])
def test_the_reply_to_cursed_rivals_stops_the_losses(format):
    terms = {"price": 150} if format == "posted-price" else {}
    reply = lab.best_response(format, lab.CommonValue(4), lambda signal: signal, seat=3, **terms)
    assert reply.payoff < 0
    assert reply.best_payoff >= -4 * reply.best_payoff.se
    assert reply.profitable


def test_a_seller_who_stops_at_half_her_value_can_do_better_on_the_clock():
    reply = lab.best_response("english", MARKET, seat="seller", seller=lab.Seller(80, bids=40))
    assert reply.profitable
    assert reply.strategy(80) == pytest.approx(60, abs=3)


def test_the_seller_finds_her_best_posted_price():
    reply = lab.best_response("posted-price", MARKET, seat="seller", price=30)
    assert reply.strategy(0) == pytest.approx(66.9, abs=3)


def test_the_reply_can_be_played_and_drawn():
    reply = lab.best_response("all-pay", MARKET, lambda value: value / 2)
    played = lab.simulate("all-pay", MARKET, [reply.strategy, *[lambda value: value / 2] * 3]).profits[0]
    assert abs(played - reply.best_payoff) < 6 * played.se
    assert reply.plot().axes[0].get_xlabel() == "value"


def test_the_plot_claims_a_gain_only_if_there_is_one_and_says_when_it_is_not_money():
    def title(market, strategy):
        return lab.best_response("first-price", market, strategy, auctions=2000).plot().axes[0].get_title()

    assert "no deviation that pays seat 0 was found" in title(lab.PrivateValues(3), None)
    averse = lab.PrivateValues(3, risk_aversion=0.5)
    assert title(averse, lambda value: value).endswith(" an auction by deviating, in utility")
