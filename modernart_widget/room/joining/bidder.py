"""Bids in an experiment with a user's strategy, as `lab.simulate` would ask it."""

from collections.abc import Callable
from typing import Any

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import FunctionBot
from modernart_widget.room.joining.connection import Connection
from modernart_widget.wire.classroom_snapshots import (
    CostMarket,
    ExperimentSnapshot,
    GroupSale,
    Sale,
    Treatment,
)

_MOST = 10**12  # that the wire carries; as an offer, a pass
_NO_STRATEGY = "This bot plays the game. An experiment needs a strategy, such as lambda value: 0.8 * value."

Guard = Callable[[Callable[[], Any], str], Any]  # runs it; if it fails, says what follows and returns None


class StrategyPlayer:
    def __init__(self, bot: Bot, connection: Connection, guard: Guard) -> None:
        self._bot, self._connection, self._guard = bot, connection, guard
        self._answered: object = None  # the last question, if the strategy may think again

    def is_asked(self) -> bool:
        return self._connection.online and self._question(self._connection.snapshot.experiment) is not None

    def take_turn(self) -> None:
        import modernart_widget.lab.strategies  # noqa: F401  (it takes a second, so it must not be timed)

        experiment = self._connection.snapshot.experiment
        if experiment is None or (question := self._question(experiment)) is None:
            return
        intent: dict[str, Any] = {"kind": "ready"}
        if experiment.phase == "bid":
            answer = self._guard(lambda: self._answer(experiment), "This seat sits the round out.")
            intent = {"kind": "answer", **(answer or {})}
        self._connection.ask(token=experiment.token, **intent)
        self._answered = question if "dropouts" in intent else None

    def _question(self, experiment: ExperimentSnapshot | None) -> object:
        """A strategy that reads the dropouts is asked again after each."""
        if not (experiment and experiment.room):
            return None
        sale, group = experiment.sale, experiment.room.sale
        question = experiment.token, sale and sale.bids
        if experiment.room.asked:
            return question
        still_in = sale and group and group.clock and group.own and sale.seat not in group.robots
        reads = isinstance(self._answered, tuple) and self._answered[0] == experiment.token
        return question if still_in and reads and question != self._answered else None

    def _answer(self, experiment: ExperimentSnapshot) -> dict[str, Any]:
        import numpy as np

        from modernart_widget import lab
        from modernart_widget.lab.formats import NAMED, auction_of
        from modernart_widget.lab.strategies import Bidder

        if not isinstance(self._bot, FunctionBot):
            raise TypeError(_NO_STRATEGY)
        assert experiment.sale and experiment.room and experiment.room.sale
        terms, group = experiment.treatments[experiment.treatment - 1], experiment.room.sale
        market = (
            lab.PrivateCosts(terms.bidders)
            if isinstance(terms.market, CostMarket)
            else lab.PrivateValues(terms.bidders, demand=terms.demand)
        )
        # Of the auction, a bidder needs only its name and what it tells a strategy.
        format = terms.format if terms.format in NAMED else lab.Sealed(list, name="the instructor's rule")
        auction = auction_of(format, market, terms.reserve, price=terms.price, units=terms.units)
        bidder, values = Bidder(self._bot.function, auction, "The strategy"), np.array(group.signals)
        seen = _seen(terms, experiment.sale, group)
        bids = bidder.bids(values[:, None] if terms.demand > 1 else values, **seen)
        read = {"dropouts": len(seen["dropouts"])} if "dropouts" in bidder.keywords else {}
        return {"amounts": bids.clip(0, _MOST).ravel().tolist(), **read}


def _seen(terms: Treatment, sale: Sale, group: GroupSale) -> dict[str, Any]:
    shown = [bid for bid in sale.bids if bid is not None]
    return {
        "standing": max([terms.reserve, *shown]),
        "to_come": terms.bidders - 1 - sale.seat,
        "dropouts": tuple(sorted(bid or terms.reserve for bid in shown)),
        "sale": len(group.prices) + 1,
        "prices": tuple(price or 0.0 for price in group.prices),
    }
