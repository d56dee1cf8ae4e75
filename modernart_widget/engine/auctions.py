"""The five auctions. Each says who is asked, what they may do, and what follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from modernart_widget.engine.cards import Auction, Card
from modernart_widget.engine.moves import BUY, PASS, AmountMoves, Bid, Move, SetPrice, add_card
from modernart_widget.engine.phase import CLOCKWISE, EVERYONE_ELSE, Hammer, Hand, Lot, Phase, Seats, without
from modernart_widget.engine.rules import STEP, Rules

_DOUBLE = Auction.DOUBLE


@dataclass(slots=True)
class AloudAuction(Phase):
    """What the two auctions with spoken bids share: each bid tops the last."""

    decision = "bid"
    expected = "Bid(amount) or Pass()"

    lot: Lot
    to_act: Seats
    high_bid: int
    high_bidder: int | None

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        return AmountMoves(Bid, self.high_bid + STEP, money)

    def after_bid(self, seat: int, amount: int) -> Phase | Hammer:
        raise NotImplementedError

    def after_pass(self, seat: int) -> Phase | Hammer:
        raise NotImplementedError

    def hammer(self) -> Hammer:
        """With no bid, the auctioneer gets the lot for nothing."""
        buyer = self.lot.auctioneer if self.high_bidder is None else self.high_bidder
        return Hammer(self.lot, buyer, self.high_bid)


@dataclass(slots=True)
class Open(AloudAuction):
    """Anyone but the leader may bid, in any order. Sold when everyone else has passed since the last bid."""

    def after_bid(self, seat: int, amount: int) -> Phase:
        return Open(self.lot, EVERYONE_ELSE[len(self.lot.clockwise)][seat], amount, seat)

    def after_pass(self, seat: int) -> Phase | Hammer:
        if still_in := without(self.to_act, seat):
            return Open(self.lot, still_in, self.high_bid, self.high_bidder)
        return self.hammer()


@dataclass(slots=True)
class OnceAround(AloudAuction):
    """Each player bids higher or passes, once. The auctioneer is last."""

    to_come: Seats

    def after_bid(self, seat: int, amount: int) -> Phase | Hammer:
        if self.to_come:
            return OnceAround(self.lot, self.to_come[:1], amount, seat, self.to_come[1:])
        return Hammer(self.lot, seat, amount)

    def after_pass(self, seat: int) -> Phase | Hammer:
        if self.to_come:
            return OnceAround(self.lot, self.to_come[:1], self.high_bid, self.high_bidder, self.to_come[1:])
        return self.hammer()


@dataclass(slots=True)
class Sealed(Phase):
    """Everyone bids in secret, in any order. The game keeps the fists, which no view may hold."""

    decision = "bid"
    expected = "Bid(amount) or Pass()"

    lot: Lot
    to_act: Seats

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        return AmountMoves(Bid, STEP, money)

    def after_fist(self, seat: int, fists: Sequence[int]) -> Phase | Hammer:
        if waiting := without(self.to_act, seat):
            return Sealed(self.lot, waiting)
        # A tie goes to the auctioneer, else to the nearest clockwise: max keeps the first it meets.
        buyer = max((self.lot.auctioneer, *self.lot.clockwise), key=fists.__getitem__)
        return Hammer(self.lot, buyer, fists[buyer])


@dataclass(slots=True)
class NamePrice(Phase):
    """A fixed-price auction starts with the auctioneer naming a price that they could pay."""

    decision = "price"
    expected = "SetPrice(amount)"

    lot: Lot
    to_act: Seats

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        return AmountMoves(SetPrice, 0, money)

    def after_price(self, price: int) -> Phase:
        return FixedPrice(self.lot, self.lot.clockwise[:1], price, self.lot.clockwise[1:-1])


@dataclass(slots=True)
class FixedPrice(Phase):
    """The others are asked clockwise, and the first to accept buys. If none does, the auctioneer must."""

    decision = "buy"
    expected = "Buy() or Pass()"

    lot: Lot
    to_act: Seats
    price: int
    to_come: Seats

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        return (PASS, BUY) if self.price <= money else (PASS,)

    def after_buy(self, seat: int) -> Hammer:
        return Hammer(self.lot, seat, self.price)

    def after_pass(self, seat: int) -> Phase | Hammer:
        if self.to_come:
            return FixedPrice(self.lot, self.to_come[:1], self.price, self.to_come[1:])
        return Hammer(self.lot, self.lot.auctioneer, self.price)


@dataclass(slots=True)
class Double(Phase):
    """The auctioneer, then the others clockwise, may add a second card. If nobody does, the first is free."""

    decision = "add"
    expected = "AddCard(card) or Pass()"

    lot: Lot
    to_act: Seats
    to_come: Seats

    def matches(self, card: Card) -> bool:
        return card.artist is self.lot.cards[0].artist and card.auction is not _DOUBLE

    def legal_moves(self, hand: Hand, money: int) -> Sequence[Move]:
        artist = self.lot.cards[0].artist
        return (PASS, *[add_card(card) for card in hand if card.artist is artist and self.matches(card)])

    def after_pass(self, seat: int) -> Phase | Hammer:
        if self.to_come:
            return Double(self.lot, self.to_come[:1], self.to_come[1:])
        return Hammer(self.lot, self.lot.auctioneer, 0)


def once_around_order(clockwise: Seats, rules: Rules) -> Seats:
    """Blitz starts at the auctioneer's right, classic at the left."""
    return (*clockwise[-2::-1], clockwise[-1]) if rules.edition == "blitz" else clockwise


def start_auction(cards: tuple[Card, ...], auctioneer: int, opener: int, rules: Rules, seats: int) -> Phase:
    """The last card played sets the type, and whoever played it is the auctioneer."""
    auction = cards[-1].auction
    if rules.auction and auction is not _DOUBLE:
        auction = rules.auction
    clockwise = CLOCKWISE[seats][auctioneer]
    lot = Lot(cards, auction, auctioneer, opener, clockwise)
    match auction:
        case "open":
            return Open(lot, clockwise, 0, None)
        case "once-around":
            order = once_around_order(clockwise, rules)
            return OnceAround(lot, order[:1], 0, None, order[1:])
        case "sealed":
            return Sealed(lot, clockwise)
        case "fixed-price":
            return NamePrice(lot, (auctioneer,))
        case _:
            return Double(lot, (auctioneer,), clockwise[:-1])
