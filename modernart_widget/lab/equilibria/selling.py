"""What is best for the seller: her reserve, her posted price, and her own bid."""

import numpy as np

from modernart_widget.lab._numbers import Array, just_above
from modernart_widget.lab.distributions.tails import heavy_tailed
from modernart_widget.lab.equilibria.curves import crossing, from_point, middles, peak, total
from modernart_widget.lab.equilibria.models import Independent, Model, NoEquilibrium, model_of
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import CommonValue
from modernart_widget.lab.strategies import PASS, Formula

_ROUNDING = 1e-9


def best_reserve(auction: Format) -> float:
    market, own = auction.market, auction.seller._value
    if auction.posts_price:
        return best_price(auction)
    _check_revenue_is_known(auction)
    model = model_of(market)
    _check_tails(model)

    def gain(x: Array) -> Array:
        """Summed step by step from below: with many bidders it is far too small to see in the revenue."""
        none, one = model.above(x)
        middle = middles(x)
        reserve, tied = model.if_highest(middle), model.if_tied(middle)
        dearer = _one_above(model, x) * np.diff(model.if_highest(x))
        return total(dearer + (reserve - tied) * np.diff(one) - (tied - own) * np.diff(none))

    cutoff = np.array([peak(gain, model.grid)])
    reserve = max(float(model.if_highest(cutoff)[0]), own if market._private else 0)
    if auction.losers_pay:
        return reserve * float(np.exp(model.log_weight(cutoff))[0])
    return reserve


def expected_revenue(auction: Format) -> float:
    """The equilibrium revenue, by integration."""
    model = model_of(auction.market)
    if auction.price is not None and auction.market._private:
        return auction.price * (1 - float(model.above(np.array([auction.price]))[0][0]))
    _check_revenue_is_known(auction)
    _check_tails(model)

    def willing(x: Array) -> Array:
        chance = np.exp(model.log_weight(x)) if auction.losers_pay else 1
        return model.if_highest(x) * chance

    start = crossing(willing, auction.reserve, model.grid)
    if start == np.inf:
        return 0.0
    x = from_point(start, model.grid)
    none, one = model.above(x)
    # A lone bidder pays the reserve; otherwise the second-highest signal sets the price.
    return float(model.if_highest(x)[0] * one[0] + (model.if_tied(middles(x)) * np.diff(none + one)).sum())


def best_price(auction: Format) -> float:
    if not auction.market._private:
        raise NoEquilibrium("each refusal tells later buyers something about the value")
    model, seller = model_of(auction.market), auction.seller
    _check_tails(model)

    def payoff(price: Array) -> Array:
        unsold = model.above(price)[0]
        return price * (1 - unsold) + (seller._value - price * seller._must_buy) * unsold

    return peak(payoff, from_point(auction.reserve, model.grid))


def seller_strategy(auction: Format) -> tuple[Formula, float]:
    """Her strategy, and the amount below which she would beat any buyer."""
    bids, own = auction.seller._bids, auction.seller._value
    if callable(bids):
        raise NoEquilibrium("the seller follows a strategy of your own")
    if not auction.market._private:
        raise NoEquilibrium("the seller bids, and the value is common")
    if auction.losers_pay:
        raise NoEquilibrium("the seller bids, and the losers pay")
    if bids is not True:
        return fixed_bid(bids), bids
    if auction.pays_second_bid:
        limit = _best_limit(auction)
        return fixed_bid(limit), limit
    if auction.bids_in_turn:
        return tops_below(own / 2), own / 2
    if own / 2 > auction.reserve:
        raise NoEquilibrium(
            "buyers who expect a bid from the seller beat it or pass, so she would rather lower it. "
            "Commit her to an amount, as in Seller(value=60, bids=20)"
        )
    return PASS, 0


def fixed_bid(bid: float) -> Formula:
    return Formula(lambda value: np.full_like(value, bid), f"bid {bid:.6g}")


def tops_below(limit: float) -> Formula:
    def bid(value: Array, standing: Array | float = 0) -> Array:
        return np.where(np.less(standing, limit), just_above(standing), np.zeros_like(value))

    return Formula(bid, f"top the standing bid if it is below {limit:.6g}")


def _best_limit(auction: Format) -> float:
    """Staying in lifts the price if one buyer is left; if he goes, she swaps the price for value − price."""
    model, own = model_of(auction.market), auction.seller._value
    if auction.clock == "rising" and not auction.market._same_values:
        raise NoEquilibrium("the seller's best limit depends on which buyer is left")

    def gain(x: Array) -> Array:
        return total(_one_above(model, x) * np.diff(x) - (2 * middles(x) - own) * np.diff(model.above(x)[0]))

    _check_tails(model)
    grid = from_point(auction.reserve, model.grid)
    limit = peak(gain, grid)
    if auction.clock == "rising":
        later = gain(from_point(limit, grid))
        if (later - np.minimum.accumulate(later)).max() > _ROUNDING * np.abs(later).max():
            raise NoEquilibrium("with these values the seller's best limit depends on the dropouts")
    return limit if limit > auction.reserve else 0


def _one_above(model: Model, x: Array) -> Array:
    """The mean chance, over each step of the grid, that exactly one signal is higher: by Simpson's rule."""
    return (middles(model.above(x)[1]) + 2 * model.above(middles(x))[1]) / 3


def _check_revenue_is_known(auction: Format) -> None:
    """We work out the second-price revenue. Refuse where this format's is not the same."""
    market = auction.market
    if not auction.plain:
        raise NoEquilibrium(
            "it works that out only for the sale of one lot in the seven formats, with no fee"
        )
    if auction.seller_bids:
        raise NoEquilibrium("the seller also bids")
    if market._private:
        alike = market._same_values and market._all_neutral
        known = auction.pays_second_bid or (alike and not auction.bids_in_turn)
    elif isinstance(market, CommonValue):
        known = auction.pays_second_bid and auction.sealed
    else:
        known = not auction.keywords  # nobody learns of the other wallets on the way
    if not known:
        raise NoEquilibrium("its revenue is not that of the second-price auction")


def _check_tails(model: Model) -> None:
    for each in set(model.distributions) if isinstance(model, Independent) else ():
        if heavy_tailed(each):
            raise NoEquilibrium(f"the tail of {each} is so heavy that asking for more never stops paying")
