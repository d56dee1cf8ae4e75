"""What one seat may know."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from modernart_widget.engine.board import Board
from modernart_widget.engine.cards import CARDS, Artist, Auction, ByArtist, Card, count_by_artist
from modernart_widget.engine.events import Event
from modernart_widget.engine.history import cards_shown
from modernart_widget.engine.moves import Move
from modernart_widget.engine.phase import Hand, Phase
from modernart_widget.engine.rules import Rules
from modernart_widget.engine.scoring import payouts

if TYPE_CHECKING:
    from modernart_widget.engine.game import Game


class View:
    """A snapshot of what one seat may know, from `game.view(seat)`. It is all that a bot gets.

    It holds the public state and this seat's own secrets, and has no path back to the game.
    """

    __slots__ = ("_board", "_fist", "_hand", "_phase", "_recent", "_seat")

    def __init__(
        self, seat: int | None, board: Board, phase: Phase, recent: tuple[Event, ...], hand: Hand, fist: int
    ) -> None:
        self._seat = seat
        self._board = board
        self._phase = phase
        self._recent = recent
        self._hand = hand
        self._fist = fist

    @property
    def seat(self) -> int | None:
        """Whose view this is; None for a spectator."""
        return self._seat

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return self._board.players

    @property
    def rules(self) -> Rules:
        """The edition and its options."""
        return self._board.rules

    @property
    def round(self) -> int:
        """1 to 4."""
        return self._board.round

    @property
    def decision(self) -> str | None:
        """What this seat is asked: "offer", "add", "bid", "price", "buy", "reveal", or None."""
        return self._phase.decision if self._seat in self._phase.to_act else None

    @property
    def legal_moves(self) -> Sequence[Move]:
        """All that this seat may do now."""
        if self._seat is None or self._seat not in self._phase.to_act:
            return ()
        return self._phase.legal_moves(self._hand, self._board.balances[self._seat])

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, in the order that they were dealt."""
        return self._hand

    @property
    def money(self) -> int:
        """This seat's money. A spectator has 0."""
        return 0 if self._seat is None else self._board.balances[self._seat]

    @property
    def in_hand(self) -> Mapping[Artist, int]:
        """This seat's cards, counted by artist."""
        return count_by_artist(self._hand)

    @property
    def owned(self) -> Mapping[Artist, int]:
        """The paintings that this seat has bought this round, counted by artist."""
        return count_by_artist(() if self._seat is None else self._board.galleries[self._seat])

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._board.hand_sizes

    @property
    def galleries(self) -> tuple[tuple[Card, ...], ...]:
        """The paintings that each seat has bought this round."""
        return self._board.galleries

    @property
    def balances(self) -> tuple[int, ...]:
        """Everyone's money, as counted from the public payments."""
        return self._board.balances

    @property
    def played(self) -> Mapping[Artist, int]:
        """This round's cards by artist, the lot included."""
        return ByArtist(self._board.played)

    @property
    def tableau(self) -> tuple[Mapping[Artist, int], ...]:
        """A row of tiles for each settled round."""
        return tuple(map(ByArtist, self._board.tableau))

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened in public."""
        return self._board.history + self._recent

    @property
    def lot(self) -> tuple[Card, ...]:
        """The card or two on sale; () between sales."""
        lot = self._phase.lot
        return lot.cards if lot else ()

    @property
    def artist(self) -> Artist | None:
        """Who painted the lot."""
        lot = self._phase.lot
        return lot.cards[0].artist if lot else None

    @property
    def auction(self) -> Auction | None:
        """The auction type in force; "double" while a second card is sought."""
        lot = self._phase.lot
        return lot.auction if lot else None

    @property
    def auctioneer(self) -> int | None:
        """The seat that is selling the lot."""
        lot = self._phase.lot
        return lot.auctioneer if lot else None

    @property
    def is_auctioneer(self) -> bool:
        """Whether this seat is selling the lot."""
        lot = self._phase.lot
        return lot is not None and lot.auctioneer == self._seat

    @property
    def high_bid(self) -> int:
        """The bid that stands in an open or once-around auction, else 0."""
        return self._phase.high_bid

    @property
    def high_bidder(self) -> int | None:
        """The seat that made `high_bid`."""
        return self._phase.high_bidder

    @property
    def price(self) -> int | None:
        """The fixed price, once it is named."""
        return self._phase.price

    @property
    def values(self) -> Mapping[Artist, int]:
        """What a painting by each artist would pay if the round ended now."""
        return ByArtist(payouts(self._board.played, self._board.columns))

    @property
    def lot_value(self) -> int:
        """What the whole lot would pay if the round ended now."""
        lot = self._phase.lot
        if lot is None:
            return 0
        return len(lot.cards) * payouts(self._board.played, self._board.columns)[lot.cards[0]._column]

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has not seen, in tableau order."""
        seen = {card for _, card in cards_shown(self.events)}.union(self._hand)
        return tuple([card for card in CARDS if card not in seen])

    def sample(self, rng: Any = None) -> "Game":
        """A whole game that agrees with this view, with all that the seat cannot see drawn at random.

        `rng` is a `random.Random`, a NumPy generator, a seed, or None for a fresh draw.
        """
        from modernart_widget.engine.sampling import sample_game

        return sample_game(self, rng)

    def _key(self) -> tuple[object, ...]:
        return self._seat, self.players, self.rules, self._hand, self._fist, self.events

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type["View"], tuple[object, ...]]:
        return View, (self._seat, self._board, self._phase, self._recent, self._hand, self._fist)

    def __repr__(self) -> str:
        parts = ["a spectator" if self._seat is None else self.players[self._seat], f"round {self.round}"]
        if self._seat is not None:
            parts += [f"{len(self._hand)} cards", f"money {self.money:,}"]
        if self.lot:
            parts.append(f"lot {' + '.join(map(str, self.lot))}")
        if self.high_bid:
            parts.append(f"high bid {self.high_bid:,}")
        if self.price is not None:
            parts.append(f"price {self.price:,}")
        if self.decision:
            parts.append(f"decision {self.decision!r}")
        return f"<View of {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        from modernart_widget.art.static import view_html

        return view_html(self)
