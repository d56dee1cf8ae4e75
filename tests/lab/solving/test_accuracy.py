"""`solve` against equilibria that are known in other ways. The benchmark runs every case."""

import pytest

from tests.lab.solving.cases import OTHERS, TEXTBOOK

CASES = TEXTBOOK | OTHERS
ONE_OF_EACH_KIND = [
    "first-price, 2",
    "first-price, 10",
    "all-pay, 2",
    "all-pay, 10",
    "third-price, 4",
    "risk averse, 3",
    "first-price with a reserve, 3",
    "second-price with a reserve",
    "Dutch",
    "mean of two",
    "uniform price",
    "discriminatory",
    "procurement",
    "entry fee",
    "Myerson",
    "weak and strong",
    "one against a ring of four",
    "a ring of two against three",
    "one of two is risk averse",
    "first-price, lognormal",
    "all-pay, bimodal",
    "first-price, far from zero",
    "a fee and a reserve",
    "CARA",
    "a rule with an if",
    "war of attrition",
    "a premium for the runner-up",
    "pay-your-bid positions",
    "all-pay, weak and strong",
]


@pytest.mark.slow
@pytest.mark.parametrize("name", ONE_OF_EACH_KIND)
def test_bids_and_revenue_are_within_one_percent(name):
    solution = CASES[name].solve(progress=False)
    assert solution.settled
    assert max(CASES[name].errors(solution)) < 0.01


@pytest.mark.parametrize(
    ("name", "bids"),
    [
        ("one against a ring of four", (0.38284, 0.25468)),
        ("a ring of two against three", (0.37503, 0.39998)),
        ("one of two is risk averse", (0.32262, 0.25554)),
    ],
)
def test_the_traced_bids_have_the_known_values_at_one_half(name, bids):
    assert [bid(0.5) for bid in CASES[name].known.strategies()[:2]] == pytest.approx(bids, abs=0.001)
