"""A second look at each card that I might sell: hold its auction in my head, and judge what follows."""

import numpy as np

from modernart_widget.bots.expert import bidding, cardplay, rivals
from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.position import (
    DOUBLE,
    FIXED_PRICE,
    ME,
    ONCE_AROUND,
    SEALED,
    SLOTS,
    Array,
    Position,
    one_hot,
)
from modernart_widget.bots.expert.stakes import weigh_stakes
from modernart_widget.bots.expert.winning import TO_WIN, Scale

_TRUST = 0.65  # in the second look; the two err in different ways, so they are blended
_CONTENDERS = 4  # how many of the best choices get one
_PRICES_TRIED = 128


def weigh_with_care(networks: Networks, choices: cardplay.CardChoices, remembered: Array) -> Array:
    """The lead that each choice promises. `remembered` has a row for each origin."""
    leads, _, scale = cardplay.weigh(networks, choices.after, choices.origin, TO_WIN)
    after, order = choices.after, np.lexsort((-leads, choices.origin))
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order)) - np.searchsorted(choices.origin, choices.origin)
    rows = np.flatnonzero((rank < _CONTENDERS) & (after.lot_size > 0) & (after.lot_format != DOUBLE))
    if len(rows):
        second_look = lead_from_selling(
            networks, after.take(rows), remembered[choices.origin[rows]], scale.take(rows)
        )
        leads[rows] += _TRUST * (second_look - leads[rows])
    return leads


def lead_from_selling(networks: Networks, position: Position, remembered: Array, scale: Scale) -> Array:
    """My expected lead once my lot is sold, if I bid or ask as well as I can."""
    stakes = weigh_stakes(
        networks, position, one_hot(position.turn, len(SLOTS)).astype(np.float32), TO_WIN, scale
    )
    question = rivals.ask_about(position, remembered, stakes)
    competition = rivals.size_up(networks, question)
    prices = bidding.try_prices(stakes, competition, question.scale, _PRICES_TRIED)
    too_dear = np.where(prices.price > position.money[:, ME, None], -np.inf, 0)
    # Left alone, an open auction stops at the runner-up's limit.
    slope = (stakes.slope * competition.holder).sum(1, keepdims=True)
    left_alone = prices.theirs - slope * np.minimum(competition.gap[:, None] - 1, prices.price)
    outbidding = prices.mine + stakes.slope[:, ME, None] + too_dear
    form = position.lot_format
    gains = np.select(
        [form == SEALED, form == FIXED_PRICE, form == ONCE_AROUND],
        [
            (prices.sealed() + too_dear).max(1),
            (prices.fixed(unsold=prices.mine) + too_dear).max(1),
            prices.on_average(np.maximum(outbidding, prices.theirs)),
        ],
        _open(prices, outbidding, left_alone),
    )
    lead: Array = stakes.base[:, ME] + gains
    return lead


def _open(prices: bidding.Prices, outbidding: Array, left_alone: Array) -> Array:
    stop = prices.open().argmax(1)[:, None]
    pushed = np.maximum(left_alone, np.take_along_axis(prices.theirs, stop, axis=1))
    within = np.arange(prices.price.shape[1]) < stop
    return prices.on_average(
        np.where(within & np.isfinite(outbidding), outbidding, np.minimum(pushed, prices.theirs))
    )
