"""A game of Modern Art."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from modernart_widget._files import StrPath
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.engine import record
from modernart_widget.engine.auctions import Open, Sealed
from modernart_widget.engine.cards import Artist, ByArtist, Card
from modernart_widget.engine.checks import describe
from modernart_widget.engine.deck import Cards, Deck, Hands, given_deck, shuffled_deck, stacked_deck
from modernart_widget.engine.errors import IllegalMove, Refusal
from modernart_widget.engine.events import Event
from modernart_widget.engine.history import moves_made
from modernart_widget.engine.moves import VERBS, Move
from modernart_widget.engine.players import seat_names
from modernart_widget.engine.rules import Rules, as_rules, whole_number
from modernart_widget.engine.state import ANSWERS, State
from modernart_widget.engine.view import View

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Game:
    """A game with all its secrets. Every move goes through `play`, which checks it.

    players: a count from 3 to 5, or a list of names.
    rules: "blitz", "classic" or a `Rules`.
    seed: the same seed gives the same deal.
    deck: all 70 cards, top first, in place of a shuffle.
    hands: cards for the first deal, as a list by seat or a dict by seat or name. The rest is shuffled.
    """

    __slots__ = ("__weakref__", "_bots", "_state", "_table", "_watchers")

    @checks_keywords
    def __init__(
        self,
        players: int | Iterable[str],
        *,
        rules: Rules | str = "blitz",
        seed: int | None = None,
        deck: Cards | None = None,
        hands: Hands | None = None,
    ) -> None:
        rules = as_rules(rules)
        names = seat_names(players, rules)
        if deck is not None and (seed is not None or hands is not None):
            raise ValueError("deck= fixes every card, so it cannot go with seed= or hands=.")
        cards = shuffled_deck(seed) if deck is None else given_deck(deck)
        if hands is not None:
            cards = stacked_deck(hands, cards, rules, names)
        self._state = State(names, rules, cards)
        self._table: dict[str, Any] | None = None  # the record's "table" object, carried along unread
        self._bots: tuple[Any, ...] = ()  # who played each seat, if known: copied along, but never saved
        self._watchers: tuple[Callable[[], None], ...] = ()  # called after each move and undo

    @classmethod
    def _of(cls, state: State, table: dict[str, Any] | None = None, bots: tuple[Any, ...] = ()) -> "Game":
        game = object.__new__(cls)
        game._state, game._table = state, table
        game._bots, game._watchers = bots, ()
        return game

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return self._state.board.players

    @property
    def rules(self) -> Rules:
        """The edition and its options."""
        return self._state.board.rules

    @property
    def round(self) -> int:
        """1 to 4."""
        return self._state.board.round

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may move now: several in open and sealed auctions, none when the game is over."""
        return self._state.phase.to_act

    @property
    def over(self) -> bool:
        """Whether the last round is settled."""
        return not self._state.phase.to_act

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the most money; () until the game is over."""
        if not self.over:
            return ()
        return tuple(seat for seat, money in enumerate(self.balances) if money == max(self.balances))

    @property
    def balances(self) -> tuple[int, ...]:
        """Everyone's money, by seat."""
        return self._state.board.balances

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Everyone's cards, by seat."""
        return self._state.hands

    @property
    def galleries(self) -> tuple[tuple[Card, ...], ...]:
        """The paintings that each seat has bought this round."""
        return self._state.board.galleries

    @property
    def played(self) -> Mapping[Artist, int]:
        """This round's cards by artist, the lot included."""
        return ByArtist(self._state.board.played)

    @property
    def tableau(self) -> tuple[Mapping[Artist, int], ...]:
        """A row of tiles for each settled round."""
        return tuple(map(ByArtist, self._state.board.tableau))

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened in public."""
        return self._state.board.history + self._state.recent

    def legal_moves(self, seat: int) -> Sequence[Move]:
        """All that a seat may do now, as a lazy sequence."""
        state = self._state
        if type(seat) is not int or seat not in state.phase.to_act:
            seat = self._check_seat(seat)
            if seat not in state.phase.to_act:
                return ()
        return state.phase.legal_moves(state.hands[seat], state.board.balances[seat])

    def play(self, seat: int, move: Move) -> None:
        """Make a move for a seat, or raise `IllegalMove` and change nothing."""
        state = self._state
        phase = state.phase
        answer = ANSWERS[type(phase)].get(type(move))
        try:
            if answer is None or type(seat) is not int or seat not in phase.to_act:
                seat = self._check_seat(seat, IllegalMove)
                if answer is None or seat not in phase.to_act:
                    raise self._why_not(seat, move)
            answer(state, phase, seat, move)
        except Refusal as refusal:
            raise refusal.as_illegal_move(self.players[seat], describe(move)) from None
        state.move_count += 1
        for watcher in self._watchers:
            watcher()

    def _why_not(self, seat: int, move: object) -> Refusal:
        phase = self._state.phase
        if type(move) not in VERBS:
            return Refusal("not-a-move")
        if self.over:
            return Refusal("over")
        if seat in phase.to_act:
            return Refusal("wrong-move", expected=phase.expected)
        if isinstance(phase, Open):
            return Refusal("leading" if seat == phase.high_bidder else "passed")
        if isinstance(phase, Sealed):
            return Refusal("fist-closed")
        return Refusal("not-your-turn", waiting=self.players[phase.to_act[0]])

    def view(self, seat: int | None) -> View:
        """What a seat may know now. `view(None)` is a spectator's."""
        state = self._state
        if type(seat) is not int or not 0 <= seat < len(state.hands):
            if seat is None:
                return View(None, state.board, state.phase, state.recent, (), 0)
            seat = self._check_seat(seat)
        return View(seat, state.board, state.phase, state.recent, state.hands[seat], state.fists[seat])

    def copy(self) -> "Game":
        """The same game, to play on without changing this one."""
        return Game._of(self._state.copy(), self._table, self._bots)

    def undo(self) -> None:
        """Take back the last move, whoever made it."""
        if not self._state.move_count:
            raise IllegalMove("There is no move to undo.")
        self._rewind(self._state.move_count - 1)

    # The rest of the package uses these, `_table`, `_bots` and `_watchers`. Only the engine reads `_state`.

    @property
    def _deck(self) -> Deck:
        return self._state.deck

    @property
    def _move_count(self) -> int:
        return self._state.move_count

    @property
    def _branch(self) -> object:
        """Only to compare: it is another object after each undo."""
        return self._state

    def _check_seat(self, seat: object, error: type[ValueError] = ValueError) -> int:
        number = whole_number(seat)
        if number is None or not 0 <= number < len(self.players):
            hint = f" Did you mean {self.players.index(seat)}?" if str(seat) in self.players else ""
            raise error(f"There is no seat {brief(seat)}: the seats are 0 to {len(self.players) - 1}.{hint}")
        return number

    def _rename(self, players: Iterable[str]) -> None:
        self._state.board = replace(self._state.board, players=seat_names(players, self.rules))

    def _rewind(self, move_count: int) -> None:
        self._state = self._after(move_count)._state
        for watcher in self._watchers:
            watcher()

    def _moves(self) -> list[tuple[int, Move]]:
        return moves_made(self.events, self._state.fists)

    def _after(self, move_count: int) -> "Game":
        """A new game, as this one stood after so many moves."""
        game = Game._of(State(self.players, self.rules, self._state.deck), self._table, self._bots)
        for seat, move in self._moves()[:move_count]:
            game.play(seat, move)
        return game

    # Saving

    def to_dict(self) -> dict[str, Any]:
        """The saved-game record, ready for JSON. It holds every secret."""
        return record.encode(
            record.Record(self.rules, self.players, self._state.deck, self._moves(), self._table)
        )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        """Replay a record through the rules, or raise `RecordError`."""
        return cls._replay(data, "The record")

    def save(self, path: StrPath) -> None:
        """Write the game to a JSON file, which is replaced whole or not at all."""
        record.write(path, self.to_dict())

    @classmethod
    def load(cls, path: StrPath) -> "Game":
        """Read a saved game, or raise `RecordError`."""
        return cls._replay(record.read(path), str(path))

    @classmethod
    def _replay(cls, data: Any, source: str) -> "Game":
        saved = record.decode(data, source)
        game = cls._of(State(saved.players, saved.rules, saved.deck), saved.table)
        for number, (seat, move) in enumerate(saved.moves, 1):
            try:
                game.play(seat, move)
            except IllegalMove as error:
                raise record.illegal(source, number, data["moves"][number - 1], error) from None
        return game

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[dict[str, Any]]]:
        return type(self).from_dict, (self.to_dict(),)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    # DataFrames and charts. The imports are late, so that playing never loads pandas or Matplotlib.

    def sales(self) -> "DataFrame":
        """A row for each lot sold."""
        from modernart_widget.analysis.frames import sales

        return sales(self.view(None))

    def bids(self) -> "DataFrame":
        """A row for each bid and pass; sealed ones once they are opened."""
        from modernart_widget.analysis.frames import bids

        return bids(self.view(None))

    def ledger(self) -> "DataFrame":
        """Every payment. It adds up to everyone's money."""
        from modernart_widget.analysis.frames import ledger

        return ledger(self.view(None))

    def plot(self) -> "Figure":
        """Money over time, price against payout, and each artist's value by round."""
        from modernart_widget.analysis.charts import plot

        return plot(self.view(None))

    def plot_money(self, ax: "Axes | None" = None) -> "Axes":
        """Everyone's money over time."""
        from modernart_widget.analysis.charts import plot_money

        return plot_money(self.view(None), ax)

    def plot_prices(self, ax: "Axes | None" = None) -> "Axes":
        """What each lot cost against what it paid, by auction type."""
        from modernart_widget.analysis.charts import plot_prices

        return plot_prices(self.view(None), ax)

    def plot_values(self, ax: "Axes | None" = None) -> "Axes":
        """What a painting by each artist paid in each round."""
        from modernart_widget.analysis.charts import plot_values

        return plot_values(self.view(None), ax)

    def __repr__(self) -> str:
        if self.over:
            status = f"won by {' and '.join(self.players[seat] for seat in self.winners)}"
        else:
            status = f"round {self.round}, waiting for {', '.join(self.players[s] for s in self.to_act)}"
        return f"<Game of {len(self.players)}, {self.rules.edition}, {status}>"

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()
