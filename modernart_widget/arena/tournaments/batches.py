"""Playing a batch of games: again if a bot's change has reached another, and a few twice."""

import contextlib
import io
import time
from collections.abc import Iterator, Mapping

from modernart_widget.arena.tournaments.referee import Batch, Referee, Report
from modernart_widget.arena.tournaments.schedule import Fixture
from modernart_widget.engine.game import Game
from modernart_widget.sandbox.isolation import Isolation
from modernart_widget.sandbox.worker import NOBODY, Watch

_CHECK_SECONDS = 0.1  # a look at all modules takes a tenth of a quick game, so it serves several


def play_games(watch: Watch, batch: Batch, benched: Mapping[int, int]) -> Iterator[list[Report]]:
    """The games in order, a few at a time, as they are known to stand.

    `benched` has the seats whose bots had to be stopped, with the move from which they are not asked.
    """
    next_check = time.monotonic()
    deadline = next_check + batch.seconds
    done = 0
    unchecked: list[Report] = []
    with contextlib.closing(Isolation(batch.pickles.values(), watch.watched)) as isolation:
        while done < len(batch.fixtures):
            watch.begin(index := done + len(unchecked))
            fixture = batch.fixtures[index]
            failure = None
            try:
                unchecked.append(_play(watch, batch, fixture, benched, isolation))
            except Exception as error:  # perhaps of another bot's making
                failure = error
            now = time.monotonic()
            ending = not watch.rest() or now > deadline or fixture is batch.fixtures[-1]
            if not (failure or ending or isolation.leaked or now >= next_check):
                continue
            if not isolation.held():
                unchecked = []
                continue
            if failure:
                raise failure
            yield unchecked
            if ending:
                return
            done, unchecked, next_check = done + len(unchecked), [], now + _CHECK_SECONDS


def _play(
    watch: Watch, batch: Batch, fixture: Fixture, benched: Mapping[int, int], isolation: Isolation
) -> Report:
    def once(quietly: bool = False) -> tuple[Report, Game]:
        try:
            referee = Referee(watch, batch, fixture, benched, isolation)
            with contextlib.redirect_stdout(io.StringIO()) if quietly else contextlib.nullcontext():
                return referee.play(), referee.game
        finally:
            watch.before(NOBODY, 0)
            isolation.end_game()

    report, game = once()
    users = any(not batch.pickles[player].built_in for player in fixture.lineup)
    if not (users and fixture.number in batch.twice and not isolation.leaked and watch.rest()):
        return report
    _, again = once(quietly=not watch.guarded)  # with workers=0, what the bots print shows only once
    moves = zip(game._moves(), again._moves(), strict=False)
    return report._replace(unsteady=next((one[0] for one, other in moves if one != other), None))
