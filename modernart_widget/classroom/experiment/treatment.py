"""One treatment of an experiment: its auction, its robots, its theory, and the amounts that suit it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np

from modernart_widget._numbers import count, number
from modernart_widget.classroom.experiment import markets
from modernart_widget.classroom.experiment import robots as rivals
from modernart_widget.classroom.experiment.rules import Rule, rule_of
from modernart_widget.classroom.experiment.scale import Scale
from modernart_widget.classroom.results.record import tidy
from modernart_widget.lab.equilibria import priced
from modernart_widget.lab.formats import auction_of
from modernart_widget.lab.formats.base import Design, Format
from modernart_widget.lab.markets import Draw, Market, PrivateValues, Wallet
from modernart_widget.lab.strategies import Bidder

MOST_BIDDERS = 30
MOST_ROUNDS = 200
_SECONDS = (1, 600)
_TRIAL_AUCTIONS = 20
_DOUBT = 0.25  # of the range of the values: no bid this near its value is asked about


@dataclass(frozen=True)
class Treatment:
    auction: Format
    rounds: int
    robots: tuple[rivals.Robot, ...]
    seconds: float
    scale: Scale
    rule: Rule | None  # None for a named format
    theory: list[Bidder] | None
    approximate: bool

    @classmethod
    def of(
        cls,
        format: str | Design,
        market: Market | None,
        rounds: int,
        robots: rivals.Robots,
        reserve: float,
        price: float | None,
        seconds: float,
        folder: Path | None,
        units: int = 1,
        most_bidders: int = MOST_BIDDERS,
    ) -> Self:
        market = PrivateValues() if market is None else market
        auction = auction_of(format, market, _limited(reserve, market), None, price, units=units)
        count("In an experiment, bidders", auction.buyers, 2, most_bidders)
        seconds = number("seconds", seconds, *_SECONDS)
        scale = Scale.of(auction.market, max(auction.prizes))
        auction = _rounded(priced(auction), scale)
        given = rivals.listed(robots, auction.buyers - 1)
        length = count("rounds", rounds, 1, MOST_ROUNDS)
        rule = rule_of(auction, scale)
        theory = rivals.theory(auction, given, rule, scale, folder)
        treatment = cls(auction, length, given, seconds, scale, rule, *theory)
        treatment._try_robots()
        return treatment

    @property
    def format(self) -> str:
        return tidy(self.auction.name)

    @property
    def profit_decimals(self) -> int:
        return self.rule.shown.decimals if self.rule else self.scale.decimals

    def round_profit(self, amount: float) -> float:
        return round(float(amount), self.profit_decimals) + 0.0

    @property
    def bidders(self) -> int:
        return self.auction.buyers

    @property
    def series(self) -> Literal["unit", "sale", "seat"] | None:
        """What calls for a curve each, on a chart of bids."""
        if self.auction.market._demand > 1:
            return "unit"
        if "sale" in self.auction.keywords and self.auction.units > 1:
            return "sale"
        return "seat" if any(self.auction.market._kinds) else None

    def doubtful(self, signals: Sequence[float]) -> float:
        """A bid above this, or an offer below it, is more likely mistyped than meant."""
        market, scale = self.auction.market, self.scale
        margin = _DOUBT * (scale.high - scale.low)
        if market._sign < 0:
            return scale.round(min(signals[0] / 2, signals[0] - margin))
        value = max(signals[0], 0)
        far = max(2 * value, value + margin) if market._private else max(value, scale.high) + margin
        return scale.round(far * max(scale.top_prize, 1))

    def rounded(self, draw: Draw, column: int) -> tuple[list[float], list[float]]:
        """One auction's signals and values. Wallets add up as they are shown."""
        signals, values = (list(map(self.scale.round, each[:, column])) for each in draw)
        is_sum = isinstance(self.auction.market, Wallet)
        return signals, [self.scale.round(sum(signals))] * len(values) if is_sum else values

    def allowed(self, bid: float, standing: float) -> float:
        """A strategy's bid, as one that a student could have made too. 0 is a pass, in procurement too."""
        auction, scale = self.auction, self.scale
        if auction.market._sign < 0:
            return max(scale.round(bid), scale.unit) if bid <= auction.reserve else 0.0
        bid = min(bid, scale.most)
        if auction.price is not None:
            return auction.price if bid >= auction.price else 0.0
        if auction.bids_in_turn and bid > standing:
            bid = max(bid, standing + scale.unit)
        return scale.round(bid) if bid >= auction.reserve else 0.0

    def cells(self) -> dict[str, Any]:
        """Its terms, as each `Row` has them."""
        auction = self.auction
        marks = {"rule": self.rule.digest, "approximate": self.approximate} if self.rule else {}
        return {
            "format": self.format,
            "bidders": auction.buyers,
            "reserve": auction.reserve,
            "posted_price": auction.price,
            "robots": rivals.title(self.robots),
            **markets.cells(auction.market),
            **marks,
        }

    def robot(self, place: int, seat: int) -> Bidder:
        """`place` counts from 1 in the list of robots, and goes round it."""
        robot = self.robots[(place - 1) % len(self.robots)]
        return rivals.bidder(robot, place, self.auction, self.theory[seat] if self.theory else None)

    def rivals_of(self, seat: int) -> dict[int, Bidder]:
        """The robots, by their seats, when the student has this one."""
        seats = [other for other in range(self.bidders) if other != seat]
        return {other: self.robot(place, other) for place, other in enumerate(seats, 1)}

    def _try_robots(self) -> None:
        """A faulty function should fail in the instructor's cell, not in a student's seventh round."""
        rng = np.random.default_rng(0)
        student = rivals.bidder("truthful", 0, self.auction, None)
        signals = self.auction.market._draw(rng, _TRIAL_AUCTIONS).signals
        for seat in {0, self.bidders - 1 if self.auction.bids_in_turn else 0}:
            robots = self.rivals_of(seat)
            # With many bidders, a sale in which all think again at each dropout takes minutes.
            if self.bidders <= MOST_BIDDERS or not self.auction.clock:
                self.auction.collect([robots.get(at, student) for at in range(self.bidders)], signals, rng)


def _limited(reserve: float, market: object) -> float:
    """A buyer pays at most the highest cost, unless told otherwise: or a lone supplier could ask anything."""
    if isinstance(market, Market) and market._sign < 0 and isinstance(reserve, int | float) and not reserve:
        scale = Scale.of(market)
        return math.ceil(round(scale.high / scale.unit, 6)) * scale.unit
    return reserve


def _rounded(auction: Format, scale: Scale) -> Format:
    if max(auction.reserve, auction.price or 0) >= scale.most:
        raise ValueError(f"The reserve or price is far above the values, which end near {scale.high:g}.")
    price = None if auction.price is None else max(scale.round(auction.price), scale.unit)
    return replace(auction, reserve=scale.round(auction.reserve), price=price)
