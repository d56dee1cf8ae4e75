"""Every equilibrium is checked twice: by the search for a better reply, and against SciPy's integration."""

from contextlib import suppress

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from modernart_widget import lab
from modernart_widget.lab.equilibria.selling import expected_revenue
from modernart_widget.lab.formats import FORMATS

Private = lab.PrivateValues
TWO_HUMPS = stats.rv_histogram(([8, 0, 2], [0, 20, 80, 100]), density=False)
ALL = set(FORMATS)
DOMINANT = {"english", "second-price", "posted-price"}
SEALED = {"first-price", "dutch", "second-price"}

# A market, a reserve that binds in it, and the formats whose equilibrium the lab knows without a reserve.
MARKETS = {
    "uniform": (Private(4), 50, ALL),
    "from-100": (Private(3, stats.uniform(100, 50)), 120, ALL),
    "partly-negative": (Private(3, stats.uniform(-50, 150)), 30, ALL),
    "normal": (Private(3, stats.norm(30, 30)), 40, ALL),
    "heavy-tail": (Private(3, stats.pareto(1.5, scale=20)), 40, ALL),
    "thirty": (Private(30, stats.lognorm(0.5, scale=50)), 130, ALL),
    "two-humps": (Private(3, TWO_HUMPS), 50, ALL - {"once-around"}),
    "risk-averse": (Private(3, risk_aversion=0.5), 40, ALL - {"all-pay"}),
    "risk-averse-gamma": (Private(3, stats.gamma(3, scale=15), risk_aversion=0.7), 40, ALL - {"all-pay"}),
    "mixed-risk": (Private(3, risk_aversion=[0.6, 0, 0.3]), 40, DOMINANT | {"once-around"}),
    "strong-and-weak": (Private(2, [stats.uniform(10, 40), stats.uniform(10, 90)]), 30, ALL - {"all-pay"}),
    "all-different": (
        Private(3, [stats.expon(0, 40), stats.uniform(10, 40), stats.uniform(30, 30)]),
        35,
        DOMINANT | {"once-around"},
    ),
    "common": (lab.CommonValue(4), 120, SEALED | {"english"}),
    "common-all-edge": (lab.CommonValue(3, low=50, high=95, noise=20), 70, SEALED | {"english"}),
    "common-very-noisy": (lab.CommonValue(2, low=50, high=80, noise=40), 62, SEALED),
    "wallet": (lab.Wallet(3), 100, SEALED | {"english", "all-pay"}),
    "wallet-exponential": (lab.Wallet(4, stats.expon(5, 20)), 80, SEALED | {"english", "all-pay"}),
}
UNLIKE = {"mixed-risk", "strong-and-weak", "all-different"}
# The quick run tries one market.
EVERY_MARKET = [name if name == "uniform" else pytest.param(name, marks=pytest.mark.slow) for name in MARKETS]


