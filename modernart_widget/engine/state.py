"""A game's whole state, and what each move does to it. `Game` wraps it for users."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from modernart_widget.engine import moves
from modernart_widget.engine.auctions import (
    Double,
    FixedPrice,
    NamePrice,
    OnceAround,
    Open,
    Sealed,
    start_auction,
)
from modernart_widget.engine.board import Board
from modernart_widget.engine.cards import ByArtist, Card
from modernart_widget.engine.checks import check_amount, check_card
from modernart_widget.engine.deck import Deck, deal_places
from modernart_widget.engine.errors import Refusal
from modernart_widget.engine.events import (
    Event,
    FistClosed,
    FistsOpened,
    Moved,
    Paid,
    Revealed,
    RoundStarted,
    Settled,
    Sold,
)
from modernart_widget.engine.moves import AddCard, Bid, Buy, Move, Offer, Pass, Reveal, SetPrice
from modernart_widget.engine.phase import CLOCKWISE, Hammer, Hand, Phase
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, MOST_SEATS, STEP, Rules
from modernart_widget.engine.scoring import EMPTY_ROW, award_tiles, column_sums, payouts, proceeds
from modernart_widget.engine.turns import Mystery, Over, Turn

# Events are frozen, so equal ones are made once.
_PASSED = tuple(Moved(seat, moves.PASS) for seat in range(MOST_SEATS))
_BOUGHT = tuple(Moved(seat, moves.BUY) for seat in range(MOST_SEATS))
_CLOSED = tuple(FistClosed(seat) for seat in range(MOST_SEATS))
_OFFERED = tuple(tuple(Moved(seat, offer) for offer in moves.OFFERS) for seat in range(MOST_SEATS))
_TURNS = tuple(Turn((seat,)) for seat in range(MOST_SEATS))
_paid = lru_cache(maxsize=None)(Paid)


def _moved(kind: Callable[[Any], Move]) -> tuple[Callable[[Any], Moved], ...]:
    """For each seat, what gives the event of a move of this kind, from its card or amount."""

    def by(seat: int) -> Callable[[Any], Moved]:
        return lru_cache(maxsize=None)(lambda what: Moved(seat, kind(what)))

    return tuple(map(by, range(MOST_SEATS)))


_ADDED, _BID, _PRICED = _moved(moves.add_card), _moved(moves.bid), _moved(moves.set_price)


def _replace(row: tuple[Any, ...], place: int, value: Any) -> tuple[Any, ...]:
    changed = list(row)
    changed[place] = value
    return tuple(changed)


class State:
    """Everything about a game, secrets included. Every field holds a value that is never changed.

    A move's method checks first and changes afterwards, so a refused move changes nothing.
    """

    __slots__ = ("board", "deck", "fists", "hands", "move_count", "mystery", "phase", "recent")

    def __init__(self, players: tuple[str, ...], rules: Rules, deck: Deck) -> None:
        seats = len(players)
        nothing = ((),) * seats
        balances = (rules.money,) * seats
        self.board = Board(players, rules, 0, balances, (), nothing, EMPTY_ROW, (), EMPTY_ROW, 0, ())
        self.deck = deck
        self.hands: tuple[Hand, ...] = nothing
        self.mystery: Hand = ()
        self.fists: tuple[int, ...] = (0,) * seats
        self.recent: tuple[Event, ...] = ()  # the events after board.history
        self.move_count = 0
        self.phase: Phase = Over()
        self._start_round(after=seats - 1)

    def copy(self) -> "State":
        twin = object.__new__(State)
        twin.board, twin.phase, twin.recent = self.board, self.phase, self.recent
        twin.deck, twin.hands, twin.mystery = self.deck, self.hands, self.mystery
        twin.fists, twin.move_count = self.fists, self.move_count
        return twin

    # The moves

    def offer(self, phase: Turn, seat: int, move: Offer) -> None:
        card = check_card(move, self.hands[seat])
        self.recent += (_OFFERED[seat][card._index],)
        self._put_up((card,), seat, opener=seat)

    def add_card(self, phase: Double, seat: int, move: AddCard) -> None:
        if isinstance(move.card, Card) and not phase.matches(move.card):
            raise Refusal("no-match", artist=phase.lot.cards[0].artist.label)
        card = check_card(move, self.hands[seat])
        self.recent += (_ADDED[seat](card),)
        self._put_up((*phase.lot.cards, card), seat, opener=phase.lot.opener)

    def bid_aloud(self, phase: Open | OnceAround, seat: int, move: Bid) -> None:
        amount = check_amount(move, phase.high_bid + STEP, self.board.balances[seat])
        self.recent += (_BID[seat](amount),)
        self._go_on(phase.after_bid(seat, amount))

    def pass_aloud(self, phase: Open | OnceAround | FixedPrice | Double, seat: int, move: Pass) -> None:
        self.recent += (_PASSED[seat],)
        self._go_on(phase.after_pass(seat))

    def close_fist(self, phase: Sealed, seat: int, move: Bid | Pass) -> None:
        if isinstance(move, Bid):
            self.fists = _replace(self.fists, seat, check_amount(move, STEP, self.board.balances[seat]))
        self.recent += (_CLOSED[seat],)
        following = phase.after_fist(seat, self.fists)
        if isinstance(following, Hammer):
            self.recent += (FistsOpened(self.fists),)
            self.fists = (0,) * len(self.fists)
            self._sell(following)
        else:
            self.phase = following

    def name_price(self, phase: NamePrice, seat: int, move: SetPrice) -> None:
        price = check_amount(move, 0, self.board.balances[seat])
        self.recent += (_PRICED[seat](price),)
        self.phase = phase.after_price(price)

    def buy(self, phase: FixedPrice, seat: int, move: Buy) -> None:
        if phase.price > self.board.balances[seat]:
            raise Refusal("cannot-pay", price=phase.price, money=self.board.balances[seat])
        self.recent += (_BOUGHT[seat],)
        self._sell(phase.after_buy(seat))

    def reveal(self, phase: Mystery, seat: int, move: Reveal) -> None:
        card, self.mystery = self.mystery[0], self.mystery[1:]
        self.recent += (Moved(seat, moves.REVEAL), Revealed(seat, card))
        self.board = self.board.copy()
        self.board.mystery_size -= 1
        if self._count(card) == CARDS_TO_END_ROUND:
            self._settle(ended_by=seat)
        else:
            self._give_turn(after=seat)

    def leave_mystery(self, phase: Mystery, seat: int, move: Pass) -> None:
        self.recent += (_PASSED[seat],)
        self._give_turn(after=seat)

    # What follows from them

    def _put_up(self, cards: tuple[Card, ...], seat: int, opener: int) -> None:
        """`seat` has played the last of `cards`: it ends the round, or its auction starts."""
        hand = list(self.hands[seat])
        hand.remove(cards[-1])
        self.hands = _replace(self.hands, seat, tuple(hand))
        board = self.board = self.board.copy()
        board.hand_sizes = _replace(board.hand_sizes, seat, len(hand))
        board.history += self.recent
        self.recent = ()
        if self._count(cards[-1]) == CARDS_TO_END_ROUND or not any(self.hands):
            self._settle(ended_by=seat)
        else:
            self.phase = start_auction(cards, seat, opener, board.rules, len(self.hands))

    def _count(self, card: Card) -> int:
        count = self.board.played[card._column] + 1
        self.board.played = _replace(self.board.played, card._column, count)
        return count

    def _go_on(self, following: Phase | Hammer) -> None:
        if isinstance(following, Hammer):
            self._sell(following)
        else:
            self.phase = following

    def _sell(self, hammer: Hammer) -> None:
        lot, buyer, price = hammer.lot, hammer.buyer, hammer.price
        board = self.board = self.board.copy()
        board.galleries = _replace(board.galleries, buyer, board.galleries[buyer] + lot.cards)
        self.recent += (Sold(lot.cards, lot.auction, lot.auctioneer, buyer, price),)
        for seller, amount in proceeds(lot, price, board.rules):
            self._pay(buyer, None if seller == buyer else seller, amount)
        if self.mystery:
            self.phase = Mystery((lot.auctioneer,))
        else:
            self._give_turn(after=lot.auctioneer)

    def _pay(self, payer: int | None, payee: int | None, amount: int) -> None:
        if not amount:
            return
        balances = list(self.board.balances)
        if payer is not None:
            balances[payer] -= amount
        if payee is not None:
            balances[payee] += amount
        self.board.balances = tuple(balances)
        self.recent += (_paid(payer, payee, amount),)

    def _give_turn(self, after: int) -> None:
        """A player with no cards is skipped."""
        for seat in CLOCKWISE[len(self.hands)][after]:
            if self.hands[seat]:
                self.phase = _TURNS[seat]
                return

    def _settle(self, ended_by: int) -> None:
        board = self.board
        tiles, pays = award_tiles(board.played), payouts(board.played, board.columns)
        self.recent += (Settled(board.round, ByArtist(board.played), ByArtist(tiles)),)
        for seat, gallery in enumerate(board.galleries):
            self._pay(None, seat, sum([pays[card._column] for card in gallery]))
        board.tableau += (tiles,)
        board.columns = column_sums(board.tableau)
        board.played = EMPTY_ROW
        board.galleries = ((),) * len(self.hands)
        if board.round == board.rules.rounds:
            self.phase = Over()
        else:
            self._start_round(after=ended_by)

    def _start_round(self, after: int) -> None:
        board = self.board
        places = deal_places(board.rules, len(self.hands))[board.round]
        dealt = [self.deck[block.start : block.stop] for block in places]
        self.hands = tuple([hand + new for hand, new in zip(self.hands, dealt, strict=False)])
        if board.rules.mystery_hand:
            self.mystery += dealt[-1]
        board.round += 1
        board.hand_sizes = tuple(map(len, self.hands))
        board.mystery_size = len(self.mystery)
        if any(self.hands):
            self.recent += (RoundStarted(board.round),)
            self._give_turn(after)
        else:  # only round 4 deals nothing, so this empty row is the last
            self._settle(ended_by=after)


# Which method answers which move in which phase. Any other move is wrong there.
ANSWERS: dict[type[Phase], dict[type[Move], Callable[[State, Any, int, Any], None]]] = {
    Turn: {Offer: State.offer},
    Open: {Bid: State.bid_aloud, Pass: State.pass_aloud},
    OnceAround: {Bid: State.bid_aloud, Pass: State.pass_aloud},
    Sealed: {Bid: State.close_fist, Pass: State.close_fist},
    NamePrice: {SetPrice: State.name_price},
    FixedPrice: {Buy: State.buy, Pass: State.pass_aloud},
    Double: {AddCard: State.add_card, Pass: State.pass_aloud},
    Mystery: {Reveal: State.reveal, Pass: State.leave_mystery},
    Over: {},
}
