"""The equilibrium as a curve to draw bids against, and a market rebuilt from its name in a file."""

import ast
import functools
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import stats

from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import CommonValue, IndependentMarket, Market, PrivateValues, Wallet
from modernart_widget.lab.strategies import Bidder

_POINTS = 161
_LONGEST_MARKET = 5_000
_MARKETS = {kind.__name__.lower(): kind for kind in (PrivateValues, CommonValue, Wallet)}


def bids_of(auction: Format, first: Bidder, signals: Array) -> Array:
    """What the bidder in the first seat bids before anyone else has moved. At a posted price: that, or 0."""
    bids = first.bids(signals, standing=auction.reserve, to_come=auction.buyers - 1, dropouts=())
    if auction.price is not None:
        return np.where(bids >= auction.price, auction.price, 0.0)
    return np.where(auction.counts(bids), bids, auction.no_bid)


def curve(auction: Format, first: Bidder, signals: Iterable[float], seat: int = 0) -> Array:
    """Rows of a signal and its bid, over the seat's range and these signals. No row is a pass on a cost."""
    ends = [*signal_range(auction.market, seat), *signals]
    grid = np.linspace(min(ends), max(ends), _POINTS)
    bids = bids_of(auction, first, grid)
    return np.column_stack([grid, bids])[np.isfinite(bids)]


def signal_range(market: Market, seat: int) -> tuple[float, float]:
    return (
        market._distributions[seat].span()
        if isinstance(market, IndependentMarket)
        else market._signal_range()
    )


@functools.lru_cache(maxsize=64)
def market_from(text: str) -> Market | None:
    """The market whose repr this is, if it is made of SciPy's named distributions. No code is run."""
    try:
        market = _built(ast.parse(text[:_LONGEST_MARKET].lower(), mode="eval").body)
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError, MemoryError):
        return None
    return market if isinstance(market, Market) else None


def _built(node: ast.expr) -> Any:
    match node:
        case ast.List(items):
            return [_built(item) for item in items]
        case ast.Call(ast.Attribute(ast.Name("np"), "float64" | "int64"), [number], []):
            return _built(number)
        case ast.Call(ast.Name(name), arguments, keywords):
            maker = _MARKETS.get(name) or getattr(stats, name, None)
            if name not in _MARKETS and not isinstance(maker, stats.rv_continuous):
                raise ValueError(name)
            assert maker is not None
            return maker(*map(_built, arguments), **{str(each.arg): _built(each.value) for each in keywords})
    return ast.literal_eval(node)