def holds(format, market, **terms):
    reply = lab.best_response(format, market, auctions=400_000 // market.bidders, **terms)
    # One more standard error than `profitable` allows, as hundreds of these checks run.
    return reply.gain <= 4 * reply.gain.se


def seats(market):
    return (
        range(market.bidders)
        if market.bidders <= 3
        else [0 if market.bidders < 10 else market.bidders - 6, market.bidders - 2]
    )


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", MARKETS)
@pytest.mark.slow
def test_an_equilibrium_has_no_better_reply_and_the_rest_are_refused(name, format):
    market, reserve, known = MARKETS[name]
    if format not in known:
        with pytest.raises(lab.NoEquilibrium, match=f'knows no equilibrium for "{format}"'):
            lab.equilibrium(format, market, seat=0)
        return
    seats_differ = name in UNLIKE or format in ("once-around", "posted-price")
    for seat in seats(market) if seats_differ else [0]:
        assert holds(format, market, seat=seat)
    with suppress(lab.NoEquilibrium):
        assert holds(format, market, seat=seats(market)[1], reserve=reserve)


@pytest.mark.parametrize("format", ["first-price", "second-price", "english", "once-around"])
@pytest.mark.parametrize("name", ["uniform", "normal", "heavy-tail", "risk-averse-gamma", "common", "wallet"])
@pytest.mark.slow
def test_that_check_catches_a_strategy_that_is_a_tenth_too_low(name, format):
    market, _, known = MARKETS[name]
    bid = lab.equilibrium(format if format in known else "first-price", market, seat=0)
    rivals = None if format in known else bid
    strategies = [lambda value: 0.9 * bid(value)] + [rivals] * (market.bidders - 1)
    reply = lab.best_response(format, market, strategies)
    assert reply.gain > 4 * reply.gain.se


@pytest.mark.parametrize("reserve", [0, 30])
@pytest.mark.parametrize("format", ["english", "second-price", "once-around"])
@pytest.mark.parametrize("name", ["uniform", "normal"])
@pytest.mark.slow
def test_neither_the_bidding_seller_nor_a_buyer_has_a_better_reply(name, format, reserve):
    terms = {"seller": lab.Seller(80, bids=True), "reserve": reserve}
    assert all(holds(format, MARKETS[name][0], seat=seat, **terms) for seat in (0, 2, "seller"))


@pytest.mark.parametrize("format", ["first-price", "dutch", "once-around"])
@pytest.mark.slow
def test_buyers_treat_a_sellers_known_bid_as_a_reserve(format):
    assert all(holds(format, Private(3), seat=seat, seller=lab.Seller(80, bids=45)) for seat in (0, 2))


@pytest.mark.slow
def test_a_seller_with_little_to_gain_passes_in_a_first_price_auction():
    assert holds("first-price", Private(3), seat="seller", seller=lab.Seller(50, bids=True), reserve=30)


@pytest.mark.parametrize("must_buy", [False, True])
@pytest.mark.slow
def test_the_seller_has_no_better_posted_price(must_buy):
    assert holds(
        "posted-price", MARKETS["normal"][0], seat="seller", seller=lab.Seller(20, must_buy=must_buy)
    )


@pytest.mark.parametrize(
    ("format", "market", "terms"),
    [
        ("first-price", MARKETS["strong-and-weak"][0], {"reserve": 30}),
        ("first-price", Private(3), {"seller": lab.Seller(60, bids=True)}),
        ("first-price", Private(3), {"seller": lab.Seller(60, bids=lambda value: value / 2)}),
        ("all-pay", Private(3), {"seller": lab.Seller(60, bids=10)}),
        ("english", lab.CommonValue(), {"reserve": 100}),
        ("english", lab.Wallet(3), {"reserve": 100}),
        ("second-price", lab.Wallet(3), {"seller": lab.Seller(60, bids=True)}),
    ],
)
def test_terms_that_break_a_known_equilibrium_are_refused(format, market, terms):
    with pytest.raises(lab.NoEquilibrium):
        lab.simulate(format, market, **terms)


DISTRIBUTIONS = [
    stats.norm(100, 15),
    stats.norm(0, 1),
    stats.norm(1e6, 1),
    stats.lognorm(2),
    stats.expon(5, 1e-3),
    stats.pareto(0.6),
    stats.halfcauchy(),
    stats.t(2, 10),
    stats.beta(0.5, 0.5),
    stats.beta(1, 1),
    stats.triang(0.3, 10, 5),
    stats.weibull_min(0.5),
    TWO_HUMPS(),
]


@pytest.mark.parametrize("values", DISTRIBUTIONS, ids=lambda values: values.dist.name)
@pytest.mark.parametrize(("n", "rho", "excluded"), [(2, 0, 0), (30, 0, 0), (3, 0.6, 0.55), (30, 0.5, 0.55)])
@pytest.mark.slow
def test_first_price_bids_are_accurate_to_a_twentieth_of_a_percent(values, n, rho, excluded):
    reserve = max(float(values.ppf(excluded)), 0)
    bid = lab.equilibrium("first-price", Private(n, values, risk_aversion=rho), reserve=reserve)
    power, first = (n - 1) / (1 - rho), values.cdf(reserve)
    for share in [0.001, 0.1, 0.56, 0.7, 0.99, 0.9999]:
        value = values.ppf(share)
        if share < first:
            assert bid(value) == 0
            continue
        # The bid is the mean of max(reserve, Y), where Y's distribution function is (F / F(value)) ** power.
        weights = 1 - np.geomspace(1e-9, 1, 20_001)[::-1][1:]
        weights = np.union1d(weights, np.linspace(0, 1, 20_001))
        middles = (weights[1:] + weights[:-1]) / 2
        expected = np.maximum(values.ppf(share * middles ** (1 / power)), reserve) @ np.diff(weights)
        assert bid(value) == pytest.approx(expected, rel=5e-4)


@pytest.mark.parametrize("n", [2, 30])
def test_all_pay_bids_are_accurate(n):
    values = stats.lognorm(0.5, scale=50)
    bid = lab.equilibrium("all-pay", Private(n, values))
    for value in [20, 50, 120, 400]:
        paid = integrate.quad(
            lambda y: y * (n - 1) * values.cdf(y) ** (n - 2) * values.pdf(y), 0, value, epsabs=0
        )[0]
        assert bid(value) == pytest.approx(paid, rel=5e-4, abs=0)


@pytest.mark.parametrize("to_come", [1, 29])
def test_once_around_bids_are_accurate(to_come):
    values = stats.lognorm(0.5, scale=50)
    bid = lab.equilibrium("once-around", Private(30, values))
    for value in [20, 50, 120, 400]:
        best = optimize.minimize_scalar(
            lambda b, value=value: -np.log(value - b) - to_come * values.logcdf(b), bounds=(1, value)
        )
        assert bid(value, standing=0, to_come=to_come) == pytest.approx(best.x, rel=5e-4)


@pytest.mark.parametrize("n", [2, 5, 30])
@pytest.mark.parametrize("signal", [31, 50, 69, 232, 250, 268])
def test_common_value_bids_near_the_edges_meet_the_first_order_condition(n, signal):
    bid = lab.equilibrium("first-price", lab.CommonValue(n))
    value = np.linspace(max(50, signal - 20), min(250, signal + 20), 20_001)
    below = (signal + 20 - value) / 40
    tied = (n - 1) * below ** (n - 2) / 40
    slope = (bid(signal + 0.1) - bid(signal - 0.1)) / 0.2
    gained = integrate.trapezoid((value - bid(signal)) * tied, value)
    assert gained == pytest.approx(slope * integrate.trapezoid(below ** (n - 1), value), rel=0.005, abs=0)


def test_equal_distributions_in_a_list_are_symmetric():
    market = Private(values=[stats.expon(0, 10), stats.expon(scale=10), stats.gamma(1, scale=10)])
    expected = lab.equilibrium("first-price", Private(3, stats.expon(0, 10)))(12)
    assert lab.equilibrium("first-price", market)(12) == pytest.approx(expected)


@pytest.mark.skipif(not hasattr(stats, "Mixture"), reason="SciPy's random variables came in 1.15")
def test_scipys_random_variables_work_like_frozen_distributions():
    old, new = (Private(3, values) for values in (stats.norm(50, 10), stats.Normal(mu=50, sigma=10)))
    assert lab.equilibrium("first-price", new)(55) == pytest.approx(lab.equilibrium("first-price", old)(55))
    assert holds("first-price", Private(3, stats.Mixture([stats.Normal(mu=m, sigma=5) for m in (30, 70)])))


def test_bidders_who_differ_need_a_seat():
    market = MARKETS["strong-and-weak"][0]
    with pytest.raises(ValueError, match="seat=0"):
        lab.equilibrium("first-price", market)
    weak, strong = (lab.equilibrium("first-price", market, seat=seat) for seat in (0, 1))
    assert weak(40) > strong(40)
    assert weak(50) == pytest.approx(strong(100))


def test_once_around_needs_to_know_the_turn():
    with pytest.raises(TypeError, match="to_come"):
        lab.equilibrium("once-around", Private(4))(80)
    assert lab.equilibrium("once-around", Private(4), seat=0)(80) == 60


@pytest.mark.parametrize("format", ["first-price", "second-price", "all-pay"])
@pytest.mark.parametrize("name", ["uniform", "two-humps", "wallet"])
def test_a_reserve_above_every_value_sells_nothing(name, format):
    assert lab.simulate(format, MARKETS[name][0], reserve=1000, auctions=100).sold == 0


def test_a_strategy_takes_numbers_lists_and_arrays():
    bid = lab.equilibrium("first-price", Private(4))
    assert type(bid(80)) is float
    assert bid([40, 80]).tolist() == [30, 60]
    assert bid(500) == 75
    assert repr(bid) == "<strategy: bid 0.75 × value>"


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", EVERY_MARKET)
def test_the_revenue_that_plots_call_exact_agrees_with_simulation(name, format):
    market, binding, _ = MARKETS[name]
    for reserve in (0, binding):
        with suppress(lab.NoEquilibrium):
            result = lab.simulate(format, market, reserve=reserve, auctions=20_000)
            assert abs(expected_revenue(result._auction) - result.revenue) <= 4 * result.revenue.se


def test_the_exact_revenue_is_exact():
    assert (
        "equilibrium: mean 61.25"
        in (
            lab.simulate("dutch", Private(4), reserve=50, auctions=10)
            .plot()
            .axes[1]
            .get_legend_handles_labels()[1]
        )
    )
