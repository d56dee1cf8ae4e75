"""`compare`: did my change help?"""

from concurrent.futures import Executor
from dataclasses import dataclass

from modernart_widget._spelling import checks_keywords
from modernart_widget.arena import display
from modernart_widget.arena.entrants import Bots
from modernart_widget.arena.results import TournamentResult
from modernart_widget.arena.supervisor import DEFAULT_MEGABYTES
from modernart_widget.arena.tournaments import tournament
from modernart_widget.arena.wording import count, listed
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.seating import BotLike
from modernart_widget.engine.rules import Rules

_NAN = float("nan")


@dataclass(frozen=True, repr=False)
class Comparison:
    """An answer in one sentence, and the figures behind it.

    better: True or False if the 95% interval leaves out 0, else None.
    difference, low, high: the new bot's win share less the old one's, and that interval.
    result: the tournament that was played.
    """

    _sentence: str
    result: TournamentResult
    better: bool | None = None
    difference: float = _NAN
    low: float = _NAN
    high: float = _NAN

    def __bool__(self) -> bool:
        return self.better is True

    def __repr__(self) -> str:
        return self._sentence

    def _repr_html_(self) -> str:
        return display.page(display.paragraph(self._sentence))


@checks_keywords
def compare(
    new: BotLike,
    old: BotLike,
    *,
    games: int = 1000,
    seats: int = 4,
    rules: Rules | str = "blitz",
    against: Bots | BotLike = Dealer,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    move_timeout: float | None = 2.0,
    memory_mb: float | None = DEFAULT_MEGABYTES,
    progress: bool = True,
) -> Comparison:
    """Is `new` better than `old`? Each plays the same deals, in the same seats, against the same opponents.

    The options are those of `tournament`.
    """
    result = tournament(
        [new, old],
        games=games,
        seats=seats,
        rules=rules,
        against=Dealer if against is None else against,
        seed=seed,
        workers=workers,
        executor=executor,
        move_timeout=move_timeout,
        memory_mb=memory_mb,
        progress=progress,
    )
    return _judge(result)


def _judge(result: TournamentResult) -> Comparison:
    from modernart_widget.arena.intervals import mean_interval

    new, old = result._names[:2]
    if old == f"{new} 2":
        new, old = f"The new {new}", "the old one"
    for player, name in enumerate((new, old)):
        if player in result._withdrawn:
            message = result.faults.groupby("bot")["message"].first()[result._names[player]]
            return Comparison(f"No answer: {name} kept failing ({message.rstrip('.')}).", result)
    tables, seats = result._tables, result._schedule.seats
    (new_wins, new_seats), (old_wins, old_seats) = (tables.by_deal(player, tables.wins) for player in (0, 1))
    paired = (new_seats == seats) & (old_seats == seats)  # an interrupt leaves some deals half played
    if paired.sum() < 2:
        return Comparison("No answer: it takes at least two deals that both bots have played.", result)
    gains = (new_wins - old_wins)[paired] / seats
    money = (tables.by_deal(0, tables.money)[0] - tables.by_deal(1, tables.money)[0])[paired] / seats
    low, high = mean_interval(gains)
    low, high = max(low, -1.0), min(high, 1.0)
    better = True if low > 0 else False if high < 0 else None
    setting = f"{count(int(paired.sum()) * seats, 'game')} each against {listed(result._panel)}"
    shares = f"{new_wins[paired].mean() / seats:.1%} to {old_wins[paired].mean() / seats:.1%}"
    interval = f"{100 * gains.mean():+.1f} points, 95% interval {100 * low:+.1f} to {100 * high:+.1f}"
    if not gains.any() and not money.any():
        sentence = (
            f"{new} is no different from {old}: they end with the same money on every deal of {setting}"
        )
    elif better is None:
        sentence = (
            f"{new} is not clearly better or worse than {old}: it wins {shares} in {setting} ({interval})"
        )
        least, most = mean_interval(money)
        if least > 0 or most < 0:
            sentence += (
                f", though it ends with {abs(money.mean()):,.0f} {'more' if least > 0 else 'less'} money"
            )
    else:
        verdict = "better" if better else "worse"
        sentence = f"{new} is {verdict} than {old}: it wins {shares} in {setting} ({interval})"
    if len(result.faults):
        sentence += f", with faults by {listed(list(result.faults['bot'].unique()))} (see .result.faults)"
    return Comparison(f"{sentence}.", result, better, float(gains.mean()), low, high)
