"""Playing a tournament's games, where the bots' code runs."""

import random
import time
from array import array
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from modernart_widget.arena.tournaments.packing import pack_moves
from modernart_widget.arena.tournaments.schedule import Fixture, derived_seed
from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import ask, give_chance, harmless_move, seat_seed
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.events import Paid, Settled, Sold
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import Rules
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.seeding import seed_globals
from modernart_widget.sandbox.tracebacks import ERROR, headline, user_traceback
from modernart_widget.sandbox.worker import SETTING_UP, Watch

AUCTIONS = tuple(Auction)
# A seat's figures: these three, then the profit from buying and the income from selling by auction type.
MONEY, SECONDS, MOVES, BUYING = range(4)
SELLING = BUYING + len(AUCTIONS)
FIGURES = SELLING + len(AUCTIONS)


class Fault(NamedTuple):
    """A seat's first fault of one kind in a game."""

    seat: int
    move: int  # how many had been made, or SETTING_UP
    kind: str
    message: str
    traceback: str
    times: int = 1


class PlayedGame(NamedTuple):
    """A finished game."""

    moves: bytes
    figures: "array[float]"  # FIGURES for each seat
    faults: tuple[Fault, ...]


class Report(NamedTuple):
    fixture: Fixture
    played: PlayedGame
    names: tuple[str | None, ...]  # what each seat's bot calls itself: a class says so only once it is made


class Batch(NamedTuple):
    """Games to play. Those that are not begun within `seconds` are left for another batch."""

    fixtures: Sequence[Fixture]
    pickles: Mapping[int, PickledBot]
    rules: Rules
    seed: int
    seconds: float


def deal_seed(seed: int, deal: int) -> int:
    return derived_seed("deal", seed, deal)


def play_games(watch: Watch, batch: Batch, benched: Mapping[int, int]) -> Iterator[Report]:
    """`benched` has the seats whose bots had to be stopped, with the move from which they are not asked."""
    deadline = time.monotonic() + batch.seconds
    for fixture in batch.fixtures:
        report = _Referee(watch, batch, fixture, benched).play()
        fit = watch.rest()
        yield report
        if not fit or time.monotonic() > deadline:
            return


class _Referee:
    def __init__(self, watch: Watch, batch: Batch, fixture: Fixture, benched: Mapping[int, int]) -> None:
        self.watch, self.fixture, self.benched = watch, fixture, benched
        self.pickles = [batch.pickles[player] for player in fixture.lineup]
        self.game = Game(len(fixture.lineup), rules=batch.rules, seed=deal_seed(batch.seed, fixture.deal))
        self.faults: dict[int, Fault] = {}
        self.names: list[str | None] = [None] * len(fixture.lineup)
        self.figures = [[0.0] * FIGURES for _ in fixture.lineup]
        seed_globals(derived_seed("globals", batch.seed, fixture.deal, fixture.rotation))

    def play(self) -> Report:
        self._play_moves([self._seat(seat) for seat in range(len(self.pickles))])
        _count_money(self.game, self.figures)
        figures = array("d", [figure for row in self.figures for figure in row])
        played = PlayedGame(pack_moves(self.game), figures, tuple(self.faults.values()))
        return Report(self.fixture, played, tuple(self.names))

    def _seat(self, seat: int) -> Bot | None:
        if self.benched.get(seat) == SETTING_UP:
            return None
        self.watch.before(seat, SETTING_UP)
        start = time.perf_counter()
        try:
            bot = self.pickles[seat].load()
            # With the rotation in the seed, equal bots do not play one game over and over.
            own_seed = seat_seed(bot, self.game._deck, seat)
            give_chance(bot, random.Random(derived_seed(own_seed, self.fixture.rotation)))
            self.names[seat] = bot.name if type(bot.name) is str else None
        except BaseException as error:
            self._blame(seat, SETTING_UP, error)
            return None
        self.watch.after(seat, time.perf_counter() - start)
        return bot

    def _play_moves(self, bots: list[Bot | None]) -> None:
        game, benched, clock = self.game, self.benched, time.perf_counter
        before, after = self.watch.before, self.watch.after
        step = 0
        while to_act := game.to_act:
            seat = to_act[0]
            bot, view = bots[seat], game.view(seat)
            if bot is None or (benched and step >= benched.get(seat, step + 1)):
                bots[seat] = None
                game.play(seat, harmless_move(view))
            else:
                before(seat, step)
                start = clock()
                try:
                    move = ask(bot, view)
                    seconds = clock() - start
                    game.play(seat, move)
                except BaseException as error:
                    seconds = clock() - start
                    self._blame(seat, step, error)
                    game.play(seat, harmless_move(view))
                after(seat, seconds)
                figures = self.figures[seat]
                figures[SECONDS] += seconds
                figures[MOVES] += 1
            step += 1

    def _blame(self, seat: int, step: int, error: BaseException) -> None:
        if not self.watch.guarded:
            raise error
        if earlier := self.faults.get(seat):
            self.faults[seat] = earlier._replace(times=earlier.times + 1)
        else:
            traceback = user_traceback(error, self.pickles[seat].sources)
            self.faults[seat] = Fault(seat, step, ERROR, headline(error).splitlines()[0], traceback)


def _count_money(game: Game, figures: list[list[float]]) -> None:
    """Each seat's money, and where it came from. The profits add up to what the seat has gained."""
    sales: list[Sold] = []
    columns = dict.fromkeys(game.played, 0)
    kind = 0
    for event in game.events:
        if type(event) is Sold:
            sales.append(event)
            kind = AUCTIONS.index(event.auction)
        elif type(event) is Paid and event.payer is not None:
            figures[event.payer][BUYING + kind] -= event.amount
            if event.payee is not None:
                figures[event.payee][SELLING + kind] += event.amount
        elif type(event) is Settled:
            tiles = dict(event.tiles)
            columns = {artist: columns[artist] + tiles[artist] for artist in columns}
            for sale in sales:
                if tiles[artist := sale.lot[0].artist]:
                    payout = len(sale.lot) * columns[artist]
                    figures[sale.buyer][BUYING + AUCTIONS.index(sale.auction)] += payout
            sales.clear()
    for row, money in zip(figures, game.balances, strict=True):
        row[MONEY] = money
