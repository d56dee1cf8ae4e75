"""`TableHost`: a table shows a live game or a replay, and goes from one game to the next."""

from collections.abc import Callable
from dataclasses import replace

from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import MOST_SEATS
from modernart_widget.engine.view import View
from modernart_widget.table import handlers, ladder, saving, setup, state
from modernart_widget.table.autosave import Autosave
from modernart_widget.table.client import TableClient
from modernart_widget.table.handlers import stale
from modernart_widget.table.keeper import Keeper
from modernart_widget.table.live import LiveGame
from modernart_widget.table.numbered import begins_with
from modernart_widget.table.options import Options
from modernart_widget.table.replay import Playback
from modernart_widget.table.seats import CUSTOM, Start
from modernart_widget.table.snapshots.history import PastLog
from modernart_widget.table.snapshots.table import add_for_manager, replay_snapshot, table_snapshot
from modernart_widget.wire import table_intents as intents
from modernart_widget.wire.clock import Clock
from modernart_widget.wire.host import Host, malformed
from modernart_widget.wire.messages import Intent, Phrase, Snapshot, Struct, phrase
from modernart_widget.wire.table_snapshots import Files, LogLine, Missteps, Saved


class TableHost(Host[TableClient]):
    """Call `begin` or `look_back` in the same change as the first `connect`, or before it."""

    intents = intents.BY_TYPE

    def __init__(self, clock: Clock | None, options: Options, autosave: Autosave | None = None) -> None:
        super().__init__(clock)
        self.options, self.keeper = options, Keeper(autosave, self.clients)
        self.live: LiveGame | None = None
        self.playback: Playback | None = None
        self.in_replay = False
        self.variable: Callable[[], str] = lambda: "table"  # what cells call this table, for advice
        self._began_as_replay = False  # then a live game has a way back to it
        self._is_branch = False  # the live game began in the replay, and has a way back too
        self._past_log = PastLog()

    def begin(
        self, start: Start, *, fresh: bool = False, stored: bool = False, branch: bool = False
    ) -> LiveGame:
        """Put a game on the table.

        fresh: we dealt it, so its edition may still be changed.
        stored: its position is in a file or the replay too, so that leaving it loses nothing.
        branch: it comes from the replay.
        """
        game, occupants = start.game, start.occupants
        with self.changing():
            if self.live:
                self.live.close()
                self.options.paused = False
            if self.playback:
                self.playback.run(False)
                self.playback.chosen = {}
            live = self.live = LiveGame(self, game, occupants, self.options, self.save)
            self.in_replay, self._is_branch = False, branch
            live.offers_classic = fresh and game.rules.edition == "blitz" and len(occupants) < MOST_SEATS
            if stored:
                live.mark_stored()
            if seats := start.stand_ins:
                names = ", ".join(game.players[seat] for seat in seats)
                live.notices.append(phrase("notice.stand-in", names=names, count=len(seats), seat=seats[0]))
            if start.state is not None:
                state.restore(start.state, live, [client for client in self.clients if client.manages])
                live.reopen()
            self.keeper.began(live)
            return live

    def look_back(self, game: Game, at: int, seat: int | None) -> Playback:
        """Show a replay of a game, after so many moves and as this seat saw it."""
        with self.changing():
            self.playback, self.in_replay = Playback(game, self.timer(), at, seat), True
            self._began_as_replay |= self.live is None
            return self.playback

    def save(self) -> None:
        """Write the autosave, if anything has changed. Every change ends with this."""
        if self.live and self.keeper.write(self.live):
            with self.changing():
                pass  # the managers are to hear of it

    def close(self) -> None:
        self.save()
        if self.live:
            self.live.close()
        if self.playback:
            self.playback.run(False)
        self.keeper.autosave = None
        super().close()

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
        shown = self.shown
        if isinstance(shown, Playback):
            snapshot = replay_snapshot(shown, client, can_leave=self.live is not None)
            if client.manages:
                snapshot.notices, snapshot.leaving = self.keeper.notices(), self.keeper.question
            return snapshot
        table = table_snapshot(shown, client)
        if client.manages:
            add_for_manager(table, shown, client)
            table.notices = [*self.keeper.notices(), *map(self._addressed, shown.notices)]
            table.reopened, table.leaving = shown.reopened, self.keeper.question
            table.has_replay = self._began_as_replay or self._is_branch
        return table

    def _addressed(self, notice: Phrase) -> Phrase:
        """Advice on a seat names the table as cells do. It has no name yet while its own cell runs."""
        if "seat" not in notice.facts:
            return notice
        return Phrase(notice.key, notice.facts | {"table": self.variable()})

    def _sight_changed(self) -> None:
        if self.live:
            self.live.countdown.seen = self.in_sight

    def _advance(self) -> None:
        if self.live:
            self.live.move_at_once()

    def _prepare(self) -> None:
        if self.live:
            self.live.draw_curtains()
            self.live.set_timers(self.in_sight and not (self.in_replay or self.keeper.question))
        if self.playback:
            self.playback.watch(self.in_sight and self.in_replay)

    def _publish(self) -> None:
        """The disk comes last, so that a click does not wait for it."""
        try:
            super()._publish()
        finally:
            self.save()

    def _follow(self, client: TableClient, intent: Intent) -> Struct | None:
        match intent, self.shown:
            case intents.Leave(choice), _ if self.live:
                self.keeper.answer(self.live, choice)
            case intents.Later(file, take), _:
                self._answer_offer(file, take)
            case intents.DismissNotice(), _:
                if self.live:
                    self.live.notices.clear()
                if self.keeper.autosave:
                    self.keeper.autosave.trouble = None
            case _, Playback() as playback:
                self._follow_in_replay(playback, intent)
            case _, LiveGame() as live:
                return self._follow_in_game(live, client, intent)
        return None

    def _follow_in_game(self, live: LiveGame, client: TableClient, intent: Intent) -> Struct | None:
        game = live.game
        if getattr(intent, "epoch", live.epoch) != live.epoch:
            raise stale()
        match intent:
            case intents.Files():
                return Files(saving.saved_games())
            case intents.Save():
                return Saved(self.keeper.save_as(live, intent.name, intent.replace))
            case intents.Review() if game.over:
                return Missteps(live.missteps(handlers.seat_in(game, intent.seat)))
            case intents.LookBack() if game.over:
                at = handlers.at_most(game._move_count, intent.at)
                seat = intent.seat and handlers.seat_in(game, intent.seat)
                missteps = live.missteps(seat) if intent.misstep and seat is not None else []
                self.look_back(game, at, seat).misstep = next((it for it in missteps if it.at == at), None)
            case intents.Show(replay=True) if self.playback:
                self.in_replay = True
            case intents.NewGame():
                self._change_to(setup.from_screen(intent, live.seating.occupants), fresh=True)
            case intents.Open():
                path, autosave = saving.path_of(intent.name), self.keeper.autosave
                start = setup.from_file(saving.load(path), live.game, live.seating.occupants)
                self._change_to(start, stored=not (autosave and autosave.owns(path)))
            case intents.Again():
                rules = replace(game.rules, edition="classic") if intent.classic else game.rules
                again = Game(game.players, rules=rules, deck=game._deck if intent.same_deal else None)
                occupants = (
                    ladder.next_occupants(game, live.seating) if intent.rung else live.seating.occupants
                )
                self._change_to(Start(again, occupants))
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
                self._play_on(playback)
            case _:
                raise malformed()

    # From one game to the next

    def _change_to(self, start: Start, even_if_over: bool = False, **how: bool) -> None:
        if self.live:
            self.keeper.leave(
                self.live, start.game, lambda: self.begin(start, **how), even_if_over=even_if_over
            )
        else:
            self.begin(start, **how)

    def _play_on(self, playback: Playback) -> None:
        live, chosen = self.live, playback.chosen
        if live and self._is_branch:  # a bot that was seated or mended there stays
            seats = [seat for seat, key in enumerate(live.seating.keys) if key == CUSTOM]
            chosen = {seat: live.seating.occupants[seat] for seat in seats} | chosen
        playback.run(False)
        start = setup.from_position(playback.game.copy(), playback.seat, chosen)
        is_other_branch = live is not None and not begins_with(playback.end, live.game)
        self._change_to(start, even_if_over=is_other_branch, stored=True, branch=True)

    def _answer_offer(self, file: str, take: bool) -> None:
        autosave = self.keeper.autosave
        if not (autosave and autosave.offers and (offer := autosave.offers[0]).path.name == file):
            raise stale()
        if not take:
            autosave.answer(offer)
            return
        start = autosave.start_from(offer._replace(game=saving.load(offer.path)))

        def begin() -> LiveGame:
            autosave.answer(offer)
            return self.begin(start, branch=self._began_as_replay)

        if self.live:
            self.keeper.leave(self.live, start.game, begin)
        else:
            begin()
