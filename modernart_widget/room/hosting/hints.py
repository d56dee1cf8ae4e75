"""One table's hints. They are worked out in a sandbox, and again whenever somebody else bids."""

from modernart_widget.engine.view import View
from modernart_widget.room.hosting.thinkers import Thinkers, Thought
from modernart_widget.wire.clock import Action
from modernart_widget.wire.table_snapshots import Hint


class RoomHints:
    """`arrived` is called with each answer. A seat waits for one at a time."""

    def __init__(self, thinkers: Thinkers, arrived: Action) -> None:
        self._thinkers, self._arrived = thinkers, arrived
        self._asked: dict[int, tuple[str, int]] = {}  # by seat: its token, and the bid that stood
        self._awaited: set[int] = set()
        self._answers: dict[int, tuple[str, Hint | None]] = {}

    def latest(self, seat: int, token: str) -> Hint | None:
        """After a bid the last one stays until the next has come, so that the screen does not jump."""
        answered, hint = self._answers.get(seat, (None, None))
        return hint if answered == token else None

    def fetch(self, view: View, token: str) -> None:
        seat, question = view.seat or 0, (token, view.high_bid)
        if seat in self._awaited or self._asked.get(seat) == question:
            return

        def keep(thought: Thought) -> None:
            self._awaited.remove(seat)
            self._answers[seat] = token, thought.result
            self._arrived()

        self._asked[seat] = question
        self._awaited.add(seat)
        self._thinkers.hint(view, keep)
