"""What is best for the seller: her reserve, her posted price, and her own bid."""

import numpy as np

from modernart_widget.lab._numbers import Array, just_above
from modernart_widget.lab.auction import PAYS_SECOND_BID, Auction, NoEquilibrium
from modernart_widget.lab.equilibria.curves import crossing, from_point, middles, peak, total
from modernart_widget.lab.equilibria.models import Independent, Model, model_of
from modernart_widget.lab.equilibria.sealed import PASS
from modernart_widget.lab.markets import CommonValue, PrivateValues
from modernart_widget.lab.strategies import Rule

_NEAR_TAIL, _FAR_TAIL = 1e-5, 1e-10
_ROUNDING = 1e-9


def best_reserve(auction: Auction) -> float:
    market, own = auction.market, auction.seller._value
    if auction.format == "posted-price":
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
    reserve = max(float(model.if_highest(cutoff)[0]), own if isinstance(market, PrivateValues) else 0)
    if auction.format == "all-pay":
        return reserve * float(np.exp(model.log_weight(cutoff))[0])
    return reserve


def expected_revenue(auction: Auction) -> float:
    """The equilibrium revenue, by integration."""
    model = model_of(auction.market)
    if auction.price is not None and isinstance(auction.market, PrivateValues):
        return auction.price * (1 - float(model.above(np.array([auction.price]))[0][0]))
    _check_revenue_is_known(auction)
    _check_tails(model)

    def willing(x: Array) -> Array:
        chance = np.exp(model.log_weight(x)) if auction.format == "all-pay" else 1
        return model.if_highest(x) * chance

    start = crossing(willing, auction.reserve, model.grid)
    if start == np.inf:
        return 0.0
    x = from_point(start, model.grid)
    none, one = model.above(x)
    # A lone bidder pays the reserve; otherwise the second-highest signal sets the price.
    return float(model.if_highest(x)[0] * one[0] + (model.if_tied(middles(x)) * np.diff(none + one)).sum())


def best_price(auction: Auction) -> float:
    if not isinstance(auction.market, PrivateValues):
        raise NoEquilibrium("each refusal tells later buyers something about the value")
    model, seller = model_of(auction.market), auction.seller
    _check_tails(model)

    def payoff(price: Array) -> Array:
        unsold = model.above(price)[0]
        return price * (1 - unsold) + (seller._value - price * seller._must_buy) * unsold

    return peak(payoff, from_point(auction.reserve, model.grid))


def seller_strategy(auction: Auction) -> tuple[Rule, float]:
    """Her strategy, and the amount below which she would beat any buyer."""
    bids, own = auction.seller._bids, auction.seller._value
    if callable(bids):
        raise NoEquilibrium("the seller follows a strategy of your own")
    if not isinstance(auction.market, PrivateValues):
        raise NoEquilibrium("the seller bids, and the value is common")
    if auction.format == "all-pay":
        raise NoEquilibrium("the seller bids, and the losers pay")
    if bids is not True:
        return fixed_bid(bids), bids
    if auction.format in PAYS_SECOND_BID:
        limit = _best_limit(auction)
        return fixed_bid(limit), limit
    if auction.format == "once-around":
        return tops_below(own / 2), own / 2
    if own / 2 > auction.reserve:
        raise NoEquilibrium(
            "buyers who expect a bid from the seller beat it or pass, so she would rather lower it. "
            "Commit her to an amount, as in Seller(value=60, bids=20)"
        )
    return PASS, 0


def fixed_bid(bid: float) -> Rule:
    return Rule(lambda value: np.full_like(value, bid), f"bid {bid:.6g}")


def tops_below(limit: float) -> Rule:
    def bid(value: Array, standing: Array | float = 0) -> Array:
        return np.where(np.less(standing, limit), just_above(standing), np.zeros_like(value))

    return Rule(bid, f"top the standing bid if it is below {limit:.6g}")


def _best_limit(auction: Auction) -> float:
    """Staying in lifts the price if one buyer is left; if he goes, she swaps the price for value − price."""
    assert isinstance(auction.market, PrivateValues)
    model, own = model_of(auction.market), auction.seller._value
    if auction.format == "english" and not auction.market._same_values:
        raise NoEquilibrium("the seller's best limit depends on which buyer is left")

    def gain(x: Array) -> Array:
        return total(_one_above(model, x) * np.diff(x) - (2 * middles(x) - own) * np.diff(model.above(x)[0]))

    _check_tails(model)
    grid = from_point(auction.reserve, model.grid)
    limit = peak(gain, grid)
    if auction.format == "english":
        later = gain(from_point(limit, grid))
        if (later - np.minimum.accumulate(later)).max() > _ROUNDING * np.abs(later).max():
            raise NoEquilibrium("with these values the seller's best limit depends on the dropouts")
    return limit if limit > auction.reserve else 0


def _one_above(model: Model, x: Array) -> Array:
    """The mean chance, over each step of the grid, that exactly one signal is higher: by Simpson's rule."""
    return (middles(model.above(x)[1]) + 2 * model.above(middles(x))[1]) / 3


def _check_revenue_is_known(auction: Auction) -> None:
    """We work out the second-price revenue. Refuse where this format's is not the same."""
    market, format = auction.market, auction.format
    if auction.seller_bids:
        raise NoEquilibrium("the seller also bids")
    if isinstance(market, PrivateValues):
        alike = market._same_values and not any(market._risk_aversion)
        known = format in PAYS_SECOND_BID or (alike and format != "once-around")
    elif isinstance(market, CommonValue):
        known = format == "second-price"
    else:
        known = format not in ("english", "once-around")
    if not known:
        raise NoEquilibrium("its revenue is not that of the second-price auction")


def _check_tails(model: Model) -> None:
    for each in set(model.distributions) if isinstance(model, Independent) else ():
        near, far = (share * float(each.isf(share)) for share in (_NEAR_TAIL, _FAR_TAIL))
        if near > 0 and not far < 0.9 * near:
            raise NoEquilibrium(f"the tail of {each} is so heavy that asking for more never stops paying")
