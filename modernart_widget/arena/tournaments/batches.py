"""Playing a batch of games: each until its bots were kept apart, and a few twice."""

import contextlib
import io
import time
from collections.abc import Iterator, Mapping

from modernart_widget.arena.tournaments.referee import Batch, Referee, Report
from modernart_widget.arena.tournaments.schedule import Fixture
from modernart_widget.engine.game import Game
from modernart_widget.sandbox.isolation import Isolation
from modernart_widget.sandbox.seeding import seed_globals
from modernart_widget.sandbox.settings import Settings
from modernart_widget.sandbox.worker import NOBODY, Watch


def play_games(watch: Watch, batch: Batch, benched: Mapping[int, int]) -> Iterator[Report]:
    """`benched` has the seats whose bots had to be stopped, with the move from which they are not asked."""
    deadline = time.monotonic() + batch.seconds
    settings = None
    for fixture in batch.fixtures:
        if all(batch.pickles[player].built_in for player in fixture.lineup):
            report = Referee(watch, batch, fixture, benched, None).play()
        else:
            if settings is None:
                seed_globals(0)  # its hooks are not a bot's changes
                settings = Settings(batch.pickles.values())
            report, game = _play_apart(watch, batch, fixture, benched, settings)
            if fixture.number in batch.twice and watch.rest():
                # With workers=0, what the bots print shows only once.
                with contextlib.nullcontext() if watch.guarded else contextlib.redirect_stdout(io.StringIO()):
                    _, again = _play_apart(watch, batch, fixture, benched, Settings(()))
                report = report._replace(unsteady=_first_to_differ(game, again))
        fit = watch.rest()
        yield report
        if not fit or time.monotonic() > deadline:
            return


def _play_apart(
    watch: Watch, batch: Batch, fixture: Fixture, benched: Mapping[int, int], settings: Settings
) -> tuple[Report, Game]:
    while True:
        isolation = Isolation(settings, watch.watched)
        failure = None
        try:
            referee = Referee(watch, batch, fixture, benched, isolation)
            report = referee.play()
        except Exception as error:  # perhaps of another bot's making
            failure = error
        finally:
            watch.before(NOBODY, 0)
            stands = isolation.close()
        if not stands:
            watch.rest()
        elif failure:
            raise failure
        else:
            return report, referee.game


def _first_to_differ(game: Game, again: Game) -> int | None:
    moves = zip(game._moves(), again._moves(), strict=False)
    return next((one[0] for one, other in moves if one != other), None)
