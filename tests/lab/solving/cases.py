"""Auctions whose equilibrium is known without `solve`, and how far a solution is from it."""

from typing import NamedTuple

import numpy as np
from scipy import integrate, stats

from modernart_widget import lab
from tests.lab.checking import BIMODAL, UNIT, truthful

AUCTIONS = 400_000


class Case(NamedTuple):
    format: object
    market: object
    known: object = None  # a strategy, a list of them, a `Shooting`, or the format whose exact bids they are
    terms: dict = {}  # noqa: RUF012
    up_to: float = None  # where bids grow without bound, the highest value that is compared

    def solve(self, **options):
        return lab.solve(self.format, self.market, **self.terms, **options)

    def errors(self, solution):
        """In the bids of the worst seat, as a share of the range of values, and in the revenue."""
        known = self.known or self.format
        if isinstance(known, str):
            known = lab.equilibrium(known, self.market, **self.terms)
        known = known.strategies() if isinstance(known, Shooting) else known
        known = known if isinstance(known, list) else [known] * self.market.bidders
        spans = [distribution.span() for distribution in self.market._distributions]
        worst = 0
        for found, exact, span in zip(solution.strategies, known, spans, strict=True):
            values = np.linspace(*span, 402)[1:-1]
            values = values[values <= (self.up_to or np.inf)]
            wanted = np.array([exact(value) for value in values])
            # A value that passes cannot win.
            wins = (
                (wanted > 0) & (wanted >= self.terms.get("reserve", 0)) if self.selling else wanted < np.inf
            )
            worst = max(worst, np.sqrt(np.mean((found(values[wins]) - wanted[wins]) ** 2)))
        revenue, expected = (
            lab.simulate(self.format, self.market, bids, auctions=AUCTIONS, **self.terms).revenue
            for bids in (solution.strategies, known)
        )
        return worst / np.ptp(spans), abs(revenue / expected - 1) if expected else abs(revenue)

    @property
    def selling(self):
        return isinstance(self.market, lab.PrivateValues)


class Shooting(NamedTuple):
    """First-price bids for values distributed as (v / top) ** power, traced back from the highest bid."""

    highest: float
    powers: tuple
    tops: tuple = ()
    rhos: tuple = ()

    def strategies(self):
        powers, seats = np.array(self.powers), len(self.powers)
        tops, rhos = np.array(self.tops or [1.0] * seats), np.array(self.rhos or [0] * seats)

        def slopes(bid, values):
            hazards = (1 - rhos) / (values - bid)  # of the best rival's bid, as each seat must see it
            return (hazards.sum() / (seats - 1) - hazards) * values / powers

        # Errors grow on the way down, so the last stretch is a straight line to zero.
        bids = np.linspace(self.highest, self.highest / 3, 200)
        path = integrate.solve_ivp(slopes, bids[[0, -1]], tops, t_eval=bids, rtol=1e-10, atol=1e-12).y
        bids = np.append(0, bids[::-1])
        return [lambda value, row=row: np.interp(value, np.append(0, row[::-1]), bids) for row in path]


def unit(bidders, **options):
    return lab.PrivateValues(bidders, UNIT, **options)


def seats(*distributions, **options):
    return lab.PrivateValues(values=list(distributions), **options)


def times(factor):
    return lambda value: factor * value


THIRD = lab.Sealed(lambda bids: [bids[2]], name="third-price")
MEAN = lab.Sealed(lambda bids: [(bids[0] + bids[1]) / 2], name="mean of two")
WIDE = stats.uniform(0, 2)
WEAK_AND_STRONG = seats(UNIT, WIDE)

