"""One round: what was drawn, what the robots do, and how it ends for any bid of the student's."""

import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from modernart_widget.classroom.experiment import rules
from modernart_widget.classroom.experiment.plan import Plan
from modernart_widget.classroom.results.record import Row, name_key
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.outcomes import NOBODY
from modernart_widget.lab.markets import DrawnMarket
from modernart_widget.lab.strategies import Bidder
from modernart_widget.wire.classroom_snapshots import Award


class Seen(NamedTuple):
    """What a bidder has seen of the others, in the words of a strategy's keywords."""

    standing: float
    to_come: int
    dropouts: tuple[float, ...]


class Ending(NamedTuple):
    bids: list[float]
    winner: int | None
    price: float | None
    profit: float  # the student's
    awards: list[Award]  # by rank; none in a named format


class _SingleBidder:
    """Adapts a choice in one auction to the lab, which asks for the bids of many at once."""

    def __init__(self, keywords: tuple[str, ...], choose: Callable[[Seen], float]) -> None:
        self.keywords, self._choose = keywords, choose

    def bids(self, values: Array, **context: Any) -> Array:
        if not len(values):
            return values
        standing = float(context["standing"][0]) if "standing" in context else 0.0
        dropouts = tuple(float(prices[0]) for prices in context.get("dropouts", ()))
        return np.array([self._choose(Seen(standing, context.get("to_come", 0), dropouts))])


def _entropy(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256("\n".join(map(str, parts)).encode()).digest())


