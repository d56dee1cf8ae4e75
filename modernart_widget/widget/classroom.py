"""`Experiment`, and the lecture view."""

import html
from pathlib import Path

import pandas as pd

from modernart_widget._files import StrPath
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.classroom.accounts import hub_user
from modernart_widget.classroom.experiment.host import ExperimentHost
from modernart_widget.classroom.experiment.names import LONGEST_NAME, usable_name
from modernart_widget.classroom.experiment.plan import Plan, Treatments
from modernart_widget.classroom.experiment.robots import Robots
from modernart_widget.classroom.lecture import LectureHost
from modernart_widget.classroom.pool.aside import Marked
from modernart_widget.classroom.results.record import Row, to_frame
from modernart_widget.lab.markets import Market
from modernart_widget.widget.base import HostWidget, bundle
from modernart_widget.wire.messages import Client

_BUNDLE = bundle("classroom")
_FALLBACK_COLUMNS = ["treatment", "round", "format", "signal", "bid", "won", "price", "value", "profit"]
_FALLBACK = {
    "en": ("Auction experiment", "{done} of {rounds} rounds played. Run this cell in Jupyter to play."),
    "de": ("Auktionsexperiment", "{done} von {rounds} Runden gespielt. Führe diese Zelle in Jupyter aus."),
}
_LECTURE_FALLBACK = {
    "en": ("The class", "Students: {students}. Rounds: {rounds}. Run this cell in Jupyter for the chart."),
    "de": ("Der Kurs", "Teilnehmende: {students}. Runden: {rounds}. Führe diese Zelle in Jupyter aus."),
}


class Experiment(HostWidget[ExperimentHost, Client]):
    """A student bids against robots for some rounds, and is then shown the equilibrium.

    `format` is the name of a one-lot format, a `lab.Sealed`, or a list of treatments. A treatment is a
    format, or a dict with a "format" and its own "market", "rounds", "robots", "reserve", "price" or
    "seconds". Of a `lab.Sealed` the student sees the name, the prizes, the rule's docstring and examples.

    `robots` is "equilibrium", "truthful", "naive", a strategy, or a list with one for each rival.
    `seconds` is how long a clock takes over the range of the values. The draws follow from the auction,
    `seed` and `name`; without a name, or a JupyterHub user, the widget asks for one, once. Each round is
    saved in the folder `save_to`, unless that is None. The same call carries on, with more `rounds` too.
    """

    _esm = _BUNDLE

    @checks_keywords
    def __init__(
        self,
        format: Treatments,
        market: Market | None = None,
        *,
        rounds: int = 10,
        seed: int = 1,
        name: str | None = None,
        robots: Robots = "equilibrium",
        reserve: float = 0,
        price: float | None = None,
        seconds: float = 20,
        save_to: StrPath | None = "experiment-results",
        language: str | None = None,
    ) -> None:
        terms = {"market": market, "rounds": rounds, "robots": robots, "reserve": reserve, "price": price}
        student, folder = _student(name), _folder(save_to)
        plan = Plan.of(format, seed, terms | {"seconds": seconds}, folder)
        super().__init__(language)
        self._connect(ExperimentHost(self._clock, plan, student, folder), Client(seats=(0,)))

    @property
    def results(self) -> pd.DataFrame:
        """A row for each round so far. The equilibrium's columns are filled in after the last."""
        return to_frame(self._host.rows).drop(columns=["experiment", "run", "rule"], errors="ignore")

    @property
    def _rounds(self) -> int:
        return len(self._host.rows) + len(self._host.to_play)

    def _pooled_rows(self) -> list[Row]:
        return self._host.rows

    def __repr__(self) -> str:
        host = self._host
        formats = ", ".join(treatment.format for treatment in host.plan.treatments)
        return f"<Experiment: {formats}; {len(host.rows)} of {self._rounds} rounds played>"

    def _fallback(self) -> str:
        host = self._host
        title, progress = _FALLBACK.get(self.language or "en", _FALLBACK["en"])
        heading = ", ".join(filter(None, [title, host.name]))
        state = progress.format(done=len(host.rows), rounds=self._rounds)
        table = self.results[_FALLBACK_COLUMNS].to_html(index=False, na_rep="") if host.rows else ""
        return f'<div class="tex2jax_ignore"><p><b>{html.escape(heading)}</b></p><p>{state}</p>{table}</div>'


class Lecture(HostWidget[LectureHost, Client]):
    """Made by `lab.pool(folder).live()`."""

    _esm = _BUNDLE

    def __init__(self, results: Marked, language: str | None) -> None:
        super().__init__(language)
        self._connect(LectureHost(self._clock, results), Client(manages=True))

    def __repr__(self) -> str:
        return repr(self._host.merged)

    def _fallback(self) -> str:
        title, text = _LECTURE_FALLBACK.get(self.language or "en", _LECTURE_FALLBACK["en"])
        rows = [row for group in self._host.groups for row in group.rows]
        state = text.format(students=len({row.name for row in rows}), rounds=len(rows))
        terms = "".join(f"<li>{html.escape(str(group.setting))}</li>" for group in self._host.groups)
        return f"<p><b>{title}</b></p><p>{state}</p><ul>{terms}</ul>"


def _student(name: object) -> str | None:
    if name is None:
        return usable_name(hub_user() or "")
    if not isinstance(name, str):
        raise TypeError(f'name must be text, such as "Ada Lovelace", not {brief(name)}.')
    if not name.strip():
        return _student(None)
    if (usable := usable_name(name)) is None:
        raise ValueError(f"name must be up to {LONGEST_NAME} printable characters, not {brief(name)}.")
    return usable


def _folder(save_to: StrPath | None) -> Path | None:
    if save_to is None:
        return None
    try:
        folder = Path(save_to).expanduser().absolute()  # a later %cd must not move it
    except TypeError:
        raise TypeError(f"save_to must be a folder or None, not {brief(save_to)}.") from None
    if folder.suffix.lower() == ".csv" or folder.is_file():
        raise ValueError(
            f"save_to must be a folder, not the file {str(save_to)!r}. Each student gets a file."
        )
    return folder
