"""What a player can do. Making a move checks nothing; playing it does."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import overload

from modernart_widget.engine.cards import CARDS, Card, find_card
from modernart_widget.engine.rules import STEP, whole_number


@dataclass(frozen=True, slots=True)
class Move:
    """The base of the seven moves."""


@dataclass(frozen=True, slots=True, init=False, repr=False)
class CardMove(Move):
    card: Card

    def __init__(self, card: Card | str) -> None:
        object.__setattr__(self, "card", find_card(card) or card)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.card.id if isinstance(self.card, Card) else self.card!r})"


@dataclass(frozen=True, slots=True, repr=False)
class AmountMove(Move):
    amount: int

    def __repr__(self) -> str:
        amount = whole_number(self.amount)
        return f"{type(self).__name__}({repr(self.amount) if amount is None else format(amount, '_')})"


class Offer(CardMove):
    """Put a card from your hand up for auction."""

    __slots__ = ()


class AddCard(CardMove):
    """Add the second card to a double."""

    __slots__ = ()


class Bid(AmountMove):
    """Bid an amount in an open, once-around or sealed auction."""

    __slots__ = ()


class SetPrice(AmountMove):
    """Name the price in a fixed-price auction."""

    __slots__ = ()


class Buy(Move):
    """Accept the fixed price."""

    __slots__ = ()


class Pass(Move):
    """Decline: no bid, an empty fist, no purchase, no second card, no mystery card."""

    __slots__ = ()


class Reveal(Move):
    """Turn up the oldest card of the mystery hand."""

    __slots__ = ()


PASS, BUY, REVEAL = Pass(), Buy(), Reveal()

# The words of a saved game.
VERBS: dict[type[Move], str] = {
    Offer: "offer",
    AddCard: "add",
    Bid: "bid",
    SetPrice: "price",
    Buy: "buy",
    Pass: "pass",
    Reveal: "reveal",
}
KINDS = {verb: kind for kind, verb in VERBS.items()}

# Looking a move up is several times quicker than making a frozen one. Give these real cards and ints only.
offer = lru_cache(maxsize=None)(Offer)
add_card = lru_cache(maxsize=None)(AddCard)
bid = lru_cache(maxsize=None)(Bid)
set_price = lru_cache(maxsize=None)(SetPrice)
OFFERS = tuple(map(offer, CARDS))  # by a card's place in CARDS, which is quicker still


class AmountMoves(Sequence[Move]):
    """A pass and every bid between two amounts, or every price, without building them."""

    __slots__ = ("_kind", "_length", "_lowest", "_passes")

    def __init__(self, kind: type[AmountMove], lowest: int, highest: int) -> None:
        self._kind = kind
        self._lowest = lowest
        self._passes = passes = 1 if kind is Bid else 0
        self._length = passes if highest < lowest else passes + (highest - lowest) // STEP + 1

    @property
    def _amounts(self) -> range:
        return range(self._lowest, self._lowest + (self._length - self._passes) * STEP, STEP)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if type(index) is not int or not 0 <= index < self._length:
            if isinstance(index, slice):
                return tuple(self[place] for place in range(self._length)[index])
            if not -self._length <= operator.index(index) < self._length:
                raise IndexError(f"There are only {self._length} legal moves.")
            index = operator.index(index) % self._length
        if self._passes:
            return bid(self._lowest + (index - 1) * STEP) if index else PASS
        return set_price(self._lowest + index * STEP)

    def __iter__(self) -> Iterator[Move]:
        if self._passes:
            yield PASS
        yield from map(bid if self._passes else set_price, self._amounts)

    def __contains__(self, move: object) -> bool:
        if isinstance(move, self._kind):
            amount = whole_number(move.amount)
            return amount is not None and amount in self._amounts
        return bool(self._passes) and isinstance(move, Pass)

    def index(self, move: object, start: int = 0, stop: int | None = None) -> int:
        if move in self:
            place = self._passes + self._amounts.index(move.amount) if isinstance(move, AmountMove) else 0
            if place in range(self._length)[start:stop]:
                return place
        raise ValueError(f"{move!r} is not among the legal moves.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type, tuple[type[AmountMove], int, int]]:
        return AmountMoves, (self._kind, self._amounts.start, self._amounts.stop - 1)

    def __repr__(self) -> str:
        if self._length <= 4:
            return repr(tuple(self))
        return f"({self[0]!r}, {self[1]!r}, …, {self[-1]!r})"
