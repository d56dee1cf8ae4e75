"""What lies open on the table."""

from dataclasses import dataclass

from modernart_widget.engine.cards import Card
from modernart_widget.engine.events import Event
from modernart_widget.engine.rules import Rules
from modernart_widget.engine.scoring import Row


@dataclass(slots=True)
class Board:
    """The public state that bids leave alone. Views share it, so the game changes only a fresh copy."""

    players: tuple[str, ...]
    rules: Rules
    round: int
    balances: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    galleries: tuple[tuple[Card, ...], ...]
    played: Row
    tableau: tuple[Row, ...]
    columns: Row  # the tableau's sums
    mystery_size: int
    # The events up to the last card offered. Later ones are kept apart, so that a bid copies only a few.
    history: tuple[Event, ...]

    def copy(self) -> "Board":
        return Board(
            self.players,
            self.rules,
            self.round,
            self.balances,
            self.hand_sizes,
            self.galleries,
            self.played,
            self.tableau,
            self.columns,
            self.mystery_size,
            self.history,
        )