class Sale:
    """It follows from the plan, the name and the round alone, so a restart deals it again."""

    def __init__(self, plan: Plan, name: str, part: int, round: int) -> None:
        self._plan, self._name, self.part, self.round = plan, name, part, round
        self.treatment = treatment = plan.treatments[part - 1]
        self._entropy = _entropy(plan.deck, name_key(name), part, round)
        # Only in a once-around does the order matter, so there the student tries every seat in turn.
        first_seat = _entropy(plan.deck, name_key(name), part)
        self.seat = (first_seat + round) % treatment.bidders if treatment.auction.bids_in_turn else 0
        market = treatment.auction.market
        size = 2 if isinstance(market, DrawnMarket) else 1  # SciPy gives a single draw another shape
        draw = market._draw(np.random.default_rng([self._entropy, 0]), size)
        self._signals, values = treatment.rounded(draw, 0)
        self.signal, self.value = self._signals[self.seat], values[self.seat]
        self._robots = treatment.rivals_of(self.seat)
        self._answers: dict[tuple[int, Seen], float] = {}
        # What the robots do if the student outlasts them all, or on a falling clock never moves.
        never = 2 * self.most if treatment.auction.clock == "rising" else 0.0
        self._never = lambda seen: never
        self.undisturbed: list[float] = self._collect(self._never)[0][:, 0].tolist()

    @property
    def high_bid(self) -> float:
        """The best bid before the student's in a once-around."""
        return max(self.undisturbed[: self.seat], default=0.0)

    @property
    def least(self) -> float:
        """The lowest bid that is not a pass."""
        scale, auction = self.treatment.scale, self.treatment.auction
        if auction.clock:
            return auction.reserve or scale.round(scale.tick)
        return max(auction.reserve, scale.round(self.high_bid + scale.unit))

    @property
    def most(self) -> float:
        """The highest bid. A value from far out in a long tail may be bid too."""
        return max(self.treatment.scale.most, self.signal)

    def end(self, bid: float | None) -> Ending:
        """None is a student who leaves the clock alone."""
        return self._play(self._never if bid is None else lambda seen: bid)

    def public_bids(self, ending: Ending) -> dict[int, float]:
        """By seat, the robots' bids that this format brings to light."""
        reveals = self.treatment.auction.reveals
        rivals = ((seat, bid) for seat, bid in enumerate(ending.bids) if seat != self.seat)
        return {seat: bid for seat, bid in rivals if reveals(seat, bid, ending.winner, ending.price)}

    def row(self, bid: float | None, ending: Ending, run: str) -> Row:
        """The round as the results file keeps it."""
        auction, rule = self.treatment.auction, self.treatment.rule
        row = Row(
            name=self._name,
            treatment=self.part,
            round=self.round,
            signal=self.signal,
            bid=bid,
            won=ending.winner == self.seat,
            price=ending.price,
            value=self.value,
            profit=ending.profit,
            best_rival=max(self.public_bids(ending).values(), default=None),
            equilibrium_bid=None,
            equilibrium_profit=None,
            seat=self.seat,
            standing=max(self.high_bid, auction.reserve) if auction.bids_in_turn else None,
            experiment=self._plan.id,
            run=run,
            **self.treatment.cells(),
        )
        if self._plan.old_id:
            row = row._replace(market=repr(auction.market), market_data="")
        if rule is None:
            return row
        own = self._own(ending.awards)
        return row._replace(won=own.prize > 0, prize=own.prize, payment=own.payment)

    def with_equilibrium(self, played: Row) -> Row:
        """The row, with what the equilibrium would have bid and earned in the student's seat."""
        theory = self.treatment.theory
        # NumPy does not promise the same draws from one release to the next.
        if not theory or self.signal != played.signal:
            return played
        try:
            ending = self._play(lambda seen: self._ask(theory[self.seat], self.seat, seen))
        except rules.RuleFailed:  # on bids that nobody made
            return played
        return played._replace(equilibrium_bid=ending.bids[self.seat], equilibrium_profit=ending.profit)

    def _collect(self, student: Callable[[Seen], float]) -> tuple[Array, np.random.Generator]:
        """The bids, and the generator that goes on to decide their ties."""
        auction = self.treatment.auction
        bidders = [
            _SingleBidder(auction.keywords, student if seat == self.seat else self._robot(seat))
            for seat in range(self.treatment.bidders)
        ]
        ties = np.random.default_rng([self._entropy, 1])
        return auction.collect(bidders, np.array(self._signals)[:, None], ties), ties

    def _play(self, student: Callable[[Seen], float]) -> Ending:
        terms, rounded = self.treatment, self.treatment.round_profit
        outcome = rules.settle(terms.auction, *self._collect(student))
        if awards := rules.awards(outcome, terms.profit_decimals) if terms.rule else []:
            own = self._own(awards)
            profit = own.prize * self.value - own.payment  # from the payment as it is shown
        else:
            profit = outcome.profit(self.seat, np.full((terms.bidders, 1), self.value))[0]
        bids, winner = outcome.bids[:, 0].tolist(), int(outcome.winner[0])
        if winner == NOBODY:
            return Ending(bids, None, None, rounded(profit), awards)
        return Ending(bids, winner, rounded(outcome.price[0]), rounded(profit), awards)

    def _own(self, awards: list[Award]) -> Award:
        return next(award for award in awards if award.seat == self.seat)

    def _robot(self, seat: int) -> Callable[[Seen], float]:
        def choose(seen: Seen) -> float:
            # A robot that throws dice must stand by what the student has already seen it do.
            if (seat, seen) not in self._answers:
                self._answers[seat, seen] = self._ask(self._robots[seat], seat, seen)
            return self._answers[seat, seen]

        return choose

    def _ask(self, bidder: Bidder, seat: int, seen: Seen) -> float:
        """The strategy's bid, as one that the student could have made too."""
        auction, scale = self.treatment.auction, self.treatment.scale
        bid = min(bidder.bid(self._signals[seat], **seen._asdict()), scale.most)
        if auction.clock:
            return scale.on_clock(min(bid, self.top) if auction.clock == "falling" else bid, auction.reserve)
        return self.treatment.allowed(bid, seen.standing)

    @property
    def top(self) -> float:
        """Where a falling clock starts. It depends on nothing that the student does not know."""
        scale, reserve = self.treatment.scale, self.treatment.auction.reserve
        known = self.signal if self.treatment.auction.market._private else 0
        return scale.price(scale.ticks(max(scale.far, known, reserve) - scale.unit, reserve) + 1, reserve)
