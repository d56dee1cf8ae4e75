"""From the stakes and the competition to an amount: try every price, and take the best on average."""

from typing import NamedTuple

import numpy as np

from tests.benchmarks.frozen.position import FIXED_PRICE, ME, ONCE_AROUND, OPEN, SEALED, Array, Position
from tests.benchmarks.frozen.rivals import Competition
from tests.benchmarks.frozen.stakes import Stakes

_HIGHEST_PRICE = 2.5  # worth trying, as a multiple of the lot's scale
_SAFE_JUMP = 0.9  # an open auction is opened at a price that a rival tops with this chance
_STRIDES = 40  # a dear lot goes up by more than a thousand at a time, so that nobody waits long
_TRACE = 1e-6  # of chance for every price, so that the unexpected is met with the break-even price


class Prices(NamedTuple):
    """Each is (price): what follows at each of the prices tried."""

    price: Array
    mine: Array  # my lead if I buy
    theirs: Array  # my lead if the keenest rival buys
    above: Array  # the chance that this rival would pay more
    reached: Array  # the chance that this rival would pay as much
    alone: Array  # the chance that this rival would pay more, and no other would

    @property
    def stops_here(self) -> Array:
        """The chance that this rival's limit is above the price before, and no more than this one."""
        return -np.diff(self.above, axis=1, prepend=np.float32(1))

    def on_average(self, leads: Array) -> Array:
        """The mean of a lead that depends on where this rival stops."""
        mean: Array = (self.stops_here * leads).sum(1) + self.above[:, -1] * leads[:, -1]
        return mean

    def if_outbid(self) -> Array:
        """My lead when the rival tops each price with their own limit, times the chance of that."""
        outcomes = self.stops_here * self.theirs
        outcomes[:, -1] += self.above[:, -1] * self.theirs[:, -1]
        return outcomes.sum(1, keepdims=True) - outcomes.cumsum(1)  # type: ignore[no-any-return]

    def sealed(self) -> Array:
        """My expected lead after each sealed bid. A tie is taken as an even chance."""
        tie = (self.reached - self.above) / 2
        return self.once_around() + tie * (self.theirs - self.mine)  # type: ignore[no-any-return]

    def once_around(self) -> Array:
        return (1 - self.above) * self.mine + self.if_outbid()  # type: ignore[no-any-return]

    def fixed(self, unsold: Array) -> Array:
        """My expected lead when the rivals are offered each price. `unsold` is my lead if all decline."""
        return self.reached * self.theirs + (1 - self.reached) * unsold  # type: ignore[no-any-return]

    def open(self) -> Array:
        """What I gain by staying in up to each price: I may buy, or push up what the rival pays."""
        buying = (self.stops_here + _TRACE).astype(float) * (self.mine - self.theirs)
        pushing = self.alone * np.diff(self.theirs, axis=1, prepend=self.theirs[:, :1])
        return (buying + pushing).cumsum(1)  # type: ignore[no-any-return]


class BidPlan(NamedTuple):
    """All that I need for the whole of one auction, in whole thousands."""

    limits: Array  # (seat): the most to bid over that seat, or to accept as its fixed price
    amount: Array  # the sealed bid, the asking price, or my first bid aloud


def try_prices(stakes: Stakes, competition: Competition, scale: Array, points: int) -> Prices:
    """Every thousand if `points` allows, else even steps."""
    top = _HIGHEST_PRICE * scale
    points = min(points, int(top.max()) + 1)
    price = np.ceil(top / points)[:, None] * np.arange(points, dtype=np.float32)
    base, slope = stakes.base - stakes.base[:, ME, None], stakes.slope
    theirs = (base * competition.holder).sum(1)[:, None] + (slope * competition.holder).sum(1)[
        :, None
    ] * price
    above = competition.above(price)
    alone = above - competition.above(price + competition.gap[:, None])
    return Prices(price, slope[:, ME, None] * price, theirs, above, competition.above(price - 1), alone)


def lead_if_sold_to(stakes: Stakes, seat: Array, price: Array) -> Array:
    """(price): my lead if this seat buys, on the scale of `Prices`."""
    rows = np.arange(len(seat))
    base = stakes.base[rows, seat] - stakes.base[:, ME]
    return base[:, None] + stakes.slope[rows, seat][:, None] * price  # type: ignore[no-any-return]


def make_plan(position: Position, stakes: Stakes, competition: Competition, prices: Prices) -> BidPlan:
    rows, form, money = np.arange(len(position)), position.lot_format, position.money[:, ME]
    selling, affordable = position.turn == ME, prices.price <= money[:, None]

    def best(leads: Array) -> Array:
        return prices.price[rows, np.where(affordable, leads, -np.inf).argmax(1)]  # type: ignore[no-any-return]

    def last(true: Array) -> Array:
        return (prices.price * true).max(1)  # type: ignore[no-any-return]

    limits, amount = stakes.break_even(), np.zeros(len(position), np.float32)
    if (these := form == SEALED).any():
        amount[these] = best(prices.sealed())[these]
    if (these := (form == ONCE_AROUND) & ~selling).any():
        amount[these] = best(prices.once_around())[these]
    if (these := (form == FIXED_PRICE) & selling).any():
        amount[these] = best(prices.fixed(unsold=prices.mine))[these]
    if (these := (form == FIXED_PRICE) & ~selling).any():
        declined = prices.fixed(unsold=lead_if_sold_to(stakes, position.turn, prices.price))
        limits[these] = last(prices.mine >= declined)[these, None]
    if (these := form == OPEN).any():
        # The best price to stop at is for the likely buyer; against each seat it shifts with the break-even.
        stop = prices.price[rows, prices.open().argmax(1)]
        limits[these] += (stop - (limits * competition.holder).sum(1))[these, None]
        amount[these] = last(prices.above >= _SAFE_JUMP)[these]
    limits[:, ME] = 0  # with no bid, my own lot is mine for nothing
    return BidPlan(np.floor(np.clip(limits, 0, money[:, None])), np.minimum(amount, money))


def open_bid(standing: int, limit: int, opening: int) -> int:
    """The next bid in an open auction, in whole thousands; 0 is a pass."""
    if standing >= limit:
        return 0
    return min(max(standing + 1 + limit // _STRIDES, opening), limit)


def once_around_bid(standing: int, limit: int, planned: int) -> int:
    """The same for a once-around auction."""
    if planned > standing:
        return planned
    return standing + 1 if standing < limit else 0
