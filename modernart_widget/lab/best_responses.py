"""`best_response`: what one seat gains by deviating, which tests whether strategies are an equilibrium."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from modernart_widget._numbers import count
from modernart_widget._spelling import checks_keywords
from modernart_widget.lab._numbers import Array, Estimate, generator
from modernart_widget.lab.equilibria import priced
from modernart_widget.lab.equilibria.curves import peak
from modernart_widget.lab.equilibria.selling import fixed_bid, tops_below
from modernart_widget.lab.formats import auction_of
from modernart_widget.lab.formats.base import Design, Format, Seat, Seller, Strategy
from modernart_widget.lab.formats.outcomes import Outcome
from modernart_widget.lab.markets import Draw, IndependentMarket, Market
from modernart_widget.lab.markets.utility import UNDEFINED
from modernart_widget.lab.replies.base import Search
from modernart_widget.lab.replies.menus import MenuSearch
from modernart_widget.lab.replies.one_lot import OneLotSearch
from modernart_widget.lab.replies.sequential import SequentialSearch
from modernart_widget.lab.running import (
    MOST_AUCTIONS,
    Strategies,
    draws,
    require_memory,
    seated,
    warn_of_negative_bids,
)
from modernart_widget.lab.strategies import Bidder, Formula

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TRIAL_AUCTIONS = 2**15
_SELLER_AMOUNTS = 30
_STANDARD_ERRORS = 3
_SHOWN = 600
_NOTABLE_LOSSES = 0.001  # as a share of all that is won and lost
_USERS_LINE = 4


class Play(NamedTuple):
    """An auction, and who plays it."""

    auction: Format
    bidders: Sequence[Bidder]

    def outcome(self, draw: Draw, ties: int) -> Outcome:
        """Two plays with the same `ties` break them alike, so that equal strategies differ by exactly 0."""
        return self.auction.play(self.bidders, draw.signals, np.random.default_rng(ties))

    def payoffs(self, seat: Seat, draw: Draw, ties: int) -> Array:
        outcome = self.outcome(draw, ties)
        if seat == "seller":
            return outcome.seller_payoff()
        return self.auction.market._utility(seat, outcome.profit(seat, draw.values))


class BestResponse:
    """The best reply found, and what it gains over the seat's present strategy.

    `strategy` is the reply. `payoff`, `best_payoff` and `gain` are per auction, with standard errors, and
    measured on draws that the search did not see. With risk aversion they are in units of utility.
    """

    def __init__(self, now: Play, then: Play, seat: Seat, strategy: Formula, pairs: list[Array]) -> None:
        self._now, self._then, self._seat = now, then, seat
        self.strategy: Strategy = strategy
        self.payoff = Estimate.of(pair[0] for pair in pairs)
        self.best_payoff = Estimate.of(pair[1] for pair in pairs)
        self.gain = Estimate.of(pair[1] - pair[0] for pair in pairs)
        # A lower bid gains a little often and loses a whole win rarely. A sample with no such loss shows
        # too small an error, so add the cost of one.
        stakes = Estimate.of(np.abs(pair[0]) for pair in pairs)
        if self.gain.se:
            self.gain.se += stakes / max(sum(int(np.count_nonzero(pair[0])) for pair in pairs), 1)

    @property
    def profitable(self) -> bool:
        """Whether the gain is above three standard errors: then the strategies are no equilibrium."""
        return self.gain > _STANDARD_ERRORS * self.gain.se

    def plot(self) -> "Figure":
        """The seat's present bids and the reply's, against its value or signal."""
        from modernart_widget.lab.plots import plot_reply

        if self._seat == "seller":
            raise ValueError(f"The seller's reply is one amount, so there is no curve: {self.strategy!r}.")
        draw = self._now.auction.market._draw(generator(0), _SHOWN)
        verdict = f"seat {self._seat} gains {self.gain} an auction by deviating"
        if not self.profitable:
            verdict = f"no deviation that pays seat {self._seat} was found (gain {self.gain})"
        verdict += self._unit
        return plot_reply(self._seat, draw, self._now.outcome(draw, 0), self._then.outcome(draw, 0), verdict)

    def __repr__(self) -> str:
        who = "the seller" if self._seat == "seller" else f"seat {self._seat}"
        verdict = "Deviating pays." if self.profitable else "No deviation that pays was found."
        rows = {"payoff now": self.payoff, "with the reply": self.best_payoff, "gain": self.gain}
        lines = [f"  {name:<17}{estimate}" for name, estimate in rows.items()]
        return "\n".join([f"{self._now.auction}: best response of {who}{self._unit}", *lines, verdict])

    @property
    def _unit(self) -> str:
        return (
            "" if self._seat == "seller" or self._now.auction.market._neutral(self._seat) else ", in utility"
        )


@checks_keywords
def best_response(
    format: str | Design,
    market: Market,
    strategies: Strategies = None,
    *,
    seat: Seat = 0,
    auctions: int = 100_000,
    reserve: float = 0,
    seller: Seller | None = None,
    price: float | None = None,
    units: int = 1,
    entry_fee: float = 0,
    seed: int | None = 1,
) -> BestResponse:
    """Search for the best reply of `seat` while the others keep their strategies, and measure its gain.

    The arguments are those of `simulate`. `seat="seller"` searches for her bid or her posted price.
    """
    auction = auction_of(format, market, reserve, seller, price, units=units, entry_fee=entry_fee)
    chosen, size = auction.seat(seat), count("auctions", auctions, 2, MOST_AUCTIONS)
    require_memory(size, 8 * 2)
    auction = priced(auction)
    bidders = seated(auction, strategies)
    response = respond(auction, bidders, chosen, size, generator(seed))
    warn_of_negative_bids(bidders)
    if chosen != "seller":
        warn_of_losses([response._now, response._then], chosen)
    return response


def respond(
    auction: Format, bidders: Sequence[Bidder], seat: Seat, size: int, rng: np.random.Generator
) -> BestResponse:
    now = Play(auction, bidders)
    search_rng, test_rng = rng.spawn(2)
    if not auction.plain:  # this shows whether its rule is slow
        now.outcome(auction.market._draw(generator(0), _SHOWN), 0)
    strategy, then = _seller_reply(now, search_rng) if seat == "seller" else _reply(now, seat, search_rng)
    pairs = [
        np.array([play.payoffs(seat, draw, batch) for play in (now, then)])
        for batch, draw in enumerate(draws(auction.market, size, test_rng))
    ]
    if any(pair[0].min() == UNDEFINED for pair in pairs):
        raise ValueError(
            f"Seat {seat} sometimes makes a loss, for which its utility gives no number. Write one that "
            "does, such as lambda profit: 1 - np.exp(-0.05 * profit)."
        )
    return BestResponse(now, then, seat, strategy, pairs)


def warn_of_losses(plays: Sequence[Play], seat: int) -> bool:
    """`risk_aversion` is what its name says only while profits are positive. Returns whether it warned."""
    market = plays[0].auction.market
    if not (isinstance(market, IndependentMarket) and market._risk_aversion[seat]):
        return False
    draw = market._draw(generator(0), _TRIAL_AUCTIONS // 8)
    profits = np.array([play.outcome(draw, 0).profit(seat, draw.values) for play in plays])
    if -profits.clip(max=0).sum() <= _NOTABLE_LOSSES * np.abs(profits).sum():
        return False
    warnings.warn(
        f"Seat {seat} sometimes makes a loss here. risk_aversion mirrors its utility over losses, where it "
        "makes a bidder seek risk. For one who is averse throughout, give the market "
        "utility=lambda profit: 1 - np.exp(-0.05 * profit), or a function of your own.",
        stacklevel=_USERS_LINE,
    )
    return True


def _reply(now: Play, seat: int, rng: np.random.Generator) -> tuple[Formula, Play]:
    auction = now.auction
    kind: type[Search] = OneLotSearch if auction.plain else MenuSearch
    search = (SequentialSearch if "sale" in auction.keywords else kind)(auction, now.bidders, seat, rng)
    options = [(formula, Play(now.auction, search.with_mine(formula))) for formula in search.candidates()]
    if len(options) == 1:
        return options[0]
    trial = now.auction.market._draw(rng, _TRIAL_AUCTIONS)
    return max(options, key=lambda option: option[1].payoffs(seat, trial, 0).mean())


def _seller_reply(now: Play, rng: np.random.Generator) -> tuple[Formula, Play]:
    auction = now.auction
    if not auction.seller_bids and auction.price is None:
        raise ValueError(
            'seat="seller" needs a posted price, or a seller who bids: lab.Seller(value, bids=0).'
        )
    trial = auction.market._draw(rng, _TRIAL_AUCTIONS)
    formula_for = tops_below if auction.bids_in_turn else fixed_bid

    def with_amount(amount: float) -> Play:
        if auction.price is not None:
            return Play(replace(auction, price=amount), now.bidders)
        return Play(auction, [*now.bidders[:-1], Bidder(formula_for(amount), auction, "The reply")])

    def payoffs(amounts: Array) -> Array:
        return np.array(
            [with_amount(amount).payoffs("seller", trial, 0).mean() for amount in amounts.tolist()]
        )

    least = auction.reserve if auction.price is not None else 0
    values = np.quantile(trial.values.max(axis=0), np.linspace(0, 1, _SELLER_AMOUNTS))
    grid = np.union1d(values, np.linspace(0, max(np.median(values), auction.seller._value), _SELLER_AMOUNTS))
    best = peak(payoffs, np.unique(np.maximum(grid, least)), zooms=2)
    if auction.price is not None:
        return Formula(lambda value: np.full_like(value, best), f"post the price {best:.6g}"), with_amount(
            best
        )
    return formula_for(best), with_amount(best)
