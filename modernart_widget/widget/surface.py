"""What all our widgets share: one snapshot out, checked intents in, and errors that are seen."""

import json
import threading
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from modernart_widget._spelling import unknown
from modernart_widget.widget.cells import replace_earlier_runs, running_cell
from modernart_widget.wire.clock import Action, LoopClock, running_loop
from modernart_widget.wire.intent import Intent, Json, Refused

STATIC = Path(__file__).parent / "static"
LANGUAGES: list[str] = json.loads((STATIC / "languages.json").read_text(encoding="utf-8"))

_LONGEST_ERROR = 4_000


def bundle(name: str) -> str:
    return (STATIC / f"{name}.js").read_text(encoding="utf-8")


def check_language(language: str | None) -> str | None:
    if language is not None and language not in LANGUAGES:
        raise ValueError(unknown("language", language, LANGUAGES))
    return language


class Surface(anywidget.AnyWidget):
    """A subclass checks its arguments, calls this `__init__`, builds its state and calls `_publish`."""

    language = traitlets.Unicode(None, allow_none=True, help='"en", "de", or None for the browser\'s.')

    _screen = traitlets.Dict().tag(sync=True)

    def __init__(self, language: str | None) -> None:
        check_language(language)
        self._ready = False  # from the first snapshot until it closes
        self._lock = threading.RLock()
        self._watched = False  # whether a view is in sight
        self._error: str | None = None
        self._answering = False  # while it follows an intent, at whose end it draws once
        self._followed: str | None = None  # the id of the last intent that needed no other reply
        self._cell = running_cell()
        loop = running_loop()
        self._clock = LoopClock(loop, self._run_later) if loop else None
        super().__init__(language=language)
        self._own_layout = self.layout
        self.layout.flex = "1 1 auto"  # it takes its size from its place, so in an HBox it must claim one
        self.on_msg(self._receive)
        if self._cell:
            replace_earlier_runs(self, self._cell)

    # For a subclass to fill in

    def _draw(self) -> Json:
        """A fresh snapshot. It reaches the browser and the saved notebook, so it holds no secret."""
        raise NotImplementedError

    def _follow(self, kind: str, intent: Intent) -> Json | None:
        """Do what an intent asks, or raise `Refused`. What is returned goes to the view that asked."""
        raise NotImplementedError

    def _fallback(self) -> str:
        """Static HTML, for where the widget cannot run."""
        raise NotImplementedError

    def _sight_changed(self) -> None:
        """Start or stop timers: `_watched` has been set."""

    def _stop(self) -> None:
        """Stop every timer, for good."""

    # Python to the browser

    def _publish(self) -> None:
        if self.comm is not None and not self._answering:
            self._ready = True
            self._screen = {
                **self._draw(),
                "language": self.language,
                "watched": self._watched,
                "error": self._error,
                "followed": self._followed,
            }

    def _changed(self) -> None:
        """The screen may differ. A subclass may tell others of it too."""
        self._publish()

    @traitlets.validate("language")
    def _check_language(self, proposal: Any) -> str | None:
        return check_language(proposal["value"])

    @traitlets.observe("language")
    def _language_changed(self, change: object) -> None:
        if self._ready:
            self._run(self._publish)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self._fallback()}, metadata

    # The browser to Python

    def set_state(self, sync_data: Mapping[str, object]) -> None:
        """Refuse: a front end could otherwise overwrite any synced trait, even a read-only one."""
        self.send_state([name for name in sync_data if name in self.keys])

    def _receive(self, widget: object, content: object, buffers: object) -> None:
        # Some hosts call this on another thread, beside a running cell.
        if self._clock:
            self._clock.call_soon(lambda: self._answer(content))
        else:
            self._run(lambda: self._answer(content))

    def _answer(self, content: object) -> None:
        if not self._ready or not isinstance(content, dict):
            return
        name = content["id"] if isinstance(content.get("id"), str) else None
        reply: Json = {}
        self._answering = True
        try:
            intent = Intent(content)
            if (data := self._dispatch(intent.text("type"), intent)) is not None:
                reply["data"] = data
        except Refused as refusal:
            reply["refused"] = refusal.message
        finally:
            self._answering = False
            # A second message would delay the paint. But data and refusals are not for a saved notebook.
            if name and not reply:
                self._followed = name
            self._changed()
            if name and reply:
                self.send({"reply": name, **reply})

    def _dispatch(self, kind: str, intent: Intent) -> Json | None:
        if kind == "sight":
            # One flag serves any number of views: a view in sight answers a snapshot that says False.
            self._watched = intent.flag("visible")
            self._sight_changed()
        elif kind == "language":
            self.language = intent.choice("language", LANGUAGES) if intent.has("language") else None
        elif kind == "dismiss-error":
            self._error = None
        else:
            return self._follow(kind, intent)
        return None

    def observe(self, *args: Any, **kwargs: Any) -> None:
        """As in traitlets. What observers print or display goes to the cell that last added one."""
        super().observe(*args, **kwargs)
        if getattr(self, "_ready", False):
            self._cell = running_cell() or self._cell

    def _run_later(self, action: Action) -> None:
        if self._cell:
            self._cell.speak(lambda: self._run(action))
        else:
            self._run(action)

    def _run(self, action: Action) -> None:
        """Run a handler or a timer. Its exception would appear nowhere, so the widget shows it."""
        with self._lock:
            try:
                action()
            except Exception:
                self._error = traceback.format_exc()[-_LONGEST_ERROR:]
                self._screen = {**self._screen, "error": self._error}

    def close(self) -> None:
        """Stop the timers and take the widget off the page."""
        if getattr(self, "_ready", False):
            self._ready = False
            self._stop()
            self._own_layout.close()  # a widget too, which would stay in the saved notebook
        super().close()
