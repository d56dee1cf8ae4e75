"""`TableHost`: a table shows a live game or a replay, and goes from one game to the next."""

from dataclasses import replace

from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import MOST_SEATS
from modernart_widget.engine.view import View
from modernart_widget.table import handlers, saving, setup
from modernart_widget.table.client import TableClient
from modernart_widget.table.handlers import stale
from modernart_widget.table.live import LiveGame
from modernart_widget.table.options import Options
from modernart_widget.table.replay import Playback
from modernart_widget.table.seats import Start, saved_start
from modernart_widget.table.snapshots.coaching import missteps
from modernart_widget.table.snapshots.history import PastLog
from modernart_widget.table.snapshots.table import replay_snapshot, table_snapshot
from modernart_widget.wire import table_intents as intents
from modernart_widget.wire.clock import Clock
from modernart_widget.wire.host import Host, malformed
from modernart_widget.wire.messages import Intent, Phrase, Snapshot, Struct
from modernart_widget.wire.table_snapshots import Files, LogLine


class TableHost(Host[TableClient]):
    """Call `begin` or `look_back` in the same change as the first `connect`, or before it."""

    intents = intents.BY_TYPE

    def __init__(
        self, clock: Clock | None, options: Options, autosave: saving.Autosave | None = None
    ) -> None:
        super().__init__(clock)
        self.options, self.autosave = options, autosave
        self.live: LiveGame | None = None
        self.playback: Playback | None = None
        self.in_replay = False
        self._began_as_replay = False  # then a live game has a way back to it
        self._notice: Phrase | None = None
        self._past_log = PastLog()

    def begin(self, start: Start, *, fresh: bool = False, resumed: bool = False) -> LiveGame:
        """Put a game on the table. fresh: we dealt it, so its edition may still be changed."""
        game, occupants, stand_ins = start
        with self.changing():
            if self.live:
                self.live.close()
                self.options.paused = False
            if self.playback:
                self.playback.run(False)
            self.live, self.in_replay = LiveGame(self, game, occupants, self.options, self.autosave), False
            self.live.offers_classic = fresh and game.rules.edition == "blitz" and len(occupants) < MOST_SEATS
            names = ", ".join(game.players[seat] for seat in stand_ins)
            self._notice = Phrase("notice.stand-in", {"names": names}) if stand_ins else None
            if self.autosave:
                self.autosave.write(game, new_game=not resumed)
            return self.live

    def look_back(self, game: Game, at: int, seat: int | None) -> Playback:
        """Show a replay of a game, after so many moves and as this seat saw it."""
        with self.changing():
            self.playback, self.in_replay = Playback(game, self.timer(), at, seat), True
            self._began_as_replay |= self.live is None
            return self.playback

    def close(self) -> None:
        super().close()
        if self.live:
            self.live.close()
        if self.playback:
            self.playback.run(False)

    @property
    def shown(self) -> LiveGame | Playback:
        shown = self.playback if self.in_replay else self.live
        assert shown
        return shown

    def public_view(self) -> View:
        return self.shown.game.view(None)

    def past_log(self) -> tuple[LogLine, ...]:
        """It is public, and outside the snapshot, which would otherwise grow with the game."""
        return self._past_log.lines(self.public_view().events)

    def _draw(self, client: TableClient) -> Snapshot:
        if isinstance(shown := self.shown, Playback):
            return replay_snapshot(shown, client, can_leave=self.live is not None)
        snapshot = table_snapshot(shown, client)
        if client.manages:
            snapshot.notice = (self.autosave and self.autosave.trouble) or self._notice
            snapshot.has_replay = self._began_as_replay
        return snapshot

    def _sight_changed(self) -> None:
        if self.live:
            self.live.countdown.seen = self.in_sight

    def _advance(self) -> None:
        if self.live:
            self.live.move_at_once()

    def _prepare(self) -> None:
        if self.live:
            self.live.draw_curtains()
            self.live.set_timers(self.in_sight and not self.in_replay)
        if self.playback:
            self.playback.watch(self.in_sight and self.in_replay)

    def _follow(self, client: TableClient, intent: Intent) -> Struct | None:
        if isinstance(shown := self.shown, Playback):
            self._follow_in_replay(shown, intent)
            return None
        live, game = shown, shown.game
        if getattr(intent, "epoch", live.epoch) != live.epoch:
            raise stale()
        match intent:
            case intents.Files():
                return Files(saving.json_files())
            case intents.Save():
                return Files([saving.save(game, intent.name, intent.replace)])
            case intents.Review() if game.over:
                return missteps(game, handlers.seat_in(game, intent.seat))
            case intents.LookBack() if game.over:
                at = handlers.at_most(game._move_count, intent.at)
                self.look_back(game, at, intent.seat and handlers.seat_in(game, intent.seat))
            case intents.Show(replay=True) if self.playback:
                self.in_replay = True
            case intents.DismissNotice():
                self._notice = None
                if self.autosave:
                    self.autosave.trouble = None
            case intents.NewGame():
                self.begin(setup.from_screen(intent, live.seating.occupants), fresh=True)
            case intents.Open():
                opened = saving.load(intent.name)
                self.begin(
                    saved_start(opened, live.seating.occupants if opened.players == game.players else ())
                )
            case intents.Again():
                rules = replace(game.rules, edition="classic") if intent.classic else game.rules
                again = Game(game.players, rules=rules, deck=game._deck if intent.same_deal else None)
                self.begin(Start(again, live.seating.occupants))
            case _:
                handlers.follow(live, client, intent)
        return None

    def _follow_in_replay(self, playback: Playback, intent: Intent) -> None:
        match intent:
            case intents.Go():
                playback.go(handlers.at_most(playback.length, intent.at))
            case intents.Run():
                playback.run(intent.running)
            case intents.Eyes():
                playback.seat = intent.seat and handlers.seat_in(playback.game, intent.seat)
                playback.open_hands = intent.open_hands
            case intents.Show(replay=False) if self.live:
                self.in_replay = False
            case intents.PlayOn() if not playback.game.over:
                known = self.live.seating.occupants if self.live else ()
                self.begin(setup.from_position(playback.game.copy(), playback.seat, known))
            case _:
                raise malformed()
