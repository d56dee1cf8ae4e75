"""From the reviews and the games to a mark for each student."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from modernart_widget.arena.grading.copies import identical
from modernart_widget.arena.grading.privacy import path_remover
from modernart_widget.arena.grading.remarks import (
    Remark,
    on_faults,
    on_the_score,
    on_the_work,
    why_not_reproducible,
)
from modernart_widget.arena.homework.attempts import UNSTEADY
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
    reproducible: bool


class Mark(NamedTuple):
    """All that is said of one student."""

    name: str
    path: str  # in the download, which tells namesakes apart
    file: str  # as the student named it
    what: str  # which of the file's bots was taken
    score: Score | None
    remarks: tuple[Remark, ...]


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
        if score and UNSTEADY in got.remarks:
            score = score._replace(reproducible=False)
        remarks = [
            _edited(each, without_paths) for each in on_the_work(review, copies.get(got.name, ()), of_games)
        ]
        file = got.own_name or PurePosixPath(got.file).name
        marks.append(Mark(got.name, got.file, file, got.what, score, tuple(remarks)))
    return sorted(marks, key=lambda mark: (folded(mark.name), mark.name))


def folded(name: str) -> str:
    """Without capitals and accents."""
    return "".join(
        sign for sign in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(sign)
    )


def _edited(remark: Remark, edit: Callable[[str], str]) -> Remark:
    return remark._replace(text=edit(remark.text), traceback=edit(remark.traceback))


def _outcomes(result: TournamentResult) -> Iterator[_Outcome]:
    """Each student has a lane of the schedule, with their own number."""
    scoreboard = result._scoreboard
    faults: defaultdict[int, list[tuple[int, Fault]]] = defaultdict(list)
    limited, annulled = set(), scoreboard.annulled
    for number, player, fault in scoreboard.faults():
        faults[player].append((number, fault))
        if fault.kind in (TIME, MEMORY):
            fixture = annulled[number][0] if number in annulled else scoreboard.fixture(number)
            limited.add(min(fixture.lineup))
    for player in range(scoreboard.entrants):
        withdrawn = scoreboard.withdrawals.get(player, {})
        remarks = list(on_faults(faults[player], result, scored=player not in withdrawn))
        if player in withdrawn:
            yield _Outcome(None, [Remark(f"Withdrawn, because {withdrawn[player]}."), *remarks])
            continue
        doubt = why_not_reproducible(scoreboard, player, hit_a_limit=player in limited)
        remarks += on_the_score(scoreboard, player, doubt)
        row = result.standings.loc[scoreboard.names[player]].to_dict()
        score = Score(row["win_share"], row["low"], row["high"], row["mean_money"], row["games"], not doubt)
        yield _Outcome(score, remarks)
