"""Distributions that SciPy would integrate, or solve, anew for every point."""

import cProfile
import pstats

import numpy as np
import pytest
from scipy import integrate, stats

from modernart_widget import lab
from modernart_widget.lab.distributions import Distribution

SHARES = np.array([1e-12, 1e-6, 0.01, 0.3, 0.5, 0.9])
TRUNCNORM = stats.truncnorm(-50 / 15, 50 / 15, 50, 15)
modern = pytest.mark.skipif(not hasattr(stats, "Mixture"), reason="SciPy's random variables came in 1.15")


def by_density(twin):
    class Density(stats.rv_continuous):
        def _pdf(self, x):
            return twin.pdf(x)

    return Density(a=twin.support()[0], b=twin.support()[1])()


def assert_agrees(source, twin):
    own, low, high = Distribution(source, "values"), twin.ppf(SHARES), twin.isf(SHARES[1:])
    assert own.cdf(low) == pytest.approx(twin.cdf(low), rel=1e-5, abs=0)
    assert own.sf(high) == pytest.approx(twin.sf(high), rel=1e-7, abs=0)
    assert own.ppf(SHARES) == pytest.approx(low, rel=1e-8)
    assert own.isf(SHARES[1:]) == pytest.approx(high, rel=1e-8)
    assert own.cdf(np.array([-np.inf, own.low, own.high, np.inf])).tolist() == [0, 0, 1, 1]
    assert own.ppf(np.array([0, 1])).tolist() == [own.low, own.high]
    assert own.cdf(own.ppf(0.25)) == pytest.approx(0.25)


@pytest.mark.parametrize(
    "twin",
    [stats.norm(1, 2), stats.powerlaw(0.5), stats.pareto(1.5), stats.laplace(3), stats.lognorm(1)],
    ids=["normal", "endless density", "heavy tail", "kink", "skewed"],
)
def test_a_density_alone_gives_both_tails_and_their_inverses(twin):
    assert_agrees(by_density(twin), twin)


def test_a_density_may_jump_and_have_a_gap():
    twin = stats.rv_histogram(([2, 0, 1], [0, 0.31, 0.57, 1]), density=True)()

    class Steps(stats.rv_continuous):
        def _pdf(self, x):
            return np.select([x < 0.31, x < 0.57], [2, 0], 1) / 1.05

    x = np.linspace(0, 1, 101)
    assert Distribution(Steps(a=0, b=1), "values").cdf(x) == pytest.approx(twin.cdf(x), abs=1e-12)


@modern
def test_truncated_shifted_and_ordered_variables_agree_with_their_closed_forms():
    assert_agrees(15 * stats.truncate(stats.Normal(), lb=0), stats.halfnorm(0, 15))
    half = stats.truncate(stats.Uniform(a=0, b=2), ub=1)
    assert_agrees(stats.order_statistic(half, r=3, n=3), stats.powerlaw(3))


@modern
def test_a_truncated_normal_has_the_equilibrium_and_reserve_of_truncnorm_without_an_integral_for_each_point():
    source = stats.truncate(stats.Normal(mu=50, sigma=15), 0, 100)
    twin = lab.PrivateValues(4, TRUNCNORM)
    asked, kind = [], type(source)
    with pytest.MonkeyPatch.context() as patch:
        for name, method in (("cdf", kind.cdf), ("ccdf", kind.ccdf), ("logcdf", kind.logcdf)):
            patch.setattr(kind, name, lambda self, x, m=method: asked.append(np.size(x)) or m(self, x))
        own = lab.PrivateValues(4, source)
        bid, reserve = lab.equilibrium("first-price", own), lab.optimal_reserve(own)
    values = np.linspace(1, 100, 12)
    assert bid(values) == pytest.approx(lab.equilibrium("first-price", twin)(values), rel=1e-8)
    assert reserve == pytest.approx(lab.optimal_reserve(twin), rel=1e-6)
    assert 0 < sum(asked) < 20


def test_a_users_own_integral_is_asked_for_few_points_and_draws():
    asked = []

    class Hump(stats.rv_continuous):
        def _pdf(self, x):
            return 6 * x * (1 - x)

        def _cdf(self, x):
            asked.extend(x)
            return np.array([integrate.quad(self._pdf, 0, each)[0] for each in x])

    market = lab.PrivateValues(2, Hump(a=0, b=1))
    assert (
        stats.kstest(lab.simulate("first-price", market).frame.value_0, stats.beta(2, 2).cdf).pvalue > 0.001
    )
    assert lab.optimal_reserve(market) == pytest.approx((1 + 33**0.5) / 16, rel=1e-5)
    assert len(asked) < 100


def test_a_peak_too_narrow_for_the_table_is_left_to_the_distribution():
    class Spiked(stats.rv_continuous):
        def _pdf(self, x):
            return 0.9 + 1e5 * ((x > 0.9) & (x < 0.900001))

        def _cdf(self, x):
            return np.array([integrate.quad(self._pdf, 0, end, points=[0.9, 0.900001])[0] for end in x])

    assert Distribution(Spiked(a=0, b=1), "values").cdf(np.array([0.5, 0.95])) == pytest.approx([0.45, 0.955])


def test_a_quick_distribution_is_used_as_it_is():
    own, x, draws = Distribution(TRUNCNORM, "values"), np.linspace(0, 100, 7), np.empty(5)
    own.fill(draws, np.random.default_rng(1))
    assert (draws == TRUNCNORM.rvs(5, random_state=np.random.default_rng(1))).all()
    assert (own.cdf(x) == TRUNCNORM.cdf(x)).all() and (own.ppf(SHARES) == TRUNCNORM.ppf(SHARES)).all()


def test_a_profiler_carries_on():
    def afterwards():
        pass

    with cProfile.Profile() as profile:
        Distribution(stats.skewnorm(3), "values").cdf(0)
        afterwards()
    assert "afterwards" in pstats.Stats(profile).get_stats_profile().func_profiles
