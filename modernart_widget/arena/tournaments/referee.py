"""Playing one game of a tournament, where the bots' code runs."""

import random
import time
import traceback
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from modernart_widget.arena.tournaments.packing import pack_moves
from modernart_widget.arena.tournaments.schedule import Fixture, derived_seed
from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import ask, give_chance, harmless_move, seat_seed
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.events import Paid, Settled, Sold
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.rules import Rules
from modernart_widget.sandbox.isolation import Compartment, Isolation
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.seeding import seed_globals
from modernart_widget.sandbox.tracebacks import ERROR, headline, is_users, user_traceback
from modernart_widget.sandbox.worker import SETTING_UP, Watch

AUCTIONS = tuple(Auction)
# A seat's figures: these four, then the profit from buying and the income from selling by auction type.
# OWN_MOVES leaves out those that failed, and the cards that `Bot` chose for a bot without such a hook.
MONEY, SECONDS, MOVES, OWN_MOVES, BUYING = range(5)
SELLING = BUYING + len(AUCTIONS)
FIGURES = SELLING + len(AUCTIONS)

_CARD_HOOKS = {"offer": "choose_offer", "add": "choose_second_card", "reveal": "choose_reveal"}
_MOST_PLACES = 5


class Fault(NamedTuple):
    """A seat's first fault of one kind in a game."""

    seat: int
    move: int  # how many had been made, or SETTING_UP
    kind: str
    message: str
    traceback: str
    times: int = 1
    # If it raised in other lines too: the first fault in each. Their `times` are part of this one's.
    elsewhere: tuple["Fault", ...] = ()


class PlayedGame(NamedTuple):
    """A finished game."""

    moves: bytes
    figures: "array[float]"  # FIGURES for each seat
    faults: tuple[Fault, ...]


class Report(NamedTuple):
    fixture: Fixture
    played: PlayedGame
    names: tuple[str | None, ...]  # what each seat's bot calls itself: a class says so only once it is made
    assigned: tuple[tuple[int, str], ...] = ()  # a seat, and a name in a module that its bot assigned to
    unsteady: int | None = None  # the first seat to move otherwise when the game was played twice


class Batch(NamedTuple):
    """Games to play. Those that are not begun within `seconds` are left for another batch."""

    fixtures: Sequence[Fixture]
    pickles: Mapping[int, PickledBot]
    rules: Rules
    seed: int
    seconds: float
    twice: frozenset[int] = frozenset()  # the games to play again, to see that they go alike
    lane: int = 0  # no process serves two


def deal_seed(seed: int, deal: int) -> int:
    return derived_seed("deal", seed, deal)