TEXTBOOK = {
    **{f"first-price, {n}": Case("first-price", unit(n), times((n - 1) / n)) for n in range(2, 11)},
    **{f"all-pay, {n}": Case("all-pay", unit(n), lambda v, n=n: (n - 1) * v**n / n) for n in range(2, 11)},
    **{f"third-price, {n}": Case(THIRD, unit(n), times((n - 1) / (n - 2))) for n in (3, 4, 5)},
    **{
        f"risk averse, {n}": Case("first-price", unit(n, risk_aversion=0.5), times((n - 1) / (n - 0.5)))
        for n in (2, 3, 4, 5)
    },
    **{
        f"first-price with a reserve, {n}": Case(
            "first-price",
            unit(n),
            lambda v, n=n: (v >= 0.5) * ((n - 1) * v / n + 0.5**n / (n * np.maximum(v, 0.5) ** (n - 1))),
            {"reserve": 0.5},
        )
        for n in (2, 3, 4, 5)
    },
    "second-price": Case("second-price", unit(4), truthful),
    "second-price with a reserve": Case("second-price", unit(3), truthful, {"reserve": 0.5}),
    "Dutch": Case("dutch", unit(4), times(0.75)),
    "mean of two": Case(MEAN, unit(2), times(2 / 3)),
    "uniform price": Case("uniform-price", unit(5), truthful, {"units": 2}),
    "discriminatory": Case(
        "discriminatory", unit(5), lambda v: v * (3 - 2.4 * v) / (4 - 3 * v), {"units": 2}
    ),
    "procurement": Case("first-price", lab.PrivateCosts(4, UNIT), lambda cost: cost + (1 - cost) / 4),
    "entry fee": Case("second-price", unit(3), lambda v: v * (v >= 0.5), {"entry_fee": 1 / 8}),
    "Myerson": Case(lab.optimal_auction(WEAK_AND_STRONG), WEAK_AND_STRONG, truthful),
    "weak and strong": Case(
        "first-price",
        WEAK_AND_STRONG,
        [lambda v: v / (1 + np.sqrt(1 - 0.75 * v**2)), lambda v: v / (1 + np.sqrt(1 + 0.75 * v**2))],
    ),
    "one against a ring of four": Case(
        "first-price", seats(UNIT, stats.powerlaw(4)), Shooting(0.637376, (1, 4))
    ),
    "a ring of two against three": Case(
        "first-price", seats(stats.powerlaw(2), UNIT, UNIT, UNIT), Shooting(0.783242, (2, 1, 1, 1))
    ),
    "one of two is risk averse": Case(
        "first-price", unit(2, risk_aversion=[0.5, 0]), Shooting(0.578125, (1, 1), rhos=(0.5, 0))
    ),
}

SHAPES = {
    "normal": stats.norm(50, 10),
    "lognormal": stats.lognorm(0.6, scale=30),
    "exponential": stats.expon(scale=20),
    "Pareto": stats.pareto(4, scale=10),
    "U-shaped": stats.beta(0.5, 0.5, scale=100),
    "bimodal": BIMODAL,
    "far from zero": stats.uniform(1000, 10),
    "millions": stats.uniform(0, 5e6),
    "thousandths": stats.uniform(0, 1e-3),
}
HUMP = lab.PrivateValues(4, stats.beta(2, 3, scale=100))


def cara(profit):
    return 1 - np.exp(-3 * profit)


GRID = np.linspace(1e-4, 1, 500)
CARA_BIDS = integrate.solve_ivp(
    lambda v, bid: 2 * np.expm1(3 * (v - bid)) / (3 * v),
    GRID[[0, -1]],
    GRID[:1] * 2 / 3,
    t_eval=GRID,
    rtol=1e-8,
).y[0]


def pays_with_if(bids):
    if bids[0] > 0:
        return [bids[0]]
    return [0]


