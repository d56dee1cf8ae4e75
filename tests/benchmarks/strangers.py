"""Opponents that Expert never trained against, and bots that are built to exploit it."""

import modernart_widget as ma
from modernart_widget.bots import Dealer, Expert, estimate
from tests.benchmarks.baseline import Baseline


class Follower(ma.Bot):
    """Pays a little over what the artist last fetched."""

    def choose_limit(self, view):
        sales = [e for e in view.events if isinstance(e, ma.events.Sold) and e.lot[0].artist == view.artist]
        usual = (
            sales[-1].price / len(sales[-1].lot) * len(view.lot) + 2_000 if sales else 0.7 * estimate(view)
        )
        return min(usual, 1.1 * estimate(view)) / (2 if view.is_auctioneer else 1)


class Spoiler(Baseline):
    """A sampler that will not feed the richest player, and outbids that player out of spite."""

    def choose_limit(self, view):
        richest = max(range(len(view.players)), key=view.balances.__getitem__)
        if view.is_auctioneer or richest == view.seat:
            return super().choose_limit(view)
        return self.worth(view) * (0.6 if view.auctioneer == richest else 1.0)


class Theorist(Baseline):
    """A sampler with the break-even prices of theory, which shades its secret bids."""

    def choose_limit(self, view):
        seats = len(view.players)
        if view.is_auctioneer:
            return self.worth(view) * seats / (2 * seats - 1)
        if view.auction == "open" and view.high_bidder not in (None, view.auctioneer):
            return self.worth(view) * 0.95
        return self.worth(view) * seats / (seats + 1)

    def choose_price(self, view):
        return 0.78 * self.worth(view)


class Plain(Baseline):
    """The baseline with small changes: keener on its own lot, a shaded fist, and the least raise."""

    def choose_limit(self, view):
        return self.share * self.worth(view) * (0.62 if view.is_auctioneer else 1)

    def choose_sealed_bid(self, view):
        return 0.92 * self.choose_limit(view)

    def act(self, view):
        move = super().act(view)
        return ma.Bid(view.high_bid + 1_000) if isinstance(move, ma.Bid) and view.auction == "open" else move


class TwoFaced(Dealer):
    """Teaches Expert one price level while lots are cheap, and switches to another when they are dear."""

    def __init__(self, early=0.5, late=1.1):
        super().__init__()
        self.early, self.late = early, late

    def _worth(self, view):
        return estimate(view) * (self.early if view.round <= 2 else self.late)


class Sniper(Dealer):
    """Looks timid wherever bids are seen to climb, and bids up in secret, or the other way round."""

    def __init__(self, aloud=0.6, secret=1.2):
        super().__init__()
        self.aloud, self.secret = aloud, secret

    def _worth(self, view):
        return estimate(view) * (self.secret if view.auction in ("sealed", "once-around") else self.aloud)


class Gouger(Dealer):
    """Asks high prices, and bids its own lots up, counting on Expert to pay."""

    def __init__(self, asking=0.9, shill=0.85):
        super().__init__()
        self.asking, self.shill = asking, shill

    def choose_price(self, view):
        return self.asking * estimate(view)

    def choose_limit(self, view):
        if view.is_auctioneer and view.auction == "open":
            return self.shill * estimate(view)
        return super().choose_limit(view)


class Tuned(Baseline):
    """A sampler with the shares that `python -m training.exploit` found best against the frozen Expert."""

    def choose_limit(self, view):
        share = {"open": 0.78, "once-around": 0.66, "sealed": 0.72, "fixed-price": 1.0}[view.auction]
        return self.worth(view) * share * (0.58 if view.is_auctioneer else 1) * self.holding_back(view)

    def choose_price(self, view):
        return self.worth(view) * 0.81 * self.holding_back(view)

    def holding_back(self, view):
        return 0.78 if view.round <= 2 else 1


class Scaled(Expert):
    """Expert itself, paying a fixed share of what it would."""

    def __init__(self, share):
        super().__init__()
        self.share = share

    def choose_limit(self, view):
        return self.share * super().choose_limit(view)


class Beginner(ma.Bot):
    """A stand-in for a first game: it trusts today's ranking, bids by feel, and plays any card."""

    def choose_limit(self, view):
        return view.lot_value * self.rng.uniform(0.3, 0.8)

    def choose_offer(self, view):
        return self.rng.choice(view.hand)
