"""The advice on a lot that is on sale: what to do, and the one reason that matters."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.coach.guidance import Guidance, least_price, price_of, refuses_a_price
from modernart_widget.bots.coach.wording import Sentence, say
from modernart_widget.bots.expert import Expert
from modernart_widget.bots.expert.networks import trained
from modernart_widget.bots.expert.position import ME, Array
from modernart_widget.bots.expert.thinking import Appraisal, appraise, otherwise_to
from modernart_widget.bots.expert.winning import IN_MONEY
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.moves import PASS, Bid, Buy, SetPrice
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

# A limit that is this close to the payout needs no explaining: as a share of it, or as an amount.
_FAIR_BELOW, _FAIR_ABOVE, _FAIR_AMOUNT = 0.15, 0.07, 2 * STEP
_UNLIKELY, _ALMOST_SURE = 0.3, 0.85
_LEAST_PART = 1 / 3  # of the gap between the two, for a cause to be named
_AMPLE_CASH = 6  # enough for so many such lots


class LotCoach(NamedTuple):
    view: View
    guidance: Guidance
    expert: Expert
    payout: int  # on average

    @property
    def appraisal(self) -> Appraisal:
        return self.expert._appraisal(self.view)

    @property
    def limit(self) -> int:
        return self.guidance.limit or 0

    def action(self) -> Sentence:
        view, move = self.view, self.guidance.move
        match move:
            case None:
                return say("wait")
            case SetPrice():
                return say("ask", amount=move.amount)
            case Buy():
                return say("buy", price=least_price(view))
            case Bid() if view.auction is not Auction.OPEN:
                return say("bid", amount=move.amount)
            case Bid():
                return self._open_bid(move.amount)
        return say("empty-fist" if view.auction is Auction.SEALED else "pass")

    def _open_bid(self, amount: int) -> Sentence:
        """If the limit would be another with another leader, it says so."""
        limits = self.appraisal.plan.limits[0, 1 : len(self.view.players)]
        is_last = amount == self.limit
        if self.view.high_bidder is None:
            key = "bid" if is_last else "bid.roughly"
        elif limits.min() < limits.max():
            key = "bid.last-against" if is_last else "bid.against"
        else:
            key = "bid.last" if is_last else "bid.up-to"
        return say(key, amount=amount, limit=self.limit)

    def reason(self) -> Sentence:
        view, move, payout, price = self.view, self.guidance.move, self.payout, least_price(self.view)
        is_sealed = view.auction is Auction.SEALED
        if isinstance(move, SetPrice):
            return self._gamble(move.amount)
        if move == PASS:
            if not (is_sealed or refuses_a_price(view)):
                return say("why.free")
            if price > view.money:
                return say("why.too-poor", price=price, money=view.money)
            if is_sealed and self.limit and self._chance_of_reaching(self.limit) > _ALMOST_SURE:
                return say("why.hopeless", limit=self.limit)
            if price > payout:
                return say("why.too-dear", price=price, payout=payout) if payout else say("why.worthless")
        if isinstance(move, Buy) and price < payout:
            return say("why.bargain", payout=payout, gain=payout - price)
        if isinstance(move, Bid) and view.auction is not Auction.OPEN and move.amount < payout:
            if view.is_auctioneer and not is_sealed:
                return say("why.last-word", payout=payout, price=view.high_bid)
            if self._is_fair() or self.limit > payout or move.amount < self.limit == view.money:
                return self._margin(move.amount)
        return self._why_this_limit()

    def _is_fair(self) -> bool:
        if price_of(self.view, self.guidance.move) > self.payout:
            return False
        share = _FAIR_BELOW if self.limit < self.payout else _FAIR_ABOVE
        return abs(self.limit - self.payout) <= max(share * self.payout, _FAIR_AMOUNT)

    def _chance_of_reaching(self, price: int) -> float:
        """That a rival who is still to speak would pay this much."""
        return float(self.appraisal.competition.above(np.array([[price // STEP - 1]], np.float32))[0, 0])

    def _gamble(self, price: int) -> Sentence:
        view, payout = self.view, self.payout
        if not price:
            return say("why.give-away", payout=payout) if view.money else say("why.no-money")
        if all(money < price for seat, money in enumerate(view.balances) if seat != view.seat):
            return say("why.out-of-reach", payout=payout)
        chance = _percent(self._chance_of_reaching(price))
        return say("why.gamble" if price >= payout else "why.safe-price", chance=chance, payout=payout)

    def _margin(self, bid: int) -> Sentence:
        """For a bid that cannot be raised later. A tie between fists is taken as an even chance."""
        if self.appraisal.competition.richest[0] * STEP < bid:
            return say("why.unbeatable", payout=self.payout)
        beaten = self._chance_of_reaching(bid + STEP)
        if self.view.auction is Auction.SEALED:
            beaten = (beaten + self._chance_of_reaching(bid)) / 2
        if beaten > _ALMOST_SURE:
            is_broke = self.limit == self.view.money < self.payout
            return self._why_this_limit() if is_broke else say("why.long-shot", payout=self.payout)
        return say("why.margin" if beaten < _UNLIKELY else "why.margin-maybe", payout=self.payout)

    def _why_this_limit(self) -> Sentence:
        """The largest of the causes that take the limit away from the payout."""
        facts = {"payout": self.payout, "limit": self.limit}
        if self.limit == self.view.money < self.payout:
            return say("why.all-you-have", **facts)
        if self._is_fair():
            is_thin = self.guidance.move == PASS and refuses_a_price(self.view)
            return say("why.thin" if is_thin else "why.fair", price=least_price(self.view), **facts)
        gap = self.limit - self.payout
        causes = self._raising() if gap > 0 else self._lowering()
        cause = max(causes, key=causes.__getitem__)
        if causes[cause] < _LEAST_PART * abs(gap):
            cause = "more-later" if gap > 0 else "less-later"
        key = "why.higher" if gap > 0 else "why.lower" if self.limit else "why.nothing"
        return say(key, **facts)._replace(cause=say(f"cause.{cause}"))

    def _lowering(self) -> dict[str, float]:
        """By how much each cause lowers the limit."""
        view, payout, slope = self.view, self.payout, self.appraisal.stakes.slope[0]
        if view.is_auctioneer:
            return {"own-lot": payout / 2}
        seller = ((view.auctioneer or 0) - (view.seat or 0)) % len(view.players)
        threat = max(float(slope[seller]), 0)  # the auctioneer's part in the threat to my lead
        is_short = view.money < _AMPLE_CASH * payout and sum(view.hand_sizes) > 1
        return {
            "bank": self._chance_that_the_seller_buys(seller) * payout * threat / (1 + 2 * threat),
            "cash": is_short * payout * (1 + (1 + threat) / float(slope[ME])),
            "feeds": -self._push(),
            "risk": -self._for_the_gamble(),
            "unbacked": payout - STEP * float(self.appraisal.stakes.payout[0]),
        }

    def _raising(self) -> dict[str, float]:
        return {
            "push-own" if self.view.is_auctioneer else "push": self._push(),
            "backed": STEP * float(self.appraisal.stakes.payout[0]) - self.payout,
            "gamble": self._for_the_gamble(),
        }

    def _for_the_gamble(self) -> float:
        """How much more Expert would pay to win the game than to have the most money on average."""
        in_money = appraise(trained(), self.view, self.expert._read(self.view), IN_MONEY)
        return self.appraisal.limit(self.view) - in_money.limit(self.view)

    def _chance_that_the_seller_buys(self, seller: int) -> float:
        """If I do not."""
        view = self.view
        if view.decision == "buy":
            return 1 - self._chance_of_reaching(least_price(view))
        if view.high_bidder is None:
            return float(self.appraisal.competition.holder[0, seller])
        return float(otherwise_to(view) == seller)

    def _push(self) -> float:
        """How far beyond the break-even Expert stays in an open auction, for the sake of the price."""
        if self.view.auction is not Auction.OPEN or self.view.high_bidder in (None, self.view.seat):
            return 0.0
        break_even: Array = self.appraisal.stakes.break_even()[0, otherwise_to(self.view)]
        return self.limit - STEP * max(float(break_even), 0)


def _percent(chance: float) -> int:
    """In steps of five, and never quite sure: the forecast is no finer."""
    return min(max(5 * round(20 * chance), 5), 95)
