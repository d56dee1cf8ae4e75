"""The Experiment widget."""

import functools
import html
from pathlib import Path

import pandas as pd

from modernart_widget._files import StrPath
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.classroom.experiment.debrief import debrief
from modernart_widget.classroom.experiment.plan import Plan, Treatments
from modernart_widget.classroom.experiment.robots import Robots
from modernart_widget.classroom.experiment.screen import snapshot
from modernart_widget.classroom.experiment.session import LONGEST_NAME, Session, usable_name
from modernart_widget.classroom.experiment.store import file_name, hub_user
from modernart_widget.classroom.results.record import to_csv, to_frame
from modernart_widget.lab.markets import Market
from modernart_widget.widget.surface import Surface, bundle
from modernart_widget.wire.intent import Intent, Json

_FALLBACK_COLUMNS = ["treatment", "round", "format", "signal", "bid", "won", "price", "value", "profit"]
_FALLBACK = {
    "en": ("Auction experiment", "{done} of {rounds} rounds played. Run this cell in Jupyter to play."),
    "de": ("Auktionsexperiment", "{done} von {rounds} Runden gespielt. Führe diese Zelle in Jupyter aus."),
}


class Experiment(Surface):
    """A student bids against robots for some rounds, and is then shown the equilibrium.

    `format` is one of the lab's formats, or a list of treatments. A treatment is a format, or a dict with
    a "format" and its own "market", "rounds", "robots", "reserve", "price" or "seconds".

    `robots` is "equilibrium", "truthful", "naive", a strategy, or a list with one for each rival.
    `seconds` is how long a clock takes over the range of the values. The draws follow from `seed` and
    `name`; without a name, or a JupyterHub user, the widget asks for one. Each round is saved in the folder
    `save_to`, unless that is None, and the same call carries on from there.
    """

    _esm = bundle("experiment")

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
        plan = Plan.of(format, seed, terms | {"seconds": seconds})
        student, folder = _student(name), _folder(save_to)
        super().__init__(language)
        self._session = Session(plan, student, folder, self._clock, self._publish)
        self._publish()

    @property
    def results(self) -> pd.DataFrame:
        """A row for each round so far. The equilibrium's columns are filled in after the last."""
        return to_frame(self._session.rows).drop(columns=["experiment", "run"])

    def __repr__(self) -> str:
        session = self._session
        formats = ", ".join(treatment.format for treatment in session.plan.treatments)
        return f"<Experiment: {formats}; {len(session.rows)} of {len(session.plan.places)} rounds played>"

    @functools.cached_property
    def _debrief(self) -> list[Json]:
        return debrief(self._session.plan, self._session.rows)

    def _draw(self) -> Json:
        over = self._session.phase == "debrief"
        return snapshot(self._session) | {"debrief": self._debrief if over else None}

    def _follow(self, kind: str, intent: Intent) -> Json | None:
        session = self._session
        if kind == "download":
            return {"name": file_name(session.plan, session.name), "text": to_csv(session.rows)}
        if kind == "dismiss-notice":
            session.store.notice = None
        else:
            session.follow(kind, intent)
        return None

    def _fallback(self) -> str:
        session = self._session
        title, progress = _FALLBACK.get(self.language or "en", _FALLBACK["en"])
        heading = ", ".join(filter(None, [title, session.name]))
        state = progress.format(done=len(session.rows), rounds=len(session.plan.places))
        table = self.results[_FALLBACK_COLUMNS].to_html(index=False, na_rep="") if session.rows else ""
        return f'<div class="tex2jax_ignore"><p><b>{html.escape(heading)}</b></p><p>{state}</p>{table}</div>'

    def _sight_changed(self) -> None:
        if self._session.ticker:
            self._session.ticker.watch(self._watched)

    def _stop(self) -> None:
        self._session.pause()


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
