"""A sound opponent, by rules of thumb."""

from modernart_widget.bots.base import Bot
from modernart_widget.bots.valuation import estimate
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.view import View

# The most to pay, as a share of the expected payout. An open auction stops at the runner-up's limit,
# so it is safe to go high. Where you pay what you say, say less.
SHARES = {
    Auction.OPEN: 0.85,
    Auction.FIXED_PRICE: 0.8,
    Auction.ONCE_AROUND: 0.75,
    Auction.SEALED: 0.7,
    Auction.DOUBLE: 0.75,  # the format is not known yet
}
ASKING_SHARE = 0.7


class Dealer(Bot):
    """Pays a share of what a lot should earn, by format, and plays the card that helps its lead most.

    It ends a round when the ranking that this fixes is worth more to it than another sale.
    """

    def choose_limit(self, view: View) -> float:
        if view.is_auctioneer:
            # Buying your own lot also gives up the sale, so it breaks even at little over half its worth.
            seats = len(view.players)
            return self._worth(view) * seats / (2 * seats - 1)
        auction = view.auction
        return 0.0 if auction is None else self._worth(view) * SHARES[auction]

    def choose_price(self, view: View) -> float:
        return self._worth(view) * ASKING_SHARE

    def _worth(self, view: View) -> float:
        return estimate(view)
