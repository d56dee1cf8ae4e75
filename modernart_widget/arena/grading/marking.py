"""From the reviews and the games to a mark for each student."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from modernart_widget.arena.grading.copies import identical
from modernart_widget.arena.grading.privacy import path_remover
from modernart_widget.arena.grading.remarks import Remark, on_faults, on_the_work
from modernart_widget.arena.homework.checking import Review
from modernart_widget.arena.tournaments.referee import Fault
from modernart_widget.arena.tournaments.results import TournamentResult
from modernart_widget.sandbox.tracebacks import MEMORY, TIME


class Score(NamedTuple):
    share: float  # of the games, won
    low: float
    high: float
    mean_money: float
    games: int


class Mark(NamedTuple):
    """All that is said of one student."""

    name: str
    path: str  # in the download, which tells namesakes apart
    what: str  # which of the file's bots was taken
    score: Score | None
    remarks: tuple[Remark, ...]

    @property
    def file(self) -> str:
        return PurePosixPath(self.path).name


class _Outcome(NamedTuple):
    score: Score | None = None
    remarks: Sequence[Remark] = ()


def mark(reviews: Sequence[Review], result: TournamentResult | None, source: Path) -> list[Mark]:
    """In the order of the names. `result` has the bots that loaded, in the order of `reviews`."""
    loaded = [review.submission.name for review in reviews if review.submission.pickled]
    outcomes = dict(zip(loaded, _outcomes(result) if result else (), strict=True))
    copies, without_paths = identical(reviews), path_remover(source)
    marks = []
    for review in reviews:
        got = review.submission
        score, of_games = outcomes.get(got.name, _Outcome())
        remarks = [
            _edited(each, without_paths) for each in on_the_work(review, copies.get(got.name, ()), of_games)
        ]
        marks.append(Mark(got.name, got.file, got.what, score, tuple(remarks)))
    return sorted(marks, key=lambda mark: (folded(mark.name), mark.name))


def folded(name: str) -> str:
    """Without capitals and accents."""
    return "".join(
        sign for sign in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(sign)
    )


def _edited(remark: Remark, edit: Callable[[str], str]) -> Remark:
    return remark._replace(text=edit(remark.text), traceback=edit(remark.traceback))


def _outcomes(result: TournamentResult) -> Iterator[_Outcome]:
    scoreboard = result._scoreboard
    faults: defaultdict[int, list[tuple[int, Fault]]] = defaultdict(list)
    for number, player, fault in scoreboard.faults():
        faults[player].append((number, fault))
    for player in range(scoreboard.entrants):
        why = scoreboard.withdrawn.get(player)
        remarks = list(on_faults(faults[player], result, scored=not why))
        if why:
            yield _Outcome(None, [Remark(f"Withdrawn, because {why}."), *remarks])
            continue
        if any(fault.kind in (TIME, MEMORY) for _, fault in faults[player]):
            remarks.append(Remark("The score is not reproducible: a time or memory limit was hit."))
        row = result.standings.loc[scoreboard.names[player]].to_dict()
        yield _Outcome(
            Score(row["win_share"], row["low"], row["high"], row["mean_money"], row["games"]), remarks
        )