class Referee:
    """Plays one game. `benched` has the seats whose bots had to be stopped, and from which move."""

    def __init__(
        self, watch: Watch, batch: Batch, fixture: Fixture, benched: Mapping[int, int], isolation: Isolation
    ) -> None:
        self.watch, self.fixture, self.benched, self.isolation = watch, fixture, benched, isolation
        self.pickles = [batch.pickles[player] for player in fixture.lineup]
        self.compartments = [isolation.compartment(pickled) for pickled in self.pickles]
        self.game = Game(len(fixture.lineup), rules=batch.rules, seed=deal_seed(batch.seed, fixture.deal))
        self.faults: list[dict[object, Fault]] = [{} for _ in fixture.lineup]  # by the lines that raised
        self.failures: Counter[int] = Counter()
        self.names: list[str | None] = [None] * len(fixture.lineup)
        self.not_own: list[Sequence[str]] = [() for _ in fixture.lineup]  # decisions that `Bot` makes
        self.figures = [[0.0] * FIGURES for _ in fixture.lineup]
        seed_globals(derived_seed("globals", batch.seed, fixture.deal, fixture.rotation))

    def play(self) -> Report:
        made = self._play_moves([self._seat(seat) for seat in range(len(self.pickles))])
        _count_money(self.game, self.figures)
        figures = array("d", [figure for row in self.figures for figure in row])
        faults = [
            first._replace(times=self.failures[first.seat], elsewhere=tuple(others))
            for first, *others in (places.values() for places in self.faults if places)
        ]
        played = PlayedGame(pack_moves(made), figures, tuple(sorted(faults, key=lambda fault: fault.move)))
        assigned = [
            (seat, name) for seat, own in enumerate(self.compartments) if own for name in own.assigned
        ]
        return Report(self.fixture, played, tuple(self.names), tuple(assigned))

    def _seat(self, seat: int) -> Bot | None:
        if self.benched.get(seat) == SETTING_UP:
            return None
        self.watch.before(seat, SETTING_UP)
        start = time.perf_counter()
        try:
            with self.compartments[seat] or nullcontext():
                bot = self.pickles[seat].load()
                # With the rotation in the seed, equal bots do not play one game over and over.
                own_seed = seat_seed(bot, self.game._deck, seat)
                give_chance(bot, random.Random(derived_seed(own_seed, self.fixture.rotation)))
                self.names[seat] = bot.name if type(bot.name) is str else None
                self.not_own[seat] = _left_to_the_library(type(bot)) if self.compartments[seat] else ()
        except BaseException as error:
            self._blame(seat, SETTING_UP, error)
            return None
        self.watch.after(seat, time.perf_counter() - start)
        return bot

    def _play_moves(self, bots: list[Bot | None]) -> list[Move]:
        game, benched, not_own, clock = self.game, self.benched, self.not_own, time.perf_counter
        before, after = self.watch.before, self.watch.after
        apart: Sequence[Compartment | None] = [None] * len(bots) if self.isolation.idle else self.compartments
        seconds_by_seat, moves, own_moves = [0.0] * len(bots), [0] * len(bots), [0] * len(bots)
        made: list[Move] = []
        step = 0
        while to_act := game.to_act:
            seat = to_act[0]
            bot, view = bots[seat], game.view(seat)
            if bot is None or (benched and step >= benched.get(seat, step + 1)):
                bots[seat] = None
                game.play(seat, move := harmless_move(view))
            else:
                before(seat, step)
                start = clock()
                try:
                    if compartment := apart[seat]:
                        with compartment:
                            move = ask(bot, view)
                    else:
                        move = ask(bot, view)
                    seconds = clock() - start
                    game.play(seat, move)
                    if view._phase.decision not in not_own[seat]:
                        own_moves[seat] += 1
                except BaseException as error:
                    seconds = clock() - start
                    self._blame(seat, step, error)
                    game.play(seat, move := harmless_move(view))
                after(seat, seconds)
                seconds_by_seat[seat] += seconds
                moves[seat] += 1
            made.append(move)
            step += 1
        for figures, *counts in zip(self.figures, seconds_by_seat, moves, own_moves, strict=True):
            figures[SECONDS], figures[MOVES], figures[OWN_MOVES] = counts
        return made

    def _blame(self, seat: int, step: int, error: BaseException) -> None:
        if not self.watch.guarded:
            raise error
        self.failures[seat] += 1
        places = self.faults[seat]
        # Only the innermost line: one slip in a helper is reached from several hooks.
        lines = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        place = type(error), next((line for line in reversed(lines) if is_users(line[0])), lines[-1])
        if earlier := places.get(place):
            places[place] = earlier._replace(times=earlier.times + 1)
        elif len(places) < _MOST_PLACES:
            text = user_traceback(error, self.pickles[seat].sources)
            places[place] = Fault(seat, step, ERROR, headline(error).splitlines()[0], text)


def _left_to_the_library(kind: type[Bot]) -> list[str]:
    if kind.act is not Bot.act:
        return []
    return [decision for decision, hook in _CARD_HOOKS.items() if getattr(kind, hook) is getattr(Bot, hook)]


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
