"""What the table and the replay share: each can show a live game or a past one, and switch between them."""

from collections.abc import Sequence
from dataclasses import replace

import traitlets

from modernart_widget.art.static import view_html
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import MOST_SEATS
from modernart_widget.engine.view import View
from modernart_widget.widget import handlers, shelf
from modernart_widget.widget.new_game import read_setup
from modernart_widget.widget.screen.art import art_state
from modernart_widget.widget.screen.coaching import review_state
from modernart_widget.widget.screen.story import past_log
from modernart_widget.widget.screen.table import replay_state, table_state
from modernart_widget.widget.session.autosave import Autosave
from modernart_widget.widget.session.live import Session
from modernart_widget.widget.session.options import Options
from modernart_widget.widget.session.seats import Occupant, saved_keys, saved_occupants, stand_in
from modernart_widget.widget.session.viewer import Viewer
from modernart_widget.widget.surface import Surface, bundle
from modernart_widget.wire.intent import Intent, Json, malformed


class Stage(Surface):
    view = traitlets.Instance(View, allow_none=True, read_only=True, help="The view of the seat on screen.")

    _esm = bundle("table")
    _art = traitlets.Dict().tag(sync=True)
    # Outside the snapshot, which would otherwise grow with the game and make a late bid slower.
    _past_log = traitlets.Tuple().tag(sync=True)

    _options: Options
    _session: Session | None = None
    _viewer: Viewer | None = None
    _in_replay = False
    _keeps_replay = False  # whether a live game has a way back to the viewer
    _autosave: Autosave | None = None
    _notice: Json | None = None
    _telling = _tell_again = False

    @traitlets.default("_art")
    def _paintings(self) -> Json:
        return art_state()

    def _tell_cells(self) -> None:
        """Bring the traits that cells observe up to date."""
        raise NotImplementedError

    def _changed(self) -> None:
        if self._answering:
            return
        if self._session and not self._in_replay:
            self._watched = self._session.watched
        self._publish()
        # An observer may make a move. Going round again here keeps that from nesting without end.
        self._tell_again = True
        if not self._telling:
            self._telling = True
            try:
                while self._tell_again:
                    self._tell_again = False
                    self._run(self._tell_cells)
            finally:
                self._telling = False

    def _begin(
        self, game: Game, occupants: Sequence[Occupant], *, fresh: bool = False, resumed: bool = False
    ) -> None:
        """Put a game on the table. fresh: we dealt it, so its edition may still be changed."""
        if self._session:
            self._session.close()
            self._options.paused = False
        if self._viewer:
            self._viewer.close()
        session = self._session = Session(game, occupants, self._options, self._clock, self._lock)
        session.watched, self._in_replay = self._watched, False
        session.offers_classic = fresh and game.rules.edition == "blitz" and len(occupants) < MOST_SEATS
        session.on_change = self._changed
        if autosave := self._autosave:
            session.on_record = lambda: autosave.write(game)
            autosave.write(game, new_game=not resumed)
        session.refresh(patient=not self._ready)

    def _note_stand_ins(self, game: Game, seats: list[int]) -> None:
        names = ", ".join(game.players[seat] for seat in seats)
        self._notice = {"key": "notice.stand-in", "facts": {"names": names}} if seats else None

    def _public_view(self) -> View:
        if self._in_replay and self._viewer:
            return self._viewer.position.view(None)
        assert self._session
        return self._session.game.view(None)

    def _publish(self) -> None:
        with self.hold_sync():
            self._past_log = past_log(self._public_view().events)
            super()._publish()

    def _draw(self) -> Json:
        if self._in_replay and self._viewer:
            return {**replay_state(self._viewer), "canLeave": self._session is not None}
        assert self._session
        trouble = self._autosave and self._autosave.trouble
        return {
            **table_state(self._session),
            "notice": trouble or self._notice,
            "hasReplay": self._keeps_replay,
        }

    def _fallback(self) -> str:
        return view_html(self._public_view())

    def _sight_changed(self) -> None:
        if self._viewer:
            self._viewer.watch(self._watched and self._in_replay)
        if self._session:
            self._session.watch(self._watched and not self._in_replay)

    def _stop(self) -> None:
        for scene in (self._session, self._viewer):
            if scene:
                scene.close()

    def _follow(self, kind: str, intent: Intent) -> Json | None:
        if self._in_replay and self._viewer:
            self._follow_in_replay(self._viewer, kind, intent)
        elif self._session and kind in handlers.HANDLERS:
            handlers.HANDLERS[kind](self._session, intent)
        elif self._session:
            return self._follow_at_table(self._session, kind, intent)
        return None

    def _follow_at_table(self, session: Session, kind: str, intent: Intent) -> Json | None:
        game = session.game
        match kind:
            case "files":
                return {"files": shelf.json_files()}
            case "save":
                return {"file": shelf.save(game, intent.text("name"), intent.flag("replace"))}
            case "review" if game.over:
                return {"missteps": review_state(game, handlers.seat_of(session, intent))}
            case "look-back" if game.over:
                self._look_back(game, intent)
            case "to-replay" if self._viewer:
                self._switch(to_replay=True)
            case "dismiss-notice":
                self._notice = None
                if self._autosave:
                    self._autosave.trouble = None
            case "new-game" | "again" | "classic" | "open":
                handlers.check_epoch(session, intent)
                self._begin_another(session, kind, intent)
            case _:
                raise handlers.stale()
        return None

    def _begin_another(self, session: Session, kind: str, intent: Intent) -> None:
        game, occupants = session.game, session.cast.occupants
        self._notice = None
        if kind == "new-game":
            self._begin(*read_setup(intent, occupants), fresh=True)
        elif kind == "open":
            opened = shelf.load(intent.text("name"))
            occupants, replaced = saved_occupants(opened, occupants if opened.players == game.players else ())
            self._note_stand_ins(opened, replaced)
            self._begin(opened, occupants)
        else:
            rules = replace(game.rules, edition="classic") if kind == "classic" else game.rules
            deck = game._deck if kind == "classic" or intent.flag("sameDeal") else None
            self._begin(Game(game.players, rules=rules, deck=deck), occupants)

    def _look_back(self, game: Game, intent: Intent) -> None:
        viewer = Viewer(game, self._clock, self._changed)
        viewer.go(intent.whole("at", viewer.length + 1))
        viewer.seat = intent.whole("seat", len(game.players)) if intent.has("seat") else None
        self._viewer = viewer
        self._switch(to_replay=True)

    def _switch(self, to_replay: bool) -> None:
        self._in_replay = to_replay
        self._sight_changed()

    def _follow_in_replay(self, viewer: Viewer, kind: str, intent: Intent) -> None:
        match kind:
            case "go":
                viewer.go(intent.whole("at", viewer.length + 1))
            case "run":
                viewer.run(intent.flag("running"))
            case "eyes":
                viewer.seat = (
                    intent.whole("seat", len(viewer.position.players)) if intent.has("seat") else None
                )
                viewer.open_hands = intent.flag("openHands")
            case "to-table" if self._session:
                self._switch(to_replay=False)
            case "play-on" if not viewer.position.over:
                self._play_on(viewer)
            case _:
                raise malformed()

    def _play_on(self, viewer: Viewer) -> None:
        """Through whose eyes we look, a person plays; with nobody's, the people that the game had."""
        game = viewer.position.copy()
        known = self._session.cast.occupants if self._session else ()
        occupants, replaced = saved_occupants(game, known)
        if viewer.seat is not None or not saved_keys(game) or None not in occupants:
            person = game.to_act[0] if viewer.seat is None else viewer.seat
            occupants = [
                None if seat == person else bot or stand_in(seat) for seat, bot in enumerate(occupants)
            ]
        self._note_stand_ins(game, [seat for seat in replaced if occupants[seat]])
        self._begin(game, occupants)
