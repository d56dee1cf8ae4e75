"""How long a table in a room waits for a person."""

from collections.abc import Collection, Mapping

AWAY_TIME = 20.0  # for somebody with no socket, if the time for a move is longer
READING_TIME = 45.0  # for a settlement, likewise
RETURN_TIME = 30.0  # for the phones to come back, after the room was started again
LONG_BREAK = 600.0  # since the last move, after which a match or an experiment comes back paused
MOST_MISSES = 2  # harmless moves in a row, after which a bot stands in


class Deadlines:
    """By seat. A wait belongs to one question, and going away and coming back does not start it again."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._asked: dict[int, tuple[str, float]] = {}  # the question, and since when
        self._away: dict[int, float] = {}
        self.due: dict[int, float] = {}

    def follow(self, now: float, asked: Mapping[int, str], away: Collection[int]) -> None:
        """`asked` has a token of its question for each seat that is waited for."""
        before = self._asked
        self._asked = {
            seat: before[seat] if seat in before and before[seat][0] == token else (token, now)
            for seat, token in asked.items()
        }
        self._away = {seat: self._away.get(seat, now) for seat in asked if seat in away}
        self.due = {seat: since + self._seconds for seat, (_, since) in self._asked.items()}
        for seat, since in self._away.items():
            self.due[seat] = min(self.due[seat], max(since, self._asked[seat][1]) + AWAY_TIME)
