"""`tournament`: many games between many bots."""

import contextlib
import numbers
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import Any

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.arena.cores import local_workers
from modernart_widget.arena.director import Books, Director
from modernart_widget.arena.entrants import Bots, Entrant, entrant, entrants
from modernart_widget.arena.results import TournamentResult
from modernart_widget.arena.schedule import against_panel, all_against_all
from modernart_widget.arena.supervisor import DEFAULT_MEGABYTES, SETUP_SECONDS
from modernart_widget.arena.venues import InKernel, OnExecutor, OwnChildren, Venue
from modernart_widget.arena.worker import Limits
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.seating import BotLike
from modernart_widget.engine.players import LONGEST_NAME, distinct
from modernart_widget.engine.rules import Rules, as_rules, check_seats, whole_number

MOST_GAMES = 5_000_000
_QUIET_SECONDS = 2.0  # a shorter run shows no progress bar


@checks_keywords
def tournament(
    bots: Bots,
    *,
    games: int = 1000,
    seats: int = 4,
    rules: Rules | str = "blitz",
    against: Bots | BotLike | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    move_timeout: float | None = 2.0,
    memory_mb: float | None = DEFAULT_MEGABYTES,
    progress: bool = True,
) -> TournamentResult:
    """Rank bots over many games. Each deal is played once in each rotation of the seats.

    bots: a list, or a dict from name to bot, such as `load_bots` gives.
    games: how many each entrant plays at least.
    against: a bot or a panel of them. Each entrant then meets the panel, on the same deals, and no other.
    seed: the same seed gives the same standings, whatever the workers.
    workers: how many processes; one for each usable core unless told. With 0, the games run here and
        unguarded, for debugging.
    executor: any `concurrent.futures.Executor`, or a Dask client, to play on. `workers` is then the
        number of tasks to keep on it.
    move_timeout: the seconds that a move may compute or sleep. None for no limit.
    memory_mb: the memory that the bots of one game may take. None for no limit.
    progress: whether a long run shows a bar.

    Interrupt the cell to get the games that are finished.
    """
    rules = as_rules(rules)
    games, seats, seed = _count("games", games, 1), _count("seats", seats, 0), _count("seed", seed, 0)
    check_seats(rules, seats)
    limits = checked_limits(move_timeout, memory_mb)
    field = entrants(bots, "bots")
    panel = [] if against is None else entrants(against, "against")
    _check_field(len(field), None if against is None else len(panel), games, seats)
    if panel:
        schedule = against_panel(len(field), len(panel), seats, games)
    else:
        schedule = all_against_all(len(field), seats, games)
    players = [*field, *panel, entrant(Dealer, "Dealer (stand-in)")]
    parcels = [player.parcel for player in players]
    books = Books(schedule, len(field), stand_in=len(players) - 1)
    venue = _venue(workers, executor, limits, in_scratch=any(parcel.handed_in for parcel in parcels))
    with progress_bar(len(schedule), "game", shown=progress) as show:
        cut_short = Director(books, venue, parcels, rules, seed).run(show)
    names = _names(players, books, len(field))
    flagged = {name: parcel.leans_on for name, parcel in zip(names, parcels, strict=True) if parcel.leans_on}
    return TournamentResult(books, names, flagged, rules, seed, cut_short)


def checked_limits(seconds: float | None, megabytes: float | None, what: str = "move_timeout") -> Limits:
    seconds, megabytes = _limit(what, seconds), _limit("memory_mb", megabytes)
    return Limits(seconds, max(seconds, SETUP_SECONDS), megabytes)


def _limit(name: str, value: object) -> float:
    if value is None:
        return float("inf")
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not float(value) > 0:
        raise ValueError(f"{name} must be a number above 0, or None for no limit, not {brief(value)}.")
    return float(value)


def _count(name: str, value: object, least: int) -> int:
    number = whole_number(value)
    if number is None or number < least:
        raise ValueError(f"{name} must be a whole number from {least}, not {brief(value)}.")
    return number


def _check_field(field: int, panel: int | None, games: int, seats: int) -> None:
    if panel == 0:
        raise ValueError("against is empty. Give it a bot or several, such as against=ma.bots.Dealer.")
    if field < (1 if panel else 2):
        raise ValueError(
            f"A tournament needs two bots or more, and there are {field}. "
            "To score one alone, give it opponents: against=ma.bots.Dealer."
        )
    total = games * field if panel else games * max(field, seats) // seats
    if total > MOST_GAMES:
        raise ValueError(f"That makes {brief(total)} games in all, and the most is {MOST_GAMES:,}.")


def _venue(workers: int | None, executor: Any, limits: Limits, in_scratch: bool) -> Venue:
    if workers is not None:
        workers = _count("workers", workers, 0)
    if executor is None:
        return InKernel() if workers == 0 else OwnChildren(local_workers(workers), limits, in_scratch)
    if workers == 0:
        raise ValueError("workers=0 plays in this process, so it cannot go with executor=.")
    if hasattr(executor, "get_executor"):  # a Dask client
        executor = executor.get_executor()
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {brief(executor)}.")
    return OnExecutor(executor, workers, limits, in_scratch)


def _names(players: list[Entrant], books: Books, field: int) -> tuple[str, ...]:
    """Distinct names. The entrants come first, so that it is the panel that gets a " 2"."""
    names = []
    for number, player in enumerate(players):
        own = books.names.get(number, "") if player.names_itself else ""
        names.append(own.encode(errors="replace").decode().strip()[:LONGEST_NAME] or player.name)
    return distinct([*distinct(names[:field]), *names[field:]])


@contextlib.contextmanager
def progress_bar(total: int, unit: str, *, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how many are done."""
    if not shown:
        yield lambda done: None
        return
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm
    with tqdm(total=total, unit=unit, delay=_QUIET_SECONDS, leave=False, miniters=0) as bar:

        def show(done: int) -> None:
            bar.update(done - bar.n)

        yield show
