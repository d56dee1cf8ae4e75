"""Standing orders in an open auction: "bid for me up to…" and "I'm out"."""

from collections.abc import Sequence

from modernart_widget.engine.cards import Auction
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import PASS, Move, bid
from modernart_widget.engine.rules import STEP

OUT = 0


class Orders:
    """A limit by seat, for this lot alone. A limit of `OUT` passes at every bid."""

    def __init__(self) -> None:
        self.limits: dict[int, int] = {}
        self.outbid: dict[int, int] = {}  # the limits that have been topped: their people are asked again

    def give(self, seat: int, limit: int | None) -> None:
        self.outbid.pop(seat, None)
        if limit is None:
            self.limits.pop(seat, None)
        else:
            self.limits[seat] = limit

    def clear(self) -> None:
        self.limits.clear()
        self.outbid.clear()

    def restore(
        self, game: Game, people: Sequence[int], limits: Sequence[int | None], outbid: Sequence[int | None]
    ) -> None:
        """From a saved game, by seat: only what could have been ordered in this position."""
        for saved, orders in ((limits, self.limits), (outbid, self.outbid)):
            for seat, limit in enumerate(saved):
                if (
                    seat in people
                    and limit is not None
                    and limit % STEP == 0
                    and limit <= game.balances[seat]
                ):
                    orders[seat] = limit
        self.follow(game)

    def follow(self, game: Game) -> None:
        if not (self.limits or self.outbid):
            return
        view = game.view(None)
        if view.auction is not Auction.OPEN:
            self.clear()
        for seat, limit in list(self.limits.items()):
            if OUT < limit <= view.high_bid and view.high_bidder != seat:
                self.outbid[seat] = self.limits.pop(seat)

    def move_of(self, seat: int, game: Game) -> Move:
        return PASS if self.limits[seat] == OUT else bid(game.view(None).high_bid + STEP)
