"""Distributions with no closed form against `truncnorm`: `python -m tests.benchmarks.distributions`.

Each turn makes a new market, and finds its first-price equilibrium, its best reserve and its mean revenue.
"""

import sys
from functools import partial

from scipy import stats

from modernart_widget import lab
from tests.benchmarks.lab import least_times

TARGET, TURNS = 3, 3
NORMAL = stats.Normal(mu=50, sigma=15)
TRUNCNORM = stats.truncnorm(-50 / 15, 50 / 15, 50, 15)


class Hump(stats.rv_continuous):
    def _pdf(self, x):
        return 6 * x * (1 - x)


CASES = {
    "truncate(Normal)": stats.truncate(NORMAL, 0, 100),
    "a mixture of two such": stats.Mixture([stats.truncate(NORMAL, 0, 40), stats.truncate(NORMAL, 45, 100)]),
    "the highest of three such": stats.order_statistic(stats.truncate(NORMAL, 0, 100), r=3, n=3),
    "abs(Normal)": stats.abs(NORMAL - 40),
    "skewnorm": stats.skewnorm(3, 40, 20),
    "a subclass with only _pdf": Hump(a=0, b=1)(scale=100),
}


def study(values):
    market = lab.PrivateValues(4, values)
    lab.equilibrium("first-price", market)
    lab.optimal_reserve(market)
    return lab.simulate("first-price", market).revenue


def main():
    met = True
    print(f"{'':28}{'ms':>6}{'truncnorm ms':>14}{'ratio':>7}{'target':>8}")
    for name, values in CASES.items():
        own, closed = least_times(partial(study, values), partial(study, TRUNCNORM), turns=TURNS)
        met &= own / closed <= TARGET
        print(f"{name:28}{own * 1000:6.0f}{closed * 1000:14.0f}{own / closed:7.2f}{TARGET:8}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
