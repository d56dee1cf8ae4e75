import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.lab.formats import FORMATS

MARKET = lab.PrivateValues(4)


def test_a_seed_gives_the_same_values_in_every_format():
    first = lab.simulate("first-price", MARKET, lambda value: 5, auctions=40_000, seed=3).frame
    second = lab.simulate("english", MARKET, auctions=40_000, seed=3).frame
    other = lab.simulate("english", MARKET, auctions=40_000, seed=4).frame
    assert first.filter(like="value").equals(second.filter(like="value"))
    assert not other.value_0.equals(second.value_0)


def test_means_and_standard_errors_are_those_of_the_frame():
    result = lab.simulate("all-pay", lab.PrivateValues(3, stats.norm(1e6, 10)), auctions=50_001)
    for estimate, column in [(result.revenue, "revenue"), (result.profits[1], "profit_1")]:
        assert (estimate, estimate.se) == pytest.approx(
            (result.frame[column].mean(), result.frame[column].sem())
        )


def test_an_estimate_is_a_float_that_shows_its_error():
    revenue = lab.simulate("first-price", MARKET).revenue
    assert isinstance(revenue, float)
    assert str(revenue) == f"{revenue:.3f} ± 0.039"
    assert pickle.loads(pickle.dumps(revenue)).se == revenue.se


def test_a_common_value_frame_has_the_value_and_the_signals():
    frame = lab.simulate("english", lab.Wallet(2), auctions=10).frame
    assert frame.value.equals(frame.signal_0 + frame.signal_1)


def test_a_size_that_cannot_fit_is_refused_before_any_bid():
    with pytest.raises(MemoryError, match="There is room for about"):
        lab.simulate("english", MARKET, lambda value: pytest.fail("it ran"), auctions=10**13)


def test_a_hubs_memory_limit_counts(monkeypatch):
    monkeypatch.setenv("MEM_LIMIT", str(10**9))
    with pytest.raises(MemoryError, match=r"12,500,000 auctions need 1\.2 GB"):
        lab.simulate("english", MARKET, auctions=12_500_000)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lab.simulate("first price", MARKET), "Did you mean 'first-price'"),
        (lambda: lab.simulate("candle", MARKET), "Choose from"),
        (lambda: lab.simulate(MARKET, "english"), "format comes first"),
        (lambda: lab.simulate("english", 4), "market must be"),
        (lambda: lab.simulate("english", MARKET, reserv=1), "Did you mean 'reserve'"),
        (lambda: lab.simulate("english", MARKET, reserve=-1), "reserve must be"),
        (lambda: lab.simulate("english", MARKET, reserve=np.nan), "reserve must be"),
        (lambda: lab.simulate("english", MARKET, auctions=0), "auctions must be"),
        (lambda: lab.simulate("english", MARKET, auctions=2.5), "whole number"),
        (lambda: lab.simulate("english", MARKET, seed=-1), "seed must be"),
        (lambda: lab.simulate("english", MARKET, [None] * 3), "there are 4 bidders"),
        (lambda: lab.simulate("english", MARKET, seller=20), r"lab\.Seller"),
        (lambda: lab.simulate("english", MARKET, price=20), "did you mean reserve="),
        (lambda: lab.simulate("english", MARKET, seller=lab.Seller(must_buy=True)), "bids=True"),
        (lambda: lab.simulate("posted-price", MARKET, seller=lab.Seller(bids=True)), "must_buy=True"),
        (lambda: lab.simulate("posted-price", MARKET, price=5, reserve=6), "below the reserve"),
        (lambda: lab.simulate("posted-price", lab.Wallet(), lambda x: x), "Name one with price="),
        (lambda: lab.equilibrium("english", MARKET, seat=4), "from 0 to 3"),
        (lambda: lab.equilibrium("english", MARKET, seat="seller"), "a seller who bids"),
        (lambda: lab.PrivateValues(1), "from 2 to 500"),
        (lambda: lab.PrivateValues(True), "whole number"),
        (lambda: lab.PrivateValues(3, stats.poisson(3)), "discrete"),
        (lambda: lab.PrivateValues(3, stats.gamma), "needs its parameters"),
        (lambda: lab.PrivateValues(3, stats.norm(0, -1)), "does not allow"),
        (lambda: lab.PrivateValues(2, stats.norm([1, 2])), "one for each bidder"),
        (lambda: lab.PrivateValues(2, (0, 100)), "continuous SciPy distribution"),
        (lambda: lab.PrivateValues(3, [stats.norm()] * 2), "there are 3 bidders"),
        (lambda: lab.PrivateValues(3, risk_aversion=1), "below 1"),
        (lambda: lab.CommonValue(low=5, high=5), "low must be below high"),
        (lambda: lab.CommonValue(noise=0), "noise must be above 0"),
        (lambda: lab.Wallet(2, stats.norm()), "less than nothing"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("market", [MARKET, lab.PrivateValues(30), lab.CommonValue(3)], ids=repr)
@pytest.mark.slow
def test_plots_are_labelled_and_show_theory_only_where_it_is_known(format, market):
    terms = {"price": 60} if format == "posted-price" else {}
    figure = lab.simulate(format, market, lambda value: value / 2, auctions=300, **terms).plot()
    known = isinstance(market, lab.PrivateValues) or format not in ("all-pay", "once-around", "posted-price")
    for axes in figure.axes:
        assert axes.get_xlabel() and axes.get_ylabel()
        assert any("equilibrium" in label for label in axes.get_legend_handles_labels()[1]) == known


def test_a_figure_shows_in_a_notebook_even_when_nothing_sold():
    figure = lab.simulate("english", MARKET, reserve=500, auctions=1).plot()
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert figure.axes[1].get_xlim()[1] >= 1


@pytest.mark.slow
def test_a_heavy_tail_does_not_squeeze_the_bids_into_a_corner():
    bids = lab.simulate("all-pay", lab.PrivateValues(3, stats.pareto(1.1)), auctions=400).plot().axes[0]
    assert bids.get_xlim()[1] < 100
    assert "left out" in bids.get_title()
    assert lab.simulate("all-pay", MARKET, auctions=400).plot().axes[0].get_title() == "Bids"


@pytest.mark.slow
def test_simulating_loads_neither_pandas_nor_matplotlib():
    code = (
        "import sys; from modernart_widget import lab; lab.simulate('english', lab.Wallet()).revenue;"
        "sys.exit('pandas' in sys.modules or 'matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_distribution_given_by_its_cdf_alone_is_drawn_without_solving_for_each_value():
    calls = []

    class Ramp(stats.rv_continuous):
        def _cdf(self, x):
            calls.append(1)
            return ((x + 20) / 100) ** 2

    values = lab.simulate("english", lab.PrivateValues(2, Ramp(a=-20, b=80))).frame.value_0
    assert len(calls) < len(values) / 10
    assert stats.kstest(values, stats.powerlaw(2, -20, 100).cdf).pvalue > 0.001
