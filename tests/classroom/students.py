"""Classes whose risk aversion is known. Their bids are worked out here, with none of the pool's theory."""

import numpy as np
import pandas as pd
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.pool.merging import Merged
from modernart_widget.classroom.pool.pooling import Pool
from tests.classroom.files import ROWS

UNIFORM = stats.uniform(0, 100)


class Robots:
    """Three rivals of one kind, and the best replies to them by trying every bid."""

    def __init__(self, kind="equilibrium", values=UNIFORM, reserve=0):
        self.kind, self.values, self.reserve, self.market = (
            kind,
            values,
            reserve,
            lab.PrivateValues(4, values),
        )
        shades = {"truthful": lambda value: value, "naive": lambda value: 0.9 * value}
        self.bid = shades.get(kind) or lab.equilibrium("first-price", self.market, reserve=reserve)
        shares = np.linspace(0, 1, 2001)[1:-1]
        self._bids = np.maximum(self.bid(values.ppf(shares)), reserve)
        self._chances = shares**3

    def best(self, values, rho):
        profits = np.maximum(values[:, None] - self._bids, 0)
        return self._bids[(profits ** (1 - rho) * self._chances).argmax(axis=1)] * (values > self.reserve)

    def pool(self, rhos, rounds, rng, format="first-price", noise=0.0):
        rows = []
        terms = {"format": format, "market": repr(self.market), "robots": self.kind, "reserve": self.reserve}
        for student, rho in enumerate(rhos):
            values, *rivals = self.values.rvs((4, rounds), random_state=rng)
            bids = self.best(values, rho) + noise * values * rng.normal(size=rounds)
            prices = np.max([self.bid(each) for each in rivals], axis=0)
            for value, bid, price in zip(values, bids * (bids >= self.reserve), prices, strict=True):
                seen = format != "dutch" or bid > max(price, self.reserve)
                play = {"signal": value, "value": value, "bid": bid if seen else None, "price": price or None}
                rows.append(ROWS[0]._replace(name=f"s{student}", bidders=4, **terms, **play))
        return Pool(lambda: Merged(rows, []))


def classmates(rhos, rounds, rng, noise=0.0):
    """With uniform values and four bidders, the best reply to any bids in proportion is 3 / (4 − ρ)."""
    values = rng.uniform(0, 100, (len(rhos), rounds))
    bids = values * (3 / (4 - np.array(rhos)[:, None]) + noise * rng.normal(size=values.shape))
    names = np.repeat([f"s{student}" for student in range(len(rhos))], rounds)
    table = pd.DataFrame({"name": names, "value": values.ravel(), "bid": bids.ravel()})
    return lab.pool(table, format="first-price", market=lab.PrivateValues(4))
