"""Trying a bot on every kind of decision, in a child process. `checkup.py` tells the user."""

import bisect
import random
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from modernart_widget.arena.examples import KINDS, kind_of, views_of_a_game
from modernart_widget.bots.base import HOOKS, Bot, misspelt_hooks
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.seating import ask, give_chance, harmless_move
from modernart_widget.bots.simple import Cautious
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Bid, Buy, Move
from modernart_widget.engine.rules import Rules
from modernart_widget.engine.view import View
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.sandbox.seeding import seed_globals
from modernart_widget.sandbox.tracebacks import user_traceback
from modernart_widget.sandbox.worker import SETTING_UP, Watch
from modernart_widget.sandbox.workspaces import Workspace, inside

_WHOLE_GAMES = "whole games"
_KINDS_OF_TRIAL = (*KINDS, _WHOLE_GAMES)

_TABLES = (
    (4, Rules()),
    (3, Rules("classic", mystery_hand=True)),
    (5, Rules()),
    (4, Rules("classic", split_double=True)),
)
_VIEWS_OF_A_KIND = 24
_BUILT_IN: dict[str, type[Bot]] = {"Dealer": Dealer, "Cautious": Cautious}  # those that use no chance
# The trials are counted, never timed. Only a bot whose usual move is this slow gets a shorter list of them.
SLOW_SECONDS = 0.1
_FEWEST_TRIALS = 5


@dataclass
class Trials:
    """What a bot did in one kind of decision, or in whole games."""

    kind: str
    name: str | None = None
    slips: list[str] = field(default_factory=list)  # seen in its class
    tried: int = 0
    usual_seconds: float = 0.0  # the median, which a busy machine's stalls leave alone
    shortened: bool = False  # for a slow bot
    checksum: int = 0  # of its moves
    plays_like: tuple[str, ...] = tuple(_BUILT_IN)  # in every move so far
    errors: dict[str, View | None] = field(default_factory=dict)  # each traceback, with its first view
    amounts: dict[str, list[float]] = field(default_factory=dict)  # what each hook returned
    chances: int = 0  # to bid or to buy
    bids: int = 0
    all_in: int = 0


def probe(watch: Watch, pickled: PickledBot, with_views: bool) -> Iterator[Trials | View]:
    """The trials of each kind. `with_views` puts one before each call, to show a hang with."""
    seed_globals(0)
    views = _views_by_kind()
    for number, kind in enumerate(_KINDS_OF_TRIAL):
        prober = _Prober(watch, pickled, number)
        with inside(Workspace(pickled.home())):
            asked = prober.play_games() if kind == _WHOLE_GAMES else prober.try_views(views[kind])
            yield from (view for view in asked if with_views)
        yield prober.trials


def _views_by_kind() -> dict[str, list[View]]:
    views = defaultdict(list)
    for seed, (seats, rules) in enumerate(_TABLES):
        for view in views_of_a_game(seats, rules, seed):
            views[kind_of(view)].append(view)
    rng = random.Random(0)
    return {kind: rng.sample(found, min(len(found), _VIEWS_OF_A_KIND)) for kind, found in views.items()}


class _Prober:
    def __init__(self, watch: Watch, pickled: PickledBot, number: int) -> None:
        self.watch, self.pickled, self.number = watch, pickled, number
        self.trials = Trials(_KINDS_OF_TRIAL[number])
        self.times: list[float] = []  # sorted

    def try_views(self, views: list[View]) -> Iterator[View]:
        for view in views:
            if bot := self._new_bot():
                yield view
                self._try(bot, view, view.sample(0))
            if self.trials.shortened:
                return

    def play_games(self) -> Iterator[View]:
        """Some faults need a history: state that goes stale, or money that has run out."""
        for seed, (seats, rules) in enumerate(_TABLES):
            game, own_seat, rival = Game(seats, rules=rules, seed=seed), seed % seats, Dealer(seed=seed)
            bot = None if self.trials.shortened else self._new_bot()
            while bot and game.to_act and not self.trials.shortened:
                seat = game.to_act[0]
                view = game.view(seat)
                if seat != own_seat:
                    game.play(seat, rival.act(view))
                    continue
                yield view
                self._try(bot, view, game)

    def _new_bot(self) -> Bot | None:
        self.watch.before(self.number, SETTING_UP)
        try:
            bot = self.pickled.load()
            give_chance(bot, random.Random(self.trials.tried))
            self._note_amounts(bot)
            if not self.trials.tried:
                self.trials.name = bot.name if type(bot.name) is str else None
                self.trials.slips = _slips_of(type(bot))
        except BaseException as error:
            self.trials.errors.setdefault(user_traceback(error, self.pickled.sources), None)
            return None
        return bot

    def _note_amounts(self, bot: Bot) -> None:
        """A limit of 30 becomes a pass without a word, so listen in before it is rounded."""
        as_amount, amounts = type(bot)._as_amount, self.trials.amounts

        def noting(hook: str, answer: Any, view: View) -> int:
            amount = as_amount(bot, hook, answer, view)
            own_hook = getattr(type(bot), hook) is not getattr(Bot, hook)
            amounts.setdefault(hook if own_hook else "choose_limit", []).append(float(min(answer, 1e18)))
            return amount

        vars(bot)["_as_amount"] = noting

    def _try(self, bot: Bot, view: View, game: Game) -> None:
        assert view.seat is not None
        self.trials.tried += 1
        self.watch.before(self.number, self.trials.tried)
        start = time.perf_counter()
        try:
            move = ask(bot, view)
            game.play(view.seat, move)
            self._note_move(view, move)
        except BaseException as error:
            self.trials.errors.setdefault(user_traceback(error, self.pickled.sources), view)
            game.play(view.seat, harmless_move(view))
        seconds = time.perf_counter() - start
        self._note_time(seconds)
        self.watch.after(self.number, seconds)

    def _note_time(self, seconds: float) -> None:
        trials = self.trials
        bisect.insort(self.times, seconds)
        trials.usual_seconds = self.times[len(self.times) // 2]
        # Amounts are judged by the sealed bids, so every bot makes all of those.
        may_end = trials.kind != "sealed" and trials.tried >= _FEWEST_TRIALS
        trials.shortened = may_end and trials.usual_seconds > SLOW_SECONDS

    def _note_move(self, view: View, move: Move) -> None:
        self.trials.checksum = zlib.crc32(repr(move).encode(), self.trials.checksum)
        self.trials.plays_like = tuple(
            name for name in self.trials.plays_like if _BUILT_IN[name]().act(view) == move
        )
        if view.decision in ("bid", "buy") and len(view.legal_moves) > 1 and view.price != 0:
            self.trials.chances += 1
            self.trials.bids += isinstance(move, Bid | Buy)
            self.trials.all_in += isinstance(move, Bid) and move.amount == view.money


def _slips_of(kind: type[Bot]) -> list[str]:
    slips = [
        f"{kind.__name__}.{name} is never called. Did you mean {hook}?"
        for name, hook in misspelt_hooks(kind).items()
    ]
    is_users = not kind.__module__.startswith("modernart_widget.")
    if is_users and not slips and all(getattr(kind, hook) is getattr(Bot, hook) for hook in HOOKS):
        slips.append(
            f"{kind.__name__} overrides no hook, so it plays like a plain Bot. "
            f"The hooks are {', '.join(HOOKS)}. Are yours indented inside the class?"
        )
    return slips
