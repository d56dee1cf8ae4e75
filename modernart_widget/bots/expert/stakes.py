"""What is at stake in an auction: my lead, for each seat that might buy the lot and each price."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.outlook import foresee, pay_by_place
from modernart_widget.bots.expert.position import ME, SLOTS, Array, Position, one_hot
from modernart_widget.bots.expert.winning import Scale, Temper, stand
from modernart_widget.bots.expert.yardsticks import ESTIMATE, lot_yardsticks

# The prices at which a purchase is tried, as shares of the lot's rough worth. Mine is tried at two,
# to find what it costs to be left short of cash.
_RIVALS_TRIAL, _MY_LOW_TRIAL, _MY_HIGH_TRIAL = 0.75, 0.5, 1.0
_LEAST_TRIAL = 4.0
_SECOND_TRY = len(SLOTS)
_COST_OF_A_THOUSAND = (0.9, 3.0)  # what paying it can do to my lead, at least and at most


class Stakes(NamedTuple):
    """If a seat buys the lot at some price, my lead is `base + slope * price`, in thousands."""

    base: Array  # (seat)
    slope: Array  # (seat)
    payout: Array  # of the whole lot, if I buy
    spread: Array  # its standard deviation
    worth: Array  # (yardstick)
    gains: Array  # (seat): what the lot would add to its fortune, before the price
    threats: Array  # (seat): see `winning.Standing`

    def break_even(self) -> Array:
        """(seat): the price at which I like buying as much as seeing that seat buy."""
        steeper = np.maximum(self.slope - self.slope[:, ME, None], _COST_OF_A_THOUSAND[0] / 2)
        price: Array = (self.base[:, ME, None] - self.base) / steeper
        return price


def money_flows(sellers: Array) -> Array:
    """(buyer, seat): what each seat gains for each unit of the price. A seller's own share is lost."""
    is_buyer = one_hot(SLOTS, len(SLOTS))
    return np.where(is_buyer, np.float32(-1), sellers[:, None, :])


def weigh_stakes(
    networks: Networks, position: Position, sellers: Array, temper: Temper, scale: Scale | None = None
) -> Stakes:
    """Try giving the lot to each seat. `sellers` has each seat's share of the proceeds."""
    count, rows = len(position), np.arange(len(position))
    worth = lot_yardsticks(position.played, position.columns, position.lot_artist, position.lot_size)
    rough = worth[:, ESTIMATE] + _LEAST_TRIAL
    prices = np.empty((count, len(SLOTS) + 1), np.float32)
    prices[:, :_SECOND_TRY] = np.minimum(_RIVALS_TRIAL * rough[:, None], position.money)
    prices[:, _SECOND_TRY] = np.minimum(_MY_HIGH_TRIAL * rough, position.money[:, ME])
    prices[:, ME] = prices[:, _SECOND_TRY] * _MY_LOW_TRIAL

    origin, trial = np.nonzero(np.concatenate([position.present, np.ones((count, 1), bool)], axis=1))
    buyer = np.where(trial == _SECOND_TRY, ME, trial)
    flows, after = money_flows(sellers)[origin, buyer], position.take(origin)
    after.sell(buyer, flows * prices[origin, trial, None])
    outlook = foresee(networks, after).with_windfalls_alike(origin)

    leads, slopes = np.zeros_like(prices), np.zeros_like(prices)
    leads[origin, trial], threats, _ = stand(
        after, outlook, origin, temper.for_bids(), scale and scale.take(origin)
    )
    slopes[origin, trial] = flows[:, ME] - (threats * flows).sum(1)
    extra = prices[:, _SECOND_TRY] - prices[:, ME]
    measured = (leads[:, _SECOND_TRY] - leads[:, ME]) / np.maximum(extra, 1e-3)
    slopes[:, ME] = -np.clip(-measured, *_COST_OF_A_THOUSAND)
    leads[:, ME] = (leads[:, ME] + leads[:, _SECOND_TRY]) / 2
    prices[:, ME] += extra / 2

    odds = outlook.chances[trial == ME][rows, position.lot_artist]
    pays = pay_by_place(position.columns[rows, position.lot_artist]) * position.lot_size[:, None]
    payout = (odds * pays).sum(1)
    spread = np.sqrt((odds * (pays - payout[:, None]) ** 2).sum(1))
    base = leads - slopes * prices

    # (trial, seat): what each seat can expect beyond its cash.
    beyond = np.zeros((count, len(SLOTS) + 1, len(SLOTS)), np.float32)
    beyond[origin, trial] = outlook.fortunes - after.money
    own = beyond[:, SLOTS, SLOTS]
    gains = (own - (beyond[:, :_SECOND_TRY].sum(1) - own) / (position.seats[:, None] - 1)) * position.present
    return Stakes(
        base[:, :_SECOND_TRY], slopes[:, :_SECOND_TRY], payout, spread, worth, gains, threats[trial == ME]
    )
