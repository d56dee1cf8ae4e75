"""What a game has wherever it is played: seats, standing orders, tokens and the open auction's call."""

import itertools
from collections.abc import Callable, Sequence

from modernart_widget.engine.events import FistClosed, Moved
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import PASS, Move
from modernart_widget.engine.view import View
from modernart_widget.table.client import TableClient
from modernart_widget.table.options import Options
from modernart_widget.table.orders import Orders
from modernart_widget.table.seats import Occupant, Seating
from modernart_widget.table.snapshots import coaching, history
from modernart_widget.table.snapshots.board import public_board
from modernart_widget.table.timing import Countdown
from modernart_widget.wire.clock import Timer
from modernart_widget.wire.table_snapshots import Board, Hint, Settlement

epochs = itertools.count()


class Playing:
    """Players' intents and the snapshot need only this. Who waits for whom is the subclass's to say."""

    def __init__(
        self, game: Game, occupants: Sequence[Occupant], options: Options, timer: Callable[[], Timer]
    ) -> None:
        self.game, self.options = game, options
        self.seating = Seating.of(game, occupants)
        self.orders = Orders()
        self.timer = timer()  # until the next move of a bot or an order
        self.countdown = Countdown(timer(), self._count_out, self._count_unseen)
        self.epoch = next(epochs)  # changes with each undo
        self._board: tuple[object, Board] | None = None
        self._settlement: tuple[object, Settlement] | None = None

    # What all clients share is drawn once

    def public_board(self) -> Board:
        position = self.game._branch, self.game._move_count, self.game.players
        if self._board is None or self._board[0] != position:
            self._board = position, public_board(self.game.view(None))
        return self._board[1]

    def settlement_of(self, round: int) -> Settlement:
        subject = self.game._branch, round
        if self._settlement is None or self._settlement[0] != subject:
            self._settlement = subject, history.settlement(self.game.view(None), round)
        return self._settlement[1]

    # What a client has

    def people(self, client: TableClient) -> tuple[int, ...]:
        """The seats that this client plays now."""
        return tuple(seat for seat in self.seating.people if seat in client.seats)

    def view(self, client: TableClient) -> View:
        """That of the seat on this client's screen."""
        return self.game.view(client.curtain.seat)

    def settlement(self, client: TableClient) -> int | None:
        """The round whose settlement is on this client's screen."""
        return client.settlement

    def shows_hands(self, client: TableClient) -> bool:
        return self.options.open_hands and client.manages

    def shows_hint(self, client: TableClient) -> bool:
        seat = client.curtain.seat
        if client.hint_for is None or seat not in self.game.to_act or not self.options.hints:
            return False
        return client.hint_for == (seat, self.token(seat))

    def hint(self, client: TableClient) -> Hint | None:
        return coaching.hint(self.view(client)) if self.shows_hint(client) else None

    def token(self, seat: int) -> str:
        """Changes with this seat's move, a new lot or phase, or an undo; not with other players' bids."""
        view = self.game.view(None)
        own = sum(isinstance(event, Moved | FistClosed) and event.seat == seat for event in view._recent)
        return f"{self.epoch}/{len(view._board.history)}/{type(view._phase).__name__}/{own}"

    def cannot_add(self) -> int | None:
        """The person who has no card to add, if the table passes for them."""
        return None

    # Moves

    def play(self, seat: int, move: Move) -> None:
        """A legal move that a person chose."""
        raise NotImplementedError

    def play_for(self, seat: int, move: Move) -> None:
        """A legal move that is made for a person."""
        raise NotImplementedError

    def give_time(self) -> None:
        """Somebody is making up a bid."""
        raise NotImplementedError

    def give_order(self, seat: int, limit: int | None) -> None:
        self.orders.give(seat, limit)
        if seat in self.game.to_act and self._follows_order(seat):
            self.play(seat, self.orders.move_of(seat, self.game))

    def pass_for(self, people: Sequence[int], *, decided: bool) -> None:
        """One undo takes back all these passes: at most the first counts as a decision."""
        silent = [seat for seat in self.game.to_act if seat in people and not self.orders.limits.get(seat)]
        for place, seat in enumerate(silent):
            if seat in self.game.to_act:
                (self.play if decided and place == 0 else self.play_for)(seat, PASS)

    def _follows_order(self, seat: int) -> bool:
        return seat in self.orders.limits

    def _count_out(self) -> None:
        raise NotImplementedError

    def _count_unseen(self) -> None:
        """The countdown is over, and no view has said that it saw it."""
        raise NotImplementedError