OTHERS = {
    **{
        f"{format}, {name}": Case(format, lab.PrivateValues(3, values))
        for name, values in SHAPES.items()
        for format in ("first-price", "all-pay")
    },
    **{
        f"procurement, {name}": Case("first-price", lab.PrivateCosts(3, SHAPES[name]))
        for name in ("normal", "bimodal", "far from zero")
    },
    **{f"{format}, {n}": Case(format, unit(n)) for n in (20, 50) for format in ("first-price", "all-pay")},
    **{
        f"{format} with a reserve": Case(format, HUMP, terms={"reserve": 40})
        for format in ("first-price", "all-pay")
    },
    **{
        f"{format} with a fee": Case(format, HUMP, terms={"entry_fee": 4})
        for format in ("first-price", "second-price", "all-pay")
    },
    "a fee and a reserve": Case("first-price", HUMP, terms={"entry_fee": 2, "reserve": 30}),
    "a reserve that few reach": Case("first-price", unit(3), terms={"reserve": 0.95}),
    "procurement with a reserve": Case("first-price", lab.PrivateCosts(3), terms={"reserve": 60}),
    "procurement of two units": Case("discriminatory", lab.PrivateCosts(5), terms={"units": 2}),
    "very risk averse": Case("first-price", unit(3, risk_aversion=0.9)),
    "CARA": Case("first-price", unit(3, utility=cara), lambda v: np.interp(v, GRID, CARA_BIDS)),
    "discriminatory, 9 of 10": Case("discriminatory", unit(10), terms={"units": 9}),
    "discriminatory, 5 of 20": Case("discriminatory", unit(20), terms={"units": 5}),
    "discriminatory, risk averse, a reserve": Case(
        "discriminatory", unit(6, risk_aversion=0.4), terms={"units": 3, "reserve": 0.3}
    ),
    "a rule with an if": Case(lab.Sealed(pays_with_if), HUMP, "first-price"),
    "third-price, 10": Case(THIRD, unit(10), times(9 / 8)),
    "third-price, exponential": Case(
        THIRD, lab.PrivateValues(4, stats.expon()), lambda v: v + np.expm1(v) / 2, up_to=3
    ),
    "third-price, a ring's values": Case(THIRD, lab.PrivateValues(4, stats.powerlaw(2)), times(1.25)),
    "fourth-price": Case(lab.Sealed(lambda bids: [bids[3]]), unit(6), times(5 / 3)),
    "mean of two, 5": Case(MEAN, unit(5), times(8 / 9)),
    "mean of all": Case(lab.Sealed(lambda bids: [np.mean(bids)]), unit(4), times(6 / 5)),
    "half price": Case(lab.Sealed(lambda bids: [bids[0] / 2]), unit(3), times(4 / 3)),
    "the square of the bid": Case(
        lab.Sealed(lambda bids: [bids[0] ** 2]), unit(3), lambda v: np.sqrt(2 * v / 3)
    ),
    "the geometric mean": Case(lab.Sealed(lambda bids: [np.sqrt(bids[0] * bids[1])]), unit(2), times(3 / 4)),
    "the two best pay": Case(lab.Sealed(lambda bids: bids[:2]), unit(3), lambda v: 2 * v**2 / (6 - 3 * v)),
    "war of attrition": Case(
        lab.Sealed(lambda bids: [bids[1], bids[1]]), unit(2), lambda v: -v - np.log1p(-v)
    ),
    "sad loser": Case(
        lab.Sealed(lambda bids: [0, bids[1]]), unit(2), lambda v: v**2 / (2 - 2 * v), up_to=0.9
    ),
    "a premium for the runner-up": Case(
        lab.Sealed(lambda bids: [bids[1], -0.1 * bids[1]]), unit(2), lambda v: (v + 1 / 11) / 1.2
    ),
    "partners, the loser's bid": Case(
        lab.Sealed(lambda bids: [bids[1] / 2, -bids[1] / 2]), unit(2), lambda v: (2 * v + 1) / 3
    ),
    "the lowest winning bid": Case(
        lab.Sealed(lambda bids: [bids[1]] * 2, prizes=[1, 1]), unit(4), times(2 / 3)
    ),
    "pay-your-bid positions": Case(
        lab.Sealed(lambda bids: [2 * bids[0], bids[1]], prizes=[2, 1]), unit(3), times(1 / 2)
    ),
    "all-pay, weak and strong": Case(
        "all-pay", WEAK_AND_STRONG, [lambda v: 2 * v**3 / 3, lambda v: 2 * (v / 2) ** 1.5 / 3]
    ),
}
