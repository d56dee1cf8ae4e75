"""The remarks on a student's work, from the review and from the faults in the games."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modernart_widget.arena.checkup import place_of, when
from modernart_widget.arena.homework.checking import Review
from modernart_widget.arena.reports import counted, listed
from modernart_widget.arena.tournaments.referee import Fault
from modernart_widget.arena.tournaments.results import TournamentResult
from modernart_widget.arena.tournaments.scoreboard import Scoreboard
from modernart_widget.engine.game import Game
from modernart_widget.engine.view import View
from modernart_widget.sandbox.tracebacks import ERROR
from modernart_widget.sandbox.worker import SETTING_UP

_MOST_PLACES = 3
_LONGEST_CAUSE = 160
_FRAME = re.compile(r"^(\S.*, line \d+)(?:, in .*)?(?:\n    .*)*\n", re.MULTILINE)


class Remark(NamedTuple):
    """One thing to say. A fault has the student's own lines, and the position."""

    text: str
    traceback: str = ""
    view: View | None = None
    for_instructor: str = ""  # in place of `text`, where that must not name classmates

    @property
    def line(self) -> str:
        """For the table: with the innermost line of the traceback, and its message."""
        if not self.traceback:
            return self.for_instructor or self.text
        frames = list(_FRAME.finditer(self.traceback))
        cause = " ".join(self.traceback[frames[-1].end() if frames else 0 :].split())
        cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[: _LONGEST_CAUSE - 1]}…"
        details = [*(frame[1] for frame in frames[-1:]), *([] if cause in self.text else [cause])]
        return f"{self.text} [{': '.join(details)}]" if details else self.text


def on_the_work(review: Review, identical: Sequence[str], faults: Sequence[Remark]) -> Iterator[Remark]:
    """`faults` are those of the games, and take in what the trials found at the same place."""
    got = review.submission
    if not got.pickled:
        yield Remark(f"Not loaded, because {got.problem}.", got.traceback)
    in_trials = {place_of(each.traceback): each for each in review.findings.problems if each.traceback}
    for fault in faults:
        same = in_trials.pop(place_of(fault.traceback), None)
        yield fault._replace(text=f"{same.message} {fault.text}") if same else fault
    for problem in in_trials.values():
        text = f"{problem.message} That was in the trials before the games, which do not count."
        yield Remark(text, problem.traceback, problem.view)
    yield from (Remark(problem.message) for problem in review.findings.problems if not problem.traceback)
    yield from map(Remark, review.remarks)
    if identical:
        wording = "Its code is identical to that of {}, apart from any formatting, comments and names."
        yield Remark(wording.format("another submission"), for_instructor=wording.format(listed(identical)))


def on_faults(
    faults: Sequence[tuple[int, Fault]], result: TournamentResult, scored: bool
) -> Iterator[Remark]:
    """One for each place in the code, the most frequent first. Each fault comes after its game's number."""
    places = defaultdict(list)
    for number, fault in faults:
        first = fault._replace(times=fault.times - sum(other.times for other in fault.elsewhere))
        for each in (first, *fault.elsewhere):
            places[place_of(each.traceback)].append((number, each))
    ranked = sorted(places.values(), key=len, reverse=True)
    for here in ranked[:_MOST_PLACES]:
        number, fault = here[0]
        view = _position(result.game(number), fault)
        verb = "raised an error" if fault.kind == ERROR else "was stopped"
        where = f"{when([view])} in round {view.round}" if view else when([view])
        times, games = sum(each.times for _, each in here), len({number for number, _ in here})
        often = f"{times:,} times, first" if times > 1 else "once,"
        text = f"In {games:,} of the graded games it {verb} {often} {where}."
        if scored:
            rest = "" if fault.kind == ERROR and view else " for the rest of the game"
            text += f" Harmless moves were played for it{rest}."
        yield Remark(text, fault.traceback, view)
    if rest_of_them := ranked[_MOST_PLACES:]:
        yield Remark(f"It also failed in {counted(len(rest_of_them), 'other place')}.")


def on_the_score(scoreboard: Scoreboard, player: int, doubt: str) -> Iterator[Remark]:
    if scoreboard.withdrawals.get(player):
        yield Remark("An opponent kept failing in these games, so a Dealer took its seat.")
    if names := scoreboard.assigned.get(player):
        yield Remark(f"It changes {listed(sorted(names))}. That held for its own moves only.")
    if doubt:
        yield Remark(f"The score is not reproducible: {doubt}")


def why_not_reproducible(scoreboard: Scoreboard, player: int, hit_a_limit: bool) -> str:
    if player in scoreboard.unsteady:
        return (
            "it moved differently when a game was played twice. "
            "Does it use the clock, the system's randomness or something left from an earlier game?"
        )
    if max(scoreboard.unsteady, default=0) >= scoreboard.entrants:
        return "an opponent moved differently when a game was played twice."
    return "a time or memory limit was hit in its games." if hit_a_limit else ""


def _position(game: Game, fault: Fault) -> View | None:
    if fault.move == SETTING_UP:
        return None
    # The game's own seats have names, which the bot never saw and its page must not show.
    before = Game(len(game.players), rules=game.rules, deck=game._deck)
    for seat, move in list(game._moves())[: fault.move]:
        before.play(seat, move)
    return before.view(fault.seat)
