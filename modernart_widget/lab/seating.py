"""Puts a strategy in every seat."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

from modernart_widget._spelling import brief
from modernart_widget.lab import closures, equilibria
from modernart_widget.lab.auction import Auction, Strategy
from modernart_widget.lab.strategies import Bidder

Strategies = Strategy | Sequence[Strategy | None] | None

_USERS_LINE = 4  # above `seated`, the public function and its keyword check


def priced(auction: Auction) -> Auction:
    """The auction with the seller's best price, if it needs one and has none."""
    if auction.format == "posted-price" and auction.price is None:
        return replace(auction, price=equilibria.posted_price(auction))
    return auction


def seated(auction: Auction, strategies: Strategies) -> list[Bidder]:
    """A bidder for each seat, then the seller if she bids. None stands for the equilibrium."""
    given = _by_seat(strategies, auction.market.bidders)
    if mistake := closures.loop_mistake(given):
        warnings.warn(mistake, stacklevel=_USERS_LINE)
    if any(strategy is None for strategy in given):
        rules = equilibria.for_buyers(auction)
        given = [rule if own is None else own for own, rule in zip(given, rules, strict=True)]
    bidders = [Bidder(own, auction.format, f"Bidder {seat}") for seat, own in enumerate(given)]  # type: ignore[arg-type]
    if auction.seller_bids:
        bidders.append(Bidder(equilibria.for_seller(auction), auction.format, "The seller"))
    return bidders


def _by_seat(strategies: Strategies, bidders: int) -> list[Strategy | None]:
    if strategies is None or callable(strategies):
        return [strategies] * bidders
    if not isinstance(strategies, list | tuple):
        raise TypeError(
            f"strategies must be a function, or a list with one for each seat, not {brief(strategies)}."
        )
    if len(strategies) != bidders:
        raise ValueError(
            f"strategies lists {len(strategies)}, but there are {bidders} bidders. "
            "None in the list stands for the equilibrium."
        )
    return list(strategies)
