"""What a tournament returns. pandas and Matplotlib load only when a table or a chart is asked for."""

from functools import cached_property
from typing import TYPE_CHECKING

from modernart_widget._files import StrPath
from modernart_widget._spelling import brief
from modernart_widget.arena.director import Books
from modernart_widget.arena.packing import replay
from modernart_widget.arena.referee import Fault, Outcome, deal_seed
from modernart_widget.arena.schedule import Fixture
from modernart_widget.arena.wording import count, listed
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import Rules, whole_number
from modernart_widget.sandbox.tracebacks import MEMORY, TIME

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from modernart_widget.arena.tables import Tables


class TournamentResult:
    """Standings, every game and every fault. It draws itself in a notebook."""

    def __init__(
        self,
        books: Books,
        names: tuple[str, ...],
        flagged: dict[str, tuple[str, ...]],
        rules: Rules,
        seed: int,
        cut_short: str | None,
    ) -> None:
        self._schedule, self._entrants, self._stand_in = books.schedule, books.entrants, books.stand_in
        self._names, self._rules, self._seed, self._cut_short = names, rules, seed, cut_short
        self._withdrawn, self._flagged = books.withdrawn, flagged
        self._outcomes = dict(sorted(books.outcomes.items()))
        # A game that was annulled can still be opened, under a number past the schedule's.
        self._annulled = dict(enumerate(books.annulled, len(books.schedule)))

    @property
    def standings(self) -> "DataFrame":
        """A row for each entrant, best first: rank, win_share, low, high, mean_money, games, ms_per_move…"""
        return self._tables.standings

    @property
    def games(self) -> "DataFrame":
        """A row for each seat of each game: game, deal, seat, bot, money, win."""
        return self._tables.games

    @property
    def faults(self) -> "DataFrame":
        """A row for each bot's faults in a game: bot, game, seat, move, kind, times, message, traceback."""
        return self._tables.faults

    @property
    def head_to_head(self) -> "DataFrame":
        """How often the row's bot ended with more money than the column's, at the same table."""
        return self._tables.head_to_head

    @property
    def profits(self) -> "DataFrame":
        """Each entrant's mean gain in a game from buying and from selling, by auction type."""
        return self._tables.profits

    @property
    def complete(self) -> bool:
        """False if the run was interrupted, or lost its workers."""
        return self._cut_short is None

    @property
    def reproducible(self) -> bool:
        """Whether the same call will give the same standings: it was complete, and hit no limit."""
        return self.complete and not self._hit_a_limit

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader of the standings must know, in sentences."""
        notes = []
        if self._cut_short:
            done = f"{len(self._outcomes):,} of {len(self._schedule):,} games"
            notes.append(f"The tournament ended after {done}, because {self._cut_short}.")
        notes += [f"{self._names[player]} was withdrawn: {why}." for player, why in self._withdrawn.items()]
        if any(self._stand_in in self._fixture(number).lineup for number in self._outcomes):
            notes.append("A Dealer took each withdrawn bot's seat in all its games.")
        if faulty := sorted({self._names[fixture.lineup[f.seat]] for _, fixture, f in self._all_faults()}):
            notes.append(f"There were faults by {listed(faulty)}: see .faults.")
        notes += [f"{name} leans on {listed(crutches)}." for name, crutches in self._flagged.items()]
        if self._hit_a_limit:
            notes.append("A time or memory limit was hit, so the same seed may give other standings.")
        return tuple(notes)

    def game(self, number: int) -> Game:
        """The game with this number in `games` or `faults`. Watch it with `ma.Replay(...)`."""
        index = whole_number(number)
        if index in self._annulled:
            fixture, outcome = self._annulled[index]
        elif index in self._outcomes:
            fixture, outcome = self._fixture(index), self._outcomes[index]
        else:
            raise IndexError(
                f"There is no game {brief(number)}. Take a number from the column 'game' of .games."
            )
        names = [self._names[player] for player in fixture.lineup]
        return replay(Game(names, rules=self._rules, seed=deal_seed(self._seed, fixture.deal)), outcome.moves)

    def to_csv(self, path: StrPath) -> None:
        """Write the standings for a spreadsheet, in which names stay text."""
        from modernart_widget.arena.tables import write_csv

        write_csv(self.standings, path)

    def plot(self) -> "Figure":
        """The ranking with its intervals, head to head, and profit by auction type."""
        from modernart_widget.arena.charts import plot

        return plot(self)

    def plot_ranking(self, ax: "Axes | None" = None) -> "Axes":
        """Each entrant's win share, with its 95% interval."""
        from modernart_widget.arena.charts import plot_ranking

        return plot_ranking(self, ax)

    def plot_head_to_head(self, ax: "Axes | None" = None) -> "Axes":
        """How often each bot ended ahead of each other."""
        from modernart_widget.arena.charts import plot_head_to_head

        return plot_head_to_head(self, ax)

    def plot_profits(self, ax: "Axes | None" = None) -> "Axes":
        """Each entrant's profit from buying, by auction type."""
        from modernart_widget.arena.charts import plot_profits

        return plot_profits(self, ax)

    def __repr__(self) -> str:
        from modernart_widget.arena.display import standings_text

        return standings_text(self)

    def _repr_html_(self) -> str:
        from modernart_widget.arena.display import standings_html

        return standings_html(self)

    @cached_property
    def _tables(self) -> "Tables":
        from modernart_widget.arena.tables import Tables

        return Tables(self)

    @cached_property
    def _hit_a_limit(self) -> bool:
        return any(fault.kind in (TIME, MEMORY) for _, _, fault in self._all_faults())

    @property
    def _panel(self) -> tuple[str, ...]:
        return self._names[self._entrants : self._stand_in]

    @property
    def _title(self) -> str:
        against = f", against {listed(self._panel)}" if self._panel else ""
        games = count(len(self._outcomes), "game")
        return f"{games} of {self._schedule.seats} seats{against}, {self._rules.edition}, seed {self._seed}"

    def _fixture(self, number: int) -> Fixture:
        return self._schedule[number].without(self._withdrawn, self._stand_in)

    def _all_faults(self) -> list[tuple[int, Fixture, Fault]]:
        games: dict[int, tuple[Fixture, Outcome]] = {
            number: (self._fixture(number), outcome)
            for number, outcome in self._outcomes.items()
            if outcome.faults
        }
        games |= self._annulled
        return [
            (number, fixture, fault)
            for number, (fixture, outcome) in games.items()
            for fault in outcome.faults
        ]
