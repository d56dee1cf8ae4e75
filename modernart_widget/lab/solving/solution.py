"""What `solve` returns."""

from typing import TYPE_CHECKING

import numpy as np

from modernart_widget.lab._numbers import Estimate
from modernart_widget.lab.solving.contest import Contest
from modernart_widget.lab.strategies import Formula

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHOWN_SHARES = np.array([0.1, 0.25, 0.5, 0.75, 0.9])
_MOST_SEATS_LISTED = 4


class Solution:
    """The bids that `solve` found. They are an approximate equilibrium only if `settled` is true.

    `strategies` has one for each seat. `gain` is the most that a seat gained per auction by deviating, with
    its standard error. With risk aversion it is in units of utility.
    """

    def __init__(self, contest: Contest, by_kind: list[Formula], gain: Estimate, trouble: str) -> None:
        self._contest, self._by_kind, self._trouble = contest, by_kind, trouble
        self.strategies = [by_kind[kind] for kind in contest.kind_of]
        self.gain = gain
        self.settled = not trouble

    def plot(self) -> "Figure":
        """Each kind of bidder's bids, against its values."""
        from modernart_widget.lab.solving.plots import plot_bids

        curves = {self._seats(seats): (seats[0], self.strategies[seats[0]]) for seats in self._contest.kinds}
        return plot_bids(self._contest.auction, self._contest.market, curves, self._verdict)

    def __repr__(self) -> str:
        auction, market = self._contest.auction, self._contest.market
        lines = [f"{auction}: {'an approximate equilibrium' if self.settled else 'NO EQUILIBRIUM FOUND'}"]
        for seats, strategy in zip(self._contest.kinds, self._by_kind, strict=True) if self.settled else ():
            values = market._distributions[seats[0]].ppf(_SHOWN_SHARES)
            bids = strategy(values)
            made = [f"{bid:,.4g}" if auction.counts(bid) else "pass" for bid in bids]
            rows = {
                market._signal_name: [f"{value:,.4g}" for value in values],
                "bid" if market._sign > 0 else "offer": made,
            }
            lines.append(f"  {self._seats(seats)}")
            lines += [f"    {name:<6}" + "".join(f"{cell:>11}" for cell in row) for name, row in rows.items()]
        return "\n".join([*lines, self._verdict])

    @property
    def _verdict(self) -> str:
        if self.settled:
            return f"The best deviation gains {self.gain} an auction."
        return f"These bids are not an equilibrium: {self._trouble}."

    def _seats(self, seats: list[int]) -> str:
        if len(seats) == self._contest.auction.buyers:
            return "every seat"
        if len(seats) > _MOST_SEATS_LISTED:
            return f"seat {seats[0]} and {len(seats) - 1} like it"
        return f"seat{'s' * (len(seats) > 1)} {', '.join(map(str, seats))}"
